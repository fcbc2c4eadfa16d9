"""Telling a list's records from what sits among them: its header, headings, advertisements and pagers."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from synth.web.page import COLONS, HEADINGS, TEXT, Page, Table, records_of, spread, table_of
from synth.web.program import (
    Has,
    Record,
    Step,
    Test,
    Text,
    header_before,
    is_first_a_header,
    record_of,
    spans,
    without_later_headers,
)
from synth.web.records import wording
from synth.web.records.copies import is_copy, without_copies
from synth.web.records.finder import ListFinder
from synth.web.records.listing import Listing
from synth.web.records.table_rows import body_rows, rows_in_record, with_other_sections
from synth.web.records.template import RecordTemplate

SAMPLE = 30
MOST_SECTIONS = 200

_LABEL = re.compile(rf"[^\W\d][\w .]{{1,25}}[{''.join(COLONS)}](?!/)")


@dataclass
class Trimmed:
    records: list[Record]
    table: Table | None = None
    """The first record's table, if the records are rows that hold their fields in cells."""
    headings: list[str] = field(default_factory=list)
    """Each table column's name."""
    header: Record | None = None
    """For a grid that is not a table, the row that names its columns."""
    leads: list[int] = field(default_factory=list)
    """Those of the records that are marked up apart from the rest."""
    where: tuple[Test, ...] = ()
    most: int = 0
    """Where the records turn out to be runs of siblings, such as rows of a table, the most in one."""


