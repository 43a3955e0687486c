/* The physical registers on offer: what is reserved, and in what order the rest are tried.
 * In LLVM: RegisterClassInfo and AllocationOrder. */
#ifndef REGSCOPE_ALLOC_REGISTERS_H
#define REGSCOPE_ALLOC_REGISTERS_H

#include "alloc/allocator.h"

typedef struct {
    const Reg *items; /* in the function's arena, since notes point at them */
    uint32_t count;
} ClassOrder;

/* The registers to try for one virtual register: its usable hints, then the rest of its class. */
typedef struct {
    Regs hints;
    ClassOrder order;
} Candidates;

/* Recomputes the reserved set, which class_order then leaves out. Registers reserved later stay on
 * offer until the next call. */
void registers_freeze(Allocator *a);
void registers_free(Allocator *a);

const uint8_t *registers_reserved(const Allocator *a); /* see analysis/reserved.h */
bool phys_is_reserved(const Allocator *a, Reg phys);
/* Whether it overlaps a register that the function must preserve. */
bool phys_is_callee_saved(const Allocator *a, Reg phys);
/* Whether nothing can change it: it is not allocatable, and the code never writes it. */
bool phys_is_constant(Allocator *a, Reg phys);
/* Call after the code has gained defs of reserved registers. */
void registers_forget_constants(Allocator *a);
/* Whether an operand overlaps it; with `defs_only`, a def. */
bool phys_is_mentioned(const Allocator *a, Reg phys, bool defs_only);
/* Whether it is neither reserved, mentioned nor clobbered. */
bool phys_is_untouched(const Allocator *a, Reg phys);

ClassOrder class_order(Allocator *a, const RegClass *rc);
const RegClass *class_widest_here(const Allocator *a, const RegClass *rc);
/* Whether its largest legal superclass offers more registers. */
bool class_is_proper_subclass(Allocator *a, const RegClass *rc);

Candidates candidates_for(Allocator *a, const Vreg *vreg);
void candidates_free(Candidates *candidates);
/* The candidate at or after `*position`, which starts at 0; REG_NONE after the last. */
Reg candidates_next(const Candidates *candidates, uint32_t *position);

static inline bool candidates_has_hint(const Candidates *candidates, Reg phys)
{
    return numbers_find(&candidates->hints, phys) >= 0;
}

#endif
