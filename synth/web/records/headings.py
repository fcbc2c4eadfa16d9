"""What a page calls a list: its caption, its accessible name, or the heading over it."""

from bisect import bisect_right
from collections.abc import Sequence

from synth.web.page import HEADINGS, NOWHERE, Page, cached, common_ancestor, tidy
from synth.web.program import Record
from synth.web.records import wording

LONGEST = 120
NAMED_LEVELS = 4
"""Elements around a list whose caption or label is still the list's own."""


def heading_of(page: Page, records: Sequence[Record]) -> str:
    """The list's heading, or "". For the page as one record, that is its title."""
    first = records[0].first
    if page.tags[first] == "html":
        titles = filter(None, map(page.text, page.tagged("h1", first, page.ends[first])))
        return next(titles, page.title)[:LONGEST]
    if name := suggesting(page, first):
        return name
    holder = common_ancestor(page, page.parents[first], records[-1].first)
    heading = heading_over(page, records)
    for node in (holder, *page.ancestors(holder, NAMED_LEVELS - 1)):
        if name := _own_name(page, node):
            return name[:LONGEST]
        if node < heading:
            break
    return "" if heading == NOWHERE else page.text(heading)[:LONGEST]


def heading_over(page: Page, records: Sequence[Record]) -> int:
    """The nearest heading before the records that stands over them all, or NOWHERE."""
    first, last = records[0].first, records[-1].first
    headings = _headings(page)
    # A list in sections has more headings among its records, and its own outranks those.
    among = (node for node in headings if first < node < last and not _is_in(records, node))
    rank = min((page.tags[node] for node in among), default="h7")
    for node in reversed(headings):
        if page.ends[node] <= first and page.tags[node] < rank and _reaches(page, node, first):
            return node
    return NOWHERE


def suggesting(page: Page, first: int) -> str:
    """The words just before a record if they open a list of suggestions, or ""."""
    text = page.text_before(first)
    return text if wording.SUGGESTING.fullmatch(text) else ""


def has_heading(page: Page, start: int, stop: int) -> bool:
    return not HEADINGS.isdisjoint(page.tags[start:stop])


@cached
def _headings(page: Page) -> list[int]:
    return sorted(node for tag in HEADINGS for node in page.by_tag.get(tag, ()) if page.text(node))


def _is_in(records: Sequence[Record], node: int) -> bool:
    at = bisect_right(records, node, key=lambda record: record.first)
    return node < records[at - 1].stop


def _reaches(page: Page, heading: int, node: int) -> bool:
    """Whether a heading may be for a later node. One in a card or a section of its own is for that alone."""
    closed = [other for other in page.ancestors(heading) if page.ends[other] <= node]
    if any(page.tags[other] in ("nav", "aside", "footer", "li", "tr") for other in closed):
        return False
    if not closed or page.tags[heading] == "h1":
        return True
    start, stop = closed[-1], page.ends[closed[-1]]
    is_card = any(page.tags[other] in ("article", "a") for other in closed)
    is_last_word = len(page.leaves_in(page.ends[heading], stop)) <= 3
    return is_last_word and not is_card and len(page.tagged(page.tags[heading], start, stop)) == 1


def _own_name(page: Page, node: int) -> str:
    """The name that an element is given by a caption, a summary or an ARIA label, or ""."""
    label = page.by_id.get(page.get(node, "aria-labelledby").partition(" ")[0] or None)
    children = page.children(node) if page.tags[node] in ("table", "figure", "details") else ()
    captions = (child for child in children if page.tags[child] in ("caption", "figcaption", "summary"))
    found = next(captions, label)
    return page.text(found) if found else tidy(page.get(node, "aria-label"))
