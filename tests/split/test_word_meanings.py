"""The word vectors that the ranker reads."""

from synth.split.rank.meanings import FEATURES, meaning, summary, vector


def measures(values):
    return dict(zip(FEATURES, summary(sum(map(meaning, values)), len(values)), strict=True))


def test_the_values_of_one_field_are_more_alike_than_the_first_words_of_titles():
    colours = measures(["red", "green", "blue", "yellow", "purple", "black"])
    titles = measures(["Winter", "Seven", "Hospital", "Running", "Maria", "Copper"])
    assert colours["words known"] == titles["words known"] == 20
    assert colours["words alike"] > 2 * titles["words alike"]


def test_an_unknown_word_takes_the_meaning_of_its_stem_and_a_code_has_none():
    assert vector("hospitalzq") == vector("hospital") != b""
    assert not any(measures(["4471", "zqxj-12"]).values())
