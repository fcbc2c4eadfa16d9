"""Learning with examples: the same sites and ranking, kept to the cuts that agree with every example."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from synth.errors import InputError
from synth.split.examples.alignment import readings
from synth.split.examples.goals import Goal, Share, shares, unwrapped_goals
from synth.split.examples.suggestions import suggested_cuts
from synth.split.learner.decision_tree import MAX_LEVELS, Option, Site, root_site, root_wraps
from synth.split.learner.grow import Tree, field, wrapped
from synth.split.learner.language import Candidate, Parts, candidate
from synth.split.learner.signs import changes_numbers
from synth.split.program.cuts import MAX_FIELDS, MAX_POSITION, Around, Delimited, Items, Positions
from synth.split.program.enclosures import CLOSERS
from synth.split.program.interpret import gaps_in, interpret, trimmed
from synth.split.program.placing import marks
from synth.split.program.tree import Field, Label, Node, Skip, Split
from synth.split.rank import ranking

Example = tuple[str, Sequence[str]]

CUTS_TRIED = (5, 3, 2)
"""Agreeing cuts that are followed to the end, at the first level, the second, and those below."""
SITES_EXPLORED = 60
"""After so many, only the first agreeing cut is followed. After MAX_SITES, none is."""
MAX_SITES = 400
KEPT = 3
MAX_REQUIRED = 20
"""Examples that join the sample. Every example is still obeyed."""

# Costs, in the ranker's units of log odds.
CUT = 0.5  # each cut, since the fewer there are the likelier they hold on other rows
DOUBT = 0.25  # times how far the ranker puts a cut below even odds, or below the best one that agrees
SUGGESTED = 1.5  # a cut that the search would not have thought of
COUNTED = 6.0  # a cut by counting characters, in texts of different lengths
CHANGED = 16.0  # a cut that takes a sign or a fraction off a number
UNLIKE = 8.0  # a field whose other values look nothing like the example's
SWALLOWED = 8.0  # a field whose other values all hold a delimiter that the example's does not
NO_LIST = 4.0  # a list of unlike parts, which would put every short row in the first columns
MISSING = 2.0  # a field that the example has and no other row does
MISFITS = 25.0  # a cut that no other row fits
SKIPPED = 1.0  # text that varies, and that the example leaves out
LOST = 6.0  # text where the example has none, which makes its row a misfit
UNFILLED = 6.0  # an empty field of the example that no row fills


class _Solution(NamedTuple):
    cost: float
    node: Node
    fields: tuple[Counter[str], ...]


def teach(pool: Counter[str], examples: Sequence[Example]) -> Iterator[Tree]:
    """Trees that give every example's fields, the likeliest first. There is at least one."""
    width = max(len(fields) for _, fields in examples)
    cells = [cell for cell, _ in examples]
    rows = [(*map(str.strip, fields), *[""] * (width - len(fields))) for _, fields in examples]
    if not any(map(any, rows)) or width > MAX_FIELDS:
        raise InputError(f"Give an example from 1 to {MAX_FIELDS:,} fields, and fill at least one of them.")
    ways = {
        cell: readings(cell, row) for cell, row in zip(cells, rows, strict=True) if cell.strip() or any(row)
    }
    solutions: list[_Solution] = []
    for choice in range(max(map(len, ways.values()))):
        goals = [Goal(cell, spans[min(choice, len(spans) - 1)]) for cell, spans in ways.items()]
        solutions += _from_the_root(pool, goals)
    agreeing = [each for each in _cheapest(solutions) if interpret(each.node, cells) == rows]
    if not agreeing:
        raise InputError("No one way of cutting gives every example's fields. Check them, or give fewer.")
    return (Tree(each.node, list(each.fields), []) for each in agreeing)


def _from_the_root(pool: Counter[str], goals: list[Goal]) -> list[_Solution]:
    wraps, inner = unwrapped_goals(root_wraps(pool), goals)
    site = root_site(pool, wraps, [goal.text for goal in goals[:MAX_REQUIRED]])
    found = _Teacher(_delimiting_marks(goals)).solve(site, tuple(inner), len(goals[0].wanted))
    return [solution._replace(node=wrapped(solution.node, wraps)) for solution in found]


