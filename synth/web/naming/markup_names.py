"""What a page's markup calls a field: its attributes, the words in its classes, and the icon beside it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from synth.values.letters import LETTER, Pattern
from synth.values.lexicon import kinds_of
from synth.web.fields import ICON_TAGS, WebColumn, is_action, names_holding
from synth.web.naming.value_names import PROSE, by_form, by_known_values, by_sure_form, figures_of, mostly
from synth.web.naming.vocabulary import COUNTS, FIELD_WORDS, FIGURES, ICONS, PHRASES, TEXTS
from synth.web.page import DRAWING, TEXT, Page, cached, word_set
from synth.web.program import Class
from synth.web.records import STYLING, doubt

PROPERTY_NAMES = {
    "headline": "Title",
    "text": "Content",
    "articlebody": "Content",
    "reviewbody": "Review",
    "reviewcount": "Reviews",
    "ratingcount": "Reviews",
    "datepublished": "Date",
    "datecreated": "Date",
    "dateposted": "Date",
    "datemodified": "Updated",
    "addresslocality": "City",
    "addressregion": "Region",
    "contributor": "Author",
    "creator": "Author",
    "hiringorganization": "Company",
    "sku": "SKU",
    "position": "Rank",
    "interactionstatistic": "",
    "userinteractioncount": "",
    "url": "",
    "offers": "",
    "item": "",
    "itemlistelement": "",
}
_EMPTY_WORDS = word_set(
    """item items list text txt content contents inner outer wrapper wrap container box block cell field
    value data info meta metadata detail details card row col column link links label main primary
    secondary body header footer left right top bottom small large normal bold base default element
    component section group span div icon product post entry result article module style styles root grid
    view display line first last muted light dark gray grey red green blue white black minor size font new
    has the and name title names button image more other show select option options attribute count num
    number total percent amount color like active single double half full wide short long middle center
    heading note point pill chip tile panel holder area bar frame layout copy caption strong subtle clear"""
)
"""Words for where a thing is or how it looks. The few that are also fields count only in a class alone."""
_WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
_BUILD_SUFFIX = re.compile(
    r"(?:__|--)[\w-]{5}$(?<![a-z]{5})|[_-]+(?=[A-Za-z_-]*\d|[a-z]*(?:[A-Z][a-z]?){2})[A-Za-z\d]{5,10}_?$"
)
_NAMING = re.compile(
    r"id|slot|data-(?:test.*|qa.*|cy|auto.*|hook|marker|purpose|role|e2e|at|ui|element|component|field)"
)
_ENDINGS = ("title", "name", "heading", "color")
_OWNERS = word_set("product job listing property event course result field item vehicle card post")
"""What follows one of these in a class is a field of it: product-fit."""
_HINT = Pattern(rf"{LETTER}{{3,20}}(?: {LETTER}{{2,12}})?")
_DESCRIBING = ("title", "aria-label", "alt")
_ICON_NAMES = ("class", "name", "data-icon", "data-feather", "data-testid", "aria-labelledby", "src", DRAWING)
_PHRASES, _TEXTS, _COUNTS, _FIGURES = (set(names.values()) for names in (PHRASES, TEXTS, COUNTS, FIGURES))
_BARE = {(word,) for word in FIELD_WORDS}
_LOOSE = ("Category", "Type", "Badge", "Promo", "Subtitle")
"""Sites give such classes to any short fact."""
_MONEY = ("Price", "Rent", "Salary", "Saving", "Installments")
_WHEN = ("Date", "Posted", "Updated", "Deadline", "Released", "Age")


def stated_name(page: Page, column: WebColumn) -> str:
    """The name in an attribute that is there to name a field, or ""."""
    names = (
        page.get(node, "data-label") or page.get(node, "data-th") or _property(page, node)
        for node in column.lineage(page)
    )
    return next(filter(None, names), "").strip(": ")


def _property(page: Page, node: int) -> str:
    """The name in a node's microdata, or "". The `name` of an author is the author."""
    own = page.get(node, "itemprop").partition(" ")[0]
    if own == "name":
        outer = (page.get(other, "itemprop") for other in page.ancestors(node, 5))
        own = next((word for word in outer if word in FIELD_WORDS or PROPERTY_NAMES.get(word.lower())), own)
    return PROPERTY_NAMES.get(own.lower(), " ".join(_WORD.findall(own)).capitalize().removesuffix(" value"))


