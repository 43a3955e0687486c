/* What is wrong with an allocation or a compile, in a form that outlives it. */
#ifndef REGSCOPE_COMPARE_FAULT_H
#define REGSCOPE_COMPARE_FAULT_H

#include "replay/survey.h"

enum {
    NO_BLOCK = -1
};

typedef struct {
    Severity severity;
    const char *kind; /* a finding's, or "crash" or "failure" for a compiler that did not finish */
    int32_t block;    /* its label, or NO_BLOCK */
    StepId step;
    const char *summary;
    /* A few words that faults share if one change to the compiler is likely to cure them all. */
    const char *cause;
    bool cause_is_prologue; /* it names what ended the prologue, which the summary does not */
} Fault;

typedef VEC(Fault) Faults;

/* The texts of each are in `arena`. */
Fault fault_of_finding(Arena *arena, const Finding *finding);
Fault fault_of_compiler(Arena *arena, const char *kind, const char *message);
/* False if that side's compiler finished, or only ran out of registers, or under a sweep did not
 * finish at the functions' own budgets either. */
bool fault_of_build(Arena *arena, const Subject *subject, unsigned side, Fault *fault);
Fault fault_copy(Arena *arena, const Fault *fault);

static inline bool fault_is_shortage(const Fault *fault)
{
    return strcmp(fault->kind, finding_kind_name(FINDING_OUT_OF_REGISTERS)) == 0;
}

#endif
