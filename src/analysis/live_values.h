/* The values that make up the pressure at one instruction.
 * In LLVM: GCNRPTracker::LiveRegSet. */
#ifndef REGSCOPE_ANALYSIS_LIVE_VALUES_H
#define REGSCOPE_ANALYSIS_LIVE_VALUES_H

#include "analysis/live_set.h"

/* Appends those of `bank` at the bundle that `at` starts, largest first. It moves `set`. */
void live_values_list(LiveSet *set, const Instr *at, Bank bank, LiveValues *values);

#endif
