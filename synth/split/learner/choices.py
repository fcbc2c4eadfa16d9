"""Runners-up: the likeliest trees whose results differ from the first in a way that a person would notice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import exp

from synth.split.learner.decision_tree import Site
from synth.split.learner.grow import Decisions, Tree, grow
from synth.split.learner.language import Candidate
from synth.split.learner.wrapping import Wrap
from synth.split.program.interpret import interpret

CUTS_TRIED = 5
"""At each site, besides leaving it whole."""
TREES_TRIED = 24
TEMPERATURE = 1.5
"""The model is surer than it should be on real columns."""
SAME_SHARE = 0.99
"""Two columns that agree on this share of rows are the same to a person."""

Columns = list[tuple[str, ...]]


def runners_up(site: Site, wraps: tuple[Wrap, ...], first: Tree) -> Iterator[Tree]:
    """Each changes one decision of the first tree, or the same decision at all the sites that look alike."""
    cells = list(site.column.counts)[:100]
    own = _columns(first, cells)
    results: list[tuple[Columns, Tree]] = []
    weights: list[float] = []
    for weight, decisions in sorted(_changes(first.sites), key=lambda change: -change[0])[:TREES_TRIED]:
        tree = grow(site, wraps, decisions)
        columns = _columns(tree, cells)
        if _same(columns, own):
            continue
        # Several cuts often lead to one result, which is then as likely as all of them together.
        known = next((at for at, (other, _) in enumerate(results) if _same(columns, other)), None)
        if known is None:
            results.append((columns, tree))
            weights.append(weight)
        else:
            weights[known] += weight
    for at in sorted(range(len(results)), key=lambda at: -weights[at]):
        yield results[at][1]


def _changes(sites: Sequence[Site]) -> Iterator[tuple[float, Decisions]]:
    alike: defaultdict[object, list[Site]] = defaultdict(list)
    for site in sites:
        form = site.column.profile.top_shape
        alike[(form, site.best and site.best.cut) if "9" in form else site].append(site)
    for leader, *others in alike.values():
        total = sum(exp((option.score - leader.options[0].score) / TEMPERATURE) for option in leader.options)
        for rank, (score, candidate) in enumerate(leader.options):
            if rank and (rank <= CUTS_TRIED or candidate is None):
                weight = exp((score - leader.options[0].score) / TEMPERATURE) / total
                yield weight, {leader: candidate} | {other: _like(candidate, other) for other in others}


def _like(candidate: Candidate | None, site: Site) -> Candidate | None:
    if candidate is None:
        return None
    return next((own for own in site.evidence.candidates if own.cut == candidate.cut), site.best)


def _columns(tree: Tree, cells: Sequence[str]) -> Columns:
    """The fields that vary. Constant ones do not make an answer different."""
    blank = ("",) * len(tree.fields)
    columns = zip(*(row or blank for row in interpret(tree.root, cells)), strict=True)
    return [column for column in columns if len(set(column) - {""}) > 1 or len(cells) == 1]


def _same(ours: Columns, theirs: Columns) -> bool:
    return len(ours) == len(theirs) and all(
        sum(map(str.__eq__, a, b)) >= SAME_SHARE * len(a) for a, b in zip(ours, theirs, strict=True)
    )
