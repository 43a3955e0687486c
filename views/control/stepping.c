#include "views/control/stepping.h"

#include "views/control/predict.h"
#include "views/control/reopen.h"
#include "views/control/selection.h"

void timeline_go_to(Explorer *ex, uint32_t position)
{
    if (!timeline_is_of_passes(ex->scene.replay))
        seek_and_follow(ex, position);
    else if (position != timeline_position(ex->scene.replay))
        open_snapshot(ex, position);
}

static bool concerns_watched(const Explorer *ex, StepId step)
{
    const Replay *replay = ex->scene.replay;
    if (!ex->scene.watched ||
        replay_descends_from(replay, replay->trace->steps.items[step].reg, ex->scene.watched))
        return true;
    Effects effects = step_effects(replay->trace, step);
    FOR_EACH (effect, effects)
        if (replay_descends_from(replay, effect->reg, ex->scene.watched))
            return true;
    return false;
}

static bool stops_at(const Explorer *ex, uint32_t position, StepKinds kinds)
{
    if (timeline_is_of_passes(ex->scene.replay))
        return kinds & KIND_BIT(STEP_PASS);
    return (kinds & KIND_BIT(ex->scene.replay->trace->steps.items[position].kind)) &&
           concerns_watched(ex, position);
}

bool step_to_next(Explorer *ex, int direction, StepKinds kinds, const char *what)
{
    uint32_t from = timeline_position(ex->scene.replay);
    /* Stepping back from 0 wraps round, and so also ends the loop. */
    for (uint32_t at = from + (uint32_t)direction; at <= timeline_last(ex->scene.replay);
         at += (uint32_t)direction) {
        if (stops_at(ex, at, kinds)) {
            if (direction > 0 && !timeline_is_of_passes(ex->scene.replay) && predict_asks(ex, at))
                return false;
            timeline_go_to(ex, at);
            return timeline_position(ex->scene.replay) != from;
        }
    }
    notify(ex, STYLE_TEXT, "There is no %s %s%s.", direction > 0 ? "later" : "earlier", what,
           ex->scene.watched ? " for the watched register; w stops watching" : "");
    return false;
}

void step_to_end(Explorer *ex, int direction)
{
    timeline_go_to(ex, direction > 0 ? timeline_last(ex->scene.replay) : 0);
}

void toggle_watch(Explorer *ex)
{
    if (ex->scene.watched) {
        ex->scene.watched = REG_NONE;
        notify(ex, STYLE_TEXT, "Stepping stops at every step again.");
    } else if (reg_is_virtual(ex->scene.selection.reg)) {
        ex->scene.watched = ex->scene.selection.reg;
        notify(ex, STYLE_TEXT, "Stepping now stops only for %s and its pieces.",
               reg_name(ex->scene.replay->fn, ex->scene.watched).text);
    } else {
        notify(ex, STYLE_TEXT,
               "Select a virtual register first: l picks one from the instruction.");
    }
}
