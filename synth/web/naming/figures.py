"""Numbers as pages write them: (132), 63K, 55 m², rated 4.8 out of 5.

A cell is a number in the sheet if its column's name says all that the words around the figure do. So the
name alone keeps a column's type from run to run, and a cell in another unit is never taken for this one.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from synth.values import Like, Reading, read_column
from synth.values.letters import Pattern
from synth.values.money import CURRENCY
from synth.values.reading import LONGEST_VALUE, SAMPLE, nearly_all
from synth.values.words import AT_LEAST, AT_MOST, SAME_AS
from synth.web.fields import RATING
from synth.web.naming.vocabulary import COUNTS, MEASURES
from synth.web.page import spread, word_set
from synth.web.program import STAR_WORDS

_SCALES = {
    **dict.fromkeys(("k", "K", "mil", "Tsd.", "тыс."), 1e3),
    "万": 1e4,
    **dict.fromkeys(("M", "m", "Mio.", "млн", "million"), 1e6),
    **dict.fromkeys(("B", "bn", "billion"), 1e9),
}
_WORDED = Pattern(
    rf"(?P<before>\D*?)(?P<sign>{CURRENCY} ?)?(?P<digits>[-−]?\d+(?:[.,]\d+|[' ]\d{{3}}(?!\d))*)"
    rf"(?: ?(?P<scale>{'|'.join(map(re.escape, _SCALES))})(?![\w²³/]))?"
    rf"(?P<unit> ?(?:%|{CURRENCY}))?(?P<after>\D*|\s?m2)"
)
_TOKEN = re.compile(r"[^\s/()\[\].,:!#]+")
_GROUPED = re.compile(r"\d{1,3}(?:[.,' ]\d{3})+")
_FILLERS = word_set(
    """a per total read reading listen watch away off was now only you price sale regular original current
    list rrp msrp uvp statt save"""
)
"""These add nothing to a figure under its column's name."""
_BOUNDS = (AT_LEAST | AT_MOST | {"~", "dès", "partir"}) - {"min", "b", "d"}
_TALLIES = frozenset({*COUNTS.values(), "Rank"})
_WHOLE = word_set("mileage area calories salary rent month mes mois monat")
"""Nobody gives these to three decimal places, so 1,204 and 1.204 are both over a thousand."""
_LABELS = word_set("2k 4k 5k 8k 9k 10k 14k 18k 22k 24k")
"""Screens, races and gold."""


class Worded(NamedTuple):
    before: str
    figure: str
    """With its currency or percent sign."""
    digits: str
    scale: str
    after: str

    @property
    def is_amount(self) -> bool:
        return self.figure != self.digits and "%" not in self.figure


@lru_cache(maxsize=5_000)
def worded(text: str) -> Worded | None:
    """The parts of a text that has one number."""
    if len(text) > LONGEST_VALUE or not (match := _WORDED.fullmatch(text)):
        return None
    before, sign, digits, scale, unit, after = match.groups("")
    if scale == "m" and not (sign or unit or COUNTS.get(after.strip(" )").casefold())):
        scale, after = "", scale + after  # metres or minutes
    return Worded(
        before.strip().removeprefix("+" * bool(sign)), sign + digits + unit, digits, scale, after.strip()
    )


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.casefold())


def unit_in(text: str) -> str:
    """The unit of measure among the words after a figure, as it is written; or ""."""
    words = [word for word in text.replace(".", " ").strip("()[]+ ").split() if word not in _FILLERS]
    return next((unit for size in (2, 1) if (unit := " ".join(words[:size])).casefold() in MEASURES), "")


def with_unit(name: str, texts: Iterable[str]) -> str:
    """The name, followed by the unit, period or bound that all of the figures have and it does not say."""
    found = [worded(text) for text in texts if any(map(str.isdigit, text))]
    figures = [one for one in found if one]
    if (
        len(figures) < max(len(found), 2)
        or len({_stems(one.before + " " + one.after) for one in figures}) > 1
    ):
        return name
    one = max(figures, key=lambda one: len(one.after))  # the plural
    if _says(name, one) or name.endswith(")"):
        return name
    if one.is_amount:
        unit = " ".join(
            f"{one.before.casefold()} {one.after}".replace("/", " per ").strip("()[].-− ").split()
        )
    else:
        unit = unit_in(one.after)
    return f"{name} ({unit})" if unit and unit.count(" ") < 2 and _says(f"{name} {unit}", one) else name


