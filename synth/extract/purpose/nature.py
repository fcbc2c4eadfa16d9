"""What a list's records are like: data has prices, dates and links in fixed places, and an essay has none."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property, partial
from itertools import islice
from typing import Literal

from synth.values.kinds import rough_kind, values_in
from synth.values.letters import shape
from synth.web.page import BLOCKS, HEADINGS, Page, could_be_label, spread, table_at, table_of
from synth.web.program import Record
from synth.web.records import PARAGRAPH, Listing, tag_paths, wording

Nature = Literal[
    "table",
    "goods",  # they have prices
    "entries",  # they have dates, figures or pages of their own
    "teasers",  # a few, each a title and a sentence that lead on: posts, or a firm's services
    "blurbs",  # words that lead nowhere: people, terms, or a product's selling points
    "tiles",  # a picture and a name that lead on: recipes, or a shop's departments
    "names",  # a few words each: an index, or a menu
    "chapters",  # headings over paragraphs
    "facts",  # the labels and values of one thing
    "controls",  # filters, legends and groups of links
    "layout",  # the parts of a page, or of its footer
    "text",  # paragraphs, or pieces of one
]

SAMPLE = 6
MOST_TEXTS = 60
SECTION = 300
"""Characters of paragraphs. With more, a record that has no link, date or price is a part of an essay."""
SHORT = 40
"""Characters in a name."""
HEADLINE = 25
"""The fewest characters in one."""
FEW = 12
"""Records. A longer list is neither a product's selling points nor a menu that has lost its markup."""

_COUNT = re.compile(r"\( ?(?!(?:19|20)\d\d)\d[\d,.]* ?\)|\d+ ?(?:items?|products?|results?)")
_FLOW = HEADINGS | {"p", "ul", "ol", "pre", "blockquote", "figure", "hr"}
_STOPS = (".", "!", "?", "。", "”", ":", ")")
_DIGIT = re.compile(r"\d")


class _Sample:
    """Some records, each as its visible text nodes."""

    def __init__(self, page: Page, records: list[Record]) -> None:
        self.page, self.records = page, spread(records, SAMPLE)
        self.leaves = [_shown(page, record) for record in self.records]
        self.texts = [list(map(page.text, own)) for own in self.leaves]

    def most_have(self, test: Callable[[int], object]) -> bool:
        """Whether half of the records have such a text, and not in mid-sentence."""
        page, half = self.page, (len(self.leaves) + 1) // 2
        holders = (own for own in self.leaves if any(test(n) and not _is_in_sentence(page, n) for n in own))
        return len([*islice(holders, half)]) == half

    @cached_property
    def lead_on(self) -> bool:
        """Whether most have a link to a page of their own: on a picture, a title or a button."""
        page, addresses = self.page, set[tuple[str, ...]]()
        for record in self.records:
            links = page.tagged("a", record.first - (page.tags[record.first - 1] == "a"), record.stop)[:8]
            own = (
                page.get(node, "href").partition("#")[0] for node in links if not _is_in_sentence(page, node)
            )
            addresses.add(tuple(filter(None, own)))
        return 2 * len(addresses - {()}) > len(self.records)


def nature_of(page: Page, listing: Listing, records: list[Record]) -> Nature:
    """What some of a list's records are, by themselves and wherever they stand."""
    sample, table = _Sample(page, records), table_of(page, records[0].first)
    if _is_running_text(listing, sample):
        return "text"
    if not (sample.lead_on or (table and table.header_rows)) and _are_facts(sample.texts):
        return "facts"
    if table and table.width > 1 and (table.header.is_sure or min(listing.columns, len(records)) > 2):
        return "table"
    if listing.columns > 1 and sample.most_have(partial(_is_price, page)):
        return "goods"
    if len(records) < 5 and 2 * sum(_headings(page, one) > 3 for one in records) >= len(records):
        return "layout"
    if sample.most_have(partial(_is_date, page)):
        return "entries"
    return _of_words(listing, sample)


