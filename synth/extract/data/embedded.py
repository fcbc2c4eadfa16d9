"""A page's own data: written as tables, and weighed against the list that its markup has."""

from collections.abc import Iterable, Sequence
from itertools import islice

from synth.collector import paused
from synth.data.embedded import embedded_trees, json_scripts
from synth.data.records import RecordList, record_lists
from synth.data.references import link_up
from synth.data.tables import page_of, rows_of, tables_of
from synth.data.trees import Tree
from synth.extract.data.lists import DataList
from synth.values.letters import Pattern
from synth.web.page import NOWHERE, Page, spread
from synth.web.paging import next_page
from synth.web.program import WebProgram, apply, find_records
from synth.web.records import declared

MORE = 1.5
"""Data that has so many times the rows of the markup is worth its plainer columns."""
RICH = 4
"""Columns. Data that has so many is never too plain."""
FEW_ROWS = 10
"""A shorter list in the markup may be the first few records, or tiles above a list that scripts draw."""
SHELL = 1_500
"""Characters. A page that shows fewer, outside its links, is waiting for its scripts."""
ENOUGH_IN_SHELL, ENOUGH, ENOUGH_TO_OUST = 6.0, 11.0, 13.0
"""The score that data needs: in an empty page, in one with text but no list, and against a short list."""

_NOT_ALPHANUMERIC = Pattern(r"[\W_]+")
_PLAIN_RUN = Pattern(r"[A-Za-z0-9 ]{4,}")


@paused()
def embedded_page(page: Page, html: str) -> str:
    """The HTML of a page of tables, with the title, base and next link of the page that holds their data."""
    lists = _lists(embedded_trees(html, filter(None, page.attributes)))
    return page_of(tables_of(lists), "page", page.title, page.base, next_page(page) or "")


def _lists(trees: list[tuple[str, Tree]]) -> list[RecordList]:
    link_up([tree for _, tree in trees], unpack=True)
    return record_lists(trees, is_file=False)


class Markup:
    """What a page's markup gives: its main list, or none."""

    def __init__(self, page: Page, program: WebProgram | None) -> None:
        self.page, self.is_one_thing = page, bool(program and not program.records.selectors)
        self.rows = apply(program, page) if program else []
        records = find_records(program.records, page) if program else []
        hiders = (page.hidden_by[record.first] for record in records[:1])
        self.is_stand_in = any(hider != NOWHERE and _is_in_noscript(page, hider) for hider in hiders)
        """The list is a plain copy, for browsers that run no scripts."""
        columns = zip(*self.rows, strict=True) if self.rows else ()
        links = program.links if program else ()
        texts = [column for column, is_link in zip(columns, links, strict=False) if not is_link]
        self.columns = [own for own in map(set, filter(_are_words, texts)) if 2 * len(own) > len(self.rows)]
        """Those that tell one record from another."""

    @paused()
    def may_lack_data(self, html: str) -> bool:
        """A quick test, which spares an ordinary page the reading of all its scripts."""
        if self.is_one_thing:
            return False
        if self.is_stand_in or len(self.rows) < FEW_ROWS:
            return True
        runs = (max(_PLAIN_RUN.findall(max(own)[:60]), key=len, default="") for own in self.columns[:3])
        texts = [run.strip() for run in runs if run]
        return bool(texts) and any(
            self._is_among(text for row in rows_of(one, is_file=False) for text in row.values())
            for one in _lists(json_scripts(html, texts))
            if one.size >= MORE * len(self.rows) > 3 * len(one.parts)
        )

    def fuller(self, lists: Sequence[DataList]) -> DataList | None:
        """The markup's own list, where the data has more of it, or has the original of a plain copy."""
        same = (
            one for one in lists if not one.features["named_as_furniture"] and self._is_among(_texts(one))
        )
        least = len(self.rows) * (0.9 if self.is_stand_in else MORE)
        return next((one for one in islice(same, 1) if one.rows >= least), None)

    def outdone_by(self, lists: Sequence[DataList]) -> DataList | None:
        """The list to give in place of the markup's. A page of results that is drawn in full stays."""
        if subject := next((one for one in lists if one.is_subject), None):
            return subject if not self.rows and self._is_shell() else None  # its other lists are suggestions
        if self.is_stand_in or len(self.rows) < FEW_ROWS:
            if fuller := self.fuller(lists):
                # An index of names and links is no match for a few cards that say much more.
                is_thin = self.rows and min(len(self.rows[0]) / 2, RICH) > len(fuller.kept)
                return None if is_thin and not self.is_stand_in else fuller
            return self._undrawn(lists)
        return None

    def _undrawn(self, lists: Sequence[DataList]) -> DataList | None:
        best = next((one for one in lists if one.is_substantial), None)
        if not best or len(self.rows) >= FEW_ROWS or best.rows < 3 * len(self.rows) or self._shows(best):
            return None
        if declared(self.page, 1).is_article and not self._is_shell():
            return None  # whatever else it lists is further reading
        least = ENOUGH_TO_OUST if self.rows else ENOUGH_IN_SHELL if self._is_shell() else ENOUGH
        return best if best.score >= least else None

    def _is_among(self, texts: Iterable[str]) -> bool:
        """Whether one of its columns is, nearly all, among these texts."""
        known = set(map(_start, texts))
        return any(sum(_start(text) in known for text in own) >= 0.7 * len(own) for own in self.columns)

    def _shows(self, found: DataList) -> bool:
        """Whether the markup has this list too, where it was not taken for the main one."""
        page = self.page
        shown = {_start(page.pieces[leaf]) for leaf in page.leaves if page.hidden_by[leaf] == NOWHERE}
        titles = spread(list(found.title.values.values()), 30) if found.title else []
        return 2 * sum(_start(title) in shown for title in titles) > len(titles)

    def _is_shell(self) -> bool:
        page = self.page
        shown = (page.pieces[leaf] for leaf in page.leaves if page.hidden_by[leaf] == NOWHERE)
        return sum(len(text) for text in map(str.strip, shown) if len(text) > 40) < SHELL


def _is_in_noscript(page: Page, node: int) -> bool:
    return any(page.tags[one] == "noscript" for one in (node, *page.ancestors(node)))


def _are_words(column: Sequence[str]) -> bool:
    texts = set(spread(column, 200))
    return 2 * sum(sum(map(str.isalpha, text[:40])) > 3 for text in texts) > len(texts)


def _texts(found: DataList) -> list[str]:
    """Its titles and its prose."""
    telling = (one for one in found.kept if one is found.title or (one.is_wordy and one.length > 20))
    return [text for column in telling for text in column.values.values()]


def _start(text: str) -> str:
    """Its first letters and digits, by which a value is known however the page spaces or shortens it."""
    return _NOT_ALPHANUMERIC.sub("", text[:100]).casefold()[:30]
