"""A reply or a file that is data and not a page, written as a page of tables."""

import csv
import io
import re
from collections import deque
from itertools import islice
from json import JSONDecodeError

from server.data import dialect, layout
from synth.collector import paused
from synth.data.flattening import flattened
from synth.data.records import record_lists
from synth.data.references import link_up
from synth.data.tables import DataTable, check_size, page_of, tables_of
from synth.data.trees import DECODER, MAX_NESTING, Tree, key_words, too_deep
from synth.errors import InputError

_FIRST_TAG = re.compile(
    r"(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:[^\[>]|\[.*?\])*>|\s)*+<([\w:.-]+)", re.DOTALL | re.I
)
_FEEDS = ("rss", "feed", "rdf:rdf", "urlset", "sitemapindex")
_JSON = re.compile(r'\{\s*["}]|\[\s*(?:[\[\]{"]|-?[\d.]+\s*,)')
_HTML = re.compile(r"<(?:!doctype|html|body|div|table|ul|ol)\b", re.IGNORECASE)
_HTML_END = re.compile(r"</html>\s*\Z", re.IGNORECASE)
_SPACE = re.compile(r"[\s\x1e]*")
_NEXT_WORDS = frozenset(["next", "page", "url", "uri", "link", "href", "odata", "atom", "records"])
_ADDRESS = re.compile(r"(?:https?://|[/?])\S+|\S+\?\S+=\S*")


@paused()
def data_page(name: str, text: str, declared: str, next_url: str = "") -> str | None:
    """The HTML, or None if the text is not data. `declared` is a media type or a suffix, in small letters."""
    start = text[:4096].lstrip()
    if start.startswith("<"):
        tag = match[1].lower() if (match := _FIRST_TAG.match(start)) else "html"
        is_xml = start.startswith("<?xml") or tag in _FEEDS or ("xml" in declared and "html" not in declared)
        if not is_xml or tag == "html" or _HTML.match(start):
            return None
        from server.data.feeds import xml_tree

        check_size(name, text.count("</"), 1)
        return _tree_page(name, xml_tree(name, text), next_url)
    is_sheet = "csv" in declared or "tsv" in declared or "tab-separated" in declared
    if not start and (is_sheet or "json" in declared or "xml" in declared):
        raise InputError(f"{name} is empty. Check that it is the right one.")
    if "json" in declared or (_JSON.match(start) and not _HTML_END.search(text[-200:])):
        return _tree_page(name, _json_tree(name, text), next_url)
    table = _sheet(name, text, is_sheet) if is_sheet or not _HTML.search(start) else None
    return table and page_of([table], "sheet", next_url=next_url)


def _json_tree(name: str, text: str) -> Tree:
    """One value, or a list of the values that follow each other, as in JSON Lines."""
    check_size(name, text.count('":'), 1)
    values, at = [], 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            value, at = DECODER.raw_decode(text, space.end())
            values.append(value)
    except RecursionError:
        raise too_deep(name) from None
    except ValueError as error:
        place = (
            f" at line {error.lineno:,}, column {error.colno:,}" if isinstance(error, JSONDecodeError) else ""
        )
        raise InputError(
            f"{name} is JSON that is damaged or cut short{place}. Mend it, or get it again."
        ) from None
    return values if values[1:] else values[0]


def _tree_page(name: str, tree: Tree, next_url: str) -> str:
    next_url = next_url or _next_address(tree)
    if link_up([tree], unpack=False) > MAX_NESTING:
        raise too_deep(name)
    tables = list(tables_of(record_lists([("", tree)], is_file=True), name))
    if type(tree) is dict and sum(len(list(one.rows)) for one in tables) < 100 and not _is_empty_reply(tree):
        row = flattened(tree, is_file=True)
        tables.append(DataTable("record", list(row), [list(row.values())]))
    return page_of(tables, "file", next_url=next_url)


def _is_empty_reply(tree: dict[str, Tree]) -> bool:
    """Whether it is an error, or the wrapping of a list, and so no record in itself."""
    return not {"error", "errors", "channel"}.isdisjoint(tree) or (
        any(type(value) is list for value in tree.values()) and {"id", "name", "title"}.isdisjoint(tree)
    )


def _next_address(tree: Tree) -> str:
    """The address under a key such as next or nextPageUrl, or with that `rel`, outside the records."""
    waiting = deque([(tree, 0)] if type(tree) is dict else [])
    while waiting:
        holder, depth = waiting.popleft()
        for key, value in holder.items():
            words = key_words(key)
            is_next = "next" in words and _NEXT_WORDS.issuperset(words)
            if type(value) is list and "link" in key.lower():
                links = (one for one in value if type(one) is dict)
                value = next((one for one in links if "next" in (one.get("rel"), one.get("relation"))), None)
                is_next = True
            if is_next and type(value) is dict:
                value = value.get("href") or value.get("url") or value.get("link")
            if is_next and type(value) is str and _ADDRESS.fullmatch(value):
                return value
            if type(value) is dict and depth < 3:
                waiting.append((value, depth + 1))
    return ""


def _sheet(name: str, text: str, is_declared: bool) -> DataTable | None:
    """The table of a CSV. A text that does not say it is one must have a header and steady rows."""
    lines = io.StringIO(text, newline="").readlines()
    declared = dialect.DECLARED.fullmatch(lines[0]) if lines else None
    lines = lines[bool(declared) :]
    head = lines[: 2 * dialect.HEAD_ROWS]
    readings = dialect.tables(head, declared[1] if declared else dialect.SEPARATORS, is_whole=head == lines)
    if readings and dialect.steady_rows(readings[0][1]):
        chosen, sample = readings[0]
    else:
        chosen, sample = dialect.reading(head, dialect.Dialect(None, True), is_whole=head == lines)
    if not sample:
        return None
    start, has_header = layout.of_columns(sample) if sample[1:] else (0, True)
    if not has_header and (grouped := layout.of_two_header_rows(sample)):
        start, has_header = grouped
    if not is_declared and not (has_header and sample[start + 1 :] and dialect.is_steady(sample)):
        return None
    check_size(name, 0, max(map(len, sample)))
    reader, rows = dialect.reader(lines, chosen), list[list[str]]()
    try:
        while step := list(islice(reader, 10_000)):
            rows += (row for row in step if "".join(row).strip())
            check_size(name, len(rows), len(sample[start]))
    except csv.Error:
        raise InputError(
            f"{name} has a stray or unclosed quote by line {reader.line_num:,}. Mend it."
        ) from None
    header, rows = rows[start] if has_header else [], rows[start + has_header :]
    if layout.is_subheader(header, rows[: dialect.HEAD_ROWS]):
        header = layout.joined_header(header, rows.pop(0))
    width = max(map(len, [header, *rows]))
    while not any(row[width - 1].strip() for row in (header, *rows) if len(row) >= width) and width > 1:
        width -= 1  # a separator ends each line
    check_size(name, len(rows), width)
    header = header[:width] + [""] * (width - len(header))
    return DataTable("rows", [key.strip() or f"Column {at}" for at, key in enumerate(header, 1)], rows)
