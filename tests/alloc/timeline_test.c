/* The searches remember where they last were. Each must still answer as a plain scan does. */
#include "alloc/timeline.h"
#include "base/memory.h"
#include "tests/harness/test.h"

enum {
    ENTRIES = 400,
    POINTS = ENTRIES * SLOT_KINDS,
    OWNERS = 300,
    TRIES = 20000,
    STRIDE = 12, /* most searches are within this many points of the last */
};

static Entry entries[ENTRIES];
static unsigned seed = 1;

static uint32_t below(uint32_t limit)
{
    return (uint32_t)rand_r(&seed) % limit;
}

static Slot point(uint32_t position)
{
    return &entries[position / SLOT_KINDS].points[position % SLOT_KINDS];
}

/* Some entries repeat a rank, as added ones do. */
static void number_entries(void)
{
    for (uint32_t i = 0, rank = 0; i < ENTRIES; i++, rank += below(3) != 0) {
        entries[i].rank = rank;
        for (uint32_t kind = 0; kind < SLOT_KINDS; kind++)
            entries[i].points[kind].number = i * SLOT_SPACING + kind;
    }
}

static Range random_range(Segment *segments, uint32_t most, uint32_t from)
{
    Range range = {.segments = {.items = segments}};
    for (; range.segments.count < most && from + STRIDE < POINTS; from += below(STRIDE)) {
        Slot start = point(from);
        from += 1 + below(STRIDE);
        segments[range.segments.count++] = (Segment){.start = start, .end = point(from)};
    }
    return range;
}

static const Stay *scan_for_overlap(const Timeline *timeline, StayCursor at, const Range *range)
{
    for (const Stay *stay; (stay = timeline_at(timeline, at)); at = timeline_next(timeline, at))
        FOR_EACH (segment, range->segments)
            if (slot_before(segment->start, stay->end) && slot_before(stay->start, segment->end))
                return stay;
    return NULL;
}

static void check_searches(Timeline *timeline, uint32_t position)
{
    StayCursor at = {0, 0};
    while (timeline_at(timeline, at) &&
           slot_at_or_before(timeline_at(timeline, at)->end, point(position)))
        at = timeline_next(timeline, at);
    CHECK(timeline_at(timeline, timeline_find(timeline, point(position))) ==
          timeline_at(timeline, at));

    Segment segments[STRIDE];
    Range range = random_range(segments, 1 + below(STRIDE), position);
    const Stay *stay = scan_for_overlap(timeline, at, &range);
    CHECK_INT(timeline_first_owner(timeline, &range), stay ? stay->owner->reg : REG_NONE);
    Overlaps walk = {.timeline = timeline, .range = &range};
    for (; stay; stay = scan_for_overlap(timeline, timeline_next(timeline, walk.at), &range))
        CHECK(overlaps_next(&walk) == stay);
    CHECK(overlaps_next(&walk) == NULL);
}

static void remove_where_searched(Timeline *timeline, Stay stay)
{
    uint32_t inside = (uint32_t)(slot_entry(stay.start) - entries + 1) * SLOT_KINDS;
    check_searches(timeline, inside);
    timeline_remove(timeline, stay);
    check_searches(timeline, inside);
}

TEST(timeline_searches_agree_with_a_scan_as_stays_come_and_go)
{
    static Vreg owners[OWNERS];
    static Stay stays[OWNERS];
    Timeline timeline = {0};
    uint32_t most_chunks = 0;
    number_entries();
    for (uint32_t i = 0; i < TRIES; i++) {
        uint32_t owner = below(OWNERS);
        uint32_t start = below(POINTS - 3 * STRIDE);
        Stay *stay = &stays[owner];
        if (stay->owner)
            remove_where_searched(&timeline, *stay);
        check_searches(&timeline, start + below(STRIDE));
        owners[owner].reg = REG_VIRTUAL_BIT | owner;
        *stay = (Stay){.start = point(start),
                       .end = point(start + 1 + below(STRIDE)),
                       .owner = &owners[owner]};
        timeline_add(&timeline, *stay);
        check_searches(&timeline, start + below(STRIDE));
        check_searches(&timeline, start + below(STRIDE));
        most_chunks = MAX(most_chunks, timeline.links.count);
    }
    CHECK(most_chunks > 4);
    timeline_free(&timeline);
}

TEST(a_range_is_searched_alike_from_any_guess)
{
    Segment segments[STRIDE];
    number_entries();
    for (uint32_t count = 0; count <= STRIDE; count++) {
        Range range = random_range(segments, count, STRIDE);
        for (uint32_t position = 0, found = 0; position < POINTS; position++) {
            found += found < count && segments[found].end == point(position);
            for (uint32_t guess = 0; guess <= count + 1; guess++)
                CHECK_INT(range_find_near(&range, guess, point(position)), found);
        }
    }
}
