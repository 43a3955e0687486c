/* Where two prologue rules end a block's prologue in different places. */
#include "compare/parts.h"

#include "base/memory.h"

/* Any scalar register stands for them all. */
static Reg representative(bool scalar)
{
    return scalar ? special_regs.vcc : REG_NONE;
}

static void compare_block(AllocationComparison *comparison, Trace *const traces[SIDES],
                          uint32_t index, MovedBoundary moved, Prologue prologues[SIDES])
{
    for (unsigned side = 0; side < SIDES; side++) {
        const Function *fn = traces[side]->fn;
        prologue_explain(traces[side]->rule, fn, fn->blocks.items[index],
                         representative(moved.scalar), &prologues[side]);
        moved.length[side] = prologues[side].members.count;
    }
    if (moved.length[0] == moved.length[1])
        return;
    Text end = {0};
    for (unsigned side = 0; side < SIDES; side++) {
        text_clear(&end);
        prologue_describe_end(&end, &prologues[side]);
        moved.end[side] = arena_string(&comparison->arena, text_string(&end), end.count);
    }
    text_free(&end);
    vec_push_in(&comparison->arena, comparison->boundaries, moved);
}

/* Adds the blocks that are not `listed` yet and whose boundaries differ after `step`. */
static void compare_boundaries(AllocationComparison *comparison, Trace *const traces[SIDES],
                               StepId step, bool scalar, const bool *decisive, bool *listed)
{
    trace_seek(traces[0], step);
    trace_seek(traces[1], step);
    Prologue prologues[SIDES] = {0};
    FOR_BLOCKS (block, traces[0]->fn) {
        if (listed[block->index])
            continue;
        uint32_t count = comparison->boundaries.count;
        MovedBoundary moved = {.block = block->label,
                               .step = step,
                               .scalar = scalar,
                               .decisive = decisive[block->index]};
        compare_block(comparison, traces, block->index, moved, prologues);
        listed[block->index] = comparison->boundaries.count > count;
    }
    prologue_free(&prologues[0]);
    prologue_free(&prologues[1]);
}

static int compare_moves(const void *left, const void *right)
{
    const MovedBoundary *a = left;
    const MovedBoundary *b = right;
    return a->decisive != b->decisive ? COMPARE(b->decisive, a->decisive)
                                      : COMPARE(a->block, b->block);
}

void compare_histories(AllocationComparison *comparison, Trace *const traces[SIDES])
{
    bool *decisive = NEW_ARRAY(bool, traces[0]->fn->blocks.count);
    bool *listed = NEW_ARRAY(bool, traces[0]->fn->blocks.count);
    comparison->parting = compare_parting_step(traces);
    StepId last_shared = traces[0]->position;
    if (comparison->parting)
        parting_describe(comparison, traces, decisive);
    compare_boundaries(comparison, traces, 0, false, decisive, listed);
    compare_boundaries(comparison, traces, last_shared, false, decisive, listed);
    /* Rules that place scalar code differently do so at every join, which is only worth saying
     * where it had an effect. */
    if (comparison->round == ROUND_SGPR) {
        for (uint32_t i = 0; i < traces[0]->fn->blocks.count; i++)
            listed[i] |= !decisive[i];
        compare_boundaries(comparison, traces, last_shared, true, decisive, listed);
    }
    vec_sort(comparison->boundaries, compare_moves);
    free(listed);
    free(decisive);
    for (unsigned side = 0; side < SIDES; side++)
        trace_seek(traces[side], trace_last_step(traces[side]));
}
