"""A column of numbers: its values in each spelling, and a format that shows them as they were written."""

import re
from collections import Counter
from collections.abc import Collection, Mapping

from synth.values.amounts import is_usual, says_amounts, signed
from synth.values.letters import Pattern
from synth.values.numbers import (
    BRACKETS,
    CREDIT,
    DASH,
    DEBIT,
    EXCEL_DIGITS,
    LATE_MINUS,
    PLUS,
    Figure,
    figures_in,
    shapes_of,
    spellings_in,
    values_of,
)
from synth.values.reading import ONE_ODD_IN, Like, Reading

_INTEGERS = Pattern(rf"(?:(?:0|-?[1-9][0-9]{{0,{EXCEL_DIGITS - 1}}}+)\n)++")


def read_numbers(counts: Mapping[str, int], like: Like | None, name: str) -> list[Reading]:
    """A reading for each spelling that may be the column's. `counts` gives the rows that hold each text."""
    lines = "\n".join(counts) + "\n"
    if _INTEGERS.fullmatch(lines) and lines.count("\n") == len(counts):
        return [Reading("number", dict(zip(counts, map(float, counts), strict=True)), "0")]
    shapes = shapes_of(counts)
    rows = dict.fromkeys(shapes, 0)
    for shape, times in zip(shapes, counts.values(), strict=True):
        rows[shape] += times
    is_known = says_amounts(name, like)
    found = {
        spelling: figures
        for spelling in spellings_in(rows)
        if (figures := _in_one_unit(signed(figures_in(rows, spelling), is_known, bool(like)), rows, like))
    }
    usual = [one for spelling, one in found.items() if is_usual(one.values(), spelling, name)]

    def is_outdone(figures: Mapping[str, Figure]) -> bool:
        """Whether another spelling reads more, or is the usual one. Never so in a column typed before."""
        return not like and (
            any(figures.keys() < other.keys() for other in found.values())
            or any(figures.keys() == other.keys() and figures is not other for other in usual)
        )

    return [
        Reading(
            "number",
            values_of(counts, shapes, figures, spelling),
            number_format(figures.values()),
            max(figure.unit for figure in figures.values()),
        )
        for spelling, figures in found.items()
        if not is_outdone(figures)
    ]


def number_format(figures: Collection[Figure]) -> str:
    """An Excel format that shows the figures as they were written. They have one unit, if any."""
    if any(figure.has_exponent for figure in figures):
        return f"0{_places(figures)}E+00" if all(figure.has_exponent for figure in figures) else "General"
    marked = next((one for one in figures if one.unit and one.sign != DASH), next(iter(figures)))
    digits = ("#,##0" if any(figure.is_grouped for figure in figures) else "0") + _places(figures)
    before = _literal(re.sub(r"\s+", " ", marked.before))
    after = "%" if marked.unit == "%" else _literal(marked.after)
    shown = before + digits + after
    signs = {figure.sign for figure in figures}
    if BRACKETS in signs:
        is_outside = any(figure.is_unit_outside for figure in figures)
        below = f"{before}({digits})" if is_outside else f"({shown})"
    elif words := signs & {CREDIT, DEBIT}:
        below = f'{shown}" {min(words)}"'
    else:
        below = f"{shown}-" if LATE_MINUS in signs else f"-{shown}"
    above = f"+{shown}" if PLUS in signs else shown
    if signs & {PLUS, DASH}:
        return ";".join([above, below, '"-"' if DASH in signs else shown])
    return shown if below == f"-{shown}" else f"{shown};{below}"


def _in_one_unit(figures: dict[str, Figure], rows: Mapping[str, int], like: Like | None) -> dict[str, Figure]:
    """The figures in the commonest unit, since a column has one format."""
    units: Counter[str] = Counter()
    for shape, figure in figures.items():
        if figure.sign != DASH:
            units[figure.unit] += rows[shape]
    if not units:
        return figures if like else {}
    code = (like and like.format) or ""
    money = [unit for unit, _ in units.most_common() if unit not in ("", "%")]
    bare = [figure for figure in figures.values() if not figure.unit]
    # Accounts give the currency only on the first line and on totals.
    if len(money) == 1 and (money[0] in code or any(len(f.fraction) == 2 or f.is_grouped for f in bare)):
        kept = {money[0], ""} if "%" not in code else {"%"}
    else:
        kept = {units.most_common(1)[0][0]}
        earlier = max((unit for unit in units if unit in code), key=len, default=None) if like else None
        if earlier is not None and units[earlier] * ONE_ODD_IN > units.total():
            kept = {earlier}
    return {
        shape: figure
        for shape, figure in figures.items()
        if figure.unit in kept or (figure.sign == DASH and not figure.unit)
    }


def _places(figures: Collection[Figure]) -> str:
    fractions = {figure.fraction for figure in figures} - {""}
    if not fractions:
        return ""
    least, most = min(map(len, fractions)), max(map(len, fractions))
    padded = [len(digits) for digits in fractions if digits[-1] == "0"]
    cents = [min(most, 2) for figure in figures if figure.unit not in ("", "%")]
    return "." + ("0" * max([least, *padded, *cents])).ljust(most, "#")


def _literal(text: str) -> str:
    return f'"{text}"' if text else ""
