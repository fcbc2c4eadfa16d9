"""The tree of decisions: each site is a column that is either cut, or left whole. It grows on demand."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from synth.split.learner.column import FREAK_LENGTH, Column
from synth.split.learner.language import Candidate, Parts, candidates, placed, texts
from synth.split.learner.looks import learn_looks
from synth.split.learner.spellings import with_other_spellings
from synth.split.learner.wrapping import Wrap, stripped, wraps_of
from synth.split.program.cuts import Cut, Delimited, Items
from synth.split.program.placing import Looks
from synth.split.rank import ranking
from synth.split.rank.features import Evidence, Setting, parts_of
from synth.split.rank.forced_cuts import forced_cut, is_plainly_whole, is_ruled_out, outdone
from synth.split.rank.log_messages import opening_word
from synth.split.rank.profile import scaled

MAX_LEVELS = 19
MISFITS_ADDED = 5
STRAY_SHARE = 0.03
"""Up to this share of rows with a delimiter too many are misfits. More, and the last field takes the rest."""
CERTAIN = 3.0
"""How far a decision made by rule is put ahead of the model's best, in the model's units."""
CLOSE = 2.0
"""A cut that is ahead of leaving the column whole by less than this is a close call."""
FEW = 0.35


class Option(NamedTuple):
    score: float
    """Log odds against leaving the column whole."""
    candidate: Candidate | None


WHOLE = Option(0.0, None)


class Settled(NamedTuple):
    """A cut that was chosen on the sample, fitted to all of the column's values."""

    cut: Cut
    looks: Looks
    rows: dict[str, tuple[str, ...] | None]
    parts: list[Counter[str]]
    item_wraps: tuple[Wrap, ...] = ()
    """What a list's items all have around them."""


