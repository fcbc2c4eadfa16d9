"""Times each operation through Python, the command line and the click, beside the peers that are installed.

From the project's folder, on Linux or macOS: python -m benchmarks [OPERATION...]
It needs the `dev` and `peers` extras. Each peer is told the answer: a regex, an example or the header's size.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from benchmarks import cases

ROOT = Path(__file__).parent.parent
COLSMITH = [sys.executable, "-m", "colsmith"]
MEGABYTE = 1 << (20 if sys.platform == "darwin" else 10)
"""In the units of ru_maxrss."""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    printed: str


def run(command: list[str]) -> Run:
    with tempfile.TemporaryFile() as printed:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=printed, stderr=printed)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        printed.seek(0)
        text = printed.read().decode()
    if process.returncode:
        raise SystemExit(text)
    return Run(seconds, usage.ru_maxrss / MEGABYTE, text)


def best(attempt: Callable[[], Run]) -> Run:
    first = attempt()
    return first if first.seconds > cases.LONG_SECONDS else min(first, attempt(), attempt())


def case(operation: str, way: str, size: int) -> Run:
    return run([sys.executable, "-m", "benchmarks.cases", operation, way, str(size)])


def command(operation: str) -> Run:
    if operation == "refresh":  # a repair is saved, and the next run would have none to make
        shutil.copy("taught.json", "program.json")
    return run([*COLSMITH, *cases.COMMANDS[operation], "-o", "out.csv"])


def measure(operation: str, size: int) -> list[str]:
    case(operation, "prepare", size)  # in a child, since a child's peak memory starts from its parent's
    if operation == "refresh":
        run([*COLSMITH, *cases.COMMANDS["teach"], "--save", "taught.json"])
        shutil.copy("taught.json", "program.json")
    shown = [_cell(case(operation, "python", size), best(partial(command, operation)))]
    for peer in filter(find_spec, cases.PEERS[operation]):
        script = best(partial(case, operation, f"script:{peer}", size))
        shown.append(f"{peer} {_cell(case(operation, peer, size), script)}")
    return [shown[0], "; ".join(shown[1:])]


def _cell(call: Run, whole: Run) -> str:
    return f"{float(call.printed.split()[-1]):.3f} / {whole.seconds:.2f} s, {whole.megabytes:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("operations", nargs="*", metavar="OPERATION", help=", ".join([*cases.SIZES, "click"]))
    chosen = parser.parse_args().operations or [*cases.SIZES, "click"]
    os.environ["PYTHONPATH"] = str(ROOT)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["PYTHONPYCACHEPREFIX"] = f"{folder}/pyc"  # an installed package is compiled
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        print(f"colsmith --help: {min(run([*COLSMITH, '--help']) for _ in range(5)).seconds:.3f} s\n")
        print("| Operation | Rows | Colsmith: call / whole process, its memory | Peers |")
        print("|---" * 4 + "|")
        for operation in filter(chosen.__contains__, cases.SIZES):
            for size in cases.SIZES[operation]:
                print(f"| {operation} | {size:,} |", " | ".join(measure(operation, size)), "|", flush=True)
        if "click" in chosen:
            print(flush=True)
            subprocess.run([sys.executable, "-m", "benchmarks.click"], check=True)


if __name__ == "__main__":
    main()
