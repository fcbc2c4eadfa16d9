"""Scores Split on the written columns that the ranker never learned from: python -m benchmarks.split"""

import time
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from statistics import fmean, median

from synth import split
from training.cells import text_of
from training.written import Written, written


def is_right(column: Written, program: split.SplitProgram) -> bool:
    """Whether every row has exactly its fields. Those that never vary may be given or not."""
    if not (column.names and program.names):
        return not column.names and not program.names
    wanted = [[text for text, number in row if number is not None] for row in column.rows]
    given, _ = split.apply(program, list(map(text_of, column.rows)))
    return varying(given) == varying(wanted)


def varying(rows: Iterable[Sequence[str]]) -> list[tuple[str, ...]]:
    return [field for field in zip_longest(*rows, fillvalue="") if len(set(field)) > 1]


def main() -> None:
    first, any_of_three, seconds = [], [], []
    for column in (one for one in written() if one.is_set_aside):
        cells = [*map(text_of, column.rows), *column.strays]
        start = time.perf_counter()
        split.learn(cells, column.header)
        seconds.append(time.perf_counter() - start)
        verdicts = [is_right(column, program) for program in split.learn(cells, column.header, limit=3)]
        first.append(verdicts[0])
        any_of_three.append(any(verdicts))
    print(f"{len(first)} columns: {fmean(first):.3f} right, {fmean(any_of_three):.3f} within three choices")
    print(f"Learning: median {median(seconds):.3f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
