#include "mir/instr.h"

Instr *bundle_first(const Instr *instr)
{
    while (instr->flags & INSTR_BUNDLED_WITH_PREV)
        instr = instr->prev;
    return (Instr *)instr;
}

Instr *bundle_next(const Instr *instr)
{
    while (instr->flags & INSTR_BUNDLED_WITH_NEXT)
        instr = instr->next;
    return instr->next;
}

bool bundle_has(const Instr *first, OpcodeFlags flags)
{
    FOR_MEMBERS (member, first)
        if (instr_has(member, flags))
            return true;
    return false;
}

bool instr_is_full_copy(const Instr *instr)
{
    return instr_is_copy(instr) && !instr->operands[0].subreg && !instr->operands[1].subreg;
}

bool instr_reads_vreg(const Instr *instr, Reg reg)
{
    bool keeps_part = false;
    bool replaces_all = false;
    FOR_OPERANDS (op, instr) {
        if (op->reg != reg)
            continue;
        bool undef = op->flags & OPERAND_UNDEF;
        if (!operand_is_def(op)) {
            if (!undef)
                return true;
        } else if (op->subreg && !undef) {
            keeps_part = true;
        } else {
            replaces_all = true;
        }
    }
    return keeps_part && !replaces_all;
}

bool instr_defs_are_dead(const Instr *instr)
{
    FOR_OPERANDS (op, instr)
        if (operand_is_def(op) && !(op->flags & OPERAND_DEAD))
            return false;
    return true;
}

Slot operand_read_slot(const Operand *op)
{
    if (operand_is_def(op))
        return operand_def_slot(op);
    if (op->tied)
        return operand_def_slot(&op->instr->operands[op->tied - 1]);
    return slot_reg(instr_slot(op->instr));
}

bool instr_writes_phys(const Instr *instr, Reg phys)
{
    FOR_OPERANDS (op, instr)
        if (operand_is_def(op) && reg_is_physical(op->reg) && phys_overlap(op->reg, phys))
            return true;
    return false;
}

int32_t instr_spill_slot(const Instr *instr)
{
    if (!instr_has(instr, OPCODE_ANY_SPILL) || instr->operand_count < 2 ||
        instr->operands[1].kind != OPERAND_FRAME)
        return NO_FRAME_OBJECT;
    return (int32_t)instr->operands[1].imm;
}

InstrRole instr_guess_role(const Instr *instr)
{
    if (instr_has(instr, OPCODE_ANY_SPILL))
        return instr_has(instr, OPCODE_MAY_STORE) ? ROLE_STORE : ROLE_RELOAD;
    if (instr_is(instr, OP_SI_SPILL_S32_TO_VGPR))
        return ROLE_LANE_WRITE;
    if (instr_is(instr, OP_SI_RESTORE_S32_FROM_VGPR))
        return ROLE_LANE_READ;
    if (instr_is_copy(instr))
        return ROLE_SPLIT_COPY;
    if (instr_is(instr, OP_KILL) || instr_is(instr, OP_IMPLICIT_DEF))
        return ROLE_PLACEHOLDER;
    FOR_OPERANDS (op, instr)
        if (!(op->flags & OPERAND_IMPLICIT) && reg_is_physical(op->reg) &&
            phys_overlap(op->reg, special_regs.exec))
            return ROLE_EXEC_BRACKET;
    return instr_writes_phys(instr, special_regs.exec) ? ROLE_EXEC_BRACKET : ROLE_REMAT;
}
