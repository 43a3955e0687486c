#!/usr/bin/env python3
"""compiles.py FOLDER...: compares regscope with whole compiles of the IR files in each folder.

steps  `regscope trace --format=decisions` equals llvm-trace, register numbers aside
code   `regscope code --llc=X` equals X's last -print-after=virtregrewriter dump

Fails if any code differs, if steps that differ are called exact, or if too few steps agree.
"""

import argparse
import functools
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from parity import LLVM_TRACE, REGSCOPE, Failed, NoReference, compare, llvm, run, source

# The least percentage of each kind of file whose steps must agree.
FLOORS = {"clc": 95, "gen": 60}
# The least percentage that a compiler must compile. Older ones cannot parse the library's IR.
CODE_FLOORS = {"llc-22": 50}
OLDER_CODE_FLOOR = 33
NOISE = re.compile(
    r" :: .*|;.*|,? debug-location.*|/\*.*?\*/|\(tied-def \d+\)|[{}]|\(\w+\)(?=[, ]|$)"
    r"|<regmask.*?>|csr_\w+|CustomRegMask\(.*?\)"
)


def renumbered(trace: str) -> list[str]:
    """Sorts the functions by name, and numbers each one's registers as they first appear."""
    lines = []
    for function in sorted(re.split(r"^(?=function )", trace, flags=re.M)):
        names = dict.fromkeys(re.findall(r"%\d+", function))
        numbers = {name: f"%{index}" for index, name in enumerate(names)}
        lines += [
            " ".join(numbers.get(word, word) for word in line.split())
            for line in function.splitlines()
        ]
    return lines


def steps(path: Path) -> tuple[bool, bool] | None:
    """Whether they agree, and whether regscope calls them exact."""
    try:
        theirs = renumbered(llvm(LLVM_TRACE, *source(path)).stdout)
    except NoReference:
        return None
    ours = renumbered(run(REGSCOPE, "trace", "--format=decisions", *source(path)).stdout)
    report = json.loads(run(REGSCOPE, "pressure", "--format=json", *source(path)).stdout)
    return ours == theirs, all(function["exact"] for function in report["functions"])


def code_lines(text: str) -> list[str]:
    """Labels and instructions with their flags, without what a dump and MIR spell differently."""
    lines = []
    for line in text[text.find("bb.") :].splitlines():
        line = re.sub(r"^\d+B", "", line).strip()
        line = re.sub(r"^(bb\.\d+).*", r"\1", line)
        line = re.sub(r"^(INLINEASM \S+).*", r"\1", NOISE.sub("", line))
        if line.strip() and not line.startswith(("liveins:", "successors:", "DBG_", "#")):
            lines.append(" ".join(line.split()))
    return lines


def code(llc: str, path: Path) -> bool | None:
    try:
        dumps = llvm(llc, "-print-after=virtregrewriter", "-o", "/dev/null", *source(path)).stderr
        if "not a recognized processor" in dumps:
            return None
        pattern = r"^# Machine code for function (\S+): (.*?)^# End"
        theirs = dict(re.findall(pattern, dumps, re.S | re.M))
        shown = run(REGSCOPE, "code", f"--llc={llc}", *source(path)).stdout
        ours = dict(re.findall(r"^; @(\S+) .*?^(bb\..*?)(?=^; @|\Z)", shown, re.S | re.M))
        for name, text in theirs.items():
            compare(code_lines(ours.get(name, "")), code_lines(text))
    except NoReference:
        return None
    except Failed as problem:
        print(f"{path}: {llc}: {problem}")
        return False
    return True


def judge_steps(pool: ThreadPoolExecutor, files: list[Path]) -> bool:
    results = {path: result for path, result in zip(files, pool.map(steps, files)) if result}
    good = 2 * len(results) > len(files)
    for path, (same, exact) in results.items():
        if exact and not same:
            print(f"{path}: the steps are called exact, but differ")
            good = False
    for kind, floor in FLOORS.items():
        own = [result for path, result in results.items() if path.name.startswith(kind)]
        agreeing, exacts = (sum(result[i] for result in own) for i in (0, 1))
        print(f"steps, {kind}: {agreeing} of {len(own)} agree; {exacts} are called exact")
        good &= 100 * agreeing >= floor * len(own)
    return good


def judge_code(pool: ThreadPoolExecutor, llc: str, files: list[Path]) -> bool:
    results = list(pool.map(functools.partial(code, llc), files))
    compared = len(results) - results.count(None)
    print(f"code, {llc}: {results.count(True)} of {compared} agree")
    floor = CODE_FLOORS.get(llc, OLDER_CODE_FLOOR)
    enough = 100 * compared > floor * len(results)
    if not enough:
        print(f"code, {llc}: it compiles no more than {floor}% of the {len(results)} files")
    return enough and False not in results


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--llc", action="append", default=[], help="compare its code; repeatable")
    parser.add_argument("--no-steps", action="store_true")
    args = parser.parse_args()
    files = [path for folder in args.folders for path in sorted(folder.glob("*.ll"))]
    with ThreadPoolExecutor(2) as pool:
        verdicts = [judge_code(pool, llc, files) for llc in args.llc]
        verdicts.append(args.no_steps or judge_steps(pool, files))
    return int(not all(verdicts))


if __name__ == "__main__":
    sys.exit(main())
