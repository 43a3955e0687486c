#!/usr/bin/env python3
"""functions.py REGSCOPE: times one file of many functions, all copies of samples/nbody.mir.

Opening it should cost little more than opening one function, and checking it should use every core.
Each figure is the best of the runs, for the whole process. Prints a Markdown table.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

SAMPLE = Path(__file__).resolve().parents[2] / "samples/nbody.mir"


def with_copies(sample: str, count: int) -> str:
    """Repeats the kernel's IR definition and its machine function under new names."""
    start = sample.index("  define ")
    end = sample.index("\n  }\n", start) + len("\n  }\n")
    machine = sample.index("---\nname:")
    names = [f"nbody{n}" for n in range(count)]
    definitions = (sample[start:end].replace("@nbody(", f"@{name}(") for name in names)
    functions = (sample[machine:].replace(" nbody\n", f" {name}\n", 1) for name in names)
    return "".join([sample[:start], *definitions, sample[end:machine], *functions])


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("regscope")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    print(f"| Command | 1 function, s | {args.count} functions, s |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        one, many = Path(folder, "one.mir"), Path(folder, "many.mir")
        one.write_text(with_copies(SAMPLE.read_text(), 1))
        many.write_text(with_copies(SAMPLE.read_text(), args.count))
        for words in ["screenshot", "check --jobs=1", "check"]:
            commands = [[args.regscope, *words.split(), str(path)] for path in (one, many)]
            best = [min(seconds(command) for _ in range(args.runs)) for command in commands]
            print(f"| `{words}` | {best[0]:.3f} | {best[1]:.3f} |", flush=True)


if __name__ == "__main__":
    main()
