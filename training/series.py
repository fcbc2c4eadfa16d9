"""The columns that a template cannot describe: lists, whose items share one stock, and ranges."""

from itertools import accumulate
from random import Random

from training.cells import Cell, text_of
from training.templates import Writer, from_stock, optional_share, parse, stock_size

_ITEMS = (
    *("term",) * 6, *("Words", "words", "slug", "anyone", "abbreviation", "segment") * 2,
    "business", "town", "country",
    "language", "code", "email", "native", "chemical", "heading", "institution", "goods", "weekday", "1-20",
    "digits", "year", "st", "{1-9}.{0-12}", "#{anyword}", "{letter}{letter}[[|-{upper}{upper}]]", "shade",
    "{familyname}, {givenname}", "{familyname}, {upper}.[[|{upper}.]]", "native", "town", "{anyone}",
    "{Words}[[|, {Noun}]]", "{Words}[[|| ({words})]]", "{Words}[[| - {Noun}]]",
)  # fmt: skip
_MARKS = (
    *(", ",) * 7, *(",", "; ", ";", "|") * 3, *("/", " / ", " | ", " & ", " + ") * 2,
    "| ", "+", "\n", " and ", "、", ";  ", "**", " - ", "，", " • ", "||", " ; ", " or ", ";#", " , ", "~",
)  # fmt: skip
_PATH_MARKS = (
    " > ",
    " > ",
    ">",
    "/",
    "/",
    " / ",
    ":",
    " : ",
    " - ",
    "-",
    "\\",
    "|",
    " | ",
    "::",
    " >> ",
    " → ",
    ".",
    "_",
)
_ARRAYS = (("['", "', '", "']"), ('["', '", "', '"]'), ('["', '","', '"]'), ("[", ", ", "]"), ("{", ",", "}"))


def _stock(writer: Writer, kind: str, size: int) -> list[str]:
    return list(map(text_of, writer.cells(parse(f"{{{kind}}}")[0], size, inside=True)))


def _lengths(chance: Random, size: int) -> list[int]:
    several, more = optional_share(chance), chance.uniform(0.05, 0.8)
    lengths = [1 + (chance.random() < several) for _ in range(size)]
    for at in range(size):
        while 1 < lengths[at] < 25 and chance.random() < more:
            lengths[at] += 1
    return lengths


def _written(items: list[str], marks: list[str], opening: str = "", closing: str = "") -> Cell:
    gaps = [opening, *marks[: len(items) - 1]]
    segments = [
        each
        for at, pair in enumerate(zip(gaps, items, strict=True))
        for each in ((pair[0], None), (pair[1], at))
    ]
    return (*segments, (closing, None))


def lists(writer: Writer, size: int) -> list[Cell]:
    """Tags, authors and the like: any number of items of one kind."""
    chance = writer.chance
    kind, mark, opening, closing = chance.choice(_ITEMS), chance.choice(_MARKS), "", ""
    if chance.random() < 0.08:
        opening, mark, closing = chance.choice(_ARRAYS)
    elif chance.random() < 0.05:
        closing = mark.strip(" ") * (mark.strip() in ",;|")
    is_open = (
        kind in ("anyone", "business", "email", "code", "heading", "institution") and chance.random() < 0.7
    )
    stock = _stock(writer, kind, 3 * size if is_open else 2 + stock_size(chance))
    if kind in ("native", "digits", "abbreviation", "#{anyword}") and chance.random() < 0.25:
        mark = " "
    stock = [item for item in stock if (mark if " " in mark else mark.strip()) not in item] or ["a", "b"]
    is_sorted, last_mark = (
        chance.random() < 0.4,
        chance.choice([" and ", " & ", *[mark] * 12]) if mark == ", " else mark,
    )
    rows = []
    for length in _lengths(chance, size):
        items = list(
            dict.fromkeys(chance.choices(stock, k=length) if is_open else from_stock(chance, stock, length))
        )
        marks = [mark] * (len(items) - 2) + [mark if opening else last_mark]
        rows.append(_written(sorted(items) if is_sorted else items, marks, opening, closing))
    return rows


