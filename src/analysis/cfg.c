/* Block order and edge bundles, and the driver for the other facts about the graph.
 * In LLVM: ReversePostOrderTraversal and EdgeBundles. */
#include "analysis/cfg_parts.h"

#include "base/memory.h"
#include "base/partition.h"

static void arrive(Cfg *cfg, Walk *walk, Block *block, uint32_t parent)
{
    cfg->blocks[block->index].reachable = true;
    walk->numbers[block->index] = walk->count;
    walk->parents[walk->count] = parent;
    walk->blocks[walk->count++] = block;
}

static void rank_blocks(Cfg *cfg)
{
    Block **order = cfg->reverse_post_order.items;
    uint32_t count = cfg->reverse_post_order.count;
    for (uint32_t i = 0; i < count / 2; i++) {
        Block *swapped = order[i];
        order[i] = order[count - 1 - i];
        order[count - 1 - i] = swapped;
    }
    for (uint32_t rank = 0; rank < count; rank++)
        cfg->blocks[order[rank]->index].rank = rank;
}

/* Successors are taken in list order, on which the rounding of frequencies depends. */
static Walk walk_graph(Cfg *cfg, Function *fn, Arena *scratch)
{
    uint32_t count = fn->blocks.count;
    Walk walk = {.blocks = ARENA_ARRAY(scratch, Block *, count),
                 .parents = ARENA_ARRAY(scratch, uint32_t, count),
                 .numbers = ARENA_ARRAY(scratch, uint32_t, count)};
    uint32_t *edges_taken = ARENA_ARRAY(scratch, uint32_t, count);
    arrive(cfg, &walk, fn->blocks.items[0], UINT32_MAX);
    for (uint32_t at = 0; at != UINT32_MAX;) {
        Block *block = walk.blocks[at];
        if (edges_taken[at] == block->successors.count) {
            vec_push_in(&fn->arena, cfg->reverse_post_order, block);
            at = walk.parents[at];
            continue;
        }
        Block *next = block->successors.items[edges_taken[at]++].to;
        if (!cfg->blocks[next->index].reachable) {
            arrive(cfg, &walk, next, at);
            at = walk.count - 1;
        }
    }
    rank_blocks(cfg);
    return walk;
}

/* Block b has the borders 2b (entry) and 2b + 1 (exit). Bundles, and the blocks of each, are listed
 * in the order of LLVM's block numbers. */
static void bundles_compute(Cfg *cfg, Function *fn, Arena *scratch)
{
    uint32_t border_count = 2 * fn->blocks.count;
    uint32_t *leaders = partition_new(scratch, border_count);
    FOR_BLOCKS (block, fn)
        FOR_EACH (edge, block->successors) {
            uint32_t a = partition_leader(leaders, 2 * block->index + 1);
            uint32_t b = partition_leader(leaders, 2 * edge->to->index);
            leaders[MAX(a, b)] = MIN(a, b);
        }

    Block **blocks = arena_copy(scratch, fn->blocks.items, fn->blocks.count * sizeof(Block *));
    qsort((void *)blocks, fn->blocks.count, sizeof(Block *), compare_block_numbers);
    uint32_t *numbers = ARENA_ARRAY(scratch, uint32_t, border_count); /* by leader, from 1 */
    for (uint32_t i = 0; i < border_count; i++) {
        uint32_t index = blocks[i / 2]->index;
        uint32_t *number = &numbers[partition_leader(leaders, 2 * index + i % 2)];
        if (!*number) {
            vec_push_in(&fn->arena, cfg->bundles, (EdgeBundle){0});
            *number = cfg->bundles.count;
        }
        BlockFacts *facts = &cfg->blocks[index];
        *(i % 2 ? &facts->exit_bundle : &facts->entry_bundle) = *number - 1;
        EdgeBundle *bundle = &cfg->bundles.items[*number - 1];
        if (!bundle->blocks.count || vec_last(bundle->blocks) != index)
            vec_push_in(&fn->arena, bundle->blocks, index);
    }
}

const Cfg *cfg_build(Function *fn)
{
    Cfg *cfg = ARENA_NEW(&fn->arena, Cfg);
    cfg->blocks = ARENA_ARRAY(&fn->arena, BlockFacts, MAX(fn->blocks.count, 1));
    if (!fn->blocks.count)
        return cfg;

    Arena scratch = {0};
    Walk walk = walk_graph(cfg, fn, &scratch);
    dominators_compute(cfg, &walk, &scratch);
    loops_compute(cfg, fn, &scratch);
    frequencies_compute(cfg, &scratch);
    bundles_compute(cfg, fn, &scratch);
    arena_free(&scratch);
    return cfg;
}
