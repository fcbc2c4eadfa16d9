"""From candidate columns to those that a person would keep, in reading order."""

import re
from collections import Counter
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from synth.values.kinds import common_kind
from synth.values.letters import tokenize
from synth.web.fields.addresses import best_images, best_links
from synth.web.fields.clutter import is_button, is_ornament, kept_as_state
from synth.web.fields.column import WebColumn
from synth.web.fields.column_labels import LITTLE_WORDS, labelled
from synth.web.fields.uniting import united
from synth.web.fields.unwritten import RATING
from synth.web.page import Page
from synth.web.program import MAX_FIELDS, Scope, read_field

ALWAYS = 0.98
NEARLY = 0.7
"""The share of the records in which one column must repeat another."""

_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_NOT_ALNUM = re.compile(r"[\W_]+")


def prune(scope: Scope, candidates: list[WebColumn], headed: bool) -> list[WebColumn]:
    """The columns to keep, in order. With `headed`, they are under a header, so even a constant is data."""
    size, page = len(scope.records), scope.page
    columns = labelled(scope, _in_order(candidates))
    columns = united(
        page, [column for column in columns if not is_button(page, column) or kept_as_state(column)], size
    )
    whole_cells = _whole_cells(columns) if headed else set()
    texts = [column for column in columns if column in whole_cells or _is_data(page, column, columns, size)]
    texts = _without_repeats(texts, whole_cells)
    links = best_links(page, columns, texts)
    kept = {*texts, *links, *best_images(page, columns, links, size)}
    for column in texts:
        _keep_current(scope, column)
    ordered = []
    for column in columns:
        if column in kept and not column.owner:
            ordered += [column, *(link for link in columns if link in kept and link.owner is column)]
    return ordered if texts else []


def _in_order(columns: list[WebColumn]) -> list[WebColumn]:
    """The columns in reading order: the fullest set it, and the others go after the last they follow."""
    ordered: list[WebColumn] = []
    for column in sorted(columns, key=lambda column: (-len(column.values), not column.is_text)):
        place, row = 0, next(iter(column.nodes))
        for at, other in enumerate(ordered, 1):
            shared = (
                row if row in other.nodes else next((one for one in column.nodes if one in other.nodes), None)
            )
            if shared is not None and _key(other, shared) <= _key(column, shared):
                place = at
        ordered.insert(place, column)
    return ordered


def _key(column: WebColumn, row: int) -> tuple[int, int]:
    return MAX_FIELDS if column.cell is None else column.cell, column.nodes[row]


def _whole_cells(columns: list[WebColumn]) -> set[WebColumn]:
    """The columns that are all the text of a table's column."""
    texts = [column for column in columns if column.is_text and column.cell is not None]
    counts = Counter(column.cell for column in texts)
    return {column for column in texts if counts[column.cell] == 1}


def _is_data(page: Page, column: WebColumn, columns: list[WebColumn], size: int) -> bool:
    filled = len(column.values)
    if not column.is_text or is_ornament(page, column, columns):
        return False
    if filled == 1 and size > 3:
        oddities = sum(other.is_text and other.values.keys() == column.values.keys() for other in columns)
        is_marked = any(page.classes[node] for node in column.lineage(page))
        if oddities > 2 or (size > 20 and not is_marked):
            return column.shape == "amount" and oddities < 4
    if column.hidden and column.cell is not None:
        return not any(one.cell == column.cell and one.is_text and not one.hidden for one in columns)
    if column.hidden:
        return column.distinct > (3 if column.shape == "words" else 1)
    if column.distinct > 1:
        # "sqft" and "sqft lot", after a figure that they have named.
        return column.distinct > 3 or not any(
            one.label
            and all(text.startswith(one.label) or one.label.startswith(text) for text in column.sample)
            for one in columns
        )
    # What some records have and others lack is a badge.
    text = column.sample[0]
    return (
        filled < ALWAYS * size
        and any(map(str.isalnum, text))
        and text.casefold() not in (*LITTLE_WORDS, "by")
    )


