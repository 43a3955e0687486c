/* What the parts of a survey share: subjects that are worked on together, a stage at a time. */
#ifndef REGSCOPE_REPLAY_BATCH_H
#define REGSCOPE_REPLAY_BATCH_H

#include "replay/survey.h"

typedef struct {
    const Survey *survey;
    uint32_t inputs_done;
    VEC(Subject) subjects;
} Batch;

static inline unsigned survey_side_count(const Survey *survey)
{
    return survey->contrast == CONTRAST_NONE ? 1 : SIDES;
}

/* Of those, the ones that have builds and functions of their own. */
static inline unsigned survey_build_count(const Survey *survey)
{
    return survey->contrast == CONTRAST_RULES ? 1 : survey_side_count(survey);
}

/* As parallel_for, and tells the survey's listener how far `activity` has come. */
void batch_share_out(const Batch *batch, const char *activity, uint32_t count,
                     void (*task)(void *context, uint32_t index), void *context);

/* Opens each subject that has ways, and gives it a trial for each function that is wanted. */
void batch_build(Batch *batch);
void batch_work(Batch *batch);
void batch_report(const Batch *batch, Subject *subject);
/* Leaves its ways, which may serve other subjects. */
void subject_free(Subject *subject);

/* Repeats the trials of `subject`, which has been reported, and reports them too. */
void batch_sweep(const Batch *batch, const Subject *subject);

#endif
