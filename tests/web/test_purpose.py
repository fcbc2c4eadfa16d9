"""A page gives its own list, one row, or nothing, whatever else it repeats."""

import random

import pytest

import colsmith
from synth import web
from synth.extract import learn_lists
from tests.web import modern
from tests.web.pages import URL, items, table

dresses = pytest.mark.parametrize("dress", modern.DRESSES)


def extracted(body, dress):
    page = web.parse(modern.dressed(body, dress), URL)
    return next((table(program, page) for program in learn_lists([page])), None)


@dresses
@pytest.mark.parametrize("body", modern.LISTS)
def test_a_list_is_found_among_menus_filters_and_suggestions(body, dress):
    assert [x.title for x in items(7, 1)] in (extracted(body, dress) or {}).values()


@dresses
@pytest.mark.parametrize("body", modern.NO_LISTS)
def test_a_page_with_no_list_gives_nothing(body, dress):
    assert extracted(body, dress) is None


@dresses
@pytest.mark.parametrize("body", modern.ONE_THINGS)
def test_a_page_about_one_thing_gives_one_row(body, dress):
    columns, wanted = extracted(body, dress), modern.ONE_THINGS[body]
    assert {name: columns.get(name) for name in wanted} == {name: [text] for name, text in wanted.items()}
    assert columns.keys() - wanted.keys() <= {"Description"}


def test_values_of_one_shape_make_a_list_and_not_the_facts_of_one_thing():
    tools = ["Hammer", "Saw", "Drill", "Chisel", "Pliers"]
    rows = [(tool, f"Shelf {7 * n}") for n, tool in enumerate(tools)]
    page = "".join("<li><b>{}</b> <i>{}</i></li>".format(*row) for row in rows)
    table = colsmith.extract(f"<ul>{page}</ul>")
    assert [(tool, shelf.split()[-1]) for tool, shelf in table.rows] == [(t, s[6:]) for t, s in rows]


@pytest.mark.parametrize("name", ["css-141ad4x", "sc-ad3f", "x9ads"])
def test_a_generated_class_that_spells_ad_marks_no_advertisement(name):
    things = items(9, 1)
    cards = (
        f'<li class="card {name * (x.n % 4 == 1)}"><a href="/{x.id}">{x.title}</a><b>{x.price}</b>'
        for x in things
    )
    assert [row[0] for row in colsmith.extract(f"<ul>{''.join(cards)}</ul>").rows] == [
        x.title for x in things
    ]


@pytest.mark.parametrize(
    "heading", ["Current job openings", "Our open roles at Umber", "7 Answers", "Replies"]
)
def test_a_heading_that_promises_a_list_outweighs_the_prose_around_it(heading):
    things, rng = items(7, 1), random.Random(1)
    entries = "".join(
        f'<div class="entry"><a href="/{x.id}">{x.title}</a><i>{x.town}</i></div>' for x in things
    )
    before = modern.paragraphs(rng, 4) + modern.blurbs(rng, "Why us", 9)
    table = colsmith.extract(f"<h1>Build with us</h1>{before}<h2>{heading}</h2><div>{entries}</div>")
    assert [row[0] for row in table.rows] == [x.title for x in things]


def test_a_numbered_article_gives_its_entries_and_not_its_closing_words():
    titles = [f"{x.n + 1}. {x.title}" for x in items(7, 1)]
    sections = zip([*titles, "Final thoughts"], items(8, 2), strict=True)
    body = "".join(f"<h2>{title}</h2><p>{x.text}</p><p>{x.price}</p>" for title, x in sections)
    assert [row[0] for row in colsmith.extract(f"<h1>The 7 best tents</h1>{body}").rows] == titles


@pytest.mark.parametrize("opening", ["<header><a href=/>Home</a>", "<aside>"])
def test_a_list_inside_a_landmark_that_holds_the_whole_page_is_found(opening):
    things = items(12, 1)
    cards = "".join(f'<li><a href="/{x.id}">{x.title}</a><p>{x.text}</p><b>{x.date}</b>' for x in things)
    assert [row[0] for row in colsmith.extract(f"{opening}<ul>{cards}</ul>").rows] == [
        x.title for x in things
    ]


