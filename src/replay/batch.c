#include "replay/batch.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <pthread.h>

/* ---- Progress ---- */

typedef struct {
    const Batch *batch;
    const char *activity;
    void (*task)(void *context, uint32_t index);
    void *context;
    pthread_mutex_t lock;
    uint32_t done, count;
} Share;

static void tell(const Share *share)
{
    const Survey *survey = share->batch->survey;
    Text status = {0};
    if (survey->inputs.count > 1)
        text_format(&status, "%u of %u files done. ", share->batch->inputs_done,
                    survey->inputs.count);
    text_format(&status, "%s: %u of %u.", share->activity, share->done, share->count);
    progress_goes_on(&survey->progress, text_string(&status));
    text_free(&status);
}

static void run_and_tell(void *context, uint32_t index)
{
    Share *share = context;
    share->task(share->context, index);
    pthread_mutex_lock(&share->lock);
    share->done++;
    tell(share);
    pthread_mutex_unlock(&share->lock);
}

void batch_share_out(const Batch *batch, const char *activity, uint32_t count,
                     void (*task)(void *context, uint32_t index), void *context)
{
    Share share = {batch, activity, task, context, PTHREAD_MUTEX_INITIALIZER, 0, count};
    if (count)
        tell(&share);
    parallel_for(count, batch->survey->threads, run_and_tell, &share);
}

/* ---- Builds and their trials ---- */

static void build_task(void *context, uint32_t index)
{
    const Batch *batch = context;
    unsigned builds = survey_build_count(batch->survey);
    Subject *subject = &batch->subjects.items[index / builds];
    unsigned side = index % builds;
    Ways *ways = subject->ways[side];
    Diag *diag = &subject->diags[side];
    if (!ways)
        return;
    Build *build = subject->builds[side] =
        build_open_limited(ways, subject->way, subject->limits, diag);
    if (build && build->compile) {
        build->ways = ways; /* only lent */
        build->plan = &ways->plans.items[subject->way];
    }
}

static Setup setup_of(const Survey *survey, Trial *trial, unsigned side, uint32_t function)
{
    Setup setup = setup_for_build(survey->wanted[side], trial->subject->builds[side]);
    setup = setup_for_function(setup, function);
    if (survey->contrast == CONTRAST_RULES) {
        Diag repeated = {0};
        setup = setup_for_replay(setup, side ? &repeated : &trial->diag);
        diag_free(&repeated);
    }
    return survey->contrast == CONTRAST_INPUTS ? setup_for_result(setup) : setup;
}

/* An index is -1 on a side that has no such function. */
static void add_trial(const Survey *survey, Subject *subject, int32_t first, int32_t second)
{
    const int32_t functions[SIDES] = {first, second};
    Trial trial = {.subject = subject};
    bool wanted = !survey->function;
    for (unsigned side = 0; side < survey_side_count(survey) && !wanted; side++)
        wanted = functions[side] >= 0 &&
                 functions[side] == build_pick_function(subject->builds[side],
                                                        &survey->compile[side], survey->function);
    if (!wanted)
        return;
    for (unsigned side = 0; side < survey_side_count(survey); side++)
        if (functions[side] >= 0)
            trial.setups[side] = setup_of(survey, &trial, side, (uint32_t)functions[side]);
    vec_push(subject->trials, trial);
}

static int32_t namesake(const Module *module, uint32_t function, const Module *other)
{
    return module == other ? (int32_t)function
                           : module_find_function(other, module_function_name(module, function));
}

/* The one function that `other` lacks; -1 if there is none, or several. */
static int32_t only_stranger(const Module *module, const Module *other)
{
    int32_t found = -1;
    for (uint32_t i = 0; i < module_function_count(module); i++) {
        if (namesake(module, i, other) >= 0)
            continue;
        if (found >= 0)
            return -1;
        found = (int32_t)i;
    }
    return found;
}

