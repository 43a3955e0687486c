#include "alloc/registers.h"

#include "alloc/calls.h"
#include "analysis/order.h"
#include "analysis/reserved.h"
#include "base/memory.h"

typedef struct Registers {
    Arena arena;
    const uint8_t *reserved;
    bool *callee_saved;      /* by unit */
    ClassOrder *orders;      /* by class; `items` is NULL until first asked for */
    Regs constant, variable; /* answers of phys_is_constant */
} Registers;

void registers_free(Allocator *a)
{
    if (!a->registers)
        return;
    vec_free(a->registers->constant);
    vec_free(a->registers->variable);
    arena_free(&a->registers->arena);
    free(a->registers);
    a->registers = NULL;
}

void registers_freeze(Allocator *a)
{
    const Function *fn = a->fn;
    registers_free(a);
    Registers *registers = a->registers = NEW(Registers);
    registers->reserved = reserved_compute(&registers->arena, fn);
    registers->orders = ARENA_ARRAY(&registers->arena, ClassOrder, class_count);
    registers->callee_saved = ARENA_ARRAY(&registers->arena, bool, unit_count);
    for (Unit unit = 0; unit < unit_count; unit++)
        registers->callee_saved[unit] =
            !registers->reserved[unit] &&
            convention_saves(fn->attributes.convention, &fn->subtarget, unit_register(unit));
}

const uint8_t *registers_reserved(const Allocator *a)
{
    return a->registers->reserved;
}

bool phys_is_reserved(const Allocator *a, Reg phys)
{
    return reserved_for(a->registers->reserved, phys) != RESERVED_NOT;
}

bool phys_is_callee_saved(const Allocator *a, Reg phys)
{
    FOR_UNITS (unit, phys)
        if (a->registers->callee_saved[unit])
            return true;
    return false;
}

bool phys_is_mentioned(const Allocator *a, Reg phys, bool defs_only)
{
    FOR_EACH (other, a->fn->mentioned_phys) {
        const Operand *first = reg_mentions(a->fn, *other);
        if (first && (!defs_only || operand_is_def(first)) && phys_overlap(*other, phys))
            return true;
    }
    return false;
}

bool phys_is_untouched(const Allocator *a, Reg phys)
{
    return !phys_is_reserved(a, phys) && !phys_is_mentioned(a, phys, false) &&
           !phys_is_clobbered_by_call(a, phys);
}

static bool has_allocatable_part(const Allocator *a, Reg phys)
{
    if (phys == special_regs.scc)
        return false;
    FOR_UNITS (unit, phys)
        if (!a->registers->reserved[unit])
            return true;
    return false;
}

bool phys_is_constant(Allocator *a, Reg phys)
{
    Registers *registers = a->registers;
    if (has_allocatable_part(a, phys) || numbers_find(&registers->variable, phys) >= 0)
        return false;
    if (numbers_find(&registers->constant, phys) >= 0)
        return true;
    bool constant = !phys_is_mentioned(a, phys, true);
    numbers_add_once(constant ? &registers->constant : &registers->variable, phys);
    return constant;
}

void registers_forget_constants(Allocator *a)
{
    a->registers->constant.count = 0;
}

ClassOrder class_order(Allocator *a, const RegClass *rc)
{
    ClassOrder *order = &a->registers->orders[rc->id];
    if (!order->items) {
        Regs regs = allocation_order(a->fn, a->registers->reserved, rc, a->fn->budget.stress);
        *order = (ClassOrder){arena_copy(&a->fn->arena, regs.items, regs.count * sizeof(Reg)),
                              regs.count};
        vec_free(regs);
    }
    return *order;
}

const RegClass *class_widest_here(const Allocator *a, const RegClass *rc)
{
    return class_widest(rc, a->fn->subtarget.has_agprs);
}

bool class_is_proper_subclass(Allocator *a, const RegClass *rc)
{
    return class_order(a, class_widest_here(a, rc)).count > class_order(a, rc).count;
}

static bool order_contains(ClassOrder order, Reg phys)
{
    FOR_EACH (member, order)
        if (*member == phys)
            return true;
    return false;
}

Candidates candidates_for(Allocator *a, const Vreg *vreg)
{
    Candidates candidates = {.order = class_order(a, vreg->rc)};
    FOR_EACH (hint, vreg->hints) {
        Reg phys = reg_location(a, *hint);
        if (phys && order_contains(candidates.order, phys))
            numbers_add_once(&candidates.hints, phys);
    }
    return candidates;
}

void candidates_free(Candidates *candidates)
{
    vec_free(candidates->hints);
}

Reg candidates_next(const Candidates *candidates, uint32_t *position)
{
    uint32_t hint_count = candidates->hints.count;
    if (*position < hint_count)
        return candidates->hints.items[(*position)++];
    while (*position - hint_count < candidates->order.count) {
        Reg phys = candidates->order.items[(*position)++ - hint_count];
        if (!candidates_has_hint(candidates, phys))
            return phys;
    }
    return REG_NONE;
}
