#!/usr/bin/env python3
"""plant.py CORPUS DIR [--seed N] [--count N]: plants faults in llc-22's output for a MIR corpus.

DIR/right gets that output in each form, DIR/wrong the copies with one fault each, and
DIR/faults.tsv says what each fault does. score.py then asks regscope about them.
"""

import argparse
import contextlib
import csv
import functools
import os
import random
import re
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from listing import Instr, Listing, read_assembly, read_mir
from reaching import Reads, effect, find_reads

os.environ["LLVM_DISABLE_SYMBOLIZATION"] = "1"
STOPS = {".mir": ["-stop-after=virtregrewriter,2"], ".late.mir": ["-stop-after=prologepilog"]}
FORMS = [*STOPS, ".s"]


@dataclass
class Fault:
    lines: dict[int, str]  # what replaces each of these
    instr: Instr  # the one that is broken
    moved: tuple[str, Instr] | None = None


def instrs_of(listing: Listing, *kinds: str) -> list[Instr]:
    return [instr for block in listing.blocks for instr in block.instrs if instr.kind in kinds]


def is_vector_spill(instr: Instr) -> bool:
    return instr.kind in ("store", "reload") and not re.search(r"_S\d|WWM", instr.opcode)


def moved_above_restore(listing: Listing, lines: list[str], _: random.Random) -> Iterator[Fault]:
    joins = {block.skips_to for block in listing.blocks}
    for block in (block for block in listing.blocks if block.label in joins):
        written: set[str] = set()
        read: set[str] = set()
        restored = False
        for instr in block.instrs:
            is_free = written.isdisjoint(instr.reads + instr.writes) and read.isdisjoint(
                instr.writes
            )
            if restored and is_vector_spill(instr) and is_free:
                top = block.first_line
                changes = {instr.line: "", top: f"{lines[instr.line]}\n{lines[top]}"}
                yield Fault(changes, instr, (block.label, instr))
            if instr.kind != "restore" and re.search(
                "saveexec|exec(_lo)?( =|,)", lines[instr.line]
            ):
                break
            restored |= instr.kind == "restore"
            written.update(instr.writes)
            read.update(instr.reads)


def dropped(kind: str, listing: Listing, lines: list[str], _: random.Random) -> Iterator[Fault]:
    return (Fault({instr.line: ""}, instr) for instr in instrs_of(listing, kind))


def wrong_lane(listing: Listing, lines: list[str], rng: random.Random) -> Iterator[Fault]:
    for instr in instrs_of(listing, "lane-write", "lane-read"):
        lane = (instr.lane + rng.randrange(1, 32)) % 32
        yield Fault(
            {instr.line: re.sub(rf", {instr.lane}\b", f", {lane}", lines[instr.line], 1)}, instr
        )


def swapped_slots(listing: Listing, lines: list[str], rng: random.Random) -> Iterator[Fault]:
    def renamed(instr: Instr, other: Instr) -> str:
        result, is_mir, _ = lines[instr.line].partition(" = ")
        if is_mir:
            return f"{result} = {lines[other.line].partition(' = ')[2]}"
        return lines[instr.line].replace(instr.slot, other.slot)

    reloads = [instr for instr in instrs_of(listing, "reload") if instr.slot]
    for first in reloads:
        second = rng.choice(reloads)
        if second.opcode == first.opcode and second.slot != first.slot:
            yield Fault(
                {first.line: renamed(first, second), second.line: renamed(second, first)}, first
            )


Planter = Callable[[Listing, list[str], random.Random], Iterator[Fault]]
PLANTERS: dict[str, Planter] = {
    "Spill code moved above the exec restore": moved_above_restore,
    "Store dropped": functools.partial(dropped, "store"),
    "Reload dropped": functools.partial(dropped, "reload"),
    "Lane write dropped": functools.partial(dropped, "lane-write"),
    "Wrong spill lane": wrong_lane,
    "Slots swapped": swapped_slots,
}


