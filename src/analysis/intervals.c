#include "analysis/intervals.h"

#include "base/memory.h"
#include "mir/edit.h"
#include "mir/range_edit.h"

Liveness *liveness_new(Function *fn)
{
    Liveness *liveness = NEW(Liveness);
    liveness->fn = fn;
    liveness->reach = reach_new(fn);
    liveness->shrink_marks = NEW_ARRAY(uint32_t, fn->blocks.count);
    return liveness;
}

void liveness_free(Liveness *liveness)
{
    reach_free(liveness->reach);
    vec_free(liveness->undefs);
    free(liveness->shrink_marks);
    free(liveness);
}

const Slots *interval_undef_points(Liveness *liveness, const Vreg *vreg, LaneMask lanes)
{
    liveness->undefs.count = 0;
    for (const Operand *op = vreg->mentions; op && operand_is_def(op); op = op->next_mention)
        if (op->flags & OPERAND_UNDEF && vreg->rc->lanes & lanes & ~subreg_lanes(op->subreg))
            vec_push(liveness->undefs, operand_def_slot(op));
    vec_sort(liveness->undefs, compare_slots);
    return &liveness->undefs;
}

/* A PHI reads each input at the end of the block that it names next. */
static Slot read_point(const Function *fn, const Operand *op)
{
    bool names_block = instr_is(op->instr, OP_PHI) && !operand_is_def(op) &&
                       operand_position(op) + 1 < op->instr->operand_count &&
                       op[1].kind == OPERAND_BLOCK;
    return names_block ? fn->blocks.items[op[1].imm]->end : operand_read_slot(op);
}

void range_extend_to_reads(Liveness *liveness, Range *range, Reg reg, LaneMask lanes,
                           const Slots *undefs)
{
    FOR_MENTIONS (op, liveness->fn, reg) {
        if (op->flags & OPERAND_KILLED)
            operand_set_flag(liveness->fn, op, OPERAND_KILLED, false);
        if (!operand_reads(op))
            continue;
        /* A def of a part keeps the whole register alive, but no subrange. */
        if (operand_is_def(op) ? lanes == LANES_ALL : (subreg_lanes(op->subreg) & lanes) != 0)
            reach_extend(liveness->reach, range, read_point(liveness->fn, op), undefs);
    }
}

static void extend_lanes(Liveness *liveness, const Vreg *vreg, Range *range, LaneMask lanes)
{
    reach_forget(liveness->reach);
    range_extend_to_reads(liveness, range, vreg->reg, lanes,
                          interval_undef_points(liveness, vreg, lanes));
}

void interval_rebuild_main(Liveness *liveness, Vreg *vreg)
{
    Interval *interval = interval_edit(liveness->fn, vreg);
    range_clear(&interval->main);
    FOR_SUBRANGES (sub, interval)
        FOR_EACH (def, sub->values)
            if (*def && slot_kind(*def) != SLOT_BASE)
                range_add_def(&liveness->fn->arena, &interval->main, *def);
    extend_lanes(liveness, vreg, &interval->main, LANES_ALL);
}

static void add_operand_by_lanes(Arena *arena, const Vreg *vreg, const Operand *op)
{
    Interval *interval = vreg->interval;
    if (!interval->subranges && !range_is_empty(&interval->main)) {
        Range *whole = interval_add_subrange(arena, interval, 0);
        *whole = range_copy(arena, &interval->main);
        whole->lanes = vreg->rc->lanes;
    }
    LaneMask lanes = op->subreg ? subreg_lanes(op->subreg) : vreg->rc->lanes;
    interval_refine(arena, interval, vreg->reg, lanes);
    if (operand_is_def(op))
        FOR_SUBRANGES (sub, interval)
            if (sub->lanes & lanes)
                range_add_def(arena, sub, operand_def_slot(op));
}

bool interval_build(Liveness *liveness, Vreg *vreg)
{
    Function *fn = liveness->fn;
    Interval *interval = interval_edit(fn, vreg);
    FOR_MENTIONS (op, fn, vreg->reg) {
        if (!operand_is_def(op) && !operand_reads(op))
            continue;
        if (interval->subranges || (op->subreg && vreg->rc && vreg->rc->tracks_lanes))
            add_operand_by_lanes(&fn->arena, vreg, op);
        else if (operand_is_def(op))
            range_add_def(&fn->arena, &interval->main, operand_def_slot(op));
    }
    interval_drop_empty_subranges(interval);

    FOR_SUBRANGES (sub, interval)
        extend_lanes(liveness, vreg, sub, sub->lanes);
    if (interval->subranges) {
        interval_rebuild_main(liveness, vreg);
    } else {
        reach_forget(liveness->reach);
        range_extend_to_reads(liveness, &interval->main, vreg->reg, LANES_ALL, NULL);
    }
    return interval_mark_dead_values(fn, vreg, NULL);
}

bool instr_mark_defs_dead(Function *fn, Instr *instr, Reg reg)
{
    FOR_OPERANDS (op, instr)
        if (op->reg == reg && operand_is_def(op))
            operand_set_flag(fn, op, OPERAND_DEAD, true);
    return instr_defs_are_dead(instr);
}

static void mark_partial_defs_undef(Function *fn, Instr *instr, Reg reg)
{
    FOR_OPERANDS (op, instr)
        if (op->reg == reg && operand_is_def(op) && op->subreg)
            operand_set_flag(fn, op, OPERAND_UNDEF, true);
}

bool interval_mark_dead_values(Function *fn, Vreg *vreg, Instrs *dead)
{
    Range *range = &interval_edit(fn, vreg)->main;
    bool found = false;
    for (ValueId value = 0; value < range->values.count; value++) {
        Slot def = range->values.items[value];
        const Segment *segment = def ? range_segment_at(range, def) : NULL;
        if (!segment)
            continue;
        Instr *instr = slot_instr(def);
        if (instr && (segment == range->segments.items || segment[-1].end != def))
            mark_partial_defs_undef(fn, instr, vreg->reg);
        if (segment->end != slot_dead(def))
            continue;
        found = true;
        if (value_is_phi(range, value)) {
            uint32_t position = (uint32_t)(segment - range->segments.items);
            range->values.items[value] = NULL;
            vec_remove(range->segments, position, 1);
        } else if (instr && instr_mark_defs_dead(fn, instr, vreg->reg) && dead) {
            vec_push(*dead, instr);
        }
    }
    return found;
}
