#include "trace/trace.h"

#include "base/memory.h"

void trace_seek(Trace *trace, StepId step)
{
    trace->position = MIN(step, trace_last_step(trace));
    journal_seek(&trace->journal, trace->steps.items[trace->position].journal_end);
}

void trace_free(Trace *trace)
{
    if (!trace)
        return;
    vec_free(trace->steps);
    vec_free(trace->effects);
    vec_free(trace->notes);
    vec_free(trace->blockers);
    vec_free(trace->failures);
    vec_free(trace->broken_splits);
    journal_free(&trace->journal);
    free(trace);
}

Effects step_effects(const Trace *trace, StepId step)
{
    uint32_t begin = step ? trace->steps.items[step - 1].effects_end : 0;
    uint32_t count = trace->steps.items[step].effects_end - begin;
    return (Effects){count ? trace->effects.items + begin : NULL, count};
}

const char *round_name(Round round)
{
    static const char *const names[] = {"input", "sgpr", "wwm", "vgpr"};
    return names[round];
}

const char *step_kind_name(StepKind kind)
{
    static const char *const names[] = {"input", "round", "assign",   "evict", "requeue",
                                        "split", "spill", "recolour", "fail",  "pass"};
    return names[kind];
}

const char *step_variant_name(const Step *step)
{
    static const char *const splits[] = {"region", "block", "local", "instruction"};
    static const char *const recolourings[] = {"hint",   "try",   "succeeded",
                                               "undone", "image", "mfma"};
    static const char *const passes[] = {"hoist-spills",      "rewrite",         "colour-slots",
                                         "lower-sgpr-spills", "preallocate-wwm", "lower-wwm-copies",
                                         "reserve-wwm",       "unspill"};
    switch (step->kind) {
    case STEP_SPLIT:
        return splits[step->variant];
    case STEP_RECOLOUR:
        return recolourings[step->variant];
    case STEP_PASS:
        return passes[step->variant];
    default:
        return "";
    }
}

const char *stage_name(Stage stage)
{
    static const char *const names[] = {"new", "assign", "split", "split2", "spill", "done"};
    return names[stage];
}

const char *fate_name(Fate fate)
{
    static const char *const names[] = {"waiting", "queued",  "assigned", "rewritten",
                                        "split",   "spilled", "erased",   "failed"};
    return names[fate];
}

const char *role_name(InstrRole role)
{
    static const char *const names[] = {"input",     "split copy",   "remat",
                                        "store",     "reload",       "lane write",
                                        "lane read", "exec bracket", "placeholder"};
    return names[role];
}
