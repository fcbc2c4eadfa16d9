"""A delimiter that a few rows spell in another way: in capitals, with another dash, or without its spaces."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from synth.split.learner.language import texts
from synth.split.program.cuts import Delimited
from synth.split.program.placing import marks

MOST = 8
TRIED = 4
ALIKE = ("-–—−‐", "xX×", ",，", ";；", ":：", "/／", "|｜", "~～〜")
"""Characters that people type for one another."""


def with_other_spellings(cut: Delimited, values: Sequence[str]) -> Delimited:
    """The cut, with the spellings that complete some short rows and change no full one."""
    delimiter = cut.delimiter
    if not delimiter.mark or delimiter.has_context or delimiter.mark.isspace():
        return cut
    finder = _finder(delimiter.mark)
    short = [value for value in values if len(delimiter.find(value)) < cut.width - 1]
    found = Counter(_as_constant(match[0]) for value in short for match in finder.finditer(value))
    others = [text for text, _ in found.most_common() if text not in (delimiter.text, *delimiter.also)]
    rows = texts(values, map(cut.pieces, values)) if others else []
    for other in others[: min(TRIED, MOST - len(delimiter.also))]:
        wider = replace(cut, delimiter=replace(cut.delimiter, also=(*cut.delimiter.also, other)))
        new = texts(values, map(wider.pieces, values))
        # Without its spaces, a mark is more often inside a word, so the pieces must be more alike.
        level = int(other.count(" ") < delimiter.text.count(" ") or other == other.strip())
        if _completes(rows, new, cut.width, level):
            cut, rows = wider, new
    return cut


def _finder(mark: str) -> re.Pattern[str]:
    alike = (next((group for group in ALIKE if char in group), char) for char in mark.rstrip(".") or mark)
    stop = r"\.?" * any(map(str.isalpha, mark))
    core = "".join(f"[{re.escape(group)}]" for group in alike) + stop
    return re.compile(rf"\s?(?<![^\W\d]){core}(?![^\W\d])\s?" if stop else rf"\s?{core}\s?", re.IGNORECASE)


def _as_constant(text: str) -> str:
    return " " * text[0].isspace() + text.strip() + " " * text[-1].isspace()


def _completes(
    rows: Sequence[tuple[str, ...] | None], new: Sequence[tuple[str, ...] | None], width: int, level: int
) -> bool:
    """Whether each row that changes was short, and now has all its parts, each with a mark of its part."""
    full = [row for row in rows if row and len(row) == width]
    changed = [(old, row) for old, row in zip(rows, new, strict=True) if old != row]
    if not 0 < len(changed) < len(full):
        return False
    borne = [{marks(piece)[level] for piece in part if piece} for part in zip(*full, strict=True)]
    return all(
        old
        and row
        and len(old) < len(row) == width
        and all(piece and marks(piece)[level] in own for piece, own in zip(row, borne, strict=True))
        and (not level or any(map(str.isdigit, "".join(row))))
        for old, row in changed
    )
