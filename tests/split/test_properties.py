"""What holds of every column. The columns are generated from seeds."""

from collections import Counter
from itertools import product
from random import Random

import msgspec
import pytest

import synth.split
from synth.errors import InputError
from synth.search import lift_generic, search
from synth.split.learner.column import Column
from synth.split.learner.language import LANGUAGE
from synth.split.program.compiled import FEW_CELLS, run
from synth.split.program.cuts import Around, Delimited
from synth.split.program.delimiters import Delimiter
from synth.split.program.interpret import interpret, locate
from synth.split.program.lexer import lex
from synth.split.program.tree import Field, Split, Unwrap
from tests.split.helpers import fields, learned_columns
from training.cells import text_of
from training.columns import generate
from training.templates import Writer, parse

MARKS = "!#$%&*+,-./:;<=>?@\\^_`|~¦§·•→、，；｜"
KINDS = [
    "int",
    "given",
    "uscity",
    "country",
    "isodate",
    "email",
    "ip",
    "nation",
    "noun",
    "decimal",
    "hms",
    "job",
]


@pytest.fixture(scope="module")
def learned():
    return list(learned_columns(0, 120))


def damaged(cells, chance):
    """Each cell with a few characters dropped, doubled or put in."""
    result = []
    for cell in chance.choices(cells, k=3 * FEW_CELLS):
        chars = list(cell)
        for _ in range(chance.randint(0, 3)):
            at = chance.randint(0, len(chars))
            other = chance.choice([*cell, *' \t\n\u00a0""\'()[],\\-é9', "", "", "", "  "])
            chars[at : at + chance.choice([0, 1, 1, 4])] = other
        result.append("".join(chars))
    return result


def unrelated_columns(mark, chance):
    columns = []
    for _ in range(chance.randint(2, 5)):
        values = [mark]
        while any(mark in value for value in values) or len(set(values)) < 5:
            template = parse(f"{{{chance.choice(KINDS)}}}")[0]
            values = list(map(text_of, Writer(chance).cells(template, 30, inside=True)))
        columns.append(["" if chance.random() < 0.05 else value for value in values])
    return [row for row in zip(*columns, strict=True) if any(row)]


def reads_as_one_value(cell, mark):
    return any(mark in cell[start:end] for _, start, end in lex(cell))


@pytest.mark.parametrize("mark", MARKS)
def test_unrelated_columns_come_back_exactly(mark):
    chance = Random(mark)
    checked = 0
    while checked < 3:
        rows = unrelated_columns(mark, chance)
        cells = [mark.join(row) for row in rows]
        if 2 * sum(reads_as_one_value(cell, mark) for cell in cells) < len(cells):
            assert fields(cells) == rows
            checked += 1


@pytest.mark.parametrize("tight", [False, True])
def test_compiled_and_interpreted_forms_agree(learned, tight, monkeypatch):
    monkeypatch.setattr("synth.split.program.compiled.MANY_CELLS", 0 if tight else 10**9)
    chance = Random(1)
    for column, program in learned:
        cells = column.cells + damaged(column.cells, chance)
        assert run(program.root, cells) == interpret(program.root, cells), str(program)


@pytest.mark.parametrize("count", [100, 3000], ids=["loose", "tight"])
@pytest.mark.parametrize("delimiter", [" -> ", " - ", "; ", " >"])
def test_spaced_delimiters_compile_faithfully(delimiter, count):
    chance = Random(2)
    words = Split(Delimited(Delimiter(" "), 1), (Field(), Field()))
    bracketed = Split(Around("(", "end"), (Field(), Field()))
    pieces = ["a", "b c", "b c", "e(f)", " -", "-", ">", " ", "\u00a0", " (d)", delimiter, delimiter]
    cells = ["".join(chance.choices(pieces, k=chance.randrange(6))) for _ in range(count)]
    for parts in product([Field(), words, bracketed, Unwrap("", " -", Field())], repeat=2):
        root = Split(Delimited(Delimiter(delimiter), 1), parts)
        assert run(root, cells) == interpret(root, cells)


