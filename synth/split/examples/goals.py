"""What the examples want from a site, and how a cut shares that out among its parts."""

from collections.abc import Sequence
from typing import NamedTuple

from synth.split.examples.alignment import Wanted
from synth.split.learner.decision_tree import Settled
from synth.split.learner.wrapping import Wrap
from synth.split.program.enclosures import Span
from synth.split.program.interpret import is_wrapped, parts_of, trimmed

MAX_WAYS = 4
"""Of placing the fields that are empty in every example."""


class Goal(NamedTuple):
    """One example's text at a site, and where in it each of the site's fields is."""

    text: str
    wanted: Wanted

    def within(self, span: Span, numbers: Sequence[int]) -> "Goal":
        start, end = span
        inner = (self.wanted[number] for number in numbers)
        return Goal(
            self.text[start:end], tuple(each and (each[0] - start, each[1] - start) for each in inner)
        )


Share = list[tuple[list[Goal], int]]
"""For each part of a cut, what the examples want from it and how many fields it gives."""


def shares(settled: Settled, goals: Sequence[Goal], width: int) -> list[Share]:
    """The ways to share the fields out among the cut's parts. None if it breaks one, or gets no nearer."""
    located = []
    for text, _ in goals:
        spans = parts_of(settled.cut, settled.looks, text)
        if spans is None:
            return []
        located.append([trimmed(text, *span) for span in spans])
    owners = _owners(goals, located, width)
    if owners is None:
        return []
    blank = [all(spans[at][0] == spans[at][1] for spans in located) for at in range(settled.cut.width)]
    result = []
    for filled in _with_empty_fields(owners, blank):
        share: Share = []
        for at in range(settled.cut.width):
            numbers = [number for number, owner in enumerate(filled) if owner == at]
            inner = [goal.within(spans[at], numbers) for goal, spans in zip(goals, located, strict=True)]
            share.append((inner, len(numbers)))
        if (list(goals), width) not in share:
            result.append(share)
    return result


def _owners(goals: Sequence[Goal], located: list[list[Span]], width: int) -> list[int | None] | None:
    """The part that holds each field, unless one is broken or the examples disagree."""
    owners: list[int | None] = [None] * width
    for goal, parts in zip(goals, located, strict=True):
        for number, span in enumerate(goal.wanted):
            if span:
                owner = next((at for at, (a, b) in enumerate(parts) if a <= span[0] and span[1] <= b), None)
                if owner is None or owners[number] not in (None, owner):
                    return None
                owners[number] = owner
    return owners


def _with_empty_fields(owners: list[int | None], blank: list[bool]) -> list[list[int]]:
    """Each field's part. One that is empty in every example goes to a blank part, or with a neighbour."""
    ways: list[list[int]] = [[]]
    for number, owner in enumerate(owners):
        upper = next((later for later in owners[number:] if later is not None), len(blank) - 1)
        extended = []
        for way in ways:
            lower = way[-1] if way else 0
            free = [at for at in range(lower, upper + 1) if blank[at] and at not in way]
            choices = [owner] if owner is not None else dict.fromkeys([*free[:2], lower, upper])
            extended += [[*way, at] for at in choices if lower <= at <= upper]
        ways = extended[:MAX_WAYS]
    return ways


def unwrapped_goals(wraps: tuple[Wrap, ...], goals: list[Goal]) -> tuple[tuple[Wrap, ...], list[Goal]]:
    """As many of the wraps as no example keeps in a field, and the goals inside them."""
    for count, (prefix, suffix) in enumerate(wraps):
        inner = []
        for goal in goals:
            start, end = trimmed(goal.text, 0, len(goal.text))
            if is_wrapped(goal.text[start:end], prefix, suffix):
                start, end = trimmed(goal.text, start + len(prefix), end - len(suffix))
            if any(span and (span[0] < start or span[1] > end) for span in goal.wanted):
                return wraps[:count], goals
            inner.append(goal.within((start, end), range(len(goal.wanted))))
        goals = inner
    return wraps, goals
