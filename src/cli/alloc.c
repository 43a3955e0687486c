#include "base/memory.h"
#include "cli/cli.h"
#include "mir/print/print.h"

#include <unistd.h>

static Status allocate_function(const Visit *visit)
{
    if (!visit_run(visit, 0))
        return STATUS_BAD;
    const Allocation *allocation = visit->allocation;
    Text *mir = visit->context;
    if (!mir->count)
        print_module_header(mir, allocation_module(allocation));
    print_function(mir, allocation->fn);
    visit_note_origin(visit);
    return report_outcome(allocation);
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
    Status status = STATUS_DONE;
    /* A log does not give the frame that a MIR file needs. */
    Options own = *options;
    own.compile.needs_no_log = true;
    Build *build = open_build(&own, &status);
    if (!build)
        return STATUS_BAD;
    InputKind kind = module_kind(build->module);
    if (kind == INPUT_MIR || kind == INPUT_IR) {
        Text mir = {0};
        Status result = visit_build(options, build, allocate_function, &mir);
        status = deliver(&mir, options->given[OPTION_OUTPUT], MAX(status, result));
        text_free(&mir);
    } else {
        report_error("%s is %s, which holds too little to make a MIR file of", build->name,
                     kind == INPUT_DUMP  ? "a dump"
                     : kind == INPUT_LOG ? "a debug log"
                                         : "assembly");
        report_note("make the input with llc -stop-before=greedy");
        status = STATUS_BAD;
    }
    build_free(build);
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
