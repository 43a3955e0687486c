/* The budget follows from the waves that must fit at once; attributes may then move it within the
 * range that keeps that number of waves. docs/target.md gives the steps. */
#include "target/budget.h"

#include "base/memory.h"
#include "target/occupancy.h"

#include <limits.h>

enum {
    BANK_SIZE = 256,     /* the VGPRs or AGPRs that an instruction can name */
    DYNAMIC_BLOCKS = 8,  /* the most blocks of VGPRs that a wave can ask for as it runs */
    TRAP_SGPRS = 16,     /* a trap handler's share of each wave's SGPRs */
    INIT_BUG_SGPRS = 96, /* what every wave must take on processors with that bug */
};

static const char by_hardware[] = "hardware limit";

static unsigned round_down(unsigned number, unsigned granule)
{
    return number - number % granule;
}

static unsigned first_number(const Attributes *attributes, const char *key)
{
    unsigned numbers[2] = {0};
    attribute_numbers(attributes, key, numbers);
    return numbers[0];
}

/* Returns what decided `min_waves`. */
static const char *set_waves(Budget *budget, const Subtarget *subtarget,
                             const Attributes *attributes)
{
    unsigned top =
        occupancy_by_lds(subtarget, attributes, first_number(attributes, "amdgpu-lds-size"));
    unsigned units = subtarget->execution_units;
    unsigned for_group = (occupancy_group_waves(subtarget, attributes).most + units - 1) / units;
    budget->min_waves = MIN(for_group, top);
    budget->max_waves = top;

    unsigned asked[2] = {1, subtarget->max_waves};
    bool given = attribute_numbers(attributes, "amdgpu-waves-per-eu", asked) > 0;
    if (given && budget->min_waves <= asked[0] && asked[0] <= MIN(top, asked[1]) &&
        asked[1] <= subtarget->max_waves) {
        budget->min_waves = asked[0];
        budget->max_waves = MIN(asked[1], top);
        return "amdgpu-waves-per-eu";
    }
    if (top < for_group)
        return "amdgpu-lds-size";
    return attribute_value(attributes, "amdgpu-flat-work-group-size")
               ? "amdgpu-flat-work-group-size"
               : "default work-group size";
}

static unsigned vector_share(const Subtarget *subtarget, unsigned waves)
{
    return round_down(subtarget->vector_file / waves, subtarget->vector_granule);
}

/* The fewest vector registers that still keep more than `max_waves` waves out. */
static unsigned vector_floor(const Subtarget *subtarget, unsigned max_waves)
{
    if (max_waves >= subtarget->max_waves)
        return 0;
    unsigned waves =
        MAX(max_waves, occupancy_by_vectors(subtarget, subtarget->addressable_vectors));
    unsigned share = vector_share(subtarget, waves);
    if (share == vector_share(subtarget, subtarget->max_waves))
        return 0;
    unsigned below = MIN(share - subtarget->vector_granule, vector_share(subtarget, waves + 1));
    return MIN(below + 1, subtarget->addressable_vectors);
}

/* The subtarget as a function that takes its VGPRs in blocks at run time sees it. */
static Subtarget with_dynamic_blocks(const Subtarget *subtarget, const Attributes *attributes)
{
    Subtarget seen = *subtarget;
    unsigned block = first_number(attributes, "amdgpu-dynamic-vgpr-block-size");
    if ((block == 16 || block == 32) && !subtarget->unified_vector_file) {
        seen.vector_granule = (uint16_t)block;
        seen.addressable_vectors = (uint16_t)(DYNAMIC_BLOCKS * block);
    }
    return seen;
}

static void divide_unified_file(Budget *budget, unsigned total, const Attributes *attributes)
{
    unsigned least = total / 2;
    unsigned most = total / 2;
    unsigned asked[2] = {0, UINT_MAX};
    if (attribute_numbers(attributes, "amdgpu-agpr-alloc", asked)) {
        least = round_down(MIN(asked[0], (unsigned)BANK_SIZE) + 3, 4);
        most = MIN(MAX(least, asked[1]), total);
        least = MIN(least, most);
        budget->origin[BANK_AGPR] = "amdgpu-agpr-alloc";
    }
    budget->registers[BANK_VGPR] = MIN(total - least, (unsigned)BANK_SIZE);
    budget->registers[BANK_AGPR] = MIN(total - budget->registers[BANK_VGPR], most);
}

