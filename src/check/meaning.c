#include "check/meaning.h"

#include "base/memory.h"
#include "exec/writes.h"

static bool operand_has_kind(const Instr *instr, unsigned position, OperandKind kind)
{
    return position < instr->operand_count && instr->operands[position].kind == kind &&
           !(instr->operands[position].flags & OPERAND_IMPLICIT);
}

static bool defines_register(const Instr *instr)
{
    return operand_has_kind(instr, 0, OPERAND_REG) && operand_is_def(instr->operands);
}

static bool is_register_move(const Instr *instr)
{
    static const char *const moves[] = {
        "V_MOV_B32_e32",           "V_MOV_B32_e64",          "V_MOV_B64_e32",    "V_MOV_B64_PSEUDO",
        "V_ACCVGPR_WRITE_B32_e64", "V_ACCVGPR_READ_B32_e64", "V_ACCVGPR_MOV_B32"};
    if (!defines_register(instr) || !operand_has_kind(instr, 1, OPERAND_REG))
        return false;
    if (instr_is_copy(instr) || instr_is(instr, OP_S_MOV_B32) || instr_is(instr, OP_S_MOV_B64) ||
        instr_is(instr, OP_EXIT_STRICT_WWM) || instr_is(instr, OP_EXIT_STRICT_WQM))
        return true;
    if (!opcode_starts(instr, "V_MOV_") && !opcode_starts(instr, "V_ACC"))
        return false;
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        if (strcmp(instr->opcode->name, moves[i]) == 0)
            return true;
    return false;
}

static bool is_widening(const Instr *instr)
{
    if (!defines_register(instr))
        return false;
    if (instr_is(instr, OP_ENTER_STRICT_WWM) || instr_is(instr, OP_ENTER_STRICT_WQM))
        return true;
    if (!operand_has_kind(instr, 1, OPERAND_IMM) || instr->operands[1].imm != -1)
        return false;
    if (instr_is(instr, OP_S_MOV_B32) || instr_is(instr, OP_S_MOV_B64))
        return reg_is_exec(instr->operands[0].reg);
    return opcode_starts(instr, "S_OR_SAVEEXEC_") || opcode_starts(instr, "S_XOR_SAVEEXEC_");
}

static bool names_a_lane(const Instr *instr)
{
    return defines_register(instr) && operand_has_kind(instr, 1, OPERAND_REG) &&
           operand_has_kind(instr, 2, OPERAND_IMM);
}

static bool loads_only_invariants(const Instr *instr)
{
    for (unsigned i = 0; i < instr->memory_count; i++)
        if (!(instr->memory[i].flags & (MEMORY_INVARIANT | MEMORY_CONSTANT)))
            return false;
    return instr->memory_count > 0;
}

bool instr_is_removable(const Instr *instr)
{
    if (instr_has(instr, OPCODE_TERMINATOR | OPCODE_CALL | OPCODE_MAY_STORE | OPCODE_SIDE_EFFECTS |
                             OPCODE_LABEL) ||
        instr_is(instr, OP_INLINEASM) || !instr->operand_count || !operand_is_def(instr->operands))
        return false;
    for (unsigned i = 0; i < instr->memory_count; i++)
        if (instr->memory[i].flags & (MEMORY_VOLATILE | MEMORY_ORDERED))
            return false;
    return !instr_writes_phys(instr, special_regs.exec);
}

OperationKind instr_operation_kind(const Instr *instr)
{
    if (instr_is(instr, OP_IMPLICIT_DEF) || instr_is(instr, OP_KILL))
        return DOES_UNDEFINE;
    if (is_register_move(instr))
        return DOES_MOVE;
    if (is_widening(instr))
        return DOES_WIDEN;
    if ((instr_is(instr, OP_SI_SPILL_S32_TO_VGPR) || instr_is(instr, OP_V_WRITELANE_B32)) &&
        names_a_lane(instr))
        return DOES_LANE_WRITE;
    if ((instr_is(instr, OP_SI_RESTORE_S32_FROM_VGPR) || instr_is(instr, OP_V_READLANE_B32)) &&
        names_a_lane(instr))
        return DOES_LANE_READ;
    bool repeatable = instr_has(instr, OPCODE_REMATERIALISABLE) &&
                      !instr_has(instr, OPCODE_TERMINATOR | OPCODE_MAY_STORE) &&
                      (!instr_has(instr, OPCODE_MAY_LOAD) || loads_only_invariants(instr));
    return repeatable && defines_register(instr) && !instr_writes_phys(instr, special_regs.exec)
               ? DOES_PURE
               : DOES_ANCHOR;
}

