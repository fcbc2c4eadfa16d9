"""The cuts that are fitted to all of a column's values at once: lists, numbers in forms, and names."""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import nlargest
from operator import methodcaller

from synth.split.learner.column import Column
from synth.split.learner.number_forms import RARE, numbers_cut
from synth.split.program.cuts import MAX_FIELDS, Cut, Items
from synth.split.program.delimiters import GAP, SPACE, Delimiter
from synth.split.program.enclosures import Span
from synth.split.program.person import ROLES, SUFFIXES, Person, key_of, roles_in
from synth.values.words import LEGAL_FORMS

LONGEST_CONSULTED = 8
MAX_FORM_LENGTH = 60


def list_cut(column: Column, delimiter: Delimiter, found: Sequence[Sequence[Span]]) -> Items | None:
    """The list at this delimiter, as wide as the column's longest, unless every row has as many items."""
    if delimiter.has_context or delimiter.text == GAP or (delimiter.text == SPACE and not column.is_short):
        return None
    if column.is_long and delimiter.text in ("-", ".", ":", "_", "=", "'", '"'):
        return None
    if len(set(map(len, found))) < 2 and not all(row and row[0][0] == 0 for row in found):
        return None
    return list_at(column, delimiter)


def list_at(column: Column, delimiter: Delimiter) -> Items | None:
    attached: tuple[str, ...] = ()
    if delimiter.mark == ",":
        later = {item.strip() for value in column.counts for item in value.split(",")[1:]}
        endings = {item for item in later if key_of(item) in LEGAL_FORMS or key_of(item) in SUFFIXES}
        attached = tuple(sorted(item for item in endings if len(item) > 2 and not item.islower()))
    cut = Items(delimiter, 1, attached)
    width = max(len(cut.items(value)) for value in (*longest_lists(cut, list(column.counts)), *column.cells))
    return Items(delimiter, width, attached) if 1 < width <= MAX_FIELDS else None


def longest_lists(cut: Items, values: Sequence[str]) -> list[str]:
    """The values that have the most of the delimiter, and so probably the most items."""
    texts = (cut.delimiter.text, *cut.delimiter.also)
    return [
        value
        for text in texts
        for value in nlargest(LONGEST_CONSULTED, values, key=methodcaller("count", text))
    ]


def fitted_cuts(column: Column) -> Iterator[Cut]:
    share = column.profile.share
    is_brief = sum(map(len, column.cells)) <= MAX_FORM_LENGTH * len(column.cells)
    if is_brief and share("has digit") >= 0.6 and (cut := numbers_cut(column.counts)):
        yield cut
    hints = ("any given name", "last surname", "has initial", "first title")
    is_words = share("has digit") < 0.2 and share("has space") > 0.5 and share("seven words") < 0.2
    if is_words and max(map(share, hints)) >= 0.1:
        yield _person_cut(column.counts)


def _person_cut(counts: Counter[str]) -> Person:
    """With a piece for each part that more than a few names have, and for any title or suffix."""
    rows: Counter[str] = Counter()
    for value, count in counts.items():
        rows.update(dict.fromkeys(roles_in(value) or (), count))
    common = {role for role, count in rows.items() if count > RARE * counts.total()}
    kept = {"first", "last", *common, *(rows.keys() & {"title", "suffix"})}
    return Person(tuple(role for role in ROLES if role in kept))
