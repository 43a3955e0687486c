#include "analysis/pressure.h"

#include "analysis/live_set.h"
#include "base/memory.h"
#include "target/occupancy.h"

typedef struct {
    uint64_t generation; /* it is up to date while this equals the map's */
    PressurePeak peak;
} BlockPressure;

struct PressureMap {
    LiveSet set;
    uint64_t generation;
    BlockPressure *blocks;  /* by index */
    VEC(Pressure) by_instr; /* by id; meaningful in the blocks that are up to date */
};

PressureMap *pressure_new(const Function *fn)
{
    PressureMap *map = NEW(PressureMap);
    live_set_init(&map->set, fn);
    map->generation = 1;
    map->blocks = NEW_ARRAY(BlockPressure, fn->blocks.count);
    return map;
}

void pressure_free(PressureMap *map)
{
    if (!map)
        return;
    live_set_free(&map->set);
    free(map->blocks);
    vec_free(map->by_instr);
    free(map);
}

void pressure_forget(PressureMap *map)
{
    map->generation++;
    live_outs_forget(&map->set.outs);
}

/* `earlier` comes first in the code, so it wins ties. */
static PressurePeak higher_peak(PressurePeak earlier, const PressurePeak *later)
{
    for (unsigned bank = 0; bank < BANK_COUNT; bank++) {
        Pressure *peak = &earlier.peak;
        if (!earlier.peak_at[bank] || later->peak.live[bank] > peak->live[bank])
            earlier.peak_at[bank] = later->peak_at[bank];
        peak->live[bank] = MAX(peak->live[bank], later->peak.live[bank]);
        peak->allocated[bank] = MAX(peak->allocated[bank], later->peak.allocated[bank]);
        peak->virtuals[bank] = MAX(peak->virtuals[bank], later->peak.virtuals[bank]);
    }
    return earlier;
}

static const Instr *bundle_above(const Instr *instr)
{
    return instr ? bundle_first(instr) : NULL;
}

static PressurePeak measure_block(PressureMap *map, const Block *block)
{
    LiveSet *set = &map->set;
    vec_reserve(map->by_instr, set->fn->instr_count);
    live_set_start(set, block);
    /* What passes through is all that an empty block has. */
    PressurePeak peak = {.peak = tally_pressure(&set->tally)};
    for (const Instr *first = bundle_above(block->last); first; first = bundle_above(first->prev)) {
        Pressure here = live_set_pass(set, first, NULL, NULL);
        FOR_MEMBERS (member, first)
            map->by_instr.items[member->id] = here;
        if (!instr_is_debug(first))
            peak = higher_peak((PressurePeak){here, {first, first, first}}, &peak);
    }
    return peak;
}

PressurePeak pressure_of_block(PressureMap *map, const Block *block)
{
    BlockPressure *known = &map->blocks[block->index];
    if (known->generation != map->generation)
        *known = (BlockPressure){map->generation, measure_block(map, block)};
    return known->peak;
}

Pressure pressure_at(PressureMap *map, const Instr *instr)
{
    if (!instr->block)
        return (Pressure){0};
    pressure_of_block(map, instr->block);
    return map->by_instr.items[instr->id];
}

PressurePeak pressure_of_function(PressureMap *map)
{
    PressurePeak peak = {0};
    FOR_BLOCKS (block, map->set.fn) {
        PressurePeak of_block = pressure_of_block(map, block);
        if (of_block.peak_at[0])
            peak = higher_peak(peak, &of_block);
    }
    return peak;
}

/* ---- What is live ---- */

typedef struct {
    Bank bank;
    Side side;
    uint32_t count;
    KeyLanesList keys; /* of the bank, on the side that needs more */
} Capture;

static int compare_keys(const void *a, const void *b)
{
    return COMPARE(((const KeyLanes *)a)->key, ((const KeyLanes *)b)->key);
}

static void capture_side(const LiveSet *set, Side side, void *context)
{
    Capture *capture = context;
    if (set->tally.live[capture->bank] <= capture->count)
        return;
    capture->side = side;
    capture->count = set->tally.live[capture->bank];
    capture->keys.count = 0;
    FOR_EACH (key, set->touched) {
        Bank bank = *key < WORD_COUNT ? word_bank(*key)
                                      : vreg_live_bank(set->fn->vregs.items[*key - WORD_COUNT]);
        if (bank == capture->bank && set->lanes.items[*key])
            vec_push(capture->keys, (KeyLanes){*key, set->lanes.items[*key]});
    }
    vec_sort(capture->keys, compare_keys);
}

