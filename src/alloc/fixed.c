#include "alloc/fixed.h"

#include "alloc/registers.h"
#include "base/memory.h"

void fixed_start_round(Allocator *a)
{
    bool scalar = a->recorder.round == ROUND_SGPR;
    bool *wanted = NEW_ARRAY(bool, unit_count);
    for (Unit unit = 0; unit < unit_count; unit++) {
        if (registers_reserved(a)[unit])
            continue;
        Reg phys = unit_register(unit);
        wanted[unit] = phys != special_regs.scc && reg_is_scalar(a->fn, phys) == scalar;
    }
    fixed_ranges_build(a->liveness, wanted);
    free(wanted);

    /* LLVM builds the ranges of arguments before any round. */
    FOR_EACH (live_in, a->fn->blocks.items[0]->live_ins)
        FOR_UNITS (unit, live_in->reg)
            a->units_seen[unit] = true;
}

void fixed_follow_failure(Allocator *a, Reg phys)
{
    bool *wanted = NEW_ARRAY(bool, unit_count);
    FOR_EACH (other, a->fn->mentioned_phys)
        if (phys_overlap(*other, phys))
            FOR_UNITS (unit, *other)
                wanted[unit] = !a->units_seen[unit] && !registers_reserved(a)[unit];
    fixed_ranges_build(a->liveness, wanted);
    free(wanted);
}
