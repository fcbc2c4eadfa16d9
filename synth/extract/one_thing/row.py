"""Whether a page is about one thing, and the program for its row."""

from collections.abc import Sequence
from typing import NamedTuple

from synth.extract.one_thing.facts import labelled_facts
from synth.extract.one_thing.prices import is_lowest, shown_price
from synth.extract.one_thing.subject import PageSubject
from synth.extract.one_thing.unlabelled import leading_fields, trailing_fields
from synth.extract.purpose import Purpose
from synth.names import unique
from synth.ranking import score
from synth.values.kinds import rough_kind
from synth.web.page import NOWHERE
from synth.web.program import Field, Record, Records, WebProgram, finished
from synth.web.records import ListFinder, declared, wording

WEIGHTS = {
    "any": -3.0,
    "declared": 3.0,  # its schema.org data is of one thing, which has the title's name
    "open_graph": 1.0,  # shops call their lists products too
    "price": 2.5,
    "price_at_title": 1.0,
    "offered": 2.0,  # it has a button to buy it or to apply
    "facts": 1.2,  # for each, up to three, that is near the title
    "declared_other": -2.5,  # as a list or an article
}
"""A page is about one thing if these add up to more than nothing."""
SECOND = 2.0
"""With this much evidence, the row is offered after a list that the page is for."""
AT_TITLE = 8
"""Texts."""


class OneThing(NamedTuple):
    program: WebProgram
    is_main: bool


class _Claims(NamedTuple):
    """What only a page about one thing has, and a page of a list seldom has two of."""

    is_declared: bool
    has_price: bool
    is_offered: bool

    def outdo(self, rival: Purpose, facts: int) -> bool:
        is_weak = rival.doubts or rival.is_lesser
        if rival.evidence <= 0 or (is_weak and self.has_price):
            return True
        if rival.is_announced and not is_weak:
            return all(self)
        return sum(self) > 1 or ((self.is_declared or self.is_offered) and facts > 2 - rival.is_lesser)


def one_thing(
    finder: ListFinder, listed: Sequence[Record], rival: Purpose, or_second: bool
) -> OneThing | None:
    """The program that gives a page's subject as one row, if that and not the `rival` list is its purpose.

    With `or_second`, it is also given where it is only the next best.
    """
    if finder.content.title == NOWHERE:
        return None
    page, subject = finder.page, PageSubject(finder.content, listed)
    said = declared(page, 1)
    if rival.is_announced and not (subject.thing or or_second):
        return None
    price = shown_price(subject)
    if price == NOWHERE and not subject.thing and wording.DEAD_END.match(page.text(subject.title)):
        return None  # but 404 Main Street is for sale
    features = {
        "any": True,
        "declared": bool(subject.thing),
        "open_graph": said.open_graph in ("product", "product.item", "book", "video.movie"),
        "price": price != NOWHERE,
        "price_at_title": price != NOWHERE and abs(subject.distance(price)) <= AT_TITLE,
        "offered": any(wording.TAKING.match(text) for text in subject.controls()),
        "declared_other": not subject.thing and (said.is_list or said.is_article),
    }
    has_price = (price != NOWHERE and not is_lowest(page, price)) or bool(subject.declared("offers", "price"))
    claims = _Claims(bool(subject.thing), has_price, features["offered"])
    if score(features | {"facts": 3}, WEIGHTS) <= 0 or not (or_second or claims.outdo(rival, facts=3)):
        return None  # and a page of a long list is not searched for labels
    facts = labelled_facts(subject)
    kinds = [rough_kind(fact.value) for fact in facts if fact.is_near]
    is_list = len(set(kinds)) == 1 and "words" not in kinds  # names, each with a figure of one kind
    near = 0 if is_list else min(len(kinds), 3)
    evidence, is_main = score(features | {"facts": near}, WEIGHTS), claims.outdo(rival, near)
    if evidence <= (0 if is_main else SECOND) or not (is_main or or_second):
        return None
    found = [*leading_fields(subject, price, facts), *facts, *trailing_fields(subject)]
    names = unique(fact.name for fact in found)
    fields = [Field(name, (fact.source,)) for name, fact in zip(names, found, strict=True)]
    return OneThing(finished(page, Records(), fields), is_main) if len(fields) > 1 else None
