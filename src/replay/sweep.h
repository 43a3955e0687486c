/* The budgets at which a sweep allocates a function again. docs/diff.md says how they are
 * chosen. */
#ifndef REGSCOPE_REPLAY_SWEEP_H
#define REGSCOPE_REPLAY_SWEEP_H

#include "mir/function.h"

/* A figure is 0 where that bank keeps its own budget. */
typedef struct {
    unsigned sgprs, vgprs;
    bool are_attributes; /* they are the values of `amdgpu-num-sgpr` and `amdgpu-num-vgpr` */
} SweptBudget;

typedef VEC(SweptBudget) SweptBudgets;

static inline bool budget_is_swept(SweptBudget budget)
{
    return budget.sgprs || budget.vgprs;
}

/* Appends budgets tighter than the one that `own` gives, to a heap vector; those that change least
 * come first. `loaded` is not analysed. */
void sweep_choose(const Function *loaded, const BudgetRequest *own, bool as_attributes,
                  SweptBudgets *budgets);

#endif