static uint32_t hash_string(uint32_t hash, const char *text)
{
    for (; *text; text++)
        hash = hash * 31 + (unsigned char)*text;
    return hash_mix(hash, 0);
}

static bool is_shrinkable_load(const Instr *instr)
{
    return (instr_is(instr, OP_S_LOAD_DWORDX4_IMM) || instr_is(instr, OP_S_LOAD_DWORDX8_IMM) ||
            instr_is(instr, OP_S_LOAD_DWORDX16_IMM)) &&
           operand_has_kind(instr, 2, OPERAND_IMM);
}

uint32_t instr_load_offset(const Instr *instr)
{
    return is_shrinkable_load(instr) ? (uint32_t)instr->operands[2].imm : 0;
}

uint32_t instr_shape(const Instr *instr, OperationKind kind)
{
    /* The allocator moves MFMAs between their VGPR and AGPR opcodes. */
    if (instr_has(instr, OPCODE_MFMA))
        return hash_string(0, "MFMA");
    if (kind == DOES_PURE && is_shrinkable_load(instr))
        return hash_string(0, "S_LOAD");
    uint32_t hash = hash_string(0, instr->opcode->name);
    if (kind == DOES_ANCHOR)
        return hash;
    FOR_OPERANDS (op, instr) {
        if (op->kind == OPERAND_IMM)
            hash = hash_mix(hash_mix(hash + operand_position(op), (uint32_t)op->imm),
                            (uint32_t)((uint64_t)op->imm >> 32));
        else if (op->kind == OPERAND_OTHER && op->text)
            hash = hash_string(hash, op->text);
    }
    return hash;
}

bool instr_could_be_copy(const Instr *instr)
{
    return (opcode_starts(instr, "V_MOV_B") || opcode_starts(instr, "V_PK_MOV_")) &&
           !strstr(instr->opcode->name, "_dpp") && !strstr(instr->opcode->name, "_indirect");
}

bool instr_reads_quads(const Instr *instr)
{
    const char *name = instr->opcode->name;
    if (!instr_has(instr, OPCODE_IMAGE))
        return strstr(name, "_dpp") || opcode_starts(instr, "DS_SWIZZLE");
    bool samples = strstr(name, "_SAMPLE") || strstr(name, "_GATHER4") || strstr(name, "_GET_LOD");
    bool has_own_level =
        strstr(name, "_L_") || strstr(name, "_LZ_") || strstr(name, "_D_") || strstr(name, "_CD_");
    return samples && !has_own_level;
}

Logic instr_logic(const Instr *instr)
{
    static const struct {
        const char *prefix;
        LogicKind kind;
    } forms[] = {
        {"S_MOV_", LOGIC_MOVE},      {"S_NOT_", LOGIC_NOT},     {"S_WQM_", LOGIC_QUADS},
        {"S_AND_", LOGIC_AND},       {"S_OR_", LOGIC_OR},       {"S_XOR_", LOGIC_XOR},
        {"S_ANDN2_", LOGIC_AND_NOT}, {"S_ORN2_", LOGIC_OR_NOT},
    };
    if (!opcode_starts(instr, "S_") || !defines_register(instr))
        return (Logic){0};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (opcode_starts(instr, forms[i].prefix))
            return (Logic){forms[i].kind, strstr(instr->opcode->name, "_SAVEEXEC_") != NULL};
    return (Logic){0};
}

static uint64_t fill_quads(uint64_t mask)
{
    mask |= mask >> 2;
    mask |= mask >> 1;
    return (mask & 0x1111111111111111U) * 15;
}

static Mask mask_not(Mask mask)
{
    return (Mask){~mask.bits, mask.settled};
}

static Mask mask_and(Mask a, Mask b)
{
    return (Mask){a.bits & b.bits,
                  (a.settled & b.settled) | (a.settled & ~a.bits) | (b.settled & ~b.bits)};
}

Mask logic_apply(LogicKind kind, Mask first, Mask second)
{
    switch (kind) {
    case LOGIC_NOT:
        return mask_not(first);
    case LOGIC_QUADS:
        return (Mask){fill_quads(first.bits), 0};
    case LOGIC_AND:
        return mask_and(first, second);
    case LOGIC_OR:
        return mask_not(mask_and(mask_not(first), mask_not(second)));
    case LOGIC_XOR:
        return (Mask){first.bits ^ second.bits, first.settled & second.settled};
    case LOGIC_AND_NOT:
        return mask_and(first, mask_not(second));
    case LOGIC_OR_NOT:
        return mask_not(mask_and(mask_not(first), second));
    default:
        return first;
    }
}
