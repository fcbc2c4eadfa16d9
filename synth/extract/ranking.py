"""A page's lists that are data: first the one that it is for, and then the others by their scores."""

import heapq
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count, islice
from math import log2

from synth.extract.candidate import PROSE, ListCandidate, can_pick, candidate_of, row_a_page
from synth.extract.kinds import by_kind
from synth.extract.purpose import Purpose, is_page_itself, purpose
from synth.web.page import Page, record_of, table_at
from synth.web.program import find_records
from synth.web.records import ListFinder, Listing, are_details

MOST_TRIED = 200
"""Candidates looked at, however few of them turn out to be lists."""
MOST_RIVALS = 20
"""The best-scored lists, among which is the main one if there is any."""
MOST_UNFIT = 3
DOUBTED = 2.0
"""What a doubt costs again where there is a rival."""
SURE = 4.0
"""With this much evidence that the page is for a list, those with lower scores are not asked."""
FAIR = 2.0
"""With this much, a list beats any suggestions."""
SCORE_WEIGHT = 2.0
"""What each doubling of a list's score counts for, beside that evidence."""


def candidates(page: Page, finder: ListFinder | None = None) -> Iterator[ListCandidate]:
    """The lists of a page, or of joined pages, best first."""
    finder = finder or ListFinder(page)
    lists = _lists(finder)
    if len(page.children(0)) == 1:
        return (candidate for _, candidate in lists)
    return _with_details(finder, lists)


def _with_details(
    finder: ListFinder, lists: Iterator[tuple[Listing, ListCandidate]]
) -> Iterator[ListCandidate]:
    """The lists, with a row a page first if the pages are each about one thing, and else second."""
    best = next(lists, None)
    if best and not are_details(finder, replace(best[0], records=find_records(best[1].rule, finder.page))):
        yield best[1]
        best = None
    yield from row_a_page(finder)
    yield from (candidate for _, candidate in chain([best] if best else [], lists))


def _lists(finder: ListFinder) -> Iterator[tuple[Listing, ListCandidate]]:
    """The lists that share little with a better one, each with its fields. Then any table that is left."""
    found, taken, firsts = _data_lists(finder), set[int](), set[int]()
    seen, unfit = list[Listing](), list[Listing]()
    # A list may turn out to have no fields or no selector, and then another cut of it has its turn.
    while (rivals := _rivals(finder, _again(seen, found, unfit))) and len(unfit) < MOST_UNFIT:
        evidence, listing = rivals[0]
        if candidate := candidate_of(finder, listing):
            yield listing, replace(candidate, purpose=evidence)
            taken |= _leaves(finder.page, listing)
            firsts.update(record.first for record in candidate.records)
            break
        unfit.append(listing)
    others = (one for one in _again(seen, found, unfit) if not is_page_itself(finder.page, one))
    for listing in chain((listing for _, listing in rivals[1:]), others):
        leaves = _leaves(finder.page, listing)
        if 2 * len(taken & leaves) <= len(leaves) and (candidate := candidate_of(finder, listing)):
            yield listing, candidate
            taken |= leaves
            firsts.update(record.first for record in candidate.records)
    for listing in _tables(finder, firsts):
        if candidate := candidate_of(finder, listing):
            yield (
                listing,
                replace(candidate, purpose=Purpose() if taken else purpose(finder.content, listing)),
            )
            taken |= _leaves(finder.page, listing)


def _again(seen: list[Listing], found: Iterator[Listing], unfit: list[Listing]) -> Iterator[Listing]:
    """The lists from the best on, less the unfit. `seen` keeps those that have been found so far."""
    yield from (listing for listing in seen if listing not in unfit)
    for listing in found:
        seen.append(listing)
        yield listing


