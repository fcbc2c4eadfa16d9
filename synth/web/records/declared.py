"""What a page says that it is about: its title's heading, and its schema.org and Open Graph types."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from synth.data.trees import json_ld
from synth.values.letters import Pattern
from synth.web.page import NOWHERE, Page, cached

Thing = dict[str, Any]
"""A JSON-LD object."""

_WORD = Pattern(r"\w+")
_LISTS = frozenset({"CollectionPage", "SearchResultsPage", "DiscussionForumPosting", "QAPage"})
_LIST_TEMPLATES = frozenset({"archive", "blog", "search-results", "template-collection", "template-blog"})
_MOST_HEADINGS = 12
_APART = frozenset({"nav", "footer", "dialog", "aside", "noscript"})
_HOME = re.compile(r"(?:https?://[^/]+)?/?(?:index\.\w+)?")


class Declared(NamedTuple):
    things: list[Thing]
    """The objects at the top of its JSON-LD, and their main entities."""
    types: list[str]
    """One for each of those and for each outermost microdata item, such as "Product"."""
    open_graph: str
    """Such as "article" or "product.group", or ""."""
    template: frozenset[str]
    """The classes of its <body>, by which WordPress and Shopify name the kind of page."""

    @property
    def is_list(self) -> bool:
        is_typed = not _LISTS.isdisjoint(self.types) or self.open_graph in ("product.group", "group")
        return is_typed or not _LIST_TEMPLATES.isdisjoint(self.template)

    @property
    def is_article(self) -> bool:
        """A page of many articles is none itself."""
        articles = sum(one.endswith(("Article", "BlogPosting")) for one in self.types)
        return (articles in (1, 2) or "single-post" in self.template) and not self.is_list


@cached
def declared(page: Page, root: int) -> Declared:
    """For one of a document's pages, by its <html> node."""
    stop = page.ends[root]
    sources = (page.sources.get(node, "") for node in page.tagged("script", root, stop))
    things = [thing for tree in json_ld(filter(None, sources)) for thing in _things(tree)]
    types, reached = [type_of(thing) for thing in things], 0
    for node in [at for at, own in enumerate(page.attributes[root:stop], root) if "itemtype" in own]:
        if node >= reached:
            types.append(name := page.get(node, "itemtype").rpartition("/")[2])
            reached = reached if name.endswith("Page") else page.ends[node]
    template = frozenset(name for node in page.tagged("body", root, stop) for name in page.classes[node])
    return Declared(things, types, meta(page, root, "og:type").rpartition(":")[2].lower(), template)


def type_of(thing: Thing) -> str:
    own = thing.get("@type")
    return str(own[0] if isinstance(own, list) and own else own).rpartition("/")[2]


def meta(page: Page, root: int, name: str) -> str:
    """The content of a <meta> property, or ""."""
    nodes = page.tagged("meta", root, page.ends[root])
    return next((page.get(node, "content") for node in nodes if page.get(node, "property") == name), "")


def _things(data: object, depth: int = 4) -> Iterator[Thing]:
    if isinstance(data, list) and depth:
        for item in data:
            yield from _things(item, depth - 1)
    elif isinstance(data, dict) and depth:
        if "@type" in data:
            yield data
        yield from _things(data.get("@graph") or data.get("mainEntity"), depth - 1)


def words_of(text: str) -> set[str]:
    return set(_WORD.findall(text[:500].casefold()))


def shared_words(one: str, other: str) -> float:
    """From 0 to 1, how nearly two texts have the same words."""
    own, others = words_of(one), words_of(other)
    return 2 * len(own & others) / max(len(own) + len(others), 1)


@cached
def title_of(page: Page, root: int) -> int:
    """The heading that says what a page is about, or NOWHERE. Its first <h1> may be a logo or a dialog's."""
    stop, title = page.ends[root], meta(page, root, "og:title") or page.title

    def merit(node: int) -> float:
        around = page.ancestors(node)
        tags = {page.tags[other] for other in around}
        links = [*page.tagged("a", node, page.ends[node]), *(n for n in around[:2] if page.tags[n] == "a")]
        return (
            (1.0 if page.tags[node] == "h1" else -0.9)
            + 2 * shared_words(page.text(node), title)
            + 0.2 * ("main" in tags)
            - 0.7 * (page.hidden_by[node] != NOWHERE)
            - 1.2 * (not _APART.isdisjoint(tags))
            - 1.2 * any(_HOME.fullmatch(page.get(link, "href") or "#") for link in links)
        )

    headings = (node for tag in ("h1", "h2") for node in page.tagged(tag, root, stop)[:_MOST_HEADINGS])
    merits = {node: merit(node) for node in headings if page.text(node)}
    best = max(merits, key=merits.__getitem__, default=NOWHERE)
    return best if merits.get(best, 0) > 0 else NOWHERE
