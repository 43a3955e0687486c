#include "views/model/holdings.h"

#include "base/map.h"
#include "base/memory.h"

/* A register's last use frees it for the value that starts there. */
static int compare_changes(const void *left, const void *right)
{
    const Holding *a = left;
    const Holding *b = right;
    if (a->line != b->line)
        return COMPARE(a->line, b->line);
    return a->number != b->number ? COMPARE(a->number, b->number) : COMPARE(a->words, b->words);
}

static int compare_lines(const void *left, const void *right)
{
    const LineHoldings *a = left;
    const LineHoldings *b = right;
    return a->peak != b->peak ? COMPARE(b->peak, a->peak) : COMPARE(a->place.line, b->place.line);
}

static void add_range(Holdings *holdings, uint32_t line, const Range *range, uint32_t words)
{
    FOR_EACH (segment, range->segments) {
        vec_push(holdings->changes, (Holding){line, segment->start->number, (int32_t)words});
        vec_push(holdings->changes, (Holding){line, segment->end->number, -(int32_t)words});
    }
}

/* Lanes are halves, and a word counts for its low one. */
static void add_value(Holdings *holdings, uint32_t line, const Vreg *vreg)
{
    const LaneMask low_halves = 0x5555555555555555;
    if (!vreg->interval->subranges)
        add_range(holdings, line, &vreg->interval->main, (vreg->rc->bits + 31U) / 32U);
    FOR_SUBRANGES (sub, vreg->interval)
        add_range(holdings, line, sub, (uint32_t)__builtin_popcountll(sub->lanes & low_halves));
}

static void note_value(Holdings *holdings, Map *by_line, const Replay *replay, const Vreg *vreg)
{
    SourcePlace place = replay_value_place(replay, vreg->reg);
    uint32_t *position = map_at(by_line, place.line);
    if (!*position) {
        vec_push(holdings->lines, (LineHoldings){.place = place, .longest = vreg->reg});
        *position = holdings->lines.count;
    }
    LineHoldings *line = &holdings->lines.items[*position - 1];
    if (range_size(&vreg->interval->main) >
        range_size(&replay_vreg(replay, line->longest)->interval->main))
        line->longest = vreg->reg;
    add_value(holdings, place.line, vreg);
}

void holdings_find(Holdings *holdings, const Replay *replay, Bank bank)
{
    Map by_line = {0};
    holdings->changes.count = holdings->lines.count = 0;
    FOR_EACH (vreg, replay->fn->vregs)
        if (vreg_is_live(*vreg) && (*vreg)->rc && !range_is_empty(&(*vreg)->interval->main) &&
            replay_bank(replay, (*vreg)->reg) == bank)
            note_value(holdings, &by_line, replay, *vreg);
    vec_sort(holdings->changes, compare_changes);
    int32_t words = 0;
    for (uint32_t i = 0; i < holdings->changes.count; i++) {
        Holding *change = &holdings->changes.items[i];
        LineHoldings *line = &holdings->lines.items[map_get(&by_line, change->line) - 1];
        words += change->words;
        change->words = words;
        line->first = line->end ? line->first : i;
        line->end = i + 1;
        line->peak = MAX(line->peak, (uint32_t)words);
    }
    vec_sort(holdings->lines, compare_lines);
    map_free(&by_line);
}

void holdings_free(Holdings *holdings)
{
    vec_free(holdings->changes);
    vec_free(holdings->lines);
}
