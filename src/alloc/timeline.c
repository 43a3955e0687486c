#include "alloc/timeline.h"

#include "base/memory.h"

enum {
    NEARBY_STAYS = 3
};

void timeline_free(Timeline *timeline)
{
    FOR_EACH (link, timeline->links)
        free(link->chunk);
    vec_free(timeline->links);
}

/* What is searched for. */
typedef struct {
    uint32_t rank, number;
} Target;

static inline Target target_at(Slot slot)
{
    return (Target){slot_entry(slot)->rank, slot->number};
}

/* Whether an end is at or before the target. Its entry is seldom in the cache, and seldom needed.
 */
static inline bool is_over(uint32_t end_rank, const Slot *end, Target target)
{
    if (__builtin_expect(end_rank == target.rank, 0))
        return (*end)->number <= target.number;
    return end_rank < target.rank;
}

static inline bool link_is_over(const ChunkLink *link, Target target)
{
    return is_over(link->end_rank, &link->end, target);
}

static inline bool stay_is_over(const StayChunk *chunk, uint32_t index, Target target)
{
    return is_over(chunk->end_ranks[index], &chunk->stays[index].end, target);
}

/* Both searches use a mask where a branch could not be predicted. */
static uint32_t find_link(const Timeline *timeline, Target target)
{
    const ChunkLink *links = timeline->links.items;
    uint32_t first = 0;
    for (uint32_t count = timeline->links.count, half; (half = count / 2); count -= half)
        first += half & -(uint32_t)link_is_over(&links[first + half - 1], target);
    return first + link_is_over(&links[first], target);
}

static uint32_t find_in_chunk(const StayChunk *chunk, Target target)
{
    uint32_t first = 0;
    for (uint32_t count = chunk->count, half; (half = count / 2); count -= half)
        first += half & -(uint32_t)stay_is_over(chunk, first + half - 1, target);
    return first;
}

/* Most searches end where the last one did, or a stay or two further on. */
static bool find_nearby(const StayChunk *chunk, Target target, uint32_t *index)
{
    uint32_t at = *index;
    if (at >= chunk->count || (at && !stay_is_over(chunk, at - 1, target)))
        return false;
    for (uint32_t end = MIN(at + NEARBY_STAYS, chunk->count); at < end; at++) {
        if (!stay_is_over(chunk, at, target)) {
            *index = at;
            return true;
        }
    }
    return false;
}

static StayCursor remember(Timeline *timeline, StayCursor at)
{
    const ChunkLink *link = &timeline->links.items[at.link];
    if (at.index)
        timeline->recent_from = link->chunk->end_ranks[at.index - 1] + 1;
    else
        timeline->recent_from = at.link ? link[-1].end_rank + 1 : 0;
    timeline->recent_until = link->chunk->end_ranks[at.index];
    return timeline->recent = at;
}

StayCursor timeline_search(Timeline *timeline, Slot slot)
{
    const ChunkLink *links = timeline->links.items;
    Target target = target_at(slot);
    StayCursor at = timeline->recent;
    if (!timeline->links.count)
        return (StayCursor){0, 0};
    if (at.link >= timeline->links.count || link_is_over(&links[at.link], target) ||
        (at.link && !link_is_over(&links[at.link - 1], target)))
        at = (StayCursor){find_link(timeline, target), CHUNK_STAYS};
    if (at.link == timeline->links.count)
        return (StayCursor){at.link, 0};
    if (!find_nearby(links[at.link].chunk, target, &at.index))
        at.index = find_in_chunk(links[at.link].chunk, target);
    return remember(timeline, at);
}

const Stay *timeline_before(const Timeline *timeline, StayCursor at)
{
    if (at.index > 0)
        return &timeline->links.items[at.link].chunk->stays[at.index - 1];
    if (at.link == 0)
        return NULL;
    const StayChunk *chunk = timeline->links.items[at.link - 1].chunk;
    return &chunk->stays[chunk->count - 1];
}

static void refresh_link(ChunkLink *link)
{
    link->end = link->chunk->stays[link->chunk->count - 1].end;
    link->end_rank = link->chunk->end_ranks[link->chunk->count - 1];
}

static void move_stays(StayChunk *to, uint32_t place, const StayChunk *from, uint32_t first,
                       uint32_t count)
{
    memmove(to->stays + place, from->stays + first, count * sizeof *to->stays);
    memmove(to->end_ranks + place, from->end_ranks + first, count * sizeof *to->end_ranks);
}

static void halve_chunk(Timeline *timeline, uint32_t link)
{
    StayChunk *front = timeline->links.items[link].chunk;
    StayChunk *back = NEW(StayChunk);
    front->count = back->count = CHUNK_STAYS / 2;
    move_stays(back, 0, front, front->count, back->count);
    vec_insert(timeline->links, link + 1, (ChunkLink){.chunk = back});
    refresh_link(&timeline->links.items[link]);
    refresh_link(&timeline->links.items[link + 1]);
}

