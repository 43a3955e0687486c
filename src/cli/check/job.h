/* One function's share of `regscope check`. Jobs run on several threads, so they write nothing
 * themselves: what they have to say waits here for its turn. */
#ifndef REGSCOPE_CLI_CHECK_JOB_H
#define REGSCOPE_CLI_CHECK_JOB_H

#include "cli/json.h"

typedef struct {
    const Options *options;
    const char *path;
    Setup setup;
    Trial *trial;

    Text out;
    Text scope;   /* what was checked; empty if nothing was */
    json_t *json; /* the function's object, once it has been judged */
    uint32_t errors, warnings;
    bool only_replayed; /* the compiler's own code was wanted, and could not be had */
} Job;

void job_run(Job *job);

#endif
