"""The part of a page that is about its one subject, without the suggestions and reviews around it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from html import unescape
from itertools import islice
from typing import NamedTuple

from synth.values.money import FIND_CURRENCY
from synth.web.page import HEADINGS, Page, common_ancestor, record_of, tidy, word_set
from synth.web.program import Field, Record, Scope, Source, read_field
from synth.web.records import PageContent, Thing, declared, shared_words, type_of, wording

NEAR_BELOW = 70
"""Texts after the title, among which are the price and the button that buys."""
NEAR_ABOVE = 6
HEADER = 20
"""Texts after the title, among which are the maker and the rating."""
MOST_TEXTS = 1_500
LONG_LIST = 8
"""Records. With so many, they are no choices in the subject's own box."""
LARGEST_CARD = 200
"""Nodes."""

_APART = frozenset({"navigation", "contentinfo", "dialog", "menu", "tooltip"})
_ELSEWHERE = re.compile(
    r"(?<![a-z])(?:breadcrumbs?|related|similar|recommend\w*|up-?sells?|newsletter|comments|footer|modal"
    r"|cookies?|filters?|facets?|shar(?:e|ing))(?![a-z])",
    re.IGNORECASE,
)
_THINGS = word_set(
    "Product ProductGroup IndividualProduct Vehicle Car JobPosting Course Recipe Book Movie TVSeries Hotel "
    "VideoGame SoftwareApplication MobileApplication RealEstateListing House Apartment SingleFamilyResidence "
    "Accommodation Restaurant Event MusicEvent BusinessEvent TheaterEvent SportsEvent EducationEvent Festival"
)


class Fact(NamedTuple):
    """A field of the subject."""

    name: str
    source: Source
    node: int
    value: str
    is_near: bool = False


