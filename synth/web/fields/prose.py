"""Telling running text, with its links, stresses and paragraphs, from fields that are set side by side."""

import re
from collections import Counter, defaultdict

from synth.web.page import BLOCKS, HEADINGS, TEXT, Page, word_set
from synth.web.program import LINE
from synth.web.records import PARAGRAPH

REGULAR = 0.8
"""The share of records that makes something a part of the template."""
FORMATTING = word_set("b i em strong mark u sub sup code font abbr q tt")

_PARAGRAPHS = frozenset({"p", "ul", "ol", "blockquote", "pre"})
_WORDY = re.compile(r"[^\W_]|[★☆✓✔✗✘]")
_STOPS = tuple(".!?,;·|")
_BULLETS = ("•", "·", "|", "/")
_JOINING = ("and", "&")
_COLONS = (":", "：")

Families = list[list[int]]
"""The children of one element in each record."""


def _with_text(page: Page, family: list[int]) -> list[int]:
    hidden_by, ends = page.hidden_by, page.ends
    return [node for node in family if hidden_by[node] != node and page.leaves_in(node, ends[node])]


def _lines(page: Page, family: list[int]) -> list[list[int]]:
    lines = [list[int]()]
    for node in family:
        tag, size = page.tags[node], page.ends[node] - node
        if (
            tag in BLOCKS
            or (tag in ("i", "svg") and size == 1)
            or (size == 2 and page.text(node) in _BULLETS)
        ):
            lines.append([])  # an icon or a bullet starts a field as surely as a new line does
        else:
            lines[-1].append(node)
    return [_with_text(page, line) for line in lines if len(line) > 1]


def find_markup(page: Page, families: Families, varying: set[int]) -> set[int]:
    """Inline elements that only stress or link words. `varying` are the bare texts, less any labels."""
    kinds = defaultdict[tuple[str, tuple[str, ...], str], list[int]](list)
    owners = {}
    for number, family in enumerate(families):
        for line in _lines(page, family):
            texts = [at for at, node in enumerate(line) if node in varying]
            for at, node in enumerate(line if texts else ()):
                if page.tags[node] != TEXT:
                    place = "first" if at == 0 else "amid" if texts[0] < at < texts[-1] else "edge"
                    if place == "amid" and page.tags[node] == "a" and page.text_before(node) in _JOINING:
                        place = "edge"  # the last of a series, and not a link in a sentence
                    kinds[page.tags[node], page.classes[node][:1], place].append(node)
                    owners[node] = number
    irregular = {
        kind: nodes
        for kind, nodes in kinds.items()
        if not _is_regular(page, nodes, len({owners[node] for node in nodes}), len(families))
    }
    amid = {(tag, names) for tag, names, place in irregular if place == "amid"}
    markup, has_fields = (
        set[int](),
        any(place == "amid" and (tag, names, place) not in irregular for tag, names, place in kinds),
    )
    for (tag, names, place), nodes in kinds.items():
        if (tag, names, place) not in irregular:
            is_markup = (tag, names) in amid and tag != "a" and place != "first"
        else:
            is_repeated = len({owners[node] for node in nodes}) < len(nodes)
            is_markup = (
                (tag, names) in amid
                or (tag in FORMATTING and not names and (place != "edge" or not has_fields))
                or (is_repeated and tag != "a")
                or _are_passing_links(page, nodes, len(families))
                or (
                    tag != "a" and not names and all(page.text_after(node).startswith(", ") for node in nodes)
                )
            )
        if is_markup and not _are_labels(page, nodes):
            markup.update(nodes)
    return markup


