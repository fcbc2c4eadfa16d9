"""Tables as people and their tools write them: no row or column is lost, and the header is found."""

import pytest

from synth import web
from synth.extract import learn_lists
from tests.web.pages import URL, extract, framed

TOWNS = ["Ashby", "Brora", "Corfe", "Dunbar", "Ely", "Filey", "Goole"]
ROWS = [(town, str(310 + 47 * at), str(2900 - 133 * at)) for at, town in enumerate(TOWNS)]
SHOPS, STAFF = ([row[at] for row in ROWS] for at in (1, 2))
PARKING = ["Yes", "No", "No", "Yes", "Yes", "No", "Yes"]
WANTED = {"Town": TOWNS, "Shops": SHOPS, "Staff": STAFF}


def row(cells, tag="td", attributes=""):
    return f"<tr{attributes}>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"


def rows(some=ROWS, tag="td"):
    return "".join(row(one, tag) for one in some)


HEAD = f"<thead>{row(WANTED, 'th')}</thead>"
SAME = {
    "all cells are th": f"<table>{rows([WANTED, *ROWS], 'th')}</table>",
    "a table for each row": f"<table>{row(WANTED, 'th')}</table>"
    + "".join(f"<table>{row(one)}</table>" for one in ROWS),
    "a table for each record": "".join(
        "<table>" + "".join(f"<tr><th>{name}</th><td>{cell}</td></tr>" for name, cell in cells) + "</table>"
        for cells in (zip(WANTED, one, strict=True) for one in ROWS)
    ),
    "a body for each row": f"<table>{HEAD}"
    + "".join(f"<tbody>{row(one)}</tbody>" for one in ROWS)
    + "</table>",
    "sorted": f"<table>{row(['Town ▲', 'Shops ↕', 'Staff ↕'], 'th')}{rows()}</table>",
    "boxes": f"<table>{HEAD}{rows((a, b, f'<input value={c}>') for a, b, c in ROWS)}</table>",
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_gives_the_same_table(form):
    assert extract(SAME[form]) == WANTED


@pytest.mark.parametrize(
    ("header", "names"),
    [
        (
            "<tr><td rowspan=2>Town</td><td colspan=2>Centre</td></tr>" + row(["Shops", "Staff"]),
            ["Town", "Centre Shops", "Centre Staff"],
        ),
        (
            row(["Town", "Area", "Rent"]) + row(["", "acres", "guineas"]),
            ["Town", "Area acres", "Rent guineas"],
        ),
        (row(["Town", "2024", "2025"]), ["Town", "2024", "2025"]),
        (row(["", "Shops", "Staff"], "th"), ["Name", "Shops", "Staff"]),
    ],
)
def test_a_header_is_read_whole(header, names):
    assert extract(f"<table>{header}{rows()}</table>") == dict(zip(names, WANTED.values(), strict=True))


def test_a_single_column_keeps_its_header():
    towns = [f"{side} {town}" for town in TOWNS for side in ("Great", "Little")]
    assert extract(f"<table>{row(['Parish'], 'th')}{rows(zip(towns))}</table>") == {"Parish": towns}


@pytest.mark.parametrize(
    "icon", ["<img src=/{0}.png alt={0}>", "<div><svg aria-label={0}></svg></div>", "<i title={0}></i>"]
)
def test_a_column_of_icons_is_read(icon):
    body = rows((*one, icon.format(tick)) for one, tick in zip(ROWS, PARKING, strict=True))
    assert extract(f"<table>{row([*WANTED, 'Parking'], 'th')}{body}</table>") == WANTED | {"Parking": PARKING}


@pytest.mark.parametrize(
    "cell", ["<input type=hidden value=token{0}>", "<button><svg aria-label='Delete {0}'></svg></button>"]
)
def test_what_a_reader_cannot_see_or_only_presses_is_no_column(cell):
    body = rows((*one, cell.format(one[1])) for one in ROWS)
    assert extract(f"<table>{row([*WANTED, 'Actions'], 'th')}{body}</table>") == WANTED


def test_a_row_of_ticks_among_figures_is_a_record():
    body = "".join(f"<tr><th>{a}</th><td>{b}</td><td>{c}</td></tr>" for a, b, c in ROWS)
    ticks = "<tr><th>Hythe</th><td><img alt=None src=/n.png></td><td><img alt=Some src=/s.png></td></tr>"
    found = extract(f"<table>{HEAD}{body}{ticks}</table>")
    assert found == {"Town": [*TOWNS, "Hythe"], "Shops": [*SHOPS, "None"], "Staff": [*STAFF, "Some"]}


def topics(pager=""):
    def topic(at, lead="", attributes=""):
        town, replies, views = ROWS[at]
        return row(
            [f"{lead}<a href=/t/{at}>Parking in {town}</a>{pager * (at == 4)}", replies, views],
            "td",
            attributes,
        )

    pinned = "".join(topic(at, "<b>Pinned:</b> ", " class=pinned") for at in range(2))
    others = "<tr><td colspan=3>Other topics</td></tr>" + "".join(map(topic, range(2, 7)))
    head = row(["Topic", "Replies", "Views"], "th")
    return f"<table><thead>{head}</thead><tbody class=sticky>{pinned}</tbody><tbody>{others}</tbody></table>"


def test_pinned_rows_in_a_body_of_their_own_are_kept():
    assert extract(topics())["Replies"] == SHOPS


def test_the_pages_of_one_topic_are_not_the_lists():
    pager = "<span class=pages>[<a href=/t/4?p=1>1</a> <a href=/t/4?p=2>2</a>]</span>"
    assert web.next_page(web.parse(framed(topics(pager)), URL)) is None


def test_rows_that_open_on_a_table_keep_the_outer_header():
    inner = "<tr><td colspan=3><table>{}</table></td></tr>"
    bodies = (
        row(one) + inner.format(rows([(f"{one[0]} Road", at), (f"{one[0]} Quay", at + 9)]))
        for at, one in enumerate(ROWS)
    )
    found = extract(f"<table>{HEAD}" + "".join(f"<tbody>{body}</tbody>" for body in bodies) + "</table>")
    assert {name: found.get(name) for name in WANTED} == WANTED


def test_a_page_for_signing_in_gives_no_row():
    perks = "".join(
        f"<li><b>{town} pass</b><p>Park for nothing in {town} on Sundays</p></li>" for town in TOWNS
    )
    html = f"<title>My account</title><h1>My account</h1><form><input type=password></form><ul>{perks}</ul>"
    assert learn_lists([web.parse(html, URL)]) == []
