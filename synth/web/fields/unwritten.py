"""Values that a page shows without writing them out: stars, icons in a table, and titles cut short."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from msgspec.structs import replace

from synth.values.letters import Pattern
from synth.web.fields.addresses import leads_to_records
from synth.web.fields.column import WebColumn
from synth.web.fields.slots import Slot
from synth.web.page import DRAWING, Page, leading_label
from synth.web.program import (
    MAX_SOURCES,
    STAR_WORDS,
    Attribute,
    Class,
    Field,
    Has,
    Looks,
    Position,
    Scope,
    Source,
    Step,
    Test,
    icons_in,
    is_half,
    read_field,
)
from synth.web.records import Trimmed

RATING = Pattern(
    r"(?i)\D{0,40}?(?P<figure>(?:10|\d)(?:[.,]\d\d?)?) ?(?P<scale>(?:stars? |étoiles? |stelle |estrel+as? )?"
    r"(?:out of|of|/|von|sur|su|de|van|av|na|z|из) ?(?:5|10)(?:[.,]0)?(?![\d/])"
    r"|stars?\b|sterne|étoile|estrel|stelle)"
    r"\D{0,24}(?P<count>\d[\d.,]*\D{0,20})?"
)
"""A rating in words, and perhaps how many gave it."""
MOST_RECORDS = 6
MOST_NODES = 300
"""Stars are looked for in so many nodes of so many records."""

_DESCRIBING = ("aria-label", "title", "alt")
_STARRY = re.compile(r"star(?!t)|(?<![a-z])rat(?:ing|ed?\b)|Rating|Star(?!t)|bubble")
_RATING_DATA = re.compile(r"data-[\w-]*(?:rating|stars|score)(?:-value)?")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)?")
_CUT = ("...", "…")
_IN_PLACE_OF_TEXT = (
    (Step[Test]("img"), "alt"),
    *((Step[Test](tag), name) for tag in ("svg", "i", "span") for name in _DESCRIBING[:2]),
    (Step[Test]("input", (Attribute("type", negated=True),)), "value"),
    *((Step[Test]("input", (Attribute("type", kind),)), "value") for kind in ("text", "number", "date")),
)
"""Where a cell with no text has its value."""


def with_unwritten(scope: Scope, columns: list[WebColumn], trimmed: Trimmed) -> list[WebColumn]:
    """The columns, with a rating that is only drawn, a table's icons, and cut texts in full."""
    columns = list(columns)
    ratings = (_column(scope, "Rating", source) for source in dict.fromkeys(_ratings(scope)))
    rating = next(
        (column for column in islice(ratings, 12) if column and _is_rating(scope.page, column)), None
    )
    found = [rating] if rating and not any(_is_written(rating, column) for column in columns) else []
    found += filter(None, (_in_full(scope, column) for column in columns))
    found += () if trimmed.table else _missing(scope, columns)
    for at, heading in enumerate(trimmed.headings):
        written = [column for column in columns if column.cell == at]
        if len(written) == 1 and written[0].is_text and len(written[0].values) < len(scope.records):
            _fill_blanks(written[0], _drawn_in_cell(scope, heading, at, least=1))
        elif heading and not written and (drawn := next(_drawn_in_cell(scope, heading, at), None)):
            is_known = any(drawn.values == one.values or _is_caption(drawn, one) for one in found + columns)
            found += [] if is_known else [drawn]
    for column in found:
        row, node = next(iter(column.nodes.items()))
        earlier = (at for at, other in enumerate(columns, 1) if other.nodes.get(row, node + 1) <= node)
        columns.insert(max(earlier, default=0), column)
    return columns


def _column(scope: Scope, label: str, source: Source, least: int = 2) -> WebColumn | None:
    """What a source reads, if that varies. A value that some records lack does, if `least` have it."""
    nodes: dict[int, list[int]] = {}
    values = {row: text for row, text in enumerate(read_field(Field("", (source,)), scope, nodes)) if text}
    if len(set(values.values())) < 2 and not least <= len(values) < len(scope.records):
        return None
    firsts = {row: nodes[row][0] for row in values}
    return WebColumn(
        Slot(source.selector, []), [source], values, firsts, scope.firsts[min(values)], label=label
    )


