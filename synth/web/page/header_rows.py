"""Whether a row names the columns below it, when its markup does not say so."""

import re
from functools import lru_cache

from synth.values.header import is_header_on_page
from synth.values.kinds import rough_kind
from synth.web.page.tree import Page, Record

_HEADER = re.compile(r"t?head(?!line)|hdr|titles|labels", re.IGNORECASE)
_says_header = lru_cache(maxsize=2_000)(_HEADER.search)


def is_named_header(page: Page, node: int) -> bool:
    """Whether the class or role of a row, its first cell or a wrapper of its own calls it a header."""
    is_wrapped = page.parents[node] == node - 1 and page.ends[node - 1] == page.ends[node]
    return any(
        _says_header(page.get(other, "class") + page.get(other, "role"))
        for other in range(node - is_wrapped, min(node + 3, page.ends[node]))
    )


def looks_different(page: Page, records: list[Record]) -> bool:
    """Whether the first record has a class, colour or stress that the others lack, or lacks theirs."""

    def styles(record: Record) -> set[object]:
        nodes = range(record.first, min(record.stop, record.first + 8))
        found: set[object] = {page.tags[node] for node in nodes if page.tags[node] in ("b", "strong", "th")}
        for node in nodes:
            found.update(
                name for name in (*page.classes[node], page.get(node, "role")) if _HEADER.search(name)
            )
            found.add(page.get(node, "bgcolor"))
        return found | {page.get(record.first, "style")}

    def traits(record: Record) -> set[str]:
        return {*page.classes[record.first], *["<a>"] * bool(page.tagged("a", record.start, record.stop))}

    first, *others = records[:13]
    shared = set.intersection(*map(traits, others)) if others else set()
    return bool(shared - traits(first) or styles(first).difference(*map(styles, others)))


def is_header(first: list[str], others: list[list[str]], is_set_apart: bool) -> bool:
    """Whether a row's texts name the columns. A row with a price in it is a record."""
    return "amount" not in map(rough_kind, first) and is_header_on_page(first, others, is_set_apart)
