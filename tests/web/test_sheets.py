"""Extract's sheet is ready to send: in order, without clutter, and with numbers as numbers."""

import random

import pytest

import colsmith
from server.operations.replies import reply
from server.typed import typed_columns
from synth.values import Like
from synth.web.naming import read_figures
from tests.web.pages import extract, framed, items

THINGS = items()
PEOPLE = ["Maya Lindqvist", "Tom Okafor", "Priya Raman", "Daniel Weiss", "Sofia Marchetti"]


def cards(inside, things=THINGS):
    return "".join(f"<article><h3><a href=/p/{x.id}>{x.title}</a></h3>{inside(x)}</article>" for x in things)


def person(x):
    return PEOPLE[x.n % 5]


def test_the_title_is_first_and_the_link_and_image_are_last():
    found = extract(
        "".join(
            f"<div class=c><img src=/i/{x.id}.jpg><p>{x.price}</p><h3><a href=/p/{x.id}>{x.title}</a></h3>"
            f"<a href=/author/{x.n}>{person(x)}</a></div>"
            for x in THINGS
        )
    )
    assert list(found) == ["Title", "Price", "Author", "Link", "Image"]
    assert found["Link"][0].endswith(f"/p/{THINGS[0].id}")


@pytest.mark.parametrize(
    "clutter",
    [
        lambda x: f"<a class='px-4 bg-black' href=/b/{x.id}>{'Apply now' if x.often else 'Easy apply'}</a>",
        lambda x: f"<div role=button>{'In den Warenkorb' if x.often else 'Zum Produkt'}</div>",
        lambda x: f"<a href=/o/{x.id}><span>Start order</span></a>" * x.sometimes,
        lambda x: f"<div class='h-8 w-8'>{''.join(word[0] for word in person(x).split())}</div>",
        lambda x: f"<a href=/p/{x.id}>Continue reading “{x.title}”</a>",
        lambda x: f"<div class=md:hidden>{person(x)}</div>",
        lambda x: f"<span>1/{x.count}</span>",
        lambda x: f"<span class=sr-only>The price is {x.price}</span>",
        lambda x: f"<a href=/users/{x.n}><img src=/faces/{x.n}.png></a>",
        lambda x: f"<a href=https://social.example/share?u={x.id}><i></i></a>",
    ],
)
def test_clutter_takes_no_column(clutter):
    found = extract(cards(lambda x: f"<p>{person(x)}</p>{clutter(x)}<b>{x.price}</b>"))
    assert list(found) == ["Title", "Author", "Price", "Link"]


def test_a_button_that_says_sold_out_is_kept_for_that_alone():
    found = extract(cards(lambda x: f"<p>{x.price}<p><button>{'Add to cart' if x.often else 'Sold out'}"))
    assert found["Stock status"] == ["" if x.often else "Sold out" for x in THINGS]


def test_a_badge_on_a_linked_picture_is_no_button():
    found = extract(cards(lambda x: f"<a href=/p/{x.id}><img src=/{x.id}.jpg>{'<b>New</b>' * x.seldom}</a>"))
    assert found["New badge"] == ["New" * x.seldom for x in THINGS]


def row_of(lit, unlit):
    return lambda n: f"<div class=flex>{lit * n}{unlit * (5 - n)}</div>"


