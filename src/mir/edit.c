#include "mir/edit.h"

#include "mir/range_edit.h"

#include <stddef.h>

void regs_edit_add(Function *fn, Regs *regs, Reg reg)
{
    if (numbers_find(regs, reg) >= 0)
        return;
    Reg *items = ARENA_ARRAY(&fn->arena, Reg, regs->count + 1);
    for (uint32_t i = 0; i < regs->count; i++)
        items[i] = regs->items[i];
    items[regs->count] = reg;
    EDIT(fn, *regs, (Regs){items, regs->count + 1, regs->count + 1});
}

static Operand **list_head(const Function *fn, Reg reg)
{
    return reg_is_virtual(reg) ? &function_vreg(fn, reg)->mentions : &fn->phys_mentions[reg];
}

Operand *reg_mentions(const Function *fn, Reg reg)
{
    return *list_head(fn, reg);
}

static bool is_listed(const Operand *op)
{
    return op->reg && op->instr->block && !(op->flags & OPERAND_DEBUG);
}

/* The head's `prev_mention` is the tail, so both ends are one step away. */
static void join_list(Function *fn, Operand *op)
{
    Operand **head = list_head(fn, op->reg);
    if (!*head) {
        if (!reg_is_virtual(op->reg) && numbers_find(&fn->mentioned_phys, op->reg) < 0)
            vec_push_in(&fn->arena, fn->mentioned_phys, op->reg);
        op->prev_mention = op;
        op->next_mention = NULL;
        *head = op;
        return;
    }
    Operand *tail = (*head)->prev_mention;
    op->prev_mention = tail;
    (*head)->prev_mention = op;
    if (operand_is_def(op)) {
        op->next_mention = *head;
        *head = op;
    } else {
        op->next_mention = NULL;
        tail->next_mention = op;
    }
}

static void leave_list(Function *fn, Operand *op)
{
    Operand **head = list_head(fn, op->reg);
    Operand *first = *head;
    if (op == first)
        *head = op->next_mention;
    else
        op->prev_mention->next_mention = op->next_mention;
    (op->next_mention ? op->next_mention : first)->prev_mention = op->prev_mention;
}

/* The copy keeps the original's place in its list. */
static void move_operand(Function *fn, Operand *to, const Operand *from)
{
    *to = *from;
    if (!is_listed(to))
        return;
    Operand **head = list_head(fn, to->reg);
    if (*head == from)
        *head = to;
    else
        to->prev_mention->next_mention = to;
    (to->next_mention ? to->next_mention : *head)->prev_mention = to;
}

Vreg *vreg_new(Function *fn, const RegClass *rc)
{
    Vreg *vreg = ARENA_NEW(&fn->arena, Vreg);
    vreg->reg = vreg->original = fn->vregs.count | REG_VIRTUAL_BIT;
    vreg->label = fn->next_vreg_label++;
    vreg->rc = rc;
    vreg->frame = NO_FRAME_OBJECT;
    vreg->step = fn->step;
    journal_save(fn->journal, &fn->vregs.count, sizeof fn->vregs.count);
    vec_push_in(&fn->arena, fn->vregs, vreg);
    return vreg;
}

int32_t frame_object_new(Function *fn, uint32_t size, uint32_t alignment)
{
    FrameObject *object = ARENA_NEW(&fn->arena, FrameObject);
    object->label = fn->next_frame_label++;
    object->size = size;
    object->alignment = alignment;
    object->merged_into = NO_FRAME_OBJECT;
    object->step = fn->step;
    journal_save(fn->journal, &fn->frame.count, sizeof fn->frame.count);
    vec_push_in(&fn->arena, fn->frame, object);
    return (int32_t)fn->frame.count - 1;
}

/* The journal gets the copy and the function keeps the original, so that pointers to the interval
 * and its subranges stay good. */
