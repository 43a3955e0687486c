#include "mir/read/assembly/stated.h"

#include "base/memory.h"

#include <stddef.h>

typedef struct {
    const char *key;
    size_t offset;   /* in StatedResources */
    uint8_t weight;  /* if not 0, the figure is the sum of its fields, each times this */
    uint8_t assumed; /* for such a field, if the descriptor leaves it out */
} Field;

#define FIELD(key, member)                                                                         \
    {                                                                                              \
        key, offsetof(StatedResources, member), 0, 0                                               \
    }
#define TERM(key, member, weight, assumed)                                                         \
    {                                                                                              \
        key, offsetof(StatedResources, member), weight, assumed                                    \
    }

/* Where two give the same figure, the first that has a value stands. */
static const Field fields[] = {
    FIELD("; NumVgprs:", vgprs),
    FIELD("; NumAgprs:", agprs),
    FIELD("; TotalNumSgprs:", sgprs),
    FIELD("; NumSgprs:", sgprs), /* up to LLVM 19 */
    FIELD("; ScratchSize:", scratch_bytes),
    FIELD("; LDSByteSize:", lds_bytes),
    FIELD("; Occupancy:", occupancy),
    FIELD("; NumVGPRsForWavesPerEU:", claimed_vectors),
    FIELD("; NumSGPRsForWavesPerEU:", claimed_sgprs),
    FIELD(".agpr_count:", agprs),
    FIELD(".sgpr_count:", sgprs),
    FIELD(".vgpr_spill_count:", vgpr_spills),
    FIELD(".sgpr_spill_count:", sgpr_spills),
    FIELD(".private_segment_fixed_size:", scratch_bytes),
    FIELD(".group_segment_fixed_size:", lds_bytes),
    FIELD(".max_flat_workgroup_size:", group_size),
    FIELD(".wavefront_size:", wave_size),
    FIELD(".workgroup_processor_mode:", spreads_groups),

    FIELD(".amdhsa_group_segment_fixed_size", lds_bytes),
    FIELD(".amdhsa_private_segment_fixed_size", scratch_bytes),
    FIELD(".amdhsa_uses_dynamic_stack", has_dynamic_stack),
    FIELD(".amdhsa_next_free_vgpr", claimed_vectors),
    FIELD(".amdhsa_wavefront_size32", is_wave32),
    FIELD(".amdhsa_workgroup_processor_mode", spreads_groups),
    FIELD(".amdhsa_user_sgpr_count", user_sgprs),
    FIELD(".amdhsa_system_vgpr_workitem_id", last_id),
    TERM(".amdhsa_user_sgpr_private_segment_buffer", enabled_sgprs, 4, 0),
    TERM(".amdhsa_user_sgpr_dispatch_ptr", enabled_sgprs, 2, 0),
    TERM(".amdhsa_user_sgpr_queue_ptr", enabled_sgprs, 2, 0),
    TERM(".amdhsa_user_sgpr_kernarg_segment_ptr", enabled_sgprs, 2, 0),
    TERM(".amdhsa_user_sgpr_dispatch_id", enabled_sgprs, 2, 0),
    TERM(".amdhsa_user_sgpr_flat_scratch_init", enabled_sgprs, 2, 0),
    TERM(".amdhsa_user_sgpr_private_segment_size", enabled_sgprs, 1, 0),
    TERM(".amdhsa_user_sgpr_kernarg_preload_length", enabled_sgprs, 1, 0),
    TERM(".amdhsa_system_sgpr_workgroup_id_x", system_sgprs, 1, 1),
    TERM(".amdhsa_system_sgpr_workgroup_id_y", system_sgprs, 1, 0),
    TERM(".amdhsa_system_sgpr_workgroup_id_z", system_sgprs, 1, 0),
    TERM(".amdhsa_system_sgpr_workgroup_info", system_sgprs, 1, 0),
    TERM(".amdhsa_system_sgpr_private_segment_wavefront_offset", system_sgprs, 1, 0),

    /* The older descriptor, `.amd_kernel_code_t`, which the mesa3d triple still has. */
    FIELD("workgroup_group_segment_byte_size", lds_bytes),
    FIELD("workitem_private_segment_byte_size", scratch_bytes),
    FIELD("enable_wavefront_size32", is_wave32),
    FIELD("enable_wgp_mode", spreads_groups),
    FIELD("user_sgpr_count", user_sgprs),
    FIELD("enable_vgpr_workitem_id", last_id),
    TERM("enable_sgpr_workgroup_id_y", system_sgprs, 1, 0),
    TERM("enable_sgpr_workgroup_id_z", system_sgprs, 1, 0),
    TERM("enable_sgpr_workgroup_info", system_sgprs, 1, 0),
    TERM("enable_sgpr_private_segment_wave_byte_offset", system_sgprs, 1, 0),
};

/* The text of each value, by position in `fields`; `start` is NULL if there is none. */
typedef struct {
    Lines values[COUNT_OF(fields)];
    bool has_descriptor;
} Record;

struct StatedIndex {
    Symbols symbols;
    NameMap names; /* to positions in `records` */
    VEC(Record) records;
};

typedef struct {
    StatedIndex *index;
    Name function; /* whose lines these are; empty if it is not known yet */
    Record record;
    bool has_values;
    bool in_info; /* in the comments under `; Kernel info:` or `; Function info:` */
    bool in_descriptor;
    bool in_kernels; /* in the metadata's list of kernels */
} Scan;

static bool take_prefix(Lines *line, const char *prefix)
{
    if (!line_starts(*line, prefix))
        return false;
    line->start += strlen(prefix);
    return true;
}

