#include "alloc/rewrite/rewrite.h"

#include "alloc/constraints.h"
#include "alloc/matrix.h"
#include "mir/copy_bundle.h"

typedef struct {
    Allocator *a;
    Regs extra_defs; /* for the instruction in hand */
    uint32_t unbundled, deleted, kept_as_kill;
    bool announced;
} Rewriter;

/* The rewriter runs after every round, but is a step only if it has something to do. */
static void announce(Rewriter *rewriter)
{
    if (!rewriter->announced)
        record_pass(&rewriter->a->recorder, PASS_REWRITE);
    rewriter->announced = true;
}

static bool reads_only_dead_lanes(const Vreg *vreg, const Operand *op)
{
    LaneMask live = interval_lanes_at(vreg->interval, instr_slot(op->instr), LANES_ALL);
    return vreg->interval->subranges && !(live & subreg_lanes(op->subreg));
}

/* Lanes that a successor takes as live although this block leaves nothing in them. */
static LaneMask undefined_live_out_lanes(const Vreg *vreg, const Block *block)
{
    LaneMask lanes = 0;
    FOR_SUBRANGES (sub, vreg->interval)
        if (range_value_before(sub, block->end) == NO_VALUE)
            FOR_EACH (edge, block->successors)
                if (range_live_at(sub, edge->to->start))
                    lanes |= sub->lanes;
    return lanes;
}

static LaneMask lanes_occupied_before(Allocator *a, Reg phys, const Instr *instr)
{
    LaneMask lanes = 0;
    FOR_UNITS (unit, phys) {
        Timeline *timeline = matrix_timeline(a, unit);
        const Stay *stay = timeline_at(timeline, timeline_find(timeline, instr_slot(instr)));
        if (stay && slot_before(stay->start, slot_reg(instr_slot(instr))))
            lanes |= phys_unit_lanes(phys, unit);
    }
    return lanes;
}

/* An `undef` def of one part stood for the other parts too. A physical register that is live into
 * a successor must be defined in so many words. */
static void collect_extra_defs(Rewriter *rewriter, const Vreg *vreg, const Operand *op)
{
    LaneMask lanes = undefined_live_out_lanes(vreg, op->instr->block) & ~subreg_lanes(op->subreg);
    if (lanes)
        lanes &= ~lanes_occupied_before(rewriter->a, vreg->phys, op->instr);
    for (SubReg part; lanes && (part = class_take_part(vreg->rc, &lanes));)
        vec_push(rewriter->extra_defs, phys_part(vreg->phys, part));
}

static void rewrite_operand(Rewriter *rewriter, Operand *op)
{
    const Vreg *vreg = vreg_of(rewriter->a, op->reg);
    if (!vreg_is_assigned(vreg))
        return;
    /* The sources of a vector instruction share the constant bus, so no later pass may swap one. */
    uint16_t gained =
        operand_is_use(op) && instr_has(op->instr, OPCODE_VALU) ? 0 : OPERAND_RENAMABLE;
    if (op->subreg && !operand_is_def(op) && reads_only_dead_lanes(vreg, op))
        gained |= OPERAND_UNDEF;
    if (op->subreg && operand_is_def(op) && op->flags & OPERAND_UNDEF &&
        !(op->flags & OPERAND_DEAD))
        collect_extra_defs(rewriter, vreg, op);
    operand_set_phys(rewriter->a->fn, op, vreg->phys);
    /* That call has journalled the flags, and this runs for every operand of the function. */
    op->flags |= gained;
}

static bool defines_all_of(const Instr *instr, Reg phys)
{
    FOR_OPERANDS (op, instr)
        if (operand_is_def(op) && reg_is_physical(op->reg) && phys_covers(op->reg, phys))
            return true;
    return false;
}

static void drop_if_identity_copy(Rewriter *rewriter, Instr *instr)
{
    if (!instr_is(instr, OP_COPY) || !reg_is_physical(instr->operands[0].reg) ||
        instr->operands[0].reg != instr->operands[1].reg)
        return;
    announce(rewriter);
    if (instr->operands[1].flags & OPERAND_UNDEF || instr->operand_count > 2) {
        EDIT(rewriter->a->fn, instr->opcode, opcode_known(OP_KILL));
        rewriter->kept_as_kill++;
    } else {
        code_remove(rewriter->a, instr);
        rewriter->deleted++;
    }
}

static void rewrite_instr(Rewriter *rewriter, Instr *instr)
{
    FOR_OPERANDS (op, instr)
        if (reg_is_virtual(op->reg))
            rewrite_operand(rewriter, op);
    while (rewriter->extra_defs.count) {
        Reg phys = vec_pop(rewriter->extra_defs);
        if (!defines_all_of(instr, phys))
            instr_add_operand(rewriter->a->fn, instr,
                              operand_reg(phys, 0, OPERAND_DEF | OPERAND_IMPLICIT));
    }
    bool has_cycle = false;
    rewriter->unbundled += copy_bundle_expand(rewriter->a->fn, instr, &has_cycle);
    if (has_cycle)
        record_remark(&rewriter->a->recorder, REMARK(REMARK_COPY_CYCLE, instr->block->label));
    drop_if_identity_copy(rewriter, instr);
}

static void describe(const Rewriter *rewriter, uint32_t assigned)
{
    Recorder *recorder = &rewriter->a->recorder;
    if (assigned)
        record_remark(recorder, REMARK(REMARK_REWRITTEN, assigned));
    if (rewriter->deleted)
        record_remark(recorder, REMARK(REMARK_COPIES_DELETED, rewriter->deleted));
    if (rewriter->kept_as_kill)
        record_remark(recorder, REMARK(REMARK_COPIES_KILLED, rewriter->kept_as_kill));
    if (rewriter->unbundled)
        record_remark(recorder, REMARK(REMARK_UNBUNDLED, rewriter->unbundled));
}

void rewrite_registers(Allocator *a)
{
    Function *fn = a->fn;
    Rewriter rewriter = {.a = a};
    Vregs assigned = {0};
    FOR_EACH (vreg, fn->vregs)
        if (vreg_is_assigned(*vreg))
            vec_push(assigned, *vreg);
    if (assigned.count)
        announce(&rewriter);

    rewrite_kill_flags(a, &assigned);
    rewrite_live_ins(a, &assigned);
    rewrite_debug_operands(a);
    FOR_BLOCKS (block, fn) {
        for (Instr *instr = block->first, *next; instr; instr = next) {
            next = instr->next;
            if (!instr_is_debug(instr))
                rewrite_instr(&rewriter, instr);
        }
    }
    FOR_EACH (vreg, assigned)
        EDIT(fn, (*vreg)->fate, FATE_REWRITTEN);
    if (rewriter.announced)
        describe(&rewriter, assigned.count);
    vec_free(rewriter.extra_defs);
    vec_free(assigned);
}
