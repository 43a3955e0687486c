/* Applies a rule to a block. A bundle is one instruction, judged by its first member. */
#include "exec/rule.h"

#include "exec/writes.h"
#include "mir/edit.h"

#include <fnmatch.h>

static bool is_passed_over(const Instr *instr)
{
    return instr_has(instr, OPCODE_DEBUG | OPCODE_LABEL) || instr_is(instr, OP_PHI);
}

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

static Traits kind_traits(const Instr *instr)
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

static Reg result_of(const Instr *instr)
{
    bool defines = instr->operand_count && operand_is_def(&instr->operands[0]);
    return defines ? instr->operands[0].reg : REG_NONE;
}

static Traits result_traits(const Function *fn, const Instr *instr)
{
    Reg result = result_of(instr);
    if (!result)
        return 0;
    if (reg_is_scalar(fn, result))
        return TRAIT_SCALAR_RESULT;
    return reg_is_wwm(fn, result) ? TRAIT_WWM_RESULT : TRAIT_VECTOR_RESULT;
}

static bool clause_matches(const Clause *clause, const Function *fn, const Instr *instr,
                           Traits traits)
{
    if ((clause->kinds && !(clause->kinds & traits)) ||
        (clause->flags && !(clause->flags & traits)) ||
        (clause->results && !(clause->results & result_traits(fn, instr))))
        return false;
    FOR_EACH (pattern, clause->opcodes)
        if (fnmatch(*pattern, instr->opcode->name, 0) == 0)
            return true;
    return clause->opcodes.count == 0;
}

/* The first clause that admits it outright; else one that does if it feeds the prologue; else NULL.
 * `assumed` is added to its traits. No rule admits a terminator, since no code can follow one. */
