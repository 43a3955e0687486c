#include "alloc/split/occupants.h"
#include "alloc/split/splitter.h"
#include "base/memory.h"

/* Splitting ends by itself if every read has a def on every path to it. This bound, far above what
 * such code needs, makes it end on any other code too. */
enum {
    SPLITS_PER_INSTR = 64
};

void splitter_open(Allocator *a)
{
    Splitter *splitter = a->splitter = NEW(Splitter);
    Arena *arena = &splitter->arena;
    uint32_t blocks = a->fn->blocks.count;
    splitter->usage.through = bitset_new(arena, blocks);
    splitter->splits_left = (uint64_t)SPLITS_PER_INSTR * (a->fn->instr_count + blocks);
    splitter->network = network_new(arena, a->fn);
    splitter->reach[0] = reach_new(a->fn);
    splitter->reach[1] = reach_new(a->fn);
    splitter->last_points = ARENA_ARRAY(arena, Slot, blocks);
    splitter->block_marks = ARENA_ARRAY(arena, uint32_t, blocks);
    splitter->unbarred = ARENA_ARRAY(arena, uint32_t, blocks);
    splitter->search_epoch = 1;
    splitter->taken = ARENA_ARRAY(arena, TakenSpan, blocks);
}

void splitter_close(Allocator *a)
{
    Splitter *splitter = a->splitter;
    usage_free(&splitter->usage);
    reach_free(splitter->reach[0]);
    reach_free(splitter->reach[1]);
    arena_free(&splitter->arena);
    free(splitter);
    a->splitter = NULL;
}

bool split_declined(Allocator *a, Declined reason)
{
    record_note(&a->recorder, (Note){.kind = NOTE_SPLIT_DECLINED, .declined = reason});
    return false;
}

bool split_to_fit(Allocator *a, const Selection *selection)
{
    Vreg *vreg = selection->vreg;
    if (!a->splitter->splits_left)
        return false;
    usage_analyse(&a->splitter->usage, a->fn, vreg);
    if (range_local_block(&vreg->interval->main))
        return split_locally(a, selection) || split_instructions(a, selection);
    /* At the second split stage, a region split has already failed to make it smaller. */
    return (vreg->stage < STAGE_SPLIT2 && split_region(a, selection)) || split_blocks(a, selection);
}

Frequency split_isolation_cost(Allocator *a, Vreg *vreg)
{
    usage_analyse(&a->splitter->usage, a->fn, vreg);
    return usage_isolation_cost(&a->splitter->usage, a->fn);
}
