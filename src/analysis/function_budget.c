#include "analysis/function_budget.h"

/* LLVM decides just after instruction selection, so registers that have since lost their operands
 * count too. One that may be a VGPR as well does not. */
static bool has_virtual_agprs(const Function *fn)
{
    FOR_EACH (vreg, fn->vregs) {
        const RegClass *rc = (*vreg)->rc;
        if (rc && rc->has_agprs && !rc->has_vgprs)
            return true;
    }
    return false;
}

static bool has_physical_agprs(const Function *fn)
{
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            FOR_OPERANDS (op, instr)
                if (reg_is_physical(op->reg) && phys_info(op->reg)->bank == BANK_AGPR)
                    return true;
    return false;
}

Budget function_budget(const Function *fn, const BudgetRequest *request)
{
    Attributes attributes = fn->attributes;
    attributes.makes_calls = fn->info.has_calls;
    attributes.names_agprs =
        fn->subtarget.has_agprs && (has_virtual_agprs(fn) || has_physical_agprs(fn));
    return budget_compute(&fn->subtarget, &attributes, request);
}
