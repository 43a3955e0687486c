/* Saving the callee-saved SGPRs. It happens here, and not with the frame's prologue, because the
 * saves go to VGPR lanes and those must be set aside before VGPRs are allocated.
 * In LLVM: SILowerSGPRSpills::spillCalleeSavedRegs and
 * SIFrameLowering::determineCalleeSavesSGPR. */
#include "alloc/calls.h"
#include "alloc/passes/sgpr_spills.h"
#include "alloc/registers.h"
#include "alloc/rewrite/rewrite.h"
#include "alloc/spill/slot_access.h"
#include "analysis/reserved.h"

enum {
    RETURN_ADDRESS_SGPR = 30
};

static bool is_modified(const Allocator *a, Reg phys)
{
    return phys_is_mentioned(a, phys, true) || phys_is_clobbered_by_call(a, phys);
}

static bool is_preserved(const Function *fn, Reg phys)
{
    return convention_saves(fn->attributes.convention, &fn->subtarget, phys);
}

static bool needs_saving(const Allocator *a, Reg phys)
{
    const FunctionInfo *info = &a->fn->info;
    return is_preserved(a->fn, phys) && (info->is_entry || phys != info->stack_pointer) &&
           is_modified(a, phys);
}

static bool anything_needs_saving(const Allocator *a)
{
    for (Bank bank = BANK_SGPR; bank < (Bank)BANK_COUNT; bank++)
        for (unsigned index = 0; phys_tuple(bank, index, 1); index++)
            if (needs_saving(a, phys_tuple(bank, index, 1)))
                return true;
    return false;
}

/* A function that calls and has anything on the stack will get a frame pointer, and the frame's
 * prologue saves that itself. */
static bool will_have_frame_pointer(const Allocator *a)
{
    const FunctionInfo *info = &a->fn->info;
    return function_has_frame_pointer(a->fn) ||
           (info->has_calls && (info->has_spilled_sgprs || anything_needs_saving(a)));
}

Regs callee_saves_find(const Allocator *a)
{
    const Function *fn = a->fn;
    Regs saved = {0};
    /* MIR without IR can be an entry function of the C convention, which LLVM then follows. */
    bool entry = fn->info.is_entry;
    if (convention_is_entry(fn->attributes.convention))
        return saved;
    Reg skipped = !entry && will_have_frame_pointer(a) ? fn->info.frame_pointer : REG_NONE;
    Reg return_address = phys_tuple(BANK_SGPR, RETURN_ADDRESS_SGPR, 2);
    bool loses_return_address = !entry && (fn->info.has_calls || is_modified(a, return_address));
    for (unsigned index = 0; phys_tuple(BANK_SGPR, index, 1); index++) {
        Reg phys = phys_tuple(BANK_SGPR, index, 1);
        bool for_return = loses_return_address && phys_overlap(phys, return_address);
        if (for_return ? is_preserved(fn, phys) : phys != skipped && needs_saving(a, phys))
            vec_push(saved, phys);
    }
    return saved;
}

static bool is_live_in(const Block *block, Reg phys)
{
    FOR_EACH (live_in, block->live_ins)
        if (phys_overlap(live_in->reg, phys))
            return true;
    return false;
}

static void insert_access(Allocator *a, Operand data, int32_t slot, Position where)
{
    Instr *instr = slot_access_build(a, data, class_named("sreg_32"), slot, where.before);
    code_insert(a, instr, operand_is_def(&data) ? ROLE_RELOAD : ROLE_STORE, where, PLACED_BY_PASS);
    numbering_add(a->fn, instr, NUMBER_EARLY);
}

static void insert_restores(Allocator *a, Block *block, const Regs *saved, int32_t first_frame)
{
    Position where = {block, block_first_terminator(block)};
    for (uint32_t i = saved->count; i-- > 0;)
        insert_access(a, operand_reg(saved->items[i], 0, OPERAND_DEF), first_frame + (int32_t)i,
                      where);
}

void callee_saves_insert(Allocator *a, const Regs *saved)
{
    Function *fn = a->fn;
    Block *entry = fn->blocks.items[0];
    Position top = {entry, entry->first};
    int32_t first_frame = (int32_t)fn->frame.count;
    Remarks names = {0};
    FOR_EACH (phys, *saved) {
        /* A register that was live in already, such as the return address, is read again. */
        Operand data = operand_reg(*phys, 0, is_live_in(entry, *phys) ? 0 : OPERAND_KILLED);
        insert_access(a, data, spill_slot_new(fn, class_named("sreg_32"), *phys), top);
        vec_push(names, REMARK(REMARK_REGISTER, *phys));
    }
    FOR_EACH (phys, *saved)
        block_add_live_ins(fn, entry, &(LiveIn){*phys, LANES_ALL}, 1);
    FOR_BLOCKS (block, fn)
        if (block->last && bundle_has(bundle_first(block->last), OPCODE_RETURN))
            insert_restores(a, block, saved, first_frame);
    record_list(&a->recorder, REMARK_CALLEE_SAVES, &names);
}
