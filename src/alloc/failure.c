/* Running out of registers: saying why, and going on as LLVM does.
 * In LLVM: RegAllocBase::getErrorAssignment and RegAllocBase::cleanupFailedVReg. */
#include "alloc/budget_note.h"
#include "alloc/fixed.h"
#include "alloc/select.h"

/* The registers that one instruction needs at the same moment. */
typedef struct {
    Regs regs;
    unsigned words;
} Demand;

static unsigned words_needed(const Function *fn, Reg reg)
{
    if (reg_is_virtual(reg))
        return (function_vreg(fn, reg)->rc->bits + 31U) / 32;
    return phys_word_count(reg);
}

static bool competes(const Allocator *a, const RegClass *rc, Reg reg)
{
    if (reg_is_physical(reg))
        return !phys_is_reserved(a, reg) && phys_info(reg)->bank != BANK_SPECIAL &&
               class_has_bank(rc, phys_info(reg)->bank);
    for (Bank bank = BANK_SGPR; reg && bank < (Bank)BANK_COUNT; bank++)
        if (class_has_bank(rc, bank) && class_has_bank(vreg_of(a, reg)->rc, bank))
            return true;
    return false;
}

/* Sources and early-clobber results are needed together; so are all the results. */
static Demand demand_of(const Allocator *a, const RegClass *rc, const Instr *instr, bool results)
{
    Demand demand = {0};
    FOR_BUNDLE_OPERANDS (op, instr) {
        bool counts =
            results ? operand_is_def(op) : operand_is_use(op) || op->flags & OPERAND_EARLY_CLOBBER;
        if (counts && competes(a, rc, op->reg) && numbers_find(&demand.regs, op->reg) < 0) {
            vec_push(demand.regs, op->reg);
            demand.words += words_needed(a->fn, op->reg);
        }
    }
    return demand;
}

static const Instr *most_demanding(const Allocator *a, const Vreg *vreg, Demand *most)
{
    const Instr *found = NULL;
    FOR_MENTIONS (op, a->fn, vreg->reg) {
        for (int results = 0; results <= 1; results++) {
            Demand demand = demand_of(a, vreg->rc, bundle_first(op->instr), results);
            if (found && demand.words <= most->words) {
                vec_free(demand.regs);
                continue;
            }
            vec_free(most->regs);
            *most = demand;
            found = op->instr;
        }
    }
    return found;
}

static bool is_early_clobber_of(const Instr *instr, Reg reg)
{
    FOR_OPERANDS (op, instr)
        if (op->reg == reg && op->flags & OPERAND_EARLY_CLOBBER)
            return true;
    return false;
}

static void note_demand(Allocator *a, const Vreg *vreg)
{
    Demand demand = {0};
    const Instr *instr = most_demanding(a, vreg, &demand);
    if (!instr)
        return;
    record_remark(&a->recorder, (Remark){.kind = REMARK_INSTRUCTION,
                                         .figures = {instr->block->label},
                                         .name = instr->opcode->name});
    if (instr->line)
        record_remark(&a->recorder, REMARK(REMARK_LINE, instr->line));
    record_remark(&a->recorder, REMARK(REMARK_DEMAND, demand.words));
    Remarks needs = {0};
    FOR_EACH (reg, demand.regs)
        vec_push(needs, REMARK(is_early_clobber_of(instr, *reg) ? REMARK_EARLY_NEED : REMARK_NEED,
                               words_needed(a->fn, *reg), *reg));
    record_list(&a->recorder, REMARK_NEEDS, &needs);
    record_note(&a->recorder, (Note){.kind = NOTE_CULPRIT, .culprit = instr});
    vec_free(demand.regs);
}

static const char *llvm_message(Allocator *a, const Vreg *vreg)
{
    if (!class_order(a, vreg->rc).count)
        return "no registers from class available to allocate";
    FOR_MENTIONS (op, a->fn, vreg->reg)
        if (instr_is(op->instr, OP_INLINEASM))
            return "inline assembly requires more registers than available";
    return "ran out of registers during register allocation";
}

static void explain_failure(Allocator *a, const Vreg *vreg, const Recolouring *recolouring)
{
    record_remark(
        &a->recorder,
        (Remark){.kind = REMARK_NO_REGISTER, .figures = {vreg->reg}, .name = vreg->rc->name});
    note_demand(a, vreg);
    note_budget(a, vreg->rc);
    if (recolouring->hit_try_limit)
        record_remark(&a->recorder, REMARK(REMARK_TRY_LIMIT, recolouring->tries - 1));
    else if (recolouring->hit_depth_limit || recolouring->hit_blocker_limit)
        record_plain(&a->recorder,
                     recolouring->hit_depth_limit ? REMARK_DEPTH_LIMIT : REMARK_BLOCKER_LIMIT);
    record_remark(&a->recorder,
                  (Remark){.kind = REMARK_LLC_GOES_ON, .name = llvm_message(a, vreg)});
}

static void mark_reads_undef(Function *fn, Reg reg)
{
    FOR_MENTIONS (op, fn, reg)
        if (operand_reads(op))
            operand_set_flag(fn, op, OPERAND_UNDEF, true);
}

static Reg fallback_register(Allocator *a, const RegClass *rc)
{
    ClassOrder order = class_order(a, rc);
    uint32_t count = 0;
    return order.count ? order.items[0] : class_members(rc, &count)[0];
}

/* Liveness is now wrong for everything that overlaps the register, so those reads become `undef`
 * and the code still passes the verifier. */
void run_out_of_registers(Allocator *a, Vreg *vreg, const Recolouring *recolouring)
{
    Function *fn = a->fn;
    Reg phys = fallback_register(a, vreg->rc);
    record_step(&a->recorder, STEP_FAIL, 0, vreg, phys);
    explain_failure(a, vreg, recolouring);

    mark_reads_undef(fn, vreg->reg);
    FOR_EACH (other, fn->mentioned_phys)
        if (!phys_is_reserved(a, phys) && phys_overlap(*other, phys))
            mark_reads_undef(fn, *other);
    while (vreg->mentions)
        operand_set_phys(fn, vreg->mentions, phys);
    fixed_follow_failure(a, phys);
    registers_forget_constants(a);
    EDIT(fn, vreg->phys, phys);
    EDIT(fn, vreg->fate, FATE_FAILED);
}
