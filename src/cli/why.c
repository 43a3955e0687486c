#include "cli/cli.h"
#include "trace/explain.h"

/* The register may be one that allocation makes, so it can only be looked for afterwards. */
static Status tell_story(const Visit *visit)
{
    Trace *trace = visit_allocate(visit);
    if (!trace)
        return STATUS_BAD;
    Reg reg = function_find_vreg(visit->fn, visit->options->operands.items[1]);
    if (reg != REG_NONE) {
        bool *found = visit->context;
        text_add(visit->out, *found ? "\n" : "");
        add_function_heading(visit->out, visit->fn);
        explain_register(visit->out, trace, reg);
        output_prose(visit->out);
        *found = true;
    }
    trace_free(trace);
    return STATUS_DONE;
}

static Status run(const Options *options)
{
    const char *path = options->operands.items[0];
    bool found = false;
    Status status = visit_file(options, path, tell_story, &found);
    if (found || status != STATUS_DONE)
        return status;
    const char *function = options->given[OPTION_FUNCTION];
    report_error("%s has no virtual register '%s'", function ? function : path,
                 options->operands.items[1]);
    return STATUS_BAD;
}

const Command why_command = {
    .name = "why",
    .operands = "FILE %N",
    .summary = "Tell one register's story",
    .details = "It runs from the register's first step to where each piece ended up, in every\n"
               "function that has a register of that name.\n",
    .example = "regscope why kernel.mir %12",
    .min_operands = 2,
    .max_operands = 2,
    .run = run,
};
