"""Learning what each part of a cut looks like, so that a short row's pieces can be placed."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import log
from operator import sub

from synth.split.program.cuts import Around, AroundWord, Cut, Delimited
from synth.split.program.enclosures import CLOSERS
from synth.split.program.lexer import common_kind, kind_of
from synth.split.program.placing import (
    FIRST_WORD,
    LAST_WORD,
    LEADS,
    OPTIONAL,
    SHAPE,
    SPELLING,
    Looks,
    marks,
    place,
    usual_slots,
)
from synth.values.lexicon import kinds_of

ROWS_CONSULTED = 80
MARKS_KEPT = 24
USUAL_SHARE = 0.1
"""A form of short row that is this frequent belongs to the column, even if it resembles no full row."""
TELLING = 8
"""A mark tells two parts apart if one has it so many times as often."""
CONVINCING = 0.8
"""The mean log odds by which short rows must resemble other parts than the first ones, to go there."""
CONVINCING_ALONE = 1.1
"""The same for one piece and two parts. A value with nothing after it is seldom the second."""
SHARED = 1.25
"""The mean number of parts that a word is found in, past which they are like items."""
MAX_OPTIONAL_WIDTH = 5
SHORT_ROWS_CONSULTED = 16
CODE_LENGTH = 8
"""The length of a longer piece says little."""
BARE_KINDS = ("email", "url", "phone", "ip")

Rows = Sequence[Sequence[str]]

_MARK_WEIGHTS = {SHAPE: 0.55, SPELLING: 0.15, FIRST_WORD: 0.7, LAST_WORD: 0.7}
_KIND_WEIGHTS = {"city": 1.4, "state": 1.4, "country": 1.4, "given name": 0.5, "surname": 0.5, "": 0.4}
"""The last is for a word that the lexicon lacks."""
_is_numbered = re.compile(r"=9 ?[^\W\d]+").fullmatch
_is_plain_words = re.compile(r"~(?=.*[ax])[Aax '-]*").fullmatch


def learn_looks(cut: Cut, rows: Rows) -> Looks:
    """What the parts look like, from the pieces of each row. Empty if no row is short."""
    short = [row for row in rows if len(row) < cut.width]
    if not short:
        return ()
    full = _some([row for row in rows if len(row) == cut.width])
    borne = [Counter(chain.from_iterable(map(marks, values))) for values in zip(*full, strict=True)]
    borne = borne or [Counter() for _ in range(cut.width)]
    if isinstance(cut, Around | AroundWord):
        borne[int(cut.place != "start")].clear()  # a short row is one without the target
    looks = [[lead for lead in LEADS if lead in own] for own in borne]
    optional = _optional_part(cut, full, _some(short))
    optional = _part_that_values_show_missing(cut, rows) if optional is None else optional
    if optional is not None:
        looks[optional].append(OPTIONAL)
    _admit_frequent_forms(cut, looks, short, optional, max(1, USUAL_SHARE * len(rows)))
    _admit_bare_targets(cut, looks, full, _some(short))
    plain = tuple(map(tuple, looks))
    if cut.width == 2 and not isinstance(cut, Delimited):
        return plain
    if _share_values(full):
        return tuple(tuple(mark for mark in own if mark != OPTIONAL) for own in plain)
    telling = tuple(map(tuple, map(list.__add__, looks, _telling_marks(borne, _some(short)))))
    # The leads alone are quicker to apply, and keep no cell's text.
    is_needed = telling != plain and any(place(cut, plain, row) != place(cut, telling, row) for row in short)
    return telling if is_needed else plain


def _some(rows: Rows) -> Rows:
    return rows[:: len(rows) // ROWS_CONSULTED + 1]


def _share_values(full: Rows) -> bool:
    """Whether words move between the parts, as a list's do. Then no word says where it belongs."""
    parts = [{value for value in values if value[:1].isalpha()} for values in zip(*full, strict=True)]
    return len(parts) > 2 and sum(map(len, parts)) > SHARED * len(set().union(*parts))


def _admit_frequent_forms(
    cut: Cut, looks: list[list[str]], short: Rows, optional: int | None, least: float
) -> None:
    known = tuple(map(tuple, looks))
    forms = [tuple([marks(piece)[:1] for piece in row]) for row in short]
    example = dict(zip(forms, short, strict=True))
    for form, count in Counter(forms).items():
        if count > least and place(cut, known, example[form]) is None:
            for slot, lead in zip(usual_slots(cut, len(form), optional), form, strict=True):
                looks[slot] += [mark for mark in lead if mark not in looks[slot]]


