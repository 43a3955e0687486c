#!/usr/bin/env python3
"""bench.py FOLDER...: times regscope beside llc-22 on the MIR files of each folder.

Each figure is for the whole process. The programs take turns on each file, and the best of the
runs counts, so that a busy machine slows them alike. Prints a Markdown table.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from corpus import ALLOCATE
from parity import REGSCOPE, instructions

# Each command, with the exit statuses that mean it ran to its end.
COMMANDS = {
    "llc": (ALLOCATE, {0}),
    "trace": ([REGSCOPE, "trace", "--format=decisions"], {0}),
    "check": ([REGSCOPE, "check"], {0, 1}),
}
COLUMNS = [
    "Inputs",
    "Files",
    "Mean instructions",
    "llc s",
    "trace s",
    "trace / llc",
    "llc MB",
    "trace MB",
    "trace / llc",
    "check s",
    "check / trace",
]


@dataclass
class Cost:
    seconds: float
    megabytes: float


def measure(name: str, path: Path) -> Cost:
    """Goes through GNU time, because a child's peak memory starts at its parent's."""
    command, statuses = COMMANDS[name]
    with tempfile.NamedTemporaryFile("r") as report:
        timed = ["time", "--quiet", "--format=%M", f"--output={report.name}", *command, str(path)]
        start = time.perf_counter()
        done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        seconds = time.perf_counter() - start
        if done.returncode not in statuses:
            sys.exit(f"{name} exited {done.returncode} on {path}: {done.stderr}")
        return Cost(seconds, int(report.read()) / 1024)


def mean_costs(files: list[Path], runs: int) -> dict[str, Cost]:
    means = {name: Cost(0, 0) for name in COMMANDS}
    for path in files:
        rounds = [{name: measure(name, path) for name in COMMANDS} for _ in range(runs)]
        for name, mean in means.items():
            mean.seconds += min(costs[name].seconds for costs in rounds) / len(files)
            mean.megabytes += min(costs[name].megabytes for costs in rounds) / len(files)
    return means


def row(folder: Path, runs: int) -> list[str]:
    files = sorted(folder.glob("*.mir"))
    if not files:
        sys.exit(f"no MIR files in {folder}")
    lines = [line for path in files for line in instructions(path.read_text())]
    size = sum(not line.startswith("bb.") for line in lines) / len(files)
    costs = mean_costs(files, runs)
    llc, trace, check = costs["llc"], costs["trace"], costs["check"]
    return [
        folder.name,
        str(len(files)),
        f"{size:,.0f}",
        f"{llc.seconds:.3f}",
        f"{trace.seconds:.3f}",
        f"{trace.seconds / llc.seconds:.2f}",
        f"{llc.megabytes:.0f}",
        f"{trace.megabytes:.0f}",
        f"{trace.megabytes / llc.megabytes:.2f}",
        f"{check.seconds:.3f}",
        f"{check.seconds / trace.seconds:.2f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    print(f"Means over each folder of the best of {args.runs} runs, on {os.cpu_count()} cores.\n")
    print("|", " | ".join(COLUMNS), "|")
    print("|---" * len(COLUMNS) + "|")
    for folder in args.folders:
        print("|", " | ".join(row(folder, args.runs)), "|", flush=True)


if __name__ == "__main__":
    main()
