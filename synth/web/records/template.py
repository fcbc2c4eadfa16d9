"""What a list's records have in common, which tells an advertisement from a lead item."""

import re
from collections import Counter
from functools import cached_property
from statistics import median_low

from synth.values.kinds import rough_kind
from synth.web.page import HEADINGS, TEXT, folder_of, link, spread
from synth.web.program import Record, outermost, record_of
from synth.web.records import wording
from synth.web.records.content import MOST_ITEMS
from synth.web.records.finder import ListFinder
from synth.web.records.list_features import is_price
from synth.web.records.node_marks import AD_CLASS, MEANINGFUL, Mark, class_marks, doubt, marks

SAMPLE = 30
FITS = 0.4
"""The share of the template that a record must fill."""
FITS_IF_UNLIKE = 0.7
"""The same, for one whose own classes are not those of the others."""
MOST_LEADS = 3

_ADVERT = re.compile(rf"{AD_CLASS}|(?<![a-z])(?:adsense|adslot|sponsored)(?![a-z])", re.I)


class RecordTemplate:
    """What most of some records have in common."""

    def __init__(self, finder: ListFinder, records: list[Record]) -> None:
        self.page, self.content = finder.page, finder.content
        sample = spread(records, SAMPLE)
        self.size = len(sample)
        counts, masses = Counter[object](), Counter[object]()
        for record in sample:
            places = self._places(record)
            counts.update(places.keys())
            masses.update(places)
        self.places = {place: count for place, count in counts.items() if 2 * count > self.size}
        self.main = max(self.places, key=masses.__getitem__, default=None)
        self.names = Counter(name for record in sample for name in self.page.classes[record.first])
        self.usual = {name for name, count in self.names.items() if count >= 0.75 * self.size}
        self._sample = sample

    def _places(self, record: Record) -> dict[object, int]:
        """Where a record has text or an image, loosely enough for a variant with other wrappers to match."""
        page, tags, parents = self.page, self.page.tags, self.page.parents
        node, first = record.node, record.first
        items = (
            page.leaves_in(record.start, record.stop)[:MOST_ITEMS]
            + page.tagged("img", record.start, record.stop)[:1]
        )
        return {
            (
                tags[item],
                parents[item] != node and _kind(tags[parents[item]]),
                parents[parents[item]] > node and _kind(tags[parents[parents[item]]]),
            ): len(page.pieces[item].strip())
            for item in items
            if page.hidden_by[item] <= first
        }

    def _share(self, places: dict[object, int]) -> float:
        total = sum(self.places.values())
        return sum(self.places.get(place, 0) for place in places) / total if total else 1.0

    def _is_advert(self, record: Record) -> bool:
        return self._is_classed_advert(record.first) or self._is_labelled_advert(record)

    def _is_classed_advert(self, node: int) -> bool:
        """Whether a class marks it as one. On a site of small ads every record has that, and none counts."""
        return any(map(_ADVERT.search, self.page.classes[node])) and not any(map(_ADVERT.search, self.usual))

    def _is_labelled_advert(self, record: Record) -> bool:
        """Whether it says that it is one, and lacks the others' fields. A sponsored product is a product."""
        texts = self._texts(record)
        if not _says_advert(texts):
            return False
        plain = [own for own in map(self._texts, self._sample) if not _says_advert(own)]
        if 2 * len(plain) < self.size:
            return False
        if 4 * sum(map(_has_price, plain)) > 3 * len(plain):
            return not _has_price(texts)
        links = self.page.tagged("a", record.first, record.stop)
        is_paid = any("sponsored" in self.page.get(node, "rel") for node in links)
        return is_paid or len(texts) <= median_low(map(len, plain))

    def _texts(self, record: Record) -> list[str]:
        return [self.content.values[at] for at in self.content.items_in(record.start, record.stop)]

    def fits(self, record: Record) -> bool:
        if self._is_advert(record):
            return False
        return self._fills(record) or self._outline(record) in self._outlines

    @cached_property
    def _outlines(self) -> set[object]:
        return {self._outline(record) for record in self._sample if self._fills(record)}

    def _outline(self, record: Record) -> object:
        """What a record says and links, which is the same where a search has marked some of its words."""
        page, (start, stop, _) = self.page, record
        kinds = [rough_kind(page.text(leaf)) for leaf in page.leaves_in(start, stop)[:MOST_ITEMS]]
        counts = (len(page.tagged(tag, start, stop)) for tag in ("a", "img"))
        return page.tags[record.first], page.classes[record.first][:1], *kinds, *counts

    def _fills(self, record: Record) -> bool:
        places, is_alike = self._places(record), not self.usual.isdisjoint(self.page.classes[record.first])
        if is_alike and self.main in places:
            return True
        return self._share(places) >= (FITS_IF_UNLIKE if self.usual and not is_alike else FITS)

    def strays(self, records: list[Record]) -> list[int]:
        """Items that belong to the list though they are styled apart: a lead story, a featured product."""
        page, content, first = self.page, self.content, records[0].first
        masses = [content.mass(start, stop) for start, stop, _ in spread(records, SAMPLE)]
        near = [
            node
            for node in self._near(records)
            if 0.5 * min(masses) <= content.mass(node, page.ends[node]) <= 2.5 * max(masses)
            and content.prominence(node) >= content.prominence(first)
            and not (page.tagged("h1", node, page.ends[node]) or self._is_advert(record_of(page, node)))
        ]
        inside = [self._inner_marks(record.first) for record in spread(records, 6)] if near else []
        common = {
            mark for own in inside for mark in own if 2 * sum(mark in other for other in inside) > len(inside)
        }
        found = outermost(page, [node for node in sorted(near)[:50] if self._belongs(node, common)])
        return found if len(found) <= MOST_LEADS else []

    def _near(self, records: list[Record]) -> list[int]:
        """The records' other siblings, and what may be their kin before the element around them."""
        page, first = self.page, records[0].first
        parent, taken = page.parents[first], {record.first for record in records}
        around = [node for node in page.ancestors(parent, 2) if page.tags[node] not in ("body", "html")]
        before = page.tagged(page.tags[first], around[-1] + 1, parent) if around else []
        kin = [node for node in before if page.ends[node] <= parent and self._is_twin(node, first)]
        # A lead story or an opening post stands before the rest, perhaps with a heading between.
        holders = (one for one in (parent, *around[:1]) if page.parents[one] > 0)
        others = [node for one in holders for node in page.siblings(page.parents[one] + 1, one)[-3:]]
        others += page.children(parent)
        return [*dict.fromkeys(kin + [one for one in others if one not in taken and page.tags[one] != TEXT])]

    def _is_twin(self, node: int, record: int) -> bool:
        """Whether a node opens just as a record does, whatever its own class."""
        page = self.page
        own, usual = ([*map(_kind, page.tags[first + 1 : first + 9])] for first in (node, record))
        return page.ends[node] - node > 8 and own == usual

    def _is_kin(self, node: int) -> bool:
        page = self.page
        names = (mark.name for mark in class_marks(page.classes[node]) if doubt(mark) <= MEANINGFUL)
        return not self.usual.isdisjoint(names)

    def _belongs(self, node: int, common: set[Mark]) -> bool:
        if self._says_the_same(node):
            return True
        share = self._share(self._places(record_of(self.page, node)))
        named = len(common & self._inner_marks(node)) / len(common) if len(common) > 1 else share
        if self._is_kin(node):
            return named >= 0.5
        return min(named, share + 0.2) >= (FITS_IF_UNLIKE if len(common) > 2 else 1)

    def _says_the_same(self, node: int) -> bool:
        """Whether it has a title that leads where the others' do, and their date or price, in any markup."""
        own = self._gist(node)
        return own is not None and len(own) > 1 and own == self._usual_gist

    @cached_property
    def _usual_gist(self) -> tuple[str, ...] | None:
        gist, count = Counter(self._gist(record.first) for record in self._sample[:6]).most_common(1)[0]
        return gist if count > 0.75 * len(self._sample[:6]) else None

    def _gist(self, node: int) -> tuple[str, ...] | None:
        page, stop = self.page, self.page.ends[node]
        headings = [one for tag in HEADINGS for one in page.tagged(tag, node, stop)]
        links = page.tagged("a", headings[0], page.ends[headings[0]]) if len(headings) == 1 else []
        if not links or not (folder := folder_of(link(page, links[0]))):
            return None
        has_price = _has_price(self._texts(record_of(page, node)))
        return folder, *["price"] * has_price, *["time"] * bool(page.tagged("time", node, stop))

    def _inner_marks(self, node: int) -> set[Mark]:
        page = self.page
        inner = (
            other for other in range(node + 1, min(page.ends[node], node + 150)) if page.attributes[other]
        )
        return {mark for other in inner for mark in marks(page, other)[:2] if doubt(mark) <= MEANINGFUL}


def _says_advert(texts: list[str]) -> bool:
    return any(len(text) < 40 and wording.ADVERT.fullmatch(text) for text in texts)


def _has_price(texts: list[str]) -> bool:
    return any(map(is_price, texts))


def _kind(tag: str) -> str:
    """The tag, with all headings as one, since a lead item has a larger heading than the rest."""
    return "h" if tag in HEADINGS else tag
