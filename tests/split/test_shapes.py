"""A named separator, a row for each item, and records that run over several lines."""

import json
from random import Random

import pytest

import synth.split
from synth.errors import InputError
from synth.split.shapes.list_learning import learn_lists
from synth.split.shapes.records import learn_records, to_records
from synth.split.shapes.rows import to_rows


def cut_at(cells, at):
    return synth.split.apply(synth.split.learn(cells, at=at)[0], cells)[0]


@pytest.mark.parametrize("at", [" ", "-", " and ", "\t", "\n", ".*", "::"])
def test_a_named_separator_is_cut_at_and_nothing_else(at):
    rows = [("Oak,ash", "2024/01/05", "x"), ("Elm,yew", "2023/11/30", "y"), ("Fir,bay", "2021/07/12", "z")]
    assert cut_at(list(map(at.join, rows)), at) == rows


def test_an_empty_field_keeps_its_place_and_quotes_hide_the_separator():
    assert cut_at(["a;;c", '"d;e";f;g', "h;i"], ";") == [("a", "", "c"), ("d;e", "f", "g"), ("h", "i", "")]


def test_a_separator_that_one_row_in_thousands_has():
    cells = [f"part {n}" + "~spare" * (n == 2222) for n in range(5000)]
    assert cut_at(cells, "~")[2221:2223] == [("part 2221", ""), ("part 2222", "spare")]


def test_no_separator_cuts_where_letters_meet_digits():
    assert cut_at(["AB12", "CDE7", "F300"], "") == [("AB", "12"), ("CDE", "7"), ("F", "300")]


def test_a_separator_that_is_not_there_is_named():
    with pytest.raises(InputError, match='no ";"'):
        cut_at(["a,b", "c,d"], ";")
    with pytest.raises(InputError, match='no ";"'):
        cut_at([], ";")


def items_of(cells, at=None, rule=None):
    found = to_rows(rule or learn_lists(cells, at=at)[0], cells)
    lists = [[] for _ in cells]
    for origin, item in zip(found.origins, found.columns[-1], strict=True):
        lists[origin].append(item)
    return lists


TAGS = ["tea", "green salad", "jam", "rye bread", "oil", "rice", "figs", "oat milk"]


@pytest.mark.parametrize("several", [0.03, 0.9])
@pytest.mark.parametrize(
    "mark", [", ", ",", ";", "; ", "\n", "\r\n", " / ", "|", "||", " > ", "、", "/", "\t"]
)
def test_each_item_gets_a_row_and_an_empty_cell_keeps_one(mark, several):
    chance = Random(3)
    lists = [
        chance.sample(TAGS, chance.randint(2, 5) if chance.random() < several else 1) for _ in range(200)
    ]
    lists += [[""], ["N/A"]][: 1 + (mark != "/")]
    assert items_of(list(map(mark.join, lists))) == lists


@pytest.mark.parametrize(
    ("mark", "lists"),
    [
        (", ", [["tea", "jam"], ["oil", "rice"]]),
        ("; ", [*([f"Roe, Al{n}"] for n in range(20)), ["Doe, Jo", "Poe, Ed"]]),
        (" and ", [["Doe, Jo", "Poe, Ed"], ["Roe, Al"], ["Fox, Di", "Orr, Bo", "Day, Cy"]]),
        (", ", [["Doe, J.", "Poe, E. A."], ["Roe, A."]]),
        (", ", [["Acme, Inc.", "Birch Farm"], ["Lumen, LLC"], ["Ada Stone, Jr.", "Tern"]]),
        (", ", [["BSc", "PhD"], ["MBA"], ["MSc", "MBA"]]),
        (", ", [["1,200", "3,400"], ["950"], ["12,000", "80"]]),
        (", ", [["red (dark, matt)", "blue"], ["green"], ['12" pipe', "o'clock", "5' pole"]]),
        (", ", [["Books, maps and comics", "Toys"], ["Music", "Books, maps and comics"], ["Toys", "Music"]]),
        (", ", [["01/02/2024", "03/04/2024"], *([f"0{n}/05/2024"] for n in range(1, 9))]),
        (", ", [["Health & Beauty", "Toys"], ["Home & Garden"], ["R&D"], ["Toys"]]),
        (" > ", [["Home", "Pots, pans", "Lids"], ["Home", "Rugs"], ["Toys"]]),
        (
            ", ",
            [
                *(
                    [a, b, c][: n % 3 + 1]
                    for n, (a, b, c) in enumerate(zip(TAGS, TAGS[1:], TAGS[2:], strict=False))
                )
            ],
        ),
        (" ", [["#tea", "#jam"], ["#oil"]]),
    ],
)
def test_an_item_may_hold_a_mark(mark, lists):
    assert items_of(list(map(mark.join, lists))) == lists