def _rivals(finder: ListFinder, found: Iterator[Listing]) -> list[tuple[Purpose, Listing]]:
    """The lists that the page may be for, likeliest first and with the evidence."""
    rivals, taken, doubted = list[tuple[Purpose, Listing]](), set[int](), set[int]()
    refused, facts, articles = list[set[int]](), set[int](), set[int]()
    for listing in islice(found, MOST_RIVALS):
        leaves = _leaves(finder.page, listing)
        # Of two ways to cut the same text into records, the score is the better judge.
        if 2 * len(taken & leaves) > len(leaves):
            continue
        if len(leaves & facts) > 0.9 * len(leaves):
            continue  # their labels alone are no list either
        is_recut = any(len(leaves & other) > 0.8 * max(len(leaves), len(other)) for other in refused)
        own = purpose(finder.content, listing, is_recut, is_first=not (refused or rivals))
        # But a list in doubt may be the page's own together with a carousel of the same cards.
        if own.doubts and 2 * len(doubted & leaves) > len(leaves):
            continue
        # Beside an article's chapters, their headings and paragraphs are no list either.
        home = finder.page.parents[listing.records[0].first]
        if own.nature == "chapters":
            articles.add(home)
        if own.evidence <= 0 or (own.is_plain and home in articles):
            refused.append(leaves)
            if own.nature == "facts" and "labelled_lines" not in listing.features:
                facts |= leaves
            continue
        rivals.append((own, listing))
        (doubted if own.doubts else taken).update(leaves)
        if own.evidence >= SURE and not (own.doubts or own.is_later):
            break
    rivals.sort(
        key=lambda rival: rival[0].doubts * DOUBTED - rival[0].evidence - SCORE_WEIGHT * log2(rival[1].score)
    )
    # Suggestions, and what a shop has to say below its goods, lose however long they are.
    if any(own.evidence >= FAIR and not (own.doubts or own.is_plain) for own, _ in rivals):
        rivals.sort(key=lambda rival: rival[0].is_suggested)
    if any(own.is_shop_window for own, _ in rivals):
        rivals.sort(key=lambda rival: rival[0].is_later)
    # A firm's values and benefits take more room than its vacancies, but are not what it counts or sorts.
    if any(own.is_announced for own, _ in rivals):
        rivals.sort(key=lambda rival: rival[0].is_plain)
    return rivals


def _leaves(page: Page, listing: Listing) -> set[int]:
    return {leaf for record in listing.records for leaf in page.leaves_in(record.start, record.stop)}


def _data_lists(finder: ListFinder) -> Iterator[Listing]:
    """The finder's lists that could be data, best first. One of several kinds gives a list of each."""
    parts, order = list[tuple[float, int, Listing]](), count()
    for listing in islice(finder.listings(), MOST_TRIED):
        while parts and -parts[0][0] >= listing.score:
            yield heapq.heappop(parts)[-1]
        if not _is_list(finder.page, listing):
            continue
        kinds = [] if listing.extent == "between" else by_kind(finder.page, listing.records)
        if len(kinds) < 2 or not can_pick(finder.page, kinds[0]):
            yield listing
            continue
        for records in kinds:
            part = finder.scorer.scored(Listing(records, extent=listing.extent, most=listing.most))
            if part.score and _is_list(finder.page, part):
                heapq.heappush(parts, (-part.score, next(order), part))
    yield from (part for *_, part in sorted(parts))


def _is_list(page: Page, listing: Listing) -> bool:
    """Whether it could be data, which paragraphs, the links in them and a menu's entries are not."""
    tag = page.tags[listing.records[0].first]
    if not listing.columns and listing.extent == "siblings" and tag == "a":
        return False
    if listing.columns < 2 and (listing.framed or listing.length > (PROSE / 2 if tag == "p" else PROSE)):
        return False
    return len(listing.records) > 2 or listing.columns > 2


def _tables(finder: ListFinder, firsts: set[int]) -> Iterator[Listing]:
    """The tables of data, however small, that have none of these rows."""
    page = finder.page
    for node in page.by_tag.get("table", ()):
        table = table_at(page, node)
        is_layout = (
            page.tagged("table", node + 1, page.ends[node]) or page.get(node, "role") == "presentation"
        )
        if len(table.rows) > 1 and firsts.isdisjoint(table.rows) and not is_layout:
            rows = [record_of(page, row) for row in table.rows[table.header_rows :]]
            is_filled = sum(bool(page.text(row.first)) for row in rows) > (not table.header_rows)
            if is_filled and (table.width > 1 or table.header_rows):
                mass = finder.content.mass(node, page.ends[node])
                yield Listing(rows, mass / 4, mass, table.width)
