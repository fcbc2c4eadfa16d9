"""Records that run over several lines: finding where each one starts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from math import log, sqrt
from operator import ne
from statistics import fmean, median
from typing import Annotated, Literal

import msgspec

from synth.errors import InputError
from synth.split.program.delimiters import Data, Text, quoted
from synth.split.shapes.lines import CONTACTS, family_of, is_rule, keyed, kind_of_line

MAX_LINES = 200
"""In one record."""
MAX_COUNT = 30
"""The most lines in records that only their regular kinds tell apart."""
LINES_CONSULTED = 600
ALIKE, ALIKE_IF_ANCHORED = 0.7, 0.5
"""How like their neighbours records must be, where no gap or key parts them."""
ANCHORS = ("place", *CONTACTS)
"""A record seldom has two such lines."""
GAP_BONUS = 0.4
"""Gaps are believed first, since someone put them there."""
ODD_START = 0.2
"""For records that open unlike the first. Their first line is more often the last of the one before."""
SIZE_COST = 0.15
"""For the log of a record's length. Pairs of like records are as alike as the records."""

Records = Sequence[tuple[str, ...]]


def mark_of(line: str) -> str:
    """The line's key with a colon, or else the family of its kind."""
    return f"{pair[0].casefold()}:" if (pair := keyed(line)) else family_of(kind_of_line(line.strip()))


class Blocks(Data, frozen=True):
    """How lines are grouped. Blank lines and rules such as "-----" are never part of a record."""

    by: Literal["gap", "count", "first line", "last line", "repeat"]
    count: Annotated[int, msgspec.Meta(ge=1, le=MAX_LINES)] = 1
    """The lines of a record, or the blank lines that make a gap."""
    mark: Text = ""
    after: Text = ""
    """A first line starts a record only once the one before has had a line with this mark."""

    def spans(self, lines: Sequence[str]) -> list[list[int]]:
        """The indices of each record's lines."""
        filled = [at for at, line in enumerate(lines) if not is_rule(line)]
        starts = sorted({0, *self._starts(lines, filled), len(filled)})
        return [filled[start:end] for start, end in pairwise(starts)]

    def _starts(self, lines: Sequence[str], filled: list[int]) -> Iterator[int]:
        if self.by == "count":
            yield from range(0, len(filled), self.count)
        elif self.by == "gap":
            for index, (before, at) in enumerate(pairwise(filled), 1):
                if at - before > self.count or any(map(str.strip, lines[before + 1 : at])):
                    yield index
        else:
            seen: set[str] = set()
            for index, at in enumerate(filled):
                mark = mark_of(lines[at])
                if self.by == "repeat":
                    is_start = mark in seen and mark.endswith(":")
                elif self.by == "last line":
                    is_start = self.mark in seen
                else:
                    is_start = mark == self.mark and (not self.after or self.after in seen)
                if is_start:
                    seen.clear()
                    yield index
                seen.add(mark)

    def __str__(self) -> str:
        return {
            "gap": f"a record ends at a rule or {self.count} blank line{'s' * (self.count > 1)}",
            "count": f"a record has {self.count} lines",
            "repeat": "a record ends before a key that it already has",
            "last line": f"a record ends with {quoted(self.mark)}",
        }.get(self.by) or (
            f"a record starts with {quoted(self.mark)}" + f" after {quoted(self.after)}" * bool(self.after)
        )


def are_keyed(lines: Sequence[str]) -> bool:
    """Whether most of the lines have keys, and these are not just titles with a colon in them."""
    filled = [line for line in lines[:LINES_CONSULTED] if not is_rule(line) and not line.startswith("  ")]
    filled = filled or [line for line in lines[:LINES_CONSULTED] if not is_rule(line)]
    keys = Counter(pair[0].casefold() for pair in map(keyed, filled) if pair)
    recurring = sum(count for count in keys.values() if count > 1)
    return keys.total() > 1 and (recurring > len(filled) / 2 or keys.total() >= 0.8 * len(filled))