ODD = [["Doe, Jo", "O'Hara"], [], ['say "hi"'], ["a]", "Café", "x\\y"], ["tea"]]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_gives_its_strings(indent):
    cells = [json.dumps(items, indent=indent) for items in ODD]
    assert items_of(cells) == [items or [""] for items in ODD]
    rule = learn_lists(cells)[0]
    assert [rule.items(rule.parts(cell)[1]) for cell in cells] == ODD


@pytest.mark.parametrize(
    ("cells", "lists"),
    [
        (["['tea', \"it's\"]", "['a, b']"], [["tea", "it's"], ["a, b"]]),
        (["[1,2.5]", "[3]", ""], [["1", "2.5"], ["3"], [""]]),
        (['[{"a":1,"b":[2,3]},{"a":4}]', "[]"], [['{"a":1,"b":[2,3]}', '{"a":4}'], [""]]),
        (['{tea,"a,b"}', "{jam}"], [["tea", "a,b"], ["jam"]]),
        (['"a, b", c', '"d"', '"e ""f""","g"'], [["a, b", "c"], ["d"], ['e "f"', "g"]]),
        (['"a, b"', '"c"', '"d", "e"'], [["a, b"], ["c"], ["d", "e"]]),
        (["- tea\n- jam", "- oil"], [["tea", "jam"], ["oil"]]),
        ([";tea;;jam;", "oil;"], [["tea", "jam"], ["oil"]]),
        (
            ["tea, jam", "oil; tea", "jam", "oil, jam"],
            [["tea", "jam"], ["oil", "tea"], ["jam"], ["oil", "jam"]],
        ),
        (["Al, Bo and Cy", "Di, Ed, and Flo", "Gus"], [["Al", "Bo", "Cy"], ["Di", "Ed", "Flo"], ["Gus"]]),
        (["Ada Stone", "Ben Okafor"], [["Ada Stone"], ["Ben Okafor"]]),
        (["https://a.test/x/y", "https://b.test/z"], [["https://a.test/x/y"], ["https://b.test/z"]]),
    ],
)
def test_what_is_around_the_items_is_left_out(cells, lists):
    assert items_of(cells) == lists


def test_a_label_before_each_list_is_repeated():
    cells = ["K1: tea, jam", "K2: oil"]
    assert to_rows(learn_lists(cells)[0], cells).columns == [["K1", "K1", "K2"], ["tea", "jam", "oil"]]


def test_the_named_separator_wins_and_the_other_is_the_next_choice():
    cells = ["a, b; c", "d; e, f, g"]
    assert (
        items_of(cells, ",")
        == items_of(cells, rule=learn_lists(cells)[1])
        == [["a", "b; c"], ["d; e", "f", "g"]]
    )


@pytest.mark.parametrize(
    ("header", "name"),
    [("Tags", "Tag"), ("Countries", "Country"), ("Addresses", "Address"), ("Staff", "Item")],
)
def test_the_item_is_named_after_the_list(header, name):
    assert learn_lists(["a; b", "c"], header)[0].names == (name,)


def test_a_saved_list_takes_more_items_and_doubts_another_mark():
    [rule] = learn_lists(["a; b", "c", "d; e"])
    found = to_rows(rule, ["; ".join(TAGS), "x | y", "(p; q"])
    assert (found.columns, found.doubts) == ([[*TAGS, "x | y", "(p", "q"]], [8, 9, 10])


def test_the_quick_path_gives_what_the_rule_means():
    chance = Random(1)
    rule = learn_lists(["Acme, Inc., b", "c,d"])[0]
    parts = ["a", " b ", ",", ",", '"', "(", ")", "J.", "Inc.", "'", ";", "\n"]
    cells = ["".join(chance.choices(parts, k=chance.randint(0, 7))) for _ in range(2000)]
    assert items_of(cells, rule=rule) == [rule.items(cell.strip()) or [""] for cell in cells]


