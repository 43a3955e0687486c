/* Physical registers have no intervals, so each block must list those that enter it live. */
#include "alloc/rewrite/rewrite.h"
#include "base/memory.h"

typedef VEC(LiveIn) LiveIns;

static int compare_live_ins(const void *a, const void *b)
{
    return COMPARE(((const LiveIn *)a)->reg, ((const LiveIn *)b)->reg);
}

/* Empties `list`. */
static void merge_into_block(Function *fn, Block *block, LiveIns *list)
{
    FOR_EACH (live_in, block->live_ins)
        vec_push(*list, *live_in);
    vec_sort(*list, compare_live_ins);
    uint32_t kept = 0;
    FOR_EACH (live_in, *list) {
        if (kept && list->items[kept - 1].reg == live_in->reg)
            list->items[kept - 1].lanes |= live_in->lanes;
        else
            list->items[kept++] = *live_in;
    }
    bool changed = kept != block->live_ins.count;
    for (uint32_t i = 0; i < kept && !changed; i++)
        changed = list->items[i].reg != block->live_ins.items[i].reg ||
                  list->items[i].lanes != block->live_ins.items[i].lanes;
    if (changed)
        EDIT_ITEMS(fn, block->live_ins, list->items, kept);
    vec_free(*list);
}

void block_add_live_ins(Function *fn, Block *block, const LiveIn *added, uint32_t count)
{
    LiveIns list = {0};
    for (uint32_t i = 0; i < count; i++)
        vec_push(list, added[i]);
    merge_into_block(fn, block, &list);
}

static void add_where_live(const Function *fn, LiveIns *lists, const Range *range, LiveIn live_in)
{
    FOR_EACH (segment, range->segments) {
        const Block *block = slot_block(segment->start);
        if (block->start != segment->start)
            block = block_next(fn, block);
        for (; block && slot_before(block->start, segment->end); block = block_next(fn, block)) {
            LiveIns *list = &lists[block->index];
            if (list->count && vec_last(*list).reg == live_in.reg)
                vec_last(*list).lanes |= live_in.lanes;
            else
                vec_push(*list, live_in);
        }
    }
}

void rewrite_live_ins(Allocator *a, const Vregs *assigned)
{
    Function *fn = a->fn;
    LiveIns *lists = NEW_ARRAY(LiveIns, fn->blocks.count);
    FOR_EACH (entry, *assigned) {
        const Vreg *vreg = *entry;
        if (!vreg->interval->subranges)
            add_where_live(fn, lists, &vreg->interval->main, (LiveIn){vreg->phys, LANES_ALL});
        FOR_SUBRANGES (sub, vreg->interval)
            add_where_live(fn, lists, sub, (LiveIn){vreg->phys, sub->lanes});
    }
    FOR_BLOCKS (block, fn)
        merge_into_block(fn, block, &lists[block->index]);
    free(lists);
}
