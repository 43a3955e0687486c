/* From a function's counts to its occupancy, and to the limits that hold it there. */
#include "analysis/resources.h"

#include "analysis/resource_counts.h"
#include "base/memory.h"
#include "mir/read/module.h"
#include "target/occupancy.h"

/* What occupancy depends on besides the counts. */
typedef struct {
    Subtarget subtarget;
    unsigned dynamic_block;
    GroupWaves group; /* zero if unknown */
    unsigned wave_limit;
} Setting;

typedef struct {
    unsigned waves, limits;
} Occupancy;

static bool is_known(uint32_t figure)
{
    return figure != FIGURE_UNKNOWN;
}

static uint32_t known_or(uint32_t figure, uint32_t otherwise)
{
    return is_known(figure) ? figure : otherwise;
}

static Setting setting_of(const Function *fn)
{
    unsigned release = fn->budget.release;
    unsigned block = occupancy_dynamic_block(&fn->subtarget, &fn->attributes, release);
    Setting setting = {occupancy_subtarget(&fn->subtarget, &fn->attributes, release), block,
                       occupancy_group_waves(&fn->subtarget, &fn->attributes),
                       budget_wave_limit(&fn->subtarget, &fn->attributes, release)};
    /* Later releases take whichever size of group does best. */
    if (release <= 19)
        setting.group.least = setting.group.most;
    if (function_input_kind(fn) == INPUT_ASSEMBLY)
        setting.group = (GroupWaves){0};
    return setting;
}

static void apply_limit(Occupancy *occupancy, OccupancyLimit limit, unsigned waves)
{
    if (waves < occupancy->waves)
        *occupancy = (Occupancy){waves, 0};
    if (waves == occupancy->waves && occupancy->limits != 1U << OCCUPANCY_BY_HARDWARE)
        occupancy->limits |= 1U << limit;
}

static void apply_groups(Occupancy *occupancy, const Setting *setting, uint32_t lds_bytes)
{
    unsigned by_size = occupancy_by_groups(&setting->subtarget, setting->group, 0);
    unsigned by_lds = occupancy_by_groups(&setting->subtarget, setting->group, lds_bytes);
    apply_limit(occupancy, by_lds < by_size ? OCCUPANCY_BY_LDS : OCCUPANCY_BY_GROUP_SIZE, by_lds);
}

static Occupancy occupancy_of(const Setting *setting, const Resources *counts)
{
    const Subtarget *subtarget = &setting->subtarget;
    Occupancy occupancy = {subtarget->max_waves, 1U << OCCUPANCY_BY_HARDWARE};
    if (is_known(counts->vgprs) && is_known(counts->agprs)) {
        unsigned waves = occupancy_by_vectors(
            subtarget, occupancy_vector_registers(subtarget, counts->vgprs, counts->agprs));
        apply_limit(&occupancy, OCCUPANCY_BY_VGPRS, waves);
        if (setting->dynamic_block)
            apply_limit(&occupancy, OCCUPANCY_BY_DYNAMIC_VGPRS, waves);
    }
    if (is_known(counts->sgprs))
        apply_limit(&occupancy, OCCUPANCY_BY_SGPRS, occupancy_by_sgprs(subtarget, counts->sgprs));
    if (setting->group.most)
        apply_groups(&occupancy, setting, known_or(counts->lds_bytes, 0));
    apply_limit(&occupancy, OCCUPANCY_BY_WAVES_PER_EU, setting->wave_limit);
    return occupancy;
}

static void work_out_occupancy(Resources *resources, const Function *fn, const Setting *setting)
{
    if (!function_is_entry(fn) || !is_known(resources->vgprs))
        return;
    Occupancy occupancy = occupancy_of(setting, resources);
    resources->occupancy = occupancy.waves;
    resources->limits = occupancy.limits;
    resources->occupancy_at_most = resources->registers_at_least ||
                                   !is_known(resources->lds_bytes) || !setting->group.most ||
                                   function_input_kind(fn) == INPUT_ASSEMBLY;
}

Resources resources_of_code(const Function *fn)
{
    Resources resources = resource_counts(fn);
    Setting setting = setting_of(fn);
    work_out_occupancy(&resources, fn, &setting);
    return resources;
}

