/* A step in one sentence, for someone who has not met a register allocator before. It gives a
 * reason only where the notes have one. */
#include "trace/explain/telling.h"

enum {
    MOST_NAMED = 3
};

static void add_affected(const Telling *t, EffectKind kind, const char *before, const char *after)
{
    Items list = {.limit = MOST_NAMED};
    list_affected(&list, t, kind);
    items_write(&list, t->out, before, after);
}

static void tell_round(const Telling *t)
{
    static const char *const sentences[ROUND_COUNT] = {
        [ROUND_NONE] = "The values now get their registers",
        [ROUND_SGPR] = "First the values that all threads share get their registers",
        [ROUND_WWM] = "Now the shared values that did not fit get a vector register to wait in",
        [ROUND_VGPR] = "Now the values that differ from thread to thread get their registers",
    };
    say(t, "%s", sentences[t->step->round]);
}

static void tell_assignment(const Telling *t)
{
    Word reg = name_of(t, t->step->reg);
    const Note *scan = find_note(t, NOTE_SCAN);
    say(t, "%s goes into %s", reg.text, name_of(t, t->step->phys).text);
    if (t->step[-1].kind == STEP_EVICT && t->step[-1].reg == t->step->reg)
        say(t, ", which has just been cleared for it");
    else if (!scan && find_note(t, NOTE_HINT))
        say(t, ", because being there saves a copy");
    else if (scan)
        say(t, ", the first register that is free for as long as %s is needed", reg.text);
    else
        say(t, ", which is free for as long as %s is needed", reg.text);
}

static void tell_eviction(const Telling *t)
{
    static const char *const reasons[] = {
        [GROUNDS_LIGHTER] = "is used more often for the time that it is live",
        [GROUNDS_HINT] = "saves a copy by being there",
        [GROUNDS_URGENT] = "cannot wait in memory",
    };
    const Note *victim = find_note(t, NOTE_VICTIM);
    say(t, "%s takes %s", name_of(t, t->step->reg).text, name_of(t, t->step->phys).text);
    add_affected(t, EFFECT_UNASSIGNED, " away from ", "");
    if (!victim)
        return;
    bool one_reason = true;
    FOR_NOTES (note, t, NOTE_VICTIM)
        one_reason &= note->victim.grounds == victim->victim.grounds;
    if (one_reason && victim->victim.grounds <= GROUNDS_URGENT)
        say(t, ", because %s %s", name_of(t, t->step->reg).text, reasons[victim->victim.grounds]);
}

static void tell_requeue(const Telling *t)
{
    say(t, "No register is free for %s, so it waits until the other values have theirs",
        name_of(t, t->step->reg).text);
}

static void tell_split(const Telling *t)
{
    const Note *budget = find_note(t, NOTE_REGION_BUDGET);
    bool by_choice =
        t->step->variant == SPLIT_REGION && budget &&
        (budget->budget.kind == BUDGET_HINT || budget->budget.kind == BUDGET_CALLEE_SAVED);
    say(t, "%s %s, so it is cut into shorter pieces", name_of(t, t->step->reg).text,
        by_choice ? "cannot stay in the register that suits it best"
                  : "fits in no register for the whole of its life");
    add_affected(t, EFFECT_PRODUCT, " (", ")");
}

static void tell_spill(const Telling *t)
{
    const Note *stored = find_note(t, NOTE_SLOT);
    say(t, "%s gets no register, so ", name_of(t, t->step->reg).text);
    if (!stored)
        say(t, "it is computed again wherever it is needed");
    else
        say(t, "it waits in %s and is fetched when it is needed",
            t->step->round == ROUND_SGPR ? "a corner of a vector register" : "memory");
}

static void tell_recolouring(const Telling *t)
{
    Word reg = name_of(t, t->step->reg);
    Word phys = name_of(t, t->step->phys);
    if (!t->step->phys)
        say(t, "No better register is free for %s, so it stays where it is", reg.text);
    else if (t->step->variant == RECOLOUR_HINT)
        say(t, "%s moves to %s, to be with a value that it is copied to or from", reg.text,
            phys.text);
    else if (t->step->variant == RECOLOUR_TRY)
        say(t, "%s takes %s by force, and what was there must find room elsewhere", reg.text,
            phys.text);
    else if (t->step->variant == RECOLOUR_SUCCEEDED)
        say(t, "The others found room, so %s can have %s", reg.text, phys.text);
    else if (t->step->variant == RECOLOUR_UNDONE)
        say(t, "The others found no room, so %s gives %s back", reg.text, phys.text);
    else if (t->step->variant == RECOLOUR_UNLOGGED)
        say(t, "%s moves to %s", reg.text, phys.text);
    else
        say(t, "%s moves to %s, which suits the instruction that uses it", reg.text, phys.text);
}

static void tell_reload(const Telling *t)
{
    say(t, "%s is needed for something else here, so %s is fetched from memory afterwards",
        name_of(t, t->step->phys).text, name_of(t, t->step->reg).text);
}

static void tell_failure(const Telling *t)
{
    say(t, "No register is left for %s, and it cannot do without one, so the compile fails",
        name_of(t, t->step->reg).text);
}

static void tell_pass(const Telling *t)
{
    static const char *const sentences[] = {
        [PASS_HOIST_SPILLS] = "Work that the spills have made needless is tidied away",
        [PASS_REWRITE] = "The code now names the registers that its values were given",
        [PASS_COLOUR_SLOTS] =
            "Spilled values share a place wherever they are never needed together",
        [PASS_LOWER_SGPR_SPILLS] = "Shared values that must be put aside go to vector registers",
        [PASS_PREALLOCATE_WWM] = "Values that idle threads compute too get registers of their own",
        [PASS_LOWER_WWM_COPIES] = "Copies that must include idle threads now switch them on first",
        [PASS_RESERVE_WWM] = "The vector registers in which shared values wait are set aside",
        [PASS_UNSPILL] = "A register has come free, so a value need not wait in memory after all",
        [PASS_ADOPT] = "From here on the code is the compiler's own",
        [PASS_UNLOGGED] = "The compiler changes the code in a way that its log does not explain",
        [PASS_FINISH_BLOCK] = "Values that come from other blocks are fetched from memory",
    };
    if (t->step->variant == PASS_REWRITE && t->step->round != ROUND_VGPR)
        say(t, "The values of this round now keep their registers for good");
    else
        say(t, "%s", sentences[t->step->variant]);
}

static void tell_input(const Telling *t)
{
    say(t, trace_last_step(t->trace) ? "This is the code before its values are given registers"
                                     : "This is the code as it was read");
}

void tell_plainly(const Telling *t)
{
    static void (*const tellers[STEP_KIND_COUNT])(const Telling *) = {
        [STEP_INPUT] = tell_input,       [STEP_ROUND] = tell_round,
        [STEP_ASSIGN] = tell_assignment, [STEP_EVICT] = tell_eviction,
        [STEP_REQUEUE] = tell_requeue,   [STEP_SPLIT] = tell_split,
        [STEP_SPILL] = tell_spill,       [STEP_RECOLOUR] = tell_recolouring,
        [STEP_FAIL] = tell_failure,      [STEP_PASS] = tell_pass,
        [STEP_RELOAD] = tell_reload,
    };
    tellers[t->step->kind](t);
    say(t, ".\n");
}
