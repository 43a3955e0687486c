/* Deciding what to do with one register: assign, evict, wait, split, spill or recolour.
 * In LLVM: RAGreedy::selectOrSplitImpl and RAGreedy::tryAssign. */
#ifndef REGSCOPE_ALLOC_SELECT_H
#define REGSCOPE_ALLOC_SELECT_H

#include "alloc/registers.h"

#define SELECT_FAILED ((Reg)UINT32_MAX)

typedef struct {
    Vreg *vreg;
    Reg phys;
} Lifted;

/* What the nested selections of last-chance recolouring share. */
typedef struct {
    Vregs pinned; /* these may not be moved again */
    VEC(Lifted) lifted;
    uint32_t tries;
    bool hit_depth_limit, hit_blocker_limit, hit_try_limit;
} Recolouring;

typedef struct {
    Vreg *vreg;
    Candidates candidates;
    Vregs *pending; /* evicted, new and deferred registers, for the caller to enqueue */
    Recolouring *recolouring;
    unsigned depth;
} Selection;

/* Returns a register for the caller to assign; REG_NONE if `vreg` was deferred or replaced; or
 * SELECT_FAILED. */
Reg select_register(Allocator *a, Vreg *vreg, Vregs *pending, Recolouring *recolouring,
                    unsigned depth);
/* matrix_assign, recorded in the trace as a step. */
void assign_register(Allocator *a, Vreg *vreg, Reg phys);
/* Whether taking `phys` would be the function's first use of a callee-saved register there. */
bool is_untouched_callee_saved(Allocator *a, Reg phys);

/* Evicts the occupants of the register where that costs least, and returns it; or REG_NONE.
 * With `frugal`, it breaks no hint and spares untouched callee-saved registers. */
Reg evict_cheapest(Allocator *a, const Selection *selection, bool frugal);
/* Evicts the occupants of `hint` if that breaks no other register's hint. */
bool evict_for_hint(Allocator *a, const Selection *selection, Reg hint);

/* Moves the occupants of some register elsewhere, recursively. Results as for select_register. */
Reg recolour_last_chance(Allocator *a, const Selection *selection);
/* Moves the copy partners of registers that missed their hints, where that removes copies. */
void recolour_broken_hints(Allocator *a);

/* Records that nothing is left for `vreg`, and gives it a register regardless. */
void run_out_of_registers(Allocator *a, Vreg *vreg, const Recolouring *recolouring);

#endif
