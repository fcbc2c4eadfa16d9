"""Which of a record's many links and images are worth a column."""

import re
from collections import Counter

from synth.web.fields.column import WebColumn, is_control
from synth.web.page import HEADINGS, Page
from synth.web.page import link as link_of

SMALL = 48
"""Pixels. A picture no wider is an icon or an avatar."""

_FILE = re.compile(r"\.(?:pdf|docx?|xlsx?|csv|zip|pptx?|txt)(?:$|[?#])", re.IGNORECASE)
_SHARING = re.compile(
    r"share|intent/|/pin/|cart|login|sign-?in|wishlist|compare|delete|remove|^tel:|^mailto:\?", re.IGNORECASE
)
_EMBLEM = re.compile(r"avatar|icon|emoji|flag|rating|\bstars?\b|badge|sprite|swatch", re.IGNORECASE)
_PERSON = re.compile(r"/[@~]|/(?:u|users?|members?|profiles?|authors?)/")
_TOPIC = re.compile(r"/(?:tags?|tagged|category|categories)/[^/]+/?$")
_SITE = re.compile(r"^(?:[a-z]+:(?://[^/]*|.*))?")


def best_links(page: Page, columns: list[WebColumn], texts: list[WebColumn]) -> list[WebColumn]:
    """The record's own link, and then those that are values themselves: a file, a firm's own site."""

    def worth(column: WebColumn) -> float:
        if column.sample[0].startswith(("mailto:", "tel:")):
            return 0
        if all(map(_TOPIC.search, column.sample)):
            return 0.3 * column.distinct
        if not (owner := column.owner):
            return column.distinct * (0.6 if is_control(page, column.lineage(page, whole=False)) else 1.0)
        is_heading = not HEADINGS.isdisjoint(page.tags[node] for node in owner.lineage(page, whole=False))
        words = min(owner.length, 40) / 40 + 0.3 * (owner.shape == "words")
        return column.distinct * (1 + words + is_heading)

    kept: list[WebColumn] = []
    found = [column for column in columns if column.read == "link" and column.distinct > 1]
    for column in found:
        column.owner = _text_of(page, column, texts)
    for column in sorted(found, key=worth, reverse=True):
        if column.sample[0].startswith("tel:") and column.owner:
            continue  # the number is in its own column
        if not kept or (_is_value(column, kept[0]) and not any(_leads_within(column, one) for one in kept)):
            kept.append(column)
    return kept


def leads_to_records(link: WebColumn) -> bool:
    """Whether each leads to a page of its own, and not to a basket or a way to share."""
    return link.distinct > 0.9 * len(link.values) and not any(map(_SHARING.search, link.sample))


def _is_value(link: WebColumn, main: WebColumn) -> bool:
    """Whether a second link is worth a column. One to the page of an author or a category is not."""
    if 2 * sum(bool(_FILE.search(url)) for url in link.sample) > len(link.sample):
        return True
    is_written = link.owner and (link.cell is None or link.owner.sample[0] in link.sample[0])
    if is_written or any(map(_SHARING.search, link.sample[:3])):
        return False
    sites, own = ({_SITE.findall(url)[0] for url in one.sample} for one in (link, main))
    is_cell = link.cell is not None and link.cell != main.cell
    is_rival = not main.owner and link.distinct >= main.distinct and sites.isdisjoint(own)
    return (
        (is_cell and not link.owner)
        or is_rival
        or (2 * len(sites) > len(link.sample) and sites.isdisjoint(own))
    )


def _text_of(page: Page, link: WebColumn, texts: list[WebColumn]) -> WebColumn | None:
    """The text column that a link column is the link of."""
    row, node = next(iter(link.nodes.items()))
    inside = [
        text
        for text in texts
        if row in text.nodes
        and (
            node <= text.nodes[row] < page.ends[node] or text.nodes[row] <= node < page.ends[text.nodes[row]]
        )
    ]
    return max(
        inside,
        key=lambda text: (text.distinct, len(text.values[row])),
        default=None,
    )


def _leads_within(link: WebColumn, other: WebColumn) -> bool:
    """Whether a link mostly leads to the other's page or a part of it, such as its comments."""
    by_path = len({url.partition("?")[0] for url in other.sample}) > 1  # then a query only tracks the click
    pairs = [(url, other.values[row]) for row, url in link.values.items() if row in other.values]
    bare = [[url.partition("#")[0].partition("?" if by_path else "#")[0] for url in pair] for pair in pairs]
    return 2 * sum(own.startswith(theirs) for own, theirs in bare) > len(link.values)


def best_images(page: Page, columns: list[WebColumn], links: list[WebColumn], size: int) -> list[WebColumn]:
    """The record's own picture, if it has one. Icons recur, and an avatar leads to its user."""

    def is_own(image: WebColumn) -> bool:
        row, node = next(iter(image.nodes.items()))
        usual = max(Counter(image.values.values()).values())  # the one that stands for no picture
        if image.distinct <= max(1, 0.25 * size) or image.distinct < 0.7 * (len(image.values) - usual):
            return False
        names = (page.get(other, "class") for other in (node, page.parents[node]))
        width = page.get(node, "width")
        if _EMBLEM.search(" ".join(names)) or (width.isdecimal() and 1 < int(width[:4]) <= SMALL):
            return False
        if all(_EMBLEM.search(url.rpartition("/")[2]) or "/star" in url for url in image.sample):
            return False
        around = next(filter(None, (link_of(page, other) for other in page.ancestors(node, 3))), "")
        return not (_PERSON.search(around) and links and around != links[0].values.get(row))

    found = [column for column in columns if column.read == "image" and is_own(column)]
    return sorted(found, key=lambda column: -column.distinct)[:1]
