#include "alloc/split/occupants.h"

#include "alloc/calls.h"
#include "alloc/fixed.h"
#include "alloc/registers.h"

void occupants_of(Occupants *occupants, Allocator *a, Reg phys)
{
    occupants->a = a;
    occupants->phys = phys;
    occupants->may_clip = false;
    occupants->timeline_count = occupants->fixed_count = 0;
    occupants->clobbered = phys && phys_is_clobbered_by_call(a, phys);
    if (!phys)
        return;
    const Timeline *last_timeline = NULL;
    const Range *last_fixed = NULL;
    FOR_UNITS (unit, phys) {
        Timeline *timeline = matrix_timeline(a, unit);
        const Range *fixed = fixed_look_at(a, unit);
        if (timeline != last_timeline && timeline->links.count)
            occupants->timelines[occupants->timeline_count++] = timeline;
        if (fixed != last_fixed && fixed)
            occupants->fixed[occupants->fixed_count++] = fixed;
        last_timeline = timeline;
        last_fixed = fixed;
    }
}

static void widen(TakenSpan *span, Slot first, Slot last)
{
    span->first = span->first ? slot_min(span->first, first) : first;
    span->last = span->last ? slot_max(span->last, last) : last;
}

static void add_stays(TakenSpan *span, Timeline *timeline, const Block *block, bool may_clip)
{
    StayCursor at = timeline_find(timeline, block->start);
    const Stay *first = timeline_at(timeline, at);
    if (!first || !stay_starts_before(first, block->end))
        return;
    Slot start = may_clip && stay_starts_before(first, block->start) ? block->start : first->start;
    Slot end = may_clip ? block->end : first->end;
    if (timeline_ends_before(timeline, at, block->end)) {
        StayCursor beyond = timeline_find(timeline, block->end);
        const Stay *last = timeline_at(timeline, beyond);
        if (!last || !stay_starts_before(last, block->end))
            end = timeline_before(timeline, beyond)->end;
        else if (!may_clip)
            end = last->end;
    }
    widen(span, start, end);
}

static void add_fixed(TakenSpan *span, const Range *range, const Block *block)
{
    const Segment *segments = range->segments.items;
    uint32_t first = range_find(range, block->start);
    if (first == range->segments.count || !slot_before(segments[first].start, block->end))
        return;
    uint32_t last = range_advance(range, first, block->end);
    if (last == range->segments.count || !slot_before(segments[last].start, block->end))
        last--;
    widen(span, segments[first].start, segments[last].end);
}

static void add_calls(TakenSpan *span, const Allocator *a, Reg phys, const Block *block)
{
    const uint32_t *first = &a->first_calls.items[block->index];
    for (uint32_t i = first[0]; i < first[1]; i++) {
        const Call *call = &a->calls.items[i];
        if (!regmask_preserves(call->mask, phys))
            widen(span, call->slot, slot_dead(call->slot));
    }
}

TakenSpan occupants_in_block(const Occupants *occupants, const Block *block)
{
    TakenSpan span = {0};
    for (uint32_t i = 0; i < occupants->timeline_count; i++) {
        add_stays(&span, occupants->timelines[i], block, occupants->may_clip);
        if (occupants->may_clip && span.first == block->start && span.last == block->end)
            return span;
    }
    for (uint32_t i = 0; i < occupants->fixed_count; i++)
        add_fixed(&span, occupants->fixed[i], block);
    if (occupants->clobbered)
        add_calls(&span, occupants->a, occupants->phys, block);
    return span;
}
