"""Where the pieces of a row go when it has fewer than the others."""

import pytest

from tests.split.helpers import fields

SENDERS = ["Ann Hale <ann@hale.org>", "Bo Ek <bo@ek.se>", "Cy Roy <cy@roy.fr>", "Di Lam <di@lam.hk>"]
PLACES = ["Graz, Österreich", "Turku, Suomi", "Linz, Österreich", "Oulu, Suomi", "Lodz, Polska", "Cork, Éire"]


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [
        ([*SENDERS, "info@mill.com"], ("", "info@mill.com")),
        ([*SENDERS, "info@mill.com", "Eve Novak"], ("Eve Novak", "")),
        ([*PLACES, "Suomi", "Österreich", "Norge"], ("", "Norge")),
        (["45+2'", "90+4'", "12'", "90+1'", "67'"], ("67", "")),
        (["#art #ink", "#diy", "#run #swim #bike", "#tea #cake", "#VIP"], ("VIP", "", "")),
    ],
)
def test_a_short_rows_pieces_go_with_their_like(cells, wanted):
    assert fields(cells)[-1] == wanted
