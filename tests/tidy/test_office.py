"""Sheets as offices keep them: remarks, accounts, comparisons, and tables set wherever there was room."""

import random

import pytest

import colsmith
from server.operations.sent_grid import cells_to_format
from server.operations.tidy import tidy
from server.typed import typed_columns
from synth.errors import InputError
from synth.tidy.grid.model import Grid
from tests.tidy.sketch import entries, grid, read

STOCK = [["Shelf", "Pens", "Pads"], ["Top", 4, 9], ["Middle", 6, 2], ["Low", 8, 3]]


def column(table, name):
    return [row[table.columns.index(name)] for row in table.rows]


def numbers(drawing):
    table = tidy([grid(drawing)])
    return typed_columns(table)[table.columns.index("Value")].numbers


@pytest.mark.parametrize("row", range(9))
def test_a_remark_anywhere_is_kept_and_changes_no_value(row):
    for at in range(9):
        rows = [[None] * 9 for _ in range(9)]
        for r, cells in enumerate(STOCK, 2):
            rows[r][2:5] = cells
        if rows[row][at] is not None:
            continue
        rows[row][at] = "ask Dana"
        table = tidy([Grid(rows)])
        everything = [
            *table.above,
            *table.below,
            *table.columns,
            *(cell for one in table.rows for cell in one),
        ]
        assert any("ask Dana" in text for text in everything), (row, at)
        assert column(table, "Value") == ["4", "9", "6", "2", "8", "3"], (row, at)


@pytest.mark.parametrize("gap", ["", "|"])
def test_a_remark_beside_a_row_is_its_footnote(gap):
    table = tidy([grid(f"Shelf|Pens|Pads\nTop|4|9\nMiddle|6|2|{gap}recount\nLow|8|3")])
    assert column(table, "Footnote") == ["", "", "recount", "recount", "", ""]


def test_a_remark_on_the_left_labels_no_rows():
    table = tidy([grid("||Shelf|Pens\n||Top|4\nrecount||Middle|6\n||Low|8")])
    assert entries(table) == ["Top/Pens=4", "Middle/Pens=6", "Low/Pens=8"]
    assert column(table, "Footnote") == ["", "recount", ""]


def test_a_record_with_no_values_goes_to_the_notes():
    table = tidy([grid("Month|Pens\nJan|4\nFeb|\nMar|6\nApr|8")])
    assert (entries(table), table.below) == (["Jan/Pens=4", "Mar/Pens=6", "Apr/Pens=8"], ["A3: Feb"])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("Uma|4,Zed,Bob|6,Cy|8", "Uma Bob Cy"),
        ("Uma|4,Ida|9,Zed,Bob|6,Cy|8,Al,Di|3,Ed|5", "Uma Ida Bob Cy Di Ed"),
        ("Uma|4,Ida|9,Jo|2,Zed,Bob|6,Cy|8,Al,Di|3,Ed|5", "Uma Ida Jo Bob Cy Di Ed"),
        ("Total|14,Sex,Men|6,Women|8", "Total Sex/Men Sex/Women"),
        ("Peru|1412,Sex,Men|605,Women|807", "Peru Sex/Men Sex/Women"),
        ("Peru|5.1,Sex,Men|4,Women|6,Age,Old|3,Young|8", "Peru Sex/Men Sex/Women Age/Old Age/Young"),
    ],
)
def test_a_plain_row_with_no_values_heads_a_section_only_under_a_whole(rows, expected):
    table = tidy([grid("Name|Pens\n" + rows.replace(",", "\n"))])
    assert [entry.partition("/Pens")[0] for entry in entries(table)] == expected.split()


@pytest.mark.parametrize(
    ("names", "figures", "totals"),
    [
        ("Rent|Food|Fuel|Gym", [500, 200, 200, 100], set()),
        ("Food|Fuel|Gym|Rent", [200, 200, 100, 500], set()),
        ("Q1|Q2|Q3|Q4", [1234, 411, 622, 201], set()),
        ("Jan|Feb|Mar|Apr", [411, 622, 201, 1234], set()),
        ("North|South|East", [1234, 612, 622], set()),
        ("Spain|Madrid|Seville|Bilbao", [1234, 411, 622, 201], {"Spain"}),
    ],
)
def test_a_sum_by_chance_is_no_total(names, figures, totals):
    rows = [["Site", *names.split("|")], ["Hull", *figures]]
    for cells, at in ((rows, 1), (list(zip(*rows, strict=True)), 0)):
        assert {row[at] for row in tidy([Grid(cells)]).rows if row[3] == "Yes"} == totals


