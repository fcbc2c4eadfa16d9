"""How much a page says where: the mass of its texts and images, and which parts are only its frame."""

import re
from bisect import bisect_left
from functools import cached_property, lru_cache
from itertools import accumulate, compress, pairwise
from math import sqrt

from synth.web.page import FRAME_TAGS, NOWHERE, TEXT, Page, cached
from synth.web.paging import pagers
from synth.web.records.declared import title_of
from synth.web.records.footers import cookie_notices, unmarked_footer

LONGEST = 300
"""Characters that count in one text, so that a few essays do not outweigh a list."""
MOST_ITEMS = 60
"""Texts and images read in one record. What holds more is usually a section of the page."""
IMAGE = 3.0
"""An image weighs as much as a word or two."""
DECLARED_FRAME = 0.12
"""Menus, footers and sidebars are long and regular, but seldom what a page is for."""
NAMED_FRAME = 0.3
"""A class such as "sidebar" is weaker evidence: layouts are named after their sidebars too."""
HIDDEN = 0.3
"""Not zero: a streamed page keeps its whole list in a hidden element."""
NEAR = 60
"""The mass of a row of page numbers."""
PARAGRAPH = 80
"""The length of a text that is a paragraph and not a value."""
MENU_ENTRY = 30
"""The most characters in one."""
LAYOUT = 0.45
"""An element with this share of the page is its layout, whatever its class says."""
MOST_OF_PAGE = 0.6
"""The same whatever its tag says, as a share of what is not a menu's."""

_MISUSED = ("header", "aside", "nav")
_CONTROLS = frozenset({"a", "button", "label"})
_FRAME_ROLES = frozenset(
    {
        "navigation",
        "contentinfo",
        "complementary",
        "banner",
        "menu",
        "menubar",
        "dialog",
        "listbox",
        "tablist",
        "menuitem",
        "menuitemradio",
    }
)
_FRAME_NAME = re.compile(
    r"(?!(?:has|with|no)[-_])(?:[a-z]+[-_]+)?(?:(?:main|top|sub|site|mega|side)?(?:nav|navbar|navigation)|"
    r"(?:main|top|sub|mega|side|nav)menu|menu(?![-_]*(?:item|section|categor))|footer|sidebar|breadcrumbs?|"
    r"dropdown|pagination|pager|facets?|filters?|cookies?|consent|modal|related|[a-z]*carousel|[a-z]*slider|"
    r"testimonials?|faqs?|recently|recommendations?|upsells?|swiper|slides|slideshow)(?:[-_].*)?|.*[-_]related|"
    r".*(?:featured[-_]?products|most[-_]?(?:popular|read|viewed)|best[-_]?sellers|recently[-_]?viewed).*",
    re.IGNORECASE,
)
_OVERLAY = re.compile(r"consent|modal|cookie[-_]?(?:law|bot|bar|banner|notice|settings|pref)", re.IGNORECASE)
_MAY_NAME_FRAME = re.compile(
    "nav|menu|footer|sidebar|breadcrumb|dropdown|pag|facet|filter|cookie|consent|modal|related|carousel|slide"
    "|testimonial|faq|recently|recommend|upsell|swiper|featured|most|best"
)
"""Part of each of those. Most classes have none, and need no closer look."""


@lru_cache(maxsize=20_000)
def _names_frame(name: str) -> bool:
    return bool(_MAY_NAME_FRAME.search(name.lower()) and _FRAME_NAME.fullmatch(name))


def _ingredients(page: Page) -> list[int]:
    """On a page that declares itself one recipe, the elements that say they hold its ingredients."""
    if sum(source.count('"recipeIngredient"') for source in page.sources.values()) != 1:
        return []
    return [
        node for name, nodes in page.by_class.items() if "ingredient" in name.lower() for node in nodes[:20]
    ][:100]


