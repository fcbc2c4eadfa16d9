"""A labelled cell: its text, in segments."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

Segment = tuple[str, int | None]
"""Some text, and the number of the field that it is, if it is one."""
Cell = tuple[Segment, ...]


def text_of(cell: Cell) -> str:
    return "".join([text for text, _ in cell])


def fields_of(cells: Iterable[Cell]) -> dict[int, list[str]]:
    """The values of each field that some cell fills."""
    values = defaultdict(list)
    for text, number in chain.from_iterable(cells):
        if text and number is not None:
            values[number].append(text)
    return values
