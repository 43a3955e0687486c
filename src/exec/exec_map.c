/* Finds the exec regions in one pass over the blocks, in reverse post-order. */
#include "exec/exec_map.h"

#include "analysis/cfg.h"
#include "base/memory.h"
#include "exec/saved_masks.h"
#include "exec/writes.h"

typedef struct {
    ExecRegion region; /* first, so that a pointer to it leads here */
    const Loop *loop;  /* of a loop or waterfall */
    ExecZero zero_outside;
} Region;

typedef struct {
    const Instr *latch; /* in a loop's header: what turns finished lanes off, or NULL */
    bool done;
    ExecState bottom;
    const Instr *branch; /* one that tests a mask that this block has written, or NULL */
} BlockWork;

typedef struct {
    const Function *fn;
    ExecMap *map;
    SavedMasks *masks;
    BlockWork *blocks;
    ExecState state;
    const Instr *last_save; /* the block's latest plain copy of exec */
} Builder;

/* The builder made every region, so it may change them. */
static Region *own(const ExecRegion *region)
{
    return (Region *)region;
}

static bool is_in(const Builder *b, RegionKind kind)
{
    return b->state.region && b->state.region->kind == kind;
}

static Region *open_region(Builder *b, RegionKind kind, const Instr *narrow, const Instr *save)
{
    Region *opened = ARENA_NEW(&b->map->arena, Region);
    opened->region = (ExecRegion){.parent = b->state.region,
                                  .kind = kind,
                                  .depth = region_depth(b->state.region) + 1,
                                  .block = narrow->block,
                                  .save = save,
                                  .narrow = narrow};
    opened->zero_outside = b->state.zero;
    b->state.region = &opened->region;
    return opened;
}

static void credit_restore(const ExecRegion *from, const ExecRegion *outer, const Instr *restore)
{
    for (; region_depth(from) > region_depth(outer); from = from->parent)
        if (!from->restore)
            own(from)->region.restore = restore;
}

/* One restore may close several regions, since a restore that only leads to another is dropped. */
static ExecChange close_regions(Builder *b, const Instr *restore, const ExecRegion *outer)
{
    const ExecRegion *inner = b->state.region;
    bool returns =
        inner && inner->parent == outer &&
        (inner->kind == REGION_WWM || inner->kind == REGION_WQM || inner->kind == REGION_OTHER);
    /* A loop's mask of finished lanes is made inside it, so it may seem to be the loop's own. */
    while (!returns && outer && own(outer)->loop &&
           !loop_contains(b->fn, own(outer)->loop, restore->block))
        outer = outer->parent;
    credit_restore(inner, outer, restore);
    b->state.region = outer;
    b->state.zero = returns ? own(inner)->zero_outside : EXEC_ZERO_NEVER;
    return returns ? EXEC_RETURNS : EXEC_RESTORES;
}

static ExecChange restore_from(Builder *b, const Instr *instr, SavedMask mask)
{
    const ExecRegion *inner = b->state.region;
    const ExecRegion *parent = inner ? inner->parent : NULL;
    const ExecRegion *outer = mask.save ? mask.region : parent;
    /* A waterfall's save lies before the loop, and is known only once it is restored. */
    if (inner && inner->kind == REGION_WATERFALL && outer == parent)
        own(inner)->region.save = mask.save;
    return close_regions(b, instr, outer);
}

static const Instr *save_for(const Builder *b, const Instr *narrow, SavedMask mask)
{
    bool saves_itself = operand_is_def(&narrow->operands[0]) &&
                        !reg_is_exec(narrow->operands[0].reg) && !opcode_starts(narrow, "V_CMPX_");
    if (saves_itself)
        return narrow;
    return mask.save && mask.region == b->state.region && !b->last_save ? mask.save : b->last_save;
}

static ExecChange enter_if(Builder *b, const Instr *instr, SavedMask mask)
{
    const ExecRegion *outer = b->state.region;
    /* A waterfall on several operands narrows once for each. */
    if (is_in(b, REGION_TRIP) && outer->block == instr->block && opcode_starts(instr, "V_CMPX_"))
        return EXEC_NARROWS;
    bool is_trip = is_in(b, REGION_WATERFALL) && outer->block == instr->block;
    open_region(b, is_trip ? REGION_TRIP : REGION_IF, instr, save_for(b, instr, mask));
    return EXEC_NARROWS;
}

