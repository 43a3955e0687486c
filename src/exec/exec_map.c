/* Finds the exec regions in one pass over the blocks, in reverse post-order. */
#include "exec/builder.h"

#include "analysis/cfg.h"
#include "base/memory.h"
#include "exec/writes.h"

/* The outermost of the regions that come in: a deeper one has lost its own restore. */
static ExecState state_at_top(const ExecBuilder *b, const Block *block)
{
    ExecState top = {0};
    bool first = true;
    FOR_EACH (from, block->predecessors) {
        const BlockWork *work = &b->blocks[(*from)->index];
        if (!work->done)
            continue;
        ExecZero zero = work->bottom.zero;
        if (work->branch)
            zero = exec_branch_means_zero(work->branch, block) ? EXEC_ZERO_ALWAYS : EXEC_ZERO_NEVER;
        if (first || region_depth(work->bottom.region) < region_depth(top.region))
            top.region = work->bottom.region;
        top.zero = first || zero == top.zero ? zero : EXEC_ZERO_SOMETIMES;
        first = false;
    }
    return top;
}

static bool is_bracket(ExecChange change)
{
    return change == EXEC_KEEPS || change == EXEC_WIDENS || change == EXEC_RETURNS;
}

static void mark_first_window(ExecBuilder *b, const Block *block)
{
    ExecMap *map = b->map;
    const Instr *restore = block->first;
    while (restore && is_bracket(exec_change(map, restore)))
        restore = restore->next;
    ExecChange change = restore ? exec_change(map, restore) : EXEC_KEEPS;
    if (change != EXEC_RESTORES && change != EXEC_SWITCHES)
        return;
    map->blocks[block->index].restore = restore;
    map->blocks[block->index].top.before_restore = true;
    for (const Instr *instr = block->first; instr != restore; instr = instr->next)
        if (map->transitions[instr->id])
            map->transitions[instr->id]->after.before_restore = true;

    const ExecRegion *outer = map->transitions[restore->id]->after.region;
    outer = change == EXEC_SWITCHES ? region_parent(outer) : outer;
    FOR_EACH (from, block->predecessors)
        regions_credit_restore(b->blocks[(*from)->index].bottom.region, outer, restore);
}

/* Returns the block's branch on exec if it follows a narrowing. Any other is only a way to write
 * a uniform branch. */
static const Instr *mark_last_window(ExecBuilder *b, const Block *block)
{
    ExecMap *map = b->map;
    const Instr *narrow = block->last;
    while (narrow && is_bracket(exec_change(map, narrow)))
        narrow = narrow->prev;
    ExecChange change = narrow ? exec_change(map, narrow) : EXEC_KEEPS;
    if (change != EXEC_NARROWS && change != EXEC_SWITCHES)
        return NULL;
    const Instr *branch = exec_branch_of(block);
    if (branch || instr_has(narrow, OPCODE_TERMINATOR))
        for (const Instr *instr = narrow; instr; instr = instr->next)
            if (map->transitions[instr->id])
                map->transitions[instr->id]->after.after_narrow = true;
    return branch;
}

static void walk_block(ExecBuilder *b, const Block *block)
{
    BlockWork *work = &b->blocks[block->index];
    b->state = state_at_top(b, block);
    b->last_save = NULL;
    if (work->latch)
        exec_enter_loop(b, block, work->latch);
    b->map->blocks[block->index].top = b->state;
    FOR_INSTRS (instr, block)
        if (instr->role != ROLE_EXEC_BRACKET && !instr_is_debug(instr))
            exec_apply(b, instr);
    mark_first_window(b, block);
    work->branch = mark_last_window(b, block);
    work->bottom = b->state;
    work->done = true;
}

/* A loop is divergent if it is left when a block has turned off the last lane. */
static void find_latch(ExecBuilder *b, const Block *block)
{
    const BlockFacts *facts = block_facts(b->fn, block);
    const Instr *branch = facts->exiting ? exec_branch_of(block) : NULL;
    bool leaves_with_zero = false;
    FOR_EACH (edge, block->successors)
        leaves_with_zero |= branch && exec_branch_means_zero(branch, edge->to) &&
                            !loop_contains(b->fn, facts->loop, edge->to);
    if (!leaves_with_zero)
        return;
    const Instr *write = branch;
    while (write && (write->role == ROLE_EXEC_BRACKET || exec_write_of(write).form == WRITE_NONE))
        write = write->prev;
    WriteForm form = write ? exec_write_of(write).form : WRITE_NONE;
    if (form == WRITE_AND_NOT || form == WRITE_XOR)
        b->blocks[facts->loop->header->index].latch = write;
}

ExecMap *exec_map_new(const Function *fn)
{
    ExecMap *map = NEW(ExecMap);
    map->blocks = ARENA_ARRAY(&map->arena, BlockExec, fn->blocks.count);
    map->transitions = ARENA_ARRAY(&map->arena, Transition *, fn->instr_count);
    map->instr_count = fn->instr_count;

    Arena scratch = {0};
    ExecBuilder builder = {.fn = fn,
                           .map = map,
                           .masks = saved_masks_new(&scratch, fn),
                           .blocks = ARENA_ARRAY(&scratch, BlockWork, fn->blocks.count)};
    FOR_BLOCKS (block, fn)
        find_latch(&builder, block);
    FOR_EACH (block, fn->cfg->reverse_post_order)
        walk_block(&builder, *block);
    FOR_BLOCKS (block, fn)
        if (!builder.blocks[block->index].done)
            walk_block(&builder, block);
    arena_free(&scratch);
    return map;
}

void exec_map_free(ExecMap *map)
{
    if (!map)
        return;
    arena_free(&map->arena);
    free(map);
}
