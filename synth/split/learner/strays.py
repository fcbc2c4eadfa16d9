"""Rows that are not records, such as a title, a total or "unknown". A program must not bend to fit them."""

from collections import Counter
from collections.abc import Sequence

from synth.split.program.interpret import Row
from synth.split.program.lexer import common_kind, kind_of
from synth.values.letters import classes
from synth.values.placeholders import is_missing

USUAL = 0.8
"""What this share of rows has in a field is expected of all."""
MAX_SHARE = 0.15
"""With more strays than this, they are a second kind of record."""
MIN_ROWS = 5


def placeholders_among(cells: Sequence[str]) -> set[str]:
    """The cells such as "N/A", unless they are most of the column."""
    found = {
        cell
        for cell in set(cells)
        if len(cell) < 20 and len(cell.strip()) > cell.isalpha() and is_missing(cell.strip())
    }
    return found if found and sum(map(found.__contains__, cells)) < 0.8 * len(cells) else set()


def strays_among(cells: Sequence[str], rows: Sequence[Row | None]) -> set[str]:
    """The short rows whose fields are mostly missing or unlike the other rows'."""
    fitting = {cell: row for cell, row in zip(cells, rows, strict=True) if row}
    least = USUAL * len(fitting)
    columns = [values for values in zip(*fitting.values(), strict=True) if sum(map(bool, values)) >= least]
    if len(fitting) < MIN_ROWS or len(columns) < 2:
        return set()
    is_log = common_kind(columns[0][: MIN_ROWS * 4]) == "timestamp"
    unlike_by_row = map(sum, zip(*(_unlike(values, least) for values in columns), strict=True))
    strays = set()
    for cell, row, unlike in zip(fitting, zip(*columns, strict=True), unlike_by_row, strict=True):
        missing = row.count("")
        is_foreign = unlike and missing and unlike + missing >= len(row) / 2
        if is_foreign or (not row[0] and (is_log or missing > len(row) / 2)):
            strays.add(cell)
    if strays and common_kind(cells[: MIN_ROWS * 8]) == "date":
        strays = {cell for cell in strays if kind_of(cell.strip()) != "year"}
    return strays if len(strays) <= max(1, MAX_SHARE * len(fitting)) else set()


def _unlike(values: Sequence[str], least: float) -> list[bool]:
    """Which values are not the field's constant or, if it has none, start with another class than its own."""
    for traits in (values, [classes(value.lstrip("+-−(")[:1]) for value in values]):
        usual, count = Counter(traits).most_common(1)[0]
        if count >= least:
            return [bool(value) and trait != usual for value, trait in zip(values, traits, strict=True)]
    return [False] * len(values)
