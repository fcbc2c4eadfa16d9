"""Making a program of one list: its true records, their fields, and the rule that finds them."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from synth.errors import InputError
from synth.extract.purpose import Purpose
from synth.web.fields import (
    WebColumn,
    candidate_columns,
    cell_columns,
    own_end,
    prune,
    section_column,
    subject_columns,
    with_unwritten,
)
from synth.web.naming import fields_of
from synth.web.page import HEADINGS, Page, folder_of, link, spread
from synth.web.program import (
    MAX_FIELDS,
    Record,
    Records,
    Scope,
    WebProgram,
    find_records,
    finished,
    is_doubled,
    marks,
    read_field,
)
from synth.web.records import ListFinder, Listing, Trimmed, describe, trim

SAMPLE = 100
"""Records that fields are learned from."""
PROSE = 120
"""One column of texts this long is an article's paragraphs."""


@dataclass
class ListCandidate:
    """A list on a page."""

    rule: Records
    records: list[Record]
    score: float
    scope: Scope
    """The records that the columns were learned from."""
    columns: list[WebColumn]
    """Every column, constant and repeated ones too."""
    program: WebProgram
    purpose: Purpose = field(default_factory=Purpose)
    """Whether the pages are for this list."""


def candidate_of(finder: ListFinder, listing: Listing) -> ListCandidate | None:
    """A listing with its fields learned, unless it turns out to have none."""
    page, trimmed = finder.page, trim(finder, listing)
    _check_width(trimmed.table.width if trimmed.table else 0)
    scope, found, columns = _columns(page, trimmed)
    if not trimmed.table and (promotions := _promotions(scope, columns) | _editorials(scope, columns)):
        trimmed.records = [record for record in trimmed.records if record.first not in promotions]
        trimmed.leads = [node for node in trimmed.leads if node not in promotions]
        scope, found, columns = _columns(page, trimmed)
    if not columns or _is_article(listing, columns) or not (rule := _rule(page, listing, trimmed)):
        return None
    columns = with_unwritten(scope, columns, trimmed)
    if section := section_column(scope, trimmed.records):
        columns.append(section)
    return ListCandidate(
        rule, trimmed.records, listing.score, scope, found, _program(page, rule, columns, trimmed)
    )


def _columns(page: Page, trimmed: Trimmed) -> tuple[Scope, list[WebColumn], list[WebColumn]]:
    """A sample of the records, all of their columns, and those to keep."""
    scope = Scope(page, [one._replace(stop=own_end(page, one)) for one in _sample(page, trimmed.records)])
    found = cell_columns(scope, trimmed.table.width) if trimmed.table else candidate_columns(scope)
    if len(scope.records) < len(trimmed.records):
        _recount_constants(found, Scope(page, trimmed.records))
    return scope, found, prune(scope, found, any(trimmed.headings))


def _promotions(scope: Scope, columns: list[WebColumn]) -> set[int]:
    """The first nodes of the tiles that advertise: those that lack a title and most other fields."""
    size = len(scope.records)
    usual = [one for one in columns if one.is_text and len(one.values) >= 0.85 * size and one.distinct > 1]
    titles = [one for one in usual if one.shape == "words" and 2 * one.distinct > size]
    titles = _within(titles, HEADINGS) or _within(titles, {"b", "strong"}) or titles
    if len(usual) < 3 or not titles or scope.spans:
        return set()
    return {
        first
        for row, first in enumerate(scope.firsts)
        if not any(row in title.values for title in titles)
        and 3 * sum(row in column.values for column in usual) <= len(usual)
    }


def _editorials(scope: Scope, columns: list[WebColumn]) -> set[int]:
    """The first nodes of the tiles among goods that have no price, and lead to another part of the site."""
    prices = (one.values.items() for one in columns if one.shape == "amount")
    priced = {row for values in prices for row, text in values if any(map(str.isdigit, text))}
    if not 0.75 * len(scope.records) <= len(priced) < len(scope.records):
        return set()
    page = scope.page
    links = (page.tagged("a", record.first, record.stop)[:1] for record in scope.records)
    folders = {row: folder_of(link(page, own[0])) for row, own in enumerate(links) if own}
    usual = {folders.get(row, "") for row in priced}
    if len(usual) > 1 or "" in usual:
        return set()
    return {scope.firsts[row] for row, folder in folders.items() if folder not in usual}


def _within(columns: list[WebColumn], tags: Container[str]) -> list[WebColumn]:
    return [one for one in columns if any(step.tag in tags for step in one.slot.selector)]