@pytest.mark.parametrize(
    "drawn",
    [
        lambda n: f"<p class='stars {['One', 'Two', 'Three', 'Four', 'Five'][n - 1]}'><i></i></p>",
        lambda n: f"<span class='rating rating-{n}0'></span>",
        lambda n: f"<i class='icon icon-star-{n}'></i>",
        lambda n: f"<div class=rating-box><div style='width: {n * 20}%'></div></div>",
        lambda n: f"<div data-rating={n}></div>",
        lambda n: f"<div role=img aria-label='rated {n} out of 5'></div>",
        lambda n: f"<div title='Bewertung: {n},0 von 5 Sternen'></div>",
        lambda n: f"<img src=s.svg alt='{n} out of 5 stars. Total reviews: {n * 37}'>",
        lambda n: f"<p>{'★' * n}{'☆' * (5 - n)}</p>",
        row_of("<svg class='h-4 text-yellow-400'></svg>", "<svg class='h-4 text-gray-200'></svg>"),
        row_of("<i class=star></i>", "<i class='star off'></i>"),
        row_of("<img src=on.png>", "<img src=off.png>"),
        row_of("<i class='fa fa-star'></i>", ""),
    ],
)
def test_a_drawn_rating_is_a_number_here_and_on_the_next_page(drawn):
    def page(shift):
        return framed(cards(lambda x: f"{drawn((x.n + shift) % 5 + 1)}<p>{x.price}</p>"))

    table = colsmith.extract(page(0))
    assert table.columns == ["Title", "Rating", "Price", "Link"]
    later = [(2, again(table.program, page(2))) for again in (colsmith.run, colsmith.refresh)]
    for shift, found in ((0, table), *later):
        assert typed_columns(found)[1].numbers == [(x.n + shift) % 5 + 1 for x in THINGS]


def test_a_carousel_s_dots_are_no_rating():
    def dots(x):
        return "".join(f"<i class='dot{' on' * (at == x.n % 3)}'></i>" for at in range(5))

    assert list(extract(cards(lambda x: f"<div>{dots(x)}</div><p>{x.price}"))) == ["Title", "Price", "Link"]


def flats(things):
    return framed(
        cards(
            lambda x: (
                f"<p>rated {x.rating} out of 5</p><p>({x.views})</p><div>{x.count} m²</div>"
                f"<span class=views>{x.id % 900}K</span><small class=save>{x.n + 2} min read</small>"
            ),
            things,
        )
    )


def numbers_of(things):
    return [(float(x.rating), int(x.views), int(x.count), x.id % 900 * 1000, x.n + 2) for x in things]


def test_worded_figures_are_numbers_in_a_sheet_and_stay_so():
    table, later = colsmith.extract(flats(THINGS)), items(seed=2)
    assert table.columns == ["Title", "Rating", "Reviews", "Area (m²)", "Views", "Reading time (min)", "Link"]
    assert table.rows[0][2:4] == (f"({THINGS[0].views})", f"{THINGS[0].count} m²")
    like = [(column.kind, column.format) for column in typed_columns(table)]
    for again in (colsmith.run, colsmith.refresh):
        for earlier in ((), like):
            columns = reply(again(table.program, flats(later)), like=earlier).columns
            assert list(zip(*(column.numbers for column in columns[1:6]), strict=True)) == numbers_of(later)


@pytest.mark.parametrize(
    ("name", "texts", "numbers"),
    [
        ("Reviews", ["(1,204)", "(1.2k reviews)", "1 review", "No reviews"], [1204, 1200, 1, None]),
        ("Views", ["1.204 Aufrufe", "2,5 Mio. Aufrufe", "12 Aufrufe"], [1204, 2_500_000, 12]),
        ("Number", ["63K", "825", "1.1M"], [63_000, 825, 1_100_000]),
        ("Cap", ["$1.25B", "$948M"], [1_250_000_000, 948_000_000]),
        ("Rank", ["#1", "#2", "#3"], [1, 2, 3]),
        ("Mileage (miles)", ["34,120 miles", "9,800 miles"], [34_120, 9_800]),
        ("Price (per month)", ["£219/month", "£1,305 per month"], [219, 1305]),
        ("Former price", ["Was $15.95", "Was $9.00"], [15.95, 9]),
        ("Area (m²)", ["55 m²", "68,5 m²", "70 m²", "9 m²", "600 sq ft"], [55, 68.5, 70, 9, None]),
        ("Sold", ["12 sold", "40 sold", "7 sold", "9 sold", "1,000+ sold"], [12, 40, 7, 9, None]),
        ("Change", ["(132)", "(48)"], None),
        ("Area", ["55 m²", "60 m²"], None),
        ("Price", ["From $5", "From $9"], None),
        ("Posted", ["2 days ago", "3 days ago"], None),
        ("Gold", ["18K", "14K", "9K"], None),
        ("Light", ["2700K", "3000K"], None),
        ("Seat", ["12B", "14B"], None),
        ("Wins", ["3/5", "4/5"], None),
        ("Rating", ["4.5 out of 5 (12)", "4 out of 5 (7)"], None),
    ],
)
def test_a_figure_is_a_number_only_if_its_header_says_the_rest(name, texts, numbers):
    reading = read_figures(texts, name)
    assert (reading and list(map(reading.values.get, texts))) == numbers


