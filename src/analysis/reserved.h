/* Registers that the allocator may not use, each with its purpose.
 * In LLVM: SIRegisterInfo::getReservedRegs. */
#ifndef REGSCOPE_ANALYSIS_RESERVED_H
#define REGSCOPE_ANALYSIS_RESERVED_H

#include "mir/function.h"

typedef enum {
    RESERVED_NOT,
    RESERVED_HARDWARE, /* exec, m0, ttmp and the like */
    RESERVED_OVER_BUDGET,
    RESERVED_SCRATCH_RSRC,
    RESERVED_STACK_POINTER,
    RESERVED_FRAME_POINTER,
    RESERVED_BASE_POINTER,
    RESERVED_LONG_BRANCH,
    RESERVED_EXEC_COPY,
    RESERVED_AGPR_COPY,
    RESERVED_WWM,              /* `wwmReservedRegs` */
    RESERVED_SPILL_PHYS_VGPR,  /* one of those that is also in `spillPhysVGPRs` */
    RESERVED_OUTSIDE_WWM_POOL, /* kept from the WWM round for the VGPR round */
} Reservation;

/* A Reservation for each Unit, from the budget and Function.info as they stand now. */
const uint8_t *reserved_compute(Arena *arena, const Function *fn);
/* That of the first reserved unit of `phys`. */
Reservation reserved_for(const uint8_t *reserved, Reg phys);
/* A few words, such as "the scratch descriptor". */
const char *reservation_text(Reservation reservation);

/* Whether the function keeps a frame pointer, as far as is known before the frame is laid out. */
bool function_has_frame_pointer(const Function *fn);

#endif
