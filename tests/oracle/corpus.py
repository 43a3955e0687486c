#!/usr/bin/env python3
"""corpus.py DIR [--seed N] [--count N] [--scale N]: writes pre-allocation MIR, one function a file.

clc-*.mir are functions of Debian's libclc-22; gen-*.mir are random kernels with divergent and
uniform control flow, tuples, waterfall loops, calls, WWM and MFMA. The processor and the register
budget are attributes inside each file, so no flags are needed to allocate it. Files on which llc-22
itself fails or crashes go to DIR/llc-fails.
"""

import argparse
import random
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

LIBCLC = "/usr/lib/clc/amdgcn-amd-amdhsa.bc"
ALLOCATE = ["llc-22", "-start-before=greedy,0", "-stop-after=virtregrewriter,2", "-o", "/dev/null"]
CPUS = ["gfx900", "gfx908", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1200"]
MFMA_CPUS = {"gfx908", "gfx90a", "gfx942"}
FAMILIES = (
    "lgamma|tgamma|sin|cos|tan|sincos|pow|powr|rootn|erf|erfc|remquo|fmod|remainder"
    "|asinh|acosh|atan2|log1p|sinh|cbrt|expm1|normalize|mad_sat"
)


def run(*command: str, stdin: str = "") -> str:
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=True).stdout


def attributes(rng: random.Random, cpu: str) -> str:
    text = f'"target-cpu"="{cpu}"'
    if rng.random() < 0.75:
        text += f' "amdgpu-num-vgpr"="{rng.choice([24, 32, 40, 48, 64])}"'
    if rng.random() < 0.4:
        text += f' "amdgpu-num-sgpr"="{rng.choice([48, 56, 64])}"'
    return text


