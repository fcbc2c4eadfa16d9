"""Evidence from more of the column than the sample: how often a cut's mark and its pieces come again.

The items of a list, and the levels of a category, are drawn from a small stock. The words of a title are not.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from synth.split.learner.column import Column
from synth.split.learner.language import Candidate
from synth.split.program.cuts import Around, Delimited, Items
from synth.split.program.enclosures import CLOSERS
from synth.split.rank.features import parts_of
from synth.split.rank.profile import magnitude, scaled

_MARK_FEATURES = 13


def recurrence(column: Column, candidate: Candidate) -> bytes:
    cut, parts = candidate.cut, parts_of(candidate)
    mark = cut.target if isinstance(cut, Around) and cut.target in CLOSERS else ""
    mark = cut.delimiter.text if isinstance(cut, Delimited | Items) else mark
    again, alone = zip(*(_of_pieces(column, part.values) for part in parts[:12]), strict=True)
    summary = [value for each in (again, alone) for value in (each[0], each[-1], min(each), max(each))]
    return bytes([*summary, _share_rising(candidate)]) + _of_mark(column, mark)


@lru_cache(maxsize=8)
def _joined(column: Column) -> str:
    return "\0".join(column.some)


@lru_cache(maxsize=1 << 10)
def _of_pieces(column: Column, values: tuple[str, ...]) -> tuple[int, int]:
    """The shares of these pieces that are in another value too, and that are a whole value of the column."""
    pieces, text = [value for value in values[::2] + values[1::2] if value][:12], _joined(column)
    again = sum([text.find(piece, text.find(piece) + len(piece)) > 0 for piece in pieces])
    # A row that was not cut is a whole value, and so tells nothing.
    cut_out = [
        piece for piece in filter(None, values) if piece not in column.cells or values.count(piece) > 1
    ]
    return scaled(again, len(pieces)), scaled(sum(map(column.counts.__contains__, cut_out)), len(cut_out))


def _share_rising(candidate: Candidate) -> int:
    """Of the rows whose first two pieces are numbers, as the ends of a range are."""
    rows = [
        row[0].replace(",", "").split()[:1] + row[1].replace(",", "").split()[:1]
        for row in filter(None, candidate.parts)
    ]
    pairs = [row for row in rows if len(row) == 2 and row[0].isdecimal() and row[1].isdecimal()]
    return 1 + scaled(sum([(len(a), a) < (len(b), b) for a, b in pairs]), len(pairs)) if pairs else 0


@lru_cache(maxsize=1 << 7)
def _of_mark(column: Column, mark: str) -> bytes:
    """What cutting at every occurrence gives, with no regard for quotes or context."""
    rows = [[item.strip() for item in value.split(mark)] for value in column.some] if mark else []
    several = [row for row in rows if len(row) > 1]
    if not several:
        return bytes(_MARK_FEATURES)
    sizes = Counter(map(len, rows))
    singles = [row[0] for row in rows if len(row) == 1]
    firsts, lasts = [row[0] for row in several], [row[-1] for row in several]
    later = [item for row in several for item in row[1:]]
    with_mark = sum([count for value, count in column.counts.items() if mark in value])
    return bytes(
        [
            magnitude(250 * len(several) / len(rows)),
            magnitude(250 * with_mark / column.counts.total()),
            min(max(sizes), 40),
            min(len(sizes), 20),
            scaled(max(sizes.values()), len(rows)),
            scaled(len(several) - sizes[2], len(several)),
            scaled(len(set(firsts)), len(firsts)),
            scaled(len(set(later)), len(later)),
            _share_among(later, firsts + singles),
            _share_among(firsts, singles),
            _share_among(lasts, singles),
            scaled(sum([a < b for row in several for a, b in pairwise(row)]), len(later)),
            magnitude(sum(map(len, later)) / len(later)),
        ]
    )


def _share_among(items: Sequence[str], others: Sequence[str]) -> int:
    return scaled(sum(map(set(others).__contains__, items)), len(items))
