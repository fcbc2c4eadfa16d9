"""The named features of a list: its shape, its place, and what its words say that it is for."""

import re
from functools import lru_cache
from math import log2

from synth.ranking import Features
from synth.values.money import FIND_CURRENCY
from synth.web.page import COLONS, Page, could_be_label, spread
from synth.web.program import Record
from synth.web.records.content import MENU_ENTRY, PageContent
from synth.web.records.listing import Listing

MOSTLY_MENU = 0.7
"""With this share of its mass in such links, a list is a menu in groups, whatever heads each group."""
LONG_MENU = 40
"""Past this many, more links are little more evidence."""
LONGEST_LEGEND = 15
MOST_CARDS = 10

_COUNT = re.compile(r"\((?!(?:19|20)\d\d\))[\d,.]+\)")
_STRESSED = frozenset({"th", "b", "strong"})
_DIGIT = re.compile(r"\d")


def list_features(content: PageContent, listing: Listing, sample: list[Record]) -> Features:
    """The features that `weights` has factors for, but those of how the records are cut."""
    page, purpose = content.page, _purpose(content, listing, sample)
    size = len(listing.records) // len(page.children(0))
    return {
        "one_column": listing.columns < 2,
        "two_columns": listing.columns == 2,
        "two_records": size == 2,
        "three_records": size == 3,
        "four_records": size == 4,
        "groups": listing.extent == "node" and _are_groups(page, sample),
        "depth": len(page.ancestors(sample[0].first)),
        **purpose,
        **_place(content, sample[0].first, sample[-1].stop),
    }


def _are_groups(page: Page, sample: list[Record]) -> bool:
    """Whether each is a caption and then one or more like cards, as the days of a calendar are."""
    sizes, kinds = set(), set()
    for record in sample:
        caption, *cards = page.children(record.first)[:MOST_CARDS] or [0]
        if (
            not cards
            or len(page.leaves_in(caption, page.ends[caption])) != 1
            or page.tagged("a", caption, cards[0])
        ):
            return False
        if any(len(page.leaves_in(card, page.ends[card])) < 2 for card in cards):
            return False
        sizes.add(len(cards))
        kinds |= {(page.tags[card], page.classes[card][:1]) for card in cards}
    return (
        len(sizes) > 1 and len(kinds) == 1 and bool(kinds.pop()[1]) and bool(page.tagged("a", *sample[0][:2]))
    )


def _place(content: PageContent, start: int, stop: int) -> Features:
    """Where a range of nodes lies among the page's landmarks."""

    def misses(nodes: list[int]) -> bool:
        return bool(nodes) and not any(node < stop and start < content.page.ends[node] for node in nodes)

    return {
        "away_from_pager": bool(content.pagers) and not content.is_paged(start, stop),
        "outside_main": misses(content.mains),
        "above_title": stop <= content.title,
        "beside_subject": misses(content.subjects),
    }


def _purpose(content: PageContent, listing: Listing, sample: list[Record]) -> Features:
    """The features that say it is a menu, help for customers, or goods. A menu is also marked as one."""
    page, values = content.page, content.values
    records = [content.items_in(start, stop) for start, stop, _ in spread(sample, 6)]
    entries = _note_menu(content, listing, records)
    first, stop = sample[0].first, sample[0].stop
    listing.linked &= listing.columns < 3 or len(page.tagged("a", first, stop)) > 1  # a card may be one link
    if listing.linked and listing.length < 40:
        listing.columns = min(listing.columns, 1)
        links = len(listing.records) * max(1, entries / len(records))
        return {
            "unpriced": True,
            "short_links": listing.length < 25,
            "links_above_title": sample[-1].stop <= content.title,
            "many_links": max(0.0, log2(links / LONG_MENU)),
        }
    if 2 * sum(_is_question(content, own[0]) for own in records if own) > len(records):
        return {"questions": True}
    if _are_facts(page, sample):
        return {"labelled_lines": True}
    if len(listing.records) <= LONGEST_LEGEND and all(_is_explained_sign(content, own) for own in records):
        return {"legend": True}
    priced = sum(any(is_price(values[at]) for at in own) for own in records)
    if 2 * priced > len(records):
        return {}
    start, stop, _ = sample[len(sample) // 2]
    leads_on = page.tags[start - 1] in ("tr", "tbody", "table") or page.tagged("a", start - 2, stop)
    return {"unpriced": True, "unlinked": not leads_on}


@lru_cache(maxsize=20_000)
def is_price(text: str) -> bool:
    """Whether a text is a price, or the sign of one."""
    return len(text) < 20 and bool(FIND_CURRENCY.search(text))


def _note_menu(content: PageContent, listing: Listing, records: list[range]) -> int:
    """How many of the records' items are a menu's. Also settles whether the listing is only links."""
    values, masses = content.values, content.masses
    items = [at for record in records for at in record]
    entries = [
        at for at in items if content.is_menu_entry(at) and not _DIGIT.search(_COUNT.sub("", values[at]))
    ]
    filters = sum(
        len(own) == 2 and len(values[own[0]]) <= 2 * MENU_ENTRY and bool(_COUNT.fullmatch(values[own[1]]))
        for own in records
    )
    is_entries = sum(masses[at] for at in entries) > MOSTLY_MENU * sum(masses[at] for at in items)
    if filters >= 0.8 * len(records) or (is_entries and listing.columns < 3):
        listing.linked, listing.length = True, min(listing.length, 20)
    return len(entries)


def _are_facts(page: Page, sample: list[Record]) -> bool:
    """Whether the records have one of a few labels in turn, and so are the fields of larger records."""
    texts = (page.leaves_in(start, min(stop, start + 6)) for start, stop, _ in sample)
    leaves = [own[len(own) == 2 and not page.text(own[0]).endswith(COLONS)] for own in texts if own]
    labels = [text for text in map(page.text, leaves) if text.endswith(COLONS)] or _row_labels(page, sample)
    return len(labels) > 0.8 * len(sample) and 1 < len(set(labels)) <= len(labels) / 2


def _row_labels(page: Page, sample: list[Record]) -> list[str]:
    """The first cells of rows of two, where they are stressed and the rows are in several tables."""
    if page.tags[sample[0].first] != "tr" or len({page.parents[one.first] for one in sample}) < 3:
        return []
    pairs = (cells for one in sample if len(cells := page.children(one.first)) == 2)
    stressed = (first for first, _ in pairs if not _STRESSED.isdisjoint(page.tags[first : page.ends[first]]))
    return list(filter(could_be_label, map(page.text, stressed)))


def _is_explained_sign(content: PageContent, items: range) -> bool:
    """Whether a record is a few capitals or a symbol, and then only words that say what that means."""
    sign, *others = [content.values[at] for at in items] or [""]
    is_sign = 0 < len(sign) <= 4 and sign == sign.upper() and not _DIGIT.search(sign)
    return is_sign and sum(len(text) > 1 for text in others) == 1 and not _DIGIT.search(others[-1])


def _is_question(content: PageContent, at: int) -> bool:
    """Whether an item is a question with no page of its own. One that has is a forum's topic."""
    page = content.page
    return content.values[at].endswith(("?", "？")) and not any(
        page.get(node, "href").partition("#")[0] for node in page.ancestors(content.items[at], 4)
    )
