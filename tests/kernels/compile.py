#!/usr/bin/env python3
"""Compiles the kernels in this folder to MIR, with sizes, budgets and options drawn from a seed.

They cover what the oracle's corpus lacks. A kernel's PROCESSORS line lists `cpu` or `cpu:features`.
"""

import argparse
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "oracle"))

from corpus import readable_by_llc  # noqa: E402

CLANG = ["clang-22", "--target=amdgcn-amd-amdhsa", "-nogpulib", "-cl-no-stdinc", "-cl-std=CL2.0"]


@dataclass
class Variant:
    source: Path
    name: str
    processor: str
    size: int
    vgprs: int
    sgprs: int
    stress: int
    debug: bool
    vgpr_mfmas: bool


def variants(source: Path, seed: int, count: int) -> list[Variant]:
    processors = re.findall(r"PROCESSORS: (.*)", source.read_text())[0].split()
    draw = random.Random(f"{seed} {source.name}")
    return [
        Variant(
            source,
            name=f"{source.stem}-{index:03}",
            processor=processors[index % len(processors)],
            size=draw.choice([4, 6, 9, 14, 20, 30]),
            vgprs=draw.choice([16, 20, 24, 32, 48, 128]),
            sgprs=draw.choice([0, 0, 0, 12, 30, 48]),
            stress=draw.choice([0, 0, 0, 0, 3, 5, 8, 12]),
            debug=draw.random() < 0.3,
            vgpr_mfmas=draw.random() < 0.8,
        )
        for index in range(count)
    ]


def output_of(command: list[str], stdin: str = "") -> str:
    return subprocess.run(
        command, input=stdin, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def mir_of(variant: Variant) -> str:
    cpu, _, features = variant.processor.partition(":")
    options = [f"-mcpu={cpu}", f"-DN={variant.size}"]
    options += [f"-DVGPRS={variant.vgprs}", f"-DSGPRS={variant.sgprs}"]
    if features:
        options += ["-Xclang", "-target-feature", "-Xclang", features]
    if variant.debug:
        options.append("-g")
    ir = output_of([*CLANG, *options, "-O2", "-S", "-emit-llvm", "-o", "-", str(variant.source)])
    form = f"-amdgpu-mfma-vgpr-form={int(variant.vgpr_mfmas)}"
    mir = output_of(["llc-22", "-stop-before=greedy", form], ir)
    stress = f" -stress-regalloc={variant.stress}" if variant.stress else ""
    return f"# RUN: llc -mcpu={cpu}{stress}\n{readable_by_llc(mir)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=15, help="variants of each kernel")
    parser.add_argument("--only", default="*", help="a kernel's name")
    args = parser.parse_args()
    args.dir.mkdir(parents=True, exist_ok=True)

    def write(variant: Variant) -> None:
        (args.dir / f"{variant.name}.mir").write_text(mir_of(variant))

    sources = sorted(HERE.glob(f"{args.only}.cl"))
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(write, [v for s in sources for v in variants(s, args.seed, args.count)]))


if __name__ == "__main__":
    main()