def paths(writer: Writer, size: int) -> list[Cell]:
    """Breadcrumbs and account paths: a tree of categories, to any depth."""
    chance = writer.chance
    kind = chance.choice(
        [
            "term",
            "term",
            "Words",
            "{Words}[[| ({Words:few})]]",
            "Words",
            "slug",
            "Words:snake",
            "institution",
            "town",
            "native",
            "heading",
        ]
    )
    mark = chance.choice(_PATH_MARKS)
    stock = [name for name in _stock(writer, kind, 150) if mark not in name] or ["a", "b"]
    breadth = [chance.randint(1, 6), *(chance.randint(2, 6) for _ in range(25))]
    least, opening = chance.choice([0, 0, 1, 1, 2]), mark * (mark in "/\\" and chance.random() < 0.4)
    rows = []
    for length in _lengths(chance, size):
        steps = [chance.randrange(breadth[level]) for level in range(min(length + least, 8))]
        nodes = accumulate(steps, lambda above, step: 7 * above + step + 7)
        rows.append(_written([stock[node % len(stock)] for node in nodes], [mark] * len(steps), opening))
    return rows


_DASHES = (*("-", " - ", "–", " to ") * 3, " – ", "_", "~", " bis ", " à ", " .. ")
_BELOW = (
    "Under #",
    "Less than #",
    "<#",
    "< #",
    "Up to #",
    "# or less",
    "Below #",
    "до #",
    "bis #",
    "# and under",
    "≤#",
)
_ABOVE = (
    "#+",
    "#+",
    "Over #",
    "More than #",
    ">#",
    "# or more",
    "# and over",
    "From #",
    "от #",
    "Above #",
    "ab #",
    "≥#",
)
_UNITS = ("",) * 8 + (
    " years", " yrs", "m", " m", "%", " employees", " ₽", " kg", " €", " days", " mg/dL", "K", " lakh",
    " 岁", " per year",
)  # fmt: skip


def ranges(writer: Writer, size: int) -> list[Cell]:
    """Bands of age, pay or size, some of which are open at one end or are one number."""
    chance = writer.chance
    scale, spell = (
        chance.choice([1, 1, 1, 5, 10, 100, 1000, 5000]),
        chance.choice(["{}", "{:,}", "{:,}", "{:_}"]),
    )
    sign, unit, dash = (
        chance.choice(["", "", "", "", "$", "£"]),
        chance.choice(_UNITS),
        chance.choice(_DASHES),
    )
    below, above = chance.choice(_BELOW), chance.choice(_ABOVE)
    are_years = chance.random() < 0.12
    if are_years:
        sign, unit, spell, above, below = (
            "",
            "",
            "{}",
            chance.choice(["born #", "#–", "since #", "b. #", "#"]),
            "died #",
        )
    shares = [
        chance.choice([0, 0, 0.03, 0.12]),
        chance.choice([0, 0.1, 0.15, 0.4]),
        chance.choice([0, 0, 0, 0.2, 3]),
        1,
    ]
    units = (
        [unit]
        if chance.random() < 0.85
        else chance.sample([" days", " weeks", " months", " years", " g", " ml"], 3)
    )
    inner_unit = unit * (chance.random() < 0.2 and len(units) == 1)

    def row() -> Cell:
        low = chance.randint(1500, 1990) if are_years else chance.randint(0, 30) * scale
        high = low + (chance.randint(1, 90) if are_years else chance.randint(1, 12) * scale)
        ends = [(spell.format(end).replace("_", " "), at) for at, end in enumerate((low, high))]
        tail = (chance.choice(units), 2 if len(units) > 1 else None)
        (form,) = chance.choices([below, above, "#", ""], shares if len(units) == 1 else [0, 0, shares[2], 1])
        if not form:
            return (sign, None), ends[0], (inner_unit + dash + sign, None), ends[1], tail
        before, after = form.split("#")
        rest = ((after, None), tail) if after == "+" else (tail, (after, None))
        return (before + sign, None), ends[form == below], *rest

    if chance.random() < 0.5:
        return chance.choices([row() for _ in range(chance.randint(5, 16))], k=size)
    return [row() for _ in range(size)]
