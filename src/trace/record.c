#include "trace/record.h"

#include "base/memory.h"

Recorder record_start(Function *fn, const PrologueRule *rule)
{
    Trace *trace = NEW(Trace);
    trace->fn = fn;
    trace->rule = rule;
    vec_push(trace->steps, (Step){.kind = STEP_INPUT});
    fn->journal = &trace->journal;
    fn->step = 1;
    return (Recorder){.trace = trace};
}

void record_break(Recorder *recorder)
{
    if (!recorder->named)
        return;
    Trace *trace = recorder->trace;
    recorder->open.journal_end = trace->journal.length;
    recorder->open.effects_end = trace->effects.count;
    recorder->open.notes_end = trace->notes.count;
    vec_push(trace->steps, recorder->open);
    trace->position = trace_last_step(trace);
    trace->fn->step = trace->steps.count;
    recorder->named = false;
    if (trace->fn->after_step)
        trace->fn->after_step(recorder);
}

Trace *record_finish(Recorder *recorder)
{
    Trace *trace = recorder->trace;
    record_break(recorder);
    /* Tidying after the last step has no name of its own. */
    if (trace_last_step(trace) > 0)
        vec_last(trace->steps).journal_end = trace->journal.length;
    trace_seek(trace, trace_last_step(trace));
    trace->fn->journal = NULL;
    return trace;
}

void record_step(Recorder *recorder, StepKind kind, unsigned variant, const Vreg *vreg, Reg phys)
{
    record_break(recorder);
    recorder->named = true;
    recorder->open = (Step){
        .kind = (uint8_t)kind,
        .variant = (uint8_t)variant,
        .round = (uint8_t)recorder->round,
        .phys = phys,
    };
    if (vreg) {
        recorder->open.reg = vreg->reg;
        recorder->open.stage = vreg->stage;
        recorder->open.priority = vreg->priority;
        recorder->open.weight = vreg->weight;
    }
    if (kind == STEP_FAIL)
        vec_push(recorder->trace->failures, recorder->trace->fn->step);
}

void record_pass(Recorder *recorder, PassKind pass)
{
    record_step(recorder, STEP_PASS, pass, NULL, REG_NONE);
}

void record_effect(Recorder *recorder, Effect effect)
{
    vec_push(recorder->trace->effects, effect);
}

void record_note(Recorder *recorder, Note note)
{
    vec_push(recorder->trace->notes, note);
}

void record_remark(Recorder *recorder, Remark remark)
{
    const Remark *kept = arena_copy(&recorder->trace->fn->arena, &remark, sizeof remark);
    record_note(recorder, (Note){.kind = NOTE_REMARK, .remark = kept});
}

void record_plain(Recorder *recorder, RemarkKind kind)
{
    record_remark(recorder, (Remark){.kind = kind});
}

void record_list(Recorder *recorder, RemarkKind kind, Remarks *items)
{
    Remark remark = {.kind = kind};
    FOR_EACH (item, *items)
        vec_push_in(&recorder->trace->fn->arena, remark.items, *item);
    if (items->count)
        record_remark(recorder, remark);
    vec_free(*items);
}
