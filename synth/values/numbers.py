"""One number, amount or percentage, in the spellings that people use."""

import re
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from functools import cache
from itertools import compress
from typing import NamedTuple

from synth.values.letters import Pattern
from synth.values.money import SYMBOL, is_currency

EXCEL_DIGITS = 15
"""Excel rounds anything longer."""

Spelling = tuple[str, str]
"""The marks between thousands, and the decimal mark."""

SPELLINGS = ((",", "."), (".", ","), (" \u00a0\u202f\u2009", ","), (" \u00a0\u202f\u2009", "."), ("'’", "."))

PLUS, MINUS, BRACKETS, LATE_MINUS, LOOSE_MINUS, DASH = "+", "-", "()", "0-", "- 0", "dash"
CREDIT, DEBIT = "CR", "DR"

_MINUS = "[-−–]"
_UNIT = r"[^-−–+().,\s0-9]{1,3}\.?"
"""What may be a unit. Patterns that spell out the currencies are slow to build."""
_DASH = Pattern(rf"(?P<before>{_UNIT}\s*)?[-−–—](?P<after>\s*{_UNIT})?")
_SURROUNDED = Pattern(
    rf"(?P<early>\(\s?|(?:{_MINUS}|\+) ?)?(?P<before>{_UNIT}\s*)??(?P<late>\(\s?|{_MINUS})?"
    rf"(?P<digits>(?:[0-9]+[.,'’\s]|[.,])*[0-9]+(?:[eE][-+][0-9]{{1,2}})?)(?P<nil>[.,]{_MINUS})?"
    rf"(?P<after>\s?{_UNIT})??(?P<close>\s?\))?(?P<tail>\s?(?:{_MINUS}|[CD][Rr]))?(?P<outside>\s?{_UNIT})?"
)
"""Signs and units around some digits, in any spelling."""
_POWERS = {"k": 3, "t": 3, "m": 6, "b": 9}
_SHAPE = bytes.maketrans(b"23456789", b"11111111")


class Figure(NamedTuple):
    sign: str
    """One of the constants above, or "". It says how the sign is written, and not yet what it means."""
    before: str
    whole: str
    fraction: str
    after: str
    digits: slice
    """Where `whole` and `fraction` are in the text."""
    is_unit_outside: bool = False
    """As in $(5.00), whose brackets cannot be a wrapper."""
    has_exponent: bool = False

    @property
    def unit(self) -> str:
        return self.before.strip() or self.after.strip()

    @property
    def is_grouped(self) -> bool:
        return bool(self.whole.strip("0123456789"))


def shapes_of(texts: Collection[str]) -> list[str]:
    """The texts with 1 for each digit but 0. Texts of one shape are spelt alike, and shapes are few."""
    joined = "\n".join(texts)
    if joined.count("\n") >= len(texts):
        joined = "\n".join("?" if "\n" in text else text for text in texts)
    return joined.encode(errors="replace").translate(_SHAPE).decode().split("\n") if texts else []


def spellings_in(shapes: Iterable[str]) -> list[Spelling]:
    """The spellings that differ on the marks which these shapes use."""
    marks = set("".join(shapes))
    found: dict[Spelling, Spelling] = {}
    for groups, decimal in SPELLINGS:
        in_use = (groups if marks & set(groups) else "", decimal if decimal in marks else "")
        found.setdefault(in_use, (groups, decimal))
    return list(found.values())


def figures_in(shapes: Iterable[str], spelling: Spelling) -> dict[str, Figure]:
    """The figure of each shape that is a number in this spelling."""
    return {shape: figure for shape in shapes if (figure := _figure(shape, spelling))}


def values_of(
    texts: Iterable[str], shapes: Collection[str], figures: Mapping[str, Figure], spelling: Spelling
) -> dict[str, float]:
    """The value of each text whose shape is among `figures`. Every sign but a plus is taken for a minus."""
    groups, decimal = spelling
    plain = str.maketrans(decimal, ".", groups)
    read = list(compress(texts, map(figures.__contains__, shapes)))
    if all(shape[one.digits] == shape.removeprefix("-") != "" for shape, one in figures.items()):
        # With no unit and no other sign, Python reads them as they are.
        return dict(zip(read, map(float, "\n".join(read).translate(plain).splitlines()), strict=True))
    recipes = {
        shape: ("0" if one.sign in ("", PLUS, DASH) else "-0", one.digits, "e-2" * (one.unit == "%"))
        for shape, one in figures.items()
    }
    steps = zip(read, filter(None, map(recipes.get, shapes)), strict=True)
    lines = "\n".join([f"{sign}{text[digits]}{power}" for text, (sign, digits, power) in steps])
    return dict(zip(read, [float(line) + 0.0 for line in lines.translate(plain).splitlines()], strict=True))


