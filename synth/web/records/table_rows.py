"""Telling a table's rows of data from its headers, section rows and pagers."""

from collections import Counter

from synth.web.page import Page, Table, headings_apart, is_header, looks_different, spread, table_of
from synth.web.program import Record, record_of

SAMPLE = 30
NOTE = 25
"""Characters. A shorter row of one cell is more often a heading."""


def body_rows(page: Page, records: list[Record]) -> tuple[list[Record], Table, list[str]]:
    """The rows that hold data, the first one's table, and the names of its columns."""
    rows = [
        (record, own, own.row_numbers[record.first])
        for record in records
        if (own := table_of(page, record.first)) and record.first in own.row_numbers
    ]
    # A search form's table can be marked up just like that of the results.
    width = Counter(own.width for _, own, _ in rows).most_common(1)[0][0]
    rows = [entry for entry in rows if abs(entry[1].width - width) < 2]
    usual = Counter(_filled(own, row) for _, own, row in spread(rows, SAMPLE)).most_common(1)[0][0]
    body = [
        (record, own, row)
        for record, own, row in rows
        if own.section(row) != "tfoot" and _is_full(own, row, usual) and not own.is_header(row)
    ] or rows
    _, table, first = body[0]
    above = [row for row in range(min(first, 8)) if table.is_header(row)]
    names = table.headings(range(above[0], above[-1] + 1)) if above else []
    if not any(names) and (plain := _plain_header(page, body, usual)):
        names = table.headings(plain)
        body = [entry for entry in body if entry[1] is not table or entry[2] not in plain]
    if len(set(names)) > 1:
        body = [entry for entry in body if not _says(entry[1], entry[2], names)] or body
    return [record for record, *_ in body], table, names or headings_apart(table)


def with_other_sections(page: Page, rows: list[Record], table: Table) -> list[Record]:
    """The rows, with the like ones in the table's other bodies, such as a forum's pinned topics."""
    taken = {page.parents[row.first] for row in rows}
    if not table.header_rows or any(page.parents[section] != table.node for section in taken):
        return rows
    usual = _filled(table, table.row_numbers[rows[0].first])
    others = [
        record_of(page, node)
        for at, node in enumerate(table.rows)
        if page.parents[node] not in taken and page.hidden_by[node] == page.hidden_by[table.node]
        if table.section(at) == "tbody" and _filled(table, at) == usual and not table.is_header(at)
    ]
    return sorted(rows + others) if others else rows


def _plain_header(page: Page, body: list[tuple[Record, Table, int]], usual: int) -> range | None:
    """The rows of plain cells that head a table. The list's selector may or may not have taken them in."""
    if len(body) < 3:
        return None
    _, table, first = body[0]
    rows = [first + 1] * (len(body) > 3 and _goes_on(table, first + 1))
    for row in (*rows, *range(first, max(first - 4, -1), -1)):
        if not _is_full(table, row, usual):
            continue
        below = body[1 + (row > first) :]
        texts = [_row_texts(own, at) for _, own, at in spread(below, 12)]
        records = [record_of(page, table.rows[row]), *(entry[0] for entry in below[:13])]
        is_set_apart = row != first or looks_different(page, records)
        if is_header(_row_texts(table, row), texts, is_set_apart):
            return range(row - _goes_on(table, row), row + 1)
    return None


def _goes_on(table: Table, row: int) -> bool:
    """Whether a row could complete a header above it: with the parts of its groups, or with units."""
    if not 0 < row < len(table.rows):
        return False
    upper, lower = _row_texts(table, row - 1), _row_texts(table, row)
    if len(upper) != len(lower) or len(set(upper) - {""}) < 2:
        return False
    return _filled(table, row - 1) < _filled(table, row) or bool(upper[0] and not lower[0])


def without_repeated_headers(page: Page, nodes: list[int]) -> list[int]:
    """The nodes less the header rows, where those are so many that the rest would seem to lack columns."""
    if not nodes or page.tags[nodes[0]] != "tr":
        return nodes
    headers = {
        node
        for node in nodes
        if page.tags[node + 1 : node + 2] == ["th"]
        and (table := table_of(page, node))
        and node in table.row_numbers
        and table.is_header(table.row_numbers[node])
    }
    is_many = max(1, len(nodes) / 10) < len(headers) <= len(nodes) / 2
    return [node for node in nodes if node not in headers] if is_many else nodes


def rows_in_record(page: Page, records: list[Record], table: Table) -> int:
    """How many rows a record has: 2 if some go on in a row beneath, with a summary or a note."""
    numbers = [table.row_numbers.get(record.first, -1) for record in records]
    if -1 in numbers or len(table.rows) == len(numbers) + table.header_rows:
        return 1
    taken = set(numbers)

    def is_note(row: int) -> bool:
        return (
            0 <= row < len(table.rows)
            and row not in taken
            and table.section(row) == "tbody"
            and not table.is_header(row)
            and 1 <= sum(bool(page.text(cell.node)) for cell in table.cells(row)) <= table.width / 2
        )

    notes = [page.text(table.rows[row + 1]) for row in numbers[:-1] if is_note(row + 1)]
    is_section = is_note(numbers[0] - 1)  # the first section has a heading too
    is_data = len(set(notes)) > max(1, len(notes) / 2) and sum(map(len, notes)) > NOTE * len(notes)
    return 2 if is_data and not is_section else 1


def _filled(table: Table, row: int) -> int:
    """How many cells a row has, with those that reach it from above."""
    return len(set(table.grid[row]))


def _is_full(table: Table, row: int, usual: int) -> bool:
    page, node, filled = table.page, table.rows[row], _filled(table, row)
    return (2 * filled > usual or filled > 2) and bool(page.leaves_in(node, page.ends[node]))


def _row_texts(table: Table, row: int) -> list[str]:
    return [table.page.text(cell.node) if cell else "" for cell in table.grid[row]]


def _says(table: Table, row: int, names: list[str]) -> bool:
    """Whether a row is the header, which long tables repeat."""
    last = table.at(row, len(names) - 1)
    return last is not None and table.page.text(last.node) == names[-1] and _row_texts(table, row) == names
