/* Lowering whole-wave copies. A VGPR copy moves only the active lanes, and a carrier of spilled
 * SGPRs needs them all, so `exec` is saved, filled and restored round it.
 * In LLVM: SILowerWWMCopies. */
#include "alloc/passes/passes.h"
#include "alloc/spill/slot_access.h"
#include "base/memory.h"

enum {
    CHAIN_SCRATCH_VGPRS = 8
};

static const Range *build_scc_range(Allocator *a)
{
    Unit scc = phys_info(special_regs.scc)->first_unit;
    bool *wanted = NEW_ARRAY(bool, unit_count);
    wanted[scc] = true;
    fixed_ranges_build(a->liveness, wanted);
    free(wanted);
    return a->fn->unit_ranges[scc];
}

static void insert(Allocator *a, Instr *instr, const Instr *copy, Position where)
{
    instr->suffix = copy->suffix;
    instr->flags = copy->flags & INSTR_BB_PROLOG;
    code_insert(a, instr, ROLE_EXEC_BRACKET, where, PLACED_BY_PASS);
    numbering_add(a->fn, instr, NUMBER_EARLY);
}

static void bracket(Allocator *a, Instr *copy, bool scc_is_live)
{
    bool wave32 = a->fn->subtarget.wave_size == 32;
    const Opcode *move = opcode_known(wave32 ? OP_S_MOV_B32 : OP_S_MOV_B64);
    Reg exec = wave32 ? special_regs.exec_lo : special_regs.exec;
    Reg saved = a->fn->info.sgpr_for_exec_copy;
    Operand to_exec = operand_reg(exec, 0, OPERAND_DEF);
    Operand to_saved = operand_reg(saved, 0, OPERAND_DEF);
    if (scc_is_live) {
        insert(a, BUILD(a, move, to_saved, operand_reg(exec, 0, OPERAND_KILLED)), copy,
               position_before(copy));
        insert(a, BUILD(a, move, to_exec, operand_imm(-1)), copy, position_before(copy));
    } else {
        const Opcode *save = opcode_known(wave32 ? OP_S_OR_SAVEEXEC_B32 : OP_S_OR_SAVEEXEC_B64);
        Instr *instr = BUILD(a, save, to_saved, operand_imm(-1));
        FOR_OPERANDS (op, instr)
            if (op->reg == special_regs.scc)
                op->flags |= OPERAND_DEAD;
        insert(a, instr, copy, position_before(copy));
    }
    insert(a, BUILD(a, move, to_exec, operand_reg(saved, 0, OPERAND_KILLED)), copy,
           position_after(copy));
}

/* The copy overwrites lanes that the caller has off, so the frame's prologue saves them. */
static bool must_save_inactive_lanes(const Function *fn, Reg phys)
{
    if (fn->info.is_chain)
        return fn->info.has_tail_call && phys_info(phys)->index >= CHAIN_SCRATCH_VGPRS;
    return !fn->info.is_entry;
}

static void add_save_slot(Allocator *a, Reg destination, Regs *saved, Remarks *names)
{
    Reg phys = reg_is_virtual(destination) ? reg_location(a, destination) : REG_NONE;
    if (!phys || !must_save_inactive_lanes(a->fn, phys) || numbers_find(saved, phys) >= 0)
        return;
    vec_push(*saved, phys);
    spill_slot_new(a->fn, class_named("vgpr_32"), phys);
    vec_push(*names, REMARK(REMARK_REGISTER, phys));
}

static void lower_copies(Allocator *a, const Instrs *copies)
{
    record_pass(&a->recorder, PASS_LOWER_WWM_COPIES);
    const Range *scc = build_scc_range(a);
    uint32_t sparing_scc = 0;
    Regs saved = {0};
    Remarks names = {0};
    FOR_EACH (copy, *copies) {
        bool scc_is_live = scc && range_live_at(scc, instr_slot(*copy));
        sparing_scc += scc_is_live;
        bracket(a, *copy, scc_is_live);
        add_save_slot(a, (*copy)->operands[0].reg, &saved, &names);
        EDIT(a->fn, (*copy)->opcode, opcode_known(OP_COPY));
    }
    record_remark(&a->recorder,
                  REMARK(REMARK_WWM_COPIES, copies->count, a->fn->info.sgpr_for_exec_copy));
    if (sparing_scc)
        record_remark(&a->recorder, REMARK(REMARK_SCC_SPARED, sparing_scc));
    record_list(&a->recorder, REMARK_INACTIVE_LANES, &names);
    vec_free(saved);
}

void lower_wwm_copies(Allocator *a)
{
    Instrs copies = {0};
    FOR_BLOCKS (block, a->fn)
        FOR_BUNDLES (instr, block)
            if (instr_is(instr, OP_WWM_COPY))
                vec_push(copies, instr);
    if (copies.count)
        lower_copies(a, &copies);
    vec_free(copies);
}