class Kernel:
    """Emits structured LLVM IR over stack variables, which opt then promotes to registers."""

    def __init__(self, rng: random.Random, cpu: str, scale: int):
        self.rng, self.cpu, self.ids = rng, cpu, 0
        self.lines: list[str] = []
        self.budget = rng.randint(30, 140) * scale
        kinds = ["float", "float", "float", "<2 x float>", "<4 x float>"]
        self.vectors = [(f"%v{i}", rng.choice(kinds)) for i in range(rng.randint(8, 30))]
        self.scalars = [f"%s{i}" for i in range(rng.randint(3, 50))]
        self.extras = {x for x in ("waterfall", "call", "wwm", "mfma") if rng.random() < 0.3}

    def fresh(self, prefix: str) -> str:
        self.ids += 1
        return f"{prefix}{self.ids}"

    def value(self, text: str) -> str:
        name = self.fresh("%t")
        self.lines.append(f"  {name} = {text}")
        return name

    def load(self, slot: str, kind: str) -> str:
        return self.value(f"load {kind}, ptr addrspace(5) {slot}")

    def store(self, slot: str, kind: str, value: str) -> None:
        self.lines.append(f"  store {kind} {value}, ptr addrspace(5) {slot}")

    def address(self) -> str:
        return self.value(
            f"getelementptr i8, ptr addrspace(1) %row, i32 {16 * self.rng.randrange(200)}"
        )

    def lane_float(self) -> str:
        slot, kind = self.rng.choice(self.vectors)
        value = self.load(slot, kind)
        if kind == "float":
            return value
        return self.value(f"extractelement {kind} {value}, i32 {self.rng.randrange(int(kind[1]))}")

    def uniform(self) -> str:
        return self.load(self.rng.choice(self.scalars), "i32")

    def new_float(self) -> str:
        rng, a = self.rng, self.lane_float()
        extra = rng.choice(["waterfall", "call", "wwm"]) if rng.random() < 0.15 else ""
        if extra not in self.extras:
            if rng.random() < 0.6:
                b = self.lane_float()
            else:
                b = self.value(f"sitofp i32 {self.uniform()} to float")
            return self.value(f"{rng.choice(['fmul', 'fadd', 'fsub'])} float {a}, {b}")
        if extra == "call":
            return self.value(f"call float @callee(float {a})")
        if extra == "wwm":
            doubled = self.value(f"fadd float {a}, {a}")
            return self.value(f"call float @llvm.amdgcn.strict.wwm.f32(float {doubled})")
        resource = self.value(f"load volatile <4 x i32>, ptr addrspace(1) {self.address()}")
        arguments = f"<4 x i32> {resource}, i32 %lane, i32 0, i32 0"
        return self.value(f"call float @llvm.amdgcn.raw.buffer.load.f32({arguments})")

    def simple(self, divergent: bool) -> None:
        rng, roll = self.rng, self.rng.random()
        slot, kind = rng.choice(self.vectors)
        if roll < 0.15 and not divergent:
            total = self.value(
                f"{rng.choice(['mul', 'xor', 'add'])} i32 {self.uniform()}, {self.uniform()}"
            )
            self.store(rng.choice(self.scalars), "i32", total)
        elif roll < 0.27:
            value = self.load(slot, kind)
            self.lines.append(f"  store volatile {kind} {value}, ptr addrspace(1) {self.address()}")
        elif roll < 0.35:
            self.store(
                slot, kind, self.value(f"load volatile {kind}, ptr addrspace(1) {self.address()}")
            )
        elif kind == "float":
            self.store(slot, kind, self.new_float())
        elif kind == "<4 x float>" and "mfma" in self.extras and self.cpu in MFMA_CPUS:
            a, b, c = self.lane_float(), self.lane_float(), self.load(slot, kind)
            arguments = f"float {a}, float {b}, {kind} {c}, i32 0, i32 0, i32 0"
            product = self.value(f"call {kind} @llvm.amdgcn.mfma.f32.4x4x1f32({arguments})")
            self.store(slot, kind, product)
        else:
            old, new = self.load(slot, kind), self.new_float()
            index = rng.randrange(int(kind[1]))
            vector = self.value(f"insertelement {kind} {old}, float {new}, i32 {index}")
            self.store(slot, kind, vector)

    def condition(self, divergent: bool) -> str:
        if divergent:
            return self.value(f"fcmp olt float {self.lane_float()}, {self.lane_float()}")
        return self.value(f"icmp slt i32 {self.uniform()}, {self.uniform()}")

    def branch(self, divergent: bool, taken: str, other: str) -> None:
        condition = self.condition(divergent)
        self.lines.append(f"  br i1 {condition}, label %{taken}, label %{other}")

    def body(self, depth: int, divergent: bool) -> None:
        for _ in range(self.rng.randint(2, 7)):
            self.budget -= 1
            if depth >= 3 or self.budget <= 0 or self.rng.random() < 0.75:
                self.simple(divergent)
                continue
            diverges = self.rng.random() < 0.6
            first, second, join = (self.fresh("b") for _ in range(3))
            if self.rng.random() < 0.35:
                self.lines += [f"  br label %{first}", f"{first}:"]
                self.body(depth + 1, divergent or diverges)
                self.lines.append(f"  store volatile i32 0, ptr addrspace(1) {self.address()}")
                self.branch(diverges, first, join)
            else:
                self.branch(diverges, first, second)
                self.lines.append(f"{first}:")
                self.body(depth + 1, divergent or diverges)
                self.lines += [f"  br label %{join}", f"{second}:"]
                if self.rng.random() < 0.5:
                    self.body(depth + 1, divergent or diverges)
                self.lines.append(f"  br label %{join}")
            self.lines.append(f"{join}:")

    def module(self, name: str) -> str:
        variables = self.vectors + [(slot, "i32") for slot in self.scalars]
        self.lines += [f"  {slot} = alloca {kind}, addrspace(5)" for slot, kind in variables]
        self.lines += [
            "  %lane = call i32 @llvm.amdgcn.workitem.id.x()",
            "  %row = getelementptr [1024 x float], ptr addrspace(1) %data, i32 %lane",
        ]
        for slot, kind in self.vectors:
            self.store(
                slot, kind, self.value(f"load volatile {kind}, ptr addrspace(1) {self.address()}")
            )
        for index, slot in enumerate(self.scalars):
            pointer = self.value(f"getelementptr i32, ptr addrspace(4) %constants, i32 {index}")
            self.store(slot, "i32", self.value(f"load i32, ptr addrspace(4) {pointer}"))
        while self.budget > 0:
            self.body(0, False)
        for slot, kind in variables:
            value = self.load(slot, kind)
            self.lines.append(f"  store volatile {kind} {value}, ptr addrspace(1) {self.address()}")
        parameters = "ptr addrspace(1) %data, ptr addrspace(4) %constants"
        limits = f'{attributes(self.rng, self.cpu)} "amdgpu-flat-work-group-size"="1,256"'
        return "\n".join(
            [
                'target triple = "amdgcn-amd-amdhsa"',
                "declare float @callee(float)",
                f"define amdgpu_kernel void @{name}({parameters}) #0 {{",
                *self.lines,
                "  ret void",
                "}",
                f"attributes #0 = {{ {limits} }}",
                "",
            ]
        )


