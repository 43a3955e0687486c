#include "mir/range_edit.h"

#include "base/memory.h"
#include "mir/instr.h"

Range range_copy(Arena *arena, const Range *range)
{
    Range copy = *range;
    copy.segments.capacity = copy.segments.count;
    copy.values.capacity = copy.values.count;
    copy.segments.items =
        arena_copy(arena, range->segments.items, copy.segments.count * sizeof(Segment));
    copy.values.items = arena_copy(arena, range->values.items, copy.values.count * sizeof(Slot));
    return copy;
}

Interval interval_copy(Arena *arena, const Interval *interval)
{
    Interval copy = {.main = range_copy(arena, &interval->main)};
    Range **link = &copy.subranges;
    FOR_SUBRANGES (sub, interval) {
        *link = ARENA_NEW(arena, Range);
        **link = range_copy(arena, sub);
        link = &(*link)->next;
    }
    return copy;
}

void range_clear(Range *range)
{
    range->segments.count = 0;
    range->values.count = 0;
}

ValueId range_new_value(Arena *arena, Range *range, Slot def)
{
    vec_push_in(arena, range->values, def);
    return range->values.count - 1;
}

void range_stretch(Range *range, uint32_t position, Slot end)
{
    Segment *segment = &range->segments.items[position];
    uint32_t next = position + 1;
    segment->end = slot_max(segment->end, end);
    for (; next < range->segments.count; next++) {
        const Segment *other = &range->segments.items[next];
        bool touches = other->start == segment->end && other->value == segment->value;
        if (!touches && slot_at_or_before(segment->end, other->start))
            break;
        segment->end = slot_max(segment->end, other->end);
    }
    if (next > position + 1)
        vec_remove(range->segments, position + 1, next - position - 1);
}

void range_add_segment(Arena *arena, Range *range, Segment segment)
{
    uint32_t count = range->segments.count;
    bool is_last = !count || slot_at_or_before(range_end(range), segment.start);
    uint32_t at = is_last ? count : range_find(range, segment.start);
    Segment *items = range->segments.items;
    if (at > 0 && items[at - 1].end == segment.start && items[at - 1].value == segment.value) {
        at--;
    } else if (at < count && items[at].value == segment.value &&
               slot_at_or_before(items[at].start, segment.end)) {
        items[at].start = slot_min(items[at].start, segment.start);
    } else if (at == count || slot_before(segment.start, items[at].start)) {
        vec_insert_in(arena, range->segments, at, segment);
    }
    range_stretch(range, at, segment.end);
}

static void add_def(Arena *arena, Range *range, Slot def, ValueId value)
{
    uint32_t at = range_find(range, def);
    if (at < range->segments.count && !slot_entry_before(def, range->segments.items[at].start)) {
        Segment *shared = &range->segments.items[at];
        if (slot_before(def, shared->start))
            shared->start = range->values.items[shared->value] = def;
        return;
    }
    if (value == NO_VALUE)
        value = range_new_value(arena, range, def);
    vec_insert_in(arena, range->segments, at, (Segment){def, slot_dead(def), value});
}

void range_add_def(Arena *arena, Range *range, Slot def)
{
    add_def(arena, range, def, NO_VALUE);
}

void range_add_def_of(Arena *arena, Range *range, ValueId value)
{
    add_def(arena, range, range->values.items[value], value);
}

void range_remove_value(Range *range, ValueId value)
{
    uint32_t kept = 0;
    FOR_EACH (segment, range->segments)
        if (segment->value != value)
            range->segments.items[kept++] = *segment;
    range->segments.count = kept;
    range->values.items[value] = NULL;
    if (value + 1 == range->values.count)
        while (range->values.count && !vec_last(range->values))
            range->values.count--;
}

void range_renumber_values(Range *range)
{
    if (range->values.count == 1 && !range_is_empty(range))
        return;
    struct {
        Slot def;
        ValueId next_number; /* one more than its new number, once it has one */
    } *old = memory_zeroed(range->values.count, sizeof *old);
    for (ValueId value = 0; value < range->values.count; value++)
        old[value].def = range->values.items[value];
    range->values.count = 0;
    FOR_EACH (segment, range->segments) {
        if (!old[segment->value].next_number) {
            range->values.items[range->values.count++] = old[segment->value].def;
            old[segment->value].next_number = range->values.count;
        }
        segment->value = old[segment->value].next_number - 1;
    }
    free(old);
}

Range *interval_add_subrange(Arena *arena, Interval *interval, LaneMask lanes)
{
    Range *sub = ARENA_NEW(arena, Range);
    sub->lanes = lanes;
    sub->next = interval->subranges;
    interval->subranges = sub;
    return sub;
}

void interval_drop_empty_subranges(Interval *interval)
{
    for (Range **link = &interval->subranges; *link;) {
        if (range_is_empty(*link))
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
}

static bool writes_lanes(const Instr *instr, Reg reg, LaneMask lanes)
{
    FOR_BUNDLE_OPERANDS (op, instr)
        if (op->reg == reg && operand_is_def(op) && subreg_lanes(op->subreg) & lanes)
            return true;
    return false;
}

static void drop_values_of_other_lanes(Range *sub, Reg reg)
{
    for (ValueId value = 0; value < sub->values.count; value++) {
        Slot def = sub->values.items[value];
        if (def && !value_is_phi(sub, value) && !writes_lanes(slot_instr(def), reg, sub->lanes))
            range_remove_value(sub, value);
    }
}

void interval_refine(Arena *arena, Interval *interval, Reg reg, LaneMask lanes)
{
    LaneMask uncovered = lanes;
    FOR_SUBRANGES (sub, interval) {
        LaneMask common = sub->lanes & lanes;
        uncovered &= ~common;
        if (!common || common == sub->lanes)
            continue;
        Range *inside = interval_add_subrange(arena, interval, common);
        Range copy = range_copy(arena, sub);
        inside->segments = copy.segments;
        inside->values = copy.values;
        sub->lanes &= ~common;
        drop_values_of_other_lanes(inside, reg);
        drop_values_of_other_lanes(sub, reg);
    }
    if (uncovered)
        interval_add_subrange(arena, interval, uncovered);
}

static void remove_def(Range *range, Slot def)
{
    ValueId value = range_value_at(range, def);
    if (value != NO_VALUE && slot_same_entry(range->values.items[value], def))
        range_remove_value(range, value);
}

void interval_remove_def(Interval *interval, Slot def)
{
    remove_def(&interval->main, def);
    FOR_SUBRANGES (sub, interval)
        remove_def(sub, def);
    interval_drop_empty_subranges(interval);
}
