#include "analysis/live_out.h"

#include "base/memory.h"
#include "mir/vreg_scan.h"

/* Scanning these is far quicker than following each register's pointers again for every batch. */
typedef struct Extent {
    uint32_t start, end; /* slot numbers */
    const Vreg *vreg;
} Extent;

static void index_extents(LiveOuts *outs, const Function *fn)
{
    outs->extents.count = 0;
    VregScan scan = vregs_to_scan(fn);
    FOR_EACH (entry, scan) {
        intervals_fetch_ahead(scan, entry);
        const Vreg *vreg = *entry;
        if (vreg->fate >= FATE_REWRITTEN || !vreg->interval || !vreg->rc ||
            range_is_empty(&vreg->interval->main))
            continue;
        Slot start = range_start(&vreg->interval->main);
        Slot end = range_end(&vreg->interval->main);
        if (slot_block(start) != slot_block(end))
            vec_push(outs->extents, (Extent){start->number, end->number, vreg});
    }
    outs->indexed = true;
}

/* `blocks` are the `count` blocks of the batch. */
static void gather_range(LiveOuts *outs, Block *const *blocks, uint32_t count, const Range *range,
                         LiveIn entry)
{
    uint32_t first = blocks[0]->index;
    for (uint32_t i = range_find(range, blocks[0]->start); i < range->segments.count; i++) {
        const Segment *segment = &range->segments.items[i];
        uint32_t at = MAX(slot_block(segment->start)->index, first) - first;
        if (at >= count)
            return;
        for (; at < count && slot_at_or_before(blocks[at]->end, segment->end); at++)
            vec_push(outs->blocks[at], entry);
    }
}

static void gather_batch(LiveOuts *outs, const Function *fn, uint32_t first)
{
    Block *const *blocks = fn->blocks.items + first;
    uint32_t count = MIN(fn->blocks.count - first, (uint32_t)LIVE_OUT_BATCH);
    uint32_t start = blocks[0]->start->number;
    uint32_t end = blocks[count - 1]->end->number;
    for (uint32_t i = 0; i < count; i++)
        outs->blocks[i].count = 0;
    FOR_EACH (extent, outs->extents) {
        if (extent->end <= start || extent->start >= end)
            continue;
        const Vreg *vreg = extent->vreg;
        const Interval *interval = vreg->interval;
        if (!interval->subranges)
            gather_range(outs, blocks, count, &interval->main,
                         (LiveIn){vreg->reg, vreg->rc->lanes});
        FOR_SUBRANGES (sub, interval)
            gather_range(outs, blocks, count, sub, (LiveIn){vreg->reg, sub->lanes});
    }
}

const LiveLanes *live_out_of(LiveOuts *outs, const Function *fn, const Block *block)
{
    uint32_t batch = block->index / LIVE_OUT_BATCH;
    if (!outs->indexed)
        index_extents(outs, fn);
    if (outs->batch != batch + 1)
        gather_batch(outs, fn, batch * LIVE_OUT_BATCH);
    outs->batch = batch + 1;
    return &outs->blocks[block->index % LIVE_OUT_BATCH];
}

void live_outs_forget(LiveOuts *outs)
{
    outs->indexed = false;
    outs->batch = 0;
}

void live_outs_free(LiveOuts *outs)
{
    vec_free(outs->extents);
    for (uint32_t i = 0; i < LIVE_OUT_BATCH; i++)
        vec_free(outs->blocks[i]);
}
