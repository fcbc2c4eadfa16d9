"""What pages hold: each list's program, heading and size, in the order in which they are offered."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from synth.collector import paused
from synth.extract.candidate import ListCandidate, holds_for
from synth.extract.data.lists import data_lists
from synth.extract.one_thing import one_thing
from synth.extract.purpose import Purpose
from synth.extract.ranking import candidates
from synth.web.page import Page, join, short_edition
from synth.web.program import WebProgram, apply, find_records, origin_of
from synth.web.records import ListFinder, heading_of

MOST_LISTS = 200


@dataclass
class PageList:
    """One of the tables and lists of some pages."""

    program: WebProgram
    pages: Sequence[Page]
    is_main: bool
    """It is what the pages are for. Only the first can be, and on a page with no list none is."""
    note: str = ""
    """What the user should know of it."""

    @cached_property
    def heading(self) -> str:
        """What the page calls it, or ""."""
        found = ((page, find_records(self.program.records, page)) for page in self.pages)
        return next((heading_of(page, records) for page, records in found if records), "")

    @cached_property
    def size(self) -> int:
        """How many rows it has."""
        return sum(len(apply(self.program, page)) for page in self.pages)


@paused()
def page_lists(pages: Sequence[Page], limit: int = MOST_LISTS) -> list[PageList]:
    """The pages' lists, best first. For pages that are each about one thing, the first has a row a page."""
    if not pages:
        return []
    if origin_of(pages[0]):
        return [PageList(one.program, pages, not at) for at, one in enumerate(data_lists(pages)[:limit])]
    whole = join(pages)
    finder = ListFinder(short := short_edition(whole))
    found = list(islice(candidates(short, finder), limit))
    if short is not whole and not (found and holds_for(whole, short, found[0])):
        found = list(islice(candidates(whole, finder := ListFinder(whole)), limit))
    programs = [one.program for one in found]
    main = found[0] if found and found[0].purpose.evidence > 0 else None
    has_main = main is not None
    if len(pages) == 1:
        # A list without prices may be the parts of the subject's own box, with the price among them.
        listed = main.records if main and (main.purpose.nature == "goods" or _is_priced(main)) else []
        if thing := one_thing(finder, listed, main.purpose if main else Purpose(), or_second=limit > 1):
            programs.insert(0 if thing.is_main else 1, thing.program)
            has_main = True
    return [PageList(program, pages, has_main and not at) for at, program in enumerate(programs[:limit])]


def _is_priced(found: ListCandidate) -> bool:
    return any(
        2 * len(one.values) > len(found.scope.records) and one.shape == "amount" for one in found.columns
    )


def learn_lists(pages: Sequence[Page], limit: int = 1) -> list[WebProgram]:
    """The programs of `page_lists`, or none if the pages have no main list."""
    found = page_lists(pages, limit)
    return [one.program for one in found] if found and found[0].is_main else []
