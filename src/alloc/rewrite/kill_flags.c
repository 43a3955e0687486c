/* Marks the last read of each value. A flag on a physical register speaks for all of it, so it is
 * left out wherever some part may still hold a value.
 * In LLVM: LiveIntervals::addKillFlags. */
#include "alloc/rewrite/rewrite.h"

/* The lanes whose subranges end at `end`. Only a VGPR can hold a value in a high half alone, so in
 * the other banks those lanes never stand in the way. */
static LaneMask lanes_ending_at(const Vreg *vreg, Slot end)
{
    if (!vreg->interval->subranges)
        return LANES_ALL;
    LaneMask lanes = phys_info(vreg->phys)->bank == BANK_VGPR ? 0 : LANES_HIGH_HALVES;
    FOR_SUBRANGES (sub, vreg->interval) {
        const Segment *segment = range_segment_at(sub, slot_previous(end));
        if (segment && segment->end == end)
            lanes |= sub->lanes;
    }
    return lanes;
}

/* The code may keep its own copy of the value in the same register. */
static bool fixed_value_goes_on(const Function *fn, Reg phys, Slot end)
{
    FOR_UNITS (unit, phys) {
        const Range *fixed = fn->unit_ranges[unit];
        const Segment *segment = fixed ? range_segment_at(fixed, end) : NULL;
        if (segment && segment->start != end)
            return true;
    }
    return false;
}

static bool frees_register(const Function *fn, const Vreg *vreg, const Segment *segment)
{
    if (fixed_value_goes_on(fn, vreg->phys, segment->end))
        return false;
    LaneMask ending = lanes_ending_at(vreg, segment->end);
    bool replaced_whole = false;
    FOR_OPERANDS (op, slot_instr(segment->end)) {
        if (op->reg != vreg->reg)
            continue;
        if (operand_is_def(op))
            replaced_whole |= !op->subreg;
        else if (vreg->rc->lanes & subreg_lanes(op->subreg) & ~ending)
            return false;
    }
    bool goes_on =
        segment != &vec_last(vreg->interval->main.segments) && segment[1].start == segment->end;
    return replaced_whole || !goes_on;
}

static void flag_segment_end(Function *fn, const Vreg *vreg, const Segment *segment)
{
    bool kills = frees_register(fn, vreg, segment);
    FOR_OPERANDS (op, slot_instr(segment->end)) {
        if (op->reg != vreg->reg || operand_is_def(op) || (kills && op->flags & OPERAND_UNDEF))
            continue;
        operand_set_flag(fn, op, OPERAND_KILLED, kills);
        if (kills)
            return;
    }
}

void rewrite_kill_flags(Allocator *a, const Vregs *assigned)
{
    FOR_EACH (vreg, *assigned)
        FOR_EACH (segment, (*vreg)->interval->main.segments)
            if (slot_kind(segment->end) != SLOT_BASE && slot_instr(segment->end))
                flag_segment_end(a->fn, *vreg, segment);
}
