/* From inputs to subjects, a batch at a time. */
#include "base/memory.h"
#include "replay/batch.h"

enum {
    INPUTS_PER_THREAD = 16 /* in one batch, whose text is all in memory at once */
};

typedef struct {
    const SurveyInput *input;
    Ways *ways[SIDES];
    Diag diag;
} Planned;

typedef struct {
    const Survey *survey;
    VEC(Planned) inputs;
} Planning;

static void excuse(Planned *planned)
{
    Diag said = planned->diag;
    Location where = {.source = &(Source){.name = planned->input->paths[0]}};
    planned->diag = (Diag){0};
    FOR_EACH (note, said.list) {
        if (note->severity == SEVERITY_ERROR)
            diag_report(&planned->diag, SEVERITY_WARNING, where, "this file is left out: %s",
                        note->message);
        else
            diag_add(&planned->diag, note);
    }
    diag_free(&said);
}

static bool was_said(const Diag *diag, const Diagnostic *note)
{
    FOR_EACH (said, diag->list)
        if (strcmp(said->message, note->message) == 0 && said->line == note->line &&
            (note->severity != SEVERITY_ERROR || !note->file))
            return true;
    return false;
}

/* The same text is not read again, since it may have come through a pipe. */
static Ways *find_second_ways(const Survey *survey, Planned *planned)
{
    const Ways *first = planned->ways[0];
    Diag said = {0};
    Ways *ways = survey->contrast == CONTRAST_COMPILERS && first->text.count
                     ? ways_of_text(&(Source){first->name, first->text.items, first->text.count},
                                    &survey->compile[1], &said)
                     : ways_find(planned->input->paths[1], &survey->compile[1], &said);
    FOR_EACH (note, said.list)
        if (!was_said(&planned->diag, note))
            diag_add(&planned->diag, note);
    diag_free(&said);
    return ways;
}

/* Why that side's compiler would not be run as was asked, or NULL. */
static const char *why_not_run(const Survey *survey, const Planned *planned, unsigned side)
{
    const Plan *plan = planned->ways[side]->plans.items;
    const CompileOptions *own = &survey->compile[side];
    const CompileOptions *other = &survey->compile[!side];
    bool named_twice = plan->is_clang ? own->clang != other->clang : own->llc != other->llc;
    if (!plan->program || (!named_twice && planned->input->paths[side]))
        return "these two compilers cannot be run on this input: --llc is for IR and MIR, and "
               "--clang for source";
    if (survey->sweeps && !plan_takes_limits(plan))
        return "two compilers can be swept only on textual IR and MIR; clang -S -emit-llvm or "
               "llvm-dis makes IR";
    return NULL;
}

/* Two compilers that were never run must not pass for two that agree. */
static void require_two_compilers(const Survey *survey, Planned *planned)
{
    const char *reason = why_not_run(survey, planned, 0);
    reason = reason ? reason : why_not_run(survey, planned, 1);
    if (reason)
        diag_report(&planned->diag, SEVERITY_ERROR,
                    (Location){.source = &(Source){.name = planned->ways[0]->name}}, "%s", reason);
}

static void plan_task(void *context, uint32_t index)
{
    const Planning *planning = context;
    const Survey *survey = planning->survey;
    Planned *planned = &planning->inputs.items[index];
    const char *const *paths = planned->input->paths;
    Ways **ways = planned->ways;
    ways[0] = ways_find(paths[0], &survey->compile[0], &planned->diag);
    if (survey->contrast == CONTRAST_INPUTS || (survey->contrast == CONTRAST_COMPILERS && ways[0]))
        ways[1] = find_second_ways(survey, planned);
    if (survey->contrast == CONTRAST_COMPILERS && ways[0] && ways[1])
        require_two_compilers(survey, planned);
    if (!ways[0] && planned->input->may_be_left_out)
        excuse(planned);
    for (unsigned side = 0; side < SIDES && ways[side]; side++) {
        ways[side]->is_reopened = survey->sweeps && ways[side]->plans.items[0].program;
        ways[side]->needs_no_log = survey->contrast != CONTRAST_NONE;
    }
}

/* The ways that every side has. 0 after an error. */
static uint32_t count_ways(const Survey *survey, Planned *planned)
{
    const Ways *first = planned->ways[0];
    const Ways *last = planned->ways[survey_build_count(survey) - 1];
    Diag *diag = &planned->diag;
    if (!first || diag->error_count || !ways_have(first, survey->run, diag) ||
        !ways_have(last, survey->run, diag))
        return 0;
    uint32_t count = MIN(first->plans.count, last->plans.count);
    if (first->plans.count != last->plans.count && !survey->run)
        diag_report(diag, SEVERITY_NOTE, (Location){0},
                    "%s has %u way%s to be built and %s has %u, so only the first %u are paired",
                    first->name, first->plans.count, plural(first->plans.count), last->name,
                    last->plans.count, count);
    return count;
}

/* The first subject carries what there is to say of the input, even if it has no way. */
static void add_subjects(Batch *batch, Planned *planned)
{
    const Survey *survey = batch->survey;
    uint32_t count = count_ways(survey, planned);
    uint32_t first = batch->subjects.count;
    for (uint32_t way = 0; way < count; way++)
        if (!survey->run || survey->run == way + 1)
            vec_push(batch->subjects, (Subject){.input = planned->input,
                                                .run = count > 1 ? way + 1 : 0,
                                                .ways = {planned->ways[0], planned->ways[1]},
                                                .way = way});
    if (!count)
        vec_push(batch->subjects, (Subject){.input = planned->input});
    batch->subjects.items[first].diags[0] = planned->diag;
}

static void survey_inputs(const Survey *survey, uint32_t first, uint32_t end)
{
    Batch batch = {.survey = survey, .inputs_done = first};
    Planning planning = {.survey = survey};
    for (uint32_t i = first; i < end; i++)
        vec_push(planning.inputs, (Planned){.input = &survey->inputs.items[i]});
    batch_share_out(&batch, "Reading", planning.inputs.count, plan_task, &planning);
    FOR_EACH (planned, planning.inputs)
        add_subjects(&batch, planned);
    batch_build(&batch);
    batch_work(&batch);
    FOR_EACH (subject, batch.subjects) {
        batch.inputs_done = (uint32_t)(subject->input - survey->inputs.items);
        batch_report(&batch, subject);
        if (survey->sweeps)
            batch_sweep(&batch, subject);
        subject_free(subject);
    }
    FOR_EACH (planned, planning.inputs)
        for (unsigned side = 0; side < SIDES; side++)
            ways_free(planned->ways[side]);
    vec_free(planning.inputs);
    vec_free(batch.subjects);
}

void survey_run(const Survey *survey)
{
    uint32_t size = INPUTS_PER_THREAD * survey->threads;
    for (uint32_t first = 0; first < survey->inputs.count; first += size)
        survey_inputs(survey, first, MIN(first + size, survey->inputs.count));
    progress_goes_on(&survey->progress, "");
}