@pytest.mark.parametrize(
    ("names", "totals"),
    [
        ("Spent|Plan|Variance", set()),
        ("Takings|Wages|Profit", {"Profit"}),
        ("This year|Last year|Change", set()),
        ("Ist|Plan|Abweichung", set()),
        ("Seats|Sold|Empty", set()),
        ("Total in|Total out|Net", {"Net"}),
        ("Pupils|Boys|Girls", {"Pupils"}),
        ("Total|Kept|Remaining", {"Total"}),
    ],
)
def test_the_terms_of_a_subtraction_are_no_totals(names, totals):
    rows = [["Site", *names.split("|")], ["Hull", 450, 300, 150], ["Leek", 920, 610, 310]]
    for cells, at in ((rows, 1), (list(zip(*rows, strict=True)), 0)):
        assert {row[at] for row in tidy([Grid(cells)]).rows if row[3] == "Yes"} == totals


@pytest.mark.parametrize(("rest", "flags"), [("", "No Yes No"), (">Vans|70\n", "Yes No No No")])
def test_a_row_with_only_some_of_its_parts_is_no_total(rest, flags):
    table = tidy([grid(f"Cost|May\nFleet|100\n>of which cars|30\n{rest}Rent|55")])
    assert column(table, "Is total") == flags.split()


def test_what_is_left_after_several_deductions_is_the_total():
    table = tidy([grid("Clerk|Gross|Tax|Pension|Take-home\nAnn|900|180|45|675\nBob|700|120|35|545")])
    assert column(table, "Is total") == ["No", "No", "No", "Yes"] * 2


def test_a_sum_that_nothing_explains_is_named():
    table = tidy([grid("Site|Seats|Sold|Empty\nHull|450|300|150\nLeek|920|610|310")])
    assert len(table.notes) == 1 and table.notes[0].startswith("'Seats' is not marked as a total")


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        ("Line|Q1|Q2\nFees|2,400|(310)\nRent|(1,150)|-", [2400, -310, -1150, 0]),
        ("Line|Q1|Q2\nFees|$24.00|$(3.10)\nRent|11.50-|$ -", [24, -3.1, -11.5, 0]),
        ("Area|May|June\nHull|2,400,500|-\nLeek|1,150,200|980", [2400500, None, 1150200, 980]),
        ("Item|Score|Paid\nInk|4.5|$3.00\nGum|-|-", [4.5, 3, None, 0]),
        ("Item|Score|Price\nInk|4.5|3\nGum|-|-", [4.5, 3, None, 0]),
        ("Item|Price|Reviews\nInk|$3|(132)\nGum|$2|(48)", [3, None, 2, None]),
        ("Item|Paid\nInk|3.25\nGum|-\nNib|1.75\n- Not reported", [3.25, None, 1.75]),
        ("Term|Slope\nAge|1.25\n|(0.20)\nSex|0.75\n|(0.05)", [1.25, None, 0.75, None]),
        ("Term|Mean|SE\nAge|1.25|(0.20)\nSex|0.75|(0.05)", [1.25, None, 0.75, None]),
        ("Box|Address|Load\nweb|172.116.200.101|2\ndb|172.116.200.102|3", [None, 2, None, 3]),
    ],
)
def test_values_follow_the_notation_of_accounts(drawing, expected):
    assert numbers(drawing) == expected


def test_a_table_straight_under_another_is_another():
    drawing = "Shelf|Pens|Pads\nTop|4|9\nLow|8|3\nClerk|Hours|Rate\nAnn|7|12\nBob|5|11"
    assert read(drawing, at=(1, 1)) == ["Top/Pens=4", "Top/Pads=9", "Low/Pens=8", "Low/Pads=3"]
    assert read(drawing, at=(4, 1)) == ["Ann/Hours=7", "Ann/Rate=12", "Bob/Hours=5", "Bob/Rate=11"]