static ExecChange enter_wide(Builder *b, RegionKind kind, const Instr *instr)
{
    const Instr *save = save_for(b, instr, (SavedMask){0});
    if (!is_in(b, kind) || save == instr)
        open_region(b, kind, instr, save);
    if (kind == REGION_WWM)
        b->state.zero = EXEC_ZERO_NEVER;
    return EXEC_WIDENS;
}

/* The loop or waterfall whose latch this is, or NULL. */
static const ExecRegion *loop_of_latch(const Builder *b, const Instr *instr)
{
    const ExecRegion *region = b->state.region;
    while (region && region->narrow != instr)
        region = region->parent;
    return region;
}

static ExecChange end_trip(Builder *b, const Instr *latch, const ExecRegion *loop,
                           const Operand *mask)
{
    credit_restore(b->state.region, loop, latch);
    b->state.region = loop;
    if (mask && loop->kind == REGION_LOOP)
        saved_mask_put(b->masks, mask->reg, (SavedMask){latch, loop->parent, false});
    return EXEC_NARROWS;
}

static ExecChange apply_move(Builder *b, const Instr *instr, SavedMask mask)
{
    bool ends_block = instr_has(instr, OPCODE_TERMINATOR) ||
                      (instr->next && instr->next == exec_branch_of(instr->block));
    bool is_wide = is_in(b, REGION_WWM) || opcode_starts(instr, "EXIT_STRICT_");
    if (mask.whole && (mask.region != b->state.region || !ends_block))
        return restore_from(b, instr, mask);
    if (ends_block || (mask.save && mask.region == b->state.region && !is_wide))
        return enter_if(b, instr, mask);
    if (b->state.region || b->state.zero != EXEC_ZERO_NEVER)
        return restore_from(b, instr, (SavedMask){0});
    return EXEC_REPLACES;
}

static ExecChange apply_and(Builder *b, const Instr *instr, SavedMask mask)
{
    bool is_live_mask = mask.whole && mask.region != b->state.region;
    if (is_live_mask && is_in(b, REGION_WQM))
        return close_regions(b, instr, b->state.region->parent);
    /* An if either branches round its body or has put the old mask aside. */
    bool is_kill =
        !exec_branch_of(instr->block) && (instr_has(instr, OPCODE_TERMINATOR) || !b->last_save);
    return is_live_mask || is_kill ? EXEC_NARROWS : enter_if(b, instr, mask);
}

static ExecChange enter_else(Builder *b, const Instr *instr, const Operand *operand, SavedMask mask)
{
    open_region(b, REGION_ELSE, instr, mask.save);
    if (operand)
        saved_mask_put(b->masks, operand->reg,
                       (SavedMask){mask.save ? mask.save : instr, b->state.region->parent, false});
    return EXEC_NARROWS;
}

static ExecChange apply_invert(Builder *b, const Instr *instr)
{
    if (is_in(b, REGION_OTHER))
        return close_regions(b, instr, b->state.region->parent);
    open_region(b, REGION_OTHER, instr, NULL);
    b->state.zero = EXEC_ZERO_NEVER;
    return EXEC_WIDENS;
}