static void insert_at(Timeline *timeline, StayCursor at, Stay stay)
{
    timeline->recent_until = 0;
    if (!timeline->links.count)
        vec_push(timeline->links, (ChunkLink){.chunk = NEW(StayChunk)});
    else if (at.link == timeline->links.count)
        at = (StayCursor){at.link - 1, vec_last(timeline->links).chunk->count};
    if (timeline->links.items[at.link].chunk->count == CHUNK_STAYS) {
        halve_chunk(timeline, at.link);
        if (at.index > CHUNK_STAYS / 2)
            at = (StayCursor){at.link + 1, at.index - CHUNK_STAYS / 2};
    }
    StayChunk *chunk = timeline->links.items[at.link].chunk;
    move_stays(chunk, at.index + 1, chunk, at.index, chunk->count - at.index);
    chunk->count++;
    stay.owner_reg = stay.owner ? stay.owner->reg : REG_NONE;
    stay.start_rank = slot_entry(stay.start)->rank;
    chunk->stays[at.index] = stay;
    chunk->end_ranks[at.index] = slot_entry(stay.end)->rank;
    refresh_link(&timeline->links.items[at.link]);
}

void timeline_add(Timeline *timeline, Stay stay)
{
    while (slot_before(stay.start, stay.end)) {
        StayCursor at = timeline_find(timeline, stay.start);
        if (at.link >= timeline->links.count) {
            insert_at(timeline, at, stay);
            return;
        }
        Stay next = *timeline_at(timeline, at);
        if (slot_before(stay.start, next.start))
            insert_at(timeline, at,
                      (Stay){.start = stay.start,
                             .end = slot_min(next.start, stay.end),
                             .owner = stay.owner});
        stay.start = next.end;
    }
}

/* Returns the position of the stay that followed. */
static StayCursor remove_at(Timeline *timeline, StayCursor at)
{
    StayChunk *chunk = timeline->links.items[at.link].chunk;
    timeline->recent_until = 0;
    chunk->count--;
    move_stays(chunk, at.index, chunk, at.index + 1, chunk->count - at.index);
    if (chunk->count == 0) {
        free(chunk);
        vec_remove(timeline->links, at.link, 1);
        return at;
    }
    refresh_link(&timeline->links.items[at.link]);
    return at.index < chunk->count ? at : (StayCursor){at.link + 1, 0};
}

void timeline_remove(Timeline *timeline, Stay stay)
{
    timeline->known_end = 0;
    StayCursor at = timeline_find(timeline, stay.start);
    for (const Stay *found; (found = timeline_at(timeline, at));) {
        if (!slot_before(found->start, stay.end))
            break;
        at = found->owner == stay.owner ? remove_at(timeline, at) : timeline_next(timeline, at);
    }
}

/* As range_advance to the stay's start, but by rank: the range's entries are in the cache, since
 * it is tried on one timeline after another, and the stay's is not. */
static uint32_t first_segment_to_reach(const Range *range, uint32_t from, const Stay *stay)
{
    const Segment *segments = range->segments.items;
    uint32_t stride = 1;
    for (; from + stride <= range->segments.count; from += stride, stride *= 2)
        if (stay_starts_before(stay, segments[from + stride - 1].end))
            break;
    while (stride /= 2)
        if (from + stride <= range->segments.count &&
            !stay_starts_before(stay, segments[from + stride - 1].end))
            from += stride;
    return from;
}

const Stay *overlaps_next(Overlaps *walk)
{
    const Range *range = walk->range;
    if (range_is_empty(range))
        return NULL;
    walk->at = walk->started ? timeline_next(walk->timeline, walk->at)
                             : timeline_find(walk->timeline, range_start(range));
    walk->started = true;
    for (const Stay *stay; (stay = timeline_at(walk->timeline, walk->at));) {
        walk->segment = first_segment_to_reach(range, walk->segment, stay);
        if (walk->segment == range->segments.count)
            break;
        Slot start = range->segments.items[walk->segment].start;
        const StayChunk *chunk = walk->timeline->links.items[walk->at.link].chunk;
        if (!stay_is_over(chunk, walk->at.index, target_at(start)))
            return stay;
        walk->at = timeline_find(walk->timeline, start);
    }
    return NULL;
}

Reg timeline_search_owner(Timeline *timeline, const Range *range)
{
    Overlaps walk = {.timeline = timeline, .range = range};
    const Stay *stay = overlaps_next(&walk);
    if (!stay)
        return REG_NONE;
    timeline->known_start = stay->start_rank;
    timeline->known_end = timeline->links.items[walk.at.link].chunk->end_ranks[walk.at.index];
    return timeline->known_owner = stay->owner_reg;
}
