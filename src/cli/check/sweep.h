/* What `check --sweep` finds at tighter budgets. It is held back, to be told by cause. */
#ifndef REGSCOPE_CLI_CHECK_SWEEP_H
#define REGSCOPE_CLI_CHECK_SWEEP_H

#include "cli/check/job.h"

/* Zeroed, it is empty and ready. */
typedef struct {
    FaultGroups
        groups;       /* with the errors at the functions' own budgets, so that none is repeated */
    uint32_t errors;  /* that only a tighter budget showed */
    uint32_t crashes; /* among those */
    uint32_t budgets, too_tight, unswept;
    uint32_t compiled; /* of the budgets, those that a real compiler was given */
} SweepReport;

/* Returns whether the job has an error that is news, and leaves only those in its JSON. */
bool sweep_take_job(SweepReport *report, Job *job);
/* For a subject that is swept. */
void sweep_take_subject(SweepReport *report, const Subject *subject);

void sweep_write(SweepReport *report, const Options *options);
void sweep_add_json(SweepReport *report, const Options *options, json_t *document);

#endif
