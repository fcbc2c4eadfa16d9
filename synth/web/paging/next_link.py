"""Finding the link to a list's next page, in any language."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote

from synth.web.page import Page, cached, cell_at, link, short_edition
from synth.web.paging import words
from synth.web.paging.page_numbers import is_paged, path_of, place_of, steps

# Evidence adds up, and a link needs ENOUGH of it.
ENOUGH = 3.0
DECLARED = 4.0  # rel="next"
SAYS_NEXT = 3.0  # its text or label is the word itself
NAMED_NEXT = 2.0  # its class, id or image
ARROW = 1.5  # also used for "read more" and for the last page
DOUBLED = 0.25  # beside a single arrow, a double one is the last page
FOLLOWS_CURRENT = 2.0  # the number after the one that is not a link, which needs no language at all
IN_SERIES = 1.0  # other page numbers are links too
IN_PAGER = 1.0
NUMBERED_ADDRESS = 1.0
ONE_ON = 3.0  # this page's address with the next number, which needs no language either
ONE_BACK = -2.5  # a few sites number their pages downwards, so the word itself still wins
ELSEWHERE = -5.0  # the next article, month, slide or site
RULED_OUT = -20.0  # disabled, this very page, or back to the start

LONGEST_TEXT = 30

_LAST_NUMBER = re.compile(r"(?<![\d.,])(\d{1,5})\W*$")
_CURRENT = re.compile(r"current|(?<!in)active|selected|\bon\b", re.IGNORECASE)
_COULD_BE_PAGE = re.compile(r"[0-9?]|[Nn]ext|older|[Pp]age|more")
_NUMBER = re.compile(
    r"\W*(?:(?:page|seite|p[áa]gina|strona|sida|страница) )?(\d{1,5})(?: ?[-–] ?\d{1,5})?\W*", re.IGNORECASE
)
_HOST = re.compile(r"https?://(?:[^/?#]*\.)?([^./?#]+\.[^./?#]+)")
_names_forward = lru_cache(maxsize=2_000)(words.NAMED_FORWARD.search)
_names_next = lru_cache(maxsize=2_000)(words.NAMED_NEXT.search)
"""Each record's picture and link have the same classes."""

Evidence = dict[str, float]


def next_page(page: Page) -> str | None:
    """The URL of the list's next page, or None."""
    return _next(short_edition(page))[0]


def pagers(page: Page) -> list[int]:
    """The links to the next page. The list beside one is the page's main list."""
    return _next(page)[1]


@cached
def _next(page: Page) -> tuple[str | None, list[int]]:
    """The next page's URL, and every link with enough evidence that it leads on."""
    found, nodes, urls = defaultdict[str, Evidence](dict), defaultdict[str, list[int]](list), dict[str, str]()
    here = unquote(page.url.partition("#")[0])
    for node, more in _candidates(page):
        url = link(page, node)
        if url and unquote(url.partition("#")[0]) != here and not url.startswith(("mailto:", "tel:")):
            url = urls.setdefault(path_of(url), url)
            found[url] |= more
            nodes[url].append(node)
    for url, step in steps(page.url, found).items():
        found[url]["step"] = {1: ONE_ON, -1: ONE_BACK}.get(step, RULED_OUT * (step < 1))
    totals = {url: sum(found[url].values()) for url in found}
    sure = [url for url in totals if totals[url] >= ENOUGH]
    if not sure:
        return None, []
    best = max(sure, key=totals.__getitem__)
    # Beside a row of numbers, "Next" often jumps to the next ten pages.
    rivals = [url for url in sure if "number" in found[url] and place_of(url).rest == place_of(best).rest]
    links = [node for url in sure for node in nodes[url] if page.tags[node] == "a"]
    return max(rivals, key=totals.__getitem__, default=best), links


