#include "alloc/select.h"

#include "alloc/matrix.h"
#include "alloc/spill/spill.h"
#include "alloc/split/split.h"

/* A first use of a callee-saved register costs this much at an entry frequency of 2^14. */
enum {
    CALLEE_SAVED_COST = 100,
    CALLEE_SAVED_ENTRY = 1 << 14
};

void assign_register(Allocator *a, Vreg *vreg, Reg phys)
{
    record_step(&a->recorder, STEP_ASSIGN, 0, vreg, phys);
    matrix_assign(a, vreg, phys);
}

static Reg first_free_hint(Allocator *a, const Selection *selection)
{
    FOR_EACH (hint, selection->candidates.hints) {
        Reg blocker = matrix_first_blocker(a, selection->vreg, *hint);
        record_note(&a->recorder,
                    (Note){.kind = NOTE_HINT, .hint = {.phys = *hint, .blocker = blocker}});
        if (blocker == BLOCKER_NONE)
            return *hint;
    }
    return REG_NONE;
}

static Reg first_free_in_order(Allocator *a, const Selection *selection)
{
    const Candidates *candidates = &selection->candidates;
    Regs *blockers = &a->recorder.trace->blockers;
    ScanNote scan = {.order = candidates->order.items, .first_blocker = blockers->count};
    for (uint32_t i = 0; i < candidates->order.count && !scan.free; i++) {
        Reg phys = candidates->order.items[i];
        Reg blocker = candidates_has_hint(candidates, phys)
                          ? BLOCKER_TRIED_AS_HINT
                          : matrix_first_blocker(a, selection->vreg, phys);
        if (blocker == BLOCKER_NONE)
            scan.free = phys;
        else
            vec_push(*blockers, blocker);
    }
    scan.taken = blockers->count - scan.first_blocker;
    record_note(&a->recorder, (Note){.kind = NOTE_SCAN, .scan = scan});
    return scan.free;
}

/* Returns REG_NONE also after splitting around the hint; the pending list then shows it. */
static Reg find_free(Allocator *a, const Selection *selection)
{
    Vreg *vreg = selection->vreg;
    Reg free = first_free_hint(a, selection);
    if (free)
        return free;
    free = first_free_in_order(a, selection);
    Reg hint = vreg->hints.count ? vreg->hints.items[0] : REG_NONE;
    if (!free || !candidates_has_hint(&selection->candidates, hint))
        return free;
    if (evict_for_hint(a, selection, hint))
        return hint;
    if (split_around_hint(a, selection, hint))
        return REG_NONE;
    vec_push(a->broken_hints, vreg);
    return free;
}

bool is_untouched_callee_saved(Allocator *a, Reg phys)
{
    return phys_is_callee_saved(a, phys) && !matrix_is_used(a, phys);
}

static Frequency callee_saved_cost(const Function *fn)
{
    Frequency entry = entry_frequency(fn);
    if (entry > UINT32_MAX)
        return CALLEE_SAVED_COST * (entry / CALLEE_SAVED_ENTRY);
    if (entry < CALLEE_SAVED_ENTRY)
        return frequency_scale(CALLEE_SAVED_COST,
                               probability_of((uint32_t)entry, CALLEE_SAVED_ENTRY));
    return ((Frequency)CALLEE_SAVED_COST << 31) /
           probability_of(CALLEE_SAVED_ENTRY, (uint32_t)entry);
}

static bool spilling_beats_saving(Allocator *a, Vreg *vreg, Reg phys)
{
    if (vreg->stage != STAGE_SPILL || !vreg_is_spillable(vreg))
        return false;
    Frequency spilling = split_isolation_cost(a, vreg);
    Frequency saving = callee_saved_cost(a->fn);
    CalleeSavedNote note = {.phys = phys,
                            .saving_cost = (float)frequency_relative(a->fn, saving),
                            .spilling_cost = (float)frequency_relative(a->fn, spilling)};
    record_note(&a->recorder, (Note){.kind = NOTE_CALLEE_SAVED, .callee_saved = note});
    return spilling < saving;
}

static Reg evict(Allocator *a, const Selection *selection, bool frugal)
{
    Vreg *vreg = selection->vreg;
    /* A deferred register has already found that it cannot evict. */
    Reg phys = vreg->stage == STAGE_SPLIT ? REG_NONE : evict_cheapest(a, selection, frugal);
    if (phys && vreg->hints.count && vreg->hints.items[0] != phys)
        vec_push(a->broken_hints, vreg);
    return phys;
}

static Reg make_smaller(Allocator *a, const Selection *selection)
{
    Vreg *vreg = selection->vreg;
    if (vreg->stage < STAGE_SPLIT) {
        record_step(&a->recorder, STEP_REQUEUE, 0, vreg, REG_NONE);
        vreg_set_stage(a, vreg, STAGE_SPLIT);
        vec_push(*selection->pending, vreg);
        return REG_NONE;
    }
    if (vreg->stage < STAGE_SPILL && !range_is_empty(&vreg->interval->main) &&
        split_to_fit(a, selection))
        return REG_NONE;
    if (vreg->stage == STAGE_DONE || !vreg_is_spillable(vreg))
        return recolour_last_chance(a, selection);
    spill(a, vreg, selection->pending);
    return REG_NONE;
}

static Reg decide(Allocator *a, const Selection *selection)
{
    Vreg *vreg = selection->vreg;
    Reg phys = find_free(a, selection);
    if (selection->pending->count)
        return phys;
    if (phys && !is_untouched_callee_saved(a, phys))
        return phys;
    if (phys && vreg->stage < STAGE_SPLIT &&
        split_around_callee_saved(a, selection, callee_saved_cost(a->fn)))
        return REG_NONE;
    if (phys && !spilling_beats_saving(a, vreg, phys))
        return phys;
    phys = evict(a, selection, phys != REG_NONE);
    return phys ? phys : make_smaller(a, selection);
}

Reg select_register(Allocator *a, Vreg *vreg, Vregs *pending, Recolouring *recolouring,
                    unsigned depth)
{
    Selection selection = {vreg, candidates_for(a, vreg), pending, recolouring, depth};
    matrix_forget_answers(a);
    Reg phys = decide(a, &selection);
    candidates_free(&selection.candidates);
    return phys;
}
