#include "target/occupancy.h"

#include "base/memory.h"

enum {
    AGPR_ALIGNMENT = 4, /* in a unified file, AGPRs start at a multiple of this */
    SGPR_STEPS = 5,
    DYNAMIC_BLOCKS = 8, /* the most blocks of VGPRs that a wave can ask for as it runs */
};

/* The most SGPRs for 10 waves, for 9, and so on. Any more cost just one further wave. */
static const uint8_t gfx6_sgpr_steps[SGPR_STEPS + 1] = {48, 56, 64, 72, 80};
static const uint8_t gfx8_sgpr_steps[SGPR_STEPS + 1] = {80, 88, 100};

static unsigned divide_up(unsigned a, unsigned b)
{
    return a / b + (a % b != 0);
}

static unsigned clamp_waves(const Subtarget *subtarget, unsigned waves)
{
    return MAX(1U, MIN(waves, subtarget->max_waves));
}

unsigned occupancy_vector_registers(const Subtarget *subtarget, unsigned vgprs, unsigned agprs)
{
    if (subtarget->unified_vector_file && agprs)
        return divide_up(vgprs, AGPR_ALIGNMENT) * AGPR_ALIGNMENT + agprs;
    return MAX(vgprs, agprs);
}

unsigned occupancy_by_vectors(const Subtarget *subtarget, unsigned registers)
{
    unsigned granules = MAX(1U, divide_up(registers, subtarget->vector_granule));
    return clamp_waves(subtarget, subtarget->vector_file / subtarget->vector_granule / granules);
}

unsigned occupancy_max_vectors(const Subtarget *subtarget, unsigned waves)
{
    unsigned share = subtarget->vector_file / MAX(1U, waves);
    return MIN(share - share % subtarget->vector_granule, subtarget->addressable_vectors);
}

static const uint8_t *sgpr_steps(const Subtarget *subtarget)
{
    return subtarget->generation < 8 ? gfx6_sgpr_steps : gfx8_sgpr_steps;
}

unsigned occupancy_by_sgprs(const Subtarget *subtarget, unsigned sgprs)
{
    if (subtarget->generation >= 10)
        return subtarget->max_waves;
    unsigned waves = 10;
    for (const uint8_t *step = sgpr_steps(subtarget); *step && sgprs > *step; step++)
        waves--;
    return clamp_waves(subtarget, waves);
}

unsigned occupancy_addressable_sgprs(const Subtarget *subtarget)
{
    if (subtarget->generation >= 10)
        return 106;
    return subtarget->generation >= 8 ? 102 : 104;
}

/* They lie in a fixed order at the top, so the last one in use decides. */
unsigned occupancy_extra_sgprs(const Subtarget *subtarget, bool vcc, bool flat_scratch)
{
    if (subtarget->generation < 10 && (flat_scratch || subtarget->architected_flat_scratch))
        return subtarget->generation >= 8 ? 6 : 4;
    if (subtarget->generation < 10 && subtarget->xnack)
        return 4;
    return vcc ? 2 : 0;
}

unsigned occupancy_dynamic_block(const Subtarget *subtarget, const Attributes *attributes,
                                 unsigned release)
{
    unsigned block[2] = {0};
    attribute_numbers(attributes, "amdgpu-dynamic-vgpr-block-size", block);
    bool valid = block[0] == 16 || block[0] == 32;
    return valid && release >= 21 && !subtarget->unified_vector_file ? block[0] : 0;
}

Subtarget occupancy_subtarget(const Subtarget *subtarget, const Attributes *attributes,
                              unsigned release)
{
    Subtarget seen = *subtarget;
    /* LLVM 18 does not know that the file of gfx120x is half as large again. */
    if (release == 18 && seen.generation == 12 && seen.vector_file % 3 == 0) {
        seen.vector_file = (uint16_t)(seen.vector_file / 3 * 2);
        seen.vector_granule = (uint16_t)(seen.vector_granule / 3 * 2);
    }
    unsigned block = occupancy_dynamic_block(subtarget, attributes, release);
    if (block) {
        seen.vector_granule = (uint16_t)block;
        seen.addressable_vectors = (uint16_t)(DYNAMIC_BLOCKS * block);
    }
    return seen;
}

GroupWaves occupancy_group_waves(const Subtarget *subtarget, const Attributes *attributes)
{
    unsigned sizes[2];
    if (attribute_numbers(attributes, "amdgpu-flat-work-group-size", sizes) < 2 || sizes[0] < 1 ||
        sizes[0] > sizes[1] || sizes[1] > MAX_GROUP_SIZE) {
        bool graphics = attributes->convention == CONVENTION_GRAPHICS_SHADER;
        sizes[0] = 1;
        sizes[1] = graphics ? subtarget->wave_size : MAX_GROUP_SIZE;
    }
    return (GroupWaves){divide_up(sizes[0], subtarget->wave_size),
                        divide_up(sizes[1], subtarget->wave_size)};
}

static unsigned resident_groups(const Subtarget *subtarget, unsigned group_waves, unsigned by_lds)
{
    unsigned groups = MIN(by_lds, subtarget->max_waves * subtarget->execution_units / group_waves);
    /* A group of one wave needs no barrier. */
    return group_waves == 1 ? groups : MIN(groups, subtarget->max_barriers);
}

unsigned occupancy_by_lds(const Subtarget *subtarget, const Attributes *attributes,
                          uint32_t lds_bytes)
{
    return occupancy_by_groups(subtarget, occupancy_group_waves(subtarget, attributes), lds_bytes);
}

unsigned occupancy_by_groups(const Subtarget *subtarget, GroupWaves group, uint32_t lds_bytes)
{
    unsigned by_lds = subtarget->lds_bytes / MAX(1U, lds_bytes);
    if (!by_lds)
        return 1;
    unsigned small_groups = resident_groups(subtarget, group.least, by_lds);
    unsigned with_small = group.least * small_groups;
    unsigned waves = group.most * resident_groups(subtarget, group.most, by_lds);
    if (waves < with_small) {
        /* The smallest groups do best, and may each grow into the slots that they leave over. */
        unsigned spare = subtarget->max_waves * subtarget->execution_units - with_small;
        waves = with_small + small_groups * MIN(spare / small_groups, group.most - group.least);
    }
    return clamp_waves(subtarget, divide_up(waves, subtarget->execution_units));
}
