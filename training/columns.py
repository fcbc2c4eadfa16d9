"""Labelled columns. This and grammar/ are the specification of what a split means."""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import chain
from random import Random
from typing import NamedTuple

from training import series, sources
from training.cells import Cell, text_of
from training.templates import Writer, parse
from training.variation import rewritten, varied
from training.written import Written

Truth = tuple[tuple[int, int, int], ...]
"""Each filled field's number, start and end."""

SIZES = (2, 3, 5, 6, 8, 10, 12, 15, 20, 30, 30, 40, 50, 60, 60, 80, 100, 100, 150, 200, 280)
FOREIGN_COLUMNS = 0.2
REPEATING_COLUMNS = 0.22
NOISY_COLUMNS = 0.15
MARKED_COLUMNS = 0.06
SLOPPY_COLUMNS = 0.15
ODD_FIELD_COLUMNS = 0.25
DOUBLED_COLUMNS = 0.3
CAPITALS_COLUMNS = 0.05
UNVARIED_COLUMNS = 0.25


class Labelled(NamedTuple):
    family: str
    cells: list[str]
    truths: list[Truth | None]
    """None for a row of noise."""

    def fields(self) -> list[tuple[str, ...]]:
        numbers = sorted({number for truth in self.truths for number, _, _ in truth or ()})
        rows = [
            {number: cell[start:end] for number, start, end in truth or ()}
            for cell, truth in zip(self.cells, self.truths, strict=True)
        ]
        return [tuple(row.get(number, "") for number in numbers) for row in rows]


def _plain(text: str) -> str:
    return re.sub(r"([^\w\s])", r"\\\1", text)


def _sometimes_empty(chance: Random, field: str, share: float) -> str:
    return f"[[{field}|]]" if chance.random() < share else field


def _record(chance: Random) -> str:
    """A line of a delimited file."""
    delimiter = _plain(
        chance.choice([*",,,,,;;;\t\t\t||\n", ", ", ", ", "; ", " | ", " - ", " / ", "::", " : "])
    )
    quoting = chance.choice(["none", "none", "none", "text", "all", "needed"])
    padding = ":<" if quoting == "none" and delimiter != "\n" and chance.random() < 0.1 else ""
    fields = []
    for _ in range(chance.choice([2, 3, 3, 4, 4, 5, 6, 8, 12])):
        kind = chance.choice(["tight", "tight", "tight", "loose", "loose"])
        if quoting == "needed" and kind == "loose" and delimiter.strip():
            fields.append(f'[[{{bare}}|"{{{{bare}}{delimiter.rstrip()} {{word}}}}"]]')
        elif quoting == "all" or (quoting == "text" and kind == "loose"):
            fields.append(f'"{{{kind}}}"')
        elif kind == "loose" and "," in delimiter:
            fields.append(f"{{bare{padding}}}")
        else:
            fields.append(_sometimes_empty(chance, f"{{{kind}{padding}}}", 0 if padding else 0.12))
    if chance.random() < 0.12:
        fields[-1] = "{prose}"
    ragged = f"[[{delimiter}{{any}}|]]" if chance.random() < 0.08 else ""
    return delimiter.join(fields) + ragged


def _joined(chance: Random) -> str:
    """Plain values with any mark between them."""
    mark = _plain(chance.choice("-_/\\:.+*#@&=~^!?%$'`<>•·§¦→、，；：｜・／"))
    mark = chance.choice([mark, mark, mark, f" {mark} ", mark * 2])
    return mark.join(
        _sometimes_empty(chance, "{bare}", 0.1) for _ in range(chance.choice([2, 2, 3, 3, 4, 5]))
    )


def _spaced(chance: Random) -> str:
    """Tokens with spaces between them, and at most one field that has spaces of its own."""
    fields = ["{tight}"] * chance.choice([2, 3, 4, 5, 7, 10])
    loose = chance.choice(
        ["", "", "{text}", "{message}", '"{loose}"', "{timestamp}", "({loose})", r"\[{loose}\]"]
    )
    if loose:
        fields.insert(len(fields) if loose == "{message}" else chance.randint(0, len(fields)), loose)
    return " ".join(fields)


