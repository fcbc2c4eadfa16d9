"""A cut by itself, whatever the column: how strong it is, and how the ranker is told of it."""

from functools import lru_cache

from synth.split.learner.number_forms import is_range
from synth.split.program.cuts import Around, AroundWord, Cut, Delimited, Items, Pairs, Positions
from synth.split.program.delimiters import CLASSES_OF, GAP, SPACE
from synth.split.program.enclosures import CLOSERS
from synth.split.program.numbers import Numbers
from synth.split.program.person import Person
from synth.split.program.targets import TARGETS
from synth.values.words import CREDIT_WORDS

CLEAR = 7
"""The strength of a mark that is hardly ever inside a value, such as a bar."""

_MARK_GROUPS = (
    "\t\n",
    ",，、",
    ";；",
    "|｜",
    ":：",
    "/",
    "-",
    "–—~〜",
    "_",
    ".",
    "=",
    "@",
    "&+",
    "'’\"′″°",
    "$€£%#*†",
)
_NEIGHBOURS = tuple(kind for kind in CLASSES_OF if kind != "any")
_OPERATORS = (Delimited, Items, Around, AroundWord, Positions, Pairs, Numbers, Person)
_WORD_KINDS = ("title", "suffix", "unit", "currency", "colour", "state", "country")
_PLACES = ("start", "first", "last", "end")


@lru_cache(maxsize=1 << 10)
def strength(cut: Cut | None) -> int:
    """How rarely such a cut falls inside a value. What is learned of one mark thus carries over to others."""
    if isinstance(cut, Pairs | Positions):
        return 8
    if not isinstance(cut, Delimited | Items):
        return 0 if cut is None else 6 if isinstance(cut, Around) and cut.target in CLOSERS else 1
    text = cut.delimiter.text
    core = text.strip(" ")
    if not core:
        return {"": 0, SPACE: 1, GAP: CLEAR}[text]
    if core[0].isalpha():
        return 4
    if core in ".'’&+":
        return 2
    if core in "-_/:–,":
        return 3 if text == core and core != "," else 5
    return 9 if core in "\t\n" else CLEAR


@lru_cache(maxsize=1 << 10)
def describe(cut: Cut | None) -> bytes:
    """The operator and its constants."""
    delimited = cut if isinstance(cut, Delimited) else None
    around = cut if isinstance(cut, Around) else None
    delimiter = cut.delimiter if isinstance(cut, Delimited | Items) else None
    text = delimiter.text if delimiter else cut.separator if isinstance(cut, Pairs) else None
    core = (text or "").strip(" ")
    groups = [len(core) == 1 and core in group for group in _MARK_GROUPS]
    word = any(map(str.isalpha, core))
    return bytes(
        [
            *(isinstance(cut, operator) for operator in _OPERATORS),
            *(text == constant for constant in (SPACE, GAP, "")),
            *groups,
            strength(cut),
            word,
            bool(core) and not word and not any(groups),
            min(len(core), 20),
            bool(core and text and text[0] == " "),
            bool(core and text and text[-1] == " "),
            *(bool(delimited and delimited.delimiter.before == kind) for kind in _NEIGHBOURS),
            *(bool(delimited and delimited.delimiter.after == kind) for kind in _NEIGHBOURS),
            bool(delimited and delimited.head > 1),
            min(delimited.head, 30) if delimited else 0,
            min(delimited.tail, 30) if delimited else 0,
            min(cut.width, 30) if cut else 0,
            *(bool(around and around.target == target) for target in TARGETS),
            *(isinstance(cut, Around | AroundWord) and cut.place == place for place in _PLACES),
            *(isinstance(cut, AroundWord) and cut.kind == kind for kind in _WORD_KINDS),
            core in CREDIT_WORDS,
            len(delimiter.also) if delimiter else 0,
            isinstance(cut, Pairs) and cut.only_these,
            *(
                (len(cut.forms), cut.lead, cut.tail, is_range(cut), _letters_in(cut))
                if isinstance(cut, Numbers)
                else (0,) * 5
            ),
            bool(around and around.target in CLOSERS),
            isinstance(cut, Positions) and cut.touching,
        ]
    )


def _letters_in(cut: Numbers) -> int:
    return min(30, sum(map(str.isalpha, "".join(cut.forms[0].texts))))
