/* Physical registers have no intervals, so each block must list those that enter it live. A large
 * function has a million such entries, so they are made in order and merged, not sorted.
 * In LLVM: VirtRegRewriter::addMBBLiveIns. */
#include "alloc/rewrite/rewrite.h"
#include "base/memory.h"

typedef VEC(LiveIn) LiveIns;

/* The entries of one physical register are gathered here before they go to the blocks' lists. */
typedef struct {
    LiveIns *lists;  /* by block */
    LaneMask *lanes; /* by block */
    Numbers touched; /* the blocks with any lanes */
} Gathering;

static int compare_live_ins(const void *a, const void *b)
{
    return COMPARE(((const LiveIn *)a)->reg, ((const LiveIn *)b)->reg);
}

static bool is_sorted(const Block *block)
{
    for (uint32_t i = 1; i < block->live_ins.count; i++)
        if (block->live_ins.items[i - 1].reg >= block->live_ins.items[i].reg)
            return false;
    return true;
}

void block_add_live_ins(Function *fn, Block *block, const LiveIn *added, uint32_t count)
{
    bool sorted = is_sorted(block);
    if (sorted && !count)
        return;
    uint32_t old_count = block->live_ins.count;
    const LiveIn *old = block->live_ins.items;
    if (!sorted) {
        LiveIn *copy = arena_copy(&fn->arena, old, old_count * sizeof *old);
        qsort(copy, old_count, sizeof *copy, compare_live_ins);
        old = copy;
    }
    LiveIn *merged = ARENA_ARRAY(&fn->arena, LiveIn, old_count + count);
    uint32_t kept = 0;
    for (uint32_t i = 0, j = 0; i < old_count || j < count;) {
        bool takes_old = j == count || (i < old_count && old[i].reg < added[j].reg);
        LiveIn next = takes_old ? old[i++] : added[j++];
        if (kept && merged[kept - 1].reg == next.reg)
            merged[kept - 1].lanes |= next.lanes;
        else
            merged[kept++] = next;
    }
    EDIT(fn, block->live_ins, (__typeof__(block->live_ins)){merged, kept, kept});
}

static void gather(Gathering *gathering, const Range *range, LaneMask lanes)
{
    FOR_EACH (segment, range->segments) {
        const Block *first = slot_block(segment->start);
        uint32_t last = slot_block(slot_previous(segment->end))->index;
        for (uint32_t block = first->index + (first->start != segment->start); block <= last;
             block++) {
            if (!gathering->lanes[block])
                vec_push(gathering->touched, block);
            gathering->lanes[block] |= lanes;
        }
    }
}

static void hand_over(Gathering *gathering, Reg phys)
{
    FOR_EACH (block, gathering->touched) {
        vec_push(gathering->lists[*block], (LiveIn){phys, gathering->lanes[*block]});
        gathering->lanes[*block] = 0;
    }
    gathering->touched.count = 0;
}

static int compare_assignments(const void *a, const void *b)
{
    return COMPARE((*(Vreg *const *)a)->phys, (*(Vreg *const *)b)->phys);
}

void rewrite_live_ins(Allocator *a, const Vregs *assigned)
{
    Function *fn = a->fn;
    Gathering gathering = {.lists = NEW_ARRAY(LiveIns, fn->blocks.count),
                           .lanes = NEW_ARRAY(LaneMask, fn->blocks.count)};
    Vregs global = {0};
    FOR_EACH (vreg, *assigned)
        if (!range_is_empty(&(*vreg)->interval->main) &&
            !range_local_block(&(*vreg)->interval->main))
            vec_push(global, *vreg);
    vec_sort(global, compare_assignments);
    FOR_EACH (entry, global) {
        const Vreg *vreg = *entry;
        if (!vreg->interval->subranges)
            gather(&gathering, &vreg->interval->main, LANES_ALL);
        FOR_SUBRANGES (sub, vreg->interval)
            gather(&gathering, sub, sub->lanes);
        if (entry == &vec_last(global) || entry[1]->phys != vreg->phys)
            hand_over(&gathering, vreg->phys);
    }
    FOR_BLOCKS (block, fn) {
        LiveIns *list = &gathering.lists[block->index];
        block_add_live_ins(fn, block, list->items, list->count);
        vec_free(*list);
    }
    vec_free(global);
    vec_free(gathering.touched);
    free(gathering.lanes);
    free(gathering.lists);
}
