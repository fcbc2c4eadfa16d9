"""What makes a good list: much varied text, in the same places in every record."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise
from math import exp, sqrt

from synth.ranking import score
from synth.web.page import BLOCKS, TEXT, Cell, Page, spread, table_of
from synth.web.program import Record
from synth.web.records.candidates import tag_paths
from synth.web.records.content import PageContent
from synth.web.records.headings import has_heading
from synth.web.records.list_features import list_features
from synth.web.records.listing import Listing
from synth.web.records.weights import WEIGHTS

SAMPLE = 20
"""Records read to score a list."""
REPEATED_VALUE = 0.25
"""A value that its column has already shown says little."""
REPEATED_PLACE = 0.3
"""Each further element in the same place in a record. It marks a list inside, the better candidate."""
NEXT_CELL = 0.8
"""The same, where nothing else comes between: more often another field than another record."""
REGULAR = 0.7
"""The share of records that a place needs to count as a column."""
STEADY = 0.85
"""With little of their mass in columns this full, the records may only differ in their wrappers."""
LOOSE = 0.95
"""What columns count for that line up only without those."""
TWIN = 5
"""Nodes."""

_DIGIT = re.compile(r"\d")


_ItemPlace = tuple[int, tuple[str, str, str], int, bool]
"""An item's path, the last tags of that, a number for their first classes, and whether it is a figure."""
Members = list[tuple[int, float, float]]
"""The items of one column, by number, each with its weight and its record's prominence."""


class Scorer:
    def __init__(self, content: PageContent) -> None:
        self.content, self.page = content, content.page
        self._places: list[_ItemPlace | None] = [None] * len(content.items)
        self._classes: dict[object, int] = {}
        self._paths = tag_paths(self.page)

    def scored(self, listing: Listing) -> Listing:
        """The listing, with its score, its features and what was found on the way filled in."""
        page, content, size = self.page, self.content, len(listing.records)
        sample = spread(listing.records, SAMPLE)
        if size < 2 * len(page.children(0)):
            return listing
        total, is_uneven = self._read_columns(listing, sample, is_thread(page, listing.records))
        if is_uneven and listing.extent == "node" and _are_one_family(page, sample):
            loose = replace(listing, columns=0, length=0)
            other, is_uneven = self._read_columns(loose, sample, by_nearest=True)
            if not is_uneven and LOOSE * other > total:
                listing, total = loose, LOOSE * other
        if not total:
            return listing
        listing.framed = 2 * sum(content.frames[record.first] < 1 for record in sample) > len(sample)
        listing.features |= list_features(content, listing, sample)
        listing.mass = total * size / sum(content.prominence(record.first) for record in sample)
        listing.score = total * size / len(sample) * exp(score(listing.features, WEIGHTS))
        return listing

    def _read_columns(self, listing: Listing, sample: list[Record], by_nearest: bool) -> tuple[float, bool]:
        """The sample's mass in columns that vary, less for those that few records fill; and whether most is.

        A column is known by its path or, `by_nearest`, by the last tags of that, whatever wraps them.
        """
        columns, sizes = defaultdict[object, Members](list), Counter[int]()
        items: list[list[int]] = []
        is_tabular = 4 * sum(_is_row_of_fields(self.page, record.first) for record in sample[:8]) > len(
            sample[:8]
        )
        is_scattered = self._is_scattered(sample)
        for record in sample:
            items.append(self._file_items(record, by_nearest, is_scattered, is_tabular, columns))
            sizes[len(items[-1])] += 1
        # Most records are of one size, or all of them but for an optional field.
        is_fixed = 2 * max(sizes.values()) > len(sample) or (min(sizes) > 2 and max(sizes) - min(sizes) < 2)
        total, steady, partial, listing.linked = 0.0, 0.0, 0.0, True
        regular = {
            at
            for members in columns.values()
            if len(members) >= REGULAR * len(sample)
            for at, _, _ in members
        }
        # Records that share nothing with the others are another part of them, or of the page.
        fitting = sum(not regular.isdisjoint(own) for own in items) / len(sample) if regular else 1.0
        for members in columns.values():
            if len(members) > 1 and (mass := self._varied_mass(members)):
                total += mass * sqrt((len(members) - 1) / (len(sample) - 1))
                share = len(members) / len(sample)
                # A repeat is a column only if every record has as many, and otherwise a list inside.
                is_column = (
                    share >= 0.25
                    and (is_fixed or 2 * sum(weight < 1 for _, weight, _ in members) <= len(members))
                    and 2 * sum(self._is_running_text(at) for at, _, _ in members[:5]) <= len(members[:5])
                )
                steady += mass * (share >= STEADY)
                if share >= REGULAR:
                    listing.columns += is_column
                    self._note(listing, [at for at, _, _ in members])
                elif is_column:
                    partial += share
        if listing.columns and partial >= REGULAR:  # a field that variants put in two places
            listing.columns += 1
        return total * sqrt(fitting), 2 * steady < total

    def _place(self, at: int) -> _ItemPlace:
        page, item, value = self.page, self.content.items[at], self.content.values[at]
        parents, classes, tags = page.parents, page.classes, page.tags
        parent = parents[item]
        above = parents[parent]
        beyond = parents[above]
        names = classes[parent][:1], classes[above][:1], classes[beyond][:1]
        place = self._places[at] = (
            self._paths[item],
            (tags[parent], tags[above], tags[beyond]),
            self._classes.setdefault(names, len(self._classes)),
            len(value) < 24 and _DIGIT.search(value) is not None,
        )
        return place

    def _file_items(
        self,
        record: Record,
        by_nearest: bool,
        is_scattered: bool,
        is_tabular: bool,
        columns: defaultdict[object, Members],
    ) -> list[int]:
        """Adds each of a record's visible items to its column, and returns their numbers."""
        page, first, items, places = self.page, record.first, self.content.items, self._places
        cells = _cells(page, first) if is_tabular else ()
        hidden_by, prominence, shown = page.hidden_by, self.content.prominence(first), []
        counts: dict[object, int] = {}
        latest: dict[object, tuple[int, float]] = {}
        for at in self.content.items_in(record.start, record.stop):
            if hidden_by[item := items[at]] <= first:
                path, near, classes, is_figure = places[at] or self._place(at)
                where: object = (
                    near if by_nearest else self._inner_path(record, item) if is_scattered else path
                )
                if cells and item < page.ends[first]:
                    where = where, cells[bisect_left(cells, (item,)) - 1].column
                # Records are matched loosely, but a record's own items are told apart by their classes too.
                loosely, finely, weight = (where, is_figure), (where, classes), 1.0
                nth = counts[loosely] = counts.get(loosely, 0) + 1
                if earlier := latest.get(finely):
                    other, weight = earlier
                    weight *= NEXT_CELL if other == at - 1 else REPEATED_PLACE
                latest[finely] = at, weight
                columns[loosely, nth].append((at, weight, prominence))
                shown.append(at)
        return shown

    def _is_scattered(self, sample: list[Record]) -> bool:
        """Whether cards of one class stand at several depths, as the lead stories do above the others."""
        page, nodes = self.page, [record.first for record in sample]
        headed = (has_heading(page, start, min(stop, start + 80)) for start, stop, _ in sample)
        return (
            len({self._paths[node] for node in nodes}) > 1
            and len({page.classes[node][:1] for node in nodes}) == 1
            and (_are_twins(page, sample) or all(headed))
        )

    def _inner_path(self, record: Record, item: int) -> tuple[str, ...]:
        tags, parents, path = self.page.tags, self.page.parents, []
        while item >= record.start:
            path.append(tags[item])
            item = parents[item]
        return tuple(path)

    def _is_running_text(self, at: int) -> bool:
        """Whether an item is stressed or linked words in mid-sentence, or the rest of that sentence."""
        parents, items, values = self.page.parents, self.content.items, self.content.values
        for middle in (at, at - 1):  # a plain loop, since this is asked of every column of every candidate
            if (
                0 < middle < len(items) - 1
                and parents[items[middle - 1]] == parents[items[middle + 1]] != parents[items[middle]]
                and self.page.tags[parents[items[middle]]] not in BLOCKS
                and len(values[middle - 1]) + len(values[middle + 1]) > 50
            ):
                return True
        return False

    def _varied_mass(self, members: Members) -> float:
        values, masses, seen, mass = self.content.values, self.content.masses, set[str](), 0.0
        for at, weight, prominence in members:
            mass += masses[at] * weight * prominence * (REPEATED_VALUE if values[at] in seen else 1.0)
            seen.add(values[at])
        return mass if len(seen) > 1 else 0.0

    def _note(self, listing: Listing, members: list[int]) -> None:
        values, place = self.content.values, self._places[members[0]]
        is_text = self.page.tags[self.content.items[members[0]]] == TEXT
        listing.linked &= (
            is_text and bool(place and "a" in place[1]) and not _DIGIT.search(values[members[0]])
        )
        if is_text:
            listing.length = max(listing.length, sum(len(values[at]) for at in members) / len(members))


