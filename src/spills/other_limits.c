/* What costs scratch or occupancy without being a spill. */
#include "analysis/resource_counts.h"
#include "base/memory.h"
#include "spills/parts.h"
#include "target/occupancy.h"

/* ---- Private arrays ---- */

static bool is_private_object(const Function *fn, int64_t position)
{
    const FrameObject *object = fn->frame.items[position];
    return !object->spill_slot && !object->dead && !object->step;
}

/* An index that is not a constant is what keeps an array in memory, so a use that reads a register
 * comes before one that does not. */
static bool indexes_private_memory(const Instr *instr)
{
    bool is_private = false;
    for (unsigned i = 0; i < instr->memory_count; i++)
        is_private |= instr->memory[i].text && strstr(instr->memory[i].text, "addrspace 5");
    FOR_OPERANDS (op, instr)
        is_private &= op->kind != OPERAND_FRAME;
    return is_private;
}

static SourcePlace place_of_indexing(const Function *fn)
{
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            if (indexes_private_memory(instr) && instr_place(fn, instr).line)
                return instr_place(fn, instr);
    return (SourcePlace){0};
}

static void find_private_arrays(SpillReport *report)
{
    const Function *fn = report->input;
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < fn->frame.count; i++)
        bytes += is_private_object(fn, i) ? fn->frame.items[i]->size : 0;
    if (!bytes || !report->resources.scratch_bytes || has_cause(report, CAUSE_UNOPTIMISED))
        return;
    SourcePlace place = place_of_indexing(fn);
    add_cause(report, (Cause){CAUSE_PRIVATE_ARRAY, BANK_VGPR, place, 0},
              "%llu bytes of scratch are not spills but private arrays or structs, which stay in "
              "memory if their index varies or their address is taken%s%s.",
              (unsigned long long)bytes, place.line ? "; see " : "",
              place.line ? say_place(report, place) : "");
}

/* ---- Occupancy ---- */

static uint32_t last_line(const Function *fn, SourcePlace start)
{
    uint32_t last = 0;
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            SourcePlace place = instr_place(fn, instr);
            last = place.file == start.file ? MAX(last, place.line) : last;
        }
    }
    return last;
}

static bool declares_lds(const char *line)
{
    static const char *const starts[] = {"__shared__ ", "static __shared__ ", "__local ", "local "};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncmp(line, starts[i], strlen(starts[i])) == 0 && strchr(line, ';'))
            return true;
    return false;
}

/* Line tables have no declarations, so the function's own text is searched for the first. */
static SourcePlace place_of_lds(SpillReport *report)
{
    SourcePlace place = report->place;
    uint32_t last = place.line ? last_line(report->allocation->fn, place) : 0;
    Text line = {0};
    for (; place.line < last; place.line++) {
        text_clear(&line);
        source_add_line(&line, &report->files, report->allocation->setup.build, place);
        if (declares_lds(text_string(&line)))
            break;
    }
    text_free(&line);
    return place.line < last ? place : (SourcePlace){0};
}

static void add_lds_cause(SpillReport *report)
{
    SourcePlace place = place_of_lds(report);
    uint32_t bytes = report->resources.lds_bytes;
    uint32_t groups = report->allocation->fn->subtarget.lds_bytes / MAX(bytes, 1);
    bool is_alone = report->resources.limits == 1U << OCCUPANCY_BY_LDS;
    add_cause(report, (Cause){CAUSE_LDS, BANK_VGPR, place, 0},
              "Each work-group takes %u bytes of LDS%s%s%s, so only %u fit%s at once. %s", bytes,
              place.line ? " (see " : "", place.line ? say_place(report, place) : "",
              place.line ? ")" : "", groups, groups == 1 ? "s" : "",
              is_alone ? "Fewer registers would not raise the occupancy."
                       : "The other limits allow no more either, so less LDS alone would not raise "
                         "the occupancy, and nor would fewer registers alone.");
}

