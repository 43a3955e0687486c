/* Eviction. A register takes a cascade number when it first evicts and passes it to its victims,
 * and may evict only those with a lower one. That is what keeps evictions from going in circles.
 * In LLVM: RAGreedy::tryEvict, RAGreedy::evictInterference and DefaultEvictionAdvisor. */
#include "alloc/matrix.h"
#include "alloc/select.h"

/* Overriding a cascade costs as much as breaking this many hints. */
enum {
    CASCADE_PENALTY = 10
};

typedef struct {
    uint32_t broken; /* the copy costs of the hints it would break */
    float heaviest;
} Cost;

static const Cost unlimited = {UINT32_MAX, 0};

/* Whether one register could be cleared. */
typedef struct {
    bool possible;
    Cost cost;
    Refusal refusal;
    const Vreg *culprit;
} Verdict;

typedef struct {
    Allocator *a;
    const Selection *selection;
    Cost limit;
    bool for_hint;
} Attempt;

static bool cheaper(Cost a, Cost b)
{
    return a.broken != b.broken ? a.broken < b.broken : a.heaviest < b.heaviest;
}

static uint32_t effective_cascade(const Allocator *a, const Vreg *vreg)
{
    return vreg->cascade ? vreg->cascade : a->next_cascade;
}

static bool sits_in_its_hint(const Allocator *a, const Vreg *vreg)
{
    return vreg->hints.count && reg_location(a, vreg->hints.items[0]) == vreg->phys;
}

static bool is_urgent(Allocator *a, const Vreg *vreg, const Vreg *blocker)
{
    return !vreg_is_spillable(vreg) &&
           (vreg_is_spillable(blocker) ||
            class_order(a, vreg->rc).count < class_order(a, blocker->rc).count);
}

static bool has_no_occupant(Allocator *a, const Vreg *vreg, Reg phys)
{
    const Timeline *done = NULL;
    FOR_UNITS (unit, phys) {
        Overlaps walk = {.timeline = matrix_timeline(a, unit), .range = &vreg->interval->main};
        if (walk.timeline != done && overlaps_next(&walk))
            return false;
        done = walk.timeline;
    }
    return true;
}

static bool could_move(Allocator *a, const Vreg *blocker, Reg from)
{
    ClassOrder order = class_order(a, blocker->rc);
    FOR_EACH (phys, order)
        if (*phys != from && has_no_occupant(a, blocker, *phys))
            return true;
    return false;
}

static bool is_local_or_empty(const Vreg *vreg)
{
    return range_is_empty(&vreg->interval->main) || range_local_block(&vreg->interval->main);
}

static bool refuse(Verdict *verdict, Refusal refusal, const Vreg *culprit)
{
    verdict->refusal = refusal;
    verdict->culprit = culprit;
    return false;
}

/* Adds the blocker to the verdict's cost. False if it cannot be evicted. */
static bool charge(const Attempt *attempt, Reg phys, const Vreg *blocker, Verdict *verdict)
{
    Allocator *a = attempt->a;
    const Vreg *vreg = attempt->selection->vreg;
    if (vregs_contain(&attempt->selection->recolouring->pinned, blocker))
        return refuse(verdict, REFUSAL_PINNED, blocker);
    if (blocker->stage == STAGE_DONE)
        return refuse(verdict, REFUSAL_DONE, blocker);
    bool urgent = is_urgent(a, vreg, blocker);
    uint32_t cascade = effective_cascade(a, vreg);
    if (blocker->cascade == cascade || (blocker->cascade > cascade && !urgent))
        return refuse(verdict, REFUSAL_CASCADE, blocker);

    bool satisfied = sits_in_its_hint(a, blocker);
    unsigned hints = (blocker->cascade > cascade ? CASCADE_PENALTY : 0U) + satisfied;
    verdict->cost.broken += hints * blocker->rc->copy_cost;
    verdict->cost.heaviest = fmaxf(verdict->cost.heaviest, blocker->weight);
    if (!cheaper(verdict->cost, attempt->limit))
        return refuse(verdict, REFUSAL_DEARER, blocker);
    if (urgent)
        return true;
    bool yields_to_hint = attempt->for_hint && !satisfied && blocker->stage < STAGE_SPILL;
    if (!yields_to_hint && !(vreg->weight > blocker->weight))
        return refuse(verdict, REFUSAL_HEAVIER, blocker);
    /* One local range displacing another gains nothing unless the other has somewhere to go. */
    if (attempt->limit.broken != unlimited.broken && is_local_or_empty(vreg) &&
        range_local_block(&blocker->interval->main) && !could_move(a, blocker, phys))
        return refuse(verdict, REFUSAL_IMMOVABLE, blocker);
    return true;
}

