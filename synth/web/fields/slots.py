"""Aligning records: a slot is the same place in each of them, with the selector that finds it."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from synth.values.kinds import rough_kind
from synth.values.money import is_currency
from synth.web.fields.sibling_tests import MOST_POSITIONS, is_sure
from synth.web.fields.siblings import Divider
from synth.web.page import HEADINGS, NOWHERE, TEXT, Page, is_styled_struck
from synth.web.program import ANY, LINE, Class, Looks, Scope, Selector, Step, Test, Text
from synth.web.records import MEANINGFUL, PASSING, STYLING, Mark, doubt, marks, tag_paths

TWICE = 0.25
"""The share of records that may hold an anchor a second time, in an extra such as a list of related items."""
STEADY = 0.92
"""The share of a style's uses that must be on the same thing."""
_DIGITS = re.compile(r"\d+")
_TELLING_TAGS = HEADINGS | {
    "time",
    "address",
    "cite",
    "del",
    "s",
    "strike",
    "blockquote",
    "img",
    "figcaption",
}


@dataclass(eq=False)
class Slot:
    selector: Selector
    nodes: list[int]
    """In document order. One at most for each record, unless `many`."""
    parent: "Slot | None" = None
    many: bool = False
    label: str = ""
    place: tuple[object, ...] = ()
    """The same for slots that are one field, though it takes several selectors to find them."""
    visited: bool = field(default=False, repr=False)

    @property
    def tag(self) -> str:
        return self.selector[-1].tag if self.selector else ""

    @property
    def is_named(self) -> bool:
        """Whether it is found by a mark that says what it is."""
        tests = self.selector[-1].tests if self.selector else ()
        return any(
            isinstance(test, Mark) and not test.negated and doubt(test) <= MEANINGFUL for test in tests
        )

    def child(
        self, step: Step[Test], nodes: list[int], many: bool = False, place: int | None = None
    ) -> "Slot":
        labels = [
            test.value
            for test in step.tests
            if isinstance(test, Text) and not test.negated and (test.how == "is" or is_sure(test))
        ]
        path = (*(self.place or [self]), step if place is None else (step.tag, place))
        return Slot((*self.selector, step), nodes, self, many, labels[-1] if labels else "", path)


