"""Redesigns. A cell is right or blank, and a blank column is named."""

from dataclasses import replace

import pytest

import colsmith
from tests.refresh.sites import LAYOUTS, Design, alarms, detail_page, frame, list_page, listing, pair, taught

BOOKS = Design("books")
OLD, NEW = BOOKS.rows(1, 12), BOOKS.rows(2, 9)


@pytest.fixture(scope="module")
def books():
    return taught(BOOKS, OLD, list_page(BOOKS, OLD))


@pytest.mark.parametrize(("is_list", "least"), [(True, 0.85), (False, 0.55)])
def test_seeded_redesigns_give_the_right_rows_or_a_refusal(is_list, least):
    found = due = 0
    for seed in range(30):
        old, (design, rows, page) = pair(seed, is_list)
        program = taught(*old)
        table = colsmith.refresh(program, page)
        due += len(design.order)
        assert table.columns == design.names
        if table.status == "broken":
            assert (table.rows, table.program) == ([], program)
            continue
        columns = zip(design.names, zip(*table.rows, strict=True), zip(*rows, strict=True), strict=True)
        for name, given, wanted in columns:
            assert given == wanted or not any(given), (seed, name)
            assert any(given) or f'"{name}"' in alarms(table)[-1], (seed, name)
            found += any(given)
    assert found >= least * due


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_repair_is_a_program_that_reads_the_next_page_too(books, layout):
    design = replace(BOOKS, layout=layout, order=(3, 2, 0, 4, 1), skin=5, wrappers=2)
    table = colsmith.refresh(books, list_page(design, NEW))
    assert (table.status, table.rows) == ("repaired", NEW)
    later = BOOKS.rows(3, 20)
    again = colsmith.refresh(table.program, list_page(design, later))
    assert (again.status, again.rows, alarms(again)) == ("ok", later, [])


def test_extracted_links_follow_their_text():
    first = colsmith.extract(list_page(BOOKS, OLD))
    page = list_page(replace(BOOKS, layout="terms", skin=2), NEW).replace("/item/", "/catalogue/view.php?id=")
    table = colsmith.refresh(first.program, page)
    (link,) = table.links
    assert table.links == first.links
    assert [row[:link] + row[link + 1 :] for row in table.rows] == NEW
    assert all(row[link].startswith("/catalogue/") for row in table.rows)


def test_fields_that_now_share_one_text_are_cut_apart(books):
    items = "".join(
        f"<li><b>{a}</b><p>{b} | {c} | Pages: {d} | Rating: {e}</p></li>" for a, b, c, d, e in NEW
    )
    table = colsmith.refresh(books, frame(replace(BOOKS, skin=3), "Latest books", f"<ul>{items}</ul>"))
    assert table.rows == NEW


def test_a_field_that_is_now_in_pieces_is_read_whole(books):
    design = replace(BOOKS, layout="terms", skin=3)
    page = list_page(design, NEW)
    for row in NEW:
        page = page.replace(row[1], "<span>{}</span> <span>{}</span>".format(*row[1].split()))
    assert colsmith.refresh(books, page).rows == NEW


def test_a_list_of_one_row_is_found_by_its_header(books):
    design = replace(BOOKS, order=(1, 0, 4, 3, 2), skin=4, wrappers=1)
    assert colsmith.refresh(books, list_page(design, NEW[:1])).rows == NEW[:1]


def test_notices_among_the_new_records_are_left_out(books):
    design = replace(BOOKS, layout="terms", skin=6)
    card = f"<div {design.css('card')}>"
    notice = f"{card}<h3><a href='/item/sale'>The Great Summer Sale</a></h3></div>{card}"
    head, *cards = list_page(design, NEW).split(card)
    page = head + card + card.join(cards[:4]) + notice + card.join(cards[4:])
    table = colsmith.refresh(books, page)
    assert table.rows == NEW
    assert "Left out: 1 item" in alarms(table)[-1]


