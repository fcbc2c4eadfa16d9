"""Quotes, brackets and loose punctuation around a part's values, which are not data."""

from collections.abc import Collection

from synth.split.learner.column import NEARLY_ALL
from synth.split.learner.signs import signed_numbers
from synth.split.program.enclosures import CLOSERS, enclosed
from synth.split.program.interpret import is_wrapped, unwrapped
from synth.values import holds_amounts

Wrap = tuple[str, str]
"""A prefix and a suffix."""

MAX_WRAPS = 3
SOME = 0.15
"""Enough rows to take off a comma or a semicolon, which never ends or starts a value."""

_PREFIXES = (",", ";", ":", "|", "=", "- ", "– ", "— ", "/ ", ". ", "·", "•", "，", "：", "、")
_SUFFIXES = (",", ";", ":", "|", "=", " -", " –", " —", " /", " @", "~", "·", "•", "，", "：", "、")
HALF_OPEN = (("(", "]"), ("[", ")"))
EMPTY_TAG = ("<", "/>")
_BEFORE_NUMBERS = "$€£¥₹#"
_AFTER_NUMBERS = "%°\"'′″’”.€"
_FIRSTS = frozenset([*CLOSERS, *_BEFORE_NUMBERS, *(prefix[0] for prefix in _PREFIXES)])
_LASTS = frozenset([*CLOSERS.values(), *_AFTER_NUMBERS, *(suffix[-1] for suffix in _SUFFIXES)])


def wraps_of(values: Collection[str]) -> tuple[Wrap, ...]:
    """What to take off these trimmed values, outermost first."""
    wraps: list[Wrap] = []
    filled = list(filter(None, values))
    while filled and len(wraps) < MAX_WRAPS and (wrap := _outermost(filled)):
        wraps.append(wrap)
        filled = [inner for value in filled if (inner := unwrapped(value, *wrap))]
    return tuple(wraps)


def stripped(value: str, wraps: tuple[Wrap, ...]) -> str:
    for wrap in wraps:
        value = unwrapped(value.strip(), *wrap)
    return value


def _outermost(values: list[str]) -> Wrap | None:
    firsts = _FIRSTS.intersection([value[0] for value in values])
    lasts = _LASTS.intersection([value[-1] for value in values])
    if not firsts and not lasts:
        return None
    # A placeholder such as "-" has no wrapping, and says nothing about the others'.
    values = [value for value in values if len(value) > 1 or value.isalnum()] or values
    loose = [(prefix, "") for prefix in _PREFIXES if prefix[0] in firsts]
    loose += [("", suffix) for suffix in _SUFFIXES if suffix[-1] in lasts]
    for wrap in loose:
        share = SOME if "".join(wrap) in (",", ";") else NEARLY_ALL
        if sum(is_wrapped(value, *wrap) for value in values) >= max(share * len(values), min(2, len(values))):
            return wrap
    if all(is_wrapped(value, *EMPTY_TAG) for value in values):
        return EMPTY_TAG
    for opener, closer in HALF_OPEN:
        if all(is_wrapped(value, opener, closer) and _is_range(value[1:-1]) for value in values):
            return opener, closer
    for opener, closer in CLOSERS.items():
        if opener in firsts and closer in lasts and _encloses(values, opener, closer):
            return opener, closer
        is_unclosed = opener in firsts and all(v[0] == opener and closer not in v[1:] for v in values)
        if is_unclosed and not any(signed_numbers(values[:20])):
            return opener, ""
        if closer in lasts and all(value[-1] == closer and opener not in value[:-1] for value in values):
            return "", closer
    if len(firsts) == 1 and all(
        v[0] in firsts and v[0] in _BEFORE_NUMBERS and v[1:].lstrip()[:1].isdigit() for v in values
    ):
        return values[0][0], ""
    if len(lasts) == 1 and all(
        v[-1] in lasts and v[-1] in _AFTER_NUMBERS and v[:-1].rstrip()[-1:].isdigit() for v in values
    ):
        return "", values[0][-1]
    return None


def _is_range(text: str) -> bool:
    return text.count(",") == 1 and set(text).isdisjoint("()[]")


def _encloses(values: list[str], opener: str, closer: str) -> bool:
    wrapped = [value for value in values if is_wrapped(value, opener, closer)]
    # A CSV writer quotes only the fields that need it.
    if not wrapped or (opener not in '"«“„' and len(wrapped) < 0.95 * len(values)):
        return False
    if opener == "(" and len(wrapped) < len(values) and holds_amounts(values):
        return False
    several = sum(closer in value[1:-1] and len(enclosed(value, opener)) > 1 for value in wrapped)
    return several <= (1 - NEARLY_ALL) * len(wrapped)
