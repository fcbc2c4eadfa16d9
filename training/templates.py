r"""A small language for describing columns. The files in grammar/ are written in it.

    {city}            a field: a value of that kind. Inside another field it is only text.
    {1-99} {01-12}    a number in that range, written with as many zeros and decimals as the ends have
    {W|L|D}  {'text}  a field written in place
    <<a|b>>           one of these for the whole column
    [[a|b]]           one of these for each row, the earlier the likelier. [[~a]] is on a few rows only,
                      and [[?a]] on any share of them.
    \t \n \_          a tab, a line break, a no-break space. A backslash also makes any mark plain.

A field may end in a modifier: :upper, :lower, :title, :same (one value for all rows), :few (a stock of values
that recur), :snake, :*2-5 (repeated, with
spaces or the character that follows between), :< or :> (padded to a width, by default the widest), or
:fields (its own fields stay fields).

In a file, `kind = template` adds a form that a whole column may take, and `kind ~ a|b|c` adds values that
any row may take. The kinds in sources.py take their values from there, in the column's locale.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from string import capwords

from training import sources
from training.cells import Cell, text_of

_TOKEN = re.compile(
    r"\\.|<<|>>|\[\[[~?]?|\]\]|:(?:[<>]\d*|\*\d+-\d+.?|upper|lower|title|snake|same|few|fields)\}|.",
    re.DOTALL,
)
_RANGE = re.compile(r"(-?\d+)(\.\d+)?-(\d+)(?:\.\d+)?")
_ESCAPES = {"t": "\t", "n": "\n", "_": "\u00a0"}
_CASES: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "title": capwords,
    "snake": lambda text: text.replace(" ", "_"),
}

FEW_VALUES = 0.3
"""The share of fields that take only a few values, as a category does."""


@dataclass(frozen=True)
class Group:
    opener: str
    options: "tuple[Template, ...]"
    modifier: str = ""


Template = tuple[str | Group, ...]


@cache
def parse(text: str) -> tuple[Template, ...]:
    """The alternatives that bars separate."""
    return _group("", iter(_TOKEN.findall(text))).options


def _group(opener: str, tokens: Iterator[str]) -> Group:
    options: list[list[str | Group]] = [[]]
    for token in tokens:
        if token[0] != "\\" and opener and token.endswith({"{": "}", "<": ">>", "[": "]]"}[opener[0]]):
            return Group(opener, tuple(map(tuple, options)), token[1:-1] if opener == "{" else "")
        if token in ("{", "<<", "[[", "[[~", "[[?"):
            options[-1].append(_group(token, tokens))
        elif token == "|":
            options.append([])
        else:
            text = _ESCAPES.get(token[1], token[1]) if token[0] == "\\" else token
            before = options[-1].pop() if options[-1] and isinstance(options[-1][-1], str) else ""
            options[-1].append(f"{before}{text}")
    if opener:
        raise ValueError(f"{opener} is not closed")
    return Group(opener, tuple(map(tuple, options)))


@cache
def grammar() -> dict[str, Group]:
    lines: defaultdict[tuple[str, str], list[Template]] = defaultdict(list)
    for path in sorted(Path(__file__).with_name("grammar").glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line and not line.startswith("#"):
                kind, sign, text = line.split(" ", 2)
                lines[kind, sign] += parse(text)
    return {
        kind: Group("<<" if sign == "=" else "~", tuple(options)) for (kind, sign), options in lines.items()
    }


def optional_share(chance: Random) -> float:
    return chance.choice([chance.uniform(0.04, 0.25), chance.uniform(0.15, 0.6), chance.uniform(0.5, 0.97)])


def stock_size(chance: Random) -> int:
    return round(3 * 20 ** chance.random())


def from_stock(chance: Random, stock: list[str], size: int) -> list[str]:
    return chance.choices(stock, [1 / rank for rank in range(2, len(stock) + 2)], k=size)


class Writer:
    """Writes one column."""

    def __init__(self, chance: Random, locale: str = "en_US") -> None:
        self.chance, self.locale = chance, locale
        self._fields = 0

    def cells(self, template: Template, size: int, inside: bool = False) -> list[Cell]:
        cells: list[Cell] = [()] * size
        for item in template:
            more = [((item, None),)] * size if isinstance(item, str) else self._group(item, size, inside)
            cells = [cell + other for cell, other in zip(cells, more, strict=True)]
        return cells

    def _group(self, group: Group, size: int, inside: bool) -> list[Cell]:
        if group.opener == "{":
            return self._field(group, size, inside)
        if group.opener == "<<":
            return self.cells(self.chance.choice(group.options), size, inside)
        options, weights = group.options, None
        if group.opener in ("[[~", "[[?"):
            share = self.chance.uniform(0, 0.05) if "~" in group.opener else optional_share(self.chance)
            options, weights = (*options, ()), [share / len(options)] * len(options) + [1 - share]
        elif group.opener == "[[":
            decay = self.chance.uniform(0.12, 1) ** (1 / max(1, len(options) - 1) ** 0.5)
            weights = [decay**rank for rank in range(len(options))]
        picks = self.chance.choices(range(len(options)), weights, k=size)
        written = {}
        first_numbers: dict[Template, int] = {}
        for at in sorted(set(picks)):
            # Alternatives that differ only in their text have the same fields.
            fields, unused = tuple(item for item in options[at] if not isinstance(item, str)), self._fields
            self._fields = first_numbers.setdefault(fields, unused)
            written[at] = iter(self.cells(options[at], picks.count(at), inside))
            self._fields = max(self._fields, unused)
        return [next(written[at]) for at in picks]

    def _field(self, group: Group, size: int, inside: bool) -> list[Cell]:
        modifier = group.modifier
        if modifier == "fields":
            return self._content(group, size, inside)
        if modifier.startswith("*"):
            values = self._repeated(group, size)
        elif modifier == "same":
            values = self._values(group, 1) * size
        elif modifier == "few" or (not inside and self.chance.random() < FEW_VALUES):
            values = from_stock(self.chance, self._values(group, stock_size(self.chance)), size)
        else:
            values = self._values(group, size)
        if modifier in _CASES:
            values = list(map(_CASES[modifier], values))
        number = None if inside else self._fields
        self._fields += not inside
        if not modifier.startswith(("<", ">")):
            return [((value, number),) for value in values]
        width = int(modifier[1:] or max(map(len, values)) + self.chance.choice((0, 0, 1, 2, 4)))
        order = 1 if modifier[0] == "<" else -1
        return [((value, number), (" " * (width - len(value)), None))[::order] for value in values]

    def _values(self, group: Group, size: int) -> list[str]:
        return list(map(text_of, self._content(group, size, inside=True)))

    def _repeated(self, group: Group, size: int) -> list[str]:
        least, most, between = re.split(r"(?<=\d)(?:-(?=\d)|(?!\d))", group.modifier[1:], maxsplit=2)
        counts = [self.chance.randint(int(least), int(most)) for _ in range(size)]
        values = iter(self._values(group, sum(counts)))
        return [{"": " ", "+": ""}.get(between, between).join(islice(values, each)) for each in counts]

    def _content(self, group: Group, size: int, inside: bool) -> list[Cell]:
        first, *others = group.options
        name = first[0] if first and isinstance(first[0], str) else ""
        if name.startswith("'"):
            return self.cells((name[1:], *first[1:]), size, inside)
        if others or len(first) > 1 or not name:
            return self._group(Group("[[", group.options), size, inside)
        if limits := _RANGE.fullmatch(name):
            return [((self._number(*limits.groups("")), None),) for _ in range(size)]
        if name in sources.SOURCES:
            return [
                ((value, None),) for value in self.chance.choices(sources.values(name, self.locale), k=size)
            ]
        return self._group(grammar()[name], size, inside)

    def _number(self, low: str, decimals: str, high: str) -> str:
        least, most = int(low), int(high)
        # Over a wide range, small numbers are as common as large ones.
        is_wide = least >= 0 and most > 200 * max(least, 1) and not (low[0] == "0" and len(low) > 1)
        value = (
            (least + 1) * (most / (least + 1)) ** self.chance.random() - 1
            if is_wide
            else self.chance.uniform(least, most + 1)
        )
        if decimals:
            return f"{value:.{len(decimals) - 1}f}"
        return str(int(value // 1)).zfill(len(low) if low[0] == "0" else 0)
