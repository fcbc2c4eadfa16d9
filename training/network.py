"""Fits the ranker's network to lessons, and rounds its weights to the bytes that are shipped.

The network scores each cut, and leaving the column whole scores zero. The loss is the negative log of the
softmax's weight on the right choices, plus a logistic loss on each cut by itself.
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from os import cpu_count
from typing import NamedTuple

import numpy
from numpy.typing import NDArray

from synth.split.rank.network import MIDDLE, ONE, Weights
from training.oracle import Decision

MEMBERS = 4
"""Networks that are fitted apart and averaged. On real columns, each errs in its own way."""
UNITS = (96, 24)
"""Of each member."""
BATCH = 64
"""Decisions."""
RATE = 2e-3
DECAY = 0.05
GREED = 1.5
"""How much more a right cut is worth for separating more fields. Fewer steps are quicker, and err less."""
ALONE = 0.3
"""The weight of judging each cut by itself, which teaches more than the choice among them does."""
HIDDEN = 0.1
"""The share of features hidden at each step, so that none that gives a generated column away is needed."""
LEARNED = -7
REVIEWED = 0.15
"""A wrong cut that last scored under LEARNED is shown in this share of epochs. Most cuts are such."""

Floats = NDArray[numpy.float32]
Flags = NDArray[numpy.bool_]
Rows = NDArray[numpy.int64]


class Lessons(NamedTuple):
    """Decisions, as arrays with a row for each cut."""

    features: NDArray[numpy.uint8]
    progress: Floats
    sizes: NDArray[numpy.int64]
    """The cuts of each decision."""

    @staticmethod
    def of(decisions: Iterable[Decision]) -> "Lessons":
        taken = list(decisions)
        progress = numpy.array([share for each in taken for share in each.progress], numpy.float32)
        features = numpy.frombuffer(b"".join([row for each in taken for row in each.features]), numpy.uint8)
        sizes = numpy.array([len(each.progress) for each in taken])
        return Lessons(features.reshape(len(progress), -1), progress, sizes)

    @staticmethod
    def joined(parts: Iterable["Lessons"]) -> "Lessons":
        return Lessons(*map(numpy.concatenate, zip(*parts, strict=True)))

    def batches(self, is_shown: Flags, chance: numpy.random.Generator) -> Iterator[tuple[Rows, "Lessons"]]:
        """The cuts that are shown, and where they are among all."""
        shown = numpy.flatnonzero(is_shown)
        counts = numpy.bincount(numpy.repeat(numpy.arange(len(self.sizes)), self.sizes)[shown])
        ends, order = numpy.cumsum(counts), chance.permutation(numpy.flatnonzero(counts))
        for chosen in numpy.split(order, range(BATCH, len(order), BATCH)):
            sizes = counts[chosen]
            rows = shown[numpy.repeat(ends[chosen] - numpy.cumsum(sizes), sizes) + numpy.arange(sizes.sum())]
            yield rows, Lessons(self.features[rows], self.progress[rows], sizes)

    def gradient(self, scores: Floats) -> Floats:
        """Of the loss, for each cut's score."""
        decision = numpy.repeat(numpy.arange(len(self.sizes)), self.sizes)
        odds = numpy.exp(numpy.clip(scores.astype(float), -40, 40))
        worth = odds * self.progress**GREED
        chance = odds / (1 + numpy.bincount(decision, odds))[decision]
        wanted = worth / (1e-30 + numpy.bincount(decision, worth))[decision]
        gradient = (chance - wanted + ALONE * (odds / (1 + odds) - (self.progress > 0))) / BATCH
        return numpy.round(gradient, 7).astype(numpy.float32)


class Member(NamedTuple):
    layers: list[Floats]
    biases: list[Floats]


def fit(lessons: Lessons, epochs: int, seed: int) -> Weights:
    largest = lessons.features.max(axis=0).clip(1)
    with ThreadPoolExecutor(cpu_count()) as pool:
        members = list(pool.map(lambda at: _member(lessons, largest, epochs, (seed, at)), range(MEMBERS)))
    return _rounded(largest, *_averaged(members))


def _averaged(members: list[Member]) -> Member:
    """One network that gives their mean score: their units side by side, with no weights between members."""
    firsts, seconds, lasts = zip(*(member.layers for member in members), strict=True)
    *hidden, last_biases = zip(*(member.biases for member in members), strict=True)
    second = numpy.block([[own * (own is other) for other in seconds] for own in seconds])
    return Member(
        [numpy.hstack(firsts), second, numpy.vstack(lasts) / len(members)],
        [*map(numpy.concatenate, hidden), numpy.mean(last_biases, axis=0)],
    )