/* A work-group starts whole or not at all, so the next useful occupancy may be several waves up. */
static void add_register_cause(SpillReport *report)
{
    const Resources *resources = &report->resources;
    const Function *fn = report->allocation->fn;
    const Subtarget *subtarget = &fn->subtarget;
    unsigned step = MAX(1U, occupancy_group_waves(subtarget, &fn->attributes).least /
                                subtarget->execution_units);
    unsigned waves = (resources->occupancy / step + 1) * step;
    if (resources->limits != 1U << OCCUPANCY_BY_VGPRS || !report->input ||
        waves > occupancy_by_lds(subtarget, &fn->attributes, resources->lds_bytes) ||
        waves > occupancy_by_sgprs(subtarget, resources->sgprs) || waves > fn->budget.max_waves)
        return;
    add_cause(report, (Cause){.kind = CAUSE_REGISTERS, .bank = BANK_VGPR},
              "Registers set the occupancy: %u waves would need at most %u %s%s.", waves,
              occupancy_max_vectors(subtarget, waves),
              subtarget->unified_vector_file && resources->agprs ? "VGPRs and AGPRs together"
                                                                 : "VGPRs",
              fn->info.has_calls ? ", in it and in whatever it may call" : "");
}

static uint32_t count_saved(const Function *fn, Convention convention, uint32_t vgprs)
{
    uint32_t saved = 0;
    for (unsigned i = 0; i < MIN(vgprs, fn->budget.registers[BANK_VGPR]); i++)
        saved += convention_saves(convention, &fn->subtarget, phys_tuple(BANK_VGPR, i, 1));
    return saved;
}

/* Scratch that neither spills nor arrays account for. */
static void find_other_scratch(SpillReport *report)
{
    const Function *fn = report->input;
    if (!figure_is_some(report->resources.scratch_bytes) || report->causes.count)
        return;
    if (function_is_entry(fn) && fn->info.has_calls)
        add_cause(report, (Cause){CAUSE_CALLEE_SCRATCH, BANK_VGPR, report->place, 0},
                  "Its scratch is for the functions that it calls.");
    else if (!function_is_entry(fn) &&
             count_saved(fn, fn->attributes.convention, report->resources.vgprs))
        add_cause(report, (Cause){CAUSE_CALLEE_SAVED, BANK_VGPR, report->place, 0},
                  "It is not a kernel, so it saves some VGPRs in scratch for its caller.");
}

/* A call that would cause spills if only the calling convention were known of it. */
static void find_harmless_call(SpillReport *report)
{
    const Squeeze *squeeze = &report->vectors;
    if (!squeeze->call ||
        squeeze->across_call.words <= count_saved(report->input, CONVENTION_C, UINT32_MAX))
        return;
    SourcePlace place = instr_place(report->input, squeeze->call);
    uint32_t budget = report->input->budget.registers[squeeze->bank];
    add_cause(report, (Cause){CAUSE_HARMLESS_CALL, squeeze->bank, place, 0},
              "%u %ss are live across the call of %s at %s, but it clobbers only %u of the %u, so "
              "they stay in registers.%s",
              squeeze->across_call.words, bank_title(squeeze->bank),
              say_callee(report, squeeze->call), say_where(report, place, squeeze->call->block),
              budget - squeeze->kept_by_call, budget, say_holders(report, &squeeze->across_call));
}

void find_other_limits(SpillReport *report)
{
    const Resources *resources = &report->resources;
    if (report->input)
        find_private_arrays(report);
    if (resources_have_spills(resources))
        return;
    if (report->input)
        find_other_scratch(report);
    if (report->input && report->vectors.across_call.words <= report->vectors.kept_by_call)
        find_harmless_call(report);
    if (resources_limited_by(resources, OCCUPANCY_BY_LDS))
        add_lds_cause(report);
    else if (resources->limits)
        add_register_cause(report);
}
