"""The columns for a record's lines that have no key. In order, each goes to the slot that it resembles."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import log
from statistics import median
from typing import Annotated, NamedTuple

import msgspec

from synth.errors import InputError
from synth.split.program.delimiters import Data, Text
from synth.split.shapes.lines import CONTACTS, family_of

MAX_SLOTS = 60
SHAPES_CONSULTED = 200
UNLIKE, CLASH, SPARE = -3.9, -8.0, -4.5
"""Log odds: of a line in a slot of another family, of that where either is a contact, and in no slot."""
SURE = 0.5
"""How far the best placing must lead the next."""

Kinds = tuple[str, ...]
Path = tuple[int | None, ...]
"""The slot of each line. None where no slot suits it."""
Percent = Annotated[int, msgspec.Meta(ge=0, le=100)]


class LineSlot(Data, frozen=True):
    kinds: Annotated[tuple[tuple[Text, Percent], ...], msgspec.Meta(min_length=1, max_length=32)]
    """The kinds of its lines, the commonest first."""
    filled: Percent
    """Of the records."""
    parts: Annotated[tuple[Text, ...], msgspec.Meta(max_length=3)] = ()
    """For the last line of an address, which of City, State and Postcode it is cut into."""

    @property
    def kind(self) -> str:
        return self.kinds[0][0]

    def fit(self, kind: str) -> float:
        """The log odds that a line of this kind is here. A mark for a missing value may be anywhere."""
        same = sum(share for own, share in self.kinds if own == kind or "missing" in (own, kind))
        related = sum(share for own, share in self.kinds if family_of(own) == family_of(kind))
        if same or related:
            return log((0.8 * same + 0.2 * related) / 100)
        return CLASH if kind in CONTACTS or self.kind in CONTACTS else UNLIKE


class Placing(NamedTuple):
    slots: Path
    is_sure: bool


@lru_cache(maxsize=1 << 12)
def place_lines(slots: tuple[LineSlot, ...], kinds: Kinds) -> Placing:
    """The likeliest slot for each line. A missing line leaves a blank, and never shifts its neighbours."""
    if len(kinds) == len(slots) and all(map(lambda slot, kind: slot.fit(kind) > UNLIKE, slots, kinds)):
        return Placing(tuple(range(len(slots))), True)
    own = [slot.kind for slot in slots]
    fixed = {
        at: own.index(kind)
        for at, kind in enumerate(kinds)
        if kind in CONTACTS and own.count(kind) == kinds.count(kind) == 1
    }
    free = {at: slot for at, slot in enumerate(slots) if at not in fixed.values()}
    loose = [kind for at, kind in enumerate(kinds) if at not in fixed]
    (score, path), *second = _best_two(free, loose)

    def fits(path: Path) -> list[float]:
        return [UNLIKE if at is None else slots[at].fit(kind) for at, kind in zip(path, loose, strict=True)]

    is_sure = min(fits(path), default=0) > UNLIKE
    for other_score, other in second:
        # Past the first line, that a slot is usually filled is too little to go by: guesses filled it.
        lead = sum(fits(path)) - sum(fits(other)) if path[0] == other[0] else score - other_score
        is_sure = is_sure and lead >= SURE
    rest = iter(path)
    return Placing(tuple(fixed[at] if at in fixed else next(rest) for at in range(len(kinds))), is_sure)


def _best_two(slots: dict[int, LineSlot], kinds: list[str]) -> list[tuple[float, Path]]:
    """The two best ways to align the lines with the slots. In a tie, lines go to the earlier slots."""
    best: list[list[tuple[float, Path]]]
    best = [[(SPARE * count, (None,) * count)] for count in range(len(kinds) + 1)]
    for at, slot in slots.items():
        # How often a slot is filled counts for half, so that a line's kind can outweigh it.
        used, skipped = (log(0.02 + share / 100) / 2 for share in (slot.filled, 100 - slot.filled))
        skipped *= 1 + (at == 0)  # but a record seldom lacks its first line
        row = [[(score + skipped, path) for score, path in best[0]]]
        for count, kind in enumerate(kinds, 1):
            gain = used + slot.fit(kind)
            ways = {path: score + skipped for score, path in best[count]}
            ways |= {(*path, at): score + gain for score, path in best[count - 1]}
            ways |= {(*path, None): score + SPARE for score, path in row[-1]}
            row.append(
                [(ways[path], path) for path in sorted(ways, key=lambda path: -round(ways[path], 6))[:2]]
            )
        best = row
    return best[-1]


def learn_slots(records: Sequence[Kinds]) -> tuple[LineSlot, ...]:
    """Slots for these records' lines. One of the fullest lays them out, and others add what it lacks."""
    shapes = dict(Counter(filter(None, records)).most_common(SHAPES_CONSULTED))
    if not shapes:
        return ()
    usual = median(map(len, filter(None, records)))
    # A record of twice the usual length is probably two, and a much longer one is no guide at all.
    order = [kinds for kinds in shapes if len(kinds) <= 2 * usual + 4]
    order.sort(key=lambda kinds: -len(kinds) * (len(kinds) < 2 * usual))
    seen: list[Counter[str]] = []
    total = 0
    for kinds in order:
        _add(seen, _slots(seen, total), kinds, shapes[kinds])
        total += shapes[kinds]
        if len(seen) > MAX_SLOTS:
            raise InputError(
                f"The records have over {MAX_SLOTS} lines with no key. Put blank lines between them."
            )
    for _ in range(2):  # the first records were placed on little evidence
        slots, seen = _slots(seen, total), [Counter() for _ in seen]
        for kinds in order:
            for kind, at in zip(kinds, place_lines(slots, kinds).slots, strict=True):
                if at is not None:
                    seen[at][kind] += shapes[kinds]
        seen = list(filter(None, seen))
    return _slots(seen, total)


def _add(seen: list[Counter[str]], slots: tuple[LineSlot, ...], kinds: Kinds, count: int) -> None:
    """Counts a record's lines in their slots, and inserts a slot for each that has none."""
    homes = [Counter() if at is None else seen[at] for at in place_lines(slots, kinds).slots]
    after = 0
    for kind, home in zip(kinds, homes, strict=True):
        if not home:
            seen.insert(after, home)
        home[kind] += count
        after = max(after, 1 + next(at for at, other in enumerate(seen) if other is home))


def _slots(seen: list[Counter[str]], total: int) -> tuple[LineSlot, ...]:
    return tuple(
        LineSlot(
            tuple((kind, max(1, 100 * count // own.total())) for kind, count in own.most_common()),
            100 * own.total() // total,
        )
        for own in seen
    )