def _delimiting_marks(goals: Sequence[Goal]) -> set[str]:
    """The punctuation, and any wide gap, that the examples have outside their fields."""
    found: set[str] = set()
    for text, wanted in goals:
        for start, end in gaps_in(text, wanted):
            found.update(char for char in text[start:end] if not char.isalnum() and char not in " .-")
            found.update(["  "] * ("  " in text[start:end]))
    return found


def _cheapest(solutions: list[_Solution]) -> list[_Solution]:
    """One for each result."""
    distinct: list[_Solution] = []
    for solution in sorted(solutions, key=lambda solution: solution.cost):
        if all(solution.fields != other.fields for other in distinct):
            distinct.append(solution)
    return distinct


class _Teacher:
    def __init__(self, delimiting: set[str]) -> None:
        self._delimiting = delimiting
        self._solved: dict[object, list[_Solution]] = {}
        self._explored = 0

    def solve(self, site: Site, goals: tuple[Goal, ...], width: int) -> list[_Solution]:
        """The best few ways to get `width` fields from the site."""
        goals, counts = tuple(goal for goal in goals if goal.text), site.column.counts
        if width == 0:
            if goals:
                return [_Solution(SKIPPED * (len(counts) > 1), Skip(), ())]
            # The example has no text here, so it does not say that any may be left out.
            marks_only = tuple(text for text in counts if not any(map(str.isalnum, text)) and len(text) < 4)
            return [_Solution(LOST * (len(marks_only) < len(counts)), Label(marks_only[:8]), ())]
        if width == 1 and all(goal.wanted[0] == trimmed(goal.text, 0, len(goal.text)) for goal in goals):
            return [_Solution(self._field_cost(site, goals), field(site), (counts,))]
        key = goals, width, frozenset(counts.items())
        if key not in self._solved:
            self._solved[key] = []  # a cut that leads back here gets nowhere
            self._solved[key] = (
                self._by_cutting(site, goals, width) or self._by_padding(site, goals, width)
            )[:KEPT]
        return self._solved[key]

    def _by_cutting(self, site: Site, goals: tuple[Goal, ...], width: int) -> list[_Solution]:
        if not site.column.counts or self._explored > MAX_SITES or site.setting.depth >= MAX_LEVELS:
            return []
        self._explored += 1
        solutions: list[_Solution] = []
        followed = 0
        for cost, chosen, ways in _agreeing(site, goals, width):
            found = [each for share in ways for each in self._follow(site, chosen, share, cost)]
            solutions += found
            followed += bool(found)
            if followed >= (CUTS_TRIED[min(site.setting.depth, 2)] if self._explored < SITES_EXPLORED else 1):
                break
        return _cheapest(solutions)

    def _by_padding(self, site: Site, goals: tuple[Goal, ...], width: int) -> list[_Solution]:
        """A last field that no row fills, as the text after a position that no cell reaches."""
        if width < 2 or any(goal.wanted[-1] for goal in goals):
            return []
        shorter = self.solve(site, tuple(Goal(goal.text, goal.wanted[:-1]) for goal in goals), width - 1)
        if site.setting.depth == 0 and any(cell != cell.lstrip() for cell in site.column.counts):
            return []  # a part is trimmed, and these margins may count
        beyond = Positions((MAX_POSITION,))
        return [
            _Solution(cost + UNFILLED, Split(beyond, (node, Field())), (*fields, Counter()))
            for cost, node, fields in shorter
        ]

    def _follow(self, site: Site, chosen: Candidate, share: Share, cost: float) -> list[_Solution]:
        settled = site.settle(chosen.cut)
        cost += NO_LIST * (isinstance(chosen.cut, Items) and not _are_alike(share))
        by_part = []
        for index, (goals, width) in enumerate(share):
            wraps, inner = unwrapped_goals(site.wraps(chosen, index) if width else (), goals)
            found = self.solve(site.child(chosen, index, wraps), tuple(inner), width)
            if not found:
                return []
            by_part.append([each._replace(node=wrapped(each.node, wraps)) for each in found])
            if width and any(goal.text for goal in goals):
                cost += MISSING * (1 - settled.parts[index].total() / site.column.counts.total())
        best = [found[0] for found in by_part]
        others = [
            [*best[:at], other, *best[at + 1 :]] for at, found in enumerate(by_part) for other in found[1:]
        ]
        cost += MISFITS * sum(row is None for row in settled.rows.values()) / len(settled.rows)
        return [
            _Solution(
                cost + sum(part.cost for part in parts),
                Split(settled.cut, tuple(part.node for part in parts), settled.looks),
                tuple(values for part in parts for values in part.fields),
            )
            for parts in (best, *others)
        ]

    def _field_cost(self, site: Site, goals: Sequence[Goal]) -> float:
        values = site.column.cells
        if not values or not goals:
            return 0 if values else UNFILLED
        shown = {mark for goal in goals for mark in marks(goal.text.strip())[:2]}
        unlike = sum(0.7 * (marks(v)[0] not in shown) + 0.3 * (marks(v)[1] not in shown) for v in values)
        foreign = [mark for mark in self._delimiting if all(mark not in goal.text for goal in goals)]
        swallowed = sum(any(mark in value for mark in foreign) for value in values)
        # Two more than there are, so that one odd value among few counts for less.
        return (UNLIKE * unlike + SWALLOWED * swallowed) / (len(values) + 2)


