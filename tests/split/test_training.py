from random import Random

import pytest

from training.cells import text_of
from training.columns import generate, labelled, variant
from training.oracle import decisions
from training.templates import Writer, grammar, parse
from training.written import for_training, read, written


@pytest.mark.parametrize("kind", [kind for kind, group in grammar().items() if len(group.options) > 12])
def test_every_template_can_be_written(kind):
    writer = Writer(Random(0))
    for template in grammar()[kind].options:
        assert len([text_of(cell) for cell in writer.cells(template, 6)]) == 6


def test_fields_are_marked_where_they_stand():
    template = parse(r"{7-7:>3} \[{'a b}\]<<;|;>>{{1-1}:*2-2+}")[0]
    column = labelled("test", Writer(Random(0)).cells(template, 2), Random(0))
    assert column.cells == ["  7 [a b];11"] * 2
    assert column.fields() == [("7", "a b", "11")] * 2


def test_the_same_seed_gives_the_same_lessons():
    first, second = ([list(decisions(generate(seed), Random(seed))) for seed in range(15)] for _ in range(2))
    assert first == second
    assert {max(decision.progress) for column in first for decision in column} == {0, 1}


def test_a_written_column_has_its_fields_its_gaps_and_its_strays():
    depots, notes = read("@ Depot = Site | Town\n{Quay \\{A\\}} ({Leith})\n{Mill}{}\n! n/a\n\n@ Note\nLate\n")
    assert (depots.names, depots.strays, notes.names) == (["Site", "Town"], ["n/a"], [])
    assert labelled("fixed width", depots.rows, Random(0)).fields() == [("Quay {A}", "Leith"), ("Mill", "")]


def test_every_written_column_names_as_many_fields_as_it_has():
    for column in written():
        if column.names and not column.is_list:
            counts = {sum(number is not None for _, number in row) for row in column.rows}
            assert max(counts) == len(column.names), column.header


def test_a_variant_comes_again_with_its_seed():
    for seed, column in enumerate(for_training()[::60]):
        assert variant(column, Random(seed)) == variant(column, Random(seed))