def generated(rng: random.Random, name: str, scale: int) -> str:
    text = Kernel(rng, rng.choice(CPUS), scale).module(name.replace("-", "_"))
    return run("opt-22", "-S", "-passes=sroa,early-cse,simplifycfg", stdin=text)


def library(rng: random.Random, functions: list[str]) -> str:
    text = run("llvm-extract-22", "-S", "-func", rng.choice(functions), LIBCLC)
    group = re.findall(r"^define .* #(\d+)", text, re.M)[0]
    extra = attributes(rng, rng.choice(CPUS))
    return re.sub(rf"^attributes #{group} = {{", rf"\g<0> {extra}", text, flags=re.M)


def with_vgprs(module: str, count: int) -> str:
    module = re.sub(r' "amdgpu-num-vgpr"="\d+"', "", module)
    return module.replace('"target-cpu"', f'"amdgpu-num-vgpr"="{count}" "target-cpu"')


def readable_by_llc(mir: str) -> str:
    """llc-22 prints wave32's implicit operand as $vcc_lo but reads it only as $vcc."""
    return re.sub(r"(implicit(?:-def)?(?: (?:killed|dead|undef))* \$vcc)_lo\b", r"\1", mir)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dir", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100, help="files of each kind")
    parser.add_argument("--scale", type=int, default=1, help="multiplies the size of the kernels")
    parser.add_argument("--only", choices=["clc", "gen"])
    parser.add_argument("--vgprs", type=int, help="one budget for every file")
    parser.add_argument("--ir", action="store_true", help="write the IR instead")
    args = parser.parse_args()
    (args.dir / "llc-fails").mkdir(parents=True, exist_ok=True)
    functions = re.findall(
        rf"^\S+ T (_Z\d+(?:{FAMILIES})(?:Dv[2348]_)?[fdl]\w*)$", run("llvm-nm-22", LIBCLC), re.M
    )

    def write(name: str) -> None:
        rng = random.Random(f"{args.seed}-{name}")
        text = (
            library(rng, functions) if name.startswith("clc") else generated(rng, name, args.scale)
        )
        if args.vgprs:
            text = with_vgprs(text, args.vgprs)
        path = args.dir / f"{name}.{'ll' if args.ir else 'mir'}"
        if not args.ir:
            text = readable_by_llc(run("llc-22", "-stop-before=greedy", stdin=text))
        path.write_text(text)
        command = ["llc-22", "-o", "/dev/null"] if args.ir else ALLOCATE
        if subprocess.run([*command, path], capture_output=True).returncode:
            path.rename(args.dir / "llc-fails" / path.name)

    kinds = [args.only] if args.only else ["clc", "gen"]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(write, [f"{kind}-{i:03}" for kind in kinds for i in range(args.count)]))


if __name__ == "__main__":
    main()
