"""Keeps the cells of the user's sheets in plain lists. The model of Excel takes minutes over 100,000 rows.

It sits under the fakes of pywin32 and appscript, where time is Excel's, so the click runs the same code.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from addin.state.shelf import NAME
from tests.excel import fake_appscript, fake_pywin32, gaps, model, wire

LINK = '=HYPERLINK("'


class Block(list[list[Any]]):
    """Columns, on their way past the model's arrays."""

    is_typed = False


class Bulk:
    def __init__(self) -> None:
        self.sheets: dict[Any, list[list[Any]]] = defaultdict(list)

    def get(self, target: Any, member: str, args: Any, named: Any) -> Any:
        if member == "UsedRange" and (columns := self.sheets.get(target)):
            return target.vba_get("Range", ["A1"]).vba_get(
                "Resize", [max(1, *map(len, columns)), len(columns)]
            )
        if not _is_users(target):
            return GET(target, member, args, named)
        area, columns = target.first, self.sheets[target.sheet]
        if member in ("Value2", "Formula", "Formula2R1C1", "HasFormula"):
            parts = (cells[area.top - 1 : area.bottom] for cells in self._columns(target))
            block = Block(cells + [""] * (area.rows - len(cells)) for cells in parts)
            if member == "HasFormula":
                return any(str(cell).startswith(LINK) for cells in block for cell in cells[:2])
            block = Block(list(map(_value if member == "Value2" else str, cells)) for cells in block)
            block.is_typed = member != "Value2"
            return block
        if member in ("Insert", "Delete") and area.whole_columns:
            span = slice(area.left - 1, area.left - 1 if member == "Insert" else area.right)
            columns[span] = [[] for _ in range(area.columns)] if member == "Insert" else []
        elif member in ("Insert", "Delete"):
            for cells in self._columns(target):
                span = slice(area.top - 1, area.top - 1 if member == "Insert" else area.bottom)
                cells[span] = [""] * area.rows if member == "Insert" else []
        elif member == "Copy":
            to = [*args, *named.values()][0].first
            for cells in self._columns(target):
                cells += [""] * (max(area.bottom, to.bottom) - len(cells))
                cells[to.top - 1 : to.bottom] = [cells[area.top - 1]] * to.rows
        return GET(target, member, args, named)

    def put(self, target: Any, member: str, value: Any) -> None:
        if isinstance(value, Block) and _is_users(target):
            area, columns = target.first, self.sheets[target.sheet]
            columns += [[] for _ in range(area.right - len(columns))]
            for cells, typed in zip(self._columns(target), value, strict=True):
                cells += [""] * (area.bottom - len(cells))
                if str(typed[0]).startswith("=") and not typed[0].startswith(LINK):
                    continue  # the Formula button's, which Excel would work out to the values that are there
                cells[area.top - 1 : area.bottom] = [
                    c.removeprefix("'") if type(c) is str else c for c in typed
                ]
        elif not (member == "NumberFormatLocal" and _is_users(target)):
            PUT(target, member, TO_VBA(list(zip(*value, strict=True))) if isinstance(value, Block) else value)

    def _columns(self, target: Any) -> list[list[Any]]:
        area, columns = target.first, self.sheets[target.sheet]
        return [columns[at] if at < len(columns) else [] for at in range(area.left - 1, area.right)]


GET, PUT, TO_VBA, FROM_VBA = gaps.get, gaps.put, wire.to_vba, wire.from_vba


def _is_users(target: Any) -> bool:
    return bool(target.vba_type_name == "Range" and hasattr(target, "sheet") and target.sheet.name != NAME)


def _value(cell: Any) -> Any:
    return cell[len(LINK) : -2] if type(cell) is str and cell.startswith(LINK) else cell


def _to_vba(value: Any) -> Any:
    return Block(map(list, zip(*value, strict=True))) if isinstance(value, list | tuple) else TO_VBA(value)


def _from_vba(value: Any, **how: Any) -> Any:
    if not isinstance(value, Block):
        return FROM_VBA(value, **how)
    columns = ([how["empty"] if cell == "" else cell for cell in cells] for cells in value)
    return how["sequence"](map(how["sequence"], zip(*(value if value.is_typed else columns), strict=True)))


@contextmanager
def in_bulk() -> Iterator[None]:
    bulk = Bulk()
    with (
        patch.multiple(gaps, get=bulk.get, put=bulk.put),
        patch.object(wire, "to_vba", _to_vba),
        patch.object(fake_pywin32, "from_vba", _from_vba),
        patch.object(fake_appscript, "from_vba", _from_vba),
        patch.object(model.Excel, "fill", _fill),
    ):
        yield


def _fill(excel: Any, corner: str, rows: list[Any]) -> None:
    rows = [row if isinstance(row, tuple) else (row,) for row in rows]
    cells = [[float(cell) if type(cell) is int else cell for cell in row] for row in rows]
    gaps.put(excel.range(corner).vba_get("Resize", [len(rows), len(rows[0])]), "Value", _to_vba(cells))