def trim(finder: ListFinder, listing: Listing) -> Trimmed:
    """The listing's true records, with its header and lead items."""
    page, records = finder.page, listing.records
    if listing.extent == "between":
        return _trim_stretches(page, records)
    records = [record for record in records if page.hidden_by[record.first] != record.first] or records
    records = without_copies(page, records)
    if rows := _trim_bodies(page, records):
        return rows
    table = table_of(page, records[len(records) // 2].first)
    if table and (table.width > 1 or table.header_rows) and (rows := _trim_rows(page, records, listing.most)):
        return rows
    records = _below_toolbar(page, _outside_frame(finder, records))
    template = RecordTemplate(finder, records)
    kept = list(filter(template.fits, _past_the_way_out(page, records)))
    kept = _numbered(page, kept) if listing.most else kept
    kept = without_later_headers(page, kept if 2 * len(kept) > len(records) else records)
    if is_first_a_header(page, kept):
        return Trimmed(kept[1:], header=kept[0])
    if (header := header_before(page, kept)) or listing.extent != "node" or listing.columns < 2:
        return Trimmed(kept, header=header)
    if runs := _with_bare_first(page, kept):
        return runs
    leads = [node for node in template.strays(kept) if not is_copy(page, node, kept)]
    usual = page.tags[kept[0].first], page.parents[kept[0].first]
    apart = [node for node in leads if (page.tags[node], page.parents[node]) != usual]
    return Trimmed(sorted(kept + [record_of(page, node) for node in leads]), leads=apart)


def _trim_rows(page: Page, records: list[Record], most: int) -> Trimmed | None:
    """The table's rows of data, or None if it has no header and only lays out records of several rows."""
    rows, table, headings = body_rows(page, [record_of(page, record.first) for record in records])
    if most and not (table.width > 2 and any(headings)):
        return None
    if (most := most or rows_in_record(page, rows, table)) > 1:
        return Trimmed(spans(page, [row.first for row in rows], most), table, headings, most=most)
    return Trimmed(with_other_sections(page, rows, table), table, headings)


def _trim_bodies(page: Page, records: list[Record]) -> Trimmed | None:
    """Records that are each a <tbody> under a header, as runs from their first rows."""
    if any(page.tags[one.node : one.node + 2] != ["tbody", "tr"] for one in records):
        return None
    most = max(len(page.children(one.first)) for one in records)
    return _trim_rows(page, records_of(page, [one.first + 1 for one in records]), most)


def _with_bare_first(page: Page, records: list[Record]) -> Trimmed | None:
    """Where <p> parts records and so the first has none, all of them as runs from their first elements."""
    nodes = [record.first for record in records]
    opening = page.tags[nodes[0] + 1 : nodes[0] + 2]
    if opening == [TEXT] or any(page.tags[node : node + 2] != ["p", *opening] for node in nodes):
        return None
    outlines = [[page.tags[child] for child in _elements(page, page.children(node))] for node in nodes]
    needed, known = set(outlines[0]).intersection(*outlines), set[str]().union(*outlines)
    most, leads = max(map(len, outlines)), []
    for parent, family in groupby(nodes, page.parents.__getitem__):
        before = _elements(page, page.siblings(parent + 1, next(family)))[-most - 1 :]
        tags = [page.tags[node] for node in before]
        leads += [
            node
            for at, node in enumerate(before)
            if [tags[at]] == opening and needed <= {*tags[at:]} <= known
        ][-1:]
    if len(needed) < 2 or not leads:
        return None
    most *= 2  # a run cannot pass its paragraph's end, so there is room for a fuller record
    starts = sorted({*leads, *(node + 1 for node in nodes)})
    return Trimmed(spans(page, starts, most), leads=sorted(set(leads)), most=most)


def _elements(page: Page, nodes: list[int]) -> list[int]:
    return [node for node in nodes if page.tags[node] != TEXT]


def _numbered(page: Page, records: list[Record]) -> list[Record]:
    """Of an article's sections, those that it numbers, without its introduction and its closing words."""
    if len(records) > MOST_SECTIONS or any(page.tags[record.first] not in HEADINGS for record in records):
        return records
    places = [at for at, record in enumerate(records) if wording.NUMBERED.match(page.text(record.first))]
    is_run = len(places) > 2 and places[-1] - places[0] < len(places)
    return records[places[0] : places[-1] + 1] if is_run else records


def _past_the_way_out(page: Page, records: list[Record]) -> list[Record]:
    """The records after the links that sort an index of files or lead up from it."""

    def stays(record: Record) -> bool:
        is_up = page.text(record.first) == "Parent Directory"
        return is_up or page.get(record.first, "href").startswith(("?", ".."))

    skipped = len(list(takewhile(stays, records[:6])))
    return records[skipped:] if skipped < 6 and not stays(records[-1]) else records


def _outside_frame(finder: ListFinder, records: list[Record]) -> list[Record]:
    """The records outside any sidebar or strip of suggestions, which may show the same cards."""
    frames, parents = finder.content.frames, finder.page.parents
    kept = [record for record in records if frames[parents[record.first]] == 1]
    return kept if 2 * len(kept) > len(records) else records


def _below_toolbar(page: Page, records: list[Record]) -> list[Record]:
    """The records less a strip of other cards above the line that counts or sorts them."""
    parent = page.parents[records[0].first]
    strip = len([*takewhile(lambda record: page.parents[record.first] == parent, records[:SAMPLE])])
    if 2 * strip >= len(records) or page.classes[records[0].first] == page.classes[records[strip].first]:
        return records
    texts = map(page.text, page.leaves_in(records[strip - 1].stop, records[strip].first)[:SAMPLE])
    return records[strip:] if any(len(one) < 60 and wording.RESULTS.search(one) for one in texts) else records


def _trim_stretches(page: Page, records: list[Record]) -> Trimmed:
    """The stretches between dividers that hold a tag or label which nearly all do. They have no element."""
    counts = Counter(
        page.tags[page.parents[leaf]]
        for start, stop, _ in records
        for leaf in dict.fromkeys(page.leaves_in(start, stop))
        if page.parents[leaf] >= start
    )
    for tag in sorted(counts, key=lambda tag: tag != "a")[:3]:
        kept = [record for record in records if page.tagged(tag, record.start, record.stop)]
        if 0.8 * len(records) <= len(kept) < len(records) and all(
            record in kept for record in spread(records[2:-2], SAMPLE)
        ):
            # One that opens and closes as the others do only lacks an optional field.
            usual = Counter(_edges(page, record) for record in spread(kept, SAMPLE)).most_common(1)[0][0]
            if len(set(usual)) < 2 or all(_edges(page, one) != usual for one in {*records} - {*kept}):
                return Trimmed(kept, where=(Has((Step(tag),)),))
    return _labelled(page, records) or Trimmed(records)


def _edges(page: Page, record: Record) -> tuple[str, ...]:
    """The tags around a stretch's first and last texts, with "" for bare text."""
    leaves = page.leaves_in(record.start, record.stop)
    parents = (page.parents[leaf] for leaf in (leaves[0], leaves[-1]))
    return tuple(page.tags[parent] if parent >= record.start else "" for parent in parents)


def _labelled(page: Page, records: list[Record]) -> Trimmed | None:
    """The stretches less a first or last one that has none of the labels of the others."""
    if len(records) < 4:
        return None
    texts = [page.text_between(start, stop).casefold() for start, stop, _ in records]
    lines = map(page.text, page.leaves_in(records[1].start, records[1].stop))
    labels = [found[0] for found in map(_LABEL.match, lines) if found]
    shared = [label for label in labels if all(label.casefold() in text for text in texts[1:-1])]
    if not shared:
        return None

    dropped = {at for at, text in enumerate(texts) if shared[0].casefold() not in text}
    if not dropped or any(label.casefold() in texts[at] for at in dropped for label in labels):
        return None
    return Trimmed(
        [record for at, record in enumerate(records) if at not in dropped],
        where=(Text("own", shared[0], "contains"),),
    )
