"""Learning what is usual for each field, so that the other rows can be pointed out."""

from collections import Counter
from collections.abc import Sequence

from synth.split.learner.column import NEARLY_ALL
from synth.split.learner.grow import Tree
from synth.split.learner.labels import Surroundings, is_numeric
from synth.split.program.cuts import Delimited
from synth.split.program.tree import Usual, cuts_of
from synth.split.program.usual import outlines_of

MIN_VALUES = 3
"""Fewer say nothing of what is usual."""
MAX_OUTLINES = 6
COVERED = 0.95
"""A field is free text unless its usual outlines cover this share of its values."""
RARE = 0.02
PROSE = 4
"""The mean number of spaces past which a field may hold any mark."""


def learn_usual(tree: Tree, surroundings: Sequence[Surroundings]) -> tuple[Usual, ...]:
    fields, cuts = tree.fields, [cut for cut, _ in cuts_of(tree.root)]
    guesses = [part for site in tree.sites for part in site.guessed_parts()]
    rows = max(values.total() for values in fields)
    found = []
    for at, (values, around, cut) in enumerate(zip(fields, surroundings, cuts, strict=True)):
        outlines = _common_outlines(values)
        touches = (at > 0 and not around.before.strip(" ")) or (
            at + 1 < len(fields) and not around.after.strip(" ")
        )
        mark = cut.delimiter.text if isinstance(cut, Delimited) and cut.delimiter.mark else ""
        is_prose = sum(value.count(" ") for value in values) > PROSE * len(values)
        holding = 0 if is_prose else sum(count for value, count in values.items() if mark in value)
        siblings = [
            other for other, own in zip(fields, cuts, strict=True) if own is cut and other is not values
        ]
        is_mistakable = bool(mark) and any(is_numeric(other) == is_numeric(values) for other in siblings)
        found.append(
            Usual(
                outlines,
                loose=bool(outlines) and touches,
                delimiter=mark if 0 < holding <= (1 - NEARLY_ALL) * rows else "",
                needed=is_mistakable and NEARLY_ALL * rows <= values.total() < rows,
                guessed=any(values is guess for guess in guesses),
            )
        )
    return tuple(found)


def _common_outlines(values: Counter[str]) -> tuple[str, ...]:
    outlines = Counter[str]()
    for outline, count in zip(outlines_of(list(values)), values.values(), strict=True):
        outlines[outline] += count
    size = values.total()
    common = {form: n for form, n in outlines.most_common(MAX_OUTLINES) if n > RARE * size}
    return tuple(sorted(common)) if size >= MIN_VALUES and sum(common.values()) >= COVERED * size else ()
