#include "mir/read/assembly/stated.h"

#include "base/memory.h"

#include <stddef.h>

typedef struct {
    const char *key;
    size_t offset; /* in StatedResources */
} Field;

#define FIELD(key, member)                                                                         \
    {                                                                                              \
        key, offsetof(StatedResources, member)                                                     \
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
};

/* The text of each value, by position in `fields`; `start` is NULL if there is none. */
typedef struct {
    Lines values[COUNT_OF(fields)];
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
    bool in_info;    /* in the comments under `; Kernel info:` or `; Function info:` */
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

static void read_line(Scan *scan, Lines line)
{
    line = line_trimmed(line);
    if (line_starts(line, ";")) {
        if (scan->in_info)
            read_field(scan, line);
        scan->in_info |=
            line_starts(line, "; Kernel info:") || line_starts(line, "; Function info:");
    } else if (take_prefix(&line, ".set ") || take_prefix(&line, ".set\t")) {
        symbols_define(&scan->index->symbols, line);
    } else if (take_prefix(&line, ".type") && lines_find(line, ",@function")) {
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

bool stated_find(const StatedIndex *index, const char *function, const Subtarget *subtarget,
                 StatedResources *stated)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        *figure_of(stated, &fields[i]) = FIGURE_UNKNOWN;
    const Record *record = find_record(index, function);
    for (size_t i = 0; record && i < COUNT_OF(fields); i++) {
        uint32_t *figure = figure_of(stated, &fields[i]);
        if (*figure == FIGURE_UNKNOWN && record->values[i].start)
            *figure = expression_value(&index->symbols, subtarget, record->values[i]);
    }
    return record != NULL;
}