def _of_words(listing: Listing, sample: _Sample) -> Nature:
    """The nature of records that have no price, date or header to show that they are data."""
    page, size = sample.page, len(sample.records)
    if listing.length < 30 and _are_site_links(sample.texts):
        return "layout"
    if "legend" in listing.features or (listing.columns < 3 and _are_choices(sample)):
        return "controls"
    is_titled = sample.most_have(partial(_is_linked_title, page))
    if not is_titled and _is_flow(listing, sample):
        return "chapters" if listing.columns > 1 else "text"
    long = [leaf for own in sample.leaves for leaf in own if len(page.text(leaf)) > PARAGRAPH]
    prose, paragraphs = sum(len(page.text(leaf)) for leaf in long) / size, {page.parents[one] for one in long}
    # A name, a role and a biography are a record, however long that is.
    facts = min(sum(len(text) <= PARAGRAPH for text in own) for own in sample.texts)
    is_essay = prose > SECTION and len(paragraphs) > (2 if facts > 1 else 1.3) * size
    is_essay |= prose > 2 * SECTION and facts < 2
    are_headed = 2 * sum(_is_chapter(page, one) for one in sample.records) > size
    is_essay |= prose > PARAGRAPH and (are_headed or not listing.columns)
    is_essay |= 2 * sum(bool(page.tagged("pre", one.first, one.stop)) for one in sample.records) > size
    if is_essay and not is_titled:
        return "chapters"
    if sample.most_have(lambda leaf: rough_kind(page.text(leaf)) != "words") and listing.columns > 1:
        return "entries" if sample.lead_on or not prose else "blurbs"
    if 2 * sum(_is_link_group(page, one) for one in sample.records) > size:
        return "controls"
    if listing.length < SHORT and (listing.columns < 2 or max(map(len, sample.texts)) < 2):
        return "tiles" if listing.columns > 1 and sample.lead_on else "names"
    if not sample.lead_on:
        return "blurbs"
    is_few = listing.length > SHORT and listing.columns > 1 and len(listing.records) <= FEW
    if is_few and not is_titled and all(page.tags[one.first] == "section" for one in sample.records):
        return "layout"
    return "teasers" if is_few and not sample.most_have(partial(_is_headline, page)) else "entries"


def is_page_itself(page: Page, listing: Listing) -> bool:
    """Whether the records are a page's own parts or sentences, which nobody would want as rows."""
    first = listing.records[0]
    tables = (table_at(page, node) for node in page.tagged("table", first.first, first.stop)[:3])
    holds_tables = len(listing.records) < FEW and any(table.header_rows for table in tables)
    return holds_tables or nature_of(page, listing, listing.records) in ("text", "layout")


def _shown(page: Page, record: Record) -> list[int]:
    leaves = page.leaves_in(record.start, record.stop)[:MOST_TEXTS]
    return [leaf for leaf in leaves if page.hidden_by[leaf] <= record.first]


def _is_chapter(page: Page, record: Record) -> bool:
    """Whether it is an <h2> that asks nothing, over paragraphs and bullets."""
    first, *rest = page.siblings(record.start, record.stop)[:MOST_TEXTS] or [0]
    is_headed = page.tags[first] == "h2" and not page.text(first).endswith("?")
    return is_headed and all(page.tags[node] in _FLOW for node in rest)


def _headings(page: Page, record: Record) -> int:
    return sum(len(page.tagged(tag, record.first, record.stop)) for tag in HEADINGS)


def _is_in_sentence(page: Page, node: int) -> bool:
    """Whether a text or a link has a long text beside it, on the same line."""
    for own in (node, *page.ancestors(node, 2)):
        if page.tags[own] in BLOCKS:
            break
        beside = (other for other in (page.previous(own), page.ends[own]) if 0 < other < len(page.tags))
        if any(page.parents[other] == page.parents[own] and len(page.pieces[other]) > 50 for other in beside):
            return True
    return False


def _is_price(page: Page, leaf: int) -> bool:
    """Its sign may be an element of its own."""
    text = page.text(leaf)
    if (kind := rough_kind(text)) != "number":
        return kind == "amount"
    return any(rough_kind(page.text(n)) == "amount" for n in page.ancestors(leaf, 2) if page.ends[n] - n < 10)


def _is_date(page: Page, leaf: int) -> bool:
    text = page.text(leaf)
    if page.tags[page.parents[leaf]] == "time" or text.endswith(" ago"):
        return True
    is_short = len(text) <= PARAGRAPH and not text.isdigit() and bool(_DIGIT.search(text))
    return is_short and any(one.kind in ("date", "time", "timestamp") for one in values_in(text))