def read_figures(texts: list[str], name: str, like: Like | None = None) -> Reading | None:
    """The column's numbers, or None where it stays text. With `like`, any number of cells may be odd."""
    counts, heading = Counter(filter(None, texts)), set(tokens(name))
    is_rating = not heading.isdisjoint(("rating", "stars", "score"))
    is_tally = _is_tally(name)

    def parts(text: str) -> Worded | None:
        if is_rating and (rating := _rating(text)):
            return Worded("", rating, rating, "", "")
        one = worded(text)
        return one if one and _says(name, one, may_wrap=is_rating or name == "Year") else None

    if not like and not any(map(parts, spread(list(counts), SAMPLE))):
        return None
    found = {text: one for text in counts if (one := parts(text))}
    if not (is_tally or like or _are_abbreviated(found.values())):
        found = {text: one for text, one in found.items() if not one.scale}
    is_whole = is_tally or not heading.isdisjoint(_WHOLE)
    figures = {
        text: _ungrouped(one) if is_whole or _counts(one) else one.figure for text, one in found.items()
    }
    bare = read_column(figures.values(), like, name, allow_odd=True)
    if not bare or bare.kind != "number":
        return None
    values = {
        text: round(bare.values[figure] * _SCALES.get(found[text].scale, 1), 10)
        for text, figure in figures.items()
        if figure in bare.values
    }
    code = bare.format
    if any(one.scale or one.figure != figures[text] for text, one in found.items()):
        places = r"(?:\.[0#]+)?" * all(value.is_integer() for value in values.values())
        code = re.sub(rf"(?<![.0#])(?:#,##)?0{places}", "#,##0", code)
    reading = Reading("number", values, code, bare.unit)
    # In place of a count, pages write "No reviews yet".
    judged = {text: times for text, times in counts.items() if not is_tally or any(map(str.isdigit, text))}
    return reading if like or nearly_all(reading, judged) else None


def _is_tally(name: str) -> bool:
    words = tokens(name)
    return name in _TALLIES or name == "#" or any(word in COUNTS for word in (*words[:1], *words[-1:]))


def _says(name: str, one: Worded, may_wrap: bool = False) -> bool:
    """Whether nothing is lost if the figure stands alone under this name."""
    wording = f"{one.before} {one.after}"
    unsaid = _stems(wording) - _stems(name)
    if one.before[-1:].isalnum() and one.before.isupper() and unsaid:
        return False  # a code, such as B12
    if _is_tally(name) and not one.is_amount:
        return not any(
            word in _BOUNDS or word in MEASURES for word in tokens(wording) if _stems(word) & unsaid
        )
    # Elsewhere, brackets may mean a loss.
    return not unsaid and (may_wrap or bool(tokens(wording)) or not wording.strip())


def _stems(text: str) -> frozenset[str]:
    words = (SAME_AS.get(word, word) for word in tokens(text) if word not in _FILLERS)
    return frozenset(re.sub(r"(?<=..)(?:ies|l?y|s)$", "", word) for word in words)


def _rating(text: str) -> str:
    """The figure of a rating that is written in words or stars; or ""."""
    if match := RATING.fullmatch(text):
        return "" if match["count"] else match["figure"]
    if text.strip("★⭐☆\ufe0f "):
        return str(STAR_WORDS.get(text.casefold(), ""))
    return str(text.count("★") + text.count("⭐"))


def _are_abbreviated(figures: Iterable[Worded]) -> bool:
    """Whether the letters after these figures are thousands and millions, and not part of a name: 4K, 12B."""
    scaled = [one for one in figures if one.scale]
    if any(len(one.digits) > 3 and one.digits.isdigit() for one in scaled):
        return False  # 2700K is a colour of light
    return any(
        one.is_amount
        or one.after
        or (one.scale not in ("M", "B") and f"{one.digits}{one.scale}".casefold() not in _LABELS)
        or (one.scale == "M" and not one.digits.isdigit())
        for one in scaled
    )


def _counts(one: Worded) -> bool:
    """Whether a figure is of things, such as "1,204 dependents", and so whole."""
    return len(one.after) > 4 and one.after.isalpha() and not unit_in(one.after) and not one.is_amount


def _ungrouped(one: Worded) -> str:
    is_grouped = not one.scale and _GROUPED.fullmatch(one.digits)
    return one.figure.replace(one.digits, re.sub(r"\D", "", one.digits)) if is_grouped else one.figure
