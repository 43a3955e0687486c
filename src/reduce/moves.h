/* The ways to make a draft smaller, or just different. */
#ifndef REGSCOPE_REDUCE_MOVES_H
#define REGSCOPE_REDUCE_MOVES_H

#include "reduce/draft.h"

/* Where a move applies, and how. */
typedef struct {
    uint32_t first, end; /* instruction ids; half-open */
    uint32_t choice;     /* below Move.choices, or else any number: a seed for what it picks */
} Aim;

static inline bool aim_has(Aim aim, uint32_t id)
{
    return aim.first <= id && id < aim.end;
}

typedef struct {
    const char *doing; /* for the progress line, such as "removing regions" */
    /* False if it changed nothing or broke a promise; the draft is then of no use. */
    bool (*apply)(Draft *draft, Aim aim);
    uint32_t choices;
} Move;

/* graph.c */
extern const Move remove_regions, fold_branches, merge_blocks, even_branches;
/* code.c */
extern const Move remove_instrs, remove_registers, keep_only_reads, remove_operands, make_constant,
    swap_instrs, strip_details;
/* substitute.c */
extern const Move retire_registers, redirect_reads;
/* budget.c */
extern const Move tighten_budget, loosen_budget;
extern const Move set_sgprs; /* to Aim.choice */

#endif