/* A file may hold the code of several processors. As in a Module, the first function stands. */
static void merge_record(StatedIndex *index, Name function, const Record *record)
{
    uint32_t position = names_find(&index->names, function);
    if (position == NAME_ABSENT) {
        names_set(&index->names, function, index->records.count);
        vec_push(index->records, *record);
        return;
    }
    index->records.items[position].has_descriptor |= record->has_descriptor;
    Lines *values = index->records.items[position].values;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!values[i].start)
            values[i] = record->values[i];
}

static void start_record(Scan *scan, Name function)
{
    if (scan->function.number && scan->has_values)
        merge_record(scan->index, scan->function, &scan->record);
    *scan = (Scan){.index = scan->index, .function = function, .in_kernels = scan->in_kernels};
}

static void read_field(Scan *scan, Lines line)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (take_prefix(&line, fields[i].key)) {
            line = line_trimmed(line);
            take_prefix(&line, "=");
            scan->record.values[i] = line;
            scan->has_values = true;
            return;
        }
    }
}

static Name yaml_name(Lines value)
{
    value = line_trimmed(value);
    size_t length = (size_t)(value.end - value.start);
    bool quoted = length >= 2 && (*value.start == '\'' || *value.start == '"');
    return quoted ? name_of_text(value.start + 1, length - 2) : name_of_text(value.start, length);
}

/* The keys of a kernel's arguments, which have names too, are indented further and so match
 * nothing. */
static void read_kernel_line(Scan *scan, Lines line)
{
    if (take_prefix(&line, "  - ")) {
        start_record(scan, (Name){0});
    } else if (!take_prefix(&line, "    ")) {
        scan->in_kernels = false;
        start_record(scan, (Name){0});
        return;
    }
    if (take_prefix(&line, ".name:"))
        scan->function = yaml_name(line);
    else
        read_field(scan, line);
}

static void start_descriptor(Scan *scan, Name function)
{
    start_record(scan, function);
    scan->in_descriptor = scan->has_values = scan->record.has_descriptor = true;
}

static void read_line(Scan *scan, Lines line)
{
    line = line_trimmed(line);
    if (scan->in_descriptor) {
        scan->in_descriptor = !line_starts(line, ".end_");
        read_field(scan, line);
    } else if (take_prefix(&line, ".amdhsa_kernel")) {
        start_descriptor(scan, symbol_take(&line));
    } else if (line_starts(line, ".amd_kernel_code_t")) {
        start_descriptor(scan, scan->function);
    } else if (line_starts(line, ";")) {
        if (scan->in_info)
            read_field(scan, line);
        scan->in_info |=
            line_starts(line, "; Kernel info:") || line_starts(line, "; Function info:");
    } else if (take_prefix(&line, ".set ") || take_prefix(&line, ".set\t")) {
        symbols_define(&scan->index->symbols, line);
    } else if ((take_prefix(&line, ".type") && lines_find(line, "@function")) ||
               take_prefix(&line, ".amdgpu_hsa_kernel")) {
        start_record(scan, symbol_take(&line));
    } else if (line_starts(line, "amdhsa.kernels:")) {
        scan->in_kernels = true;
    } else if (scan->in_info) {
        start_record(scan, (Name){0});
    }
}

StatedIndex *stated_index(Lines assembly)
{
    Scan scan = {.index = NEW(StatedIndex)};
    for (Lines line; lines_take(&assembly, &line);) {
        if (scan.in_kernels)
            read_kernel_line(&scan, line);
        else
            read_line(&scan, line);
    }
    start_record(&scan, (Name){0});
    symbols_resolve(&scan.index->symbols);
    return scan.index;
}

void stated_free(StatedIndex *index)
{
    if (!index)
        return;
    symbols_free(&index->symbols);
    names_free(&index->names);
    vec_free(index->records);
    free(index);
}

/* The symbol of a function with private linkage has a prefix that its name in MIR lacks. */
static const Record *find_record(const StatedIndex *index, const char *function)
{
    uint32_t position = names_find(&index->names, name_of_text(function, strlen(function)));
    if (position == NAME_ABSENT) {
        Text symbol = {0};
        text_format(&symbol, ".L%s", function);
        position = names_find(&index->names, name_of_text(symbol.items, symbol.count));
        text_free(&symbol);
    }
    return position == NAME_ABSENT ? NULL : &index->records.items[position];
}

static uint32_t *figure_of(StatedResources *stated, const Field *field)
{
    return (uint32_t *)((char *)stated + field->offset);
}

static uint32_t with_term(uint32_t sum, const Field *field, uint32_t value)
{
    return sum == FIGURE_UNKNOWN || value > UINT8_MAX ? FIGURE_UNKNOWN
                                                      : sum + value * field->weight;
}

bool stated_find(const StatedIndex *index, const char *function, const Subtarget *subtarget,
                 StatedResources *stated)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        *figure_of(stated, &fields[i]) = fields[i].weight ? 0 : FIGURE_UNKNOWN;
    const Record *record = find_record(index, function);
    stated->has_descriptor = record && record->has_descriptor;
    for (size_t i = 0; record && i < COUNT_OF(fields); i++) {
        const Field *field = &fields[i];
        uint32_t *figure = figure_of(stated, field);
        Lines text = record->values[i];
        uint32_t value = field->weight ? field->assumed : FIGURE_UNKNOWN;
        if (text.start)
            value = expression_value(&index->symbols, subtarget, text);
        if (field->weight)
            *figure = with_term(*figure, field, value);
        else if (*figure == FIGURE_UNKNOWN)
            *figure = value;
    }
    return record != NULL;
}
