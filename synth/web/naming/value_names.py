"""What a field's values call it: by their form, the words that they share, or where they link to."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import filterfalse, islice
from math import ceil

from synth.names import name_by_content
from synth.values.kinds import DURATION, values_in
from synth.values.letters import Pattern, words
from synth.values.lexicon import is_given_name, is_region, kinds_of
from synth.values.months import month_of
from synth.values.words import ORGANISATION_WORDS
from synth.web.fields import RATING, VALUES, WebColumn, names_holding
from synth.web.naming.figures import Worded, tokens, unit_in, worded
from synth.web.naming.vocabulary import COUNTS, FIELD_WORDS, FOLDERS, MEASURES
from synth.web.page import Page, word_set

PROSE = 70
"""The mean length past which text is a description."""
MOST = 0.7
"""The share of the values that must agree."""

_AGO = Pattern(
    r"(?i).{0,24}(?:\bago|назад|temu|geleden|önce|sedan|siden"
    r"|\d \w+ fa|\d ?\w{1,3}前|\d ?\w{1,2} 전)\b.{0,12}"
    r"|(?:\w+:? ){0,2}(?:vor|il y a|hace|há|před) (?:\d+|\w{2,5}) ?\w+\.?|just now|\d\d?(?:d|w|mo|y)"
)
_SURE_FORMS = {
    "Reading time": Pattern(
        r"(?i)\d+[ -]?min\w*\.? (?:read|de lect\w+|de leitura|di lettura|lese\w+)|lese\w+:? \d.*"
    ),
    "Discount": Pattern(
        r"(?i)\(?(?:[-−–] ?\d\d?(?:[.,]\d)? ?%|(?:up to )?\d\d? ?% (?:off|rabatt|dto\.?)|save \d\d? ?%)\)?!?"
    ),
    "Saving": Pattern(
        r"(?i)(?:you )?(?:save|sie sparen|économisez|ahorra):? \D{0,3}\d\S*(?: \D{1,3})?|\D\d\S* off"
    ),
    "Former price": Pattern(r"(?i)(?:was|rrp|msrp|uvp|statt|antes|avant):? \D{0,3}\d[\d.,]*(?: ?\D{1,3})?"),
    "Time left": Pattern(r"(?:\d+ ?(?:[dhm]|days?|hours?|mins?) ){1,3}left"),
    "Year": Pattern(r"\((?:19|20)\d\d\)"),
    "Price range": Pattern(r"[$€£¥]{1,4}(?: ?[-–] ?[$€£¥]{2,4})?"),
}
"""These outrank a class, which may be that of something around the value."""
_FORMS = {
    "Rating": Pattern(
        r"\(?[1-5][.,]\d\d?\)?|[★☆⭐]+ ?(?:\d[.,]\d+)?|\d[.,]\d+ ?[★⭐]|[1-5][.,]\d\d? \(\d\S*\)"
    ),
    "Price": Pattern(r"[\d.]+,[-–]"),
    "Phone": Pattern(r"(?=(?:\D*\d){9,13}$)[+(0][\d ()/.-]+"),
    "Credit": Pattern(r"©.+|(?:Photo|Foto|Image|Bild): .+"),
    "Result": Pattern(r"\d [-–:] \d"),
    "Time": Pattern(
        r"(?i)\d\d?(?:[:.h]\d\d)? ?(?:[ap]\.?m\.?)? ?(?:[-–]|to) ?"
        r"\d\d?(?:[:h]\d\d|(?:[:.]\d\d)? ?[ap]\.?m).{0,8}"
    ),
    "Hours": Pattern(r"(?i)(?:mo|tu|we|th|fr|sa|su|di)\w*\.? ?[-–] ?\w{2,9}\.?[:,]? \d.*\d.*"),
    "File": Pattern(r"[\w.-]+\.(?:html?|pdf|docx?|xlsx?|csv|txt|zip|gz|jpe?g|png|mp[34])"),
    "Site": Pattern(r"\(?(?:[a-z\d-]+\.)+[a-z]{2,6}\)?"),
    "Web address": Pattern(r"(?:(?:https?:)?//)?(?:[a-z\d-]+\.)+[a-z]{2,6}(?:[/ ].*)?"),
    "Address": Pattern(
        r"(?i)(?:.*, )?\d+\w? [\w .'-]+ (?:St|Street|Ave|Avenue|Rd|Road|Dr|Drive|Blvd|Lane|Ln|Way"
        r"|Close|Ct|Court|Pl|Place)\b.*"
        r"|.*(?:stra(?:ß|ss)e|str\.|weg|platz|allee|straat|laan|gatan) \d+.*"
        r"|(?:\d+,? )?(?:rue|avenue|boulevard|calle|avenida|rua|via|viale|ul\.|ул\.) .+"
    ),
    "Location": Pattern(
        r"\p{L}[\w .'-]+, [A-Z]{2}(?: \d{5}|, \w+)?|\d{4,5} \p{Lu}\p{Ll}[\w -]+|.+ \(\d{5}\)"
    ),
    "Case": Pattern(r".+ v\. .+|In re .+"),
}
_NEAR_DAY = Pattern(
    r"(?i)\b(?:today|yesterday|tomorrow|tonight|heute|gestern|hoy|ayer|hier|aujourd.hui|oggi|ieri|hoje|ontem|сегодня"
    r"|вчера|(?:mon|tues|wednes|thurs|fri|satur|sun)day(?= at|,? \d))\b"
)
_CLOCK = re.compile(r"(?:\d:)?\d\d?:[0-5]\d")
_CODE = re.compile(r"(?=.*\d)(?=.*[A-Z])[A-Z\d]+(?:[-/. ][A-Z\d]+)*:?")
_HANDLE = re.compile(r"@\w+|u/\w+|[a-z]+[\d_.][\w.]*|[a-z]{4,}|[A-Z]?[a-z]+[A-Z\d]\w*")
_PERSON_LEAD = word_set("by with dr prof mr mrs ms von par por di")
_VENUE_WORDS = word_set(
    "hall theatre theater centre center library park studio arena stadium museum club gallery"
)
_EMOJI = " 🌎🌍🌏📍" + "".join(map(chr, range(0x1F1E6, 0x1F200)))
"""Globes, the pin, and the letters of flags."""
_COUNTRIES = word_set("US GB UK DE FR CA AU IT ES NL IE IN DK SE")
_TRADES = ORGANISATION_WORDS | word_set(
    "motors autos cars estates lettings realty labs partners ag commission board committee council authority"
)
_WORDY = ("Shipping", "Stock status", "Status", "Hours", "Property type")
"""These may be a sentence. In one, other well-known values are only words: German "mit" is no licence."""
_FOLDER = re.compile(r"(?<=[/?&=_-])[a-z]+(?=[/=.;:]|%3A)")


def mostly(test: Callable[[str], object], values: Iterable[str], share: float = MOST) -> bool:
    """Whether a share of the values pass. It stops once too many have failed, as they do for most tests."""
    texts = list(values)
    allowed = len(texts) - ceil(share * len(texts))
    return next(islice(filterfalse(test, texts), allowed, None), None) is None


def figures_of(column: WebColumn) -> list[Worded]:
    """The parts of the values, if most of those with a digit are one figure among a few words."""
    texts = [text for text in column.sample if any(map(str.isdigit, text))]
    found = [one for text in texts if (one := worded(text)) and len(tokens(one.before + " " + one.after)) < 5]
    return found if len(found) >= MOST * len(texts) and 2 * len(found) >= len(column.sample) else []


def by_sure_form(column: WebColumn) -> str:
    """The name of values that say what they are, such as "7 min read" and "12 comments"; or ""."""
    values = column.sample[:6]
    if column.length > PROSE:
        return ""
    if column.shape != "number" and mostly(
        lambda text: "Shipping" in names_holding(text) and is_date(text), values
    ):
        return "Delivery"
    if mostly(RATING.fullmatch, values):
        return "Rating"
    for name, form in _SURE_FORMS.items():
        if mostly(form.fullmatch, values):
            return name
    if any(map(_AGO.fullmatch, values)) and mostly(
        lambda one: _AGO.fullmatch(one) or is_date(one) or len(one) < 4, values
    ):
        return "Posted"
    figures = figures_of(column)
    names = Counter(
        by_noun(one.after.strip("()") or one.before, one.digits)
        for one in figures
        if not (one.is_amount or _is_numbering(one))
    )
    return next((name for name, times in names.items() if name and times >= MOST * len(figures)), "")


def _is_numbering(one: Worded) -> bool:
    """Whether a figure says which, as in "Room 2", and not how many."""
    return not one.after and COUNTS.get(one.before.casefold()) == one.before.capitalize() + "s"


def by_noun(text: str, digits: str = "") -> str:
    """What a figure is, given the words beside it: Area for "m²", Reviews for "Bewertungen"; or ""."""
    found = tokens(text)
    if name := next((COUNTS[word] for word in found[:3] if word in COUNTS), ""):
        return " ".join([name, *found[1:]]) if found[1:] and found[-1] in ("today", "week", "month") else name
    name = MEASURES.get(unit_in(text).casefold(), "") if "left" not in found else ""
    return "Mileage" if name == "Distance" and len(re.sub(r"\D", "", digits)) > 3 else name


def by_form(column: WebColumn) -> str:
    """The name of the form that most of the values have, such as Date or Address; or ""."""
    values = column.sample[:6]
    if column.length > PROSE:
        return ""
    if mostly(is_date, values) and not mostly(_FORMS["Web address"].fullmatch, values):
        return "Date"
    if mostly(DURATION.fullmatch, values) or _are_play_times(column.sample):
        return "Duration"
    forms = (
        name
        for name, form in _FORMS.items()
        if mostly(form.fullmatch, values, 0.5 if name == "Address" else MOST)
    )
    return next(forms, "") or name_by_content(values) or ""


def _are_play_times(values: list[str]) -> bool:
    """Whether these are such as 3:58. A timetable has round minutes, and hours of two digits up to 23."""
    if not all(map(_CLOCK.fullmatch, values)) or mostly(lambda text: text[-1] in "05", values, 0.6):
        return False
    return any(text[1] == ":" or text[:2] > "23" for text in values)


def is_date(text: str) -> bool:
    """Whether a text opens with a date or a day such as "Today", after two words at most."""
    starts = [start for kind, start, _ in values_in(text) if kind in ("date", "timestamp")]
    starts += [day.start() for day in _NEAR_DAY.finditer(text)]
    return bool(starts) and text.count(" ", 0, min(starts)) < 3


def is_rank(column: WebColumn) -> bool:
    """Whether its numbers count the records."""
    numbers = [text.strip("#.:)[]") for text in column.sample[:4]]
    first = int(numbers[0]) if numbers[0].isdecimal() and len(numbers[0]) < 4 else 0
    return numbers == [str(first + step) for step in range(4)][
        : max(len(numbers), 3)
    ] and column.distinct == len(column.values)


def by_known_values(column: WebColumn) -> str:
    """The name of a field that has well-known values, such as Level for "Beginner"; or ""."""
    values = set(column.sample)
    counts = Counter(
        name for text in values for name in names_holding(text) if text.count(" ") < 4 or name in _WORDY
    )
    best = max(VALUES, key=lambda name: counts[name] - 0.5 * (name == "Badge" and column.length > 12))
    return best if counts[best] >= 0.6 * len(values) and column.length < 45 else ""


def by_shared_word(column: WebColumn) -> str:
    """The word that every figure has beside it, as in "Episode 12" and "3 dependents"; or ""."""
    figures = figures_of(column)
    for side in ([one.after for one in figures], [one.before for one in figures]):
        found = [" ".join(words(text)) for text in side]
        word = max(found, key=len, default="")
        if len(word) > 3 and word.count(" ") < 2 and mostly(lambda one: one[:4] == word[:4], found):  # noqa: B023
            return word.removesuffix(" from")
    return ""


def by_own_word(column: WebColumn) -> str:
    """The field that a word in every value stands for, as in "4.3 avg rating"; or ""."""
    shared = set.intersection(*(set(tokens(text)) for text in column.sample))
    known = shared & FIELD_WORDS.keys() - {"day", "month", "year", "time"}
    return FIELD_WORDS[min(known)] if known and column.distinct > 1 else ""


def by_words(column: WebColumn) -> str:
    """Code, Location, Country, Person, Role, Venue or Organisation, where the words are such; or ""."""
    values = set(column.sample)
    if column.length > 5 and 2 * column.distinct > len(column.values) and mostly(_CODE.fullmatch, values):
        return "Code"
    if column.shape not in ("words", "coded"):
        return ""
    if mostly(lambda text: "country" in kinds_of(text) or text in _COUNTRIES, values, 0.6):
        return "Country"
    if column.length < PROSE and not column.separator and mostly(_is_place, values, 0.5):
        return "Location"
    if column.distinct < 2:
        return ""
    if mostly(is_person, values, 0.5):
        return "Person"
    if mostly(is_job, values, 0.6):
        return "Role"
    ends = [text.casefold().rstrip(".").rpartition(" ")[2] for text in values if 0 < text.count(" ") < 6]
    if 3 * sum(end in _VENUE_WORDS for end in ends) >= len(values):
        return "Venue"
    return "Organisation" if 3 * sum(end in _TRADES for end in ends) >= len(values) else ""


def _is_place(text: str) -> bool:
    parts = [part.strip(_EMOJI) for part in re.split(r"[,/(|·]| [-–] ", text.rstrip(")"))]
    return any(
        is_region(part) or "city" in kinds_of(part) or part in ("Remote", "Online", "Worldwide", "Anywhere")
        for part in parts
    )


def is_person(text: str) -> bool:
    """Whether a text is a person's name, or opens a list of them."""
    name = re.split(r"[,;&]| and ", text)[0].split()
    name = name[len(name) > 2 and name[0].casefold().rstrip(".") in _PERSON_LEAD :]
    if not 1 < len(name) < 5 or not name[-1][0].isupper():
        return False
    initials = name[0].replace(".", "")
    has_initials = initials.isupper() and initials.isalpha() and len(initials) < 3 and "," in text
    has_initials &= not name[-1].isupper()
    return has_initials or is_given_name(name[0])


