/* A function on its way to being smaller. Every change keeps three promises, which is what makes a
 * fault in the result the compiler's own:
 *
 * - No read gets an undefined value in place of a defined one.
 * - Exec changes only in whole regions, as the compiler made them.
 * - LLVM's verifier accepts the code. */
#ifndef REGSCOPE_REDUCE_DRAFT_H
#define REGSCOPE_REDUCE_DRAFT_H

#include "base/bitset.h"
#include "exec/regions.h"

#define NO_GROUP UINT32_MAX

/* The words that an instruction reads without their having a value. */
typedef struct {
    uint32_t sometimes, always; /* on some of a lane's ways there, and on all */
} Gaps;

/* What an instruction means to the code around it. */
typedef struct {
    bool is_fixed;     /* it writes exec or ends a block, and goes only with its region or branch */
    bool makes_mask;   /* for one that is fixed */
    bool keeps_reads;  /* in a waterfall's header or a whole-wave region, where they matter */
    RegionKind region; /* for a branch on exec: what it skips or repeats */
    /* The writes of exec and the branches of one if with its else, loop or waterfall are a group,
     * known by the id of its first narrowing. */
    uint32_t group;
    uint32_t outer_group; /* on that narrowing: the one whose restore it shares, or NO_GROUP */
    Gaps gaps;
} Role;

/* By Instr.id, in `arena`. `fn` is as it was loaded, and gets a Function.cfg. */
const Role *roles_find(Arena *arena, Function *fn);

typedef struct {
    Function *fn; /* a copy, with the same instruction ids */
    const Role *roles;
    uint32_t old_count;     /* instructions from this id on are new, and have no role */
    BitSet gone;            /* by id: still in the code, until draft_sweep */
    bool has_table;         /* registers keep their order and hints */
    bool reshaped;          /* the graph has changed */
    bool may_be_infeasible; /* a branch is gone that went by which way the wave had come */
} Draft;

/* `model` must outlive it, as must `roles`, which may be NULL if nothing is to be removed. */
Draft draft_new(const Function *model, const Role *roles, bool has_table);
void draft_free(Draft *draft);
/* Drops all that ties it to its file: debug instructions, names from the IR, and attributes that
 * mean nothing to allocation. */
void draft_detach(Draft *draft);
/* Appends the file that it has become, after which it can only be freed. Its `has_table` then says
 * whether that has a table of registers. */
void draft_write(Draft *draft, Text *out);

static inline bool draft_is_gone(const Draft *draft, const Instr *instr)
{
    return instr->id < draft->old_count && bitset_has(&draft->gone, instr->id);
}

/* ---- values.c: what reaches an instruction, and what it reaches. They skip what is gone. ---- */

typedef struct {
    LaneMask defined, undefined; /* each on some path */
    LaneMask unwritten;          /* on some path, without so much as an IMPLICIT_DEF */
} Origins;

LaneMask operand_own_lanes(const Function *fn, const Operand *op);
/* Of those lanes of a virtual register, just before `instr`. */
Origins draft_origins(const Draft *draft, const Instr *instr, Reg reg, LaneMask lanes);
/* Those of them that are read from `from` on; NULL is the end of `block`. Any register will do. */
LaneMask draft_live_lanes(const Draft *draft, const Block *block, const Instr *from, Reg reg,
                          LaneMask lanes);
Gaps draft_gaps(const Draft *draft, const Instr *instr);
/* Whether it reads more undefined values than it did. */
bool draft_has_new_gaps(const Draft *draft, const Instr *instr);

/* ---- removal.c ---- */

/* Marks the instruction, with its bundle. */
void draft_condemn(Draft *draft, const Instr *instr);
/* Also marks whatever only served the marked instructions, or `loose`, which may be NULL. */
void draft_condemn_feeders(Draft *draft, const Regs *loose);
/* Takes back each mark on a def that the rest of the code needs. */
void draft_reprieve(Draft *draft);
/* Removes what is marked. False if the code would break a promise. */
bool draft_sweep(Draft *draft);

/* ---- budget.c ---- */

/* Changes the attributes so that they give `registers` of the bank, or the nearest that they can.
 * False if that is no change, or the code's own physical registers would not fit. */
bool draft_set_budget(Draft *draft, Bank bank, unsigned registers);

#endif
