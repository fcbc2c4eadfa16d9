"""Changing a program one cut at a time. Only the part of the tree that the cut is in is learned again."""

import re
from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, takewhile

from msgspec.structs import replace

from synth.errors import InputError
from synth.names import unique
from synth.split.learner.learning import learn
from synth.split.program.compiled import run
from synth.split.program.cuts import Delimited, Items
from synth.split.program.enclosures import BRACKETS, CLOSERS
from synth.split.program.interpret import Row
from synth.split.program.merge import rejoin
from synth.split.program.tree import (
    MAX_NAME,
    Field,
    Node,
    Skip,
    Split,
    SplitProgram,
    Usual,
    children,
    field_count,
    walk,
    with_fields,
    with_node,
)
from synth.split.shapes.rows import is_enclosed
from synth.values.sampling import spread

ROUNDS = 3
"""Times that a row which came out wrong is added to the examples."""
LEARNED_ROWS = 40
"""Rows that a rejoined or corrected part is learned from. The whole sample chooses among the results."""
USUAL_ROWS = 2
"""Rows that stay as they are beside a corrected one, so that the correction does not become the rule."""
SEPARATORS = ",;:|/\\-–—_=@•·.\t\n "

_BETWEEN_FIGURES = re.compile(r"(?<=\d)[A-Za-z×](?=\d)")