def class_name(page: Page, column: WebColumn) -> str:
    """The well-known name that ends one of the field's classes, if its values bear it out; or ""."""
    for node in column.lineage(page):
        for words in class_words(page, node):
            telling = [word for word in words if word not in _EMPTY_WORDS]
            last = words[-1] if len(words) == 1 or words[-1] in _ENDINGS else ""
            # In company-name the first word tells, and in job-title the last.
            owner = telling[-1:] if words[-1] != "heading" and telling[-1:] == [*words[-2:-1]] else []
            for word in ("".join(words[-2:]), *owner, last, *telling[-1:]):
                if name := borne_out(FIELD_WORDS.get(word, ""), column):
                    return (name in _LOOSE and by_known_values(column)) or name
            if telling[-1:] == ["tag"] and page.tags[node] == "a" and column.shape == "words":
                return "Topic"  # too varied for a badge
    return ""


def borne_out(name: str, column: WebColumn) -> str:
    """The name if the values could be such, the one that they show is meant, or ""."""
    if not name:
        return ""
    shape, is_varied = column.shape, 2 * column.distinct > len(column.values)
    numbers = [one for one in figures_of(column) if not one.is_amount] if shape != "words" else []
    is_whole = bool(numbers) and all(
        one.scale or not re.search(r"[.,]\d\d?$|%", one.figure) for one in numbers
    )
    if name in ("Rating", "Stars", "Reviews", "Ratings") and numbers:
        # A rating and its count share their classes.
        if not is_whole:
            return "Rating"
        if any(one.before == "(" for one in numbers):
            return "Reviews"
        if name == "Rating" and any(len(one.digits) > 2 and one.digits != "100" for one in numbers):
            return "Reviews"
    if name in _COUNTS:
        fits = bool(numbers) and (is_whole or name in ("Baths", "Bathrooms", "Rooms"))
    elif name in _MONEY:
        fits = shape in ("amount", "number") or (name != "Price" and _has_digits(column))
    elif name == "Discount":
        fits = mostly(lambda text: "%" in text or (shape == "amount" and text[0] in "-−–"), column.sample)
    elif name in _FIGURES:
        fits = _has_digits(column) and shape != "amount" and column.length < PROSE
        fits &= name != "Age" or shape == "number" or by_sure_form(column) in ("Posted", "Duration")
        if name in ("Time", "Duration") and by_form(column) in ("Date", "Time", "Duration"):
            return by_form(column)
    elif name in _PHRASES or name in _TEXTS:
        fits = shape in ("words", "coded") or (
            name in ("Title", "Name", "Address", "Variant") and shape == "measure"
        )
        fits &= is_varied or name not in ("Title", "Message")
        fits &= name != "Country" or not any(", " in text for text in column.sample)
        fits &= column.length > 20 or name != "Summary"
        fits &= name != "Credit" or by_form(column) != "Web address"
        fits &= name != "Colour" or any("Colour" in names_holding(text) for text in column.sample)
        fits &= name in _TEXTS or name in ("Title", "Name") or column.length < PROSE or _is_series(column)
    elif (
        name == "Badge" and shape == "words" and (column.separator or (is_varied and len(column.values) > 4))
    ):
        return "Tags" if column.separator else ""
    else:
        fits = shape not in ("number", "amount") or name != "Badge"
    if name == "Date" and all(text.isdecimal() and len(text) < 5 for text in column.sample):
        return "Day" if column.length < 3 else "Year"
    if fits and name not in (*_WHEN, "Title", "Name") and shape != "number" and by_form(column) == "Date":
        return name if name in ("Delivery", "Shipping") else "Date"
    if fits and name in _PHRASES and name not in ("Title", "Name") and by_form(column) == "Time":
        return "Time"
    return name if fits else ""


def _has_digits(column: WebColumn) -> bool:
    return mostly(lambda text: any(map(str.isdigit, text)), column.sample, 0.5)


def _is_series(column: WebColumn) -> bool:
    return mostly(
        lambda text: 8 * text.count(",") > text.count(" ") > 0 and text[-1] != ".", column.sample, 0.5
    )


def icon_name(page: Page, column: WebColumn) -> str:
    """A name from the icon before the field, or from a tooltip; or ""."""
    return next(filter(None, _icon_names(page, column)), "")


def _icon_names(page: Page, column: WebColumn) -> Iterator[str]:
    icons = _icons(page, column)
    for icon in icons:
        names = " ".join(page.get(icon, name)[-60:] for name in _ICON_NAMES)
        for word in map(str.lower, _WORD.findall(names)):
            yield borne_out(ICONS.get(word) or FIELD_WORDS.get(word, "") * (word not in _EMPTY_WORDS), column)
    for node in (*icons, *column.lineage(page)[:2]):
        for hint in filter(_HINT.fullmatch, (page.get(node, name) for name in _DESCRIBING)):
            first = hint.split()[0].lower()
            yield borne_out(FIELD_WORDS.get(first) or ICONS.get(first, ""), column)
            yield hint if column.shape == "number" and not is_action(hint) else ""