def test_records_in_a_second_kind_of_markup_are_not_lost():
    design = replace(BOOKS, layout="terms")
    rows = BOOKS.rows(4, 12)
    cards = "".join(listing(design, [row])[5:-6] for row in rows[:5])
    cards += "".join(listing(design, [row])[5:-6] for row in rows[5:]).replace(
        design.css("card"), 'class="fresh"'
    )
    table = colsmith.refresh(
        taught(design, OLD, list_page(design, OLD)), frame(design, "Latest books", f"<div>{cards}</div>")
    )
    assert (table.status, table.rows) == ("repaired", rows)


def test_a_dropped_column_is_not_filled_from_a_neighbour_that_looks_like_it():
    design = Design("rulings")
    rows = design.rows(1, 10)
    asked = colsmith.teach(
        list_page(design, rows), {"Case": rows[0][0], "Docket": rows[0][1], "Filed": rows[0][2]}
    )
    new = design.rows(2, 10)
    table = colsmith.refresh(asked.program, list_page(replace(design, order=(0, 1, 3, 4)), new))
    assert table.rows == [(*row[:2], "") for row in new]
    assert alarms(table) == ['"Filed" could not be found, and was left blank.']


def test_two_columns_that_look_alike_are_told_apart_by_surviving_records():
    design = Design("rulings", "cards")
    rows = design.rows(1, 10)
    program, moved = (
        taught(design, rows, list_page(design, rows)),
        replace(design, order=(0, 3, 4, 2, 1), skin=1),
    )
    later = design.rows(2, 4) + rows[:6]
    assert colsmith.refresh(program, list_page(moved, later)).rows == later
    unrelated = colsmith.refresh(program, list_page(moved, design.rows(3, 10)))
    assert {row[2:4] for row in unrelated.rows} <= {("", "")}


def test_structured_data_names_values_that_have_no_label():
    design = Design("recipes", "terms")
    old, row = design.rows(1, 1), ("The Hollow Signal Pie", "20 mins", "45 mins", "4", "Hana Brandt")
    facts = {"@type": "Recipe", "name": row[0], "prepTime": "PT20M", "cookTime": "PT45M", "recipeYield": 4}
    page = detail_page(replace(design, layout="cards", order=(0, 2, 3, 1), skin=1), row, facts)
    table = colsmith.refresh(taught(design, old, detail_page(design, old[0])), page)
    assert table.rows == [(*row[:4], "")]


def test_a_lost_column_is_one_alarm_and_is_found_when_it_comes_back(books):
    without = list_page(replace(BOOKS, order=(0, 1, 3, 4)), NEW)
    lost = colsmith.refresh(books, without)
    still = colsmith.refresh(lost.program, without)
    assert (lost.status, still.status) == ("repaired", "ok")
    assert alarms(still) == ['"Price" could not be found, and was left blank.']
    back = colsmith.refresh(still.program, list_page(BOOKS, OLD))
    assert (back.rows, alarms(back)) == (OLD, [])


def test_a_series_and_a_price_in_pieces_are_read_as_they_were():
    old = "<p><b>Genres:</b> <a href=/1>Drama</a> <a href=/2>Crime</a></p><p><b>Price:</b> <i>$12.50</i></p>"
    example = {"Title": "Quiet Harbour", "Genres": "Drama, Crime", "Price": "$12.50"}
    first = colsmith.teach(frame(BOOKS, "Quiet Harbour", old), example, one_per_page=True)
    new = "<dl><dt>Price<dd><span>$31<sup>99</sup></span>"
    new += "<dt>Genres<dd><ul><li>Comedy<li>Music<li>Family</ul></dl>"
    table = colsmith.refresh(first.program, frame(replace(BOOKS, skin=1), "Golden Signal", new))
    assert table.rows == [("Golden Signal", "Comedy, Music, Family", "$31.99")]


