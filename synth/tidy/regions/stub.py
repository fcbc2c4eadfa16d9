"""Which columns are the stub."""

import re
from collections.abc import Callable, Iterable
from itertools import pairwise, takewhile

from synth.tidy.grid.cell_kinds import BLANK, CODE, FIGURE, PLACEHOLDER, WORDS, YEAR, count, filled
from synth.tidy.grid.phrases import names_entry_amount
from synth.tidy.grid.sheet import Sheet, texts_of
from synth.tidy.grid.sums import figures
from synth.tidy.regions.code_columns import has_code_header, names_rows

MAX_STUB_COLUMNS = 100
HEADER_ROWS_SEEN = 3
"""Before the header is known, so many rows above the data stand in for it."""
OPENING_ROWS_SEEN = 10
"""A column's own header is looked for so far up, past the headings of sections."""
ROWS_SAMPLED = 200
"""To see whether the stub is on the right."""
SHORTEST_CODE = 5
"""Shorter numbers are often all of one length by chance."""
REPEATED_SHARE = 0.25
"""A column groups the rows when at least this many of them repeat the label above, or leave it blank."""
LARGEST_KEY = 100
"""Quarters, weeks and ages label rows. Larger numbers, years apart, are data."""

_names_number = re.compile(r"(?:no|nr|number|#)\.?", re.IGNORECASE).fullmatch
_is_date = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}([./-])[0-9]{1,2}\1(?:[0-9]{2}){1,2}").fullmatch


def stub_edge(sheet: Sheet, above: range, rows: list[int], profile: dict[int, str]) -> int:
    """How many of the columns are the stub. `profile` has the kinds down each column that is not empty."""
    columns = list(profile)
    if len(columns) < 2 or profile[columns[0]] == FIGURE:  # a single row of figures needs no label
        return 0
    above = above[-OPENING_ROWS_SEEN:]
    numeric = [column for column, kinds in profile.items() if _is_numeric(kinds)]
    codes = {column for column in numeric[:-1][:MAX_STUB_COLUMNS] if names_rows(sheet, above, rows, column)}

    def is_headed(column: int, names: Callable[[str], object]) -> bool:
        return any(map(names, texts_of(sheet.label(row, column) for row in above)))

    # Elsewhere a bare "No." heads a count.
    codes |= {
        column
        for column, after in pairwise(numeric[:MAX_STUB_COLUMNS])
        if after > column + 1 and is_headed(column, _names_number) and is_headed(after, names_entry_amount)
    }
    numeric = [column for column in numeric if column not in codes]
    # In a ledger, all that stands before the amounts describes the entry.
    first = next((column for column in numeric if column > columns[0]), 0)
    is_ledger = any(code < first for code in codes - {columns[0]}) or is_headed(first, names_entry_amount)
    wordy = {column for column, kinds in profile.items() if _is_wordy(kinds)}
    wordy |= {c for c in columns[:MAX_STUB_COLUMNS] if c < first and _holds_dates(sheet, rows, c)}
    edge = 1
    while edge < min(len(columns) - 1, MAX_STUB_COLUMNS):
        column, kinds = columns[edge], profile[columns[edge]]
        later = [other for other in numeric if other > column]
        # Words before a block of figures describe the row. Among other words, they are its data.
        describes = (
            column in wordy
            and bool(later)
            and sum(column <= other < later[0] for other in wordy) <= len(later)
            and not _is_headed_as_data(sheet, above[-HEADER_ROWS_SEEN:], columns[0], column, later[0])
        )
        if not (
            describes
            or (is_ledger and column < first)
            or _tells_apart(sheet, rows, columns[:edge], column, kinds)
        ):
            break
        edge += 1
    return edge


def describing(
    sheet: Sheet, header: list[int], rows: list[int], stub: list[int], data: list[int]
) -> list[int]:
    """In a ledger or a list of coded items, the words among the figures, such as a currency or a memo."""
    rows, within = rows[:ROWS_SAMPLED], range(data[0], data[-1] + 1)
    profile = sheet.column_kinds(rows, within)
    numeric = [column for column in data if _is_numeric(profile[column])]
    wordy = [c for c in data if 2 * count(profile[c], WORDS + CODE) > filled(profile[c]) and c not in numeric]
    if not wordy or len(wordy) > 2 * len(numeric):
        return []
    heads = texts_of(sheet.label(row, numeric[0]) for row in header)
    is_coded = any(has_code_header(sheet, header, column) for column in stub)
    return wordy if is_coded or any(map(names_entry_amount, heads)) else []


def _is_wordy(kinds: str) -> bool:
    return 2 * kinds.count(WORDS) > filled(kinds)


