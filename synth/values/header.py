"""Whether a first row, or a column's first cell, names what is below it.

A header that is taken for a record is one odd row, in plain sight. A record that is taken for a header is
lost. So a cell is a header only where the evidence says so.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice, pairwise

from synth.values.letters import Pattern, is_word, shape, tokenize
from synth.values.lexicon import is_given_name
from synth.values.placeholders import is_status
from synth.values.words import HEADER_WORDS

NEARLY_ALL = 0.9
ROWS_CONSULTED = 200
MAX_WORDS = 8
LONGEST_ON_PAGE = 50
SEPARATORS = "\t|;,"

# What one cell says of its row. The row is a header if its cells add up to more than nothing.
NAMED = 4
"""It is made of words that name columns."""
STANDS_OUT = 2
"""It lacks the digits or the marks that the cells below have."""
OTHER_CASE = 1
SAME_SHAPE = -1
"""Weak, since Planet has the shape of Earth."""
PERSON = -2
VALUE = -4
"""It comes again below, or has figures as those cells do."""

_MORE_WORDS = """
    room course lesson term project task activity event topic site branch division section method stage
    outcome action issue material ingredient variety genre language nationality occupation relationship
    assignee recipient sender payee guest attendee participant candidate applicant organisation organization
    forename firstname lastname fullname initials age gender birthday dob qty count units rate percent
    rating rank grade level priority role group class kind colour color brand model version length width
    depth duration start end due created updated modified currency revenue salary wage fee discount tax
    supplier vendor manufacturer street district province postal telephone tel reference ref key info
    summary remarks reason source destination origin species account invoice order home billing shipping of
    vorname nachname anzahl menge preis kunde artikel plz straße prénom pays prix montant quantité apellido
    país precio cantidad importe cliente producto nome cognome città prezzo cidade naam plaats