def whole(name: str) -> SplitProgram:
    """The program that makes no cut, from which the first can be made."""
    return SplitProgram(Field(), (name[: MAX_NAME // 2],))


def halves(text: str, at: int) -> tuple[str, str]:
    """The values on each side of a cut, less the separator at it and any brackets around either."""
    left, right = text[:at], text[at:]
    if left[-1:] in BRACKETS:
        left, right = left[:-1], text[at - 1 :]
    elif right[:1] in BRACKETS.values():
        left, right = text[: at + 1], right[1:]
    end, start = len(left.rstrip(SEPARATORS)), len(text) - len(right.lstrip(SEPARATORS))
    gap = text[end:start]
    if gap[1:] and gap[-1] in "-." and gap[-2] in " ,;:=|" and text[start : start + 1].isdigit():
        start -= 1  # a sign, or a decimal point
    end += gap.startswith((". ", ".,"))  # an abbreviation
    return _bare(text[:end]), _bare(text[start:])


def _bare(text: str) -> str:
    return text[1:-1].strip() if text[1:] and text[0] in CLOSERS and is_enclosed(text, text[0]) else text


def with_cut(program: SplitProgram, sample: Sequence[str], field: int, text: str, at: int) -> SplitProgram:
    """The program with a field cut in two, as its value `text` is at `at`."""
    if not (pieces := tuple(filter(None, halves(text, at)))) or pieces == (text,):
        raise InputError("There is nothing to cut there. Click inside a value.")
    program = _distinct(program)
    leaf = _leaves(program)[field]
    values = [row[field] for row in run(program.root, sample) if row]
    return _grafted(program, leaf, learn(values, "", [(text, _at_letter(text, at, values) or pieces)])[0])


def _at_letter(text: str, at: int, values: Sequence[str]) -> tuple[str, ...]:
    """The halves, if the cut is beside a letter that parts two figures in every value, as in 120x80."""
    for found in _BETWEEN_FIGURES.finditer(text):
        if at in found.span() and all(found[0] in _BETWEEN_FIGURES.findall(one) for one in values if one):
            return text[: found.start()], text[found.end() :]
    return ()


def joinable(program: SplitProgram, first: int, last: int) -> range:
    """The fields that become one if these two are rejoined. A list is rejoined whole or not at all."""
    node, start = _around(program.root, first, last)
    is_list = isinstance(node, Split) and isinstance(node.cut, Items)
    return range(start, start + field_count(node)) if is_list else range(first, last + 1)


def without_cut(program: SplitProgram, sample: Sequence[str], first: int, last: int) -> SplitProgram:
    """The program with the fields from `first` to `last` as one, and the text between them in it."""
    program = _distinct(program)
    node, start = _around(program.root, first, last)
    texts = [row[start] for row in run(with_node(program.root, node, Field()), sample) if row and row[start]]
    part = SplitProgram(node, program.names[start : start + field_count(node)])
    low, high = first - start, last - start
    wanted = {
        text: (*row[:low], joined, *row[high + 1 :])
        for text, row, joined in zip(texts, run(node, texts), rejoin(part, texts, low, high), strict=True)
        if row
    }
    words = " ".join(program.names[first : last + 1]).split()
    name = " ".join(dict.fromkeys(word for word in words if not word.isdigit()) or words)[: MAX_NAME // 2]
    is_all = high - low + 1 == len(part.names)
    learned = whole(name) if is_all else _giving(wanted, _with_fewer_cuts(part, low, high))
    names = (*program.names[:first], name, *program.names[last + 1 :])
    usual = (*program.usual[:first], Usual(), *program.usual[last + 1 :]) if program.usual else ()
    return SplitProgram(with_node(program.root, node, learned.root), tuple(unique(names)), usual=usual)


def corrected(program: SplitProgram, sample: Sequence[str], rows: Mapping[str, Row]) -> SplitProgram:
    """A program with the same columns that gives these cells these fields, and changes the others least."""
    fitting = {cell: row for cell, row in zip(sample, run(program.root, sample), strict=True) if row}
    others = {cell: row for cell, row in fitting.items() if cell not in rows}
    usual = dict(sorted(others.items(), key=lambda each: each[1].count(""))[:USUAL_ROWS])
    with suppress(InputError):
        recut = _recut(program, sample, {**rows, **usual})
        if _agreeing(recut, {**others, **rows}) == len(others) + len(rows):
            return recut
    for examples in ({**rows, **usual}, rows):
        with suppress(InputError):
            rivals = learn(spread(sample, LEARNED_ROWS), "", list(examples.items()), limit=3)
            return replace(max(rivals, key=lambda each: _agreeing(each, others)), names=program.names)
    raise InputError("No one way of cutting gives that row and the rows that you corrected before.")


def _recut(program: SplitProgram, sample: Sequence[str], rows: Mapping[str, Row]) -> SplitProgram:
    """The program, with only the fields that it gets wrong rejoined and cut afresh, which is quick."""
    pairs = list(zip(run(program.root, list(rows)), rows.values(), strict=True))
    wrong = [at for got, row in pairs for at, value in enumerate(row) if not got or got[at] != value]
    first, last = min(wrong, default=0), max(wrong, default=0)
    joined = _distinct(without_cut(program, sample, first, last))
    texts = [row[first] if row else "" for row in run(joined.root, [*rows, *spread(sample, LEARNED_ROWS)])]
    examples = [(text, row[first : last + 1]) for text, row in zip(texts, rows.values(), strict=False)]
    recut = _grafted(joined, _leaves(joined)[first], learn(texts, "", examples)[0])
    return replace(recut, names=program.names)


def less_fields(program: SplitProgram, dropped: Collection[int]) -> SplitProgram:
    """The program with these fields' text left out."""
    leaves = _leaves(program)
    kept = [at for at in range(len(leaves)) if at not in dropped]
    return SplitProgram(
        with_fields(program.root, (Skip() if at in dropped else leaf for at, leaf in enumerate(leaves))),
        tuple(program.names[at] for at in kept),
        usual=tuple(program.usual[at] for at in kept if program.usual),
    )


def _leaves(program: SplitProgram) -> list[Field]:
    return [node for node, _ in walk(program.root) if isinstance(node, Field)]


def _distinct(program: SplitProgram) -> SplitProgram:
    """The program with no node in two places, since a part is found by identity."""
    return replace(program, root=with_fields(program.root, map(replace, _leaves(program))))


def _around(node: Node, first: int, last: int, start: int = 0) -> tuple[Node, int]:
    """The smallest part that has these fields, and the number of its own first field."""
    at = start
    for child in children(node):
        if at <= first and last < at + field_count(child):
            return _around(child, first, last, at)
        at += field_count(child)
    return node, start


def _grafted(program: SplitProgram, old: Node, new: SplitProgram) -> SplitProgram:
    before = takewhile(lambda node: node is not old, (node for node, _ in walk(program.root)))
    start = sum(isinstance(node, Field) for node in before)
    stop, usual = start + field_count(old), program.usual or (Usual(),) * len(program.names)
    names = unique(new.names, (*program.names[:start], *program.names[stop:]))
    return SplitProgram(
        with_node(program.root, old, new.root),
        (*program.names[:start], *names, *program.names[stop:]),
        usual=(*usual[:start], *(new.usual or (Usual(),) * len(names)), *usual[stop:]),
    )


def _agreeing(program: SplitProgram, wanted: Mapping[str, Row]) -> int:
    return sum(map(tuple.__eq__, wanted.values(), (row or () for row in run(program.root, list(wanted)))))


def _with_fewer_cuts(part: SplitProgram, first: int, last: int) -> list[SplitProgram]:
    """The part, cut only at the delimiters before and after these fields, if it is that simple."""
    node = part.root
    if not (isinstance(node, Split) and isinstance(node.cut, Delimited)):
        return []
    edges = list(accumulate(map(field_count, node.parts), initial=0))
    if first not in edges or last + 1 not in edges:
        return []
    low, high = bisect_right(edges, first) - 1, edges.index(last + 1)
    cut = Delimited(node.cut.delimiter, low, len(node.parts) - high)
    parts = (*node.parts[:low], Field(), *node.parts[high:])
    root = Split(cut, parts, node.looks[: low + 1] + node.looks[high:])
    return [SplitProgram(root, part.names[: first + 1] + part.names[last + 1 :])]


def _giving(wanted: Mapping[str, Row], tried: list[SplitProgram]) -> SplitProgram:
    """The program that gives most texts their wanted fields. Rows that one gets wrong teach the next."""
    texts, shown = list(wanted), sorted(wanted, key=lambda text: wanted[text].count(""))[:1]
    with suppress(InputError):
        for _ in range(ROUNDS if texts else 0):
            if tried:
                rows = zip(texts, run(tried[-1].root, texts), strict=True)
                if not (wrong := [text for text, row in rows if row != wanted[text]]):
                    break
                shown += wrong[:1]
            tried += learn(spread(texts, LEARNED_ROWS), "", [(text, wanted[text]) for text in shown])
    if not tried:
        raise InputError("No way of cutting keeps these two together. Try another reading.")
    return max(tried, key=lambda each: _agreeing(each, wanted))
