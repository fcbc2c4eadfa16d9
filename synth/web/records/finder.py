"""A page's candidate lists in order of merit, each scored only when its ceiling says it might be next."""

import heapq
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count

from synth.web.page import Page, records_of, spread
from synth.web.program import between, outermost, spans
from synth.web.records.candidates import Nodes, dividers, record_sets
from synth.web.records.content import MOST_ITEMS, PageContent
from synth.web.records.listing import Listing
from synth.web.records.node_marks import MEANINGFUL, common_marks, doubt
from synth.web.records.runs import gap_mass, measure_runs
from synth.web.records.scoring import SAMPLE, Scorer
from synth.web.records.table_rows import without_repeated_headers
from synth.web.records.weights import BY_COLUMNS, FACTORS, by_records

MOST_SCORED = 1_000
"""Candidates. A count and not a time, so that the same page always gives the same program."""
NEARLY = 0.85
"""A list with a few more records wins from this share of the score: its odd ones only score less."""
HALF = 0.5
"""The same for the records' wrappers, if those have several more columns."""
SLIGHT = 0.02
"""Two or three elements with less than this share of the page are not even scored."""
ROUGH = 1.3
"""A score is reckoned from a sample, so it may be somewhat above the mass that its records span."""

Entry = Nodes | Callable[[], Listing] | Listing


