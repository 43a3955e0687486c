/* Which clause of a rule an instruction matches. */
#include "exec/rule.h"

#include "exec/writes.h"

#include <fnmatch.h>

/* As LLVM asks it, which is by the operands and not by what the instruction does. So a call counts,
 * since the usual register masks do not list exec as preserved. */
static bool defines_exec(const Instr *instr)
{
    if (instr_is(instr, OP_COPY))
        return false;
    FOR_OPERANDS (op, instr)
        if ((operand_is_def(op) && reg_is_exec(op->reg)) ||
            (op->kind == OPERAND_REGMASK && op->mask &&
             !regmask_preserves(op->mask, special_regs.exec)))
            return true;
    return false;
}

Traits instr_kind_traits(const Instr *instr)
{
    bool saves = instr_has(instr, OPCODE_MAY_STORE);
    if (instr_is(instr, OP_SI_SPILL_S32_TO_VGPR))
        return TRAIT_SGPR_SAVE;
    if (instr_is(instr, OP_SI_RESTORE_S32_FROM_VGPR))
        return TRAIT_SGPR_RELOAD;
    if (instr_has(instr, OPCODE_SGPR_SPILL))
        return saves ? TRAIT_SGPR_SAVE : TRAIT_SGPR_RELOAD;
    if (instr_has(instr, OPCODE_WWM_SPILL))
        return saves ? TRAIT_WWM_SAVE : TRAIT_WWM_RELOAD;
    if (instr_has(instr, OPCODE_VECTOR_SPILL))
        return saves ? TRAIT_VECTOR_SAVE : TRAIT_VECTOR_RELOAD;
    return (defines_exec(instr) ? TRAIT_EXEC_WRITE : 0) |
           (instr_is(instr, OP_IMPLICIT_DEF) ? TRAIT_IMPLICIT_DEF : 0) |
           (instr_is_copy(instr) ? TRAIT_COPY : 0) |
           (instr_has(instr, OPCODE_SALU) ? TRAIT_SALU : 0) |
           (instr_has(instr, OPCODE_SMEM) ? TRAIT_SMEM : 0);
}

static Traits flag_traits(const Instr *instr)
{
    return (instr->flags & INSTR_SPLIT_COPY ? TRAIT_LR_SPLIT : 0) |
           (instr->flags & INSTR_BB_PROLOG ? TRAIT_BB_PROLOG : 0) |
           (instr->role == ROLE_REMAT ? TRAIT_REMAT : 0);
}

Reg instr_result(const Instr *instr)
{
    bool defines = instr->operand_count && operand_is_def(&instr->operands[0]);
    return defines ? instr->operands[0].reg : REG_NONE;
}

static Traits result_traits(const Function *fn, const Instr *instr)
{
    Reg result = instr_result(instr);
    if (!result)
        return 0;
    if (reg_is_scalar(fn, result))
        return TRAIT_SCALAR_RESULT;
    return reg_is_wwm(fn, result) ? TRAIT_WWM_RESULT : TRAIT_VECTOR_RESULT;
}

static Traits operand_traits(const Function *fn, const Operand *op)
{
    if (op->kind == OPERAND_IMM)
        return OPERAND_IS_USE | OPERAND_IS_IMMEDIATE;
    if (op->kind == OPERAND_FRAME)
        return OPERAND_IS_USE | OPERAND_IS_STACK;
    if (!op->reg)
        return OPERAND_IS_USE;
    Traits vector = reg_is_wwm(fn, op->reg) ? OPERAND_IS_WWM : OPERAND_IS_VECTOR;
    return (operand_is_def(op) ? OPERAND_IS_DEF : OPERAND_IS_USE) |
           (reg_is_scalar(fn, op->reg) ? OPERAND_IS_SCALAR : vector) |
           (reg_is_virtual(op->reg) ? OPERAND_IS_VIRTUAL : OPERAND_IS_PHYSICAL);
}

static bool allows(Traits wanted, Traits traits)
{
    return !wanted || (wanted & traits);
}

static bool operand_passes(const OperandTest *test, const Function *fn, const Operand *op)
{
    bool named = !test->registers.count;
    FOR_EACH (reg, test->registers)
        named |= reg_is_physical(op->reg) && phys_overlap(*reg, op->reg);
    bool valued = !test->values.count;
    FOR_EACH (value, test->values)
        valued |= op->kind == OPERAND_IMM && op->imm == *value;
    Traits traits = operand_traits(fn, op);
    return named && valued && allows(test->roles, traits) && allows(test->types, traits) &&
           allows(test->states, traits) &&
           (!test->positions.count || numbers_find(&test->positions, operand_position(op)) >= 0);
}

static bool some_operand_passes(const OperandTest *test, const Function *fn, const Instr *instr)
{
    FOR_OPERANDS (op, instr)
        if (operand_passes(test, fn, op))
            return true;
    return false;
}

/* Its exceptions aside. */
static bool selects(const Clause *clause, const Function *fn, const Instr *instr, Traits traits)
{
    if (!allows(clause->kinds, traits) || !allows(clause->flags, traits) ||
        (clause->results && !(clause->results & result_traits(fn, instr))))
        return false;
    FOR_EACH (test, clause->operands)
        if (!some_operand_passes(test, fn, instr))
            return false;
    FOR_EACH (pattern, clause->opcodes)
        if (fnmatch(*pattern, instr->opcode->name, 0) == 0)
            return true;
    return clause->opcodes.count == 0;
}

static bool clause_matches(const Clause *clause, const Function *fn, const Instr *instr,
                           Traits traits)
{
    FOR_EACH (exception, clause->exceptions)
        if (selects(exception, fn, instr, traits))
            return false;
    return selects(clause, fn, instr, traits);
}

const Clause *rule_find_clause(const PrologueRule *rule, const Function *fn, const Instr *instr,
                               Traits assumed)
{
    if (bundle_has(instr, OPCODE_TERMINATOR))
        return NULL;
    Traits traits = instr_kind_traits(instr) | flag_traits(instr) | assumed;
    FOR_EACH (clause, rule->rejections)
        if (clause_matches(clause, fn, instr, traits))
            return NULL;
    const Clause *conditional = NULL;
    FOR_EACH (clause, rule->clauses) {
        if (!clause_matches(clause, fn, instr, traits))
            continue;
        if (!clause->feeds_prologue)
            return clause;
        conditional = conditional ? conditional : clause;
    }
    return conditional;
}
