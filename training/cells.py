"""A labelled cell: its text, in segments."""

Segment = tuple[str, int | None]
"""Some text, and the number of the field that it is, if it is one."""
Cell = tuple[Segment, ...]


def text_of(cell: Cell) -> str:
    return "".join([text for text, _ in cell])
