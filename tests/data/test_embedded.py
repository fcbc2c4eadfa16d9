"""Lists that a page carries in its scripts and attributes."""

import json
import random
from html import escape

import pytest

import colsmith
from synth.data.literals import Literals
from tests.data.samples import (
    GOODS,
    MAKERS,
    MENU,
    NAMES,
    PRICES,
    TABLE,
    columns,
    extracted,
    shell_page,
    state,
)

dumps = json.dumps
BACKWARDS = list(enumerate(GOODS))[::-1]


def script(code):
    return f"<script>{code}</script>"


def flat():
    values = [["Reactive", 1], {"goods": 2}, []]
    for one in GOODS:
        values[2].append(at := len(values))
        values += [dict(zip(one, range(at + 1, at + 4), strict=True)), *one.values()]
    return state(values)


def streamed():
    cards = [
        ["$", "li", None, {"children": ["$", "$L1", None, {"item": f"${at + 10:x}"}]}] for at in range(6)
    ]
    rows = ['1:I[7,[],"Card"]\n', "2:" + dumps(["$", "ul", None, {"children": cards}]) + "\n"]
    rows += [
        f"{at + 10:x}:{dumps(one | {'name': f'${at + 32:x}', 'note': '$undefined'})}\n"
        for at, one in enumerate(GOODS)
    ]
    text = "".join(rows + [f"{at + 32:x}:T{len(name.encode()):x},{name}" for at, name in enumerate(NAMES)])
    return "".join(script(f"self.__next_f.push([1,{dumps(piece)}])") for piece in (text[:99], text[99:]))


def with_references():
    store = {
        f"Good:{at}": one | {"__typename": "Good", "maker": {"__ref": f"User:{at % 3}"}}
        for at, one in BACKWARDS
    }
    store |= {
        f"User:{at}": {"__typename": "User", "name": MAKERS[at], "best": {"__ref": "Good:0"}}
        for at in range(3)
    }
    store["ROOT_QUERY"] = {'goods({"page":1})': [{"__ref": f"Good:{at}"} for at in range(6)]}
    return script(f"window.store = {dumps(store)}")


def with_ids():
    goods = {f"g{at}": one | {"id": f"g{at}", "maker": at % 3} for at, one in BACKWARDS}
    makers = {at: {"id": at, "name": MAKERS[at]} for at in range(3)}
    return state({"goods": {"byId": goods, "allIds": sorted(goods)}, "makers": makers})


def linked_data():
    graph = [{"@type": "Person", "@id": f"#{at}", "name": MAKERS[at]} for at in range(3)]
    graph += [
        {"@type": "Product", "name": name, "offers": {"price": PRICES[at]}, "maker": {"@id": f"#{at % 3}"}}
        for at, name in enumerate(NAMES)
    ]
    return f'<script type="application/ld+json">{dumps({"@graph": graph})}</script>'


LITERALS = "".join(
    f"{{name: '{n}', price: {p}, maker: `{m}`, go() {{ buy(); }},}}, // it's\n"
    for n, p, m in zip(*TABLE.values(), strict=True)
)
SHORTENED = ",".join(
    f"{{name:{dumps(NAMES[at])},price:{PRICES[at]},maker:{'abc'[at % 3]}}}" for at in range(6)
)
FUNCTION = f"function(a,b,c){{return {{goods:[{SHORTENED}]}}}}"
CARRIERS = {
    "script of JSON": state({"menu": MENU, "props": {"goods": GOODS}}),
    "assignment": script(f"if (a < b) {{ go(); }} window.__STATE__ = {dumps({'goods': GOODS})};"),
    "literals": script(f"$(function () {{ const goods = [{LITERALS}]; draw(goods); }});"),
    "parsed text": script(f"window.s = JSON.parse('{dumps(dumps({'goods': GOODS}))[1:-1]}')"),
    "text in JSON": state({"cache": dumps({"goods": GOODS})}),
    "function of values": script(f"window.s=({FUNCTION}({dumps(MAKERS[:3])[1:-1]}));"),
    "attribute": f'<div data-props="{escape(dumps({"goods": GOODS}))}"></div>',
    "flat array": flat(),
    "stream": streamed(),
    "references": with_references(),
    "ids": with_ids(),
    "JSON-LD": linked_data(),
}  # fmt: skip


@pytest.mark.parametrize("carrier", CARRIERS)
def test_a_list_is_found_however_it_is_carried(carrier):
    table = colsmith.extract(page := shell_page(CARRIERS[carrier]))
    assert {name: cells for name, cells in columns(table).items() if name != "ID"} == TABLE
    assert "data in the page's scripts" in table.notes[0]
    assert colsmith.run(table.program, page).rows == table.rows


@pytest.mark.parametrize(
    "tree",
    [
        {"header": {"items": MENU}},
        {"places": MENU},
        {"plugins": [{"name": f"plugin-{at}", "enabled": at % 2 == 0} for at in range(40)]},
        {"settings": {"plans": GOODS}},
    ],
)
def test_menus_and_settings_are_no_list(tree):
    with pytest.raises(colsmith.InputError, match="no list"):
        colsmith.extract(shell_page(state(tree)))


def test_an_empty_page_about_one_product_gives_that_and_not_its_suggestions():
    product = {"@type": "Product", "name": "Copper pan", "offers": {"price": "80.00"}}
    page = shell_page(
        f'<script type="application/ld+json">{dumps(product)}</script>' + state({"goods": GOODS})
    )
    assert extracted(page) == {"Name": ["Copper pan"], "Price": ["80.00"]}