def test_a_column_of_numbers_stays_so_among_many_odd_cells():
    assert read_figures(["55 m²", "ask", "ask", "sold"], "Area (m²)", Like("number", "0")).values == {
        "55 m²": 55
    }


@pytest.mark.parametrize("seed", range(20))
def test_any_count_is_read_back(seed):
    rng = random.Random(seed)
    mark, wording = rng.choice(",. "), rng.choice(["({})", "{} reviews", "({} avis)", "Reviews: {}", "{}件"])
    counts = [rng.randint(0, 10 ** rng.randint(1, 7)) for _ in range(12)]
    texts = [wording.format(f"{count:,}".replace(",", mark)) for count in counts]
    assert list(map(read_figures(texts, "Reviews").values.get, texts)) == counts


SALES = [
    "<p class=price><del>{was}</del> <ins>{price}</ins></p>",
    "<p class=price>{price} <s>{was}</s></p>",
    "<p class='price price--old'>{was}</p><p class='price price--new'>{price}</p>",
    "<div><p class='price line-through'>{was}</p><b class=text-red-600>{price}</b></div>",
]


def shop(things, sale, on_sale=()):
    plain = "<p class=price>{price}</p>"
    return framed(cards(lambda x: (sale if x.n in on_sale else plain).format(**vars(x)), things))


@pytest.mark.parametrize("sale", SALES)
@pytest.mark.parametrize(("size", "per_page"), [(400, 400), (3000, 3000), (150, 10)])
def test_a_late_sale_gives_two_prices(sale, size, per_page):
    things, late = items(size), size - 3
    pages = [shop(things[at : at + per_page], sale, [late]) for at in range(0, size, per_page)]
    table = colsmith.extract(pages)
    found = dict(zip(table.columns, map(list, zip(*table.rows, strict=True)), strict=True))
    assert found["Price"] == [x.price for x in things]
    assert found["Former price"] == [x.was * (x.n == late) for x in things]


@pytest.mark.parametrize("sale", SALES)
def test_a_saved_price_stays_the_current_one_when_a_sale_starts(sale):
    table = colsmith.extract(shop(THINGS, sale))
    for again in (colsmith.run, colsmith.refresh):
        assert [row[1] for row in again(table.program, shop(THINGS, sale, [2, 3, 7])).rows] == [
            x.price for x in THINGS
        ]


@pytest.mark.parametrize("seed", range(6))
def test_like_chips_are_told_apart_by_their_values_here_and_on_the_next_page(seed):
    rng = random.Random(seed)
    facts = {
        "Location": ["Berlin", "London", "Lisbon", "Toronto", "Dublin", "Madrid"],
        "Salary": ["$120k – $150k", "$80k – $95k", "$65k – $82k"],
        "Job type": ["Full-time", "Contract", "Part-time"],
        "Level": ["Senior", "Mid-level", "Junior"],
    }

    def page():
        rows = [[rng.choice(values) * (rng.random() < 0.85) for values in facts.values()] for _ in THINGS]
        chips = ["".join(f"<span class=chip>{text}</span>" for text in row if text) for row in rows]
        return framed(cards(lambda x: f"<div>{chips[x.n]}</div>")), rows

    (first, _), (second, rows) = page(), page()
    table = colsmith.run(colsmith.extract(first).program, second)
    assert [[row[table.columns.index(name)] for name in facts] for row in table.rows] == rows


ROLES = ["Head of Design", "Office Manager", "CTO", "Software Engineer", "Sales Director"]
SIDES = ["Red Star", "Old Mill", "North End", "Harbour Town", "Forest Green"]