/* A new parameter changes a kernel's mangled name, so two that are left over are paired too. */
static void add_trials(const Survey *survey, Subject *subject)
{
    const Module *first = subject->builds[0]->module;
    const Module *second = subject->builds[survey_side_count(survey) - 1]->module;
    int32_t old_name = survey->contrast == CONTRAST_INPUTS ? only_stranger(first, second) : -1;
    int32_t new_name = old_name >= 0 ? only_stranger(second, first) : -1;
    for (uint32_t i = 0; i < module_function_count(first); i++)
        add_trial(survey, subject, (int32_t)i,
                  (int32_t)i == old_name ? new_name : namesake(first, i, second));
    for (uint32_t i = 0; i < module_function_count(second); i++)
        if ((int32_t)i != new_name && namesake(second, i, first) < 0)
            add_trial(survey, subject, -1, (int32_t)i);
}

void batch_build(Batch *batch)
{
    const Survey *survey = batch->survey;
    batch_share_out(batch, "Compiling", batch->subjects.count * survey_build_count(survey),
                    build_task, batch);
    FOR_EACH (subject, batch->subjects) {
        if (survey->contrast == CONTRAST_RULES)
            subject->builds[1] = subject->builds[0];
        if (subject_is_built(survey, subject))
            add_trials(survey, subject);
        else if (survey->contrast == CONTRAST_COMPILERS && subject->builds[1])
            for (uint32_t i = 0; i < module_function_count(subject->builds[1]->module); i++)
                add_trial(survey, subject, -1, (int32_t)i);
    }
}

/* ---- The work ---- */

typedef struct {
    const Survey *survey;
    VEC(Trial *) trials;
} Workload;

static void work_task(void *context, uint32_t index)
{
    const Workload *workload = context;
    const Survey *survey = workload->survey;
    Trial *trial = workload->trials.items[index];
    if (survey->contrast != CONTRAST_RULES || trial->loaded[0]) {
        survey->work(survey->context, trial);
        return;
    }
    Function *loaded = setup_load_function(&trial->setups[0], &trial->diag);
    trial->loaded[0] = trial->loaded[1] = loaded;
    if (loaded)
        survey->work(survey->context, trial);
    function_free(loaded);
}

void batch_work(Batch *batch)
{
    Workload workload = {.survey = batch->survey};
    FOR_EACH (subject, batch->subjects)
        FOR_EACH (trial, subject->trials)
            vec_push(workload.trials, trial);
    batch_share_out(batch, "Allocating and checking", workload.trials.count, work_task, &workload);
    vec_free(workload.trials);
}

Allocation *trial_load(Trial *trial, unsigned side)
{
    const Setup *setup = &trial->setups[side];
    return trial->loaded[side] ? allocation_load_copy(trial->loaded[side], setup, &trial->diag)
                               : allocation_load(setup, &trial->diag);
}

const char *trial_path(const Trial *trial, unsigned side)
{
    const char *path = trial->subject->input->paths[side];
    return path ? path : trial->subject->builds[side]->name;
}

const char *trial_function_name(const Trial *trial)
{
    const Setup *setup = &trial->setups[trial->setups[0].build ? 0 : 1];
    return module_function_name(setup->build->module, setup->function);
}

void batch_report(const Batch *batch, Subject *subject)
{
    const Survey *survey = batch->survey;
    progress_goes_on(&survey->progress, "");
    survey->report(survey->context, subject);
}

void subject_free(Subject *subject)
{
    FOR_EACH (trial, subject->trials)
        diag_free(&trial->diag);
    vec_free(subject->trials);
    vec_free(subject->limits);
    for (unsigned side = 0; side < SIDES; side++)
        if (subject->builds[side])
            subject->builds[side]->ways = NULL;
    if (subject->builds[1] != subject->builds[0])
        build_free(subject->builds[1]);
    build_free(subject->builds[0]);
    for (unsigned side = 0; side < SIDES; side++)
        diag_free(&subject->diags[side]);
}
