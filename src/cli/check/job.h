/* One function's share of `regscope check`. Jobs run on several threads, so they write nothing
 * themselves: what they have to say waits here for its turn. */
#ifndef REGSCOPE_CLI_CHECK_JOB_H
#define REGSCOPE_CLI_CHECK_JOB_H

#include "cli/json.h"

/* An error, for a sweep to tell later. */
typedef struct {
    Fault fault;
    const char *text; /* all that Job.out has of it */
    json_t *json;     /* within Job.json; or NULL */
} Sighting;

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
    bool gave_up;       /* for that reason, or because the registers ran out */
    bool has_occupancy; /* as a callable function does not; set only if there are limits */

    Arena arena;
    VEC(Sighting) sightings; /* only with --sweep */
} Job;

void job_run(Job *job);
void job_free(Job *job);
void job_report_finding(Job *job, const Allocation *allocation, const Finding *finding);

bool has_limits(const Options *options);
/* Reports a finding for each that the allocation, at its last step, passes. */
void job_judge_limits(Job *job, const Allocation *allocation);

#endif
