"""The little of CSS that reading a page needs: what its own sheets hide, and how a table's cells look.

Rules are found with one pattern. A full CSS parser takes longer than all the rest of parsing a page.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from synth.web.page.tree import Page, cached

LARGEST = 30
"""Nodes. A larger hidden element is a tab or a panel, which a script shows."""
MOST_RULES = 8
"""A class with more has states, and some of them show it."""
MOST_CLASSES = 100

Declarations = dict[str, str]

_BLOCK = re.compile(r"([^{}]*+)(?:\{([^{}]*+)\}|([{}])|\Z)")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_NONE = re.compile(r"display\s*:\s*none")
_LONE_CLASS = re.compile(r"\s*[a-z\d]*\.([\w-]+)\s*")
_LAST_CLASS = re.compile(r"(?:.*[\s>])?[a-z0-9]*\.([\w-]+)(?: *>? *(t[dh])(?::first-child)?)?")
_STRUCK = re.compile(
    r"(?:(?<![A-Za-z])|(?=[A-Z]))(?i:was|old|oldprice|strike\w*|struck|compare|before|previous|former|msrp|rrp|"
    r"crossed|line-through)(?![a-z])"
)


def hide_by_style(page: Page) -> None:
    """Hides small elements, such as tooltips, as it would for screen readers: apart, but not lost."""
    nodes = {node for name in _hidden_classes(page) for node in page.by_class[name]}
    for node in sorted(nodes):
        stop = page.ends[node]
        if (
            stop - node <= LARGEST
            and page.hidden_by[node] != node
            and len(page.classes[node]) < 3
            and "display" not in page.get(node, "style")
        ):
            page.hidden_by[node:stop] = [max(hider, node) for hider in page.hidden_by[node:stop]]
            page.hidden.append(node)
            page.screen_reader_only.add(node)
    page.hidden.sort()


def declared_style(page: Page, node: int) -> Declarations:
    """What an element's classes, its row's classes and its own `style` declare. Nothing is inherited."""
    rules, found = _rules_by_class(page), Declarations()
    for name in page.classes[page.parents[node]] if page.tags[node] in ("td", "th") else ():
        found |= rules.get((name, True), {})
    for name in page.classes[node]:
        found |= rules.get((name, False), {})
    return found | _declarations(page.get(node, "style"))


def is_styled_struck(page: Page, node: int) -> bool:
    """Whether an element's class or style says that it is struck out, as a former price is."""
    return _says_struck(page.get(node, "class"), page.get(node, "style"))


@cached
def has_styled_struck(page: Page) -> bool:
    """Whether any element of the page is. It has few distinct classes and styles, however long it is."""
    looks = {(own.get("class"), own.get("style")) for own in filter(None, page.attributes)}
    return any(_says_struck(names or "", style or "") for names, style in looks)


@lru_cache(maxsize=1_000)
def _says_struck(names: str, style: str) -> bool:
    return bool(_STRUCK.search(f"{names} {style}"))


def _sheets(page: Page) -> list[str]:
    return [page.sources.get(node, "") for node in page.by_tag.get("style", ())]


def _rules(sheet: str) -> Iterator[tuple[str, str, int]]:
    """Each rule's selectors and body, and how many blocks such as @media it is in."""
    depth = 0
    for selectors, body, brace in _BLOCK.findall(sheet):
        if brace:
            depth += 1 if brace == "{" else -1
        elif body:
            yield selectors, body, depth


def _hidden_classes(page: Page) -> list[str]:
    """Those that a rule outside any @media hides by the class alone, and that no other rule might show."""
    sheet = "".join(_sheets(page))
    # The rules after the last that hides need no reading.
    last = max((match.end() for match in _NONE.finditer(sheet)), default=0)
    rules = _rules(sheet[: sheet.find("}", last) + 1 or None]) if last else ()
    hiding = (selectors for selectors, body, depth in rules if not depth and _NONE.search(body))
    found = (_LONE_CLASS.fullmatch(one) for selectors in hiding for one in selectors.split(","))
    names = list(dict.fromkeys(one[1] for one in found if one and one[1] in page.by_class))
    shown = r"(?![\w-])[^{}]{0,500}\{[^{}]{0,500}display\s*:\s*(?!\s|none)"
    plain = (name for name in names[:MOST_CLASSES] if sheet.count("." + name) <= MOST_RULES)
    return [name for name in plain if not re.search(rf"\.{name}{shown}", sheet)]


@cached
def _rules_by_class(page: Page) -> dict[tuple[str, bool], Declarations]:
    """By a selector's last class, and whether it is for the cells in a row of that class."""
    rules = defaultdict[tuple[str, bool], Declarations](dict)
    for sheet in _sheets(page):
        for selectors, body, _ in _rules(_COMMENT.sub("", sheet)):
            for selector in selectors.split(","):
                if len(selector) < 200 and (match := _LAST_CLASS.fullmatch(selector.strip())):
                    rules[match[1], bool(match[2])].update(_declarations(body))
    return rules


def _declarations(css: str) -> Declarations:
    """In lower case. Of a margin or a padding, only the left is kept."""
    found = {}
    for declaration in css.lower().replace("!important", "").split(";"):
        name, _, value = map(str.strip, declaration.partition(":"))
        if name in ("padding", "margin") and (sides := value.split()):
            name, value = f"{name}-left", sides[3] if len(sides) > 3 else sides[len(sides) > 1]
        found[name.replace("inline-start", "left")] = value
    return found
