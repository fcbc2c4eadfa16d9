"""The header of a grid: a list that reads as a table, though it is not one."""

from collections import Counter
from statistics import median

from synth.values.letters import LETTER, Pattern
from synth.web.page import (
    NOWHERE,
    Page,
    Record,
    is_header,
    is_named_header,
    looks_different,
    record_of,
    spread,
)
from synth.web.program.matching import cells

_NAME = Pattern(rf"{LETTER}|^(?:19|20)\d\d$|^[#%]$")


def is_first_a_header(page: Page, records: list[Record]) -> bool:
    """Whether the first record names the columns of the others."""
    if len(records) < 4 or all(page.tagged("img", start, stop) for start, stop, _ in records[:2]):
        return False
    others = [_texts(page, record) for record in spread(records[1:], 12)]
    return is_header(_texts(page, records[0]), others, looks_different(page, records))


def without_later_headers(page: Page, records: list[Record]) -> list[Record]:
    """The records less the copies of the header that a grid in sections repeats."""
    named = [record for record in records[1:] if is_named_header(page, record.first)]
    if not named or 2 * len(named) >= len(records):
        return records
    # The first of its cells may be the section's own title.
    ends = Counter(tuple(_texts(page, record)[1:]) for record in (records[0], *named))
    repeated = {record for record in named if ends[tuple(_texts(page, record)[1:])] > 1}
    is_first_too = repeated and is_named_header(page, records[0].first)
    return [record for record in records[bool(is_first_too) :] if record not in repeated]


def header_before(page: Page, records: list[Record]) -> Record | None:
    """The header of a grid, where it stands before the first record or before the element around them all."""
    first = records[0].first
    has_rows = page.tags[first] == "table" and len(page.tagged("tr", first, page.ends[first])) > 1
    if not (leaves := page.leaves_in(max(first - 12, 0), first)) or has_rows:
        return None
    width = len(cells(page, records[0]))
    if records[0].node == NOWHERE:
        before = page.siblings(page.parents[first] + 1, first)[-width:]
    else:
        before = [node for node in page.ancestors(leaves[-1]) if page.ends[node] <= first][-1:]
    if not before:
        return None
    header = record_of(page, before[0]) if len(before) == 1 else Record(before[0], first)
    names = _texts(page, header)
    others = [_texts(page, record) for record in spread(records, 12)]
    is_as_wide = abs(len(names) - median(map(len, others))) <= max(1, len(names) / 3)
    # Links that sort the list keep to its page. Tabs lead to others.
    addresses = [page.get(node, "href").lower() for node in page.tagged("a", header.first, header.stop)]
    is_tabs = 2 * sum("sort" not in address and "order" not in address for address in addresses) > len(names)
    is_set_apart = is_named_header(page, header.first) or page.tags[header.first] in ("b", "strong")
    is_like = (
        len(cells(page, header)) == width > 1 and is_as_wide and not is_tabs and all(map(_NAME.search, names))
    )
    return header if is_like and is_header(names, others, is_set_apart) else None


def _texts(page: Page, record: Record) -> list[str]:
    return [page.text(leaf) for leaf in page.leaves_in(record.start, record.stop)[:30]]
