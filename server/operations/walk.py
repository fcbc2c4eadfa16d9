"""Going through a list's pages, by its next link or its button."""

import os
import re
import weakref
from collections.abc import Callable, Container, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PureWindowsPath
from tempfile import TemporaryFile
from typing import IO
from urllib.parse import urldefrag

import msgspec

from server.fetch.document import Document
from server.fetch.reader import Reader
from server.fetch.render import missing_browser
from server.fetch.walls import NotFound, wall
from server.messages import MAX_PAGES, Page
from server.programs.page import Ending
from server.table import Row
from synth import web
from synth.errors import InputError
from synth.refresh.complaints import complaints
from synth.refresh.profile.hashes import hash_of
from synth.refresh.profile.stored import Subject
from synth.refresh.subject import is_renamed, subject_of
from synth.web.page import short_edition
from synth.web.paging import path_of
from synth.web.program import find_records

PINNED_CHARACTERS = 20
"""A shorter record, such as a bare name or number, may head two pages by chance."""
MOST_NODES_WAITING = 100_000
"""The trees that a Backlog keeps in memory."""

_NUMBER = re.compile(r"\d{1,9}")
_NO_TREE = web.Page()
_CONTAINERS = "main", "table", "ul", "ol", "section", "div"


class Repeat(InputError):
    """A next link led to rows that were read already. Past its end, many a list does that."""


@dataclass
class Opened:
    given: Page
    document: Document
    tree: web.Page

    @property
    def may_grow(self) -> bool:
        """A browser might show more of it. The scripts of a saved page are never run."""
        return self.given.body is None and self.document.may_grow


@dataclass
class Visit:
    """One page of a list, and the rows read from it."""

    first: Opened
    number: int
    """Counted from 1 in each list."""
    address: str
    document: Document
    tree: web.Page
    rows: list[Row]
    problem: InputError | None = None
    """Why it could not be read."""
    next: str | None = None
    """The page that the list goes on with, if that is left unread."""
    has_button: bool = False
    """The list goes on behind a button that is left unpressed."""
    repeated: int = 0
    """How many rows at its top were on an earlier page, and are left out."""
    link: str = ""
    """The address that was followed to it, before any redirect."""
    flaw: str = ""
    """What shows that a page after the first may lack rows or its next link. It follows the page's name."""

    @property
    def ending(self) -> Ending:
        """How a page without rows ends its list."""
        if isinstance(self.problem, Repeat):
            return "repeat"
        if self.problem:
            return "missing" if isinstance(self.problem, NotFound) else "failure"
        return "failure" if self.flaw or wall("", self.document.html) else "empty"

    @property
    def lasting_address(self) -> str:
        return lasting_address(self.first.given) if self.number == 1 else self.address


class Backlog:
    """Visits that wait until the last is read. All but the first few pages wait in a file with no name."""

    def __init__(self) -> None:
        self._visits: list[tuple[Visit, range]] = []
        self._nodes = 0
        self._file: IO[bytes] | None = None

    def append(self, visit: Visit, *, is_needed: bool) -> None:
        """A page that `is_needed` is in use elsewhere, so nothing would be saved by putting it away."""
        self._nodes += len(visit.tree.tags)
        if is_needed or visit.problem or self._nodes <= MOST_NODES_WAITING:
            self._visits.append((visit, range(0)))
            return
        if not self._file:
            self._file = TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        start = self._file.seek(0, os.SEEK_END)
        place = range(start, start + self._file.write(msgspec.msgpack.encode(visit.document)))
        first = Opened(visit.first.given, Document(""), _NO_TREE)
        self._visits.append((replace(visit, first=first, document=first.document, tree=_NO_TREE), place))

    def __getitem__(self, at: int) -> Visit:
        """Of the page that a list began with, a later one that was put away knows only what was given."""
        visit, place = self._visits[at]
        if not place or not self._file:
            return visit
        self._file.seek(place.start)
        document = msgspec.msgpack.decode(self._file.read(len(place)), type=Document)
        tree = web.parse(document.html, document.url)
        first = Opened(visit.first.given, document, tree) if visit.number == 1 else visit.first
        return replace(visit, first=first, document=document, tree=tree)

    def __iter__(self) -> Iterator[Visit]:
        return map(self.__getitem__, range(len(self._visits)))


def lasting_address(page: Page) -> str:
    """An address by which a saved file is found from any folder."""
    is_relative = page.body is not None and not PureWindowsPath(page.address).is_absolute()
    return os.path.abspath(page.address) if is_relative and page.address not in ("", "-") else page.address


