"""Names for the columns of labels."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import islice, pairwise

from synth.names import name_by_content, unique
from synth.tidy.grid.cell_kinds import WORDS, has_digit, kind_of_text, kinds_of
from synth.tidy.grid.phrases import is_unit, names_month, names_total
from synth.tidy.labels.rows import RowLevel
from synth.tidy.reading import TableReading

_TELLING_NAMES = ("Year", "Date", "Time")
"""The other names that content suggests, such as Amount, would pass labels off as data."""
LABELS_SAMPLED = 200
_ISO_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")


def label_names(reading: TableReading, levels: list[list[str]], taken: Sequence[str]) -> list[str]:
    """A name for each column of labels. `levels` has the texts at each level of the header."""
    own = [_by_content(level.texts) or "Row" for level in reading.rows.levels]
    names = [head or name for head, name in zip(stub_heads(reading), own, strict=True)]
    root = ""
    if names and [names[0].casefold()] == [_by_content(level).casefold() for level in levels]:
        # The corner says "Year" of the headers beside it, and not of the stub under it.
        names = names if names[0].casefold() in map(str.casefold, own) else own
    for at, labels in enumerate(levels):
        texts = set(labels) - {""}
        is_root = len(texts) == 1 and at < len(levels) - 1 and kind_of_text(min(texts)) == WORDS
        if all(map(is_unit, texts)) and (at or is_root) and not root:
            names.append("Unit")
        else:
            names.append("Heading" if is_root else root or _by_content(labels) or "Column")
        root = min(texts) if is_root and names[-1] != "Unit" else ""
    return unique(names, taken)


def stub_heads(reading: TableReading) -> list[str]:
    """For each level of the rows' labels, the text over its stub column."""
    levels, parts = reading.rows.levels, set(reading.regions.parts)
    return [
        "Section"
        if (parts and parts.issuperset(level.rows)) or _heads_entries(level, levels[at + 1 :])
        else stub_head(reading, level.column)
        for at, level in enumerate(levels)
    ]


def _heads_entries(level: RowLevel, inner: list[RowLevel]) -> bool:
    """Whether the level has headings over a ledger's dates or numbers, which the stub head does not name."""
    below = [other.texts for other in inner if other.column == level.column]
    return 0 < len(below) < len(inner) and _wordy_share(below[-1]) <= 0.5 < _wordy_share(level.texts)


def _wordy_share(texts: list[str]) -> float:
    some = [text for text in islice(filter(None, texts), LABELS_SAMPLED) if not names_total(text)]
    return kinds_of(some).count(WORDS) / max(len(some), 1)


def stub_head(reading: TableReading, column: int) -> str:
    regions = reading.regions
    if not regions.header or regions.header[-1:] == regions.parts:
        return ""
    rows = range(regions.header[0], regions.body[0])
    labels = [label for row in rows if (label := reading.sheet.label(row, column))]
    own = [label for label in labels if len(reading.sheet.span(*label[1:]).columns) == 1]
    head = " ".join(dict.fromkeys(label.text for label in own or labels))
    return "" if head.endswith("Row Labels") else head  # a pivot table's corner names its values


def _by_content(labels: Iterable[str]) -> str:
    some = list(islice(filter(None, labels), LABELS_SAMPLED))
    distinct = [text for text in dict.fromkeys(some) if not names_total(text)]
    # Quarters and a year to date may stand among the months.
    if 2 * sum(map(names_month, distinct)) > len(distinct) or _are_a_month_apart(distinct):
        return "Month"
    name = name_by_content(some) if has_digit("".join(distinct)) else ""
    return name if name in _TELLING_NAMES else ""


def _are_a_month_apart(labels: list[str]) -> bool:
    """Whether these are dates that stand for their months, as a sheet stores Jan-26."""
    try:
        days = sorted(date.fromisoformat(text).toordinal() for text in labels if _ISO_DATE.fullmatch(text))
    except ValueError:
        return False
    steps = [after - before for before, after in pairwise(days)]
    return (
        2 * len(days) > len(labels) and bool(steps) and set(steps) <= {28, 29, 30, 31} and set(steps) != {28}
    )
