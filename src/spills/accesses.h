/* The spill code of a finished allocation, and the values that it moves. It is read from the code
 * alone, so it is right even where the steps are approximate. */
#ifndef REGSCOPE_SPILLS_ACCESSES_H
#define REGSCOPE_SPILLS_ACCESSES_H

#include "mir/function.h"

typedef struct {
    const Instr *instr;
    bool is_store;
    bool is_scalar;
    bool is_whole_wave; /* of a VGPR whose lanes hold other spills, or whole-wave values */
    uint32_t words;
    double cost; /* its words, times how often it runs for each run of the function */
    Reg value;   /* a register of the input; REG_NONE if it saves one for the caller, or unknown */
} SpillAccess;

typedef VEC(SpillAccess) SpillAccesses;

/* `fn` is at its last step. `input` is the same function before allocation, and analysed; without
 * it no access has a value. The result is in the order of the code. */
SpillAccesses spill_accesses_find(Arena *arena, const Function *fn, const Function *input);

#endif