def _is_regular(page: Page, nodes: list[int], holders: int, size: int) -> bool:
    """Whether the nodes are once in most records, and are not a search term picked out in bold."""
    if holders < REGULAR * size:
        return False
    if len(nodes) > 1.1 * holders:  # a series of links is a field if the same words always lead to it
        firsts = {page.parents[node]: node for node in reversed(nodes)}.values()
        leads = {page.text_before(node) if page.previous(node) > 0 else node for node in firsts}
        return page.tags[nodes[0]] == "a" and len(leads) == 1 < len(firsts)
    terms = {page.text(node).casefold() for node in nodes}
    return len(terms) > max(1, len(nodes) // 4)


def _are_passing_links(page: Page, nodes: list[int], size: int) -> bool:
    """Whether they are words that happen to have a page of their own, in a few records."""
    is_varied = len({page.text(node) for node in nodes}) == len(nodes) > 1
    return page.tags[nodes[0]] == "a" and len(nodes) < 0.2 * size and is_varied


def _are_labels(page: Page, nodes: list[int]) -> bool:
    return all(
        page.text(node).endswith(_COLONS) or page.text_after(node).startswith(_COLONS) for node in nodes
    )


def fixed_texts(bare: dict[int, str], families: Families) -> set[int]:
    """Those of the bare texts that are the template's: separators, labels and units."""
    counts = Counter(text.removesuffix("s") for text in bare.values())
    sizes = {sum(node in bare for node in family) for family in families}
    # Where a record has other words in place of the usual ones, those are a value and not a label.
    least = max(2, len(families) * (1 if len(sizes) == 1 else REGULAR))
    return {
        node
        for node, text in bare.items()
        if not _WORDY.search(text)
        or counts[text.removesuffix("s")] >= (2 if text.endswith(_COLONS) else least)
    }


def is_prose(page: Page, families: Families, varying: set[int], markup: set[int]) -> bool:
    """Whether, besides text and its markup, there are only paragraphs and quotations."""
    if _are_replies(page, families):
        return True
    if not markup:
        if are_paragraphs(page, families):
            return True
        lines = [[page.text(node) for node in family if node in varying] for family in families]
        if not varying or not are_lines_of_prose(lines):
            return False
    if _has_regular_lines(page, families):
        return False
    others = Counter(
        (page.tags[node], page.classes[node][:1])
        for family in families
        for node in _with_text(page, family)
        if page.tags[node] != TEXT and node not in markup
    )
    is_long = sum(len(page.text(node)) for node in varying) > 2 * PARAGRAPH * len(families)
    most = (REGULAR if is_long else 0.5) * len(families)
    return all(
        count < most or (not names and tag in _PARAGRAPHS and (count != len(families)))
        for (tag, names), count in others.items()
    )


def _are_replies(page: Page, families: Families) -> bool:
    """Whether they are plain writing, and some quote what was written before."""
    boxes = (node for family in families for node in family if page.tags[node] in ("blockquote", "aside"))
    quotes = {node for node in boxes if page.tagged("blockquote", node, page.ends[node])}
    if not quotes:
        return False
    own = [[node for node in _with_text(page, family) if node not in quotes] for family in families]
    kinds = Counter(kind for nodes in own for kind in {(page.tags[n], page.classes[n][:1]) for n in nodes})
    usual = {kind for kind, count in kinds.items() if 2 * count > len(families)}
    quoting = sum(not quotes.isdisjoint(family) for family in families)
    return bool(usual) and usual <= {(TEXT, ()), ("p", ())} and quoting < len(families)


def are_lines_of_prose(texts: list[list[str]]) -> bool:
    """Whether each record's lines are long, unlabelled and in varying numbers, as in a review."""
    times = Counter(map(len, texts)).most_common(1)[0][1]
    lines = [line for own in texts for line in own]
    labelled = sum(":" in line[:20] for line in lines)
    longest = sum(max(map(len, own), default=0) for own in texts)
    return times < 0.7 * len(texts) and labelled < 0.3 * len(lines) and longest > PARAGRAPH * len(texts)


def _has_regular_lines(page: Page, families: Families) -> bool:
    breaks = Counter(sum(page.tags[node] == "br" for node in family) for family in families)
    count, times = breaks.most_common(1)[0]
    return count > 0 and times >= 0.7 * len(families)


def are_paragraphs(page: Page, families: Families) -> bool:
    """Whether they are mostly unnamed paragraphs, in varying numbers, with no regular field among them."""
    if not any(
        page.tags[node] == "p" and not page.classes[node] for family in families[:5] for node in family
    ):
        return False
    families = [shown for family in families if (shown := _with_text(page, family))]
    kinds = Counter(
        kind for family in families for kind in {(page.tags[node], page.classes[node][:1]) for node in family}
    )
    plain = [
        [node for node in family if page.tags[node] in _PARAGRAPHS and not page.classes[node]]
        for family in families
    ]
    if len(set(map(len, families))) < 2:
        return False
    if any(
        count >= 0.6 * len(families) and (names or tag not in _PARAGRAPHS)
        for (tag, names), count in kinds.items()
    ):
        return False
    firsts = [own[0] for own in plain if own]
    opens_with_field = sum(page.tags[node + 1] != TEXT for node in firsts) >= REGULAR * len(firsts)
    if opens_with_field:
        return False
    is_free = len(set(map(len, plain))) > 3  # a template with optional lines has only a few sizes
    return sum(len(page.text(node)) for node in firsts) > PARAGRAPH * len(firsts) / (1 + is_free)


def separator_for(tag: str, texts: list[str]) -> str:
    """What joins the several values of one field."""
    if tag in ("p", TEXT, LINE, *HEADINGS) and sum(map(len, texts)) > 40 * len(texts):
        return " "
    if 2 * sum(text.endswith(_STOPS) for text in texts) > len(texts):
        return " "
    return "; " if any(", " in text for text in texts) else ", "
