/* From the command line to builds and their functions, for the batch commands. */
#include "base/memory.h"
#include "cli/cli.h"
#include "replay/origin.h"
#include "trace/explain.h"

enum {
    MOST_NAMES_OFFERED = 40
};

/* llc's output has no RUN line, so the input's says what both were compiled for. */
bool open_before(const Options *options, CompileOptions *compile, Build **before, Diag *diag)
{
    const char *path = options->given[OPTION_INPUT];
    *before = path ? build_open_chosen(ways_find(path, compile, diag), options->run, diag) : NULL;
    if (*before) {
        compile->load = *module_options((*before)->module);
        compile->load.ignores_run_lines = false;
        compile->llc = NULL;
    }
    return !path || *before;
}

Setup wanted_by_options(const Options *options)
{
    return (Setup){.budget = options->compile.load.budget,
                   .rule = options->rule,
                   .rule_argument = options->given[OPTION_PROLOGUE],
                   .keep_sgpr_slots = options->given[OPTION_KEEP_SGPR_SLOTS] != NULL};
}

Setup setup_from_options(const Options *options, const Build *build, const Build *before)
{
    Setup wanted = wanted_by_options(options);
    wanted.before = before;
    return setup_for_build(wanted, build);
}

Span select_functions(const Options *options, const Build *build)
{
    const Module *module = build->module;
    const char *name = options->given[OPTION_FUNCTION];
    uint32_t count = module_function_count(module);
    if (!name)
        return (Span){0, count};
    int32_t index = build_pick_function(build, &options->compile, name);
    if (index >= 0)
        return (Span){(uint32_t)index, (uint32_t)index + 1};

    Text choices = {0};
    for (uint32_t i = 0; i < MIN(count, MOST_NAMES_OFFERED); i++) {
        add_choice(&choices, module_function_name(module, i));
        if (module_source_name(module, i))
            text_format(&choices, " (%s)", module_source_name(module, i));
    }
    if (count > MOST_NAMES_OFFERED)
        text_format(&choices, " and %u more", count - MOST_NAMES_OFFERED);
    report_choices(&choices, "%s has no function '%s'", build->name, name);
    return (Span){0};
}

Build *open_build(const Options *options, Status *status)
{
    Diag diag = {0};
    Ways *ways = ways_find(options->operands.items[0], &options->compile, &diag);
    Build *build = build_open_chosen(ways, options->run, &diag);
    *status = report_diagnostics(&diag) ? STATUS_DONE : STATUS_BAD;
    return build;
}

Status visit_build(const Options *options, const Build *build, Visitor visitor, void *context)
{
    Span functions = select_functions(options, build);
    Status status = functions.first < functions.end ? STATUS_DONE : STATUS_BAD;
    Diag diag = {0};
    Text out = {0};
    Visit visit = {.options = options, .diag = &diag, .out = &out, .context = context};
    Setup wanted = setup_from_options(options, build, NULL);
    for (uint32_t index = functions.first; index < functions.end; index++) {
        Setup setup = setup_for_function(wanted, index);
        setup = options->command->takes_code_as_it_is ? setup_for_result(setup)
                                                      : setup_for_replay(setup, &diag);
        visit.allocation = allocation_load(&setup, &diag);
        bool good = report_diagnostics(&diag);
        Status result = visit.allocation ? visitor(&visit) : STATUS_BAD;
        output_text(&out);
        good &= report_diagnostics(&diag);
        allocation_free(visit.allocation);
        status = good ? MAX(status, result) : STATUS_BAD;
    }
    text_free(&out);
    return status;
}

Status visit_input(const Options *options, Visitor visitor, void *context)
{
    Status status = STATUS_DONE;
    Build *build = open_build(options, &status);
    Status result = build ? visit_build(options, build, visitor, context) : STATUS_BAD;
    build_free(build);
    return MAX(status, result);
}

bool visit_run(const Visit *visit, unsigned wishes)
{
    return allocation_run(visit->allocation, wishes, NULL, visit->diag);
}

void visit_note_origin(const Visit *visit)
{
    const Allocation *allocation = visit->allocation;
    const Build *build = allocation->setup.build;
    if (!build_has_compiler(build))
        return;
    Text text = {0};
    origin_describe(&text, allocation);
    diag_report(visit->diag, SEVERITY_NOTE, (Location){.source = &(Source){.name = build->name}},
                "@%s: %s", allocation->fn->name, text_string(&text));
    text_free(&text);
}

static void report_failure(const Allocation *allocation)
{
    Trace *trace = allocation->trace;
    StepId step = trace->failures.items[0];
    trace_seek(trace, step);
    Text reasons = {0};
    explain_step(&reasons, trace);

    Diag diag = {0};
    Location where = {.source = &(Source){.name = allocation->setup.build->name}};
    diag_report(&diag, SEVERITY_ERROR, where, "@%s ran out of registers at step %u",
                allocation->fn->name, step);
    char *rest = reasons.items;
    for (const char *line; (line = next_line(&rest));)
        diag_report(&diag, SEVERITY_NOTE, where, "%s", line);
    report_diagnostics(&diag);
    text_free(&reasons);
}

Status report_outcome(const Allocation *allocation)
{
    bool ran_out = allocation->trace && trace_ran_out(allocation->trace);
    if (ran_out)
        report_failure(allocation);
    if (ran_out || allocation->shortage)
        return STATUS_FOUND;
    return allocation->mishap ? STATUS_BAD : STATUS_DONE;
}
