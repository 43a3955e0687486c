/* The sentence of each remark. One that begins with a space runs on from the remark before it.
 *
 *     {0}           figure 0, as a number      {name}, {detail}   those fields
 *     {0%}          figure 0, as a register    {list}             the items, cut short if many
 *     {0$}          the same, as MIR spells it
 *     {0.}, {0w}    a real, as a cost or weight
 *     {0|one|many}  a word to suit figure 0    {; }               all items, with this between */
#include "trace/explain/telling.h"

static const char *const wordings[REMARK_KIND_COUNT] = {
    /* Items of lists */
    [REMARK_REGISTER] = "{0%}",
    [REMARK_MOVE] = "{0%} to {1%}",
    [REMARK_PLACE] = "{0%} in {1%}",

    /* A round and its budget */
    [REMARK_QUEUE_FILLED] = "{0} {0|register enters|registers enter} the queue. A register's spill "
                            "weight is how often it is used, over how long it lives.",
    [REMARK_ROUND_EMPTY] = "No register belongs to this round.",
    [REMARK_STRESS] = "--stress-regalloc cuts each class to its first {0} registers.",
    [REMARK_RESERVED_RUN] = "{name}{0}-{name}{1}, {detail}",
    [REMARK_RESERVED_ONE] = "{name}{0}, {detail}",
    [REMARK_RESERVED] = " Reserved: {; }.",
    [REMARK_BUDGET] = "The budget is {0} {name}{0||s} ({detail}).",
    [REMARK_LEFT_SCATTERED] = " That leaves {0}, at most {1} of them in a row.",
    [REMARK_LEFT] = " That leaves {0}.",
    [REMARK_ALSO_VCC] = " Some classes can also use vcc.",

    /* Running out of registers */
    [REMARK_NO_REGISTER] =
        "No {name} register is left for {0%}, which can be neither split nor spilled.",
    [REMARK_TRY_LIMIT] = "regscope gave up after {0} tries at recolouring; LLVM searches on.",
    [REMARK_DEPTH_LIMIT] = "Recolouring stopped at its limit on depth, so a solution may exist.",
    [REMARK_BLOCKER_LIMIT] =
        "Recolouring stopped at its limit on the number of blockers, so a solution may exist.",
    [REMARK_LLC_GOES_ON] = "llc reports \"{name}\", and goes on with wrong code.",
    [REMARK_INSTRUCTION] = "{name} in bb.{0}",
    [REMARK_LINE] = " (line {0})",
    [REMARK_DEMAND] = " needs {0} register{0||s} at once:",
    [REMARK_EARLY_NEED] = "{0} for {1$} (early-clobber, so it cannot reuse a source)",
    [REMARK_NEED] = "{0} for {1$}",
    [REMARK_NEEDS] = " {, }.",

    /* Taking the compiler's code */
    [REMARK_NOT_GREEDY] = "This compile does not use the greedy allocator, so there are no steps "
                          "to replay. This is the code that its own allocator made.",
    [REMARK_OTHER_ALLOCATOR] = "The replay is of LLVM 22's allocator, and this compiler's decided "
                               "otherwise. The code is now what the compiler had at this point.",
    [REMARK_STRAYED] =
        "The replay of this round did not end in the compiler's code, since dumps do not show all "
        "that the allocator goes by. The code is now what the compiler had at this point.",

    /* Tidying and rewriting */
    [REMARK_STORES_MERGED] = "Removed {0} store{0||s} of a value that another store already puts "
                             "in its slot, and added {1} in colder blocks that dominate them.",
    [REMARK_DEAD_DEFS] =
        "Deleted {0} dead def{0||s}, kept until now so that remats could copy {0|it|them}.",
    [REMARK_COPY_CYCLE] = "The copies of a bundle in bb.{0} form a cycle, so no order of them is "
                          "right. llc reports \"register rewriting failed\".",
    [REMARK_REWRITTEN] =
        "The code now names physical registers in place of {0} virtual register{0||s}. Last reads "
        "are marked killed, and each block lists what is live on entry.",
    [REMARK_COPIES_DELETED] = "Copies deleted because both sides got the same register: {0}.",
    [REMARK_COPIES_KILLED] = "Copies of a register to itself that become KILL, which emits no code "
                             "but keeps liveness right: {0}.",
    [REMARK_UNBUNDLED] = "Bundles of partial copies taken apart, in an order in which no copy "
                         "overwrites the source of another: {0}.",

    /* Stack slots */
    [REMARK_SLOT_MOVE] = "{0%} from %stack.{1} to %stack.{2}",
    [REMARK_SLOTS_SHARED] = "Spilled values that are never live together can share a slot: {0} "
                            "slots become {1}, and {2} bytes become {3}.",
    [REMARK_SLOTS_OVERLAP] =
        "The {0} spilled values overlap, so they cannot share slots, and need {1} bytes.",
    [REMARK_SLOT_MOVES] = "The most used value chooses first, and takes the lowest slot that is "
                          "free for all its life. That moves {list}.",
    [REMARK_IDLE_STORES] = "Stores deleted because they only put back what was just reloaded: {0}.",
    [REMARK_BYTES_TO_LANES] = " Every 4 bytes will take one VGPR lane.",
    [REMARK_COLOURING_PREVIEW] = " This is a preview: llc does it just after the point where this "
                                 "output stands, so the code keeps its slots.",
    [REMARK_UNSPILLED] =
        "Now that MFMAs have moved to AGPRs, {0%} is free for as long as %stack.{1} holds {2%}. "
        "The value stays there as {3%}, and its {4} stores and reloads become copies.",

    /* SGPR spills and callee saves */
    [REMARK_SAVE_IN_LANE] = "{0%} in lane {1} of {2%}",
    [REMARK_SLOT_IN_LANE] = "%stack.{0} in lane {1} of {2%}",
    [REMARK_SLOT_IN_LANES] = "%stack.{0} in {1} lanes from lane {2} of {3%}",
    [REMARK_LANES_TAKEN] =
        "Spilled SGPRs go to lanes of VGPRs instead of memory, one lane for each word: {0} "
        "lane{0||s} in {1} new register{1||s}. Lanes are written and read whatever exec holds, so "
        "the WWM round allocates these carriers apart from ordinary values.",
    [REMARK_SLOTS] = "The slots: {list}.",
    [REMARK_SAVES_IN_LANES] = "Callee saves take the highest unused VGPR, which is reserved from "
                              "now on and listed in spillPhysVGPRs: {list}.",
    [REMARK_SAVES_IN_MEMORY] = "Saves and restores that got no lane, and go through memory: {0}.",
    [REMARK_EXEC_COPY_RELEASED] = "No VGPR will need a whole-wave copy or spill, so {0%} is no "
                                  "longer reserved for saving exec.",
    [REMARK_CALLEE_SAVES] = "The caller expects to get back {list}, which this function changes. "
                            "Each is saved on entry and restored before every return.",

    /* Whole-wave registers */
    [REMARK_POOL_SHORT] = "The lanes of spilled SGPRs need {0} VGPR{0||s} that the code never "
                          "names, and the budget has {1}. The others hold arguments, results or "
                          "other fixed values somewhere in the function, or are reserved.",
    [REMARK_LLC_WIDENS_POOL] = "llc reports \"cannot find enough VGPRs for wwm-regalloc\", adds v0 "
                               "to the pool and goes on.",
    [REMARK_POOL] = "The WWM round may use only {list}, from the top of the budget. What it takes "
                    "is lost to the VGPR round.",
    [REMARK_EXEC_COPY_MOVED] = "The register that saves exec during whole-wave copies and spills "
                               "moves down from {0%} to {1%}, which is unused.",
    [REMARK_POOL_RETURNED] = "The rest of the pool goes back to the VGPR round: {list}.",
    [REMARK_CARRIERS] =
        "SGPR spills live in the lanes of {list}. Liveness cannot see inactive lanes, so a carrier "
        "is reserved for the whole function (wwmReservedRegs), however briefly it is used.",
    [REMARK_WWM_PLACES] =
        "Each takes the first free register that the code never names, without regard to hints or "
        "weights: {list}. Those registers are reserved from now on (wwmReservedRegs).",
    [REMARK_NO_WWM_REGISTER] =
        "No {name} register is left for {0%}, which {detail} in bb.{1} defines with all lanes on. "
        "Such a value needs a register of its own, and is never split or spilled.",
    [REMARK_NAMED] = "{0} named by the code itself",
    [REMARK_CLOBBERED] = "{0} clobbered by a call that the value lives across",
    [REMARK_TAKEN] = "{0} holding other whole-wave values",
    [REMARK_RULED_OUT] = "Its candidates were all ruled out: {list}.",
    [REMARK_LLC_CRASHES] = "llc crashes here, in si-pre-allocate-wwm-regs. regscope goes on and "
                           "treats the value as an ordinary one, which is wrong code.",
    [REMARK_WWM_VALUES] =
        "{0} {0|value is|values are} defined with all lanes on, which would destroy the inactive "
        "lanes of any ordinary value that shared the register.",
    [REMARK_WWM_COPIES] =
        "{0} {0|copy|copies} must move every lane, not just the active ones. Before each, exec is "
        "saved in {1%} and set to all ones; after it, exec is restored.",
    [REMARK_SCC_SPARED] = "At {0} of them scc is live, so two moves stand in for S_OR_SAVEEXEC, "
                          "which would overwrite it.",
    [REMARK_INACTIVE_LANES] = "The caller's inactive lanes of {list} get a stack slot, for the "
                              "function's prologue to save them in.",

    /* Image addresses and MFMA chains */
    [REMARK_IMAGE] =
        "{name} in bb.{0} has a shorter encoding if its {1} addresses are in consecutive VGPRs.",
    [REMARK_IMAGE_NO_RUN] = "No such run is free below v{0}, so they stay where they were.",
    [REMARK_IMAGE_MOVED] = "They move to the lowest free run, which starts at {0%}.",
    [REMARK_IMAGE_CONFLICT] =
        "The lowest free run starts at {0%}, but taking it would scatter the addresses of another "
        "image instruction, so they stay where they were.",
    [REMARK_CHAIN_STAYS] = "No AGPRs are free for {0%}, so the chain stays in VGPRs.",
    [REMARK_CHAIN_MOVES] = "The chain moves to AGPRs: {list}.",
    [REMARK_CHAIN] = "{0%} is copied to or from {1%}, which is in AGPRs, and belongs to a chain of "
                     "{2} MFMA{2||s} that could accumulate there instead.",

    /* What a debug log says */
    [REMARK_LOG_TAKES] = "{0%} ({1w}) takes {2%}, which is free wherever it is live. What held the "
                         "registers before that one is unknown: the log does not say.",
    [REMARK_LOG_TAKES_HINT] = "{0%} ({1w}) takes {2%}, which is one of its hints.",
    [REMARK_LOG_TAKES_CLEARED] = "{0%} ({1w}) takes {2%}, which step {3} cleared for it.",
    [REMARK_LOG_TAKES_UNEXPLAINED] =
        "{0%} ({1w}) takes {2%}. The reason is unknown: the log does not say.",
    [REMARK_LOG_EVICTS] = "{0%} ({1w}) clears {2%}.",
    [REMARK_LOG_WEIGHED] = "{0%} ({1w})",
    [REMARK_LOG_VICTIMS] = " That displaces {list}.",
    [REMARK_LOG_CASCADE] =
        "Whatever is evicted goes back to the queue with cascade {0}, and may evict only lower "
        "ones. What clearing other registers would have cost is unknown.",
    [REMARK_LOG_REQUEUE] = "{0%} ({1w}) finds no register, and evicts nothing. It waits until the "
                           "others are placed, and may then be split.",
    [REMARK_LOG_REGION_SPLIT] = "{0%} ({1w}) is split round a region in which {2%} can hold it. "
                                "The cost of the copies at its edges is {3.}.",
    [REMARK_LOG_HINT_SPLIT] = "{0%} ({1w}) is split round a region in which it can have its hint "
                              "{2%}. The cost of the copies at its edges is {3.}.",
    [REMARK_LOG_COMPACT_SPLIT] =
        "{0%} ({1w}) is cut round the blocks where its uses lie close together.",
    [REMARK_LOG_BLOCK_SPLIT] = "{0%} ({1w}) gets a piece of its own in blocks that use it.",
    [REMARK_LOG_LOCAL_SPLIT] = "{0%} ({1w}) is cut round a run of its uses. That piece would have "
                               "{3w}, against at most {4w} for what is in {2%} there.",
    [REMARK_LOG_INSTRUCTION_SPLIT] = "{0%} ({1w}) gets a piece of its own at single instructions.",
    [REMARK_LOG_ISOLATION] = "The cost of spill code in every block that uses it is {0.}.",
    [REMARK_LOG_REGION] = "{0%} at {1.}",
    [REMARK_LOG_REGIONS] = " Cheapest of the regions: {list}.",
    [REMARK_LOG_REGIONS_REFUSED] = " {0} {0|register|registers} had no region, or a dearer one.",
    [REMARK_LOG_SPILL] = "{0%} ({1w}) is spilled to %stack.{2}.",
    [REMARK_LOG_SPILL_WITHOUT_SLOT] = "{0%} ({1w}) is spilled, and has been given no stack slot.",
    [REMARK_LOG_SPILL_CODE] = " That adds {0} store{0||s}, {1} reload{1||s} and {2} remat{2||s}.",
    [REMARK_LOG_HINT_MOVE] = "{0%} moves to {2%}, to join a register that it is copied to or from. "
                             "The cost of its copies goes from {3.} to {4.}.",
    [REMARK_LOG_TRY] = "{0%} ({1w}) can be neither split nor spilled, so it takes {2%} by force.",
    [REMARK_LOG_TRY_STANDS] = "All that {0%} displaced from {2%} has found another place.",
    [REMARK_LOG_TRY_UNDONE] =
        "Something that {0%} displaced from {2%} found no other place, so the try is undone.",
    [REMARK_LOG_PUT_BACK] = " That puts back {list}.",
    [REMARK_LOG_MOVE] = "A pass moves {0%} to {2%}. The reason is unknown: the log does not say.",
    [REMARK_LOG_INTERVAL] = "The log gives {0%} the class {name} and the interval {detail}.",
    [REMARK_LOG_HINTS] = " Its hints: {list}.",
    [REMARK_LOG_MISSED_HINT] = " {0%} is not free.",
    [REMARK_LOG_STAGE] = " Its stage is {name}, and its priority is unknown.",
    [REMARK_LOG_NO_STAGE] = " Its stage and priority are unknown.",
    [REMARK_LOG_NESTED] = " A last-chance try has displaced it.",
    [REMARK_LOG_SAYS] = "The compiler says \"{name}\".",
    [REMARK_LOG_NO_MESSAGE] = "The compiler reports only a function's first such failure.",
    [REMARK_LOG_CRASH] = "The compiler crashes here: {name}",
    [REMARK_LOG_LEAVES_LATE] = "{0%} is to enter bb.{2} in {1%}, and leave that register before it "
                               "is taken. But the copy that leaves it goes to {3}B.",
    [REMARK_LOG_ENTERS_EARLY] =
        "{0%} is to leave bb.{2} in {1%}, and enter that register once it falls free. But the copy "
        "that enters it must stand above the block's terminators, at {3}B.",
    [REMARK_LOG_INSTR] = "{name} at {0}B",
    [REMARK_LOG_PUSHED_BY] =
        " It is pushed there by what the compiler counts as the block's prologue: {list}.",
    [REMARK_LOG_TAKEN_BY] = " The interference is {2%}, which is in {0%} at {1}B ({name}).",
    [REMARK_LOG_TAKEN_BY_CODE] =
        " The interference is {name} at {1}B, where the code itself needs {0%}.",
    [REMARK_LOG_SILENT_PASS] =
        "The log prints nothing of this step. Its next listing of the code has {0} new "
        "instruction{0||s}, lacks {1}, and has other registers or slots in {2}.",
    [REMARK_LOG_WWM_PLACES] =
        "Values that are defined with all lanes on get registers of their own: {list}.",
    [REMARK_LOG_REWRITTEN] =
        "The code now names physical registers in place of {0} virtual register{0||s}.",
    [REMARK_LOG_OWN_REWRITER] =
        "The log ends before this rewriter does, so regscope has applied the assignments itself.",
    [REMARK_LOG_FAST_TAKES] =
        "{0%} takes {1%} at {name} in bb.{2}, as the allocator works up the block.",
    [REMARK_LOG_FAST_HINT] = " That register is its hint.",
    [REMARK_LOG_FAST_COST] =
        " Its cost is {0}, where 0 means free, and {1} {1|register was|registers were} weighed.",
    [REMARK_LOG_FAST_NO_REASON] = " The reason is unknown: the log does not say.",
    [REMARK_LOG_FAST_ROUND] =
        "The fast allocator has no queue and no weights. It goes up each block once, and whatever "
        "is live across blocks passes through a stack slot.",
    [REMARK_LOG_FAST_SPILL] =
        "{0%} is stored from {1%} to %stack.{2} just after its def. The reason: {name}.",
    [REMARK_LOG_FAST_RELOAD] = "{1%} is needed for something else at {name} in bb.{2}, so {0%} is "
                               "reloaded into it just below.",
    [REMARK_LOG_FAST_TOP] =
        "Values that come into bb.{0} from other blocks are reloaded at its top: {list}.",
    [REMARK_LOG_FAST_BLOCK] = "The code of bb.{0} is now as the allocator leaves it.",
};

const char *remark_wording(RemarkKind kind)
{
    return wordings[kind];
}
