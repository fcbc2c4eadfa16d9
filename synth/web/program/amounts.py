"""What saved programs mean by an amount, in the `amount` read and in a `Looks` test. None of it may change.

The currencies that Colsmith knows today are in `values/money.py`.
"""

import re

from synth.web.page import NOWHERE, Page, has_styled_struck, is_styled_struck, tidy
from synth.web.program.selectors import Shape

_CODES = "USD|EUR|GBP|CHF|CAD|AUD|PLN|SEK|Rs|kr|zł|Kč|Ft|lei|руб|грн"
_SIGN = rf"(?:(?:[A-Z]{{1,2}} ?)?\$|[¢-¥₠-₿元円]|(?<![^\W\d])(?:{_CODES})(?![^\W\d]))"
_ANY_SIGN = re.compile(_SIGN)
CENTS = re.compile(rf"[.,]? ?\d\d(?: ?{_SIGN})?")
WHOLE = re.compile(
    rf"(?P<before>{_SIGN} ?)?(?P<digits>\d+(?:(?P<group>[., ])\d{{3}})*) ?(?P<mark>[.,]|{_SIGN})?"
)
_PRICE = re.compile(rf"(?:{_SIGN} ?)?\d(?:[., ]?\d)*(?: ?{_SIGN})?")
_NUMBER = re.compile(r"[-+−(#]?\d[\d.,\s]*[kKM]?\)?")
_DIGIT = re.compile(r"\d")
_LONGEST = 200
_STRIKING = ("del", "s", "strike")


def shape(text: str) -> Shape:
    """The kind of text that a `Looks` test compares. It tells apart fields that are marked up alike."""
    if not text:
        return "blank"
    if _NUMBER.fullmatch(text):
        return "number"
    if len(text) > 32 or not (digit := _DIGIT.search(text)):
        return "words"
    if _ANY_SIGN.search(text):
        return "amount"
    if digit.start() < 2:
        return "measure"
    return "coded" if 6 * len(_DIGIT.findall(text)) >= len(text) else "words"


def amount(page: Page, node: int) -> str:
    """The first price in a node. `$549<sup>00</sup>` is $549.00, not $54900."""
    stop = page.ends[node]
    for leaf in page.leaves_in(node, stop)[1:8]:
        cents = tidy(page.pieces[leaf])
        if page.hidden_by[leaf] <= node and CENTS.fullmatch(cents):
            before = page.text_between(node + 1, leaf)[-_LONGEST:]
            if whole := next((match for match in WHOLE.finditer(before) if match.end() == len(before)), None):
                return _joined(whole, page.text_between(leaf, stop))
    text = page.text(node)
    price = _PRICE.search(text, 0, _LONGEST)
    return price[0] if price else text


def current(page: Page, node: int, record: int) -> int:
    """The node, or if it is or holds a struck-out price, the price beside that; NOWHERE if there is none."""
    around = [other for other in page.ancestors(node, 2) if other > record]
    for struck in (*reversed(around), *range(node, page.ends[node])):
        if _is_struck(page, struck) and page.text(struck):
            break
    else:
        return node
    for holder in [node] if struck > node else [one for one in page.ancestors(struck, 2) if one >= record]:
        other = holder + 1
        while other < page.ends[holder]:
            is_out = other == struck or page.hidden_by[other] == other
            is_whole = not is_out and not other < struck < page.ends[other]
            if is_whole and _PRICE.fullmatch(page.text(other)) and shape(page.text(other)) == "amount":
                return other
            other = page.ends[other] if is_out else other + 1
    return NOWHERE


def has_struck(page: Page) -> bool:
    """Whether `current` could move any node of the page."""
    return not page.by_tag.keys().isdisjoint(_STRIKING) or has_styled_struck(page)


def _is_struck(page: Page, node: int) -> bool:
    own = page.attributes[node]
    return page.tags[node] in _STRIKING or bool(own and is_styled_struck(page, node))


def _joined(whole: re.Match[str], rest: str) -> str:
    cents = CENTS.match(rest)
    tail, mark = cents[0] if cents else "", whole["mark"] or ""
    if tail.startswith((".", ",")):
        mark, tail = tail[0], tail[1:].lstrip()
    elif mark not in (".", ","):
        tail += mark and " " + mark  # 12€99
        sign_is_last = not tail.isdigit()
        mark = "," if whole["group"] == "." or (whole["group"] != "," and sign_is_last) else "."
    return (whole["before"] or "") + whole["digits"] + mark + tail