class Aligner:
    def __init__(self, scope: Scope, skipped: bytearray | None = None) -> None:
        self.scope, self.page = scope, scope.page
        self.rows: dict[int, int] = {}
        """The record number of each node that shows any text, image or link."""
        for row in range(len(scope.records)):
            self._find_content(row, skipped)
        self.anchors: dict[int, Slot] = {}
        self._find_anchors()

    def _find_content(self, row: int, skipped: bytearray | None) -> None:
        page, rows, record = self.page, self.rows, self.scope.records[row]
        first, start, stop = record.first, record.start, record.stop
        parents, hidden_by = page.parents, page.hidden_by
        for node in (
            *_unrepeated(page, page.leaves_in(start, stop), first),
            *page.tagged("img", start, stop),
            *page.tagged("a", start, stop),
        ):
            hider = hidden_by[node]
            if skipped and skipped[node]:
                continue
            if hider <= first or (hider in page.screen_reader_only and hidden_by[parents[hider]] <= first):
                while node >= start and node not in rows:
                    rows[node] = row
                    node = parents[node]
        if record.node != NOWHERE:
            rows[first] = row

    def _find_anchors(self) -> None:
        """Finds the marks that a record has once, which find a field wherever a variant puts it."""
        found = [
            (key, firsts)
            for key, nodes in self._by_mark().items()
            if (len(nodes) > 1 or self._is_modifier(nodes[0], key[1]))
            and _doubt(key[1]) < PASSING
            and (firsts := self._firsts(sorted(nodes), key[1]))
        ]
        for (tag, mark), nodes in sorted(found, key=lambda entry: (-len(entry[1]), _doubt(entry[0][1]))):
            if self.anchors.keys().isdisjoint(nodes) and self._is_steady(nodes, mark):
                slot = Slot((Step(tag, (mark,) if mark else ()),), nodes)
                self.anchors |= dict.fromkeys(nodes, slot)

    def _is_modifier(self, node: int, mark: Mark | None) -> bool:
        """Whether a class such as tag--new sets a node apart from those beside it, though in one record."""
        page = self.page
        base = mark.name.partition("--")[0] if isinstance(mark, Class) and "--" in mark.name else ""
        return (
            bool(base)
            and base in page.classes[node]
            and page.ends[node] < page.ends[page.parents[node]]
            and base in page.classes[page.ends[node]]
        )

    def _by_mark(self) -> dict[tuple[str, Mark | None], list[int]]:
        page, roots = self.page, {record.node for record in self.scope.records}
        alike = defaultdict[tuple[str, tuple[Mark, ...]], list[int]](list)
        for node in self.rows:
            if (tag := page.tags[node]) != TEXT and node not in roots:
                alike[tag, marks(page, node)].append(node)
        groups, tags = defaultdict[tuple[str, Mark | None], list[int]](list), defaultdict[Mark, set[str]](set)
        for (tag, own), nodes in alike.items():
            for mark in own:
                groups[tag, mark] += nodes
                tags[mark].add(tag)
            if tag in _TELLING_TAGS:
                groups[tag, None] += nodes
        for mark, seen in tags.items():
            if len(seen) > 1 and doubt(mark) <= MEANINGFUL:  # an <h2> in one record and an <h3> in the next
                groups[ANY, mark] = [node for tag in seen for node in groups[tag, mark]]
        return groups

    def _firsts(self, nodes: list[int], mark: Mark | None) -> list[int]:
        """Each record's first, if none has more; or if a few have, further on and in another part of them."""
        firsts = {self.rows[node]: node for node in reversed(nodes)}
        if len(firsts) < len(nodes):
            parents, extras = self.page.parents, set(nodes).difference(firsts.values())
            if _doubt(mark) >= STYLING or len({self.rows[node] for node in extras}) > TWICE * len(firsts):
                return []
            if any(rough_kind(text) == "amount" or is_currency(text) for text in map(self.page.text, extras)):
                return []  # a record on sale has two prices, and the first is the old one
            if any(parents[parents[node]] == parents[parents[firsts[self.rows[node]]]] for node in extras):
                return []
        return sorted(firsts.values())

    def _is_steady(self, nodes: list[int], mark: Mark | None) -> bool:
        """Whether a mark always lands on the same thing, and does not pick one of several like siblings."""
        page, is_style = self.page, _doubt(mark) >= STYLING
        if is_style:
            contexts = Counter((page.classes[node], page.tags[page.parents[node]]) for node in nodes)
            if max(contexts.values()) < STEADY * len(nodes):
                return False
        looks = {page.classes[node]: node for node in nodes}.values()
        if self._has_rivals(nodes) or (
            len(looks) > 1 and len({is_styled_struck(page, node) for node in looks}) > 1
        ):
            return False
        places = {self._place_among_its_like(node, is_style) for node in nodes[:12]}
        if is_style:
            return all(size == 1 for _, size in places)
        return len(places) == 1 or len({size for _, size in places}) > 1

    def _has_rivals(self, nodes: list[int]) -> bool:
        """Whether a mark lands in two places that records both fill, as a colour on either of two users."""
        places = {self._place(node) for node in nodes}
        if len(places) < 2:
            return False
        page, both = self.page, 0
        for node in nodes[:8]:
            start, stop, _ = self.scope.records[self.rows[node]]
            like = page.tagged(page.tags[node], start, stop)
            both += len(places.intersection(self._place(other) for other in like if other in self.rows)) > 1
        return 2 * both > len(nodes[:8])

    def _place(self, node: int) -> object:
        page = self.page
        return tag_paths(page)[page.parents[node]], page.classes[page.parents[node]][:1]

    def _place_among_its_like(self, node: int, by_structure: bool) -> tuple[int, int]:
        page, names = self.page, self.page.classes[node]
        size = page.ends[node] - node
        if not (size > 3 if by_structure else len(names) > 1):
            return 0, 1
        peers = [
            other
            for other in page.children(page.parents[node])[:MOST_POSITIONS]
            if page.tags[other] == page.tags[node]
        ]
        if by_structure:
            like = [
                other
                for other in peers
                if page.ends[other] - other == size
                and page.tags[other : other + size] == page.tags[node : node + size]
            ]
        else:
            like = [other for other in peers if page.classes[other][:1] == names[:1]]
        return like.index(node) if node in like else 0, len(like)

    def divide(self, parent: Slot, tag: str, families: list[list[int]], live: set[int]) -> list[Slot]:
        """Slots for the live nodes among each parent's children of one tag."""
        # Siblings with anchors of their own are excluded by those, so that their absence shifts nothing.
        anchors = dict.fromkeys(
            self.anchors[node] for family in families for node in family if node in self.anchors
        )
        taken = [test for slot in anchors for test in slot.selector[0].tests] if tag != LINE else []
        taken = [test for test in taken if not self.scope.passing(test, sorted(live))]
        if (
            tag == "p"
            and len(set(map(len, families))) > 1
            and any(node not in self.rows for family in families for node in family)
        ):
            taken.insert(0, Looks("blank"))  # empty paragraphs only make space
        shares = Divider(self.scope, tag, self.rows).divide(families, live, taken)
        return [
            parent.child(Step(tag, tests, "child"), nodes, many, place)
            for tests, nodes, many, place in shares
        ]


def _unrepeated(page: Page, leaves: list[int], record: int) -> list[int]:
    """A record's texts, less those that only spell out its figures for screen readers."""
    hidden = [leaf for leaf in leaves if page.hidden_by[leaf] > record]
    if not hidden:
        return leaves
    shown = set(
        _DIGITS.findall(" ".join(page.pieces[leaf] for leaf in leaves if page.hidden_by[leaf] <= record))
    )
    figures = ((leaf, _DIGITS.findall(page.pieces[leaf])) for leaf in hidden)
    repeats = {leaf for leaf, own in figures if own and shown.issuperset(own) and " " in page.text(leaf)}
    return [leaf for leaf in leaves if leaf not in repeats]


def _doubt(mark: Mark | None) -> float:
    return doubt(mark) if mark else 1.5