def _member(lessons: Lessons, largest: NDArray[numpy.uint8], epochs: int, seed: tuple[int, int]) -> Member:
    chance = numpy.random.default_rng(seed)
    sample = lessons.features[:: len(lessons.features) // 100_000 + 1]
    graded = numpy.flatnonzero(largest > 1)

    def inputs(features: NDArray[numpy.uint8]) -> Floats:
        return numpy.hstack([features / largest.astype(numpy.float32), features[:, graded] > 0])

    mean = inputs(sample).mean(axis=0)
    widths = (len(mean), *UNITS, 1)
    layers = [
        chance.normal(0, rows**-0.5, (rows, columns)).astype(numpy.float32)
        for rows, columns in pairwise(widths)
    ]
    biases = [numpy.zeros(width, numpy.float32) for width in widths[1:]]
    optimiser, scores = _Adam([*layers, *biases]), numpy.zeros(len(lessons.progress), numpy.float32)
    for epoch in range(epochs):
        is_shown = (scores > LEARNED) | (lessons.progress > 0) | (chance.random(len(scores)) < REVIEWED)
        done, due = 0, int(is_shown.sum())
        for rows, batch in lessons.batches(is_shown, chance):
            shown = ((chance.random(len(largest)) >= HIDDEN) / (1 - HIDDEN)).astype(numpy.float32)
            seen = inputs(batch.features)
            seen -= mean
            seen *= numpy.concatenate([shown, shown[graded]])
            scores[rows], gradients = _gradients(layers, biases, seen, batch)
            done += len(rows)
            optimiser.step(gradients, (epoch + done / due) / epochs)
    biases[0] -= mean @ layers[0]
    by_presence = numpy.zeros((len(largest), UNITS[0]), numpy.float32)
    by_presence[graded] = layers[0][len(largest) :]
    return Member([numpy.vstack([layers[0][: len(largest)], by_presence]), *layers[1:]], biases)


def _gradients(
    layers: list[Floats], biases: list[Floats], inputs: Floats, batch: Lessons
) -> tuple[Floats, list[Floats]]:
    """The scores, and the gradient for each layer and then for each bias."""
    values = [inputs]
    for layer, bias in zip(layers[:-1], biases, strict=False):
        values.append(numpy.maximum(values[-1] @ layer + bias, 0))
    scores = (values[-1] @ layers[-1] + biases[-1])[:, 0]
    errors = [batch.gradient(scores)[:, None]]
    for layer, value in zip(layers[:0:-1], values[:0:-1], strict=True):
        errors.insert(0, errors[0] @ layer.T * (value > 0))
    of_layers = [value.T @ error for value, error in zip(values, errors, strict=True)]
    return scores, of_layers + [error.sum(axis=0) for error in errors]


class _Adam:
    """With weight decay, and a rate that rises quickly and then falls to nothing."""

    def __init__(self, parameters: list[Floats]) -> None:
        self.parameters, self.taken = parameters, 0
        self.moments = [(numpy.zeros_like(each), numpy.zeros_like(each)) for each in parameters]

    def step(self, gradients: list[Floats], done: float) -> None:
        self.taken += 1
        rate = RATE * min(self.taken / 200, 1 - done) * (1 - 0.999**self.taken) ** 0.5
        for values, gradient, (first, second) in zip(self.parameters, gradients, self.moments, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.001 * (gradient * gradient - second)
            values *= 1 - rate * DECAY
            values -= rate * first / (numpy.sqrt(second) + 1e-5)


def _rounded(largest: NDArray[numpy.uint8], layers: list[Floats], biases: list[Floats]) -> Weights:
    """Each unit is scaled so that its weights fill a byte, and the next layer undoes that."""
    rounded, whole_biases, scale = [], [], numpy.ones(len(layers[0]))
    for layer, bias, unit in zip(layers, biases, (ONE, 1), strict=False):
        weights = layer / scale[:, None]
        scale = (MIDDLE - 1) / numpy.abs(weights).max(axis=0).clip(0.1 * numpy.abs(weights).max())
        rounded.append((numpy.round(weights * scale) + MIDDLE).astype(numpy.uint8))
        whole_biases.append(numpy.round(bias * scale * unit).astype(int).tolist())
    by_share, by_presence = (half.tobytes() for half in numpy.split(rounded[0], 2))
    return Weights(
        largest=largest.tobytes(),
        by_share=by_share,
        by_presence=by_presence,
        first_bias=whole_biases[0],
        second=rounded[1].tobytes(),
        second_bias=whole_biases[1],
        last=(layers[-1][:, 0] / scale).tolist(),
        last_bias=float(biases[-1][0]),
    )
