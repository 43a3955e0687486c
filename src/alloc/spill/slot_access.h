/* The pseudo instructions that move a whole register to or from a stack slot.
 * In LLVM: SIInstrInfo::storeRegToStackSlot and SIInstrInfo::loadRegFromStackSlot. */
#ifndef REGSCOPE_ALLOC_SPILL_SLOT_ACCESS_H
#define REGSCOPE_ALLOC_SPILL_SLOT_ACCESS_H

#include "alloc/allocator.h"

/* A slot that fits the registers of `rc`. */
int32_t spill_slot_new(Function *fn, const RegClass *rc, Reg owner);

/* `data` is a def for a reload and a use for a store; `rc` picks the opcode. The result is in no
 * block yet, and takes its debug location from `next`, which may be NULL. */
Instr *slot_access_build(Allocator *a, Operand data, const RegClass *rc, int32_t slot,
                         const Instr *next);
/* Builds, inserts and numbers one. */
Instr *store_insert(Allocator *a, Vreg *vreg, int32_t slot, Position where, Placement why);
Instr *reload_insert(Allocator *a, Vreg *vreg, int32_t slot, Position where);

/* Whether the instruction stores `reg` to the slot, or reloads it from there. */
bool accesses_slot(const Instr *instr, Reg reg, int32_t slot);
/* Makes a store into a KILL, which dead-code removal may delete. */
void store_disarm(Function *fn, Instr *store);

/* Widens the slot's lifetime by the segments of one value, or of all for NO_VALUE. */
void lifetime_add(Function *fn, Range *lifetime, const Range *range, ValueId value);

#endif
