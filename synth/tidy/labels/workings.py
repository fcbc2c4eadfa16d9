"""Rows or columns that are worked out from their neighbours, as in a statement of accounts.

Both are called lines here. A line that sums up some others then stands for them, so that Gross profit is
found from two subtotals, and Net income from that.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, compress, count, product
from operator import mul
from string import digits
from typing import NamedTuple

from synth.tidy.grid import phrases
from synth.tidy.grid.sums import ROUNDING, adds_up, significant_digits

Figures = Callable[[list[int]], list[list[float]]]
"""For some rows, their values in each of the first few columns. For some columns, in the first few rows."""

LINES_SEARCHED = 300
"""Among more lines, only those are tried whose look or name suggests a sum."""
SUMS_TRIED = 3
"""Where the first few of those are no sums, a long table does not set its sums so."""
REACH = 40
"""How far back a sum's terms may start, before the line that was last tried."""
MOST_SIGNED = 6
"""So many terms are tried with every choice of plus and minus."""
DIGITS_OF_PROOF = 6
"""A line that nothing else shows to be a sum must agree with its terms in so many significant digits."""
CENT = 0.011


class _Line(NamedTuple):
    number: int
    name: str
    values: tuple[float, ...]
    is_hinted: bool = False
    """Its look or its name suggests a sum. So does Closing stock, which may be an item."""
    is_marked: bool = False
    """It is set or named as only sums are, or has been found to be one."""


@dataclass
class Workings:
    totals: set[int] = field(default_factory=set)
    comparisons: set[int] = field(default_factory=set)
    """Worked out too, but no totals: a Variance, or an Actual that is Budget plus Variance."""
    given: set[int] = field(default_factory=set)
    """Terms of a result that have no lines of their own before them, whatever they are called."""
    first_terms: dict[int, int] = field(default_factory=dict)
    """For each total, the line that its terms start with."""

    def reach(self, total: int) -> int | None:
        """The first line that a total takes in, itself or through its terms. None for any other line."""
        first = self.first_terms.get(total)
        while first in self.first_terms:
            first = self.first_terms[first]
        return first


def closing_lines(
    lines: list[int], names: Sequence[str], figures: Figures, marked: Collection[int] = ()
) -> Workings:
    """The lines that are worked out from those before them. The `marked` ones are set as sums are."""
    found, stack, done = Workings(), list[_Line](), 0
    hinted, is_short = phrases.named_sums(set(names)), len(lines) <= LINES_SEARCHED
    ends = {*compress(count(), map(hinted.__contains__, names))} if hinted else set()
    ends.update(compress(count(), map(marked.__contains__, lines)) if marked else ())
    whole = _lines(lines, names, figures) if is_short else []
    if not ends and not _may_have_sums(whole) and not any(map(phrases.names_mean, names if is_short else ())):
        return found
    for tried, end in enumerate(range(len(lines)) if is_short else sorted(ends)):
        if not is_short and tried >= SUMS_TRIED and not (found.totals or found.comparisons):
            break
        part = slice(done, end + 1)
        *items, line = whole[part] or _lines(lines[part], names[part], figures)
        stack += items
        if end in ends:
            is_named = phrases.claims_total(line.name) or phrases.is_profit(line.name)
            line = line._replace(is_hinted=True, is_marked=bool(is_named) or line.number in marked)
        done = end + 1
        if _restates(line, stack, found):
            found.totals.add(line.number)
            continue
        near = stack[-(len(lines) if is_short and line.is_hinted else len(items) + REACH) :]
        terms = _terms(line, near)
        if terms and _is_last_part(line, terms, whole[end + 1 : end + 2]):
            terms = []
        if terms:
            if _is_comparison(line, terms):
                found.comparisons.add(line.number)
                continue
            found.totals.add(line.number)
            found.first_terms[line.number] = terms[0].number
            if phrases.names_result(line.name) and terms == near[-len(terms) :]:
                found.given.update(_without_parts(terms, lines[0], found))
            del stack[len(stack) - len(near) + near.index(terms[0]) :]
        stack.append(line._replace(is_marked=line.is_marked or bool(terms)))
    return found


def opening_lines(lines: list[int], names: Sequence[str], figures: Figures) -> set[int]:
    """The lines that are exactly the sum of some after them, such as sections that are not indented."""
    found, stack = set(), list[_Line]()
    rising = _lines(lines, names, figures)[::-1] if 2 < len(lines) <= LINES_SEARCHED else []
    for line in rising if _may_have_sums(rising) else ():
        terms = _terms(line, stack[-REACH:])
        if terms and not is_subtraction(line.name, [term.name for term in reversed(terms)]):
            found.add(line.number)
            del stack[-len(terms) :]
        stack.append(line)
    return found


def is_subtraction(first: str, others: list[str]) -> bool:
    """Whether a line that equals the sum of those after it is what they were taken from."""
    last = others[-1]
    is_compared = len(others) == 2 and any(map(phrases.names_scenario, [first, *others]))
    return bool(is_compared or phrases.names_variance(last) or phrases.names_result(last))


def _lines(lines: list[int], names: Sequence[str], figures: Figures) -> list[_Line]:
    return list(map(_Line, lines, names, zip(*figures(lines), strict=True)))


def _may_have_sums(lines: list[_Line]) -> bool:
    """Whether some line's largest figure is the sum of a run just before it. Few tables have one."""
    sums = [[0.0, *accumulate(values)] for values in _across(lines)]
    for end, line in enumerate(lines[2:], 2):
        running = sums[line.values.index(wanted := max(line.values, key=abs))]
        start = running[end] - wanted
        if any(abs(earlier - start) <= 2 * CENT for earlier in running[max(end - REACH, 0) : end - 1]):
            return True
    return False


