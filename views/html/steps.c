/* Each step's words, and what it changes in the tables. */
#include "trace/explain.h"
#include "views/html/recorder.h"

json_t *take_paragraphs(Recorder *recorder)
{
    json_t *list = json_array();
    char *rest = NULL;
    for (char *line = recorder->words.count ? strtok_r(recorder->words.items, "\n", &rest) : NULL;
         line; line = strtok_r(NULL, "\n", &rest))
        json_array_append_new(list, json_integer(tables_text(&recorder->tables, line)));
    text_clear(&recorder->words);
    return list;
}

static void record_everything(Recorder *recorder)
{
    record_code(recorder);
    record_pressure(recorder);
    record_registers(recorder);
    record_blocks(recorder);
    FOR_EACH (vreg, recorder->replay->fn->vregs)
        record_value(recorder, (*vreg)->reg);
}

/* Most steps only move registers, and going through the whole function for each would be slow. */
static void record_moves(Recorder *recorder, StepId step)
{
    const Replay *replay = recorder->replay;
    const Vreg *vreg = replay_vreg(replay, replay_step(replay)->reg);
    if (vreg && vreg->rc && vreg->rc->has_agprs)
        record_pressure(recorder);
    record_value(recorder, replay->trace->steps.items[step - 1].reg);
    record_value(recorder, replay_step(replay)->reg);
    Effects effects = step_effects(replay->trace, step);
    FOR_EACH (effect, effects)
        record_value(recorder, effect->reg);
}

/* Its own register first, then its victims or its products. */
static json_t *touched_values(const Replay *replay, StepId step)
{
    Regs regs = {0};
    numbers_add_once(&regs, replay_step(replay)->reg);
    Effects effects = step_effects(replay->trace, step);
    FOR_EACH (effect, effects)
        if (regs.items[0] && (effect->kind == EFFECT_UNASSIGNED || effect->kind == EFFECT_PRODUCT))
            numbers_add_once(&regs, effect->reg);
    json_t *list = json_array();
    FOR_EACH (reg, regs)
        if (replay_vreg(replay, *reg))
            json_array_append_new(list, json_integer(vreg_index(*reg)));
    vec_free(regs);
    return list;
}

static json_t *tell(Recorder *recorder, Manner manner)
{
    const Trace *trace = recorder->replay->trace;
    if (trace_last_step(trace))
        explain_step_as(&recorder->words, trace, trace->position, manner, NULL);
    return take_paragraphs(recorder);
}

static json_t *tell_source(Recorder *recorder)
{
    const Replay *replay = recorder->replay;
    Reg reg = replay_step(replay)->reg;
    if (replay_vreg(replay, reg))
        source_describe_register(&recorder->words, &recorder->sources, replay->allocation, reg);
    return take_paragraphs(recorder);
}

static json_t *describe_step(Recorder *recorder, StepId id)
{
    const Replay *replay = recorder->replay;
    const Step *step = replay_step(replay);
    explain_title(&recorder->words, replay->trace, id);
    int title = take_words(recorder);
    json_t *told = json_pack("{ss ss si}", "kind", step_kind_name((StepKind)step->kind), "round",
                             round_name((Round)step->round), "title", title);
    json_object_set_new(told, "source", tell_source(recorder));
    json_object_set_new(told, "why", tell(recorder, TELL_FULLY));
    json_object_set_new(told, "plainly", tell(recorder, TELL_PLAINLY));
    json_object_set_new(told, "values", touched_values(replay, id));
    json_object_set_new(told, "changes", tables_take_changes(&recorder->tables));
    return told;
}

json_t *record_steps(Recorder *recorder, StepRange range)
{
    Replay *replay = recorder->replay;
    json_t *steps = json_array();
    for (StepId id = range.first; id <= range.last; id++) {
        replay_seek(replay, id);
        if (id > range.first && replay->code_versions[id] == replay->code_versions[id - 1])
            record_moves(recorder, id);
        else
            record_everything(recorder);
        record_queue(recorder);
        record_interference(recorder);
        record_uses(recorder);
        json_t *step = describe_step(recorder, id);
        if (step_is_approximate(replay->trace, id))
            json_object_set_new(step, "approximate", json_true());
        json_array_append_new(steps, step);
    }
    return steps;
}