def _icons(page: Page, column: WebColumn) -> list[int]:
    """The elements without text just before a value, inside its record."""
    first = next(iter(column.nodes.values()))
    stop = (page.leaves_in(first, page.ends[first]) or [first])[0]
    before = page.leaves_in(max(stop - 6, 0), stop)
    holder = page.parents[column.lineage(page)[-1]] if first != stop else page.parents[first]
    return [
        other
        for other in range(max(stop - 5, holder + 1, column.record + 1, *before[-1:]), stop)
        if page.tags[other] in ICON_TAGS
        and page.ends[other] <= stop
        and (other > column.lineage(page)[-1] or page.parents[other] == holder)
        and not page.leaves_in(other, page.ends[other])
    ]


def suggested_name(page: Page, column: WebColumn) -> str:
    """A name from any word in the classes of the field and around it, or ""."""
    return next(filter(None, _suggestions(page, column)), "")


def _suggestions(page: Page, column: WebColumn) -> Iterator[str]:
    lineage = column.lineage(page)
    for node in lineage[:2]:
        for words in class_words(page, node) if column.slot.tag != TEXT else ():
            yield borne_out(_known_part(words[-1]), column) or _own_word(words)
    near = (one for one in page.ancestors(lineage[0], 2) if len(page.leaves_in(one, page.ends[one])) < 4)
    for node in (*lineage, *(one for one in near if one > column.record)):
        words = [
            word for own in class_words(page, node) for word in reversed(own) if word not in _EMPTY_WORDS
        ]
        names = (borne_out(FIELD_WORDS.get(word, ""), column) for word in words)
        yield from (name for name in names if name != "Type")


@lru_cache(maxsize=20_000)
def _known_part(word: str) -> str:
    """The name of a well-known word in a run of words: postauthor, pricebox."""
    parts = (part for at in range(2, len(word) - 2) for part in (word[at:], word[:-at]))
    known = (part for part in parts if len(part) > 4 and part in FIELD_WORDS and part not in _EMPTY_WORDS)
    return "" if kinds_of(word) else FIELD_WORDS.get(next(known, ""), "")


def _own_word(words: Sequence[str]) -> str:
    """The last word of a class, if it is a word and follows an owner. Most others are only styles."""
    *before, last = words
    is_word = last not in _EMPTY_WORDS and last not in FIELD_WORDS and _is_noun(last)
    return last if is_word and not _OWNERS.isdisjoint(before[-2:]) else ""


def plain_class(page: Page, column: WebColumn) -> str:
    """The field's class, if it has only one and that is one word; or ""."""
    names = page.classes[column.lineage(page)[0]]
    return names[0] if len(names) == 1 and names[0].isalpha() and names[0].islower() else ""


def noun_name(page: Page, word: str) -> str:
    """The name that a plain class gives, if it is an everyday noun or in the page's heading; or ""."""
    if word in ("no", "nr"):
        return "Number"
    if len(word) < 4 or word in _EMPTY_WORDS or word in FIELD_WORDS:
        return ""
    heading = " ".join(map(page.text, page.by_tag.get("h1", ()))).casefold()
    return word if _is_noun(word) or re.search(rf"\b{word}s?\b", heading) else ""


def _is_noun(word: str) -> bool:
    return "common word" in kinds_of(word) and "colour" not in kinds_of(word)


@cached
def class_words(page: Page, node: int) -> list[Sequence[str]]:
    """The words of each test attribute, id and class of an element, less classes that only style it."""
    own = page.attributes[node]
    names = [re.split(r"\d", own[name] or "")[0] for name in filter(_NAMING.fullmatch, own)]
    names += [name for name in page.classes[node] if _may_name(name)]
    return list(filter(None, map(_words, names)))


@lru_cache(maxsize=20_000)
def _may_name(name: str) -> bool:
    """Whether a class may be more than a style. A built one, such as Card_price__x9Yt1, may."""
    is_utility = doubt(Class(name)) == STYLING and not re.search(r"__|--|[a-z][A-Z][a-z]{2}", name)
    return (not is_utility or _words(name)[:2] in _BARE) and ":" not in name


@lru_cache(maxsize=20_000)
def _words(name: str) -> Sequence[str]:
    return tuple(word.lower() for word in _WORD.findall(_BUILD_SUFFIX.sub("", name[:100])))