def records_of(lines):
    return to_records(learn_records(lines), lines)


def laid_out(blocks, between):
    return [line for block in blocks for line in (*filter(None, block), *between)]


PEOPLE = ["Laura Finch", "Omar Haddad", "Nina Berg", "Xiuying Qiu", "Grace Okoro", "Dr. Simon Reyes"]
FIRMS = ["Tern Freight LLC", "Oxbow Printing", "Pell & Sons"]
TOWNS = [("Reno", "NV", "89501"), ("San Jose", "CA", "95110-2201"), ("Salem", "MA", "01970")]


@pytest.mark.parametrize("between", [[""], ["", " "], ["-----"], []], ids=str)
@pytest.mark.parametrize("seed", range(12))
def test_an_address_that_lacks_a_line_leaves_a_blank(seed, between):
    chance = Random(seed)

    def maybe(text):
        return text * (chance.random() < 0.4)

    rows = [
        (
            name,
            maybe(chance.choice(FIRMS)),
            f"{chance.randint(2, 9900)} {chance.choice(['Elm St', 'N Quarry Road', 'Camino Real'])}",
            maybe(f"Suite {chance.randint(1, 300)}"),
            *chance.choice(TOWNS),
            maybe(f"(555) 010-{chance.randint(1000, 9999)}"),
        )
        for name in PEOPLE * 4
    ]
    found = records_of(laid_out([[*row[:4], "{}, {} {}".format(*row[4:7]), row[7]] for row in rows], between))
    assert found.rows == rows
    assert found.names == ["Name", "Company", "Street", "Unit", "City", "State", "ZIP code", "Phone"]


def test_addresses_of_other_countries():
    german = [["Jan Vogt", "Lindenstraße 5", "10115 Berlin"], ["Eva Roth", "Am Markt 12a", "04109 Leipzig"]]
    found = records_of(laid_out(german, [""]))
    assert (found.names, found.rows[1][2:]) == (["Name", "Street", "Postcode", "City"], ("04109", "Leipzig"))
    british = [
        ("Mrs A Penn", "", "12 High Street", "Leeds", "LS1 4AB"),
        ("Tom Rudd", "Flat 3", "7 Mill Lane", "Upper Snoring", "NR21 0AA"),
        ("Jane Holt", "", "88 Dock Road", "Bristol", "BS1 5TT"),
    ]
    for between in ([""], []):
        found = records_of(laid_out(british, between))
        assert (found.names, found.rows) == (["Name", "Unit", "Street", "City", "Postcode"], british)


def test_no_break_spaces_are_spaces():
    lines = ["Ada Stone", "4 Elm St", "Salem,\xa0MA\xa001970", "", "Ben Hale", "9 Oak Ave", "Reno, NV 89501"]
    assert records_of(lines).rows[0][2:] == ("Salem", "MA", "01970")


def test_contacts_are_known_in_any_order():
    blocks = [
        ["Ada Stone", "a@x.test", "555-010-2000"],
        ["Ben Hale", "555-010-3000", "b@x.test"],
        ["Cy Orr", "c@x.test"],
    ]
    found = records_of(laid_out(blocks, [""]))
    assert found.names == ["Name", "Email", "Phone"]
    assert found.rows[1:] == [("Ben Hale", "b@x.test", "555-010-3000"), ("Cy Orr", "c@x.test", "")]


STOCK = [("Hinge", "4", "12"), ("Glue: clear", "", "3"), ("Felt pad", "9", "40"), ("Tack", "2", "")]


@pytest.mark.parametrize("between", [[""], ["==="], []], ids=str)
@pytest.mark.parametrize("form", ["{}: {}", "{} = {}", "{}\t{}", "  {} : {}"])
def test_a_missing_key_leaves_a_blank(form, between):
    keys = ("Part", "Bin", "Qty")
    blocks = [[form.format(*pair) for pair in zip(keys, row, strict=True) if pair[1]] for row in STOCK]
    assert records_of(laid_out(blocks, between))[:3] == (list(keys), STOCK, [])


