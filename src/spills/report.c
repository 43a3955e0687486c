#include "analysis/analyse.h"
#include "base/memory.h"
#include "mir/copy.h"
#include "spills/parts.h"

const char *cause_kind_name(CauseKind kind)
{
#define CAUSE_NAME(kind, name) name,
    static const char *const names[] = {CAUSE_KINDS(CAUSE_NAME)};
    return names[kind];
}

const char *keep_text(SpillReport *report, Text *text)
{
    const char *kept = arena_text(&report->arena, text_string(text));
    text_free(text);
    return kept;
}

const char *say_place(SpillReport *report, SourcePlace place)
{
    Text text = {0};
    place_describe(&text, place);
    return keep_text(report, &text);
}

const char *say_where(SpillReport *report, SourcePlace place, const Block *block)
{
    return place.line ? say_place(report, place)
                      : arena_format(&report->arena, "bb.%u", block->label);
}

const char *say_function(SpillReport *report)
{
    return report->place.line ? say_place(report, report->place) : "the function";
}

const char *say_callee(SpillReport *report, const Instr *call)
{
    Text text = {0};
    FOR_OPERANDS (op, call)
        if (op->kind == OPERAND_OTHER && op->text && *op->text == '@' && !text.count)
            text_add_printable(&text, op->text, strlen(op->text));
    return text.count ? keep_text(report, &text) : "an unknown function";
}

void add_cause(SpillReport *report, Cause cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    cause.text = arena_vformat(&report->arena, format, arguments);
    va_end(arguments);
    vec_push_in(&report->arena, report->causes, cause);
}

bool has_cause(const SpillReport *report, CauseKind kind)
{
    FOR_EACH (cause, report->causes)
        if (cause->kind == kind)
            return true;
    return false;
}

bool resources_have_spills(const Resources *resources)
{
    return figure_is_some(resources->vgpr_spills) || figure_is_some(resources->sgpr_spills);
}

static void take_input(SpillReport *report)
{
    const Allocation *allocation = report->allocation;
    if (!allocation->input || allocation->origin == ORIGIN_FILE)
        return;
    report->input = function_copy(allocation->input);
    function_analyse(report->input);
    report->values = values_new(&report->arena, report->input, allocation->setup.build);
}

SpillReport *spill_report_new(const Allocation *allocation)
{
    SpillReport *report = NEW(SpillReport);
    report->name = allocation->fn->name;
    const Module *module = allocation->setup.build->module;
    report->source_name = module_source_name(module, allocation->setup.function);
    report->is_unused_copy = module_is_unused_copy(module, allocation->setup.function);
    report->allocation = allocation;
    report->resources = allocation_resources(allocation);
    report->place = function_place(allocation->fn);
    if (trace_ran_out(allocation->trace)) {
        write_summary(report);
        return report;
    }
    take_input(report);
    report->accesses = spill_accesses_find(&report->arena, allocation->fn, report->input);
    if (report->input) {
        find_squeezes(report);
        find_blames(report);
    }
    write_summary(report);
    if (report->input)
        find_causes(report);
    find_other_limits(report);
    find_suggestions(report);
    return report;
}

void spill_report_free(SpillReport *report)
{
    if (!report)
        return;
    values_free(report->values);
    function_free(report->input);
    source_files_free(&report->files);
    arena_free(&report->arena);
    free(report);
}
