"""Reads llc's allocated MIR or assembly of one function as blocks of reads and writes.

It shares nothing with regscope's readers, and knows only what llc prints for the corpus.
"""

import re
from dataclasses import dataclass, field

Words = list[str]


@dataclass
class Instr:
    line: int
    opcode: str
    kind: str  # move, store, reload, lane-write, lane-read, undefine, restore or other
    writes: Words
    reads: Words
    lane: int = 0
    slot: str = ""  # the text that names the place of a store or reload
    constant: str = ""  # the same for all instructions that make the same constant


@dataclass
class Block:
    label: str
    first_line: int  # just below its heading
    instrs: list[Instr] = field(default_factory=list)
    successors: list[str] = field(default_factory=list)
    skips_to: str = ""  # where the lanes go that it turns off
    starts_else: bool = False
    flag: str = ""  # the SGPR that it branches on, to `if_set` if that is all ones
    if_set: str = ""


@dataclass
class Listing:
    blocks: list[Block]
    given: Words


def slot_access(line: int, opcode: str, data: Words, base: str, offset: int, slot: str) -> Instr:
    places = [f"{base}+{offset + 4 * i}" for i in range(len(data))]
    if re.search("_SAVE|_STORE|_store", opcode):
        return Instr(line, opcode, "store", places, data, slot=slot)
    return Instr(line, opcode, "reload", data, places, slot=slot)


def find_skips(blocks: list[Block], branches: dict[str, tuple[bool, str]]) -> None:
    for block in blocks:
        if block.label in branches:
            on_zero, target = branches[block.label]
            others = [label for label in block.successors if label != target]
            block.skips_to = target if on_zero else "".join(others[:1])


# ---- MIR ----

MIR_MOVE = re.compile(r"(WWM_)?COPY|[SV]_MOV_B(32|64)(_e32|_term|_PSEUDO)?|V_ACCVGPR_\w+")


def mir_words(text: str) -> Words:
    text = re.sub(r"\$vcc\b", "$vcc_lo $vcc_hi", text)
    return re.findall(r"(?<=[$_])(?:[sva]gpr\d+|vcc_lo|vcc_hi)", text)


def mir_instr(line: int, text: str) -> Instr:
    text, _, memory = text.partition(" :: ")
    results, _, rest = text.rpartition(" = ")
    opcode, arguments = re.findall(r"([A-Z]\w+) ?(.*)", rest)[0]
    operands = [operand for operand in arguments.split(", ") if "implicit" not in operand]
    writes = mir_words(results)
    reads = mir_words(" ".join(operand for operand in operands if "undef " not in operand))
    place = re.search(r"(%stack\.\d+)(?: \+ (\d+))?(?![.\d])", memory)
    if place and re.match("SI_SPILL|BUFFER|SCRATCH", opcode):
        data = writes or mir_words(operands[0])
        return slot_access(line, opcode, data, place[1], int(place[2] or 0), place[1])
    if opcode == "SI_SPILL_S32_TO_VGPR":
        return Instr(line, opcode, "lane-write", writes, reads[:1], int(operands[1]))
    if opcode == "SI_RESTORE_S32_FROM_VGPR":
        return Instr(line, opcode, "lane-read", writes, reads, int(operands[1]))
    if opcode == "IMPLICIT_DEF":
        return Instr(line, opcode, "undefine", writes, [])
    if opcode in ("KILL", "BUNDLE"):
        return Instr(line, opcode, "move", [], [])
    if MIR_MOVE.fullmatch(opcode) and writes and len(writes) == len(mir_words(operands[0])):
        return Instr(line, opcode, "move" if reads else "undefine", writes, reads)
    if re.match(r"\$exec(_lo)? = S_OR_B\d+ \$exec", text):
        return Instr(line, opcode, "restore", [], reads)
    constant = f"{opcode} {operands[0]}" if MIR_MOVE.fullmatch(opcode) and not reads else ""
    for operand in arguments.split(", "):
        if "implicit-def" in operand and ("CALL" in opcode or "vcc" in operand):
            writes += mir_words(operand)
        elif "implicit " in operand and re.search("CALL|RETURN", opcode) and "undef" not in operand:
            reads += mir_words(operand)
    return Instr(line, opcode, "other", writes, reads, constant=constant * ("exec" not in constant))


def note_flow(block: Block, text: str) -> None:
    """A Flow block tells by a flag, or by exec, whether the first arm of its if was run."""
    if flag := re.search(r"\$vcc\w* = S_(AND|ANDN2)_B\d+ \$exec\w*, [a-z ]*\$(sgpr\d+)", text):
        block.flag, block.if_set = flag[2], "VCCNZ" if flag[1] == "AND" else "VCCZ"
    elif block.flag and (branch := re.match(r"S_CBRANCH_(VCCN?Z) %(bb\.\d+)", text)):
        others = [label for label in block.successors if label != branch[2]]
        block.if_set = branch[2] if branch[1] == block.if_set else "".join(others[:1])
    elif block.flag and not text.startswith("S_BRANCH") and re.search(r"\$vcc\w* =", text):
        block.flag = ""
    block.starts_else |= bool(re.match(r"\$exec\w* = S_XOR_B\d+_term", text)) and any(
        instr.opcode.startswith("S_OR_SAVEEXEC") for instr in block.instrs
    )


