"""Records that a page shows twice: again for phones, featured above, or at the ends of a carousel."""

import re
from itertools import groupby

from synth.web.page import NOWHERE, Page
from synth.web.program import Record
from synth.web.records.headings import heading_over

MOST_COMPARED = 2_000
"""Records. Nobody sends so long a list twice."""

_CLONE = re.compile(r"clone|duplicate")


def without_copies(page: Page, records: list[Record]) -> list[Record]:
    """The records, less a copy in a container of its own. Days of a timetable may be alike, and stay."""
    if len(records) > MOST_COMPARED or len(page.children(0)) > 1:
        return records
    records = _without_variants(page, _without_clones(page, records))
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


def _without_clones(page: Page, records: list[Record]) -> list[Record]:
    """The records less those that a carousel puts at its ends, so that it seems to go round."""
    clones = {one for one in records if _CLONE.search(page.get(one.first, "class"))}
    if not clones:
        return records
    own = [one for one in records if one not in clones]
    texts = {page.text(one.first) for one in own}
    return own if all(page.text(one.first) in texts for one in clones) else records


def _without_variants(page: Page, records: list[Record]) -> list[Record]:
    """The first of each record's copies, where every one comes once for each size of screen."""

    def text(record: Record) -> str:
        return page.text(record.first)

    if len(records) < 6 or text(records[0]) != text(records[1]):
        return records
    runs = [[*own] for _, own in groupby(records, text)]
    are_styled_apart = all(len({page.classes[one.first] for one in own}) == len(runs[0]) for own in runs)
    return [own[0] for own in runs] if len(runs) > 2 and are_styled_apart else records


def is_copy(page: Page, node: int, records: list[Record]) -> bool:
    text = page.text(node)
    return any(page.text_between(start, stop) == text for start, stop, _ in records[:MOST_COMPARED])


def _heading(page: Page, records: list[Record]) -> str:
    heading = heading_over(page, records)
    return "" if heading == NOWHERE else page.text(heading)
