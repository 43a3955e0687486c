#include "exec/writes.h"

#include "base/memory.h"

/* By prefix, which leaves out the wave size and `_term`. The first match counts. */
static const struct {
    const char *prefix;
    WriteForm form;
} forms[] = {
    {"S_OR_B", WRITE_OR},
    {"S_MOV_B", WRITE_MOVE},
    {"S_XOR_B", WRITE_XOR},
    {"S_AND_B", WRITE_AND},
    {"S_ANDN2_B", WRITE_AND_NOT},
    {"S_ANDN2_WREXEC_", WRITE_AND_NOT},
    {"S_OR_SAVEEXEC_", WRITE_OR_SAVE},
    {"S_AND_SAVEEXEC_", WRITE_AND_SAVE},
    {"S_ANDN2_SAVEEXEC_", WRITE_ELSE},
    {"S_XOR_SAVEEXEC_", WRITE_XOR},
    {"S_NOT_B", WRITE_INVERT},
    {"S_WQM_B", WRITE_QUADS},
    {"V_CMPX_", WRITE_AND_SAVE},
    {"COPY", WRITE_MOVE},
    {"ENTER_STRICT_WWM", WRITE_ALL_LANES},
    {"ENTER_STRICT_WQM", WRITE_QUADS},
    {"EXIT_STRICT_", WRITE_MOVE},
    {"SI_WHOLE_WAVE_FUNC_SETUP", WRITE_ALL_LANES},
    {"SI_IF", WRITE_AND_SAVE},
    {"SI_ELSE", WRITE_ELSE},
    {"SI_LOOP", WRITE_AND_NOT},
    {"SI_END_CF", WRITE_OR},
    {"SI_KILL_", WRITE_AND_NOT},
    {"SI_DEMOTE_", WRITE_AND_NOT},
};

bool reg_is_exec(Reg reg)
{
    return reg == special_regs.exec || reg == special_regs.exec_lo || reg == special_regs.exec_hi;
}

static bool changes_exec(const Instr *instr)
{
    /* A header repeats its members' defs. The def on `COPY $exec, implicit-def $exec`, which starts
     * an if, is only a marker. */
    if (instr_is(instr, OP_BUNDLE))
        return false;
    if (instr_is(instr, OP_COPY))
        return instr->operand_count && reg_is_exec(instr->operands[0].reg);
    FOR_OPERANDS (op, instr)
        if (operand_is_def(op) && reg_is_exec(op->reg))
            return true;
    return false;
}

static WriteForm form_with_constant(WriteForm form, const Instr *instr, int64_t constant)
{
    bool all_ones =
        constant == -1 || (constant == UINT32_MAX && strstr(instr->opcode->name, "B32"));
    if (form == WRITE_MOVE && constant == 0)
        return WRITE_CLEAR;
    if (form == WRITE_XOR && all_ones)
        return opcode_starts(instr, "S_XOR_SAVEEXEC_") ? WRITE_ALL_LANES : WRITE_INVERT;
    if (form == WRITE_MOVE || form == WRITE_OR || form == WRITE_OR_SAVE)
        return all_ones ? WRITE_ALL_LANES : WRITE_OTHER;
    return form;
}

ExecWrite exec_write_of(const Instr *instr)
{
    if (!changes_exec(instr))
        return (ExecWrite){WRITE_NONE, NULL};
    ExecWrite write = {WRITE_OTHER, NULL};
    for (size_t i = 0; i < COUNT_OF(forms) && write.form == WRITE_OTHER; i++)
        if (opcode_starts(instr, forms[i].prefix))
            write.form = forms[i].form;

    const Operand *constant = NULL;
    FOR_OPERANDS (op, instr) {
        if (op->kind == OPERAND_IMM && !constant)
            constant = op;
        if (operand_is_use(op) && !(op->flags & OPERAND_IMPLICIT) && !reg_is_exec(op->reg) &&
            !write.mask)
            write.mask = op;
    }
    if (constant && !write.mask)
        write.form = form_with_constant(write.form, instr, constant->imm);
    return write;
}

static bool branches_when_zero(const Instr *instr)
{
    return opcode_starts(instr, "S_CBRANCH_EXECZ") || opcode_starts(instr, "SI_ELSE") ||
           strcmp(instr->opcode->name, "SI_IF") == 0;
}

static bool branches_unless_zero(const Instr *instr)
{
    return opcode_starts(instr, "S_CBRANCH_EXECNZ") || opcode_starts(instr, "SI_WATERFALL_LOOP") ||
           opcode_starts(instr, "SI_LOOP");
}

const Instr *exec_branch_of(const Block *block)
{
    for (const Instr *instr = block_first_terminator(block); instr; instr = instr->next)
        if (branches_when_zero(instr) || branches_unless_zero(instr))
            return instr;
    return NULL;
}

bool exec_branch_means_zero(const Instr *branch, const Block *to)
{
    bool two_ways = false;
    FOR_EACH (edge, branch->block->successors)
        two_ways |= edge->to != to;
    bool taken = false;
    FOR_OPERANDS (op, branch)
        taken |= op->kind == OPERAND_BLOCK && op->imm == to->index;
    /* In an excerpt, a branch out of the text leaves the other way as the only successor. */
    return (two_ways || !taken) && taken == branches_when_zero(branch);
}

static bool entered_with_zero(const Block *block)
{
    FOR_EACH (from, block->predecessors) {
        const Instr *branch = exec_branch_of(*from);
        if (branch && exec_branch_means_zero(branch, block))
            return true;
    }
    return false;
}

Instr *exec_entry_restore(const Block *block)
{
    bool in_bracket = false;
    FOR_INSTRS (instr, block) {
        WriteForm form = exec_write_of(instr).form;
        if (form == WRITE_ALL_LANES || instr_is(instr, OP_ENTER_STRICT_WQM))
            in_bracket = true;
        else if (form == WRITE_MOVE && in_bracket)
            in_bracket = false;
        else if (form == WRITE_MOVE) /* a waterfall's restore, or else the start of an if */
            return entered_with_zero(block) ? instr : NULL;
        else if (form == WRITE_OR || form == WRITE_OR_SAVE || form == WRITE_ELSE)
            return instr;
        else if (form != WRITE_NONE && !in_bracket)
            return NULL;
    }
    return NULL;
}
