/* Trimming an interval to its remaining reads. The values stay; only their segments get shorter.
 * In LLVM: LiveIntervals::shrinkToUses. */
#include "analysis/intervals.h"

#include "base/memory.h"
#include "mir/edit.h"
#include "mir/range_edit.h"

/* A value that must be live up to a point. */
typedef struct {
    Slot until;
    ValueId value;
} Need;

typedef struct {
    Liveness *liveness;
    const Range *old;
    VEC(Need) needs;
    VEC(Segment) pieces; /* one block at most each, unordered, and maybe overlapping */
} Shrink;

static bool keeps_alive(const Operand *op, const Range *range, bool is_subrange)
{
    if (!is_subrange)
        return instr_reads_vreg(op->instr, op->reg);
    return !operand_is_def(op) && operand_reads(op) && subreg_lanes(op->subreg) & range->lanes;
}

static void collect_reads(Shrink *shrink, Reg reg, bool is_subrange)
{
    const Range *old = shrink->old;
    FOR_MENTIONS (op, shrink->liveness->fn, reg) {
        if (!keeps_alive(op, old, is_subrange))
            continue;
        Slot slot = slot_reg(instr_slot(op->instr));
        RangeAtInstr at = range_at_instr(old, slot);
        if (at.defined != NO_VALUE)
            slot = old->values.items[at.defined];
        if (at.in != NO_VALUE)
            vec_push(shrink->needs, (Need){slot, at.in});
    }
}

static void need_predecessors(Shrink *shrink, const Block *block)
{
    Liveness *liveness = shrink->liveness;
    FOR_EACH (pred, block->predecessors) {
        if (liveness->shrink_marks[(*pred)->index] == liveness->shrink_epoch)
            continue;
        liveness->shrink_marks[(*pred)->index] = liveness->shrink_epoch;
        ValueId value = range_value_before(shrink->old, (*pred)->end);
        if (value != NO_VALUE)
            vec_push(shrink->needs, (Need){(*pred)->end, value});
    }
}

static void satisfy(Shrink *shrink, Need need)
{
    const Block *block = slot_block(slot_previous(need.until));
    Slot def = shrink->old->values.items[need.value];
    bool defined_here = slot_before(block->start, def) && slot_before(def, need.until);
    vec_push(shrink->pieces, (Segment){defined_here ? def : block->start, need.until, need.value});
    if (!defined_here)
        need_predecessors(shrink, block);
}

static int compare_starts(const void *a, const void *b)
{
    return compare_slots(&((const Segment *)a)->start, &((const Segment *)b)->start);
}

static void shrink_range(Liveness *liveness, Range *range, Reg reg, bool is_subrange)
{
    Shrink shrink = {.liveness = liveness, .old = range};
    liveness->shrink_epoch++;
    for (ValueId value = 0; value < range->values.count; value++) {
        Slot def = range->values.items[value];
        if (def)
            vec_push(shrink.pieces, (Segment){def, slot_dead(def), value});
    }
    collect_reads(&shrink, reg, is_subrange);
    while (shrink.needs.count)
        satisfy(&shrink, vec_pop(shrink.needs));

    vec_sort(shrink.pieces, compare_starts);
    range->segments.count = 0;
    FOR_EACH (piece, shrink.pieces)
        range_add_segment(&liveness->fn->arena, range, *piece);
    vec_free(shrink.needs);
    vec_free(shrink.pieces);
}

static void drop_dead_phis(Range *sub)
{
    uint32_t kept = 0;
    FOR_EACH (segment, sub->segments) {
        if (value_is_phi(sub, segment->value) &&
            segment->end == slot_dead(sub->values.items[segment->value]))
            sub->values.items[segment->value] = NULL;
        else
            sub->segments.items[kept++] = *segment;
    }
    sub->segments.count = kept;
}

bool interval_shrink(Liveness *liveness, Vreg *vreg, Instrs *dead)
{
    Interval *interval = interval_edit(liveness->fn, vreg);
    FOR_SUBRANGES (sub, interval) {
        shrink_range(liveness, sub, vreg->reg, true);
        drop_dead_phis(sub);
    }
    interval_drop_empty_subranges(interval);
    shrink_range(liveness, &interval->main, vreg->reg, false);
    return interval_mark_dead_values(liveness->fn, vreg, dead);
}
