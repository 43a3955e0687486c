#include "tests/alloc/verify.h"

#include "alloc/matrix.h"
#include "base/memory.h"
#include "tests/harness/test.h"

static const char *fault_at(const char *what, Slot slot)
{
    return test_format("%s at " SLOT_FORMAT, what, SLOT_ARGS(slot));
}

static const char *fault_of(const Function *fn, Reg reg, const char *fault)
{
    return test_format("%s: %s", reg_name(fn, reg).text, fault);
}

/* ---- The code ---- */

static const char *verify_numbering(const Block *block)
{
    Slot before = block->start;
    FOR_BUNDLES (instr, block) {
        if (instr_is_debug(instr) && !instr->entry)
            continue;
        if (!instr->entry || instr->entry->instr != instr || instr->entry->block != block)
            return fault_at("an instruction without its slot, after the one", before);
        if (!slot_entry_before(before, instr_slot(instr)) ||
            !slot_entry_before(instr_slot(instr), block->end))
            return fault_at("a slot out of order", instr_slot(instr));
        before = instr_slot(instr);
    }
    return NULL;
}

/* By register. The caller frees it. */
static uint32_t *count_operands(const Function *fn)
{
    uint32_t *counts = NEW_ARRAY(uint32_t, fn->vregs.count);
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            FOR_OPERANDS (op, instr)
                if (reg_is_virtual(op->reg) && !instr_is_debug(instr))
                    counts[vreg_index(op->reg)]++;
    return counts;
}

static bool lists_its_operands(const Function *fn, const Vreg *vreg, uint32_t count)
{
    FOR_MENTIONS (op, fn, vreg->reg)
        if (count-- == 0 || op->reg != vreg->reg || !op->instr->block)
            return false;
    return count == 0;
}

/* ---- From the code to an interval: it covers each operand ---- */

static bool defines_at(const Range *range, Slot slot)
{
    ValueId value = range_value_at(range, slot);
    return value != NO_VALUE && slot_same_entry(range->values.items[value], slot);
}

static const char *verify_operand(const Interval *interval, const Operand *op)
{
    Slot slot = instr_slot(op->instr);
    if (operand_is_use(op) && operand_reads(op) && !range_live_at(&interval->main, slot))
        return fault_at("not live for the read", slot);
    if (!operand_is_def(op))
        return NULL;
    if (!defines_at(&interval->main, operand_def_slot(op)))
        return fault_at("no value for the def", slot);
    FOR_SUBRANGES (sub, interval)
        if (sub->lanes & subreg_lanes(op->subreg) && !defines_at(sub, operand_def_slot(op)))
            return fault_at("no value in a subrange for the def", slot);
    return NULL;
}

/* ---- From an interval to the code: each end of a segment has its reason ---- */

typedef struct {
    const Function *fn;
    const Vreg *vreg;
    const Range *range;
    LaneMask lanes;
} Subject;

static bool is_block_border(Slot slot)
{
    const Block *block = slot_block(slot);
    return !block || block->start == slot;
}

static bool is_written_at(const Subject *s, Slot slot)
{
    FOR_BUNDLE_OPERANDS (op, slot_instr(slot))
        if (op->reg == s->vreg->reg && operand_is_def(op) && subreg_lanes(op->subreg) & s->lanes)
            return true;
    return false;
}

static bool is_named_at(const Subject *s, Slot slot)
{
    FOR_BUNDLE_OPERANDS (op, slot_instr(slot))
        if (op->reg == s->vreg->reg)
            return true;
    return false;
}

/* A predecessor may supply nothing to some lanes: an `undef` def can leave them undefined. */
static const char *verify_live_in(const Subject *s, const Block *block, ValueId value)
{
    bool merges = s->range->values.items[value] == block->start;
    FOR_EACH (from, block->predecessors) {
        ValueId leaving = range_value_before(s->range, (*from)->end);
        if (leaving == NO_VALUE ? !s->vreg->interval->subranges : leaving != value && !merges)
            return fault_at("a predecessor does not supply the value", block->start);
    }
    return NULL;
}

static const char *verify_segment(const Subject *s, const Segment *segment)
{
    Slot def = s->range->values.items[segment->value];
    if (!is_block_border(segment->start) && (segment->start != def || !is_written_at(s, def)))
        return fault_at("a segment starts without a def", segment->start);
    if (!is_block_border(segment->end) && !is_named_at(s, segment->end))
        return fault_at("a segment ends without a read", segment->end);
    const char *fault = NULL;
    for (const Block *block = slot_block(segment->start);
         !fault && block && slot_before(block->start, segment->end);
         block = block_next(s->fn, block))
        if (slot_at_or_before(segment->start, block->start))
            fault = verify_live_in(s, block, segment->value);
    return fault;
}

/* What the searches of a range rely on. */
static const char *verify_shape(const Range *range)
{
    FOR_EACH (segment, range->segments) {
        if (!slot_before(segment->start, segment->end) ||
            (segment > range->segments.items && slot_before(segment->start, segment[-1].end)))
            return fault_at("a segment out of order", segment->start);
        if (segment->value >= range->values.count || !range->values.items[segment->value])
            return fault_at("a segment without a value", segment->start);
    }
    for (ValueId value = 0; value < range->values.count; value++) {
        Slot def = range->values.items[value];
        if (def && range_value_at(range, def) != value)
            return fault_at("a value that is not live at its def", def);
    }
    return NULL;
}

static const char *verify_range(const Subject *s)
{
    const char *fault = verify_shape(s->range);
    FOR_EACH (segment, s->range->segments)
        fault = fault ? fault : verify_segment(s, segment);
    return fault;
}

