#!/usr/bin/env python3
"""growth.py SHAPE-SIZE...: what ten times the input costs, for each shape of shapes.py.

Times `regscope trace --format=decisions` at a tenth of SIZE, at SIZE, and at ten times SIZE. Prints
a Markdown table.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from bench import TRACE, Cost, best_costs

SHAPES = Path(__file__).with_name("shapes.py")


def cost_of_shape(shape: str, size: int, runs: int) -> Cost:
    with tempfile.NamedTemporaryFile(suffix=".mir") as file:
        subprocess.run([sys.executable, str(SHAPES), shape, str(size)], stdout=file, check=True)
        return best_costs({"trace": [*TRACE, file.name]}, runs)["trace"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="+")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    print("| Shape | Instructions | Growth in time | Growth in memory |\n|---|---|---|---|")
    for shape, written in (name.split("-") for name in args.shapes):
        sizes = [int(written) // 10, int(written), int(written) * 10]
        costs = [cost_of_shape(shape, size, args.runs) for size in sizes]
        for size, small, large in zip(sizes, costs, costs[1:]):
            time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
            print(
                f"| {shape} | {size:,} to {size * 10:,} | {time:.1f} | {memory:.1f} |", flush=True
            )


if __name__ == "__main__":
    main()
