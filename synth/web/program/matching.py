"""What selectors mean. Each step runs once for all of the records, which is what makes it fast."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import eq, itemgetter, le, lt

from synth.web.page import HEADINGS, NOWHERE, TEXT, Page, Record, cached, firsts_of, record_of
from synth.web.program.amounts import shape
from synth.web.program.selectors import (
    ANY,
    LINE,
    After,
    Among,
    Attribute,
    Class,
    Has,
    Looks,
    Position,
    Selector,
    Step,
    Test,
    Text,
    Under,
)

MANY_RANGES = 100
"""Fewer are quick to search one by one."""

_COMPARE: dict[str, Callable[[str, str], bool]] = {
    "is": str.__eq__,
    "starts": str.startswith,
    "ends": str.endswith,
    "contains": str.__contains__,
}
_start, _stop, _node = itemgetter(0), itemgetter(1), itemgetter(2)


def cells(page: Page, row: Record) -> list[int]:
    """The children of a grid's row, inside any wrappers, or the siblings that make it."""
    if (node := row.node) == NOWHERE:
        return page.siblings(row.start, row.stop)
    while len(children := page.children(node)) == 1:
        node = children[0]
    return children


def plain(text: str) -> str:
    """Text in the form that Text and Under compare."""
    return text.casefold().rstrip(":： ")


@lru_cache(maxsize=5_000)
def phrases_in(text: str) -> frozenset[str]:
    """The runs of up to three words that Among compares, in lower case. A text of eight words has none."""
    words = [word.strip("!.,:()[]") for word in text.casefold().replace("-", " ").split(maxsplit=8)]
    starts = range(len(words) if len(words) < 8 else 0)
    return frozenset(" ".join(words[at : at + size]) for at in starts for size in (1, 2, 3))


def says(test: Text, text: str) -> bool:
    """Whether a text passes a Text test, leaving aside its negation."""
    return _COMPARE[test.how](plain(text), plain(test.value))


