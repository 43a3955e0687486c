/* Moving MFMAs to AGPRs frees VGPRs. A spill slot whose lifetime now fits a register moves there,
 * and its stores and reloads become copies.
 * In LLVM: AMDGPURewriteAGPRCopyMFMAImpl::eliminateSpillsOfReassignedVGPRs. */
#include "alloc/matrix.h"
#include "alloc/passes/passes.h"
#include "alloc/registers.h"
#include "base/memory.h"

typedef struct {
    FrameObject *object;
    uint32_t frame, length;
    Instrs accesses;
    bool escapes; /* something other than a spill pseudo names it */
} SpillSlot;

static void find_accesses(const Function *fn, SpillSlot *slots)
{
    FOR_BLOCKS (block, fn) {
        FOR_BUNDLES (instr, block) {
            FOR_OPERANDS (op, instr) {
                if (op->kind != OPERAND_FRAME)
                    continue;
                if (instr_has(instr, OPCODE_VECTOR_SPILL | OPCODE_WWM_SPILL))
                    vec_push(slots[op->imm].accesses, instr);
                else
                    slots[op->imm].escapes = true;
            }
        }
    }
}

static int longest_first(const void *left, const void *right)
{
    const SpillSlot *x = left;
    const SpillSlot *y = right;
    return x->length != y->length ? COMPARE(y->length, x->length) : COMPARE(x->frame, y->frame);
}

static Reg register_for_lifetime(Allocator *a, const FrameObject *object, const RegClass *rc)
{
    Interval lifetime = {.main = object->lifetime};
    Vreg stand_in = {.reg = ~(Reg)0, .rc = rc, .interval = &lifetime};
    ClassOrder order = class_order(a, rc);
    Reg found = REG_NONE;
    for (uint32_t i = 0; i < order.count && !found; i++)
        if (matrix_is_free(a, &stand_in, order.items[i]))
            found = order.items[i];
    matrix_forget_answers(a);
    return found;
}

static void replace_by_copy(Allocator *a, Instr *access, Reg reg)
{
    const Operand *old = &access->operands[0];
    Operand value = operand_reg(old->reg, old->subreg, old->flags);
    const Opcode *copy = opcode_known(OP_COPY);
    Instr *instr = operand_is_def(old) ? BUILD(a, copy, value, operand_reg(reg, 0, 0))
                                       : BUILD(a, copy, operand_reg(reg, 0, OPERAND_DEF), value);
    instr->suffix = access->suffix;
    code_replace(a, access, instr, ROLE_SPLIT_COPY, PLACED_BY_PASS);
}

static void unspill(Allocator *a, const SpillSlot *slot)
{
    Function *fn = a->fn;
    FrameObject *object = slot->object;
    if (object->dead || !reg_is_virtual(object->owner) || slot->escapes || !slot->accesses.count)
        return;
    const Vreg *owner = vreg_of(a, object->owner);
    Reg phys = owner->rc->has_vgprs ? register_for_lifetime(a, object, owner->rc) : REG_NONE;
    if (!phys)
        return;

    record_pass(&a->recorder, PASS_UNSPILL);
    Vreg *vreg = vreg_new(fn, owner->rc);
    EDIT(fn, vreg->parent, owner->reg);
    FOR_EACH (access, slot->accesses)
        replace_by_copy(a, *access, vreg->reg);
    interval_build(a->liveness, vreg);
    matrix_assign(a, vreg, phys);
    EDIT(fn, object->dead, true);
    record_remark(&a->recorder, REMARK(REMARK_UNSPILLED, phys, object->label, owner->reg, vreg->reg,
                                       slot->accesses.count));
}

void unspill_into_free_registers(Allocator *a)
{
    uint32_t count = a->fn->frame.count;
    if (!count)
        return;
    SpillSlot *slots = NEW_ARRAY(SpillSlot, count);
    for (uint32_t frame = 0; frame < count; frame++) {
        FrameObject *object = a->fn->frame.items[frame];
        slots[frame] =
            (SpillSlot){.object = object, .frame = frame, .length = range_size(&object->lifetime)};
    }
    find_accesses(a->fn, slots);
    qsort(slots, count, sizeof *slots, longest_first);
    for (uint32_t i = 0; i < count; i++) {
        unspill(a, &slots[i]);
        vec_free(slots[i].accesses);
    }
    free(slots);
}