class PageSubject:
    def __init__(self, content: PageContent, listed: Sequence[Record]) -> None:
        """`listed` are the records of the page's main list, if it has one."""
        self.listed = Scope(content.page, listed)
        self.content, self.page, self.title = content, content.page, content.title
        self.scope = Scope(self.page, [record_of(self.page, 1)])
        self._owned: dict[int, bool] = {}

    @cached_property
    def thing(self) -> Thing:
        """What the page's schema.org data says of its subject. It is empty if that names none, or many."""
        page, (things, types, *_) = self.page, declared(self.page, 1)
        named = [one for one in things if type_of(one) in _THINGS]
        own = [one for one in named if shared_words(name_of(one), page.text(self.title)) >= 0.5]
        if own and len({name_of(one) for one in named} - {name_of(one) for one in own}) < 3:
            return {key: value for one in reversed(own) for key, value in one.items()}
        around = (page.get(node, "itemtype").rpartition("/")[2] for node in page.ancestors(self.title))
        return next(({"@type": kind} for kind in around if kind in _THINGS and types.count(kind) == 1), {})

    def declared(self, *path: str) -> str:
        """The text at a path of keys in `thing`, or ""."""
        value: object = self.thing
        for key in path:
            value = value[0] if isinstance(value, list) and value else value
            value = value.get(key) if isinstance(value, dict) else None
        return name_of(value)

    def distance(self, node: int) -> int:
        """How many of the subject's texts a node is after the title. It is negative before it."""
        return bisect_left(self.near, node) - bisect_left(self.near, self.title)

    @cached_property
    def near(self) -> list[int]:
        """The subject's visible texts around the title, in order."""
        page, is_shown = self.page, self.content.is_shown
        box = [self.title, *page.ancestors(self.title, 5)][-1]
        above = (
            leaf for leaf in page.leaves_in(box, self.title)[-NEAR_ABOVE:] if self.content.frames[leaf] == 1
        )
        below = (leaf for leaf in self.leaves() if is_shown(leaf))
        return [*(leaf for leaf in above if is_shown(leaf) and self.owns(leaf)), *islice(below, NEAR_BELOW)]

    @cached_property
    def header(self) -> list[int]:
        """The elements whose texts are closest to the title, those below it first."""
        leaves = [leaf for leaf in self.near if self.distance(leaf) < HEADER]
        return [self.page.parents[leaf] for leaf in sorted(leaves, key=lambda leaf: leaf < self.title)]

    def leaves(self) -> Iterator[int]:
        """The subject's texts after the title, with those in closed tabs."""
        page, reached = self.page, 0
        stop = next(
            (page.ends[node] for node in self.content.mains if node < self.title < page.ends[node]), None
        )
        for leaf in page.leaves_in(page.ends[self.title], stop or len(page.tags))[:MOST_TEXTS]:
            if leaf >= reached and not (reached := self._end_of_aside(leaf)) and self.owns(leaf):
                yield leaf

    def owns(self, node: int) -> bool:
        """Whether a node is neither in the site's frame nor on another thing's card."""
        page, known, unknown = self.page, self._owned, list[int]()
        while node not in known and not node <= self.title < page.ends[node]:
            unknown.append(node)
            node = page.parents[node]
        is_owned = known.get(node, True)
        for inner in reversed(unknown):
            is_owned = known[inner] = is_owned and not (self._is_frame(inner) or self._is_card(inner))
        return is_owned

    def is_listed(self, node: int) -> bool:
        """Whether a price or a button is that of one of the main list's records."""
        if len(firsts := self.listed.firsts) >= LONG_LIST and self.title < firsts[0] <= node:
            return True  # or of some later list's
        record = self.listed.holding(node)
        return record is not None and not record.first <= self.title < record.stop

    def controls(self) -> list[str]:
        """What is written on the buttons and links near the title."""
        page = self.page
        inputs = page.tagged("input", self.title, self.near[-1] + 20) if self.near else []
        texts = {leaf: page.text(leaf) for leaf in self.near} | {
            node: page.get(node, "value") for node in inputs
        }
        return [text for node, text in texts.items() if self.owns(node) and not self.is_listed(node)]

    def fact(self, name: str, node: int, source: Source) -> Fact | None:
        """The fact, if the first thing that the source finds is this node."""
        nodes: dict[int, list[int]] = {}
        (value,) = read_field(Field(name, (source,)), self.scope, nodes)
        is_found = value and nodes[0][0] == node
        return Fact(name, source, node, value, self.distance(node) < 2 * HEADER) if is_found else None

    def _is_frame(self, node: int) -> bool:
        page = self.page
        is_menu = page.tags[node] in ("nav", "footer", "dialog") or page.get(node, "role") in _APART
        is_menu = is_menu or node == self.content.footer or node in self.content.notices
        return is_menu or bool(_ELSEWHERE.search(page.get(node, "class") + " " + page.get(node, "id")))

    def _is_card(self, node: int) -> bool:
        """Whether it leads to another page with a picture or a price, as does a like element beside it."""
        page = self.page
        opening = page.tags[node : node + 3]
        return self._is_teaser(node) and any(
            page.tags[other : other + 3] == opening and self._is_teaser(other)
            for other in like_neighbours(page, node)
            if not other <= self.title < page.ends[other]
        )

    def _is_teaser(self, node: int) -> bool:
        page, stop = self.page, self.page.ends[node]
        links = page.tagged("a", node, stop)[:3] if 2 < stop - node < LARGEST_CARD else []
        if not any(page.get(link, "href").partition("#")[0] for link in links):
            return False
        is_titled = any(tag in HEADINGS or tag == "img" for tag in page.tags[node:stop])
        return is_titled or bool(FIND_CURRENCY.search(page.text(node)))

    def _end_of_aside(self, leaf: int) -> int:
        """Where the section ends that this text heads, if that is of suggestions or reviews; or else 0."""
        page, text = self.page, self.page.text(leaf)[:100]
        heading = next((node for node in page.ancestors(leaf, 3) if page.tags[node] in HEADINGS), 0)
        if not heading or not (wording.ASIDE.search(text) or wording.RESPONSES.search(text)):
            return 0
        later = page.leaves[bisect_left(page.leaves, leaf) :][:5][-1]
        stop = page.ends[common_ancestor(page, heading, later)]
        peers = (
            node
            for tag in HEADINGS
            if tag <= page.tags[heading]
            for node in page.tagged(tag, heading + 1, stop)
        )
        return min(peers, default=stop)


def like_neighbours(page: Page, node: int) -> list[int]:
    """The siblings just before and after a node that have its tag and first class."""
    parent, kind = page.parents[node], (page.tags[node], page.classes[node][:1])
    beside = (one for one in (page.previous(node), page.ends[node]) if parent < one < page.ends[parent])
    return [one for one in beside if (page.tags[one], page.classes[one][:1]) == kind]


def name_of(value: object) -> str:
    """The text of a schema.org value, which may be a thing with a name, or the first of several."""
    if isinstance(value, list):
        value = value[0] if value else ""
    if isinstance(value, dict):
        value = value.get("name") or value.get("title")
    return tidy(unescape(str(value))) if isinstance(value, str | int | float) else ""