@pytest.mark.parametrize(
    ("inside", "names"),
    [
        (lambda x: f"<p>Room {x.n % 4 + 1}</p>", ["Room"]),
        (lambda x: f"<p>Mon–Sat {x.n % 3 + 8}am–6pm</p>", ["Hours"]),
        (lambda x: f"<p>{x.count} High Street<br>Hexby HX{x.n} 4QP</p>", ["Address", "Address line 2"]),
        (lambda x: f"<p><button aria-label=Like>{x.count}</button><button>Reply</button></p>", ["Likes"]),
        (
            lambda x: (
                f"<b>{SIDES[x.n % 5]}</b><p><span>{x.n % 4}</span><span>-</span><span>{x.n % 3}</span></p>"
                f"<i>{SIDES[x.n % 5 - 2]}</i>"
            ),
            ["Home team", "Home score", "Away score", "Away team"],
        ),
    ],
)
def test_fields_that_nothing_labels_are_named(inside, names):
    assert list(extract(cards(inside))) == ["Title", *names, "Link"]


def test_the_phrase_under_a_person_is_a_role():
    found = extract("".join(f"<div><h3>{a}</h3><p>{b}</p></div>" for a, b in zip(PEOPLE, ROLES, strict=True)))
    assert found == {"Name": PEOPLE, "Role": ROLES}


def test_a_plan_s_perks_are_one_cell():
    perks = [["1 project", "2 GB", "Email help"], ["9 projects", "50 GB", "Fast help", "Audit log"]]
    perks.append(["Any number of projects", "1 TB", "Phone help", "Audit log", "Single sign-on"])
    page = cards(lambda x: f"<p>{x.price}</p><ul><li>{'<li>'.join(perks[x.n])}</ul>", THINGS[:3])
    assert extract(page)["Features"] == list(map(", ".join, perks))


def test_a_year_in_brackets_is_a_year():
    found = extract(cards(lambda x: f"<p>{x.price}</p><span>({1990 + x.n})</span>"))
    assert read_figures(found["Year"], "Year").values[found["Year"][0]] == 1990 + THINGS[0].n


def test_an_address_or_a_number_that_is_written_out_takes_one_column():
    def contact(x):
        return f"<a href=tel:0113496{x.n:04}>0113 496 {x.n:04}</a> <a href=https://{x.id}.test/>https://{x.id}.test/</a>"

    found = extract("".join(f"<div class=firm><h3>{x.title}</h3>{contact(x)}</div>" for x in THINGS))
    assert list(found) == ["Title", "Phone", "Web address"]


def test_a_paragraph_that_introduces_others_is_no_record():
    firms = "".join(f"<p><b>{x.title}</b><br>{person(x)}<br>Tel: 0113 496 {x.n:04}</p>" for x in THINGS)
    found = extract(f"<p>These firms may work on our buildings.</p>{firms}")
    assert found["Title"] == [x.title for x in THINGS]


def tiles(inside):
    return "".join(f"<div class=tile>{inside(x)}</div>" for x in THINGS)


@pytest.mark.parametrize(
    "links",
    [
        lambda x: f"<a href=/tag/{x.town}{x.n}>{x.town}{x.n}</a><a class=btn href=/p/{x.id}>Read more</a>",
        lambda x: f"<div style='display:none'><a href=/p/{x.id}>View</a></div>",
    ],
)
def test_the_link_is_to_the_records_own_page(links):
    found = extract(tiles(lambda x: f"<h3>{x.title}</h3><p>{x.price}</p>{links(x)}"))
    assert found["Link"] == [f"https://shop.example/p/{x.id}" for x in THINGS]


def test_a_hidden_link_that_does_something_is_left_out():
    found = extract(tiles(lambda x: f"<h3>{x.title}</h3><p>{x.price}</p><a hidden href=/delete/{x.id}>x</a>"))
    assert list(found) == ["Title", "Price"]


def test_a_title_that_is_only_on_the_picture_is_read():
    found = extract(tiles(lambda x: f"<a href=/p/{x.id}><img src=/{x.id}.jpg alt='{x.title}'></a>{x.price}"))
    assert found["Title"] == [x.title for x in THINGS]


def test_a_date_that_a_script_would_write_is_read():
    found = extract(cards(lambda x: f"<time datetime=2026-03-{10 + x.n}></time><p>{x.text}</p>"))
    assert found["Date"] == [f"2026-03-{10 + x.n}" for x in THINGS]