def _admit_bare_targets(cut: Cut, looks: list[list[str]], full: Rows, short: Rows) -> None:
    """A row that is only what others have in brackets, such as an e-mail address, goes with those."""
    if not isinstance(cut, Around) or cut.target not in CLOSERS:
        return
    inside = int(cut.place != "start")
    kind = common_kind(row[inside] for row in full)
    if kind in BARE_KINDS and all(kind_of(row[1 - inside]) != kind for row in full):
        found = (mark for (text,) in short if kind_of(text) == kind for mark in marks(text)[:2])
        looks[inside] += list(dict.fromkeys(found))[:MARKS_KEPT]


def _part_that_values_show_missing(cut: Cut, rows: Rows) -> int | None:
    """The first part, if it is a date's day, or if the lone values that other rows have are their second."""
    if isinstance(cut, Delimited) and cut.width == 3 and _are_partial_dates(rows):
        return 0
    if not isinstance(cut, Delimited) or cut.width != 2:
        return None
    lone = {row[0] for row in rows if len(row) == 1 and not row[0].isdigit()}
    first, second = ({row[at] for row in rows if len(row) == 2} for at in (0, 1))
    return 0 if len(lone & second - first) > max(1, 3 * len(lone & first - second)) else None


def _are_partial_dates(rows: Rows) -> bool:
    """Whether years stand alone among dates that end in theirs, though perhaps in two digits."""
    if common_kind(row[0] for row in rows if len(row) == 1) != "year":
        return False
    full = _some([row for row in rows if len(row) == 3])
    return common_kind(map("/".join, full)) == "date" and all(kind_of(row[0]) != "year" for row in full)


def _optional_part(cut: Cut, full: Rows, short: Rows) -> int | None:
    """The part that short rows lack, if that is not the last."""
    if not isinstance(cut, Delimited) or not full or cut.width > MAX_OPTIONAL_WIDTH:
        return None
    seen = [Counter(chain.from_iterable(map(_traits, values))) for values in zip(*full, strict=True)]
    short = short[:: len(short) // SHORT_ROWS_CONSULTED + 1]
    fits = [[[_likelihood(piece, own) for own in seen] for piece in row] for row in short]

    def totals(optional: int | None) -> list[float]:
        return [sum(map(list.__getitem__, row, usual_slots(cut, len(row), optional))) for row in fits]

    usual = totals(None)

    def lead(optional: int) -> float:
        return sum([max(-3, min(3, gain)) for gain in map(sub, totals(optional), usual)]) / (len(short) + 0.5)

    gain, optional = max((lead(at), at) for at in range(cut.width - 1))
    return optional if gain > (CONVINCING if cut.width > 2 else CONVINCING_ALONE) else None


def _likelihood(piece: str, seen: Counter[str]) -> float:
    """A rough log likelihood, up to a constant, that the piece belongs to a part with these traits."""
    traits = _traits(piece).items()
    return sum([weight * log(2 * seen[trait] + 1) for trait, weight in traits if trait in seen])


@lru_cache(maxsize=1 << 13)
def _traits(piece: str) -> dict[str, float]:
    """Each with its weight. Only places tell a country from a state, and only lengths AL from USA."""
    if not piece:
        return {}
    traits = {mark: _MARK_WEIGHTS.get(mark[0], 0) for mark in marks(piece)}
    if piece[0].isalpha():
        traits |= {kind: _KIND_WEIGHTS.get(kind, 0) for kind in kinds_of(piece) or [""]}
    if piece[-1].isalpha() and len(piece) > 3:
        traits["ending " + piece[-2:]] = 0.4
    if len(piece) <= CODE_LENGTH and not piece.istitle():
        traits[f"length {len(piece)}"] = 0.55
    return traits


def _telling_marks(borne: list[Counter[str]], short: Rows) -> list[list[str]]:
    """For each part, those of the short rows' marks that it often has and some other part lacks."""
    found: list[list[str]] = [[] for _ in borne]
    for mark, _ in Counter(mark for row in short for piece in row for mark in marks(piece)[1:]).most_common():
        counts = [own[mark] for own in borne if own]
        most = max(counts, default=0)
        # A shape seen twice may be chance. A number with its unit, as in "2h", is not.
        if most >= (1 if _is_numbered(mark) else 3) and min(counts) * TELLING <= most:
            for kept, own in zip(found, borne, strict=True):
                if own[mark] * TELLING > most and len(kept) < MARKS_KEPT and not _is_plain_words(mark):
                    kept.append(mark)
    return found
