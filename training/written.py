r"""The columns in written/, which a language model wrote row by row in the manner of real data, and labelled.

    @ Depot = Site | Town       the header, and the names of the fields. "Tag*" is a list
    {Quay Yard} ({Leith})       a row, with each field in braces. {} is a missing field that others follow
    ! n/a                       a row that is no record

A column with no "=" stays whole. A blank line ends a column. \t is a tab, \n a line break, and
a backslash makes any other mark plain.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from training.cells import Cell, text_of

FOLDER = Path(__file__).with_name("written")
_PIECE = re.compile(r"\{((?:\\.|[^\\}])*)\}|((?:\\.|[^\\{])+)")


class Written(NamedTuple):
    header: str
    names: list[str]
    """Empty if the column stays whole."""
    rows: list[Cell]
    strays: list[str]

    @property
    def is_list(self) -> bool:
        return any(name.endswith("*") for name in self.names)

    @property
    def is_set_aside(self) -> bool:
        """One column in four is never learned from, so that it can measure the ranker."""
        return crc32(text_of(self.rows[0]).encode()) % 4 == 0


@cache
def written() -> list[Written]:
    return [column for path in sorted(FOLDER.glob("*.txt")) for column in read(path.read_text("utf-8"))]


@cache
def for_training() -> list[Written]:
    return [column for column in written() if not column.is_set_aside]


def read(text: str) -> Iterator[Written]:
    for block in re.split(r"\n\s*\n(?=@ )", text.strip("\n")):
        first, *lines = filter(str.strip, block.split("\n"))
        header, _, names = first.removeprefix("@ ").partition(" = ")
        rows = [_row(line) if names else ((_plain(line), 0),) for line in lines if not line.startswith("! ")]
        strays = [_plain(line[2:]) for line in lines if line.startswith("! ")]
        yield Written(header, names.split(" | ") if names else [], rows, strays)


def _row(line: str) -> Cell:
    numbers = iter(range(len(line)))
    return tuple(
        (_plain(piece[2]), None) if piece[2] else (_plain(piece[1]), next(numbers))
        for piece in _PIECE.finditer(line)
    )


def _plain(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: {"t": "\t", "n": "\n"}.get(match[1], match[1]), text)
