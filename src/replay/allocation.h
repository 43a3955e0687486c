/* An allocation: a function, its steps, its findings and their origin. They are made only here, so
 * commands and panes cannot disagree.
 *
 * A new origin needs a way to fill Allocation.fn and Allocation.trace in load.c and run.c, and
 * its words in origin.c. */
#ifndef REGSCOPE_REPLAY_ALLOCATION_H
#define REGSCOPE_REPLAY_ALLOCATION_H

#include "analysis/resources.h"
#include "check/check.h"
#include "replay/setup.h"

/* Whose code, figures and findings these are. */
typedef enum {
    ORIGIN_FILE,    /* the code is as the user brought it, and has no steps */
    ORIGIN_REPLAY,  /* regscope's allocator */
    ORIGIN_COMPILE, /* the user's compiler, whose steps the replay follows */
    ORIGIN_LOG,     /* the compiler that wrote a debug log, with its own steps */
} Origin;

/* What the checker compared the code with. */
typedef enum {
    BASIS_ALONE,
    BASIS_INPUT, /* Setup.before */
    BASIS_REPLAY,
    BASIS_COMPILE,
    BASIS_DUMP,
    BASIS_LOG,
} Basis;

typedef struct {
    Setup setup;
    Origin origin;
    Basis basis;
    bool is_what_if;
    /* Why the compiler's own code is not shown although it was asked for, in words that follow the
     * compiler's name, such as "ran out of registers"; or NULL. */
    const char *mishap;
    const char *shortage; /* the compiler's message, if it ran out of registers here */

    Function *fn;       /* as loaded until it has run; from then on that of `trace` */
    Function *input;    /* as it was before allocation, and never analysed here; or NULL */
    bool has_virtuals;  /* as loaded */
    Trace *trace;       /* NULL until it has run; for ORIGIN_FILE, until it is analysed */
    Findings *findings; /* NULL unless it has been checked */
    bool cancelled, borrows_input;

    struct Reference *reference;
    int32_t logged_function;  /* its position in Build.log if its steps come from there, else -1 */
    const Imported *imported; /* once those have been read; else NULL */
} Allocation;

/* Parses the function and settles its origin. NULL after reporting an error. If Setup.before
 * cannot serve, that is an error too, but there is an allocation without it. */
Allocation *allocation_load(const Setup *setup, Diag *diag);
/* The same without parsing. `loaded` is from setup_load_function, and must outlive the result. */
Allocation *allocation_load_copy(const Function *loaded, const Setup *setup, Diag *diag);
void allocation_free(Allocation *allocation);

/* In place of running it: a file's code then stands for itself. A compile's stays the compiler's.
 */
void allocation_take_as_it_is(Allocation *allocation);

/* What else a caller wants of allocation_run. */
enum {
    KEEP_INPUT = 1 << 0,
    CHECK_CODE = 1 << 1, /* which keeps the input too */
};

/* Makes the steps, and leaves the function at the last. False if that is cancelled, or refused
 * with an error; the trace then has step 0 alone. `progress` may be NULL. */
bool allocation_run(Allocation *allocation, unsigned wishes, const Progress *progress, Diag *diag);
/* As allocation_run with KEEP_INPUT, for a replay of the function that `first` has replayed. It
 * takes its live intervals and its input from `first`, which must outlive it, and whose trace it
 * moves. */
bool allocation_run_like(Allocation *allocation, const Allocation *first, Diag *diag);
/* For one that has run and kept its input, but was not checked. */
void allocation_check(Allocation *allocation, Diag *diag);
/* After it has run, gives code that has no steps its intervals and a trace of step 0. */
void allocation_analyse(Allocation *allocation);

/* Whether its last code is what was left after the registers ran out. */
bool allocation_ran_out(const Allocation *allocation);
/* At the last step. Those of a compile are the compiler's own, where its assembly states them. */
Resources allocation_resources(const Allocation *allocation);

static inline bool allocation_is_compilers(const Allocation *allocation)
{
    return allocation->origin == ORIGIN_COMPILE || allocation->origin == ORIGIN_LOG;
}

static inline const Module *allocation_module(const Allocation *allocation)
{
    return allocation->setup.build->module;
}

#endif