/* Lists the rewritten registers that own some of `words` at `slot`, and clears those words. */
static void name_words(const Function *fn, Slot slot, LaneMask *words, LiveValues *values)
{
    uint32_t unnamed = 0;
    for (uint32_t word = 0; word < WORD_COUNT; word++)
        unnamed += words[word] != 0;
    for (uint32_t index = 0; index < fn->vregs.count && unnamed; index++) {
        const Vreg *vreg = fn->vregs.items[index];
        if (vreg->fate != FATE_REWRITTEN || !vreg->interval || !vreg->phys)
            continue;
        LaneMask lanes = interval_lanes_at(vreg->interval, slot, vreg->rc->lanes);
        WordSpan span = lanes ? words_of(vreg->phys) : (WordSpan){0};
        LiveValue value = {vreg->reg, vreg->phys, lanes, 0};
        for (uint32_t i = 0; i < span.count; i++)
            if (word_lanes_within(span, i, lanes) && words[span.first + i]) {
                words[span.first + i] = 0;
                value.words++;
            }
        unnamed -= value.words;
        if (value.words)
            vec_push(*values, value);
    }
}

static int compare_values(const void *left, const void *right)
{
    const LiveValue *a = left;
    const LiveValue *b = right;
    return a->words != b->words ? COMPARE(b->words, a->words) : COMPARE(a->reg, b->reg);
}

static void list_values(const Function *fn, const Instr *at, const Capture *capture,
                        LiveValues *values)
{
    LaneMask *words = NEW_ARRAY(LaneMask, WORD_COUNT);
    FOR_EACH (entry, capture->keys) {
        if (entry->key < WORD_COUNT) {
            words[entry->key] = entry->lanes;
        } else if (entry == capture->keys.items || entry[-1].key != entry->key) {
            const Vreg *vreg = fn->vregs.items[entry->key - WORD_COUNT];
            Reg phys = vreg->fate == FATE_ASSIGNED ? vreg->phys : REG_NONE;
            vec_push(*values,
                     (LiveValue){vreg->reg, phys, entry->lanes, lanes_word_count(entry->lanes)});
        }
    }
    if (at->entry) {
        Slot slot = instr_slot(at);
        if (capture->side == SIDE_READING)
            name_words(fn, slot, words, values);
        name_words(fn, slot_reg(slot), words, values);
    }
    for (uint32_t word = 0; word < WORD_COUNT; word++)
        if (words[word])
            vec_push(*values, (LiveValue){word_register(word), REG_NONE, words[word], 1});
    free(words);
    vec_sort(*values, compare_values);
}

void pressure_live_values(PressureMap *map, const Instr *instr, Bank bank, LiveValues *values)
{
    values->count = 0;
    if (!instr->block)
        return;
    const Instr *at = bundle_first(instr);
    live_set_start(&map->set, at->block);
    for (const Instr *first = bundle_above(at->block->last); first != at;
         first = bundle_above(first->prev))
        live_set_pass(&map->set, first, NULL, NULL);
    Capture capture = {.bank = bank};
    live_set_pass(&map->set, at, capture_side, &capture);
    list_values(map->set.fn, at, &capture, values);
    vec_free(capture.keys);
}

/* ---- Occupancy ---- */

unsigned pressure_occupancy(const Function *fn, const uint32_t registers[BANK_COUNT])
{
    const Subtarget *subtarget = &fn->subtarget;
    unsigned vectors =
        occupancy_vector_registers(subtarget, registers[BANK_VGPR], registers[BANK_AGPR]);
    unsigned by_vectors = occupancy_by_vectors(subtarget, vectors);
    unsigned by_sgprs = occupancy_by_sgprs(subtarget, registers[BANK_SGPR]);
    unsigned by_lds = occupancy_by_lds(subtarget, &fn->attributes, fn->info.lds_size);
    return MIN(MIN(by_vectors, by_sgprs), by_lds);
}

unsigned pressure_excess(const Function *fn, const uint32_t registers[BANK_COUNT], Bank bank)
{
    unsigned waves = pressure_occupancy(fn, registers);
    uint32_t fewer[BANK_COUNT];
    memcpy(fewer, registers, sizeof fewer);
    fewer[bank] = 0;
    if (pressure_occupancy(fn, fewer) == waves)
        return 0;
    uint32_t enough = 0;
    uint32_t too_many = registers[bank];
    while (too_many - enough > 1) {
        fewer[bank] = enough + (too_many - enough) / 2;
        if (pressure_occupancy(fn, fewer) > waves)
            enough = fewer[bank];
        else
            too_many = fewer[bank];
    }
    return registers[bank] - enough;
}