def test_words_in_place_of_figures_start_no_table():
    assert "Low/Pens=8" in read("Shelf|Pens|Pads\nTop|4|9\nMiddle|Missing|Sold out\nLow|8|3")


def test_a_wrapped_list_is_one_table():
    for seed in range(60):
        rng = random.Random(seed)
        strips, gap, top = rng.randrange(2, 5), [None] * rng.randrange(3), [["Stock list"]] * (seed % 2)
        height = rng.randrange(2, 6)
        records = [[f"Part {chr(65 + n)}", rng.randrange(1, 900)] for n in range(strips * height - seed % 2)]
        rows = [["Part", "Count", *gap] * strips]
        rows += [[cell for record in records[at::height] for cell in record + gap] for at in range(height)]
        table = tidy([Grid(top + rows)], at=(len(top) + 1, rng.randrange(len(rows[0]))) if seed % 3 else None)
        assert entries(table) == [f"{name}/Count={count}" for name, count in records], seed
        assert (table.notes, table.below) == ([], []), seed


def test_strips_keep_their_names_and_their_addresses():
    assert read("Shop|||Yard|\nPart|N||Part|N\nNut|4||Nut|7\nBolt|5||Pin|8") == [
        *("Shop/Nut/N=4", "Shop/Bolt/N=5", "Yard/Nut/N=7", "Yard/Pin/N=8")
    ]
    twice = grid("Part|N|Part|N\nNut|4|Pin|7\nBolt|5|Nut|8")
    assert column(tidy([twice]), "Cell") == ["B2", "B3", "D2", "D3"]
    assert {(1, 2), (2, 2)} <= set(cells_to_format(twice))


@pytest.mark.parametrize("between", [":|", ": "])
def test_fields_above_like_tables_label_their_rows(between):
    parts = [("Hull", 2023, 4), ("Hull", 2024, 6), ("Leek", 2023, 8)]
    drawing = "\n|\n".join(
        f"Depot{between}{depot}\nYear{between}{year}\nFleet|Vans\nOwn|{n}\nHired|{n + 1}"
        for depot, year, n in parts
    )
    table = tidy([grid(f"Vehicles\n{drawing}\nSource: logbooks")])
    assert table.columns[:3] == ["Depot", "Year", "Fleet"]
    assert entries(table)[::5] == ["Hull/2023/Own/Vans=4", "Leek/2023/Hired/Vans=9"]
    assert (table.above, table.below) == (["Vehicles"], ["Source: logbooks"])


def test_no_word_of_any_grid_is_lost():
    checked = 0
    for seed in range(500):
        rng = random.Random(seed)
        words = (f"w{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(676))
        width, density = rng.randrange(2, 7), rng.uniform(0.3, 0.9)

        def cell(is_label, rng=rng, words=words, density=density):
            return None if rng.random() > density else next(words) if is_label or rng.random() < 0.2 else 7.5

        rows = [[cell(not r or not c) for c in range(width)] for r in range(rng.randrange(2, 9))]
        try:
            table = tidy([Grid(rows)])
        except InputError:
            continue
        if not any("also has" in note for note in table.notes):
            kept = repr([table.above, table.below, table.columns, table.rows])
            assert [
                cell for row in rows for cell in row if isinstance(cell, str) and cell not in kept
            ] == [], rows
            checked += 1
    assert checked > 300


def test_a_share_of_the_total_is_no_total():
    table = colsmith.tidy(
        [["Channel", "Sales", "% of total"], ["Shop", 41250, 55], ["Web", 26250, 35], ["Phone", 7500, 10]]
    )
    assert {row[table.columns.index("Is total")] for row in table.rows} == {"No"}


def test_the_titles_of_blocks_are_not_named_after_the_stub():
    def block(title, *vans):
        return [[title, "", ""], ["Vehicle", "Miles", "Fuel"], *vans]

    north = block("North depot", ["Van 1", 1204, 188], ["Van 2", 987, 161])
    south = block("South depot", ["Van 7", 1530, 240], ["Van 9", 644, 102])
    assert colsmith.tidy([*north, ["", "", ""], *south]).columns[:2] == ["Section", "Vehicle"]