class Site:
    def __init__(self, column: Column, setting: Setting, earlier: "list[Site] | None" = None) -> None:
        """`earlier` are the sites of a first attempt. A part with the very same values keeps its site."""
        self.column, self.setting = column, setting
        self._earlier = [] if earlier is None else earlier
        self.is_directed = False
        """The user named the delimiter, so no other spelling of it counts."""
        self._settled: dict[Cut, Settled] = {}
        self._children: dict[tuple[Cut, int, tuple[Wrap, ...]], Site] = {}

    @cached_property
    def evidence(self) -> Evidence:
        found = candidates(self.column) if self.column.counts and self.setting.depth < MAX_LEVELS else []
        return Evidence(self.column, self.setting, found)

    @cached_property
    def is_whole(self) -> bool:
        return is_plainly_whole(self.column, self.setting)

    @cached_property
    def best(self) -> Candidate | None:
        """The first choice. If it meets odd rows that the sample lacked, it is made again with some added."""
        if self.is_whole:
            return None
        first = self._choose()
        unseen = [value for value in self._odd_rows(first) if len(value) <= FREAK_LENGTH] if first else []
        if not unseen:
            return first
        added = unseen[:: len(unseen) // MISFITS_ADDED + 1]
        self.column = Column(self.column.counts, self.column.required, added)
        for stale in ("evidence", "ranked"):
            vars(self).pop(stale, None)
        return self._choose()

    def _odd_rows(self, chosen: Candidate) -> list[str]:
        """The misfits outside the sample, and any short rows that a delimiter's context may have missed."""
        settled = self.settle(chosen.cut)
        in_context = isinstance(chosen.cut, Delimited) and chosen.cut.delimiter.has_context
        are_short_new = in_context and settled.looks and all(map(all, filter(None, chosen.parts)))
        odd = (value for value, row in settled.rows.items() if row is None or (are_short_new and "" in row))
        return [value for value in odd if value not in self.column.cells]

    def _choose(self) -> Candidate | None:
        return forced_cut(self.evidence) or self.ranked[0].candidate

    @cached_property
    def ranked(self) -> list[Option]:
        """By the model alone."""
        found = [each for each in self.evidence.candidates if not is_ruled_out(self.evidence, each)]
        scored = list(zip(ranking.scores(self.evidence, found), found, strict=True))
        least = max([CLOSE, *(score for score, _ in scored)]) - CLOSE
        dropped = outdone([each for score, each in scored if score > least])
        cuts = (Option(score, each) for score, each in scored if each not in dropped)
        return sorted([WHOLE, *cuts], key=lambda option: -option.score)

    @property
    def was_ranked(self) -> bool:
        """Whether the model has been asked. It need not be where a rule decides."""
        return "ranked" in vars(self)

    @cached_property
    def options(self) -> list[Option]:
        """Every choice, with the first choice first."""
        best, ranked = self.best, self.ranked
        if ranked[0].candidate is best:
            return ranked
        return [Option(ranked[0].score + CERTAIN, best), *(o for o in ranked if o.candidate is not best)]

    def guessed_parts(self) -> list[Counter[str]]:
        """The values of each part that few rows have, if the model nearly left this part of a cell whole."""
        best = self.best
        if not best or not self.setting.depth or not self.was_ranked or self.ranked[0].score > CLOSE:
            return []
        parts = [self.child(best, at, self.wraps(best, at)).column.counts for at in range(best.cut.width)]
        return [part for part in parts if part.total() < FEW * self.column.counts.total()]

    def settle(self, cut: Cut) -> Settled:
        if cut not in self._settled:
            counts, may_respell = self.column.counts, not self.is_directed
            wider = (
                with_other_spellings(cut, list(counts)) if may_respell and isinstance(cut, Delimited) else cut
            )
            self._settled[cut] = _settle(wider, counts)
        return self._settled[cut]

    def wraps(self, candidate: Candidate, index: int) -> tuple[Wrap, ...]:
        settled = self.settle(candidate.cut)
        return settled.item_wraps if isinstance(candidate.cut, Items) else wraps_of(settled.parts[index])

    def child(self, candidate: Candidate, index: int, wraps: tuple[Wrap, ...]) -> "Site":
        key = candidate.cut, index, wraps
        if key not in self._children:
            settled = self.settle(candidate.cut)
            required = [row[index] for value in self.column.required if (row := settled.rows[value])]
            column = _unwrapped_column(settled.parts[index], required, wraps)
            self._children[key] = self._take_earlier(column, wraps) or Site(
                column, self._setting_of(candidate, index, column, wraps), self._earlier
            )
        return self._children[key]

    def _take_earlier(self, column: Column, wraps: tuple[Wrap, ...]) -> "Site | None":
        for site in self._earlier:
            if (site.setting.depth - 1, site.setting.wraps, site.column.counts) == (
                self.setting.depth,
                wraps,
                column.counts,
            ):
                self._earlier.remove(site)
                return site
        return None

    def _setting_of(
        self, candidate: Candidate, index: int, column: Column, wraps: tuple[Wrap, ...]
    ) -> Setting:
        above, cut = self.setting, candidate.cut
        if isinstance(cut, Items):
            return Setting(depth=above.depth + 1, parent=cut, wraps=wraps)
        profiles = [above.left, *(part.profile for part in parts_of(candidate)), above.right]
        takes_rest = isinstance(cut, Delimited) and index == cut.head
        return Setting(
            depth=above.depth + 1,
            root=above.root if above.depth else self.evidence.whole,
            parent=cut,
            left=profiles[index],
            right=profiles[index + 2],
            fields_left=above.fields_left + index,
            fields_right=above.fields_right + cut.width - 1 - index,
            filled=scaled(column.counts.total(), self.column.counts.total()),
            wraps=wraps,
            opening=above.opening,
            peeled=takes_rest
            and 2 * sum(len(row) >= cut.width for row in candidate.found) > len(candidate.found),
        )


def root_wraps(pool: Counter[str]) -> tuple[Wrap, ...]:
    """The quotes or brackets that enclose the whole of the cells."""
    return tuple(wrap for wrap in wraps_of([cell.strip() for cell in pool])[:1] if all(wrap))


def root_site(
    pool: Counter[str], wraps: tuple[Wrap, ...], required: Sequence[str] = (), earlier: Sequence[Site] = ()
) -> Site:
    column = _unwrapped_column(pool, required, wraps)
    return Site(column, Setting(wraps=wraps, opening=opening_word(column)), list(earlier))


def _unwrapped_column(counts: Counter[str], required: Sequence[str], wraps: tuple[Wrap, ...]) -> Column:
    if wraps:
        inner: Counter[str] = Counter()
        for value, count in counts.items():
            inner[stripped(value, wraps)] += count
        del inner[""]
        counts = inner
    return Column(counts, [text for value in required if (text := stripped(value, wraps))])


def _settle(cut: Cut, counts: Counter[str]) -> Settled:
    values = list(counts)
    if isinstance(cut, Delimited):
        cut = _with_fewest_guards(cut, values)
    pieces = texts(values, map(cut.pieces, values))
    if isinstance(cut, Delimited) and (strays := _strays(cut, values, pieces)) is not None:
        cut = replace(cut, exact=True)
        pieces = [None if value in strays else row for value, row in zip(values, pieces, strict=True)]
    rows = [row for row in pieces if row]
    looks = learn_looks(cut, rows)
    result = placed(cut, looks, pieces)
    parts = _part_counts(cut.width, result, counts)
    wraps = wraps_of([item for part in parts for item in part]) if isinstance(cut, Items) else ()
    return Settled(cut, looks, dict(zip(values, result, strict=True)), parts, wraps)


def _part_counts(width: int, rows: Parts, counts: Counter[str]) -> list[Counter[str]]:
    repeated = [row for row, count in zip(rows, counts.values(), strict=True) if row for _ in range(count)]
    parts = list(map(Counter, zip(*repeated, strict=True))) or [Counter() for _ in range(width)]
    for part in parts:
        del part[""]
    return parts


def _with_fewest_guards(cut: Delimited, values: list[str]) -> Delimited:
    """Brackets that never hide the delimiter need not be looked for. Double quotes may do so yet."""
    for opener in cut.delimiter.outside.replace('"', ""):
        plainer = replace(
            cut, delimiter=replace(cut.delimiter, outside=cut.delimiter.outside.replace(opener, ""))
        )
        if all(plainer.pieces(value) == cut.pieces(value) for value in values if opener in value):
            cut = plainer
    return cut


def _strays(cut: Delimited, values: list[str], rows: Sequence[tuple[str, ...] | None]) -> set[str] | None:
    """In a record of short fields, the few rows with a delimiter too many. None for any other text."""
    mark = cut.delimiter.mark
    if cut.tail or cut.head < 2 or not mark:
        return None
    lasts = {value: row[-1] for value, row in zip(values, rows, strict=True) if row and len(row) == cut.width}
    longer = {value for value in lasts if value.count(mark) > cut.head}
    strays = {value for value in longer if len(cut.delimiter.find(value)) > cut.head}
    if any(mark not in lasts[value] for value in strays):
        return None  # a tab or a line break at the very end is only a margin
    is_text = sum(" " in last for last in lasts.values()) > 0.3 * len(lasts)
    return None if is_text or len(strays) > STRAY_SHARE * len(values) else strays
