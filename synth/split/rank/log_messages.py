"""A log whose lines all have one message, with different details. Its words line up as fields would."""

import re
from collections import Counter

from synth.split.learner.column import NEARLY_ALL, Column
from synth.split.program.lexer import kind_of

WORDS_APART = 3
"""A message's first word has another constant word within so many."""

_HEADER_ENDS = (":", "]", "-", "|")
_FIELD_MARKS = re.compile(r'[|;="\t]|  | - ')


def opening_word(column: Column) -> str:
    """The word that starts the message on every line, or "" if the column is no such log."""
    least = NEARLY_ALL * len(column.cells)
    stamps = [next((end for kind, _, end in row if kind == "timestamp"), 0) for row in column.lexemes]
    lines = [cell[end:] for cell, end in zip(column.cells, stamps, strict=True) if end]
    counts = Counter(word for line in lines for word in set(line.split()) if word.isalpha())
    constant = {word for word, count in counts.items() if count >= max(2, least) and not word.isupper()}
    line = next((line for line in lines if constant.issubset(line.split())), "")
    words = line.split()
    for at, word in enumerate(words[1:], 1):
        follows_header = words[at - 1].endswith(_HEADER_ENDS) or kind_of(words[at - 1]) == "level"
        if word in constant and follows_header and _runs_on(words[at + 1 :], constant):
            # With only a time before it, the line's details are all that there is to split.
            has_header = any(map(str.isalnum, "".join(words[:at])))
            is_sentence = any(word.isalpha() for word in words[at + 1 :: 2])  # not "epoch 3 loss 0.2"
            return (
                word if has_header and is_sentence and not _FIELD_MARKS.search(message_in(line, word)) else ""
            )
    return ""


def _runs_on(words: list[str], constant: set[str]) -> bool:
    for word in words[:WORDS_APART]:
        if word.endswith(_HEADER_ENDS):
            break
        if word in constant and word.islower():
            return True
    return False


def message_in(text: str, opening: str) -> str:
    at = f" {text}".find(f" {opening} ")
    return text[at:].rstrip() if at >= 0 else ""
