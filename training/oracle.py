"""Which cuts of a labelled column are right, and the decisions that a right path through it meets."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from synth.split.learner.decision_tree import Site, root_site, root_wraps
from synth.split.learner.labels import is_one_word
from synth.split.learner.language import Candidate
from synth.split.learner.strays import placeholders_among
from synth.split.learner.wrapping import Wrap, stripped
from synth.split.program.cuts import Cut, Delimited, Items, Pairs
from synth.split.program.enclosures import CLOSERS
from synth.split.program.numbers import Numbers
from synth.split.program.person import Person
from synth.split.rank.features import parts_of
from synth.split.rank.forced_cuts import forced_cut
from synth.split.rank.ranking import features_of
from training.columns import Labelled, Truth

Truths = dict[str, Truth]
"""For each of a site's values that is not noise."""

_MAY_ENCLOSE = frozenset([*CLOSERS, *CLOSERS.values(), *".:′″ "])
WRONG = (0, 0)
PARTS_FOLLOWED = 4
TOLERATED = 0.04
"""The share of rows on which a right cut may err. Some rows have no answer that a program could give."""
TOLERATED_AT_WORST = 0.2
"""The same where no cut is that good. Else only whole columns would teach what an untidy cut looks like."""
WIDEST_FIRST = 0.55
"""How often the path takes the right cut with the most parts, and not any right cut."""


class Decision(NamedTuple):
    features: list[bytes]
    progress: list[float]
    """For each cut, 0 if it is wrong, and up to 1 for the one that does most. All 0 means: leave it whole."""


def decisions(column: Labelled, chance: Random) -> Iterator[Decision]:
    placeholders = placeholders_among(column.cells)
    pool = Counter(cell for cell in column.cells if cell not in placeholders)
    wraps = root_wraps(pool)
    site = root_site(pool, wraps)
    known = [
        (cell, truth) for cell, truth in zip(column.cells, column.truths, strict=True) if truth is not None
    ]
    yield from _decisions(site, dict(_inside(cell, 0, cell, truth, wraps) for cell, truth in known), chance)


def _decisions(site: Site, truths: Truths, chance: Random) -> Iterator[Decision]:
    if site.is_whole or not truths or not (candidates := site.evidence.candidates):
        return
    if _is_one_field(truths):
        yield Decision([_features(site, each) for each in candidates], [0.0] * len(candidates))
        return
    size = site.column.counts.total()
    for tolerated in (TOLERATED, TOLERATED_AT_WORST):
        grades = [_grade(site, candidate, truths, tolerated) for candidate in candidates]
        if any(groups for groups, _ in grades):
            break
    else:
        return
    fewest = min(faults for groups, faults in grades if groups)
    # A cut that is wrong on one more odd row is not held against the ranker.
    kept = [
        (each, groups * (faults <= fewest + 0.01 * size))
        for each, (groups, faults) in zip(candidates, grades, strict=True)
        if not groups or not 0.01 * size < faults - fewest <= TOLERATED * size
    ]
    most = max(groups for _, groups in kept)
    progress = [0 if _stops_short(each, groups, kept) else groups / most for each, groups in kept]
    yield Decision([_features(site, each) for each, _ in kept], progress)
    obvious = forced_cut(site.evidence)
    chosen = next((each for each, groups in kept if groups and each is obvious), None)
    if chosen is None:
        least = most if chance.random() < WIDEST_FIRST else 1
        chosen = chance.choice([each for each, groups in kept if groups >= least])
    yield from _below(site, chosen, truths, chance)


def _features(site: Site, candidate: Candidate) -> bytes:
    return b"".join(features_of(site.evidence, candidate))


def _stops_short(candidate: Candidate, groups: int, graded: Sequence[tuple[Candidate, int]]) -> bool:
    """Whether a right cut at the same mark does more. A half-done cut leaves a second chance to err."""
    own = _mark(candidate.cut)
    return any(
        more > groups and (_mark(other.cut) == own is not None or isinstance(other.cut, Person))
        for other, more in graded
    )


def _mark(cut: Cut) -> str | None:
    return cut.delimiter.mark or cut.delimiter.text if isinstance(cut, Delimited | Items) else None


def _below(site: Site, chosen: Candidate, truths: Truths, chance: Random) -> Iterator[Decision]:
    rows = [
        (value, row, _starts(chosen, value, row))
        for value, row in site.settle(chosen.cut).rows.items()
        if row
    ]
    width = 0 if isinstance(chosen.cut, Items) else chosen.cut.width
    for index in sorted(chance.sample(range(width), min(width, PARTS_FOLLOWED))):
        wraps = site.wraps(chosen, index)
        inner = [
            _inside(value, starts[index], row[index], truths[value], wraps)
            for value, row, starts in rows
            if row[index] and value in truths
        ]
        yield from _decisions(site.child(chosen, index, wraps), dict(inner), chance)


def _inside(cell: str, start: int, part: str, truth: Truth, wraps: tuple[Wrap, ...]) -> tuple[str, Truth]:
    """A part's text without its wrapping, and the fields in it."""
    text = stripped(part, wraps)
    start = cell.find(text, start)
    end = start + len(text)
    return text, tuple(
        (number, max(a, start) - start, min(b, end) - start)
        for number, a, b in truth
        if a < end and b > start
    )