def read(form: str, lines: list[str]) -> Listing:
    return read_assembly(lines) if form == ".s" else read_mir(lines)


@functools.cache
def original(path: Path, form: str) -> tuple[list[str], Listing]:
    lines = path.read_text().splitlines()
    return lines, read(form, lines)


@functools.cache
def original_reads(path: Path, form: str, by_lane: bool) -> Reads:
    return find_reads(original(path, form)[1], by_lane)


def effect_of(fault: Fault, path: Path, form: str) -> str:
    lines, by_lane = original(path, form)[0], is_vector_spill(fault.instr)
    changes = {fault.moved[1].line: ""} if fault.moved else fault.lines
    broken = read(form, [changes.get(number, line) for number, line in enumerate(lines)])
    # An IMPLICIT_DEF excuses the original, but in the broken code the register keeps its value.
    for block in broken.blocks:
        block.instrs = [instr for instr in block.instrs if instr.kind != "undefine"]
    return effect(original_reads(path, form, by_lane), find_reads(broken, by_lane, fault.moved))


def assemble(path: Path) -> None:
    cpu = re.findall(r"amdhsa--(gfx\w+)", path.read_text())[0]
    command = ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", f"-mcpu={cpu}", "-filetype=obj"]
    subprocess.run([*command, path, "-o", path.with_suffix(".o")], check=True)


def compile_forms(folder: Path, source: Path) -> None:
    """Code that LLVM's verifier rejects is not known to be right, and is left out."""
    cpu = re.findall(r'"target-cpu"="(\w+)"', source.read_text())[0]
    llc = ["llc-22", f"-mcpu={cpu}", "-start-before=greedy,0", str(source), "-o"]
    with contextlib.suppress(subprocess.CalledProcessError):
        for form in FORMS:
            verify = ["-verify-machineinstrs"] * (form == ".mir")
            command = [*llc, str(folder / (source.stem + form)), *STOPS.get(form, []), *verify]
            subprocess.run(command, check=True, capture_output=True)
        assemble(folder / f"{source.stem}.s")


def plant(args: argparse.Namespace, names: list[str], form: str, kind: str) -> Iterator[list[str]]:
    """Takes one fault from each function in turn, so that large ones do not crowd out the rest."""
    rng = random.Random(f"{args.seed} {form} {kind}")
    candidates = []
    for name in names:
        lines, listing = original(args.dir / "right" / (name + form), form)
        if re.search(r"_(lo|hi)16\b|\bv\d+\.[lh]\b", "\n".join(lines)):
            continue  # listing.py knows only whole words
        faults = list(PLANTERS[kind](listing, lines, rng))
        rng.shuffle(faults)
        candidates += [(turn, rng.random(), name, fault) for turn, fault in enumerate(faults)]
    for number, (_, _, name, fault) in enumerate(sorted(candidates)[: args.count]):
        path = args.dir / "right" / (name + form)
        lines = original(path, form)[0]
        broken = f"{name}-{kind.lower().replace(' ', '-')}-{number}"
        text = "".join(fault.lines.get(at, line) + "\n" for at, line in enumerate(lines))
        (args.dir / "wrong" / (broken + form)).write_text(text)
        yield [kind, form, name, broken, effect_of(fault, path, form)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("dir", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=60, help="faults of each kind in each form")
    args = parser.parse_args()
    right, wrong = args.dir / "right", args.dir / "wrong"
    with ThreadPoolExecutor(2) as pool:
        if not right.exists():
            right.mkdir(parents=True)
            list(pool.map(functools.partial(compile_forms, right), args.corpus.glob("*.mir")))
        wrong.mkdir(exist_ok=True)
        names = sorted(path.stem for path in right.glob("*.o"))
        rows = [r for form in FORMS for kind in PLANTERS for r in plant(args, names, form, kind)]
        list(pool.map(assemble, wrong.glob("*.s")))
    with (args.dir / "faults.tsv").open("w") as table:
        csv.writer(table, delimiter="\t").writerows(rows)


if __name__ == "__main__":
    main()
