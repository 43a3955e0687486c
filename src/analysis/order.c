#include "analysis/order.h"

#include "analysis/reserved.h"

static bool overlaps_callee_saved(const Function *fn, Reg phys)
{
    FOR_UNITS (unit, phys)
        if (convention_saves(fn->attributes.convention, &fn->subtarget, unit_register(unit)))
            return true;
    return false;
}

/* Callee-saved registers come last, since the first use of each costs a save and a restore. */
Regs allocation_order(const Function *fn, const uint8_t *reserved, const RegClass *rc,
                      unsigned stress)
{
    uint32_t member_count = 0;
    const uint16_t *members = class_members(rc, &member_count);
    Regs order = {0};
    for (int saved = 0; saved <= 1 && rc->allocatable; saved++)
        for (uint32_t i = 0; i < member_count; i++)
            if (reserved_for(reserved, members[i]) == RESERVED_NOT &&
                overlaps_callee_saved(fn, members[i]) == saved)
                vec_push(order, members[i]);
    if (stress && stress < order.count)
        order.count = stress;
    return order;
}
