#include "analysis/pressure.h"

#include "analysis/live_values.h"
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

void pressure_live_values(PressureMap *map, const Instr *instr, Bank bank, LiveValues *values)
{
    values->count = 0;
    if (instr->block)
        live_values_list(&map->set, bundle_first(instr), bank, values);
}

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
