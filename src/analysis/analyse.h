/* Makes a loaded function ready for everything else.
 * In LLVM: SlotIndexes::analyze and LiveIntervals::analyze. */
#ifndef REGSCOPE_ANALYSIS_ANALYSE_H
#define REGSCOPE_ANALYSIS_ANALYSE_H

#include "mir/function.h"

/* Adds the CFG facts, slot indexes and live intervals; a second call does nothing. Like LLVM's
 * analysis, it corrects `killed`, `dead` and `undef` flags and may separate a register into its
 * connected parts. */
void function_analyse(Function *fn);
/* The same result at a fraction of the cost. `model` is a copy of `fn` that has been analysed, and
 * is otherwise unchanged or sought back to step 0. */
void function_analyse_like(Function *fn, const Function *model);

#endif
