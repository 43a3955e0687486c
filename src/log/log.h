/* What a compiler with assertions prints for -debug-only=regalloc, as functions and their steps.
 * docs/logs.md says what a log gives and what it does not.
 *
 * Opening a log only finds where each round begins and ends. A function's lines are read when it is
 * imported. A log never changes once it is open, so several threads may import from it. */
#ifndef REGSCOPE_LOG_LOG_H
#define REGSCOPE_LOG_LOG_H

#include "mir/read/module.h"
#include "mir/read/syntax.h"
#include "trace/trace.h"

typedef struct Log Log;

/* Takes over `text`. NULL after reporting that it has no function's allocation. */
Log *log_open(const char *name, Text text, Diag *diag);
void log_free(Log *log);

const Source *log_source(const Log *log);

/* The code that each function's allocation starts from, in the log's order and with its line
 * numbers. NULL after reporting an error. */
Module *log_inputs(const Log *log, const LoadOptions *options, Diag *diag);
/* Its position among those, or -1. */
int32_t log_find_function(const Log *log, const char *name);
/* The newest release that can have written it, going by its rounds; 0 if any can. */
unsigned log_release(const Log *log);
/* Narrows the banks that `request` leaves open to what the allocation orders show. */
void log_narrow_budget(const Log *log, uint32_t function, const BudgetRequest *request,
                       Budget *budget);
/* Whether `fn`, from another reader, has the blocks of that function. */
bool log_fits(const Log *log, uint32_t function, const Function *fn);

/* How an import went. It lives in the function's arena. */
typedef struct {
    VEC(Lines) step_lines; /* by step: the part of the log behind it */
    uint32_t unknown_lines, first_unknown_line;
    uint32_t lost_at_line; /* the first that speaks of code which the importer does not have */
    uint32_t crash_line;
} Imported;

typedef struct {
    const Log *log;
    uint32_t function;
    const PrologueRule *rule;
    bool read_mir; /* the compiler read the MIR of `fn`, and numbered what it holds by position */
} ImportRequest;

/* `fn` is as it was loaded, from log_inputs or from MIR of the same compile. It is left at the last
 * step. */
Trace *log_import(const ImportRequest *request, Function *fn, const Imported **imported);

#endif
