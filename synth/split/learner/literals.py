"""The literals that the search starts from, all found in the column itself."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, takewhile

from msgspec.structs import replace

from synth.split.learner.column import NEARLY_ALL, Column
from synth.split.program.addresses import ADDRESS, addresses
from synth.split.program.cuts import MAX_FIELDS, Pairs, too_many_fields
from synth.split.program.delimiters import GAP, LEADER, SPACE, Delimiter
from synth.split.program.enclosures import ARROW, CLOSERS, enclosed
from synth.split.program.person import SUFFIXES, TITLES
from synth.split.program.targets import FINDERS, KINDS_OF
from synth.values.lexicon import lexicon
from synth.values.words import CONTAINERS, CREDIT_WORDS, LINKING_WORDS, UNITS

MAX_CONSTANTS = 10
MAX_WORDS = 3
MAX_KEY_WORDS = 4
RARE_SEPARATORS = (",", ";", "|", "\t", "\n", "/")
"""Worth trying even if few rows have one, since they bring in an optional part."""

SPELLINGS = (
    (" - ", " – ", " — ", " -- "),
    ("- ", " -"),
    ("-", "–", "—", " to "),
    (", ", "; ", " & ", " and ", " und ", " et ", " y ", " e ", " en ", " и "),
    (",", "，", "、", ";", "；"),
    (":", "："),
    (" x ", " X ", " × "),
    ("/", "／", "\\"),
    tuple(f" {word} " for word in sorted(CREDIT_WORDS)),
    (" v ", " v. ", " vs ", " vs. "),
)
"""Each of these is often one delimiter, as different people type it."""

_MARK = re.compile(r"[^9AaBbx ]")


def constants(column: Column) -> Iterator[Delimiter]:
    """Tabs and line breaks, punctuation, spaces, words, and the empty boundary: the preferred first."""
    text = "".join(column.cells)
    yield from (Delimiter(control) for control in "\t\n" if control in text)
    if "...." in text or ". . . ." in text:  # longer than an ellipsis
        yield Delimiter(LEADER)
    spaces = [SPACE, GAP] if any(" " in kinds.strip() for kinds in column.classes) else []
    guards = dict.fromkeys([column.openers.replace("<", ""), '"' * ('"' in column.openers), ""])
    marks, words = _punctuation(column), _words(column)
    for constant in [*marks, *spaces, *words]:
        for guard in guards:
            yield Delimiter(constant, outside=guard)
    for first, *others in () if column.is_long else _spelt_several_ways(column, marks + words):
        yield Delimiter(first, outside=next(iter(guards)), also=tuple(others))
    if column.is_short:  # in a long text, a bare change of class is never the best first cut
        yield Delimiter("")


def _spelt_several_ways(column: Column, constants: list[str]) -> Iterator[Sequence[str]]:
    """Spellings of one delimiter, and pairs of which nearly every row has just one."""
    text = "\0".join(column.some)
    for spellings in SPELLINGS:
        found = sorted(filter(text.count, spellings), key=text.count, reverse=True)
        if len(found) > 1 and not set(found).isdisjoint(constants) and len(set(map(text.count, found))) > 1:
            yield found[:8]
    rows = {mark: {at for at, cell in enumerate(column.cells) if mark in cell} for mark in constants}
    size = len(column.cells)
    pairs = [
        (first, second)
        for first, second in combinations([mark for mark in rows if 1 < len(rows[mark]) < size], 2)
        if len(rows[first] ^ rows[second]) >= NEARLY_ALL * size and first.strip() != second.strip()
    ]
    yield from pairs[:2]


def _punctuation(column: Column) -> list[str]:
    rows: Counter[str] = Counter()
    for cell, kinds in zip(column.cells, column.classes, strict=True):
        found = {cell[m.start()] for m in _MARK.finditer(kinds)}
        for match in re.finditer(r"[^9AaBbx ]+", kinds):
            start, end = match.span()
            left, right = kinds[start - 1 : start] == " ", kinds[end : end + 1] == " "
            if 1 < end - start <= 4:
                found.add(cell[start:end])
            if right:
                found.add(cell[end - 1] + " ")
            if left and end - start <= 4:
                found.add(" " + cell[start:end] + " " * right)
        rows.update(found)
    least = 0.3 * len(column.cells)
    enclosing = {
        mark
        for opener in column.openers
        if 2 * sum(bool(enclosed(cell, opener)) for cell in column.cells) > rows[opener]
        for mark in (opener, CLOSERS[opener])
    }
    usable = [
        constant
        for constant, count in rows.items()
        if (
            count >= least
            or constant.strip() in RARE_SEPARATORS
            or (count > 1 and not column.is_long and constant.strip() not in ".'’")
        )
        and enclosing.isdisjoint(constant)
    ]
    usable = _without_pieces(usable, "\n".join(column.cells))
    # Of two that find the same places the longer is safer, as ", " spares a later "1,000".
    return sorted(usable, key=lambda constant: (-rows[constant], -len(constant), constant))[:MAX_CONSTANTS]


def _without_pieces(constants: list[str], text: str) -> list[str]:
    """Several marks that make one sign, such as "->" or "||", are never cut apart."""
    counts = {mark: text.count(mark) for mark in map(str.strip, constants)}
    signs = {constant.strip() for constant in constants if _is_sign(constant)}
    pieces = {
        piece
        for sign in signs
        for start, end in combinations(range(len(sign) + 1), 2)
        if (piece := sign[start:end]) != sign and counts.get(piece) == counts[sign] * sign.count(piece)
    }
    return [constant for constant in constants if constant.strip() not in pieces]


def _is_sign(constant: str) -> bool:
    core = constant.strip()
    if len(core) < 2 or "," in core or ";" in core:  # two of these have an empty field between them
        return False
    return core == core[::-1] or constant == f" {core} " or bool(ARROW.fullmatch(core))


def _words(column: Column) -> list[str]:
    rows: Counter[str] = Counter()
    for cell in column.cells:
        words = cell.split(maxsplit=40)[1:-1]
        rows.update({f" {word} " for word in words if _links(word) or _is_short_word(word)})
        rows.update({"x"} if re.search(r"\dx\d", cell) else ())
        rows.update({"T"} if re.search(r"\dT\d", cell) else ())
    size = len(column.cells)
    shares = {word: 0 if word.strip() in CREDIT_WORDS else 0.3 if _links(word) else 0.8 for word in rows}
    usable = [word for word, count in rows.items() if count >= max(2, shares[word] * size)]
    return sorted(usable, key=lambda word: (not _links(word), -rows[word], word))[:MAX_WORDS]


def _is_short_word(word: str) -> bool:
    return len(word) <= 12 and word.rstrip(".:").isalpha()


def _links(word: str) -> bool:
    word = word.strip()
    return (word.lower() if word.isupper() and len(word) > 1 else word) in LINKING_WORDS


def targets(column: Column) -> list[str]:
    kinds = {lexeme.kind for row in column.lexemes for lexeme in row}
    found = [target for target, wanted in KINDS_OF.items() if not kinds.isdisjoint(wanted)]
    has_address = "number" in kinds and any(map(addresses, column.cells))
    has_digits = not column.is_long and any("9" in row for row in column.classes)
    return [*column.openers, *[ADDRESS] * has_address, *found, *(FINDERS if has_digits else ())]


def vocabularies(column: Column) -> Iterator[tuple[str, frozenset[str]]]:
    """The kinds of word that several rows have, each with all of its words."""
    if column.is_long:
        return
    rows = [set(cell[:200].casefold().replace(".", "").replace(",", " ").split()) for cell in column.cells]
    known = lexicon()
    kinds = {"unit": UNITS | CONTAINERS, "title": TITLES, "suffix": SUFFIXES - {"do", "v"}}
    for kind, words in (kinds | {k: known[k] for k in ("state", "country", "colour", "currency")}).items():
        least = 2 if kind in ("title", "suffix") else 0.3 * len(rows)
        if sum(not words.isdisjoint(row) for row in rows) >= least:
            yield kind, words


def pairs(column: Column) -> Iterator[Pairs]:
    """Readings as key=value, where the same few keys recur."""
    size = len(column.cells)
    for form in (Pairs(s, a) for a in ("=>", "=", ":", "：") for s in "\t\n;&|,/，； "):
        with_both = sum(cell.count(form.assign) > 1 and form.separator in cell for cell in column.cells)
        if with_both < 0.3 * size:
            continue
        rows = [[key for key, _, _ in form.find(cell)] for cell in column.cells]
        keys = [key for row in rows for key in row]
        if len(keys) >= max(1.3 * size, min(size, 2) * 0.8 * len(set(keys))) and len(set(keys)) > 1:
            rows += [[key for key, _, _ in form.find(value)] for value in column.counts]
            if len({key for row in rows for key in row}) >= MAX_FIELDS:
                raise too_many_fields()
            yield Pairs(form.separator, form.assign, _in_order(rows))


def spaced_pairs(column: Column) -> Iterator[Pairs]:
    """Readings in which keys and values both hold spaces. A key is the words always before its sign."""
    for form in (Pairs(SPACE, assign, only_these=True) for assign in (":", "=", "：")):
        assign = form.assign
        if sum(cell.count(assign) > 1 for cell in column.cells) < NEARLY_ALL * len(column.cells):
            continue
        leading: defaultdict[str, list[list[str]]] = defaultdict(list)
        rows = [[text.split()[-MAX_KEY_WORDS:] for text in value.split(assign)[:-1]] for value in column.some]
        for words in filter(None, chain.from_iterable(rows)):
            leading[words[-1]].append(words[::-1])
        keys = {
            last: _shared_ending(found)
            for last, found in leading.items()
            if last.isalpha() and len(found) > max(1, 0.05 * len(rows))
        }
        if 1 < len(keys) < MAX_FIELDS:
            named = [[keys[words[-1]] for words in row if words and words[-1] in keys] for row in rows]
            yield replace(form, keys=_in_order(named))


def _shared_ending(backwards: list[list[str]]) -> str:
    shared = takewhile(
        lambda words: len(set(words)) == 1 and words[0].isalpha(), zip(*backwards, strict=False)
    )
    return " ".join(reversed([words[0] for words in shared]))


def _in_order(rows: list[list[str]]) -> tuple[str, ...]:
    """Every key, each new one after the key that it followed in its row."""
    keys: list[str] = []
    for row in sorted(dict.fromkeys(map(tuple, rows)), key=len, reverse=True):
        at = 0
        for key in row:
            if key not in keys:
                keys.insert(at, key)
            at = keys.index(key) + 1
    return tuple(keys)
