/* Changes to ranges. These do not journal: get the range from interval_edit or range_edit first. */
#ifndef REGSCOPE_MIR_RANGE_EDIT_H
#define REGSCOPE_MIR_RANGE_EDIT_H

#include "mir/range.h"

Range range_copy(Arena *arena, const Range *range);
Interval interval_copy(Arena *arena, const Interval *interval);
void range_clear(Range *range);

ValueId range_new_value(Arena *arena, Range *range, Slot def);
/* Merges with the segments of the same value that it touches or overlaps. */
void range_add_segment(Arena *arena, Range *range, Segment segment);
/* Moves the end of segment `position` to a later point, absorbing what it then covers. */
void range_stretch(Range *range, uint32_t position, Slot end);
/* Adds the segment of a def that nothing reads yet. Defs of one instruction share a value. */
void range_add_def(Arena *arena, Range *range, Slot def);
/* The same for a value that was made earlier. */
void range_add_def_of(Arena *arena, Range *range, ValueId value);
/* Drops the value and its segments. Other values keep their numbers. */
void range_remove_value(Range *range, ValueId value);
/* Numbers the values in the order of their first segments, dropping those without any. */
void range_renumber_values(Range *range);

/* A new, empty subrange at the front of the list. */
Range *interval_add_subrange(Arena *arena, Interval *interval, LaneMask lanes);
void interval_drop_empty_subranges(Interval *interval);
/* Splits and adds subranges until `lanes` is exactly the union of some of them. */
void interval_refine(Arena *arena, Interval *interval, Reg reg, LaneMask lanes);
/* Drops the values that the instruction at `def` defines. */
void interval_remove_def(Interval *interval, Slot def);

#endif
