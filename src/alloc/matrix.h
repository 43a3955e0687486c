/* The assignments, by register unit, and the tests for interference with them.
 * In LLVM: LiveRegMatrix. */
#ifndef REGSCOPE_ALLOC_MATRIX_H
#define REGSCOPE_ALLOC_MATRIX_H

#include "alloc/allocator.h"
#include "alloc/timeline.h"

/* Starts afresh: no assignments, and every register its own original. */
void matrix_reset(Allocator *a);
void matrix_free(Allocator *a);
/* Call after intervals have changed; the tests below remember their answers until then. */
void matrix_forget_answers(Allocator *a);

void matrix_assign(Allocator *a, Vreg *vreg, Reg phys);
void matrix_unassign(Allocator *a, Vreg *vreg);

/* In a function without 16-bit values, the two units of a 32-bit register share a timeline. */
Timeline *matrix_timeline(Allocator *a, Unit unit);
/* Whether any virtual register is assigned to any part of `phys`. */
bool matrix_is_used(Allocator *a, Reg phys);

/* Whether a call that `vreg` is live across clobbers `phys`. */
bool matrix_call_clobbers(Allocator *a, const Vreg *vreg, Reg phys);
/* BLOCKER_CALL or BLOCKER_FIXED if no eviction could free `phys` for `vreg`; else BLOCKER_NONE. */
Reg matrix_hard_blocker(Allocator *a, const Vreg *vreg, Reg phys);
/* The hard blocker if there is one; else the first assigned register whose live lanes overlap. */
Reg matrix_first_blocker(Allocator *a, const Vreg *vreg, Reg phys);

static inline bool matrix_is_free(Allocator *a, const Vreg *vreg, Reg phys)
{
    return matrix_first_blocker(a, vreg, phys) == BLOCKER_NONE;
}

enum {
    MOST_BLOCKERS = 10
};

typedef struct {
    Vreg *items[MOST_BLOCKERS];
    uint32_t count;
} Blockers;

/* The first few registers on `unit` that overlap the main range, by first overlap. Lanes are
 * ignored, so one that clashes only with dead lanes is among them, as it is in LLVM. */
const Blockers *matrix_blockers(Allocator *a, const Vreg *vreg, Unit unit);

#endif
