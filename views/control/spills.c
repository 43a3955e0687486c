#include "views/control/spills.h"

#include "analysis/resource_counts.h"
#include "trace/explain.h"
#include "views/control/focus.h"
#include "views/control/reopen.h"
#include "views/control/selection.h"

static const Instr *worst_point(const Replay *replay)
{
    const SpillReport *report = replay->source.report;
    const Instr *worst = report->blames.count && report->blames.items[0].is_scalar
                             ? report->scalars.at
                             : report->vectors.at;
    if (worst)
        FOR_INSTRS (instr, replay->fn->blocks.items[worst->block->index])
            if (instr->id == worst->id)
                return instr;
    return NULL;
}

void greet(Explorer *ex)
{
    const Replay *replay = ex->scene.replay;
    raise_pane(ex, PANE_REGISTERS);
    if (!replay_is_kernel(replay) || !replay->source.report->blames.count)
        return;
    if (worst_point(replay))
        select_instr(ex, worst_point(replay));
    if (replay->source.report->blames.items[0].is_scalar)
        select_bank(ex, BANK_SGPR);
    ex->scene.by_cost = true;
    focus_pane(ex, PANE_SPILLS);
}

void open_spilling_function(Explorer *ex)
{
    const Replay *replay = ex->scene.replay;
    const Build *build = replay->setup.build;
    /* Any function that calls another saves a few SGPRs, so those count only in a kernel. */
    bool has_spills = function_is_entry(replay->fn) ? resources_have_spills(&replay->resources)
                                                    : replay->resources.vgpr_spills != 0;
    if (!build->stated ||
        (has_spills && !module_is_unused_copy(build->module, replay->setup.function)))
        return;
    uint32_t best = 0;
    uint64_t most = 0;
    for (uint32_t i = 0; i < module_function_count(build->module); i++) {
        StatedResources stated;
        if (!stated_find(build->stated, module_function_name(build->module, i), NULL, &stated) ||
            stated.vgpr_spills == FIGURE_UNKNOWN || stated.sgpr_spills == FIGURE_UNKNOWN)
            continue;
        uint64_t spills = (uint64_t)stated.vgpr_spills << 32 | stated.sgpr_spills;
        best = spills > most ? i : best;
        most = spills > most ? spills : most;
    }
    if (most && best != replay->setup.function)
        open_function(ex, best);
}

void leave_summary(Explorer *ex)
{
    if (ex->desk.focus == PANE_SPILLS)
        focus_pane(ex, PANE_CODE);
    ex->desk.raised[PANE_SPILLS] = 0;
}

void go_to_blame(Explorer *ex, uint32_t index)
{
    const Replay *replay = ex->scene.replay;
    const Instr *instr = replay->source.report->blames.items[index].costliest->instr;
    seek_and_follow(ex, instr->step ? instr->step : trace_last_step(replay->trace));
    if (instr->block)
        select_instr(ex, instr);
    leave_summary(ex);
    raise_pane(ex, PANE_STEP);
    if (replay_instr_place(replay, instr).line)
        focus_pane(ex, PANE_SOURCE);
}

typedef struct {
    StepId step;
    bool is_scalar;
    double cost;
} RankedSpill;

/* A scalar spill goes only to a lane, so it is cheaper than any vector one. */
static int compare_spills(const void *left, const void *right)
{
    const RankedSpill *a = left;
    const RankedSpill *b = right;
    if (a->is_scalar != b->is_scalar)
        return COMPARE(a->is_scalar, b->is_scalar);
    return a->cost != b->cost ? COMPARE(b->cost, a->cost) : COMPARE(a->step, b->step);
}

void step_by_cost(Explorer *ex, int direction)
{
    const Trace *trace = ex->scene.replay->trace;
    VEC(RankedSpill) spills = {0};
    for (StepId id = 1; id < trace->steps.count; id++)
        if (trace->steps.items[id].kind == STEP_SPILL)
            vec_push(spills, (RankedSpill){id, trace->steps.items[id].round == ROUND_SGPR,
                                           spill_step_code(trace, id).cost});
    vec_sort(spills, compare_spills);
    int64_t rank = 0;
    FOR_EACH (spill, spills)
        rank = spill->step == trace->position ? spill - spills.items + direction : rank;
    if (rank >= 0 && rank < spills.count) {
        seek_and_follow(ex, spills.items[rank].step);
        notify(ex, STYLE_TEXT, "Spill %u of %u by cost; `$` makes `s` go by step.",
               (unsigned)rank + 1, spills.count);
    } else {
        notify(ex, STYLE_TEXT, "There is no %sspill.",
               !spills.count   ? ""
               : direction > 0 ? "cheaper "
                               : "costlier ");
    }
    vec_free(spills);
}

void toggle_by_cost(Explorer *ex)
{
    ex->scene.by_cost = !ex->scene.by_cost;
    notify(ex, STYLE_TEXT, "`s` goes %s.",
           ex->scene.by_cost ? "to the costliest spill, and then to each cheaper one"
                             : "to the spills in the order of the steps");
}

bool require_lines(Explorer *ex)
{
    if (!replay_has_lines(ex->scene.replay))
        notify(ex, STYLE_TEXT, "There are no line tables; compile with -gline-tables-only.");
    return replay_has_lines(ex->scene.replay);
}

void toggle_by_line(Explorer *ex)
{
    if (!require_lines(ex))
        return;
    ex->scene.by_register = !ex->scene.by_register;
    ex->scene.selection.candidate = REG_NONE;
    ex->scene.epoch++;
    ex->scene.version++;
    notify(ex, STYLE_TEXT, "The map and the live list go by %s.",
           ex->scene.by_register ? "register" : "source line");
}

void show_debug_code(Explorer *ex, bool shown)
{
    ex->scene.shows_debug = shown;
    replay_show_debug(ex->scene.replay, shown);
    if (ex->scene.rival)
        replay_show_debug(ex->scene.rival, shown);
    ex->scene.epoch++;
    select_row(ex, selected_row(ex));
}