def test_an_article_does_not_gain_the_posts_in_its_state():
    posts = [one | {"url": f"/p/{at}", "date": f"2026-01-1{at}"} for at, one in enumerate(GOODS)]
    article = '<script type="application/ld+json">{"@type": "NewsArticle"}</script><h1>Pies</h1>'
    article += "".join(f"<p>{f'A pie needs {n} cold hands and a hot oven. ' * 9}</p>" for n in range(9))
    with pytest.raises(colsmith.InputError, match="no list"):
        colsmith.extract(shell_page(state({"posts": posts}), article))


def cards(goods):
    card = '<li class="good"><h3>{name}</h3><span class="price">£{price}</span> <i>{maker}</i></li>'
    return "<h1>Kitchen</h1><ul>" + "".join(card.format(**one) for one in goods) + "</ul>"


def test_markup_that_shows_the_list_is_kept():
    table = colsmith.extract(shell_page(state({"goods": GOODS}), cards(GOODS)))
    assert (table.rows, table.notes) == (colsmith.extract(shell_page("", cards(GOODS))).rows, [])


@pytest.mark.parametrize("body", [cards(GOODS[:3]), f"<noscript>{cards(GOODS)}</noscript>"])
def test_data_outdoes_the_first_few_records_or_a_plain_copy(body):
    assert extracted(shell_page(state({"goods": GOODS}), body)) == TABLE


def test_an_index_of_names_does_not_displace_cards_that_say_more():
    page = shell_page(state({"goods": [{"name": one["name"]} for one in GOODS]}), cards(GOODS[:3]))
    assert colsmith.extract(page).rows == colsmith.extract(shell_page("", cards(GOODS[:3]))).rows


def test_a_full_page_of_results_stays_and_the_longer_list_is_the_second_choice():
    goods = [one | {"name": f"{one['name']} size {size}"} for size in "SMLX" for one in GOODS]
    page = shell_page(state({"goods": goods}), cards(goods[:12]))
    table = colsmith.extract(page)
    assert len(table.rows) == 12 and "hold 24 of these records" in table.notes[0]
    assert extracted(page, choice=2)["Name"] == [one["name"] for one in goods]


def test_pages_are_followed_by_the_markups_link_and_refreshed(shell, site):
    def page(number, goods):
        link = '<a rel="next" href="/goods?page=2">Next</a>' * (number == 1)
        return shell_page(state({f"query_{number}7": {"goods": goods}}), link)

    url = site.add("/goods", page(1, GOODS[:5]))
    site.add("/goods?page=2", page(2, GOODS[5:]))
    rows = shell.json("extract", url, "--pages", 5, "--save", "p.json")["rows"]
    assert rows == [list(one.values()) for one in GOODS] == shell.json("refresh", "p.json")["rows"]
    assert shell("show", "p.json").out.startswith("in the page's embedded data\n")
    site.add("/goods", shell_page(state({"menu": MENU})))
    assert shell("refresh", "p.json").status != 0


def test_teach_finds_an_example_that_is_only_in_the_data():
    page = shell_page(state({"menu": MENU, "goods": GOODS}))
    taught = colsmith.teach(page, {"Who": MAKERS[1], "What": NAMES[1]})
    assert columns(colsmith.run(taught.program, page)) == {"Who": MAKERS, "What": NAMES}
    with pytest.raises(colsmith.InputError, match="Kettle"):
        colsmith.teach(page, {"What": "Kettle"})


def test_what_needs_computing_is_left_blank():
    code = (
        r"var shop = {a: 1 + 2, b: go(1, [2]), c: !0, d: '\x41\u{1F600}', e: -.5, f: 1e3, g: new Date('May')}"
    )
    tree = {"a": None, "b": None, "c": True, "d": "A😀", "e": "-0.5", "f": "1000", "g": "May"}
    assert list(Literals().of(code)) == [("shop", tree)]


@pytest.mark.parametrize("carrier", CARRIERS)
def test_damaged_data_gives_a_table_or_a_refusal(carrier):
    pick, text, answers = random.Random(carrier), CARRIERS[carrier], 0
    for _ in range(25):
        at = pick.randrange(len(text))
        damage = pick.choice(["", '"', "[", "}", "null", "[[]]", "0", "\\", "(", ",{}"])
        try:
            answers += bool(
                colsmith.extract(shell_page(text[:at] + damage + text[at + pick.randrange(9) :])).rows
            )
        except colsmith.InputError as refusal:
            answers += "no list" in str(refusal)
    assert answers == 25


FORMS = {False: shell_page("", cards(GOODS)), True: shell_page(state({"menu": MENU, "goods": GOODS}))}


@pytest.mark.parametrize("was_embedded", FORMS)
def test_refresh_follows_a_list_between_markup_and_data(was_embedded):
    program = colsmith.extract(FORMS[was_embedded]).program
    table = colsmith.refresh(program, now := FORMS[not was_embedded])
    assert table.status == "repaired" and "has moved to" in table.changes[0]
    assert [(name, price.lstrip("£"), maker) for name, price, maker in table.rows] == list(
        zip(*TABLE.values(), strict=True)
    )
    again = colsmith.refresh(table.program, now)
    assert (again.status, again.rows, again.program.embedded) == ("ok", table.rows, not was_embedded)


@pytest.mark.parametrize("was_embedded", FORMS)
def test_refresh_takes_no_other_list_from_the_other_form(was_embedded):
    links = "".join(f"<li><a href={one['url']}>{one['label']}</a></li>" for one in MENU)
    program = colsmith.extract(FORMS[was_embedded]).program
    table = colsmith.refresh(program, shell_page(state({"places": MENU}), f"<ul>{links}</ul>"))
    assert (table.status, table.rows, table.program) == ("broken", [], program)
