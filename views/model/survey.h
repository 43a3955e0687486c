/* The search for the first function of a file that has an error. It runs on a thread of its own, so
 * that a file of many functions opens as quickly as a file of one. */
#ifndef REGSCOPE_VIEWS_MODEL_SURVEY_H
#define REGSCOPE_VIEWS_MODEL_SURVEY_H

#include "replay/setup.h"

typedef struct Survey Survey;

typedef struct {
    uint32_t function; /* that is being checked, or that has the error */
    bool ended, found;
} SurveyState;

/* Checks the functions after Setup.function. The builds must outlive it. */
Survey *survey_start(const Setup *setup);
/* Waits for its end, but no longer than that. */
SurveyState survey_wait(Survey *survey, unsigned milliseconds);
/* Stops it. `survey` may be NULL. */
void survey_free(Survey *survey);

#endif
