"""A page without its footnote marks, so that `4360<sup>1</sup>` is 4360 and `10<sup>6</sup>` is 10⁶."""

import re
from bisect import bisect_left
from dataclasses import replace
from functools import cached_property

from synth.raised import LONGEST_MARK, RAISED_DIGITS, SIGNS, is_power, key_of, note_of, raised
from synth.values.letters import LETTER, Pattern
from synth.values.money import FIND_CURRENCY
from synth.web.page.shortening import abridged
from synth.web.page.tree import BLOCKS, TEXT, Page, tidy

NEAR = 12
"""Nodes on either side of a mark in which its line is looked for."""
FEWEST_CENTS = 50
"""Few pages have so many notes that they do not link to, so such a raised number is a price's cents."""

_ONE = r"\[[^][]{1,18}\]|\((?:\d\d?|[a-z])\)|(?:(?:[Nn]ote )?\d{1,3}(?!\d)|[A-Za-z](?![A-Za-z]))\)?|" + SIGNS
_is_mark = re.compile(rf"(?:(?:{_ONE})[,;– -]*){{1,6}}").fullmatch
_NAMED = re.compile(
    r"(?<![a-z])(?:foot-?note|noteref|endnote|fn(?:ref)?|cite_note|sup(?:er(?:script)?)?)(?![a-z])"
)
_may_be_named = re.compile("note|fn|sup").search
_SUPER = re.compile(r"vertical-align\s*:\s*super")
_TYPED = re.compile(
    rf"(?<=[^\s*†‡\]{RAISED_DIGITS}⁻])"
    rf"(?: ?(?:\[(?:\d{{1,3}}|[a-z])\]|[†‡]|\*{{1,3}}(?!\*)|[{RAISED_DIGITS}]{{1,2}})){{1,3}}\s*$"
)
_TAKES_NO_CENTS = Pattern(rf"\d[.,]\d\d?$|{LETTER}{{4}}$")
_MARK_ENDS = ("]", "*", "†", "‡", *RAISED_DIGITS)
_is_figure = re.compile(r"\D{0,4}\d[\d.,' ]*\d ?(?:%|[^\w\s)\]])?\)?|\d").fullmatch
_is_base = re.compile(r"(?:^|[\s(=×+/-])(?:2|(?<!\d )[a-z])$").search
_is_ordinal = re.compile(r"(?:^|\s)(?:\d\d?|[IVXL]+|[Nn])\.?\0[aeo]$|\d\0o$").search


def without_marks(page: Page, has_super: bool) -> Page:
    """The page less its marks, or itself if it has none. `has_super`: an inline style may raise text."""
    edit = _Edit(page)
    for node in _candidates(page, has_super):
        edit.judge(node)
    text = "".join(page.pieces)
    if any(end in text for end in _MARK_ENDS):
        for leaf in page.leaves:
            if page.pieces[leaf].rstrip().endswith(_MARK_ENDS):
                edit.judge_typed(leaf)
    return edit.result()


def _candidates(page: Page, has_super: bool) -> list[int]:
    """Raised elements, and links within the page that could be marks."""
    nodes = set(page.by_tag.get("sup", ()))
    inward = (
        node for node in page.by_tag.get("a", ()) if (page.attributes[node].get("href") or " ")[0] == "#"
    )
    nodes.update(node for node in inward if _leads_to_note(page, node))
    named = (name for name in page.by_class if _may_be_named(name.lower()) and _NAMED.search(name.lower()))
    nodes.update(node for name in named for node in page.by_class[name])
    if has_super:
        nodes.update(
            node for node, own in enumerate(page.attributes) if _SUPER.search(own.get("style") or "")
        )
    return sorted(node for node in nodes if page.tags[node] not in BLOCKS and page.ends[node] - node < 40)


def _leads_to_note(page: Page, link: int) -> bool:
    address = page.get(link, "href")
    return page.ends[link] - link < 10 and bool(
        page.text(link).startswith(("[", "*", "†", "‡"))
        or page.tags[link + 1 : link + 2] == ["sup"]
        or _NAMED.search(f"{address} {page.get(link, 'role')}".lower())
        or address.lower().startswith("#note")
    )


def _decimal_mark(before: str, after: str) -> str:
    """The mark that raised cents lack: not the one between thousands, and a comma if the sign is last."""
    if grouped := re.search(r"\d([.,])\d{3}$", before):
        return "," if grouped[1] == "." else "."
    return "," if FIND_CURRENCY.match(after) else "."


