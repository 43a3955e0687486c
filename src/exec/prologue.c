/* Applies a rule to a block. A bundle is one instruction, judged by its first member. */
#include "exec/rule.h"

#include "exec/writes.h"
#include "mir/edit.h"

static bool is_passed_over(const Instr *instr)
{
    return instr_has(instr, OPCODE_DEBUG | OPCODE_LABEL) || instr_is(instr, OP_PHI);
}

static bool regs_overlap(Reg a, Reg b)
{
    return a == b || (reg_is_physical(a) && reg_is_physical(b) && phys_overlap(a, b));
}

/* Whether something before `end` reads the result of `source`. */
static bool feeds_code_before(const Instr *source, const Instr *end)
{
    Reg result = instr_result(source);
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
        if (!is_passed_over(instr) && rule_find_clause(rule, fn, instr, 0)->feeds_prologue &&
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
        const Clause *clause = rule_find_clause(rule, fn, end, 0);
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

static Instr *own_end(const PrologueRule *rule, const Function *fn, const Block *block, Reg reg)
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

static bool defines_class_like(const Function *fn, const Instr *instr, const RegClass *rc)
{
    FOR_OPERANDS (op, instr)
        if (operand_is_def(op) && reg_is_virtual(op->reg) &&
            class_intersection(function_vreg(fn, op->reg)->rc, rc))
            return true;
    return false;
}

static bool bars_split(const PrologueRule *rule, const Function *fn, const Block *block,
                       const RegClass *rc)
{
    if (rule->guard == GUARD_NEVER)
        return false;
    const Instr *end = own_end(rule, fn, block, REG_NONE);
    /* A block that is all prologue counts as having none. That is LLVM's rule, and the gap through
     * which its "Interference" assertion fails. */
    if (rule->guard == GUARD_ANY_PROLOGUE && !end)
        return false;
    for (const Instr *instr = block->first; instr != end; instr = instr->next)
        if (rule->guard == GUARD_ANY_PROLOGUE ? !instr_is_debug(instr)
                                              : defines_class_like(fn, instr, rc))
            return true;
    return false;
}

static bool forces_stack(const PrologueRule *rule, const Function *fn, const Block *block, Reg reg,
                         Slot taken)
{
    if (!rule->forces_stack)
        return false;
    const Instr *end = own_end(rule, fn, block, reg);
    return slot_entry_before(taken, end ? instr_slot(end) : block->end);
}

static bool is_shadowed(const PrologueRule *rule)
{
    return rule->shadow && *rule->agrees;
}

Instr *prologue_end(const PrologueRule *rule, const Function *fn, const Block *block, Reg reg)
{
    Instr *end = own_end(rule, fn, block, reg);
    if (is_shadowed(rule))
        *rule->agrees = end == own_end(rule->shadow, fn, block, reg);
    return end;
}

bool prologue_bars_split(const PrologueRule *rule, const Function *fn, const Block *block,
                         const RegClass *rc)
{
    bool bars = bars_split(rule, fn, block, rc);
    if (is_shadowed(rule))
        *rule->agrees = bars == bars_split(rule->shadow, fn, block, rc);
    return bars;
}

bool prologue_forces_stack(const PrologueRule *rule, const Function *fn, const Block *block,
                           Reg reg, Slot taken)
{
    bool forces = forces_stack(rule, fn, block, reg, taken);
    if (is_shadowed(rule))
        *rule->agrees = forces == forces_stack(rule->shadow, fn, block, reg, taken);
    return forces;
}

static bool tests_bb_prolog(const Clauses *clauses)
{
    Traits flags = 0;
    FOR_EACH (clause, *clauses) {
        flags |= clause->flags;
        FOR_EACH (exception, clause->exceptions)
            flags |= exception->flags;
    }
    return flags & TRAIT_BB_PROLOG;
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
    return (instr_kind_traits(instr) & spills) || (instr->flags & INSTR_SPLIT_COPY);
}

static bool reads_bb_prolog(const PrologueRule *rule)
{
    return tests_bb_prolog(&rule->clauses) || tests_bb_prolog(&rule->rejections);
}

const PrologueRule *prologue_rule_shadowed(Arena *arena, const PrologueRule *rule,
                                           const PrologueRule *shadow, bool *agrees)
{
    PrologueRule *copy = arena_copy(arena, rule, sizeof *rule);
    copy->shadow = shadow;
    copy->agrees = agrees;
    *agrees = reads_bb_prolog(rule) == reads_bb_prolog(shadow);
    return copy;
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
        const Clause *clause = rule_find_clause(rule, fn, instr, 0);
        const char *unlisted = instr == restore ? "the exec restore" : "above the exec restore";
        vec_push(prologue->members, (PrologueMember){instr, clause ? clause->name : unlisted});
        if (instr == restore)
            prologue->hidden_restore = NULL;
    }
    if (!end || prologue->scalar_at_top)
        return;
    prologue->feeds_nothing = rule_find_clause(rule, fn, end, 0) != NULL;
    /* Only allocation makes split copies, and it leaves their registers physical. */
    prologue->may_be_split_copy = !prologue->feeds_nothing && instr_is_copy(end) && !end->step &&
                                  !end->operands[0].was && reg_is_physical(instr_result(end)) &&
                                  reg_is_physical(end->operands[1].reg) && !end->operands[1].was &&
                                  rule_find_clause(rule, fn, end, TRAIT_LR_SPLIT);
}

const Instr *prologue_first_cause(const Prologue *prologue, const Function *fn)
{
    const Instr *restore = prologue->hidden_restore;
    for (const Instr *instr = prologue->end; restore && instr && instr != restore;
         instr = instr->next)
        if (!instr_is_debug(instr) && (!instr->step || reg_is_scalar(fn, instr->operands[0].reg)))
            return instr;
    return prologue->end;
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
