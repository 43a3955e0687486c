#include "views/model/survey.h"

#include "base/memory.h"
#include "replay/allocation.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

struct Survey {
    Setup setup;
    pthread_t thread;
    bool threaded;
    atomic_uint function;
    atomic_bool ended, found, unwanted;
};

static bool is_wanted(void *context, const char *status)
{
    (void)status;
    return !((Survey *)context)->unwanted;
}

/* What else is wrong with a function is said when the user opens it. */
static bool has_error(Survey *survey, uint32_t function)
{
    Diag unheard = {0};
    Setup setup = setup_for_result(setup_for_function(survey->setup, function));
    Allocation *allocation = allocation_load(&setup, &unheard);
    bool found = allocation &&
                 allocation_run(allocation, CHECK_CODE, &(Progress){is_wanted, survey}, &unheard) &&
                 allocation->findings && allocation->findings->error_count;
    allocation_free(allocation);
    diag_free(&unheard);
    return found;
}

static void *search(void *context)
{
    Survey *survey = context;
    uint32_t count = module_function_count(survey->setup.build->module);
    while (!survey->unwanted && !survey->found && survey->function + 1 < count)
        survey->found = has_error(survey, ++survey->function);
    survey->ended = true;
    return NULL;
}

Survey *survey_start(const Setup *setup)
{
    Survey *survey = NEW(Survey);
    survey->setup = *setup;
    survey->function = setup->function;
    survey->threaded = pthread_create(&survey->thread, NULL, search, survey) == 0;
    if (!survey->threaded)
        search(survey);
    return survey;
}

SurveyState survey_wait(Survey *survey, unsigned milliseconds)
{
    static const struct timespec millisecond = {.tv_nsec = 1000000};
    for (; milliseconds && !survey->ended; milliseconds--)
        nanosleep(&millisecond, NULL);
    bool ended = survey->ended;
    return (SurveyState){survey->function, ended, ended && survey->found};
}

void survey_free(Survey *survey)
{
    if (!survey)
        return;
    survey->unwanted = true;
    if (survey->threaded)
        pthread_join(survey->thread, NULL);
    free(survey);
}
