"""Signs, bounds and accountants' brackets, which a cut must neither take off a number nor give to one."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from synth.values import holds_amounts

_SIGNED = re.compile(
    r"(?<![^\s(\[|;,:=])(?:(?:[<>]=?|[≤≥]) ?[-−$€£]?|(?<![\d'′] )(?:[-−+][$€£]?|[~≈]))\.?\d(?![\w.,:]*+>)"
    r"|(?<![\w.,:/-])\d\d? (?:[¼-¾⅐-⅞]|(?:1/2|[12]/3|[13]/4|[1357]/8)(?![\d/]))"
)
_LONE_MARK = re.compile(r"[^\W_] [<>] ")
_AMOUNT = re.compile(
    r"(?<![^\s|;:=,])(?:[$€£¥₹] ?)?[-(]?[$€£¥₹]?\d(?:[\d.,']*\d)?(?: ?[%€])?[-)]?(?![^\s|;,])"
)
_FALSE_MINUS = re.compile(r"(?:(?<=[^\W_])|(?<=\d['′’]) ?)(-\d[\d.,]*)")
_DOTTED = re.compile(r"\d+([.,])\d+(?:\1\d+)+")
_DECIMAL = re.compile(r"\d+[.,]\d+")


def signed_numbers(cells: Sequence[str]) -> list[list[str]]:
    """For each cell, the stretches that must stay in one piece, such as "<0", "-5", "1 ½" and "(350.25)"."""
    # Between two words, " > " is a step of a path or an arrow.
    found = [_SIGNED.findall(_LONE_MARK.sub("a ", cell)) for cell in cells]
    for mark in {stretch[0] for row in found for stretch in row}:
        if _is_delimiter(mark, cells, found):
            found = [[stretch for stretch in row if stretch[0] != mark] for row in found]
    if not any("(" in cell or "-" in cell for cell in cells):
        return found
    amounts = list(map(_AMOUNT.findall, cells))
    if _are_accounts(amounts):
        for own, row in zip(found, amounts, strict=True):
            own += row
    return found


def _is_delimiter(mark: str, cells: Sequence[str], found: list[list[str]]) -> bool:
    """Whether every cell has it as often, and seldom as a sign. There it only follows a blank field."""
    counts = {cell.count(mark) for cell in cells}
    unsigned = sum(all(stretch[0] != mark for stretch in row) for row in found)
    return len(counts) == 1 and min(counts) > 1 and unsigned > 0.75 * len(cells)


def _is_negative(amount: str) -> bool:
    return amount[-1] == "-" or ("(" in amount and amount[-1] == ")")


def _are_accounts(rows: list[list[str]]) -> bool:
    """Whether marked amounts stand where other rows have plain ones. A year in brackets never does."""
    for place in range(1, 1 + min(12, max(map(len, rows)))):
        reaching = [row for row in rows if len(row) >= place]
        marked = [row for row in reaching if _is_negative(row[-place])]
        plain = [row for row in reaching if not _is_negative(row[-place])]
        if not marked or not plain:
            continue
        # One figure more than the other rows have is a remark on the one before, such as its error.
        is_extra = Counter(map(len, marked)).most_common(1)[0][0] > max(map(len, plain))
        if not is_extra and holds_amounts([row[-place] for row in reaching]):
            return True
    return False


@lru_cache(maxsize=256)
def _at_risk(cell: str) -> tuple[tuple[str, ...], list[str]]:
    """The dashes that could be taken for a minus, and the codes of three or more numbers."""
    return tuple(_FALSE_MINUS.findall(cell)), [match[0] for match in _DOTTED.finditer(cell)]


def changes_numbers(
    cells: Sequence[str], signed: Sequence[Sequence[str]], rows: Sequence[Sequence[str] | None]
) -> bool:
    """Whether these pieces of the cells lose a sign, gain one, or make a decimal of part of a code."""
    minuses = 0
    for cell, kept, row in zip(cells, signed, rows, strict=True):
        if not row:
            continue
        if kept and not all(map("\0".join(row).__contains__, kept)):
            return True
        dashes, codes = _at_risk(cell)
        if dashes:
            later = (piece.lstrip("'′’ ") for piece in row if not cell.lstrip().startswith(piece))
            minuses += any(piece.startswith(dashes) for piece in later)
        for code in codes:
            if any(_DECIMAL.fullmatch(piece.strip(".,")) for piece in row if piece in code and piece != code):
                return True
    # Where other rows have a plus in its place, as coordinates do, the dash is a minus after all.
    return minuses > 0 and not any(piece.startswith("+") for row in rows for piece in (row or ()))
