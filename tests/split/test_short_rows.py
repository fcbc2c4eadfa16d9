"""Where the pieces of a row go when it has fewer than the others."""

import pytest

from tests.split.helpers import fields

SENDERS = ["Ann Hale <ann@hale.org>", "Bo Ek <bo@ek.se>", "Cy Roy <cy@roy.fr>", "Di Lam <di@lam.hk>"]
PLACES = ["Graz, Österreich", "Turku, Suomi", "Linz, Österreich", "Oulu, Suomi", "Lodz, Polska", "Cork, Éire"]
TOWNS = [
    "Dayton, Ohio, USA",
    "Regina, Saskatchewan, Canada",
    "Waco, Texas, USA",
    "Perth, Victoria, Australia",
]
BASES = ["MOBILE, AL, USA", "TAMPA, FL, USA", "HALIFAX, NS, CAN", "BANGOR, ME, USA", "OGDEN, UT, USA"]
DATES = [f"{day}-{month}-1{day % 9}" for day in (3, 14, 21, 28) for month in ("Feb", "Jun", "Oct")]


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [
        ([*SENDERS, "info@mill.com"], ("", "info@mill.com")),
        ([*SENDERS, "info@mill.com", "Eve Novak"], ("Eve Novak", "")),
        ([*PLACES, "Suomi", "Österreich", "Norge"], ("", "Norge")),
        ([*TOWNS, "Graz, Austria"], ("Graz", "", "Austria")),
        ([*BASES, "KIEL, DEU", "SASEBO, JPN"], ("SASEBO", "", "JPN")),
        ([*DATES, "2016"], ("", "", "2016")),
        (["45+2'", "90+4'", "12'", "90+1'", "67'"], ("67", "")),
        (["#art #ink", "#diy", "#run #swim #bike", "#tea #cake", "#VIP"], ("VIP", "", "")),
    ],
)
def test_a_short_rows_pieces_go_with_their_like(cells, wanted):
    assert fields(cells)[-1] == wanted
