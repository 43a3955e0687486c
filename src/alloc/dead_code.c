#include "alloc/dead_code.h"

#include "alloc/matrix.h"
#include "alloc/queue.h"
#include "alloc/registers.h"
#include "alloc/remat.h"
#include "mir/range_edit.h"

typedef struct {
    Allocator *a;
    Instrs *dead;
    const Vregs *being_spilled;
    bool late;
    Vregs to_shrink;
} Sweep;

static bool has_ordered_load(const Instr *instr)
{
    if (!instr_has(instr, OPCODE_MAY_LOAD))
        return false;
    for (unsigned i = 0; i < instr->memory_count; i++)
        if (instr->memory[i].flags & (MEMORY_VOLATILE | MEMORY_ORDERED))
            return true;
    return instr->memory_count == 0;
}

static bool must_stay(const Instr *instr)
{
    return instr_is_bundled(instr) || instr_is(instr, OP_INLINEASM) ||
           instr_has(instr, OPCODE_MAY_STORE | OPCODE_CALL | OPCODE_TERMINATOR | OPCODE_LABEL |
                                OPCODE_SIDE_EFFECTS) ||
           instr_may_raise_fp_exception(instr) || has_ordered_load(instr);
}

/* The matrix must never hold an interval that is about to change. */
static void before_shrinking(Sweep *sweep, Vreg *vreg)
{
    if (!sweep->late && vreg_is_assigned(vreg)) {
        matrix_unassign(sweep->a, vreg);
        enqueue(sweep->a, vreg);
    }
}

static bool is_only_use(const Vreg *vreg, const Operand *op)
{
    const Operand *tail = vreg->mentions->prev_mention;
    return !operand_is_def(tail) && tail == op &&
           (tail == vreg->mentions || operand_is_def(tail->prev_mention));
}

static bool ends_here(const Vreg *vreg, const Operand *op)
{
    Slot slot = instr_slot(op->instr);
    FOR_SUBRANGES (sub, vreg->interval)
        if (sub->lanes & subreg_lanes(op->subreg) && range_at_instr(sub, slot).ends)
            return true;
    return range_at_instr(&vreg->interval->main, slot).ends;
}

/* Shrinking a register with many uses is slow and seldom gains anything, so it is done only when
 * this read is likely to have kept something alive. */
static bool worth_shrinking(const Vreg *vreg, const Operand *op)
{
    if ((operand_is_def(op) || instr_is_copy(op->instr)) && instr_reads_vreg(op->instr, vreg->reg))
        return true;
    return operand_reads(op) && (is_only_use(vreg, op) || ends_here(vreg, op));
}

static void remove_fixed_def(Function *fn, Reg phys, Slot slot)
{
    FOR_UNITS (unit, phys) {
        Range *range = fn->unit_ranges[unit];
        ValueId value = range ? range_value_at(range, slot) : NO_VALUE;
        if (value != NO_VALUE)
            range_remove_value(range_edit(fn, range), value);
    }
}

/* What removing an instruction's operands from the intervals found. */
typedef struct {
    bool reads_phys;
    bool has_unshrunk_input;
    Vregs emptied;
} Release;

static void release_virtual(Sweep *sweep, const Operand *op, Release *release)
{
    Vreg *vreg = vreg_of(sweep->a, op->reg);
    Slot slot = slot_reg(instr_slot(op->instr));
    if (!worth_shrinking(vreg, op))
        release->has_unshrunk_input |= operand_reads(op);
    else if (!vregs_contain(&sweep->to_shrink, vreg))
        vec_push(sweep->to_shrink, vreg);
    if (!operand_is_def(op))
        return;
    if (range_live_at(&vreg->interval->main, slot))
        before_shrinking(sweep, vreg);
    interval_remove_def(interval_edit(sweep->a->fn, vreg), slot);
    if (range_is_empty(&vreg->interval->main))
        vec_push(release->emptied, vreg);
}

static Release release_operands(Sweep *sweep, const Instr *instr)
{
    Release release = {0};
    FOR_OPERANDS (op, instr) {
        if (reg_is_virtual(op->reg))
            release_virtual(sweep, op, &release);
        else if (op->reg && operand_reads(op) && !phys_is_reserved(sweep->a, op->reg))
            release.reads_phys = true;
        else if (op->reg && operand_is_def(op))
            remove_fixed_def(sweep->a->fn, op->reg, slot_reg(instr_slot(instr)));
    }
    return release;
}

static bool defines_original_value(const Allocator *a, const Instr *instr)
{
    const Operand *result = instr->operands;
    return instr->opcode->def_count == 1 && instr->operand_count && operand_is_def(result) &&
           reg_is_virtual(result->reg) &&
           original_def_at(a, vreg_of(a, result->reg), slot_reg(instr_slot(instr))) == instr;
}

/* Siblings may still want to copy this def, so it stays until the round ends. It defines a register
 * of its own, which is never allocated but does use up a number. */
