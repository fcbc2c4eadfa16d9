"""What programs mean: the records that they find on a page, and each record's cells."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise, repeat
from typing import NamedTuple

from synth.collector import paused
from synth.split import apply as split
from synth.web.page import NOWHERE, TEXT, Page, Record, image, last_cached, link, records_of, table_of, tidy
from synth.web.program.amounts import amount, current, has_struck
from synth.web.program.column_headers import headers_of, headers_over
from synth.web.program.language import Field, Records, Source, WebProgram
from synth.web.program.matching import Scope, cells, says
from synth.web.program.selectors import LINE, Has, Test, Text
from synth.web.program.stars import icons_in, is_half, stars

READERS = {"amount": amount, "link": link, "image": image}


class Found(NamedTuple):
    """A cell's text, and the nodes that it was read from."""

    text: str
    nodes: tuple[int, ...]


@paused()
def apply(program: WebProgram, page: Page) -> list[tuple[str, ...]]:
    """A row for each record that has any value."""
    return list(_rows(page if program.without_marks else page.as_written, program))


@last_cached  # a program is often checked on a page and then run on it
def _rows(page: Page, program: WebProgram) -> list[tuple[str, ...]]:
    scope = Scope(page, find_records(program.records, page))
    columns = (read_field(field, scope) for field in program.fields)
    return list(filter(any, zip(*columns, strict=True)))


def locate(program: WebProgram, page: Page) -> list[tuple[Record, tuple[Found, ...]]]:
    """The rows of `apply`, each with its record and the nodes behind its cells."""
    scope, columns = Scope(page, find_records(program.records, page)), []
    for field in program.fields:
        nodes: dict[int, list[int]] = {}
        texts = read_field(field, scope, nodes)
        columns.append([Found(text, tuple(nodes.get(row, ()))) for row, text in enumerate(texts)])
    rows = zip(scope.records, zip(*columns, strict=True), strict=True)
    return [(record, cells) for record, cells in rows if any(cell.text for cell in cells)]


def find_records(rule: Records, page: Page) -> list[Record]:
    """The page's records, in document order."""
    return list(_records(page, rule))


@last_cached
def _records(page: Page, rule: Records) -> list[Record]:
    if not rule.selectors:
        records = records_of(page, page.children(0))
    elif rule.extent == "between":
        records = between(page, marks(rule, page))
    else:
        nodes = marks(rule, page)
        records = records_of(page, nodes) if rule.extent == "node" else spans(page, nodes, rule.most)
        if page.hidden:  # a hidden record among visible ones is a template or has been filtered out
            records = [one for one in records if page.hidden_by[one.first] != one.first] or records
    for test in rule.where:
        records = _where(test, Scope(page, records))
    return records


def marks(rule: Records, page: Page) -> list[int]:
    """The nodes that the record selectors pick, less any inside another."""
    scope = Scope.whole(page)
    nodes = outermost(page, sorted({node for selector in rule.selectors for node in scope.select(selector)}))
    return [node for node in nodes if is_doubled(page, node)] if rule.doubled else nodes


def is_doubled(page: Page, node: int) -> bool:
    """Whether a node comes after another of its tag, with nothing but white space between them."""
    before = page.previous(node)
    if before != NOWHERE and page.tags[before] == TEXT and not page.text(before):
        before = page.previous(before)
    return before != NOWHERE and page.tags[before] == page.tags[node]


def outermost(page: Page, nodes: Sequence[int]) -> list[int]:
    """Those of the nodes, given in order, that are not inside another."""
    kept, reached = [], 0
    for node in nodes:
        if node >= reached:
            kept.append(node)
            reached = page.ends[node]
    return kept


def spans(page: Page, nodes: Sequence[int], most: int = 0) -> list[Record]:
    """A record for each node: it and its siblings, up to the one that is or holds the next node."""
    records, ends = [], page.ends
    for node, following in pairwise([*nodes, len(ends)]):
        limit, stop, elements = min(following, ends[page.parents[node]]), node, 0
        while stop < limit and ends[stop] <= limit:
            elements += page.tags[stop] != TEXT
            if elements > most > 0:
                break
            stop = ends[stop]
        records.append(Record(node, stop))
    return records


def between(page: Page, dividers: Sequence[int]) -> list[Record]:
    """A record for each run of siblings before, between or after the dividers."""
    records, reached = [], 0
    for parent, group in groupby(dividers, page.parents.__getitem__):
        nodes = list(group)
        starts = [parent + 1, *(page.ends[node] for node in nodes)]
        for start, stop in zip(starts, [*nodes, page.ends[parent]], strict=True):
            if start >= reached and start < stop:
                records.append(Record(start, stop))
                reached = stop
    return records


def _where(test: Test, scope: Scope) -> list[Record]:
    page, records = scope.page, scope.records
    if isinstance(test, Has):
        owners = set(map(scope.owner, scope.select(test.selector)))
        return [record for row, record in enumerate(records) if (row in owners) != test.negated]
    if isinstance(test, Text) and test.where == "own":
        return [
            record
            for record in records
            if says(test, page.text_between(record.start, record.stop)) != test.negated
        ]
    passed = set(scope.passing(test, scope.firsts))
    return [record for record in records if record.first in passed]


