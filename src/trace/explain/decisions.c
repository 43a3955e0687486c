/* The trace as bare decisions, in the form that is compared with LLVM's own allocator. */
#include "mir/read/module.h"
#include "trace/explain.h"

/* Code that was read from a log has the log's numbers as its labels. */
static uint32_t number_of(const Trace *trace, Reg reg)
{
    bool by_label = trace->is_logged && function_input_kind(trace->fn) == INPUT_DUMP;
    return by_label ? function_vreg(trace->fn, reg)->label : vreg_index(reg);
}

/* What the fast allocator gives a register does not last, so it has a word of its own. */
static void add_assignments(Text *out, const Trace *trace, const Step *step, Effects effects)
{
    const char *verb = trace->is_fast && step->kind != STEP_PASS ? "lend" : "assign";
    FOR_EACH (effect, effects) {
        if (effect->kind == EFFECT_ASSIGNED)
            text_format(out, "%s %%%u %s\n", verb, number_of(trace, effect->reg),
                        phys_name(effect->phys).text);
        else if (effect->kind == EFFECT_UNASSIGNED)
            text_format(out, "unassign %%%u\n", number_of(trace, effect->reg));
    }
}

static void add_edit(Text *out, const Trace *trace, const Step *step, Effects effects)
{
    text_format(out, "%s %%%u", step_kind_name(step->kind), number_of(trace, step->reg));
    if (step->kind == STEP_SPLIT)
        text_format(out, " %s", step_variant_name(step));
    FOR_EACH (effect, effects)
        if (effect->kind == EFFECT_PRODUCT)
            text_format(out, " %%%u", number_of(trace, effect->reg));
    text_add(out, "\n");
}

void explain_decisions(Text *out, const Trace *trace)
{
    text_format(out, "function %s\n", trace->fn->name);
    for (StepId id = 1; id <= trace_last_step(trace); id++) {
        const Step *step = &trace->steps.items[id];
        if (step->kind == STEP_ROUND)
            text_format(out, "round %s\n", round_name(step->round));
        add_assignments(out, trace, step, step_effects(trace, id));
        if (step->kind == STEP_SPLIT || step->kind == STEP_SPILL)
            add_edit(out, trace, step, step_effects(trace, id));
        /* LLVM reports only a function's first failure. */
        if (step->kind == STEP_FAIL && id == trace->failures.items[0])
            text_add(out, "fail\n");
    }
}
