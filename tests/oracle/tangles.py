#!/usr/bin/env python3
"""tangles.py DIR : writes random MIR with shapes that compiled kernels seldom have.

Its control flow is arbitrary, so often irreducible. Its code has partly defined tuples, chains of
remats, ties, early clobbers, bundles, calls and terminators that define registers.
"""

import argparse
import random
from dataclasses import dataclass
from pathlib import Path

HEADER = """\
# RUN: llc -mcpu={cpu} -stress-regalloc={stress}
---
name: {name}
tracksRegLiveness: true
frameInfo:
  adjustsStack: true
  hasCalls: true
machineFunctionInfo:
  scratchRSrcReg: '$sgpr0_sgpr1_sgpr2_sgpr3'
  stackPtrOffsetReg: '$sgpr32'
  frameOffsetReg: '$sgpr33'
  sgprForEXECCopy: '$sgpr100_sgpr101'
body: |
"""
WIDTHS = {"s": [1, 1, 2, 2, 4, 8], "v": [1, 1, 1, 2, 2, 3, 4], "a": [1, 2], "av": [1, 2]}


@dataclass
class Value:
    number: int
    bank: str
    words: int
    rc: str

    def __str__(self) -> str:
        return f"%{self.number}"

    def define(self, part: str = "") -> str:
        return f"{self}{part}:{self.rc}"


def successors(rng: random.Random, count: int) -> list[list[int]]:
    edges: list[list[int]] = []
    for block in range(count - 1):
        other = rng.randrange(1, count) if rng.random() < 0.6 else block + 1
        edges.append(sorted({block + 1, other}))
    return [*edges, []]


def dominators(edges: list[list[int]]) -> list[set[int]]:
    blocks = range(len(edges))
    above = [{0}] + [set(blocks) for _ in blocks[1:]]
    for _ in blocks:
        for block in blocks[1:]:
            incoming = [above[source] for source in blocks if block in edges[source]]
            above[block] = set.intersection(*incoming) | {block}
    return above


