#include "alloc/split/editor.h"

#include "base/memory.h"
#include "mir/range_edit.h"

Editor editor_begin(Allocator *a, SplitKind kind, ComplementMode mode)
{
    Vreg *parent = a->splitter->usage.vreg;
    a->splitter->splits_left--;
    record_step(&a->recorder, STEP_SPLIT, kind, parent, REG_NONE);
    Editor editor = {.a = a, .parent = parent, .mode = mode, .first_new = a->fn->vregs.count};
    editor.remade = NEW_ARRAY(bool, parent->interval->main.values.count);
    editor_open(&editor);
    return editor;
}

Product editor_open(Editor *editor)
{
    Function *fn = editor->a->fn;
    Vreg *vreg = vreg_new_sibling(editor->a, editor->parent, editor->parent);
    Interval *interval = interval_edit(fn, vreg);
    FOR_SUBRANGES (sub, editor->parent->interval)
        interval_add_subrange(&fn->arena, interval, sub->lanes);
    vec_push(editor->products, vreg);
    return editor->products.count - 1;
}

void editor_assign(Editor *editor, Product product, Slot start, Slot end)
{
    if (slot_before(start, end))
        vec_push(editor->shares, (Share){start, end, product});
}

static bool has_tied_def(const Instr *instr, Reg reg)
{
    FOR_OPERANDS (op, instr)
        if (op->reg == reg && op->tied && operand_is_def(op))
            return true;
    return false;
}

void editor_overlap(Editor *editor, Product product, Slot start, Slot end)
{
    ValueId value = range_value_at(parent_range(editor), start);
    if (value != NO_VALUE)
        pair_force(editor, COMPLEMENT, value);
    /* A tied use must stay in the register of its def, which is the complement. */
    if (!slot_instr(end) || !has_tied_def(slot_instr(end), editor->parent->reg))
        editor_assign(editor, product, start, end);
}

static Slot define_beside(Editor *editor, Product product, Slot probe, Slot fallback, Placement why)
{
    ValueId value = range_value_at(parent_range(editor), probe);
    const Instr *instr = slot_instr(probe);
    if (value == NO_VALUE || !instr)
        return fallback;
    Position where = slot_kind(probe) == SLOT_BASE ? position_before(instr) : position_after(instr);
    return insert_def(editor, product, value, probe, where, why);
}

Slot enter_before(Editor *editor, Product product, Slot slot)
{
    return define_beside(editor, product, slot_base(slot), slot_base(slot),
                         PLACED_ENTER_BEFORE_USE);
}

Slot enter_after(Editor *editor, Product product, Slot slot)
{
    return define_beside(editor, product, slot_dead(slot), slot_dead(slot),
                         PLACED_ENTER_AFTER_INTERFERENCE);
}

Slot enter_at_end(Editor *editor, Product product, Block *block)
{
    Slot point = last_split_point(editor->a, block);
    Slot probe = slot_min(point, slot_previous(block->end));
    ValueId value = range_value_at(parent_range(editor), probe);
    if (value == NO_VALUE || range_value_before(parent_range(editor), block->end) == NO_VALUE)
        return block->end;
    Slot def = insert_def(editor, product, value, probe, (Position){block, slot_instr(point)},
                          PLACED_ENTER_AT_END);
    editor_assign(editor, product, def, block->end);
    return def;
}

Slot leave_before(Editor *editor, Slot slot)
{
    return define_beside(editor, COMPLEMENT, slot_base(slot), slot_early(slot),
                         PLACED_LEAVE_BEFORE);
}

Slot leave_after(Editor *editor, Slot slot)
{
    const Range *range = parent_range(editor);
    ValueId value = range_value_at(range, slot_dead(slot));
    const Instr *instr = slot_instr(slot);
    /* A copy that will become a store can go before the last use, which shortens the product. */
    if (value != NO_VALUE && instr && editor->mode != MODE_PARTITION &&
        !slot_same_entry(range->values.items[value], slot) &&
        instr_reads_vreg(instr, editor->parent->reg)) {
        pair_force(editor, COMPLEMENT, value);
        insert_def(editor, COMPLEMENT, value, slot, position_before(instr),
                   PLACED_LEAVE_BEFORE_LAST_USE);
        return slot;
    }
    return define_beside(editor, COMPLEMENT, slot_dead(slot), slot_next(slot_dead(slot)),
                         PLACED_LEAVE_AFTER_USE);
}

Slot leave_at_top(Editor *editor, Product product, Block *block)
{
    ValueId value = range_value_at(parent_range(editor), block->start);
    if (value == NO_VALUE)
        return block->start;
    Position top = position_at_top(editor->a, block, editor->parent->reg);
    Slot def = insert_def(editor, COMPLEMENT, value, block->start, top, PLACED_LEAVE_AT_TOP);
    editor_assign(editor, product, block->start, def);
    return def;
}

uint32_t share_find(const Editor *editor, Slot slot)
{
    uint32_t low = 0;
    uint32_t high = editor->shares.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (slot_at_or_before(editor->shares.items[middle].end, slot))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Product product_at(const Editor *editor, Slot slot)
{
    uint32_t at = share_find(editor, slot);
    if (at == editor->shares.count || slot_before(slot, editor->shares.items[at].start))
        return COMPLEMENT;
    return editor->shares.items[at].product;
}
