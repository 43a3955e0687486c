/* What each write of exec means where it stands: which region it opens or closes. */
#include "exec/builder.h"

#include "analysis/cfg.h"
#include "exec/writes.h"

typedef struct {
    ExecRegion region; /* first, so that a pointer to it leads here */
    const Loop *loop;  /* of a loop or waterfall */
    ExecZero zero_outside;
} Region;

/* The builder made every region, so it may change them. */
static Region *own(const ExecRegion *region)
{
    return (Region *)region;
}

static bool is_in(const ExecBuilder *b, RegionKind kind)
{
    return b->state.region && b->state.region->kind == kind;
}

static Region *open_region(ExecBuilder *b, RegionKind kind, const Instr *narrow, const Instr *save)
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

void regions_credit_restore(const ExecRegion *from, const ExecRegion *outer, const Instr *restore)
{
    for (; region_depth(from) > region_depth(outer); from = from->parent)
        if (!from->restore)
            own(from)->region.restore = restore;
}

/* One restore may close several regions, since a restore that only leads to another is dropped. */
static ExecChange close_regions(ExecBuilder *b, const Instr *restore, const ExecRegion *outer)
{
    const ExecRegion *inner = b->state.region;
    bool returns =
        inner && inner->parent == outer &&
        (inner->kind == REGION_WWM || inner->kind == REGION_WQM || inner->kind == REGION_INVERTED);
    /* A loop's mask of finished lanes is made inside it, so it may seem to be the loop's own. */
    while (!returns && outer && own(outer)->loop &&
           !loop_contains(b->fn, own(outer)->loop, restore->block))
        outer = outer->parent;
    regions_credit_restore(inner, outer, restore);
    b->state.region = outer;
    b->state.zero = returns ? own(inner)->zero_outside : EXEC_ZERO_NEVER;
    return returns ? EXEC_RETURNS : EXEC_RESTORES;
}

static ExecChange close_innermost(ExecBuilder *b, const Instr *restore)
{
    return close_regions(b, restore, region_parent(b->state.region));
}

static ExecChange restore_from(ExecBuilder *b, const Instr *instr, SavedMask mask)
{
    const ExecRegion *inner = b->state.region;
    const ExecRegion *parent = region_parent(inner);
    const ExecRegion *outer = mask.save ? mask.region : parent;
    /* A waterfall's save lies before the loop, and is known only once it is restored. */
    if (inner && inner->kind == REGION_WATERFALL && outer == parent)
        own(inner)->region.save = mask.save;
    return close_regions(b, instr, outer);
}

static const Instr *save_for(const ExecBuilder *b, const Instr *narrow, SavedMask mask)
{
    bool saves_itself = operand_is_def(&narrow->operands[0]) &&
                        !reg_is_exec(narrow->operands[0].reg) && !opcode_starts(narrow, "V_CMPX_");
    if (saves_itself)
        return narrow;
    return mask.save && mask.region == b->state.region && !b->last_save ? mask.save : b->last_save;
}

static ExecChange enter_if(ExecBuilder *b, const Instr *instr, SavedMask mask)
{
    bool opened_here = b->state.region && b->state.region->block == instr->block;
    /* A waterfall on several operands narrows once for each. */
    if (is_in(b, REGION_TRIP) && opened_here && opcode_starts(instr, "V_CMPX_"))
        return EXEC_NARROWS;
    bool is_trip = is_in(b, REGION_WATERFALL) && opened_here;
    open_region(b, is_trip ? REGION_TRIP : REGION_IF, instr, save_for(b, instr, mask));
    return EXEC_NARROWS;
}

static ExecChange enter_wide(ExecBuilder *b, RegionKind kind, const Instr *instr)
{
    const Instr *save = save_for(b, instr, (SavedMask){0});
    if (!is_in(b, kind) || save == instr)
        open_region(b, kind, instr, save);
    if (kind == REGION_WWM)
        b->state.zero = EXEC_ZERO_NEVER;
    return EXEC_WIDENS;
}

/* The loop or waterfall whose latch this is, or NULL. */
static const ExecRegion *loop_of_latch(const ExecBuilder *b, const Instr *instr)
{
    const ExecRegion *region = b->state.region;
    while (region && region->narrow != instr)
        region = region->parent;
    return region;
}

static ExecChange end_trip(ExecBuilder *b, const Instr *latch, const ExecRegion *loop,
                           const Operand *mask)
{
    regions_credit_restore(b->state.region, loop, latch);
    b->state.region = loop;
    if (mask && loop->kind == REGION_LOOP)
        saved_mask_put(b->masks, mask->reg, (SavedMask){latch, loop->parent, false});
    return EXEC_NARROWS;
}

static ExecChange apply_move(ExecBuilder *b, const Instr *instr, SavedMask mask)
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

static ExecChange apply_and(ExecBuilder *b, const Instr *instr, SavedMask mask)
{
    bool is_live_mask = mask.whole && mask.region != b->state.region;
    if (is_live_mask && is_in(b, REGION_WQM))
        return close_innermost(b, instr);
    /* An if either branches round its body or has put the old mask aside. */
    bool is_kill =
        !exec_branch_of(instr->block) && (instr_has(instr, OPCODE_TERMINATOR) || !b->last_save);
    return is_live_mask || is_kill ? EXEC_NARROWS : enter_if(b, instr, mask);
}

static ExecChange enter_else(ExecBuilder *b, const Instr *instr, const Operand *operand,
                             SavedMask mask)
{
    open_region(b, REGION_ELSE, instr, mask.save);
    if (operand)
        saved_mask_put(
            b->masks, operand->reg,
            (SavedMask){mask.save ? mask.save : instr, region_parent(b->state.region), false});
    return EXEC_NARROWS;
}

static ExecChange apply_invert(ExecBuilder *b, const Instr *instr)
{
    if (is_in(b, REGION_INVERTED))
        return close_innermost(b, instr);
    open_region(b, REGION_INVERTED, instr, NULL);
    b->state.zero = EXEC_ZERO_NEVER;
    return EXEC_WIDENS;
}

static ExecChange apply_write(ExecBuilder *b, const Instr *instr, ExecWrite write)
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
static void record_own_save(ExecBuilder *b, const Instr *instr, ExecWrite write,
                            const ExecRegion *before)
{
    const Operand *result = &instr->operands[0];
    if (!operand_is_def(result) || reg_is_exec(result->reg))
        return;
    SavedMask saved = {instr, before, true};
    if (write.form == WRITE_OR_SAVE)
        saved = (SavedMask){instr, b->state.region, false};
    else if (write.form == WRITE_ELSE)
        saved = (SavedMask){instr, region_parent(b->state.region), false};
    saved_mask_put(b->masks, result->reg, saved);
}

void exec_apply(ExecBuilder *b, const Instr *instr)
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

void exec_enter_loop(ExecBuilder *b, const Block *header, const Instr *latch)
{
    bool is_waterfall =
        exec_write_of(latch).form == WRITE_XOR || opcode_starts(latch, "S_ANDN2_WREXEC_");
    Region *opened = open_region(b, is_waterfall ? REGION_WATERFALL : REGION_LOOP, latch, NULL);
    opened->region.block = header;
    opened->loop = block_facts(b->fn, header)->loop;
}
