"""Whether a cut keeps each of the conventions by which people write fields. The ranker weighs them."""

import re
from itertools import pairwise

from synth.split.learner.column import NEARLY_ALL
from synth.split.learner.language import Candidate
from synth.split.program.addresses import ADDRESS
from synth.split.program.cuts import Around, Delimited, Pairs, Positions
from synth.split.rank.description import CLEAR, strength
from synth.split.rank.features import Evidence, Part, parts_of
from synth.split.rank.log_messages import message_in
from synth.split.rank.profile import scaled

_JOINERS = ("-", "_", ".", "/", "\\")
_MORE_OF_STREET = re.compile(r"(?i)(?:north|south|east|west|\w+ \d{1,3})(?:,|$)").match
_HAS_MARKS = re.compile(r"[^\w .'&-]|\d").search


def conventions(evidence: Evidence, candidate: Candidate) -> bytes:
    setting, parent, cut = evidence.setting, evidence.setting.parent, candidate.cut
    parts = parts_of(candidate)
    is_fixed = isinstance(cut, Positions)
    return bytes(
        [
            _is_record(parent) and not setting.peeled,
            bool(strength(parent)) and evidence.whole.top_shape in ("A9", "a9"),
            _is_inside_token(evidence, candidate),
            _repeats_delimiter(parent, candidate),
            _strands_unit(candidate),
            bool(setting.opening) and breaks_message(evidence, candidate),
            _share_ending_street(candidate),
            cuts_code(evidence, candidate),
            is_fixed and _has_holes(candidate),
            is_fixed and not any(part.profile.share("padded") for part in parts),
            all(map(is_simple, parts)),
        ]
    )


def _strands_unit(candidate: Candidate) -> bool:
    """As when "25 min", among the likes of "2 h 5 min", puts its 25 under the hours."""
    return any(
        number.profile.share("is number") == 1
        and unit.profile.share("last unit") == 1
        and any(word and not figure for figure, word in zip(number.values, unit.values, strict=True))
        for number, unit in pairwise(parts_of(candidate)[1:])
    )


def breaks_message(evidence: Evidence, candidate: Candidate) -> bool:
    messages = [message_in(cell, evidence.setting.opening) for cell in evidence.column.cells]
    broken = [row and message not in row[-1] for message, row in zip(messages, candidate.parts, strict=True)]
    return 2 * broken.count(True) > len(broken)


def _is_record(cut: object) -> bool:
    if isinstance(cut, Delimited):
        return cut.width > 2 and (strength(cut) >= CLEAR or cut.delimiter.text == ",")
    return isinstance(cut, Pairs) or (isinstance(cut, Positions) and cut.width > 2)


def _is_inside_token(evidence: Evidence, candidate: Candidate) -> bool:
    cut, share = candidate.cut, evidence.whole.share
    if not isinstance(cut, Delimited) or cut.delimiter.text not in _JOINERS or share("has space"):
        return False
    is_mixed = not share("starts digit") and max(share("has digit"), share("has dot")) > 0.5
    return is_mixed and evidence.setting.root.share("has space") > 0.5


def _repeats_delimiter(parent: object, candidate: Candidate) -> bool:
    cut = candidate.cut
    return (
        isinstance(parent, Delimited)
        and isinstance(cut, Delimited)
        and cut.delimiter.text == parent.delimiter.text
    )


def cuts_code(evidence: Evidence, candidate: Candidate) -> bool:
    """Letters that touch a number on every row are a name only if their length varies, unlike 4618SR."""
    cut, rows = candidate.cut, evidence.column.classes
    return isinstance(cut, Positions) and any(
        all(row[at - 1 : at + 1] == "9A" for row in rows) and not part.profile.share("length spread")
        for at, part in zip(cut.at, parts_of(candidate)[1:], strict=True)
    )


def _has_holes(candidate: Candidate) -> bool:
    """Whether some rows that start and end as the others do have a blank between."""
    inner = [row[1:] for row in candidate.parts if row and row[0]]
    return sum(any(not left and right for left, right in pairwise(row)) for row in inner) > 1


def _share_ending_street(candidate: Candidate) -> int:
    """The rows in which only a space parts the street from a town, and at most a name comes before."""
    cut = candidate.cut
    if not isinstance(cut, Around) or cut.target != ADDRESS or cut.place not in ("start", "first"):
        return 0

    def is_address(row: tuple[str, ...]) -> bool:
        *name, street, rest = row
        is_town = rest[:1].isupper() or (rest[:1].islower() and street.islower())
        is_postal = not name or (name[0][-1:].isalpha() and not _HAS_MARKS(name[0]) and rest[-1:].isdigit())
        return bool(street) and is_town and is_postal and not _MORE_OF_STREET(rest)

    return scaled(sum(map(is_address, filter(None, candidate.parts))), len(candidate.parts))


def is_simple(part: Part) -> bool:
    """One value, one token or a few words, with no structure of its own."""
    share = part.profile.share
    plain = share("is value") + share("words only") * (share("seven words") == 0)
    return plain >= NEARLY_ALL or all(value.isalnum() for value in part.values if value)
