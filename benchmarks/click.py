"""What a click costs, Excel's own time aside. From the project's folder: python -m benchmarks.click [ROWS...]

A click is a new Python process that imports the add-in and then acts. The first part is timed in real
processes. The second runs here, through the real server and xlwings' real back ends. The add-in's share is
the processor's time, less that spent in the model of Excel and in bulk.py. The server's is the time that
the add-in waits for it. Loading pywin32 or appscript, and their packing of values, is not measured.
"""

import argparse
import gc
import os
import random
import subprocess
import sys
import tempfile
import time
import webbrowser
from collections.abc import Iterable
from itertools import product
from statistics import median
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks.bulk import in_bulk
from server import client
from server.messages import Result, Split, Tidy
from tests.excel.model import SYSTEMS, Excel
from tests.site import Site

# Teach on a page imports the most. xlwings imports these if it can; the add-in's environment has none.
IMPORTS = (
    "import sys; sys.modules.update(dict.fromkeys(['numpy', 'pandas', 'polars', 'matplotlib', 'PIL']));"
    "import xlwings, addin.click, addin.actions.teach, addin.results.split, addin.results.join,"
    "addin.results.tidy, addin.results.page.teaching, addin.results.split.teaching"
)
NAMES = ("Ada Stone", "Ben Okafor", "Cy Tanaka", "Di Moreau", "Eve Novak", "Fay Costa")


def lines(count: int) -> list[str]:
    rng = random.Random(0)
    return [
        f"{rng.choice(NAMES)}|{rng.randrange(10**6):07}|2025-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
        f"|{rng.randrange(10**5) / 100:.2f}"
        if number % 500
        else "unknown"
        for number in range(1, count + 1)
    ]


def page(numbers: Iterable[int]) -> str:
    item = '<li><a href="/p/{0}">Desk lamp, model {0}</a> <span class="price">${0}.50</span></li>'
    return f"<ul>{''.join(map(item.format, numbers))}</ul>"


def start_up() -> float:
    def once() -> float:
        start = time.perf_counter()
        subprocess.run([sys.executable, "-P", "-c", IMPORTS], check=True)
        return time.perf_counter() - start

    return median(once() for _ in range(7))


class Cost(NamedTuple):
    addin: float
    server: float
    calls: int


Times = dict[str, Cost]


def timed(excel: Excel, expected: str, action: str, selection: str | None = None, url: str = "") -> Cost:
    wire, call, waits = excel.wire, client.call, list[float]()

    def idle() -> float:
        return time.perf_counter() - time.thread_time()

    def waiting(*arguments: Any) -> Result:
        start = idle()
        result = call(*arguments)
        waits.append(idle() - start)
        return result

    gc.collect()
    gc.freeze()  # a real click's collector does not walk Excel's cells
    start, calls = time.thread_time() - wire.seconds, wire.calls - wire.status_calls
    with patch.object(client, "call", waiting):
        report = excel.click(action, selection, url=url)
    seconds = time.thread_time() - wire.seconds - start
    if expected not in report:
        raise SystemExit(f"{action}: {report}")
    return Cost(seconds, sum(waits), wire.calls - wire.status_calls - calls)


def text_round(excel: Excel, count: int, site: Site) -> Times:
    excel.fill("A1", ["Customer", *lines(count)])
    client.stop()
    os.environ["COLSMITH_HOME"] += "+"  # the old server answers for a moment yet
    times = {"Split, no server": timed(excel, "split into", "split", "A:A")}
    times["Undo Split"] = timed(excel, "undone", "undo")
    times["Split"] = timed(excel, "split into", "split", "A:A")
    times["Try Another"] = timed(excel, "Answer", "another")
    times["Undo Try Another"] = timed(excel, "undone", "undo")
    times["Merge"] = timed(excel, "merged", "merge", "B:C")
    times["Undo Merge"] = timed(excel, "undone", "undo")
    excel.fill(f"A{count + 2}", lines(10))
    times["Refresh a Split"] = timed(excel, "10 rows updated", "refresh", "B2")
    times["Undo that"] = timed(excel, "undone", "undo")
    excel.fill("B2", [lines(1)[0].split("|")[0].split()[1]])
    times["Teach a Split"] = timed(excel, "from 1 example", "teach", "B2")
    times["Undo Teach"] = timed(excel, "undone", "undo")
    times["Join"] = timed(excel, "joined", "merge", "A:B")
    return times


