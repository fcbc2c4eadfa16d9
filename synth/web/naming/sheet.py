"""The fields of a sheet: its columns, named, and in the order in which a person wants them."""

from itertools import islice

from synth.names import unique
from synth.web.fields import WebColumn
from synth.web.naming.choosing import name_texts
from synth.web.naming.figures import with_unit
from synth.web.naming.header_names import Names
from synth.web.page import Page
from synth.web.program import Class, Field
from synth.web.records import MEANINGFUL, Trimmed, doubt

LONGEST_NAME = 120
RARE = 0.25
"""A column that has no name, and that fewer of the records fill, is a scrap of an odd record."""

_SPARE_NAMES = ("Details", "More details", "Notes")
_UNITLESS = ("Title", "Name", "Posted", "Updated", "Date", "Description")


def fields_of(page: Page, columns: list[WebColumn], trimmed: Trimmed) -> list[Field]:
    """The fields, with the title first and links and images last. A table keeps the order of its own."""
    texts = [column for column in columns if column.is_text]
    links = [column for column in columns if column.read == "link"]
    names, title = name_texts(page, texts, trimmed)
    size = max(len(column.values) for column in texts)
    texts = [column for column, name in names.items() if not _is_scrap(page, column, name, size)]
    if not any(trimmed.headings) and not trimmed.header:
        linked = (one.owner for one in links if one.owner in texts and 10 < one.owner.length < 100)
        title = title or next((column for column in texts if names[column] == "Address"), next(linked, None))
        texts.sort(key=lambda column: column is not title)
    spare = [name for name in _SPARE_NAMES if name not in names.values()]
    for column in texts:
        name = _of_flag(column, names[column]) or names[column]
        if not name and column.cell == 0 and column.shape == "words" and any(trimmed.headings):
            name = "Name" * ("Name" not in names.values())  # the corner of a table is often blank
        name = name or ("Number" if column.shape == "number" else spare.pop(0) if spare else "Details")
        names[column] = (
            name if name in _UNITLESS or column.shape == "words" else with_unit(name, column.values.values())
        )
    images = [column for column in columns if column.read == "image"]
    main = max(
        links,
        key=lambda link: (link.owner is title is not None, bool(link.owner), -_sites(link), link.distinct),
        default=None,
    )
    links.sort(key=lambda link: link is not main)
    names |= {link: _link_name(page, link, names, trimmed.headings, link is main) for link in links}
    # An address that is written out in full takes one column, and not two.
    for link in links:
        owner = link.owner
        if owner in texts[1:] and owner is not title and link.values == owner.values:
            names[link] = names[owner]
            texts.remove(owner)
    kept = texts + links + images
    return list(map(WebColumn.field, kept, unique(names.get(one, "Image")[:LONGEST_NAME] for one in kept)))


def _is_scrap(page: Page, column: WebColumn, name: str, size: int) -> bool:
    filled = len(column.values)
    if column.label or filled >= RARE * size:
        return False
    if name:
        return name == "Badge" and filled == 1
    names = page.classes[column.lineage(page)[0]]
    is_named = len(names) == filled == 1 and doubt(Class(names[0])) <= MEANINGFUL
    return not (column.distinct == 1 < filled or column.slot.is_named or is_named)


def _of_flag(column: WebColumn, name: str) -> str:
    """The name of a column that says one thing of some records, such as "Free cancellation"; or ""."""
    text = column.sample[0].strip("()[]!. ")
    if name not in ("", "Badge") or column.distinct > 1 or column.shape != "words" or not 0 < len(text) <= 30:
        return ""
    if text.count(" ") > 3:
        return name or "Note"  # a sentence makes a poor header
    text = text.capitalize() if text.isupper() or text.islower() else text
    return f"{text} badge" if name and text.count(" ") < 2 else text * (len(column.values) > 1)


def _sites(link: WebColumn) -> int:
    return len({url.partition("//")[2].partition("/")[0] for url in link.sample})


def _wording(page: Page, link: int) -> str:
    """What a link says, if only to a screen reader."""
    spoken = (page.text(leaf) for leaf in page.leaves_in(link, page.ends[link]))
    return page.text(link) or page.get(link, "aria-label") or next(spoken, "")


def _link_name(page: Page, link: WebColumn, names: Names, headings: list[str], is_main: bool) -> str:
    heading = headings[link.cell] if link.cell is not None and link.cell < len(headings) else ""
    is_to_writer = link.owner is not None and names.get(link.owner) in ("User", "Author")
    if is_main and page.parents[link.record] > 0 and (link.owner or not heading) and not is_to_writer:
        return "Link"  # but a whole page's own link is its address
    words = {_wording(page, node) for node in islice(link.nodes.values(), 6)}
    says = words.pop().strip("[]()→»›.+ ")[:30] if len(words) == 1 else ""
    owner = names.get(link.owner) if link.owner else heading or says[:1].upper() + says[1:]
    return f"{owner} link" if owner and "link" not in owner.lower() else owner or "Other link"
