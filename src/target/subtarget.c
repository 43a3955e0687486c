#include "target/tables.h"

#include <string.h>

/* Whether the list leaves `name` on, given its state before the list. */
static bool feature_after(const char *list, const char *name, bool on)
{
    while (list && *list) {
        list += strspn(list, ", ");
        size_t length = strcspn(list, ", ");
        size_t sign = *list == '+' || *list == '-';
        if (name_compare(list + sign, length - sign, name) == 0)
            on = *list != '-';
        list += length;
    }
    return on;
}

static bool has_feature(const Processor *processor, const char *features, const char *name)
{
    return feature_after(features, name, feature_after(processor->features, name, false));
}

static const Processor *find_processor(const char *name)
{
    name = subtarget_relative(name);
    for (uint32_t i = 0; name && i < processor_count; i++)
        if (strcmp(processors[i].name, name) == 0)
            return &processors[i];
    return NULL;
}

static void set_wave_size(Subtarget *subtarget, const Processor *processor, const char *features)
{
    subtarget->wave_size = processor->wave_size;
    if (feature_after(features, "wavefrontsize64", false))
        subtarget->wave_size = 64;
    else if (feature_after(features, "wavefrontsize32", false))
        subtarget->wave_size = 32;
    const WaveLimits *limits = subtarget->wave_size == 32 ? &processor->wave32 : &processor->wave64;
    subtarget->hardware_mode = limits->hardware_mode;
    subtarget->vector_file = limits->file;
    subtarget->vector_granule = limits->granule;
    subtarget->addressable_vectors = limits->addressable;
}

/* From GFX10 a work group spreads over two compute units of two execution units each, unless it is
 * kept to one. Earlier processors and gfx125x have a single compute unit of four. */
static void set_group_resources(Subtarget *subtarget, const Processor *processor,
                                const char *features)
{
    bool paired = processor->generation >= 10 && !has_feature(processor, NULL, "gfx1250-insts");
    bool spread = paired && !has_feature(processor, features, "cumode");
    subtarget->execution_units = paired && !spread ? 2 : 4;
    subtarget->max_barriers = spread ? 32 : 16;
    subtarget->lds_bytes = processor->lds_bytes * (spread ? 2 : 1);
}

bool subtarget_init(Subtarget *subtarget, const char *triple, const char *cpu, const char *features)
{
    const Processor *processor = find_processor(cpu);
    if (!processor)
        return false;
    bool hsa = triple && strstr(triple, "amdhsa");
    *subtarget = (Subtarget){
        .cpu = processor->name,
        .generation = processor->generation,
        .has_agprs = has_feature(processor, features, "mai-insts"),
        .unified_vector_file = has_feature(processor, features, "gfx90a-insts"),
        .hsa = hsa,
        .mesa = triple && strstr(triple, "mesa3d"),
        .max_waves = processor->max_waves,
        .trap_handler = feature_after(features, "trap-handler", hsa),
        .xnack =
            has_feature(processor, NULL, "xnack-support") && feature_after(features, "xnack", true),
        .sgpr_init_bug = has_feature(processor, features, "sgpr-init-bug"),
        .flat_scratch =
            processor->generation >= 9 && has_feature(processor, features, "enable-flat-scratch"),
        .architected_flat_scratch = has_feature(processor, features, "architected-flat-scratch"),
    };
    set_wave_size(subtarget, processor, features);
    set_group_resources(subtarget, processor, features);
    return true;
}

const char *subtarget_cpu_name(size_t index)
{
    return index < processor_count ? processors[index].name : NULL;
}

bool subtarget_reads_feature(const char *item, size_t length)
{
    static const char *const names[] = {"architected-flat-scratch",
                                        "cumode",
                                        "enable-flat-scratch",
                                        "gfx90a-insts",
                                        "mai-insts",
                                        "sgpr-init-bug",
                                        "trap-handler",
                                        "wavefrontsize32",
                                        "wavefrontsize64",
                                        "xnack",
                                        NULL};
    size_t sign = *item == '+' || *item == '-';
    for (const char *const *name = names; *name; name++)
        if (name_compare(item + sign, length - sign, *name) == 0)
            return true;
    return false;
}
