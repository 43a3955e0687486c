/* Follows one register at a time through the graph. A draft changes between any two questions, so
 * there is nothing to gain from solving for all registers at once. */
#include "reduce/draft.h"

#include "base/memory.h"
#include "exec/writes.h"
#include "mir/edit.h"

/* A wave passes through both arms of an if, but a lane through just one. */
typedef enum {
    FROM_ANYWHERE,
    FROM_FIRST_ARM, /* to this Flow block, since the lane skips the else */
    FROM_SKIPPING,  /* since it takes the else */
    ARRIVAL_COUNT
} Arrival;

typedef struct {
    const Block *block;
    LaneMask lanes;
    Arrival arrival;
} Visit;

typedef struct {
    const Draft *draft;
    Reg reg;
    LaneMask *seen; /* by block and Arrival */
    bool *mentioned;
    VEC(Visit) pending;
    bool follows_lane; /* and not the wave */
} Walk;

LaneMask operand_own_lanes(const Function *fn, const Operand *op)
{
    return reg_is_virtual(op->reg)
               ? subreg_lanes(op->subreg) & function_vreg(fn, op->reg)->rc->lanes
               : ~(LaneMask)0 >> (64 - phys_info(op->reg)->unit_count);
}

/* For a physical register, a bit stands for each of its units. */
static LaneMask lanes_named(const Walk *walk, const Operand *op)
{
    if (op->reg == walk->reg)
        return operand_own_lanes(walk->draft->fn, op);
    LaneMask lanes = 0;
    if (reg_is_physical(op->reg) && reg_is_physical(walk->reg))
        FOR_UNITS (unit, op->reg)
            if (unit - phys_info(walk->reg)->first_unit < phys_info(walk->reg)->unit_count)
                lanes |= (LaneMask)1 << (unit - phys_info(walk->reg)->first_unit);
    return lanes;
}

static Walk walk_start(const Draft *draft, Reg reg)
{
    uint32_t count = draft->fn->blocks.count;
    Walk walk = {.draft = draft,
                 .reg = reg,
                 .seen = NEW_ARRAY(LaneMask, (size_t)count * ARRIVAL_COUNT),
                 .mentioned = NEW_ARRAY(bool, count)};
    if (reg_is_physical(reg))
        memset(walk.mentioned, true, count);
    else
        FOR_MENTIONS (op, draft->fn, reg)
            walk.mentioned[op->instr->block->index] |= !draft_is_gone(draft, op->instr);
    return walk;
}

static void walk_end(Walk *walk)
{
    free(walk->seen);
    free(walk->mentioned);
    vec_free(walk->pending);
}

static void walk_to(Walk *walk, const Block *block, LaneMask lanes, Arrival arrival)
{
    LaneMask *seen = &walk->seen[block->index * ARRIVAL_COUNT + arrival];
    if (lanes & ~*seen)
        vec_push(walk->pending, (Visit){block, lanes & ~*seen, arrival});
    *seen |= lanes;
}

static void walk_back(Walk *walk, Visit visit, const Block *from)
{
    const Instr *branch = walk->follows_lane ? exec_branch_of(from) : NULL;
    const Instr *restore = branch ? exec_entry_restore(from) : NULL;
    bool skips = branch && exec_branch_means_zero(branch, visit.block);
    bool is_latch = branch && !opcode_starts(branch, "S_CBRANCH_EXECZ") && !skips;
    /* A lane leaves a waterfall after the one trip that it takes part in. */
    if (is_latch && branch->prev && exec_write_of(branch->prev).form == WRITE_XOR &&
        visit.block->index <= from->index)
        return;
    if (visit.arrival && skips != (visit.arrival == FROM_SKIPPING))
        return;
    bool is_flow = restore && exec_write_of(restore).form == WRITE_OR_SAVE;
    walk_to(walk, from, visit.lanes,
            !is_flow ? FROM_ANYWHERE
            : skips  ? FROM_FIRST_ARM
                     : FROM_SKIPPING);
}

/* Up from `from`, and on to the predecessors. */
static void look_back(Walk *walk, Visit visit, const Instr *from, Origins *origins)
{
    LaneMask lanes = visit.lanes;
    for (const Instr *instr = walk->mentioned[visit.block->index] ? from : NULL; instr && lanes;
         instr = instr->prev) {
        LaneMask written = 0;
        LaneMask ended = 0;
        FOR_OPERANDS (op, instr) {
            if (op->reg != walk->reg || !operand_is_def(op) || draft_is_gone(walk->draft, instr))
                continue;
            written |= instr_is(instr, OP_IMPLICIT_DEF) ? 0 : lanes_named(walk, op);
            ended |= op->flags & OPERAND_UNDEF ? LANES_ALL : lanes_named(walk, op);
        }
        origins->defined |= lanes & written;
        origins->undefined |= lanes & ended & ~written;
        lanes &= ~ended;
    }
    if (!visit.block->index) {
        origins->undefined |= lanes;
        origins->unwritten |= lanes;
    }
    visit.lanes = lanes;
    for (uint32_t i = 0; lanes && i < visit.block->predecessors.count; i++)
        walk_back(walk, visit, visit.block->predecessors.items[i]);
}

