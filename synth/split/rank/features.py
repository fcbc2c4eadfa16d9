"""The evidence for a cut: the column, where it sits, the cut itself, and the parts that it makes."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice, pairwise
from math import dist
from typing import NamedTuple

from synth.split.learner.column import Column
from synth.split.learner.language import Candidate
from synth.split.learner.wrapping import Wrap, stripped, wraps_of
from synth.split.program.cuts import Around, AroundWord, Cut, Delimited, Items, Pairs, Positions
from synth.split.program.delimiters import SPACE
from synth.split.program.enclosures import CLOSERS
from synth.split.program.placing import marks
from synth.split.rank.description import describe, strength
from synth.split.rank.meanings import SHOWN
from synth.split.rank.profile import AT, BLANK, FULL, Profile, magnitude, profile, scaled

NUMBERS = 2
_LEXEME_GROUP = {
    "timestamp": 0,
    "date": 1,
    "time": 1,
    "number": NUMBERS,
    "capitals": 3,
    "street": 3,
    "path": 4,
}
_OTHER_LEXEMES = 5
_SUMMARY = [
    AT[name]
    for name in (
        *("starts digit", "starts upper", "ends digit", "has digit", "has letter", "has space", "four words"),
        *("words only", "is value", "is number", "is timestamp", "is date", "is time", "is level", "is url"),
        *("last surname", "whole city", "is quantity", "all upper", "last street word", "has comma"),
        *("starts with moment", "any given name", "filled", "distinct", "length", "top shape"),
        *("words known", "words alike", "meaning 0", "meaning 1", "meaning 2", "meaning 3"),
    )
]


class Part(NamedTuple):
    values: tuple[str, ...]
    profile: Profile
    wraps: tuple[Wrap, ...]


@lru_cache(maxsize=1 << 12)
def part(values: tuple[str, ...]) -> Part:
    if wraps := wraps_of(values):
        values = tuple([stripped(value, wraps) for value in values])
    return Part(values, profile(values), wraps)


def parts_of(candidate: Candidate) -> list[Part]:
    """One for each piece. A list has two: its first items, and some of the others."""
    if isinstance(candidate.cut, Items):
        rows = list(filter(None, candidate.parts))
        others = [item for row in rows for item in row[1:] if item]
        return [part(tuple([row[0] for row in rows])), part(tuple(others[:: len(others) // 40 + 1]))]
    return list(map(part, zip(*filter(None, candidate.parts), strict=True)))


def _summary(of: Profile) -> bytes:
    return bytes([of.vector[at] for at in _SUMMARY])


class Setting(NamedTuple):
    """Where a column sits: in the selected column, under which cut, and between which other parts."""

    depth: int = 0
    root: Profile = BLANK
    parent: Cut | None = None
    left: Profile = BLANK
    right: Profile = BLANK
    fields_left: int = 0
    fields_right: int = 0
    """Parts on that side, at this level and above."""
    filled: int = FULL
    wraps: tuple[Wrap, ...] = ()
    peeled: bool = False
    """Whether the parent's delimiter or target occurs again in it."""
    opening: str = ""
    """In a log with one message, that message's first word."""

    def vector(self) -> bytes:
        opener = "".join(prefix for prefix, suffix in self.wraps if suffix)
        sides = (self.fields_left, self.fields_right, self.fields_left + self.fields_right)
        own = [self.depth, *(min(count, 30) for count in sides), self.filled, len(self.wraps), '"' in opener]
        own += [bool(opener), self.peeled]
        return (
            bytes(own) + describe(self.parent) + b"".join(map(_summary, (self.root, self.left, self.right)))
        )


