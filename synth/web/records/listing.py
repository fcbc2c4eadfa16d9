"""A candidate list, and what scoring finds out about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from synth.web.program import Record


@dataclass
class Listing:
    """A candidate list."""

    records: list[Record]
    score: float = 0.0
    mass: float = 0.0
    """How much of its content is in columns that vary."""
    columns: int = 0
    """How many places in a record hold varying content."""
    length: float = 0.0
    """The mean length of the longest column's texts."""
    linked: bool = False
    """Its text is all links."""
    framed: bool = False
    """It is in a menu, footer or sidebar."""
    extent: Literal["node", "siblings", "between"] = "node"
    most: int = 0
    """For `siblings`, the most elements in one record."""
    dividers: Sequence[int] = field(default_factory=list)

    features: dict[str, float] = field(default_factory=dict)
    """By the names in `weights`."""

    def holds(self, node: int) -> bool:
        return any(start <= node < stop for start, stop, _ in self.records)
