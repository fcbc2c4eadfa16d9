"""What the lifting functions save over the plain cross product: python -m benchmarks.lifting

Both searches run on the same generated columns, and must find the same cuts.
"""

import time
from collections import Counter, defaultdict

from synth.search import search
from synth.split.learner.column import Column
from synth.split.learner.language import LANGUAGE
from training.columns import generate

COLUMNS = 300


def timed(cells: list[str], *, lifted: bool) -> tuple[float, set[object]]:
    column = Column(Counter(cells))
    start = time.process_time()
    cuts = search(LANGUAGE, column, lifted=lifted)["cut"]
    return time.process_time() - start, set(cuts)


def main() -> None:
    times: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
    for seed in range(COLUMNS):
        column = generate(seed)
        timed(column.cells, lifted=True)  # so that neither side pays for compiling patterns
        lifted, found = timed(column.cells, lifted=True)
        plain, expected = timed(column.cells, lifted=False)
        if found != expected:
            raise SystemExit(f"The searches differ on column {seed}.")
        times[column.family].append((lifted, plain))
    times["all"] = [pair for pairs in times.values() for pair in pairs]
    print(f"{'columns':14}{'lifted ms':>10}{'plain ms':>10}{'saving':>8}")
    for family, pairs in sorted(times.items(), key=lambda item: (item[0] == "all", item[0])):
        lifted, plain = (1000 * sum(side) / len(pairs) for side in zip(*pairs, strict=True))
        print(f"{family:14}{lifted:10.1f}{plain:10.1f}{plain / lifted:7.1f}x")


if __name__ == "__main__":
    main()