def _is_linked_title(page: Page, leaf: int) -> bool:
    around = {page.tags[node]: node for node in page.ancestors(leaf, 5)}
    if "a" not in around or page.get(around["a"], "href")[:1] in "#":
        return False
    return not HEADINGS.isdisjoint(around) or ("p" not in around and len(page.text(leaf)) > 20)


def _is_headline(page: Page, leaf: int) -> bool:
    """Whether it is the linked title of something to read. A service or a feature has only a name."""
    is_heading = any(page.tags[node] in HEADINGS for node in page.ancestors(leaf, 3))
    return is_heading and len(page.text(leaf)) > HEADLINE and _is_linked_title(page, leaf)


def _is_running_text(listing: Listing, sample: _Sample) -> bool:
    """Whether the records are the stressed words in a paragraph, or its lines."""
    page, first = sample.page, sample.records[len(sample.records) // 2].first
    if listing.extent == "between":
        openings = [own[0] for own in sample.texts if own]
        is_broken = 4 * sum(text[:1].islower() for text in openings) >= len(openings)
        return listing.length > 40 and (is_broken or (not listing.columns > 1 and listing.length > PARAGRAPH))
    is_inline = page.tags[first] not in BLOCKS and (
        page.tags[page.parents[first]] == "p" or _is_in_sentence(page, first)
    )
    return is_inline and not page.tagged("br", first, sample.records[-1].stop)


def _is_flow(listing: Listing, sample: _Sample) -> bool:
    """Whether the records are an article's paragraphs, or stretches of it that no template has shaped."""
    page = sample.page
    parts = [page.siblings(record.first, record.stop)[:MOST_TEXTS] for record in sample.records]
    blocks = [node for own in parts for node in own if page.tags[node] in _FLOW]
    if listing.extent == "between" or len(blocks) < 0.7 * sum(map(len, parts)):
        return False
    texts = [page.text(node) for node in blocks if page.tags[node] == "p"]
    has_sentences = 2 * sum(text.endswith(_STOPS) and " " in text for text in texts) > len(texts)
    shapes = {tuple(page.tags[node] for node in own) for own in parts[:-1]}
    return has_sentences and (len(shapes) > 1 or shapes <= {("p",)})


def _is_link_group(page: Page, record: Record) -> bool:
    """Whether it is a part of a menu: several links side by side, and little but a heading besides."""
    links = page.tagged("a", record.start, record.stop)[:MOST_TEXTS]
    like = Counter((tag_paths(page)[link], page.classes[link][:1]) for link in links if page.text(link))
    linked = sum(len(page.leaves_in(link, page.ends[link])) for link in links)
    return max(like.values(), default=0) > 2 and len(page.leaves_in(record.start, record.stop)) <= linked + 1


def _are_choices(sample: _Sample) -> bool:
    """Whether each is a box to tick, or a few words and a count."""
    page = sample.page
    boxes = sum(
        bool(page.tagged("input", one.first - 1, one.stop)) or page.tags[page.parents[one.first]] == "label"
        for one in sample.records
    )
    counts = sum(len(own) > 1 and bool(_COUNT.fullmatch(" ".join(own[1:]))) for own in sample.texts)
    return 2 * max(boxes, counts) > len(sample.records)


def _are_site_links(texts: list[list[str]]) -> bool:
    return len({text for own in texts for text in own if wording.SITE_LINKS.fullmatch(text)}) > 1


def _are_facts(texts: list[list[str]]) -> bool:
    """Whether each is a label and a value, and the values are of several kinds."""
    pairs = [own for own in texts if len(own) == 2 and could_be_label(own[0])]
    kinds = Counter(rough_kind(value) for _, value in pairs)
    # "Shelf 7" and "Shelf 14" are of two kinds, but of one shape.
    shapes = Counter(shape(value) for _, value in pairs)
    is_mixed = max([0, *kinds.values(), *shapes.values()]) <= 0.75 * len(pairs) and "words" in kinds
    return len(pairs) >= 0.75 * len(texts) and (is_mixed or all(label.endswith(":") for label, _ in pairs))
