/* Carries out a plan. One run goes to its end and only prints, which changes nothing that it
 * decides. A second one, beside it, stops at the allocator and writes the MIR that dumps lack. */
#ifndef REGSCOPE_COMPILE_COMPILE_H
#define REGSCOPE_COMPILE_COMPILE_H

#include "compile/messages.h"
#include "compile/plan.h"

typedef struct {
    const char *name;    /* the program, without its folder */
    const char *version; /* such as "22.1.8" */
    unsigned release;
    bool may_have_assertions;
} Compiler;

typedef enum {
    COMPILE_SUCCEEDED,
    COMPILE_RAN_OUT, /* of registers, and had no other error */
    COMPILE_FAILED,  /* with an error from after allocation */
    COMPILE_CRASHED,
} CompileEnding;

typedef struct {
    Arena arena;
    Compiler compiler;
    Text staged;   /* the plan's text after its stages, if they changed it */
    Text mir;      /* just before allocation; empty with Plan.starts_at_greedy */
    Text dumps;    /* with its messages among them */
    Text assembly; /* as much as it wrote */
    CompileEnding ending;
    const char *complaint;  /* its main message, if it did not succeed */
    const char *crashed_in; /* the function that it crashed on, if it said; else NULL */
    bool crashed_later;     /* after allocation, so this is a second run that was stopped there */
    Shortages shortages;
} Compile;

/* NULL after reporting that it never came to allocation. A later end is reported too: a failure as
 * an error, and a crash or a lack of registers as a warning. */
Compile *compile_run(const Plan *plan, const Progress *progress, Diag *diag);
/* If the compiler has assertions, runs it once more for its -debug-only=regalloc output. False if
 * there is none; `log` is then empty. */
bool compile_log(const Plan *plan, Compile *compile, const Progress *progress, Text *log,
                 Diag *diag);
void compile_free(Compile *compile);

/* The flag that stops that release of llc after its last rewriter. */
const char *stop_after_allocation(unsigned release);

#endif