Interval *interval_edit(Function *fn, Vreg *vreg)
{
    if (!vreg->interval) {
        EDIT(fn, vreg->interval, ARENA_NEW(&fn->arena, Interval));
    } else if (fn->journal && vreg->interval_saved_in != fn->step) {
        Interval old = interval_copy(&fn->arena, vreg->interval);
        journal_save_as(fn->journal, vreg->interval, &old, sizeof old);
    }
    vreg->interval_saved_in = fn->step;
    return vreg->interval;
}

Range *range_edit(Function *fn, Range *range)
{
    if (fn->journal) {
        Range old = range_copy(&fn->arena, range);
        journal_save_as(fn->journal, range, &old, sizeof old);
    }
    return range;
}

Instr *instr_new(Function *fn, const Opcode *opcode, const Operand *operands, unsigned count)
{
    Instr *instr = ARENA_NEW(&fn->arena, Instr);
    instr->opcode = opcode;
    instr->operands = arena_copy(&fn->arena, operands, count * sizeof *operands);
    instr->operand_count = (uint16_t)count;
    instr->id = fn->instr_count++;
    instr->step = fn->step;
    FOR_OPERANDS (op, instr)
        op->instr = instr;
    return instr;
}

Instr *instr_clone(Function *fn, const Instr *model)
{
    Instr *instr = instr_new(fn, model->opcode, model->operands, model->operand_count);
    instr->memory = model->memory;
    instr->memory_count = model->memory_count;
    instr->prefix = model->prefix;
    instr->suffix = model->suffix;
    instr->flags = model->flags & INSTR_NO_FP_EXCEPT;
    return instr;
}

void operands_tie(Instr *instr, unsigned def, unsigned use)
{
    instr->operands[def].tied = (uint16_t)(use + 1);
    instr->operands[use].tied = (uint16_t)(def + 1);
}

static Instr **link_after(Block *block, Instr *instr)
{
    return instr ? &instr->next : &block->first;
}

static Instr **link_before(Block *block, Instr *instr)
{
    return instr ? &instr->prev : &block->last;
}

static void set_flag(Function *fn, Instr *instr, unsigned flag, bool on)
{
    EDIT(fn, instr->flags, (uint8_t)(on ? instr->flags | flag : instr->flags & ~flag));
}

void instr_insert(Function *fn, Instr *instr, Block *block, Instr *before)
{
    Instr *after = *link_before(block, before);
    EDIT(fn, instr->block, block);
    EDIT(fn, instr->prev, after);
    EDIT(fn, instr->next, before);
    EDIT(fn, *link_after(block, after), instr);
    EDIT(fn, *link_before(block, before), instr);
    if (before && before->flags & INSTR_BB_PROLOG)
        set_flag(fn, instr, INSTR_BB_PROLOG, true);
    FOR_OPERANDS (op, instr) {
        if (op->kind == OPERAND_REG && instr_is_debug(instr))
            op->flags |= OPERAND_DEBUG;
        if (is_listed(op))
            join_list(fn, op);
    }
}

static void leave_bundle(Function *fn, Instr *instr)
{
    bool with_prev = instr->flags & INSTR_BUNDLED_WITH_PREV;
    bool with_next = instr->flags & INSTR_BUNDLED_WITH_NEXT;
    if (with_prev && !with_next)
        set_flag(fn, instr->prev, INSTR_BUNDLED_WITH_NEXT, false);
    if (with_next && !with_prev)
        set_flag(fn, instr->next, INSTR_BUNDLED_WITH_PREV, false);
    if (instr->entry && instr->entry->instr == instr)
        EDIT(fn, instr->entry->instr, with_next ? instr->next : NULL);
    if (with_prev || with_next)
        set_flag(fn, instr, INSTR_BUNDLED_WITH_PREV | INSTR_BUNDLED_WITH_NEXT, false);
}

void instr_remove(Function *fn, Instr *instr)
{
    FOR_OPERANDS (op, instr)
        if (is_listed(op))
            leave_list(fn, op);
    leave_bundle(fn, instr);
    EDIT(fn, *link_after(instr->block, instr->prev), instr->next);
    EDIT(fn, *link_before(instr->block, instr->next), instr->prev);
    EDIT(fn, instr->block, NULL);
}

