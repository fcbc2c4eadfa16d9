"""Which constant parts are labels or units, and so take no column."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from synth.split.learner.column import NEARLY_ALL
from synth.split.learner.grow import Tree
from synth.split.program.interpret import gaps_in, locate
from synth.split.program.tree import Field, Label, Node, field_count, walk, with_fields
from synth.values.letters import classes
from synth.values.words import (
    FUNCTION_WORDS,
    HEADER_WORDS,
    LINKING_WORDS,
    NUMBERED_WORDS,
    UNITS,
)

MAX_LABEL = 40
PLACEHOLDERS = ("-", "--", "?", "*", ".")
"""Marks that stand for a missing value, so that a later row may have a real one there."""


class Surroundings(NamedTuple):
    """The usual text on each side of a field, up to its neighbours."""

    before: str
    after: str


def surroundings_of(root: Node, cells: Sequence[str]) -> list[Surroundings]:
    seen: list[Counter[Surroundings]] = [Counter() for _ in range(field_count(root))]
    for cell in cells:
        spans = locate(root, cell) or []
        filled = sorted((span, at) for at, span in enumerate(spans) if span[0] < span[1])
        texts = [cell[start:end] for start, end in gaps_in(cell, spans)]
        for (_, at), (before, after) in zip(filled, pairwise(texts), strict=True):
            seen[at][Surroundings(before[-2 * MAX_LABEL :], after[:MAX_LABEL])] += 1
    return [counts.most_common(1)[0][0] if counts else Surroundings("", "") for counts in seen]


def without_labels(tree: Tree, cells: Sequence[str]) -> Tree:
    """The tree, with each label or unit that never varies taken out of its fields."""
    spellings = list(map(_spellings, tree.fields))
    if len(cells) < 2 or not any(spellings) or all(spellings):
        return tree
    numeric = [False, *map(is_numeric, tree.fields), False]
    fields = [node for node, _ in walk(tree.root) if isinstance(node, Field)]
    # One word before a number may be a value. Several are names, as in "epoch 3 loss 0.2".
    naming = [at for at, texts in enumerate(spellings) if texts and texts[0].isalpha() and numeric[at + 2]]
    leaves: list[Node] = []
    for at, (texts, around) in enumerate(zip(spellings, surroundings_of(tree.root, cells), strict=True)):
        is_name = len(naming) > 1 and at in naming and around.after == " " and not texts[0].isupper()
        is_counted = len(set(map(len, texts))) > 1 and numeric[at] and not around.before.strip()
        is_label = (
            is_name or is_counted or (texts and _is_label(texts[0], around, numeric[at], numeric[at + 2]))
        )
        leaves.append(Label(texts) if is_label and _is_steady(tree.fields, at) else fields[at])
    kept = [values for values, leaf in zip(tree.fields, leaves, strict=True) if isinstance(leaf, Field)]
    return Tree(with_fields(tree.root, iter(leaves)), kept, tree.sites)


def _is_steady(fields: Sequence[Counter[str]], at: int) -> bool:
    """Whether it comes whenever a neighbour does. If not, it tells rows apart, as the b of "5 b" does."""
    neighbours = [*fields[max(0, at - 1) : at], *fields[at + 1 : at + 2]]
    return fields[at].total() >= NEARLY_ALL * min(each.total() for each in neighbours)


def is_one_word(texts: Collection[str]) -> bool:
    """Whether they differ only in case or in number, as "Night" and "nights" do."""
    # Case matters in a short unit, as in MB and Mb.
    one, *more = sorted({text.lower() if len(text) > 3 else text for text in texts}, key=len) or [""]
    if len(one) < 2:
        return len(texts) < 2
    return not more or (len(more) == 1 and more[0] in (one + "s", one + "es", one + "ren", one[:-1] + "ies"))


def _spellings(values: Counter[str]) -> tuple[str, ...]:
    """Those of a constant."""
    is_constant = len(values) <= 4 and values.total() > 1 and is_one_word(values)
    return tuple(sorted(values)) if is_constant and max(map(len, values)) <= MAX_LABEL else ()


def is_numeric(values: Counter[str]) -> bool:
    return 2 * sum(value.lstrip("+-−.")[:1].isdigit() for value in values) > len(values)


def _is_label(text: str, around: Surroundings, after_number: bool, before_number: bool) -> bool:
    """As against a value that happens to be the same on every row, such as a host's name or a year."""
    if not any(map(str.isalnum, text)) and text not in PLACEHOLDERS:
        return True
    if text[0].isdigit() or around.before.rstrip(" \"'").endswith(("=", ":")):
        return False
    mark = around.after.lstrip("\"' ")[:1]
    if mark in ("=", ":", "：") and not around.after.startswith("://"):
        # A constant level or program before a colon is a value, and is all in one case.
        is_key = mark == "=" or text[0].isupper() != text.isupper() or text.lower() in HEADER_WORDS
        return is_key and not any(map(str.isdigit, text))
    return (after_number and _is_unit(text, around)) or _introduces(text, around, before_number)


def _is_unit(text: str, around: Surroundings) -> bool:
    """As in "12 kg", "12 votes", "5x" or "4 out of 5 stars"."""
    first, *more = text.lower().rstrip(".").split() or [text]
    is_word = text.isalpha() and (not around.before or (text.islower() and text.endswith("s")))
    is_phrase = bool(more) and first in FUNCTION_WORDS | {"out", "per"}
    is_known = first in UNITS or classes(text) in ("$", "%", "°")
    return around.before.strip() in ("", "°") and (is_word or is_phrase or is_known)


def _introduces(text: str, around: Surroundings, before_number: bool) -> bool:
    """As in "Week 12", "Row H", "Store #12", "Paid by Ann" or "sent to Bo"."""
    last = (text.lower().rstrip(".").split() or [text])[-1]
    before, after = around.before.strip(), around.after.strip()
    if before_number and after in ("", "."):
        is_glued = not around.after and text.isalpha()
        if is_glued or last in NUMBERED_WORDS | HEADER_WORDS or classes(text) in ("$", "#"):
            return True
    if after == "#" or (text.istitle() and last in NUMBERED_WORDS and around.after == " "):
        return True
    if text.islower() or text.isupper():
        return not before and not after and last in LINKING_WORDS
    return text.istitle() and not before and after in LINKING_WORDS
