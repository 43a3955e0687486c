/* Rematerialisation: computing a value again where it is needed, instead of keeping it.
 * In LLVM: LiveRangeEdit::canRematerializeAt, SIInstrInfo::isReMaterializableImpl and
 * SIInstrInfo::reMaterialize. */
#ifndef REGSCOPE_ALLOC_REMAT_H
#define REGSCOPE_ALLOC_REMAT_H

#include "alloc/allocator.h"

bool instr_is_rematerialisable(Allocator *a, const Instr *instr);
/* Whether every value could be made again at every read. It halves the spill weight. */
bool vreg_is_rematerialisable(Allocator *a, const Vreg *vreg);

/* The instruction that defined the value which `vreg`'s original has at `slot`; NULL for a PHI, or
 * if it is gone. */
Instr *original_def_at(const Allocator *a, const Vreg *vreg, Slot slot);
/* `def` may be NULL. */
RematVerdict remat_verdict(Allocator *a, const Instr *def, Slot slot);
/* Inserts a copy of `def` that defines `dest`. It still needs its number. */
Instr *remat_insert(Allocator *a, const Instr *def, Vreg *dest, Position where, Placement why);

#endif
