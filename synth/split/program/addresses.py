"""The street line of an address, which often runs on into its town with no mark between."""

import re
from functools import cache

from synth.split.program.enclosures import Span
from synth.split.program.lexer import STREET_WORDS

ADDRESS = "address"
"""What `Around` calls it."""

KIND = rf"(?:{STREET_WORDS}|loop|row|trl|alley|mews|gardens|expressway|expy|freeway|fwy|turnpike|tpke)\b\.?"
DIRECTION = r"(?:[ns][ew]|[nsew])\b\.?"
# After one such word, "St" starts a town and any other ends the street: "Oak Ave St Paul", "Old Court Rd".
_NAMED = rf"(?:[\w.'-]++ ){{1,5}}?{KIND}(?: (?!st\b){KIND})?"
# These end a street only where no surer word follows, since towns and streets are named after them too.
_LANDMARK = (
    r"(?:[\w.'-]++ ){1,2}?(?:green|grove|hill|walk|parade|view|run|path|pass|ridge|crossing|cove|rise)\b"
)
_SPANISH = r"(?:el camino|camino|calle|avenida|paseo) (?:del? )?(?:l[ao]s? )?[a-z]++"
_NUMBERED = r"(?:[a-z]++ ){0,2}(?:hwy|highway|route|rte|county road) \d{1,4}\b"
UNIT = r",? (?:(?:suite|ste|apt|apartment|unit|flat|floor|room|bldg)\b\.? ?#?|# ?)\w{1,5}\b"
LINE = (
    rf"\d{{1,6}}[a-z]? (?:(?:{DIRECTION}|north|south|east|west) )?"
    rf"(?:{_NUMBERED}|{_NAMED}|{_SPANISH}|broadway\b|{_LANDMARK})"
    rf"(?: {DIRECTION})?(?:{UNIT}){{0,2}}|p\.? ?o\.? box \d+"
)


@cache
def _finder() -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{LINE})(?![\w'-])", re.IGNORECASE)


def addresses(text: str) -> list[Span]:
    """A house number, its street and any flat; or a post office box."""
    return [match.span() for match in _finder().finditer(text)]
