/* Builds live intervals from operand lists, and trims them again when reads go away.
 * In LLVM: LiveIntervalCalc and LiveIntervals::computeDeadValues. */
#ifndef REGSCOPE_ANALYSIS_INTERVALS_H
#define REGSCOPE_ANALYSIS_INTERVALS_H

#include "analysis/reach.h"

typedef VEC(Instr *) Instrs;

/* Working memory for one function. */
typedef struct {
    Function *fn;
    Reach *reach;
    Slots undefs;
    uint32_t *shrink_marks; /* by block; counts while it equals `shrink_epoch` */
    uint32_t shrink_epoch;
} Liveness;

/* Needs the CFG facts and the slot indexes. */
Liveness *liveness_new(Function *fn);
void liveness_free(Liveness *liveness);

/* For a register that has no interval yet. Returns whether it may be disconnected. */
bool interval_build(Liveness *liveness, Vreg *vreg);
/* Makes the main range anew, from the defs of the subranges. */
void interval_rebuild_main(Liveness *liveness, Vreg *vreg);
/* The points, in order, where an `undef` def of other lanes makes `lanes` undefined.
 * Valid until the next call. */
const Slots *interval_undef_points(Liveness *liveness, const Vreg *vreg, LaneMask lanes);
/* Extends `range` to the operands of `reg` that read `lanes`. */
void range_extend_to_reads(Liveness *liveness, Range *range, Reg reg, LaneMask lanes,
                           const Slots *undefs);

/* Flags dead defs and drops dead PHIs. Instructions left with only dead defs are appended to
 * `dead`, which may be NULL. Returns whether the interval may be disconnected. */
bool interval_mark_dead_values(Function *fn, Vreg *vreg, Instrs *dead);
/* Trims the interval to its remaining reads, then does the same. */
bool interval_shrink(Liveness *liveness, Vreg *vreg, Instrs *dead);
/* Flags the instruction's defs of `reg`. Returns whether all its defs are now dead. */
bool instr_mark_defs_dead(Function *fn, Instr *instr, Reg reg);

/* Leaves the first connected part in `vreg` and gives each other part a new register, so that they
 * are the last in the function. Returns how many there are. */
uint32_t interval_separate_components(Function *fn, Vreg *vreg);

/* Sets Function.unit_ranges for every unit for which `wanted` is true, from the physical operands
 * and the entry block's live-ins. A unit that the code never mentions gets NULL. */
void fixed_ranges_build(Liveness *liveness, const bool *wanted);
/* The same for all vector registers that hold values, and maybe the scalar ones. Where no virtual
 * register stands for a value, these ranges are what shows where it is. */
void fixed_ranges_build_for_display(Liveness *liveness, bool scalar_too);
/* Where `range`, of `reg` placed in `phys`, first clashes with a unit's fixed range; or NULL. An
 * overlap that begins at a copy between the two is no clash: both then hold the same value. */
Slot fixed_range_clash(const Range *range, const Range *fixed, Reg reg, Reg phys);

#endif
