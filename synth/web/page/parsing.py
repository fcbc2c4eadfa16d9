"""HTML text to a Page, with the tree that a browser would build."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from synth.collector import paused
from synth.errors import InputError
from synth.web.page.footnotes import without_marks
from synth.web.page.frozen import with_rows_whole
from synth.web.page.links import absolute
from synth.web.page.panels import with_panels_open
from synth.web.page.streaming import put_in_place
from synth.web.page.styles import hide_by_style
from synth.web.page.tree import (
    BLOCKS,
    DOCUMENT,
    DRAWING,
    NOWHERE,
    TEXT,
    Attributes,
    Page,
    is_visible,
    tidy,
    word_set,
)

MAX_NODES = 3_000_000
MAX_DEPTH = 2_000
MAX_ATTRIBUTES = 2_000
"""On one tag. Lexbor compares each with all of those before it."""

_LONGEST_CLASS = 200
_HARMLESS_TAGS = 20_000
"""So few tags parse quickly however they nest, so they need no check beforehand."""
_OPAQUE = word_set(
    "script style svg title template textarea iframe noembed noframes canvas video audio datalist select"
)
_HIDING_CLASSES = frozenset(
    {
        "hidden",
        "hide",
        "d-none",
        "is-hidden",
        "u-hidden",
        "invisible",
        "sortkey",
        "headerlink",
        "w-condition-invisible",
        "ng-hide",
    }
)
_SPOKEN_CLASS = re.compile(
    r"(?:[\w-]*[-_])?(?:sr-?only|sr-text|assistive-text|a11y-(?:text|hidden)|visually-?_?hidden|screen-?_?reader(?:-text|-only)?|off-?screen|show-for-sr)"
    r"(?:[-_][\w-]*)?|element-invisible|clipped"
    r"|(?:sm|md|lg):hidden|d-(?:sm|md|lg)-none|visible-xs(?:-\w+)?",  # a copy for phones
    re.IGNORECASE,
)
_MAY_HIDE = re.compile("hid|none|visib|sr|screen|assist|a11y|clipped|sortkey|headerlink")
"""Part of each of those. Most classes have none, and need no closer look."""
# Utility classes hide a thing on a phone and show it on a wider screen.
_SHOWING_CLASS = re.compile(
    r"(?!.*(?:hover|focus|print|dark)).+:!?(?:block|flex|grid|inline|table|contents|line-clamp|not-sr-only|visible).*|d-(?:sm|md|lg|xl)-(?!none).*"
)
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_NO_ATTRIBUTES: Attributes = {}


def _closed_element(depth: int) -> str:
    """A pattern for an element that is closed, as is all that it holds, down to so many levels."""
    inner = "|" + _closed_element(depth - 1) if depth > 1 else ""
    return (
        rf"<(?P<level{depth}>[a-z][a-z\d]*+)(?:\s[^<>]*+)?>"
        rf"(?:[^<]++|<(?:br|img)\b[^<>]*+>{inner})*+</(?P=level{depth})>"
    )


# Most of a page is small closed elements, which one match passes over.
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea)\b.*?(?:</\1|\Z)"
    rf"|(?P<closed>{_closed_element(4)})|<(?P<closing>/?)(?P<name>[a-z][^\s/<>]*+)[^<>]*?(?P<empty>/?)>",
    re.IGNORECASE | re.DOTALL,
)
_CROWDED_TAG = re.compile(
    rf"""<[\w-]+(?:\s+[\w:-]+(?:=(?:"[^"]*"|'[^']*'|[^\s>]*))?+){{{MAX_ATTRIBUTES}}}\s"""
)
_VOID = word_set("area base br col embed frame hr img input link meta param source track wbr")
_ENDS_ITS_LIKE = frozenset(["a", "dd", "dt", "li", "option", "p", "td", "th", "tr"])
_FORMATTING = word_set("b big code em font i nobr s small strike strong tt u")
_SCOPES = frozenset(["dl", "ol", "table", "ul"])


@paused()
def parse(html: str, url: str = "") -> Page:
    """The page as a reader takes it. `Page.as_written` has it as it came.

    Streamed parts are in their slots, records' panels are open, rows are whole and footnote marks are gone.
    """
    tag_count = html.count("<")
    if tag_count > MAX_NODES and tag_count - min(html.count("</"), tag_count // 2) > MAX_NODES:
        raise _too_many()
    if any(_CROWDED_TAG.match(html, start) for start in _long_tags(html)):
        raise InputError(
            f"A tag on the page has over {MAX_ATTRIBUTES:,} attributes, the most that Colsmith reads. "
            "Save the page, and delete that tag."
        )
    if tag_count > _HARMLESS_TAGS or _could_multiply(html, tag_count):
        _check_growth(html)
    tree = LexborHTMLParser(html)
    page = written = _page(tree, url)
    if "template" in page.by_tag and 'id="S:' in html and put_in_place(tree):
        page = _page(tree, url)
    page = without_marks(with_rows_whole(with_panels_open(page)), "super" in html)
    if page is not written:
        page.original = written
    return page


def _page(tree: LexborHTMLParser, url: str) -> Page:
    page = Page(url, url, "", [DOCUMENT], [NOWHERE], [1], [_NO_ATTRIBUTES], [()], [""], [NOWHERE])
    _number(tree.root, page)
    hide_by_style(page)
    base = next(filter(None, (page.get(node, "href") for node in page.by_tag.get("base", ()))), "")
    url = url or _own_address(page)
    page.base = absolute(url, base) or url
    return page


def _own_address(page: Page) -> str:
    """The URL that a saved page gives as its own, or ""."""
    tags = (("link", "rel", "canonical", "href"), ("meta", "property", "og:url", "content"))
    addresses = (
        absolute("", page.get(node, holder))
        for tag, attribute, value, holder in tags
        for node in page.by_tag.get(tag, ())
        if value in (page.get(node, attribute) or page.get(node, "name")).lower().split()
    )
    return next((address for address in addresses if address.lower().startswith(("http://", "https://"))), "")


def _too_many() -> InputError:
    return InputError(
        f"The page has over {MAX_NODES:,} nodes, the most that Colsmith reads. Use a shorter page."
    )


def _too_deep() -> InputError:
    return InputError(
        f"The page nests elements over {MAX_DEPTH:,} deep, the most that Colsmith reads. "
        "Save it from the browser and use that file."
    )


def _long_tags(html: str) -> Iterator[int]:
    """Where a tag may start that has room for too many attributes: before a stretch in which none does."""
    reached = 0
    for at in range(0, len(html), MAX_ATTRIBUTES):
        if html.find("<", at, at + MAX_ATTRIBUTES) < 0:
            if (start := html.rfind("<", reached, at)) >= 0:
                yield start
            reached = at


def _could_multiply(html: str, tag_count: int) -> bool:
    """Whether enough tags are left open to need a check. Most pages close about as many as they open."""
    unclosed = tag_count - 2 * html.count("</")
    return 4 * unclosed > tag_count and unclosed * tag_count > MAX_NODES


def _check_growth(html: str) -> None:
    """Estimates the tree from the tags, since two kinds of page take Lexbor quadratic time.

    One is deep nesting. The other leaves many different formatting tags open, all of which the
    HTML standard has it copy into each paragraph that follows.
    """
    stack: list[str] = []
    opened: Counter[str] = Counter()
    unclosed: dict[str, None] = {}
    copies = 0
    for match in _TAG.finditer(html):
        closed, closing, name, empty = match.group("closed", "closing", "name", "empty")
        if closed and unclosed:
            if "<td" in closed.lower():
                unclosed.clear()
            elif (copies := copies + len(unclosed) * closed.count("</")) > MAX_NODES:
                raise _too_many()
        if not name or (name := name.lower()) in _VOID or (empty and opened["svg"]):
            continue
        if name in _FORMATTING:
            if not closing:
                unclosed[match[0]] = None
            elif unclosed:
                unclosed.popitem()
        elif name in ("td", "th"):
            unclosed.clear()
        elif (copies := copies + len(unclosed)) > MAX_NODES:
            raise _too_many()
        if opened[name] and (closing or (name in _ENDS_ITS_LIKE and _in_scope(name, stack))):
            while (top := stack.pop()) != name:
                opened[top] -= 1
            opened[name] -= 1
        if not closing:
            stack.append(name)
            opened[name] += 1
            if len(stack) > MAX_DEPTH:
                raise _too_deep()


def _in_scope(name: str, stack: list[str]) -> bool:
    return next(tag for tag in reversed(stack) if tag == name or tag in _SCOPES) == name


def _read_classes(value: str) -> tuple[tuple[str, ...], str]:
    """A class attribute's names, and "hidden", "spoken" (for screen readers only) or ""."""
    names = tuple(dict.fromkeys(value.split()))
    if len(value) > _LONGEST_CLASS:
        names = tuple(name for name in names if len(name) <= _LONGEST_CLASS)
    if not _MAY_HIDE.search(value.lower()):
        return names, ""
    hides = "hidden" * (not _HIDING_CLASSES.isdisjoint(names)) or "spoken" * any(
        map(_SPOKEN_CLASS.fullmatch, names)
    )
    return names, "" if hides and any(map(_SHOWING_CLASS.fullmatch, names)) else hides


def _number(node: LexborNode | None, page: Page) -> None:
    """Fills the page's arrays in one walk. It is the hottest loop of Extract, hence the local names."""
    tags, parents, ends, pieces, hidden_by = page.tags, page.parents, page.ends, page.pieces, page.hidden_by
    attributes, classes, leaves = page.attributes, page.classes, page.leaves
    known_classes: dict[str | None, tuple[tuple[str, ...], str]] = {None: ((), "")}
    known_tags: dict[int, str] = {}
    above: list[LexborNode] = []
    names: tuple[str, ...]
    parent, count, gap = 0, 1, ""
    while True:
        if node is None:
            ends[parent] = count
            if not above:
                return
            if tags[parent] in BLOCKS:
                gap = " "
            node, parent = above.pop().next, parents[parent]
            continue
        if (tag := known_tags.get(node.tag_id)) is None:
            name = node.tag or "-"  # that of a text or a comment starts with a dash
            tag = known_tags[node.tag_id] = "" if name[0] == "-" else name
        if not tag:
            text = node.text_content
            node = node.next
            if not text:
                continue
            if text.isspace() or not (text.isascii() or is_visible(text)):
                gap = " " if text.isascii() else " " + text  # no-break spaces may be an indent
                continue
            if tags[-1] == TEXT and parents[-1] == parent:  # only a comment divides the two
                pieces[-1] += gap + text
                gap = ""
                continue
            leaves.append(count)
            tags.append(TEXT)
            parents.append(parent)
            attributes.append(_NO_ATTRIBUTES)
            classes.append(())
            pieces.append(gap + text)
            hidden_by.append(hidden_by[parent])
        else:
            own = node.attributes
            names, hider = (), hidden_by[parent]
            if own or tag == "noscript":
                value = own.get("class")
                if (read := known_classes.get(value)) is None:
                    read = known_classes[value] = _read_classes(value or "")
                names, hides = read
                if hides or "hidden" in own or tag == "noscript" or ("style" in own and _hides(own["style"])):
                    hider = count
                    page.hidden.append(count)
                    if hides == "spoken":
                        page.screen_reader_only.add(count)
            tags.append(tag)
            parents.append(parent)
            attributes.append(own)
            classes.append(names)
            pieces.append(" " if tag in BLOCKS else gap)
            hidden_by.append(hider)
            inner = _keep_source(node, count, own, page) if tag in _OPAQUE else node.first_child
            if inner is None:
                node = node.next
            else:
                above.append(node)
                node, parent = inner, count
                if len(above) > MAX_DEPTH:
                    raise _too_deep()
        count += 1
        ends.append(count)
        gap = ""
        if count > MAX_NODES:
            raise _too_many()


def _hides(style: str | None) -> bool:
    return bool(style and _HIDING_STYLE.search(style))


def _keep_source(node: LexborNode, number: int, attributes: Attributes, page: Page) -> LexborNode | None:
    """Notes what an element holds that is not shown as text. Returns None: it has no child to number."""
    if node.tag == "svg":
        for inner in islice(node.traverse(), 1, 4):
            own = inner.attributes
            if outline := own.get("href") or own.get("xlink:href") or own.get("d"):
                attributes[DRAWING] = outline[-40:]
                break
    elif node.tag == "title":
        page.title = page.title or tidy(node.text())
    elif node.tag == "style" or attributes.get("type") == "application/ld+json":
        page.sources[number] = node.text()
    return None