def first_numbers(texts: Iterable[str], point: str, *, suffixes: bool = False) -> list[Decimal | None]:
    """The first number in each text, exactly, whatever stands around it. `point` is the decimal mark.

    With `suffixes`, 1.5K is 1500. It reads what Fill is told is a number, so codes such as 007 count too.
    """
    find = _anywhere(point).search
    plain = str.maketrans(point, ".", _groups_with(point))
    is_plain = re.compile(rf"-?[0-9]{{1,30}}(?:\.[0-9]{{1,30}}){{0,{int(point == '.')}}}").fullmatch

    def read(text: str) -> Decimal | None:
        if not (match := find(text)):
            return None
        value = Decimal(match["digits"].translate(plain))
        if suffixes and match["suffix"]:
            value = value.scaleb(_POWERS[match["suffix"][0].lower()])
        return value.copy_negate() if match["minus"] or match["close"] or match["tail"] else value

    return [Decimal(text) if is_plain(text) else read(text) for text in texts]


def _groups_with(point: str) -> str:
    return "".join(groups for groups, decimal in SPELLINGS if decimal == point)


@cache
def _anywhere(point: str) -> re.Pattern[str]:
    group = f"[{_groups_with(point)}]"
    whole = rf"[0-9]{{1,3}}(?:(?:,[0-9]{{2}}){{0,4}}{group}[0-9]{{3}}(?![0-9])){{1,9}}|[0-9]{{1,30}}"
    return re.compile(
        rf"(?:(?P<open>^{SYMBOL}?\()|(?P<minus>(?<![0-9A-Za-z]){_MINUS}))?(?:{SYMBOL} ?)?(?<![0-9])"
        rf"(?P<digits>(?:{whole}|(?<![A-Za-z.])(?=[{point}][0-9]))(?:[{point}][0-9]+)?"
        r"(?:[eE][-+]?[0-9]{1,2}(?![0-9A-Za-z]))?)(?![0-9])"
        r"(?: ?(?P<suffix>(?i:k|m|bn?|thousand|million|billion))(?![A-Za-z]))?"
        rf"(?(open)(?P<close>\)$)?|(?P<tail>{_MINUS}$)?)"
    )


@cache
def _digits(groups: str, decimal: str) -> re.Pattern[str]:
    lakhs = r"|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}" if groups == "," else ""
    whole = rf"0|[1-9][0-9]*|[1-9][0-9]{{0,2}}(?:[{groups}][0-9]{{3}})+{lakhs}|"
    return re.compile(rf"({whole})(?:[{decimal}]([0-9]+)([eE].+)?)?")


def _is_unit(text: str) -> bool:
    return text in ("", "%") or is_currency(text)


def _figure(text: str, spelling: Spelling) -> Figure | None:
    if (dash := _DASH.fullmatch(text)) and all(_is_unit(unit.strip()) for unit in dash.groups("")):
        return Figure(DASH, dash["before"] or "", "", "", dash["after"] or "", slice(0))
    match = _SURROUNDED.fullmatch(text)
    if not match or not (number := _digits(*spelling).fullmatch(match["digits"])):
        return None
    early, before, late, digits, nil, after, close, tail, outside = match.groups("")
    (whole, fraction, power), lead, unit = number.groups(""), early or late, before + after + outside
    if (
        sum(map(bool, (early, late, tail))) > 1
        or sum(map(bool, (before, after, outside))) > 1
        or not _is_unit(unit.strip())
        or "%" in before
        or (nil and fraction)
        or (power and unit)
        or lead.startswith("(") != bool(close)
        or sum(map(str.isdigit, (whole + fraction).lstrip("0"))) > EXCEL_DIGITS
        or ((lead or tail) and digits == "0")
    ):
        return None
    if tail:
        sign = tail.strip().upper() if tail[-1].isalpha() else LATE_MINUS
    elif lead:
        sign = BRACKETS if close else PLUS if lead[0] == "+" else LOOSE_MINUS if lead[1:] else MINUS
    else:
        sign = ""
    is_outside = bool(close and before and late)
    return Figure(
        sign, before, whole, fraction, after or outside, slice(*match.span("digits")), is_outside, bool(power)
    )