class Writer:
    """Writes one function. A block may read the values that its dominators define."""

    def __init__(self, rng: random.Random, cpu: str) -> None:
        self.rng = rng
        self.cpu = cpu
        self.banks = ["s", "v", "v"] + ([] if cpu == "gfx900" else ["a", "av"])
        self.count = 0
        self.visible: list[Value] = []
        self.lines: list[str] = []

    def emit(self, line: str) -> None:
        self.lines.append(f"    {line}")

    def new(self, bank: str, words: int) -> Value:
        if bank == "s":
            rc = f"sreg_{32 * words}" if words <= 2 else f"sgpr_{32 * words}"
        else:
            stem = "av" if bank == "av" else bank + ("gpr" if words == 1 else "reg")
            aligned = "_align2" if words > 1 and self.cpu == "gfx90a" else ""
            rc = f"{stem}_{32 * words}{aligned}"
        self.count += 1
        self.visible.append(Value(self.count - 1, bank, words, rc))
        return self.visible[-1]

    def new_of_any_class(self) -> Value:
        bank = self.rng.choice(self.banks)
        return self.new(bank, self.rng.choice(WIDTHS[bank]))

    def old(self, bank: str = "", words: int = 0) -> Value:
        fitting = [v for v in self.visible if bank in ("", v.bank) and words in (0, v.words)]
        if fitting:
            return self.rng.choice(fitting)
        value = self.new(bank or "v", words or 1)
        self.emit(f"S_NOP 0, implicit-def {value.define()}")
        return value

    def result(self, bank: str, words: int) -> Value:
        return self.old(bank, words) if self.rng.random() < 0.25 else self.new(bank, words)

    def part(self, value: Value) -> str:
        return f".sub{self.rng.randrange(value.words)}" if value.words > 1 else ""

    def word(self, bank: str) -> str:
        value = self.old(bank)
        return f"{value}{self.part(value)}"

    def operand(self) -> str:
        value = self.old()
        return f"{value}{self.part(value) if self.rng.random() < 0.5 else ''}"

    def constant(self) -> None:
        if self.rng.random() < 0.5:
            self.emit(f"{self.result('s', 1).define()} = S_MOV_B32 7")
        else:
            self.emit(f"{self.result('v', 1).define()} = V_MOV_B32_e32 7, implicit $exec")

    def arithmetic(self) -> None:
        inputs = f"{self.word(self.rng.choice('sv'))}, {self.word('v')}"
        self.emit(f"{self.result('v', 1).define()} = V_XOR_B32_e32 {inputs}, implicit $exec")

    def tied(self) -> None:
        total = self.old("v", 1)
        inputs = f"{self.word('v')}, {self.word('v')}, {total}"
        self.emit(f"{total} = V_MAC_F32_e32 {inputs}, implicit $mode, implicit $exec")

    def opaque(self) -> None:
        uses = f"implicit {self.operand()}"
        early = self.rng.choice(["", "", "early-clobber "])
        self.emit(f"S_NOP 0, implicit-def {early}{self.new_of_any_class().define()}, {uses}")

    def undefined(self) -> None:
        self.emit(f"{self.new_of_any_class().define()} = IMPLICIT_DEF")

    def tuple_by_words(self) -> None:
        source = self.word("v")
        value = self.new("v", self.rng.choice([2, 3, 4]))
        for word in range(self.rng.randint(1, value.words)):
            target = f"{'' if word else 'undef '}{value.define(f'.sub{word}')}"
            move = self.rng.choice([f"COPY {source}", "V_MOV_B32_e32 0, implicit $exec"])
            self.emit(f"{target} = {move}")

    def partial_write(self) -> None:
        source = self.word("v")
        value = self.old("v")
        self.emit(f"{value}{self.part(value)} = V_NOT_B32_e32 {source}, implicit $exec")

    def copy(self) -> None:
        source = self.old()
        self.emit(f"{self.result(source.bank, source.words).define()} = COPY {source}")

    def fixed_copy(self) -> None:
        bank = self.rng.choice("sv")
        phys = f"${bank}gpr{self.rng.randrange(4, 8) if bank == 's' else self.rng.randrange(3)}"
        self.emit(f"{phys} = COPY {self.word(bank)}")
        self.emit(f"S_NOP 0, implicit-def {phys}, implicit {phys}")
        self.emit(f"{self.result(bank, 1).define()} = COPY {phys}")

    def wide_load(self) -> None:
        base = self.old("s", 2)
        value = self.new("s", 8)
        access = "(dereferenceable invariant load (s256), addrspace 4)"
        self.emit(f"{value.define()} = S_LOAD_DWORDX8_IMM {base}, 0, 0 :: {access}")

    def half_of_wide(self) -> None:
        half = self.rng.choice(["sub0_sub1_sub2_sub3", "sub4_sub5_sub6_sub7"])
        self.emit(f"S_NOP 0, implicit {self.old('s', 8)}.{half}, implicit {self.old('s', 2)}")

    def bundle(self) -> None:
        source = self.operand()
        value = self.new("v", 1)
        self.emit(f"BUNDLE implicit-def {value.define()}, implicit {source} {{")
        self.emit(f"  S_NOP 0, implicit {source}")
        self.emit(f"  S_NOP 0, implicit-def {value}, implicit {source}")
        self.emit("}")

    def scalar_sum(self) -> None:
        inputs = f"{self.word('s')}, 1, implicit-def dead $scc"
        self.emit(f"{self.result('s', 1).define()} = S_ADD_I32 {inputs}")

    def compare(self) -> None:
        source = self.word("v")
        mask = self.new("s", 2)
        self.emit(f"{mask.define()} = V_CMP_EQ_U32_e64 0, {source}, implicit $exec")
        if self.rng.random() < 0.7:
            self.visible.remove(mask)
            self.statements(4)
            inputs = f"$exec, {mask}, implicit-def dead $scc"
            self.emit(f"{self.new('s', 2).define()} = S_AND_B64 {inputs}")

    def special_copy(self) -> None:
        words, phys = self.rng.choice([(1, "$m0"), (2, "$exec"), (2, "$src_shared_base")])
        move = self.rng.choice(["COPY", f"S_MOV_B{32 * words}"])
        self.emit(f"{self.result('s', words).define()} = {move} {phys}")

    def packed(self) -> None:
        inputs = "8, 1, 8, 2, 0, 0, 0, 0, 0, implicit $exec"
        self.emit(f"{self.result('v', 1).define()} = V_PK_ADD_U16 {inputs}")

    def undef_use(self) -> None:
        self.emit(f"S_NOP 0, implicit undef {self.operand()}")

    def many_uses(self) -> None:
        self.emit(f"S_NOP 0{''.join(f', implicit {self.operand()}' for _ in range(4))}")

    def call(self) -> None:
        self.emit("dead $sgpr30_sgpr31 = SI_CALL undef $sgpr4_sgpr5, 0, csr_amdgpu")

    def use(self) -> None:
        self.emit(f"S_NOP 0, implicit {self.operand()}")

    def statements(self, most: int) -> None:
        common = [self.constant, self.arithmetic, self.opaque, self.copy, self.tuple_by_words]
        rare = [self.tied, self.undefined, self.partial_write, self.fixed_copy, self.wide_load]
        rare += [self.half_of_wide, self.bundle, self.scalar_sum, self.compare, self.special_copy]
        rare += [self.packed, self.undef_use, self.many_uses]
        kinds = 8 * [self.use] + 4 * common + 2 * rare + [self.call]
        for _ in range(self.rng.choice([0, 1, most // 2, most])):
            self.rng.choice(kinds)()

    def block(self, number: int, targets: list[int], most: int) -> None:
        self.lines.append(f"  bb.{number}:")
        if targets:
            weighted = [f"%bb.{to}({self.rng.choice([1, 1, 4, 31])})" for to in targets]
            self.emit(f"successors: {', '.join(weighted)}")
        if self.rng.random() < 0.2:
            self.emit(f"$exec = S_OR_B64 $exec, {self.old('s', 2)}, implicit-def dead $scc")
        self.statements(most)
        if len(targets) == 2:
            jump = next(to for to in targets if to != number + 1)
            uses = f", implicit {self.operand()}" if self.rng.random() < 0.2 else ""
            if self.rng.random() < 0.1:
                self.emit(f"$exec = S_MOV_B64_term {self.old('s', 2)}")
            self.emit(f"S_CBRANCH_SCC1 %bb.{jump}, implicit undef $scc{uses}")
        elif not targets:
            for value in self.rng.sample(self.visible, len(self.visible) // 2):
                self.emit(f"S_NOP 0, implicit {value}")
            self.emit("S_ENDPGM 0")


def function(rng: random.Random, name: str, size: int) -> str:
    cpu = rng.choice(["gfx900", "gfx900", "gfx908", "gfx90a"])
    edges = successors(rng, rng.randint(1, size))
    above = dominators(edges)
    writer = Writer(rng, cpu)
    defined: list[list[Value]] = []
    for number, targets in enumerate(edges):
        inherited = [
            value for block in sorted(above[number] - {number}) for value in defined[block]
        ]
        writer.visible = list(inherited)
        writer.block(number, targets, size)
        defined.append(writer.visible[len(inherited) :])
    header = HEADER.format(cpu=cpu, stress=rng.choice([3, 4, 5, 6, 8, 12, 48]), name=name)
    return header + "\n".join(writer.lines) + "\n...\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--size", type=int, default=14, help="most blocks, and statements in each")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for index in range(args.count):
        rng = random.Random(f"{args.seed} {index}")
        text = function(rng, f"tangle_{index}", args.size)
        (args.folder / f"tangle-{index:03}.mir").write_text(text)


if __name__ == "__main__":
    main()
