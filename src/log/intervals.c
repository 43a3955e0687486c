/* Live intervals as the log prints them: `%5 [16r,80r:0)[96B,112r:1) 0@16r 1@96B-phi`, then each
 * subrange after its `L000000000000000C`, then `weight:1.0e-02`. */
#include "base/memory.h"
#include "log/importer.h"
#include "mir/range_edit.h"

#include <math.h>

static bool read_segments(Importer *im, Arena *arena, Lines *at, Range *range)
{
    while (scan(at, "[")) {
        Segment segment = {.start = scan_known_slot(im, at)};
        segment.end = scan(at, ",") ? scan_known_slot(im, at) : NULL;
        if (!segment.start || !segment.end || !scan(at, ":") || !scan_number(at, &segment.value) ||
            !scan(at, ")") || !slot_before(segment.start, segment.end) ||
            !slot_block(slot_previous(segment.end)) ||
            (range->segments.count && slot_before(segment.start, range_end(range))))
            return false;
        vec_push_in(arena, range->segments, segment);
    }
    return true;
}

static bool read_range(Importer *im, Arena *arena, Lines *at, Range *range)
{
    scan(at, "EMPTY");
    if (!read_segments(im, arena, at, range))
        return false;
    for (uint32_t value = 0; scan_number(at, &value);) {
        if (value != range->values.count || !scan(at, "@"))
            return false;
        Slot def = scan_known_slot(im, at);
        if (def ? !slot_block(def) : !scan(at, "x"))
            return false;
        scan(at, "-phi");
        vec_push_in(arena, range->values, def);
    }
    FOR_EACH (segment, range->segments)
        if (segment->value >= range->values.count || !range->values.items[segment->value])
            return false;
    return true;
}

static bool read_ranges(Importer *im, Arena *arena, Lines *at, Interval *interval)
{
    if (!read_range(im, arena, at, &interval->main))
        return false;
    for (Range **link = &interval->subranges; scan(at, "L"); link = &(*link)->next) {
        char *end = NULL;
        *link = ARENA_NEW(arena, Range);
        (*link)->lanes = strtoull(at->start, &end, 16);
        at->start = MIN(end, at->end);
        if (!read_range(im, arena, at, *link))
            return false;
    }
    if (range_is_empty(&interval->main))
        interval->subranges = NULL;
    interval_drop_empty_subranges(interval);
    return true;
}

static bool ranges_equal(const Range *a, const Range *b)
{
    if (a->segments.count != b->segments.count || a->values.count != b->values.count ||
        a->lanes != b->lanes)
        return false;
    for (uint32_t i = 0; i < a->segments.count; i++) {
        const Segment *ours = &a->segments.items[i];
        const Segment *theirs = &b->segments.items[i];
        if (ours->start != theirs->start || ours->end != theirs->end ||
            ours->value != theirs->value)
            return false;
    }
    return true;
}

static bool intervals_equal(const Interval *a, const Interval *b)
{
    const Range *ours = a->subranges;
    const Range *theirs = b->subranges;
    for (; ours && theirs && ranges_equal(ours, theirs); theirs = theirs->next)
        ours = ours->next;
    return !ours && !theirs && ranges_equal(&a->main, &b->main);
}

static void replace_interval(Function *fn, Vreg *vreg, const Interval *model)
{
    Interval copy = interval_copy(&fn->arena, model);
    EDIT(fn, vreg->interval, arena_copy(&fn->arena, &copy, sizeof copy));
}

void compute_interval(Importer *im, Vreg *vreg)
{
    replace_interval(im->fn, vreg, &(Interval){0});
    interval_build(im->liveness, vreg);
}

/* A line that is cut short has no weight, and says too little. */
static void take_interval(Importer *im, Vreg *vreg, Lines at)
{
    Arena scratch = {0};
    Interval interval = {0};
    if (read_ranges(im, &scratch, &at, &interval) && scan(&at, "weight:")) {
        float weight = scan_float(&at);
        if (weight != vreg->weight)
            EDIT(im->fn, vreg->weight, weight);
        if (!vreg->interval || !intervals_equal(vreg->interval, &interval))
            replace_interval(im->fn, vreg, &interval);
    } else {
        meet_unknown_line(im);
        compute_interval(im, vreg);
        EDIT(im->fn, vreg->weight, scan_past(&at, "weight:") ? scan_float(&at) : NAN);
    }
    arena_free(&scratch);
}

Vreg *read_interval(Importer *im, Lines at)
{
    Vreg *vreg = scan_vreg(im, &at);
    if (vreg)
        take_interval(im, vreg, at);
    return vreg;
}

void read_lifetime(Importer *im, FrameObject *object, Lines at)
{
    Arena *arena = &im->fn->arena;
    Range range = {0};
    if (!read_segments(im, arena, &at, &range) || range_is_empty(&range))
        return;
    FOR_EACH (segment, range.segments)
        segment->value = 0;
    range_new_value(arena, &range, range_start(&range));
    EDIT(im->fn, object->lifetime, range);
}

/* Code spells a register by its name if it has one, and all else in the log by its number. */
static void match_name(Importer *im, Lines at)
{
    uint32_t number = 0;
    uint32_t def = 0;
    if (!scan(&at, "%") || !scan_number(&at, &number) || fragments_know_vreg(im->fragments, number))
        return;
    while (scan_past(&at, "@") && scan_slot(&at, &def)) {
        const Entry *entry = entry_numbered(im, def);
        FOR_BUNDLE_OPERANDS (op, entry ? entry->instr : NULL) {
            Vreg *vreg = reg_is_virtual(op->reg) ? function_vreg(im->fn, op->reg) : NULL;
            if (vreg && operand_is_def(op) && !fragments_is_numbered(im->fragments, vreg)) {
                fragments_number_vreg(im->fragments, number, vreg);
                return;
            }
        }
    }
}

/* A dump also lists the intervals of registers that have left the code. */
void read_dumped_intervals(Importer *im, Lines lines)
{
    Lines held = im->line;
    while (lines_take(&lines, &im->line)) {
        Lines at = im->line;
        match_name(im, at);
        Vreg *vreg = scan_vreg(im, &at);
        if (vreg && vreg->mentions)
            take_interval(im, vreg, at);
    }
    im->line = held;
}

/* Building a range takes the kill flags off its operands, and those are the compiler's. */
void compute_fixed_ranges(Importer *im)
{
    VEC(Operand *) kills = {0};
    FOR_EACH (phys, im->fn->mentioned_phys)
        FOR_MENTIONS (op, im->fn, *phys)
            if (op->flags & OPERAND_KILLED)
                vec_push(kills, op);
    fixed_ranges_build_for_display(im->liveness, true);
    FOR_EACH (op, kills)
        operand_set_flag(im->fn, *op, OPERAND_KILLED, true);
    vec_free(kills);
}