@pytest.mark.parametrize("between", [[""], []], ids=str)
def test_keys_may_come_in_any_order_and_case(between):
    blocks = [
        ["Part: a", "Bin: 1", "Qty: 2"],
        ["qty: 4", "Part: b", "BIN: 3"],
        ["Bin: 5", "Qty: 6", "Part: c"],
    ]
    assert records_of(laid_out(blocks, between)).rows == [("a", "1", "2"), ("b", "3", "4"), ("c", "5", "6")]


def test_a_key_that_may_belong_to_either_record_is_doubted():
    lines = [f"{key}: 1" for keys in ("ABC", "CBA", "BAC", "AC", "BAC", "BCA") for key in keys]
    assert records_of(lines).doubts == [3, 4, 5]


def test_a_colon_in_a_sentence_makes_no_key():
    lines = ["Id: 1", "Note: call", "after six: thanks", "", "Id: 2", "Note: none"]
    assert records_of(lines).rows == [("1", "call\nafter six: thanks"), ("2", "none")]


def test_a_value_may_run_on_and_a_key_may_come_twice():
    lines = ["Id: 1", "Note: late,", "  reason: snow", "Tel: 5", "Tel: 6", "Id: 2", "Note:", "fine", "Tel: 7"]
    found = records_of(lines)
    assert found.names == ["Id", "Note", "Tel", "Tel 2"]
    assert found.rows == [("1", "late,\nreason: snow", "5", "6"), ("2", "fine", "7", "")]


BOOKS = [
    ("Dune: The Sequel", "Frank Moss", "1999", "$12.50"),
    ("Quiet Harbour", "Ida Lund", "2004", "n/a"),
    ("1984 Revisited", "Xu Bo", "2011", "$8.00"),
    ("Salt", "Mary Penn", "1987", "$21.75"),
    ("On Tides", "Peter Rook", "2020", "$5.25"),
]


@pytest.mark.parametrize("title", [[], ["Items"], ["Spring catalogue 2025", ""]], ids=str)
@pytest.mark.parametrize("between", [[""], []], ids=str)
def test_blocks_of_one_length(title, between):
    found = records_of(title + laid_out(BOOKS, between))
    assert (found.rows, found.names[2:], found.title) == (BOOKS, ["Year", "Price"], "".join(title))


def test_a_cell_of_several_lines_is_a_record():
    assert records_of(list(map("\n".join, BOOKS))).rows == BOOKS


def test_a_line_with_no_column_is_kept_and_doubted():
    rule = learn_records(["Part: a", "Bin: 1", "", "Part: b", "Bin: 2"])
    found = to_records(rule, ["Part: c", "Bin: 3", "", "Part: d", "Colour: red"])
    assert found[:3] == (["Part", "Bin", "Other lines"], [("c", "3", ""), ("d", "", "Colour: red")], [1])


def test_one_long_record_adds_no_columns():
    found = records_of(["Ada Stone", "4 Elm St", ""] * 9 + ["Ben Hale", "9 Oak Ave", *["and so on"] * 12])
    assert (found.names, found.doubts) == (["Name", "Street", "Other lines"], [9])


def test_a_line_that_suits_two_columns_is_doubted():
    blocks = [["Ada Stone", "Brisk", "Vellum", "4 Elm St"], ["Ben Hale", "Quill", "5 Elm St"]] * 2
    assert records_of(laid_out(blocks, [""])).doubts == [1, 3]


@pytest.mark.parametrize("seed", range(20))
def test_no_line_is_ever_lost(seed):
    chance = Random(seed)
    kinds = [*PEOPLE, *FIRMS, "4 Elm St", "a@x.test", "555-010-2000", "Fax: 12", "Id: 7", "12.50", "n/a"]
    blocks = [chance.sample(kinds, chance.randint(2, 7)) for _ in range(12)]
    found = records_of(laid_out(blocks, [""]))
    for block, row in zip(blocks, found.rows, strict=True):
        assert all(line.split(": ")[-1] in "\n".join(row) for line in block)


@pytest.mark.parametrize("lines", [TAGS, PEOPLE * 3, [], ["", " "], ["one"], [str(n * 7) for n in range(40)]])
def test_lines_with_nothing_to_group_them_by_are_refused(lines):
    with pytest.raises(InputError, match="blank line"):
        learn_records(lines)
