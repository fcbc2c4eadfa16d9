"""Other columns in the manner of a written one. Real columns are longer, and repeat only what is common."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, cycle
from math import dist, inf
from random import Random

import regex

from synth.split.rank.meanings import vector
from synth.split.rank.profile import word_traits
from synth.values.letters import classes, shape
from training.cells import Cell, fields_of, text_of
from training.templates import optional_share
from training.written import Written, for_training

WORDS_COMPARED = 20
"""A word is replaced by the nearest in meaning of so many, so that a field still holds one kind of thing."""
LONGEST_PHRASE = 60
"""Characters."""

_INTERCHANGEABLE = (
    (" - ", " – ", " | ", " / ", ": ", ", ", "; ", " > ", " · "),
    (",", ";", "|", "/"),
    ("-", "_", "/", ":"),
)
_BRINGING_IN = (" (", " [", " - ", " – ", ", ", ": ", " / ", " | ", "; ", "（")
_MARK = regex.compile(r"[^\p{L}\p{M}\d ]")
_TOKEN = regex.compile(r"[0-9]+|[\p{L}\p{M}]{3,}")


class Stock:
    """The values of one field. What was seen once is likely to be new on the next row (Good and Turing)."""

    def __init__(self, values: Sequence[str]) -> None:
        self._novelty = list(Counter(values).values()).count(1) / len(values)
        self._tokens = Counter(token for value in set(values) for token in _TOKEN.findall(value))

    def like(self, value: str, boldness: float, chance: Random) -> str:
        """The value again, or with its numbers and its rare words changed."""
        if chance.random() >= boldness * self._novelty**2:
            return value
        return _TOKEN.sub(lambda token: self._token_like(token[0], chance), value)

    def _token_like(self, token: str, chance: Random) -> str:
        if self._tokens[token] > 1:
            return token
        if not token.isdigit():
            others = chance.choices(_words_by_kind()[_kind_of(token)], k=WORDS_COMPARED)
            return min(others, key=lambda other: _distance(token, other))
        # Never a larger number, so that a day is still a day.
        lead, end = token[:-2], int(token[-2:])
        return lead + str(chance.randint((end + 1) // 2, end)).zfill(
            len(token[-2:]) * (token[0] == "0" or bool(lead))
        )


def _distance(word: str, other: str) -> float:
    return dist(_vector(word), _vector(other)) if word != other else inf


@cache
def _vector(word: str) -> bytes:
    return vector(word.lower())


@cache
def _kind_of(word: str) -> tuple[object, ...]:
    return (
        bool(_vector(word)),
        shape(word),
        classes(word[0]),
        ord(word[0]) >> 8,
        min(len(word), 5),
        word_traits(word.lower()),
    )


@cache
def _words_by_kind() -> dict[tuple[object, ...], list[str]]:
    texts = (text for column in for_training() for row in column.rows for text, _ in row)
    kinds = defaultdict(list)
    for word in sorted({token for text in texts for token in _TOKEN.findall(text)}):
        kinds[_kind_of(word)].append(word)
    return kinds


def varied(rows: Sequence[Cell], size: int, chance: Random) -> list[Cell]:
    if size <= len(rows):
        return chance.sample(rows, size)
    stocks = {number: Stock(values) for number, values in fields_of(rows).items()}
    boldness = chance.choice([0.6, 1, 1, 1])
    return [
        *rows,
        *(
            tuple(
                (stocks[number].like(text, boldness, chance) if text and number is not None else text, number)
                for text, number in row
            )
            for row in chance.choices(rows, _weights(rows, chance), k=size - len(rows))
        ),
    ]


def _weights(rows: Sequence[Cell], chance: Random) -> list[float]:
    """An optional part is rarer in one file than in another, and a writer shows odd rows too often."""
    forms = [tuple(number for text, number in row if text and number is not None) for row in rows]
    weights = {form: 3 ** chance.uniform(-1, 1) for form in dict.fromkeys(forms)}
    marks = [frozenset(_MARK.findall(text_of(row))) for row in rows]
    odd = chance.choice([0.15, 0.4, 1])
    return [
        weights[form] * (odd if marks.count(own) == 1 else 1) for form, own in zip(forms, marks, strict=True)
    ]


def rewritten(column: Written, chance: Random) -> list[Cell]:
    """The rows, perhaps with another delimiter, other words in a field, or a last field that some lack."""
    rows = column.rows
    if column.names and chance.random() < 0.25:
        rows = _with_other_delimiter(rows, chance)
    if column.names and not column.is_list:
        rows = _with_other_words(rows, chance) if chance.random() < 0.3 else rows
        rows = _with_optional_end(rows, chance) if chance.random() < 0.2 else rows
    return rows


def _gaps(rows: Sequence[Cell]) -> list[str]:
    return sorted({text for text, number in chain.from_iterable(rows) if number is None})


def _with_other_delimiter(rows: list[Cell], chance: Random) -> list[Cell]:
    group, text = chance.choice(_INTERCHANGEABLE), "\n".join(map(text_of, rows))
    used, unused = (
        [gap for gap in _gaps(rows) if gap in group],
        [gap for gap in group if gap.strip() not in text],
    )
    if not used or not unused:
        return rows
    old, new = (chance.choice(used), None), (chance.choice(unused), None)
    return [tuple(new if segment == old else segment for segment in row) for row in rows]


def _with_other_words(rows: list[Cell], chance: Random) -> list[Cell]:
    """Only where marks part the fields. Between mere spaces, what the words are decides."""
    gaps, fields = _gaps(rows), fields_of(rows)
    wordy = [number for number, values in fields.items() if _are_words(values) and len(values) == len(rows)]
    if not wordy or not gaps or not all(map(_MARK.search, gaps)):
        return rows
    field, others = chance.choice(wordy), chance.choice(_wordy_fields())
    if any(sum(gap.strip() in value for value in others) > 1 for gap in gaps):
        return rows
    return [
        tuple((other if number == field else text, number) for text, number in row)
        for row, other in zip(rows, cycle(others))
    ]


def _with_optional_end(rows: list[Cell], chance: Random) -> list[Cell]:
    last, share = max(fields_of(rows)), optional_share(chance)
    starts = [next((at - 1 for at, (text, n) in enumerate(row) if text and n == last), 0) for row in rows]
    if min(starts) < 1 or any(row[at][0] not in _BRINGING_IN for row, at in zip(rows, starts, strict=True)):
        return rows
    return [
        row if chance.random() < max(share, 0.25) else row[:at] for row, at in zip(rows, starts, strict=True)
    ]


def _are_words(values: Sequence[str]) -> bool:
    return len(set(values)) >= 6 and all(
        sum(map(str.isalpha, value)) > max(2, len(value) / 2) for value in values
    )


@cache
def _wordy_fields() -> list[list[str]]:
    fields = (values for column in for_training() for values in fields_of(column.rows).values())
    return [values for values in fields if _are_words(values) and max(map(len, values)) <= LONGEST_PHRASE]
