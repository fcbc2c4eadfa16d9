"""Decisions that never depend on the fitted model."""

import re
from collections.abc import Sequence
from itertools import pairwise

from synth.split.learner.column import NEARLY_ALL, Column
from synth.split.learner.language import Candidate
from synth.split.learner.wrapping import HALF_OPEN
from synth.split.program.addresses import ADDRESS, addresses
from synth.split.program.cuts import Around, Delimited, Items, Pairs, Positions
from synth.split.program.delimiters import LEADER, SPACE
from synth.split.program.person import Person
from synth.split.rank.conventions import breaks_message, cuts_code, is_simple
from synth.split.rank.features import NUMBERS, Evidence, Part, Setting, parts_of
from synth.split.rank.profile import FULL

MOST = 0.75
QUOTED_RECORD = 5
"""Fields. Fewer may be a title with a remark."""
WITHIN_VALUES = frozenset("-–—./\\:_,'’\"&+@#%$€£¥₹*†‡=?!°′″⁄−±×()[]{}<>")
"""Marks that also occur inside codes, names and amounts. Any other mark on every row is a delimiter."""
_as_code = re.compile(r"([^\W\d_]+)\d+").fullmatch
_has_query = re.compile(r"[^\s?=]+\?[\w.-]+=\S*").fullmatch


def is_plainly_whole(column: Column, setting: Setting) -> bool:
    """A number never has parts, and among other fields nor has a constant, a code, a date or an address."""
    if isinstance(setting.parent, Items | Person):
        return True
    if not column.counts or (setting.depth and len(column.counts) == 1 and column.counts.total() > 3):
        return True
    if (
        isinstance(setting.parent, Around)
        and setting.parent.target == ADDRESS
        and all(map(addresses, column.cells))
    ):
        return True
    whole = column.profile
    if setting.depth and _share_their_letters(column.cells):
        return True
    is_interval = any(wrap in HALF_OPEN for wrap in setting.wraps)  # its comma is not a decimal one
    if whole.share("is number") + whole.share("is year") >= 1 and not is_interval:
        return True
    if whole.share("is time") and whole.share("has dash") >= MOST:
        return False  # 9:00-14:00 also reads as a time and its zone
    kinds = ("timestamp", "date", "time", "url", "email", "ip", "phone")
    is_part_of_one = max(setting.root.share("is date"), setting.root.share("is timestamp")) >= NEARLY_ALL
    return (
        setting.depth > 0 and not is_part_of_one and sum(whole.share(f"is {kind}") for kind in kinds) >= MOST
    )


def _share_their_letters(cells: Sequence[str]) -> bool:
    """As the codes "app1" and "app2" do. Cut out, the number alone would say less."""
    prefixes = {code and code[1] for code in map(_as_code, cells)}
    return len(prefixes) == 1 and None not in prefixes


def is_ruled_out(evidence: Evidence, candidate: Candidate) -> bool:
    """Whether it cuts a log's one message or a code, at a mark that quotes protect, or at a decimal point."""
    setting, cut = evidence.setting, candidate.cut
    if setting.opening and breaks_message(evidence, candidate):
        return True
    if cuts_code(evidence, candidate):
        return True
    if ('"', '"') in setting.wraps and isinstance(setting.parent, Delimited):
        outer = setting.parent.delimiter.mark
        if outer and isinstance(cut, Delimited | Items) and cut.delimiter.mark == outer:
            return True
    is_one_dot = _mark(candidate) == "." and candidate.cut.width == 2
    return is_one_dot and evidence.broken_values(candidate)[NUMBERS] > FULL / 2


def outdone(likely: Sequence[Candidate]) -> list[Candidate]:
    """Those of the likely cuts that another does better on the few rows where they differ."""
    return [each for each in likely if any(_outdoes(other, each) for other in likely)]


def _outdoes(other: Candidate, candidate: Candidate) -> bool:
    if not isinstance(other.cut, Delimited | Items) or other.cut.width < 3:
        return False
    if isinstance(other.cut, Items) and _mark(candidate) == other.cut.delimiter.mark != "":
        # Where the same values come first and later, they are like items, and a short row has no holes.
        first, later = (set(part.values) - {""} for part in parts_of(other))
        return len(first & later) > 1
    if other.cut.delimiter.mark != "," or candidate.cut.width != 2:
        return False
    # A cut beside one comma leaves the next one in its field.
    left, right = parts_of(candidate)
    return ("", ",") in left.wraps or (",", "") in right.wraps


def forced_cut(evidence: Evidence) -> Candidate | None:
    """Tabs, quoted records, key=value, or punctuation that divides all rows alike."""
    cells = evidence.column.cells
    if 2 * sum(map(bool, map(_has_query, cells))) > len(cells):
        return next((each for each in evidence.candidates if _mark(each) == "?"), None)
    if keyed := [
        each for each in evidence.candidates if isinstance(each.cut, Pairs) and not each.cut.only_these
    ]:
        return next(filter(_is_only_pairs, keyed), None)
    found = [candidate for candidate in evidence.candidates if _is_obvious(evidence, candidate)]
    return max(
        found, key=lambda each: (_mark(each) == "\t", not _is_weak(each), each.cut.width), default=None
    )


