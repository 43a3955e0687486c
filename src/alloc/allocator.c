#include "alloc/allocator.h"

#include "alloc/matrix.h"
#include "base/memory.h"

bool vregs_contain(const Vregs *vregs, const Vreg *vreg)
{
    FOR_EACH (member, *vregs)
        if (*member == vreg)
            return true;
    return false;
}

const Interval *vreg_interval(const Vreg *vreg)
{
    static const Interval empty;
    bool gone = vreg->fate == FATE_ERASED || vreg->fate == FATE_SPILLED;
    return gone || !vreg->interval ? &empty : vreg->interval;
}

Reg reg_location(const Allocator *a, Reg reg)
{
    if (!reg_is_virtual(reg))
        return reg;
    const Vreg *vreg = vreg_of(a, reg);
    return vreg_is_assigned(vreg) ? vreg->phys : REG_NONE;
}

void vreg_set_stage(Allocator *a, Vreg *vreg, Stage stage)
{
    a->staged_count = MAX(a->staged_count, vreg_index(vreg->reg) + 1);
    if (vreg->stage != stage)
        EDIT(a->fn, vreg->stage, (uint8_t)stage);
}

Vreg *vreg_new_sibling(Allocator *a, const Vreg *model, const Vreg *parent)
{
    Vreg *vreg = vreg_new(a->fn, model->rc);
    vreg->wwm = model->wwm;
    vreg->original = model->original;
    vreg->parent = parent->reg;
    vreg->weight = vreg_is_spillable(parent) ? 0 : INFINITY;
    return vreg;
}

void vreg_constrain(Allocator *a, Vreg *vreg, const RegClass *rc)
{
    const RegClass *common = class_intersection(vreg->rc, rc);
    if (common && common != vreg->rc)
        EDIT(a->fn, vreg->rc, common);
}

void vreg_retire(Allocator *a, Vreg *vreg, Fate fate)
{
    if (vreg_is_assigned(vreg))
        matrix_unassign(a, vreg);
    EDIT(a->fn, vreg->fate, (uint8_t)fate);
}

void instr_marks_clear(Allocator *a)
{
    a->instr_epoch++;
}

bool instr_first_visit(Allocator *a, const Instr *instr)
{
    while (a->instr_marks.count <= instr->id)
        vec_push(a->instr_marks, 0);
    bool first = a->instr_marks.items[instr->id] != a->instr_epoch;
    a->instr_marks.items[instr->id] = a->instr_epoch;
    return first;
}

Operand *mention_after_bundle(const Operand *op)
{
    Operand *next = op->next_mention;
    while (next && next->instr->entry == op->instr->entry)
        next = next->next_mention;
    return next;
}