def visits(rules: web.WebProgram, opened: Iterable[Opened], reader: Reader, follow: int) -> Iterator[Visit]:
    if not 1 <= follow <= MAX_PAGES:
        raise InputError(f"The number of pages must be from 1 to {MAX_PAGES:,}.")
    walk = _Walk(rules, reader, follow)
    for first in opened:
        if first.given.body is not None or bare(first.document.url) not in walk.followed:
            yield from walk.pages_of(first)


def bare(url: str) -> str:
    """Without its fragment, unless a script routes by that."""
    return url if "#/" in url or "#!" in url else urldefrag(url).url


def is_closed(html: str) -> bool:
    """False if it stops inside its markup. Without a stated length, only that shows a lost connection."""
    text = html[-1_000:].lower()
    if "</html" in text or "</body" in text:
        return True
    text = html.lower()
    openings = ((tag, text.count(f"<{tag}")) for tag in ("html", *_CONTAINERS))
    is_inside = any(opened and opened > text.count(f"</{tag}") for tag, opened in openings)
    return not is_inside and text.rfind("<") <= text.rfind(">")


def complaints_on(rules: web.WebProgram, visit: Visit) -> dict[str, str]:
    """By their hashes."""
    return {hash_of(text): text for text in complaints(visit.tree, find_records(rules.records, visit.tree))}


def flaw_of(rules: web.WebProgram, visit: Visit, usual: Container[str], was_closed: bool) -> str:
    """What shows that a page has failed, or "". `usual` has the hashes of complaints that mean nothing."""
    if was_closed and not is_closed(visit.document.html):
        return "arrived cut short"
    return next(
        (f'says "{text}"' for key, text in complaints_on(rules, visit).items() if key not in usual), ""
    )


def goes_on(rules: web.WebProgram, reader: Reader, before: Visit, gap: Visit, pages: int) -> bool:
    """Whether one of so many pages after `gap` has new rows. Their addresses are guessed by counting on."""
    known = {*before.rows, *web.apply(rules, gap.first.tree)}
    old, new = (
        list(_NUMBER.finditer(url, len(url) - len(path_of(url)))) for url in (before.address, gap.address)
    )
    steps = [(one, int(one[0]) - int(was[0])) for was, one in zip(old, new, strict=False) if was[0] != one[0]]
    if not new:
        return False
    number, step = steps[0] if steps and len(old) == len(new) else (new[-1], 0)
    step = step or (int(number[0]) if int(number[0]) > 2 else 1)  # page 2 may be known by an offset
    for ahead in range(1, pages + 1):
        url = f"{gap.address[: number.start()]}{int(number[0]) + ahead * step}{gap.address[number.end() :]}"
        try:
            document = reader.follow(gap.first.given, url, "Checking that the list ends here")
            if not known.issuperset(web.apply(rules, web.parse(document.html, document.url))):
                return True
        except InputError:
            continue
    return False


def _starts_with(rows: list[Row], before: list[Row]) -> bool:
    """As after "Load more". Scripts may have reworded a column meanwhile, such as a time."""
    if not 0 < len(before) < len(rows):
        return False
    columns = zip(zip(*before, strict=True), zip(*rows[: len(before)], strict=True), strict=True)
    alike = [old == new for old, new in columns if len(set(old)) > 1]
    return 2 * sum(alike) > len(alike)