class _Edit:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.pieces: dict[int, str] = {}
        """The texts that change."""
        self.dropped: list[int] = []
        """The elements that go, in order."""
        self.reached = 0

    @cached_property
    def noted(self) -> set[str]:
        """The marks that open a line of the page which reads as a note."""
        page, keys = self.page, set()
        for leaf in page.leaves:
            text = page.pieces[leaf].strip()
            if text[1:2].isalpha() and text[0].isalpha() and text[:4].lower() not in ("note", "foot"):
                continue
            if page.tags[page.parents[leaf]] == "sup" or (len(text) < 6 and not text.isalnum()):
                text += " " + self._after(leaf)
            if (note := note_of(text[:60])) and note[1][0].isalpha() and not self._before(leaf):
                keys.add(note[0])
        return keys

    @cached_property
    def has_cents(self) -> bool:
        texts = map(self.page.text, self.page.by_tag.get("sup", ()))
        return any(len(one) == 2 and one.isdecimal() and not 10 <= int(one) < FEWEST_CENTS for one in texts)

    def _before(self, node: int) -> str:
        """The text before a node on its line, less the marks that go."""
        page, start = self.page, node
        for other in range(node - 1, max(node - NEAR, 0), -1):
            if page.tags[other] in BLOCKS or (page.tags[other] == TEXT and self._ends_block(other, node)):
                break
            start = other
        texts = (self.pieces.get(one, page.pieces[one]) for one in range(start, node + 1))
        return tidy("".join(texts).removesuffix(page.pieces[node]))

    def _ends_block(self, leaf: int, node: int) -> bool:
        page = self.page
        return any(page.tags[one] in BLOCKS and page.ends[one] <= node for one in page.ancestors(leaf, NEAR))

    def _after(self, node: int) -> str:
        """The next text on a node's line."""
        page = self.page
        for other in range(page.ends[node], min(page.ends[node] + NEAR, len(page.tags))):
            if page.tags[other] in BLOCKS:
                break
            if page.tags[other] == TEXT:
                return "" if self._ends_block(node, other) else page.text(other)
        return ""

    def judge(self, node: int) -> None:
        """Drops a raised or linked element that is a mark, and rewrites a power, a fraction or cents."""
        page = self.page
        if node < self.reached or not 0 < len(text := page.text(node)) <= LONGEST_MARK:
            return
        leaves, before, after = page.leaves_in(node, page.ends[node]), self._before(node), self._after(node)
        is_linked = bool(page.tagged("a", node, page.ends[node]))
        is_noted = text[0] in "[*†‡" or is_linked
        if not before:  # a note's own mark stays, and so does a cell that is only a mark
            if _is_mark(text) and _is_figure(after) and (is_noted or not text.isdigit()):
                self._drop(node)
        elif not is_noted and after[:1] in ("/", "⁄") and text.isdigit():
            self.pieces[leaves[0]] = " " + text  # 1½
        elif not is_noted and self._are_cents(node, before, text, after):
            if before[-1].isdigit():
                self._append(node, _decimal_mark(before, after))
        elif not is_noted and self._is_power(before, text):
            self._drop(node)
            self._append(node, raised(text))
        elif _is_mark(text) and (is_noted or not self._is_spelling(before, text)):
            self._drop(node)

    def _append(self, node: int, text: str) -> None:
        """Adds to the last text before a node."""
        leaf = self.page.leaves[bisect_left(self.page.leaves, node) - 1]
        self.pieces[leaf] = self.pieces.get(leaf, self.page.pieces[leaf]) + text

    def _are_cents(self, node: int, before: str, text: str, after: str) -> bool:
        if not (len(text) == 2 and text.isdecimal()) or _TAKES_NO_CENTS.search(before):
            return False
        is_price = FIND_CURRENCY.search(before[-16:]) or FIND_CURRENCY.match(after) or self.has_cents
        return bool(re.search(r"\d", before) and is_price) and (text not in self.noted or self.has_cents)

    def _is_power(self, before: str, text: str) -> bool:
        """Whether the text is an exponent. After a bare 10 or 2, a number that has a note is a mark."""
        if not is_power(before, text) and not (_is_base(before) and text.isdecimal()):
            return False
        return before not in ("10", "2") or key_of(text) not in self.noted

    def _is_spelling(self, before: str, text: str) -> bool:
        """Whether raised letters belong to the word, as in 1ª, 2ᵉ, Nº and xⁿ."""
        is_usual = _is_ordinal(f"{before}\0{text}") or (text.isalpha() and _is_base(before))
        return bool(is_usual) and key_of(text) not in self.noted

    def _drop(self, node: int) -> None:
        page = self.page
        while page.tags[parent := page.parents[node]] not in BLOCKS and page.children(parent) == [node]:
            node = parent
        self.dropped.append(node)
        self.reached = page.ends[node]
        self.pieces |= dict.fromkeys(page.leaves_in(node, self.reached), "")

    def judge_typed(self, leaf: int) -> None:
        """Drops marks typed after a text. One that may belong to it, as in A*, needs a note on the page."""
        page, text = self.page, self.pieces.get(leaf, self.page.pieces[leaf])
        if not (match := _TYPED.search(text, max(len(text) - 40, 0))) or page.pieces[leaf] != text:
            return
        value, mark = tidy(text[: match.start()]), match[0].strip()
        if is_power(value, mark) or mark[0] in value or page.tags[page.parents[leaf]] in ("code", "pre"):
            return
        first = key_of(re.split(r"(?<=\])| ", mark)[0])
        is_plain = (
            _is_figure(value) and (len(value) > 1 or mark[0] in "[†‡") and not match[0].startswith(" [")
        )
        if is_plain or ((len(value) > 1 or value.isdigit()) and first in self.noted):
            self.pieces[leaf] = text[: match.start()] + " " * text[-1].isspace()

    def result(self) -> Page:
        """The page with the edits made."""
        page = self.page
        if not self.pieces:
            return page
        pieces, kept, start = list(page.pieces), list[int](), 0
        for leaf, text in self.pieces.items():
            pieces[leaf] = text
        for node in self.dropped:
            kept += range(start, node)
            start, last = page.ends[node], kept[-1]
            is_in_text = page.tags[last] == TEXT and page.tags[start : start + 1] == [TEXT]
            if is_in_text and page.parents[last] == page.parents[node] == page.parents[start]:
                pieces[last] += pieces[start]  # the mark had cut one text in two
                start += 1
        kept += range(start, len(page.tags))
        return replace(abridged(replace(page, pieces=pieces), kept), original=page)
