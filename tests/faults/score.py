#!/usr/bin/env python3
"""score.py CORPUS DIR [--misses]: prints how many of plant.py's faults `regscope check` finds.

Fails if one that changes a value is missed with the input, if under 90% of those that starve a read
are found in other MIR or assembly, or if llc's own code for a libclc function gets an error.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

REGSCOPE = os.environ.get("REGSCOPE", "build/regscope")
WITH_INPUT = "With the input"
# For each column, the form that the faults are planted in, and the one that is checked.
COLUMNS = {
    WITH_INPUT: (".mir", ".mir"),
    "MIR alone": (".mir", ".mir"),
    "Late MIR": (".late.mir", ".late.mir"),
    "Assembly": (".s", ".s"),
    "Object": (".s", ".o"),
}
FLOOR = 0.9


class Fault(NamedTuple):
    kind: str
    form: str
    function: str
    name: str
    effect: str


class Finding(NamedTuple):
    severity: str
    kind: str
    summary: str


def findings(path: Path, before: Path | None) -> list[Finding]:
    """Those that say that the code may be wrong."""
    command = [REGSCOPE, "check", "--format=json", str(path), *[f"--input={before}"] * bool(before)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        print(f"{path}: regscope exited {done.returncode}: {done.stderr.strip()[:200]}")
        return [Finding("error", "refused", "")]
    return [
        Finding(finding["severity"], finding["kind"], finding["summary"])
        for function in json.loads(done.stdout)["functions"]
        for finding in function["findings"]
        if finding["kind"] not in ("misplaced", "hidden-restore")
    ]


class Column:
    def __init__(self, title: str, args: argparse.Namespace, faults: list[Fault]):
        self.title, self.args = title, args
        form, self.suffix = COLUMNS[title]
        self.faults = [fault for fault in faults if fault.form == form]
        names = sorted(path.stem for path in (args.dir / "right").glob("*.o"))
        with ThreadPoolExecutor(2) as pool:
            self.right = dict(zip(names, pool.map(lambda n: self.check("right", n, n), names)))
            self.found = dict(zip(self.faults, pool.map(self.finds, self.faults)))

    def check(self, folder: str, name: str, function: str) -> list[Finding]:
        before = self.args.corpus / f"{function}.mir" if self.title == WITH_INPUT else None
        return findings(self.args.dir / folder / (name + self.suffix), before)

    def finds(self, fault: Fault) -> bool:
        fresh = set(self.check("wrong", fault.name, fault.function)) - set(
            self.right[fault.function]
        )
        return any(
            finding.kind not in ("refused", "incomplete")
            and (finding.severity == "error" or self.title != WITH_INPUT)
            for finding in fresh
        )

    def results(self, effects: tuple[str, ...], kind: str | None = None) -> list[bool]:
        chosen = (f for f in self.faults if f.effect in effects and kind in (None, f.kind))
        return [self.found[fault] for fault in chosen]

    def flagged(self, prefix: str, severity: str) -> list[bool]:
        chosen = (found for name, found in self.right.items() if name.startswith(prefix))
        return [any(finding.severity == severity for finding in found) for found in chosen]

    def passes(self) -> bool:
        if self.title == WITH_INPUT:
            results, floor = self.results(("changes", "starves")), 1.0
        else:
            results, floor = self.results(("starves",)), FLOOR
        # Without llc's comments, a slot cannot always be told from a variable or an argument.
        floor = 0.0 if self.suffix == ".o" else floor
        enough = bool(results) and sum(results) >= floor * len(results)
        return enough and not any(self.flagged("clc", "error"))


def print_row(title: str, cells: list[list[bool]]) -> None:
    print(f"| {title} | " + " | ".join(f"{sum(cell)} of {len(cell)}" for cell in cells) + " |")


def print_heading(title: str) -> None:
    print(f"\n| {title} | " + " | ".join(COLUMNS) + " |\n" + "|---" * (len(COLUMNS) + 1) + "|")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("dir", type=Path)
    parser.add_argument("--misses", action="store_true", help="name the faults that are not found")
    args = parser.parse_args()
    with (args.dir / "faults.tsv").open() as table:
        faults = [Fault(*row) for row in csv.reader(table, delimiter="\t")]
    faults = [fault for fault in faults if fault.effect != "harmless"]
    columns = [Column(title, args, faults) for title in COLUMNS]
    for column in columns if args.misses else []:
        for fault in (fault for fault in column.faults if not column.found[fault]):
            print(f"{column.title}: {fault.name}{column.suffix} {fault.effect} a read")

    print_heading("Planted fault")
    for kind in dict.fromkeys(fault.kind for fault in faults):
        print_row(kind, [column.results(("changes", "starves"), kind) for column in columns])
    print_row("Of all these, those that starve a read", [c.results(("starves",)) for c in columns])
    print_heading("llc's own code")
    for prefix, noun in (("clc", "libclc functions"), ("gen", "Generated kernels")):
        for severity, words in (("error", "an error"), ("warning", "a warning")):
            print_row(f"{noun} with {words}", [c.flagged(prefix, severity) for c in columns])
    failed = [column.title for column in columns if not column.passes()]
    if failed:
        print(f"\nBelow the floor: {', '.join(failed)}")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