def test_a_forums_comments_on_a_long_first_post_are_its_list():
    things, writers = items(6, 1), ["ada92", "bo_k", "ada92", "cy", "bo_k", "dee7"]
    posts = "".join(
        f'<li><h4><a href="/members/{who}">{who}</a></h4><time>{x.date}</time><p>{x.text}</p>'
        for who, x in zip(writers, things, strict=True)
    )
    story = modern.paragraphs(random.Random(1), 14)
    table = colsmith.extract(
        f"<title>Pump trips - Pond Forum</title><h1>Pump trips</h1>{story}<ol class=comments>{posts}</ol>"
    )
    assert (table.columns[0], [row[0] for row in table.rows]) == ("User", writers)


def shelf(things):
    card = '<li class=card><a class=to href="/{0.id}"><b>{0.title}</b></a><i>{0.price}</i><u>{0.town}</u>'
    return f"<ul class=shelf>{''.join(map(card.format, things))}</ul>"


@pytest.mark.parametrize(
    "arranged",
    [
        lambda x: f"{shelf(x)}<div class=phones>{shelf(x)}</div>",
        lambda x: f"<section><h2>Our picks</h2>{shelf(x[4:7])}</section><h2>Latest</h2>{shelf(x)}",
        lambda x: f"{shelf(x[:4])}<p>Get our newsletter<section><div>{shelf(x[4:])}</div></section>",
        lambda x: f"{shelf(x[:4])}<section><h2>More stories</h2>{shelf(x[4:])}</section>",
    ],
    ids=["twice", "featured", "interrupted", "continued"],
)
def test_each_record_comes_once_however_the_page_arranges_them(arranged):
    things = items(12, 1)
    rows = colsmith.extract(f"<h1>Lamps</h1><div>{arranged(things)}</div>").rows
    assert [row[0] for row in rows] == [x.title for x in things]


def test_two_days_of_a_timetable_that_are_alike_both_stay():
    days = "".join(f"<h2>{day}</h2>{shelf(items(5, 1))}" for day in ("Monday", "Friday"))
    assert len(colsmith.extract(f"<h1>Classes</h1>{days}").rows) == 10


@pytest.mark.parametrize(
    "odd", ["<div class=slot><div class=card>{}</div></div>", "<div class=card><div>{}</div></div>"]
)
def test_records_with_a_wrapper_of_their_own_are_not_lost(odd):
    things = items(15, 1)
    inside = '<div class=top><h3><a href="/{0.id}">{0.title}</a></h3></div>'
    inside += "<div class=foot><p><b>{0.price}</b><i>{0.town}</i></p></div>"
    cards = ((odd if x.n % 3 == 1 else "<div class=card>{}</div>").format(inside.format(x)) for x in things)
    rows = colsmith.extract(f"<h1>Lamps</h1><div>{''.join(cards)}</div>").rows
    assert [row[:3] for row in rows] == [(x.title, x.price, x.town) for x in things]


@pytest.mark.parametrize("words", [1, 40])
def test_results_whose_words_are_marked_are_not_taken_for_advertisements(words):
    def marked(text, x):
        *some, rest = f"{text} ".split(" ", words)
        return f"<mark>{' '.join(some)}</mark> {rest}" if x.n % 5 == 1 else text

    things, hit = items(15, 1), '<li class=hit><h3><a href="/{}">{}</a></h3><p>{}</p>'
    hits = "".join(hit.format(x.id, marked(x.title, x), marked(x.text, x)) for x in things)
    assert [row[:2] for row in colsmith.extract(f"<ol>{hits}</ol>").rows] == [
        (x.title, x.text) for x in things
    ]


def test_the_labels_of_a_bare_pages_facts_are_no_list():
    facts = "<dl><dt>Publisher<dd>Wren Press<dt>ISBN<dd>978-1-5242-1000-0<dt>Pages<dd>312</dl>"
    table = colsmith.extract(f"<h1>The Paper River</h1><p class=price>$7.05</p>{facts}")
    assert table.rows == [("The Paper River", "$7.05", "Wren Press", "978-1-5242-1000-0", "312")]
