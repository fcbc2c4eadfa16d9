"""The text language, as rules and lifting functions for the generic search.

    delimiter := LookAround(constant, sides) | constant
    cut       := Delimited(delimiter, take) | Items(delimiter) | Around(target, place)
               | AroundWord(vocabulary, place) | Positions | Pairs | Numbers | Person

The value of a delimiter is where it occurs in each row, and that of a cut is each row's parts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import starmap
from typing import NamedTuple

from synth.search import Language, Rule, State, States, search
from synth.split.learner import literals
from synth.split.learner.column import Column
from synth.split.learner.fixed_width import positions
from synth.split.learner.looks import learn_looks
from synth.split.learner.number_forms import is_range
from synth.split.learner.signs import changes_numbers
from synth.split.learner.whole_cuts import fitted_cuts, list_cut
from synth.split.program.cuts import (
    MAX_FIELDS,
    Around,
    AroundWord,
    Cut,
    Delimited,
    Items,
    Place,
    Positions,
    around,
    between,
    too_many_fields,
)
from synth.split.program.delimiters import Delimiter, Neighbour, neighbours, occurrences, suits
from synth.split.program.enclosures import CLOSERS, Span
from synth.split.program.numbers import Numbers
from synth.split.program.placing import Looks, place
from synth.split.program.targets import KINDS_OF, find_phrases, find_target, of_kind

Found = tuple[tuple[Span, ...], ...]
Sides = tuple[Neighbour, Neighbour]
Take = tuple[int, int]
Parts = tuple[tuple[str, ...] | None, ...]
"""The parts of each row, or None for a misfit."""

SIDES: tuple[Sides, ...] = (
    ("digit", "letter"),
    ("letter", "digit"),
    ("any", "digit"),
    ("digit", "any"),
    ("any", "letter"),
    ("letter", "any"),
    ("latin", "non-latin"),
    ("non-latin", "latin"),
)
BOUNDARY_SIDES: tuple[Sides, ...] = (
    ("digit", "letter"),
    ("letter", "digit"),
    ("lower", "upper"),
    ("latin", "non-latin"),
    ("non-latin", "latin"),
    ("digit", "sign"),
    ("letter", "sign"),
    ("symbol", "digit"),
    ("digit", "symbol"),
    ("letter", "symbol"),
    ("letter", "slash"),
)
MAX_RAGGED = 12
"""More parts than this must be there on most rows."""
MAX_MISSING = 6
"""Parts that a short row may lack. With more, the delimiter is punctuation in a text."""
MIN_FITTING = 0.7
"""The share of rows that a cut must fit."""
MIN_BOUNDARY_SUPPORT = 0.3
"""The share of rows that must have a change of script, or of the class of character."""
MIN_CONTEXT_SUPPORT = 0.75
"""The share of rows that must have a delimiter once its neighbours are restricted."""


class Vocabulary(NamedTuple):
    kind: str
    words: tuple[str, ...]


class Candidate(NamedTuple):
    cut: Cut
    parts: Parts
    found: Found
    """Every occurrence of the cut's delimiter or target, if it has one."""


def candidates(column: Column) -> list[Candidate]:
    """Each distinct way to cut the column's sample."""
    states = search(LANGUAGE, column)
    found = {delimiter: spans for spans, delimiter in states["delimiter"].items()}
    found |= {target: spans for (_, spans), target in states["target"].items()}
    every = [Candidate(cut, parts, found.get(_sought(cut), ())) for parts, cut in states["cut"].items()]
    # These are fitted to all of the values, so they may differ from a cut that agrees on the sample.
    lists = (list_cut(column, delimiter, spans) for spans, delimiter in states["delimiter"].items())
    for cut in (*filter(None, lists), *fitted_cuts(column)):
        if parts := outcome(column, cut, map(cut.pieces, column.cells)):
            every.append(Candidate(cut, parts, found.get(_sought(cut), ())))
    return [each for each in every if _keeps_meaning(column, each)]


def _keeps_meaning(column: Column, candidate: Candidate) -> bool:
    cut, signed = candidate.cut, column.signed
    if isinstance(cut, Numbers) and is_range(
        cut
    ):  # the field that a lone number is in says what its sign did
        signed = [own * all(row or [""]) for own, row in zip(signed, candidate.parts, strict=True)]
    return isinstance(cut, Positions) or not changes_numbers(column.cells, signed, candidate.parts)


def candidate(column: Column, cut: Cut) -> Candidate | None:
    """A cut from elsewhere than the search, such as one that an example suggests."""
    parts = outcome(column, cut, map(cut.pieces, column.cells), least=0)
    finder = cut.delimiter if isinstance(cut, Delimited | Items) else cut if isinstance(cut, Around) else None
    found = tuple([tuple(finder.find(cell)) for cell in column.cells]) if finder else ()
    return Candidate(cut, parts, found) if parts else None