def _without_repeats(columns: list[WebColumn], needed: set[WebColumn]) -> list[WebColumn]:
    """The columns, less any that says what another does, such as a second title for phones."""
    spare = {one for whole in columns for one in _spare_of(whole, columns)}
    kept = [column for column in columns if column in needed]
    for column in sorted(
        (column for column in columns if column not in spare and column not in needed),
        key=lambda one: (one.hidden, one.distinct < 2, -len(one.values), one.shape != "coded", one.length),
    ):
        if not any(_repeats(column, other) for other in kept):
            kept.append(column)
    return [one for one in columns if one in kept and (one in needed or not _is_made_of(one, kept))]


def _is_made_of(whole: WebColumn, columns: list[WebColumn]) -> bool:
    """Whether a list of a record's facts has nothing that their own columns lack."""
    if not whole.separator:
        return False
    unsaid = size = 0
    for row, text in islice(whole.values.items(), 20):
        others = {one.values.get(row, "") for one in columns if one is not whole} - {text}
        size += len(rest := _squashed(text))
        for part in sorted(map(_squashed, others), key=len, reverse=True):
            rest = rest.replace(part, "", 1)
        unsaid += len(rest)
    return size - unsaid >= 0.9 * size > 0


def _spare_of(whole: WebColumn, columns: list[WebColumn]) -> list[WebColumn]:
    """Of a value that also reads as parts, the whole if the parts say all of it, and otherwise the parts."""
    parts = [part for part in whole.parts if part in columns]
    size = sum(len(_squashed(text)) for part in parts for text in part.values.values())
    is_covered = parts and size >= 0.95 * sum(len(_squashed(text)) for text in whole.values.values())
    return [whole] if is_covered else parts


def _repeats(column: WebColumn, other: WebColumn) -> bool:
    """Whether a column adds nothing to one that is at least as full."""
    if column.distinct == 1 and column.shape == "words" and not column.label and not column.hidden:
        # "Limited time" stands beside each former price, and "About this home" above each note.
        is_phrase = len(column.values) > 1 and " " in column.sample[0] and other.distinct > 1
        is_alongside = is_phrase and column.values.keys() == other.values.keys()
        return is_alongside or column.values.items() <= other.values.items()
    row = next(iter(column.values))
    if row not in other.values or (other.distinct == 1 < len(other.values) and column.distinct > 1):
        return False
    if column.values.items() <= other.values.items():
        # Counts may well agree by chance.
        return column.label == other.label or column.distinct > 3
    if column.distinct < 3 or (column.label and other.label and not column.hidden):
        return False
    pairs = [(text, other.values.get(row, "")) for row, text in islice(column.values.items(), 20)]
    if column.length < 10 and common_kind(other.sample[:2]) in ("date", "timestamp"):
        # A calendar leaf beside the date.
        return all(_stubs(own) <= _stubs(theirs) for own, theirs in pairs)
    if column.shape != "words" and other.shape != "words":
        same = sum(_FIGURE.findall(own)[:1] == _FIGURE.findall(theirs)[:1] != [] for own, theirs in pairs)
        is_one_figure = len(_FIGURE.findall(pairs[0][0])) <= 1 + (
            column.shape == "amount"
        ) or RATING.fullmatch(pairs[0][0])
        return same == len(pairs) > 4 and bool(is_one_figure)
    # "Read more about" the title, or the title again.
    rests = Counter(
        own.replace(theirs, "", 1)
        for own, theirs in ((_squashed(own), _squashed(theirs)) for own, theirs in pairs)
        if theirs and theirs in own
    )
    return (rests.total() if column.hidden else max(rests.values(), default=0)) >= NEARLY * len(pairs)


def _stubs(text: str) -> set[str]:
    return {token[:3].lstrip("0") for token in tokenize(text.casefold()) if token.isalnum()}


@lru_cache(maxsize=2_000)
def _squashed(text: str) -> str:
    return _NOT_ALNUM.sub("", text).casefold()


def _keep_current(scope: Scope, column: WebColumn) -> None:
    """Makes a price pass over a struck-out one, so that a sale on a later page does not change it."""
    if column.shape == "amount" and not column.separator and not column.is_struck(scope.page):
        sources = [replace(source, current=True) for source in column.sources]
        values = read_field(replace(column.field(""), sources=tuple(sources)), scope)
        if all(values[row] == text for row, text in column.values.items()):
            column.sources = sources
