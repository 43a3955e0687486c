/* The same compile once more with one thing changed, to see what comes of it. */
#ifndef REGSCOPE_COMPILE_VARIANT_H
#define REGSCOPE_COMPILE_VARIANT_H

#include "compile/compile.h"

typedef struct {
    Words flags; /* LLVM's own, as llc takes them */
    const char *function;
    Attribute attribute; /* that `function` gets in place of its own, if it has a key */

    Text output, errors; /* the caller's to free */
} Variant;

/* `first` is what compile_run made of the plan. False after reporting why it gave no result. */
bool variant_run(Variant *variant, const Plan *plan, const Compile *first, const Progress *progress,
                 Diag *diag);

#endif
