"""What a page's subject costs, as against its former price, an instalment or the price of delivery."""

import re
from collections.abc import Iterator

from synth.extract.one_thing.subject import PageSubject
from synth.values.kinds import LONGEST_FIGURE, rough_kind
from synth.values.money import FIND_CURRENCY
from synth.web.page import NOWHERE, Page, cell_at, is_styled_struck
from synth.web.program import amount

BESIDE = 5
"""Texts between a price and the former one."""

_PER_TIME = re.compile(r"\W*(?:/|per |a )\s*(?:mo|month|wk|week)", re.IGNORECASE)
_OTHER_SUM = re.compile(r"\b(?:save|off|over|above|under|shipping|delivery|or|payments?|spend|up to)\b", re.I)
_FROM = re.compile(r"\b(?:from|starting at|ab|dès|desde|partir de|vanaf)\W+\w{0,3}\W*\d", re.IGNORECASE)
_FORMER = re.compile(r"was|rrp|msrp|list|reg|orig|comp|uvp|statt", re.IGNORECASE)


def shown_price(subject: PageSubject) -> int:
    """The element near the title that has the price, or NOWHERE. The schema.org data settles a doubt."""
    page, due = subject.page, _declared(subject)
    nodes = (node for node in _sums(subject) if not _is_former(page, node))
    return min(
        nodes, key=lambda one: (_digits(amount(page, one)) != due, one < subject.title), default=NOWHERE
    )


def is_lowest(page: Page, price: int) -> bool:
    """Whether it is where prices start from, as over a list of tours."""
    return bool(_FROM.search(f"{page.text_before(price)[-20:]} {page.text(price)}"))


def stated_prices(subject: PageSubject) -> Iterator[int]:
    """Where else the price is written, for a page whose scripts have yet to show it by the title."""
    page, due = subject.page, _declared(subject)
    for node in page.by_tag.get("meta", ()):
        is_price = (page.get(node, "property") or page.get(node, "itemprop")).endswith(
            ("price:amount", "price")
        )
        if is_price and _digits(page.get(node, "content")) and subject.owns(node):
            yield node
    for leaf in page.leaves if due else ():
        if rough_kind(text := page.text(leaf)) == "amount" and _digits(text) == due:
            yield page.parents[leaf]


def former_prices(subject: PageSubject, price: int) -> Iterator[int]:
    page = subject.page
    for node in _sums(subject) if price != NOWHERE else ():
        is_beside = abs(subject.distance(node) - subject.distance(price)) <= BESIDE
        if is_beside and _is_former(page, node) and amount(page, node) != amount(page, price):
            yield node


def _sums(subject: PageSubject) -> list[int]:
    """The elements near the title that each show a sum of money and little else."""
    page, found = subject.page, dict[int, None]()
    for leaf in subject.near:
        if not _digits(page.text(leaf)[:LONGEST_FIGURE]) or subject.is_listed(leaf):
            continue
        around = page.ancestors(leaf, 4)
        sums = {node: amount(page, node) for node in around[:3] if len(page.text(node)) <= LONGEST_FIGURE}
        if not (inner := next((node for node in sums if FIND_CURRENCY.search(sums[node])), 0)):
            continue
        # Its cents may be outside the element that has its sign.
        node = next((node for node in sums if sums[node].startswith(sums[inner] + ".")), inner)
        is_choice = any(page.tags[other] in ("a", "label", "button") for other in around)
        is_instalment = found and _PER_TIME.match(page.text_after(node))
        is_in_column = (place := cell_at(page, node)) and place[0].header_rows and len(place[0].rows) > 2
        if not (is_choice or is_in_column or is_instalment or _OTHER_SUM.search(page.text(node))):
            found[node] = None
    return list(found)


def _is_former(page: Page, node: int) -> bool:
    text = page.text(node)
    around = (other for other in (node, *page.ancestors(node, 3)) if page.text(other) == text)
    is_struck = any(page.tags[one] in ("del", "s", "strike") or is_styled_struck(page, one) for one in around)
    return is_struck or bool(_FORMER.match(text))


def _declared(subject: PageSubject) -> str:
    return _digits(subject.declared("offers", "price") or subject.declared("offers", "lowPrice"))


def _digits(price: str) -> str:
    """A price's digits, less any noughts at its end, so that 1,099.90 and 1099.9 are equal."""
    return re.sub(r"\D", "", price).rstrip("0")
