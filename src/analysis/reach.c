#include "analysis/reach.h"

#include "analysis/cfg.h"
#include "base/memory.h"
#include "mir/range_edit.h"

/* A list of live-in blocks up to this long stays in the order of discovery. */
enum {
    LONGEST_UNSORTED = 4
};

#define UNDEFINED (NO_VALUE - 1)

/* What leaves a block: a value of `range`, UNDEFINED, or NO_VALUE while that is not known. */
typedef struct {
    const Range *range;
    ValueId value;
} Supply;

/* Each mark counts only while it equals Reach.epoch, so forgetting takes no time. */
typedef struct {
    Supply outgoing;
    uint32_t examined, def_arrives, nothing_arrives;
    uint32_t visited; /* compared with Reach.search instead */
} BlockState;

typedef struct {
    Range *range;
    const Block *block;
    Slot end;
    Supply incoming;
    bool has_phi;
} LiveInBlock;

struct Reach {
    Function *fn;
    /* Block b's predecessors are preds[first_pred[b]] up to preds[first_pred[b + 1]]. A search
     * passes thousands of blocks, and these are far closer together in memory than the blocks. */
    Numbers first_pred, preds;
    BlockState *blocks;
    uint32_t epoch, search;
    uint32_t near; /* see last_segment_in */
    Numbers work, search_list;
    VEC(LiveInBlock) live_ins;
};

static const Supply unknown = {NULL, NO_VALUE};
static const Supply undefined = {NULL, UNDEFINED};

Reach *reach_new(Function *fn)
{
    Reach *reach = NEW(Reach);
    reach->fn = fn;
    reach->blocks = NEW_ARRAY(BlockState, fn->blocks.count);
    reach->epoch = 1;
    FOR_BLOCKS (block, fn) {
        vec_push(reach->first_pred, reach->preds.count);
        FOR_EACH (pred, block->predecessors)
            vec_push(reach->preds, (*pred)->index);
    }
    vec_push(reach->first_pred, reach->preds.count);
    return reach;
}

void reach_free(Reach *reach)
{
    free(reach->blocks);
    vec_free(reach->first_pred);
    vec_free(reach->preds);
    vec_free(reach->work);
    vec_free(reach->search_list);
    vec_free(reach->live_ins);
    free(reach);
}

void reach_forget(Reach *reach)
{
    reach->epoch++;
}

static bool same_supply(Supply a, Supply b)
{
    return a.range == b.range && a.value == b.value;
}

static bool is_examined(const Reach *reach, uint32_t block)
{
    return reach->blocks[block].examined == reach->epoch;
}

static Supply outgoing(const Reach *reach, uint32_t block)
{
    return is_examined(reach, block) ? reach->blocks[block].outgoing : unknown;
}

static void set_outgoing(Reach *reach, uint32_t block, Supply supply)
{
    reach->blocks[block].examined = reach->epoch;
    reach->blocks[block].outgoing = supply;
}

void reach_set_outgoing(Reach *reach, const Block *block, const Range *range, ValueId value)
{
    set_outgoing(reach, block->index, value == NO_VALUE ? unknown : (Supply){range, value});
}

static bool undef_between(const Slots *undefs, Slot start, Slot end)
{
    if (!undefs)
        return false;
    uint32_t low = 0;
    uint32_t high = undefs->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (slot_before(undefs->items[middle], start))
            low = middle + 1;
        else
            high = middle;
    }
    return low < undefs->count && slot_before(undefs->items[low], end);
}

/* The last segment that is live in the block before `end`, or NULL. `near` is a guess at
 * range_find's answer, and is left holding it: a search goes from a block to its neighbour. */
static Segment *last_segment_in(const Range *range, const Block *block, Slot end, uint32_t *near)
{
    uint32_t at = *near = range_find_near(range, *near, end);
    if (at < range->segments.count && slot_before(range->segments.items[at].start, end))
        return &range->segments.items[at];
    if (at > 0 && slot_before(block->start, range->segments.items[at - 1].end))
        return &range->segments.items[at - 1];
    return NULL;
}

static Supply supply_in_block(Range *range, const Block *block, Slot end, const Slots *undefs,
                              uint32_t *near)
{
    if (range_is_empty(range))
        return unknown;
    Segment *segment = last_segment_in(range, block, end, near);
    if (undefs && undef_between(undefs, segment ? segment->end : block->start, slot_previous(end)))
        return undefined;
    if (!segment)
        return unknown;
    if (slot_before(segment->end, end))
        range_stretch(range, (uint32_t)(segment - range->segments.items), end);
    return (Supply){range, segment->value};
}

ValueId range_extend_in_block(Range *range, const Block *block, Slot end)
{
    return supply_in_block(range, block, end, NULL, &(uint32_t){0}).value;
}

typedef enum {
    LEAVES_DEFINED,
    LEAVES_UNDEFINED,
    LEAVES_AS_IT_CAME
} BlockEffect;

