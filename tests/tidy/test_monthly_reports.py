"""Finance and operations reports as workbooks, with model-labelled answers.

A report in monthly_reports.txt is its name, a line that gives each column of values by its letter, and a
drawing as in sketch.py. After # comes a row's answer. An answer is its labels, with ? before one that may be
left out, and T for a total. A figure that is ~ or not drawn is random, unless its row or column has a
{formula}. There a capital is a column, and a small letter is the sum of the rows that are tagged @ with it.
"""

import random
import re
from collections import defaultdict
from datetime import date
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pytest
from openpyxl.styles import Alignment, Font

import colsmith
from tests.tidy.sketch import grid

TEXT = Path(__file__).with_name("monthly_reports.txt").read_text("utf-8")
REPORTS = dict(report.strip().split("\n", 1) for report in TEXT.split("== ")[1:])


class Answer(NamedTuple):
    labels: set[str]
    is_total: bool
    tag: str | None
    formula: str | None


def answer(text):
    parts = re.fullmatch(r"(.*?)( T)?(?: @(\w))?(?: \{(.*)\})?", text.strip())
    return Answer(set(parts[1].split("; ")), bool(parts[2]), parts[3], parts[4])


def worked(formula, figures):
    if "*" in formula:
        return figures[formula[0]] * figures[formula[2]]
    if "/" in formula:
        return figures[formula[0]] / figures[formula[2]]
    return sum(figures[name] * (-1 if sign else 1) for sign, name in re.findall(r"(-?)(\w)", formula))


def typed(text):
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return date.fromisoformat(text)
    return float(text) if re.fullmatch(r"-?\d*\.?\d+", text) else text


def build(report, path, seed):
    """Saves the report, and returns the value, labels and totalness of each of its figures."""
    head, *lines = report.splitlines()
    columns = {spec[0]: answer(spec[2:]) for spec in head[2:].split(" | ")}
    drawn, rng = grid("\n".join(line.partition("#")[0] or " |" for line in lines)), random.Random(seed)
    book, wanted, sums = openpyxl.Workbook(), [], defaultdict(lambda: defaultdict(float))
    sheet = book.active
    for (r, c), style in drawn.styles.items():
        cell = sheet.cell(r + 1, c + 1, typed(drawn.rows[r][c]))
        cell.font, cell.alignment = Font(bold=style.bold), Alignment(indent=style.indent)
    for top, left, bottom, right in drawn.spans:
        sheet.merge_cells(None, top + 1, left + 1, bottom, right)
    for r, line in enumerate(lines):
        row, figures = answer(line.partition("#")[2]), {}
        for letter, column in columns.items() if "#" in line else ():
            cell = sheet[f"{letter}{r + 1}"]
            if cell.value == "~" or cell.column > len(drawn.rows[r]):
                formula, known = (row.formula, sums[letter]) if row.formula else (column.formula, figures)
                cell.value = round(worked(formula, known), 2) if formula else rng.randrange(120, 48000)
            if cell.value is not None:
                figures[letter] = cell.value
                sums[letter][row.tag] += cell.value
                wanted.append((cell.value, row.labels | column.labels, row.is_total or column.is_total))
    book.save(path)
    return wanted


@pytest.mark.parametrize("name", REPORTS)
def test_each_figure_has_its_labels_and_totals_are_marked(name, tmp_path):
    wanted = build(REPORTS[name], tmp_path / "report.xlsx", name)
    table = colsmith.tidy(tmp_path / "report.xlsx")
    at = table.columns.index("Value")
    assert [float(row[at]) for row in table.rows] == [value for value, _, _ in wanted]
    for row, (_, labels, is_total) in zip(table.rows, wanted, strict=True):
        optional = {label[1:] for label in labels if label.startswith("?")}
        assert set(row[:at]) - optional - {""} == {label for label in labels if not label.startswith("?")}
        assert row[at + 1] == ("Yes" if is_total else "No"), row


@pytest.mark.parametrize("name", REPORTS)
def test_a_program_reads_next_months_figures_as_a_new_tidy_would(name, tmp_path):
    paths = [tmp_path / "may.xlsx", tmp_path / "june.xlsx"]
    for path in paths:
        build(REPORTS[name], path, path.name)
    may, june = map(colsmith.tidy, paths)
    later = colsmith.run(may.program, paths[1])
    assert (later.columns, later.rows) == (may.columns, june.rows)
    assert [row[1:] for row in colsmith.tidy(paths).rows] == may.rows + june.rows


@pytest.mark.parametrize(("header", "is_label"), [("Date", True), ("Due date", True), ("To date", False)])
def test_dates_that_have_lost_their_format_are_still_labels(header, is_label):
    rows = [["Claim", header, "Fares", "Meals"], ["Ann", 46084, 84, 17], ["Bo", 46096, 31, 6]]
    assert (header in colsmith.tidy(rows).columns) == is_label
