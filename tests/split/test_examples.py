import pytest

import synth.split
from synth.errors import InputError
from tests.split.helpers import fields

ORDERS = ["Ann Hale #731 (12 kg)", "Bo van Ek #88 (3.5 kg)", "Li Roy #1004 (40 kg)"]


@pytest.mark.parametrize(
    ("cells", "wanted", "last"),
    [
        (ORDERS, ["Ann Hale", "12"], ("Li Roy", "40")),
        (ORDERS, ["Ann", "Hale", "#731", "12 kg"], ("Li", "Roy", "#1004", "40 kg")),
        (ORDERS, ["(12 kg)"], ("(40 kg)",)),
        (["20240115", "20231102"], ["2024", "01", "15"], ("2023", "11", "02")),
        (["a/b/c.txt", "docs/d.md", "x/y/z/e.py"], ["a/b", "c.txt"], ("x/y/z", "e.py")),
        (["Hale, Ann", "Roy, Li", "Ek, Bo, Jr."], ["Hale", "Ann", ""], ("Ek", "Bo", "Jr.")),
        (["Hale, Ann", "Roy, Li"], ["Hale", "Ann", ""], ("Roy", "Li", "")),
        (["0.25g*24粒", "1.5g*100粒"], ["0.25g", "24粒"], ("1.5g", "100粒")),
        (
            ["Ann Lee c/o Bo Ek", "Cy c/o Di van Roy"],
            ["Ann Lee", "c/o", "Bo Ek"],
            ("Cy", "c/o", "Di van Roy"),
        ),
        (["New Zealand", "Costa Rica"], ["New Zealand"], ("Costa Rica",)),
    ],
)
def test_one_example_carries_over(cells, wanted, last):
    rows = fields(cells, examples=[(cells[0], wanted)])
    assert (rows[0], rows[-1]) == (tuple(wanted), last)


@pytest.mark.parametrize(
    ("cell", "wanted", "other", "found"),
    [
        ("Price: $12.50 each", "12.50", "Price: $1,300.00 each", "1,300.00"),
        ("by Ann Hale", "Ann Hale", "by Bo van Ek", "Bo van Ek"),
        ("128 comments", "128", "1 comment", "1"),
        ("Posted on 3 May 2024 by ann", "3 May 2024", "Posted on 17 June 2023 by bo", "17 June 2023"),
    ],
)
def test_a_single_cell_is_enough(cell, wanted, other, found):
    (program,) = synth.split.learn([cell], examples=[(cell, [wanted])])
    assert synth.split.apply(program, [other]) == ([(found,)], [])


def test_a_second_example_settles_which_delimiter():
    cells = ["a-b", "c-d-e", "f-g-h"]
    assert fields(cells, examples=[("a-b", ["a", "b"]), ("c-d-e", ["c-d", "e"])])[2] == ("f-g", "h")
    assert fields(cells, examples=[("a-b", ["a", "b"]), ("c-d-e", ["c", "d-e"])])[2] == ("f", "g-h")


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ([("a-b", ["a", "z"])], '"z" is not part of "a-b"'),
        ([("a-b", ["b", "a"])], "in the cell's order"),
        ([("a-b", ["", ""])], "fill at least one"),
        ([("a-b-c", ["a", "b-c"]), ("a-b-c", ["a-b", "c"])], "No one way"),
    ],
)
def test_an_example_that_cannot_be_met(examples, message):
    with pytest.raises(InputError, match=message):
        synth.split.learn(["a-b", "c-d"], examples=examples)
