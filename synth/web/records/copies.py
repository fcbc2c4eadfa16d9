"""Records that a page shows twice: the whole list again for phones, or a few of it featured above."""

from itertools import groupby

from synth.web.page import NOWHERE, Page
from synth.web.program import Record
from synth.web.records.headings import heading_over

MOST_COMPARED = 2_000
"""Records. Nobody sends so long a list twice."""


def without_copies(page: Page, records: list[Record]) -> list[Record]:
    """The records, less a copy in a container of its own. Days of a timetable may be alike, and stay."""
    if len(records) > MOST_COMPARED or len(page.children(0)) > 1:
        return records
    families = [[*own] for _, own in groupby(records, lambda record: page.parents[record.first])]
    if len(families) < 2:
        return records
    texts = [page.text_between(start, stop) for start, stop, _ in records]
    half, strip = len(records) // 2, len(families[0])
    is_doubled = texts[:half] == texts[half:] and len(set(texts)) > max(2, half / 2)
    if is_doubled and any(own[0] == records[half] for own in families):
        first, second = records[:half], records[half:]
        if _heading(page, second) in ("", _heading(page, first)):
            return second if page.hidden_by[first[0].first] != NOWHERE else first
    if len(families) > 2 or not 1 < strip <= len(records) / 3:
        return records
    is_repeated = set(texts[:strip]) <= set(texts[strip:])
    is_linked = all(page.tagged("a", one.first, one.stop) for one in families[0])
    are_others_new = len(set(texts[strip:])) > 0.9 * len(texts[strip:])
    return records[strip:] if is_repeated and is_linked and are_others_new else records


def is_copy(page: Page, node: int, records: list[Record]) -> bool:
    text = page.text(node)
    return any(page.text_between(start, stop) == text for start, stop, _ in records[:MOST_COMPARED])


def _heading(page: Page, records: list[Record]) -> str:
    heading = heading_over(page, records)
    return "" if heading == NOWHERE else page.text(heading)
