/* Register allocation as LLVM 22 does it for AMDGPU, from the first greedy round to the last
 * rewriter. docs/allocator.md describes the stages. */
#ifndef REGSCOPE_ALLOC_ALLOC_H
#define REGSCOPE_ALLOC_ALLOC_H

#include "trace/trace.h"

typedef struct {
    const PrologueRule *rule; /* must outlive the trace */
    bool keep_sgpr_slots;     /* skip the colouring of SGPR slots before they are lowered */
    /* Optional; called every few hundred steps. Returning false cancels the allocation. */
    bool (*progress)(void *context, Round round, StepId steps, uint32_t queued);
    void *context;
} AllocOptions;

/* Analyses and allocates `fn`, which is left at the trace's last step. Running out of registers is
 * a step like any other. A function that cannot be allocated (PHIs, generic opcodes) is reported
 * to `diag`; it then gets a trace of step 0 alone, as it does after cancelling. */
Trace *allocate(Function *fn, const AllocOptions *options, Diag *diag);
/* A trace of step 0 alone. */
Trace *trace_of_input(Function *fn, const PrologueRule *rule);

#endif
