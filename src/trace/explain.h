/* Steps and registers in plain sentences, with the user's names. Each call appends to `out`. */
#ifndef REGSCOPE_TRACE_EXPLAIN_H
#define REGSCOPE_TRACE_EXPLAIN_H

#include "trace/trace.h"

/* One line with no newline, such as `region split of %7`. It reads nothing that seeking changes. */
void explain_title(Text *out, const Trace *trace, StepId step);
/* Why the current step went as it did, with the deciding numbers. Each paragraph is one line,
 * ended by a newline; the most important comes first. */
void explain_step(Text *out, const Trace *trace);

/* The current step's figures, as rows of cells that tabs set apart. A table starts with its
 * heading, and an empty line comes between two. */
void explain_figures(Text *out, const Trace *trace);

typedef struct {
    uint32_t stores, reloads, remats;
    double cost; /* how many of them run for each call of the function */
} SpillCode;

SpillCode spill_step_code(const Trace *trace, StepId step);

typedef enum {
    TELL_BRIEFLY, /* what was decided and the figures that decided it: the first paragraph */
    TELL_FULLY,   /* as explain_step */
    TELL_PLAINLY, /* one sentence for a beginner, with no figures and no terms of art */
} Manner;

/* Other names for virtual registers. `name` returns NULL to keep the usual one; its result is
 * copied before the next call. */
typedef struct {
    const char *(*name)(const void *context, Reg reg);
    const void *context;
} ValueNames;

/* Tells a step, in paragraphs that end in a newline. Only TELL_FULLY needs the trace to be at that
 * step. `names` may be NULL. */
void explain_step_as(Text *out, const Trace *trace, StepId step, Manner manner,
                     const ValueNames *names);
/* Why a STEP_FAIL ran out of registers, as one paragraph without a newline. */
void explain_shortage(Text *out, const Trace *trace, StepId step);
/* Likewise, why the split of a logged step breaks the "Interference" assertion. */
void explain_assertion(Text *out, const Trace *trace, StepId step);

/* A register's story, a line for each step that touched it or its pieces, and where each piece
 * ended up. The trace must be at its last step. */
void explain_register(Text *out, const Trace *trace, Reg reg);
/* The whole trace in the format of the oracle: one line for each decision, with LLVM's numbers. */
void explain_decisions(Text *out, const Trace *trace);

#endif
