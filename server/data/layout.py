"""Where a table starts: which row holds the column names, and which rows above it are a title."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from synth.split import is_header
from synth.values.header import NAMING_WORDS, is_header_row

Rows = Sequence[Sequence[str]]

MAX_TITLE_ROWS = 30
MAX_TITLE_LINES = 4
"""Above a single column, where only its wording tells a title from the data."""


class Layout(NamedTuple):
    start: int
    """The table's first row, among the rows that are not empty."""
    has_header: bool


def key(name: str) -> str:
    """The name as column names are compared, without case or extra spaces."""
    return " ".join(name.split()).casefold()


def filled(row: Sequence[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def by_names(rows: Rows, names: Sequence[str]) -> Layout | None:
    """The layout whose header is a row that holds all of these names, or None if there is none."""
    wanted = set(map(key, names))
    if not wanted or all(map(str.isdigit, wanted)):
        return None
    holding = [at for at, row in enumerate(rows[:MAX_TITLE_ROWS]) if wanted <= set(map(key, row))]
    if all(len(name) == 1 for name in wanted):  # a column's letter may be a record's grade as well
        holding = [at for at in holding if _may_be_header(rows, at)]
    # A title may be the very word that names a column, and so may a cell further down.
    start = first_full_row(rows)
    found = (
        start
        if start in holding
        else next((at for at in holding if len(wanted) > 1 or _heads(rows, at)), None)
    )
    return None if found is None else Layout(found, True)


def _may_be_header(rows: Rows, at: int) -> bool:
    letters = all(len(cell) < 2 and not cell.isdigit() for cell in map(key, rows[at]))
    return _heads(rows, at) and (letters or is_header_row(rows[at], rows[at + 1 :]))


def _heads(rows: Rows, at: int) -> bool:
    return not any(filled(row) >= filled(rows[at]) > 1 for row in rows[:at])


def first_full_row(rows: Rows) -> int:
    """The index of the first row with most of its cells filled. A title fills only a cell or two."""
    usual = Counter(map(filled, rows)).most_common(1)[0][0]
    least = max(min(usual, 2), usual // 2 + 1)
    full = (at for at, row in enumerate(rows[:MAX_TITLE_ROWS]) if filled(row) >= least and len(row) >= usual)
    return next(full, 0)


def of_columns(rows: Rows) -> Layout:
    """The layout of several columns. With no header nothing is a title: a short first row is a record."""
    start = first_full_row(rows)
    return Layout(start, True) if names_columns(rows[start], rows[start + 1 :]) else Layout(0, False)


def names_columns(first: Sequence[str], rest: Rows) -> bool:
    """Whether the row is a header. With no rows under it, as in an empty export, only its words can tell."""
    if rest:
        return is_header_row(first, rest)
    has_value = any(cell.strip()[:1].isdigit() or "@" in cell for cell in first)
    return not has_value and 2 * sum(map(_is_named, first)) > filled(first)


def is_subheader(header: Sequence[str], rows: Rows) -> bool:
    """Whether the first row names the columns that the header leaves blank, as parts of its groups."""
    if len(rows) < 3 or len(rows[0]) != len(header):
        return False
    under_blanks = [lower for upper, lower in zip(header, rows[0], strict=True) if not upper.strip()]
    return filled(under_blanks[not header[0].strip() :]) > 0 and is_header_row(rows[0], rows[1:])


def of_two_header_rows(rows: Rows) -> Layout | None:
    """The layout under a row of groups, which does not stand out from the row of their parts below it."""
    start = first_full_row(rows)
    is_grouped = is_subheader(rows[start], rows[start + 1 :]) and is_header_row(
        rows[start], rows[start + 2 :]
    )
    return Layout(start, True) if is_grouped else None


def joined_header(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """Each column's group and part. A group's name is written only over its first column."""
    names, group = [], ""
    for own, part in zip(upper, lower, strict=True):
        group = own.strip() or group
        names.append(f"{group} {part.strip()}" if part.strip() else own)
    return names


def of_one_column(rows: Rows, *, titled: bool) -> Layout:
    """The layout of one column, whose header must stand out as one. With `titled`, a title may precede it."""
    cells = [row[0] for row in rows]
    for start in range(min(MAX_TITLE_LINES + 1 if titled else 1, len(cells))):
        # An odd first row stands out too, so only words that name columns make a title of what is above.
        if _is_named(cells[start]) and is_header(cells[start], cells[start + 1 :]):
            below = set(map(_shape, cells[start + 1 :]))
            if below.isdisjoint(map(_shape, cells[:start])):
                return Layout(start, True)
    return Layout(0, is_header(cells[0], cells[1:]) or (len(cells) == 1 and _is_named(cells[0])))


def _is_named(cell: str) -> bool:
    words = key(cell).replace("_", " ").split()
    return 0 < len(words) <= 3 and words[-1] in NAMING_WORDS


def _shape(cell: str) -> frozenset[str] | int:
    """A cell's punctuation or, where it has none, its number of words."""
    return frozenset(c for c in cell if not c.isalnum() and c != " ") or len(cell.split())
