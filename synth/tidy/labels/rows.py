"""The labels beside each data row."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate, compress, pairwise, repeat, zip_longest
from operator import eq, ne
from typing import NamedTuple

from synth.tidy.grid.cell_kinds import WORDS, YEAR
from synth.tidy.grid.phrases import is_bare_total, names_result, names_total
from synth.tidy.grid.sheet import Sheet
from synth.tidy.grid.sums import down_columns
from synth.tidy.labels.entries import Nesting, StubColumn
from synth.tidy.labels.workings import Workings, closing_lines
from synth.tidy.regions.bounds import Regions
from synth.tidy.regions.stub import REPEATED_SHARE
from synth.values.letters import has_letter

NO_ROW = -1
"""Where a row has no label."""

_DITTOS = {'"', "''", "”", "„", "〃", "ditto", "Ditto", "do.", "Do."}


class _Role(NamedTuple):
    """What a stub column does."""

    groups: bool
    """It names groups of rows, whose members are named in the next column."""
    ditto: bool
    """A blank in it stands for the label above."""


class RowLevel(NamedTuple):
    column: int
    texts: list[str]
    rows: list[int]
    """For each data row, its label at this level, and the row at which that is seen."""


class RowLabels(NamedTuple):
    levels: list[RowLevel]
    workings: Workings


def label_rows(sheet: Sheet, regions: Regions, data: list[int], nesting: Nesting) -> RowLabels:
    """The labels of each data row, level by level."""
    with_data, heads = set(data), regions.stub_heads(sheet)
    named = [row for row in set(regions.body) - with_data if regions.is_named(sheet, row, heads)]
    rows, workings = regions.parts[:1] + sorted(data + named), _workings(sheet, regions, data)
    sums = workings.totals | workings.comparisons
    is_data = list(map(with_data.__contains__, rows))
    levels, starts, unlabelled = [], {rows[0]}, set[int]()
    for column in regions.stub:
        role = _role(sheet, data, column, regions.stub, workings.totals)
        if column < sheet.grid.added_columns(data[0]):
            role = role._replace(ditto=False)  # a block that lacks a field does not take the last one's
        inner = [c for c in regions.stub if c > column]
        lone = _lone_labels(sheet, sums | set(named), column, inner)
        # A sum that stands alone in an outer column closes what is above it, and heads nothing.
        closing = lone & sums
        after = {below for row, below in pairwise(rows) if row in closing} if closing else set()
        owners = _owners(sheet, rows, column, starts | unlabelled | after, role.ditto)
        unlabelled |= lone
        if inner and not role.ditto:  # a total that has no date has no type or reference either
            unlabelled.update(sheet.rows_where(str.isspace, data, range(column, column + 1)))
        is_closed = bool(inner) and _is_grand_total(sheet, rows, column, inner)
        if is_closed:
            owners[-1] = NO_ROW
        labelled = list(compress(rows, map(eq, rows, owners)))
        texts = dict(zip(labelled, _without_dittos(sheet.seen(labelled, column)), strict=True))
        sections = _sections(sheet, rows, with_data, column, inner, role.groups)
        stub = StubColumn(sheet, regions, column, role.groups, nesting, workings)
        parents = stub.parents(texts, sections, starts)
        if sums and len(regions.stub) == 1:
            _give_to_sections(owners, rows, sums.difference(texts), parents)
        elif inner and not role.ditto and not sections.isdisjoint(parents.values()):
            reaches = list(map(workings.reach, rows[: len(rows) - is_closed]))
            _keep_in_sections(owners, reaches, sections, parents)
        for level in _levels(owners, parents):
            if set(own := list(compress(level, is_data))) != {NO_ROW}:
                levels.append(RowLevel(column, list(map(texts.get, own, repeat(""))), own))
        if role.groups:
            starts |= _changes(sheet, rows, column)
    return RowLabels(levels, workings)


def _lone_labels(sheet: Sheet, rows: set[int], column: int, inner: list[int]) -> set[int]:
    """The rows that have a label in this column, and none in those further in."""
    return {row for row in rows if inner and sheet.texts[row][column] and not sheet.filled(row, inner)}


def _workings(sheet: Sheet, regions: Regions, data: list[int]) -> Workings:
    """The rows that are worked out from those above. Bold ones and those with no label are likely to be."""
    if not (stub := regions.stub):
        return Workings()
    marked = set(sheet.rows_where(str.isspace, data, range(stub[0], stub[-1] + 1)))
    bold = {row for (row, column), style in sheet.grid.styles.items() if style.bold and column in stub}
    marked |= set() if bold.issuperset(data[:2]) else bold
    names = sheet.down(data, stub[-1])
    for column in reversed(stub[:-1]) if not all(names) else ():
        names = [name or outer for name, outer in zip(names, sheet.down(data, column), strict=True)]
    return closing_lines(data, names, partial(down_columns, sheet, regions.columns), marked)


def _role(sheet: Sheet, data: list[int], column: int, stub: list[int], totals: set[int]) -> _Role:
    texts = sheet.down(data, column)
    if column != stub[-1] and not all(texts) and _lacks_only_totals(sheet, data, column, stub, totals):
        texts = list(filter(None, texts))
        are_groups = bool(texts) and 2 * len(set(texts)) <= len(texts) and has_letter(texts[0])
        return _Role(groups=are_groups, ditto=are_groups)
    repeats = len(texts) - sum(compress(map(ne, ["", *texts], texts), texts))
    often = repeats >= REPEATED_SHARE * len(data)
    if column == stub[-1]:
        return _Role(groups=False, ditto=len(stub) == 1 and often and repeats > 1)
    # Where a column of codes or ranks has a rare blank, that row has none.
    are_names = all(len(text) > 2 and not any(map(str.isdigit, text)) for text in set(texts) if text)
    return _Role(groups=often, ditto=often or are_names or sheet.kinds[data[0]][column] == YEAR)


def _lacks_only_totals(sheet: Sheet, data: list[int], column: int, stub: list[int], totals: set[int]) -> bool:
    """Whether every entry has its own label in this column, as in a ledger, and only sums have none."""
    blank = sheet.rows_where(str.isspace, data, range(column, column + 1))
    labels = (
        " ".join(sheet.texts[row][other] for other in stub).strip() for row in blank if row not in totals
    )
    # Names that are half blank may be those of groups, each with one member and a total.
    may_group = 2 * len(blank) >= len(data) and sheet.kinds[data[0]][column] == WORDS
    return not may_group and all(names_total(label) or names_result(label) for label in labels)


def _changes(sheet: Sheet, rows: list[int], column: int) -> set[int]:
    """The rows at which a column's label changes."""
    texts = sheet.down(rows, column)
    labelled, labels = list(compress(rows, texts)), list(filter(None, texts))
    return set(compress(labelled[1:], map(ne, labels, labels[1:])))