static Origins find_origins(const Draft *draft, const Instr *instr, Reg reg, LaneMask lanes,
                            bool follows_lane)
{
    Origins origins = {0};
    Walk walk = walk_start(draft, reg);
    walk.follows_lane = follows_lane;
    look_back(&walk, (Visit){instr->block, lanes, FROM_ANYWHERE}, instr->prev, &origins);
    while (walk.pending.count) {
        Visit visit = vec_pop(walk.pending);
        look_back(&walk, visit, visit.block->last, &origins);
    }
    walk_end(&walk);
    return origins;
}

Origins draft_origins(const Draft *draft, const Instr *instr, Reg reg, LaneMask lanes)
{
    return find_origins(draft, instr, reg, lanes, false);
}

/* Down from `from`, and on to the successors. Returns the lanes that are read in this block. */
static LaneMask look_ahead(Walk *walk, Visit visit, const Instr *from)
{
    LaneMask lanes = visit.lanes;
    LaneMask read = 0;
    for (const Instr *instr = walk->mentioned[visit.block->index] ? from : NULL; instr && lanes;
         instr = instr->next) {
        LaneMask ended = 0;
        FOR_OPERANDS (op, instr) {
            LaneMask named =
                op->reg && !draft_is_gone(walk->draft, instr) ? lanes_named(walk, op) : 0;
            if (named && operand_is_def(op))
                ended |= op->flags & OPERAND_UNDEF && op->subreg ? LANES_ALL : named;
            else if (!(op->flags & OPERAND_UNDEF))
                read |= lanes & named;
        }
        lanes &= ~(ended | read);
    }
    FOR_EACH (edge, visit.block->successors)
        walk_to(walk, edge->to, lanes, FROM_ANYWHERE);
    return read;
}

static bool has_reader(const Draft *draft, Reg reg)
{
    FOR_MENTIONS (op, draft->fn, reg)
        if (!operand_is_def(op) && !draft_is_gone(draft, op->instr))
            return true;
    return false;
}

LaneMask draft_live_lanes(const Draft *draft, const Block *block, const Instr *from, Reg reg,
                          LaneMask lanes)
{
    if (reg_is_virtual(reg) && !has_reader(draft, reg))
        return 0;
    Walk walk = walk_start(draft, reg);
    LaneMask live = look_ahead(&walk, (Visit){block, lanes, FROM_ANYWHERE}, from);
    while (walk.pending.count && live != lanes) {
        Visit visit = vec_pop(walk.pending);
        live |= look_ahead(&walk, visit, visit.block->first);
    }
    walk_end(&walk);
    return live;
}

/* Any other register has a value wherever it is read, or LLVM would refuse the function. */
static bool may_be_undefined(const Function *fn, Reg reg)
{
    FOR_MENTIONS (op, fn, reg)
        if (operand_is_def(op) && (op->subreg || instr_is(op->instr, OP_IMPLICIT_DEF)))
            return true;
    return false;
}

Gaps draft_gaps(const Draft *draft, const Instr *instr)
{
    Gaps gaps = {0};
    FOR_OPERANDS (op, instr) {
        if (!reg_is_virtual(op->reg) || operand_is_def(op) || !operand_reads(op) ||
            !may_be_undefined(draft->fn, op->reg))
            continue;
        LaneMask lanes = operand_own_lanes(draft->fn, op);
        Origins origins =
            find_origins(draft, instr, op->reg, lanes, !reg_is_scalar(draft->fn, op->reg));
        gaps.sometimes += lanes_word_count(origins.undefined);
        gaps.always += lanes_word_count(lanes & ~origins.defined);
    }
    return gaps;
}

bool draft_has_new_gaps(const Draft *draft, const Instr *instr)
{
    Gaps old = instr->id < draft->old_count ? draft->roles[instr->id].gaps : (Gaps){0};
    Gaps gaps = draft_gaps(draft, instr);
    /* A way with no value may have been one that is never taken. */
    return gaps.always > old.always ||
           gaps.sometimes > (draft->may_be_infeasible ? old.always : old.sometimes);
}