void instr_replace(Function *fn, Instr *old, Instr *replacement)
{
    instr_insert(fn, replacement, old->block, old);
    EDIT(fn, replacement->entry, old->entry);
    instr_remove(fn, old);
    if (replacement->entry)
        EDIT(fn, replacement->entry->instr, replacement);
}

void instr_bundle_with_previous(Function *fn, Instr *instr)
{
    set_flag(fn, instr, INSTR_BUNDLED_WITH_PREV, true);
    set_flag(fn, instr->prev, INSTR_BUNDLED_WITH_NEXT, true);
    if (instr->prev->entry)
        EDIT(fn, instr->entry, instr->prev->entry);
}

static void relist(Function *fn, Operand *op, Reg reg)
{
    if (is_listed(op))
        leave_list(fn, op);
    op->reg = reg;
    if (is_listed(op))
        join_list(fn, op);
}

void operand_set_reg(Function *fn, Operand *op, Reg reg)
{
    if (op->reg == reg)
        return;
    journal_save(fn->journal, &op->reg, sizeof op->reg);
    relist(fn, op, reg);
}

void operand_set_phys(Function *fn, Operand *op, Reg phys)
{
    journal_save(fn->journal, op, offsetof(Operand, instr));
    op->was = op->reg;
    relist(fn, op, phys_part(phys, op->subreg));
    /* On a def these two flags speak of the other parts, which the operand no longer names. */
    if (op->subreg && operand_is_def(op))
        op->flags &= (uint16_t) ~(OPERAND_UNDEF | OPERAND_INTERNAL);
    op->subreg = 0;
}

void operand_set_flag(Function *fn, Operand *op, unsigned flag, bool on)
{
    uint16_t flags = (uint16_t)(on ? op->flags | flag : op->flags & ~flag);
    if (flags != op->flags)
        EDIT(fn, op->flags, flags);
}

void vreg_order_mentions(Vreg *vreg, Operand *const *mentions, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        mentions[i]->prev_mention = mentions[i ? i - 1 : count - 1];
        mentions[i]->next_mention = i + 1 < count ? mentions[i + 1] : NULL;
    }
    vreg->mentions = count ? mentions[0] : NULL;
}

void instr_set_operands(Function *fn, Instr *instr, const Operand *operands, unsigned count)
{
    FOR_OPERANDS (op, instr)
        if (is_listed(op))
            leave_list(fn, op);
    EDIT(fn, instr->operands, arena_copy(&fn->arena, operands, count * sizeof *operands));
    EDIT(fn, instr->operand_count, (uint16_t)count);
    FOR_OPERANDS (op, instr) {
        op->instr = instr;
        if (is_listed(op))
            join_list(fn, op);
    }
}

void instr_add_operand(Function *fn, Instr *instr, Operand operand)
{
    unsigned count = instr->operand_count;
    Operand *operands = ARENA_ARRAY(&fn->arena, Operand, count + 1);
    for (unsigned i = 0; i < count; i++)
        move_operand(fn, &operands[i], &instr->operands[i]);
    operands[count] = operand;
    operands[count].instr = instr;
    if (is_listed(&operands[count]))
        join_list(fn, &operands[count]);
    EDIT(fn, instr->operands, operands);
    EDIT(fn, instr->operand_count, (uint16_t)(count + 1));
}

void instr_remove_operand(Function *fn, Instr *instr, unsigned position)
{
    if (is_listed(&instr->operands[position]))
        leave_list(fn, &instr->operands[position]);
    unsigned count = instr->operand_count - 1U;
    Operand *operands = ARENA_ARRAY(&fn->arena, Operand, count);
    for (unsigned i = 0; i < count; i++) {
        move_operand(fn, &operands[i], &instr->operands[i + (i >= position)]);
        if (operands[i].tied == position + 1)
            operands[i].tied = 0;
        else if (operands[i].tied > position + 1)
            operands[i].tied--;
    }
    EDIT(fn, instr->operands, operands);
    EDIT(fn, instr->operand_count, (uint16_t)count);
}
