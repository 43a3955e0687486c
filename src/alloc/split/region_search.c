/* Finds the region that a register could cover, and what its edges would cost.
 * In LLVM: RAGreedy::calculateRegionSplitCostAroundReg, RAGreedy::growRegion and
 * RAGreedy::calcCompactRegion. */
#include "alloc/split/occupants.h"
#include "alloc/split/region.h"

enum {
    GROWTH_BUDGET = 10000, /* blocks looked at for one candidate */
    BATCH_SIZE = 8,
};

#define ACCEPTED REJECTION_COUNT

typedef struct {
    RegionSearch *search;
    Allocator *a;
    Splitter *splitter;
    Region *region;
    Occupants occupants;
} Trial;

void region_free(Region *region)
{
    vec_free(region->bundles);
    vec_free(region->blocks);
}

static void charge(const Trial *trial, uint32_t block, unsigned copies)
{
    for (; copies; copies--)
        trial->region->cost =
            frequency_add(trial->region->cost, trial->a->fn->cfg->blocks[block].frequency);
}

/* As in LLVM, a block that is all prologue counts as having none. */
static Slot first_split_point(const Allocator *a, const Block *block)
{
    const Instr *end = prologue_end(a->options->rule, a->fn, block, REG_NONE);
    return end ? instr_slot(end) : block->start;
}

static bool begins_in_prologue(const Trial *trial, const Stretch *stretch)
{
    const Usage *usage = &trial->splitter->usage;
    Slots *points = &trial->search->first_points;
    while (points->count < usage->stretches.count)
        vec_push(*points, NULL);
    Slot *point = &points->items[stretch - usage->stretches.items];
    if (!*point)
        *point = first_split_point(trial->a, stretch->block);
    return slot_entry_before(stretch->first, *point);
}

static Borders wishes_if_clean(const Stretch *stretch)
{
    const Instr *last = slot_instr(stretch->last);
    bool leaves_a_value = stretch->out && !(last && instr_is(last, OP_IMPLICIT_DEF));
    return (Borders){stretch->block->index, stretch->in ? WISH_REGISTER : WISH_NONE,
                     leaves_a_value ? WISH_REGISTER : WISH_NONE};
}

/* These two return whether that side needs a copy whatever the bundles decide. */
static bool constrain_entry(Borders *borders, const Stretch *stretch, Slot taken_from)
{
    if (slot_at_or_before(taken_from, stretch->block->start))
        borders->entry = WISH_STACK_ONLY;
    else if (slot_before(taken_from, stretch->first))
        borders->entry = WISH_STACK;
    return borders->entry >= WISH_STACK || slot_before(taken_from, stretch->last);
}

static bool constrain_exit(const Trial *trial, Borders *borders, const Stretch *stretch,
                           Slot taken_until)
{
    if (slot_at_or_before(last_split_point(trial->a, stretch->block), taken_until))
        borders->exit = WISH_STACK_ONLY;
    else if (slot_before(stretch->last, taken_until))
        borders->exit = WISH_STACK;
    return borders->exit >= WISH_STACK || slot_before(stretch->first, taken_until);
}

static Rejection constrain_stretches(const Trial *trial, Frequency limit)
{
    RegionSearch *search = trial->search;
    search->borders.count = 0;
    FOR_EACH (stretch, trial->splitter->usage.stretches) {
        Borders borders = wishes_if_clean(stretch);
        TakenSpan span = occupants_in_block(&trial->occupants, stretch->block);
        if (span.first && stretch->in)
            charge(trial, borders.block, constrain_entry(&borders, stretch, span.first));
        if (borders.entry >= WISH_STACK && begins_in_prologue(trial, stretch))
            return REJECTED_PROLOGUE;
        if (span.first && stretch->out)
            charge(trial, borders.block, constrain_exit(trial, &borders, stretch, span.last));
        if (trial->region->cost >= limit)
            return REJECTED_DEARER;
        vec_push(search->borders, borders);
    }
    FOR_EACH (borders, search->borders)
        network_constrain(trial->splitter->network, *borders);
    return ACCEPTED;
}