static const Clause *find_clause(const PrologueRule *rule, const Function *fn, const Instr *instr,
                                 Traits assumed)
{
    if (bundle_has(instr, OPCODE_TERMINATOR))
        return NULL;
    Traits traits = kind_traits(instr) | flag_traits(instr) | assumed;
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

static bool regs_overlap(Reg a, Reg b)
{
    return a == b || (reg_is_physical(a) && reg_is_physical(b) && phys_overlap(a, b));
}

/* Whether something before `end` reads the result of `source`. */
static bool feeds_code_before(const Instr *source, const Instr *end)
{
    Reg result = result_of(source);
    for (const Instr *instr = bundle_next(source); result && instr != end; instr = instr->next) {
        bool replaced = false;
        FOR_OPERANDS (op, instr) {
            if (operand_reads(op) && !instr_is_debug(instr) && regs_overlap(op->reg, result))
                return true;
            replaced |= operand_is_def(op) && op->reg == result && !op->subreg;
        }
        if (replaced)
            return false;
    }
    return false;
}

/* Ending the run early leaves earlier instructions less to feed, so this goes upwards. */
static Instr *cut_at_idle_code(const PrologueRule *rule, const Function *fn, const Instr *from,
                               Instr *end)
{
    for (Instr *instr = end ? end->prev : from->block->last; instr != from->prev;
         instr = instr->prev) {
        instr = bundle_first(instr);
        if (!is_passed_over(instr) && find_clause(rule, fn, instr, 0)->feeds_prologue &&
            !feeds_code_before(instr, end))
            end = instr;
    }
    return end;
}

/* The first instruction, from `from` on, that the clauses reject. */
static Instr *end_of_run(const PrologueRule *rule, const Function *fn, Instr *from)
{
    bool conditional = false;
    Instr *end = from;
    for (; end; end = bundle_next(end)) {
        if (is_passed_over(end))
            continue;
        const Clause *clause = find_clause(rule, fn, end, 0);
        if (!clause)
            break;
        conditional |= clause->feeds_prologue;
    }
    return conditional ? cut_at_idle_code(rule, fn, from, end) : end;
}

/* The block's exec restore, unless it is a terminator, which code cannot be put after. */
static Instr *passable_restore(const Block *block)
{
    Instr *restore = exec_entry_restore(block);
    restore = restore ? bundle_first(restore) : NULL;
    return restore && !bundle_has(restore, OPCODE_TERMINATOR) ? restore : NULL;
}

static bool goes_to_top(const PrologueRule *rule, const Function *fn, Reg reg)
{
    return rule->scalar_at_top && reg && reg_is_scalar(fn, reg);
}

Instr *prologue_end(const PrologueRule *rule, const Function *fn, const Block *block, Reg reg)
{
    Instr *first = block->first;
    if (goes_to_top(rule, fn, reg)) {
        while (first && is_passed_over(first))
            first = bundle_next(first);
        return first;
    }
    const Instr *restore = rule->reaches_restore ? passable_restore(block) : NULL;
    return end_of_run(rule, fn, restore ? bundle_next(restore) : first);
}

static bool reads_bb_prolog(const PrologueRule *rule)
{
    FOR_EACH (clause, rule->clauses)
        if (clause->flags & TRAIT_BB_PROLOG)
            return true;
    return false;
}

static bool has_bb_prolog(const Function *fn)
{
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            if (instr->flags & INSTR_BB_PROLOG)
                return true;
    return false;
}

/* In partly allocated input, what an earlier round put above a restore would have the flag too. */
static bool may_be_spill_code(const Instr *instr)
{
    const Traits spills = TRAIT_SGPR_SAVE | TRAIT_SGPR_RELOAD | TRAIT_WWM_SAVE | TRAIT_WWM_RELOAD;
    return (kind_traits(instr) & spills) || (instr->flags & INSTR_SPLIT_COPY);
}

void prologue_prepare(const PrologueRule *rule, Function *fn)
{
    if (!reads_bb_prolog(rule) || has_bb_prolog(fn))
        return;
    FOR_BLOCKS (block, fn) {
        Instr *restore = passable_restore(block);
        const Instr *lead = block->first;
        while (restore && lead != restore && (is_passed_over(lead) || may_be_spill_code(lead)))
            lead = bundle_next(lead);
        for (Instr *instr = lead == restore ? restore : NULL; instr; instr = instr->prev)
            if (instr_is_debug(instr) || !is_passed_over(instr))
                EDIT(fn, instr->flags, instr->flags | INSTR_BB_PROLOG);
    }
}

void prologue_explain(const PrologueRule *rule, const Function *fn, const Block *block, Reg reg,
                      Prologue *prologue)
{
    const Instr *end = prologue_end(rule, fn, block, reg);
    const Instr *restore = passable_restore(block);
    *prologue = (Prologue){.members = prologue->members,
                           .end = end,
                           .hidden_restore = restore,
                           .scalar_at_top = goes_to_top(rule, fn, reg)};
    prologue->members.count = 0;
    for (const Instr *instr = block->first; instr != end; instr = bundle_next(instr)) {
        if (is_passed_over(instr))
            continue;
        const Clause *clause = find_clause(rule, fn, instr, 0);
        const char *unlisted = instr == restore ? "the exec restore" : "above the exec restore";
        vec_push(prologue->members, (PrologueMember){instr, clause ? clause->name : unlisted});
        if (instr == restore)
            prologue->hidden_restore = NULL;
    }
    if (!end || prologue->scalar_at_top)
        return;
    prologue->feeds_nothing = find_clause(rule, fn, end, 0) != NULL;
    /* Only allocation makes split copies, and it leaves their registers physical. */
    prologue->may_be_split_copy = !prologue->feeds_nothing && instr_is_copy(end) && !end->step &&
                                  !end->operands[0].was && reg_is_physical(result_of(end)) &&
                                  reg_is_physical(end->operands[1].reg) && !end->operands[1].was &&
                                  find_clause(rule, fn, end, TRAIT_LR_SPLIT);
}

void prologue_describe_end(Text *out, const Prologue *prologue)
{
    if (prologue->scalar_at_top) {
        text_add(out, "scalar code goes to the very top");
        return;
    }
    if (!prologue->end) {
        text_add(out, "the block ends");
        return;
    }
    const char *reason = "is not part of it";
    if (bundle_has(prologue->end, OPCODE_TERMINATOR))
        reason = "is a terminator";
    else if (prologue->feeds_nothing)
        reason = "feeds nothing in it";
    else if (prologue->may_be_split_copy)
        reason = "is not part of it, but may be a split copy that lost its lr-split flag";
    text_format(out, "%s %s", prologue->end->opcode->name, reason);
}

void prologue_free(Prologue *prologue)
{
    vec_free(prologue->members);
}
