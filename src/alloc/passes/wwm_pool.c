/* The registers that whole-wave values borrow: a pool of VGPRs for the WWM round, and an SGPR that
 * holds `exec` while all lanes are on.
 * In LLVM: SILowerSGPRSpills::determineRegsForWWMAllocation and AMDGPUReserveWWMRegs. */
#include "alloc/budget_note.h"
#include "alloc/passes/passes.h"
#include "alloc/passes/sgpr_spills.h"
#include "alloc/registers.h"
#include "base/memory.h"

/* LLVM's -amdgpu-num-vgprs-for-wwm-alloc. More carriers than this are split and spilled. */
enum {
    MOST_POOL_REGISTERS = 10
};

static void record_shortfall(Allocator *a, const Vreg *carrier, uint32_t wanted, uint32_t found)
{
    Reg fallback = phys_tuple(BANK_VGPR, 0, 1);
    record_step(&a->recorder, STEP_FAIL, 0, carrier, REG_NONE);
    record_remark(&a->recorder, REMARK(REMARK_POOL_SHORT, wanted, found));
    note_budget(a, carrier->rc);
    record_plain(&a->recorder, REMARK_LLC_WIDENS_POOL);
    regs_edit_add(a->fn, &a->fn->info.wwm_pool, fallback);
}

void wwm_pool_choose(Allocator *a, const Regs *carriers)
{
    Function *fn = a->fn;
    Regs *pool = &fn->info.wwm_pool;
    uint32_t wanted = MIN(carriers->count, MOST_POOL_REGISTERS);
    Remarks names = {0};
    for (unsigned index = fn->budget.registers[BANK_VGPR]; index-- > 0 && pool->count < wanted;) {
        Reg phys = phys_tuple(BANK_VGPR, index, 1);
        if (phys && !phys_is_reserved(a, phys) && !phys_is_mentioned(a, phys, false)) {
            regs_edit_add(fn, pool, phys);
            vec_push(names, REMARK(REMARK_REGISTER, phys));
        }
    }
    record_list(&a->recorder, REMARK_POOL, &names);
    if (pool->count < wanted)
        record_shortfall(a, vreg_of(a, carriers->items[pool->count]), wanted, pool->count);
}

static Reg first_unused_mask_register(const Allocator *a)
{
    unsigned words = a->fn->subtarget.wave_size / 32U;
    for (unsigned index = 0; phys_tuple(BANK_SGPR, index, words); index += words)
        if (phys_is_untouched(a, phys_tuple(BANK_SGPR, index, words)))
            return phys_tuple(BANK_SGPR, index, words);
    return REG_NONE;
}

void exec_copy_move_down(Allocator *a)
{
    Function *fn = a->fn;
    Reg old = fn->info.sgpr_for_exec_copy;
    Reg unused = first_unused_mask_register(a);
    if (!old || !unused || phys_info(unused)->index >= phys_info(old)->index)
        return;
    EDIT(fn, fn->info.sgpr_for_exec_copy, unused);
    record_remark(&a->recorder, REMARK(REMARK_EXEC_COPY_MOVED, old, unused));
}

static Regs find_carriers(const Function *fn)
{
    Regs carriers = {0};
    FOR_BLOCKS (block, fn) {
        FOR_BUNDLES (instr, block) {
            bool reads = instr_is(instr, OP_SI_RESTORE_S32_FROM_VGPR);
            if ((reads || instr_is(instr, OP_SI_SPILL_S32_TO_VGPR)) && instr->operand_count > 1 &&
                reg_is_physical(instr->operands[reads].reg))
                numbers_add_once(&carriers, instr->operands[reads].reg);
        }
    }
    return carriers;
}

static void end_pool(Allocator *a)
{
    Function *fn = a->fn;
    Remarks names = {0};
    FOR_EACH (phys, fn->info.wwm_pool)
        if (!reg_is_wwm(fn, *phys))
            vec_push(names, REMARK(REMARK_REGISTER, *phys));
    record_list(&a->recorder, REMARK_POOL_RETURNED, &names);
    EDIT(fn, fn->info.wwm_pool, (Regs){0});
}

void reserve_wwm_registers(Allocator *a)
{
    Function *fn = a->fn;
    Regs carriers = find_carriers(fn);
    Remarks names = {0};
    FOR_EACH (phys, carriers)
        if (!reg_is_wwm(fn, *phys))
            vec_push(names, REMARK(REMARK_REGISTER, *phys));
    if (names.count || fn->info.wwm_pool.count) {
        record_pass(&a->recorder, PASS_RESERVE_WWM);
        FOR_EACH (phys, carriers)
            regs_edit_add(fn, &fn->info.wwm_reserved, *phys);
        record_list(&a->recorder, REMARK_CARRIERS, &names);
        end_pool(a);
    }
    vec_free(carriers);
    FOR_EACH (phys, fn->info.wwm_reserved)
        FOR_MENTIONS (op, fn, *phys)
            operand_set_flag(fn, op, OPERAND_RENAMABLE, false);
}
