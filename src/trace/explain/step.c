/* A step's explanation: first what was decided and why, then what it did, then what was tried
 * before it, and last the register's place in the queue. */
#include "trace/explain/telling.h"

static void tell_input(const Telling *t)
{
    uint32_t last = trace_last_step(t->trace);
    if (!last) {
        say(t, "This is the function as it was read. It has not been allocated.\n");
        return;
    }
    uint32_t counts[STEP_KIND_COUNT] = {0};
    FOR_EACH (step, t->trace->steps)
        counts[step->kind]++;
    say(t, "No value is assigned yet. The %u steps ahead have %s, %s, %s and %s.\n", last,
        counted(counts[STEP_ASSIGN], "assignment", "assignments").text,
        counted(counts[STEP_EVICT], "eviction", "evictions").text,
        counted(counts[STEP_SPLIT], "split", "splits").text,
        counted(counts[STEP_SPILL], "spill", "spills").text);
    if (trace_ran_out(t->trace))
        say(t, "The registers run out at step %u.\n", t->trace->failures.items[0]);
}

static void tell_round_reason(const Telling *t)
{
    static const char *const purposes[] = {
        [ROUND_SGPR] = "Scalar registers go first, because spilling them takes VGPR lanes.",
        [ROUND_WWM] = "This round is for the VGPRs whose lanes carry spilled SGPRs.",
        [ROUND_VGPR] = "The last round is for all other vector registers.",
    };
    say(t, "%s\n", purposes[t->step->round]);
}

static void tell_requeue_reason(const Telling *t)
{
    say(t,
        "No register is free for %s (%s), and it may not evict anyone. It goes to the back of the "
        "queue, to be split once the others are placed and the gaps between them are known.\n",
        name_of(t, t->step->reg).text, weight_words(t->step->weight).text);
}

static void tell_hint_move(const Telling *t, const HintMoveNote *move)
{
    say(t, "%s moves from %s to join %s in %s, since copies link the two. ",
        name_of(t, t->step->reg).text, name_of(t, move->from).text, name_of(t, move->partner).text,
        name_of(t, t->step->phys).text);
    if (move->cost_after < move->cost_before)
        say(t, "The cost of its copies falls from %s to %s.\n", figure(move->cost_before).text,
            figure(move->cost_after).text);
    else
        say(t, "Its copies cost %s either way, and a tie is enough.\n",
            figure(move->cost_after).text);
}

static void tell_recolouring_reason(const Telling *t)
{
    Word reg = name_of(t, t->step->reg);
    Word phys = name_of(t, t->step->phys);
    Items others = {0};
    if (find_note(t, NOTE_HINT_MOVE)) {
        tell_hint_move(t, &find_note(t, NOTE_HINT_MOVE)->hint_move);
    } else if (t->step->variant == RECOLOUR_TRY) {
        say(t, "%s can be neither split nor spilled, so it takes %s by force.", reg.text,
            phys.text);
        list_affected(&others, t, EFFECT_UNASSIGNED);
        items_write(&others, t->out, " That stands only if ", " can be placed elsewhere.");
        say(t, "\n");
    } else if (t->step->variant == RECOLOUR_SUCCEEDED) {
        say(t, "All that %s displaced from %s has found another place.\n", reg.text, phys.text);
    } else if (t->step->variant == RECOLOUR_UNDONE) {
        say(t, "Something that %s displaced from %s found no other place, so the try is undone.",
            reg.text, phys.text);
        list_affected(&others, t, EFFECT_ASSIGNED);
        items_write(&others, t->out, " That puts back ", ".");
        say(t, "\n");
    }
}

void tell_reason(const Telling *t)
{
    static void (*const tellers[STEP_KIND_COUNT])(const Telling *) = {
        [STEP_INPUT] = tell_input,
        [STEP_ROUND] = tell_round_reason,
        [STEP_ASSIGN] = tell_assignment_reason,
        [STEP_EVICT] = tell_eviction_reason,
        [STEP_REQUEUE] = tell_requeue_reason,
        [STEP_SPLIT] = tell_split_reason,
        [STEP_SPILL] = tell_spill_reason,
        [STEP_RECOLOUR] = tell_recolouring_reason,
    };
    /* Beyond these two, the reasons of a logged step are the log's, and are its remarks. */
    if (tellers[t->step->kind] && (!t->trace->is_logged || t->step->kind <= STEP_ROUND))
        tellers[t->step->kind](t);
}

void tell_briefly(const Telling *t)
{
    uint32_t before = t->out->count;
    tell_reason(t);
    if (t->out->count == before)
        tell_remarks(t, 1);
}

static void tell_fully(const Telling *t)
{
    tell_reason(t);
    tell_remarks(t, UINT32_MAX);

    if (!t->trace->is_logged) {
        tell_queue_order(t);
        tell_boundaries(t);
    }
    tell_occupants_at_failure(t);
    tell_cascade(t);
    tell_split_products(t);
    tell_spill_details(t);
    tell_placements(t);
    tell_side_effects(t);

    /* An undone try has the notes of the register that found no place, not of its own. */
    if (t->trace->is_logged ||
        (t->step->kind == STEP_RECOLOUR && t->step->variant == RECOLOUR_UNDONE))
        return;
    tell_region_searches(t);
    tell_declined_splits(t);
    tell_callee_saved(t);
    tell_hints(t);
    tell_refusals(t);
    tell_scan(t);
    tell_priority(t);
}

void explain_step_as(Text *out, const Trace *trace, StepId step, Manner manner,
                     const ValueNames *names)
{
    static void (*const tellers[])(const Telling *) = {
        [TELL_BRIEFLY] = tell_briefly,
        [TELL_FULLY] = tell_fully,
        [TELL_PLAINLY] = tell_plainly,
    };
    Telling telling = telling_of(out, trace, step);
    telling.names = names;
    tellers[manner](&telling);
}

void explain_step(Text *out, const Trace *trace)
{
    explain_step_as(out, trace, trace->position, TELL_FULLY, NULL);
}
