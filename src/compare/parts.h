/* The parts of a comparison. Each leaves the traces at their last steps, unless it says otherwise.
 */
#ifndef REGSCOPE_COMPARE_PARTS_H
#define REGSCOPE_COMPARE_PARTS_H

#include "compare/compare.h"
#include "compare/parting.h"

/* For two rules: the parting step and the boundaries. One trace may stand for both. */
void compare_histories(AllocationComparison *comparison, const PrologueRule *const rules[SIDES],
                       Trace *const traces[SIDES]);
/* Whether the checker has the same to say of this code under both. */
bool rules_warn_alike(const PrologueRule *const rules[SIDES], const Function *fn);
/* Sets each side's `decision` and `placing`, and marks in `inserted_in`, by block index, where the
 * parting step places that code. It moves the traces. */
void parting_describe(AllocationComparison *comparison, Trace *const traces[SIDES],
                      bool *inserted_in);

/* For two compiles: the first stage at which they part, and each side's `first_difference`. */
void compare_stages(AllocationComparison *comparison, Allocation *const allocations[SIDES]);
/* Sets each side's `first_difference` if they differ, unless `comparison` is NULL. */
bool code_differs(AllocationComparison *comparison, const Function *first, const Function *second);
/* Each side's `peak`, and the source lines. Both must have steps. */
void compare_pressure(AllocationComparison *comparison, Allocation *const allocations[SIDES]);

#endif