def _candidates(page: Page) -> Iterator[tuple[int, Evidence]]:
    """Each link that may lead to the next page, with the evidence for it."""
    for node in page.by_tag.get("link", ()):
        # With a title of its own, it is the next chapter or the next article.
        title = page.get(node, "title").casefold()
        if _is_declared(page, node) and (
            not title or words.NEXT.fullmatch(title) or is_paged(page.get(node, "href"))
        ):
            yield node, {"declared": DECLARED}
    numbered, following = {}, _following_number(page)
    for node in page.by_tag.get("a", ()):
        href = page.attributes[node].get("href")
        if not href or href[0] == "#":
            continue
        # One that is a title, and has no number in its address, leads to the next chapter.
        is_declared = _is_declared(page, node) and (is_paged(href) or len(page.text(node).split()) < 3)
        if is_declared or (page.ends[node] - node <= 10 and _COULD_BE_PAGE.search(href)):
            text = page.text(node).casefold()
            number = len(text) <= LONGEST_TEXT and _NUMBER.fullmatch(text)
            if number:
                numbered[node] = int(number[1])
            if is_declared or (len(text) <= LONGEST_TEXT and not number):
                if (is_declared or _may_lead_on(page, node, text)) and (found := evidence(page, node, text)):
                    yield node, found
                elif following.search(href) and is_paged(href):
                    yield node, context(page, node)
    for node in _after_current(page, numbered):
        nearby = (numbered[other] for other in range(node - 12, node + 12) if other in numbered)
        is_series = any(0 < abs(number - numbered[node]) <= 2 for number in nearby)
        yield node, {"number": FOLLOWS_CURRENT + IN_SERIES * is_series} | context(page, node)
    if node := _second_page(page, numbered):
        yield node, {"number": FOLLOWS_CURRENT} | context(page, node)


def _following_number(page: Page) -> re.Pattern[str]:
    """A pattern for the next page's number in an address. An offset's next cannot be foretold."""
    place = place_of(page.url)
    number = r"\d" if place.is_offset else (place.number or 1) + 1
    return re.compile(rf"{number}(?![^/&.;?#])")


def _is_declared(page: Page, node: int) -> bool:
    return "rel" in page.attributes[node] and "next" in page.get(node, "rel").lower().split()


def _second_page(page: Page, numbered: dict[int, int]) -> int:
    """The link to page 2 where every number is a link and only styling marks the current one; or 0."""
    seconds = [node for node, number in numbered.items() if number == 2]
    if len({page.get(node, "href") for node in seconds}) != 1 or is_paged(page.url):
        return 0  # each long thread in a list has a second page of its own
    node = seconds[0]
    if (found := cell_at(page, node)) and found[0].header_rows and len(found[0].cells(found[1].row)) > 2:
        return 0  # or the only long one has
    row = page.ancestors(node, 2)[-1]
    numbers = [numbered[other] for other in page.tagged("a", row, page.ends[row]) if other in numbered]
    is_whole = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
    is_marked = any(_is_current(page, [other]) for other in range(node - 1, min(page.ends[row], node + 60)))
    texts = [page.text(leaf) for leaf in page.leaves_in(node, page.ends[row])[:20]]
    has_unlinked = sum(map(str.isdecimal, texts)) >= len(numbers)
    is_here = link(page, node).startswith(page.url.partition("?")[0].rstrip("/"))
    is_pager = is_here or "pager" in context(page, node)
    return node if is_whole and is_pager and not (is_marked or has_unlinked) else 0


def _may_lead_on(page: Page, node: int, text: str) -> bool:
    """Whether a link is worth the search for evidence. It is quick, and most links are not."""
    attributes, said = page.attributes[node], text.strip(words.PUNCTUATION)
    if len(said) < len(text) or "_" in said or words.NEXT.fullmatch(said) or words.MORE.fullmatch(said):
        return True
    own = f"{attributes.get('class')}{attributes.get('id')}"
    return not text or "next" in (own + page.get(page.parents[node], "class")).lower()


def evidence(page: Page, node: int, text: str) -> Evidence:
    """The evidence that a link or a button with this case-folded text leads to the next page."""
    said, found = text.strip(words.PUNCTUATION), {}
    if _is_declared(page, node):
        found["declared"] = DECLARED
    is_more = words.MORE.fullmatch(said) and is_paged(page.get(node, "href"))
    if words.NEXT.fullmatch(said) or (is_more and not _is_on_each_record(page, text)):
        found["says"] = SAYS_NEXT
    elif not said or "_" in said:
        found |= _icon_evidence(page, node, text)
    elif text.endswith(("›", "»", "→", ">")) and len(said.split()) < 3:
        found["arrow"] = ARROW  # after a word of a language that is not listed
    names = [page.get(node, name) for name in ("class", "id", "data-testid")]
    if _names_next(" ".join([*names, page.get(page.parents[node], "class")])):
        found["named"] = NAMED_NEXT
    return found and found | context(page, node)


