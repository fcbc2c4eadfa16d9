"""Split and Merge: learn a program that cuts a column of text into fields, apply it, and undo it."""

from collections.abc import Sequence

from synth.split.program.merge import rebuild, rejoin, with_layouts
from synth.split.program.tree import SplitProgram
from synth.split.program.usual import apply, doubts, strict_for, with_strict_fields
from synth.values.header import is_header

__all__ = [
    "SplitProgram",
    "apply",
    "doubts",
    "is_header",
    "learn",
    "rebuild",
    "rejoin",
    "strict_for",
    "with_layouts",
    "with_strict_fields",
]


def learn(
    cells: Sequence[str],
    header: str = "",
    examples: Sequence[tuple[str, Sequence[str]]] = (),
    limit: int = 1,
    *,
    at: str | None = None,
) -> list[SplitProgram]:
    """Up to `limit` programs, the best first. The learner loads here, as most commands only run programs."""
    from synth.split.learner import learning

    return learning.learn(cells, header, examples, limit, at=at)
