/* Pairs the instructions of two forms of one function, such as before and after a round, or two
 * allocations of it. Both must have the same blocks. Debug instructions are left out. */
#ifndef REGSCOPE_MIR_ALIGN_H
#define REGSCOPE_MIR_ALIGN_H

#include "mir/function.h"

/* How well two operands that are both registers agree. */
typedef enum {
    REGISTERS_CLASH, /* the instructions cannot be the same one */
    REGISTERS_MAY_AGREE,
    REGISTERS_AGREE,
} RegisterMatch;

typedef RegisterMatch (*RegisterJudge)(const void *context, const Operand *ours,
                                       const Operand *theirs);

/* The operands before the implicit ones. */
unsigned instr_explicit_count(const Instr *instr);
/* Whether it is of a kind that allocation neither adds nor removes. */
bool instr_is_firm(const Instr *instr);
/* Whether two instructions have one opcode and the same explicit operands, apart from which
 * registers and stack objects those name. */
bool instrs_have_one_shape(const Instr *a, const Instr *b);

/* By Instr.id of `ours`: its partner in `theirs`, or NULL. Partners keep their order. The array is
 * on the heap. Time is linear in the size of the code. */
const Instr **align_code(const Function *ours, const Function *theirs, RegisterJudge judge,
                         const void *context);
/* The same for one block. It sets the partners that it finds, and leaves the others alone. */
void align_block(const Block *ours, const Block *theirs, RegisterJudge judge, const void *context,
                 const Instr **partners);

#endif