def learn_blocks(lines: Sequence[str]) -> Blocks:
    """The grouping whose records are most alike."""
    total, is_cut_short = len(lines) - sum(map(is_rule, lines)), len(lines) > LINES_CONSULTED
    lines, has_keys = lines[:LINES_CONSULTED], are_keyed(lines)
    marks = {at: mark_of(line) for at, line in enumerate(lines) if not is_rule(line)}
    kinds, counts = {at: kind_of_line(lines[at].strip()) for at in marks}, Counter(marks.values())
    for at, mark in marks.items():
        if mark.endswith(":") and (has_keys or counts[mark] > 1):
            kinds[at] = mark
        else:
            marks[at] = family_of(kinds[at])
    scored = []
    for blocks in _groupings(list(marks.values()), list(kinds.values()), has_keys, total):
        spans = blocks.spans(lines)[: -1 if is_cut_short else None]
        sizes = list(map(len, spans))
        if len(spans) < 2 - has_keys or median(sizes) < 2 or max(sizes) > MAX_LINES:
            continue
        rough, fine = ([tuple(of[at] for at in span) for span in spans] for of in (marks, kinds))
        measure = _key_likeness if has_keys else _agreement if blocks.by == "count" else _likeness
        likeness = (2 * measure(rough) + measure(fine)) / 3
        is_gap = blocks.by == "gap" and len(spans) > 1
        if has_keys or is_gap or likeness >= (ALIKE_IF_ANCHORED if blocks.after in ANCHORS else ALIKE):
            cost = SIZE_COST * log(fmean(sizes)) * (is_gap or not has_keys)
            if blocks.by == "last line":
                cost += ODD_START * fmean(record[0] != rough[0][0] for record in rough)
            scored.append((likeness + GAP_BONUS * is_gap - cost, blocks))
    if not scored:
        raise InputError(
            "Nothing shows where one record ends and the next begins. Put a blank line between the records. "
            f"Each may have up to {MAX_LINES} lines."
        )
    return max(scored, key=lambda pair: round(pair[0], 6))[1]


def _groupings(marks: list[str], kinds: list[str], has_keys: bool, total: int) -> Iterator[Blocks]:
    """Those that carry over best to other lines come first, and so win a tie."""
    if len(marks) < 2:
        return
    yield from (Blocks("gap", count) for count in (1, 2))
    if has_keys:
        yield from (Blocks("first line", mark=marks[0]), Blocks("repeat"))
    elif fmean(map(ne, kinds, kinds[1:])) > 0.4:  # or it is a plain list, of things of one kind
        others = [mark for mark, _ in Counter(marks).most_common(8) if mark != marks[0]]
        if others:
            yield Blocks("first line", mark=marks[0])
            yield from (Blocks("first line", mark=marks[0], after=mark) for mark in others)
            yield from (Blocks("last line", mark=mark) for mark in others)
        for count in range(2, min(MAX_COUNT, len(kinds) // 2) + 1):
            if total % count == 0 and _is_period(kinds, count):
                yield Blocks("count", count)


def _is_period(kinds: list[str], count: int) -> bool:
    """Whether lines that far apart are clearly more often of one kind than those that are nearer."""
    unlike = [fmean(map(ne, kinds, kinds[step:])) for step in range(1, count + 1)]
    return unlike[-1] + 0.3 < fmean(unlike[:-1])


def _agreement(records: Records) -> float:
    """The share of lines that are as most are in their place. One line too many shifts all that follow it."""
    columns = (Counter(column) for column in zip(*records, strict=True))
    return fmean(own.pop("missing", 0) + max(own.values(), default=0) for own in columns) / len(records)


def _key_likeness(records: Records) -> float:
    """In any order. A key that comes twice counts against its record."""
    keys = [tuple(sorted(mark for mark in record if mark.endswith(":"))) for record in records]
    return _likeness(keys) * sqrt(fmean(len(set(own)) / len(own) if own else 0 for own in keys))


def _likeness(records: Records) -> float:
    return fmean(map(_ratio, records, records[1:])) if records[1:] else 0.5


@lru_cache(maxsize=1 << 12)
def _ratio(one: tuple[str, ...], other: tuple[str, ...]) -> float:
    return SequenceMatcher(None, one, other, autojunk=False).ratio()