static Borders wishes_of_through_block(const Allocator *a, const Block *block, TakenSpan span)
{
    bool taken_on_entry = slot_at_or_before(span.first, block->start) ||
                          prologue_forces_stack(a->options->rule, a->fn, block,
                                                a->splitter->usage.vreg->reg, span.first);
    bool taken_on_exit = slot_at_or_before(last_split_point(a, block), span.last);
    return (Borders){block->index, taken_on_entry ? WISH_STACK_ONLY : WISH_STACK,
                     taken_on_exit ? WISH_STACK_ONLY : WISH_STACK};
}

/* Links and constraints reach the network in separate batches, which fixes its order of updates. */
typedef struct {
    Borders items[BATCH_SIZE];
    uint32_t count;
} Batch;

static void flush(Network *network, Batch *batch)
{
    FOR_EACH (borders, *batch) {
        if (borders->entry == WISH_NONE)
            network_link(network, borders->block);
        else
            network_constrain(network, *borders);
    }
    batch->count = 0;
}

static bool bars_split(const Trial *trial, const Block *block)
{
    Splitter *splitter = trial->splitter;
    if (splitter->unbarred[block->index] == splitter->search_epoch)
        return false;
    if (prologue_bars_split(trial->a->options->rule, trial->a->fn, block, splitter->usage.vreg->rc))
        return true;
    splitter->unbarred[block->index] = splitter->search_epoch;
    return false;
}

static bool add_through_blocks(const Trial *trial, uint32_t from)
{
    Network *network = trial->splitter->network;
    Batch clean = {0};
    Batch taken = {0};
    for (uint32_t i = from; i < trial->region->blocks.count; i++) {
        const Block *block = trial->a->fn->blocks.items[trial->region->blocks.items[i]];
        TakenSpan span = occupants_in_block(&trial->occupants, block);
        trial->splitter->taken[block->index] = span;
        if (span.first && bars_split(trial, block))
            return false;
        Batch *batch = span.first ? &taken : &clean;
        batch->items[batch->count++] = span.first ? wishes_of_through_block(trial->a, block, span)
                                                  : (Borders){.block = block->index};
        if (batch->count == BATCH_SIZE)
            flush(network, batch);
    }
    flush(network, &taken);
    flush(network, &clean);
    return true;
}

static bool is_body_of_one_loop(const Function *fn, const Numbers *blocks, uint32_t from)
{
    const Loop *loop = fn->cfg->blocks[blocks->items[from]].loop;
    if (blocks->count - from < 2 || !loop || loop->header->index != blocks->items[from])
        return false;
    for (uint32_t i = from + 1; i < blocks->count; i++)
        if (fn->cfg->blocks[blocks->items[i]].loop != loop)
            return false;
    return true;
}

/* The compact region shuns blocks without uses, but lets a counter stay all round its loop. */
static void repel_through_blocks(const Trial *trial, uint32_t from)
{
    const Function *fn = trial->a->fn;
    const Numbers *blocks = &trial->region->blocks;
    if (usage_looks_like_counter(&trial->splitter->usage, fn) &&
        is_body_of_one_loop(fn, blocks, from))
        return;
    for (uint32_t i = from; i < blocks->count; i++)
        for (int twice = 0; twice < 2; twice++)
            network_constrain(trial->splitter->network,
                              (Borders){blocks->items[i], WISH_STACK, WISH_STACK});
}

static bool discover_blocks(const Trial *trial, const Numbers *bundles, uint32_t *budget)
{
    Splitter *splitter = trial->splitter;
    FOR_EACH (bundle, *bundles) {
        const Numbers *blocks = &trial->a->fn->cfg->bundles.items[*bundle].blocks;
        if (blocks->count >= *budget)
            return false;
        *budget -= blocks->count;
        FOR_EACH (block, *blocks)
            if (bitset_has(&splitter->usage.through, *block) && block_first_visit(splitter, *block))
                vec_push(trial->region->blocks, *block);
    }
    return true;
}

