/* Shrinks a function while it still shows the same fault, and makes a lit test of it.
 * docs/reduce.md describes the method. */
#ifndef REGSCOPE_REDUCE_REDUCE_H
#define REGSCOPE_REDUCE_REDUCE_H

#include "replay/survey.h"

/* A function with something worth keeping, and all that it takes to show that again. */
typedef struct Lead Lead;

/* For a survey's work. NULL if the trial shows nothing. The result depends on none of the survey's
 * builds, but its rules must outlive it. `names_llc` is whether the user chose the compiler. */
Lead *lead_find(Trial *trial, Contrast contrast, bool names_llc);
void lead_free(Lead *lead);
/* Higher for an error or a crash than for a shortage of registers or a mere difference. */
unsigned lead_rank(const Lead *lead);
/* Appends a phrase, such as "the lost-lanes error in @f". */
void lead_describe(Text *out, const Lead *lead);

typedef struct {
    Text test;
    uint32_t instrs_before, blocks_before, instrs, blocks;
    uint32_t replays, compiles;
    Text assurance; /* sentences: who shows the fault, and what passes the CHECK lines */
    bool was_interrupted;
} Reduction;

/* False after reporting that the fault does not show in a MIR file of the function's own. If
 * `progress` cancels, the result is the best so far. It does not depend on `threads`. */
bool reduce(Lead *lead, unsigned threads, const Progress *progress, Reduction *result, Diag *diag);
void reduction_free(Reduction *reduction);

#endif