def read_field(field: Field, scope: Scope, nodes: dict[int, list[int]] | None = None) -> list[str]:
    """A field's text in each record. `nodes`, if given, is filled with the nodes read, by record number."""
    column, separator = [""] * len(scope.records), field.separator
    for source in field.sources:
        pairs = matches(source, scope)
        if any(column):
            pairs = [pair for pair in pairs if not column[pair[0]]]
        if source.current:
            pairs = _at_current_prices(scope, pairs)
        several: dict[int, dict[str, None]] = {}
        for (row, node), text in zip(pairs, read_matches(source, scope, pairs), strict=True):
            if text and not column[row]:
                if separator:
                    several.setdefault(row, {})[text] = None
                else:
                    column[row] = text
                if nodes is not None:
                    nodes.setdefault(row, []).extend(_behind(source, scope, row, node))
        for row, texts in several.items():
            column[row] = separator.join(texts)
    return column


def _at_current_prices(scope: Scope, pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    if has_struck(scope.page):
        pairs = [
            (row, current(scope.page, node, scope.firsts[row])) for row, node in pairs if node != NOWHERE
        ]
    return [pair for pair in pairs if pair[1] != NOWHERE]


def _behind(source: Source, scope: Scope, row: int, node: int) -> list[int]:
    """The nodes whose text a match stands for."""
    page, record = scope.page, scope.records[row]
    if node == NOWHERE:
        return page.siblings(record.start, record.stop)
    if source.selector and source.selector[-1].tag == LINE:
        return page.siblings(
            node, page.line_end(node, record.stop if source.origin == "record" else len(page.tags))
        )
    return [node]


def matches(source: Source, scope: Scope) -> list[tuple[int, int]]:
    """Pairs of a record's number and a node that the source picks for it. NOWHERE is all of a span."""
    page, records = scope.page, scope.records
    if source.origin == "record":
        return _inside(source, scope)
    if source.origin == "cell":
        pairs = cells_in_column(scope, source.column, source.header)
        if not source.selector:
            return pairs
        distinct = outermost(page, sorted({cell for _, cell in pairs}))
        found: dict[int, list[int]] = {}
        for number, node in _inside(source, Scope(page, records_of(page, distinct))):
            found.setdefault(distinct[number], []).append(node)
        return [(row, node) for row, cell in pairs for node in found.get(cell, ())]
    nodes = [node for _, node in _inside(source, Scope.whole(page))]
    if source.origin == "page":
        return [(row, node) for row in range(len(records)) for node in nodes[:1]]
    nodes = outermost(page, nodes)
    ends = [page.ends[node] for node in nodes]
    return [
        (row, nodes[at - 1]) for row, first in enumerate(scope.firsts) if (at := bisect_right(ends, first))
    ]


def _inside(source: Source, scope: Scope) -> list[tuple[int, int]]:
    records, firsts, hidden_by = scope.records, scope.firsts, scope.page.hidden_by
    if not source.selector:
        return [(row, record.node) for row, record in enumerate(records)]
    nodes = scope.select(source.selector)
    pairs = zip(scope.owners(nodes), nodes, strict=True)
    if source.hidden or not scope.page.hidden:
        return list(pairs)
    return [pair for pair in pairs if hidden_by[pair[1]] <= firsts[pair[0]]]


def cells_in_column(scope: Scope, column: int, header: str = "") -> list[tuple[int, int]]:
    """The cell in a column of each record that is a table row. One that spans columns counts in its first."""
    page, found, section, table = scope.page, [], NOWHERE, None
    at: int | None = column
    if header and scope.firsts and page.tags[scope.firsts[0]] != "tr":
        at = headers_over(page, scope.records).find(header, column)
        rows = enumerate(cells(page, record) for record in scope.records)
        return [] if at is None else [(row, own[at]) for row, own in rows if at < len(own)]
    for row, node in enumerate(scope.firsts):
        if page.parents[node] != section:
            section, table = page.parents[node], table_of(page, node)
            at = headers_of(table).find(header, column) if table and header else column
        if table and at is not None and node in table.row_numbers:
            cell = table.at(table.row_numbers[node], at)
            is_heading = cell and header and page.tags[cell.node] == "th" and table.is_header(cell.row)
            if cell and cell.column == at and not is_heading:
                found.append((row, cell.node))
    return found


def read_matches(source: Source, scope: Scope, pairs: list[tuple[int, int]]) -> list[str]:
    """The source's text for each pair of a record's number and a node."""
    page, records = scope.page, scope.records
    if source.read != "text":
        nodes = [records[row].first if node == NOWHERE else node for row, node in pairs]
        if source.read == "attribute":
            texts = [tidy(page.get(node, source.attribute)) for node in nodes]
        elif source.read == "stars":
            texts = [stars(page, node, source.attribute) for node in nodes]
        elif source.read == "icons":
            texts = [_lit_icons(source, scope, node) for node in nodes]
        else:
            texts = list(map(READERS[source.read], repeat(page), nodes))
    elif source.selector and source.selector[-1].tag == LINE:
        around = scope if source.origin == "record" else Scope.whole(page)
        texts = [around.text(node, LINE) for _, node in pairs]
    elif source.selector or not scope.spans:
        texts = page.texts([node for _, node in pairs])
    else:
        texts = [
            page.text_between(*records[row][:2]) if node == NOWHERE else page.text(node)
            for row, node in pairs
        ]
    if (source.prefix or source.suffix) and not source.is_link:
        texts = [text.removeprefix(source.prefix).removesuffix(source.suffix).strip() for text in texts]
    if part := source.part:
        texts = [fields[part.index] for fields in split(part.split, texts)[0]]
    return texts


def _lit_icons(source: Source, scope: Scope, node: int) -> str:
    """How many of a row's icons are lit, or "" if none is."""
    icons = icons_in(scope.page, node)
    halves = {icon for icon in icons if is_half(scope.page, icon)}
    lit = set(scope.passing(source.lit, icons) if source.lit else icons) - halves
    return f"{len(lit) + len(halves) / 2:g}" if lit or halves else ""
