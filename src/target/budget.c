/* The budget follows from the waves that must fit at once; attributes may then move it within the
 * range that keeps that number of waves. docs/target.md gives the steps. */
#include "target/budget.h"

#include "base/memory.h"
#include "target/occupancy.h"

#include <limits.h>
#include <string.h>

enum {
    BANK_SIZE = 256,     /* the VGPRs or AGPRs that an instruction can name */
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

/* The least and most waves that `amdgpu-waves-per-eu` asks for. False if LLVM ignores it, as it
 * does unless the least lies within the waves of `unasked`. */
static bool asked_waves(const Subtarget *subtarget, const Attributes *attributes,
                        const Budget *unasked, unsigned asked[2])
{
    asked[1] = subtarget->max_waves;
    if (!attribute_numbers(attributes, "amdgpu-waves-per-eu", asked))
        return false;
    if (unasked->release <= 20 && !asked[1])
        asked[1] = subtarget->max_waves;
    return unasked->min_waves <= asked[0] && asked[0] <= MIN(unasked->max_waves, asked[1]) &&
           asked[1] <= subtarget->max_waves;
}

/* The waves of a function that asks for none. Returns what decided `min_waves`. */
static const char *set_default_waves(Budget *budget, const Subtarget *subtarget,
                                     const Attributes *attributes)
{
    unsigned lds_bytes = first_number(attributes, "amdgpu-lds-size");
    unsigned top = budget->release <= 20 ? subtarget->max_waves
                                         : occupancy_by_lds(subtarget, attributes, lds_bytes);
    unsigned units = subtarget->execution_units;
    unsigned for_group = (occupancy_group_waves(subtarget, attributes).most + units - 1) / units;
    budget->min_waves = MIN(for_group, top);
    budget->max_waves = top;
    if (top < for_group)
        return "amdgpu-lds-size";
    return attribute_value(attributes, "amdgpu-flat-work-group-size")
               ? "amdgpu-flat-work-group-size"
               : "default work-group size";
}

/* Returns what decided `min_waves`. */
static const char *set_waves(Budget *budget, const Subtarget *subtarget,
                             const Attributes *attributes)
{
    const char *origin = set_default_waves(budget, subtarget, attributes);
    unsigned asked[2];
    if (!asked_waves(subtarget, attributes, budget, asked))
        return origin;
    budget->min_waves = asked[0];
    budget->max_waves = MIN(asked[1], budget->max_waves);
    return "amdgpu-waves-per-eu";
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

/* An origin of the whole file's size, for when the attribute gives it all to the VGPRs. */
static const char *with_no_agpr(const char *origin)
{
    static const char *const origins[] = {
        "default work-group size, with amdgpu-no-agpr",
        "amdgpu-flat-work-group-size, with amdgpu-no-agpr",
        "amdgpu-waves-per-eu, with amdgpu-no-agpr",
        "amdgpu-num-vgpr, with amdgpu-no-agpr",
    };
    for (size_t i = 0; i < COUNT_OF(origins); i++)
        if (strncmp(origins[i], origin, strlen(origin)) == 0)
            return origins[i];
    return origin;
}

/* Up to LLVM 20 the file is halved only for a function that may use AGPRs. */
static void divide_by_use(Budget *budget, unsigned total, const Attributes *attributes)
{
    bool entry = convention_is_entry(attributes->convention);
    bool promised = budget->release >= 19 && entry && total <= BANK_SIZE &&
                    attribute_value(attributes, "amdgpu-no-agpr");
    bool halved = !promised && (!entry || attributes->makes_calls || attributes->names_agprs);
    budget->registers[BANK_VGPR] = halved ? total / 2 : MIN(total, (unsigned)BANK_SIZE);
    budget->registers[BANK_AGPR] = halved ? total / 2 : total - budget->registers[BANK_VGPR];
    if (promised) {
        budget->origin[BANK_VGPR] = with_no_agpr(budget->origin[BANK_VGPR]);
        budget->origin[BANK_AGPR] = "amdgpu-no-agpr";
    } else if (!halved && total < 2 * BANK_SIZE) {
        budget->origin[BANK_AGPR] = "no AGPRs in the code";
    }
}

static void divide_by_attribute(Budget *budget, unsigned total, const Attributes *attributes)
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

/* What `amdgpu-num-vgpr` makes of `ceiling`. Sets `origin` if that is less. */
static unsigned asked_vectors(const Budget *budget, const Subtarget *subtarget,
                              const Attributes *attributes, const char **origin)
{
    unsigned ceiling = occupancy_max_vectors(subtarget, budget->min_waves);
    unsigned asked[2] = {0};
    if (!attribute_numbers(attributes, "amdgpu-num-vgpr", asked) || asked[0] >= ceiling)
        return ceiling;
    unsigned wanted = asked[0] * (subtarget->unified_vector_file ? 2 : 1);
    unsigned total = MIN(MAX(wanted, vector_floor(subtarget, budget->max_waves)), ceiling);
    /* Older releases ignore a number that is out of range. */
    if (total == ceiling || (budget->release <= 20 && (total != wanted || !wanted)))
        return ceiling;
    *origin = total == wanted ? "amdgpu-num-vgpr" : "amdgpu-num-vgpr, raised for occupancy";
    return total;
}

static void set_vectors(Budget *budget, const Subtarget *subtarget, const Attributes *attributes,
                        const char *waves_origin)
{
    const char *origin = waves_origin;
    unsigned total = asked_vectors(budget, subtarget, attributes, &origin);
    if (total == subtarget->addressable_vectors)
        origin = by_hardware;
    budget->origin[BANK_VGPR] = origin;
    budget->origin[BANK_AGPR] = subtarget->has_agprs ? origin : "none on this processor";
    budget->registers[BANK_VGPR] = total;
    budget->registers[BANK_AGPR] = subtarget->has_agprs ? total : 0;
    if (subtarget->unified_vector_file && budget->release <= 20)
        divide_by_use(budget, total, attributes);
    else if (subtarget->unified_vector_file)
        divide_by_attribute(budget, total, attributes);
}

bool budget_initialises_flat_scratch(const Subtarget *subtarget, const Attributes *attributes,
                                     unsigned release)
{
    if (!convention_is_entry(attributes->convention) || subtarget->generation < 7)
        return false;
    bool needed = release <= 20 ? attribute_value(attributes, "amdgpu-calls") ||
                                      attribute_value(attributes, "amdgpu-stack-objects")
                                : !attribute_value(attributes, "amdgpu-no-flat-scratch-init");
    return subtarget->flat_scratch || (needed && attributes->convention == CONVENTION_KERNEL &&
                                       (subtarget->hsa || subtarget->mesa));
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

/* The fewest SGPRs that LLVM takes to keep more than `max_waves` waves out. */
static unsigned scalar_floor(const Subtarget *subtarget, unsigned max_waves)
{
    if (subtarget->generation >= 10 || max_waves >= subtarget->max_waves)
        return 0;
    return MIN(occupancy_addressable_sgprs(subtarget), scalar_share(subtarget, max_waves + 1) + 1);
}

static void set_scalars(Budget *budget, const Subtarget *subtarget, const Attributes *attributes,
                        const char *waves_origin)
{
    unsigned addressable = occupancy_addressable_sgprs(subtarget);
    unsigned special = occupancy_extra_sgprs(
        subtarget, true, budget_initialises_flat_scratch(subtarget, attributes, budget->release));
    unsigned cap = scalar_share(subtarget, budget->min_waves);
    unsigned usable = MIN(addressable, cap);
    unsigned floor = scalar_floor(subtarget, budget->max_waves);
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

static unsigned known_release(unsigned release)
{
    return release && release < NEWEST_RELEASE ? MAX(release, (unsigned)OLDEST_RELEASE)
                                               : NEWEST_RELEASE;
}

Budget budget_compute(const Subtarget *subtarget, const Attributes *attributes,
                      const BudgetRequest *request)
{
    static const char *const options[BANK_COUNT] = {"--sgprs", "--vgprs", "--agprs"};
    Budget budget = {.stress = request ? request->stress : 0,
                     .release = known_release(request ? request->release : 0)};
    const char *waves_origin = set_waves(&budget, subtarget, attributes);
    Subtarget seen = occupancy_subtarget(subtarget, attributes, budget.release);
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

unsigned budget_wave_limit(const Subtarget *subtarget, const Attributes *attributes,
                           unsigned release)
{
    Budget unasked = {.release = known_release(release)};
    set_default_waves(&unasked, subtarget, attributes);
    unsigned asked[2];
    if (!asked_waves(subtarget, attributes, &unasked, asked))
        return subtarget->max_waves;
    Subtarget seen = occupancy_subtarget(subtarget, attributes, unasked.release);
    return MIN(occupancy_by_vectors(&seen, vector_floor(&seen, asked[1])),
               occupancy_by_sgprs(subtarget, scalar_floor(subtarget, asked[1])));
}
