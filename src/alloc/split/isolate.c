/* The splits of last resort: a product for each block, or for each instruction, that uses the
 * register. What remains between them is left to be spilled.
 * In LLVM: RAGreedy::tryBlockSplit and RAGreedy::tryInstructionSplit. */
#include "alloc/constraints.h"
#include "alloc/split/editor.h"

/* LLVM means to ask whether an instruction reads fewer lanes than are live, but on AMDGPU its mask
 * of covering lanes leaves out the first sixteen words, so any read of those qualifies. */
#define COVERING_LANES 0xFFFFFFFF00000000U

static bool is_end_of_original(const Allocator *a, const Vreg *vreg, Slot slot)
{
    const Range *range = &vreg_interval(vreg_of(a, vreg->original))->main;
    uint32_t at = range_find(range, slot);
    if (at < range->segments.count && slot_at_or_before(range->segments.items[at].start, slot))
        return range->segments.items[at].start == slot;
    return at > 0 && range->segments.items[at - 1].end == slot;
}

bool stretch_is_worth_isolating(Allocator *a, const Stretch *stretch)
{
    const Vreg *vreg = a->splitter->usage.vreg;
    if (!slot_same_entry(stretch->first, stretch->last))
        return true;
    /* Cutting out one instruction helps only by freeing the rest from its class constraint. */
    if (!class_is_proper_subclass(a, vreg->rc))
        return false;
    if (stretch->in && stretch->out)
        return true;
    const Instr *instr = slot_instr(stretch->first);
    return instr && !instr_is_copy(instr) && !instr_is(instr, OP_SUBREG_TO_REG) &&
           is_end_of_original(a, vreg, stretch->first);
}

static Stage spill_complement(const Editor *editor, const Vreg *vreg, Product plan,
                              const void *context)
{
    (void)editor, (void)context;
    /* Only a read without a def can draw a product out of its block; it would do so each time. */
    const Range *range = &vreg_interval(vreg)->main;
    bool strays = plan != NOT_PLANNED && !range_is_empty(range) && !range_local_block(range);
    return plan == COMPLEMENT || strays ? STAGE_SPILL : STAGE_NEW;
}

bool split_blocks(Allocator *a, const Selection *selection)
{
    Editor editor = {0};
    FOR_EACH (stretch, a->splitter->usage.stretches) {
        if (!stretch_is_worth_isolating(a, stretch))
            continue;
        if (!editor.a)
            editor = editor_begin(a, SPLIT_BLOCK, MODE_SPEED);
        editor_isolate(&editor, stretch);
    }
    if (!editor.a)
        return split_declined(a, DECLINED_BLOCK);
    editor_finish(&editor, spill_complement, NULL, selection->pending);
    return true;
}

static bool narrows_class(Allocator *a, const Vreg *vreg, const Instr *instr)
{
    const RegClass *widest = class_widest_here(a, vreg->rc);
    const RegClass *allowed = class_narrowed_by_bundle(a->fn, widest, instr, vreg->reg);
    return !allowed || class_order(a, allowed).count != class_order(a, widest).count;
}

static LaneMask lanes_read(const Vreg *vreg, const Instr *first)
{
    LaneMask lanes = 0;
    FOR_BUNDLE_OPERANDS (op, first) {
        if (op->reg != vreg->reg)
            continue;
        if (!op->subreg && !(op->flags & (OPERAND_DEF | OPERAND_UNDEF)))
            return vreg->rc->lanes;
        if (!operand_is_def(op))
            lanes |= op->subreg ? subreg_lanes(op->subreg) : 0;
        else if (!(op->flags & OPERAND_UNDEF))
            lanes |= ~subreg_lanes(op->subreg);
    }
    return lanes;
}

static bool reads_some_lanes(const Vreg *vreg, const Instr *instr, Slot use)
{
    if (instr_is_copy(instr) && !instr_is_bundled(instr) &&
        instr->operands[0].subreg == instr->operands[1].subreg)
        return false;
    LaneMask live = interval_lanes_at(vreg->interval, use, 0);
    return (lanes_read(vreg, instr) & ~(live & COVERING_LANES)) != 0;
}

static bool use_is_worth_isolating(Allocator *a, const Vreg *vreg, Slot use)
{
    const Instr *instr = slot_instr(use);
    if (!instr || instr_is_full_copy(instr))
        return false;
    if (class_is_proper_subclass(a, vreg->rc))
        return narrows_class(a, vreg, instr);
    return vreg->interval->subranges && reads_some_lanes(vreg, instr, use);
}

static Stage spill_all(const Editor *editor, const Vreg *vreg, Product plan, const void *context)
{
    (void)editor, (void)vreg, (void)plan, (void)context;
    return STAGE_SPILL;
}

bool split_instructions(Allocator *a, const Selection *selection)
{
    const Slots *uses = &a->splitter->usage.uses;
    Editor editor = {0};
    FOR_EACH (use, *uses) {
        if (uses->count < 2 || !use_is_worth_isolating(a, selection->vreg, *use))
            continue;
        if (!editor.a)
            editor = editor_begin(a, SPLIT_INSTRUCTION, MODE_SIZE);
        Product product = editor_open(&editor);
        Slot start = enter_before(&editor, product, *use);
        editor_assign(&editor, product, start, leave_after(&editor, *use));
    }
    if (!editor.a)
        return split_declined(a, DECLINED_INSTRUCTION);
    editor_finish(&editor, spill_all, NULL, selection->pending);
    return true;
}
