/* Where two traces of one function part. */
#ifndef REGSCOPE_COMPARE_PARTING_H
#define REGSCOPE_COMPARE_PARTING_H

#include "trace/trace.h"

/* The first step that differs in what it decides or in where it puts code; 0 if none does.
 * The traces are of two loads of one function. Both are left just before that step, where their
 * states are still the same, or else at their last steps. */
StepId compare_parting_step(Trace *const traces[2]);

#endif
