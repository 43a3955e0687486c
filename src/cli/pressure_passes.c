/* `pressure --passes`: the peak after each machine pass that changes it. */
#include "cli/pressure_passes.h"

#include "cli/json.h"
#include "spills/passes.h"

typedef struct {
    const Module *dumps;
    json_t *functions; /* NULL unless the format is JSON */
    bool started;
} Walk;

static bool changes_peak(const PassPeaks *peaks, const PassPeak *peak)
{
    return peak == peaks->items || memcmp(peak->peak, peak[-1].peak, sizeof peak->peak) != 0;
}

static void write_rise(Text *out, const PassPeaks *peaks, Bank bank)
{
    PassRise rise = pass_peaks_blame(peaks, bank);
    if (rise.pass)
        text_format(out, "%s raises the %s peak most, from %u to %u.\n", rise.pass->pass,
                    bank_title(bank), rise.before, rise.pass->peak[bank]);
    else if (vec_last(*peaks).peak[bank])
        text_format(out, "No pass raises the %s peak for good.\n", bank_title(bank));
}

static void write_row(Text *out, const PassPeak *peak, const PassPeak *before, Bank banks)
{
    text_format(out, "%c %-32s", peak->is_provisional ? '~' : ' ', peak->pass);
    for (Bank bank = 0; bank < banks; bank++) {
        if (before && before->peak[bank] != peak->peak[bank])
            text_format(out, " %5u -> %4u", before->peak[bank], peak->peak[bank]);
        else
            text_format(out, " %13u", peak->peak[bank]);
    }
    text_add(out, "\n");
}

static void write_text(Text *out, const Allocation *allocation, const PassPeaks *peaks)
{
    Bank banks = allocation->fn->subtarget.has_agprs ? BANK_COUNT : BANK_AGPR;
    add_function_heading(out, allocation);
    write_rise(out, peaks, BANK_VGPR);
    write_rise(out, peaks, BANK_AGPR);
    write_rise(out, peaks, BANK_SGPR);
    text_format(out, "\n  %-32s", "pass");
    for (Bank bank = 0; bank < banks; bank++)
        text_format(out, " %12ss", bank_title(bank));
    text_add(out, "\n");
    bool is_provisional = false;
    FOR_EACH (peak, *peaks) {
        if (!changes_peak(peaks, peak))
            continue;
        write_row(out, peak, peak == peaks->items ? NULL : peak - 1, banks);
        is_provisional |= peak->is_provisional;
    }
    if (is_provisional)
        text_add(out, "~ Provisional: values are still in the wrong bank, or in copies not yet "
                      "joined.\n");
}

static json_t *passes_json(const Allocation *allocation, const PassPeaks *peaks)
{
    json_t *passes = json_array();
    FOR_EACH (peak, *peaks)
        json_array_append_new(passes,
                              json_pack("{so so so sb}", "pass", json_text(peak->pass), "title",
                                        json_text(peak->title), "peak", json_by_bank(peak->peak),
                                        "provisional", peak->is_provisional));
    json_t *object = json_function(allocation);
    json_object_set_new(object, "passes", passes);
    return object;
}

static Status measure(const Visit *visit)
{
    Walk *walk = visit->context;
    const Allocation *allocation = visit->allocation;
    Arena arena = {0};
    PassPeaks peaks = pass_peaks_measure(&arena, walk->dumps, allocation->fn->name);
    if (!peaks.count) {
        diag_report(visit->diag, SEVERITY_ERROR, allocation->fn->where,
                    "no dump of @%s can be measured", allocation->fn->name);
    } else if (walk->functions) {
        json_array_append_new(walk->functions, passes_json(allocation, &peaks));
    } else {
        text_add(visit->out, walk->started ? "\n" : "");
        write_text(visit->out, allocation, &peaks);
        walk->started = true;
    }
    arena_free(&arena);
    return STATUS_DONE;
}

/* NULL after reporting an error. */
static Module *compile_dumps(const Options *options, const Build *build)
{
    if (!build_can_show_passes(build)) {
        report_error("--passes needs source, IR, a compile command or a dump of several passes");
        return NULL;
    }
    Span chosen = select_functions(options, build);
    if (chosen.first == chosen.end)
        return NULL;
    Diag diag = {0};
    const char *only = module_function_name(build->module, chosen.first);
    Module *dumps = pass_dumps_compile(build, chosen.end - chosen.first == 1 ? only : NULL, &diag);
    report_diagnostics(&diag);
    return dumps;
}

Status run_pressure_passes(const Options *options)
{
    if (options->format == FORMAT_TSV) {
        report_error("--passes has the formats text and json");
        return STATUS_BAD;
    }
    Status status = STATUS_DONE;
    Build *build = open_build(options, &status);
    bool is_dump = build && module_kind(build->module) == INPUT_DUMP;
    Module *compiled = build && !is_dump ? compile_dumps(options, build) : NULL;
    Status result = STATUS_BAD;
    if (is_dump || compiled) {
        Walk walk = {.dumps = is_dump ? build->module : compiled,
                     .functions = options->format == FORMAT_JSON ? json_array() : NULL};
        result = visit_build(options, build, measure, &walk);
        if (walk.functions)
            output_functions(options, build->name, walk.functions);
    }
    module_free(compiled);
    build_free(build);
    return result > status ? result : status;
}
