"""Cuts that an example suggests, from the text at the edges of its fields."""

import re
from collections.abc import Iterator, Sequence

from synth.split.examples.alignment import Wanted
from synth.split.learner.column import Column
from synth.split.program.cuts import Around, Cut, Delimited, Positions
from synth.split.program.delimiters import CLASSES_OF, GAP, MAX_TEXT, SPACE, Delimiter, Neighbour, neighbours
from synth.split.program.enclosures import CLOSERS, Span
from synth.split.program.interpret import gaps_in
from synth.split.program.lexer import lex
from synth.split.program.targets import CODE, KINDS_OF
from synth.values.letters import classes, shape, tokenize

EDGES_TRIED = 4
MAX_COUNT = 40

_CODE = re.compile(r"([^\s\d]{0,20}+)\d\S{0,40}")
_SIGN = re.compile(r"[^\W\d_]{1,3}(?:[/&][^\W\d_]{1,3})+")
"""A code without digits, such as "c/o"."""


def suggested_cuts(column: Column, goals: Sequence[tuple[str, Wanted]]) -> list[Cut]:
    cuts: list[Cut] = []
    for text, wanted in goals[:3]:
        spans = [span for span in wanted if span]
        # Of the margins, only those with text in them need a cut.
        gaps = [
            (a, b)
            for a, b in gaps_in(text, spans)
            if text[a:b].strip() or (text[:a].strip() and text[b:].strip())
        ]
        half = EDGES_TRIED // 2
        for gap in dict.fromkeys(gaps[:half] + gaps[-half:]):
            cuts += _at_gap(column, text, gap)
        if starts := tuple(start for start, _ in spans if text[:start].strip()):
            cuts.append(Positions(starts))
            cuts += [Positions(starts, touching=True)] * any(_touches(text, at) for at in starts)
        kinds = {(start, end): kind for kind, start, end in lex(text)}
        for span in spans[:MAX_COUNT]:
            cuts += _by_what_it_is(text, span, kinds.get(span))
    return list(dict.fromkeys(cuts))


def _touches(text: str, at: int) -> bool:
    return not (text[at - 1].isspace() or text[at].isspace())


def _by_what_it_is(text: str, span: Span, kind: str | None) -> Iterator[Cut]:
    """Around a value of the field's kind or, for a code, around one of its shape."""
    field = text[span[0] : span[1]]
    for place in ("start", "end", "first", "last"):
        yield from (Around(target, place) for target, kinds in KINDS_OF.items() if kind in kinds)
        if _SIGN.fullmatch(field):
            yield Around(CODE, place, "", shape(field))
        if kind in (None, "identifier") and (code := _CODE.fullmatch(field)):
            for prefix in dict.fromkeys([code[1], ""]):
                yield Around(CODE, place, prefix, shape(field[len(prefix) :]))


def _at_gap(column: Column, text: str, gap: Span) -> Iterator[Cut]:
    start, end = gap
    for constant in _constants(text[start:end], is_first=start == 0, is_last=end == len(text)):
        for guard in dict.fromkeys(["", column.openers] if constant else [""]):
            plain = Delimiter(constant, outside=guard)
            for span in [span for span in plain.find(text) if start <= span[0] and span[1] <= end][:2]:
                for delimiter in _in_context(plain, text, span):
                    yield from _counted(delimiter, text, span)
    yield from (Positions((edge,), _touches(text, edge)) for edge in gap if 0 < edge < len(text))
    yield from (Around(opener, "first") for opener in CLOSERS if opener in text[start:end])


def _constants(gap: str, is_first: bool, is_last: bool) -> list[str]:
    """The whole gap, and the token or two at each end that touches a field."""
    spaced = " " * gap[:1].isspace() + " ".join(gap.split()) + " " * gap[-1:].isspace()
    if not gap.strip():
        return [GAP, SPACE] if len(gap) > 1 else [SPACE] if gap else [""]
    tokens = tokenize(gap)
    found = [spaced, spaced.strip(), ""]
    for side, unwanted in ((0, is_first), (-1, is_last)):
        if not unwanted:
            found += [SPACE] * gap[side].isspace() + [tokens[side], gap.split()[side]]
    # A word that stands alone in the example must not be found inside another, as "to" is in "Boston".
    found = [_with_its_spaces(constant, spaced) for constant in found]
    return [constant for constant in dict.fromkeys(found) if len(constant) <= MAX_TEXT]


def _with_its_spaces(constant: str, gap: str) -> str:
    before = constant[:1].isalnum() and f" {constant}" in gap
    return " " * before + constant + " " * (constant[-1:].isalnum() and f"{constant} " in gap)


def _in_context(plain: Delimiter, text: str, span: Span) -> Iterator[Delimiter]:
    left, right = neighbours(classes(text), [span])[0]
    befores, afters = _classes_with(left), _classes_with(right)
    if plain.text:
        yield plain
    if len(plain.text) <= 2:
        for before in befores:
            for after in afters:
                if (before, after) != ("any", "any"):
                    yield Delimiter(plain.text, before, after, plain.outside)


def _classes_with(kind: str) -> list[Neighbour]:
    return ["any", *(name for name, kinds in CLASSES_OF.items() if kind in kinds and "latin" not in name)]


def _counted(delimiter: Delimiter, text: str, span: Span) -> Iterator[Cut]:
    """The occurrence, counted from each end."""
    found = delimiter.find(text)
    head, tail = found.index(span) + 1, len(found) - found.index(span)
    most = 1 if delimiter.has_context else MAX_COUNT
    if head <= most:
        yield Delimited(delimiter, head=head)
    if tail <= most:
        yield Delimited(delimiter, tail=tail)