def fill_round(excel: Excel, count: int, site: Site) -> Times:
    names = random.Random(0).choices(NAMES, k=count)
    excel.fill("A1", ["Name", *names])
    excel.fill("B1", ["Short", f"{names[0][0]}. {names[0].split()[1]}"])
    times = {"Fill": timed(excel, "filled", "teach", "B2")}
    times["Formula"] = timed(excel, "Formulas now give", "formula", "B2")
    times["Undo Formula"] = timed(excel, "undone", "undo")
    times["Undo Fill"] = timed(excel, "undone", "undo")
    return times


def list_round(excel: Excel, count: int, site: Site) -> Times:
    """About `count` items, which become as many rows."""
    rng = random.Random(0)
    lists = [(number, "; ".join(rng.sample(NAMES, rng.randint(1, 3)))) for number in range(count // 2)]
    excel.fill("A1", [("Meeting", "Guests"), *lists])
    return {"Split to Rows": timed(excel, "rows", "split_rows", "B:B")}


def table_round(excel: Excel, count: int, site: Site) -> Times:
    """`count` values, which become as many rows."""
    rows = [
        (f"Depot {number}", number, number + 0.5, number % 7, number % 90) for number in range(count // 4)
    ]
    excel.fill("A1", [("", "Apples", "", "Pears", ""), ("Depot", "Early", "Late", "Early", "Late"), *rows])
    client.call(Tidy([["", "a", "b"], ["x", 1, 2], ["y", 3, 4]], (0, 0), None))  # loads the engine
    times = {"Tidy": timed(excel, "tidied", "tidy", "B3")}
    times["Undo Tidy"] = timed(excel, "undone", "undo")
    return times


def page_round(excel: Excel, count: int, site: Site) -> Times:
    url, times = site.add(f"/{count}", page(range(count))), {}
    excel.fill("A1", [("Lamp", "Price"), ("Desk lamp, model 1", 1.5)])
    times["Teach a page"] = timed(excel, "filled in", "teach", "A2", url)
    times["Extract"] = timed(excel, "extracted", "extract", url=url)
    excel.fill("D1", ["Note", "", "mine"])
    site.add(f"/{count}", page([count, *range(1, count), count + 1]))
    times["Refresh a page"] = timed(excel, "2 new, 1 removed", "refresh", "A2")
    times["Undo Refresh"] = timed(excel, "undone", "undo")
    times["Refresh All, two"] = timed(excel, "2 of 2", "refresh_all")
    times["Undo Refresh All"] = timed(excel, "undone", "undo")
    times["History"] = timed(excel, "logged", "history", "A2")
    times["Undo History"] = timed(excel, "undone", "undo")
    times["Undo Extract"] = timed(excel, "undone", "undo")
    times["Undo Teach a page"] = timed(excel, "undone", "undo")
    with patch.object(webbrowser, "open"):
        times["Pick, to open"] = timed(excel, "browser", "pick", url=f"{url}?{time.time()}")
    return times


ROUNDS = {
    "text": text_round,
    "fill": fill_round,
    "list": list_round,
    "table": table_round,
    "page": page_round,
}


def measured(system: str, kind: str, count: int, site: Site) -> Times:
    with in_bulk(), Excel(system) as excel:
        excel.agree = True  # the model is slow enough to be asked whether to go on
        return ROUNDS[kind](excel, count, site)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=int, default=[1_000, 10_000])
    parser.add_argument("--system", choices=SYSTEMS, action="append")
    parser.add_argument("--kind", choices=ROUNDS, action="append")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, Site() as site:
        os.environ.update(
            COLSMITH_HOME=f"{folder}/home", PYTHONPYCACHEPREFIX=f"{folder}/pyc", no_proxy="127.0.0.1"
        )
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed add-in is compiled
        imports = start_up()
        print(f"Starting Python: {imports:.3f} s, counted as the add-in's. Medians of {options.rounds}.")
        print(f"{'system':8} {'rows':>9}  {'click':17} seconds  add-in  server  calls")
        try:
            client.call(Split(lines(10)))  # compiles the server
            for system, count, kind in product(
                options.system or SYSTEMS, options.rows, options.kind or ROUNDS
            ):
                if kind == "page":
                    measured(system, kind, 10, site)  # loads the engines
                rounds = [measured(system, kind, count, site) for _ in range(options.rounds)]
                for name, first in rounds[0].items():
                    addin = imports + median(times[name].addin for times in rounds)
                    server = median(times[name].server for times in rounds)
                    figures = f"{addin + server:7.3f} {addin:7.3f} {server:7.3f} {first.calls:6}"
                    print(f"{system:8} {count:9,}  {name:17} {figures}", flush=True)
        finally:
            client.stop()


if __name__ == "__main__":
    main()
