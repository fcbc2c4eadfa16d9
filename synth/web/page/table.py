"""The HTML table model: cells placed on a grid by their spans, and the rows that head it."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from synth.errors import InputError
from synth.web.page.header_rows import is_header, looks_different
from synth.web.page.labels import could_be_label
from synth.web.page.tree import Page, cached, record_of

MAX_SLOTS = 10_000_000
"""Rows times columns. Spans let a few bytes ask for a vast grid."""
SORT_ARROWS = "▲▼△▽▴▾↑↓↕⇅"
_TOP_ROWS = 8
"""A header is looked for among so many, since titles may stand above it."""
_MAX_COLSPAN = 1_000  # as in the HTML standard
_MAX_HEADER_ROWS = 6
_DIGITS = re.compile(r"\s*\+?([0-9]{1,9})")


class Cell(NamedTuple):
    node: int
    row: int
    column: int
    rowspan: int
    colspan: int


class TableHeader(NamedTuple):
    names: list[str]
    """One for each column."""
    is_sure: bool
    """Otherwise these are the texts of a top row that may be a record."""
    last_row: int
    """-1 if the header is in a table of its own."""


@dataclass(eq=False, repr=False)
class Table:
    page: Page
    node: int
    rows: list[int]
    """The <tr> nodes as displayed: the head first, the foot last. Hidden rows and cells are left out."""
    grid: list[list[Cell | None]]
    """For each row, the cell that covers each column. A row ends at its last cell."""

    @cached_property
    def width(self) -> int:
        return max(map(len, self.grid), default=0)

    @cached_property
    def row_numbers(self) -> dict[int, int]:
        return {node: number for number, node in enumerate(self.rows)}

    def cells(self, row: int) -> list[Cell]:
        """The cells that start in a row."""
        return [
            cell
            for column, cell in enumerate(self.grid[row])
            if cell and (cell.row, cell.column) == (row, column)
        ]

    def at(self, row: int, column: int) -> Cell | None:
        return self.grid[row][column] if column < len(self.grid[row]) else None

    def section(self, row: int) -> str:
        """The tag of the row's section: thead, tbody or tfoot."""
        return self.page.tags[self.page.parents[self.rows[row]]]

    def is_header(self, row: int) -> bool:
        """Whether a row is marked up as a header. Where all are, that is only a style below the first."""
        return self._is_marked(row) and not (row and self._are_all_marked)

    @cached_property
    def _are_all_marked(self) -> bool:
        return len(self.rows) > 3 and all(map(self._is_marked, reversed(range(len(self.rows)))))

    def _is_marked(self, row: int) -> bool:
        """Whether a row is in the <thead>, or has all of its text in <th> cells."""
        if self.section(row) == "thead":
            return True
        page, nodes = self.page, [cell.node for cell in self.cells(row)]
        plain = [node for node in nodes if page.tags[node] == "td"]
        if len(plain) == len(nodes) or any(map(page.text, plain)):
            return False
        # One label and then ticks are a record.
        return len(plain) + 1 < len(nodes) or not any(page.tagged("img", at, page.ends[at]) for at in plain)

    @cached_property
    def header_rows(self) -> int:
        """How many rows at the top are marked up as headers."""
        most = min(len(self.rows) - 1, _MAX_HEADER_ROWS)
        return next((row for row in range(most) if not self.is_header(row)), max(most, 0))

    @cached_property
    def header(self) -> TableHeader:
        """The columns' names: from rows marked up as headers, from the table before, or from the top row."""
        page, rows = self.page, range(min(len(self.rows), _TOP_ROWS))
        top = next((row for row in rows if 2 * len(self.cells(row)) > max(self.width, 2)), 0)
        marked = [row for row in rows[: top + 1] if self.is_header(row)]
        while marked and marked[-1] + 1 in rows and self.is_header(marked[-1] + 1):
            marked.append(marked[-1] + 1)
        if marked and any(names := self.headings(range(marked[0], marked[-1] + 1))):
            return TableHeader(names, True, marked[-1])
        if (names := headings_apart(self)) or not rows:
            return TableHeader(names, any(names), -1)
        below = range(top + 1, min(len(self.rows), top + 13))
        others = [[page.text(cell.node) if cell else "" for cell in self.grid[row]] for row in below]
        names = self.headings(range(top, top + 1))
        is_set_apart = looks_different(page, [record_of(page, self.rows[row]) for row in (top, *below)])
        return TableHeader(names, bool(others) and is_header(names, others, is_set_apart), top)

    def headings(self, rows: range) -> list[str]:
        """Each column's name from some header rows, outermost first. A title across the table names none."""
        names = []
        for column in range(self.width):
            cells = [cell for row in rows if (cell := self.at(row, column))]
            texts = [self._heading(cell.node) for cell in cells if cell.colspan < max(self.width, 2)]
            names.append(" ".join(dict.fromkeys(filter(None, texts))))
        return names

    def _heading(self, node: int) -> str:
        """A header cell's text, short of any sorting menu or second copy that follows it."""
        page, stop = self.page, self.page.ends[node]
        menus = (
            other
            for other in range(node + 1, stop)
            if page.get(other, "role") in ("menu", "tooltip") or page.tags[other] == "button"
        )
        text = page.text_between(node + 1, next(menus, stop)) or page.text(node)
        text = text.rstrip(SORT_ARROWS + " ") or text
        half = text[: len(text) // 2]
        return half if text == f"{half} {half}" else text


def table_of(page: Page, row: int) -> Table | None:
    """The table that a <tr> belongs to."""
    node = page.parents[page.parents[row]] if page.tags[row] == "tr" else 0
    return table_at(page, node) if page.tags[node] == "table" else None


@cached
def table_at(page: Page, node: int) -> Table:
    """The model of a <table> element."""
    table = Table(page, node, [], [])
    order = {"thead": 0, "tbody": 1, "tfoot": 2}
    sections = [child for child in page.children(node) if page.tags[child] in order]
    slots = 0
    for section in sorted(sections, key=lambda child: order[page.tags[child]]):
        rows = [
            row for row in page.children(section) if page.tags[row] == "tr" and page.hidden_by[row] != row
        ]
        first = len(table.rows)
        table.rows += rows
        table.grid += [[] for _ in rows]
        for number, row in enumerate(rows, first):
            slots += _place(table, number, row, MAX_SLOTS - slots)
    return table


def cell_at(page: Page, node: int) -> tuple[Table, Cell] | None:
    """The nearest table cell at or around a node, with its table."""
    cell = next((one for one in (node, *page.ancestors(node)) if page.tags[one] in ("td", "th")), 0)
    table = table_of(page, page.parents[cell]) if cell else None
    found = table and _cells_by_node(page, table, page.parents[cell]).get(cell)
    return (table, found) if table and found else None


@cached
def _cells_by_node(page: Page, table: Table, row: int) -> dict[int, Cell]:
    return (
        {cell.node: cell for cell in table.cells(table.row_numbers[row])} if row in table.row_numbers else {}
    )


def header_over(page: Page, node: int) -> str:
    """The header of the table column that a node is in, or "". An unmarked top row of labels counts."""
    if not (found := cell_at(page, node)):
        return ""
    table, cell = found
    names, is_sure, last_row = table.header
    is_header_row = is_sure or (len(names) > 2 and all(map(could_be_label, filter(None, names))))
    return names[cell.column] if is_header_row and cell.row > last_row else ""


def headings_apart(table: Table) -> list[str]:
    """The names in a table of one row just before this one: a header that stays put while the rows scroll."""
    page = table.page
    for row in page.tagged("tr", 0, table.node)[-1:]:
        other = table_of(page, row)
        if other and len(other.rows) == 1 and other.width == table.width and other.is_header(0):
            return other.headings(range(1))
    return []


def _place(table: Table, row: int, node: int, room: int) -> int:
    """Puts a row's cells in the first free columns, and returns how many slots that added to the grid."""
    page, line, column, added = table.page, table.grid[row], 0, 0
    for child in page.children(node):
        if page.tags[child] not in ("td", "th") or page.hidden_by[child] == child:
            continue
        while column < len(line) and line[column]:
            column += 1
        attributes = page.attributes[child]
        if column == len(line) and "rowspan" not in attributes and "colspan" not in attributes:
            line.append(Cell(child, row, column, 1, 1))
            continue
        below = len(table.grid) - row  # a span stops at the end of its section, and 0 reaches it
        rowspan = min(_span(attributes.get("rowspan")) or below, below)
        cell = Cell(child, row, column, rowspan, min(_span(attributes.get("colspan")) or 1, _MAX_COLSPAN))
        stop = column + cell.colspan
        for covered in table.grid[row : row + rowspan]:
            added += max(stop - len(covered), cell.colspan)
            if added > room:
                raise InputError(f"A table on the page spans over {MAX_SLOTS:,} cells. Use a smaller table.")
            covered += [None] * (stop - len(covered))
            covered[column:stop] = [other or cell for other in covered[column:stop]]
    return added


def _span(value: str | None) -> int:
    digits = _DIGITS.match(value or "")
    return int(digits[1]) if digits else 1
