#include "cli/cli.h"
#include "mir/print/print.h"
#include "trace/explain.h"

#include <unistd.h>

static void report_failure(const Function *fn, Trace *trace)
{
    StepId step = trace->failures.items[0];
    trace_seek(trace, step);
    Text reasons = {0};
    explain_step(&reasons, trace);

    Diag diag = {0};
    Location where = {.source = fn->where.source};
    diag_report(&diag, SEVERITY_ERROR, where, "@%s ran out of registers at step %u", fn->name,
                step);
    char *rest = reasons.items;
    for (const char *line; (line = next_line(&rest));)
        diag_report(&diag, SEVERITY_NOTE, where, "%s", line);
    report_diagnostics(&diag);
    text_free(&reasons);
}

static Status allocate_function(const Visit *visit)
{
    Trace *trace = visit_allocate(visit);
    if (!trace)
        return STATUS_BAD;
    Text *mir = visit->context;
    if (!mir->count)
        print_module_header(mir, visit->module);
    print_function(mir, visit->fn);
    Status status = trace->failures.count ? STATUS_FOUND : STATUS_DONE;
    if (status == STATUS_FOUND)
        report_failure(visit->fn, trace);
    trace_free(trace);
    return status;
}

static Status deliver(Text *mir, const char *path, Status status)
{
    if (!path || strcmp(path, "-") == 0) {
        (isatty(STDOUT_FILENO) ? output_text : output_raw)(mir);
        return status;
    }
    /* The file would lack a function, and it may be the input itself. */
    if (status == STATUS_BAD) {
        report_note("%s was not written", path);
        return status;
    }
    return replace_file(path, mir) ? status : STATUS_BAD;
}

static Status run(const Options *options)
{
    const char *path = options->operands.items[0];
    Module *module = open_module(options, path);
    if (!module)
        return STATUS_BAD;
    Status status = STATUS_BAD;
    if (module_kind(module) == INPUT_MIR || module_kind(module) == INPUT_IR) {
        Text mir = {0};
        status = visit_functions(options, module, allocate_function, &mir);
        status = deliver(&mir, options->given[OPTION_OUTPUT], status);
        text_free(&mir);
    } else {
        report_error("%s is %s, which holds too little to make a MIR file of", path,
                     module_kind(module) == INPUT_DUMP ? "a dump" : "assembly");
        report_note("make the input with llc -stop-before=greedy");
    }
    module_free(module);
    return status;
}

const Command alloc_command = {
    .name = "alloc",
    .operands = "FILE",
    .summary = "Write the allocated MIR",
    .details = "llc -start-after=virtregrewriter,2 can go on from it. The exit status is 1 if\n"
               "the registers ran out. -o replaces its file only when the new one is whole.\n",
    .example = "regscope alloc kernel.mir -o allocated.mir",
    .min_operands = 1,
    .max_operands = 1,
    .options = ONE_OF(OPTION_OUTPUT),
    .run = run,
};
