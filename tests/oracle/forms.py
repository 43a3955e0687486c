#!/usr/bin/env python3
"""forms.py PATH...: checks each compile in every form in which code is shipped.

A PATH is an IR file or a folder of them, which llc-22 compiles; or a verdicts.tsv, whose cases are
compiled by their own releases, as llc-17 and so on. The forms are assembly, MIR and a dump after
frame lowering, an object, its disassembly, and the linked code object in an offload bundle.

Fails if a form is refused or cannot be followed, if a function of libclc (clc-*.ll) has an error,
if a case gets another verdict than its own, or if any form gets another than the assembly.
"""

import argparse
import csv
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from parity import REGSCOPE, NoReference, llvm, run

FORMS = ["assembly", "late MIR", "late dump", "object", "disassembly", "bundle"]
TRIPLE = "amdgcn-amd-amdhsa"
AS_ASSEMBLY = "as the assembly"
NOT_FOLLOWED = re.compile(r"\[incomplete\]|counts as an excerpt")


@dataclass
class Compile:
    name: str
    llc: str
    cpu: str
    arguments: list[str]
    verdict: str


def cases(table: Path) -> list[Compile]:
    """Where the verdict needs the input, the forms must only agree with the assembly."""
    found = []
    with table.open() as rows:
        for row in csv.DictReader(rows, delimiter="\t"):
            source = table.parent / row["input"]
            release = re.findall(r"\.llc(\d+)\.", row["output"])[0]
            cpu = re.findall(r"-mcpu=(\w+)", source.read_text())[0]
            if source.stem.endswith("_O0"):
                arguments = ["-O0", "-start-before=regallocfast", str(source)]
            elif source.stem == "g_wwm_copy_clobber":
                arguments = [str(source.with_suffix(".ll"))]
            else:
                arguments = ["-start-before=greedy", str(source)]
            verdict = "error" if row["verdict"] == "hazard" else "clean"
            if row["alone"] != "yes":
                verdict = AS_ASSEMBLY
            if row["verdict"] != "fails":
                found.append(
                    Compile(
                        Path(row["output"]).stem,
                        f"llc-{release}",
                        cpu,
                        arguments,
                        verdict,
                    )
                )
    return found


def compile_of(file: Path) -> Compile:
    """An object takes its processor from the command line alone."""
    cpu = re.findall(r'"target-cpu"="(\w+)"', file.read_text()) or ["gfx900"]
    verdict = "clean" if file.stem.startswith("clc-") else AS_ASSEMBLY
    return Compile(file.stem, "llc-22", cpu[0], [str(file)], verdict)


def compiles_in(path: Path) -> list[Compile]:
    if path.suffix == ".tsv":
        return cases(path)
    return [compile_of(file) for file in (sorted(path.glob("*.ll")) if path.is_dir() else [path])]


def write_forms(job: Compile, files: dict[str, Path]) -> None:
    command = [job.llc, f"-mtriple={TRIPLE}", f"-mcpu={job.cpu}", *job.arguments]
    dump = llvm(*command, "-print-after=prologepilog", "-o", files["assembly"]).stderr
    files["late dump"].write_text(dump)
    llvm(*command, "-stop-after=prologepilog", "-o", files["late MIR"])
    llvm(*command, "-filetype=obj", "-o", files["object"])
    files["disassembly"].write_text(run("llvm-objdump-22", "-dr", files["object"]).stdout)
    linked = files["object"].with_suffix(".hsaco")
    run("ld.lld-22", "-shared", "--unresolved-symbols=ignore-all", "--noinhibit-exec",
        files["object"], "-o", linked)  # fmt: skip
    targets = f"host-x86_64-unknown-linux-gnu,hipv4-{TRIPLE}--{job.cpu}"
    run("clang-offload-bundler-22", "--type=o", "--compress", f"--targets={targets}",
        "--input=/dev/null", f"--input={linked}", f"--output={files['bundle']}")  # fmt: skip


def verdict_of(path: Path, cpu: str) -> str:
    target = [f"--mcpu={cpu}"] if path.suffix in (".mir", ".dump", ".dis") else []
    done = subprocess.run([REGSCOPE, "check", *target, path], capture_output=True, text=True)
    if NOT_FOLLOWED.search(done.stdout + done.stderr):
        return "unfollowed"
    return {0: "clean", 1: "error"}.get(done.returncode, "refused")


def judge(job: Compile, folder: Path) -> dict[str, str]:
    suffixes = ["s", "mir", "dump", "o", "dis", "hipfb"]
    files = {form: folder / f"{job.name}.{end}" for form, end in zip(FORMS, suffixes)}
    if not files["bundle"].exists():
        try:
            write_forms(job, files)
        except NoReference:
            print(f"{job.name}: skipped, since {job.llc} fails on it")
            return {}
    return {form: verdict_of(path, job.cpu) for form, path in files.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--keep", type=Path, help="a folder for the forms, which are then reused")
    parser.add_argument("--flags", default="", help="more flags for llc, such as -O0")
    args = parser.parse_args()
    everything = [job for path in args.paths for job in compiles_in(path)]
    for job in everything:
        job.arguments += args.flags.split()
    jobs = [job for job in everything if shutil.which(job.llc)]
    if missing := sorted({job.llc for job in everything if job not in jobs}):
        print(f"{len(everything) - len(jobs)} skipped, for lack of {', '.join(missing)}")

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        results = list(pool.map(lambda job: judge(job, folder), jobs))

    judged = [(job, verdicts) for job, verdicts in zip(jobs, results) if verdicts]
    failed = not judged
    right = dict.fromkeys(FORMS, 0)
    for job, verdicts in judged:
        expected = verdicts["assembly"] if job.verdict == AS_ASSEMBLY else job.verdict
        for form, verdict in verdicts.items():
            was_read = verdict in ("clean", "error")
            right[form] += was_read and verdict == expected
            if verdict != expected or not was_read:
                print(f"{job.name}: {form}: {verdict}, not {expected}")
                failed = True
    for form, count in right.items():
        print(f"{form}: {count} of {len(judged)} have the expected verdict")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
