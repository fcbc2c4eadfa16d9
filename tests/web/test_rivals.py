"""The page's own list, whole and once, whatever else is marked up like it or is longer."""

import pytest

from synth import web
from synth.extract import learn_lists
from tests.web.pages import URL, extract, framed, items

THINGS = items(24)
OWN, OTHERS = THINGS[:6], THINGS[6:]
TITLES = [x.title for x in OWN]


def prose(x):
    return f"The {x.title} was first made for the lighthouse keepers of the north coast, in {1900 + x.n}."


def card(x, name="card", folder="p"):
    return (
        f"<li class='{name}'><a href=/{folder}/{x.id}><img src=/i/{x.id}.jpg></a>"
        f"<h3><a href=/{folder}/{x.id}>{x.title}</a></h3><span class=price>{x.price}</span></li>"
    )


def goods(things, name="card"):
    return f"<ul class=grid>{''.join(card(x, name) for x in things)}</ul>"


def story(x):
    return f"<h2><a href=/news/{x.id}>{x.title}</a></h2><time>{x.n + 1} May 2026</time><p>{prose(x)}</p>"


def stories(things):
    return "".join(f"<article class=post><img src=/i/{x.id}.jpg>{story(x)}</article>" for x in things)


def among(tiles, extra):
    return "".join(tile + extra(at) * (at == 2) for at, tile in enumerate(tiles))


COOKIES = "".join(f"<tr><td>_c{x.id}</td><td>{x.n + 1} days</td><td>{prose(x)}</td></tr>" for x in OTHERS)
PAGES = {
    "more suggestions": f"<p>6 products</p>{goods(OWN)}<h2>Customers also bought</h2>{goods(OTHERS)}",
    "suggestions with no heading": f"{goods(OWN)}<div><div>Recently viewed</div>{goods(OTHERS)}</div>",
    "articles below goods": f"{goods(OWN)}<h2>Get inspired</h2>{stories(OTHERS)}",
    "a longer sidebar": f"<div>{stories(OWN)}</div><div><h3>Popular</h3>{stories(OTHERS)}</div>",
    "picks above the count": f"{goods(OTHERS[:2], 'pick')}<p>6 items</p>{goods(OWN)}",
    "a table of cookies": f"{stories(OWN)}<div class=cky-modal><table><tr><th>Cookie</th><th>Lasts</th>"
    f"<th>Purpose</th></tr>{COOKIES}</table></div>",
    "a list inside a nav": f"<nav>{stories(OWN)}</nav>",
    "an editorial tile": "<ul>"
    + among(map(card, OWN), lambda at: card(OTHERS[at], "card wide", "edit").replace(OTHERS[at].price, ""))
    + "</ul>",
    "a paid story": among(
        (stories([x]) for x in OWN),
        lambda at: stories([OTHERS[at]]).replace("<h2><a", "<span>Paid content</span><h2><a rel=sponsored"),
    ),
    "a carousel's clones": f"<ul>{card(OWN[-1], 'card cloned')}{''.join(map(card, OWN))}"
    f"{card(OWN[0], 'card cloned')}</ul>",
    "a copy for each screen": "".join(card(x, f"card {size}") for x in OWN for size in ("one", "two")),
    "a lead story": f"<section class=hero><div><div>{story(OWN[0])}</div></div></section>"
    f"<section><div>{stories(OWN[1:])}</div></section>",
    "another template": stories(OWN[:2]) + f"<div class=film>{story(OWN[2])}</div>" + stories(OWN[3:]),
}


@pytest.mark.parametrize("name", PAGES)
def test_the_rows_are_the_pages_own(name):
    assert extract(PAGES[name])["Title"] == TITLES


def test_a_days_events_are_each_a_row_with_the_day():
    days = {"4 May 2026": THINGS[:1], "5 May 2026": THINGS[1:4], "9 May 2026": THINGS[4:5]}
    days |= {"11 May 2026": THINGS[5:7], "12 May 2026": THINGS[7:8]}

    def event(x):
        return f"<div class=event><a href=/e/{x.id}>{x.title}</a><span>{x.price}</span></div>"

    found = extract(
        "".join(
            f"<div class=day><div>{day}</div>{''.join(map(event, own))}</div>" for day, own in days.items()
        )
    )
    wanted = [(x.title, day) for day, own in days.items() for x in own]
    assert list(zip(found["Title"], found["Date"], strict=True)) == wanted


def post(x, name="reply", quoted=()):
    quotes = "".join(
        f"<blockquote><cite>{one.id} said:</cite><p>{prose(one)}</p></blockquote>" for one in quoted
    )
    return (
        f"<div class={name}><a class=author href=/users/{x.id}>{x.id}</a><time>{x.n + 1} May 2026</time>"
        f"<div class=body>{quotes}<p>{prose(x)}</p></div></div>"
    )


SIMILAR = "".join(
    f"<div class=topic><a href=/t/{x.id}>{x.title}</a><time>{x.n} May 2026</time></div>" for x in OTHERS
)
THREADS = {
    "the opening post": post(OWN[0], "first") + f"<h2>5 replies</h2><div>{''.join(map(post, OWN[1:]))}</div>",
    "many quotations": "".join(post(x, quoted=OTHERS[: 2 * at]) for at, x in enumerate(OWN)),
    "similar threads": f"{''.join(map(post, OWN))}<h3>Similar threads</h3>{SIMILAR}",
}


@pytest.mark.parametrize("name", THREADS)
def test_a_thread_gives_each_post(name):
    assert extract(THREADS[name])["Date"] == [f"{x.n + 1} May 2026" for x in OWN]


def lists_on(title, body):
    return learn_lists([page := web.parse(framed(body).replace("Results", title), URL)]), page


def test_a_reviews_numbered_sections_are_its_rows():
    points = (
        "<h3>Pros</h3><ul><li>Light enough to carry all day long</li><li>Sold with a spare wick</li></ul>"
    )
    sections = "".join(f"<h2>{at}. {x.title}</h2><p>{prose(x)}</p>{points}" for at, x in enumerate(OWN, 1))
    (program,), page = lists_on("Best lamps for a boat", sections)
    assert [row[0] for row in web.apply(program, page)] == [f"{at}. {x.title}" for at, x in enumerate(OWN, 1)]


def test_a_story_that_is_marked_up_like_its_teasers_is_no_list():
    paragraphs = "".join(f"<p>{prose(x)} {prose(x)}</p>" for x in OTHERS)
    body = f"<article><time>1 May 2026</time>{paragraphs}</article><h3>Latest</h3>{stories(OWN)}"
    assert lists_on("Why the harbour flooded", body)[0] == []


def test_a_menu_with_descriptions_is_no_list_on_a_page_that_has_little_else():
    entries = "".join(f"<li><a href=/s/{x.id}><b>{x.title}</b><p>{prose(x)}</p></a></li>" for x in THINGS)
    html = f"<title>Lamps</title><nav><ul>{entries}</ul></nav><h1>Lamps</h1><div id=app></div>"
    assert learn_lists([web.parse(html, URL)]) == []
