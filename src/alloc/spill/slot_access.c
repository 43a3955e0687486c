#include "alloc/spill/slot_access.h"

#include "base/memory.h"
#include "mir/range_edit.h"

enum {
    SLOT_ALIGNMENT = 4
};

int32_t spill_slot_new(Function *fn, const RegClass *rc, Reg owner)
{
    uint32_t size = rc->bits / 8U;
    int32_t slot = frame_object_new(fn, size, MIN(size, SLOT_ALIGNMENT));
    fn->frame.items[slot]->spill_slot = true;
    fn->frame.items[slot]->owner = owner;
    return slot;
}

static void set_once(Function *fn, bool *flag)
{
    if (!*flag)
        EDIT(fn, *flag, true);
}

static Instr *build_scalar(Allocator *a, const Opcode *opcode, Operand data, const RegClass *rc,
                           int32_t slot)
{
    Function *fn = a->fn;
    set_once(fn, &fn->info.has_spilled_sgprs);
    set_once(fn, &fn->frame.items[slot]->sgpr_spill);
    /* Lane reads and writes cannot name m0 or exec. */
    if (reg_is_virtual(data.reg) && rc->bits == 32)
        vreg_constrain(a, vreg_of(a, data.reg), class_named("sreg_32_xm0_xexec"));
    return BUILD(a, opcode, data, operand_frame(slot),
                 operand_reg(fn->info.stack_pointer, 0, OPERAND_IMPLICIT));
}

static Instr *build_vector(Allocator *a, const Opcode *opcode, Operand data, int32_t slot)
{
    Function *fn = a->fn;
    if (!operand_is_def(&data))
        set_once(fn, &fn->info.has_spilled_vgprs);
    return BUILD(a, opcode, data, operand_frame(slot), operand_reg(fn->info.stack_pointer, 0, 0),
                 operand_imm(0));
}

Instr *slot_access_build(Allocator *a, Operand data, const RegClass *rc, int32_t slot,
                         const Instr *next)
{
    Function *fn = a->fn;
    bool store = !operand_is_def(&data);
    bool wwm = reg_is_virtual(data.reg) && vreg_of(a, data.reg)->wwm;
    const Opcode *opcode = opcode_spill(rc, wwm, store, &fn->subtarget);
    Instr *instr = class_is_scalar(rc) ? build_scalar(a, opcode, data, rc, slot)
                                       : build_vector(a, opcode, data, slot);
    MemoryAccess access = {.flags = store ? MEMORY_STORE : MEMORY_LOAD,
                           .bytes = fn->frame.items[slot]->size,
                           .frame = slot};
    instr->memory = arena_copy(&fn->arena, &access, sizeof access);
    instr->memory_count = 1;
    instr->suffix = debug_location_from(next);
    return instr;
}

Instr *store_insert(Allocator *a, Vreg *vreg, int32_t slot, Position where, Placement why)
{
    Instr *store = slot_access_build(a, operand_reg(vreg->reg, 0, 0), vreg->rc, slot, where.before);
    code_insert(a, store, ROLE_STORE, where, why);
    numbering_add(a->fn, store, NUMBER_EARLY);
    return store;
}

Instr *reload_insert(Allocator *a, Vreg *vreg, int32_t slot, Position where)
{
    Instr *reload =
        slot_access_build(a, operand_reg(vreg->reg, 0, OPERAND_DEF), vreg->rc, slot, where.before);
    code_insert(a, reload, ROLE_RELOAD, where, PLACED_BEFORE_USE);
    numbering_add(a->fn, reload, NUMBER_EARLY);
    return reload;
}

bool accesses_slot(const Instr *instr, Reg reg, int32_t slot)
{
    return slot != NO_FRAME_OBJECT && instr_spill_slot(instr) == slot &&
           instr->operands[0].reg == reg;
}

void store_disarm(Function *fn, Instr *store)
{
    EDIT(fn, store->opcode, opcode_known(OP_KILL));
}

void lifetime_add(Function *fn, Range *lifetime, const Range *range, ValueId value)
{
    FOR_EACH (segment, range->segments) {
        if (value != NO_VALUE && segment->value != value)
            continue;
        if (!lifetime->values.count)
            range_new_value(&fn->arena, lifetime, segment->start);
        range_add_segment(&fn->arena, lifetime, (Segment){segment->start, segment->end, 0});
    }
}
