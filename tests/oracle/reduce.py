#!/usr/bin/env python3
"""Reduces each miscompile among the files, and has llc and FileCheck judge the tests."""

import argparse
import os
import re
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Iterator

REGSCOPE = os.environ.get("REGSCOPE", "build/regscope")
LLC = "llc-22"
FILECHECK = "FileCheck-22"
MOST_INSTRUCTIONS = 60
MOST_SECONDS = 120


def run(*command: object, stdin: str = "") -> "subprocess.CompletedProcess[str]":
    words = [str(word) for word in command]
    return subprocess.run(words, input=stdin, capture_output=True, text=True)


def errors(*arguments: object) -> list[str]:
    """The kinds of the errors that `regscope check` reports, in its order."""
    report = run(REGSCOPE, "check", *arguments).stdout
    return re.findall(r": error: .*\[([a-z-]+)\]$", report, re.M)


def instruction_count(test: str) -> int:
    body = test.split("\nbody:")[1]
    return len(re.findall(r"^    +(?!successors:|liveins:|\})\S", body, re.M))


def llc_flags(test: str) -> list[str]:
    line = test.split("# RUN: llc %s ")[1].split(" | FileCheck")[0]
    return shlex.split(line)


def with_extra_reads(test: str) -> Iterator[str]:
    """The function, with reads that show LLVM what sleeping lanes still need."""
    yield re.sub(r"(%\d+)(:[av]\w+ = IMPLICIT_DEF)$", r"\1\2 implicit \1", test, flags=re.M)
    vectors = sorted(set(re.findall(r"(%\d+)(?:\.\w+)?:[av]", test)))
    for register in vectors:
        yield re.sub(
            rf"({register}\b\S* = IMPLICIT_DEF)$", rf"\1 implicit {register}", test, flags=re.M
        )
        for place in re.finditer(r"EXIT_STRICT_WWM .*", test):
            yield f"{test[:place.end()]}, implicit {register}{test[place.end():]}"


def correct_codes(path: Path, scratch: Path) -> Iterator[tuple[str, str]]:
    """Allocations within the test's own budget, each with its maker, that have no error."""
    test = path.read_text()
    variant, output = scratch / "variant.mir", scratch / "correct.mir"
    trials = [(test, "pr175080")] + [(text, "") for text in with_extra_reads(test) if text != test]
    for text, rule in trials:
        variant.write_text(text)
        made = (
            run(REGSCOPE, "alloc", f"--prologue={rule}", variant)
            if rule
            else run(LLC, variant, *llc_flags(test))
        )
        output.write_text(made.stdout)
        if (
            not made.returncode
            and not run(REGSCOPE, "check", output, f"--input={variant}").returncode
        ):
            yield made.stdout, rule or "llc, extra reads"


def judge(path: Path, kind: str, scratch: Path) -> tuple[list[str], str]:
    """What is wrong with the test, and who made correct code that passes it."""
    test = path.read_text()
    flags = llc_flags(test)
    wrong = run(LLC, path, *flags)
    if wrong.returncode or "-verify-machineinstrs" not in flags:
        return ["the verifier refuses it"], ""
    faults = []
    output = scratch / "wrong.mir"
    output.write_text(wrong.stdout)
    if kind not in errors(output, f"--input={path}"):
        faults.append("llc gets it right")
    if run(LLC, path, *(flag for flag in flags if "-stop-after" not in flag)).returncode:
        faults.append("llc cannot take it on to assembly")
    if run(FILECHECK, path, stdin=wrong.stdout).returncode != 1:
        faults.append("FileCheck does not fail")
    for code, maker in correct_codes(path, scratch):
        if not run(FILECHECK, path, stdin=code).returncode:
            return faults, maker
    return faults + ["no correct code passes"], ""


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(source: Path, kind: str, flags: list[str], out: Path, scratch: Path) -> bool:
    path = out / f"{source.stem}.mir"
    cpu, wall = cpu_seconds(), time.monotonic()
    reduced = run(REGSCOPE, "reduce", source, "-o", path, *flags)
    cpu, wall = cpu_seconds() - cpu, time.monotonic() - wall
    if reduced.returncode:
        print(f"{source.name:20} FAILED: {reduced.stderr.strip()}", flush=True)
        return False
    before = reduced.stdout.split(", of ")[1].split()[0]
    count = instruction_count(path.read_text())
    faults, maker = judge(path, kind, scratch)
    faults += ["too large"] * (count > MOST_INSTRUCTIONS)
    # On an idle machine it would take no longer than either; on a busy one the clock says little.
    faults += ["too slow"] * (wall > MOST_SECONDS)
    verdict = f"FAILED: {'; '.join(faults)}" if faults else maker
    figures = f"{before:>6} {count:5} {cpu:6.1f} {wall:6.1f}"
    print(f"{source.name:20} {kind:16} {figures}  {verdict}", flush=True)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="MIR or IR files, or folders of them")
    parser.add_argument("--out", type=Path, required=True, help="the folder for the tests")
    parser.add_argument("--flags", default="", help="more options for reduce, such as --llc=llc-22")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    sources = [
        file
        for path in args.paths
        for file in (sorted(path.iterdir()) if path.is_dir() else [path])
        if file.suffix in (".mir", ".ll")
    ]
    print(f"{'File':20} {'Error':16} Before After  CPU s Wall s  Correct code that passes")
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        for source in sources:
            kinds = errors(source)
            if kinds and "out-of-registers" not in kinds:
                flags = shlex.split(args.flags)
                results.append(measure(source, kinds[0], flags, args.out, Path(scratch)))
    print(f"{sum(results)} of {len(results)} miscompiles pass, in {len(sources)} files")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
