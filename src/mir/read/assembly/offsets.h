/* The values of the registers that spill code keeps addresses in. */
#ifndef REGSCOPE_MIR_READ_ASSEMBLY_OFFSETS_H
#define REGSCOPE_MIR_READ_ASSEMBLY_OFFSETS_H

#include "base/map.h"
#include "mir/function.h"

#define BASE_VARIES UINT32_MAX

typedef struct {
    Reg base; /* REG_NONE for a constant; BASE_VARIES if there is no one value */
    uint32_t offset;
} Address;

/* A zeroed one follows no register. */
typedef struct {
    Regs followed;
    Map positions;   /* from a register to one more than its place in `followed` */
    Address *at_top; /* by Block.index and then that place; NULL if values end with their block */
    Address *now;
} Offsets;

/* The stack, frame and base pointers, which name a place whatever they were set to. */
bool is_frame_register(Reg reg);

/* Called for each register of interest, and then offsets_solve, once. */
void offsets_follow(Offsets *offsets, Reg reg);
void offsets_solve(Offsets *offsets, const Function *fn);
void offsets_free(Offsets *offsets);

/* A walk enters a block, and steps over each instruction after asking about its operands. */
void offsets_enter(Offsets *offsets, const Block *block);
Address offsets_value(const Offsets *offsets, const Operand *op);
void offsets_step(Offsets *offsets, const Instr *instr);

#endif
