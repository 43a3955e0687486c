#include "trace/explain/telling.h"

enum {
    MOST_VICTIMS_IN_TITLE = 3
};

static const char *const round_titles[] = {
    [ROUND_SGPR] = "SGPR round",
    [ROUND_WWM] = "WWM round",
    [ROUND_VGPR] = "VGPR round",
};

static const char *const pass_titles[] = {
    [PASS_HOIST_SPILLS] = "merge and hoist spill stores",
    [PASS_REWRITE] = "rewrite to physical registers",
    [PASS_COLOUR_SLOTS] = "colour stack slots",
    [PASS_LOWER_SGPR_SPILLS] = "lower SGPR spills to lanes",
    [PASS_PREALLOCATE_WWM] = "pre-allocate whole-wave values",
    [PASS_LOWER_WWM_COPIES] = "lower whole-wave copies",
    [PASS_RESERVE_WWM] = "reserve the lane VGPRs",
    [PASS_UNSPILL] = "turn spill slots back into registers",
    [PASS_ADOPT] = "take the compiler's own code",
    [PASS_UNLOGGED] = "a pass that the log does not show",
    [PASS_FINISH_BLOCK] = "finish a block",
};

static void add_eviction_title(const Telling *t)
{
    Items victims = {.limit = MOST_VICTIMS_IN_TITLE};
    list_affected(&victims, t, EFFECT_UNASSIGNED);
    say(t, "%s evicts", name_of(t, t->step->reg).text);
    items_write(&victims, t->out, " ", "");
    say(t, " from %s", name_of(t, t->step->phys).text);
}

static void add_recolouring_title(const Telling *t)
{
    static const char *const openings[] = {
        [RECOLOUR_HINT] = "recolour",
        [RECOLOUR_TRY] = "last chance: force",
        [RECOLOUR_SUCCEEDED] = "room made for",
        [RECOLOUR_UNDONE] = "no room for",
        [RECOLOUR_IMAGE] = "move image address",
        [RECOLOUR_MFMA] = "move MFMA chain of",
        [RECOLOUR_UNLOGGED] = "move",
    };
    static const char *const prepositions[] = {
        [RECOLOUR_HINT] = "to",     [RECOLOUR_TRY] = "into", [RECOLOUR_SUCCEEDED] = "in",
        [RECOLOUR_UNDONE] = "in",   [RECOLOUR_IMAGE] = "to", [RECOLOUR_MFMA] = "to",
        [RECOLOUR_UNLOGGED] = "to",
    };
    const Step *step = t->step;
    if (!step->phys && (step->variant == RECOLOUR_IMAGE || step->variant == RECOLOUR_MFMA))
        say(t, "cannot ");
    say(t, "%s %s", openings[step->variant], name_of(t, step->reg).text);
    if (step->phys)
        say(t, " %s %s", prepositions[step->variant], name_of(t, step->phys).text);
}

void explain_title(Text *out, const Trace *trace, StepId step)
{
    Telling telling = telling_of(out, trace, step);
    const Telling *t = &telling;
    Word reg = name_of(t, t->step->reg);
    switch ((StepKind)t->step->kind) {
    case STEP_ROUND:
        text_add(out, round_titles[t->step->round]);
        break;
    case STEP_ASSIGN:
        say(t, "assign %s to %s", reg.text, name_of(t, t->step->phys).text);
        break;
    case STEP_EVICT:
        add_eviction_title(t);
        break;
    case STEP_REQUEUE:
        say(t, "requeue %s", reg.text);
        break;
    case STEP_SPLIT:
        say(t, "%s split of %s", step_variant_name(t->step), reg.text);
        break;
    case STEP_SPILL:
        say(t, "spill %s%s", reg.text, find_note(t, NOTE_SLOT) ? "" : " by remat");
        break;
    case STEP_RECOLOUR:
        add_recolouring_title(t);
        break;
    case STEP_RELOAD:
        say(t, "reload %s into %s", reg.text, name_of(t, t->step->phys).text);
        break;
    case STEP_FAIL:
        say(t, "out of registers for %s", reg.text);
        break;
    case STEP_PASS:
        text_add(out, pass_titles[t->step->variant]);
        break;
    default:
        text_add(out, "the input");
    }
    if (step_is_approximate(trace, step))
        text_add(out, " (approximate)");
}
