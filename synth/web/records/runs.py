"""Records that have no element of their own, but are a run of siblings from one marked node to the next."""

from collections.abc import Iterator, Sequence
from statistics import median_low

from synth.web.page import COLONS, HEADINGS, TEXT, Page, spread, table_of
from synth.web.program import is_doubled
from synth.web.records.content import PARAGRAPH, PageContent

LONGEST = 2_000
"""Nodes in one run."""


def _pairs(page: Page, nodes: Sequence[int], most: int) -> Iterator[tuple[int, int]]:
    """Some of the nodes, each with the next if that is within the same parent."""
    ends, parents = page.ends, page.parents
    for at in spread(range(len(nodes) - 1), most):
        node, following = nodes[at], nodes[at + 1]
        if ends[node] <= following < ends[parents[node]] and following < node + LONGEST:
            yield node, following


def gap_mass(content: PageContent, nodes: Sequence[int], sample: int = 20) -> float:
    """The mean mass between one node and the next, or 0 unless a fair share of them have any."""
    ends = content.page.ends
    gaps = [
        mass * content.prominence(node)
        for node, following in _pairs(content.page, nodes, sample)
        if ends[node] < following and (mass := content.mass(ends[node], following))
    ]
    return sum(gaps) / len(gaps) if len(gaps) >= max(2, 0.25 * min(len(nodes) - 1, sample)) else 0.0


def measure_runs(page: Page, nodes: Sequence[int]) -> tuple[int, bool]:
    """The most elements in a run, or 0 if they are not records; and whether they start where records do."""
    runs = [
        [node for node in page.siblings(start, stop) if page.tags[node] != TEXT]
        for start, following in _pairs(page, nodes, 100)
        if page.parents[start] == page.parents[stop := _opening(page, start, following)]
    ]
    sample = spread(runs, 20)
    if not runs or 2 * sum(_holds_several(page, run) for run in sample) > len(sample):
        return 0, False
    usual = median_low(map(len, runs))
    most = max(len(run) for run in runs if len(run) <= 3 * usual + 3)
    return most, not _is_out_of_step(page, nodes[0], sample)


def _opening(page: Page, start: int, following: int) -> int:
    """The node at which the following run opens: its first, or its wrapper if this run's is not closed."""
    outer, inner = page.parents[start], page.parents[following]
    return inner if page.parents[inner] == outer and page.tags[inner] == page.tags[outer] else following


def _holds_several(page: Page, run: list[int]) -> bool:
    """Whether a run has more elements like its first, and so is several records."""
    head, *others = run
    if others and page.tags[head] == "tr" and (label := page.text(head + 1)).endswith(COLONS):
        return any(page.text(node).startswith(label) for node in others)  # a row for each field
    tags = page.tags[head : min(page.ends[head], head + 50)]
    if (table := table_of(page, head)) and head in table.row_numbers:
        rows = [row for row in run if row in table.row_numbers and page.leaves_in(row, page.ends[row])]
        widths = [len(set(table.grid[table.row_numbers[row]])) for row in rows]
        if len(widths) > 1 and widths[0] > 2 and widths[0] in widths[1:]:
            return table.header_rows > 0 or "rowspan" not in page.attributes[head + 1]
    return len(tags) > 5 and any(page.tags[node : min(page.ends[node], node + 50)] == tags for node in others)


def _is_out_of_step(page: Page, first: int, runs: list[list[int]]) -> bool:
    """Whether the runs go on past a blank line, or else what comes before the first is like their end."""
    gaps = [[node for node in run if page.tags[node] == "br" and is_doubled(page, node)] for run in runs]
    if 2 * sum(map(bool, gaps)) > len(runs):
        closed = sum(_ends_at(page, run, own[-1]) for run, own in zip(runs, gaps, strict=True) if own)
        return 2 * closed <= len(runs)
    if page.tags[first] in HEADINGS:
        return False
    if 2 * sum(_opens_with_the_last_text(page, run) for run in runs) > len(runs):
        return True

    def last_kind(nodes: list[int]) -> object:
        shown = [node for node in nodes if page.leaves_in(node, page.ends[node])]
        return (page.tags[shown[-1]], page.classes[shown[-1]][:1]) if shown else None

    before = last_kind(page.siblings(page.parents[first] + 1, first))
    return before is not None and 2 * sum(last_kind(run[1:]) == before for run in runs) > len(runs)


def _opens_with_the_last_text(page: Page, run: list[int]) -> bool:
    """Whether a paragraph comes before the run's heading, and so is that of the heading before."""
    is_paragraph = page.tags[run[0]] == "p" and len(page.text(run[0])) > PARAGRAPH
    return is_paragraph and any(page.tags[node] in HEADINGS for node in run)


def _ends_at(page: Page, run: list[int], gap: int) -> bool:
    """Whether no text follows a break before the next run."""
    stop = page.ends[run[-1]]
    stop += page.tags[stop : stop + 1] == [TEXT]  # a run lists only its elements
    return not page.leaves_in(gap, stop)
