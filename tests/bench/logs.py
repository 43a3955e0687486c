#!/usr/bin/env python3
"""logs.py REGSCOPE LOG... : times regscope on each debug log, and on ten copies of it.

Each figure is the best of three runs: processor time, and the peak of resident memory.
"""

import argparse
import lzma
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

COPIES = 10
COMMANDS = (["screenshot", "--size=200x60"], ["check", "--jobs=1"])


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds and megabytes."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def write_copies(log: Path, copies: int, target: Path) -> None:
    """In pieces, since a child's peak memory starts from its parent's."""
    with target.open("wb") as out:
        for _ in range(copies):
            with lzma.open(log) if log.suffix == ".xz" else log.open("rb") as source:
                shutil.copyfileobj(source, out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("regscope")
    parser.add_argument("logs", type=Path, nargs="+")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "log"
        for log in args.logs:
            for copies in (1, COPIES):
                write_copies(log, copies, path)
                for command in COMMANDS:
                    runs = [measure([args.regscope, *command, str(path)]) for _ in range(3)]
                    seconds, megabytes = min(runs)
                    size = path.stat().st_size / 1e6
                    what = f"{log.name} x{copies} ({size:.1f} MB) {command[0]}"
                    print(f"{what}: {seconds:.2f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
