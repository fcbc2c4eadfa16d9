"""The words by which a table names its totals, differences, units, notes and titles."""

import re
from collections.abc import Callable, Collection

from synth.values import placeholders
from synth.values.money import SYMBOL
from synth.values.months import month_of

_FEW_TEXTS = 5
_DIGITS = b"0123456789"

_TOTAL = (
    "total|totals|totale|totaal|totalt|totaux|insgesamt|gesamt|zusammen|summe|summa|suma|i alt"
    "|yhteensä|ogółem|razem|celkem|összesen|toplam|итого|всего|合計|合计|总计|総数|합계"
)
_WHOLE = "all|overall|sum|both sexes|ensemble|alle|tous|todos"
_ANY_TOTAL = rf"(?:grand |sub-? ?)totals?|{_TOTAL}"
_STARS = r"^\*{1,6} \w"
"""Some accounting systems set them before a total, one for each level."""
is_bare_total = re.compile(rf"(?:{_ANY_TOTAL}|{_WHOLE})[\W\d]*", re.IGNORECASE).fullmatch
"""A total that does not say of what."""
# "% of total" is none.
_NAMED_TOTAL = rf"(?<!\bof )\b(?:{_ANY_TOTAL})\b|^(?:{_WHOLE})[\W\d]*$|^(?:all|overall) (?!others?\b)"
names_total = re.compile(_NAMED_TOTAL, re.IGNORECASE).search
claims_total = re.compile(f"{_NAMED_TOTAL}|{_STARS}", re.IGNORECASE).search
"""The same, or one that only its figures can tell from an item with a bullet."""

names_variance = re.compile(
    r"\b(?:var|variances?|variation|diff?|differences?|changes?|chg|delta|deviation|gap|growth|increase|decrease"
    r"|movement|shortfall|over|under|savings?|remain(?:ing|der)|left|outstanding|due|unspent|vs"
    r"|available|unused|unsold|vacant|spare|rest|to go|abweichung|differenz|veränderung"
    r"|écart|diferencia|variación|desviación|differenza|scostamento|verschil)"
    r"\b(?! [0-9]{1,3}\b)|Δ|±|\+/-",
    re.IGNORECASE,
).search
"""How far one figure is from another. "Under 18" is not."""
names_scenario = re.compile(
    r"\b(?:actuals?|budget(?:ed)?|plan(?:ned)?|forecast|target|(?:this|last|prior|previous) (?:year|month)"
    r"|[clp]y|ist|soll|réel|presupuesto)\b",
    re.IGNORECASE,
).search
"""One of several accounts of the same thing."""
_RESULT = (
    "net|gross|profit|loss|margin|ebit|ebitda|surplus|deficit|closing|ending|balance|earnings|contribution"
    "|result|operating income|income before|income after|working capital|take-home|take home"
    "|gewinn|ergebnis|rohertrag|saldo|solde|résultat|marge|resultado|beneficio"
)
names_result = re.compile(rf"\b(?:{_RESULT})\b|ergebnis\b", re.IGNORECASE).search
"""What may be left when some lines of an account are taken from others."""
is_profit = re.compile(
    r"[\W\d]*(?:profit|(?:gross|net|operating) (?:profit|loss)|(?:net|operating) (?:income|earnings)"
    r"|ebit(?:da)?"
    r"|(?:net )?(?:profit|loss|income|earnings)(?:\W+loss\W*)? (?:before|after) (?:income )?tax\w*)"
    r"(?:\W+loss)?\W*",
    re.IGNORECASE,
).fullmatch
"""A result, even where the table leaves out some of its terms."""
_PERIOD = "q1|q2|q3|q4|h1|h2|quarter|qtr|half|ytd|fy|year|annual"
_names_sum = re.compile(rf"\b(?:{_RESULT}|{_PERIOD}|{_ANY_TOTAL})\b|ergebnis\b|{_STARS}", re.I).search
names_ratio = re.compile(r"%|\b(?:margin|ratio|per ?cent(?:age)?)\b", re.IGNORECASE).search
names_mean = re.compile(r"(?:\w+ly )?(?:average|avg|mean|durchschnitt|moyenne)\W*", re.IGNORECASE).fullmatch
names_entry_amount = re.compile(
    r"(?:net |gross )?(?:amount|debits?|credits?|dr|balance|net|betrag|soll|débit|montant|importe)\b.{0,8}",
    re.I,
).fullmatch
"""The header over a ledger's figures."""
names_breakdown = re.compile(r"\b(?:by|nach|par|por)\b", re.IGNORECASE).search
names_some = re.compile(
    r"\W*(?:of (?:which|whom)|o/w|including|incl\.|thereof|davon"
    r"|darunter|dont|di cui|waarvan|varav|hvorav)(?!\w)",
    re.IGNORECASE,
).match
"""A label that picks out a part of the row above."""
_names_whole = re.compile(r"\b(?:population|persons|people|both|combined|whole)\b", re.IGNORECASE).search
_names_half = re.compile(
    r"\b(?:(?:fe)?males?|(?:wo)?men|boys|girls|männer|frauen|hommes|femmes|hombres|mujeres|urban|rural|north"
    r"|south|east|west|public|private|domestic|foreign|(?:full|part).time|adults|children|yes|others?|h[12]"
    r"|(?:under|over) [0-9]+)\b|\bnon-|^[mfw]$",
    re.IGNORECASE,
).search
_MONTH = re.compile(r"(?:[0-9]{4}\W)?([^\W\d]+)\.?(?:\W{0,2}(?:[0-9]{2}){1,2})?\*?")
_NUMBERED_MONTH = re.compile(r"(?:19|20)[0-9]{2}[-/M](?:0[1-9]|1[0-2])|(?:0?[1-9]|1[0-2])[-/.]20[0-9]{2}")

