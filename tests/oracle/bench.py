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

TRACE = [REGSCOPE, "trace", "--format=decisions"]
BESIDE_TRACE = ["check", "check --input", "diff"]
COLUMNS = ["Inputs", "Instructions", "llc", "`trace`", "Time", "Memory"]


@dataclass
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


def measure(command: list[str]) -> Cost:
    """Goes through GNU time, because a child's peak memory starts at its parent's."""
    with tempfile.NamedTemporaryFile("r") as report:
        timed = ["time", "--quiet", "--format=%M", f"--output={report.name}", *command]
        start = time.perf_counter()
        done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        seconds = time.perf_counter() - start
        has_verdict = command[0] == REGSCOPE and command[1] in ("check", "diff")
        if done.returncode not in ((0, 1) if has_verdict else (0,)):
            sys.exit(f"{' '.join(command)} exited {done.returncode}: {done.stderr}")
        return Cost(seconds, int(report.read()) / 1024)


def best_costs(commands: dict[str, list[str]], runs: int) -> dict[str, Cost]:
    rounds = [{name: measure(words) for name, words in commands.items()} for _ in range(runs)]
    return {
        name: Cost(
            min(costs[name].seconds for costs in rounds),
            min(costs[name].megabytes for costs in rounds),
        )
        for name in commands
    }


def costs_of_file(path: Path, runs: int) -> dict[str, Cost]:
    with tempfile.NamedTemporaryFile(suffix=".mir") as output:
        subprocess.run([*ALLOCATE[:-1], output.name, str(path)], check=True)
        commands = {
            "llc": [*ALLOCATE, str(path)],
            "trace": [*TRACE, str(path)],
            "check": [REGSCOPE, "check", str(path)],
            "check --input": [REGSCOPE, "check", f"--input={path}", output.name],
            "diff": [REGSCOPE, "diff", "--prologue=llvm21", "--prologue=llvm22", str(path)],
        }
        return best_costs(commands, runs)


def mean_cost(costs: list[Cost]) -> Cost:
    return Cost(
        sum(cost.seconds for cost in costs) / len(costs),
        sum(cost.megabytes for cost in costs) / len(costs),
    )


def row(folder: Path, runs: int) -> list[str]:
    files = sorted(folder.glob("*.mir"))
    if not files:
        sys.exit(f"no MIR files in {folder}")
    lines = [line for path in files for line in instructions(path.read_text())]
    size = sum(not line.startswith("bb.") for line in lines) / len(files)
    results = [costs_of_file(path, runs) for path in files]
    means = {name: mean_cost([costs[name] for costs in results]) for name in results[0]}
    llc, trace = means["llc"], means["trace"]
    ratios = [trace.seconds / llc.seconds, trace.megabytes / llc.megabytes]
    ratios += [means[name].seconds / trace.seconds for name in BESIDE_TRACE]
    return [folder.name, f"{size:,.0f}", str(llc), str(trace), *(f"{r:.2f}" for r in ratios)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    print(f"Means over each folder of the best of {args.runs} runs, on {os.cpu_count()} cores.")
    print("Time and memory are trace's over llc's; the other commands' times are over trace's.\n")
    columns = COLUMNS + [f"`{name}`" for name in BESIDE_TRACE]
    print("|", " | ".join(columns), "|")
    print("|---" * len(columns) + "|")
    for folder in args.folders:
        print("|", " | ".join(row(folder, args.runs)), "|", flush=True)


if __name__ == "__main__":
    main()
