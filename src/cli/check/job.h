/* One function's share of `regscope check`. Jobs run on several threads, so they write nothing
 * themselves: what they have to say waits here for its turn. */
#ifndef REGSCOPE_CLI_CHECK_JOB_H
#define REGSCOPE_CLI_CHECK_JOB_H

#include "check/check.h"
#include "cli/json.h"

typedef struct {
    const Options *options;
    const char *path;
    const Module *module;
    const Module *input;    /* --input, or NULL */
    const Module *compiled; /* for IR, what llc made of it; NULL if llc failed */
    uint32_t index;

    Diag diag;
    Text out;
    json_t *json; /* the function's object, once it has been judged */
    Status status;
    uint32_t errors, warnings;
} Job;

/* What a function's code was compared with. */
typedef enum {
    BASIS_ALONE,
    BASIS_INPUT,
    BASIS_REPLAY,
    BASIS_LLC,
    BASIS_DUMP,
} Basis;

void job_run(Job *job);
void job_run_on_dump(Job *job);

void report_function(Job *job, const Function *fn, Basis basis);
/* `snapshot` is the one of a dump in which it first appears, or NULL. */
void report_finding(Job *job, const Function *fn, const Finding *finding, const Snapshot *snapshot);
/* `parting` is the first block in which the replay differs from llc's result, or NULL. */
void report_replay_match(Job *job, const Function *fn, const Block *parting);

#endif
