#include "views/control/stepping.h"

#include "views/control/reopen.h"
#include "views/control/selection.h"

bool timeline_is_of_passes(const Explorer *ex)
{
    return ex->replay->setup.treatment == TAKE_AS_IT_IS && snapshot_count(ex) > 1;
}

uint32_t timeline_last(const Explorer *ex)
{
    return timeline_is_of_passes(ex) ? snapshot_count(ex) - 1 : trace_last_step(ex->replay->trace);
}

uint32_t timeline_position(const Explorer *ex)
{
    return timeline_is_of_passes(ex) ? ex->replay->setup.snapshot : current_step(ex);
}

void timeline_go_to(Explorer *ex, uint32_t position)
{
    if (!timeline_is_of_passes(ex))
        seek_and_follow(ex, position);
    else if (position != timeline_position(ex))
        open_snapshot(ex, position);
}

static bool concerns_watched(const Explorer *ex, StepId step)
{
    const Replay *replay = ex->replay;
    if (!ex->watched ||
        replay_descends_from(replay, replay->trace->steps.items[step].reg, ex->watched))
        return true;
    Effects effects = step_effects(replay->trace, step);
    FOR_EACH (effect, effects)
        if (replay_descends_from(replay, effect->reg, ex->watched))
            return true;
    return false;
}

static bool stops_at(const Explorer *ex, uint32_t position, StepKinds kinds)
{
    if (timeline_is_of_passes(ex))
        return kinds & KIND_BIT(STEP_PASS);
    return (kinds & KIND_BIT(ex->replay->trace->steps.items[position].kind)) &&
           concerns_watched(ex, position);
}

bool step_to_next(Explorer *ex, int direction, StepKinds kinds, const char *what)
{
    uint32_t from = timeline_position(ex);
    /* Stepping back from 0 wraps round, and so also ends the loop. */
    for (uint32_t at = from + (uint32_t)direction; at <= timeline_last(ex);
         at += (uint32_t)direction) {
        if (stops_at(ex, at, kinds)) {
            timeline_go_to(ex, at);
            return timeline_position(ex) != from;
        }
    }
    notify(ex, STYLE_TEXT, "There is no %s %s%s.", direction > 0 ? "later" : "earlier", what,
           ex->watched ? " for the watched register; w stops watching" : "");
    return false;
}

void step_to_end(Explorer *ex, int direction)
{
    timeline_go_to(ex, direction > 0 ? timeline_last(ex) : 0);
}

void toggle_watch(Explorer *ex)
{
    if (ex->watched) {
        ex->watched = REG_NONE;
        notify(ex, STYLE_TEXT, "Stepping stops at every step again.");
    } else if (reg_is_virtual(ex->selection.reg)) {
        ex->watched = ex->selection.reg;
        notify(ex, STYLE_TEXT, "Stepping now stops only for %s and its pieces.",
               reg_name(ex->replay->fn, ex->watched).text);
    } else {
        notify(ex, STYLE_TEXT,
               "Select a virtual register first: l picks one from the instruction.");
    }
}
