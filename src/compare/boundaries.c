/* Where two prologue rules end a block's prologue in different places. */
#include "base/memory.h"
#include "compare/parts.h"

typedef struct {
    AllocationComparison *comparison;
    const PrologueRule *const *rules;
    Trace *const *traces;
    bool *decisive, *listed; /* by block */
    Prologue prologues[SIDES];
} Search;

/* Any scalar register stands for them all. */
static Reg representative(bool scalar)
{
    return scalar ? special_regs.vcc : REG_NONE;
}

/* Returns whether its boundaries differ. */
static bool compare_block(Search *search, uint32_t index, MovedBoundary moved)
{
    Arena *arena = &search->comparison->arena;
    for (unsigned side = 0; side < SIDES; side++) {
        const Function *fn = search->traces[side]->fn;
        prologue_explain(search->rules[side], fn, fn->blocks.items[index],
                         representative(moved.scalar), &search->prologues[side]);
        moved.length[side] = search->prologues[side].members.count;
    }
    if (moved.length[0] == moved.length[1])
        return false;
    for (unsigned side = 0; side < SIDES; side++) {
        Text end = {0};
        prologue_describe_end(&end, &search->prologues[side]);
        moved.end[side] = arena_text(arena, text_string(&end));
        text_free(&end);
    }
    vec_push_in(arena, search->comparison->boundaries, moved);
    return true;
}

/* Adds the blocks that are not listed yet and whose boundaries differ after `step`. */
static void compare_boundaries(Search *search, StepId step, bool scalar)
{
    trace_seek(search->traces[0], step);
    trace_seek(search->traces[1], step);
    FOR_BLOCKS (block, search->traces[0]->fn)
        if (!search->listed[block->index])
            search->listed[block->index] =
                compare_block(search, block->index,
                              (MovedBoundary){.block = block->label,
                                              .step = step,
                                              .scalar = scalar,
                                              .decisive = search->decisive[block->index]});
}

static int compare_moves(const void *left, const void *right)
{
    const MovedBoundary *a = left;
    const MovedBoundary *b = right;
    return a->decisive != b->decisive ? COMPARE(b->decisive, a->decisive)
                                      : COMPARE(a->block, b->block);
}

void compare_histories(AllocationComparison *comparison, const PrologueRule *const rules[SIDES],
                       Trace *const traces[SIDES])
{
    uint32_t blocks = traces[0]->fn->blocks.count;
    Search search = {.comparison = comparison,
                     .rules = rules,
                     .traces = traces,
                     .decisive = NEW_ARRAY(bool, blocks),
                     .listed = NEW_ARRAY(bool, blocks)};
    comparison->parting = traces[0] == traces[1] ? 0 : compare_parting_step(traces);
    StepId last_shared = traces[0]->position;
    if (comparison->parting)
        parting_describe(comparison, traces, search.decisive);
    compare_boundaries(&search, 0, false);
    compare_boundaries(&search, last_shared, false);
    /* Rules that place scalar code differently do so at every join, which is only worth saying
     * where it had an effect. */
    if (comparison->round == ROUND_SGPR) {
        for (uint32_t i = 0; i < blocks; i++)
            search.listed[i] |= !search.decisive[i];
        compare_boundaries(&search, last_shared, true);
    }
    vec_sort(comparison->boundaries, compare_moves);
    for (unsigned side = 0; side < SIDES; side++) {
        trace_seek(traces[side], trace_last_step(traces[side]));
        prologue_free(&search.prologues[side]);
    }
    free(search.listed);
    free(search.decisive);
}

/* A rule decides only whether there is a warning of a hidden restore. */
bool rules_warn_alike(const PrologueRule *const rules[SIDES], const Function *fn)
{
    Prologue a = {0};
    Prologue b = {0};
    bool alike = true;
    for (uint32_t i = 0; i < fn->blocks.count && alike; i++) {
        prologue_explain(rules[0], fn, fn->blocks.items[i], REG_NONE, &a);
        prologue_explain(rules[1], fn, fn->blocks.items[i], REG_NONE, &b);
        alike =
            a.hidden_restore == b.hidden_restore &&
            (!a.hidden_restore || (a.end == b.end && a.may_be_split_copy == b.may_be_split_copy));
    }
    prologue_free(&a);
    prologue_free(&b);
    return alike;
}