class Evidence:
    """Turns each candidate for one column into the ranker's input."""

    def __init__(self, column: Column, setting: Setting, candidates: Sequence[Candidate]) -> None:
        self.column, self.setting, self.candidates = column, setting, candidates
        self.whole = column.profile

    @cached_property
    def _shared(self) -> bytes:
        counts = self.column.counts
        size = bytes([magnitude(len(counts)), scaled(len(counts), counts.total()), len(self.column.cells)])
        return self.whole.vector + self.setting.vector() + size + self._rivals()

    def _rivals(self) -> bytes:
        """How steady the steadiest cut of each family is, and how many of each kind of value a row holds."""
        steadiest = [0] * 8
        for candidate in self.candidates:
            family = _family(candidate.cut)
            steadiest[family] = max(steadiest[family], self._steadiness(candidate))
        kinds = [{lexeme.kind for lexeme in row} for row in self.column.lexemes]
        notable = ("timestamp", "date", "time", "year", "level", "street", "state", "ip", "url", "path")
        return bytes(
            steadiest + [scaled(sum([kind in row for row in kinds]), len(kinds)) for kind in notable]
        )

    @cached_property
    def _strongest(self) -> int:
        """Of the cuts that nearly every row has."""
        usual = (c for c in self.candidates if sum(map(bool, c.found or c.parts)) >= 0.9 * len(c.parts))
        return max((strength(candidate.cut) for candidate in usual), default=0)

    def _steadiness(self, candidate: Candidate) -> int:
        cut, parts, found = candidate
        if not found:
            return scaled(len(parts) - parts.count(None), len(parts))
        used = cut.width - 1 if isinstance(cut, Delimited) else 1
        return scaled(list(map(len, found)).count(used), len(found))

    def features(self, candidate: Candidate) -> tuple[bytes, ...]:
        """In groups, several of which other candidates have too."""
        parts = parts_of(candidate)
        # The middle part that is least uniform is the likeliest to be wrong.
        middle = min(parts[1:-1], key=lambda p: p.profile.vector[AT["top outline"]], default=None)
        return (
            self._shared,
            describe(candidate.cut),
            self._alignment(candidate),
            self.broken_values(candidate),
            _relations(self.whole, parts),
            _short_rows(candidate),
            parts[0].profile.vector,
            parts[-1].profile.vector,
            (middle.profile if middle else BLANK).vector,
        )

    def _alignment(self, candidate: Candidate) -> bytes:
        cut, parts, found = candidate
        size = len(parts)
        counts = list(map(len, found))
        used = cut.width - 1 if isinstance(cut, Delimited) else 1
        mark = cut.target if isinstance(cut, Around) and cut.target in CLOSERS else ""
        mark = cut.delimiter.mark if isinstance(cut, Delimited | Items) else mark
        unhidden = sum([cell.count(mark) for cell in self.column.cells]) if mark else 0
        return bytes(
            [
                self._steadiness(candidate),
                self._steadiness(candidate) * strength(cut) // 6,
                self._strongest,
                10 + strength(cut) - self._strongest,
                10 + strength(cut) - strength(self.setting.parent),
                scaled(parts.count(None), size),
                scaled(counts.count(0), size),
                scaled(sum([count < used for count in counts]), size),
                scaled(sum([count > used for count in counts]), size),
                scaled(max(map(counts.count, set(counts)), default=0), size),
                magnitude(sum(counts) / size),
                scaled(sum([all(row) for row in parts if row]), size),
                scaled(sum(counts), unhidden) if mark else FULL,
            ]
        )

    @cached_property
    def _values(self) -> list[list[tuple[int, str]]]:
        return [
            [
                (_LEXEME_GROUP.get(kind, _OTHER_LEXEMES), cell[start:end])
                for kind, start, end in row
                if kind == "identifier" or not cell[start:end].isalnum()
            ]
            for cell, row in zip(self.column.cells, self.column.lexemes, strict=True)
        ]

    def broken_values(self, candidate: Candidate) -> bytes:
        """For each group of kinds, the share of rows in which the cut goes through such a value."""
        broken = [0] * (_OTHER_LEXEMES + 1)
        for values, row in zip(self._values, candidate.parts, strict=True):
            if values and row:
                joined = "\0".join(row)
                for group in {group for group, text in values if text not in joined}:
                    broken[group] += 1
        return bytes([scaled(count, len(self._values)) for count in broken])