static BlockEffect block_effect(Reach *reach, const Range *range, const Block *block,
                                const Slots *undefs)
{
    BlockState *state = &reach->blocks[block->index];
    if (outgoing(reach, block->index).range)
        return LEAVES_DEFINED;
    const Segment *segment = last_segment_in(range, block, block->end, &reach->near);
    if (segment)
        return undef_between(undefs, segment->end, block->end) ? LEAVES_UNDEFINED : LEAVES_DEFINED;
    if (state->nothing_arrives == reach->epoch || undef_between(undefs, block->start, block->end)) {
        state->nothing_arrives = reach->epoch;
        return LEAVES_UNDEFINED;
    }
    return state->def_arrives == reach->epoch ? LEAVES_DEFINED : LEAVES_AS_IT_CAME;
}

static void visit_predecessors(Reach *reach, const Block *block)
{
    FOR_EACH (pred, block->predecessors) {
        BlockState *state = &reach->blocks[(*pred)->index];
        if (state->visited != reach->search)
            vec_push(reach->search_list, (*pred)->index);
        state->visited = reach->search;
    }
}

/* Whether some path brings a def to the block's start without passing an undef point. */
static bool def_arrives(Reach *reach, const Range *range, const Block *block, const Slots *undefs)
{
    BlockState *state = &reach->blocks[block->index];
    if (state->def_arrives == reach->epoch || state->nothing_arrives == reach->epoch)
        return state->def_arrives == reach->epoch;
    reach->search++;
    reach->search_list.count = 0;
    visit_predecessors(reach, block);
    for (uint32_t i = 0; i < reach->search_list.count; i++) {
        const Block *source = reach->fn->blocks.items[reach->search_list.items[i]];
        BlockEffect effect = block_effect(reach, range, source, undefs);
        if (effect == LEAVES_AS_IT_CAME) {
            visit_predecessors(reach, source);
        } else if (effect == LEAVES_DEFINED) {
            FOR_EACH (edge, source->successors)
                reach->blocks[edge->to->index].def_arrives = reach->epoch;
            state->def_arrives = reach->epoch;
            return true;
        }
    }
    state->nothing_arrives = reach->epoch;
    return false;
}

void reach_add_live_in(Reach *reach, Range *range, const Block *block, Slot end)
{
    if (block_facts(reach->fn, block)->reachable)
        vec_push(reach->live_ins, (LiveInBlock){range, block, end, unknown, false});
}

static bool needs_phi(const Reach *reach, uint32_t block, const Block *dominator)
{
    if (!dominator || !is_examined(reach, dominator->index))
        return true;
    Supply inherited = outgoing(reach, dominator->index);
    for (uint32_t i = reach->first_pred.items[block]; i < reach->first_pred.items[block + 1]; i++) {
        Supply supply = outgoing(reach, reach->preds.items[i]);
        if (supply.value == NO_VALUE || same_supply(supply, inherited))
            continue;
        Slot def = supply.range ? supply.range->values.items[supply.value] : NULL;
        if (!def || block_dominates(reach->fn, dominator, slot_block(def)))
            return true;
    }
    return false;
}

/* Returns whether that changed anything for other blocks. */
static bool settle_live_in(Reach *reach, LiveInBlock *live_in)
{
    const Block *block = live_in->block;
    const Block *dominator = block_facts(reach->fn, block)->dominator;
    live_in->has_phi = needs_phi(reach, block->index, dominator);
    if (live_in->has_phi) {
        ValueId phi = range_new_value(&reach->fn->arena, live_in->range, block->start);
        live_in->incoming = (Supply){live_in->range, phi};
    } else if (outgoing(reach, dominator->index).range) {
        live_in->incoming = outgoing(reach, dominator->index);
    } else {
        return false;
    }
    if (live_in->end != block->end || same_supply(outgoing(reach, block->index), live_in->incoming))
        return live_in->has_phi;
    set_outgoing(reach, block->index, live_in->incoming);
    return true;
}

/* Collects the segments of neighbouring blocks, so that the range is searched once for a run. */
typedef struct {
    Range *range;
    Segment segment;
} Run;

static void flush_run(Reach *reach, Run *run)
{
    if (run->range)
        range_add_segment(&reach->fn->arena, run->range, run->segment);
    run->range = NULL;
}

static void add_to_run(Reach *reach, Run *run, Range *range, Segment segment)
{
    if (run->range == range && run->segment.end == segment.start &&
        run->segment.value == segment.value) {
        run->segment.end = segment.end;
        return;
    }
    flush_run(reach, run);
    *run = (Run){range, segment};
}

void reach_resolve(Reach *reach)
{
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH (live_in, reach->live_ins)
            if (!live_in->has_phi)
                changed |= settle_live_in(reach, live_in);
    }
    Run run = {0};
    FOR_EACH (live_in, reach->live_ins)
        if (live_in->incoming.range == live_in->range)
            add_to_run(reach, &run, live_in->range,
                       (Segment){live_in->block->start, live_in->end, live_in->incoming.value});
    flush_run(reach, &run);
    reach->live_ins.count = 0;
}

