"""Reading a table with other columns as its labels than its first few: codes, names, or the user's choice."""

import re
from collections.abc import Sequence
from dataclasses import replace

from synth.errors import InputError
from synth.tidy.grid.sheet import Sheet, texts_of
from synth.tidy.reading import Options, TableReading, read
from synth.tidy.regions.code_columns import names_rows
from synth.tidy.regions.stub import MAX_STUB_COLUMNS, describing, holds_keys


def labels_first(table: TableReading) -> TableReading:
    """The table, with any stub on its right and any codes among its figures taken as labels."""
    sheet, regions = table.sheet, table.regions
    whole = table.names_on_right and read(sheet, regions.block, Options(more_stub=-len(regions.stub)))
    if whole and not _opens_with_keys(whole, table.names_on_right[0]):
        corner = whole.regions.area[:2]
        if sheet.filled(corner[0], regions.block.columns) == [corner[1]] and corner not in sheet.spans:
            whole = table  # a lone cell there is a title, and heads no columns
        return _moved_left(whole, table.names_on_right, Options()) or table
    late = late_labels(table)
    return (late and with_labels(table, regions.stub + late)) or table


def _opens_with_keys(whole: TableReading, names: int) -> bool:
    """Whether the first column labels the rows. Names with no header in mid-table outweigh its look."""
    sheet, regions = whole.sheet, whole.regions
    if names < regions.columns[-1] and not any(sheet.label(row, names) for row in regions.header):
        return False
    return holds_keys(sheet, regions.header, regions.body, regions.columns[0])


def late_labels(table: TableReading) -> list[int]:
    """The columns of codes, or of an entry's words, that come after some figures."""
    sheet, regions, rows = table.sheet, table.regions, table.data_rows
    columns = regions.columns[:MAX_STUB_COLUMNS]
    codes = [column for column in columns[1:] if names_rows(sheet, regions.header, rows, column)]
    return sorted({*codes, *describing(sheet, regions.header, rows, regions.stub, columns)})


def with_labels(table: TableReading, columns: Sequence[int]) -> TableReading | None:
    """The table with just these columns as labels, and any that were made of fields. None if none is left."""
    regions = table.regions
    used = regions.stub + regions.columns
    stub = sorted({*used[: table.field_columns], *columns}.intersection(used))
    if not 0 < len(stub) < len(used):
        return None
    if stub == used[: len(stub)]:
        return read(table.sheet, regions.block, Options(stub_end=used[len(stub)]))
    return _moved_left(table, stub, Options(stub_end=len(stub)))


def _moved_left(table: TableReading, columns: list[int], options: Options) -> TableReading | None:
    """A reading of a copy of the table that has these columns first."""
    grid, area = table.sheet.grid, table.regions.area
    stub = [column - area.left for column in columns]
    order = stub + [column for column in range(len(area.columns)) if column not in stub]
    copy = grid.cropped(area.moved(grid.top, grid.left)).reordered(order)
    below = table.lines(range(area.bottom, table.regions.block.bottom))
    sheet = Sheet(replace(copy, captions=table.title, notes=below + grid.notes))
    return read(sheet, sheet.area, options)


def columns_named(table: TableReading, names: Sequence[str]) -> list[int]:
    """The table's columns that have these headers, or else these letters."""
    sheet, regions = table.sheet, table.regions
    heads = {column: _heads(table, column) for column in regions.stub + regions.columns}
    known = {_plain(sheet.grid.letters(column, table.data_rows[0])): [column] for column in heads}
    named: dict[str, list[int]] = {}
    for column, lines in heads.items():
        for name in {_plain(" ".join(lines)), *map(_plain, lines)}:
            named.setdefault(name, []).append(column)
    known |= named
    for name in names:
        if _plain(name) not in known:
            listed = ", ".join(filter(None, map(" ".join, heads.values())))[:200]
            raise InputError(f"The table has no column {name[:60]!r}. Give letters, or some of: {listed}.")
    return [column for name in names for column in known[_plain(name)]]


def name_of_column(table: TableReading, column: int) -> str:
    """What to find a column by in another month's table: its header, or with none its letters."""
    return " ".join(_heads(table, column)) or table.sheet.grid.letters(column, table.data_rows[0])


def _heads(table: TableReading, column: int) -> list[str]:
    texts = texts_of(table.sheet.label(row, column) for row in table.regions.header)
    return list(filter(None, dict.fromkeys(texts)))


def _plain(name: str) -> str:
    return re.sub(r"\s", "", name).casefold()