def is_job(title: str) -> bool:
    """Whether a text is a few words, one of which is a trade: Data Analyst."""
    found = words(title)
    return 1 < len(found) < 8 and any(
        "job word" in kinds_of(word) and word.endswith(("er", "or", "ist", "ant", "yst")) for word in found
    )


def are_handles(column: WebColumn) -> bool:
    """Whether the values are users' names, such as ada_92, and no words."""
    return 3 * column.distinct > len(column.values) and mostly(
        lambda text: _HANDLE.fullmatch(text) and not kinds_of(text), set(column.sample), 0.5
    )


def are_plain_words(column: WebColumn) -> bool:
    """Whether the values are everyday English words, as categories are and brands are not."""
    return mostly(
        lambda text: all("common word" in kinds_of(word) for word in words(text)), set(column.sample), 0.6
    )


def date_part(column: WebColumn) -> str:
    """Month or Weekday for such names, or ""."""
    if all(month_of(text, in_date=True) for text in column.sample):
        return "Month"
    return "Weekday" if all("weekday" in kinds_of(text) for text in column.sample) else ""


def by_destination(page: Page, column: WebColumn) -> str:
    """A name from where short texts link to, such as User for /users/ada; or ""."""
    if column.shape not in ("words", "coded"):
        return ""
    node = next(iter(column.nodes.values()))
    links = [*page.tagged("a", node, page.ends[node]), node, *page.ancestors(node, 2)]
    link = next((other for other in links if page.get(other, "href")), 0)
    if (
        not link
        or len(page.text(link)) > (30 if link >= node else 45)
        or (column.length > PROSE and not column.separator)
    ):
        return ""  # a link in a sentence, or around a whole card
    address = page.get(link, "href")
    if re.search(r"/[@~]\w[^/]*$", address):
        return "Author"
    return next((FOLDERS[word] for word in reversed(_FOLDER.findall(address)) if word in FOLDERS), "")