def _fixed_width(chance: Random) -> str:
    gutter = " " * chance.choice([1, 1, 2, 2, 3])
    fields = []
    for _ in range(chance.choice([2, 3, 4, 4, 5, 6, 8])):
        kind, side = chance.choice(
            [("tight", "<"), ("loose", "<"), ("text", "<"), ("number", ">"), ("int", ">")]
        )
        fields.append(f"{{{_sometimes_empty(chance, '{' + kind + '}', 0.15)}:{side}}}")
    if chance.random() < 0.08:  # numbers that fill their width touch the one before
        fields.append("{0-9:>3}" + "".join(["{-99.00-999.00:>6}"] * chance.randint(2, 4)))
    return (
        chance.choice(["", "", "", "  "]) + gutter.join(fields) + chance.choice(["", "", gutter + "{phrase}"])
    )


def _pairs(chance: Random) -> str:
    writer = Writer(chance)
    separator, assign, keys, kinds = chance.choice(
        [
            (" ", "=", "{key}", ["{tight}", "{tight}", '"{loose}"']),
            (" ", "=", "{key:upper}", ["{tight}"]),
            (chance.choice([";", "; ", ",", ", ", "&", r"\|"]), "=", "{key}", ["{tight}", "{bare}"]),
            (chance.choice([", ", "; ", r" \| ", "\n", "\t", " "]), ": ", "{label}", ["{tight}", "{bare}"]),
            (chance.choice([",", ";", r"\|", "\t"]), ":", "{key}", ["{bare}"]),
            (", ", ": ", '"{key}"', ["{int}", "{decimal}", '"{any}"', '"{any}"']),
        ]
    )
    names = dict.fromkeys(map(text_of, writer.cells(parse(keys)[0], chance.randint(2, 7), inside=True)))
    first, *others = (name + assign + chance.choice(kinds) for name in names)
    missing = chance.choice([0, 0.5])
    body = first + "".join(_sometimes_empty(chance, separator + pair, missing) for pair in others)
    if keys.startswith('"'):
        return rf"\{{{body}\}}"
    return (
        chance.choice(["", "", "", "{logtime} ", "{logtime} {level} "] if separator == " " else [""]) + body
    )


def _listed(kind: str) -> Callable[[Random], str]:
    return lambda _: f"{{{kind}:fields}}"


def _sometimes(chance: Random, text: str, share: float) -> str:
    return f"[[?{text}]]" if chance.random() < share else text


def _chained(chance: Random) -> str:
    """A few things about one thing, each after a mark of its own."""
    kinds = [
        "term",
        "term:few",
        "term:few",
        "Words",
        "town",
        "region:few",
        "refcode",
        "year",
        "size",
        "shade:title",
        "int",
    ]
    forms = chance.sample(
        [
            " - #",
            " - #",
            ", #",
            ", #",
            ": #",
            " (#)",
            " (#)",
            " / #",
            "/#",
            r" \| #",
            " · #",
            ":#",
            r" \[#\]",
            "_#",
        ],
        3,
    )
    first = chance.choice(["caption", "term", "term:few", "goods", "refcode", "business", "Words"])
    later = [
        form.replace("#", f"{{{chance.choice(kinds)}}}") for form in forms[: chance.choice([2, 2, 2, 3])]
    ]
    return f"{{{first}}}" + "".join(
        _sometimes(chance, text, 0.12 + 0.15 * at) for at, text in enumerate(later)
    )


def _compact(chance: Random) -> str:
    """A code whose segments have different marks between them, or only a change from digits to letters."""
    marks = chance.sample([*"--/.:_  >", ""], chance.choice([2, 2, 2, 3]))
    template = "{segment}"
    for at, mark in enumerate(marks):
        if mark:
            template += _sometimes(chance, _plain(mark) + "{segment}", 0.3 * (at == len(marks) - 1))
        else:
            template = template.removesuffix("{segment}") + chance.choice(
                ["{digits}{upper}", "{abbreviation}{digits}"]
            )
    return template


def _numbered(chance: Random) -> str:
    """Values that each follow a word which says what they are."""
    case, mark = chance.choice([":title", ":upper", ""]), chance.choice([" ", " ", ", ", ", ", " - ", " / "])
    words = Writer(chance).cells(
        parse(f"{{[[{{tag}}|{{tag}}|{{noun}}]]{case}}}")[0], chance.randint(2, 4), inside=True
    )
    values = [
        f"{_plain(word)} {{{chance.choice(['1-40', '1-40', '1-999', 'upper', 'segment'])}}}"
        for word in dict.fromkeys(map(text_of, words))
    ]
    template = values[0] + "".join(_sometimes(chance, mark + value, 0.3) for value in values[1:])
    return chance.choice([template, template, "{caption}" + mark + template, template + mark + "{Words}"])