static void set_vectors(Budget *budget, const Subtarget *subtarget, const Attributes *attributes,
                        const char *waves_origin)
{
    unsigned ceiling = occupancy_max_vectors(subtarget, budget->min_waves);
    unsigned total = ceiling;
    const char *origin = ceiling == subtarget->addressable_vectors ? by_hardware : waves_origin;
    unsigned asked[2] = {0};
    if (attribute_numbers(attributes, "amdgpu-num-vgpr", asked) && asked[0] != ceiling) {
        unsigned wanted = MIN(asked[0], ceiling) * (subtarget->unified_vector_file ? 2 : 1);
        total = MIN(MAX(wanted, vector_floor(subtarget, budget->max_waves)), ceiling);
        if (total != ceiling)
            origin = total == wanted ? "amdgpu-num-vgpr" : "amdgpu-num-vgpr, raised for occupancy";
    }
    budget->origin[BANK_VGPR] = origin;
    budget->origin[BANK_AGPR] = subtarget->has_agprs ? origin : "none on this processor";
    budget->registers[BANK_VGPR] = total;
    budget->registers[BANK_AGPR] = subtarget->has_agprs ? total : 0;
    if (subtarget->unified_vector_file)
        divide_unified_file(budget, total, attributes);
}

static bool initialises_flat_scratch(const Subtarget *subtarget, const Attributes *attributes)
{
    bool kernel = attributes->convention == CONVENTION_KERNEL;
    bool entry = kernel || attributes->convention == CONVENTION_COMPUTE_SHADER ||
                 attributes->convention == CONVENTION_GRAPHICS_SHADER;
    if (!entry || subtarget->generation < 7)
        return false;
    return subtarget->flat_scratch || (kernel && (subtarget->hsa || subtarget->mesa) &&
                                       !attribute_value(attributes, "amdgpu-no-flat-scratch-init"));
}

/* Before GFX10, the flat scratch base and the XNACK mask come out of a wave's SGPRs, like vcc. */
static unsigned special_sgprs(const Subtarget *subtarget, const Attributes *attributes)
{
    if (subtarget->generation >= 10)
        return 2;
    if (subtarget->architected_flat_scratch || initialises_flat_scratch(subtarget, attributes))
        return subtarget->generation >= 8 ? 6 : 4;
    return subtarget->xnack ? 4 : 2;
}

/* The SGPRs, special ones included, that each of `waves` waves can have. */
static unsigned scalar_share(const Subtarget *subtarget, unsigned waves)
{
    if (subtarget->generation >= 10)
        return 108;
    bool large_file = subtarget->generation >= 8;
    unsigned share = (large_file ? 800 : 512) / waves - (subtarget->trap_handler ? TRAP_SGPRS : 0);
    return large_file ? MIN(round_down(share, 16), 112U) : MIN(round_down(share, 8), 104U);
}

static void set_scalars(Budget *budget, const Subtarget *subtarget, const Attributes *attributes,
                        const char *waves_origin)
{
    unsigned addressable = occupancy_addressable_sgprs(subtarget);
    unsigned special = special_sgprs(subtarget, attributes);
    unsigned cap = scalar_share(subtarget, budget->min_waves);
    unsigned usable = MIN(addressable, cap);
    unsigned floor = 0;
    if (subtarget->generation < 10 && budget->max_waves < subtarget->max_waves)
        floor = MIN(addressable, scalar_share(subtarget, budget->max_waves + 1) + 1);
    const char *origin = cap == scalar_share(subtarget, 1) ? by_hardware : waves_origin;

    unsigned asked = first_number(attributes, "amdgpu-num-sgpr");
    unsigned wanted = MAX(asked, attributes->preloaded_sgprs);
    if (subtarget->sgpr_init_bug) {
        cap = INIT_BUG_SGPRS;
        origin = usable + special < cap ? origin : by_hardware;
    } else if (asked > special && floor <= wanted && wanted <= cap) {
        cap = wanted;
        origin = wanted == asked ? "amdgpu-num-sgpr" : "amdgpu-num-sgpr, raised for arguments";
    }
    budget->registers[BANK_SGPR] = MIN(cap - special, usable);
    budget->origin[BANK_SGPR] = origin;
}

static unsigned bank_size(const Subtarget *subtarget, Bank bank)
{
    if (bank == BANK_SGPR)
        return occupancy_addressable_sgprs(subtarget);
    if (bank == BANK_AGPR)
        return subtarget->has_agprs ? BANK_SIZE : 0;
    return subtarget->unified_vector_file ? BANK_SIZE : subtarget->addressable_vectors;
}

Budget budget_compute(const Subtarget *subtarget, const Attributes *attributes,
                      const BudgetRequest *request)
{
    static const char *const options[BANK_COUNT] = {"--sgprs", "--vgprs", "--agprs"};
    Budget budget = {.stress = request ? request->stress : 0};
    const char *waves_origin = set_waves(&budget, subtarget, attributes);
    Subtarget seen = with_dynamic_blocks(subtarget, attributes);
    set_vectors(&budget, &seen, attributes, waves_origin);
    set_scalars(&budget, subtarget, attributes, waves_origin);
    for (unsigned bank = 0; bank < BANK_COUNT; bank++) {
        if (request && request->given[bank]) {
            budget.registers[bank] = request->registers[bank];
            budget.origin[bank] = options[bank];
        }
        if (budget.registers[bank] > bank_size(subtarget, bank)) {
            budget.registers[bank] = bank_size(subtarget, bank);
            budget.origin[bank] = by_hardware;
        }
    }
    return budget;
}
