#include "views/control/first_error.h"

#include "views/control/reopen.h"
#include "views/control/spills.h"

enum {
    MOMENT_MS = 100
};

void end_survey(Explorer *ex)
{
    survey_free(ex->survey);
    ex->survey = NULL;
    ex->desk.surveyed = 0;
}

static void await_survey(Explorer *ex, uint32_t count)
{
    Text status = {0};
    for (SurveyState state; ex->survey && !(state = survey_wait(ex->survey, MOMENT_MS)).ended;) {
        text_clear(&status);
        text_format(&status, "Looking for errors: function %u of %u.", state.function + 1, count);
        if (!progress_goes_on(&ex->progress, text_string(&status)))
            end_survey(ex);
    }
    text_free(&status);
}

void first_error_seek(Explorer *ex)
{
    const Replay *replay = ex->scene.replay;
    uint32_t count = module_function_count(replay->setup.build->module);
    if (ex->options.function >= 0 || replay->findings->error_count ||
        replay->allocation->cancelled || replay->setup.function + 1 >= count)
        return;
    ex->survey = survey_start(&replay->setup);
    if (ex->options.deterministic)
        await_survey(ex, count);
    else
        survey_wait(ex->survey, MOMENT_MS);
    first_error_poll(ex);
}

void first_error_poll(Explorer *ex)
{
    if (!ex->survey)
        return;
    SurveyState state = survey_wait(ex->survey, 0);
    ex->desk.surveyed = state.function + 1;
    if (!state.ended || ex->desk.prompt.kind)
        return;
    end_survey(ex);
    if (state.found && !ex->touched)
        open_function(ex, state.function);
    else if (!ex->touched)
        open_spilling_function(ex);
    else if (state.found && state.function != ex->scene.replay->setup.function)
        notify(ex, STYLE_ERROR, "Function %u, @%s, has an error; `f` lists the functions.",
               state.function + 1,
               module_function_name(ex->scene.replay->setup.build->module, state.function));
}
