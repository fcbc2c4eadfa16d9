from random import Random

import pytest

from training.cells import text_of
from training.columns import generate, labelled
from training.oracle import decisions
from training.templates import Writer, grammar, parse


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