class PageContent:
    """A page's items: its text nodes and images, in document order."""

    def __init__(self, page: Page) -> None:
        self.page, tags, pieces = page, page.tags, page.pieces
        self.items = sorted(page.leaves + page.by_tag.get("img", []))
        self.values = [
            " ".join(pieces[item].split())
            if tags[item] == TEXT
            else " ".join(filter(None, page.attributes[item].values()))
            for item in self.items
        ]
        self.masses = [
            sqrt(size if (size := len(value)) < LONGEST else LONGEST) if tags[item] == TEXT else IMAGE
            for item, value in zip(self.items, self.values, strict=True)
        ]
        self.totals = [0.0, *accumulate(self.masses)]
        self.title = title_of(page, 1)
        self._veils = {NOWHERE, *(page.ancestors(self.title) if self.title != NOWHERE else ())}
        """What hides the page's own title hides the page, until a script has dressed it."""
        self.frames = [1.0] * len(tags)
        """For each node, 1, or less if it is in the page's frame."""
        self.footer = NOWHERE if "footer" in page.by_tag else unmarked_footer(page, self.title)
        """A footer that only its links show to be one."""
        self.notices = cookie_notices(page, self.title)
        self._find_frames()
        self.pagers = pagers(page)[-6:]
        self.mains = [node for node in page.by_tag.get("main", ()) if self.mass(node, page.ends[node]) > NEAR]
        self._body = self._body_totals()
        self.subjects = _ingredients(page)

    def is_menu_entry(self, at: int) -> bool:
        """Whether an item is in a link of a few words, which holds little else."""
        page, item = self.page, self.items[at]
        if len(self.values[at]) > MENU_ENTRY or page.tags[item] != TEXT:
            return False
        return page.tags[page.parents[item]] == "a"

    def items_in(self, start: int, stop: int) -> range:
        """The numbers of the first items in a range of nodes."""
        first = bisect_left(self.items, start)
        last = bisect_left(self.items, stop, first)
        return range(first, last if last - first < MOST_ITEMS else first + MOST_ITEMS)

    def mass(self, start: int, stop: int) -> float:
        return self.totals[bisect_left(self.items, stop)] - self.totals[bisect_left(self.items, start)]

    def is_shown(self, node: int) -> bool:
        return self.page.hidden_by[node] in self._veils

    def prominence(self, node: int) -> float:
        """1 for a node in plain view, and less for one that is hidden or in the frame."""
        return self.frames[node] * (1.0 if self.page.hidden_by[node] in self._veils else HIDDEN)

    def without_menus(self) -> list[int]:
        """The text nodes, less the links in the frame. They are half of many pages, and never a list."""
        tags, parents, frames = self.page.tags, self.page.parents, self.frames
        return [
            leaf
            for leaf in self.page.leaves
            if frames[leaf] > DECLARED_FRAME or "a" not in (tags[parents[leaf]], tags[parents[parents[leaf]]])
        ]

    def is_paged(self, start: int, stop: int) -> bool:
        """Whether a link to the next page is inside this range, or soon after it."""
        reach = NEAR + 0.3 * self.mass(start, stop)
        return any(start < pager and self.mass(stop, pager) < reach for pager in self.pagers)

    def own_mass(self, start: int, stop: int) -> float:
        """The mass of the body's plain texts: not its pictures, nor the short words of links and controls."""
        return self._own[bisect_left(self.items, stop)] - self._own[bisect_left(self.items, start)]

    @cached_property
    def _own(self) -> list[float]:
        tags, parents = self.page.tags, self.page.parents

        def is_plain(item: int, value: str) -> bool:
            around = tags[parents[item]], tags[parents[parents[item]]]
            return tags[item] == TEXT and (len(value) > MENU_ENTRY or _CONTROLS.isdisjoint(around))

        steps = zip(self.items, self.values, pairwise(self._body), strict=True)
        return [
            0.0,
            *accumulate(b - a if b > a and is_plain(item, value) else 0 for item, value, (a, b) in steps),
        ]

    def _body_totals(self) -> list[float]:
        frames, hidden_by, veils = self.frames, self.page.hidden_by, self._veils
        pairs = zip(self.items, self.masses, strict=True)
        return [
            0.0,
            *accumulate(
                [mass if frames[item] == 1 and hidden_by[item] in veils else 0 for item, mass in pairs]
            ),
        ]

    def _find_frames(self) -> None:
        page = self.page
        declared = {node for tag in FRAME_TAGS for node in page.by_tag.get(tag, ())}
        declared -= {node for node in declared if self._is_of_content(node)}
        named = {node for name in filter(_names_frame, page.by_class) for node in page.by_class[name]}
        for node, attributes in compress(enumerate(page.attributes), page.attributes):
            if "role" in attributes and attributes["role"] in _FRAME_ROLES:
                declared.add(node)
            elif attributes.get("aria-hidden") == "true" or (
                "id" in attributes and _names_frame(attributes["id"] or "")
            ):
                named.add(node)
        named -= {node for node in named if self._is_list_wrapper(node)}
        declared -= {node for node in declared if self._holds_page(node)}
        declared |= {self.footer, *self.notices} - {NOWHERE}
        self._mark(declared, DECLARED_FRAME, self.totals[-1])
        # A list of cookies may well be longer than the page that it lies over.
        overlays = {node for node in named if _OVERLAY.search(page.get(node, "class") + page.get(node, "id"))}
        self._mark(overlays if self.title != NOWHERE else set(), NAMED_FRAME, self.totals[-1])
        self._mark(named, NAMED_FRAME, LAYOUT * self._body_totals()[-1])

    def _holds_page(self, node: int) -> bool:
        """Whether an unclosed header, or a misused <aside> or <nav>, has most of what the page says."""
        page, stop = self.page, self.page.ends[node]
        if page.tags[node] not in _MISUSED or self.mass(node, stop) < LAYOUT * self.totals[-1]:
            return False
        if page.tags[node] == "nav" and not NOWHERE < self.title < node:
            return False  # a site's menu may say more than its page does
        plain = [at for at in range(len(self.items)) if not self.is_menu_entry(at)]
        inside = sum(self.masses[at] for at in plain if node < self.items[at] < stop)
        return inside > max(MOST_OF_PAGE * sum(self.masses[at] for at in plain), 2 * NEAR)

    def _is_list_wrapper(self, node: int) -> bool:
        """Whether it is named after the paging or filtering of the cards that it holds."""
        page, stop = self.page, self.page.ends[node]
        if not any(word in page.get(node, "class").lower() for word in ("paginat", "pager", "filter")):
            return False
        if any(
            page.tagged("a", one, page.ends[one])
            for tag in ("h2", "h3")
            for one in page.tagged(tag, node, stop)
        ):
            return True
        return len(page.tagged("img", node, stop)) > 3 and not page.tagged("input", node, stop)

    def _is_of_content(self, node: int) -> bool:
        """Whether it is the <header> or <footer> of an article or of the main part, and not the site's."""
        tags = self.page.tags
        owners = ("article", "main", "section", "li") if tags[node] == "header" else ("article", "li")
        return tags[node] in ("header", "footer") and any(
            tags[n] in owners for n in self.page.ancestors(node)
        )

    def _mark(self, nodes: set[int], weight: float, most: float) -> None:
        page = self.page
        for node in sorted(nodes):
            stop = page.ends[node]
            is_layout = page.tags[node] in ("html", "body") or bool(page.tagged("main", node, stop))
            is_layout = is_layout or (node < self.title < stop and page.tags[node] != "header")
            if self.frames[node] == 1 and not is_layout and self.mass(node, stop) <= most:
                self.frames[node:stop] = [one if one < weight else weight for one in self.frames[node:stop]]


@cached
def frames(page: Page) -> list[float]:
    """For each node, 1, or less if it is in a menu, footer or sidebar."""
    return PageContent(page).frames