def _check_width(width: int) -> None:
    if width > MAX_FIELDS:
        raise InputError(
            f"The list has over {MAX_FIELDS:,} columns, the most that Colsmith reads. Use a narrower one."
        )


def _sample(page: Page, records: list[Record]) -> list[Record]:
    """Records from all through the list, and those whose odd size or classes show a rare field."""
    by_size = {record.stop - record.start: record for record in records}
    by_class = {names[:1]: record for record in records for names in page.classes[record.start : record.stop]}
    odd = ([by_size[size] for size in sorted(by_size)], sorted(set(by_class.values())))
    return sorted({*spread(records, SAMPLE), *(one for each in odd for one in spread(each, SAMPLE // 2))})


def _recount_constants(columns: list[WebColumn], everything: Scope) -> None:
    """Counts the values of constant columns again over all records, since the sample may miss some."""
    for column in columns:
        if _is_constant(column):
            column.distinct = len(set(read_field(column.field(""), everything)) - {""})


def _is_constant(column: WebColumn) -> bool:
    return column.is_text and column.distinct == 1 and not column.sample[0].endswith(":")


def _is_article(listing: Listing, columns: list[WebColumn]) -> bool:
    """Whether the records are headings that lead nowhere, each followed by paragraphs."""
    texts = [column for column in columns if column.is_text]
    is_linked = any(column.owner and column.owner.slot.tag != "p" for column in columns)
    is_prose = all(column.slot.tag in HEADINGS or column.length > PROSE for column in texts)
    return listing.most > 2 and is_prose and not is_linked


def _rule(page: Page, listing: Listing, trimmed: Trimmed) -> Records | None:
    """The rule that picks the records, or None if CSS cannot tell them from their neighbours."""
    if listing.extent == "between":
        nodes = list(listing.dividers)
        if doubled := all(is_doubled(page, node) for node in nodes):
            homes = sorted({page.parents[node] for node in nodes})
            siblings = (node for home in homes for node in page.children(home))
            nodes = [node for node in siblings if page.tags[node] == page.tags[nodes[0]]]
        return Records(describe(page, nodes), "between", where=trimmed.where, doubled=doubled)
    leads = set(trimmed.leads)
    usual = [record.first for record in trimmed.records if record.first not in leads]
    selectors = describe(page, usual) + (describe(page, trimmed.leads) if leads else ())
    most = trimmed.most if trimmed.table else trimmed.most or listing.most
    rule = Records(selectors, "siblings" if most else "node", most)
    return (
        rule
        if len(marks(rule, page))
        <= 1.5 * max(len(listing.records), len(trimmed.records)) * len(page.children(0))
        else None
    )


def can_pick(page: Page, records: list[Record]) -> bool:
    """Whether CSS tells these records from the others of their kind."""
    return _rule(page, Listing(records), Trimmed(records)) is not None


def row_a_page(finder: ListFinder) -> Iterator[ListCandidate]:
    """The program that gives a row a page, if the pages have facts."""
    page, rule = finder.page, Records()
    records = find_records(rule, page)
    scope = Scope(page, records)
    found, columns = subject_columns(finder, scope)
    if columns:
        program = _program(page, rule, columns, Trimmed(records))
        yield ListCandidate(rule, records, 0.0, scope, found, program, purpose=Purpose(1.0))


def _program(page: Page, rule: Records, columns: list[WebColumn], trimmed: Trimmed) -> WebProgram:
    _check_width(len(columns))
    return finished(page, rule, fields_of(page, columns, trimmed))


def holds_for(whole: Page, short: Page, candidate: ListCandidate) -> bool:
    """Whether what the short edition left out is more of this list, with nothing new in or around it."""
    records, own = (find_records(candidate.rule, page) for page in (whole, short))
    gained = sum(stop - start + 1 for start, stop, _ in records) - sum(
        stop - start + 1 for start, stop, _ in own
    )
    if 2 * gained < len(whole.tags) - len(short.tags) or not _gaps(whole, records) <= _gaps(short, own):
        return False
    constants = [column for column in candidate.columns if _is_constant(column)]
    _recount_constants(constants, Scope(whole, records))
    return all(map(_is_constant, constants))


def _gaps(page: Page, records: list[Record]) -> set[tuple[str, ...]]:
    """The runs of tags that stand between the records."""
    return {tuple(page.tags[one.stop : other.first]) for one, other in pairwise(records)}
