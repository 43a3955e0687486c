/* Natural loops: a header, and all that reaches an edge back to it without passing through it.
 * In LLVM: MachineLoopInfo. */
#include "analysis/cfg_parts.h"

#include "base/partition.h"

typedef struct {
    Cfg *cfg;
    Arena *scratch;
    uint32_t *outermost; /* a partition of the blocks, led by the headers of the loops so far */
    VEC(const Block *) pending;
} LoopSearch;

static void collect_body(LoopSearch *search, Loop *loop)
{
    uint32_t header = loop->header->index;
    search->cfg->blocks[header].loop = loop;
    while (search->pending.count) {
        uint32_t index = partition_leader(search->outermost, vec_pop(search->pending)->index);
        BlockFacts *facts = &search->cfg->blocks[index];
        if (index == header || !facts->reachable)
            continue;
        search->outermost[index] = header;
        if (facts->loop)
            facts->loop->parent = loop;
        else
            facts->loop = loop;
        FOR_EACH (from, search->cfg->reverse_post_order.items[facts->rank]->predecessors)
            vec_push_in(search->scratch, search->pending, *from);
    }
}

static void find_loop(LoopSearch *search, Function *fn, Block *header)
{
    const BlockFacts *facts = search->cfg->blocks;
    FOR_EACH (from, header->predecessors) {
        const BlockFacts *latch = &facts[(*from)->index];
        if (latch->reachable && facts_dominate(&facts[header->index], latch))
            vec_push_in(search->scratch, search->pending, *from);
    }
    if (!search->pending.count)
        return;
    Loop *loop = ARENA_NEW(&fn->arena, Loop);
    loop->header = header;
    collect_body(search, loop);
}

static bool loop_encloses(const Loop *outer, const Loop *inner)
{
    while (inner && inner->depth > outer->depth)
        inner = inner->parent;
    return inner == outer;
}

void loops_compute(Cfg *cfg, Function *fn, Arena *scratch)
{
    LoopSearch search = {
        .cfg = cfg, .scratch = scratch, .outermost = partition_new(scratch, fn->blocks.count)};
    /* An inner header ranks after the outer one, so inner loops are found first. */
    FOR_EACH_REVERSE (block, cfg->reverse_post_order)
        find_loop(&search, fn, *block);

    FOR_EACH (block, cfg->reverse_post_order) {
        Loop *loop = cfg->blocks[(*block)->index].loop;
        if (loop && loop->header == *block) {
            loop->depth = loop->parent ? loop->parent->depth + 1 : 1;
            vec_push_in(&fn->arena, cfg->loops, loop);
        }
    }
    FOR_BLOCKS (block, fn) {
        BlockFacts *facts = &cfg->blocks[block->index];
        FOR_EACH (edge, block->successors)
            if (facts->loop && !loop_encloses(facts->loop, cfg->blocks[edge->to->index].loop))
                facts->exiting = true;
    }
}

bool loop_contains(const Function *fn, const Loop *loop, const Block *block)
{
    return loop_encloses(loop, block_facts(fn, block)->loop);
}
