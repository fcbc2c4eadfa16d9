"""What one format makes of a column, and which of several formats to believe."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from synth.values.placeholders import is_missing

LONGEST_VALUE = 64
SAMPLE = 64
ONE_ODD_IN = 5
"""At most one cell in so many may be odd, placeholders aside."""


class Reading(NamedTuple):
    kind: Literal["number", "date", "time"]
    values: dict[str, float]
    """For each text that it reads. Dates count days from 1899-12-30; times are parts of a day."""
    format: str
    """An Excel number format, in US spelling."""
    unit: str = ""
    """A currency, or a percent sign."""


class Like(NamedTuple):
    """How a column was typed before."""

    kind: Literal["text", "link", "number", "date", "time"]
    format: str | None = None


def rows_of(texts: Iterable[str], counts: Mapping[str, int]) -> int:
    return sum(map(counts.__getitem__, texts))


def nearly_all(reading: Reading, counts: Mapping[str, int]) -> bool:
    if len(reading.values) == len(counts):
        return True
    read, odd = rows_of(reading.values, counts), 0
    for text, times in counts.items():
        if text not in reading.values and not is_missing(text):
            odd += times
            # A short column may still have one word in it.
            if odd * ONE_ODD_IN > read + odd and (odd > 1 or read < 3 or any(map(str.isdigit, text))):
                return False
    return True


def choose(readings: list[Reading], counts: Mapping[str, int], like: Like | None) -> tuple[Reading, set[str]]:
    """The reading of the most rows, and the texts to which another, as well supported, gives other values."""
    if not readings[1:]:
        return readings[0], set()
    best, *rivals = sorted(readings, key=lambda reading: -rows_of(reading.values, counts))
    for rival in rivals:
        ours, theirs = best.values, rival.values
        disputed = {text for text in ours.keys() & theirs.keys() if ours[text] != theirs[text]}
        if not disputed:
            continue
        support = rows_of(ours.keys() - theirs.keys(), counts)
        if like and (lead := _likeness(best, like) - _likeness(rival, like)):
            # The source may have changed its spelling, but one new cell does not change the others.
            if lead < 0 and (support < 2 or nearly_all(rival, counts) or not nearly_all(best, counts)):
                best = rival
            continue
        if support < max(1, (ONE_ODD_IN - 1) * rows_of(theirs.keys() - ours.keys(), counts)):
            return best, disputed
    return best, set()


def places_in(code: str | None) -> int:
    """How many decimal places a number format always shows."""
    return len(found[1]) if (found := re.search(r"0\.(0*)", code or "")) else 0


def _likeness(reading: Reading, like: Like) -> int:
    code = like.format or ""
    if reading.kind != "number":
        return reading.format[:3] == code[:3]  # the day first, or the month
    now, before = places_in(reading.format), places_in(code)
    if not now and ",##" not in code and any("." in text for text in reading.values):
        return 0  # nothing has shown that this column groups thousands, so 1.234 is not taken for that
    return 2 if now == before else int(not now and before < 3)
