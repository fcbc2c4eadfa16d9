"""A long list is remembered and judged by a short edition of its page."""

from synth.web.page import Page, abridged, firsts_of, kept_nodes
from synth.web.program import Records, find_records

LONG_LIST = 1_000
"""Rows, past which a page is shortened."""


def shortened(rule: Records, page: Page) -> tuple[Page, float]:
    """A short edition of the page, and the share of the list that it has."""
    firsts = firsts_of(find_records(rule, page))
    kept = kept_nodes(page, firsts[:1])
    short, due = abridged(page, kept), set(firsts).intersection(kept)
    # A rule that counts siblings, or looks for a heading, may pick other records once some are cut.
    if {kept[record.first] for record in find_records(rule, short)} != due:
        return page, 1.0
    return short, len(due) / len(firsts) if firsts else len(kept) / len(page.tags)
