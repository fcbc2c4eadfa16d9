"""A Split whose delimiter the user has named."""

from collections.abc import Sequence

from synth.errors import InputError
from synth.split.learner.decision_tree import Site
from synth.split.learner.grow import Tree, grow
from synth.split.learner.language import Candidate, candidate
from synth.split.learner.whole_cuts import list_at, longest_lists
from synth.split.program.cuts import MAX_FIELDS, Around, Cut, Delimited, Items, too_many_fields
from synth.split.program.delimiters import MAX_TEXT, Delimiter, quoted
from synth.split.program.enclosures import CLOSERS
from synth.split.rank import ranking


def directed_tree(site: Site, cells: Sequence[str], at: str) -> Tree:
    """The tree that cuts at each `at`, and no other. An empty one asks for a cut where there is none."""
    if len(at) > MAX_TEXT:
        raise InputError(f"A separator can have at most {MAX_TEXT} characters.")
    site.is_directed = True
    if at:
        chosen = _best(site, _cuts_at(site, cells, at))
    else:
        cuts = [each.cut for each in site.evidence.candidates if _needs_no_delimiter(each.cut)]
        chosen = _best(site, cuts)
    if chosen is None:
        lacking = f"{quoted(at)} between two fields" if at else "place to cut without a separator"
        raise InputError(
            f"This column has no {lacking}. Name the separator that it has, or leave that empty."
        )
    return grow(site, (), {site: chosen}, deeper=False)


def _best(site: Site, cuts: Sequence[Cut]) -> Candidate | None:
    found = list(filter(None, (candidate(site.column, cut) for cut in cuts)))
    scores = ranking.scores(site.evidence, found)
    best = max(range(len(found)), key=scores.__getitem__, default=None)
    return None if best is None else found[best]


def _needs_no_delimiter(cut: Cut) -> bool:
    if isinstance(cut, Around):
        return cut.target not in CLOSERS
    return isinstance(cut, Delimited) and not cut.delimiter.text


def _cuts_at(site: Site, cells: Sequence[str], at: str) -> list[Cut]:
    delimiter = Delimiter(at, outside='"' * ('"' in site.column.openers and '"' not in at))
    longest = [*longest_lists(Items(delimiter, 1), cells), *site.column.cells]
    most = max((len(delimiter.find(cell)) for cell in longest), default=0)
    if not most:
        return []
    if most >= MAX_FIELDS:
        raise too_many_fields()
    listed = list_at(site.column, delimiter)
    # An empty field between two delimiters keeps its place, as it would not in a list.
    has_gaps = any(
        not cell[a:b].strip()
        for cell in site.column.cells
        for a, b in Delimited(delimiter, most).pieces(cell) or ()
    )
    cuts: list[Cut | None] = [Delimited(delimiter, most), None if has_gaps else listed]
    return list(filter(None, cuts))