def read_mir(lines: list[str]) -> Listing:
    blocks: list[Block] = []
    given: Words = []
    branches = {}
    start = next(number for number, line in enumerate(lines) if line.startswith("body:"))
    for number, text in enumerate(map(str.strip, lines[start + 1 :]), start + 1):
        if text == "...":
            break
        if label := re.match(r"bb\.\d+", text):
            blocks.append(Block(label[0], number + 1))
        elif text.startswith(("successors:", "liveins:")):
            blocks[-1].first_line = number + 1
            blocks[-1].successors += re.findall(r"bb\.\d+", text)
            given += mir_words(text) if len(blocks) == 1 else []
        elif text not in ("", "}"):
            blocks[-1].instrs.append(mir_instr(number, text))
            note_flow(blocks[-1], text)
            if branch := re.match(r"(S_CBRANCH_EXECN?Z|SI_WATERFALL_LOOP) %(bb\.\d+)", text):
                branches[blocks[-1].label] = (branch[1].endswith("EXECZ"), branch[2])
    find_skips(blocks, branches)
    return Listing(blocks, given + [f"sgpr{index}" for index in (0, 1, 2, 3, 30, 31, 32, 33)])


# ---- Assembly ----

NO_RESULT = re.compile(r"store|ds_write|s_cmp|s_bitcmp|s_setpc|s_setreg|s_wait|s_cbranch")
TWO_RESULTS = re.compile(r"v_\w+_co_|v_div_scale|v_mad_[ui]64|v_swap")
KEEPS_RESULT = re.compile(r"v_(dual_)?f?mac|s_(add|mul)k|s_bitset|v_swap")
ASSEMBLY_MOVE = re.compile(r"[sv]_(dual_)?mov_b(32|64)(_e32)?|v_accvgpr_\w+")


def assembly_words(text: str) -> Words:
    words = []
    for bank, only, low, high in re.findall(r"\b([sva])(?:(\d+)\b|\[(\d+):(\d+)\])", text):
        words += [f"{bank}{index}" for index in range(int(only or low), int(only or high) + 1)]
    return words + re.findall(r"vcc_(?:lo|hi)", re.sub(r"\bvcc\b", "vcc_lo vcc_hi", text))


def assembly_instr(line: int, text: str, is_spill: bool) -> Instr:
    opcode, _, arguments = text.strip().partition(" ")
    operands = arguments.split(", ")
    if is_spill and re.match("buffer_|scratch_", opcode):
        data = assembly_words(operands.pop(opcode.startswith("scratch_store")))
        slot = "".join(re.findall(r" offset:\d+", text))
        base = "".join(assembly_words(operands[-1]))
        return slot_access(line, opcode, data, base, int(slot.partition(":")[2] or 0), slot)
    count = 0 if NO_RESULT.search(opcode) else 2 if TWO_RESULTS.match(opcode) else 1
    writes = assembly_words(" ".join(operands[:count]))
    reads = assembly_words(" ".join(operands[0 if KEEPS_RESULT.match(opcode) else count :]))
    if opcode in ("v_writelane_b32", "v_readlane_b32") and operands[2].isdigit():
        kind = "lane-write" if "write" in opcode else "lane-read"
        return Instr(line, opcode, kind, writes, reads, int(operands[2]))
    if ASSEMBLY_MOVE.fullmatch(opcode) and writes and len(writes) == len(reads):
        return Instr(line, opcode, "move", writes, reads)
    if re.match(r"s_or_b\d+ exec(_lo)?, exec", text.strip()):
        return Instr(line, opcode, "restore", [], reads)
    if opcode == "s_swappc_b64":
        writes, reads = writes + ["v0"], reads + ["v0"]
    constant = operands[-1] if ASSEMBLY_MOVE.fullmatch(opcode) and "exec" not in text else ""
    return Instr(line, opcode, "other", writes, reads, constant=constant)


def link(blocks: list[Block]) -> None:
    for block, after in zip(blocks, blocks[1:]):
        last = block.instrs[-1].opcode if block.instrs else ""
        if last not in ("s_branch", "s_endpgm", "s_setpc_b64"):
            block.successors.append(after.label)


def read_assembly(lines: list[str]) -> Listing:
    blocks: list[Block] = []
    branches = {}
    clause = 0  # of the instructions still to come in a clause of spills
    for number, line in enumerate(lines):
        text, _, comment = line.partition(";")
        if line.startswith(".Lfunc_end"):
            break
        if label := re.match(r"(?:\.LBB\d+_|; %bb\.)(\d+):", line):
            blocks.append(Block(label[1], number + 1))
        elif blocks and comment.startswith(" implicit-def:"):
            words = [word.replace("gpr", "") for word in mir_words(comment)]
            blocks[-1].instrs.append(Instr(number, "", "undefine", words, []))
        elif blocks and re.match(r"\t[a-z]", text):
            is_spill = "Folded" in comment or clause > 0
            opens = is_spill and "s_clause" in text
            clause = int(text.split()[1], 0) + 1 if opens else max(clause - 1, 0)
            blocks[-1].instrs += [assembly_instr(number, t, is_spill) for t in text.split("::")]
            if branch := re.match(r"\t(s_c?branch\w*) \.LBB\d+_(\d+)", text):
                blocks[-1].successors.append(branch[2])
                if "exec" in branch[1]:
                    branches[blocks[-1].label] = (branch[1].endswith("execz"), branch[2])
    link(blocks)
    find_skips(blocks, branches)
    is_kernel = any(".amdhsa_kernel" in line for line in lines)
    sgprs, vgprs = (20, 3) if is_kernel else (35, 32)
    return Listing(blocks, [f"s{i}" for i in range(sgprs)] + [f"v{i}" for i in range(vgprs)])
