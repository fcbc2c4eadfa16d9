"""Writing new values over a derived result's columns, and taking that back."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from addin.changes.block import Filling, rows_of, to_check
from addin.changes.rewrite import Rewrite
from addin.context import Click
from addin.excel.area import Area, named
from addin.excel.content import Content, differences, read_content
from addin.excel.sheet import blank_rows
from addin.results.derived.marking import Marker, remember
from addin.results.overwrite import overwrite, widen, write_back
from addin.results.recording import Pins
from addin.results.retyping import about_units, format_for, keep_formats
from addin.source import Source
from addin.state import fingerprint, snapshot
from addin.state.records import Action, DerivedRecipe, Kept, Made, Marked, Output, State
from addin.state.snapshot import Rows
from addin.user import listed
from server.client import Refusal


@dataclass
class Target:
    """The columns that are to be written over, and the rows of their source."""

    source: Source
    columns: dict[int, Made]
    edited: Collection[int] | None
    """The sheet rows that the user has edited. None where it cannot tell which."""
    output: Output | None = None
    """None for the first Teach, whose columns are still the user's."""
    is_follower: bool = False
    """Its source has just been refreshed."""
    marked: Marked | None = None


class Refilled(NamedTuple):
    changed: int
    marks: list[int]
    """The sheet rows to check."""
    notes: list[str]


def refill(
    click: Click,
    action: Action,
    target: Target,
    fillings: dict[int, Filling],
    after: Output,
    pins: Pins,
    misfits: list[int],
    names: Mapping[int, str],
) -> Refilled:
    """Writes the fillings and any new `names`, by column, and marks the `misfits`, which are sheet rows."""
    source, sheet, before = target.source, target.source.sheet, target.output
    rows = range(source.header if source.header and names else source.rows.start, source.rows.stop)
    old = {at: read_content(sheet, at, rows, click.user.progress) for at in fillings}
    new = {}
    for at, one in fillings.items():
        above = old[at].at(range(source.rows.start - rows.start))
        new[at] = above + one.content(format_for(sheet, target.columns.get(at), one))
        keep_formats(sheet, target.columns.get(at), one, old[at], new[at])
        if at in names:
            new[at].put(0, Content.of([names[at]]), 0)
        if action == "Refresh":
            _keep_right_formulas(old[at], new[at])
    differing = {at: {rows[index] for index in differences(old[at], new[at])} for at in new}
    changed = set().union(*differing.values())
    computed = {rows[index] for content in old.values() for index in content.users_formulas()}
    spared = _spared(click, target, changed.intersection(source.rows), computed)
    for at, content in new.items():
        for row in spared:
            content.put(row - rows.start, old[at], row - rows.start)
    marks = to_check(fillings, source.rows, [*misfits, *source.errors()])
    anchors, marker = {at: pins.column(at) for at in fillings}, Marker(source, target.marked)
    is_taught = not before or after.program != before.program
    if changed - spared or is_taught or (target.is_follower and click.has_changed):
        marked = None if spared else remember(source, {anchors[at]: found for at, found in marks.items()})
        after = _described(click, after, source, {anchors[at]: one for at, one in fillings.items()}, marked)
        overwrite(click, action, plan_for(source, rows, old, new), pins, after, before)
        widen(sheet, fillings, target.columns)
    for at, wanted in marks.items():
        touched = changed if at == min(marks) else differing[at]
        marker.mark(at, anchors[at], touched - spared, set(wanted) - spared)
    return Refilled(len(changed - spared), rows_of(marks), about_units(target.columns, fillings))


def _keep_right_formulas(old: Content, new: Content) -> None:
    """A formula that gives the new value already, as the Formula button's do, has nothing to refresh."""
    for index in old.users_formulas():
        if old.cells[index] == new.cells[index]:
            new.put(index, old, index)