def _is_only_pairs(candidate: Candidate) -> bool:
    """Nothing comes before the first key, and no value hides a pair that was missed."""
    lead, *values = parts_of(candidate)
    fitting = len(lead.values) / len(candidate.parts)
    is_clean = all(part.wraps or part.profile.share("has equals") < 0.5 for part in values)
    if not is_clean or fitting < NEARLY_ALL or lead.profile.share("filled") > 1 - NEARLY_ALL:
        return False
    # A colon also follows a level, a speaker or a topic, which are values and vary.
    cut = candidate.cut
    steady = sum(part.profile.share("filled") >= NEARLY_ALL for part in values)
    return isinstance(cut, Pairs) and (cut.assign == "=" or (cut.separator in "|;\t\n，；" and steady > 1))


def _mark(candidate: Candidate) -> str:
    return candidate.cut.delimiter.mark if isinstance(candidate.cut, Delimited) else ""


def _is_weak(candidate: Candidate) -> bool:
    return WITHIN_VALUES.issuperset(_mark(candidate))


def _is_obvious(evidence: Evidence, candidate: Candidate) -> bool:
    cut, mark = candidate.cut, _mark(candidate)
    if isinstance(cut, Positions):
        return (
            not cut.touching and _are_either_amounts(candidate) and not any(evidence.broken_values(candidate))
        )
    if not isinstance(cut, Delimited) or any(map(str.isalnum, mark)):
        return False
    if cut.delimiter.has_context or cut.delimiter.also:
        return False
    alike = sum(len(row) == cut.width - 1 for row in candidate.found) / len(candidate.found)
    if not mark:
        return cut.delimiter.text == SPACE and alike >= NEARLY_ALL and _is_quoted_record(evidence, candidate)
    if mark == "\t":
        # Rows may stop short, unless the tabs are only padding.
        counts = list(map(len, candidate.found))
        is_ragged = (
            min(counts) > 0 and max(counts) == cut.head and "\t\t" not in "".join(evidence.column.cells)
        )
        return alike >= NEARLY_ALL or is_ragged
    if evidence.setting.depth or alike < (NEARLY_ALL if cut.width > 3 else 1) or len(candidate.found) < 2:
        return False
    parts = parts_of(candidate)
    if any(('"', "") in part.wraps for part in parts) and any(("", '"') in part.wraps for part in parts):
        return False  # every row has the mark inside its quotes too
    if mark in ",;" and cut.width > 2 and any(('"', '"') in part.wraps for part in parts):
        return not any(part.profile.share("has quote") > 0.5 for part in parts)
    if any(part.profile.share("unbalanced") > 0.5 for part in parts):
        return False
    if not _is_weak(candidate):
        return cut.width > 2 or mark in ("|", LEADER) or all(map(is_simple, parts))
    # A full stop may be a decimal point or end an abbreviation, and a degree sign belongs to its unit.
    if mark == "°" or (mark == "." and (cut.delimiter.text != "." or _is_decimal_point(parts))):
        return False
    reads_as_one = max(evidence.broken_values(candidate)) > FULL / 2 or any(map(_is_initials, parts))
    return not reads_as_one and all(map(is_simple, parts)) and _are_unrelated(parts)


def _are_either_amounts(candidate: Candidate) -> bool:
    """Whether each row has a number in just one of two columns, whose place alone says debit or credit."""
    return any(
        all(part.profile.share("is number") == 1 and any(part.values) for part in pair)
        and all(bool(one) != bool(other) for one, other in zip(pair[0].values, pair[1].values, strict=True))
        for pair in pairwise(parts_of(candidate))
    )


def _is_quoted_record(evidence: Evidence, candidate: Candidate) -> bool:
    """As a web server's log is: spaces part the fields, and those with spaces of their own are enclosed."""
    if evidence.setting.depth or candidate.cut.width < QUOTED_RECORD:
        return False
    parts = parts_of(candidate)
    enclosed = [
        part for part in parts if part.wraps and all(part.wraps[0]) and part.profile.share("has space")
    ]
    are_words = [not part.wraps and part.profile.share("words only") > 0.5 for part in parts]
    return (
        len(enclosed) > 1
        and any(part.wraps[0][0] == '"' for part in enclosed)
        and not any(map(all, pairwise(are_words)))
        and not any(evidence.broken_values(candidate))
    )


def _is_decimal_point(parts: list[Part]) -> bool:
    return (
        len(parts) == 2
        and min(parts[0].profile.share("ends digit"), parts[1].profile.share("starts digit")) > 0.5
    )


def _is_initials(part: Part) -> bool:
    return part.profile.share("has initial") > 0.5


def _are_unrelated(parts: list[Part]) -> bool:
    """Two runs of words may be one name, as in Baden-Baden or Marks & Spencer."""
    varying = [part for part in parts if len(set(part.values)) > 1]
    return len(varying) > 2 or (
        len(varying) == 2 and any(p.profile.share("words only") < 0.5 for p in varying)
    )
