#include "mir/range.h"

#include "base/memory.h"

static uint32_t find_between(const Range *range, uint32_t low, uint32_t high, Slot slot)
{
    uint32_t number = slot->number;
    const Segment *segments = range->segments.items;
    if (low >= high)
        return low;
    /* A branch here could not be predicted. */
    for (uint32_t count = high - low, half; (half = count / 2); count -= half)
        low += -(uint32_t)(segments[low + half - 1].end->number <= number) & half;
    return low + (segments[low].end->number <= number);
}

uint32_t range_find(const Range *range, Slot slot)
{
    return find_between(range, 0, range->segments.count, slot);
}

uint32_t range_find_near(const Range *range, uint32_t guess, Slot slot)
{
    const Segment *segments = range->segments.items;
    uint32_t at = MIN(guess, range->segments.count);
    if (at < range->segments.count && slot_at_or_before(segments[at].end, slot))
        return find_between(range, at + 1, range->segments.count, slot);
    for (uint32_t stop = at - MIN(at, 2); at > stop; at--)
        if (slot_at_or_before(segments[at - 1].end, slot))
            return at;
    return find_between(range, 0, at, slot);
}

uint32_t range_advance(const Range *range, uint32_t from, Slot slot)
{
    uint32_t stride = 1;
    while (from + stride <= range->segments.count &&
           slot_at_or_before(range->segments.items[from + stride - 1].end, slot)) {
        from += stride;
        stride *= 2;
    }
    uint32_t limit = from + stride - 1;
    return find_between(range, from, limit < range->segments.count ? limit : range->segments.count,
                        slot);
}

const Segment *range_segment_at(const Range *range, Slot slot)
{
    uint32_t at = range_find(range, slot);
    if (at == range->segments.count || slot_before(slot, range->segments.items[at].start))
        return NULL;
    return &range->segments.items[at];
}

ValueId range_value_at(const Range *range, Slot slot)
{
    const Segment *segment = range_segment_at(range, slot);
    return segment ? segment->value : NO_VALUE;
}

ValueId range_value_before(const Range *range, Slot slot)
{
    return slot->number ? range_value_at(range, slot_previous(slot)) : NO_VALUE;
}

bool range_live_at(const Range *range, Slot slot)
{
    return range_segment_at(range, slot) != NULL;
}

Slot range_first_overlap(const Range *a, const Range *b)
{
    uint32_t i = 0;
    uint32_t j = 0;
    while (i < a->segments.count && j < b->segments.count) {
        const Segment *x = &a->segments.items[i];
        const Segment *y = &b->segments.items[j];
        if (slot_at_or_before(x->end, y->start))
            i = range_advance(a, i + 1, y->start);
        else if (slot_at_or_before(y->end, x->start))
            j = range_advance(b, j + 1, x->start);
        else
            return slot_max(x->start, y->start);
    }
    return NULL;
}

bool range_touches(const Range *range, Slot start, Slot end)
{
    uint32_t at = range_find(range, start);
    return at < range->segments.count && slot_before(range->segments.items[at].start, end);
}

uint32_t range_size(const Range *range)
{
    uint32_t size = 0;
    FOR_EACH (segment, range->segments)
        size += segment->end->number - segment->start->number;
    return size;
}

RangeAtInstr range_at_instr(const Range *range, Slot slot)
{
    RangeAtInstr result = {NO_VALUE, NO_VALUE, false};
    Slot base = slot_base(slot);
    uint32_t at = range_find(range, base);
    const Segment *segments = range->segments.items;
    if (at < range->segments.count && slot_at_or_before(segments[at].start, base)) {
        if (range->values.items[segments[at].value] != base)
            result.in = segments[at].value;
        result.ends = slot_same_entry(segments[at].end, base);
        at += result.ends;
    }
    if (at < range->segments.count && !slot_entry_before(base, segments[at].start) &&
        segments[at].value != result.in)
        result.defined = segments[at].value;
    return result;
}

struct Block *range_local_block(const Range *range)
{
    if (range_is_empty(range))
        return NULL;
    Slot start = range_start(range);
    Slot end = range_end(range);
    if (slot_kind(start) == SLOT_BASE || slot_kind(end) == SLOT_BASE)
        return NULL;
    return slot_block(start) == slot_block(end) ? slot_block(start) : NULL;
}

LaneMask interval_lanes_at(const Interval *interval, Slot slot, LaneMask all)
{
    if (!interval->subranges)
        return range_live_at(&interval->main, slot) ? all : 0;
    LaneMask lanes = 0;
    FOR_SUBRANGES (sub, interval)
        if (range_live_at(sub, slot))
            lanes |= sub->lanes;
    return lanes;
}

const Range *interval_range_for_unit(const Interval *interval, Reg phys, Unit unit)
{
    if (!interval->subranges)
        return &interval->main;
    LaneMask lanes = phys_unit_lanes(phys, unit);
    FOR_SUBRANGES (sub, interval)
        if (sub->lanes & lanes)
            return sub;
    return NULL;
}
