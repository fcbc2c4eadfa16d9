"""Where a list stands on its page, and what the page says of it."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

from synth.extract.purpose.nature import FEW, Nature
from synth.web.page import HEADINGS, NOWHERE
from synth.web.program import Record
from synth.web.records import (
    NAMED_FRAME,
    PARAGRAPH,
    Listing,
    PageContent,
    declared,
    has_heading,
    heading_of,
    heading_over,
    suggesting,
    title_of,
    wording,
)

INTRODUCTION = 40
"""The mass of other text that any list may have around it."""
OVER = 40
"""Texts before a list that may introduce it."""
SHORT = 60
"""Characters in a title that names something, and is no headline."""
LONG = 8
"""Records. So many are seldom only a taste of another page."""
STRIP = 4
"""Records. So few, well below the title, are most often a taste of another page."""
STORY, CLOSED_STORY = 1_500, 500
"""Characters of paragraphs that are more than an introduction: in general, and in a declared article."""

_COMMENTS = re.compile(r"\bcomment-?(?:s|list)\b")
_SITE_NAME = re.compile(r" [-|–—·:»] ")
_SKELETON = re.compile(r"skeleton|shimmer|animate-pulse", re.IGNORECASE)


def _is_untitled_story(content: PageContent, records: list[Record]) -> bool:
    """Whether the first is longer than the next few together, and unlike them has no heading of its own."""
    page, (first, *others) = content.page, records[:STRIP]
    if not others or has_heading(page, first.first, first.stop):
        return False
    is_long = content.mass(first.start, first.stop) > content.mass(others[0].first, others[-1].stop)
    return is_long and all(has_heading(page, one.first, one.stop) for one in others)


class Placement:
    """Of joined pages, the first that has any of the records speaks for all."""

    def __init__(self, content: PageContent, listing: Listing) -> None:
        self.content, self.listing, self.page = content, listing, (page := content.page)
        self.root = root = page.ancestors(listing.records[0].first + 1)[-1]
        records = [record for record in listing.records if record.first < page.ends[root]]
        # A story may be marked up like the teasers below it.
        titled = [record for record in records if page.tagged("h1", record.first, record.stop)]
        is_story = titled == records[:1] or _is_untitled_story(content, records)
        self.records = records[1:] if is_story and records[1:] else records
        self.first, self.last = self.records[0].first, self.records[-1].stop
        self.title, self.said = title_of(page, root), declared(page, root)
        self.name = page.title if self.title == NOWHERE else page.text(self.title)
        mains = [node for node in content.mains if root < node < page.ends[root]]
        main = next((node for node in reversed(mains) if node <= self.first < page.ends[node]), root)
        self.is_outside_main = bool(mains) and main == root
        start = page.ends[self.title] if main < self.title < self.first else main
        self.before = content.own_mass(min(start, self.first), self.first)
        """How much text there is between the title and the list."""
        self.stop = max(page.ends[main], self.last)

    @cached_property
    def heading(self) -> str:
        """What the list is called, unless that is the page's title."""
        is_title = heading_over(self.page, self.records) == self.title != NOWHERE
        return suggesting(self.page, self.first) if is_title else heading_of(self.page, self.records)

    @property
    def has_own_heading(self) -> bool:
        """Whether it opens under another heading than the title, even if it goes on under more."""
        is_headed = bool(self.heading) or heading_over(self.page, self.records[:2]) > self.title > NOWHERE
        return is_headed and self.title < self.first

    @cached_property
    def holds_ingredients(self) -> bool:
        return all(
            any(node <= end < self.page.ends[node] for node in self.content.subjects)
            for end in (self.first, self.records[-1].first)
        )

    @cached_property
    def is_promised(self) -> bool:
        """Whether the page points to this very list, as "The 12 best tents" and "Open roles" do."""
        size = len(self.records)  # a closing section may seem one more
        if wording.OPENINGS.fullmatch(self.heading):
            return True
        if self.is_named and size > STRIP and self._is_numbered:
            return True
        return any(str(count) in self.name.split()[:4] for count in (size, size - (size > 5)))

    @property
    def _is_numbered(self) -> bool:
        """Whether its records are sections under numbered headings, but for an opening and a closing one."""
        page, firsts = self.page, [record.first for record in self.records[:OVER]]
        headings = (page.text(node) for node in firsts if page.tags[node] in HEADINGS)
        return len([*filter(wording.NUMBERED.match, headings)]) >= max(STRIP, len(firsts) - 3)

    @cached_property
    def is_announced(self) -> bool:
        """Whether it has a pager, a count of results or a way to sort them."""
        texts = (text for text in (self.name, *self._over) if len(text) < SHORT)
        is_introduced = any(map(wording.RESULTS.search, texts)) and not self._is_said_to_be_empty
        return self._is_paged or is_introduced

    @cached_property
    def is_named(self) -> bool:
        """Whether the page calls itself a collection."""
        names = (self.name, _SITE_NAME.split(self.page.title)[0])
        return self._is_declared_list or any(
            len(name) < SHORT and wording.COLLECTION.search(name) for name in names
        )

    @property
    def _is_declared_list(self) -> bool:
        return self.said.is_list or bool(wording.FORUM.search(self.page.title))

    @cached_property
    def doubts(self) -> list[str]:
        """The signs that it is beside the page's subject. Any of them is also found on pages of a list."""
        is_strip = len(self.records) <= STRIP and self.before > INTRODUCTION and not self.is_announced
        signs = {
            "framed": self.listing.framed,
            "hidden": not self.content.is_shown(self.first),
            "astray": self.is_outside_main or (self.last <= self.title and not self._is_long_in_main),
            "aside": self.is_aside or is_strip,
            "responses": self._is_responses and self.before > INTRODUCTION,
            "awaited": not self.is_announced
            and len(self.records) <= FEW
            and (self._is_said_to_be_empty or self._is_awaited),
        }
        return [name for name, is_seen in signs.items() if is_seen]

    def rules_out(self, nature: Nature) -> bool:
        """Whether the page is an error or a story, or the list is the site's menu or its help."""
        if len(self.name) < SHORT and wording.DEAD_END.search(self.name) and not self._is_paged:
            return True
        if nature == "table":
            return False
        if "questions" in self.listing.features and self.heading and not wording.ASIDE.search(self.name):
            return True
        is_in_landmark = self.listing.framed and self.content.frames[self.first] < NAMED_FRAME
        if is_in_landmark and not (self._is_paged and len(self.records) > STRIP):
            return True
        return nature != "goods" and self._follows_story

    @property
    def _follows_story(self) -> bool:
        """Whether it is what readers wrote, or a few more things to read, after the title's paragraphs."""
        is_listed = self.is_named or self.is_promised or (self.is_announced and len(self.records) > STRIP)
        is_more = len(self.records) <= FEW and not is_listed
        if not NOWHERE < self.title < self.first or not (self._is_responses or is_more):
            return False
        return (self._is_after_article or self.has_own_heading or self._is_responses) and self.has_story

    @cached_property
    def _is_after_article(self) -> bool:
        page = self.page
        around = page.ancestors(max(self.title, 0))
        return any(page.tags[node] == "article" and page.ends[node] <= self.first for node in around)

    @cached_property
    def has_story(self) -> bool:
        """Whether the paragraphs before it are more than an introduction."""
        page, said, start = self.page, self.said, max(self.title, self.root)
        # Some sites declare every page a plain Article.
        is_declared = said.is_article and (self._is_after_article or "Article" not in said.types)
        texts = defaultdict[int, list[int]](list)
        for node in page.tagged("p", start, self.first):
            if self.content.prominence(node) == 1 and (size := len(page.text(node))) > PARAGRAPH:
                texts[page.parents[node]].append(size)
        # A paragraph that is alone in its box is more often a card's.
        prose = sum(sum(sizes) for sizes in texts.values() if is_declared or sizes[1:])
        return prose > (CLOSED_STORY if is_declared or len(self.records) <= STRIP else STORY)

    @property
    def is_one_section(self) -> bool:
        """Whether its heading is one of several, as on a page that presents a firm or a product."""
        page, heading = self.page, heading_over(self.page, self.records)
        peers = page.tagged(page.tags[heading], self.title + 1, self.stop) if heading > self.title else []
        return sum(self.content.prominence(node) == 1 for node in peers) > 2 and not self.is_promised

    @cached_property
    def _over(self) -> list[str]:
        page, at = self.page, bisect_left(self.page.leaves, self.first)
        leaves = page.leaves[max(at - OVER, 0) : at]
        return [page.text(leaf)[:200] for leaf in leaves if self.content.is_shown(leaf)]

    @cached_property
    def _is_paged(self) -> bool:
        return self.content.is_paged(self.first, self.last)

    @property
    def _is_said_to_be_empty(self) -> bool:
        return any(map(wording.NOTHING_FOUND.search, self._over))

    @property
    def _is_long_in_main(self) -> bool:
        """Whether it is no strip over the title. A shop's only <h1> may be that of the essay below."""
        return len(self.records) >= LONG and bool(self.content.mains)

    @property
    def is_aside(self) -> bool:
        return bool(wording.ASIDE.search(self.heading)) and not wording.ASIDE.search(self.name)

    @cached_property
    def _is_responses(self) -> bool:
        page = self.page
        around = " ".join(
            page.get(n, "id") + " " + page.get(n, "class") for n in page.ancestors(self.first, 4)
        )
        is_called_so = wording.RESPONSES.search(self.heading) or _COMMENTS.search(around)
        return bool(is_called_so) and not (self._is_declared_list or wording.RESPONSES.search(self.name))

    @property
    def _is_awaited(self) -> bool:
        """Whether a notice or blank cards above it say that the page's own list is not there."""
        page, content, start = self.page, self.content, max(self.title, self.root)
        shown = (leaf for leaf in page.leaves_in(start, self.first)[:OVER] if content.prominence(leaf) == 1)
        bones = (nodes for name, nodes in page.by_class.items() if _SKELETON.search(name))
        return any(wording.WAITING.search(page.text(leaf)[:200]) for leaf in shown) or any(
            sum(start < node < self.first and content.is_shown(node) for node in nodes) > 2 for nodes in bones
        )
