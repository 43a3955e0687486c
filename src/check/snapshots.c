#include "check/snapshots.h"

static bool is_allocation(const Snapshot *snapshot)
{
    static const char *const passes[] = {"greedy",          "regallocfast",      "regallocbasic",
                                         "virtregrewriter", "virt-reg-rewriter", NULL};
    for (const char *const *pass = passes; *pass && !snapshot->before; pass++)
        if (strcmp(snapshot->pass, *pass) == 0)
            return true;
    return false;
}

AllocationSpan allocation_span(const Module *module, uint32_t function)
{
    uint32_t count = module_snapshot_count(module, function);
    AllocationSpan span = {count, 0};
    for (uint32_t i = 0; i < count; i++) {
        if (!is_allocation(module_snapshot(module, function, i)))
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