def _without_parts(terms: list[_Line], first: int, found: Workings) -> Iterator[int]:
    """The terms that are no sums, and stand first or straight after a sum."""
    for before, term in zip([None, *terms], terms, strict=False):
        is_after_sum = before.number in found.totals or before.is_marked if before else term.number == first
        if is_after_sum and term.number not in found.totals:
            yield term.number


def _restates(line: _Line, stack: list[_Line], found: Workings) -> bool:
    """Whether the line is a result again as a percentage, or the mean of the lines before it."""
    if not stack:
        return False
    if stack[-1].number in found.totals and phrases.names_ratio(line.name):
        return bool(phrases.names_result(stack[-1].name)) and max(map(abs, line.values)) <= 100
    if not phrases.names_mean(line.name):
        return False
    shares = [[value / len(stack) for value in values] for values in _across(stack)]
    return adds_up(line.values, shares) or stack[-1].number in found.totals


def _is_last_part(line: _Line, terms: list[_Line], following: list[_Line]) -> bool:
    """Whether the next line totals it to its first term again, as Total equity comes to Net assets."""
    return not line.is_marked and any(
        one.values == terms[0].values and phrases.names_total(one.name) for one in following
    )


def _is_comparison(line: _Line, terms: list[_Line]) -> bool:
    if phrases.claims_total(line.name) or len(terms) > 2:
        return False
    names = [term.name for term in terms]
    is_variance = phrases.names_variance(line.name) and not phrases.names_result(line.name)
    if not is_variance and phrases.are_one_scenario(line.name, names[0]):
        return False
    is_made_up = not line.is_hinted and phrases.names_variance(names[-1])
    return bool(is_variance or is_made_up or any(map(phrases.names_scenario, names)))


def _across(terms: list[_Line]) -> list[tuple[float, ...]]:
    return list(zip(*(term.values for term in terms), strict=True))


def _terms(line: _Line, before: list[_Line]) -> list[_Line]:
    """The last lines of `before` that the line is worked out from, or the last of its marked ones."""
    for lines in (before, [one for one in before if one.is_marked]) if line.is_marked else (before,):
        for terms, signs in _ways(line, lines):
            if _digits(line, terms, signs) >= _proof(line, terms, lines) and not _is_one_of(line, terms):
                return terms
    if line.is_marked and before and before[-1].values == line.values and phrases.claims_total(line.name):
        return before[-1:]
    return []


def _is_one_of(line: _Line, terms: list[_Line]) -> bool:
    """Whether the line is of one kind with its terms, as Q4 is with Q3, and so is their sum by chance."""
    stem = line.name.strip(digits)
    is_numbered = stem != line.name and any(term.name.strip(digits) == stem for term in terms)
    return (is_numbered and not phrases.names_total(stem)) or phrases.names_month(line.name)


def _ways(line: _Line, before: list[_Line]) -> Iterator[tuple[list[_Line], Sequence[int]]]:
    """Terms and their signs that give the line's largest figure, which is quick to try."""
    wanted = max(line.values, key=abs)
    at, total = line.values.index(wanted), 0.0
    slack = ROUNDING * abs(wanted) if line.is_hinted else CENT
    is_result = line.is_hinted and phrases.names_result(line.name)
    may_subtract = is_result or (line.is_marked and not phrases.claims_total(line.name))
    last = [one.values[at] for one in reversed(before)] if wanted else []
    for size, first in enumerate(last, 1):
        total += first
        if size > 1 and abs(total - wanted) <= slack:
            yield before[-size:], [1] * size
        elif size > 1 and may_subtract and abs(2 * first - total - wanted) <= slack:
            yield before[-size:], [1, *[-1] * (size - 1)]
    if is_result:
        for size in range(3, min(len(last), MOST_SIGNED) + 1):
            for signs in product([1], *[(1, -1)] * (size - 1)):
                if abs(sum(map(mul, signs, last[size - 1 :: -1])) - wanted) <= slack:
                    yield before[-size:], signs


def _proof(line: _Line, terms: list[_Line], before: list[_Line]) -> int:
    """In how many digits the line must agree. Fewer if it is marked, or if its terms are a whole run."""
    if not line.is_hinted:
        return DIGITS_OF_PROOF
    if all(phrases.names_month(term.name) for term in terms):
        return 1
    is_whole = len(terms) == len(before) or terms[0].is_marked or before[-len(terms) - 1].is_marked
    return max(DIGITS_OF_PROOF // 2 * (2 - line.is_marked - is_whole), 1)


def _digits(line: _Line, terms: list[_Line], signs: Sequence[int]) -> int:
    """The significant digits of the line's figures that the terms give. 0 unless most: some may be rates."""
    parts = (list(map(mul, signs, values)) for values in _across(terms))
    pairs = [(value, own) for value, own in zip(line.values, parts, strict=True) if value]

    def slack(value: float) -> float:
        """Several figures may be rounded apart from their terms. A lone one comes that near by chance."""
        if line.is_hinted and len(pairs) > 1:
            return ROUNDING * abs(value)
        return min(ROUNDING * abs(value), len(terms) / 2 if line.is_marked else CENT)

    held = [(value, own) for value, own in pairs if abs(sum(own) - value) <= slack(value)]
    if 2 * len(held) <= len(pairs):
        return 0
    return significant_digits(value for value, own in held if sum(map(bool, own)) > 1)