def _sought(cut: Cut) -> Delimiter | str | Vocabulary | None:
    if isinstance(cut, AroundWord):
        return Vocabulary(cut.kind, cut.words)
    return (
        cut.delimiter
        if isinstance(cut, Delimited | Items)
        else cut.target
        if isinstance(cut, Around)
        else None
    )


def placed(cut: Cut, looks: Looks, rows: Sequence[tuple[str, ...] | None]) -> Parts:
    """The rows of pieces, with each short one spread over the parts."""
    width = cut.width
    result = list(rows)
    for number, row in enumerate(rows):
        if row is not None and len(row) < width:
            slots = place(cut, looks, row)
            spread = dict(zip(slots, row, strict=True)) if slots else None
            result[number] = tuple([spread.get(slot, "") for slot in range(width)]) if spread else None
    return tuple(result)


def texts(cells: Iterable[str], pieces: Iterable[Sequence[Span] | None]) -> list[tuple[str, ...] | None]:
    return [
        None if spans is None else tuple([cell[start:end].strip() for start, end in spans])
        for cell, spans in zip(cells, pieces, strict=True)
    ]


def outcome(
    column: Column, cut: Cut, pieces: Iterable[Sequence[Span] | None], least: float = MIN_FITTING
) -> Parts | None:
    """The value of a cut, unless it fits too few rows or cuts none."""
    rows = texts(column.cells, pieces)
    parts = placed(cut, learn_looks(cut, [row for row in rows if row]), rows)
    fitting = [row for row in parts if row]
    if len(fitting) < least * len(parts) or not any(sum(map(bool, row)) > 1 for row in fitting):
        return None
    return parts


def _literals(column: Column) -> dict[str, Iterable[State]]:
    constants: list[tuple[Found, Delimiter]] = []
    for constant in literals.constants(column):
        cells = column.masked(constant.outside)
        found = tuple([tuple(occurrences(constant.text, cell, constant.also)) for cell in cells])
        if any(found):
            constants.append((found, constant))
    most = max((len(row) for found, constant in constants if constant.text for row in found), default=0)
    if any(_is_too_wide(found) for found, constant in constants if constant.mark):
        raise too_many_fields()
    whole: list[Cut] = [*literals.pairs(column), *literals.spaced_pairs(column), *positions(column)]
    outcomes = [(outcome(column, cut, map(cut.pieces, column.cells)), cut) for cut in whole]
    return {
        "constant": [
            (found, constant) for found, constant in constants if _may_need_context(column, constant)
        ],
        "delimiter": [(found, constant) for found, constant in constants if constant.text],
        "sides": [(sides, sides) for sides in dict.fromkeys(SIDES + BOUNDARY_SIDES)],
        "take": [(take, take) for take in _all_takes(min(max(most, MAX_RAGGED), MAX_FIELDS - 1))],
        "target": [
            *((_target(column, target), target) for target in literals.targets(column)),
            *starmap(partial(_vocabulary, column), literals.vocabularies(column)),
        ],
        "place": [(where, where) for where in ("end", "start", "last", "first")],
        "cut": [(parts, cut) for parts, cut in outcomes if parts],
    }


def _is_too_wide(found: Found) -> bool:
    """Whether most rows have one and the same number of pieces, and that is past the limit."""
    usual, rows = Counter(map(len, found)).most_common(1)[0]
    return usual >= MAX_FIELDS and 2 * rows > len(found)


def _may_need_context(column: Column, constant: Delimiter) -> bool:
    """A tab is a delimiter wherever it is. In a long text, a bare mark is too common for context to help."""
    text = constant.text
    return (
        text not in ("\t", "\n")
        and not constant.also
        and (column.is_short or not text.strip(" ") or text in (", ", ": "))
    )


def _target(column: Column, target: str) -> tuple[bool, Found]:
    if target in KINDS_OF:
        return False, tuple([tuple(of_kind(row, target)) for row in column.lexemes])
    return target in CLOSERS, tuple([tuple(find_target(target, cell)) for cell in column.cells])


def _vocabulary(column: Column, kind: str, words: frozenset[str]) -> State:
    found = tuple([tuple(find_phrases(words, cell)) for cell in column.cells])
    return (False, found), Vocabulary(kind, tuple(sorted(words)))


# ---- LookAround ----


def _rows_needed(found: Found) -> dict[Sides, float]:
    """The sides that may restrict a delimiter, each with the number of rows that must then have it."""
    start, end = next(row for row in found if row)[0]
    return {
        sides: len(found)
        * (MIN_BOUNDARY_SUPPORT if start == end or "latin" in sides else MIN_CONTEXT_SUPPORT)
        for sides in (BOUNDARY_SIDES if start == end else SIDES)
    }


def _look_around(column: Column, found: Found, sides: Sides) -> Found | None:
    needed = _rows_needed(found)
    kept = tuple(
        tuple(span for span, pair in zip(row, neighbours(kinds, row), strict=True) if suits(pair, *sides))
        for row, kinds in zip(found, column.classes, strict=True)
    )
    return kept if sides in needed and sum(map(bool, kept)) >= needed[sides] else None


