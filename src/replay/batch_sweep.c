/* A subject's functions again, under tighter budgets. A compiler that the user named is run again
 * with attributes that set them; otherwise they are what-ifs of the replay. */
#include "base/memory.h"
#include "replay/batch.h"

typedef struct {
    Setup setups[SIDES];
    Function *loaded[SIDES];
    bool is_allocated;
    SweptBudgets budgets;
} Swept;

typedef struct {
    const Survey *survey;
    const Subject *subject;
    bool by_compiler;
    Swept *functions; /* by the subject's trials */
} Sweep;

static bool goes_by_compiler(const Survey *survey, const Subject *subject)
{
    if (survey->contrast == CONTRAST_COMPILERS)
        return true;
    bool able = survey->contrast == CONTRAST_NONE && survey->compile[0].llc;
    return able && plan_takes_limits(&subject->ways[0]->plans.items[subject->way]) &&
           !setup_is_what_if(&subject->trials.items[0].setups[0]);
}

/* What loading has to say was said at the function's own budget. */
static void prepare_task(void *context, uint32_t index)
{
    const Sweep *sweep = context;
    const Survey *survey = sweep->survey;
    const Trial *trial = &sweep->subject->trials.items[index];
    Swept *swept = &sweep->functions[index];
    Diag repeated = {0};
    bool good = true;
    for (unsigned side = 0; side < survey_side_count(survey) && good; side++) {
        good = trial->setups[side].build != NULL;
        if (good)
            swept->setups[side] = setup_for_replay(trial->setups[side], &repeated);
        if (good && side < survey_build_count(survey)) {
            swept->loaded[side] = setup_load_function(&swept->setups[side], &repeated);
            swept->is_allocated =
                swept->loaded[side] && !function_has_virtual_registers(swept->loaded[side]);
            good = swept->loaded[side] && !swept->is_allocated;
        }
    }
    if (good)
        sweep_choose(swept->loaded[0], &swept->setups[0].budget, sweep->by_compiler,
                     &swept->budgets);
    diag_free(&repeated);
}

static Subject subject_like(const Subject *subject)
{
    return (Subject){
        .input = subject->input, .run = subject->run, .is_swept = true, .repeats = subject};
}

/* ---- By the replay ---- */

static void tighten(BudgetRequest *request, Bank bank, unsigned registers)
{
    if (!registers)
        return;
    request->given[bank] = true;
    request->registers[bank] = registers;
}

static void add_what_ifs(const Survey *survey, const Swept *swept, Subject *subject)
{
    FOR_EACH (budget, swept->budgets) {
        Trial trial = {.subject = subject, .budget = *budget};
        for (unsigned side = 0; side < survey_side_count(survey); side++) {
            trial.setups[side] = swept->setups[side];
            trial.loaded[side] = swept->loaded[MIN(side, survey_build_count(survey) - 1)];
            tighten(&trial.setups[side].budget, BANK_SGPR, budget->sgprs);
            tighten(&trial.setups[side].budget, BANK_VGPR, budget->vgprs);
        }
        vec_push(subject->trials, trial);
    }
}

/* ---- By the compiler ---- */

/* Compile `step` gives each function its own budget of that number. */
static void add_compiles(const Sweep *sweep, Batch *batch)
{
    for (uint32_t step = 0;; step++) {
        Subject subject = subject_like(sweep->subject);
        for (uint32_t i = 0; i < sweep->subject->trials.count; i++) {
            const Swept *swept = &sweep->functions[i];
            if (step < swept->budgets.count)
                vec_push(subject.limits,
                         (RegisterLimit){swept->loaded[0]->name, swept->budgets.items[step].sgprs,
                                         swept->budgets.items[step].vgprs});
        }
        if (!subject.limits.count)
            return;
        memcpy(subject.ways, sweep->subject->ways, sizeof subject.ways);
        subject.way = sweep->subject->way;
        vec_push(batch->subjects, subject);
    }
}

static void keep_limited_trials(Subject *subject)
{
    uint32_t kept = 0;
    FOR_EACH (trial, subject->trials) {
        const RegisterLimit *limit = limits_find(&subject->limits, trial_function_name(trial));
        if (limit) {
            trial->budget = (SweptBudget){limit->sgprs, limit->vgprs, true};
            subject->trials.items[kept++] = *trial;
        } else {
            diag_free(&trial->diag);
        }
    }
    subject->trials.count = kept;
}

static void fill_batch(const Sweep *sweep, Batch *batch)
{
    uint32_t count = sweep->subject->trials.count;
    if (sweep->by_compiler) {
        add_compiles(sweep, batch);
        batch_build(batch);
        FOR_EACH (subject, batch->subjects)
            keep_limited_trials(subject);
    }
    if (!batch->subjects.count)
        vec_push(batch->subjects, subject_like(sweep->subject));
    for (uint32_t i = 0; i < count; i++) {
        batch->subjects.items[0].unswept += sweep->functions[i].is_allocated;
        if (!sweep->by_compiler)
            add_what_ifs(sweep->survey, &sweep->functions[i], batch->subjects.items);
    }
}

void batch_sweep(const Batch *batch, const Subject *subject)
{
    const Survey *survey = batch->survey;
    uint32_t count = subject->trials.count;
    if (!count)
        return;
    Sweep sweep = {survey, subject, goes_by_compiler(survey, subject), NEW_ARRAY(Swept, count)};
    Batch repeats = {.survey = survey, .inputs_done = batch->inputs_done};
    batch_share_out(batch, "Choosing budgets", count, prepare_task, &sweep);
    fill_batch(&sweep, &repeats);
    batch_work(&repeats);
    FOR_EACH (repeat, repeats.subjects) {
        batch_report(&repeats, repeat);
        subject_free(repeat);
    }
    for (uint32_t i = 0; i < count; i++) {
        for (unsigned side = 0; side < SIDES; side++)
            function_free(sweep.functions[i].loaded[side]);
        vec_free(sweep.functions[i].budgets);
    }
    vec_free(repeats.subjects);
    free(sweep.functions);
}