@cached
def _is_on_each_record(page: Page, text: str) -> bool:
    """Whether links with this text lead to several places, as the "More" of each record does."""
    short = (node for node in page.by_tag.get("a", ()) if page.ends[node] - node <= 10)
    return len({page.get(node, "href") for node in short if page.text(node).casefold() == text}) > 2


def _icon_evidence(page: Page, node: int, text: str) -> Evidence:
    """The evidence in a link that has no words: its label, its arrow, or its icon's name."""
    inside, found = [other for other in range(node, page.ends[node]) if page.attributes[other]], {}
    labels = [page.get(other, name) for other in inside for name in ("aria-label", "title", "alt")]
    labels += [page.text(other) for other in inside if other in page.screen_reader_only]
    if any(words.NEXT.fullmatch(label.casefold().strip(words.PUNCTUATION)) for label in labels if label):
        found["says"] = SAYS_NEXT
    if words.ARROWS.fullmatch(text):
        found["arrow"] = ARROW - DOUBLED * (text in words.DOUBLE_ARROWS)
    names = (page.get(other, "class") + " " + page.get(other, "src")[-30:] for other in inside)
    if any(map(_names_forward, names)):
        found["named"] = NAMED_NEXT
    return found


def context(page: Page, node: int) -> Evidence:
    """The evidence in a link's address and the elements around it: a pager, a carousel, or disabled."""
    around, href, found = [node, *page.ancestors(node, 4)], page.get(node, "href"), {}
    names = [" ".join(page.get(other, name) for name in ("class", "id", "aria-label")) for other in around]
    # The nearest name counts: a carousel may well be inside a <div class="page">.
    for name in names:
        if words.NAMED_PAGER.search(name):
            found = {"pager": IN_PAGER}
            break
        if words.NAMED_ELSEWHERE.search(name):
            found = {"elsewhere": ELSEWHERE}
            if not is_paged(href) or "prev" not in name.lower():  # a blog's older posts are its "previous"
                break
    if is_paged(href):
        found["address"] = NUMBERED_ADDRESS
    elif "pager" not in found and _is_other_site(page.url, href):
        found["elsewhere"] = ELSEWHERE
    is_off = "disabled" in page.attributes[node] or page.get(node, "aria-disabled") == "true"
    if is_off or any(map(words.NAMED_DISABLED.search, names[:2])):
        found["elsewhere"] = RULED_OUT
    return found


def _is_other_site(url: str, href: str) -> bool:
    here, there = _HOST.match(url), _HOST.match(href)
    return bool(here and there and here[1] != there[1])


def _after_current(page: Page, numbered: dict[int, int]) -> Iterator[int]:
    """In each row of page numbers, the link after the number that is no link or is marked as current."""
    for node, number in numbered.items():
        leaf = _leaf_before(page, node)
        before = _LAST_NUMBER.search(page.text(leaf)[-20:]) if leaf else None
        if not before or int(before[1]) != number - 1 or page.tags[page.parents[node]] == "sup":
            continue
        around = [other for other in page.ancestors(leaf, 3) if page.ends[other] <= node]
        leads_away = any(link(page, other) not in ("", page.url) for other in around if other in numbered)
        if (_is_current(page, around) or not leads_away) and not (
            _is_current(page, [node]) or _is_calendar(page, node)
        ):
            yield node


def _is_current(page: Page, nodes: list[int]) -> bool:
    return any(
        _CURRENT.search(page.get(node, "class")) or page.get(node, "aria-current") not in ("", "false")
        for node in nodes
    )


def _leaf_before(page: Page, node: int) -> int:
    """The nearest text before a node that is not a separator, or 0."""
    leaves = page.leaves_in(max(node - 12, 0), node)
    return next(
        (
            leaf
            for leaf in reversed(leaves)
            if page.hidden_by[leaf] <= page.hidden_by[node] and any(map(str.isalnum, page.pieces[leaf]))
        ),
        0,
    )


def _is_calendar(page: Page, node: int) -> bool:
    return any(
        "calendar" in (page.get(other, "class") + page.get(other, "id")).lower()
        for other in page.ancestors(node, 4)
        if page.tags[other] in ("table", "td")
    )
