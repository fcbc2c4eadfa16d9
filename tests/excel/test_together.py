"""One button's result as the input of another."""

import pytest

from tests.excel.shop import goods

TOWNS = [("Town", "Men", "Women"), ("Ayr/North", 5, 6), ("Oban/South", 7, 9), ("Perth/West", 3, 4)]


def under(excel, name):
    """The cells under the one that holds the name."""
    [column] = [list(cells) for cells in zip(*excel.rows(), strict=True) if name in cells]
    assert not any(column[: column.index(name)])
    return column[column.index(name) + 1 :]


def twice(*cells):
    return [cell for cell in cells for _ in range(2)]


@pytest.mark.parametrize(("title", "later"), [([], []), (["Census"], []), (["Census"], ["In thousands"])])
@pytest.mark.parametrize("button", ["split", "merge", "teach"])
def test_what_is_made_from_a_tidied_table_keeps_its_header(excel, button, title, later):
    excel.fill("A1", [*title, ""])
    excel.fill("A4", TOWNS)
    excel.select("A1:C8")
    excel.click("tidy")
    top = 3 if title else 1
    if button == "teach":
        excel.fill(f"F{top}", ["Tag", "AYR-M"])
    select, at, added = {
        "split": (f"A{top + 1}", 2, twice("East")),
        "merge": ("A:B", 2, ["Wick/East Men", "Wick/East Women"]),
        "teach": (f"F{top + 1}", 5, ["WICK-M", "WICK-W"]),
    }[button]
    excel.click(button, select)
    before, name = excel.rows(), excel.rows()[top - 1][at]
    old = under(excel, name)
    assert len(old) == 6 and all(old)
    excel.fill("A8", [("Wick/East", 1, 2)], "Sheet1")
    excel.fill("A2", [*later, ""], "Sheet1")
    excel.click("refresh", f"A{top + 1}")
    assert under(excel, name) == old + added
    assert "none changed" in excel.click("refresh_all") and under(excel, name) == old + added
    excel.click("undo")
    assert excel.rows() == before
    excel.fill("A6", [("Kelso/South", 1, 2)], "Sheet1")
    assert "2 removed" in excel.click("refresh_all")
    excel.click("undo")
    assert excel.rows() == before and not excel.questions


@pytest.mark.parametrize(
    ("typed", "next_row"),
    [("Walnut", "Copper"), ("desk lamp", "watering can"), ("WALNUT DESK LAMP", "COPPER WATERING CAN")],
)
def test_a_part_of_a_pages_column_is_taken_from_every_row(shop, typed, next_row):
    shop.fill("D1", ["Part", typed])
    shop.click("teach", "D2")
    assert under(shop, "Part")[:2] == [typed, next_row]
    shop.serve(goods(1, 2, 3, 4, 5))
    shop.click("refresh", "A2")
    assert under(shop, "Part")[0] == next_row and len(shop.rows()) == 6 and not shop.questions


def test_refresh_after_formula_keeps_the_formulas_without_a_question(split):
    split.click("formula", "B2")
    assert "click Undo" in split.click("another")
    split.fill("A8", ["Gil Hart|00100|Cork|3.5"])
    split.fill("A2", ["Gus Reed|00042|Bern|8.25", "no bars here"])
    assert split.click("refresh", "B2").startswith("1 row updated")
    assert split.click("refresh", "B2").startswith("Nothing to update") and not split.questions
    assert all(split.do(cell, "Formula").startswith("=") for cell in ("B2", "B3", "E7"))
    assert (split.rows()[1][1], split.rows()[7][1]) == ("Gus Reed", "Gil Hart")


def test_refresh_asks_about_only_the_formulas_that_give_another_value(split):
    split.click("formula", "B2")
    split.set("E4", "Formula", "=1+1")
    split.click("refresh", "B2")
    assert len(split.questions) == 1 and " row 4 in" in split.questions[0]


def test_a_split_that_became_formulas_follows_its_page(shop):
    shop.click("split", "B2")
    shop.click("formula", "C2")
    before = shop.rows()
    shop.serve(goods(7, 1, 2, 3, 4, 5))
    shop.click("refresh", "A2")
    assert [row[2] for row in shop.rows()[1:]] == [code[:5] for _, code, _ in goods(7, 1, 2, 3, 4, 5)]
    shop.click("undo")
    assert shop.rows() == before
