"""Learning the forms in which a column's numbers are written: ranges, sizes, durations and the like."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations

import regex

from synth.split.program.numbers import MAX_FORMS, MAX_NUMBERS, Form, Numbers, folded, texts_around_numbers
from synth.values.words import AT_LEAST, AT_MOST, SAME_AS

RARE = 0.02
AGREEING = 0.9
"""The share of full rows that must have the same words between their numbers."""
CONSTANT = 0.97
"""The same for the words before and after them, which are otherwise a field."""
COMMON_CUE = 0.1
"""An unknown word before a range's only number is taken for "from", if this share of rows has it."""
MAX_GAP = 30

RANGE = "-"
Texts = tuple[str, ...]
Stem = frozenset[str]
TIMES = Stem("x")
_PAIRING = (Stem(RANGE), Stem("+"))

_TOKEN = regex.compile(r"\.\.+|[^\W_]+|[^\s.,;:&()]")
_FILLERS = frozenset(["than", "or", "and", "at", "of", "de", "als", "und", "ou", "y", RANGE])


@lru_cache(maxsize=1 << 12)
def _stem(text: str) -> Stem:
    """The words and signs of a text, with one spelling for those that mean the same."""
    tokens = (SAME_AS.get(token, token) for token in _TOKEN.findall(text.casefold()))
    return frozenset(
        token.removesuffix("s") if len(token) > 3 and token != "less" else token for token in tokens
    )


def is_range(cut: Numbers) -> bool:
    return cut.count == 2 and any(
        len(form.texts) == 3 and RANGE in _stem(form.texts[1]) for form in cut.forms
    )


def numbers_cut(counts: Mapping[str, int]) -> Numbers | None:
    """The cut for the column's fullest common form, and the shorter forms that agree with it."""
    rows: Counter[Texts] = Counter()
    for value, count in counts.items():
        rows[tuple(texts_around_numbers(value))] += count
    sizes: Counter[int] = Counter()
    for texts, count in rows.items():
        sizes[len(texts) - 1] += count
    size = max((size for size, count in sizes.items() if count > RARE * rows.total()), default=0)
    if not 2 <= size <= MAX_NUMBERS:
        return None
    full = Counter({texts: count for texts, count in rows.items() if len(texts) == size + 1})
    stems, shares = zip(*(_usual_stem(full, at) for at in range(size + 1)), strict=True)
    if min(shares[1:-1]) < AGREEING:
        return None
    lead, tail = (shares[at] < CONSTANT or _is_long(full, at) for at in (0, -1))
    written: Counter[Texts] = Counter()
    for texts, count in rows.items():
        if 1 < len(texts) <= size + 1:
            written["" if lead else texts[0], *texts[1:-1], "" if tail else texts[-1]] += count
    usual = (Stem() if lead else stems[0], *stems[1:-1], Stem() if tail else stems[-1])
    forms: dict[Texts, Form] = {}
    for texts, count in written.most_common(4 * MAX_FORMS):
        numbers = _numbers_of(list(map(_stem, texts)), usual, count >= COMMON_CUE * rows.total())
        if numbers and len(forms) < MAX_FORMS and max(map(len, texts)) <= MAX_GAP:
            forms.setdefault(tuple(map(folded, texts)), Form(texts, numbers))
    return Numbers(size, tuple(forms.values()), lead, tail) if forms else None


def _usual_stem(full: Counter[Texts], at: int) -> tuple[Stem, float]:
    stems: Counter[Stem] = Counter()
    for texts, count in full.items():
        stems[_stem(texts[at]) - AT_LEAST if at == 0 and len(texts) == 3 else _stem(texts[at])] += count
    stem, count = stems.most_common(1)[0]
    return stem, count / stems.total()


def _is_long(full: Counter[Texts], at: int) -> bool:
    return len(next(iter(full))[at]) > MAX_GAP


def _numbers_of(own: list[Stem], usual: tuple[Stem, ...], is_common: bool) -> tuple[int, ...] | None:
    """Which of the full form's numbers this form has, or None if it says something that would be lost."""
    size, known = len(usual) - 1, Stem().union(*usual)
    spans_range = size == 2 and RANGE in usual[1]
    if len(own) == len(usual):
        first = own[0] - AT_LEAST if size == 2 else own[0]
        return tuple(range(size)) if (first, *own[1:]) == usual else None
    if spans_range:
        before, after = own[0] - known, own[1] - known
        if (before | after) & AT_MOST or (RANGE in own[0] and not before):
            return (1,) if before | after <= AT_MOST | _FILLERS else None
        is_lower = after <= AT_LEAST | _FILLERS and (before <= AT_LEAST | _FILLERS or is_common)
        return (0,) if is_lower and not (RANGE in own[1] and after) else None
    if not Stem().union(*own) <= known:
        return None
    if set(usual[1:-1]) == {TIMES}:  # a size with fewer dimensions lacks the last
        return tuple(range(len(own) - 1))

    def agreement(numbers: tuple[int, ...]) -> float:
        return sum(
            len(own[at + 1] & usual[number + 1]) + 0.9 * len(own[at] & usual[number])
            for at, number in enumerate(numbers)
        )

    best = max(combinations(range(size), len(own) - 1), key=agreement)
    if not agreement(best) and any(map(str.isalpha, known - TIMES)):
        return None
    # What follows "2-4" or "45+2" follows the pair, whose first number is the one that stands alone.
    return tuple(at - (at > 0 and usual[at] in _PAIRING and at - 1 not in best) for at in best)
