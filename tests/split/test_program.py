"""Programs as data, and the shipped model."""

from collections import Counter

import msgspec
import pytest

import synth.split
from synth.names import name_by_content, unique
from synth.split.learner.decision_tree import root_site
from synth.split.program.lexer import lex
from synth.split.rank import ranking
from synth.values.letters import shape

FIELD = {"type": "field"}
COMMA = {"type": "delimited", "delimiter": {"text": ","}, "head": 1}


def split(cut, parts=(FIELD, FIELD), **more):
    return {"root": {"type": "split", "cut": cut, "parts": parts}, "names": ["a", "b"]} | more


def nested(depth):
    node = FIELD
    for _ in range(depth):
        node = {"type": "unwrap", "prefix": "(", "suffix": ")", "inner": node}
    return {"root": node, "names": ["a"]}


def load(data):
    return msgspec.json.decode(msgspec.json.encode(data), type=synth.split.SplitProgram)


def test_a_program_prints_and_runs():
    program = load(split(COMMA))
    assert str(program) == 'cut at the first 1 ","\n  field "a"\n  field "b"'
    assert synth.split.apply(program, ["x, y,z", "x"]) == ([("x", "y,z"), ("", "")], [1])


@pytest.mark.parametrize("rows", [1, 50])
def test_a_word_across_the_last_of_many_positions_is_a_misfit(rows):
    cut = {"type": "positions", "at": list(range(3, 300, 3))}
    program = load(split(cut, parts=[FIELD] * 100, names=list(map(str, range(100)))))
    found, misfits = synth.split.apply(program, [" 7 " * 100, " 7 " * 98 + "  word"] * rows)
    assert (found[0], misfits) == (("7",) * 100, list(range(1, 2 * rows, 2)))


def test_a_delimiter_is_never_a_pattern():
    program = load(split(COMMA | {"delimiter": {"text": ".*"}}))
    assert synth.split.apply(program, ["a.*b", "ab"] * 30)[0][:2] == [("a", "b"), ("", "")]


@pytest.mark.parametrize(
    "data",
    [
        split(COMMA, parts=[FIELD]),
        split(COMMA, names=["a"]),
        split(COMMA, names=["a", "A"]),
        split(COMMA, layouts=[{"filled": [0, 5], "gaps": ["", ",", ""]}]),
        split(COMMA | {"regex": ".*"}),
        split(COMMA | {"head": -1}),
        split(COMMA | {"delimiter": {"text": ",", "outside": "x"}}),
        split({"type": "around", "target": ".*", "place": "end"}),
        split({"type": "positions", "at": [4, 2]}, parts=[FIELD] * 3, names=["a", "b", "c"]),
        split({"type": "eval"}),
        nested(100),
    ],
)
def test_a_damaged_program_is_refused(data):
    with pytest.raises(msgspec.ValidationError):
        load(data)


def test_the_model_is_small_and_was_fitted_to_these_features():
    evidence = root_site(Counter(["a,1", "b,2"]), ()).evidence
    assert len(ranking.model_bytes()) <= 1_000_000
    features = b"".join(ranking.features_of(evidence, evidence.candidates[0]))
    assert len(ranking.network().weights.largest) == len(features)


@pytest.mark.parametrize(
    "cells", [["a b\tc", "d\te f"], ['1,"a, b",x', '2,"c",y'], ["Oslo~12", "Lima~7"], ["a=1 b=2", "a=3 b=4"]]
)
def test_obvious_cuts_do_not_need_the_model(cells, monkeypatch):
    expected = synth.split.learn(cells)
    monkeypatch.setattr(ranking, "scores", lambda _, candidates: [-9.0] * len(candidates))
    assert expected[0].names
    assert synth.split.learn(cells) == expected


def test_tokens():
    line = "May 5, 2001 9:30 pm from 10.0.0.1: paid -1,050.00 to ann@example.com"
    assert [(kind, line[start:end]) for kind, start, end in lex(line)] == [
        ("timestamp", "May 5, 2001 9:30 pm"),
        ("ip", "10.0.0.1"),
        ("number", "-1,050.00"),
        ("email", "ann@example.com"),
    ]
    assert [shape(value) for value in ("Flat 12b", "Дом\u00a07", "दिल्ली")] == ["Aa 9a", "Aa 9", "x"]


def test_names():
    assert name_by_content(["€5", "£3.20", ""]) == "Price"
    assert name_by_content(["red", "12"]) is None
    assert unique(["a", "A", "b"], taken=["B"]) == ["a", "A 2", "b 2"]