def _missing(scope: Scope, columns: list[WebColumn]) -> Iterator[WebColumn]:
    """The title, link and date of cards that have them only on a picture, on hovering, or for a script."""

    def whole(label: str, source: Source) -> WebColumn | None:
        column = _column(scope, label, source)
        return column if column and len(column.values) > 0.9 * len(scope.records) else None

    if not any(one.is_text and one.shape in ("words", "coded") and one.distinct > 3 for one in columns):
        title = whole("Title", Source((Step("img"),), read="attribute", attribute="alt"))
        if title and title.shape in ("words", "coded") and title.distinct > len(title.values) / 2:
            yield title
    if scope.page.hidden and not any(one.read == "link" for one in columns):
        link = whole("", Source((Step("a", (Attribute("href"),)),), read="link", hidden=True))
        if link and leads_to_records(link):
            yield link
    for tag in ("time", "relative-time", "time-ago"):
        step = Step[Test](tag, (Looks("blank"),))
        source = Source((step,), read="attribute", attribute="datetime")
        if tag in scope.page.by_tag and (date := whole("Date", source)):
            yield date


def _drawn_in_cell(scope: Scope, heading: str, at: int, least: int = 2) -> Iterator[WebColumn]:
    """What a table's column says by icons or in boxes. The icon of a button only says what that does."""
    page = scope.page
    for step, name in _IN_PLACE_OF_TEXT:
        source = Source((step,), "cell", at, "attribute", name)
        if step.tag in page.by_tag and (column := _column(scope, heading, source, least)):
            around = {page.tags[node] for node in page.ancestors(min(column.nodes.values()), 2)}
            if step.tag == "img" or around.isdisjoint(("a", "button")):
                yield column


def _fill_blanks(column: WebColumn, drawn: Iterable[WebColumn]) -> None:
    """Gives a column what the icons say in its blank cells, if its other cells have none."""
    for other in drawn:
        if other.values.keys().isdisjoint(column.values) and len(column.sources) < MAX_SOURCES:
            column.sources += other.sources


def _is_caption(icons: WebColumn, other: WebColumn) -> bool:
    return other.length > 3 and all(other.values.get(row, "\0") in text for row, text in icons.values.items())


def _in_full(scope: Scope, column: WebColumn) -> WebColumn | None:
    """The column's tooltips, if many of its texts are cut short and those have the whole."""
    cut = [(row, text) for row, text in column.values.items() if column.is_text and text.endswith(_CUT)]
    if 10 * len(cut) <= len(column.values) or not all(
        scope.page.get(column.nodes[row], "title").startswith(text.rstrip(".… ")) for row, text in cut[:3]
    ):
        return None
    return _column(scope, "Full title", replace(column.sources[0], read="attribute", attribute="title"))


def _score(text: str) -> float:
    """The first number in a text, or -1."""
    figure = _FIGURE.search(text)
    return (
        float(figure[0].replace(",", ".")) if figure else STAR_WORDS.get(text.lower(), text.count("★") or -1)
    )


def _is_rating(page: Page, column: WebColumn) -> bool:
    node = next(iter(column.nodes.values()))
    if column.read == "stars" and "width" in page.get(node, "style"):
        star = page.parents[node]
        looks = [(page.tags[one], page.classes[one][:1]) for one in page.children(page.parents[star])]
        if looks.count((page.tags[star], page.classes[star][:1])) == 5:
            return False  # the width is of one star, and not of the five
    scores = list(map(_score, column.values.values()))
    return min(scores) >= 0 and 1 < max(scores) <= (10 if column.sources[0].attribute else 5)


def _is_written(rating: WebColumn, column: WebColumn) -> bool:
    """Whether a column has the rating, which stars show only to the nearest half or whole."""
    scale = 20 if column.sample[0].endswith("%") else 1
    pairs = [
        (_score(text), _score(column.values.get(row, "")) / scale) for row, text in rating.values.items()
    ]
    is_near = [abs(drawn - written) < 1 for drawn, written in pairs if drawn]
    return column.is_text and column.length < 45 and sum(is_near) > 0.8 * len(is_near)


