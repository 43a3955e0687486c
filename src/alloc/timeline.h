/* Who occupies one register unit, and when: sorted, disjoint stays. They are kept in chunks, so
 * that a stay can be added or removed without moving the thousands after it.
 * In LLVM: LiveIntervalUnion. */
#ifndef REGSCOPE_ALLOC_TIMELINE_H
#define REGSCOPE_ALLOC_TIMELINE_H

#include "mir/function.h"

typedef struct {
    Slot start, end;
    Vreg *owner;
    /* Copies that timeline_add makes, to spare a scan of all registers two misses of the cache for
     * each. */
    Reg owner_reg;
    uint32_t start_rank;
} Stay;

static inline bool stay_starts_before(const Stay *stay, Slot slot)
{
    uint32_t rank = slot_entry(slot)->rank;
    return stay->start_rank == rank ? slot_before(stay->start, slot) : stay->start_rank < rank;
}

enum {
    CHUNK_STAYS = 32
};

typedef struct {
    uint32_t count;                  /* never 0 */
    uint32_t end_ranks[CHUNK_STAYS]; /* Entry.rank of each stay's end */
    Stay stays[CHUNK_STAYS];
} StayChunk;

typedef struct {
    Slot end; /* of the chunk's last stay */
    StayChunk *chunk;
    uint32_t end_rank;
} ChunkLink;

/* A position in a timeline. It is past the end when `link` is the number of chunks. */
typedef struct {
    uint32_t link, index;
} StayCursor;

/* A zeroed Timeline is empty and ready. */
typedef struct {
    VEC(ChunkLink) links;
    StayCursor recent;                  /* where the last search ended; the next is usually near */
    uint32_t recent_from, recent_until; /* the ranks that lead there too, until a stay moves */
    /* The stay that timeline_first_owner last found, while nothing has been removed. */
    uint32_t known_start, known_end; /* ranks */
    Reg known_owner;
} Timeline;

void timeline_free(Timeline *timeline);
/* Leaves out the parts that are taken, since searches need disjoint stays. There are none unless
 * a read has no def: that can make lanes live outside the main range, which eviction goes by. */
void timeline_add(Timeline *timeline, Stay stay);
/* Removes the stays of the same owner that overlap it. */
void timeline_remove(Timeline *timeline, Stay stay);

StayCursor timeline_search(Timeline *timeline, Slot slot);

/* The first stay that ends after `slot`. */
static inline StayCursor timeline_find(Timeline *timeline, Slot slot)
{
    uint32_t rank = slot_entry(slot)->rank;
    bool is_recent = timeline->recent_from <= rank && rank < timeline->recent_until;
    return is_recent ? timeline->recent : timeline_search(timeline, slot);
}

/* NULL past the end. */
static inline const Stay *timeline_at(const Timeline *timeline, StayCursor at)
{
    return at.link < timeline->links.count ? &timeline->links.items[at.link].chunk->stays[at.index]
                                           : NULL;
}

static inline StayCursor timeline_next(const Timeline *timeline, StayCursor at)
{
    if (at.index + 1 < timeline->links.items[at.link].chunk->count)
        return (StayCursor){at.link, at.index + 1};
    return (StayCursor){at.link + 1, 0};
}

/* Of a stay that is not past the end. */
static inline bool timeline_ends_before(const Timeline *timeline, StayCursor at, Slot slot)
{
    const StayChunk *chunk = timeline->links.items[at.link].chunk;
    uint32_t rank = slot_entry(slot)->rank;
    return chunk->end_ranks[at.index] == rank ? slot_before(chunk->stays[at.index].end, slot)
                                              : chunk->end_ranks[at.index] < rank;
}

/* The stay before the cursor, or NULL. */
const Stay *timeline_before(const Timeline *timeline, StayCursor at);

/* Walks the stays that overlap a range, in order. Start with the first two fields set. */
typedef struct {
    Timeline *timeline;
    const Range *range;
    uint32_t segment;
    StayCursor at;
    bool started;
} Overlaps;

const Stay *overlaps_next(Overlaps *walk);

Reg timeline_search_owner(Timeline *timeline, const Range *range);

/* Of the first stay that overlaps the range, or REG_NONE. Short ranges are allocated in order, and
 * mostly meet the same long stay as the one before them. */
static inline Reg timeline_first_owner(Timeline *timeline, const Range *range)
{
    if (range_is_empty(range))
        return REG_NONE;
    uint32_t rank = slot_entry(range_start(range))->rank;
    bool is_known = timeline->known_start < rank && rank < timeline->known_end;
    return is_known ? timeline->known_owner : timeline_search_owner(timeline, range);
}

#endif
