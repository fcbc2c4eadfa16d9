"""A page as flat arrays: its nodes are numbers in document order, and a subtree is a range of them."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from itertools import compress
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

TEXT = "#text"
DOCUMENT = "#document"
NOWHERE = -1


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


BLOCKS = word_set(
    "address article aside blockquote body br button caption center dd details dialog dir div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol "
    "option p pre section select summary table tbody td tfoot th thead tr ul"
)
"""Elements that a browser sets apart from the text around them."""
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
FRAME_TAGS = ("nav", "footer", "aside", "header", "dialog")
COLONS = (":", "：")

DRAWING = "#drawing"
"""An attribute that an <svg> is given in place of its contents, to tell one icon from another."""
_LONGEST_SERIES = 60

Attributes = dict[str, str | None]

# Zero-width spaces, soft hyphens and the private characters that icon fonts draw.
_UNSEEN = "\u200b\u200e\u200f\u2060\ufeff\xad\ue000-\uf8ff"
_INVISIBLE = re.compile(f"[{_UNSEEN}]")
is_visible = re.compile(rf"[^\s{_UNSEEN}]").search
"""Whether `tidy` would leave anything of a text."""


def tidy(text: str) -> str:
    """The text as it is displayed: single spaces, and no invisible characters."""
    return " ".join((text if text.isascii() else _INVISIBLE.sub("", text)).split())


@dataclass(eq=False, repr=False)
class Page:
    """Node 0 is the document. Comments, blank text and the insides of scripts and drawings get no number."""

    url: str = ""
    base: str = ""
    """Where relative links start from."""
    title: str = ""
    tags: list[str] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    """The number after a node's last descendant."""
    attributes: list[Attributes] = field(default_factory=list)
    classes: list[tuple[str, ...]] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    """What each node adds to the page's text: its characters, after a space if it stands apart."""
    hidden_by: list[int] = field(default_factory=list)
    """The nearest hidden element at or above each node, or NOWHERE."""
    hidden: list[int] = field(default_factory=list)
    screen_reader_only: set[int] = field(default_factory=set)
    """The hidden elements that screen readers still read out."""
    leaves: list[int] = field(default_factory=list)
    """The text nodes."""
    sources: dict[int, str] = field(default_factory=dict)
    """The contents of each <style> and each JSON-LD <script>."""
    original: "Page | None" = None
    """The page as it was written, if that differs. Its nodes have other numbers."""
    _texts: dict[int, str] = field(default_factory=dict, init=False)
    _caches: defaultdict[object, dict[object, Any]] = field(
        default_factory=lambda: defaultdict(dict), init=False
    )

    @property
    def as_written(self) -> "Page":
        """The page as its HTML has it, with footnote marks and with nothing moved or opened."""
        return self.original or self

    def children(self, node: int) -> list[int]:
        return self.siblings(node + 1, self.ends[node])

    def siblings(self, start: int, stop: int) -> list[int]:
        """The outermost nodes of a range."""
        found, ends = [], self.ends
        while start < stop:
            found.append(start)
            start = ends[start]
        return found

    def ancestors(self, node: int, most: int = -1) -> list[int]:
        """The elements around a node, nearest first."""
        found: list[int] = []
        while len(found) != most and (node := self.parents[node]) > 0:
            found.append(node)
        return found

    def previous(self, node: int) -> int:
        """The sibling just before a node, or NOWHERE."""
        parent, before = self.parents[node], node - 1
        while before > parent and self.parents[before] != parent:
            before = self.parents[before]
        return before if before > parent else NOWHERE

    def label(self, node: int) -> str:
        """The text of the nearest sibling before a node, on its line, that ends in a colon; or ""."""
        for _ in range(_LONGEST_SERIES):
            if (node := self.previous(node)) == NOWHERE or self.tags[node] in BLOCKS:
                break
            if (text := self.text(node)).endswith(COLONS):
                return text.lstrip("|·•,; ")
        return ""

    def get(self, node: int, attribute: str) -> str:
        return self.attributes[node].get(attribute) or ""

    def text(self, node: int) -> str:
        """A node's visible text. A hidden node still has its own, less that of hidden nodes inside it."""
        if (text := self._texts.get(node)) is None:
            stop = self.ends[node]
            text = self._texts[node] = (
                tidy(self.pieces[node]) if stop == node + 1 else self.text_between(node + 1, stop)
            )
        return text

    def texts(self, nodes: Iterable[int]) -> list[str]:
        """The `text` of each. Most cells are one piece, which is quicker to read than to remember."""
        pieces, ends = self.pieces, self.ends
        return [
            tidy(pieces[last]) if (last := ends[node] - 1) - node < 2 else self.text(node) for node in nodes
        ]

    def text_between(self, start: int, stop: int) -> str:
        """The visible text of a range of nodes."""
        hidden, shown = self.hidden, []
        at = bisect_left(hidden, start)
        while at < len(hidden) and (hider := hidden[at]) < stop:
            shown += self.pieces[start : hider + 1]
            start = self.ends[hider]
            at = bisect_left(hidden, start, at)
        return tidy("".join(shown + self.pieces[start:stop]))

    def leaves_in(self, start: int, stop: int) -> list[int]:
        """The text nodes in a range."""
        leaves = self.leaves
        return leaves[(first := bisect_left(leaves, start)) : bisect_left(leaves, stop, first)]

    def leaf_before(self, node: int) -> int:
        """The nearest text node before this one, passing over a colon that stands alone; or NOWHERE."""
        at = bisect_left(self.leaves, node) - 1
        at -= at > 0 and self.text(self.leaves[at]) == ":"
        return self.leaves[at] if at >= 0 else NOWHERE

    def text_before(self, node: int) -> str:
        """The text of `leaf_before`, which is often the node's label."""
        leaf = self.leaf_before(node)
        return "" if leaf == NOWHERE else self.text(leaf)

    def text_after(self, node: int) -> str:
        """The text of the first text node after this one and its descendants."""
        at = bisect_left(self.leaves, self.ends[node])
        return self.text(self.leaves[at]) if at < len(self.leaves) else ""

    def line_end(self, node: int, stop: int) -> int:
        """Where the run of text and inline elements that starts at a node ends."""
        stop = min(stop, self.ends[self.parents[node]])
        while node < stop and self.tags[node] not in BLOCKS:
            node = self.ends[node]
        return node

    def lines(self, siblings: Sequence[int]) -> list[int]:
        """The first node of each run of inline siblings that holds text."""
        found, first, has_text = [], NOWHERE, False
        for node in siblings:
            if self.tags[node] in BLOCKS:
                first, has_text = NOWHERE, False
            elif not has_text:
                first = node if first == NOWHERE else first
                if has_text := bool(self.leaves_in(node, self.ends[node])):
                    found.append(first)
        return found

    @cached_property
    def by_tag(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for node, tag in enumerate(self.tags):
            index[tag].append(node)
        return dict(index)

    @cached_property
    def by_class(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        classes = self.classes
        for node in compress(range(len(classes)), classes):
            for name in classes[node]:
                index[name].append(node)
        return dict(index)

    @cached_property
    def by_id(self) -> dict[str | None, int]:
        return {own["id"]: node for node, own in enumerate(self.attributes) if "id" in own}

    def tagged(self, tag: str, start: int, stop: int) -> list[int]:
        """The elements with a tag in a range."""
        nodes = self.by_tag.get(tag, [])
        return nodes[(first := bisect_left(nodes, start)) : bisect_left(nodes, stop, first)]


class Record(NamedTuple):
    """A range of whole siblings: an element's contents, or with no `node`, a run of its parent's children."""

    start: int
    stop: int
    node: int = NOWHERE

    @property
    def first(self) -> int:
        return self.start if self.node == NOWHERE else self.node


def firsts_of(records: Iterable[Record]) -> list[int]:
    return [start if node == NOWHERE else node for start, _, node in records]


def record_of(page: Page, node: int) -> Record:
    return Record(node + 1, page.ends[node], node)


def records_of(page: Page, nodes: Iterable[int]) -> list[Record]:
    ends, new = page.ends, tuple.__new__  # twice as quick as a NamedTuple's own
    return [new(Record, (node + 1, ends[node], node)) for node in nodes]


Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def cached(
    function: Callable[[Page, *Arguments], Result], last_only: bool = False
) -> Callable[[Page, *Arguments], Result]:
    """The function, with its results kept on the page. `functools.cache` would keep every page alive."""

    @wraps(function)
    def lookup(page: Page, *arguments: *Arguments) -> Result:
        known: dict[object, Result] = page._caches[function]
        if arguments in known:
            return known[arguments]
        if last_only:
            known.clear()
        result = known[arguments] = function(page, *arguments)
        return result

    return lookup


def last_cached(function: Callable[[Page, *Arguments], Result]) -> Callable[[Page, *Arguments], Result]:
    """As `cached`, but only the latest result is kept, for results that are as large as the page."""
    return cached(function, last_only=True)


def join(pages: Sequence[Page]) -> Page:
    """One page that holds all of these under its document node, so that one search sees them all."""
    if len(pages) == 1:
        return pages[0]
    first = pages[0]
    whole = Page(first.url, first.base, first.title, [DOCUMENT], [NOWHERE], [1], [{}], [()], [""], [NOWHERE])
    for page in pages:
        shift = len(whole.tags) - 1
        whole.tags += page.tags[1:]
        whole.parents += [parent and parent + shift for parent in page.parents[1:]]
        whole.ends += [end + shift for end in page.ends[1:]]
        whole.attributes += page.attributes[1:]
        whole.classes += page.classes[1:]
        whole.pieces += page.pieces[1:]
        whole.hidden_by += [hider if hider == NOWHERE else hider + shift for hider in page.hidden_by[1:]]
        whole.hidden += [node + shift for node in page.hidden]
        whole.screen_reader_only |= {node + shift for node in page.screen_reader_only}
        whole.leaves += [node + shift for node in page.leaves]
        whole.sources |= {node + shift: source for node, source in page.sources.items()}
    whole.ends[0] = len(whole.tags)
    return whole
