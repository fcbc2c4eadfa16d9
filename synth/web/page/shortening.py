"""A short edition of a very long page. Learning from it costs the same however many records there are."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise

from synth.values.sampling import spread
from synth.web.page.tree import HEADINGS, NOWHERE, Page, cached

LONG_PAGE = 20_000
"""Nodes. A smaller page is quick to learn from as it is."""
LONG_FAMILY = 600
"""Siblings. Fewer are all kept."""
BLOCK = 60
"""Siblings are kept or cut in runs of this many, which leaves records of 2 to 6 elements in step."""
MANY_SECTIONS, SECTION = 40, 300
"""Siblings, and the mean number of nodes in each, from which they are taken for a long list's sections."""
SPREAD, ODD = 6, 5
"""Blocks kept: from all over, and for each of new tags and new classes."""


def short_edition(page: Page) -> Page:
    """The page less most records of its long lists, or the page itself if it is not very long."""
    return _shortened(page) or page


@cached
def _shortened(page: Page) -> Page | None:
    short = abridged(page, kept_nodes(page))
    return None if short is page else short  # a cycle would keep it alive


def kept_nodes(page: Page, wanted: Sequence[int] = ()) -> Sequence[int]:
    """The nodes of the short edition, in order. It has the wanted ones, with their neighbours."""
    cuts = sorted(_cuts(page, wanted)) if len(page.tags) > LONG_PAGE else []
    if not cuts:
        return range(len(page.tags))
    edges = [0, *chain.from_iterable(cuts), len(page.tags)]
    return [*chain.from_iterable(map(range, edges[::2], edges[1::2]))]


def abridged(page: Page, kept: Sequence[int], adopted: Mapping[int, int] | None = None) -> Page:
    """A page of only the kept nodes, numbered anew. Each one's parent, or its `adopted` one, is kept too."""
    if len(kept) == len(page.tags):
        return page
    new, moves = {node: at for at, node in enumerate(kept)} | {NOWHERE: NOWHERE}, adopted or {}
    parents = [new[moves.get(node, page.parents[node])] for node in kept]
    ends = [*range(1, len(kept) + 1)]
    for node in range(len(kept) - 1, 0, -1):
        ends[parents[node]] = max(ends[parents[node]], ends[node])
    return Page(
        page.url,
        page.base,
        page.title,
        tags=[page.tags[node] for node in kept],
        parents=parents,
        ends=ends,
        attributes=[page.attributes[node] for node in kept],
        classes=[page.classes[node] for node in kept],
        pieces=[page.pieces[node] for node in kept],
        hidden_by=[new[page.hidden_by[node]] for node in kept],
        hidden=sorted(new[node] for node in page.hidden if node in new),
        screen_reader_only={new[node] for node in page.screen_reader_only if node in new},
        leaves=sorted(new[node] for node in page.leaves if node in new),
        sources={new[node]: source for node, source in page.sources.items() if node in new},
    )


def _cuts(page: Page, wanted: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The ranges of nodes to leave out, each of whole siblings."""
    parents = [0]
    while parents:
        parent = parents.pop()
        children = page.children(parent)
        is_row = page.tags[parent] == "tr"  # its children are columns, and none stands for another
        if size := not is_row and _block_size(len(children), page.ends[parent] - parent):
            blocks, unusual = _blocks(page, parent, size)
            kept = _chosen(page, blocks, unusual, wanted)
            yield from ((block[0], block[-1]) for at, block in enumerate(blocks) if at not in kept)
            children = [child for at, block in enumerate(blocks) if at in kept for child in block[:-1]]
        parents += [child for child in children if page.ends[child] - child > LONG_FAMILY]


def _block_size(siblings: int, nodes: int) -> int:
    """How many siblings are kept or cut together, or 0 if all are to be kept."""
    if siblings > MANY_SECTIONS and nodes > 2 * LONG_PAGE and nodes > SECTION * siblings:
        return 2  # a heading and its list
    return BLOCK if siblings > LONG_FAMILY else 0


@cached  # a page is shortened for several purposes
def _blocks(page: Page, parent: int, size: int) -> tuple[list[list[int]], list[int]]:
    """The blocks, each where its siblings start and the last stops, and which of them have odd markup."""
    edges = [*page.children(parent), page.ends[parent]]
    blocks = [edges[at : at + size + 1] for at in range(0, len(edges) - 1, size)]
    tags = _odd(blocks, lambda block: {tuple(page.tags[start:stop]) for start, stop in pairwise(block)})
    return blocks, tags + _odd(blocks, lambda block: set(page.classes[block[0] : block[-1]]))


def _chosen(page: Page, blocks: list[list[int]], unusual: list[int], wanted: Sequence[int]) -> set[int]:
    """The numbers of the blocks to keep."""
    starts = [block[0] for block in blocks]

    def holding(nodes: Iterable[int]) -> set[int]:
        return {bisect_right(starts, node) - 1 for node in nodes if starts[0] <= node < blocks[-1][-1]}

    chosen = {
        *spread(range(len(blocks)), SPREAD),
        *(at + step for at in holding(wanted) for step in (-1, 0, 1) if 0 <= at + step < len(blocks)),
        *unusual,
    }
    # Each stays under its own heading.
    headings = (page.tagged(tag, starts[0], blocks[at][-1])[-1:] for at in chosen for tag in HEADINGS)
    return chosen | holding(chain.from_iterable(headings))


def _odd(blocks: list[list[int]], kinds_in: Callable[[list[int]], set[Hashable]]) -> list[int]:
    """The blocks that show the most kinds of markup that no earlier one has."""
    seen, news = set[Hashable](), {}
    for at, block in enumerate(blocks):
        if fresh := kinds_in(block) - seen:
            seen |= fresh
            news[at] = len(fresh)
    return sorted(news, key=lambda at: -news[at])[:ODD]
