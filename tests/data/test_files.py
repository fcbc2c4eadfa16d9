"""Files and replies that are JSON, XML or CSV."""

import csv
import io
import json
import random
from html import escape

import pytest

import colsmith
from tests.data.samples import GOODS, MAKERS, MENU, NAMES, PRICES, TABLE, columns, extracted

JSON = {"Content-Type": "application/json"}
ROWS = [list(one.values()) for one in GOODS]


def as_csv(separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([TABLE, *ROWS])
    return text.getvalue()


def as_xml(template):
    return "".join(template.format(*map(escape, row)) for row in ROWS)


FORMS = {
    "array": GOODS,
    "wrapped": {"status": "ok", "menu": MENU, "data": {"results": GOODS}},
    "edges": {
        "goods": {
            "edges": [
                {"cursor": f"c{at}", "node": one | {"__typename": "Good"}} for at, one in enumerate(GOODS)
            ]
        }
    },
    "lines": "\n".join(map(json.dumps, GOODS)) + "\n\n",
    "rows": [list(TABLE), *ROWS],
    "rows beside a header": {"columns": list(TABLE), "data": ROWS},
    "columns": {"units": "EUR", "goods": TABLE},
    "elements": "<?xml version='1.0'?><shop>"
    + as_xml("<good><name>{}</name><price>{}</price><maker>{}</maker></good>")
    + "</shop>",
    "attributes": "<?xml version='1.0'?><shop>"
    + as_xml('<good name="{}" price="{}" maker="{}"/>')
    + "</shop>",
    "csv": as_csv(),
    "semicolons": "\ufeffKitchen goods\n\n" + as_csv(";") + ";;\n",
    "a separator ends each line": as_csv().replace("\r\n", ",\n"),
    "tabs": as_csv("\t"),
    "declared separator": "sep=|\n" + as_csv("|"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_table(form):
    assert extracted(FORMS[form]) == TABLE


def test_columns_are_ready_to_send():
    records = [
        {
            "photoUrl": f"https://img.test/{at}.jpg",
            "url": f"/goods/{at}",
            "__typename": "Good",
            "productId": f"00{at}",
            "title": {"rendered": f"<b>{escape(name)}</b>"},
            "seoTitle": name,
            "trackingToken": f"{at}f3a9c" * 8,
            "author": {"name": MAKERS[at]},
            "tags": ["new", f"tag{at}"],
            "specs": [{"name": "Colour", "value": "Red"}],
            "created_at": f"2026-01-0{at + 1}",
        }
        for at, name in enumerate(NAMES)
    ]
    table = extracted(records, base_url="https://shop.test/api")
    assert [(name, cells[1]) for name, cells in table.items()] == [
        ("Title", NAMES[1]),
        ("Product ID", "001"),
        ("Author", "Ben Okafor"),
        ("Tags", "new; tag1"),
        ("Colour", "Red"),
        ("Created", "2026-01-02"),
        ("Link", "https://shop.test/goods/1"),
        ("Photo", "https://img.test/1.jpg"),
    ]


def test_no_digit_changes():
    figures = ["1.10", "123456789012345678901", "-0.000001", "2.5e-7"]
    assert extracted("[" + ",".join(f'{{"size":{one}}}' for one in figures) + "]") == {"Size": figures}


@pytest.mark.parametrize("seed", range(20))
def test_any_keys_and_texts_come_back(seed):
    pick = random.Random(seed)
    keys = pick.sample(["hidden", "a b", "a_b", "<i>", 'x"y', "名前", "sr-only", "k" * 300, "class", "1"], 4)
    texts = ["=1+1", "1 < 2 > 0", "</td", "R&D", "[1]", "é😀", "javascript:go()", "007", "'quoted'"]
    records = [
        {key: f"{pick.choice(texts)} {key[:3]}{at}" for key in keys} for at in range(pick.randint(1, 9))
    ]
    assert sorted(extracted(records).values()) == sorted([one[key] for one in records] for key in keys)


def test_records_in_groups_take_their_group():
    shelves = [{"name": "Top", "goods": GOODS[:2]}, {"name": "Low", "goods": GOODS[2:]}]
    assert extracted({"racks": shelves}) == TABLE | {"Rack": ["Top"] * 2 + ["Low"] * 4}


def test_records_under_their_keys_keep_them():
    assert extracted(dict(zip("abcdef", GOODS, strict=True))) == TABLE | {"Key": list("abcdef")}


def test_one_object_is_one_row():
    assert extracted(GOODS[0]) == {name: cells[:1] for name, cells in TABLE.items()}


@pytest.mark.parametrize("count", [1, 6])
def test_feeds(count):
    rss = '<rss xmlns:dc="urn:dc"><channel><title>News</title>{}</channel></rss>'.format
    atom = '<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title>{}</feed>'.format
    item = (
        "<item><link>https://n.test/{0}</link><title><![CDATA[{1}]]></title>"
        "<dc:creator>A&nbsp;& B</dc:creator></item>"
    )
    entry = (
        '<entry><link href="https://n.test/{0}"/><title type="html">{1}</title>'
        "<author><name>A &amp; B</name></author></entry>"
    )
    links = [f"https://n.test/{at}" for at in range(count)]
    for feed, one in ((rss, item), (atom, entry)):
        table = extracted(feed("".join(one.format(*pair) for pair in enumerate(NAMES[:count]))))
        assert list(table.items()) == [
            ("Title", NAMES[:count]),
            ("Author", ["A & B"] * count),
            ("Link", links),
        ]


def test_no_entity_is_expanded(site, tmp_path):
    (tmp_path / "own.txt").write_text("private")
    entities = (
        f'<!ENTITY a SYSTEM "{(tmp_path / "own.txt").as_uri()}"><!ENTITY b SYSTEM "{site.add("/b", "far")}">'
    )
    text = f"<?xml version='1.0'?><!DOCTYPE r [{entities}]><r><row><v>&a;</v></row><row><v>&b;</v></row></r>"
    assert (extracted(text), site.paths) == ({"V": ["&a;", "&b;"]}, [])


def test_xhtml_is_still_a_page():
    rows = as_xml("<tr><td>{}</td><td>{}</td><td>{}</td></tr>")
    page = f"<?xml version='1.0'?><html><table><tr><th>Name<th>Price<th>Maker</tr>{rows}</table>"
    assert extracted(page) == TABLE


REFUSED = {
    "cut.json": (json.dumps(GOODS)[:-20], "damaged or cut short at line 1"),
    "cut.xml": ("<shop><good>", "damaged or cut short at line 1"),
    "remark.json": ("// goods\n[]", "damaged or cut short at line 1"),
    "empty.csv": ("", "is empty"),
    "header.csv": ("Name,Price\n", "holds no records"),
    "error.json": ('{"error": {"code": 401, "message": "No key"}}', "holds no records"),
    "none.json": ('{"count": 0, "page": 1, "results": []}', "holds no records"),
    "quiet.rss": ("<rss><channel><title>News</title></channel></rss>", "holds no records"),
    "deep.json": ("[" * 100_000, "over 200 deep"),
    "deeper.json": ('{"a":' * 201 + "1" + "}" * 201, "over 200 deep"),
    "deep.xml": ("<a>" * 1000 + "</a>" * 1000, "over 200 deep"),
    "long.json": ("[" + '{"a":1},' * 1_000_001 + "{}]", "1,000,000 values"),
    "wide.json": (json.dumps([{f"k{at}x": "a"} for at in range(1001)]), "1,000 columns"),
    "wide.csv": ("a," * 1001 + "\n" + "1," * 1001, "1,000 columns"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_cannot_be_read_is_refused_in_a_line(shell, name):
    content, reason = REFUSED[name]
    assert reason in shell.refusal("extract", shell.write(name, content))


PAGERS = {
    "key": lambda url: ({"next": url}, {}),
    "nested": lambda url: ({"meta": {"paging": {"nextPageUrl": url}}}, {}),
    "object": lambda url: ({"_links": {"next": {"href": url}}}, {}),
    "relation": lambda url: ({"links": [{"rel": "self", "href": "/0"}, {"rel": "next", "href": url}]}, {}),
    "header": lambda url: ({}, {"Link": f'</0>; rel="first", <{url}>; rel="next"'}),
}


@pytest.mark.parametrize("pager", PAGERS)
def test_a_reply_is_followed_to_its_end(site, pager):
    paths, parts = ["/goods", "/goods?after=x9", "/goods?after=b2"], [GOODS[:3], GOODS[3:5], GOODS[5:]]
    for at, (path, part) in enumerate(zip(paths, parts, strict=True)):
        body, headers = PAGERS[pager](paths[at + 1]) if at < 2 else ({}, {})
        site.add(path, json.dumps(body | {"results": part}), headers=JSON | headers)
    assert colsmith.extract(site.url + "/goods").next == site.url + paths[1]
    table = colsmith.extract(site.url + "/goods", pages=9)
    assert (columns(table), table.notes, table.next) == (TABLE, [], None)


def test_a_key_that_only_a_later_page_has_is_a_column(site):
    site.add("/2", json.dumps({"results": [one | {"was": "40"} for one in GOODS[3:]]}), headers=JSON)
    url = site.add("/1", json.dumps({"next": "/2", "results": GOODS[:3]}), headers=JSON)
    assert columns(colsmith.extract(url, pages=2)) == TABLE | {"Was": [""] * 3 + ["40"] * 3}


@pytest.mark.parametrize("form", ["wrapped", "elements", "csv"])
def test_a_saved_program_runs_and_refreshes(shell, site, form):
    text = FORMS[form] if isinstance(FORMS[form], str) else json.dumps(FORMS[form])
    url = site.add("/goods", text, headers={"Content-Type": "text/plain; charset=utf-8"})
    assert shell.json("extract", url, "--save", "p.json")["rows"] == ROWS
    site.add("/goods", text.replace(PRICES[0], "15.00"))
    assert shell.json("run", "p.json", url)["rows"][0] == [NAMES[0], "15.00", MAKERS[0]]
    site.add("/goods", text.replace("price", "cost").replace("Price", "Cost"))
    assert shell.json("refresh", "p.json")["rows"] == ROWS
    assert "Price = text of td.cost" in shell("show", "p.json").out.replace("td.Cost", "td.cost")


def test_a_taught_program_keeps_to_its_list_and_keys():
    taught = colsmith.teach(json.dumps({"goods": GOODS}).encode(), {"What": NAMES[1], "Cost": PRICES[1]})
    later = {"offers": GOODS[:2], "goods": [{"new": "yes"} | one for one in GOODS]}
    assert columns(colsmith.run(taught.program, json.dumps(later).encode())) == {
        "What": NAMES,
        "Cost": PRICES,
    }


def test_a_header_of_two_rows_is_one_header(tmp_path):
    path = tmp_path / "sales.csv"
    records = "".join(f"{name},{10 + at},{at},{20 + at}\n" for at, name in enumerate(MAKERS))
    path.write_text(f"Maker,Shops,,Online\n,Units,Returns,Sold\n{records}")
    table = colsmith.extract(path)
    assert table.columns == ["Maker", "Shops Units", "Shops Returns", "Online Sold"]
    assert [row[0] for row in table.rows] == list(MAKERS)
