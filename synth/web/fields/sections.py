"""The headings that divide a list, as a column: the day above its events, the group above its rows."""

from bisect import bisect_left

from synth.web.fields.column import WebColumn
from synth.web.fields.slots import Slot
from synth.web.page import HEADINGS, TEXT, Page
from synth.web.program import Record, Scope, Source, matches
from synth.web.records import describe, tag_paths

LONGEST = 80
CAPTION = 30
MOST_SECTIONS = 0.7
"""Of the records. With nearly one each, the headings are the records' own."""


def section_column(scope: Scope, records: list[Record]) -> WebColumn | None:
    """The column of headings, if any. `scope` is the sample that the other columns were read from."""
    page, found, reached = scope.page, list[int](), 0
    for record in records:
        if record.first > reached and (heading := _heading_between(page, reached, record.first)):
            found.append(heading)
        elif not found:
            return None
        reached = own_end(page, record)
    kinds = {(tag_paths(page)[node], page.classes[node][:1]) for node in found}
    if not 2 <= len(found) <= MOST_SECTIONS * len(records) or len(kinds) > 1:
        return None
    source = Source(describe(page, found)[0], "above")
    nodes = dict(matches(source, scope))
    if not set(nodes.values()).issubset(found):
        return None
    values = {row: page.text(node) for row, node in nodes.items()}
    return WebColumn(Slot((), found), [source], values, nodes, 0) if len(set(values.values())) > 1 else None


def own_end(page: Page, record: Record) -> int:
    """Where a record ends, short of the next section's heading if its run of siblings took that in."""
    if record.node < 0 and page.tags[record.first] not in HEADINGS:
        last = page.siblings(record.start, record.stop)[-1]
        if page.tags[last] in HEADINGS:
            return last
    return record.stop


def _heading_between(page: Page, start: int, stop: int) -> int:
    """The caption of a record's group, or the last heading or row of one cell just before it; or 0."""
    caption = page.parents[stop] + 1
    is_first = start <= caption and page.ends[caption] == stop and page.tags[caption] != TEXT
    if is_first and len(page.leaves_in(caption, stop)) == 1 and len(page.text(caption)) <= CAPTION:
        return caption
    at = bisect_left(page.leaves, stop)
    for leaf in reversed(page.leaves[max(at - 12, bisect_left(page.leaves, start)) : at]):
        for node in page.ancestors(leaf, 4):
            if node < start or page.ends[node] > stop:
                break
            is_row = (
                page.tags[node] == "tr" and sum(page.tags[cell] != TEXT for cell in page.children(node)) == 1
            )
            if (
                (is_row or page.tags[node] in HEADINGS or page.tags[node] == "caption")
                and page.hidden_by[leaf] < start
                and len(page.text(node)) <= LONGEST
            ):
                return node
    return 0
