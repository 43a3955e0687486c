/* The trace as bare decisions, in the form that is compared with LLVM's own allocator. */
#include "trace/explain.h"

static void add_assignments(Text *out, Effects effects)
{
    FOR_EACH (effect, effects) {
        if (effect->kind == EFFECT_ASSIGNED)
            text_format(out, "assign %%%u %s\n", vreg_index(effect->reg),
                        phys_name(effect->phys).text);
        else if (effect->kind == EFFECT_UNASSIGNED)
            text_format(out, "unassign %%%u\n", vreg_index(effect->reg));
    }
}

static void add_edit(Text *out, const Step *step, Effects effects)
{
    text_format(out, "%s %%%u", step_kind_name(step->kind), vreg_index(step->reg));
    if (step->kind == STEP_SPLIT)
        text_format(out, " %s", step_variant_name(step));
    FOR_EACH (effect, effects)
        if (effect->kind == EFFECT_PRODUCT)
            text_format(out, " %%%u", vreg_index(effect->reg));
    text_add(out, "\n");
}

void explain_decisions(Text *out, const Trace *trace)
{
    text_format(out, "function %s\n", trace->fn->name);
    for (StepId id = 1; id <= trace_last_step(trace); id++) {
        const Step *step = &trace->steps.items[id];
        if (step->kind == STEP_ROUND)
            text_format(out, "round %s\n", round_name(step->round));
        add_assignments(out, step_effects(trace, id));
        if (step->kind == STEP_SPLIT || step->kind == STEP_SPILL)
            add_edit(out, step, step_effects(trace, id));
        /* LLVM reports only a function's first failure. */
        if (step->kind == STEP_FAIL && id == trace->failures.items[0])
            text_add(out, "fail\n");
    }
}