class ListFinder:
    def __init__(self, page: Page) -> None:
        self.page, self.content = page, PageContent(page)
        self.scorer = Scorer(self.content)
        self._sets: dict[bool, list[Nodes]] = {}

    def listings(self, holding: Sequence[int] = (), added: Iterable[Listing] = ()) -> Iterator[Listing]:
        """The candidates, best first: the page's own, and those that an example or a profile has `added`.

        With `holding`, only those with one of these nodes in a record, even if they are slight or in a menu.
        A set of nodes waits under a rough ceiling, then a closer one, then its score, so few are scored.
        """
        order, scored, seen = count(), 0, dict[Nodes, float]()
        given = [(listing.score, listing) for listing in map(self.scorer.scored, added)]
        heap = [(-ceiling, next(order), entry) for ceiling, entry in (*given, *self._unscored(holding))]
        heapq.heapify(heap)
        while heap:
            entry = heapq.heappop(heap)[-1]
            if isinstance(entry, Listing):
                yield self._widened(_completed(self.page, entry, (later for *_, later in heap)))
            elif isinstance(entry, tuple):
                for ceiling, score in self._ways(entry, seen):
                    heapq.heappush(heap, (-ceiling, next(order), score))
            elif (scored := scored + 1) <= MOST_SCORED:
                listing = entry()
                if listing.score > 0 and (not holding or any(map(listing.holds, holding))):
                    heapq.heappush(heap, (-listing.score, next(order), listing))

    def node_sets(self, holding: Sequence[int] = ()) -> list[Nodes]:
        """The unscored sets of like elements that could each be a record, or start one.

        Outer elements come first, and stand for the inner ones that hold the same items. With `holding`,
        only the sets with an element at or before one of these nodes, and in a parent that holds it.
        """
        page, in_frame = self.page, any(self.content.frames[node] < 1 for node in holding)
        if in_frame not in self._sets:
            found = record_sets(page, page.leaves if in_frame else self.content.without_menus())
            self._sets[in_frame] = sorted(found, key=lambda nodes: nodes[0])
        return [
            nodes
            for nodes in self._sets[in_frame]
            if not holding or any(_may_hold(page, nodes, node) for node in holding)
        ]

    def _widened(self, listing: Listing) -> Listing:
        """The list of the records' wrappers if those show more, such as a picture; or else the list."""
        page, mass = self.page, self.content.mass
        nodes = [record.first for record in listing.records]
        while listing.extent == "node" and len(nodes) > 2:
            above = [page.parents[node] for node in nodes]
            if len(outermost(page, above)) < len(nodes) or len({page.tags[node] for node in above}) > 1:
                break
            pairs = spread([*zip(nodes, above, strict=True)], SAMPLE)
            if any(mass(outer, page.ends[outer]) > mass(node, page.ends[node]) for node, outer in pairs):
                wider = self._single(above)
                share = HALF if wider.columns > listing.columns + 1 else NEARLY
                return self._widened(wider) if wider.score > share * listing.score else listing
            nodes = above
        return listing

    def _unscored(self, holding: Sequence[int]) -> Iterator[tuple[float, Entry]]:
        page, content = self.page, self.content
        pages = len(page.children(0))
        for nodes in self.node_sets(holding):
            if len(nodes) <= 2 * pages > 2:
                continue  # on joined pages, their layout repeats
            mass = content.mass(nodes[0], page.ends[nodes[-1]])
            if len(nodes) > 3 or holding or mass >= SLIGHT * content.totals[-1]:
                yield ROUGH * mass * by_records(len(nodes)), nodes
        for breaks in dividers(page):
            homes = {page.parents[node] for node in breaks}
            mass = sum(content.mass(home, page.ends[home]) * content.prominence(home) for home in homes)
            yield mass * FACTORS["run"], partial(self._divided, breaks)

    def _ways(self, nodes: Nodes, seen: dict[Nodes, float]) -> Iterator[tuple[float, Entry]]:
        """Each node as a record, and each with the siblings that follow it: unscored, under a ceiling."""
        ends, items, size = self.page.ends, self.content.items, len(nodes) * by_records(len(nodes))
        sample = spread(nodes, SAMPLE)
        bounds = [bisect_left(items, edge) for node in sample for edge in (node, ends[node])]
        # The same items may be held by the cards, and by a mixture of cards and wrappers.
        is_mixed = len({self.page.classes[node][:1] for node in sample}) > 1
        if (key := (len(nodes), is_mixed, *bounds)) not in seen:
            ceiling, seen[key] = self._ceiling(sample, bounds)
            yield ceiling * size, partial(self._single, nodes)
        if gap := gap_mass(self.content, nodes):
            yield (seen[key] + gap) * size * FACTORS["run"], partial(self._spanning, nodes)

    def _ceiling(self, sample: Sequence[int], bounds: list[int]) -> tuple[float, float]:
        """The most that one of these records can score, and their mean mass."""
        totals, prominence, ceiling, total = self.content.totals, self.content.prominence, 0.0, 0.0
        for node, first, last in zip(sample, bounds[::2], bounds[1::2], strict=True):
            mass = (totals[min(last, first + MOST_ITEMS)] - totals[first]) * prominence(node)
            total += mass
            ceiling += mass * BY_COLUMNS[min(last - first, 3)]
        return ceiling / len(sample), total / len(sample)

    def _single(self, nodes: Sequence[int]) -> Listing:
        rows = without_repeated_headers(self.page, outermost(self.page, nodes))
        return self.scorer.scored(Listing(records_of(self.page, rows)))

    def _divided(self, nodes: Sequence[int]) -> Listing:
        page = self.page
        records = [record for record in between(page, nodes) if page.leaves_in(record.start, record.stop)]
        return self.scorer.scored(
            Listing(records, extent="between", dividers=nodes, features={"divided": True})
        )

    def _spanning(self, nodes: Sequence[int]) -> Listing:
        page, nodes = self.page, outermost(self.page, nodes)
        most, is_in_step = measure_runs(page, nodes)
        listing = Listing(spans(page, nodes, most) if most else [], extent="siblings", most=most)
        sample = spread(listing.records, SAMPLE)
        followed = sum(self.content.mass(page.ends[start], stop) > 0 for start, stop, _ in sample)
        listing.features = {
            "run" if 2 * followed > len(sample) else "seldom_run": True,
            "out_of_step": not is_in_step,
        }
        return self.scorer.scored(listing)


def _may_hold(page: Page, nodes: Nodes, node: int) -> bool:
    at = bisect_right(nodes, node)
    return at > 0 and node < page.ends[page.parents[nodes[at - 1]]]


def _completed(page: Page, listing: Listing, others: Iterable[object]) -> Listing:
    """The list that has these records and a few more with the same name, if there is one."""
    size, own = len(listing.records), set(listing.records)
    fuller = [
        other
        for other in others
        if isinstance(other, Listing)
        and other.score >= NEARLY * listing.score
        and size < len(other.records) <= 1.25 * size
        and own.issubset(other.records)
        and any(
            doubt(mark) <= MEANINGFUL for mark in common_marks(page, [one.first for one in other.records])
        )
    ]
    return max(fuller, key=lambda other: other.score, default=listing)