def _is_one_field(truths: Truths) -> bool:
    """Or none, as a label is."""
    numbers = Counter(number for truth in truths.values() for number, _, _ in truth)
    bare = sum(
        len(truth) == 1 and text[truth[0][1] : truth[0][2]] == text.strip() for text, truth in truths.items()
    )
    return not numbers or min(bare, max(numbers.values())) >= 0.98 * len(truths)


def _starts(candidate: Candidate, cell: str, row: Sequence[str]) -> list[int]:
    if isinstance(candidate.cut, Pairs | Person | Numbers):
        return [
            cell.find(part, start)
            for part, (start, _) in zip(row, candidate.cut.pieces(cell) or (), strict=True)
        ]
    starts, at = [], 0
    for part in row:
        starts.append(cell.find(part, at))
        at = starts[-1] + len(part)
    return starts


def _grade(site: Site, candidate: Candidate, truths: Truths, tolerated: float) -> tuple[int, int]:
    """How many groups the cut parts the fields into, and on how many rows it errs.

    It is right if every field is whole and keeps to one part, and what is left over can still be taken off.
    """
    size = site.column.counts.total()
    sample = zip(site.column.cells, candidate.parts, strict=True)
    # Odd rows are commoner in the sample than in the column.
    allowed = tolerated * len(site.column.cells) + 3.5 * (size > 25)
    if not (shared := _shared_out(candidate, sample, truths, {}, allowed)):
        return WRONG
    if isinstance(candidate.cut, Items):
        is_clean = _gives_items(site, candidate, truths, tolerated)
    else:
        is_clean = _leaves_clean_parts(site, candidate, truths, shared[0], tolerated)
    rows = site.settle(candidate.cut).rows.items() if is_clean else None
    if not rows or not (shared := _shared_out(candidate, rows, truths, site.column.counts, tolerated * size)):
        return WRONG
    home_of, faults = shared
    return len(set(home_of.values())) or 1, faults


def _shared_out(
    candidate: Candidate,
    rows: Iterable[tuple[str, Sequence[str] | None]],
    truths: Truths,
    counts: Mapping[str, int],
    allowed: float,
) -> tuple[dict[int, int], int] | None:
    """The part that each field goes to, and how many rows break a field or put it elsewhere."""
    placed = {}
    faults = 0
    for cell, row in rows:
        if cell in truths:
            if (found := _homes(candidate, cell, row, truths[cell]) if row else None) is not None:
                placed[cell] = found
            elif (faults := faults + counts.get(cell, 1)) > allowed:
                return None
    homes = Counter(home for found in placed.values() for home in found)
    home_of = {number: index for (number, index), _ in reversed(homes.most_common())}
    faults += sum(
        counts.get(cell, 1) for cell, found in placed.items() if any(home_of[n] != at for n, at in found)
    )
    return (home_of, faults) if faults <= allowed else None


def _gives_items(site: Site, candidate: Candidate, truths: Truths, tolerated: float) -> bool:
    """A list's items are not cut further, so they must be the fields already."""
    settled = site.settle(candidate.cut)
    right = [
        [stripped(item, settled.item_wraps) for item in row if item]
        == [cell[a:b] for _, a, b in truths[cell]]
        for cell, row in settled.rows.items()
        if row and cell in truths
    ]
    return sum(right) >= (0.99 - tolerated) * len(right)


def _homes(candidate: Candidate, cell: str, row: Sequence[str], truth: Truth) -> list[tuple[int, int]] | None:
    spans = [
        (start, start + len(part)) for start, part in zip(_starts(candidate, cell, row), row, strict=True)
    ]
    homes = []
    for number, start, end in truth:
        index = next((at for at, (left, right) in enumerate(spans) if left <= start and end <= right), None)
        if index is None:
            return None
        homes.append((number, index))
    edges = {edge for _, start, end in truth for edge in (start, end)}
    breaks_a_label = any(
        0 < end < len(cell) and end not in edges and cell[end - 1 : end + 1].isalnum() for _, end in spans
    )
    return None if breaks_a_label else homes


def _leaves_clean_parts(
    site: Site, candidate: Candidate, truths: Truths, home_of: dict[int, int], tolerated: float
) -> bool:
    cells = [cell for cell, row in zip(site.column.cells, candidate.parts, strict=True) if row]
    for index, part in enumerate(parts_of(candidate)):
        numbers = [number for number, home in home_of.items() if home == index]
        values = [
            (cell, value) for cell, value in zip(cells, part.values, strict=True) if value and cell in truths
        ]
        spellings = {value for _, value in values}
        if not numbers and not (is_one_word(spellings) and all(map(_is_label, spellings))):
            return False
        if part.profile.share("unbalanced") > site.evidence.whole.share("unbalanced") + 0.3:
            return False
        scraps = 0
        for cell, value in values:
            fields = [cell[start:end] for number, start, end in truths[cell] if number in numbers]
            if fields and fields[0] in value and fields[-1] in value:
                edges = value.partition(fields[0])[0], value.rpartition(fields[-1])[2]
                scraps += any(_is_scrap(edge.strip(), is_enclosing=len(numbers) > 1) for edge in edges)
        if scraps > (tolerated + 0.05) * len(values):
            return False
    return True


def _is_scrap(text: str, is_enclosing: bool) -> bool:
    """Left over from a delimiter. A quote or a bracket may still be a later cut's."""
    return bool(text) and not _is_label(text) and not (is_enclosing and _MAY_ENCLOSE.issuperset(text))


def _is_label(text: str) -> bool:
    return any(char.isalnum() or char in "$€£¥₹%°#@" for char in text)
