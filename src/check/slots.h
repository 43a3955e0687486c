/* Stores to spill slots and reloads from them, as pseudos or as frame lowering leaves them. */
#ifndef REGSCOPE_CHECK_SLOTS_H
#define REGSCOPE_CHECK_SLOTS_H

#include "mir/function.h"

/* The register is the instruction's first operand. */
typedef struct {
    int32_t slot;    /* NO_FRAME_OBJECT if the instruction is no such access */
    uint32_t offset; /* in bytes */
    uint32_t bytes;  /* 0 for a pseudo, which moves as much as its register holds */
} SlotAccess;

SlotAccess instr_slot_access(const Function *fn, const Instr *instr);

#endif
