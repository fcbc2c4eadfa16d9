"""The columns of detail pages: what they say of their subject, without the site around it."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import islice

from synth.values.letters import Pattern, is_word
from synth.web.fields.candidates import candidate_columns
from synth.web.fields.column import WebColumn, is_control
from synth.web.fields.column_labels import subheading
from synth.web.fields.pruning import prune
from synth.web.page import HEADINGS, NOWHERE, Page
from synth.web.program import Scope
from synth.web.records import AD_CLASS, ListFinder, are_labelled, pages_with

MOST_COLUMNS = 60
"""Past these, columns without a label come from what surrounds the subject."""
MOST_INNER_LISTS = 30
ABOVE_TITLE = 6
"""Texts. A brand, a date or a section stands this close above a title, and the site's banner further up."""
BELOW_TITLE = 25
"""Texts. Further down, a link or a heading with no label leads to something else."""
TEMPLATE = 0.75
"""A text on this share of the pages is the template's."""

_WORD = Pattern(r"\w+")
_ACTION = re.compile(r"(?:see|read|find|view|show|write|compare|add) (?:more|all|an?|to|other)\b", re.I)
_ELSEWHERE = re.compile(
    r"(?<![a-z])(?:breadcrumbs?|related|similar|recommend\w*|also|carousel|newsletter|comments|seo)"
    rf"(?![a-z])|{AD_CLASS}",
    re.IGNORECASE,
)


def subject_columns(finder: ListFinder, scope: Scope) -> tuple[list[WebColumn], list[WebColumn]]:
    """Every column of pages that are a record each, and those to keep: none, if they have no facts."""
    page, counts, size = finder.page, pages_with(finder), len(scope.records)
    titles = {
        row: node
        for row, (start, stop, _) in enumerate(scope.records)
        if (node := _title(finder, start, stop, counts, size))
    }
    found = candidate_columns(scope, _surroundings(finder, counts, [*titles.values()]))
    columns = [
        column
        for column in prune(scope, found, False)
        if (_is_labelled(column) and len(column.values) < size)
        or (column.distinct > 1 and 2 * len(column.values) >= size)
    ]
    texts = [column for column in columns if column.is_text]
    title = next((column for column in texts if _is_inside(page, column, titles)), None)
    if title:
        title.label = "Title"
    facts = {one for one in texts if not _is_template(one, counts, size) and _is_fact(finder, one, titles)}
    kept = [column for column in columns if column.read == "image" or facts & {column, column.owner}]
    kept = [column for at, column in enumerate(kept) if at < MOST_COLUMNS or _is_labelled(column)]
    return found, kept if len(facts) > 1 else []


def _title(finder: ListFinder, start: int, stop: int, counts: Counter[str], pages: int) -> int | None:
    """A page's most important heading that is its own, and not the site's."""
    page = finder.page
    for tag in ("h1", "h2", "h3"):
        for node in page.tagged(tag, start, stop):
            is_own = any(counts[page.text(leaf)] < pages for leaf in page.leaves_in(node, page.ends[node]))
            if (
                is_own
                and page.hidden_by[node] == NOWHERE
                and (tag == "h1" or finder.content.frames[node] == 1)
            ):
                return node
    return None


def _is_inside(page: Page, column: WebColumn, titles: dict[int, int]) -> bool:
    inside = (node <= column.nodes.get(row, NOWHERE) < page.ends[node] for row, node in titles.items())
    return 2 * sum(inside) > len(column.nodes)


