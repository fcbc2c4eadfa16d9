"""A column under study: all of its values, and the small sample that the search runs on."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from synth.split.learner.signs import signed_numbers
from synth.split.program.enclosures import ARROW, CLOSERS, mask
from synth.split.program.lexer import Lexeme, lex
from synth.split.rank.profile import Profile, profile
from synth.values.letters import classes

NEARLY_ALL = 0.9
"""The share of rows that must agree, so that a few odd ones decide nothing."""
TYPICAL_ROWS = 18
ODD_ROWS = 3
MARKED_ROWS = 6
"""Added so that a mark which few rows have is seen at all."""
POOL_TEXT = 12_000
FREAK_LENGTH = 2000
"""A cell this long, among much shorter ones, says nothing about them."""
SHORT_CELL = 50
LONG_CELL = 75
SAMPLE_CHARACTERS = 5000
"""Long cells make a smaller sample, so that the work on a column is bounded."""

_ALPHANUMERIC = re.compile(r"[^\W_]+")
_SPACED_MARK = re.compile(r" ?(?:[^\w\s]|_) ?")


class Column:
    def __init__(self, counts: Counter[str], required: Sequence[str] = (), added: Sequence[str] = ()) -> None:
        self.counts = counts
        """How often each value occurs. None is blank."""
        self.required = required
        """The examples' values, which every part's sample must have too."""
        self.added = added
        self._masks: dict[str, Sequence[str]] = {}

    @cached_property
    def cells(self) -> tuple[str, ...]:
        """Each pattern of punctuation in proportion, then the commonest of those missed, and the required."""
        lengths = sorted(map(len, self.counts)) or [0]
        longest = max(FREAK_LENGTH, 20 * lengths[len(lengths) // 2])
        values = [value for value in self.counts if len(value) <= longest]
        room = max(2, SAMPLE_CHARACTERS * len(values) // max(1, sum(map(len, values))))
        typical = min(TYPICAL_ROWS, room)
        if len(values) > min(room, TYPICAL_ROWS + ODD_ROWS):
            skeleton = {value: _ALPHANUMERIC.sub("a", value[:200]) for value in values}
            values.sort(key=skeleton.__getitem__)
            one_of = dict(zip(map(skeleton.__getitem__, values), values, strict=True))
            values = [values[(2 * n + 1) * len(values) // (2 * typical)] for n in range(typical)]
            seen = {skeleton[value] for value in values}
            missed = [form for form, _ in Counter(skeleton.values()).most_common() if form not in seen]
            values += [one_of[form] for form in missed[: min(ODD_ROWS, room - typical)]]
            values += _with_missed_marks(values, one_of, skeleton)[: max(0, room - len(values))]
        return tuple(dict.fromkeys([*values, *self.added, *self.required]))

    @cached_property
    def some(self) -> list[str]:
        """More values than the sample has, evenly spread, for evidence that is cheap to count."""
        values = list(self.counts)
        return values[:: sum(map(len, values)) // POOL_TEXT + 1]

    @cached_property
    def is_short(self) -> bool:
        return sum(map(len, self.cells)) <= SHORT_CELL * len(self.cells)

    @cached_property
    def is_long(self) -> bool:
        """Such a text has so many marks and words that only the usual ones are worth trying as cuts."""
        return sum(map(len, self.cells)) > LONG_CELL * len(self.cells)

    @cached_property
    def profile(self) -> Profile:
        return profile(tuple([cell.strip() for cell in self.cells]))

    @cached_property
    def classes(self) -> list[str]:
        return list(map(classes, self.cells))

    @cached_property
    def lexemes(self) -> list[list[Lexeme]]:
        return list(map(lex, self.cells))

    @cached_property
    def signed(self) -> list[list[str]]:
        return signed_numbers(self.cells)

    @cached_property
    def openers(self) -> str:
        """The quotes and brackets that occur."""
        text = ARROW.sub("", "\n".join(self.cells))
        return "".join(opener for opener, closer in CLOSERS.items() if opener in text and closer in text)

    def masked(self, openers: str) -> Sequence[str]:
        if openers not in self._masks:
            self._masks[openers] = [mask(cell, openers) for cell in self.cells]
        return self._masks[openers]


def _with_missed_marks(sample: list[str], one_of: dict[str, str], skeleton: dict[str, str]) -> list[str]:
    """Values with the marks that several rows have and the sample lacks, the commonest first."""
    marks_of = {form: dict.fromkeys(_SPACED_MARK.findall(form)) for form in one_of}
    rows = Counter(mark for form in skeleton.values() for mark in marks_of[form])
    shown = Counter(mark for value in sample for mark in marks_of[skeleton[value]])
    added: list[str] = []
    for mark, count in rows.most_common():
        having = (value for value, form in skeleton.items() if mark in marks_of[form])
        for value in having if count > 1 else ():
            if shown[mark] >= 2 or len(added) >= MARKED_ROWS:
                break
            if value not in sample and value not in added:
                added.append(value)
                shown.update(marks_of[skeleton[value]].keys())
    return added
