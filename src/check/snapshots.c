#include "check/snapshots.h"

static bool is_among(const char *pass, const char *const *passes)
{
    while (*passes && strcmp(pass, *passes) != 0)
        passes++;
    return *passes != NULL;
}

static bool allocates(const char *pass)
{
    return is_among(pass, (const char *const[]){"greedy", "regallocfast", "regallocbasic",
                                                "virtregrewriter", "virt-reg-rewriter", NULL});
}

/* Whether nothing runs between an allocator's pass and this one that changes what the code does. */
static bool follows_allocation(const char *pass)
{
    static const char *const passes[] = {"machineverifier",
                                         "stack-slot-coloring",
                                         "si-lower-sgpr-spills",
                                         "si-lower-wwm-copies",
                                         "amdgpu-reserve-wwm-regs",
                                         "amdgpu-nsa-reassign",
                                         "amdgpu-rewrite-agpr-copy-mfma",
                                         "amdgpu-mark-last-scratch-load",
                                         "si-fix-vgpr-copies",
                                         "AMDGPUMarkLastScratchLoadPass",
                                         "StackSlotColoringPass",
                                         "SIFixVGPRCopiesPass",
                                         NULL};
    return allocates(pass) || is_among(pass, passes);
}

/* With `-print-before`, what a pass made shows only in the next snapshot. */
static bool is_allocation(const Module *module, uint32_t function, uint32_t position)
{
    const Snapshot *snapshot = module_snapshot(module, function, position);
    if (!snapshot->before)
        return allocates(snapshot->pass);
    const Snapshot *previous = position ? module_snapshot(module, function, position - 1) : NULL;
    return previous && previous->before && allocates(previous->pass) &&
           follows_allocation(snapshot->pass);
}

AllocationSpan allocation_span(const Module *module, uint32_t function)
{
    uint32_t count = module_snapshot_count(module, function);
    AllocationSpan span = {count, 0};
    for (uint32_t i = 0; i < count; i++) {
        if (!is_allocation(module, function, i))
            continue;
        span.first = span.first < count ? span.first : i;
        span.last = i;
    }
    return span;
}

bool function_is_too_early(const Function *fn)
{
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            if (instr_is(instr, OP_PHI) || instr_has(instr, OPCODE_GENERIC))
                return true;
    return false;
}
