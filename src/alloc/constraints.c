#include "alloc/constraints.h"

/* After its text and its flags, inline assembly has groups of operands. Each group opens with a
 * number that holds its kind, its length and, for registers, one more than a class's id. */
enum {
    ASM_FIRST_GROUP = 2,
    ASM_KIND_USE = 1,
    ASM_KIND_EARLY_DEF = 3
};

static const RegClass *asm_group_class(uint32_t word)
{
    unsigned kind = word & 7;
    unsigned id = word >> 16 & 0x3FFF;
    bool names_a_tie = word >> 31;
    if (kind < ASM_KIND_USE || kind > ASM_KIND_EARLY_DEF || names_a_tie || id == 0)
        return NULL;
    return class_by_id(id - 1);
}

static const RegClass *asm_constraint(const Operand *op)
{
    const Instr *instr = op->instr;
    unsigned position = op->tied && !operand_is_def(op) ? op->tied - 1U : operand_position(op);
    for (unsigned at = ASM_FIRST_GROUP; at < position && instr->operands[at].kind == OPERAND_IMM;) {
        uint32_t word = (uint32_t)instr->operands[at].imm;
        at += 1 + (word >> 3 & 0x1FFF);
        if (position < at)
            return asm_group_class(word);
    }
    return NULL;
}

const RegClass *operand_constraint(const Function *fn, const Operand *op)
{
    const Instr *instr = op->instr;
    if (instr_is(instr, OP_INLINEASM) || instr_is(instr, OP_INLINEASM_BR))
        return asm_constraint(op);
    if (operand_position(op) >= instr->opcode->operand_count)
        return NULL;
    return opcode_operand_class(instr->opcode, operand_position(op), &fn->subtarget);
}

const RegClass *class_narrowed_by_operand(const Function *fn, const RegClass *rc, const Operand *op)
{
    const RegClass *wanted = operand_constraint(fn, op);
    /* What an unknown opcode allows is unknown, so its register keeps the class it came with. */
    if (instr_has(op->instr, OPCODE_UNKNOWN) && reg_is_virtual(op->reg))
        return class_intersection(rc, function_vreg(fn, op->reg)->rc);
    if (op->subreg)
        return wanted ? class_with_part_in(rc, op->subreg, wanted)
                      : class_with_part(rc, op->subreg);
    return wanted ? class_intersection(rc, wanted) : rc;
}

const RegClass *class_narrowed_by_bundle(const Function *fn, const RegClass *rc, const Instr *first,
                                         Reg reg)
{
    FOR_BUNDLE_OPERANDS (op, first)
        if (rc && op->reg == reg)
            rc = class_narrowed_by_operand(fn, rc, op);
    return rc;
}

SubReg class_take_part(const RegClass *rc, LaneMask *lanes)
{
    SubReg best = 0;
    int most = 0;
    for (SubReg index = 1; *lanes && index < subreg_count; index++) {
        LaneMask part = subreg_lanes(index);
        if (!(part & ~*lanes) && __builtin_popcountll(part) > most &&
            class_with_part(rc, index) == rc) {
            best = index;
            most = __builtin_popcountll(part);
        }
    }
    *lanes &= best ? ~subreg_lanes(best) : LANES_ALL;
    return best;
}
