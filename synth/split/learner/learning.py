"""Learning a Split: sample the column, grow the tree, check it on more rows, and name its fields."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import islice
from random import Random

from msgspec.structs import replace

from synth.split.examples.teaching import Example, teach
from synth.split.learner.choices import runners_up
from synth.split.learner.decision_tree import Site, root_site, root_wraps
from synth.split.learner.directed import directed_tree
from synth.split.learner.grow import Tree, grow
from synth.split.learner.labels import surroundings_of, without_labels
from synth.split.learner.strays import placeholders_among, strays_among
from synth.split.learner.usual import learn_usual
from synth.split.learner.whole_cuts import longest_lists
from synth.split.naming import names_of
from synth.split.program.compiled import run
from synth.split.program.cuts import Items
from synth.split.program.tree import Except, Label, Skip, Split, SplitProgram, walk

POOL_ROWS = 300
"""The rows that every cut is fitted to."""
CHECKED_ROWS = 10_000
"""The rows that the whole program is checked on."""
POOL_CHARACTERS = 150_000
MISFITS_ADDED = 30
NAMING_ROWS = 12
QUICK = 400_000
"""Cuts that were ranked, times the characters of their samples."""

NOTHING = SplitProgram(Skip(), ())


def learn(
    cells: Sequence[str],
    header: str = "",
    examples: Sequence[Example] = (),
    limit: int = 1,
    *,
    at: str | None = None,
) -> list[SplitProgram]:
    """Up to `limit` programs, the best first. With examples, each one agrees with all of them.

    With `at`, the only cut is at each occurrence of that text.
    """
    checked = _some(cells, CHECKED_ROWS, 10 * POOL_CHARACTERS)
    placeholders = placeholders_among(checked) - {cell for cell, _ in examples}
    checked = [cell for cell in checked if cell not in placeholders] if placeholders else checked
    pool = _some(checked, POOL_ROWS, POOL_CHARACTERS)
    if at:  # the only rows that have it may be outside the pool
        pool += islice((cell for cell in cells if at in cell), MISFITS_ADDED)
    attempt = partial(_Attempt, cells=cells, examples=examples, at=at)
    best = attempt(pool, checked)
    if longer := _longest_lists(best.tree, cells, best.pool):
        pool, checked = pool + longer, checked + longer
        best = attempt(pool, checked)
    unseen = list(dict.fromkeys(cell for cell in best.misfits if cell not in best.pool))
    if unseen and best.is_quick:
        again = attempt(pool + _some(unseen, MISFITS_ADDED, POOL_CHARACTERS), checked)
        best = again if len(again.misfits) < len(best.misfits) else best
    if at is None and best.is_quick and (strays := best.strays()):
        records = [cell for cell in best.pool.elements() if cell not in strays]
        again = attempt(records, checked, earlier=best.tree.sites)
        best = again if again.rows else best
    return [_refusing(program, placeholders) for program in best.programs(header, limit)]


def _longest_lists(tree: Tree, cells: Sequence[str], pool: Counter[str]) -> list[str]:
    """The cells, in all of the column, whose lists may be too long for the tree."""
    lists = (node.cut for node, _ in walk(tree.root) if isinstance(node, Split))
    longest = [cell for cut in lists if isinstance(cut, Items) for cell in longest_lists(cut, cells)]
    return [cell for cell in longest if cell not in pool] if None in run(tree.root, longest) else []


def _refusing(program: SplitProgram, placeholders: set[str]) -> SplitProgram:
    """The program, with no fields for these cells. In a list, a word such as "None" is an item like any."""
    texts = sorted({cell.strip() for cell in placeholders})
    if any(isinstance(node, Split) and isinstance(node.cut, Items) for node, _ in walk(program.root)):
        texts = [text for text in texts if not (text.isalpha() and len(text) > 3)]
    passing = tuple(text for text, row in zip(texts, run(program.root, texts), strict=True) if row)
    return replace(program, root=Except(passing[:32], program.root)) if passing else program


def _some(cells: Sequence[str], count: int, characters: int) -> list[str]:
    """Cells that are not blank, in their order, from all over the column. The same ones every time."""
    filled = [cell for cell in _spread(cells, count) if cell and not cell.isspace()]
    if len(filled) < min(count, len(cells)) / 2:
        filled = _spread([cell for cell in cells if cell and not cell.isspace()], count)
    return _spread(filled, max(2, len(filled) * characters // max(1, sum(map(len, filled)))))


def _spread(cells: Sequence[str], count: int) -> list[str]:
    if len(cells) <= count:
        return list(cells)
    # One from each stretch, at random within it, so that a cycle in the rows cannot hide some of them.
    step, chance = len(cells) / count, Random(0).random
    return [cells[int((number + chance()) * step)] for number in range(count)]


class _Attempt:
    def __init__(
        self,
        pool: list[str],
        checked: list[str],
        cells: Sequence[str],
        examples: Sequence[Example],
        at: str | None,
        earlier: Sequence[Site] = (),
    ) -> None:
        self.pool = Counter(pool + [cell for cell, _ in examples if cell.strip()])
        self.checked = checked
        self.shown = list(islice(self.pool, 0, None, len(self.pool) // NAMING_ROWS + 1))
        self.taught = bool(examples)
        if examples:
            self.others = teach(self.pool, examples)
            self.tree = next(self.others)
        elif at is not None:
            site = root_site(self.pool, (), [cell for cell in self.pool if at and at in cell][:1])
            self.tree = directed_tree(site, cells, at)
            self.others = iter(())
        else:
            wraps = root_wraps(self.pool)
            site = root_site(self.pool, wraps, earlier=earlier)
            tree = grow(site, wraps, {})
            self.others = (without_labels(other, self.shown) for other in runners_up(site, wraps, tree))
            self.tree = without_labels(tree, self.shown)
        self.rows = run(self.tree.root, checked) if self._splits(self.tree) else []
        self.misfits = [cell for cell, row in zip(checked, self.rows, strict=False) if row is None]

    @property
    def is_quick(self) -> bool:
        """Whether there is time to learn again. A count keeps the result the same on every machine."""
        ranked = (site for site in self.tree.sites if site.was_ranked)
        return sum(len(site.ranked) * sum(map(len, site.column.cells)) for site in ranked) < QUICK

    def _splits(self, tree: Tree) -> bool:
        """One field is worth a column only if a word, such as a unit, was taken off it."""
        spellings = (
            text for node, _ in walk(tree.root) if isinstance(node, Label) for text in node.spellings
        )
        return self.taught or len(tree.fields) > 1 or any(map(str.isalpha, "".join(spellings)))

    def strays(self) -> set[str]:
        cells = list(self.pool)
        return strays_among(cells, run(self.tree.root, cells)) if self.rows else set()

    def programs(self, header: str, limit: int) -> list[SplitProgram]:
        programs = [self._program(self.tree, header)]
        while len(programs) < limit and (tree := next(self.others, None)):
            if (program := self._program(tree, header)) not in programs:
                programs.append(program)
        return programs

    def _program(self, tree: Tree, header: str) -> SplitProgram:
        if not self._splits(tree):
            return NOTHING
        rows = self.rows if tree is self.tree else run(tree.root, self.checked)
        # A field that few rows fill needs one of them, to be named from the text around it.
        sparse = [at for at, values in enumerate(tree.fields) if 2 * values.total() < self.pool.total()]
        rare = [
            next((c for c, row in zip(self.checked, rows, strict=True) if row and row[at]), "")
            for at in sparse
        ]
        surroundings = surroundings_of(tree.root, list(dict.fromkeys(self.shown + rare)))
        usual = learn_usual(tree, surroundings)
        return SplitProgram(tree.root, names_of(tree, surroundings, header), usual=usual)
