#include "alloc/timeline.h"

#include "base/memory.h"

void timeline_free(Timeline *timeline)
{
    FOR_EACH (link, timeline->links)
        free(link->chunk);
    vec_free(timeline->links);
}

static uint32_t find_link(const Timeline *timeline, uint32_t number)
{
    const ChunkLink *links = timeline->links.items;
    uint32_t low = 0;
    uint32_t high = timeline->links.count;
    uint32_t recent = timeline->recent.link;
    if (recent < high && number < links[recent].end->number &&
        (recent == 0 || links[recent - 1].end->number <= number))
        return recent;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (links[middle].end->number <= number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t find_in_chunk(const StayChunk *chunk, uint32_t number, uint32_t guess)
{
    uint32_t low = 0;
    uint32_t high = chunk->count - 1;
    if (guess <= high && number < chunk->stays[guess].end->number &&
        (guess == 0 || chunk->stays[guess - 1].end->number <= number))
        return guess;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (chunk->stays[middle].end->number <= number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

StayCursor timeline_find(Timeline *timeline, Slot slot)
{
    uint32_t link = find_link(timeline, slot->number);
    if (link == timeline->links.count)
        return (StayCursor){link, 0};
    const StayChunk *chunk = timeline->links.items[link].chunk;
    timeline->recent =
        (StayCursor){link, find_in_chunk(chunk, slot->number, timeline->recent.index)};
    return timeline->recent;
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
}

static void halve_chunk(Timeline *timeline, uint32_t link)
{
    StayChunk *front = timeline->links.items[link].chunk;
    StayChunk *back = NEW(StayChunk);
    front->count = back->count = CHUNK_STAYS / 2;
    memcpy(back->stays, front->stays + front->count, back->count * sizeof(Stay));
    vec_insert(timeline->links, link + 1, (ChunkLink){NULL, back});
    refresh_link(&timeline->links.items[link]);
    refresh_link(&timeline->links.items[link + 1]);
}

static void insert_at(Timeline *timeline, StayCursor at, Stay stay)
{
    if (!timeline->links.count)
        vec_push(timeline->links, (ChunkLink){NULL, NEW(StayChunk)});
    else if (at.link == timeline->links.count)
        at = (StayCursor){at.link - 1, vec_last(timeline->links).chunk->count};
    if (timeline->links.items[at.link].chunk->count == CHUNK_STAYS) {
        halve_chunk(timeline, at.link);
        if (at.index > CHUNK_STAYS / 2)
            at = (StayCursor){at.link + 1, at.index - CHUNK_STAYS / 2};
    }
    StayChunk *chunk = timeline->links.items[at.link].chunk;
    memmove(chunk->stays + at.index + 1, chunk->stays + at.index,
            (chunk->count++ - at.index) * sizeof(Stay));
    chunk->stays[at.index] = stay;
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
            insert_at(timeline, at, (Stay){stay.start, slot_min(next.start, stay.end), stay.owner});
        stay.start = next.end;
    }
}

/* Returns the position of the stay that followed. */
static StayCursor remove_at(Timeline *timeline, StayCursor at)
{
    StayChunk *chunk = timeline->links.items[at.link].chunk;
    memmove(chunk->stays + at.index, chunk->stays + at.index + 1,
            (--chunk->count - at.index) * sizeof(Stay));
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
    StayCursor at = timeline_find(timeline, stay.start);
    for (const Stay *found; (found = timeline_at(timeline, at));) {
        if (!slot_before(found->start, stay.end))
            break;
        at = found->owner == stay.owner ? remove_at(timeline, at) : timeline_next(timeline, at);
    }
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
        if (slot_at_or_before(range->segments.items[walk->segment].end, stay->start))
            walk->segment = range_advance(range, walk->segment + 1, stay->start);
        if (walk->segment == range->segments.count)
            break;
        Slot start = range->segments.items[walk->segment].start;
        if (slot_before(start, stay->end))
            return stay;
        walk->at = timeline_find(walk->timeline, start);
    }
    return NULL;
}