def _are_one_family(page: Page, records: list[Record]) -> bool:
    """Whether several elements of one class stand together, some perhaps in a wrapper of their own."""
    nodes = [record.first for record in records]
    if len(nodes) < 5 or len({(page.tags[node], page.classes[node][:1]) for node in nodes}) > 1:
        return False
    homes = [set(page.ancestors(node, 3)) for node in nodes]
    return bool(page.classes[nodes[0]] and set.intersection(*homes))


def _are_twins(page: Page, records: list[Record]) -> bool:
    """Whether the cards at each depth open with the same several elements, classes and all."""
    paths, openings = tag_paths(page), defaultdict[int, set[object]](set)
    for start, stop, _ in records:
        if stop - start > TWIN:
            nodes = slice(start, start + TWIN)
            openings[paths[start]].add((*page.tags[nodes], *(own[:1] for own in page.classes[nodes])))
    return len(openings) > 1 and bool(set.intersection(*openings.values()))


def is_thread(page: Page, records: list[Record]) -> bool:
    """Whether records are often inside the parent of the one before, as replies are inside a comment."""
    parents = [page.parents[record.first] for record in records[:50]]
    return sum(one < other < page.ends[one] for one, other in pairwise(parents)) >= max(2, 0.1 * len(parents))


def _cells(page: Page, row: int) -> list[Cell]:
    table = table_of(page, row)
    return table.cells(table.row_numbers[row]) if table and row in table.row_numbers else []


def _is_row_of_fields(page: Page, row: int) -> bool:
    """Whether a row's cells are so many columns, and not cards with lines of their own."""
    insides = [
        tags
        for cell in _cells(page, row)
        if TEXT in (tags := page.tags[cell.node : min(page.ends[cell.node], cell.node + 200)])
    ]
    if len(insides) > 1 and insides.count(insides[0]) == len(insides) and insides[0].count(TEXT) > 1:
        # Cells are also built alike where each opens with its column's name, as the next row's do.
        return page.text(page.leaves_in(row, page.ends[row])[0]) == page.text_after(row)
    return any(tags.count(TEXT) + tags.count("img") < (2 if "a" in tags else 4) for tags in insides)
