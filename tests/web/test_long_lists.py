"""Lists so long that programs are learned from a short edition of their page."""

import pytest

from synth import web
from synth.web.program import Field, Records, Source, Step, WebProgram
from tests.web.pages import extract

SIZE = 6_000


def card(n, stock="In stock", extra=""):
    return f"<li><a href=/p/{n}>Desk lamp, model {n}</a> <b>${n}.50</b> <i>{stock}</i>{extra}</li>"


def test_every_record_is_a_row():
    found = extract(f"<ul>{''.join(map(card, range(SIZE)))}</ul>")
    assert found["Price"] == [f"${n}.50" for n in range(SIZE)]


@pytest.mark.parametrize("odd", [777, 4_321])
def test_a_value_that_differs_in_one_record_keeps_its_column(odd):
    stocks = ["Sold out" if n == odd else "In stock" for n in range(SIZE)]
    assert stocks in extract(f"<ul>{''.join(map(card, range(SIZE), stocks))}</ul>").values()


def test_an_advertisement_deep_in_the_list_is_no_row():
    cards = [*map(card, range(SIZE))]
    cards.insert(3_333, "<li class=ad><div><p>Buy our other lamps today</p></div></li>")
    assert len(extract(f"<ul>{''.join(cards)}</ul>")["Price"]) == SIZE


def test_the_longer_of_two_long_lists_is_chosen():
    notes = "".join(
        f"<div><h3>A note on lamp {n} and its care</h3><p>Dust it on day {n} and then oil it</p></div>"
        for n in range(700)
    )
    found = extract(f"<div>{notes}</div><ul>{''.join(map(card, range(SIZE)))}</ul>")
    assert {len(column) for column in found.values()} == {SIZE}


@pytest.mark.parametrize("axis", ["child", "descendant"])
@pytest.mark.parametrize(
    ("odd", "wanted"),
    [
        (["<b>x</b>", "<b>y</b>"], ["x", "y"]),
        (["<b>x</b><b>z</b>", ""], ["x", ""]),
        (["", "<b>y</b><b>z</b>"], ["", "y"]),
        (["</li><b>between</b><li hidden>", "<b>y</b>"], ["", "y"]),
        (["<b hidden>x</b>", "<b>y</b>"], ["", "y"]),
    ],
)
def test_as_many_matches_as_records_are_not_taken_for_one_each(axis, odd, wanted):
    assert bold_of([*odd, *["<b>w</b>"] * 200], axis) == [*wanted, *["w"] * 200]


def test_a_grandchild_in_one_record_of_many_is_no_child():
    assert bold_of(["<i><b>x</b></i>", *["<b>w</b>"] * 200], "child") == ["", *["w"] * 200]


def bold_of(items, axis):
    page = web.parse("".join(f"<li>Lamp {item}</li>" for item in items))
    fields = Field("All", (Source(),)), Field("Bold", (Source((Step("b", axis=axis),)),))
    return [bold for _, bold in web.apply(WebProgram(Records(((Step("li"),),)), fields), page)]
