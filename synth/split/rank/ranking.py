"""The fitted ranker: how likely each cut of a column is to be right."""

from collections.abc import Sequence
from functools import cache
from pkgutil import get_data

import msgspec

from synth.split.learner.language import Candidate
from synth.split.rank.conventions import conventions
from synth.split.rank.features import Evidence
from synth.split.rank.network import Network, Weights
from synth.split.rank.recurrence import recurrence

MODEL = "ranker.msgpack"

BOLDNESS = 1.0
"""Added for a first cut: whoever clicked Split had a reason, so doubt should not mean "leave it whole"."""
BOLDNESS_IN_PARTS = -0.5
"""The same inside a part, where that reason is already met and a needless cut spoils a good field."""
MOST_ROWS = 0.6
"""A first cut that divides fewer rows is less likely to be that reason, and gets less of the boldness."""


def model_bytes() -> bytes:
    return get_data("synth.split.rank", MODEL) or b""


@cache
def network() -> Network:
    return Network(msgspec.msgpack.decode(model_bytes(), type=Weights))


def features_of(evidence: Evidence, candidate: Candidate) -> tuple[bytes, ...]:
    return (
        *evidence.features(candidate),
        conventions(evidence, candidate),
        recurrence(evidence.column, candidate),
    )


def scores(evidence: Evidence, candidates: Sequence[Candidate]) -> list[float]:
    """For each cut, the log odds that it is right against leaving the column whole."""
    return [network().score(features_of(evidence, each)) + _boldness(evidence, each) for each in candidates]


def _boldness(evidence: Evidence, candidate: Candidate) -> float:
    if evidence.setting.depth:
        return BOLDNESS_IN_PARTS
    divided = sum(len(row) - row.count("") > 1 for row in candidate.parts if row) / len(candidate.parts)
    return BOLDNESS_IN_PARTS + (BOLDNESS - BOLDNESS_IN_PARTS) * min(1, divided / MOST_ROWS)