/* One backward search from a read. */
typedef struct {
    Range *range;
    const Slots *undefs;
    const Block *block;
    Slot end; /* of the liveness in `block`: the read, or the block's end if a loop leads back */
    uint32_t low, high; /* no block outside these supplies anything */
    Supply met;
    bool met_several, met_undefined;
} Search;

static void meet(Search *search, Supply supply)
{
    if (supply.value == NO_VALUE)
        return;
    search->met_several |= search->met.value != NO_VALUE && !same_supply(search->met, supply);
    search->met = supply;
}

static void examine(Reach *reach, Search *search, uint32_t pred)
{
    if (!is_examined(reach, pred)) {
        Supply supply = unknown;
        if (search->low <= pred && pred <= search->high) {
            const Block *block = reach->fn->blocks.items[pred];
            supply =
                supply_in_block(search->range, block, block->end, search->undefs, &reach->near);
        }
        set_outgoing(reach, pred, supply);
        if (supply.value == NO_VALUE && pred == search->block->index)
            search->end = search->block->end;
        else if (supply.value == NO_VALUE)
            vec_push(reach->work, pred);
    }
    Supply supply = outgoing(reach, pred);
    search->met_undefined |= supply.value == UNDEFINED;
    meet(search, supply);
}

static void find_span(Search *search)
{
    if (range_is_empty(search->range))
        return;
    Slot first = range_start(search->range);
    Slot last = slot_previous(range_end(search->range));
    if (search->undefs) {
        first = slot_min(first, search->undefs->items[0]);
        last = slot_max(last, vec_last(*search->undefs));
    }
    search->low = slot_block(first)->index;
    search->high = slot_block(last)->index;
}

static int compare_by_block_number(const void *a, const void *b, void *fn)
{
    Block *const *blocks = ((const Function *)fn)->blocks.items;
    return COMPARE(blocks[*(const uint32_t *)a]->number, blocks[*(const uint32_t *)b]->number);
}

/* A long list is sorted by sweeping the span of blocks that it covers, which it mostly fills. */
static void sort_work(Reach *reach)
{
    uint32_t low = UINT32_MAX;
    uint32_t high = 0;
    reach->search++;
    FOR_EACH (index, reach->work) {
        reach->blocks[*index].visited = reach->search;
        low = MIN(low, *index);
        high = MAX(high, *index);
    }
    reach->work.count = 0;
    for (uint32_t index = low; index <= high; index++)
        if (reach->blocks[index].visited == reach->search)
            reach->work.items[reach->work.count++] = index;
    if (reach->fn->numbered_apart)
        qsort_r(reach->work.items, reach->work.count, sizeof(uint32_t), compare_by_block_number,
                reach->fn);
}

static void search_backwards(Reach *reach, Search *search)
{
    reach->work.count = 0;
    vec_push(reach->work, search->block->index);
    find_span(search);
    for (uint32_t i = 0; i < reach->work.count; i++) {
        const uint32_t *first = &reach->first_pred.items[reach->work.items[i]];
        search->met_undefined |= first[0] == first[1];
        for (uint32_t pred = first[0]; pred < first[1]; pred++)
            examine(reach, search, reach->preds.items[pred]);
    }
    if (reach->work.count > LONGEST_UNSORTED)
        sort_work(reach);
}

static Slot live_until(const Search *search, const Block *block)
{
    return block == search->block ? search->end : block->end;
}

/* Neighbouring blocks get one segment. */
static void spread_one_value(Reach *reach, const Search *search)
{
    Block *const *blocks = reach->fn->blocks.items;
    uint32_t stops_early = search->end == search->block->end ? UINT32_MAX : search->block->index;
    const uint32_t *run = reach->work.items;
    FOR_EACH (index, reach->work) {
        if (*index != stops_early)
            set_outgoing(reach, *index, search->met);
        if (*index != stops_early && index != &vec_last(reach->work) && index[1] == *index + 1)
            continue;
        range_add_segment(
            &reach->fn->arena, search->range,
            (Segment){blocks[*run]->start, live_until(search, blocks[*index]), search->met.value});
        run = index + 1;
    }
}

void reach_extend(Reach *reach, Range *range, Slot read, const Slots *undefs)
{
    if (undefs && !undefs->count)
        undefs = NULL;
    const Block *block = slot_block(slot_previous(read));
    if (supply_in_block(range, block, read, undefs, &reach->near).value != NO_VALUE)
        return;
    Search search = {.range = range, .undefs = undefs, .block = block, .end = read, .met = unknown};
    search_backwards(reach, &search);

    /* A read that no def reaches is malformed; it gets a PHI value where its paths begin. */
    if (search.met.range == range && !search.met_several && !(undefs && search.met_undefined)) {
        spread_one_value(reach, &search);
        return;
    }
    FOR_EACH (index, reach->work) {
        const Block *live_in = reach->fn->blocks.items[*index];
        if (!undefs || def_arrives(reach, range, live_in, undefs))
            reach_add_live_in(reach, range, live_in, live_until(&search, live_in));
    }
    reach_resolve(reach);
}
