"""What a page says when it has failed, or has nothing to show."""

import re
from collections.abc import Sequence

from synth.web.page import NOWHERE, Page, firsts_of
from synth.web.program import Record

LONGEST_COMPLAINT = 200

ERROR_TITLE = re.compile(
    r"\W*(?:(?:error|http)\W*)?(?:40[134]|410|50[0234])"
    r"(?:\W*$|\W+(?:error|page|not|file|forbidden|service|bad|internal)\b).*"
    r"|.*\b(?:(?:page|file|product|item) (?:was )?not found|access denied"
    r"|service (?:temporarily )?unavailable"
    r"|(?:under|for) maintenance|something went wrong|no longer (?:available|exists)"
    r"|(?:can.?t|cannot|couldn.t|could not) (?:be found|find)|page (?:does not|doesn.t) exist)\b.*"
    r"|\W*(?:error|not found|forbidden|oops|(?:please )?(?:log|sign) ?in(?: to .*| required)?)\W*",
    re.IGNORECASE,
)
_NOTHING = re.compile(
    r"\W*(?:sorry\W+)?(?:there (?:are|is|were) )?(?:no|0|nothing)\b.{0,40}"
    r"\b(?:results?|found|match\w*|available|records?|items?|entries|data|yet|display|show|scheduled)\b.*",
    re.IGNORECASE,
)
_COMPLAINT = re.compile(
    r"\b(?:errors?|went wrong|trouble|problems?|fail(?:ed|ure)|unable to|could(?: not|n.t)"
    r"|can(?:not|.t) (?:be )?load"
    r"|try(?: \w+)? (?:again|later)|unavailable|timed? ?out|too many requests|exception|oops"
    r"|fehler|erreur|errore|erro|fout|błąd|ошибка)\b|エラー|错误|오류",
    re.IGNORECASE,
)
_ALARMING = re.compile(r"error|danger|fail", re.IGNORECASE)


def says_nothing_found(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text[:200]))


def is_empty(page: Page) -> bool:
    return any(says_nothing_found(page.text(leaf)) for leaf in page.leaves if page.hidden_by[leaf] == NOWHERE)


def complaints(page: Page, records: Sequence[Record]) -> list[str]:
    """The visible texts outside the records that speak of an error, or are marked up as one."""
    starts, stops = [0, *(one.stop for one in records)], [*firsts_of(records), len(page.tags)]
    outside = (
        leaf for gap in zip(starts, stops, strict=True) if gap[0] < gap[1] for leaf in page.leaves_in(*gap)
    )
    return [page.text(leaf) for leaf in outside if page.hidden_by[leaf] == NOWHERE and _complains(page, leaf)]


def _complains(page: Page, leaf: int) -> bool:
    around = page.ancestors(leaf, 2)
    if len(page.text(leaf)) > LONGEST_COMPLAINT or any(page.tags[node] == "a" for node in around):
        return False  # an article, or the headline of one
    return bool(_COMPLAINT.search(page.text(leaf))) or any(
        page.get(node, "role") == "alert" or _ALARMING.search(page.get(node, "class")) for node in around
    )