def _surroundings(finder: ListFinder, counts: Counter[str], titles: list[int]) -> bytearray:
    """A flag for each node that is not about the subject: menus, reviews, related items."""
    page, content = finder.page, finder.content
    nodes = [node for tag in ("nav", "footer") for node in page.by_tag.get(tag, ())]
    nodes += [
        node for node in page.by_tag.get("a", ()) if content.frames[node] < 1 and not _is_by_title(page, node)
    ]
    named = [node for name, nodes in page.by_class.items() if _ELSEWHERE.search(name) for node in nodes]
    named += [node for node, own in enumerate(page.attributes) if _ELSEWHERE.search(own.get("id") or "")]
    for title in titles:
        root, text = page.ancestors(title)[-1], page.text(title)
        above = page.leaves_in(root, title)
        nodes += [leaf for leaf in above if page.text(leaf) == text]  # so that the heading is the copy kept
    ranges = [(node, page.ends[node]) for node in nodes + named if not _holds(node, page.ends[node], titles)]
    for listing in islice(finder.listings(), MOST_INNER_LISTS):
        inside = [(start, stop) for start, stop, _ in listing.records]
        is_linked = 2 * sum(bool(page.tagged("a", *one)) for one in inside) > len(inside)
        is_own = are_labelled(page, listing, counts) or any(_holds(*one, titles) for one in inside)
        if listing.columns > 1 and listing.extent == "node" and is_linked and not is_own:
            ranges += inside
    flags = bytearray(len(page.tags))
    for start, stop in ranges:
        flags[start:stop] = b"\1" * (stop - start)
    return flags


def _holds(start: int, stop: int, titles: list[int]) -> bool:
    return bisect_left(titles, start) < bisect_left(titles, stop)


def _is_by_title(page: Page, node: int) -> bool:
    """Whether a node is in an article's own <header>, which holds its author and its category."""
    return any(
        page.tags[other] == "header" and page.tagged("h1", other, page.ends[other])
        for other in page.ancestors(node, 6)
    )


def _is_labelled(column: WebColumn) -> bool:
    return column.label.endswith((":", "："))


def _is_template(column: WebColumn, counts: Counter[str], pages: int) -> bool:
    """Whether a column varies only because the pages put their menus or labels in different orders."""
    return (
        column.shape == "words"
        and not _is_labelled(column)
        and all(counts[text] > TEMPLATE * pages for text in column.sample)
    )


def _is_fact(finder: ListFinder, column: WebColumn, titles: dict[int, int]) -> bool:
    page, lineage = finder.page, column.lineage(finder.page)
    is_declared = _is_labelled(column) or any(page.get(node, "itemprop") for node in lineage)
    if is_declared or _is_inside(page, column, titles):
        return True
    row, node = next(iter(column.nodes.items()))
    title = titles.get(row, node)
    distance = bisect_left(page.leaves, node) - bisect_left(page.leaves, title)
    if (
        distance < -ABOVE_TITLE
        or node < min(page.ancestors(title, 3), default=0)
        or _echoes(page, column, titles)
    ):
        return False
    if column.label:
        return True
    is_framed = finder.content.frames[node] < 1 and not _is_by_title(page, node)
    is_link = any(page.tags[other] == "a" for other in lineage)
    if is_framed or is_control(page, lineage) or (is_link and any(map(_ACTION.match, column.sample))):
        return False
    return distance <= BELOW_TITLE or not _leads_on(page, column)


def _leads_on(page: Page, column: WebColumn) -> bool:
    """Whether it is a heading, part of a form, or links that no heading makes a field of."""
    node = next(iter(column.nodes.values()))
    tags = {page.tags[other] for other in (node, *page.ancestors(node, 3))}
    linked = sum(len(page.text(link)) for link in page.tagged("a", node, page.ends[node]))
    is_linked = "a" in tags or 2 * linked > len(page.text(node))
    return bool(tags & {"form", *HEADINGS}) or (is_linked and not subheading(page, column))


def _echoes(page: Page, column: WebColumn, titles: dict[int, int]) -> bool:
    """Whether it is a stock phrase with words of the title put in: "Find a used Ford Focus"."""
    words = {row: _words(text) for row, text in column.values.items() if row in titles}
    stock = set.intersection(*words.values()) if len(words) > 1 else set()
    return any(map(is_word, stock)) and 2 * sum(
        own > stock and own - stock <= _words(page.text(titles[row])) for row, own in words.items()
    ) > len(words)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))
