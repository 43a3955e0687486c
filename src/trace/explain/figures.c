/* A step's figures as tables: the values that it is about, and the costs that it compared. */
#include "trace/explain/telling.h"

#include <math.h>

enum {
    MOST_OF_A_KIND = 4
};

static void add_value(const Telling *t, Reg reg, const char *part, float weight, Reg phys)
{
    say(t, "%s\t%s\t%s\t%s\n", name_of(t, reg).text, part,
        isinf(weight) ? "infinite" : figure(weight).text, phys ? name_of(t, phys).text : "");
}

static void add_remainder(const Telling *t, uint32_t count)
{
    if (count > MOST_OF_A_KIND)
        say(t, "\t%u more\n", count - MOST_OF_A_KIND);
}

static void tabulate_values(const Telling *t)
{
    static const char *const parts[STEP_KIND_COUNT] = {
        [STEP_ASSIGN] = "placed", [STEP_EVICT] = "evicts",  [STEP_REQUEUE] = "waits",
        [STEP_SPLIT] = "split",   [STEP_SPILL] = "spilled", [STEP_RECOLOUR] = "moves",
        [STEP_FAIL] = "fails"};
    const Step *step = t->step;
    if (!step->reg || !parts[step->kind])
        return;
    say(t, "value\trole\tweight\tin\n");
    add_value(t, step->reg, parts[step->kind], step->weight, step->phys);
    uint32_t count = 0;
    FOR_NOTES (note, t, NOTE_VICTIM)
        if (count++ < MOST_OF_A_KIND)
            add_value(t, note->victim.reg, "evicted", note->victim.weight, REG_NONE);
    FOR_EACH (effect, t->effects)
        if (step->kind == STEP_SPLIT && effect->kind == EFFECT_PRODUCT && count++ < MOST_OF_A_KIND)
            add_value(t, effect->reg, "piece", function_vreg(t->fn, effect->reg)->weight, REG_NONE);
    add_remainder(t, count);
    FOR_NOTES (note, t, NOTE_REFUSAL)
        if (note->refusal.occupant && note->refusal.reason == REFUSAL_HEAVIER)
            add_value(t, note->refusal.occupant, "stays", note->refusal.weight, note->refusal.phys);
}

static void tabulate_region(const Telling *t)
{
    const Note *budget = find_note(t, NOTE_REGION_BUDGET);
    const Note *winner = find_note(t, NOTE_REGION_WINNER);
    if (t->step->kind == STEP_SPLIT && budget && winner && winner > budget && winner->winner.phys)
        say(t, "\nregion in\tcost\tto beat\n%s\t%s\t%s\n", name_of(t, winner->winner.phys).text,
            figure(winner->winner.cost).text,
            budget->budget.kind == BUDGET_COMPACT || isinf(budget->budget.cost)
                ? "nothing"
                : figure(budget->budget.cost).text);
}

void explain_figures(Text *out, const Trace *trace)
{
    Telling telling = telling_of(out, trace, trace->position);
    const Telling *t = &telling;
    tabulate_values(t);
    tabulate_region(t);
    FOR_NOTES (note, t, NOTE_HINT_MOVE)
        say(t, "\ncopies cost\tafter\n%s\t%s\n", figure(note->hint_move.cost_before).text,
            figure(note->hint_move.cost_after).text);
    if (t->step->kind != STEP_SPILL)
        return;
    SpillCode code = spill_step_code(trace, t->id);
    if (code.stores + code.reloads + code.remats)
        say(t, "\nstores\treloads\tremats\tcost\n%u\t%u\t%u\t%s\n", code.stores, code.reloads,
            code.remats, figure(code.cost).text);
}
