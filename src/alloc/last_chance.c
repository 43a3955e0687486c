/* Last-chance recolouring, for a register that can be neither split nor spilled: take a register by
 * force, and find new places for those that were in it.
 * In LLVM: RAGreedy::tryLastChanceRecoloring. */
#include "alloc/matrix.h"
#include "alloc/queue.h"
#include "alloc/round.h"
#include "alloc/select.h"
#include "mir/range_edit.h"

/* The first two are LLVM's. The search is exponential and each try is recorded, so the third
 * bounds the trace; LLVM has no such limit. */
enum {
    DEPTH_LIMIT = 5,
    BLOCKER_LIMIT = 8,
    TRY_LIMIT = 200000,
    TRIES_PER_REPORT = 128
};

static bool has_tied_def(const Vreg *vreg)
{
    for (const Operand *op = vreg->mentions; op && operand_is_def(op); op = op->next_mention)
        if (op->tied)
            return true;
    return false;
}

/* Such a blocker would only find itself where `vreg` is now. */
static bool is_hopeless(const Vreg *vreg, const Vreg *blocker, Reg phys)
{
    bool straddles = blocker->phys != phys && phys_overlap(blocker->phys, phys);
    return blocker->stage == STAGE_DONE && blocker->rc == vreg->rc && !straddles &&
           (!has_tied_def(vreg) || has_tied_def(blocker));
}

static bool collect_occupants(Allocator *a, const Selection *selection, Reg phys, Vregs *occupants)
{
    occupants->count = 0;
    if (matrix_hard_blocker(a, selection->vreg, phys))
        return false;
    FOR_UNITS (unit, phys) {
        const Blockers *blockers = matrix_blockers(a, selection->vreg, unit);
        if (blockers->count >= BLOCKER_LIMIT) {
            selection->recolouring->hit_blocker_limit = true;
            return false;
        }
        for (uint32_t i = blockers->count; i-- > 0;) {
            Vreg *blocker = blockers->items[i];
            if (is_hopeless(selection->vreg, blocker, phys) ||
                vregs_contain(&selection->recolouring->pinned, blocker))
                return false;
            if (!vregs_contain(occupants, blocker))
                vec_push(*occupants, blocker);
        }
    }
    return true;
}

/* One that an earlier one's spill has erased gets a register too, as in LLVM, and the lanes that
 * it had live then stand in the way of others. */
static bool place_all(Allocator *a, const Selection *selection, Queue *queue, Vregs *pending)
{
    while (queue->count) {
        record_break(&a->recorder);
        Vreg *vreg = queue_pop(a, queue);
        if (!vreg->mentions)
            range_clear(&interval_edit(a->fn, vreg)->main);
        Reg phys = select_register(a, vreg, pending, selection->recolouring, selection->depth + 1);
        if (phys == SELECT_FAILED || (!phys && !range_is_empty(&vreg_interval(vreg)->main)))
            return false;
        if (phys) {
            assign_register(a, vreg, phys);
            vec_push(selection->recolouring->pinned, vreg);
        }
    }
    return true;
}

/* Only the assignments go back. Evictions, splits and spills of the failed try stand. */
static void put_back(Allocator *a, Recolouring *recolouring, uint32_t first)
{
    const Lifted *lifted = recolouring->lifted.items;
    for (uint32_t i = recolouring->lifted.count; i-- > first;)
        if (vreg_is_assigned(lifted[i].vreg))
            matrix_unassign(a, lifted[i].vreg);
    for (uint32_t i = first; i < recolouring->lifted.count; i++) {
        Vreg *vreg = lifted[i].vreg;
        if (!vreg->mentions && vreg->fate == FATE_WAITING)
            vreg_retire(a, vreg, FATE_ERASED);
        if (vreg->mentions && !range_is_empty(&vreg->interval->main) && !vreg_is_assigned(vreg))
            matrix_assign(a, vreg, lifted[i].phys);
    }
    recolouring->lifted.count = first;
}

/* On success, `*result` is what the selection returns. */
static bool try_register(Allocator *a, const Selection *selection, Reg phys, const Vregs *occupants,
                         Reg *result)
{
    Vreg *vreg = selection->vreg;
    Recolouring *recolouring = selection->recolouring;
    uint32_t first_lifted = recolouring->lifted.count;
    uint32_t pinned_count = recolouring->pinned.count;
    Queue queue = {0};
    Vregs pending = {0};

    record_step(&a->recorder, STEP_RECOLOUR, RECOLOUR_TRY, vreg, phys);
    FOR_EACH (occupant, *occupants) {
        vec_push(recolouring->lifted, (Lifted){*occupant, (*occupant)->phys});
        matrix_unassign(a, *occupant);
        queue_push(a, &queue, *occupant);
    }
    matrix_assign(a, vreg, phys);
    bool placed = place_all(a, selection, &queue, &pending);

    record_step(&a->recorder, STEP_RECOLOUR, placed ? RECOLOUR_SUCCEEDED : RECOLOUR_UNDONE, vreg,
                phys);
    *result = vreg_is_assigned(vreg) ? phys : REG_NONE;
    if (vreg_is_assigned(vreg))
        matrix_unassign(a, vreg);
    FOR_EACH (other, pending)
        if (placed || !vregs_contain(occupants, *other))
            vec_push(*selection->pending, *other);
    if (!placed) {
        recolouring->pinned.count = pinned_count;
        put_back(a, recolouring, first_lifted);
    }
    vec_free(queue);
    vec_free(pending);
    return placed;
}

Reg recolour_last_chance(Allocator *a, const Selection *selection)
{
    Recolouring *recolouring = selection->recolouring;
    if (selection->depth >= DEPTH_LIMIT) {
        recolouring->hit_depth_limit = true;
        return SELECT_FAILED;
    }
    vec_push(recolouring->pinned, selection->vreg);
    Vregs occupants = {0};
    Reg result = REG_NONE;
    bool placed = false;
    uint32_t position = 0;
    for (Reg phys; !placed && (phys = candidates_next(&selection->candidates, &position));) {
        if (!collect_occupants(a, selection, phys, &occupants))
            continue;
        recolouring->hit_try_limit = ++recolouring->tries > TRY_LIMIT;
        if (recolouring->tries % TRIES_PER_REPORT == 0)
            round_report_progress(a);
        if (recolouring->hit_try_limit || a->cancelled)
            break;
        placed = try_register(a, selection, phys, &occupants, &result);
    }
    vec_free(occupants);
    return placed ? result : SELECT_FAILED;
}