def _spaced_pairs(chance: Random) -> str:
    """Keys and values that both hold spaces, with only a space between the pairs."""
    keys = Writer(chance).cells(
        parse(chance.choice(["{label}", "{words:upper}", "{Words}"]))[0], 6, inside=True
    )
    names = list(dict.fromkeys(_plain(text_of(key)) for key in keys))[: chance.randint(2, 6)]
    assign = chance.choice([":", ": ", ": ", "="])
    return " ".join(
        name + assign + chance.choice(["{bare}", "{business}", "{digits}", "{term}"]) for name in names
    )


Family = Callable[[Writer, int], list[Cell]]


def _templated(template_of: Callable[[Random], str]) -> Family:
    return lambda writer, size: writer.cells(parse(template_of(writer.chance))[0], size)


_LISTED = {
    "whole": 24, "compound": 7, "bracketed": 4, "measured": 5, "sport": 2, "address": 4, "reference": 3,
    "office": 7, "mixed": 4, "nested": 3, "ragged": 3, "log": 6, "listing": 3, "personal": 9, "coded": 7,
    "segmented": 12, "qualified": 11, "products": 9, "located": 10, "dated": 7, "ordinary": 12,
}  # fmt: skip
FAMILIES: dict[str, tuple[float, Family]] = {
    **{kind: (share, _templated(_listed(kind))) for kind, share in _LISTED.items()},
    "record": (4, _templated(_record)),
    "joined": (1.5, _templated(_joined)),
    "spaced": (1.5, _templated(_spaced)),
    "fixed width": (3, _templated(_fixed_width)),
    "pairs": (2, _templated(_pairs)),
    "spaced pairs": (0.7, _templated(_spaced_pairs)),
    "chained": (8, _templated(_chained)),
    "compact": (4, _templated(_compact)),
    "numbered": (2.5, _templated(_numbered)),
    "list": (15, series.lists),
    "path": (8, series.paths),
    "range": (5, series.ranges),
}
"""Each family's share of the columns, and what writes one of them."""
_ALIGNED = ("log", "listing", "fixed width")
_LISTS = ("list", "path", "range", "whole")
_ALWAYS_ENGLISH = ("log", "listing", "fixed width", "address", "sport", "measured", "pairs")


def generate(seed: int) -> Labelled:
    chance = Random(seed)
    (family,) = chance.choices(list(FAMILIES), [share for share, _ in FAMILIES.values()])
    is_foreign = family not in _ALWAYS_ENGLISH and chance.random() < FOREIGN_COLUMNS
    locale = chance.choice(sources.OTHERS if is_foreign else ("en_US",) * 6 + sources.ENGLISH)
    rows = FAMILIES[family][1](Writer(chance, locale), chance.choice(SIZES))
    while family == "whole" and _looks_marked(rows):
        rows = FAMILIES[family][1](Writer(chance, locale), len(rows))
    return labelled(family, rows, chance)


def variant(column: Written, chance: Random) -> Labelled:
    """A written column at another length, and with the faults that generated ones are given."""
    family = "whole" if not column.names else "list" if column.is_list else "written"
    if any("  " in text for row in column.rows for text, number in row if number is None):
        family = "fixed width"
    rows = column.rows if family == "fixed width" else rewritten(column, chance)
    size = (
        len(rows)
        if family == "fixed width" or chance.random() < UNVARIED_COLUMNS
        else chance.choice(SIZES[2:])
    )
    rows = varied(rows, size, chance)
    if chance.random() < CAPITALS_COLUMNS:
        rows = [tuple((text.upper(), number) for text, number in row) for row in rows]
    _, cells, truths = labelled(family, rows, chance)
    strays = column.strays * (size >= 15)
    return Labelled(family, cells + strays, truths + [None] * len(strays))


def _looks_marked(rows: list[Cell]) -> bool:
    """Whether so many short rows have one clear mark that a person would want them cut there."""
    texts = [text for text in map(text_of, rows) if len(text) < 70]
    return any(sum(mark in text for text in texts) > 0.3 * len(rows) + 1 for mark in (" - ", " (", ": ", "/"))


