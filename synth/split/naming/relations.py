"""Names that come from how neighbouring fields relate: the ends of a range, or the parts of one value."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from synth.split.learner.number_forms import is_range
from synth.split.naming.content import are_units
from synth.split.naming.fields import Named
from synth.split.program.numbers import Numbers
from synth.values.words import SAME_AS

_MOMENTS = ("Year", "Date", "Time", "Timestamp", "Month", "Weekday")
_ARROWS = ("->", "-->", "→")
_PLACES = ("City", "State", "Country", "County", "Postcode")


def _call(fields: Sequence[Named], *names: str) -> None:
    for field, name in zip(fields, names, strict=False):
        if name and not field.is_labelled:
            field.name = name


def _runs(fields: Sequence[Named], size: int) -> Iterator[Sequence[Named]]:
    return (fields[at : at + size] for at in range(len(fields) - size + 1))


def _mark(field: Named) -> str:
    mark = field.after.strip().casefold()
    return SAME_AS.get(mark, mark)


def name_by_relations(fields: Sequence[Named], topic: str) -> None:
    """Renames the fields in place. `topic` is the source's header."""
    for rule in (_name_people, _name_address, _name_date, _name_measures):
        rule(fields)
    if not _name_whole_value(fields, topic):
        _name_ranges(fields, topic)


def _name_ranges(fields: Sequence[Named], topic: str) -> None:
    for low, high in pairwise(fields):
        is_span = _mark(low).rstrip("$€£¥₹ ") == "-" or (
            isinstance(low.cut, Numbers) and low.cut is high.cut and is_range(low.cut)
        )
        if low.name in _MOMENTS and (is_span or _mark(low) in ("/", ":")) and high.name in (low.name, ""):
            if high.name or high.share(lambda value: any(map(str.isdigit, value))) > 0.4:
                _call((low, high), f"Start {low.name.lower()}", f"End {low.name.lower()}")
        elif is_span and low.numbers and high.numbers and _is_range(low, high, len(fields)):
            low.unit = high.unit = low.unit or high.unit
            subject = f" {topic}" * (len(topic) < 20 and len(fields) < 4)
            low.name, high.name = f"Min{subject}".strip(), f"Max{subject}".strip()
        elif len(fields) == 2 and not low.is_numeric and (_mark(low) in _ARROWS or low.after == " to "):
            _call(fields, "From", "To")


def _is_range(low: Named, high: Named, width: int) -> bool:
    """As against a score or a code, whose second part is not steadily the greater."""
    is_padded = any(field.matches(r"0\d+", 0.05) for field in (low, high))
    forms = low.cut.forms if isinstance(low.cut, Numbers) else ()
    has_open_end = any(len(form.numbers) == 1 and "".join(form.texts).strip() for form in forms)
    if low.unit or high.unit or low.after.strip().isalpha() or has_open_end:
        return not is_padded
    rises = min(low.numbers) < min(high.numbers) or len(high.counts) < len(low.counts)
    means = [sum(field.numbers) / len(field.numbers) for field in (low, high)]
    is_beside_number = width > 2 and _mark(high) == "-"
    return (
        rises and 1.02 * means[0] < means[1] < 30 * (1 + means[0]) and not is_padded and not is_beside_number
    )


def _name_people(fields: Sequence[Named]) -> None:
    for first, second in pairwise(fields):
        if first.is_numeric or second.is_numeric:
            continue
        is_given = second.name in ("First name", "Name", "Title", "Initials")
        if _mark(first) == "," and is_given and first.name in ("", "Last name", "First name", "City"):
            _call((first, second), "Last name", "First name" * (second.name == "Name"))
        elif _mark(first) == "," and first.name == "Last name" and not second.name:
            _call([second], "First name" * (second.listed("given name", 0) > 0.3))
        elif (
            first.name in ("First name", "Initials")
            and _mark(first) in ("", ".")
            and second.name in ("", "City")
        ):
            _call([second], "Last name")
        elif first.name == "Title" and second.name == "Name":
            _call([second], "First name" * (fields[0].name == "Last name"))