static ExecChange apply_write(Builder *b, const Instr *instr, ExecWrite write)
{
    const ExecRegion *loop = loop_of_latch(b, instr);
    if (loop)
        return end_trip(b, instr, loop, write.mask);
    SavedMask mask =
        saved_mask_in(b->masks, write.mask ? write.mask->reg : REG_NONE, b->state.region);
    switch (write.form) {
    case WRITE_OR:
    case WRITE_OR_SAVE:
        return restore_from(b, instr, mask);
    case WRITE_ELSE:
        restore_from(b, instr, mask);
        open_region(b, REGION_ELSE, instr, instr);
        return EXEC_SWITCHES;
    case WRITE_AND:
        return apply_and(b, instr, mask);
    case WRITE_AND_SAVE:
        return enter_if(b, instr, mask);
    case WRITE_AND_NOT: /* a kill: these lanes never come back */
        return EXEC_NARROWS;
    case WRITE_XOR:
        return enter_else(b, instr, write.mask, mask);
    case WRITE_INVERT:
        return apply_invert(b, instr);
    case WRITE_MOVE:
        return apply_move(b, instr, mask);
    case WRITE_CLEAR:
        b->state.zero = EXEC_ZERO_ALWAYS;
        return EXEC_NARROWS;
    case WRITE_ALL_LANES:
        return enter_wide(b, REGION_WWM, instr);
    case WRITE_QUADS:
        return enter_wide(b, REGION_WQM, instr);
    default:
        b->state.zero = EXEC_ZERO_NEVER;
        return EXEC_REPLACES;
    }
}

/* An instruction that both saves and changes exec. What a Flow block saves restores its else. */
static void record_own_save(Builder *b, const Instr *instr, ExecWrite write,
                            const ExecRegion *before)
{
    const Operand *result = &instr->operands[0];
    if (!operand_is_def(result) || reg_is_exec(result->reg))
        return;
    SavedMask saved = {instr, before, true};
    if (write.form == WRITE_OR_SAVE)
        saved = (SavedMask){instr, b->state.region, false};
    else if (write.form == WRITE_ELSE)
        saved = (SavedMask){instr, b->state.region->parent, false};
    saved_mask_put(b->masks, result->reg, saved);
}

static void apply(Builder *b, const Instr *instr)
{
    ExecWrite write = exec_write_of(instr);
    const ExecRegion *before = b->state.region;
    if (write.form == WRITE_NONE) {
        saved_masks_follow(b->masks, instr, before);
        if (instr->operand_count && operand_is_def(&instr->operands[0])) {
            SavedMask result = saved_mask_in(b->masks, instr->operands[0].reg, before);
            b->last_save = result.save == instr && result.whole ? instr : b->last_save;
        }
        return;
    }
    Transition *transition = ARENA_NEW(&b->map->arena, Transition);
    transition->change = apply_write(b, instr, write);
    transition->after = b->state;
    b->map->transitions[instr->id] = transition;
    record_own_save(b, instr, write, before);
    b->last_save = NULL;
}

/* The outermost of the regions that come in: a deeper one has lost its own restore. */
static ExecState state_at_top(const Builder *b, const Block *block)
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

static void mark_first_window(Builder *b, const Block *block)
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
    outer = change == EXEC_SWITCHES ? outer->parent : outer;
    FOR_EACH (from, block->predecessors)
        credit_restore(b->blocks[(*from)->index].bottom.region, outer, restore);
}

/* Returns the block's branch on exec if it follows a narrowing. Any other is only a way to write
 * a uniform branch. */
static const Instr *mark_last_window(Builder *b, const Block *block)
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

static void enter_loop(Builder *b, const Block *header, const Instr *latch)
{
    bool is_waterfall =
        exec_write_of(latch).form == WRITE_XOR || opcode_starts(latch, "S_ANDN2_WREXEC_");
    Region *opened = open_region(b, is_waterfall ? REGION_WATERFALL : REGION_LOOP, latch, NULL);
    opened->region.block = header;
    opened->loop = block_facts(b->fn, header)->loop;
}

static void walk_block(Builder *b, const Block *block)
{
    BlockWork *work = &b->blocks[block->index];
    b->state = state_at_top(b, block);
    b->last_save = NULL;
    if (work->latch)
        enter_loop(b, block, work->latch);
    b->map->blocks[block->index].top = b->state;
    FOR_INSTRS (instr, block)
        if (instr->role != ROLE_EXEC_BRACKET && !instr_is_debug(instr))
            apply(b, instr);
    mark_first_window(b, block);
    work->branch = mark_last_window(b, block);
    work->bottom = b->state;
    work->done = true;
}

/* A loop is divergent if it is left when a block has turned off the last lane. */
static void find_latch(Builder *b, const Block *block)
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
    Builder builder = {.fn = fn,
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
