/* After the compiler's code has replaced a round's: what the round decided is withdrawn, and the
 * next one gets the intervals and reservations that it needs. */
#include "alloc/calls.h"
#include "alloc/follow/follower.h"
#include "alloc/matrix.h"
#include "alloc/passes/sgpr_spills.h"
#include "alloc/registers.h"
#include "base/memory.h"

/* The registers that the round placed, going by its steps. */
static void supersede_placements(Allocator *a)
{
    Function *fn = a->fn;
    const Trace *trace = a->recorder.trace;
    uint32_t first = MIN(MAX(a->follower->round_start, 1), trace->steps.count);
    for (uint32_t i = trace->steps.items[first - 1].effects_end; i < trace->effects.count; i++) {
        const Effect *effect = &trace->effects.items[i];
        if (effect->kind == EFFECT_ASSIGNED && vreg_is_placed(vreg_of(a, effect->reg)))
            EDIT(fn, vreg_of(a, effect->reg)->fate, FATE_SUPERSEDED);
    }
    FOR_EACH (entry, fn->vregs) {
        Vreg *vreg = *entry;
        if (!vreg->mentions && vreg->interval && vreg->fate <= FATE_QUEUED)
            EDIT(fn, vreg->fate, FATE_ERASED);
        if (vreg->fate == FATE_FAILED)
            EDIT(fn, vreg->fate, FATE_SUPERSEDED);
    }
}

/* Debug instructions are not taken from the dump, and must not say what is no longer so. */
static void forget_superseded(Function *fn, Instr *instr)
{
    FOR_OPERANDS (op, instr) {
        if (instr_is_debug(instr) && reg_is_physical(op->reg))
            operand_set_reg(fn, op, REG_NONE);
        if (op->was && function_vreg(fn, op->was)->fate != FATE_REWRITTEN)
            EDIT(fn, op->was, REG_NONE);
    }
}

static void forget_frame(Function *fn, StepId since)
{
    FOR_EACH (entry, fn->frame) {
        FrameObject *object = *entry;
        EDIT(fn, object->lifetime, (Range){0});
        if (object->step && object->step >= since) {
            EDIT_ITEMS(fn, object->lanes, object->lanes.items, 0);
            EDIT(fn, object->owner, REG_NONE);
            EDIT(fn, object->merged_into, NO_FRAME_OBJECT);
        }
    }
}

static Regs find_virtual_carriers(Function *fn)
{
    Regs carriers = {0};
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            bool reads = instr_is(instr, OP_SI_RESTORE_S32_FROM_VGPR);
            if ((reads || instr_is(instr, OP_SI_SPILL_S32_TO_VGPR)) && instr->operand_count > 1 &&
                reg_is_virtual(instr->operands[reads].reg))
                numbers_add_once(&carriers, instr->operands[reads].reg);
        }
    }
    return carriers;
}

/* The holes are the replay's, so they go, and with them every range that may refer to one. */
static void rebuild_intervals(Allocator *a, const Regs *carriers)
{
    Function *fn = a->fn;
    numbering_drop_holes(fn);
    numbering_pack(fn);
    a->follower->knows_holes = false;
    FOR_EACH (entry, fn->vregs) {
        Vreg *vreg = *entry;
        EDIT(fn, vreg->interval, NULL);
        if (!vreg->mentions)
            continue;
        EDIT(fn, vreg->fate, FATE_WAITING);
        EDIT(fn, vreg->stage, STAGE_NEW);
        EDIT(fn, vreg->hints, (Regs){0});
        EDIT(fn, vreg->frame, NO_FRAME_OBJECT);
        if (vreg->step) {
            EDIT(fn, vreg->weight, 0);
            EDIT(fn, vreg->parent, REG_NONE);
            EDIT(fn, vreg->remat_source, false);
            EDIT(fn, vreg->wwm, numbers_find(carriers, vreg->reg) >= 0);
        }
        interval_build(a->liveness, vreg);
    }
    for (Unit unit = 0; unit < unit_count; unit++)
        if (fn->unit_ranges[unit])
            EDIT(fn, fn->unit_ranges[unit], NULL);
    calls_collect(a);
    matrix_reset(a);
}

static void choose_wwm_registers(Allocator *a, const Regs *carriers)
{
    Function *fn = a->fn;
    EDIT(fn, fn->info.wwm_pool, (Regs){0});
    EDIT(fn, fn->info.sgpr_for_exec_copy,
         carriers->count ? a->follower->input_info.sgpr_for_exec_copy : REG_NONE);
    if (!carriers->count)
        return;
    EDIT(fn, fn->info.has_spilled_sgprs, true);
    registers_freeze(a);
    exec_copy_move_down(a);
    wwm_pool_choose(a, carriers);
}

static void note_vector_spills(Function *fn)
{
    FOR_EACH (object, fn->frame)
        if ((*object)->step && !(*object)->dead && !(*object)->sgpr_spill)
            EDIT(fn, fn->info.has_spilled_vgprs, true);
}

void resume_after_adoption(Allocator *a, Round round)
{
    Function *fn = a->fn;
    bool greedy = reference_is_greedy(a->follower->reference);
    supersede_placements(a);
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            forget_superseded(fn, instr);
    forget_frame(fn, a->follower->round_start);
    Regs carriers = find_virtual_carriers(fn);
    if (round != ROUND_VGPR)
        rebuild_intervals(a, &carriers);
    if (round == ROUND_SGPR)
        choose_wwm_registers(a, &carriers);
    note_vector_spills(fn);
    fixed_ranges_build_for_display(a->liveness, round != ROUND_VGPR || !greedy);
    vec_free(carriers);
}