def _holds_dates(sheet: Sheet, rows: list[int], column: int) -> bool:
    texts = list(filter(None, sheet.down(rows[:ROWS_SAMPLED], column)))
    return 2 * sum(map(bool, map(_is_date, texts))) > len(texts)


def _is_numeric(kinds: str) -> bool:
    numbers = count(kinds, FIGURE + YEAR)
    return numbers > 0 and 2 * (numbers + kinds.count(PLACEHOLDER)) >= filled(kinds)


def _is_headed_as_data(sheet: Sheet, above: range, first: int, column: int, figures: int) -> bool:
    """Whether a column's header is a year, or spans the figures too but not the first column."""
    if any(sheet.kinds[row][column] == YEAR for row in above):
        return True
    spans = [span for row in above if len((span := sheet.span(row, column)).columns) > 1]
    return bool(spans) and first < spans[-1].left and figures < spans[-1].right and len(spans) < len(above)


def _are_keys(texts: Iterable[str]) -> bool:
    """Whether these are small whole numbers that repeat, as quarters do."""
    keys = []
    for key in texts:
        if not (key.isdecimal() and len(key) < 4 and int(key) <= LARGEST_KEY):
            return False
        keys.append(key)
    return 3 * len(set(keys)) <= 2 * len(keys)


def _tells_apart(sheet: Sheet, rows: list[int], stub: list[int], column: int, kinds: str) -> bool:
    """Whether this column tells apart rows that have the same labels in the stub so far."""
    if 2 * count(kinds, WORDS + CODE + YEAR) <= filled(kinds):
        keys = (sheet.texts[row][column] for row, kind in zip(rows, kinds, strict=True) if kind == FIGURE)
        if BLANK in kinds or not _are_keys(keys):
            return False
    repeats = told = 0
    for above, row in pairwise(rows):
        upper, lower = sheet.texts[above], sheet.texts[row]
        if all(lower[c] in ("", upper[c]) for c in stub):
            repeats += 1
            told += lower[column] != upper[column] or not lower[column]
    if repeats >= REPEATED_SHARE * len(rows):
        return 4 * told >= 3 * repeats or FIGURE not in kinds
    if FIGURE in kinds:
        return False
    # Records that are sorted by this column repeat their first labels further apart.
    labels = [tuple(sheet.texts[row][c] for c in stub) for row in rows]
    keyed = {(label, sheet.texts[row][column]) for label, row in zip(labels, rows, strict=True)}
    return 2 * len(set(labels)) <= len(rows) == len(keyed)


def names_on_right(sheet: Sheet, body: list[int], columns: list[int]) -> list[int]:
    """The last columns, outermost first, if they name the rows and all the others hold figures.

    Or else one in the middle, as between a month's figures and those of the year to date.
    """
    body, within = body[:ROWS_SAMPLED], range(columns[0], columns[-1] + 1)
    rows = sheet.rows_where(lambda kinds: FIGURE in kinds, body, within)
    profile = sheet.column_kinds(rows, within)
    names = list(takewhile(lambda column: _is_wordy(profile[column]), reversed(columns)))
    if not names:
        names = [column for column in columns[2:-2] if _is_wordy(profile[column])][:1]
    data = [column for column in columns if column not in names]
    if not (names and data and len(rows) > 1 and all(_is_numeric(profile[column]) for column in data)):
        return []
    # Names tell apart the rows of a section. Remarks are missing, or repeat.
    sections = 1 + len(sheet.rows_where(str.isspace, body, range(data[0], names[-1])))
    keys = set(zip(*(sheet.down(rows, column) for column in names), strict=True))
    return names if len(keys) * sections >= len(rows) >= 4 * profile[names[-1]].count(BLANK) else []


def holds_keys(sheet: Sheet, header: list[int], body: list[int], column: int) -> bool:
    """Whether a column of numbers labels its rows: they are years or codes, or rise as ranks and doses do."""
    if any(sheet.kinds[row][column] == YEAR or len(sheet.span(row, column).columns) > 1 for row in header):
        return False
    rows = [row for row in body[:ROWS_SAMPLED] if sheet.kinds[row][column] in FIGURE + YEAR]
    texts, kinds = sheet.down(rows, column), [sheet.kinds[row][column] for row in rows]
    are_codes = all(text.isdecimal() and len(text) == len(texts[0]) >= SHORTEST_CODE for text in texts)
    steps = {after - before for before, after in pairwise(figures(sheet, rows, [column]))}
    return are_codes or 2 * kinds.count(YEAR) > len(rows) or min(steps, default=0) >= 0 or steps == {-1}
