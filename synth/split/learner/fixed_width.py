"""Where padded text may be cut by position. A stripe is every row's character at one position."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, zip_longest

from synth.split.learner.column import Column
from synth.split.program.cuts import MAX_FIELDS, Positions

MIN_PADDED = 0.3
"""The share of rows that must have spare spaces."""
ROWS_PER_STRAY = 12
"""One row in so many may cross the gutters, as a title or a rule does."""

_NUMBER_THEN_NAME = re.compile(r"(?<=9999)(?=A[Aa'])")


def positions(column: Column) -> Iterator[Positions]:
    """Cuts at the padded gutters, at the wide ones, at every one, and also where fields touch."""
    rows = column.classes
    if len(rows) < 2 or sum("  " in row.rstrip() for row in rows) < MIN_PADDED * len(rows):
        return
    inked = [len(rows) - stripe.count(" ") for stripe in zip_longest(*rows, fillvalue=" ")]
    for strays in dict.fromkeys((0, len(rows) // ROWS_PER_STRAY)):
        padded, wide, every = _at_gutters(rows, inked, strays)
        for at in (padded, wide, every):
            if 0 < len(at) < MAX_FIELDS:
                yield Positions(tuple(at))
        if not strays and (edges := _edges(rows, inked)) and len(wide) + len(edges) < MAX_FIELDS:
            yield Positions(tuple(sorted({*wide, *edges})), touching=True)


def _at_gutters(rows: Sequence[str], inked: list[int], strays: int) -> tuple[list[int], list[int], list[int]]:
    runs = [list(run) for blank, run in groupby(range(len(inked)), lambda at: inked[at] <= strays) if blank]
    gutters = [(run[0], run[-1] + 1) for run in runs if run[0] and run[-1] + 1 < len(inked)]
    padded, wide, every = [], [], []
    for (start, end), (reach, _) in pairwise([*gutters, (len(inked), 0)]):
        # The gutter goes to the ragged side, where a later row's value may be longer.
        at = end if inked[end] >= inked[start - 1] else start + (inked[start - 1] < len(rows))
        is_padded = any("  " in row[:reach].rstrip()[start - 1 : end + 1] for row in rows)
        every.append(at)
        if is_padded:
            padded.append(at)
        if is_padded or inked[start - 1] == inked[end] == len(rows):
            wide.append(at)
    return padded, wide, every


def _edges(rows: Sequence[str], inked: list[int]) -> set[int]:
    """Where fields touch: one fills its width on some rows, or a name follows a number on all."""
    edges = set.intersection(*({match.start() for match in _NUMBER_THEN_NAME.finditer(row)} for row in rows))
    full = [at for at, count in enumerate(inked) if count == len(rows)]
    for left, right in pairwise(full):
        if right == left + 1 or not all(inked[left:right]):
            continue
        between = {row[left + 1 : right] for row in rows}
        ends, starts = {row[left] for row in rows}, {row[right] for row in rows}
        if all(" " not in text.lstrip() for text in between):  # blanks, then a right-aligned number
            is_padded = ends <= set("9Aa") and any(text[:2] == "  " for text in between)
            if (is_padded or ends == {"9"}) and starts <= set("9+-"):
                edges.add(left + 1)
        elif all("  " not in text.rstrip() for text in between):  # left-aligned text, then blanks
            # A small letter there is as likely the middle of a value that ran over its width.
            is_padded = any(text[-2:] == "  " for text in between)
            if is_padded and starts in ({"9"}, {"A"}):
                edges.add(right)
    return edges
