/* Separating an interval into parts between which no value flows. Each can then have a register of
 * its own.
 * In LLVM: ConnectedVNInfoEqClasses and LiveIntervals::splitSeparateComponents. */
#include "analysis/intervals.h"

#include "base/memory.h"
#include "base/partition.h"
#include "mir/edit.h"
#include "mir/range_edit.h"

/* A set's leader is its lowest value. */
static void connect(ValueId *links, ValueId a, ValueId b)
{
    if (a == NO_VALUE || b == NO_VALUE)
        return;
    a = partition_leader(links, a);
    b = partition_leader(links, b);
    links[MAX(a, b)] = MIN(a, b);
}

static void connect_values(const Range *range, ValueId *links)
{
    ValueId last_used = NO_VALUE;
    ValueId last_unused = NO_VALUE;
    for (ValueId value = 0; value < range->values.count; value++) {
        Slot def = range->values.items[value];
        if (!def) {
            connect(links, last_unused, value);
            last_unused = value;
            continue;
        }
        last_used = value;
        if (!value_is_phi(range, value))
            connect(links, value, range_value_before(range, def));
        else
            FOR_EACH (pred, slot_block(def)->predecessors)
                connect(links, value, range_value_before(range, (*pred)->end));
    }
    connect(links, last_used, last_unused);
}

/* Fills in each value's part, numbered by lowest value, and returns the number of parts. */
static uint32_t classify(const Range *range, uint32_t *part_of)
{
    for (ValueId value = 0; value < range->values.count; value++)
        part_of[value] = value;
    connect_values(range, part_of);
    uint32_t count = 0;
    /* Links lead to lower values, whose entries already hold part numbers. */
    for (ValueId value = 0; value < range->values.count; value++)
        part_of[value] = part_of[value] == value ? count++ : part_of[part_of[value]];
    return count;
}

static void move_operands(Function *fn, const Vreg *vreg, const uint32_t *part_of, Vreg **parts)
{
    for (Operand *op = vreg->mentions, *next; op; op = next) {
        next = op->next_mention;
        RangeAtInstr at = range_at_instr(&vreg->interval->main, instr_slot(op->instr));
        ValueId value = operand_reads(op) ? at.in : at.defined;
        if (value != NO_VALUE)
            operand_set_reg(fn, op, parts[part_of[value]]->reg);
    }
}

/* Moves each value and its segments to `targets[value]`, which may be `range` itself. */
static void deal_out(Arena *arena, Range *range, Range **targets)
{
    Range old = *range;
    ValueId *new_number = NEW_ARRAY(ValueId, old.values.count);
    range_clear(range);
    for (ValueId value = 0; value < old.values.count; value++)
        new_number[value] = range_new_value(arena, targets[value], old.values.items[value]);
    FOR_EACH (segment, old.segments) {
        Range *target = targets[segment->value];
        vec_push_in(arena, target->segments,
                    (Segment){segment->start, segment->end, new_number[segment->value]});
    }
    free(new_number);
}

static void deal_out_subrange(Function *fn, Range *sub, const uint32_t *part_of, Vreg **parts)
{
    Range **targets = NEW_ARRAY(Range *, sub->values.count);
    for (ValueId value = 0; value < sub->values.count; value++) {
        Slot def = sub->values.items[value];
        ValueId whole = def ? range_value_at(&parts[0]->interval->main, def) : NO_VALUE;
        targets[value] = sub;
        if (whole == NO_VALUE || part_of[whole] == 0)
            continue;
        Interval *interval = parts[part_of[whole]]->interval;
        if (!interval->subranges || interval->subranges->lanes != sub->lanes)
            interval_add_subrange(&fn->arena, interval, sub->lanes);
        targets[value] = interval->subranges;
    }
    deal_out(&fn->arena, sub, targets);
    free((void *)targets);
}

static void distribute(Function *fn, Vreg *vreg, const uint32_t *part_of, uint32_t count)
{
    Interval *interval = interval_edit(fn, vreg);
    Vreg **parts = NEW_ARRAY(Vreg *, count);
    parts[0] = vreg;
    for (uint32_t i = 1; i < count; i++) {
        parts[i] = vreg_new(fn, vreg->rc);
        parts[i]->generic = vreg->generic;
        parts[i]->wwm = vreg->wwm;
        parts[i]->parent = vreg->reg;
        interval_edit(fn, parts[i]);
    }
    move_operands(fn, vreg, part_of, parts);
    FOR_SUBRANGES (sub, interval)
        deal_out_subrange(fn, sub, part_of, parts);
    interval_drop_empty_subranges(interval);

    Range **targets = NEW_ARRAY(Range *, interval->main.values.count);
    for (ValueId value = 0; value < interval->main.values.count; value++)
        targets[value] = &parts[part_of[value]]->interval->main;
    deal_out(&fn->arena, &interval->main, targets);
    free((void *)targets);
    free((void *)parts);
}

uint32_t interval_separate_components(Function *fn, Vreg *vreg)
{
    const Range *range = &vreg->interval->main;
    if (range->values.count < 2)
        return 0;
    uint32_t *part_of = NEW_ARRAY(uint32_t, range->values.count);
    uint32_t count = classify(range, part_of);
    if (count > 1)
        distribute(fn, vreg, part_of, count);
    free(part_of);
    return count - 1;
}