def _ratings(scope: Scope) -> Iterator[Source]:
    """Yields the ways in which the records may draw a rating, the surest first."""
    page = scope.page
    nodes = [
        node
        for start, stop, _ in scope.records[:MOST_RECORDS]
        for node in range(start, min(stop, start + MOST_NODES))
        if page.attributes[node]
    ]
    for node in (one for one in nodes if not page.attributes[one].keys().isdisjoint(_DESCRIBING)):
        for name, value in page.attributes[node].items():
            if (
                value
                and name in _DESCRIBING
                and (rating := RATING.fullmatch(value))
                and len(page.text(node)) < 40
            ):
                test = Attribute(name, rating["scale"].removesuffix("s"), "contains")
                step, label = Step(page.tags[node], (test,)), leading_label(value)
                if rating["count"]:
                    yield Source((step,), read="stars", attribute=name)
                yield Source((step,), read="attribute", attribute=name, prefix=label)
    for tag, names in dict.fromkeys((page.tags[node], tuple(page.attributes[node])) for node in nodes):
        for name in filter(_RATING_DATA.fullmatch, names):
            yield Source((Step(tag, (Attribute(name),)),), read="attribute", attribute=name)
    for tag, classes in dict.fromkeys((page.tags[node], page.get(node, "class")) for node in nodes):
        if word := _STARRY.search(classes):
            step = Step(tag, (Attribute("class", word[0], "contains"),))
            yield Source((step,), read="stars")
            yield Source((step, Step(tests=(Attribute("style", "width", "contains"),))), read="stars")
    parents = [page.parents[node] for node in nodes]
    for node in dict.fromkeys([*parents, *(page.parents[parent] for parent in parents)]):
        if 2 < page.ends[node] - node < 17 and not page.leaves_in(node, page.ends[node]):
            yield from _lit_icons(scope, node)


def _lit_icons(scope: Scope, node: int) -> Iterator[Source]:
    """Yields the source for rows of icons like this one, if the first few of each are lit."""
    page, icons = scope.page, icons_in(scope.page, node)
    if len(icons) != len(page.children(node)) or len(icons) > 5 or len({page.tags[one] for one in icons}) > 1:
        return
    looks = list(dict.fromkeys(_look(page, icon) for icon in icons if not is_half(page, icon)))
    tests = [Class(name) for name in page.classes[node][:1]]
    if len(looks) == 1 and tests and _STARRY.search(str([looks, page.classes[node]])):
        rows = scope.select(selector := (Step[Test](page.tags[node], (*tests, Looks("blank"))),))
        if len({len(icons_in(page, row)) for row in rows}) > 1:  # only the lit ones are drawn
            yield Source(selector, read="icons")
    if len(looks) == 2 and len(icons) == 5:
        fifth = Has((Step(page.tags[node + 1], (Position(5),), "child"),))
        selector = (Step[Test](page.tags[node], (*tests, Looks("blank"), fifth)),)
        runs = (groupby(_look(page, icon) for icon in icons_in(page, row)) for row in scope.select(selector))
        orders = Counter(tuple(look for look, _ in run if look in looks) for run in runs)
        unlit = (replace(mark, negated=True) for mark in looks[1] if mark not in looks[0])
        lit = next((mark for mark in looks[0] if mark not in looks[1]), None) or next(unlit, None)
        if all(len(order) < 2 or order == tuple(looks) for order in orders):
            yield Source(selector, read="icons", lit=lit)


def _look(page: Page, icon: int) -> tuple[Class | Attribute, ...]:
    drawn = ((name, page.get(icon, name)) for name in ("fill", "src", "style", DRAWING))
    names = (name for name in page.classes[icon] if name not in ("first", "last"))
    return *map(Class, names), *(Attribute(name, value) for name, value in drawn if 0 < len(value) < 200)
