/* From a path to its functions, for the batch commands. */
#include "base/memory.h"
#include "check/snapshots.h"
#include "cli/cli.h"

enum {
    MOST_NAMES_OFFERED = 40
};

Module *open_module(const Options *options, const char *path)
{
    Diag diag = {0};
    Module *module = module_open(path, &options->load, &diag);
    report_diagnostics(&diag);
    return module;
}

FunctionRange select_functions(const Options *options, const Module *module)
{
    const char *name = options->given[OPTION_FUNCTION];
    uint32_t count = module_function_count(module);
    if (!name)
        return (FunctionRange){0, count};
    int32_t index = module_find_function(module, name);
    if (index >= 0)
        return (FunctionRange){(uint32_t)index, (uint32_t)index + 1};

    Text choices = {0};
    for (uint32_t i = 0; i < MIN(count, MOST_NAMES_OFFERED); i++)
        add_choice(&choices, module_function_name(module, i));
    if (count > MOST_NAMES_OFFERED)
        text_format(&choices, " and %u more", count - MOST_NAMES_OFFERED);
    report_choices(&choices, "%s has no function '%s'", module_source(module)->name, name);
    return (FunctionRange){0};
}

Function *load_for_allocation(const Module *module, uint32_t index, Diag *diag)
{
    if (module_kind(module) != INPUT_DUMP)
        return module_load(module, index, diag);
    uint32_t first = allocation_span(module, index).first;
    uint32_t chosen = first ? first - 1 : 0;
    const Snapshot *snapshot = module_snapshot(module, index, chosen);
    diag_report(diag, SEVERITY_NOTE, (Location){module_source(module), snapshot->line, 0},
                "using @%s as it is %s %s; a dump lacks machineFunctionInfo, so MIR from "
                "llc -stop-before=greedy replays more faithfully",
                module_function_name(module, index), snapshot->before ? "before" : "after",
                snapshot->pass);
    return module_load_snapshot(module, index, chosen, diag);
}

Status visit_functions(const Options *options, const Module *module, Visitor visitor, void *context)
{
    FunctionRange range = select_functions(options, module);
    Status status = range.first < range.end ? STATUS_DONE : STATUS_BAD;
    Diag diag = {0};
    Text out = {0};
    Visit visit = {
        .options = options, .module = module, .diag = &diag, .out = &out, .context = context};
    for (visit.index = range.first; visit.index < range.end; visit.index++) {
        visit.fn = load_for_allocation(module, visit.index, &diag);
        report_diagnostics(&diag);
        Status result = STATUS_BAD;
        if (visit.fn) {
            result = visitor(&visit);
            output_text(&out);
            if (!report_diagnostics(&diag))
                result = STATUS_BAD;
            function_free(visit.fn);
        }
        status = MAX(status, result);
    }
    text_free(&out);
    return status;
}

Status visit_file(const Options *options, const char *path, Visitor visitor, void *context)
{
    Module *module = open_module(options, path);
    if (!module)
        return STATUS_BAD;
    Status status = visit_functions(options, module, visitor, context);
    module_free(module);
    return status;
}

AllocOptions alloc_options(const Options *options)
{
    return (AllocOptions){.rule = options->rule,
                          .keep_sgpr_slots = options->given[OPTION_KEEP_SGPR_SLOTS] != NULL};
}

Trace *visit_allocate(const Visit *visit)
{
    AllocOptions request = alloc_options(visit->options);
    Trace *trace = allocate(visit->fn, &request, visit->diag);
    if (!visit->diag->error_count)
        return trace;
    trace_free(trace);
    return NULL;
}