def _short_rows(candidate: Candidate) -> bytes:
    """Which parts the short rows lack, and how their pieces compare with those of the fullest rows."""
    rows = list(filter(None, candidate.parts))
    blanks = [row.count("") for row in rows]
    fewest = min(blanks)
    short = [row for row, count in zip(rows, blanks, strict=True) if count > fewest]
    if not short:
        return bytes(8)
    full = [row for row, count in zip(rows, blanks, strict=True) if count == fewest]
    pieces = [(at, piece) for row in short for at, piece in enumerate(row[:12]) if piece]
    result = [scaled(len(short), len(rows)), scaled(sum([not row[0] for row in short]), len(short))]
    result.append(scaled(sum(["" in row[: len(row) - row.count("")] for row in short]), len(short)))
    seen = [set(chain.from_iterable(map(marks, values))) for values in islice(zip(*full, strict=True), 12)]
    for level in (0, 1):
        result.append(scaled(sum([marks(piece)[level] in seen[at] for at, piece in pieces]), len(pieces)))
    likeness = [([len(own.intersection(marks(piece))) for own in seen], at) for at, piece in pieces]
    result.append(scaled(sum([each[at] < max(each) for each, at in likeness]), len(pieces)))
    # An optional part makes a row longer. A mark inside a name does not, and so shortens its first piece.
    lengths = [sum([len(row[0]) for row in group]) / len(group) for group in (short, full)]
    result += [scaled(lengths[0], sum(lengths)), min(len(set(blanks)), 10)]
    return bytes(result)


def _family(cut: Cut) -> int:
    if isinstance(cut, Delimited | Items):
        text = cut.delimiter.text
        return 0 if text in (SPACE, "") else 1 if " " in text else 2 if text in "-/.:_'" else 3
    if isinstance(cut, Around | AroundWord):
        return 4 if isinstance(cut, Around) and cut.target in CLOSERS else 0
    return 5 if isinstance(cut, Positions) else 6 if isinstance(cut, Pairs) else 7


_AGGREGATED = [
    AT[name]
    for name in (
        *("filled", "distinct", "top shape", "top outline", "is value", "unbalanced", "has space", "padded"),
        *(
            "starts mark",
            "ends mark",
            "length",
            "placeholder",
            "last function word",
            "is simple",
            "has clear mark",
        ),
        *("words alike", "top word count"),
    )
]
_LIKENESS = [
    AT[name] for name in ("starts digit", "starts upper", "starts lower", "ends digit", "has letter")
]
_KNOWN = AT["words known"]


def _relations(whole: Profile, parts: list[Part]) -> bytes:
    """The least, mean and most of some traits over the parts, and how the parts compare with one another."""
    profiles = [part.profile for part in parts if part.profile is not BLANK] or [BLANK]
    vectors = [each.vector for each in profiles]
    result: list[int] = []
    for at in _AGGREGATED:
        values = [vector[at] for vector in vectors]
        result += (min(values), sum(values) // len(values), max(values))
    entropies = [each.entropy for each in profiles]
    unlikeness = [sum([abs(a[at] - b[at]) for at in _LIKENESS]) // 5 for a, b in pairwise(vectors)] or [0]
    distances = [dist(a[-SHOWN:], b[-SHOWN:]) for a, b in pairwise(vectors) if a[_KNOWN] and b[_KNOWN]] or [0]
    sets = [set(part.values) - {""} for part in parts]
    result += (
        _signed(whole.entropy - sum(entropies)),
        _signed(whole.entropy - max(entropies)),
        min(unlikeness),
        max(unlikeness),
        *(round(pick(distances)) for pick in (min, max)),
        scaled(sum([a.top_shape == b.top_shape for a, b in pairwise(profiles)]), len(profiles) - 1),
        scaled(sum([len(a & b) for a, b in pairwise(sets)]), sum(map(len, sets[1:]))),
        min(30, sum([len(values) == 1 for values in sets])),
        min(30, sum([len(values) > 1 for values in sets])),
        min(30, sum([bool(part.wraps) for part in parts])),
        # A part that is steady at one end only has probably swallowed a neighbour, or lost a piece to one.
        max([_unsteadiness(vector, "starts digit", "starts upper") for vector in vectors]),
        max([_unsteadiness(vector, "ends digit", "ends lower") for vector in vectors]),
    )
    return bytes(result)


def _signed(bits: float) -> int:
    return max(0, min(255, round(128 + 8 * bits)))


def _unsteadiness(vector: bytes, *traits: str) -> int:
    return max([min(vector[AT[trait]], FULL - vector[AT[trait]]) for trait in traits])
