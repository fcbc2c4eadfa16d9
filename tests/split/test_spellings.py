"""A delimiter that a few rows spell in another way."""

import pytest

import synth.split
from synth.split.learner.spellings import with_other_spellings
from synth.split.program.cuts import Delimited
from synth.split.program.delimiters import Delimiter
from tests.split.helpers import fields


@pytest.mark.parametrize(
    ("text", "usual", "odd", "also"),
    [
        (" - ", "Acme - Renewal", "Pell Ltd – Expansion", (" – ",)),
        (" DBA ", "Acme Inc DBA Lucky Cafe", "Pell Corp dba El Toro", (" dba ",)),
        (" x ", "6 x 330ml", "4x125g", ("x",)),
        ("，", "王丽，北京", "刘海, 上海", (", ",)),
        (" - ", "Acme - Renewal", "Coca-Cola", ()),
        (" x ", "6 x 330ml", "Box of 12", ()),
        (" to ", "Leeds to York", "Boston", ()),
    ],
)
def test_a_spelling_is_added_only_if_it_completes_a_short_row(text, usual, odd, also):
    values = [usual, usual + usual[-1], usual[0] + usual, odd]
    assert with_other_spellings(Delimited(Delimiter(text), 1), values).delimiter.also == also


def test_a_spelling_that_would_move_the_cut_in_a_full_row_is_left_out():
    cut = Delimited(Delimiter(" - "), 1)
    assert with_other_spellings(cut, ["A – B - C", "D - E", "F - G", "H – I"]) == cut


@pytest.mark.parametrize(("at", "last"), [(None, ("Pell", "Upgrade")), (" - ", ("Pell – Upgrade", ""))])
def test_a_separator_that_the_user_names_has_no_other_spelling(at, last):
    cells = ["Acme - Renewal", "Bolt - Trial", "Corr - Renewal", "Dane - Upgrade", "Pell – Upgrade", "Eck"]
    rows, _ = synth.split.apply(synth.split.learn(cells, at=at)[0], cells)
    assert rows[4] == last


def test_a_plus_stays_with_its_number_though_every_row_has_one():
    cells = ["North +3.5", "South +1.9", "North +9.2", "East +0.4", "South +12.1"]
    assert fields(cells) == [tuple(cell.split()) for cell in cells]


def test_a_street_may_start_with_its_kind():
    streets = [
        "12 Elm St",
        "480 El Camino Real",
        "9 Oak Ave",
        "77 Paseo Verde",
        "1500 Harbor Blvd",
        "3 Mill Rd",
    ]
    towns = ["Salem", "San Luis Obispo", "Santa Fe", "San Dimas", "Costa Mesa", "Davis"]
    cells = [
        f"{street} {town} CA 9{at}401" for at, (street, town) in enumerate(zip(streets, towns, strict=True))
    ]
    assert [row[:2] for row in fields(cells)] == list(zip(streets, towns, strict=True))
