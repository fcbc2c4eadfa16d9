"""What people write where a value is missing."""

import re

from synth.values.letters import Pattern

PLACEHOLDER = (
    r"[-‐‑–—−.…:*†‡?_·•/ ]+|={3,}|[xXF]|\([A-Za-z*-]{1,2}\)|\[[a-z]{1,2}\]"
    r"|#(?:[A-Z/]+0?[!?]|N/?[A-Z]|REF|VALUE|NAME|NUM|NULL|ERROR)"
    r"|(?i:n[./]? ?[ad]\.?|n\.[a-z]\.|nil|nan|null)"
)
"""A pattern for the marks that stand where a value is missing."""

_MISSING = Pattern(
    rf"{PLACEHOLDER}|(?i:tb[acd]|poa|none|unknown|missing|pending|not (?:available|applicable|known))"
)
_STATUS = Pattern(
    r"n[/.]?[ad]\.?|null|none|nil|nan|unknown|tb[acd]|poa|dn[fsq]|missing|pending|absent|free|closed|void|error"
    r"|sold|cancell?ed|postponed|withdrawn|varies|various|negotiable|ongoing|coming soon|un[a-z]+(?:ed|ble)"
    r"|(?:not?|did|see|(?:price )?on|out of|sold) (?!of ).+",
    re.IGNORECASE,
)


def is_missing(text: str) -> bool:
    """Whether the text says only that there is no value: "-", "n/a", "unknown"."""
    return bool(_MISSING.fullmatch(text))


def is_status(text: str) -> bool:
    """Whether these are words that a record has in place of a figure: "Sold out", "DNF", "on request"."""
    return bool(_STATUS.fullmatch(text))