def labelled(family: str, rows: list[Cell], chance: Random) -> Labelled:
    """The rows as people leave them: repeated, carelessly spaced, and with some that are no records."""
    rows = [row for row in rows if text_of(row).strip()]
    size = len(rows)
    if family not in _ALIGNED and family not in _LISTS and chance.random() < DOUBLED_COLUMNS:
        rows = _with_doubled_values(rows, chance)
    if size > 20 and chance.random() < REPEATING_COLUMNS:
        stock = rows[: max(8, round(size * chance.uniform(0.1, 1)))]
        rows = chance.choices(stock, [1 / rank for rank in range(2, len(stock) + 2)], k=2 * size)
    if family not in _ALIGNED and chance.random() < SLOPPY_COLUMNS:
        share = chance.uniform(0.02, 0.3)
        rows = [_respaced(row, chance) if chance.random() < share else row for row in rows]
    if family in ("record", "mixed", "joined", "pairs", "coded") and chance.random() < ODD_FIELD_COLUMNS:
        at = chance.randrange(len(rows))
        rows[at] = _with_odd_field(rows[at], chance)
    cells = [text_of(row).rstrip(" ") for row in rows]
    truths: list[Truth | None] = list(map(_truth, rows))
    if size >= 10 and chance.random() < NOISY_COLUMNS + MARKED_COLUMNS:
        is_marked = chance.random() < MARKED_COLUMNS / (NOISY_COLUMNS + MARKED_COLUMNS)
        noise = parse("{remark}" if is_marked else "[[{placeholder}|{placeholder}|{phrase}|{int}]]")[0]
        for text in map(text_of, Writer(chance).cells(noise, chance.randint(1, 1 + size // 30), inside=True)):
            at = chance.randrange(len(cells))
            cells[at], truths[at] = cells[at] * is_marked + text, None
    return Labelled(family, cells, truths)


def _with_doubled_values(rows: list[Cell], chance: Random) -> list[Cell]:
    """With some values of one field made of two, as in "12-14" or "Food/Drink". They are still one value."""
    stocks: defaultdict[int | None, list[str]] = defaultdict(list)
    for text, number in chain.from_iterable(rows):
        stocks[number].append(text)
    between = "".join(stocks.pop(None, ()))
    if len(stocks) < 2:
        return rows
    field, stock = chance.choice(sorted(stocks.items()))
    is_number = stock[0].isdigit()
    marks = ["-", "-", "/", "a"] if is_number else ["-", "-", "-", "/", "/", "/", "–", " & ", ", ", ": ", "+"]
    mark, share = chance.choice(marks), chance.uniform(0.03, 0.2 if is_number else 0.4)
    if mark.strip() in between or not (is_number or stock[0][-1:].isalpha()):
        return rows

    def doubled(text: str) -> str:
        return text + (chance.choice("abcAB") if mark == "a" else mark + chance.choice(stock).split(" ")[0])

    return [
        tuple((doubled(text) if number == field and text else text, number) for text, number in row)
        if chance.random() < share
        else row
        for row in rows
    ]


def _with_odd_field(cell: Cell, chance: Random) -> Cell:
    """With words where a figure should be, if marks and not mere spaces part the fields."""
    figures = [at for at, (text, number) in enumerate(cell) if number is not None and re.search(r"\d", text)]
    if not figures or any(text == " " for text, number in cell if number is None):
        return cell
    at = chance.choice(figures)
    odd = chance.choice(["n/a", "TBC", "unknown", "-", "see note", "on request", "none", "?"])
    return (*cell[:at], (odd, cell[at][1]), *cell[at + 1 :])


def _respaced(cell: Cell, chance: Random) -> Cell:
    """As a careless typist would space one of the delimiters."""
    gaps = [at for at, (text, number) in enumerate(cell) if number is None and " " in text]
    if not gaps:
        return cell
    at = chance.choice(gaps)
    text = cell[at][0]
    is_punctuation = text.strip() and text.strip() in ",;:=()|"
    text = text.replace(" ", chance.choice(["", "", "  "] if is_punctuation else ["  ", "\u00a0"]), 1)
    return (*cell[:at], (text, None), *cell[at + 1 :])


def _truth(cell: Cell) -> Truth:
    fields, at = [], 0
    for text, number in cell:
        if number is not None and text.strip():
            fields.append((number, at + len(text) - len(text.lstrip()), at + len(text.rstrip())))
        at += len(text)
    return tuple(fields)
