"""A field as naming sees it: its values, the text on each side, and the cut that made it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import regex

from synth.split.learner.labels import is_numeric
from synth.split.program.cuts import Cut
from synth.values.lexicon import kinds_of
from synth.values.placeholders import is_missing

VALUES_CONSULTED = 40


@dataclass
class Named:
    counts: Counter[str]
    before: str
    after: str
    cut: Cut | None
    index: int
    """Which of that cut's pieces it is."""
    name: str = ""
    unit: str = ""
    is_labelled: bool = False
    """Whether the name was read from the cells, and so outranks any guess."""

    @cached_property
    def values(self) -> list[str]:
        """Some of them, without those such as "n/a", which say nothing of what the field holds."""
        values = list(self.counts)[:: len(self.counts) // VALUES_CONSULTED + 1]
        return [value for value in values if len(value) < 3 or not is_missing(value)] or values

    @cached_property
    def is_numeric(self) -> bool:
        return is_numeric(self.counts)

    @cached_property
    def numbers(self) -> list[float]:
        """The values, if nearly all are plain numbers."""
        plain = [value.replace(",", "").replace(" ", "") for value in self.values]
        found = [float(text) for text in plain if regex.fullmatch(r"[-+]?[0-9]+(?:\.[0-9]+)?", text)]
        return found if len(found) >= 0.9 * len(plain) else []

    def share(self, test: Callable[[str], object]) -> float:
        return sum(1 for value in self.values if test(value)) / max(1, len(self.values))

    def matches(self, pattern: str, share: float = 0.85) -> bool:
        return self.share(regex.compile(pattern).fullmatch) >= share

    def listed(self, kind: str, word: int | None = None) -> float:
        """The share of values that the lexicon has under this kind, or whose word at that index it has."""
        return self.share(lambda value: kind in kinds_of(value if word is None else value.split()[word]))

    def within(self, low: float, high: float) -> bool:
        return bool(self.numbers) and low <= min(self.numbers) and max(self.numbers) <= high