def test_fields_are_separate_stretches_of_their_cell(learned):
    for column, program in learned:
        for cell, row in zip(column.cells, synth.split.apply(program, column.cells)[0], strict=True):
            spans = locate(program.root, cell) or []
            assert [cell[start:end] for start, end in spans] in (list(row), [])
            edges = [edge for span in sorted(spans) if span[0] < span[1] for edge in span]
            assert edges == sorted(edges)


def test_merge_undoes_split(learned):
    rebuilt = 0
    for column, program in learned:
        if not program.names:
            continue
        last = len(program.names) - 1
        rows, misfits = synth.split.apply(program, column.cells)
        assert synth.split.rejoin(program, column.cells, 0, last) == column.cells
        for first in range(last):
            merged = synth.split.rejoin(program, column.cells, first, first + 1)
            assert all(
                row[first] in cell and row[first + 1] in cell for row, cell in zip(rows, merged, strict=True)
            )
        if program.layouts and not misfits:
            assert synth.split.rebuild(program, rows, 0, last) == column.cells
            rebuilt += 1
        elif not program.layouts:
            with pytest.raises(InputError):
                synth.split.rebuild(program, rows, 0, last)
    assert rebuilt > 40


def test_programs_survive_saving(learned):
    for _, program in learned:
        assert msgspec.json.decode(msgspec.json.encode(program), type=synth.split.SplitProgram) == program


def test_the_first_answer_does_not_depend_on_the_limit(learned):
    for column, program in learned[:25]:
        choices = synth.split.learn(column.cells, limit=3)
        assert synth.split.with_layouts(choices[0], column.cells) == program
        assert len(set(choices)) == len(choices) <= 3


def test_a_taught_program_gives_its_example(learned):
    for column, _ in learned[:50]:
        cell, wanted = max(
            zip(column.cells, column.fields(), strict=True), key=lambda row: sum(map(bool, row[1]))
        )
        program = synth.split.learn(column.cells, examples=[(cell, wanted)])[0]
        assert synth.split.apply(program, [cell]) == ([wanted], [])


def test_most_generated_columns_are_split_as_labelled(learned):
    def varying(rows):
        return [values for values in zip(*rows, strict=True) if len(set(values) - {""}) > 1]

    right = []
    for column, program in learned:
        kept = [at for at, truth in enumerate(column.truths) if truth is not None]
        cells, wanted = [column.cells[at] for at in kept], column.fields()
        found = synth.split.apply(program, cells)[0] if program.names else [(cell,) for cell in cells]
        right.append(varying(found) == varying([wanted[at] for at in kept]))
    assert sum(right) >= 0.8 * len(right)


@pytest.mark.parametrize(
    "rule", [rule for rule in LANGUAGE.rules if rule.lifting], ids=lambda rule: rule.head
)
def test_each_lifting_finds_what_the_cross_product_does(rule):
    found = 0
    for seed in range(40):
        column = Column(Counter(generate(seed).cells[:8]))
        states = search(LANGUAGE, column)
        body = [states[symbol] for symbol in rule.body]
        lifted = list(rule.lifting(column, *body))
        assert lifted == list(lift_generic(rule, column, *body))
        found += len(lifted)
    assert found > 100


@pytest.mark.parametrize("seed", range(6))
def test_a_short_path_fills_from_the_left_when_its_levels_share_their_words(seed):
    chance = Random(seed)
    words = [first + second for first in ("Al", "Be", "Co", "Du") for second in ("ma", "ren", "sto", "vik")]
    paths = [chance.choices(words, k=chance.randint(2, 4)) for _ in range(400)]
    assert fields([" > ".join(path) for path in paths]) == [(*path, "", "")[:4] for path in paths]


@pytest.mark.parametrize("mark", ",;|")
def test_a_quoted_field_stays_whole_when_every_row_has_the_delimiter_in_it(mark):
    names = [f"{last}{mark} {first}" for last in ("Smith", "Lee", "Roy") for first in ("Ann", "John", "Mary")]
    rows = [(str(number), name, f"0.{number * 37}") for number, name in enumerate(names, 1)]
    assert fields([f'{number}{mark}"{name}"{mark}{share}' for number, name, share in rows]) == rows
