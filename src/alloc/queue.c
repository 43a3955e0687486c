#include "alloc/queue.h"

#include "alloc/registers.h"
#include "base/memory.h"
#include "trace/priority.h"

bool round_allocates(Round round, const Vreg *vreg)
{
    if (class_is_scalar(vreg->rc))
        return round == ROUND_SGPR;
    return round == (vreg->wwm ? ROUND_WWM : ROUND_VGPR);
}

/* Short ranges within a block go in program order, which colours them best. All others go by
 * falling size, so that what cannot fit is split before it gets in anyone's way. */
static bool goes_in_program_order(Allocator *a, const Vreg *vreg, uint32_t size)
{
    return vreg->stage == STAGE_ASSIGN && !vreg->rc->global_priority &&
           size / SLOT_SPACING <= 2 * class_order(a, vreg->rc).count &&
           range_local_block(&vreg->interval->main);
}

static uint32_t priority_of(Allocator *a, const Vreg *vreg)
{
    const Range *range = &vreg->interval->main;
    uint32_t measure = range_size(range);
    if (vreg->stage == STAGE_SPLIT)
        return measure;
    uint32_t priority = PRIORITY_NOT_DEFERRED | (uint32_t)vreg->rc->priority
                                                    << PRIORITY_CLASS_SHIFT;
    if (vreg->hints.count && reg_location(a, vreg->hints.items[0]))
        priority |= PRIORITY_HINTED;
    if (goes_in_program_order(a, vreg, measure))
        measure = (vec_last(a->fn->blocks)->end->number - slot_base(range_start(range))->number) /
                  SLOT_KINDS;
    else
        priority |= PRIORITY_GLOBAL;
    return priority | MIN(measure, PRIORITY_MEASURE_MASK);
}

void queue_push(Allocator *a, Queue *queue, Vreg *vreg)
{
    vreg_set_stage(a, vreg, vreg->stage == STAGE_NEW ? STAGE_ASSIGN : vreg->stage);
    EDIT(a->fn, vreg->priority, priority_of(a, vreg));
    EDIT(a->fn, vreg->fate, FATE_QUEUED);
    uint64_t key = queue_key(vreg);
    vec_push(*queue, key);
    uint32_t at = queue->count - 1;
    for (; at > 0 && queue->items[(at - 1) / 2] < key; at = (at - 1) / 2)
        queue->items[at] = queue->items[(at - 1) / 2];
    queue->items[at] = key;
}

Vreg *queue_pop(Allocator *a, Queue *queue)
{
    if (!queue->count)
        return NULL;
    uint64_t *keys = queue->items;
    Vreg *vreg = vreg_of(a, queue_key_reg(keys[0]));
    uint64_t last = vec_pop(*queue);
    uint32_t at = 0;
    for (uint32_t child = 1; child < queue->count; at = child, child = 2 * at + 1) {
        child += child + 1 < queue->count && keys[child + 1] > keys[child];
        if (keys[child] <= last)
            break;
        keys[at] = keys[child];
    }
    keys[at] = last;
    if (vreg->fate == FATE_QUEUED)
        EDIT(a->fn, vreg->fate, FATE_WAITING);
    return vreg;
}

void enqueue(Allocator *a, Vreg *vreg)
{
    if (!vreg_is_assigned(vreg) && round_allocates(a->recorder.round, vreg))
        queue_push(a, &a->queue, vreg);
}
