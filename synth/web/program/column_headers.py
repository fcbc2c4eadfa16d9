"""The headers of a table's columns, by which a saved program finds a column that has moved."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from synth.web.page import (
    SORT_ARROWS,
    Page,
    Record,
    Table,
    cached,
    table_of,
)
from synth.web.program.grids import header_before
from synth.web.program.matching import cells

LONGEST = 200
BLANK = "(blank)"

_MEANINGLESS = re.compile(rf"[\s.,:;_'’()\[\]*†‡{SORT_ARROWS}⬆⬇-]")


class Headers(NamedTuple):
    names: list[str]
    """One for each column. A header that repeats is told by its distance from the last that does not."""
    columns: dict[str, int]
    is_sure: bool
    """Otherwise these are the texts of a top row that may be a record."""

    def find(self, header: str, usual: int) -> int | None:
        """The column with this header; None if it is gone; `usual` if the table has no headers."""
        key = _key(header)
        if key in self.columns:
            return self.columns[key]
        is_repeated_now = usual < len(self.names) and _key(self.names[usual]).startswith(key + "|")
        return usual if is_repeated_now or not self.is_sure else None


def headers_of(table: Table) -> Headers:
    return _table_headers(table.page, table)


@cached
def _table_headers(page: Page, table: Table) -> Headers:
    return _headers(table.header.names, table.header.is_sure)


def headers_over(page: Page, records: Sequence[Record]) -> Headers:
    """The headers over the first of some records: the rows of a table, or of a grid of other tags."""
    if records and (table := table_of(page, records[0].first)):
        return headers_of(table)
    header = header_before(page, list(records)) if records else None
    return _headers([page.text(cell) for cell in cells(page, header)] if header else [], bool(header))


def _headers(texts: list[str], is_sure: bool) -> Headers:
    names = _told_apart([text[:LONGEST] or BLANK for text in texts])
    return Headers(names, {_key(name): at for at, name in enumerate(names)}, is_sure)


def _told_apart(texts: list[str]) -> list[str]:
    """The headers made distinct: one that repeats gets its distance from the last that does not."""
    counts, names = Counter(map(_key, texts)), list[str]()
    anchor, start = "the start", -1
    for at, text in enumerate(texts):
        if counts[_key(text)] == 1:
            anchor, start = text, at
        names.append(text if at == start else f"{text} | {at - start} after {anchor}")
    return names


def _key(header: str) -> str:
    """A header as it is compared: without case, punctuation or a sorting arrow."""
    return _MEANINGLESS.sub("", header).casefold()