"""
NAMING_WORDS = HEADER_WORDS.union(_MORE_WORDS.split())
"""With words that head a column, but seldom label a value inside a cell."""
_ENDS_NAMES = Pattern(
    "city|town|county|state|company|place|price|day|title|group|room|project|street|end|home"
)
"""Kansas City and Doris Day name no column."""
_NUMBERED = Pattern(r"(?<=\D{3}) [0-9]{1,4}$")
"""The end of Part 1 and Part 2, which are names where they stand side by side."""
_YEAR = Pattern(r"(?:19|20)[0-9]{2}")


def is_header(first: str, rest: Sequence[str]) -> bool:
    """Whether a cell names those below. One with separators as they have is judged field by field."""
    first, below = first.strip(), _consulted(rest)
    for separator in SEPARATORS:
        count = first.count(separator)
        if count and 2 * sum(cell.count(separator) >= count for cell in below) > len(below):
            rows = [cell.split(separator) for cell in below if cell.count(separator) == count]
            if rows:
                return sum(_row_evidence(first.split(separator), rows)) > 0
    return _evidence(first, below) >= STANDS_OUT


def is_header_row(first: Sequence[str], rest: Sequence[Sequence[str]]) -> bool:
    """Whether the first row's cells say more for a header than for a record. Rows may differ in length."""
    rows = rest[:ROWS_CONSULTED]
    others = [row for row in rows if list(row) != list(first)]
    # Exports that were joined end to end repeat their header. A row that comes more often is a common record.
    is_common = len(rows) - len(others) > max(1, len(rows) // 20)
    return sum(_row_evidence(first, rows if is_common else others)) > 0


def is_header_on_page(first: Sequence[str], rest: Sequence[Sequence[str]], is_set_apart: bool) -> bool:
    """Whether a row of a page names the columns. It may be a menu, so it takes more than in a file.

    One that `is_set_apart` by its style needs only to have no cell that is like a value.
    """
    names = [text for text in first if text]
    longest = LONGEST_ON_PAGE * (2 if is_set_apart else 1)
    if len(names) < 2 or len(set(names)) < 0.6 * len(names) or max(map(len, names)) > longest:
        return False
    said = _row_evidence(first, [row for row in rest if row != first])
    naming = sum(weight >= STANDS_OUT and text[-1] != ":" for text, weight in zip(first, said, strict=True))
    values = sum(
        weight <= PERSON or (weight == SAME_SHAPE and " " in text and NAMED not in said)
        for text, weight in zip(first, said, strict=True)
    )
    return (is_set_apart and not values) or naming > 2 * values + (not is_set_apart and len(names) > 4)


def _row_evidence(cells: Sequence[str], rows: Sequence[Sequence[str]]) -> list[int]:
    names = [cell.strip() for cell in cells]
    columns = [_consulted([row[at] for row in rows if at < len(row)]) for at in range(len(names))]
    said = list(map(_evidence, names, columns))
    stems = [_NUMBERED.sub("", name) for name in names]
    counts = Counter(stems)
    for at, stem in enumerate(stems):
        is_series = stem != names[at] and counts[stem] > 1 and names.count(names[at]) == 1
        if is_series and not any(cell.startswith(stem) for cell in columns[at]):
            said[at] = STANDS_OUT
    for at, pair in enumerate(pairwise(names)):
        is_run = all(map(_is_year, pair)) and abs(int(pair[0]) - int(pair[1])) == 1
        if is_run and (below := columns[at] + columns[at + 1]) and _share(_is_year, below) < 0.3:
            said[at : at + 2] = STANDS_OUT, STANDS_OUT
    if NAMED not in said and any(name[:1].isupper() for name in names):
        # People write a header in one style, so a lone word in small letters is a remark in a record.
        said = [
            min(weight, 0) if name.islower() else weight for name, weight in zip(names, said, strict=True)
        ]
    return said


def _is_year(cell: str) -> bool:
    return bool(_YEAR.fullmatch(cell))


def _consulted(cells: Sequence[str]) -> list[str]:
    return [cell[:500] for cell in islice(filter(None, map(str.strip, cells)), ROWS_CONSULTED)]


def _evidence(first: str, below: list[str]) -> int:
    if not first or not below or is_status(first):
        return 0
    first, words = first[:500], _words(first[:500])
    own, shapes = shape(first), list(map(shape, below))
    if _is_year(first) and not any(map(_is_year, below)):
        return 0
    if first in below or ("9" in own and (own in shapes or not words)):
        return VALUE
    if not words:
        return 0
    if _is_person(first) and _share(_is_person, below) > 0:
        return PERSON
    has_figure = re.search(r"(?<![Aa_])9", own)  # one of its own, unlike Q1 or line_2
    if has_figure and _share(_has_words_and_figures, below) > 0:
        return VALUE
    if len(words) > 1 and _share(lambda cell: _words(cell)[1:] == words[1:], below) >= NEARLY_ALL:
        return VALUE  # Leeds branch, above York branch and Bath branch
    if _is_named(words) and own[0] != "9" and _share(_ends_in_a_name, below) <= 1 - NEARLY_ALL:
        return NAMED
    if has_figure:
        return 0
    if _stands_out(words, own, below, shapes):
        return STANDS_OUT
    if own in shapes:
        return SAME_SHAPE
    return OTHER_CASE if _case(first) not in map(_case, below) else 0


def _stands_out(words: list[str], own: str, below: list[str], shapes: list[str]) -> bool:
    # Above cells that have words too, several words are more often a record that lacks its last fields.
    naming = sum(word in NAMING_WORDS for word in words)
    if " " in own and 3 * naming < len(words) and _share(_is_wordy, below) >= 0.5:
        return False
    if _share(lambda form: "9" in form, shapes) >= NEARLY_ALL:
        # A wide record's header has as many words as it has fields.
        return own not in shapes and len(words) <= max(MAX_WORDS, sum(map(len, shapes)) / len(shapes))
    if len(words) > MAX_WORDS or "9" in own:
        return False
    marks = set(shapes[0]) - set("Aax ") - set(own)
    if any(sum(mark in form for form in shapes) >= NEARLY_ALL * len(shapes) for mark in marks):
        return len(below) > 1
    return len(words) <= 2 and _share(lambda form: form.count(" ") >= 4, shapes) >= NEARLY_ALL


def _words(text: str) -> list[str]:
    tokens = tokenize(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())
    return [token for token in tokens if token[0].isalpha()]


def _is_named(words: list[str]) -> bool:
    known = sum(word in NAMING_WORDS for word in words)
    needed = len(words) if _ENDS_NAMES.fullmatch(words[-1]) else len(words) / 2
    return len(words) <= MAX_WORDS and words[-1] in NAMING_WORDS and known >= needed


def _ends_in_a_name(cell: str) -> bool:
    return cell.lower().split()[-1] in HEADER_WORDS


def _is_person(cell: str) -> bool:
    return cell[0].isupper() and is_given_name(cell.split()[0])


def _is_wordy(cell: str) -> bool:
    return any(len(word) > 3 and is_word(word.strip(",.:;")) for word in cell.replace("|", " ").split())


def _has_words_and_figures(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and any(map(str.isdigit, cell))


def _case(cell: str) -> tuple[bool, bool]:
    return cell.isupper(), cell.islower()


def _share(test: Callable[[str], bool], cells: Sequence[str]) -> float:
    return sum(map(test, cells)) / len(cells)