class _Walk:
    """Follows lists from page to page. No page is read twice, even where two of the lists are one."""

    def __init__(self, rules: web.WebProgram, reader: Reader, follow: int) -> None:
        self.rules, self.reader, self.follow = rules, reader, follow
        self.read: set[str] = set()
        self.followed: set[str] = set()

    def pages_of(self, first: Opened) -> Iterator[Visit]:
        """Up to one that fails or has no rows."""
        rows = web.apply(self.rules, first.tree)
        start = Visit(first, 1, first.given.address, first.document, first.tree, rows)
        contents, before = dict[int, int](), list[Row]()
        with closing(self._onwards(start)) as pages:
            for visit in pages:
                earlier = contents.setdefault(self._content(visit), visit.number) if self.follow > 1 else 1
                repeated = len(before) if _starts_with(visit.rows, before) else self._pinned(start, visit)
                if visit.rows and (earlier < visit.number or repeated == len(visit.rows)):
                    if visit.link:  # where a button does nothing, the list has just ended
                        problem = Repeat(f"It repeats page {earlier:,}.") if earlier < visit.number else None
                        yield replace(
                            visit, address=visit.link, rows=[], problem=problem, next=None, repeated=repeated
                        )
                    return
                flaw = self._flaw(start, visit)
                yield replace(visit, rows=visit.rows[repeated:], repeated=repeated, flaw=flaw)
                before = visit.rows

    def _flaw(self, start: Visit, visit: Visit) -> str:
        """A page with as many rows as the first, and a next link, has lost nothing."""
        if (
            visit is start
            or visit.problem
            or (len(visit.rows) >= len(start.rows) and web.next_page(visit.tree))
        ):
            return ""
        return flaw_of(self.rules, visit, complaints_on(self.rules, start), is_closed(start.document.html))

    def _is_diverted(self, visit: Visit) -> bool:
        """A redirect led to another place in the list, or to another list."""
        asked, got = (path_of(bare(url)) for url in (visit.link, visit.address))
        if not visit.link or asked.rstrip("/") == got.rstrip("/") or bare(visit.address) in self.read:
            return False
        numbers = set(_NUMBER.findall(got))
        is_in_place = numbers.issuperset(_NUMBER.findall(asked)) or str(visit.number) in numbers
        return not is_in_place or is_renamed(self._subject(visit.first.tree), self._subject(visit.tree))

    def _subject(self, tree: web.Page) -> Subject:
        return subject_of(self.rules, tree, ())

    def _content(self, visit: Visit) -> int:
        """Rows that repeat within a page, such as "In stock", do not tell one page from another."""
        are_distinct = len(set(visit.rows)) == len(visit.rows)
        return hash(tuple(visit.rows if are_distinct else self._records(visit)))

    def _pinned(self, start: Visit, visit: Visit) -> int:
        """How many records head both page 1 and this one, as a forum's announcements do.

        Rows alone do not show that, since two records may differ only in what no column holds.
        """
        if visit is start or not visit.rows or visit.rows[:1] != start.rows[:1]:
            return 0
        first, later = self._records(start), self._records(visit)
        if len(set(first)) < len(first):  # in this list, equal records are separate ones
            return 0
        for count, (one, other) in enumerate(zip(first, later, strict=False)):
            if one != other or len(one[0]) < PINNED_CHARACTERS:
                return count
        return min(len(first), len(later))

    def _records(self, visit: Visit) -> list[tuple[str, Row]]:
        """Each row, after all the text of its record."""
        located = web.locate(self.rules, visit.tree)
        texts = [visit.tree.text_between(record.start, record.stop) for record, _ in located]
        return list(zip(texts, visit.rows, strict=True))

    def _onwards(self, visit: Visit) -> Generator[Visit, None, None]:
        """By links, unless page 1 has only a button."""
        while visit.rows or visit.number == 1:
            self.read.add(bare(visit.document.url))
            url = self._link(visit)
            if not url and visit.number == 1 and self._has_button(visit):
                yield from self._by_button(visit)
                return
            if not url or visit.number == self.follow:
                visit.next = url
                break
            yield visit
            self.read.add(bare(url))
            label = f"Reading page {visit.number + 1:,} of up to {self.follow:,}"
            visit = self._after(visit, url, partial(self.reader.follow, visit.first.given, url, label))
            self.followed |= {bare(visit.document.url)} if visit.rows else set()
        yield visit

    def _by_button(self, visit: Visit) -> Iterator[Visit]:
        with closing(self.reader.turn(visit.first.given, visit.document.url)) as turned:
            while self._has_button(visit):
                if visit.number == self.follow or missing_browser():
                    visit.has_button = True
                    break
                yield visit
                # Where the browser shows no button after all, the same page again ends the list.
                visit = self._after(visit, None, partial(next, turned, visit.document))
        yield visit

    def _link(self, visit: Visit) -> str | None:
        url = web.next_page(visit.tree)
        url = url and visit.document.address_of(url)
        return None if not url or bare(url) in self.read else url

    def _has_button(self, visit: Visit) -> bool:
        document = visit.document
        if visit.first.given.body is not None or not visit.rows or document.is_cut_short:
            return False
        if not self.rules.records.selectors:  # the page is one record, not a list
            return False
        from synth.web.paging import more_button, next_button

        is_exhausted = document.rendered and visit.number == 1  # its "Load more" has been pressed already
        page = short_edition(visit.tree)
        return bool(next_button(page) or (not is_exhausted and more_button(page)))

    def _after(self, visit: Visit, url: str | None, get: Callable[[], Document]) -> Visit:
        first, number = visit.first, visit.number + 1
        try:
            document = get()
            tree = web.parse(document.html, document.url)
            visit = Visit(
                first, number, document.url, document, tree, web.apply(self.rules, tree), link=url or ""
            )
            if visit.rows and self._is_diverted(visit):
                raise InputError(f"It redirects to {document.url}, which is not the next page of this list.")
            return visit
        except InputError as problem:
            return Visit(first, number, url or visit.address, Document(""), web.Page(), [], problem, url)