class Scope:
    """Records that do not overlap, in document order. No step leaves the record that it started in."""

    def __init__(self, page: Page, records: Sequence[Record]) -> None:
        self.page, self.records = page, records
        self.firsts = firsts_of(records)
        self.spans = NOWHERE in map(_node, records)

    @classmethod
    def whole(cls, page: Page) -> "Scope":
        return cls(page, [record_of(page, 0)])

    def owner(self, node: int) -> int:
        """The number of the last record that starts at or before a node, or -1."""
        return bisect_right(self.firsts, node) - 1

    def owners(self, nodes: Sequence[int]) -> Sequence[int]:
        """The `owner` of each node."""
        firsts = self.firsts
        if _is_one_each(nodes, firsts, firsts[1:]):
            return range(len(nodes))
        return [bisect_right(firsts, node) - 1 for node in nodes]

    def holding(self, node: int) -> Record | None:
        """The record that a node is in, or None if it is in none."""
        row = self.owner(node)
        return self.records[row] if row >= 0 and node < self.records[row].stop else None

    def record_at(self, node: int) -> Record:
        """The record of a node that is known to be in one."""
        return self.records[self.owner(node)]

    def stop(self, node: int) -> int:
        """Where the record of a node ends."""
        return self.records[self.owner(node)].stop

    def text(self, node: int, tag: str = ANY) -> str:
        if tag == LINE:
            return self.page.text_between(node, self.page.line_end(node, self.stop(node)))
        return self.page.text(node)

    def select(self, selector: Selector) -> list[int]:
        """The nodes picked in all of the records, in document order, hidden ones included."""
        first, *others = selector
        if first.axis in ("child", "descendant"):
            nodes = self.filter(first, self._below(first, self.records))
        else:
            nodes = self.advance(first, self.firsts)
        for step in others:
            nodes = self.advance(step, nodes)
        return nodes

    def advance(self, step: Step[Test], nodes: list[int]) -> list[int]:
        """The nodes that one step reaches from these."""
        page = self.page
        if step.axis in ("child", "descendant"):
            return self.filter(step, self._below(step, [(node + 1, page.ends[node], node) for node in nodes]))
        reached = self._beside(step, nodes)
        if not any(isinstance(test, Position) for test in step.tests):
            return self.filter(step, sorted(reached))
        # A position is counted among all siblings, not only among those reached.
        peers = [
            peer
            for parent in sorted({page.parents[node] for node in reached})
            for peer in page.children(parent)
        ]
        return sorted(reached.intersection(self.filter(step, peers)))

    def _below(self, step: Step[Test], ranges: Sequence[tuple[int, int, int]]) -> list[int]:
        """The nodes in the ranges that a step downwards could pick, before its tests."""
        page, found = self.page, []
        if len(ranges) > MANY_RANGES and (nodes := self._one_in_each(step, ranges)):
            return nodes
        if step.axis == "child":
            for start, stop, _ in ranges:
                siblings = page.siblings(start, stop)
                found += page.lines(siblings) if step.tag == LINE else siblings
            return sorted(found)
        pool, reached = self._pool(step), 0
        for start, stop, _ in ranges:
            if stop > reached:  # otherwise it lies inside the one before
                found += pool[bisect_left(pool, start) : bisect_left(pool, stop)]
                reached = stop
        return found

    def _one_in_each(self, step: Step[Test], ranges: Sequence[tuple[int, int, int]]) -> list[int]:
        """`_below` without a search for each range, if each holds just one node of the pool. Otherwise []."""
        if step.tag == LINE:
            return []
        pool, stops = self._pool(step), list(map(_stop, ranges))
        low, high = bisect_left(pool, ranges[0][0]), bisect_left(pool, max(stops))
        if high - low != len(ranges):
            return []
        nodes, starts, parent = list(pool[low:high]), list(map(_start, ranges)), self.page.parents.__getitem__
        if not _is_one_each(nodes, starts, stops):
            return []
        return nodes if step.axis != "child" or all(map(eq, map(parent, nodes), map(parent, starts))) else []

    def _pool(self, step: Step[Test]) -> Sequence[int]:
        """Some nodes of the page, among which are all that a step can pick."""
        page, test = self.page, step.tests[0] if step.tests else None
        if step.tag == LINE:
            return _line_starts(page)
        if isinstance(test, Class) and not test.negated:
            return page.by_class.get(test.name, ())
        return range(len(page.tags)) if step.tag == ANY else page.by_tag.get(step.tag, ())

    def _beside(self, step: Step[Test], nodes: list[int]) -> set[int]:
        """The nodes that a step to a parent or a sibling reaches, before its tests."""
        page, reached = self.page, set[int]()
        for node in nodes:
            if step.axis == "parent":
                if page.parents[node] >= self.firsts[self.owner(node)]:
                    reached.add(page.parents[node])
                continue
            stop = min(self.stop(node), page.ends[page.parents[node]])
            while (node := page.ends[node]) < stop and node not in reached:
                if page.tags[node] != TEXT or step.tag in (TEXT, LINE):
                    reached.add(node)
                    if step.axis == "next":
                        break
        return reached

    def filter(self, step: Step[Test], nodes: list[int]) -> list[int]:
        """Those of the nodes that have the step's tag and pass its tests."""
        tags, tag = self.page.tags, step.tag
        if tag == ANY:
            nodes = [node for node in nodes if tags[node][0] != "#"]
        elif tag != LINE:
            nodes = [node for node in nodes if tags[node] == tag]
        for test in step.tests:
            nodes = self.passing(test, nodes, tag)
        return nodes

    def passing(self, test: Test, nodes: list[int], tag: str = ANY) -> list[int]:
        """Those of the nodes that pass a test."""
        passed = self._affirm(test, nodes, tag)
        if not test.negated:
            return passed
        excluded = set(passed)
        return [node for node in nodes if node not in excluded]

    def _affirm(self, test: Test, nodes: list[int], tag: str) -> list[int]:
        page = self.page
        match test:
            case Class(name):
                classes = page.classes
                return [node for node in nodes if name in classes[node]]
            case Attribute(name, ""):
                return [node for node in nodes if name in page.attributes[node]]
            case Attribute(name, value, how):
                return [node for node in nodes if _COMPARE[how](page.get(node, name), value)]
            case Position():
                return sorted(node for siblings in self._families(nodes) for node in _at(test, siblings))
            case Text(where):
                return [node for node in nodes if says(test, self.text_at(where, node, tag))]
            case Looks():
                return [node for node in nodes if shape(self.text(node, tag)) == test.shape]
            case Among():
                return [
                    node for node in nodes if not phrases_in(self.text(node, tag)).isdisjoint(test.phrases)
                ]
            case Under():
                return self._under(test, nodes)
            case After(before, mark):
                previous = {page.previous(node): node for node in nodes}
                icons = self.filter(
                    Step(before, (mark,) if mark else ()), [node for node in previous if node > 0]
                )
                return [previous[icon] for icon in icons]
            case Has():
                return self._having(test, nodes)

    def text_at(self, where: str, node: int, tag: str) -> str:
        """The text that a Text test compares for a node."""
        if where == "own":
            return self.text(node, tag)
        if where == "label":
            return self.page.label(node)
        if where == "before":
            return self.page.text_before(node)
        return self.page.text_after(self.page.line_end(node, self.stop(node)) - 1 if tag == LINE else node)

    def _families(self, nodes: list[int]) -> Iterable[list[int]]:
        """The nodes grouped by parent, and by record where records share a parent."""
        families, parents = defaultdict[object, list[int]](list), self.page.parents
        for node in nodes:
            families[(parents[node], self.owner(node)) if self.spans else parents[node]].append(node)
        return families.values()

    def _under(self, test: Under, nodes: list[int]) -> list[int]:
        page = self.page
        tags = HEADINGS if test.tag == ANY else [test.tag]
        headings = sorted((page.ends[node], node) for tag in tags for node in page.by_tag.get(tag, ()))
        ends = [end for end, _ in headings]
        fits = [False, *(plain(page.text(node)) == plain(test.heading) for _, node in headings)]
        return [node for node in nodes if fits[bisect_right(ends, node)]]

    def _having(self, test: Has, nodes: list[int]) -> list[int]:
        page, first = self.page, test.selector[0]
        if len(test.selector) == 1 and first.axis == "descendant":
            found = [*self.advance(first, nodes), len(page.tags)]
            return [node for node in nodes if found[bisect_right(found, node)] < page.ends[node]]
        if all(step.axis == "child" for step in test.selector):
            reached = nodes
            for step in test.selector:
                reached = self.advance(step, reached)
            for _ in test.selector:
                reached = [page.parents[node] for node in reached]
            parents = set(reached)
            return [node for node in nodes if node in parents]
        having = []
        for node in nodes:
            reached = [node]
            for step in test.selector:
                reached = self.advance(step, reached)
            if reached:
                having.append(node)
        return having


def _is_one_each(nodes: Sequence[int], starts: Sequence[int], stops: Iterable[int]) -> bool:
    """Whether each node is in the range of its own number. That is usual, and spares a search for each."""
    return len(nodes) == len(starts) and all(map(le, starts, nodes)) and all(map(lt, nodes, stops))


@cached
def _line_starts(page: Page) -> list[int]:
    return sorted({node for parent in range(len(page.tags)) for node in page.lines(page.children(parent))})


def _at(position: Position, siblings: list[int]) -> list[int]:
    ordered, first = siblings[::-1] if position.number < 0 else siblings, abs(position.number) - 1
    return ordered[first :: position.every] if position.every else ordered[first : first + 1]
