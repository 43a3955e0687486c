#!/usr/bin/env python3
"""resources.py CHECK [FILE.ll...]: compares budgets and resources with those of an llc.

budgets    Random attributes. llc names the reserved registers that inline assembly clobbers.
limits     Random attributes, LDS and highest registers; otherwise as `code`.
code       The figures worked out from allocated MIR, against those in llc's assembly.
stated     The figures read from that assembly, against the assembler's values for them.

Prints how often each figure agrees. docs/target.md has the results.
"""

import argparse
import hashlib
import os
import random
import re
import struct
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FIGURES = os.environ.get("FIGURES", "build/oracle/figures")
CPUS = ["gfx700", "gfx803", "gfx900", "gfx908", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1200"]
TRIPLE = "amdgcn-amd-amdhsa"
CALLEE_SAVED = "s36"
COMMENTS = {
    "vgprs": "NumVgprs",
    "agprs": "NumAgprs",
    "sgprs": "(?:Total)?NumSgprs",
    "scratch": "ScratchSize",
    "lds": "LDSByteSize",
    "occupancy": "Occupancy",
}

Figures = dict[str, int]
Functions = dict[str, Figures]


@dataclass
class Case:
    name: str
    cpu: str
    ir: str


def run(*command: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=stdin, capture_output=True, text=True)


class Compiler:
    def __init__(self, program: str, cache: Path) -> None:
        self.program, self.cache = program, cache
        self.release = int(re.findall(r"version (\d+)", run(program, "--version").stdout)[0])

    def compile(self, case: Case, suffix: str, *options: str) -> Path:
        """The output, which is empty if llc failed. Its messages are beside it, in a .log file."""
        triple = [*re.findall(r'target triple = "(.*)"', case.ir), TRIPLE][0]
        command = [self.program, f"-mtriple={triple}", f"-mcpu={case.cpu}", *options]
        path = self.cache / (hashlib.sha1(repr((command, case.ir)).encode()).hexdigest() + suffix)
        if not path.exists():
            done = run(*command, stdin=case.ir)
            path.with_suffix(".log").write_text(done.stderr)
            path.write_text("" if done.returncode else done.stdout)
        return path

    def allocated(self, case: Case) -> Path:
        last_round = 2 if self.release >= 20 else 1
        return self.compile(case, ".mir", f"-stop-after=virtregrewriter,{last_round}")

    def ours(self, case: Case, path: Path) -> Functions:
        lines = run(FIGURES, str(self.release), case.cpu, str(path)).stdout.splitlines()
        return {
            line.split()[0]: {key: int(value) for key, value in re.findall(r" (\w+)=(\d+)", line)}
            for line in lines
        }


def random_attributes(rng: random.Random, cpu: str) -> str:
    largest = rng.choice([64, 128, 192, 256, 320, 512, 768, 1024])
    waves = rng.randint(1, 10)
    choices = [
        (0.7, f'"amdgpu-flat-work-group-size"="{rng.choice([1, 1, 64, largest])},{largest}"'),
        (0.4, f'"amdgpu-waves-per-eu"="{waves}{rng.choice(["", f",{waves}", f",{waves + 3}"])}"'),
        (0.3, f'"amdgpu-num-vgpr"="{rng.randint(12, 260)}"'),
        (0.3, f'"amdgpu-num-sgpr"="{rng.randint(48, 110)}"'),
        (0.2, f'"amdgpu-agpr-alloc"="{rng.choice(["0", "8", "30,64", "100"])}"'),
        (0.2, '"amdgpu-no-agpr"'),
        (0.2, '"amdgpu-no-flat-scratch-init"'),
        (0.4 * (cpu == "gfx1200"), f'"amdgpu-dynamic-vgpr-block-size"="{rng.choice([16, 32])}"'),
    ]
    return " ".join(text for chance, text in choices if rng.random() < chance)


def bank_sizes(cpu: str) -> dict[str, int]:
    sgprs = 106 if len(cpu) > len("gfx900") else 102
    return {"s": sgprs, "v": 256} | ({"a": 256} if cpu in ("gfx908", "gfx90a", "gfx942") else {})


def random_clobbers(rng: random.Random, cpu: str) -> list[str]:
    names = [f"s{rng.randrange(96)}", f"v{rng.randrange(rng.choice([24, 64, 128]))}"]
    if "a" in bank_sizes(cpu) and rng.randrange(2):
        names.append(f"a{rng.randrange(32)}")
    return names + ["vcc"] * rng.randrange(2)


def clobbering(number: int, names: list[str]) -> str:
    clobbers = ",".join(f"~{{{name}}}" for name in names)
    return f'"; f{number}", "{clobbers}"(), !srcloc !{{i32 {number}}}'


def random_function(rng: random.Random, cpu: str, number: int) -> str:
    kernel = rng.random() < 0.85
    lds = rng.choice([0, 0, 0, 1000, 4096, 10000, 20000, 32768, 65536]) * kernel
    return (
        f"@lds{number} = addrspace(3) global [{lds} x i8] poison\n"
        f"define {'amdgpu_kernel' * kernel} void @f{number}() {random_attributes(rng, cpu)} {{\n"
        + f"  store volatile i8 0, ptr addrspace(3) @lds{number}\n" * (lds > 0)
        + f"  call void asm sideeffect {clobbering(number, random_clobbers(rng, cpu))}\n"
        "  ret void\n}\n"
    )


def random_cases(release: int, count: int) -> Iterator[Case]:
    for cpu in CPUS:
        if cpu != "gfx1200" or release >= 18:
            rng = random.Random(cpu)
            yield Case(cpu, cpu, "".join(random_function(rng, cpu, n + 1) for n in range(count)))


def file_case(path: Path) -> Case:
    text = path.read_text()
    return Case(path.name, re.findall(r'(?:"target-cpu"="|-mcpu=)(\w+)', text)[0], text)


def usable_registers(llc: Compiler, case: Case, ours: Functions) -> Functions:
    """Probes only near regscope's answer, since llc is slow with hundreds of clobbers."""
    probes: dict[str, dict[str, range]] = {}

    def probe(match: re.Match[str]) -> str:
        name = f"f{match[1]}"
        probes[name] = {
            bank: range(max(0, count - 2), min(size, count + 6))
            for bank, size in bank_sizes(case.cpu).items()
            if "~{" + bank in match[2]
            for count in [ours.get(name, {}).get(f"usable_{bank}", 0)]
        }
        names = [f"{bank}{index}" for bank, near in probes[name].items() for index in near]
        return clobbering(int(match[1]), [CALLEE_SAVED, *names])

    probed = Case(case.name, case.cpu, re.sub(r'"; f(\d+)", (.*)', probe, case.ir))
    log = llc.compile(probed, ".s").with_suffix(".log").read_text()
    warnings = re.findall(r"reserved registers: (.*) at line (\d+)", log)
    reserved = {(f"f{number}", name) for names, number in warnings for name in names.split(", ")}
    return {
        name: {
            f"usable_{bank}": max(
                (index + 1 for index in near if (name, f"{bank}{index}") not in reserved), default=0
            )
            for bank, near in banks.items()
        }
        for name, banks in probes.items()
    }


def evaluate(case: Case, assembly: str, expressions: list[str]) -> list[int]:
    """From LLVM 20, the figures of a function that makes calls are left to the assembler."""
    if all(text.isdigit() for text in expressions):
        return [int(text) for text in expressions]
    lines = re.findall(r"^\s*\.set .*", assembly, re.M) + [f".long {text}" for text in expressions]
    with tempfile.NamedTemporaryFile() as file:
        target = [f"-triple={TRIPLE}", f"-mcpu={case.cpu}"]
        run("llvm-mc-22", *target, "-filetype=obj", "-o", file.name, stdin="\n".join(lines))
        run("llvm-objcopy-22", f"--dump-section=.text={file.name}", file.name, os.devnull)
        return [value for value, in struct.iter_unpack("<I", Path(file.name).read_bytes())]


def stated_figures(case: Case, assembly: str) -> Functions:
    texts = {}
    for name, code in re.findall(r"(?s)\.type\s+(\S+),@function(.*?)(?=\.type\s|\Z)", assembly):
        for key, comment in COMMENTS.items():
            if match := re.search(rf"^; {comment}: (.*?)( bytes.*)?$", code, re.M):
                texts[name, key] = match[1]
    spills = r"(?s)\.sgpr_spill_count: (\d+)\s+\.symbol: +(\S+)\.kd.*?\.vgpr_spill_count: (\d+)"
    for sgprs, name, vgprs in re.findall(spills, assembly):
        texts[name, "sgpr_spills"], texts[name, "vgpr_spills"] = sgprs, vgprs
    found: Functions = {}
    for (name, key), value in zip(texts, evaluate(case, assembly, list(texts.values()))):
        found.setdefault(name, {})[key] = value
    return found


def both_sides(check: str, llc: Compiler, case: Case) -> tuple[Functions, Functions]:
    if check == "budgets":
        ours = llc.ours(case, llc.compile(case, ".mir", "-stop-before=greedy"))
        return ours, usable_registers(llc, case, ours)
    assembly = llc.compile(case, ".s")
    theirs = stated_figures(case, assembly.read_text())
    if check != "stated":
        return llc.ours(case, llc.allocated(case)), theirs
    for figures in theirs.values():
        if "occupancy" in figures:
            figures["explained"] = 1
    return llc.ours(case, assembly), theirs


def verdict(key: str, ours: Figures, theirs: int) -> str:
    if key not in ours:
        return "unknown"
    if ours[key] == theirs:
        return "equal"
    within = ours[key] > theirs if key == "occupancy" else ours[key] < theirs
    is_bound = ours["bound"] and key in ("vgprs", "agprs", "sgprs", "occupancy")
    return "a true bound" if is_bound and within else "wrong"


def tally(check: str, llc: Compiler, cases: list[Case], verbose: bool) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = {}
    for case in cases:
        ours, theirs = both_sides(check, llc, case)
        if not theirs:
            print(f"{case.name}: llc gave no figures")
        for name, figures in theirs.items():
            for key, value in figures.items():
                outcome = verdict(key, ours.get(name, {}), value)
                counts.setdefault(key, Counter())[outcome] += 1
                if verbose and outcome == "wrong":
                    print(f"{case.name} {name} {key}: {ours[name][key]}, but llc has {value}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("check", choices=["budgets", "limits", "code", "stated"])
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--llc", default="llc-22")
    parser.add_argument("--count", type=int, default=150, help="random functions per processor")
    parser.add_argument("--cache", type=Path, help="a folder that keeps llc's output between runs")
    parser.add_argument("--verbose", action="store_true", help="list the wrong figures")
    options = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as folder:
        llc = Compiler(options.llc, options.cache or Path(folder))
        cases = [file_case(path) for path in options.files] or list(
            random_cases(llc.release, options.count)
        )
        for key, counts in tally(options.check, llc, cases, options.verbose).items():
            outcomes = ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common())
            print(f"LLVM {llc.release} {key}: {outcomes}")


if __name__ == "__main__":
    main()
