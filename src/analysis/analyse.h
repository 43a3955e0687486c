/* Makes a loaded function ready for everything else.
 * In LLVM: SlotIndexes::analyze and LiveIntervals::analyze. */
#ifndef REGSCOPE_ANALYSIS_ANALYSE_H
#define REGSCOPE_ANALYSIS_ANALYSE_H

#include "mir/function.h"

/* Adds the CFG facts, slot indexes and live intervals; a second call does nothing. Like LLVM's
 * analysis, it corrects `killed`, `dead` and `undef` flags and may separate a register into its
 * connected parts. */
void function_analyse(Function *fn);

#endif