def _spared(click: Click, target: Target, changed: set[int], computed: set[int]) -> set[int]:
    """Of the rows that would change, those that hold the only copy of something.

    The `computed` rows hold formulas, which are edits even where they give what Colsmith wrote.
    """
    source, sheet = target.source, target.source.sheet

    def blank_in(columns: list[int]) -> set[int]:
        return {source.rows[index] for index in blank_rows([sheet.column(at, source.rows) for at in columns])}

    emptied = set() if target.is_follower or not changed else blank_in(source.columns) & changed
    if target.edited is None:
        edited = sorted(changed - emptied - blank_in(list(target.columns)))
        question = f"Your edits may be in {listed('row', edited)}"
    else:
        edited = sorted((changed - emptied) & computed.union(target.edited))
        are_formulas = set(target.edited).isdisjoint(edited)  # perhaps from the Formula button
        question = f"{'There are formulas in' if are_formulas else 'You have edited'} {listed('row', edited)}"
    if edited and not click.user.agrees(
        f"{question} in {named(list(target.columns))} of '{sheet.name}'. "
        "Replace those cells? With No they are kept."
    ):
        return emptied.union(edited)
    return emptied


def _keys(source: Source, rows: range, contents: Mapping[int, Content]) -> list[int]:
    origins = [source.sheet.column(at, rows) for at in source.columns]
    return fingerprint.row_sums([*origins, *(content.cells for content in contents.values())])


def plan_for(source: Source, rows: range, old: dict[int, Content], new: dict[int, Content]) -> Rewrite:
    area = Area.of(rows, range(min(old), max(old) + 1))
    new = {at: content for at, content in new.items() if differences(old[at], content)}
    return Rewrite(
        source.sheet, area, {at: old[at] for at in new}, new, range(len(rows)), keys=_keys(source, rows, new)
    )


def _described(
    click: Click, output: Output, source: Source, fillings: dict[int, Filling], marked: Marked | None
) -> Output:
    """The output once these fillings, given by anchor, are written.

    Its fingerprint is of the fillings and not the sheet, so an edit that was kept is still seen as one.
    """
    assert isinstance(output.recipe, DerivedRecipe)
    written = [(made, fillings[made.anchor]) for made in output.columns if made.anchor in fillings]
    columns = [replace(made, name=one.name, kind=one.kind, format=one.format) for made, one in written]
    cells = [[one.name, *one.cells] if source.header else one.cells for _, one in written]
    write = fingerprint.take(click.store, [made.anchor for made in columns], cells)
    return replace(output, recipe=replace(output.recipe, marked=marked), columns=columns, writes=[write])


def _found_again(earlier: Rows, keys: list[int], top: int) -> list[int]:
    """For each row now, its own index, or one past them all for the kept row that it was."""
    origins, moved = list(range(len(keys))), []
    for origin, (offset, key) in enumerate(zip(earlier.offsets, earlier.keys, strict=True), len(keys)):
        index = earlier.top + offset - top
        if 0 <= index < len(keys) and keys[index] == key and origins[index] == index:
            origins[index] = origin
        else:
            moved.append((origin, key))
    holders = defaultdict(list)
    for index, key in enumerate(keys) if moved else ():
        if origins[index] == index:
            holders[key].append(index)
    for origin, key in reversed(moved):
        if holders[key]:  # of rows that are alike, the new ones are the last
            origins[holders[key].pop()] = origin
    return origins


def take_back(click: Click, source: Source, kept: Kept, state: State) -> dict[int, set[int]]:
    """Undoes a `refill` in the rows that still hold what it wrote. Returns those rows, by column."""
    store, sheet = click.store, source.sheet
    columns = [place.area.left for anchor in kept.columns if (place := store.place(anchor, sheet))]
    earlier = snapshot.recall(store, kept)
    if not earlier or len(earlier.keys) != len(earlier.offsets):
        raise Refusal("The cells that it replaced were not kept.")
    if len(set(columns)) < len(kept.columns):
        raise Refusal("One of the columns that it changed has been deleted.")
    if not columns:
        store.settle(state)
        return {}
    rows = range(source.header or source.rows.start, source.rows.stop)
    old = {at: read_content(sheet, at, rows, click.user.progress) for at in columns}
    origins = _found_again(earlier, _keys(source, rows, old), rows.start)
    new = {at: (old[at] + before).at(origins) for at, before in zip(columns, earlier.columns, strict=True)}
    plan = plan_for(source, rows, old, new)
    changed = {at: {rows[index] for index in plan.changed(at)} for at in columns}
    write_back(click, plan, state, kept, earlier)
    return changed
