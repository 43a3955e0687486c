"""Tells what a planted fault does, by reaching definitions that are followed through moves."""

from listing import Block, Instr, Listing

WHOLE = -1
NOTHING = ""
# The definitions that may be in a word. Each is in one lane, as a spilled SGPR is, or is WHOLE.
Held = frozenset[tuple[int, str]]
State = dict[str, Held]
Reads = dict[tuple[int, str, int], set[str]]
EMPTY: Held = frozenset({(WHOLE, NOTHING)})


def in_lane(held: Held, lane: int) -> set[str]:
    own = {name for at, name in held if at == lane}
    return own or {name for at, name in held if at == WHOLE}


def execute(instr: Instr, state: State) -> None:
    sources = [state.get(word, EMPTY) for word in instr.reads] or [EMPTY]
    if instr.kind in ("move", "store", "reload"):
        results = sources
    elif instr.kind == "lane-write":
        kept = {pair for pair in state.get(instr.writes[0], EMPTY) if pair[0] != instr.lane}
        results = [frozenset(kept | {(instr.lane, name) for name in in_lane(sources[0], WHOLE)})]
    elif instr.kind == "lane-read":
        results = [frozenset((WHOLE, name) for name in in_lane(sources[0], instr.lane))]
    elif instr.kind == "undefine":
        results = [EMPTY] * len(instr.writes)
    else:
        name = instr.constant or f"line {instr.line} {instr.writes}"
        results = [frozenset({(WHOLE, f"{name}.{i}")}) for i in range(len(instr.writes))]
    state.update(zip(instr.writes, results))


def merge(states: dict[str, State], way: str, state: State) -> bool:
    """True if that way into a block has gained anything."""
    if way not in states:
        states[way] = dict(state)
        return True
    old = states[way]
    gains = {
        word: old.get(word, EMPTY) | state.get(word, EMPTY)
        for word, _ in old.items() ^ state.items()
    }
    gained = any(held != old.get(word, EMPTY) for word, held in gains.items())
    old.update(gains)
    return gained


def run(block: Block, state: State, reads: Reads) -> list[str]:
    """Returns the successors that its flag allows."""
    successors = block.successors
    for instr in block.instrs:
        for index, word in enumerate(instr.reads if instr.kind in ("other", "restore") else []):
            names = in_lane(state.get(word, EMPTY), WHOLE)
            reads.setdefault((instr.line, word, index), set()).update(names)
            if word == block.flag and "vcc_lo" in instr.writes and block.if_set in block.successors:
                successors = allowed_by_flag(block, names)
        execute(instr, state)
    return successors


def allowed_by_flag(block: Block, names: set[str]) -> list[str]:
    for constant, is_set in ((" -1.0", True), (" 0.0", False)):
        if all(name.startswith("S_MOV") and name.endswith(constant) for name in names):
            return [label for label in block.successors if (label == block.if_set) == is_set]
    return block.successors


def find_reads(listing: Listing, by_lane: bool, masked: tuple[str, Instr] | None = None) -> Reads:
    """What each read may get, on the paths of the wave or of one lane, which runs one arm of each
    if. `masked` runs on entry to its block, but not for the lanes that skip to there."""
    blocks = {block.label: block for block in listing.blocks}
    # By block and then by way in. The ways into a Flow block are kept apart.
    states: dict[str, dict[str, State]] = {label: {} for label in blocks}
    states[listing.blocks[0].label][""] = {w: frozenset({(WHOLE, w)}) for w in listing.given}
    waiting = {listing.blocks[0].label}
    reads: Reads = {}

    def leave(block: Block, way: str, state: State) -> None:
        skipped = bool(way) and blocks[way].skips_to == block.label
        for label in run(block, state, reads):
            if by_lane and block.starts_else and skipped == (label == block.skips_to):
                continue
            arriving = dict(state)
            if masked and masked[0] == label != block.skips_to:
                execute(masked[1], arriving)
            is_flow = blocks[label].flag or blocks[label].starts_else
            if merge(states[label], block.label if is_flow else "", arriving):
                waiting.add(label)

    while waiting:
        for block in (block for block in listing.blocks if block.label in waiting):
            waiting.remove(block.label)
            for way, state in list(states[block.label].items()):
                leave(block, way, dict(state))
    return reads


def effect(right: Reads, wrong: Reads) -> str:
    """`starves` a read of every definition, `changes` one otherwise, or is `harmless`."""
    changes = False
    for key in right.keys() & wrong.keys():
        names = right[key]
        if names != {NOTHING} and wrong[key] == {NOTHING}:
            return "starves"
        changes |= bool(names - wrong[key] - {NOTHING}) or (
            NOTHING not in names and names != wrong[key]
        )
    return "changes" if changes else "harmless"
