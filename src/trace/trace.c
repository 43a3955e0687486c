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

bool step_is_approximate(const Trace *trace, StepId step)
{
    const Step *facts = &trace->steps.items[step];
    return trace->fidelity[facts->round] > FIDELITY_EXACT &&
           !(facts->kind == STEP_PASS && facts->variant == PASS_ADOPT);
}

bool trace_is_approximate(const Trace *trace)
{
    for (Round round = ROUND_SGPR; round <= ROUND_VGPR; round++)
        if (trace->fidelity[round] > FIDELITY_EXACT)
            return true;
    return false;
}

Effects step_effects(const Trace *trace, StepId step)
{
    uint32_t begin = step ? trace->steps.items[step - 1].effects_end : 0;
    uint32_t count = trace->steps.items[step].effects_end - begin;
    return (Effects){count ? trace->effects.items + begin : NULL, count};
}

const char *round_name(Round round)
{
    static const char *const names[] = {
        [ROUND_NONE] = "input",
        [ROUND_SGPR] = "sgpr",
        [ROUND_WWM] = "wwm",
        [ROUND_VGPR] = "vgpr",
    };
    return names[round];
}

const char *step_kind_name(StepKind kind)
{
    static const char *const names[] = {
        [STEP_INPUT] = "input", [STEP_ROUND] = "round",       [STEP_ASSIGN] = "assign",
        [STEP_EVICT] = "evict", [STEP_REQUEUE] = "requeue",   [STEP_SPLIT] = "split",
        [STEP_SPILL] = "spill", [STEP_RECOLOUR] = "recolour", [STEP_FAIL] = "fail",
        [STEP_PASS] = "pass",   [STEP_RELOAD] = "reload",
    };
    return names[kind];
}

const char *step_variant_name(const Step *step)
{
    static const char *const splits[] = {
        [SPLIT_REGION] = "region",
        [SPLIT_BLOCK] = "block",
        [SPLIT_LOCAL] = "local",
        [SPLIT_INSTRUCTION] = "instruction",
    };
    static const char *const recolourings[] = {
        [RECOLOUR_HINT] = "hint",           [RECOLOUR_TRY] = "try",
        [RECOLOUR_SUCCEEDED] = "succeeded", [RECOLOUR_UNDONE] = "undone",
        [RECOLOUR_IMAGE] = "image",         [RECOLOUR_MFMA] = "mfma",
        [RECOLOUR_UNLOGGED] = "unlogged",
    };
    static const char *const passes[] = {
        [PASS_HOIST_SPILLS] = "hoist-spills",
        [PASS_REWRITE] = "rewrite",
        [PASS_COLOUR_SLOTS] = "colour-slots",
        [PASS_LOWER_SGPR_SPILLS] = "lower-sgpr-spills",
        [PASS_PREALLOCATE_WWM] = "preallocate-wwm",
        [PASS_LOWER_WWM_COPIES] = "lower-wwm-copies",
        [PASS_RESERVE_WWM] = "reserve-wwm",
        [PASS_UNSPILL] = "unspill",
        [PASS_ADOPT] = "adopt",
        [PASS_UNLOGGED] = "unlogged",
        [PASS_FINISH_BLOCK] = "finish-block",
    };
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
    static const char *const names[] = {
        [STAGE_NEW] = "new",         [STAGE_ASSIGN] = "assign", [STAGE_SPLIT] = "split",
        [STAGE_SPLIT2] = "split2",   [STAGE_SPILL] = "spill",   [STAGE_DONE] = "done",
        [STAGE_UNKNOWN] = "unknown",
    };
    return names[stage];
}

const char *fate_name(Fate fate)
{
    static const char *const names[] = {
        [FATE_WAITING] = "waiting",     [FATE_QUEUED] = "queued", [FATE_ASSIGNED] = "assigned",
        [FATE_REWRITTEN] = "rewritten", [FATE_SPLIT] = "split",   [FATE_SPILLED] = "spilled",
        [FATE_ERASED] = "erased",       [FATE_FAILED] = "failed", [FATE_SUPERSEDED] = "superseded",
    };
    return names[fate];
}

const char *role_name(InstrRole role)
{
    static const char *const names[] = {
        [ROLE_INPUT] = "input",
        [ROLE_SPLIT_COPY] = "split copy",
        [ROLE_REMAT] = "remat",
        [ROLE_STORE] = "store",
        [ROLE_RELOAD] = "reload",
        [ROLE_LANE_WRITE] = "lane write",
        [ROLE_LANE_READ] = "lane read",
        [ROLE_EXEC_BRACKET] = "exec bracket",
        [ROLE_PLACEHOLDER] = "placeholder",
    };
    return names[role];
}
