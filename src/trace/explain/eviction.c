/* Evictions, and the reasons against those that did not happen. */
#include "trace/explain/telling.h"

#include <math.h>

static void add_victims(const Telling *t, Grounds grounds, const char *before, const char *after)
{
    Items victims = {0};
    FOR_NOTES (victim, t, NOTE_VICTIM)
        if (victim->detail == grounds)
            items_add(&victims, "%s (%s)", name_of(t, victim->reg).text,
                      weight_words(victim->amount).text);
    items_write(&victims, t->out, before, after);
}

void tell_eviction_reason(const Telling *t)
{
    const Note *scan = find_note(t, NOTE_SCAN);
    Word reg = name_of(t, t->step->reg);
    Word weight = weight_words(t->step->weight);
    Word phys = name_of(t, t->step->phys);
    if (!scan || !scan->phys)
        say(t, "No register is free, so %s (%s) clears %s.", reg.text, weight.text, phys.text);
    else if (find_note(t, NOTE_CALLEE_SAVED))
        say(t, "%s (%s) clears %s, to leave the callee-saved %s unused.", reg.text, weight.text,
            phys.text, name_of(t, scan->phys).text);
    else
        say(t, "%s is free, but %s (%s) clears its hint %s, where a copy can be deleted.",
            name_of(t, scan->phys).text, reg.text, weight.text, phys.text);
    add_victims(t, GROUNDS_LIGHTER, " It outweighs ", ".");
    add_victims(t, GROUNDS_HINT, " For a hint it need not outweigh ",
                ", which can still be split and loses no hint of its own.");
    add_victims(t, GROUNDS_URGENT, " It cannot be spilled, so it goes before ", ".");
    say(t, "\n");
}

static void tell_eviction_cost(const Telling *t, const Note *eviction)
{
    Word phys = name_of(t, t->step->phys);
    if (eviction->detail)
        say(t, "%s is a hint, so the search stopped there. Clearing it ", phys.text);
    else
        say(t, "Of the registers that could be cleared, %s costs least: it ", phys.text);
    if (eviction->reg)
        say(t, "breaks hints worth %u", eviction->reg);
    else
        say(t, "breaks no hint");
    say(t, ", and its heaviest victim %s %s.\n", isinf(eviction->amount) ? "is" : "has",
        weight_words(eviction->amount).text);
}

void tell_cascade(const Telling *t)
{
    const Note *eviction = find_note(t, NOTE_EVICTION);
    if (!eviction)
        return;
    tell_eviction_cost(t, eviction);
    Items victims = {0};
    FOR_NOTES (victim, t, NOTE_VICTIM)
        items_add(&victims, "%s (cascade %u)", name_of(t, victim->reg).text, victim->count);
    bool several = victims.count > 1;
    items_write(&victims, t->out, "", several ? " go" : " goes");
    say(t,
        " back to the queue with the evictor's cascade, %u. A register may evict only lower "
        "cascades, so this cannot be reversed.\n",
        eviction->count);
}

static void add_example(const Telling *t, const Note *refusal)
{
    const char *one_of_many = isinf(refusal->amount) ? "such as " : "the lightest is ";
    say(t, " (%s%s in %s, %s", refusal->count > 1 ? one_of_many : "", name_of(t, refusal->reg).text,
        name_of(t, refusal->phys).text, weight_words(refusal->amount).text);
    uint32_t own = function_vreg(t->fn, t->step->reg)->cascade;
    if (refusal->detail == REFUSAL_CASCADE)
        say(t, ", cascade %.0f against %u", refusal->limit, own);
    say(t, ")");
}

static void add_refusal(const Telling *t, const Note *refusal)
{
    static const char *const reasons[REFUSAL_COUNT] = {
        [REFUSAL_HEAVIER] = "the occupant is at least as heavy",
        [REFUSAL_CASCADE] = "the occupant's cascade is not lower",
        [REFUSAL_DONE] = "the occupant comes from a spill and cannot give way",
        [REFUSAL_PINNED] = "the occupant is pinned by the recolouring under way",
        [REFUSAL_IMMOVABLE] = "the occupant is local too, and has no other free register",
        [REFUSAL_DEARER] = "the occupant would lose its own hint, or is too heavy",
        [REFUSAL_CROWDED] = "ten or more values are in the way",
        [REFUSAL_FIXED] = "a call or the code's own use is in the way",
    };
    const char *reason = reasons[refusal->detail];
    if (refusal->detail == REFUSAL_DEARER && t->step->kind == STEP_EVICT)
        reason = "evicting would cost no less";
    if (refusal->count == 1 && !refusal->reg)
        say(t, "In %s %s", name_of(t, refusal->phys).text, reason);
    else
        say(t, "In %s %s", counted(refusal->count, "register", "registers").text, reason);
    if (refusal->reg)
        add_example(t, refusal);
    say(t, ".");
}

void tell_refusals(const Telling *t)
{
    if (!find_note(t, NOTE_REFUSAL))
        return;
    say(t, t->step->kind == STEP_EVICT ? "Why not another?" : "Why not evict?");
    FOR_NOTES (refusal, t, NOTE_REFUSAL) {
        say(t, " ");
        add_refusal(t, refusal);
    }
    say(t, "\n");
}
