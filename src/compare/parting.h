/* Where two traces part. */
#ifndef REGSCOPE_COMPARE_PARTING_H
#define REGSCOPE_COMPARE_PARTING_H

#include "compare/compare.h"

/* Sets each side's `decision` and `placing`, and marks in `inserted_in`, by block index, where the
 * parting step places that code. It moves the traces. */
void parting_describe(RuleComparison *comparison, Trace *const traces[SIDES], bool *inserted_in);

#endif