def _are_alike(share: Share) -> bool:
    """Whether the example's parts could be a list's items: one field each, and all words or all numbers."""
    leads = {marks(goal.text)[0] for goals, _ in share for goal in goals if goal.text}
    return len(leads) < 2 and all(width < 2 for _, width in share)


def _agreeing(
    site: Site, goals: Sequence[Goal], width: int
) -> Iterator[tuple[float, Candidate, list[Share]]]:
    """The cuts that break no example's field, the likeliest first, each with its cost."""
    own = {option.candidate.parts: option.candidate for option in site.options if option.candidate}
    suggested: dict[Parts, Candidate] = {}
    for cut in suggested_cuts(site.column, goals):
        if (made := candidate(site.column, cut)) and made.parts not in own:
            suggested.setdefault(made.parts, made)
    possible = [each for each in (*own.values(), *suggested.values()) if _may_agree(site, each, goals)]
    possible = [each for each in possible if not _cuts_inside_words(site, each, goals)]
    certain = site.best if site.options[0] is not site.ranked[0] else None
    scores = ranking.scores(site.evidence, possible)
    options = [
        Option(
            max(score, site.options[0].score) if each is certain else score - _surprise(site, each, own), each
        )
        for score, each in zip(scores, possible, strict=True)
    ]
    top = None
    for score, chosen in sorted(options, key=lambda option: -option.score):
        if chosen and (ways := shares(site.settle(chosen.cut), goals, width)):
            top = max(score, 0) if top is None else top
            yield CUT + DOUBT * (top - score), chosen, ways


def _surprise(site: Site, chosen: Candidate, own: dict[Parts, Candidate]) -> float:
    """The ranker has not seen suggested cuts, and so it is too kind to them."""
    if chosen.parts in own:
        return 0
    cut, column = chosen.cut, site.column
    if not isinstance(cut, Positions) and changes_numbers(column.cells, column.signed, chosen.parts):
        return SUGGESTED + CHANGED
    if isinstance(cut, Around) and cut.target not in CLOSERS:
        return 0
    if isinstance(cut, Positions) and cut.touching and len(set(map(len, site.column.cells))) > 1:
        return SUGGESTED + COUNTED
    return SUGGESTED * (1 + (isinstance(cut, Delimited) and not cut.delimiter.text))


def _may_agree(site: Site, chosen: Candidate, goals: Sequence[Goal]) -> bool:
    """A quick test on the sample, before the cut is fitted to every value."""
    rows = dict(zip(site.column.cells, chosen.parts, strict=True))
    for text, wanted in goals:
        joined = "\0".join(rows.get(text) or (text,))
        if any(text[span[0] : span[1]] not in joined for span in wanted if span):
            return False
    return True


def _cuts_inside_words(site: Site, chosen: Candidate, goals: Sequence[Goal]) -> bool:
    """Whether it parts two letters or two digits in some row, though it does so in no example."""

    # In fixed-width text, numbers that fill their width touch.
    is_fixed = isinstance(chosen.cut, Positions) and site.column.profile.share("padded") > 0.5

    def does_so(text: str) -> bool:
        edges = {edge for span in chosen.cut.pieces(text) or () for edge in span if 0 < edge < len(text)}
        pairs = [text[edge - 1 : edge + 1] for edge in edges]
        return any(pair.isalpha() or (pair.isdigit() and not is_fixed) for pair in pairs)

    return any(map(does_so, site.column.cells)) and not any(does_so(goal.text) for goal in goals)