/* Assembly has no attributes, and its code seldom shows the wave size. */
static Setting setting_of_assembly(const Function *fn, const StatedResources *stated)
{
    Setting setting = setting_of(fn);
    if (fn->subtarget.generation >= 10 && is_known(stated->wave_size)) {
        Text features = {0};
        text_format(&features, "+wavefrontsize%u%s", stated->wave_size,
                    stated->spreads_groups ? "" : ",+cumode");
        subtarget_init(&setting.subtarget, NULL, fn->subtarget.cpu, text_string(&features));
        text_free(&features);
        setting.subtarget =
            occupancy_subtarget(&setting.subtarget, &fn->attributes, fn->budget.release);
    }
    if (stated->group_size && stated->group_size <= MAX_GROUP_SIZE) {
        unsigned wave_size = setting.subtarget.wave_size;
        unsigned waves = (stated->group_size + wave_size - 1) / wave_size;
        setting.group = (GroupWaves){waves, waves};
    }
    return setting;
}

/* The waves that registers claimed beyond those in use leave room for. */
static unsigned waves_by_padding(const Subtarget *subtarget, const Resources *counts,
                                 const StatedResources *stated)
{
    unsigned waves = subtarget->max_waves;
    if (known_or(stated->claimed_vectors, 0) >
        occupancy_vector_registers(subtarget, counts->vgprs, counts->agprs))
        waves = occupancy_by_vectors(subtarget, stated->claimed_vectors);
    if (known_or(stated->claimed_sgprs, 0) > counts->sgprs)
        waves = MIN(waves, occupancy_by_sgprs(subtarget, stated->claimed_sgprs));
    return waves;
}

/* 0 unless the formulas give the compiler's own figure. */
static unsigned limits_that_explain(const Setting *setting, const Resources *resources)
{
    Occupancy occupancy = occupancy_of(setting, resources);
    return occupancy.waves == resources->occupancy ? occupancy.limits : 0;
}

/* Assembly states only the largest group, so smaller ones are tried next. Padding comes last, since
 * from LLVM 21 it also follows from LDS and the group size. */
static unsigned limits_of_assembly(Setting setting, const Resources *resources,
                                   const StatedResources *stated)
{
    unsigned limits = limits_that_explain(&setting, resources);
    if (limits || !setting.group.most)
        return limits;
    setting.group.least = 1;
    limits = limits_that_explain(&setting, resources);
    if (limits)
        return limits;
    setting.wave_limit = waves_by_padding(&setting.subtarget, resources, stated);
    return limits_that_explain(&setting, resources);
}

static Resources counts_reported(const Function *fn, const StatedResources *stated)
{
    Resources code = resource_counts(fn);
    bool has_registers = is_known(stated->vgprs) && is_known(stated->sgprs);
    return (Resources){
        .vgprs = known_or(stated->vgprs, code.vgprs),
        .agprs = known_or(stated->agprs, fn->subtarget.has_agprs ? code.agprs : 0),
        .sgprs = known_or(stated->sgprs, code.sgprs),
        .vgpr_spills = known_or(stated->vgpr_spills, code.vgpr_spills),
        .sgpr_spills = known_or(stated->sgpr_spills, code.sgpr_spills),
        .scratch_bytes = known_or(stated->scratch_bytes, code.scratch_bytes),
        .lds_bytes = known_or(stated->lds_bytes, code.lds_bytes),
        .occupancy = stated->occupancy,
        .reported = has_registers && (is_known(stated->occupancy) || !function_is_entry(fn)),
        .registers_at_least = !has_registers && code.registers_at_least,
    };
}

Resources resources_reported(const Function *fn, const StatedResources *stated)
{
    Resources resources = counts_reported(fn, stated);
    bool assembly = function_input_kind(fn) == INPUT_ASSEMBLY;
    Setting setting = assembly ? setting_of_assembly(fn, stated) : setting_of(fn);
    if (!is_known(resources.occupancy))
        work_out_occupancy(&resources, fn, &setting);
    else if (assembly)
        resources.limits = limits_of_assembly(setting, &resources, stated);
    else
        resources.limits = limits_that_explain(&setting, &resources);
    return resources;
}

Resources resources_of_function(const Function *fn)
{
    const StatedResources *stated = fn->attributes.stated;
    return stated ? resources_reported(fn, stated) : resources_of_code(fn);
}