def test_cells_that_the_rule_now_misses_are_filled():
    def page(rows, unlinked=0):
        items = (
            f"<li><h3>{row[0]}</h3>"
            f"<p>{row[1] if at < unlinked else f'<a class=author href=/>{row[1]}</a>'}</p>"
            f"<i>{row[2]}</i></li>"
            for at, row in enumerate(rows)
        )
        return frame(BOOKS, "Latest books", f"<ul class=books>{''.join(items)}</ul>")

    first = colsmith.extract(page(OLD))
    at = first.columns.index("Author")
    table = colsmith.refresh(first.program, page(NEW, 4))
    assert [row[at] for row in table.rows] == [row[1] for row in NEW]


def test_a_field_that_is_now_given_in_two_units_keeps_its_own():
    old = frame(BOOKS, "Quiet Harbour", "<dl><dt>Weight<dd>12 kilos<dt>Price<dd>$12.50</dl>")
    example = {"Title": "Quiet Harbour", "Weight": "12 kilos", "Price": "$12.50"}
    new = "<p>Weight: 33 pounds</p><p>Metric weight: 15 kilos</p><p>Price: $31.99</p>"
    first = colsmith.teach(old, example, one_per_page=True)
    table = colsmith.refresh(first.program, frame(replace(BOOKS, skin=1), "Golden Signal", new))
    assert table.rows == [("Golden Signal", "15 kilos", "$31.99")]


def test_a_list_that_is_now_in_sections_is_found_whole():
    def items(rows):
        return "<ul>" + "".join(f"<li>{row[3]} g of {row[0].lower()}</li>" for row in rows) + "</ul>"

    old = frame(BOOKS, "Harbour pie", f"<h2>Ingredients</h2><div class=needs>{items(OLD[:6])}</div>")
    first = colsmith.teach(old, {"Ingredient": f"{OLD[0][3]} g of {OLD[0][0].lower()}"}, one_per_page=False)
    parts = f"<section><h3>Crust</h3>{items(NEW[:6])}</section>"
    parts += f"<section><h3>Filling</h3>{items(NEW[6:])}</section>"
    table = colsmith.refresh(
        first.program, frame(replace(BOOKS, skin=1), "Signal pie", f"<h2>Ingredients</h2>{parts}")
    )
    assert table.rows == [(f"{row[3]} g of {row[0].lower()}",) for row in NEW]


def test_a_long_list_is_verified_and_repaired_whole():
    design, old, new = replace(BOOKS, layout="terms"), BOOKS.rows(1, 1_400), BOOKS.rows(2, 1_400)
    program = taught(design, old, list_page(design, old))
    assert program.profile.rows == len(old)
    table = colsmith.refresh(program, list_page(design, new))
    assert (table.status, table.rows) == ("ok", new)
    table = colsmith.refresh(program, list_page(replace(BOOKS, order=(3, 2, 0, 4, 1), skin=5), new))
    assert (table.status, table.rows, table.program.profile.rows) == ("repaired", new, len(new))


def test_a_long_list_under_one_heading_of_several_is_no_alarm():
    def page(seed):
        parts = {
            name: BOOKS.rows(seed + at, 1_500) for at, name in enumerate(("New", "Used", "Rare", "Torn"))
        }
        item = "<p class=book><b>{}</b> <i>{}</i> <u>{}</u></p>"
        html = (
            f"<h2>{name}</h2>" + "".join(item.format(*row) for row in rows) for name, rows in parts.items()
        )
        return frame(BOOKS, "Books", "".join(html)), {
            name: [row[:3] for row in parts[name]] for name in parts
        }

    (old, rows), (new, later) = page(1), page(5)
    example = dict(zip(BOOKS.names, rows["Used"][0], strict=False))
    first = colsmith.teach(old, example, rejected=[rows["New"][700], rows["Rare"][700], rows["Torn"][700]])
    assert first.rows == rows["Used"]
    table = colsmith.refresh(first.program, new)
    assert (table.status, table.rows) == ("ok", later["Used"])
