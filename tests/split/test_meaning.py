"""A cut never changes what a value means, and a saved program notices rows of another shape."""

from random import Random

import pytest

import colsmith
import synth.split
from tests.split.helpers import fields

LINES = ["Wages", "Office rent", "Postage", "Staff training", "Fuel", "Bank charges", "Repairs"]


@pytest.mark.parametrize("negative", ["({})", "{}-", "-{}"])
@pytest.mark.parametrize("between", [" ", " | ", "\t", ": "])
@pytest.mark.parametrize("currency", ["", "$"])
def test_a_negative_amount_keeps_its_marks(negative, between, currency):
    chance = Random(between + negative)
    amounts = [f"{currency}{chance.uniform(5, 9000):,.2f}" for _ in range(21)]
    amounts[1::3] = map(negative.format, amounts[1::3])
    rows = list(zip(LINES * 3, amounts, strict=True))
    found = fields(list(map(between.join, rows)))
    # A currency sign that starts every amount moves into the column's name.
    assert found in (rows, [(line, amount.removeprefix("$")) for line, amount in rows])


@pytest.mark.parametrize("inside", ["1998", "132", "$4.50"])
def test_brackets_on_every_row_are_wrappers(inside):
    cells = [f"{line} ({inside[:-1]}{n})" for n, line in enumerate(LINES)]
    assert fields(cells)[0] == ("Wages", inside.lstrip("$")[:-1] + "0")


@pytest.mark.parametrize("bound", ["<", ">", "<=", "≥", "~", "< "])
@pytest.mark.parametrize("form", ["{} mg/L", "Lead|{}", "{0}ppm"])
def test_a_bound_on_every_row_survives(bound, form):
    cells = [form.format(f"{bound}0.{n}5") for n in range(1, 7)]
    for program in synth.split.learn(cells, limit=3):
        row = synth.split.apply(program, cells)[0][0]
        assert not row or any(field.startswith(f"{bound}0") for field in row)


@pytest.mark.parametrize("form", ["{}'-{}\"", "{}' -{}\"", "{}-{}kg"])
def test_a_dash_between_numbers_is_no_minus(form):
    cells = [form.format(n * 3, n + 2) for n in range(1, 9)]
    for program in synth.split.learn(cells, limit=3):
        assert not any(field.startswith("-") for field in synth.split.apply(program, cells)[0][0])


def test_no_part_of_a_dotted_code_becomes_a_decimal():
    cells = [f"{n}00.{n}410.0{n}0 {line}" for n, line in enumerate(LINES, 1)]
    for program in synth.split.learn(cells, limit=5):
        assert {"100.1410", "1410.010"}.isdisjoint(synth.split.apply(program, cells)[0][0])


@pytest.mark.parametrize("keys", [("मूल्य", "मात्रा"), ("ราคา", "สินค้า"), ("விலை", "அளவு")])
def test_a_key_keeps_its_marks(keys):
    assert synth.split.learn([f"{keys[0]}={n}; {keys[1]}={n * 7}" for n in range(5)])[0].names == keys


@pytest.mark.parametrize("field", ["{1}", "k{0}={1}"])
def test_more_fields_than_the_limit_are_refused(field):
    cells = [";".join(field.format(n, n * row % 97) for n in range(1050)) for row in range(1, 6)]
    with pytest.raises(colsmith.InputError, match="1,000 fields"):
        colsmith.split(cells)


def test_many_keys_each_get_a_column():
    cells = [";".join(f"k{n}={n * row}" for n in range(150) if n != row) for row in range(1, 6)]
    table = colsmith.split(cells)
    assert (len(table.columns), table.rows[0][:3]) == (150, ("0", "", "2"))


GUESTS = ["Ana Bell", "Raj Kumar Rao"] * 3
VISITS = [f"2026-05-{n + 10} {name} ({n + 2} guests)" for n, name in enumerate(GUESTS)]


@pytest.mark.parametrize("start", ["9 May 2026", "2026-05-30 18:45", "Sat 2026-05-30", "30.05.26 19h"])
def test_a_saved_program_refuses_a_row_of_another_shape(start):
    program = colsmith.split(VISITS).program
    table = colsmith.run(program, [f"{start} Eva Holm (3 guests)", "2026-06-01 Al O'Day-Ng (9 guests)"])
    assert table.misfits == [1]
    assert table.rows == [("", "", ""), ("2026-06-01", "Al O'Day-Ng", "9")]


def test_swapped_fields_are_misfits_and_one_odd_value_is_a_doubt():
    program = colsmith.split([f"K{n}|{line}|{n}.5" for n, line in enumerate(LINES)]).program
    table = colsmith.run(program, ["K8|4.5|Tolls", "K9|Tolls|pending", "K1|Tolls|(4.50)", "K2|Tolls|n/a"])
    assert (table.misfits, table.doubts) == ([1], [2, 4])


def test_a_program_fits_every_row_that_it_was_learned_from():
    cells = [f"{n} {LINES[n % 7]}" for n in range(30_000)]
    cells[17_777] = "17a-2 Fuel"
    table = colsmith.split(cells)
    assert (table.misfits, table.doubts) == ([], [17_778])
    assert colsmith.run(table.program, cells).rows == table.rows


def test_a_taught_rule_drops_no_text_that_its_example_lacked():
    cells = ["Bell, Ana", "Rao, Raj", "Holm, Eva, deceased", "Day, Al", "Ng, Su, moved away"]
    table = colsmith.split(cells, examples={cells[0]: ["Bell", "Ana"]})
    assert "deceased" in table.rows[2][1] or 3 in table.misfits


@pytest.mark.parametrize("fraction", ["½", "3/4"])
@pytest.mark.parametrize("examples", [{}, {"2 cups rice": ["2", "cups", "rice"]}])
def test_a_number_keeps_its_fraction(fraction, examples):
    foods = ["rice", "plain flour", "milk", "sugar", "oats", "warm water", "lentils", "stock"]
    cells = [f"{n} cups {food}" for n, food in zip([2, 3, 4, 2, 6, 5, 2, 3], foods, strict=True)]
    table = colsmith.split([*cells, f"1 {fraction} cups cream", "1 tsp salt"], examples=examples)
    assert table.rows[-2] == (f"1 {fraction}", "cups", "cream")


def test_every_reading_keeps_a_leading_plus():
    cells = [f"+{code} {n}1 5550{n}23" for n, code in enumerate([44, 33, 49, 351, 46, 39], 2)]
    readings = [synth.split.apply(program, cells)[0][0] for program in synth.split.learn(cells, limit=5)]
    assert {row[0][:3] for row in readings if row} == {"+44"}


def test_spaces_part_a_record_whose_longer_fields_are_enclosed():
    rows = [
        (f"gate{n % 3}.example", f"{n} Apr 2025", line, str(200 + n), f"{line} paid, with thanks")
        for n, line in enumerate(["Office rent", "Staff training", "Bank charges", "Fuel"] * 2, 1)
    ]
    assert fields(['{} [{}] "{}" {} "{}"'.format(*row) for row in rows]) == rows


def test_a_whole_number_before_its_extension_is_no_area_code():
    cells = [f"20{n}-555-01{n}4" + f" ext. {30 + n}" * (n % 2) for n in range(9)]
    assert synth.split.learn(cells, "Work phone")[0].names[0] == "Phone number"
