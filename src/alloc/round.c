/* One greedy round. In LLVM: RAGreedy::run and RegAllocBase::allocatePhysRegs. */
#include "alloc/round.h"

#include "alloc/budget_note.h"
#include "alloc/dead_code.h"
#include "alloc/fixed.h"
#include "alloc/follow/follow.h"
#include "alloc/matrix.h"
#include "alloc/queue.h"
#include "alloc/select.h"
#include "alloc/spill/spill.h"
#include "alloc/split/split.h"
#include "alloc/weights.h"

enum {
    SELECTIONS_PER_REPORT = 256
};

static Vregs round_members(const Allocator *a, Round round)
{
    Vregs members = {0};
    FOR_EACH (vreg, a->fn->vregs)
        if ((*vreg)->mentions && round_allocates(round, *vreg))
            vec_push(members, *vreg);
    return members;
}

/* Weights are computed for every register, also those of later rounds: one that is found
 * unspillable now stays so. */
static void prepare(Allocator *a, const Vregs *members)
{
    numbering_pack(a->fn);
    fixed_start_round(a);
    a->next_cascade = 1;
    a->staged_count = 0;
    FOR_EACH (vreg, a->fn->vregs)
        if ((*vreg)->mentions)
            vreg_compute_weight_and_hints(a, *vreg);
    FOR_EACH (vreg, *members)
        enqueue(a, *vreg);
}

static void allocate_one(Allocator *a, Vreg *vreg, Vregs *pending)
{
    Recolouring recolouring = {0};
    Reg phys = select_register(a, vreg, pending, &recolouring, 0);
    if (phys == SELECT_FAILED)
        run_out_of_registers(a, vreg, &recolouring);
    else if (phys)
        assign_register(a, vreg, phys);
    vec_free(recolouring.pinned);
    vec_free(recolouring.lifted);

    FOR_EACH (other, *pending) {
        if ((*other)->mentions)
            enqueue(a, *other);
        else if ((*other)->fate == FATE_WAITING)
            vreg_retire(a, *other, FATE_ERASED);
    }
    pending->count = 0;
}

void round_report_progress(Allocator *a)
{
    const AllocOptions *options = a->options;
    if (options->progress &&
        !options->progress(options->context, a->recorder.round, a->fn->step, a->queue.count))
        a->cancelled = true;
}

static void empty_queue(Allocator *a)
{
    Vregs pending = {0};
    for (uint32_t taken = 1; a->queue.count && !a->cancelled; taken++) {
        record_break(&a->recorder);
        Vreg *vreg = queue_pop(a, &a->queue);
        if (vreg->mentions && !vreg_is_assigned(vreg))
            allocate_one(a, vreg, &pending);
        else if (vreg->fate == FATE_WAITING)
            vreg_retire(a, vreg, FATE_ERASED);
        if (taken % SELECTIONS_PER_REPORT == 0)
            round_report_progress(a);
    }
    vec_free(pending);
}

static void allocate_members(Allocator *a, const Vregs *members)
{
    record_remark(&a->recorder, REMARK(REMARK_QUEUE_FILLED, members->count));
    note_budget(a, members->items[0]->rc);
    follow_start_round(a, members);
    prepare(a, members);
    splitter_open(a);
    spiller_open(a);
    empty_queue(a);
    if (!a->cancelled) {
        recolour_broken_hints(a);
        spiller_tidy(a);
    }
    spiller_close(a);
    splitter_close(a);
    follow_end_round(a);
}

void round_run(Allocator *a, Round round)
{
    record_break(&a->recorder);
    a->recorder.round = round;
    record_step(&a->recorder, STEP_ROUND, 0, NULL, REG_NONE);
    registers_freeze(a);
    Vregs members = round_members(a, round);
    if (members.count)
        allocate_members(a, &members);
    else
        record_plain(&a->recorder, REMARK_ROUND_EMPTY);
    vec_free(members);
}
