"""Records that are marked up alike but are not one list: unrelated tables, and results of another kind."""

from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from synth.values.kinds import rough_kind
from synth.web.page import NOWHERE, Page, Table, folder_of, link, spread, table_of
from synth.web.program import Record
from synth.web.records import has_heading, heading_over, suggesting, wording

SAMPLE = 6
MOST_GROUPS = 300
"""Past so many, they are the rows of a grid or the entries of a catalogue."""
SAME_NAMES = 0.7
"""The share of a table's headers that another of its kind has too."""
SAME_PLACES = 0.5


class _Look(NamedTuple):
    """What the records in one table or section have in common."""

    names: frozenset[str] = frozenset()
    """A table's headers, but for the first, which may be its section's title."""
    kinds: tuple[bool, ...] = ()
    """For each of a table's columns, whether it holds words."""
    places: frozenset[object] = frozenset()
    """Where cards have text."""
    folders: frozenset[str] = frozenset()
    """The part of the site that cards lead to."""
    is_aside: bool = False


def by_kind(page: Page, records: list[Record]) -> list[list[Record]]:
    """The records in as many lists as there are kinds of them, which is most often one."""
    groups = _groups(page, records)
    if not 1 < len(groups) <= MOST_GROUPS:
        return [records]
    kinds: list[tuple[_Look, list[Record]]] = []
    for group in sorted(groups, key=len, reverse=True):
        look = _look(page, group)
        if same := next((own for other, own in kinds if _are_alike(other, look)), None):
            same += group
        else:
            kinds.append((look, [*group]))
    return [sorted(own) for _, own in kinds]


def _groups(page: Page, records: list[Record]) -> list[list[Record]]:
    """The records of each table, or of each part that has a heading of its own."""
    if table_of(page, records[0].first):
        return [[*own] for _, own in groupby(records, lambda one: page.parents[page.parents[one.first]])]
    groups = [records[:1]]
    for earlier, record in pairwise(records):
        if earlier.stop < record.first and _opens_group(page, earlier, record):
            groups.append([])
        groups[-1].append(record)
    return groups


def _opens_group(page: Page, earlier: Record, record: Record) -> bool:
    """Whether a heading parts two containers. Among siblings, only one that opens an aside does."""
    if suggesting(page, record.first):
        return True
    if not has_heading(page, earlier.stop, record.first):
        return False
    is_sibling = page.parents[earlier.first] == page.parents[record.first]
    return not is_sibling or bool(wording.ASIDE.search(page.text_before(record.first)))


def _look(page: Page, records: list[Record]) -> _Look:
    sample = spread(records, SAMPLE)
    if table := table_of(page, records[0].first):
        return _table_look(table, sample)
    counts = Counter(place for record in sample for place in _places(page, record))
    links = (node for record in sample for node in page.tagged("a", record.first, record.stop)[:3])
    heading = heading_over(page, records)
    name = page.text(heading) if heading != NOWHERE and page.tags[heading] != "h1" else ""
    name = suggesting(page, records[0].first) or name
    is_aside = wording.ASIDE.search(name) and not wording.CONTINUED.fullmatch(name)
    return _Look(
        places=frozenset(place for place, count in counts.items() if 2 * count > len(sample)),
        folders=frozenset(folder_of(link(page, node)) for node in links),
        is_aside=bool(is_aside),
    )


def _table_look(table: Table, sample: list[Record]) -> _Look:
    page, (names, is_sure, last) = table.page, table.header
    rows = [
        row
        for record in sample
        if (row := table.row_numbers.get(record.first, -1)) > (last if is_sure else -1)
    ]
    cells = ([cell for row in rows if (cell := table.at(row, at))] for at in range(min(table.width, 30)))
    counts = (Counter(rough_kind(page.text(cell.node)) for cell in own) for own in cells)
    return _Look(
        names=frozenset(name.casefold() for name in names[1:] if is_sure and name),
        kinds=tuple(2 * own["words"] >= own.total() - own["blank"] for own in counts),
    )


def _places(page: Page, record: Record) -> set[object]:
    leaves = page.leaves_in(record.start, record.stop)[:30]
    return {
        (page.tags[parent], page.classes[parent][:1], rough_kind(page.text(leaf)) == "amount")
        for leaf in leaves
        if (parent := page.parents[leaf])
    }


def _are_alike(one: _Look, other: _Look) -> bool:
    if one.names and other.names:
        shared = len(one.names & other.names)
        return shared >= SAME_NAMES * max(len(one.names), len(other.names)) - 0.5 * (shared > 1) and (
            shared > 1 or one.kinds[:1] == other.kinds[:1]
        )
    if one.kinds or other.kinds:
        differing = sum(a != b for a, b in zip(one.kinds, other.kinds, strict=False))
        return 4 * (differing + abs(len(one.kinds) - len(other.kinds))) <= len(one.kinds)
    is_like = len(one.places & other.places) >= SAME_PLACES * min(len(one.places), len(other.places)) + 0.5
    return one.is_aside == other.is_aside and (is_like or not one.folders.isdisjoint(other.folders))
