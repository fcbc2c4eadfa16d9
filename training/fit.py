"""Refits Split's ranker on generated and written columns: python -m training.fit"""

import argparse
from collections.abc import Callable
from multiprocessing import Pool
from pathlib import Path
from random import Random

import msgspec

from synth.split.rank import ranking
from training.columns import Labelled, generate, variant
from training.network import Lessons, fit
from training.oracle import decisions
from training.written import for_training

GENERATED = 48_000
VARIANTS = 18_000
"""Of the written columns, which take turns."""
EPOCHS = 8
SHARD = 250


Shard = tuple[Callable[[int], Labelled], range]


def written_variant(seed: int) -> Labelled:
    columns = for_training()
    return variant(columns[seed % len(columns)], Random(seed))


def shards(column_of: Callable[[int], Labelled], count: int, seed: int) -> list[Shard]:
    seeds = range(seed * count, (seed + 1) * count)
    return [(column_of, seeds[start : start + SHARD]) for start in range(0, count, SHARD)]


def lessons_from(shard: Shard) -> Lessons:
    column_of, seeds = shard
    return Lessons.of(decision for seed in seeds for decision in decisions(column_of(seed), Random(seed)))


def main() -> None:
    parser = argparse.ArgumentParser(description="Refit Split's ranker on generated and written columns.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--generated", type=int, default=GENERATED)
    parser.add_argument("--variants", type=int, default=VARIANTS)
    parser.add_argument("--epochs", type=int, default=EPOCHS)
    parser.add_argument("--output", type=Path, default=Path(ranking.__file__).with_name(ranking.MODEL))
    options = parser.parse_args()
    every = shards(generate, options.generated, options.seed)
    every += shards(written_variant, options.variants, options.seed)
    with Pool() as pool:
        lessons = Lessons.joined(pool.imap(lessons_from, every))
    print(f"{len(lessons.sizes):,} decisions among {len(lessons.progress):,} cuts")
    options.output.write_bytes(msgspec.msgpack.encode(fit(lessons, options.epochs, options.seed)))
    print(f"{options.output}: {options.output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