static void keep_as_remat_source(Allocator *a, Instr *instr)
{
    Function *fn = a->fn;
    const Vreg *old = vreg_of(a, instr->operands[0].reg);
    Vreg *holder = vreg_new_sibling(a, old, old);
    holder->remat_source = true;
    Interval *interval = interval_edit(fn, holder);
    Slot def = slot_reg(instr_slot(instr));
    SubReg part = instr->operands[0].subreg;
    range_add_def(&fn->arena, &interval->main, def);
    if (part)
        range_add_def(&fn->arena, interval_add_subrange(&fn->arena, interval, subreg_lanes(part)),
                      def);
    FOR_OPERANDS (op, instr)
        if (op->reg == old->reg)
            operand_set_reg(fn, op, holder->reg);
    vec_push(a->remat_sources, instr);
}

/* Physical ranges are never shrunk, so their last reader must remain. */
static void reduce_to_kill(Function *fn, Instr *instr)
{
    EDIT(fn, instr->opcode, opcode_known(OP_KILL));
    EDIT(fn, instr->memory_count, 0);
    for (unsigned position = instr->operand_count; position-- > 0;)
        if (!reg_is_physical(instr->operands[position].reg))
            instr_remove_operand(fn, instr, position);
}

static void erase_if_unused(Sweep *sweep, Vreg *vreg)
{
    if (vreg->mentions)
        return;
    uint32_t kept = 0;
    FOR_EACH (listed, sweep->to_shrink)
        if (*listed != vreg)
            sweep->to_shrink.items[kept++] = *listed;
    sweep->to_shrink.count = kept;
    if (sweep->late)
        EDIT(sweep->a->fn, vreg->fate, FATE_ERASED);
    else
        vreg_retire(sweep->a, vreg, FATE_ERASED);
}

static void remove_dead_instr(Sweep *sweep, Instr *instr)
{
    Allocator *a = sweep->a;
    if (!instr->block || must_stay(instr))
        return;
    bool is_original = defines_original_value(a, instr);
    Release release = release_operands(sweep, instr);
    if (is_original && !sweep->late && !release.has_unshrunk_input &&
        instr_is_rematerialisable(a, instr))
        keep_as_remat_source(a, instr);
    else if (release.reads_phys)
        reduce_to_kill(a->fn, instr);
    else
        code_remove(a, instr);
    FOR_EACH (vreg, release.emptied)
        erase_if_unused(sweep, *vreg);
    vec_free(release.emptied);
}

/* The parts are much smaller than the whole, so each gets a fresh try at a register. */
static void adopt_component(Sweep *sweep, Vreg *whole, Vreg *part)
{
    Allocator *a = sweep->a;
    if (whole->original != whole->reg)
        part->original = whole->original;
    if (sweep->late) {
        part->fate = whole->fate;
        part->phys = whole->phys;
        part->weight = whole->weight;
    } else if (vreg_index(whole->reg) < a->staged_count) {
        vreg_set_stage(a, whole, STAGE_ASSIGN);
        vreg_set_stage(a, part, STAGE_ASSIGN);
        part->cascade = whole->cascade;
    }
}

static void shrink(Sweep *sweep, Vreg *vreg)
{
    Function *fn = sweep->a->fn;
    before_shrinking(sweep, vreg);
    if (!interval_shrink(sweep->a->liveness, vreg, sweep->dead))
        return;
    if (sweep->being_spilled && vregs_contain(sweep->being_spilled, vreg))
        return;
    range_renumber_values(&vreg->interval->main);
    uint32_t first = fn->vregs.count;
    interval_separate_components(fn, vreg);
    for (uint32_t index = first; index < fn->vregs.count; index++)
        adopt_component(sweep, vreg, fn->vregs.items[index]);
}

static void run_sweep(Sweep sweep)
{
    while (sweep.dead->count || sweep.to_shrink.count) {
        if (sweep.dead->count)
            remove_dead_instr(&sweep, vec_pop(*sweep.dead));
        else
            shrink(&sweep, vec_pop(sweep.to_shrink));
    }
    vec_free(sweep.to_shrink);
}

void dead_code_remove(Allocator *a, Instrs *dead, const Vregs *being_spilled)
{
    run_sweep((Sweep){.a = a, .dead = dead, .being_spilled = being_spilled});
}

void dead_code_remove_late(Allocator *a, Instrs *dead)
{
    run_sweep((Sweep){.a = a, .dead = dead, .late = true});
}

void dead_code_remove_remat_sources(Allocator *a)
{
    FOR_EACH (instr, a->remat_sources) {
        if (!(*instr)->block)
            continue;
        EDIT(a->fn, vreg_of(a, (*instr)->operands[0].reg)->fate, FATE_ERASED);
        code_remove(a, *instr);
    }
    a->remat_sources.count = 0;
}
