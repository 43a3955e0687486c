/* Live ranges: sorted, disjoint, half-open segments, each carrying one of the range's values. */
#ifndef REGSCOPE_MIR_RANGE_H
#define REGSCOPE_MIR_RANGE_H

#include "base/vec.h"
#include "mir/slot.h"
#include "target/registers.h"

typedef uint32_t ValueId; /* a position in Range.values */
#define NO_VALUE UINT32_MAX

typedef struct {
    Slot start, end;
    ValueId value;
} Segment;

typedef struct Range {
    VEC(Segment) segments;
    VEC(Slot) values;   /* where each is defined: at a `B` slot for a PHI, NULL once unused */
    LaneMask lanes;     /* of a subrange */
    struct Range *next; /* the interval's next subrange */
} Range;

typedef struct Interval {
    Range main;
    Range *subranges; /* with disjoint lanes; NULL if the lanes are not tracked apart */
} Interval;

#define FOR_SUBRANGES(sub, interval) for (Range *sub = (interval)->subranges; sub; sub = sub->next)

static inline bool range_is_empty(const Range *range)
{
    return range->segments.count == 0;
}

static inline Slot range_start(const Range *range)
{
    return range->segments.items[0].start;
}

static inline Slot range_end(const Range *range)
{
    return vec_last(range->segments).end;
}

static inline bool value_is_phi(const Range *range, ValueId value)
{
    Slot def = range->values.items[value];
    return def && slot_kind(def) == SLOT_BASE;
}

/* The position of the first segment that ends after `slot`; the segment count if none does. */
uint32_t range_find(const Range *range, Slot slot);
/* The same, and faster if the answer is `guess` or the one before. */
uint32_t range_find_near(const Range *range, uint32_t guess, Slot slot);
/* The same, for a `slot` known not to lie before segment `from`; quick if it is near. */
uint32_t range_advance(const Range *range, uint32_t from, Slot slot);
const Segment *range_segment_at(const Range *range, Slot slot);
ValueId range_value_at(const Range *range, Slot slot);
/* The value live just before `slot`: for a block's end, the one that leaves it. */
ValueId range_value_before(const Range *range, Slot slot);
bool range_live_at(const Range *range, Slot slot);
/* Where the two are first live together, or NULL. */
Slot range_first_overlap(const Range *a, const Range *b);
/* Whether any of [start, end) is live. */
bool range_touches(const Range *range, Slot start, Slot end);
/* The sum of the segments' lengths, in slot numbers. */
uint32_t range_size(const Range *range);

/* What happens to a range at one instruction. */
typedef struct {
    ValueId in;      /* live before it, or NO_VALUE */
    ValueId defined; /* by it, or NO_VALUE */
    bool ends;       /* `in` goes no further */
} RangeAtInstr;

RangeAtInstr range_at_instr(const Range *range, Slot slot);

/* The one block that holds all of a range that touches neither of its borders; else NULL. */
struct Block *range_local_block(const Range *range);

/* The lanes live at `slot`; `all` stands for them in an interval without subranges. */
LaneMask interval_lanes_at(const Interval *interval, Slot slot, LaneMask all);
/* The range that occupies `unit` when the interval is in `phys`, or NULL if none does. */
const Range *interval_range_for_unit(const Interval *interval, Reg phys, Unit unit);

#endif
