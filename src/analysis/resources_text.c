/* Occupancy and its limits in words. */
#include "analysis/resource_counts.h"
#include "mir/read/module.h"
#include "target/occupancy.h"

const char *occupancy_limit_name(OccupancyLimit limit)
{
    static const char *const names[OCCUPANCY_LIMIT_COUNT] = {
        [OCCUPANCY_BY_VGPRS] = "vgprs",
        [OCCUPANCY_BY_DYNAMIC_VGPRS] = "dynamic-vgprs",
        [OCCUPANCY_BY_SGPRS] = "sgprs",
        [OCCUPANCY_BY_LDS] = "lds",
        [OCCUPANCY_BY_GROUP_SIZE] = "work-group-size",
        [OCCUPANCY_BY_WAVES_PER_EU] = "waves-per-eu",
        [OCCUPANCY_BY_HARDWARE] = "hardware",
    };
    return names[limit];
}

/* Where each bank has a file of its own, only the larger counts. */
static void describe_vectors(Text *out, const Function *fn, const Resources *resources)
{
    uint32_t vgprs = resources->vgprs;
    uint32_t agprs = resources->agprs;
    if (fn->subtarget.unified_vector_file && agprs)
        text_format(out, "%u VGPR%s + %u AGPR%s", vgprs, plural(vgprs), agprs, plural(agprs));
    else if (agprs > vgprs)
        text_format(out, "%u AGPRs", agprs);
    else
        text_format(out, "%u VGPRs", vgprs);
    if (resources_limited_by(resources, OCCUPANCY_BY_DYNAMIC_VGPRS))
        text_format(out, " in dynamic blocks of %u",
                    occupancy_dynamic_block(&fn->subtarget, &fn->attributes, fn->budget.release));
}

static void describe_limit(Text *out, const Function *fn, const Resources *resources,
                           OccupancyLimit limit)
{
    if (limit == OCCUPANCY_BY_VGPRS)
        describe_vectors(out, fn, resources);
    else if (limit == OCCUPANCY_BY_SGPRS)
        text_format(out, "%u SGPRs", resources->sgprs);
    else if (limit == OCCUPANCY_BY_LDS)
        text_format(out, "%u bytes of LDS", resources->lds_bytes);
    else if (limit == OCCUPANCY_BY_GROUP_SIZE)
        text_add(out, "the work-group size");
    else
        text_add(out, "amdgpu-waves-per-eu");
}

static const char *why_no_occupancy(const Function *fn)
{
    return function_is_entry(fn) ? "unknown until all registers are allocated"
                                 : "that of the kernel that calls it";
}

void resources_describe_occupancy(Text *out, const Function *fn, const Resources *resources)
{
    if (resources->occupancy == FIGURE_UNKNOWN) {
        text_add(out, why_no_occupancy(fn));
        return;
    }
    text_format(out, "%s%u wave%s per SIMD", resources->occupancy_at_most ? "at most " : "",
                resources->occupancy, plural(resources->occupancy));
    if (resources_limited_by(resources, OCCUPANCY_BY_HARDWARE))
        text_add(out, ", the hardware's maximum");
    const char *joint = ", set by ";
    for (unsigned limit = 0; limit < OCCUPANCY_BY_HARDWARE; limit++) {
        if (!resources_limited_by(resources, limit) || limit == OCCUPANCY_BY_DYNAMIC_VGPRS)
            continue;
        text_add(out, joint);
        describe_limit(out, fn, resources, limit);
        joint = " and by ";
    }
    if (function_cpu_is_guessed(fn))
        text_format(out, ", if the processor is %s", fn->subtarget.cpu);
}
