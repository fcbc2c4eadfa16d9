"""What words mean, as short vectors. `python -m training.meanings` builds the file.

The values of a real field are of one kind, such as towns or foods. The first words of titles are not.
"""

import re
from array import array
from functools import cache, lru_cache
from math import hypot
from pkgutil import get_data
from sys import byteorder

import msgspec

MEANINGS = "meanings.msgpack"
DIMENSIONS = 24
RADIUS = 15
"""The length of a word's vector. Each coordinate is stored with this added."""
SHOWN = 12
"""The ranker reads this many coordinates, which are those that vary most."""
FEATURES = (
    *(
        f"{words} {measure}"
        for words in ("words", "first word", "last word")
        for measure in ("known", "alike")
    ),
    *(f"meaning {at}" for at in range(SHOWN)),
)
SHORTEST_STEM = 4
LONGEST_WORD = 20

_WORD = re.compile(r"[^\W\d_]{2,}")
_IDEOGRAPHS = "\u3000"
_SHARES = 12
"""A value's words share this weight, which up to four of them divide evenly."""
_LANE = 32
_VECTOR = _LANE * (DIMENSIONS + 1)
"""Bits. A vector is one integer, so that one addition sums all of it. Its last lane is its weight."""


class WordVectors(msgspec.Struct, frozen=True):
    words: str
    """In lower case, a line each."""
    vectors: bytes


@cache
def _table() -> tuple[dict[str, int], bytes]:
    table = msgspec.msgpack.decode(get_data("synth.split.rank", MEANINGS) or b"", type=WordVectors)
    starts = range(0, len(table.vectors), DIMENSIONS)
    return dict(zip(table.words.split("\n"), starts, strict=True)), table.vectors


def vector(word: str) -> bytes:
    """That of a lower-case word's longest known stem, or nothing."""
    starts, vectors = _table()
    shortest = min(len(word), SHORTEST_STEM if word < _IDEOGRAPHS else 2)
    for end in range(min(len(word), LONGEST_WORD), shortest - 1, -1):
        if (start := starts.get(word[:end])) is not None:
            return vectors[start : start + DIMENSIONS]
    return b""


@lru_cache(maxsize=1 << 14)
def _of_word(word: str) -> int:
    own = vector(word)
    return int.from_bytes(array("I", [*own, bool(own)]), byteorder)


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def meaning(text: str) -> int:
    """The vectors of a value's words together, of its first word and of its last. Add those of a column."""
    words = words_in(text)
    known = [*filter(None, map(_of_word, words[:8]))][:4]
    if not known:
        return 0
    ends = _of_word(words[0]) | _of_word(words[-1]) << _VECTOR
    return sum(known) * (_SHARES // len(known)) | ends * _SHARES << _VECTOR


def summary(total: int, size: int) -> bytes:
    """Of so many values' meanings: how many are known and how alike they are, and then their mean."""
    if not total:
        return bytes(len(FEATURES))
    lanes = array("I", total.to_bytes(3 * _VECTOR // 8, byteorder))
    result, means = [], []
    for start in range(0, len(lanes), DIMENSIONS + 1):
        weight = lanes[start + DIMENSIONS]
        mean = [lane / weight - RADIUS for lane in lanes[start : start + DIMENSIONS]] if weight else []
        count = weight // _SHARES
        # The mean cosine between two of them. The mean of a few is long by chance alone.
        likeness = (count * (hypot(*mean) / RADIUS) ** 2 - 1) / (count - 1) if count > 1 else 0
        result += [20 * count // size, max(0, round(20 * likeness))]
        means.append(mean)
    return bytes(result + [round(each) + RADIUS for each in means[0][:SHOWN]])