def _owners(sheet: Sheet, rows: list[int], column: int, starts: set[int], ditto: bool) -> list[int]:
    """For each row, the row at which its label in one column is first seen. `starts` begin outer groups."""
    texts = sheet.down(rows, column)
    if all(texts):
        return list(rows)
    owners: list[int] = []
    last = NO_ROW
    for row, text in zip(rows, texts, strict=True):
        if text or row in starts:
            last = row if text else NO_ROW
        merged = None if text or (row, column) not in sheet.spans else sheet.label(row, column)
        if merged and merged.column < column:
            last = NO_ROW
        elif merged and (last == NO_ROW or sheet.label(last, column) != merged):
            last = row
        owners.append(last if text or merged or ditto else NO_ROW)
    return owners


def _without_dittos(texts: list[str]) -> Iterable[str]:
    if _DITTOS.isdisjoint(texts):
        return texts
    return accumulate(texts, lambda above, text: above if text in _DITTOS else text)


def _is_grand_total(sheet: Sheet, rows: list[int], column: int, inner: list[int]) -> bool:
    """Whether the last row is a total of all groups: the last group has its own, or no group has any."""
    named = sheet.filled(rows[-1], inner)
    if sheet.label(rows[-1], column) or not (named and is_bare_total(sheet.texts[rows[-1]][named[0]])):
        return False
    groups = list(compress(rows, sheet.down(rows, column)))
    totals = [row for row in rows[:-1] if names_total(sheet.texts[row][named[0]])]
    return len(groups) > 1 and (not totals or totals[-1] >= groups[-1])


def _sections(
    sheet: Sheet, rows: list[int], with_data: set[int], column: int, inner: list[int], groups: bool
) -> set[int]:
    """The rows with no data, except those whose group goes on in the next column."""
    found = {row for row in set(rows) - with_data if not sheet.filled(row, inner)}
    if found and inner and groups:
        found -= {row for row, following in pairwise(rows) if not sheet.texts[following][column]}
    return found


def _give_to_sections(owners: list[int], rows: list[int], sums: set[int], parents: dict[int, int]) -> None:
    """Labels each unlabelled sum by the section that it closes. A second one closes the next section out."""
    for at, row in enumerate(rows):
        if row in sums:
            owners[at] = parents.get(owners[at - 1], NO_ROW)


def _keep_in_sections(
    owners: list[int], reaches: list[int | None], sections: set[int], parents: dict[int, int]
) -> None:
    """Gives each row that is blank in the column of the section headings to the section that it is in.

    A total that reaches above that section is in the next one out.
    """
    for at, reach in enumerate(reaches[1:], 1):
        if owners[at] == NO_ROW:
            above = owners[at - 1]
            section = above if above in sections else parents.get(above, NO_ROW)
            while reach is not None and reach < section:
                section = parents.get(section, NO_ROW)
            owners[at] = section if section in sections else NO_ROW


def _levels(owners: list[int], parents: dict[int, int]) -> Iterable[Sequence[int]]:
    """Each row's outermost ancestor, then each row's next, down to the rows' own labels."""
    if not parents:
        return [owners]
    paths: dict[int, tuple[int, ...]] = {NO_ROW: ()}
    for row in owners:
        if row not in paths:
            paths[row] = (*paths[parents.get(row, NO_ROW)], row)
    return zip_longest(*map(paths.__getitem__, owners), fillvalue=NO_ROW)