_UNIT = (
    r"per ?cent(?:ages?)?|numbers?|no|n|counts?|thousands?|millions?|billions?|dollars?|euros?|pounds?|rates?"
    r"|persons|tonnes|tons|acres|hectares|hours|days|years|index|ratio|units|kg|km|usd|eur|gbp|0+s?"
)
is_unit = re.compile(
    rf"\W*(?:in )?(?:(?:{_UNIT})\b(?! of (?!{_UNIT}|total)).{{0,30}}|(?:%|{SYMBOL}).{{0,20}})", re.I
).fullmatch
opens_note = re.compile(
    r"\W{0,2}(?:(?:data )?sources?|(?:foot)?notes?|n\.?b|quellen?|fuentes?|fonte|bron|kilde|källa)"
    r"(?:\(s\))?(?: ?\d)? ?(?:[:.]|$)",
    re.IGNORECASE,
).match
is_prose = re.compile(r"[*†‡]+ ?\w\S* .*\.|(?:\S+ ){4,}(?:[^\WA-Z]{4,}\)?|\S*[0-9%])\.").fullmatch
"""A footnote, or a sentence. A label such as "Ships and other craft n.e.c." ends in an abbreviation."""
opens_title = re.compile(
    r"(?:table|tableau|tabelle|tabel+a?|tabla|cuadro|figure|exhibit) [A-Z]{0,2}[-.]?[0-9]", re.IGNORECASE
).match


def named_totals(texts: Collection[str]) -> set[str]:
    return _matching(texts, f"{_TOTAL}|{_WHOLE}", names_total)


def named_sums(texts: Collection[str]) -> set[str]:
    """The texts that may name a sum: totals, results, and periods longer than a month."""
    return _matching(texts, f"{_TOTAL}|{_RESULT}|{_PERIOD}|*", _names_sum)


def _matching(texts: Collection[str], words: str, test: Callable[[str], object]) -> set[str]:
    """The texts that pass a test. It is slow, so it is tried only where one of its words is."""
    if len(texts) <= _FEW_TEXTS:
        return set(filter(test, texts))
    whole = "\n".join(texts).lower()
    # Long lists are often numbered, and without their numbers they have few distinct lines to search.
    stems = b" ".join(set(whole.encode(errors="replace").translate(None, _DIGITS).split(b"\n")))
    present = [word for word in words.split("|") if word.encode().rstrip(_DIGITS) in stems and word in whole]
    return {text for word in present for text in texts if word in text.lower() and test(text)}


def are_one_scenario(one: str, other: str) -> bool:
    """Whether both are of the same account of things, as Revised budget and Original budget are."""
    first, second = names_scenario(one), names_scenario(other)
    return bool(first and second and first[0].lower() == second[0].lower())


def names_month(text: str) -> bool:
    """Whether the text is a month, with or without its year: March, Mar-26, 2026-03."""
    named = _MONTH.fullmatch(text)
    return bool(month_of(named[1], in_date=True) if named else _NUMBERED_MONTH.fullmatch(text))


def is_status(text: str) -> bool:
    """Whether these are words that stand in a cell for want of a figure."""
    return placeholders.is_status(text) or text.lower() in ("yes", "no", "open", "off", "sick", "holiday")


def divides_whole(name: str, parts: list[str]) -> bool:
    """Whether the labels show a whole and its parts, which figures alone cannot tell from a subtraction."""
    return bool(_names_whole(name) or (any(map(_names_half, parts)) and not _names_half(name)))
