/* The forms in which an instruction writes exec, judged from that instruction alone. */
#ifndef REGSCOPE_EXEC_WRITES_H
#define REGSCOPE_EXEC_WRITES_H

#include "mir/function.h"

typedef enum {
    WRITE_NONE,
    WRITE_OR,        /* exec |= mask: the end of an if, else or loop */
    WRITE_OR_SAVE,   /* the same, saving exec: the top of a Flow block */
    WRITE_ELSE,      /* exec = mask & ~exec, saving exec: a whole Flow block in one */
    WRITE_AND,       /* exec &= mask */
    WRITE_AND_SAVE,  /* the same, saving exec; also V_CMPX, which follows a separate save */
    WRITE_AND_NOT,   /* exec &= ~mask */
    WRITE_XOR,       /* exec ^= mask */
    WRITE_INVERT,    /* exec = ~exec */
    WRITE_MOVE,      /* exec = mask */
    WRITE_CLEAR,     /* exec = 0 */
    WRITE_ALL_LANES, /* enters WWM */
    WRITE_QUADS,     /* enters WQM */
    WRITE_OTHER,
} WriteForm;

typedef struct {
    WriteForm form;
    const Operand *mask; /* its first explicit register source other than exec, or NULL */
} ExecWrite;

ExecWrite exec_write_of(const Instr *instr);
bool reg_is_exec(Reg reg);
static inline bool opcode_starts(const Instr *instr, const char *prefix)
{
    const char *name = instr->opcode->name;
    while (*prefix && *prefix == *name++)
        prefix++;
    return !*prefix;
}

/* A block's branch on whether any lane is on, or NULL. */
const Instr *exec_branch_of(const Block *block);
/* Whether `branch`, such a branch, leads to successor `to` only if no lane is on. */
bool exec_branch_means_zero(const Instr *branch, const Block *to);

/* The block's first exec write outside whole-wave brackets, if that makes lanes rejoin; or NULL.
 * It looks at this block and its predecessors' branches only. */
Instr *exec_entry_restore(const Block *block);

#endif
