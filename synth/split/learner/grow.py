"""From decisions to a program's tree."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from synth.split.learner.decision_tree import Site
from synth.split.learner.language import Candidate
from synth.split.learner.wrapping import Wrap
from synth.split.program.cuts import MAX_FIELDS, Delimited, Items, Pairs, Positions, too_many_fields
from synth.split.program.tree import Field, Label, Node, Split, Unwrap

MAX_CUTS = 60
"""In one program. With the bound on a sample's size, it bounds the time that learning takes."""

Decisions = Mapping[Site, Candidate | None]


class Tree(NamedTuple):
    root: Node
    fields: list[Counter[str]]
    """The values of each field."""
    sites: list[Site]


def grow(site: Site, wraps: tuple[Wrap, ...], decisions: Decisions, *, deeper: bool = True) -> Tree:
    """The tree that takes these decisions and, if it goes deeper, the first choice everywhere else."""
    fields: list[Counter[str]] = []
    sites: list[Site] = []
    widths: list[int] = []

    def node_of(site: Site, wraps: tuple[Wrap, ...]) -> Node:
        sites.append(site)
        is_open = deeper and site not in decisions and len(widths) < MAX_CUTS
        candidate = site.best if is_open else decisions.get(site)
        if candidate and sum(widths) + candidate.cut.width - len(widths) > MAX_FIELDS:
            raise too_many_fields()
        if candidate is None:
            fields.append(site.column.counts)
            return wrapped(field(site), wraps)
        widths.append(candidate.cut.width)
        settled = site.settle(candidate.cut)
        return wrapped(Split(settled.cut, tuple(parts_of(site, candidate)), settled.looks), wraps)

    def parts_of(site: Site, candidate: Candidate) -> Iterator[Node]:
        for index, values in enumerate(site.settle(candidate.cut).parts):
            inner = site.wraps(candidate, index)
            child = site.child(candidate, index, inner)
            if isinstance(candidate.cut, Items):
                fields.append(child.column.counts)
                yield wrapped(Field(), inner)
            elif child.column.counts or (not values and _keeps_its_place(candidate, index)):
                yield node_of(child, inner)
            else:
                yield wrapped(Label(), inner)

    return Tree(node_of(site, wraps), fields, sites)


def field(site: Site) -> Field:
    parent = site.setting.parent
    in_record = isinstance(parent, Delimited) and parent.delimiter.mark in (",", ";", "\t", "|")
    return Field(unescape=in_record and site.setting.wraps == (('"', '"'),))


def wrapped(node: Node, wraps: tuple[Wrap, ...]) -> Node:
    for wrap in reversed(wraps):
        node = Unwrap(*wrap, node)
    return node


def _keeps_its_place(candidate: Candidate, index: int) -> bool:
    """A record's field stays a column even if no row fills it. What lies outside the record does not."""
    cut = candidate.cut
    if isinstance(cut, Delimited):
        return 0 < index < cut.width - 1
    return isinstance(cut, Positions) or (isinstance(cut, Pairs) and index > 0)
