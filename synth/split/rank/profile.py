"""What a column of values is like, as small whole numbers that the ranker reads."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache, reduce
from itertools import takewhile
from math import log2
from operator import and_, eq, or_
from typing import NamedTuple

from synth.split.program.lexer import PATTERNS, STREET_WORDS, lexeme_at
from synth.split.program.person import SUFFIXES, TITLES
from synth.split.program.targets import FINDERS
from synth.split.rank import meanings
from synth.values import words
from synth.values.letters import shape
from synth.values.lexicon import kinds_of

FULL = 60
"""A share is a number from 0 to this."""
MAX_SHAPED = 160

_SHAPE_TRAITS = {
    "starts digit": r"^9",
    "starts upper": r"^A",
    "starts lower": r"^a",
    "starts sign": r"^[-+−]",
    "starts currency": r"^\$",
    "starts bracket": r"^[(\[{<\"“'（]",
    "starts mark": r"^[^9Aax]",
    "ends digit": r"9$",
    "ends upper": r"A$",
    "ends lower": r"a$",
    "ends stop": r"[.!?]$",
    "ends bracket": r"[)\]}>\"”'）]$",
    "ends mark": r"[^9Aax.)\]]$",
    "has digit": r"9",
    "has letter": r"[Aax]",
    "has lower": r"a",
    "has caseless": r"x",
    "has comma": r",",
    "has comma space": r", ",
    "has colon": r":",
    "has colon space": r": ",
    "has slash": r"/",
    "has dash": r"[-–—]",
    "has lone mark": r" [^9Aax &] ",
    "has dot": r"\.",
    "has underscore": r"_",
    "has equals": r"=",
    "has bracket": r"[(\[{（]",
    "has quote": r"[\"“]",
    "has bar": r"[|;]",
    "has clear mark": r"[|;=(\[]|[,:] | [^9Aax &] ",
    "has lower word": r"(?:^| )a",
    "has number word": r"(?:^| )9(?: |$)",
    "has initial": r"(?:^| )A\.",
    "has ampersand": r"[&+]",
    "all upper": r"^[^ax]*A[^ax]*$",
    "title case": r"^Aa(?: Aa)*$",
    "has case change": r"aA",
    "has glued number": r"9[Aax]|[Aax]9",
    "has space": r" ",
    "three words": r" .* ",
    "four words": r"^(?:[^ ]*+ ){3}",
    "seven words": r"^(?:[^ ]*+ ){6}",
    "digits only": r"^9$",
    "words only": r"^[Aax][Aax .'’&-]*$",
    "number then word": r"^[-+−$]?9[9.,]* ?[Aax][Aax/ ]*$",
    "word then number": r"^[Aax][Aax. ]*9$",
    "two numbers": r"^9[9.]* ?[^9Aax.] ?9[9.]*$",
    "placeholder": r"^[^9Aax]*$",
}
_OWN_WORDS = {
    "function word": words.FUNCTION_WORDS,
    "unit": words.UNITS | words.CONTAINERS,
    "title": TITLES,
    "suffix": SUFFIXES,
    "place word": words.PLACE_WORDS,
    "street word": frozenset(STREET_WORDS.split("|")),
    "organisation": words.ORGANISATION_WORDS,
    "label word": words.NUMBERED_WORDS,
}
_LISTED = (
    "given name",
    "surname",
    "city",
    "state",
    "country",
    "common word",
    "job word",
    "colour",
    "calendar",
)
_VOCABULARIES = (*_OWN_WORDS, *_LISTED, "unknown word")
_WHOLE = ("city", "state", "country", "currency", "common word")
_TEXT_TRAITS: dict[str, Callable[[str], bool]] = {
    "unbalanced": lambda t: (
        t.count("(") != t.count(")") or t.count("[") != t.count("]") or t.count('"') % 2 == 1
    ),
    "padded": lambda text: "  " in text or "\t" in text or "\n" in text,
    "leading zero": lambda text: text[0] == "0" and text[1:2].isdigit(),
    "not ascii": lambda text: not text.isascii(),
}
TRAITS = (
    *_SHAPE_TRAITS,
    *_TEXT_TRAITS,
    *(f"is {kind}" for kind in PATTERNS),
    "is value",
    "is simple",
    "starts with moment",
    "starts with value",
    *(f"{where} {name}" for where in ("first", "last", "any") for name in _VOCABULARIES),
    *(f"whole {name}" for name in _WHOLE),
    "all common words",
    "is quantity",
)
MEASURES = (
    "filled",
    "distinct",
    "values",
    "length",
    "shortest",
    "length spread",
    "shape length",
    "shape entropy",
    "top shape",
    "top outline",
    "distinct first words",
    "distinct last words",
    "shared start",
    "shared end",
    "top value",
    "top length",
    "top word count",
    "words",
)
FEATURES = (*TRAITS, *MEASURES, *meanings.FEATURES)
AT = {name: at for at, name in enumerate(FEATURES)}

# Each trait is one byte of a big integer, so that adding the cells' integers counts every trait at once.
_BIT = {name: 1 << 8 * at for at, name in enumerate(TRAITS)}
_SIMPLE = _BIT["is value"] | _BIT["words only"]
_FIRST_TO_LAST = 8 * len(_VOCABULARIES)
_WORD_RUN = re.compile(r"[Aax](?:[Aax]|[ .'’-]+(?=[Aax]))*")


class Profile(NamedTuple):
    vector: bytes
    """One number for each of FEATURES."""
    entropy: float
    """Of the shapes, in bits."""
    top_shape: str

    def share(self, name: str) -> float:
        return self.vector[AT[name]] / FULL


BLANK = Profile(bytes(len(FEATURES)), 0.0, "")


def scaled(part: float, whole: float) -> int:
    """A share in which none and all stay apart from nearly none and nearly all."""
    return 0 if part <= 0 else FULL if part >= whole else 1 + int((FULL - 1) * part / whole)


def magnitude(size: float) -> int:
    return min(255, int(6 * log2(1 + size)))


@lru_cache(maxsize=1 << 12)
def profile(column: tuple[str, ...]) -> Profile:
    """Of at most 255 trimmed values."""
    values = list(filter(None, column))
    size = len(values)
    if not size:
        return BLANK
    traits, shapes, outlines, firsts, lasts, sizes, meant = zip(*map(_study, values), strict=True)
    lengths = list(map(len, values))
    shape_counts = Counter(shapes)
    top_shape = max(shape_counts, key=shape_counts.__getitem__)
    entropy = log2(size) - sum([count * log2(count) for count in shape_counts.values()]) / size
    distinct = len(set(values))
    measures = (
        scaled(size, len(column)),
        scaled(distinct - 1, size - 1),
        distinct,
        magnitude(sum(lengths) / size),
        magnitude(min(lengths)),
        magnitude(max(lengths) - min(lengths)),
        magnitude(sum(map(len, shapes)) / size),
        int(10 * max(0, entropy)),
        scaled(shape_counts[top_shape], size),
        _top_share(outlines),
        scaled(len(set(firsts)) - 1, size - 1),
        scaled(len(set(lasts)) - 1, size - 1),
        _shared_start([value[:8] for value in values]),
        _shared_start([value[:-9:-1] for value in values]),
        _top_share(values),
        _top_share(lengths),
        _top_share(sizes),
        magnitude(4 * sum(sizes) / size),
    )
    shares = sum(traits).to_bytes(len(TRAITS), "little").translate(_shares_of(size))
    return Profile(shares + bytes(measures) + meanings.summary(sum(meant), size), entropy, top_shape)


def _shared_start(values: Sequence[str]) -> int:
    return len([*takewhile(bool, map(eq, min(values), max(values)))])


def _top_share(values: Sequence[Hashable]) -> int:
    return scaled(max(map(values.count, set(values))), len(values))


@cache
def _shares_of(size: int) -> bytes:
    return bytes(scaled(count, size) for count in range(size + 1)).ljust(256)


@lru_cache(maxsize=1 << 14)
def _study(value: str) -> tuple[int, str, str, str, str, int, int]:
    """Its traits, shape and outline, its first and last words, their number, and their meaning."""
    text = value if len(value) <= MAX_SHAPED else value[: MAX_SHAPED - 30] + value[-30:]
    form = shape(text)
    traits, outline = _study_shape(form)
    for name, holds in _TEXT_TRAITS.items():
        if holds(value):
            traits |= _BIT[name]
    if lexeme := lexeme_at(value):
        if lexeme.end == len(value):
            traits |= _BIT["is " + lexeme.kind] | _BIT["is value"] * (lexeme.kind != "capitals")
        elif lexeme.kind in ("timestamp", "date", "time"):
            traits |= _BIT["starts with moment"]
        elif lexeme.kind not in ("number", "capitals", "state"):
            traits |= _BIT["starts with value"]
    if traits & _SIMPLE or value.isalnum():
        traits |= _BIT["is simple"]
    tokens = text.lower().replace(",", " ").replace(".", " ").split() or [""]
    known = list(map(word_traits, tokens))
    traits |= known[0] | (known[-1] | reduce(or_, known) << _FIRST_TO_LAST) << _FIRST_TO_LAST
    traits |= _BIT["all common words"] * bool(reduce(and_, known) & _BIT["first common word"])
    if len(tokens) <= 4:
        traits |= sum([_BIT.get("whole " + kind, 0) for kind in kinds_of(value)])
        traits |= _BIT["is quantity"] * bool(FINDERS["quantity"].fullmatch(value))
    return traits, form, outline, tokens[0], tokens[-1], len(tokens), meanings.meaning(text)


@lru_cache(maxsize=1 << 13)
def _study_shape(form: str) -> tuple[int, str]:
    return sum([bit for search, bit in _shape_tests() if search(form)]), _WORD_RUN.sub("a", form)


@cache
def _shape_tests() -> list[tuple[Callable[[str], object], int]]:
    return [(re.compile(pattern).search, _BIT[name]) for name, pattern in _SHAPE_TRAITS.items()]


@lru_cache(maxsize=1 << 14)
def word_traits(word: str) -> int:
    """Its traits as a value's first word."""
    kinds = [*kinds_of(word), *(kind for kind, known in _OWN_WORDS.items() if word in known)]
    return sum([_BIT.get("first " + kind, 0) for kind in kinds or ["unknown word"] * word.isalpha()])