static Rejection grow(const Trial *trial)
{
    Network *network = trial->splitter->network;
    uint32_t budget = GROWTH_BUDGET;
    trial->splitter->block_epoch++;
    for (const Numbers *fresh = network_scan(network);; fresh = network_relax(network)) {
        uint32_t known = trial->region->blocks.count;
        if (!discover_blocks(trial, fresh, &budget))
            return REJECTED_TOO_LARGE;
        if (trial->region->blocks.count == known)
            break;
        if (!trial->region->phys)
            repel_through_blocks(trial, known);
        else if (!add_through_blocks(trial, known))
            return REJECTED_PROLOGUE;
    }
    network_result(network, &trial->region->bundles);
    return trial->region->bundles.count ? ACCEPTED : REJECTED_NO_GAIN;
}

static Rejection find_region(Trial *trial, RegionSearch *search, Reg phys, Frequency limit)
{
    trial->search = search;
    trial->a = search->a;
    trial->splitter = search->a->splitter;
    trial->region = &search->trial;
    occupants_of(&trial->occupants, search->a, phys);
    trial->occupants.may_clip = true;
    search->trial.phys = phys;
    search->trial.cost = 0;
    search->trial.blocks.count = 0;
    network_clear(trial->splitter->network);
    Rejection rejection = constrain_stretches(trial, limit);
    return rejection == ACCEPTED ? grow(trial) : rejection;
}

static void charge_for_bundles(const Trial *trial)
{
    const Network *network = trial->splitter->network;
    const BlockFacts *facts = trial->a->fn->cfg->blocks;
    const Borders *borders = trial->search->borders.items;
    FOR_EACH (stretch, trial->splitter->usage.stretches) {
        bool in = network_in_register(network, facts[borders->block].entry_bundle);
        bool out = network_in_register(network, facts[borders->block].exit_bundle);
        charge(trial, borders->block, stretch->in && in != (borders->entry == WISH_REGISTER));
        charge(trial, borders->block, stretch->out && out != (borders->exit == WISH_REGISTER));
        borders++;
    }
    FOR_EACH (block, trial->region->blocks) {
        bool in = network_in_register(network, facts[*block].entry_bundle);
        bool out = network_in_register(network, facts[*block].exit_bundle);
        charge(trial, *block, in && out && trial->splitter->taken[*block].first ? 2 : in != out);
    }
}

void region_try(RegionSearch *search, Reg phys)
{
    Trial trial;
    Rejection rejection = find_region(&trial, search, phys, search->limit);
    if (rejection == ACCEPTED)
        charge_for_bundles(&trial);
    if (rejection != ACCEPTED || search->trial.cost >= search->limit) {
        search->rejected[rejection == ACCEPTED ? REJECTED_DEARER : rejection]++;
        if (rejection == ACCEPTED && (!search->rival || search->trial.cost < search->rival_cost)) {
            search->rival = phys;
            search->rival_cost = search->trial.cost;
        }
        return;
    }
    Region beaten = search->best;
    search->best = search->trial;
    search->trial = beaten;
    search->limit = search->best.cost;
    if (beaten.phys) {
        search->rival = beaten.phys;
        search->rival_cost = beaten.cost;
    }
}

Region region_compact(RegionSearch *search)
{
    Trial trial;
    if (!search->a->splitter->usage.through_count ||
        find_region(&trial, search, REG_NONE, UINT64_MAX) != ACCEPTED)
        return (Region){0};
    Region compact = search->trial;
    search->trial = (Region){0};
    return compact;
}

void region_search_end(RegionSearch *search)
{
    Recorder *recorder = &search->a->recorder;
    const Function *fn = search->a->fn;
    RegionNote winner = {.phys = search->best.phys,
                         .cost = (float)frequency_relative(fn, search->best.cost),
                         .bundles = search->best.bundles.count};
    RegionNote rival = {.phys = search->rival,
                        .cost = (float)frequency_relative(fn, search->rival_cost)};
    if (winner.phys)
        record_note(recorder, (Note){.kind = NOTE_REGION_WINNER, .winner = winner});
    if (rival.phys)
        record_note(recorder, (Note){.kind = NOTE_REGION_RIVAL, .rival = rival});
    for (Rejection reason = 0; reason < REJECTION_COUNT; reason++)
        if (search->rejected[reason])
            record_note(recorder, (Note){.kind = NOTE_REGION_REJECTED,
                                         .rejected = {reason, search->rejected[reason]}});
    search->a->splitter->search_epoch++;
    region_free(&search->trial);
    vec_free(search->borders);
    vec_free(search->first_points);
}
