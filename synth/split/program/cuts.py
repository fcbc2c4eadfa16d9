"""The ways to cut a text into pieces.

Each cut has a `width`, and its `pieces` are that many spans, or fewer for a short row, or None for a misfit.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal

import msgspec
import regex

from synth.errors import InputError
from synth.split.program.delimiters import SPACE, Data, Delimiter, Text, quoted
from synth.split.program.enclosures import BLANK, CLOSERS, Span, mask
from synth.split.program.numbers import Numbers
from synth.split.program.person import Person
from synth.split.program.targets import CODE, TARGETS, find_code, find_phrases, find_target
from synth.values.letters import shape

MAX_FIELDS = 1000
MAX_POSITION = 1_000_000
Count = Annotated[int, msgspec.Meta(ge=0, lt=MAX_FIELDS)]


def too_many_fields() -> InputError:
    return InputError(
        f"This column has over {MAX_FIELDS:,} fields, which is more than Split makes. "
        "If it is a whole table, open it as one."
    )


class Delimited(Data, frozen=True, tag="delimited"):
    """At the first `head` and the last `tail` occurrences. Any others stay in the piece between."""

    delimiter: Delimiter
    head: Count = 0
    tail: Count = 0
    exact: bool = False
    """Whether a row with further occurrences is a misfit."""

    @property
    def width(self) -> int:
        return self.head + self.tail + 1

    def pieces(self, text: str) -> list[Span] | None:
        found = self.delimiter.find(text)
        if self.exact and len(found) >= self.width:
            return None
        return between(found, self.head, self.tail, len(text))

    def __str__(self) -> str:
        ends = [f"first {self.head}"] * bool(self.head) + [f"last {self.tail}"] * bool(self.tail)
        return f"at {'each' if self.exact else 'the ' + ' and '.join(ends)} {self.delimiter}"


def between(found: Sequence[Span], head: int, tail: int, length: int) -> list[Span]:
    if len(found) > head + tail:
        found = [*found[:head], *found[len(found) - tail :]]
    pieces = []
    at = 0
    for start, end in found:
        pieces.append((at, start))
        at = end
    pieces.append((at, length))
    return pieces


Words = Annotated[tuple[Text, ...], msgspec.Meta(max_length=MAX_FIELDS)]


class Items(Data, frozen=True, tag="items"):
    """A list. Its items fill the pieces from the left, and empty ones are passed over."""

    delimiter: Delimiter
    width: Annotated[int, msgspec.Meta(ge=1, le=MAX_FIELDS)]
    attached: Words = ()
    """Words such as "Inc." that are the end of the item before them."""

    def items(self, text: str) -> list[Span]:
        found = self.delimiter.find(text)
        items: list[Span] = []
        for start, end in between(found, len(found), 0, len(text)):
            item = text[start:end].strip()
            if items and item in self.attached:
                items[-1] = items[-1][0], end
            elif item:
                items.append((start, end))
        return items

    def pieces(self, text: str) -> list[Span] | None:
        items = self.items(text)
        return items + [BLANK] * (self.width - len(items)) if len(items) <= self.width else None

    def __str__(self) -> str:
        unless = f", but not before {' or '.join(map(quoted, self.attached))}" * bool(self.attached)
        return f"into a list at each {self.delimiter}{unless}"


Place = Literal["start", "end", "first", "last"]

_BOUND = re.compile(r"(?<!\S)(?:[<>]=?|[≤≥])\Z")
"""It belongs to the number after it: without its sign, <5 would read as a measured 5."""


def _is_shape(text: str) -> bool:
    sample = text.replace("x", "中")  # x is the class of a letter without case, and itself has one
    return shape(sample) == text


class Around(Data, frozen=True, tag="around"):
    """Around one value or enclosed group. At the start or the end, that makes two pieces, else three."""

    target: Text
    """A kind of value, or an opening quote or bracket."""
    place: Place
    prefix: Text = ""
    shape: Text = ""
    """For a code: the text that starts it, such as "INV-", and the shape of the rest, such as "9"."""

    def __post_init__(self) -> None:
        if self.target not in TARGETS:
            raise ValueError("a target must be a kind of value, a quote or a bracket")
        if (self.target == CODE) != bool(self.shape) or not _is_shape(self.shape):
            raise ValueError("a code needs a shape, and no other target has one")

    @property
    def width(self) -> int:
        return 2 if self.place in ("start", "end") else 3

    def pieces(self, text: str) -> list[Span]:
        return around(self.find(text, self.place == "start"), self.place, self.target in CLOSERS, text)

    def find(self, text: str, at_start: bool = False) -> list[Span]:
        return (
            find_code(self.prefix, self.shape, text)
            if self.shape
            else find_target(self.target, text, at_start)
        )

    def __str__(self) -> str:
        like = f" {quoted(self.prefix)} then like {quoted(self.shape)}" * bool(self.shape)
        return _describe_around(self.target + CLOSERS.get(self.target, "") + like, self.place)


class AroundWord(Data, frozen=True, tag="around word"):
    """As `Around`, where the target is any of some words, such as units or countries."""

    kind: Text
    words: Words
    """In lower case, and without a last full stop."""
    place: Place

    @property
    def width(self) -> int:
        return 2 if self.place in ("start", "end") else 3

    def pieces(self, text: str) -> list[Span]:
        return around(find_phrases(_as_set(self), text), self.place, False, text)

    def __str__(self) -> str:
        return _describe_around(self.kind, self.place)


@lru_cache(maxsize=64)
def _as_set(cut: AroundWord) -> frozenset[str]:
    return frozenset(cut.words)


def _describe_around(target: str, place: Place) -> str:
    return (
        f"around the {target} at the {place}" if place in ("start", "end") else f"around the {place} {target}"
    )


def around(found: Sequence[Span], place: Place, marked: bool, text: str) -> list[Span]:
    if found:
        start, end = found[0] if place in ("start", "first") else found[-1]
        if (
            not marked
            and text[end : end + 1] != ">"
            and (sign := _BOUND.search(text, max(start - 2, 0), start))
        ):
            start = sign.start() if text[start].isdigit() else start
        before, inside, after = (0, start), (start + marked, end - marked), (end, len(text))
        if place in ("first", "last"):
            return [before, inside, after]
        if place == "start" and not text[:start].strip():
            return [inside, after]
        if place == "end" and not text[end:].strip():
            return [before, inside]
    return [(0, len(text))]


class Positions(Data, frozen=True, tag="positions"):
    """Fixed width."""

    at: Annotated[
        tuple[Annotated[int, msgspec.Meta(gt=0, le=MAX_POSITION)], ...], msgspec.Meta(max_length=MAX_FIELDS)
    ]
    touching: bool = False
    """Whether fields may touch. If not, a row with a word across a position is a misfit."""

    def __post_init__(self) -> None:
        if any(left >= right for left, right in pairwise(self.at)):
            raise ValueError("positions must rise")

    @property
    def width(self) -> int:
        return len(self.at) + 1

    def pieces(self, text: str) -> list[Span] | None:
        match = self.pattern.fullmatch(text)
        return list(match.regs[1:]) if match else None

    @property
    def pattern(self) -> re.Pattern[str]:
        """A group for each piece."""
        return _slicer(self.at, self.touching)

    def __str__(self) -> str:
        return f"after characters {', '.join(map(str, self.at))}"


@lru_cache(maxsize=256)
def _slicer(positions: tuple[int, ...], touching: bool) -> re.Pattern[str]:
    edge = "" if touching else r"(?!(?<=\S)\S)"
    pieces = (f"(.{{0,{end - start}}}+){edge}" for start, end in pairwise((0, *positions)))
    return re.compile("".join(pieces) + "(.*)", re.DOTALL)


PAIR_GUARD = '"([{'


class Pairs(Data, frozen=True, tag="pairs"):
    """key=value, in any order. The pieces are the text before the first key, then each key's value."""

    separator: Annotated[str, msgspec.Meta(min_length=1, max_length=1)]
    assign: Literal["=", ":", "=>", "："]
    keys: Words = ()
    only_these: bool = False
    """Whether only the listed keys are looked for, as is needed where both keys and values hold spaces."""

    @property
    def width(self) -> int:
        return len(self.keys) + 1

    def find(self, text: str) -> list[tuple[str, int, int]]:
        """Each key, with where its separator starts and where its value starts."""
        finder = _key_finder(self.separator, self.assign, self.keys if self.only_these else ())
        matches = finder.finditer(mask(text, PAIR_GUARD))
        return [(text[m.start(1) : m.end(1)].strip().strip("\"'"), *m.span()) for m in matches]

    def pieces(self, text: str) -> list[Span] | None:
        found = self.find(text)
        ends = [start for _, start, _ in found] + [len(text.rstrip().removesuffix(self.separator))]
        values = {key: (at, max(at, end)) for (key, _, at), end in zip(found, ends[1:], strict=True)}
        if len(values) < len(found):
            return None
        pieces = [(0, ends[0] if found else len(text)), *(values.pop(key, (0, 0)) for key in self.keys)]
        return None if values else pieces

    def __str__(self) -> str:
        keys = ", ".join(quoted(key + self.assign) for key in self.keys)
        return f"at the keys {keys} separated by {quoted(self.separator)}"


@lru_cache(maxsize=64)
def _key_finder(separator: str, assign: str, keys: tuple[str, ...]) -> regex.Pattern[str]:
    """With `regex`, whose letters include vowel signs."""
    if keys:
        listed = "|".join(map(regex.escape, sorted(keys, key=len, reverse=True)))
        return regex.compile(rf"(?<!\w)({listed}) ?{assign}")
    if separator == SPACE:
        return regex.compile(rf"(?<!\S)(\"\w+\"|[^\W\d][\w.-]{{0,60}}+){assign}(?!//)")
    key = rf"[\"']?[^\W\d](?:(?!{re.escape(separator)})[\w ./-]){{0,60}}+[\"']? ?"
    return regex.compile(rf"(?:\A|{re.escape(separator)})\s{{0,20}}+({key}){assign}(?!//)")


Cut = Delimited | Items | Around | AroundWord | Positions | Pairs | Numbers | Person