def _lift_look_around(column: Column, constants: States, all_sides: States) -> Iterator[State]:
    """Looks at each occurrence's neighbours once, and builds only the delimiters that enough rows have."""
    for found, constant in constants.items():
        having = sum(map(bool, found))
        needed = {sides: least for sides, least in _rows_needed(found).items() if having >= least}
        if not needed:
            continue
        pairs = list(map(neighbours, column.classes, found))
        rows_with: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
        for number, row in enumerate(pairs):
            for pair in row:
                rows_with[pair].add(number)
        for sides in filter(needed.__contains__, all_sides):
            good = {pair for pair in rows_with if suits(pair, *sides)}
            if len(good) == len(rows_with):
                yield found, _with_sides(constant, sides)
            elif len(set().union(*map(rows_with.__getitem__, good))) >= needed[sides]:
                rows = zip(found, pairs, strict=True)
                kept = [tuple([s for s, pair in zip(*row, strict=True) if pair in good]) for row in rows]
                yield tuple(kept), _with_sides(constant, sides)


def _with_sides(constant: Delimiter, sides: Sides) -> Delimiter:
    return Delimiter(constant.text, *sides, constant.outside)


# ---- Delimited ----


def _all_takes(most: int) -> list[Take]:
    """In order of preference among takes that cut the sample alike."""
    return [*((head, 0) for head in range(1, most + 1)), *((0, tail) for tail in range(1, 5)), (1, 1)]


def _useful_takes(found: Found) -> set[Take]:
    """One from either end, as many as every row has or as most have, or all."""
    counts = sorted(filter(None, map(len, found)))
    usual, rows = Counter(counts).most_common(1)[0]
    fewest, most = counts[len(counts) // 10], counts[-1]
    takes = {(1, 0)}
    if most > 1:
        takes.add((0, 1))
    steady = rows >= 0.5 * len(found)
    if steady:
        takes.add((usual, 0))
    is_ragged = most < MAX_RAGGED and most - fewest <= MAX_MISSING
    if is_ragged:
        takes.update([(usual, 0), (most, 0)])
    if len(counts) >= 0.9 * len(found):
        takes.add((fewest, 0))
        takes.update([(0, fewest)] * (fewest < most and fewest < 5))
    if is_ragged and fewest < most and fewest <= 2:
        takes.add((1, 1))
    return takes


def _delimited(column: Column, found: Found, take: Take) -> Parts | None:
    return _cut_at(column, found, take) if take in _useful_takes(found) else None


def _cut_at(column: Column, found: Found, take: Take) -> Parts | None:
    head, tail = take
    pieces = [between(row, head, tail, len(cell)) for row, cell in zip(found, column.cells, strict=True)]
    return outcome(column, Delimited(Delimiter(""), head, tail), pieces)


def _lift_delimited(column: Column, delimiters: States, takes: States) -> Iterator[State]:
    """Reads the takes off each delimiter's counts, and does not try them all."""
    for found, delimiter in delimiters.items():
        for take in sorted(_useful_takes(found), key=lambda take: (take[1] > 0, take)):
            if take in takes and (parts := _cut_at(column, found, take)):
                yield parts, Delimited(delimiter, *take)


# ---- Around ----

MAX_VALUES = 3
"""Of one kind in a row. With more, the first or the last is nothing special."""
MIN_VALUE_SUPPORT = {"start": 0.1, "end": 0.1, "first": 0.3, "last": 0.3}
"""The share of rows that must have a kind of value there. Brackets need no such support."""


def _around(column: Column, target: tuple[bool, Found], where: Place) -> Parts | None:
    marked, found = target
    if where in ("first", "last") and not marked and sum(map(len, found)) > MAX_VALUES * len(found):
        return None
    pieces = [around(row, where, marked, cell) for row, cell in zip(found, column.cells, strict=True)]
    full = [spans for spans in pieces if len(spans) > 1]
    if not full or (not marked and len(full) < MIN_VALUE_SUPPORT[where] * len(pieces)):
        return None
    parts = outcome(column, Around("(", where), pieces)
    # With nothing ever on one side, this is the cut at the start or the end.
    if parts and not all(map(any, zip(*filter(None, parts), strict=True))):
        return None
    return parts


def _cut_around(target: str | Vocabulary, where: Place) -> Cut:
    return Around(target, where) if isinstance(target, str) else AroundWord(*target, where)


LANGUAGE: Language[Column] = Language(
    _literals,
    [
        Rule("delimiter", ("constant", "sides"), _with_sides, _look_around, _lift_look_around),
        Rule("cut", ("delimiter", "take"), lambda d, take: Delimited(d, *take), _delimited, _lift_delimited),
        Rule("cut", ("target", "place"), _cut_around, _around),
    ],
)