static bool range_covers(const Range *range, Slot start, Slot end)
{
    while (slot_before(start, end)) {
        const Segment *segment = range_segment_at(range, start);
        if (!segment)
            return false;
        start = segment->end;
    }
    return true;
}

static const char *verify_subranges(const Function *fn, const Vreg *vreg)
{
    LaneMask seen = 0;
    FOR_SUBRANGES (sub, vreg->interval) {
        if (sub->lanes & seen)
            return "two subranges share lanes";
        seen |= sub->lanes;
        const char *fault = verify_range(&(Subject){fn, vreg, sub, sub->lanes});
        if (fault)
            return test_format("in a subrange, %s", fault);
        FOR_EACH (segment, sub->segments)
            if (!range_covers(&vreg->interval->main, segment->start, segment->end))
                return fault_at("a subrange outside the main range", segment->start);
    }
    return NULL;
}

static const char *verify_register(const Function *fn, const Vreg *vreg, uint32_t operands)
{
    if (!lists_its_operands(fn, vreg, operands))
        return "its operand list differs from the code";
    if (!operands)
        return NULL;
    if (!vreg_is_live(vreg) || vreg->fate == FATE_REWRITTEN)
        return "the code names it, but it is gone";
    const char *fault = verify_range(&(Subject){fn, vreg, &vreg->interval->main, LANES_ALL});
    FOR_MENTIONS (op, fn, vreg->reg)
        fault = fault ? fault : verify_operand(vreg->interval, op);
    return fault ? fault : verify_subranges(fn, vreg);
}

const char *verify_intervals(const Function *fn)
{
    const char *fault = NULL;
    FOR_BLOCKS (block, fn)
        fault = fault ? fault : verify_numbering(block);
    uint32_t *operands = count_operands(fn);
    for (uint32_t i = 0; !fault && i < fn->vregs.count; i++) {
        fault = verify_register(fn, fn->vregs.items[i], operands[i]);
        if (fault)
            fault = fault_of(fn, fn->vregs.items[i]->reg, fault);
    }
    free(operands);
    return fault;
}

/* ---- The matrix ---- */

/* Hoisting spills shrinks and separates intervals once the queue is empty, and leaves the matrix as
 * it was: see dead_code_remove_late. */
static bool changed_late(const Allocator *a, const Vreg *vreg)
{
    const Step *step = &a->recorder.trace->steps.items[vreg->interval_saved_in];
    return step->kind == STEP_PASS && step->variant == PASS_HOIST_SPILLS;
}

static bool occupies(const Vreg *vreg, Unit unit, const Stay *stay)
{
    FOR_UNITS (own, vreg->phys) {
        const Range *range =
            own == unit ? interval_range_for_unit(vreg->interval, vreg->phys, unit) : NULL;
        if (range)
            return range_covers(range, stay->start, stay->end);
    }
    return false;
}

/* Rewritten registers stay in the matrix until the next round empties it. */
static const char *verify_timeline(Allocator *a, Unit unit)
{
    const Timeline *timeline = matrix_timeline(a, unit);
    const Stay *before = NULL;
    StayCursor at = {0};
    for (const Stay *stay; (stay = timeline_at(timeline, at)); at = timeline_next(timeline, at)) {
        if (before && slot_before(stay->start, before->end))
            return fault_at("the matrix is out of order", stay->start);
        if (!changed_late(a, stay->owner) &&
            !(vreg_is_placed(stay->owner) && occupies(stay->owner, unit, stay)))
            return fault_of(a->fn, stay->owner->reg,
                            fault_at("the matrix has it where it is not", stay->start));
        before = stay;
    }
    return NULL;
}

static bool holds_segment(Timeline *timeline, const Vreg *vreg, const Segment *segment)
{
    Slot from = segment->start;
    for (StayCursor at = timeline_find(timeline, from); slot_before(from, segment->end);
         at = timeline_next(timeline, at)) {
        const Stay *stay = timeline_at(timeline, at);
        if (!stay || stay->owner != vreg || slot_before(from, stay->start))
            return false;
        from = stay->end;
    }
    return true;
}

static const char *verify_assignment(Allocator *a, const Vreg *vreg)
{
    if (!class_contains(vreg->rc, vreg->phys))
        return "assigned outside its class";
    FOR_UNITS (unit, vreg->phys) {
        const Range *range = interval_range_for_unit(vreg->interval, vreg->phys, unit);
        for (uint32_t i = 0; range && i < range->segments.count; i++)
            if (!holds_segment(matrix_timeline(a, unit), vreg, &range->segments.items[i]))
                return fault_at("assigned, but not in the matrix", range->segments.items[i].start);
    }
    return NULL;
}

/* A last chance may put such a register on top of another; see place_all. */
static bool is_erased_and_emptied(const Vreg *vreg)
{
    return !vreg->mentions && range_is_empty(&vreg->interval->main);
}

const char *verify_matrix(Allocator *a)
{
    FOR_EACH (vreg, a->fn->vregs) {
        if (!vreg_is_assigned(*vreg) || is_erased_and_emptied(*vreg) || changed_late(a, *vreg))
            continue;
        const char *fault = verify_assignment(a, *vreg);
        if (fault)
            return fault_of(a->fn, (*vreg)->reg, fault);
    }
    const char *fault = NULL;
    for (Unit unit = 0; !fault && unit < unit_count; unit++)
        fault = verify_timeline(a, unit);
    return fault;
}
