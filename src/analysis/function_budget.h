/* A function's budget, where the rules also depend on its code. */
#ifndef REGSCOPE_ANALYSIS_FUNCTION_BUDGET_H
#define REGSCOPE_ANALYSIS_FUNCTION_BUDGET_H

#include "mir/function.h"

/* `fn` is as loaded, before allocation, and need not be analysed. `request` may be NULL. */
Budget function_budget(const Function *fn, const BudgetRequest *request);

#endif
