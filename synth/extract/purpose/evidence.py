"""Whether a page is for a list. It is, unless the page has far more to say about something else."""

from itertools import pairwise
from math import log2
from typing import NamedTuple

from synth.extract.purpose.nature import Nature, nature_of
from synth.extract.purpose.placement import INTRODUCTION, LONG, Placement
from synth.web.records import Listing, PageContent

# Evidence is counted in doublings: with 2, a list holds its own against four times as much other text.
NATURES: dict[Nature, float] = {
    "table": 4.0,
    "goods": 2.5,
    "entries": 1.0,
    "teasers": 1.0,
    "blurbs": -0.7,
    "tiles": -1.5,
    "names": -2.0,
}
"""A list of any other nature is never what a page is for."""
ANNOUNCED = 3.0
NAMED = 1.5
DOUBT = -2.0
MOST_DOUBTS = 2
ALONE = 3.5
"""The most that a list gains by having the page to itself, which is more than any one doubt takes."""
LEAST = 0.5
"""What a long list of data has, however much else its page says, unless that is a story."""
IRREGULAR = 2.5
"""A list's mass may be so many times that of its columns."""
BELOW = 0.2
"""What the text below plain data counts for. Shops and directories put essays there for search engines."""
FRAME = 0.03
"""What menus count for, so that a scrap is not taken for the list of a page that has not loaded."""
LARGE_PAGE = 1_500
"""The mass past which a page only has longer menus."""


class Purpose(NamedTuple):
    evidence: float = 0.0
    """Above 0, the page is for this list."""
    nature: Nature = "text"
    doubts: int = 0
    """How many signs there are that it is beside the page's subject."""
    is_announced: bool = False
    """The page counts, sorts or pages it."""
    is_lesser: bool = True
    """It is the lesser part of the page."""
    is_suggested: bool = False
    """Its heading puts it beside the page's subject."""
    is_shop_window: bool = False
    """It is goods, straight under the title."""
    is_later: bool = False
    """It is words under a heading of their own, and nothing says that the page is for them."""

    @property
    def is_plain(self) -> bool:
        """Whether its records are only words."""
        return NATURES.get(self.nature, -1) < 0


def purpose(content: PageContent, listing: Listing, is_recut: bool = False, is_first: bool = True) -> Purpose:
    """`is_recut` says that the same text was refused when it was cut into records in a better way."""
    placement = Placement(content, listing)
    if placement.holds_ingredients:
        return Purpose(ALONE + ANNOUNCED, "table", is_lesser=False)
    nature = nature_of(content.page, listing, placement.records)
    if nature in ("chapters", "names", "tiles") and placement.is_promised:
        nature = "entries"
    is_named = placement.is_named or placement.is_announced
    if nature == "tiles" and len(placement.records) >= LONG and is_named:
        nature = "teasers"
    if nature == "teasers" and placement.has_own_heading and not is_named:
        nature = "blurbs"
    if nature not in NATURES or placement.rules_out(nature):
        return Purpose(nature=nature)
    # A menu stands beside the pager and the count too, and a chapter has a link to the next.
    is_plain = NATURES[nature] < 0
    is_announced = placement.is_promised or (placement.is_announced and not is_plain)
    is_named &= not is_plain or (nature == "blurbs" and not placement.has_own_heading)
    doubts = min(len(placement.doubts) + is_recut + (is_plain and placement.is_one_section), MOST_DOUBTS)
    is_scrap = content.mass(placement.first, placement.last) < INTRODUCTION
    is_leading = placement.before <= INTRODUCTION and placement.doubts in ([], ["aside"])
    is_inset = len(placement.records) < LONG and placement.is_one_section and not is_named
    is_sure = (
        is_announced
        or nature == "goods"
        or not (is_plain or is_scrap or ((doubts or is_inset) and not is_leading))
    )
    size = _relative_size(placement, BELOW if is_sure else 1.0)
    evidence = size + NATURES[nature] + (ANNOUNCED if is_announced else NAMED * is_named) + DOUBT * doubts
    is_long = len(placement.records) >= LONG and listing.columns > 1 and nature != "teasers"
    if is_long and (is_first or is_named) and not (is_plain or doubts or placement.has_story):
        evidence = max(evidence, LEAST)
    return Purpose(
        evidence,
        nature,
        doubts,
        is_announced=is_announced and not doubts,
        is_lesser=size < 0,
        is_suggested=placement.is_aside,
        is_shop_window=nature == "goods" and is_leading and not (doubts or placement.has_own_heading),
        is_later=placement.has_own_heading and not is_announced and nature not in ("goods", "table"),
    )


def _relative_size(placement: Placement, below: float) -> float:
    """How many doublings larger the list is than the rest of its page."""
    content, records, root, listing = placement.content, placement.records, placement.root, placement.listing
    whole = sum(content.mass(record.start, record.stop) for record in records)
    # Unlike sections also fill a page. What is in no column of theirs is so much other text.
    own = min(whole, IRREGULAR * listing.mass * len(records) / len(listing.records))
    gaps = sum(content.own_mass(one.stop, other.first) for one, other in pairwise(records))
    after = content.own_mass(records[-1].stop, placement.stop)
    frame = FRAME * min(content.mass(root, content.page.ends[root]) - whole, LARGE_PAGE)
    rest = max(placement.before + gaps + below * after - INTRODUCTION, 0) + whole - own + frame
    return min(log2(max(own, 1) / max(rest, 0.1)), ALONE)
