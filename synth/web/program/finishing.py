"""Making a program of learned rules: those that read a table's column are tied to its header."""

from collections.abc import Iterable

from msgspec.structs import replace

from synth.web.page import Page, cell_at, firsts_of, spread, table_of
from synth.web.program.column_headers import Headers, headers_of, headers_over
from synth.web.program.data_tables import by_keys, origin_of
from synth.web.program.evaluate import find_records, matches, read_field
from synth.web.program.language import Field, Records, Source, WebProgram
from synth.web.program.matching import Scope, cells

SAMPLE = 200
"""Records on which a rule and its form for a column must agree."""


def finished(page: Page, records: Records, fields: Iterable[Field]) -> WebProgram:
    """The program for rules that were learned on this page."""
    found = find_records(records, page) if records.selectors else []
    scope = Scope(page, spread(found, SAMPLE))
    rows = {page.parents[first]: first for first in firsts_of(found)}.values()
    tables = dict.fromkeys(table for row in rows if (table := table_of(page, row)))
    every = list(map(headers_of, tables)) or [headers_over(page, scope.records)]
    if headed := [headers for headers in every if headers.is_sure]:
        fields = [
            replace(field, sources=tuple(_tied(one, field, scope, headed) for one in field.sources))
            for field in fields
        ]
    program = WebProgram(records, tuple(fields), without_marks=True)
    return by_keys(page, program) if origin_of(page) else program


def _tied(source: Source, field: Field, scope: Scope, headed: list[Headers]) -> Source:
    """A form of the source that starts from a header's cell and reads the same, or else the source."""
    if source.origin == "cell":
        return replace(source, header=source.header or _header(source.column, headed))
    if source.origin != "record" or not source.selector:
        return source
    column = next((_column(scope, row, node) for row, node in matches(source, scope)), None)
    if column is None or not (header := _header(column, headed)):
        return source
    values = read_field(replace(field, sources=(source,)), scope)
    for at in range(len(source.selector) + 1):
        steps = source.selector[at:]
        tied = replace(source, selector=steps, origin="cell", column=column, header=header)
        is_whole = not steps or steps[0].axis in ("child", "descendant")
        if is_whole and read_field(replace(field, sources=(tied,)), scope) == values:
            return tied
    return source


def _column(scope: Scope, row: int, node: int) -> int | None:
    """The column of its record that a node is in."""
    page, record = scope.page, scope.records[row]
    is_row = page.tags[record.first] == "tr"
    own = page.children(record.first) if is_row else cells(page, record)
    at = next((at for at, cell in enumerate(own) if cell <= node < page.ends[cell]), None)
    if at is None or not is_row:
        return at
    place = cell_at(page, own[at])
    return place[1].column if place else None


def _header(column: int, headed: list[Headers]) -> str:
    """The column's header; "" if the list's tables each give it another, such as their section's title."""
    if not (wide := [headers for headers in headed if column < len(headers.names)]):
        return ""
    first, header = wide[0], wide[0].names[column]
    is_renamed = any(
        len(other.names) == len(first.names)
        and other.find(header, column) is None
        and first.find(other.names[column], column) is None
        for other in wide[1:]
    )
    return "" if is_renamed else header
