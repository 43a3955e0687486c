/* Evictions, and the reasons against those that did not happen. */
#include "trace/explain/telling.h"

#include <math.h>

static void add_victims(const Telling *t, Grounds grounds, const char *before, const char *after)
{
    Items victims = {0};
    FOR_NOTES (note, t, NOTE_VICTIM)
        if (note->victim.grounds == grounds)
            items_add(&victims, "%s (%s)", name_of(t, note->victim.reg).text,
                      weight_words(note->victim.weight).text);
    items_write(&victims, t->out, before, after);
}

void tell_eviction_reason(const Telling *t)
{
    const Note *note = find_note(t, NOTE_SCAN);
    Reg free = note ? note->scan.free : REG_NONE;
    Word reg = name_of(t, t->step->reg);
    Word weight = weight_words(t->step->weight);
    Word phys = name_of(t, t->step->phys);
    if (!free)
        say(t, "No register is free, so %s (%s) clears %s.", reg.text, weight.text, phys.text);
    else if (find_note(t, NOTE_CALLEE_SAVED))
        say(t, "%s (%s) clears %s, to leave the callee-saved %s unused.", reg.text, weight.text,
            phys.text, name_of(t, free).text);
    else
        say(t, "%s is free, but %s (%s) clears its hint %s, where a copy can be deleted.",
            name_of(t, free).text, reg.text, weight.text, phys.text);
    add_victims(t, GROUNDS_LIGHTER, " It outweighs ", ".");
    add_victims(t, GROUNDS_HINT, " For a hint it need not outweigh ",
                ", which can still be split and loses no hint of its own.");
    add_victims(t, GROUNDS_URGENT, " It cannot be spilled, so it goes before ", ".");
    say(t, "\n");
}

static void tell_eviction_cost(const Telling *t, const EvictionNote *eviction)
{
    Word phys = name_of(t, t->step->phys);
    if (eviction->is_hint)
        say(t, "%s is a hint, so the search stopped there. Clearing it ", phys.text);
    else
        say(t, "Of the registers that could be cleared, %s costs least: it ", phys.text);
    if (eviction->broken_hints)
        say(t, "breaks hints worth %u", eviction->broken_hints);
    else
        say(t, "breaks no hint");
    say(t, ", and its heaviest victim %s %s.\n", isinf(eviction->heaviest) ? "is" : "has",
        weight_words(eviction->heaviest).text);
}

void tell_cascade(const Telling *t)
{
    const Note *summary = find_note(t, NOTE_EVICTION);
    if (!summary)
        return;
    const EvictionNote *eviction = &summary->eviction;
    tell_eviction_cost(t, eviction);
    Items victims = {0};
    FOR_NOTES (note, t, NOTE_VICTIM)
        items_add(&victims, "%s (cascade %u)", name_of(t, note->victim.reg).text,
                  note->victim.cascade);
    bool several = victims.count > 1;
    items_write(&victims, t->out, "", several ? " go" : " goes");
    say(t,
        " back to the queue with the evictor's cascade, %u. A register may evict only lower "
        "cascades, so this cannot be reversed.\n",
        eviction->cascade);
}

static void add_example(const Telling *t, const RefusalNote *refusal)
{
    const char *one_of_many = isinf(refusal->weight) ? "such as " : "the lightest is ";
    say(t, " (%s%s in %s, %s", refusal->count > 1 ? one_of_many : "",
        name_of(t, refusal->occupant).text, name_of(t, refusal->phys).text,
        weight_words(refusal->weight).text);
    uint32_t own = function_vreg(t->fn, t->step->reg)->cascade;
    if (refusal->reason == REFUSAL_CASCADE)
        say(t, ", cascade %u against %u", refusal->cascade, own);
    say(t, ")");
}

static void add_refusal(const Telling *t, const RefusalNote *refusal)
{
    static const char *const reasons[REFUSAL_COUNT] = {
        [REFUSAL_HEAVIER] = "the occupant is at least as heavy",
        [REFUSAL_CASCADE] = "the occupant's cascade is not lower",
        [REFUSAL_DONE] = "the occupant comes from a spill and cannot give way",
        [REFUSAL_PINNED] = "the occupant is pinned by the recolouring under way",
        [REFUSAL_IMMOVABLE] =
            "the occupant also lies within one block, and has no other free register",
        [REFUSAL_DEARER] = "the occupant would lose its own hint, or is too heavy",
        [REFUSAL_CROWDED] = "ten or more values are in the way",
        [REFUSAL_FIXED] = "a call or the code's own use is in the way",
    };
    const char *reason = reasons[refusal->reason];
    if (refusal->reason == REFUSAL_DEARER && t->step->kind == STEP_EVICT)
        reason = "evicting would cost no less";
    if (refusal->count == 1 && !refusal->occupant)
        say(t, "In %s %s", name_of(t, refusal->phys).text, reason);
    else
        say(t, "In %s %s", counted(refusal->count, "register", "registers").text, reason);
    if (refusal->occupant)
        add_example(t, refusal);
    if (refusal->reason == REFUSAL_IMMOVABLE && t->step->kind == STEP_EVICT)
        say(t, ", which counts against all but the first register that can be cleared");
    say(t, ".");
}

void tell_refusals(const Telling *t)
{
    if (!find_note(t, NOTE_REFUSAL))
        return;
    say(t, t->step->kind == STEP_EVICT ? "Why not another?" : "Why not evict?");
    FOR_NOTES (note, t, NOTE_REFUSAL) {
        say(t, " ");
        add_refusal(t, &note->refusal);
    }
    say(t, "\n");
}