def _name_address(fields: Sequence[Named]) -> None:
    for first, second in pairwise(fields):
        is_words = [
            not field.is_numeric and field.name in ("", "Last name", "First name", "Name")
            for field in (first, second)
        ]
        if first.name == "Street" and not first.is_numeric and second.matches(r"\d{1,4}[-/ ]?\w{0,3}"):
            _call([second], "House number")
        elif second.name == "Street" and first.matches(r"\d{1,6}[-/]?\w{0,3}"):
            _call([first], "House number")
        elif first.name == "State" and second.matches(r"\d{5}(?:-\d{4})?"):
            _call([second], "ZIP code")
        elif (
            first.matches(r"\d{4,5}|\d{4} ?[A-Z]{2}|\d\d-\d{3}")
            and first.name in ("", "Year")
            and (second.name == "City" or (is_words[1] and any(field.name == "Street" for field in fields)))
        ):
            if first.name != "Year" or len(fields) > 2:
                _call((first, second), "Postcode", "City")
        elif first.name in ("City", "State") and not second.name and second.matches(r"\d{4,6}"):
            _call([second], "Postcode")
        elif not first.name and second.name == "Country" and any(one.name == "City" for one in fields):
            _call([first], "Region" * is_words[0])
        elif (
            is_words[0] and not first.name and second.name in ("State", "Postcode") and _mark(first) != "("
        ) or (is_words[0] and first.listed("city") > 0.1 and second.name == "Country"):
            _call([first], "City")
        elif first.name == "City" and not second.name and second.matches(r"[A-Z]{2}"):
            _call([second], "State code")
        elif not first.name and first.is_numeric and second.name in _PLACES and first.matches(r"\d+\w? .+"):
            _call([first], "Street")


def _name_date(fields: Sequence[Named]) -> None:
    for first, second in pairwise(fields):
        for month, other in ((first, second), (second, first)):
            if month.name == "Month" and not month.is_numeric and not other.name:
                if other.within(1, 31) or other.matches(r"\d\d?(?:st|nd|rd|th|\.)"):
                    _call([other], "Year" if any(field.name == "Day" for field in fields) else "Day")
                elif other.matches(r"\d\d|[12]\d{3}"):
                    _call([other], "Year")
    for run in _runs(fields, 3):
        marks = {_mark(field) for field in run[:2]}
        if len(marks) == 1 and marks <= {"-", "/", "."} and all(field.matches(r"\d{1,4}") for field in run):
            sizes = [
                "Year" if f.name == "Year" else "Month" if f.within(1, 12) else "Day" * f.within(1, 31)
                for f in run
            ]
            if sizes == ["Year", "Month", "Month"]:
                sizes[2] = "Day"
            if set(sizes) == {"Year", "Month", "Day"}:
                _call(run, *sizes)
        elif marks == {":"} and all(field.within(0, 60) for field in run[1:]) and run[0].numbers:
            _call(run, "Hours", "Minutes", "Seconds")
    if len(fields) == 2 and fields[0].name == "Year" and fields[1].matches(r"0[1-9]|1[0-2]", 1):
        _call(fields[1:], "Month")


def _name_measures(fields: Sequence[Named]) -> None:
    for size in (3, 2):
        for run in _runs(fields, size):
            if all(field.numbers and not field.name for field in run) and all(
                _mark(f) == "x" for f in run[:-1]
            ):
                for field in run:
                    field.unit = run[-1].unit
                _call(run, *(("Length", "Width", "Height") if size == 3 else ("Width", "Height")))
    for first, second in pairwise(fields):
        if all(field.matches(r"[-+]?\d{1,3}\.\d{3,}") for field in (first, second)):
            if first.within(-90, 90) and second.within(-180, 180):
                _call((first, second), "Latitude", "Longitude")
            elif first.within(-180, 180) and second.within(-90, 90):
                _call((first, second), "Longitude", "Latitude")
        elif first.is_numeric and are_units(second):
            is_open = first.name in ("", "Amount", "Size")
            _call((first, second), ("Value" if len(fields) == 2 else "Quantity") * is_open, "Unit")
        elif first.numbers and not first.name and _mark(first) == "x":
            _call((first, second), "Quantity", "Item" * (not second.name))
        elif {first.name, second.name} == {"", "Currency"} and first.is_numeric != second.is_numeric:
            _call([first if first.is_numeric else second], "Amount")


def _name_whole_value(fields: Sequence[Named], topic: str) -> bool:
    """For the parts of an e-mail address or a telephone number. False if the column is neither."""
    if [_mark(field) for field in fields] == ["@", ""]:
        _call(fields, "User", "Domain")
        return True
    says_phone = any(word in topic.casefold() for word in ("phone", "tel", "fax", "mobile"))
    has_country = fields[0].values[:1] != [] and (fields[0].matches(r"\+\d{1,3}") or fields[0].before == "+")
    is_american = (
        fields[0].before == "(" and fields[0].matches(r"\d{2,3}") and fields[-1].matches(r"[\d-]{4,}")
    )
    if not (says_phone or has_country or is_american) or not all(f.matches(r"\+?[\d -]+") for f in fields):
        return False
    rest = fields[has_country:]
    if len(rest) == 2 and rest[0].share(lambda value: sum(map(str.isdigit, value)) > 6) > 0.5:
        _call(fields, *["Country code"] * has_country, "Phone number", "Extension")
        return True
    names = {
        1: ["Phone number"],
        2: ["Area code", "Phone number"],
        3: ["Area code", "Exchange", "Line number"],
    }
    _call(fields, *["Country code"] * has_country, *names.get(len(rest), ["Area code"]))
    return True
