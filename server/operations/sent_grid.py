"""Answering a click on Tidy, whose sheets come as cells: first their values, and then their looks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, time
from itertools import groupby, product

from msgspec.structs import replace

from server import messages
from server.messages import Looks, Moment, Result, Tidy
from server.operations import tidy
from server.operations.replies import reply, value_of
from server.programs import from_json
from server.programs.tidied import TidyProgram
from server.progress import Progress
from synth.errors import InputError
from synth.tidy.grid.cell_kinds import FIGURE, filled
from synth.tidy.grid.footnotes import without_marks
from synth.tidy.grid.model import PLAIN, Box, Grid, Marked, Place, Style, Value
from synth.tidy.keeping import columns_named, late_labels, name_of_column
from synth.tidy.layout import TABLES_TRIED
from synth.tidy.ranking import tables
from synth.tidy.reading import TableReading


def answer(request: Tidy, progress: Progress) -> Result:
    progress("Reading the table")
    program = from_json(request.program, TidyProgram) if request.program else None
    reports = [
        tidy.Report(one.name, [grid_of(one)], one.at, one.is_optional) for one in (request, *request.more)
    ]
    keep = program.layout.keep if program else _selected(reports, request.selected)
    if request.looks is None:
        [grid], is_known = reports[0].grids, bool(program or request.is_several)
        return Result([], labels=list(boxes(cells_to_format(grid, request.at, keep, is_known))))
    table = (
        tidy.apply(program, reports)
        if program
        else tidy.learn(reports, request.choice, keep, with_source=request.is_several)
    )
    progress("Typing the columns")
    return replace(reply(table), above=table.above, below=table.below, sources=table.sources)


def _selected(reports: list[tidy.Report], selected: list[int]) -> list[str]:
    """The names of the selected columns, unless they only point at a table: all of it, or one of values."""
    for report in reports if selected else ():
        for table in tables(report.grids, report.at)[:1]:
            grid, regions = table.sheet.grid, table.regions
            used = (regions.stub + regions.columns)[table.field_columns :]
            chosen = [at for at in used if grid.left + grid.home(table.data_rows[0], at)[1] in selected]
            if len(chosen) == len(used) or (len(chosen) == 1 and chosen[0] in regions.numeric(table.sheet)):
                return []
            return [name_of_column(table, column) for column in chosen]
    return []


def cells_to_format(
    grid: Grid, at: Place | None = None, keep: Sequence[str] = (), of_all: bool = False
) -> list[Place]:
    """From values alone, the cells whose merges, indents and emphasis can change how a table is read.

    `of_all` is for a sheet whose table will be known by its layout, and so may be any or none of them.
    """
    if not (found := tables([grid], at)) and not of_all:
        raise tidy.no_table([grid])
    return sorted(
        {place for table in found[: TABLES_TRIED if of_all else 1] for place in _labels(table, keep)}
    )


def _labels(reading: TableReading, keep: Sequence[str]) -> Iterator[Place]:
    sheet, regions = reading.sheet, reading.regions
    block, pieces = regions.block, sheet.grid.pieces
    labels = range(block.left, regions.columns[0])

    def is_plain(kinds: str) -> bool:
        """A value that is alone in its row may be a subhead, merged across the columns."""
        return FIGURE in kinds[len(labels) :] or filled(kinds) > 2

    plain = set(sheet.rows_where(is_plain, reading.data_rows[1:], block.columns))
    stub = {*labels, *reading.names_on_right, *late_labels(reading)}
    with suppress(InputError):  # it is another table
        stub.update(columns_named(reading, keep) if keep else ())
    return (
        sheet.grid.home(row, column)
        for row in range(block.top, regions.area.bottom)
        for column in (stub if row in plain else block.columns)
        if sheet.texts[row][column] and (not pieces or column + pieces[row].shift >= 0)
    )


def grid_of(request: Tidy) -> Grid:
    marks = _take_marks(request)
    grid = Grid(_rows(request), *request.corner, marks=marks)
    if request.looks is not None:
        _add_styles(grid, request.formats, request.looks)
    return grid


def _take_marks(request: Tidy) -> dict[Place, Marked]:
    marks = {}
    for row, column, runs in request.looks.raised if request.looks else ():
        request.columns[column][row], marked = without_marks(runs)
        if marked:
            marks[row, column] = marked
    return marks


def _rows(request: Tidy) -> list[tuple[Value, ...]]:
    columns = request.columns
    for top, left, bottom, right in request.moments:
        for cells in columns[left:right]:
            cells[top:bottom] = [
                _iso(cell) if isinstance(cell, float) else cell for cell in cells[top:bottom]
            ]
    return list(zip(*columns, strict=True))


def _iso(days: float) -> str | float:
    value = value_of(Moment(days))
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value)
    return str(value) if isinstance(value, time) else days


def _add_styles(grid: Grid, formats: list[tuple[messages.Box, str]], looks: Looks) -> None:
    styles = grid.styles
    for box, code in formats:
        styles.update(dict.fromkeys(_places(box), Style(format=code)))
    changes = [
        *((box, {"indent": steps}) for box, steps in looks.indents),
        *((box, {look: True}) for look in ("bold", "italic", "centred") for box in getattr(looks, look)),
    ]
    for box, change in changes:
        styles.update({at: styles.get(at, PLAIN)._replace(**change) for at in _places(box)})  # type: ignore[arg-type]
    grid.spans = [Box(*box) for box in looks.merges]
    grid.shown = {(row, column): text for row, column, text in looks.shown}


def _places(box: messages.Box) -> Iterator[Place]:
    return product(range(box[0], box[2]), range(box[1], box[3]))


def boxes(places: list[Place]) -> Iterator[messages.Box]:
    """Boxes that cover the places. Neighbouring rows with the same columns share one."""
    stretches = defaultdict(list)
    for row, same in groupby(places, lambda place: place[0]):
        columns = [column for _, column in same]
        stretches[min(columns), max(columns) + 1].append(row)
    for (left, right), rows in stretches.items():
        for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            found = [row for _, row in run]
            yield found[0], left, found[-1] + 1, right