/* A blocker is charged on every unit that it blocks, so twice for each 32-bit register. */
static Verdict judge(const Attempt *attempt, Reg phys)
{
    const Vreg *vreg = attempt->selection->vreg;
    if (matrix_hard_blocker(attempt->a, vreg, phys))
        return (Verdict){.refusal = REFUSAL_FIXED};
    Verdict verdict = {0};
    FOR_UNITS (unit, phys) {
        const Blockers *blockers = matrix_blockers(attempt->a, vreg, unit);
        if (blockers->count == MOST_BLOCKERS)
            return (Verdict){.refusal = REFUSAL_CROWDED};
        for (uint32_t i = blockers->count; i-- > 0;)
            if (!charge(attempt, phys, blockers->items[i], &verdict))
                return verdict;
    }
    verdict.possible = true;
    return verdict;
}

static void note_victim(Allocator *a, const Vreg *vreg, const Vreg *victim)
{
    Grounds grounds = GROUNDS_LIGHTER;
    if (is_urgent(a, vreg, victim))
        grounds = GROUNDS_URGENT;
    else if (!(vreg->weight > victim->weight))
        grounds = GROUNDS_HINT;
    VictimNote note = {.reg = victim->reg,
                       .weight = victim->weight,
                       .cascade = victim->cascade,
                       .grounds = grounds};
    record_note(&a->recorder, (Note){.kind = NOTE_VICTIM, .victim = note});
}

static void carry_out(Allocator *a, const Selection *selection, Reg phys, Cost cost, bool is_hint)
{
    Vreg *vreg = selection->vreg;
    record_step(&a->recorder, STEP_EVICT, 0, vreg, phys);
    if (!vreg->cascade)
        EDIT(a->fn, vreg->cascade, a->next_cascade++);
    EvictionNote eviction = {.cascade = vreg->cascade,
                             .broken_hints = cost.broken,
                             .heaviest = cost.heaviest,
                             .is_hint = is_hint};
    record_note(&a->recorder, (Note){.kind = NOTE_EVICTION, .eviction = eviction});

    Vregs victims = {0};
    FOR_UNITS (unit, phys) {
        const Blockers *blockers = matrix_blockers(a, vreg, unit);
        for (uint32_t i = 0; i < blockers->count; i++)
            vec_push(victims, blockers->items[i]);
    }
    FOR_EACH (victim, victims) {
        if (!vreg_is_assigned(*victim))
            continue;
        note_victim(a, vreg, *victim);
        matrix_unassign(a, *victim);
        EDIT(a->fn, (*victim)->cascade, vreg->cascade);
        vec_push(*selection->pending, *victim);
    }
    vec_free(victims);
}

/* Counts the refusal, and keeps the lightest culprit as the example. */
static void tally(RefusalNote *notes, Reg phys, Verdict verdict)
{
    RefusalNote *note = &notes[verdict.refusal];
    const Vreg *culprit = verdict.culprit;
    if (note->count++ > 0 && !(culprit && culprit->weight < note->weight))
        return;
    note->reason = verdict.refusal;
    note->phys = phys;
    if (culprit) {
        note->occupant = culprit->reg;
        note->weight = culprit->weight;
        note->cascade = culprit->cascade;
    }
}

static void note_refusals(Allocator *a, const RefusalNote *notes)
{
    for (const RefusalNote *note = notes; note < notes + REFUSAL_COUNT; note++)
        if (note->count)
            record_note(&a->recorder, (Note){.kind = NOTE_REFUSAL, .refusal = *note});
}

Reg evict_cheapest(Allocator *a, const Selection *selection, bool frugal)
{
    Attempt attempt = {a, selection, frugal ? (Cost){0, selection->vreg->weight} : unlimited,
                       false};
    RefusalNote refusals[REFUSAL_COUNT] = {0};
    Reg best = REG_NONE;
    uint32_t position = 0;
    for (Reg phys; (phys = candidates_next(&selection->candidates, &position));) {
        if (frugal && is_untouched_callee_saved(a, phys))
            continue;
        Verdict verdict = judge(&attempt, phys);
        if (!verdict.possible) {
            tally(refusals, phys, verdict);
            continue;
        }
        best = phys;
        attempt.limit = verdict.cost;
        if (position <= selection->candidates.hints.count)
            break;
    }
    note_refusals(a, refusals);
    if (best)
        carry_out(a, selection, best, attempt.limit,
                  candidates_has_hint(&selection->candidates, best));
    return best;
}

bool evict_for_hint(Allocator *a, const Selection *selection, Reg hint)
{
    Attempt attempt = {a, selection, {selection->vreg->rc->copy_cost, 0}, true};
    Verdict verdict = judge(&attempt, hint);
    if (verdict.possible) {
        carry_out(a, selection, hint, verdict.cost, true);
        return true;
    }
    RefusalNote refusals[REFUSAL_COUNT] = {0};
    tally(refusals, hint, verdict);
    note_refusals(a, refusals);
    return false;
}
