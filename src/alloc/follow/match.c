/* Comparing the replay's code with a dump. A register's place in Function.vregs is the compiler's
 * number for it, which is the label that it has in a dump. */
#include "alloc/follow/follower.h"

bool registers_agree(const Pair *pair, Reg ours, Reg theirs)
{
    if (!reg_is_virtual(ours) || !reg_is_virtual(theirs))
        return ours == theirs;
    const char *name = function_vreg(pair->ours, ours)->name;
    const Vreg *other = function_vreg(pair->theirs, theirs);
    if (name || other->name)
        return name && other->name && strcmp(name, other->name) == 0;
    return vreg_index(ours) == other->label;
}

static bool operands_agree(const Pair *pair, const Operand *ours, const Operand *theirs)
{
    if (ours->kind == OPERAND_REG)
        return ours->subreg == theirs->subreg && registers_agree(pair, ours->reg, theirs->reg);
    if (ours->kind != OPERAND_FRAME || theirs->kind != OPERAND_FRAME)
        return true;
    return llvm_frame_number(pair->reference, pair->ours, ours->imm) ==
           pair->theirs->frame.items[theirs->imm]->label;
}

static const Operand *next_implicit_virtual(const Instr *instr, const Operand *from)
{
    for (; from < instr->operands + instr->operand_count; from++)
        if (reg_is_virtual(from->reg))
            return from;
    return NULL;
}

bool instrs_agree(const Pair *pair, const Instr *ours, const Instr *theirs)
{
    if (!instrs_have_one_shape(ours, theirs))
        return false;
    unsigned count = instr_explicit_count(ours);
    for (unsigned i = 0; i < count; i++)
        if (!operands_agree(pair, &ours->operands[i], &theirs->operands[i]))
            return false;
    const Operand *a = next_implicit_virtual(ours, ours->operands + count);
    const Operand *b = next_implicit_virtual(theirs, theirs->operands + count);
    while (a && b && operands_agree(pair, a, b)) {
        a = next_implicit_virtual(ours, a + 1);
        b = next_implicit_virtual(theirs, b + 1);
    }
    return !a && !b;
}

static const Instr *skip_debug(const Instr *instr)
{
    while (instr && instr_is_debug(instr))
        instr = instr->next;
    return instr;
}

static bool every_instr(const Pair *pair, bool (*test)(const Pair *, const Instr *, const Instr *))
{
    FOR_BLOCKS (block, pair->ours) {
        const Instr *a = skip_debug(block->first);
        const Instr *b = skip_debug(pair->theirs->blocks.items[block->index]->first);
        for (; a && b && test(pair, a, b); b = skip_debug(b->next))
            a = skip_debug(a->next);
        if (a || b)
            return false;
    }
    return true;
}

bool code_agrees(const Pair *pair)
{
    return every_instr(pair, instrs_agree);
}

static bool numbers_agree(const Pair *pair, const Instr *ours, const Instr *theirs)
{
    return ours->flags & INSTR_BUNDLED_WITH_PREV ||
           instr_slot(ours)->number == dumped_instr_number(pair->theirs, theirs);
}

bool slot_numbers_agree(const Pair *pair)
{
    return every_instr(pair, numbers_agree);
}

/* A round replaces a register only by one that it makes. */
static RegisterMatch judge_across_round(const void *context, const Operand *ours,
                                        const Operand *theirs)
{
    const Pair *pair = context;
    if (ours->subreg != theirs->subreg)
        return REGISTERS_CLASH;
    if (registers_agree(pair, ours->reg, theirs->reg))
        return REGISTERS_AGREE;
    bool is_product = reg_is_virtual(ours->reg) && reg_is_virtual(theirs->reg) &&
                      !function_vreg(pair->theirs, theirs->reg)->name &&
                      function_vreg(pair->theirs, theirs->reg)->label >= pair->ours->vregs.count;
    return is_product ? REGISTERS_MAY_AGREE : REGISTERS_CLASH;
}

const Instr **align_across_round(const Pair *pair)
{
    return align_code(pair->ours, pair->theirs, judge_across_round, pair);
}
