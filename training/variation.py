"""More rows in the manner of a few. Real columns are longer than written ones, and repeat only what is common."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain
from random import Random

import regex

from synth.split.rank.profile import word_traits
from synth.values.letters import classes, shape
from training.cells import Cell, text_of
from training.written import for_training

SHORT_PHRASE = 28
"""Characters."""

_TOKEN = regex.compile(r"[0-9]+|[\p{L}\p{M}]{3,}")


class Stock:
    """The values of one field. What was seen once is likely to be new on the next row (Good and Turing)."""

    def __init__(self, values: Sequence[str]) -> None:
        self.values = values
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
            return chance.choice(_words_by_kind()[_kind_of(token)])
        # Never a larger number, so that a day is still a day.
        lead, end = token[:-2], int(token[-2:])
        return lead + str(chance.randint((end + 1) // 2, end)).zfill(
            len(token[-2:]) * (token[0] == "0" or bool(lead))
        )


def _kind_of(word: str) -> tuple[object, ...]:
    return shape(word), classes(word[0]), ord(word[0]) >> 8, min(len(word), 5), word_traits(word.lower())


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
    stocks, boldness = _stocks_of(rows), chance.choice([0.6, 1, 1, 1])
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
    """An optional part is rarer in one file than in another."""
    forms = [tuple(number for text, number in row if text and number is not None) for row in rows]
    weights = {form: 3 ** chance.uniform(-1, 1) for form in dict.fromkeys(forms)}
    return [weights[form] for form in forms]


def _stocks_of(rows: Sequence[Cell]) -> dict[int, Stock]:
    values = defaultdict(list)
    for text, number in chain.from_iterable(rows):
        if text and number is not None:
            values[number].append(text)
    return {number: Stock(texts) for number, texts in values.items()}


@cache
def _stocks() -> dict[str, list[Stock]]:
    wholes = [Stock(list(map(text_of, column.rows))) for column in for_training() if not column.names]
    fields = [
        stock for column in for_training() if column.names for stock in _stocks_of(column.rows).values()
    ]
    wordy = [
        stock
        for stock in (*wholes, *fields)
        if len(set(stock.values)) >= 10 and all(sum(map(str.isalpha, v)) > len(v) / 2 for v in stock.values)
    ]
    return {
        "writtentext": wordy,
        "writtenterm": [stock for stock in wordy if max(map(len, stock.values)) <= SHORT_PHRASE],
    }


KINDS = ("writtentext", "writtenterm")
"""What the grammar calls the values of a written field: any words, and a few words."""


def written_values(kind: str, size: int, chance: Random) -> list[str]:
    rows = [((value, 0),) for value in chance.choice(_stocks()[kind]).values]
    return list(map(text_of, varied(rows, size, chance)))
