#include "cli/cli.h"
#include "replay/source.h"
#include "trace/explain.h"

/* The register may be one that allocation makes, so it can only be looked for afterwards. */
static Status tell_story(const Visit *visit)
{
    const Allocation *allocation = visit->allocation;
    if (!visit_run(visit, KEEP_INPUT))
        return STATUS_BAD;
    Reg reg = function_find_vreg(allocation->fn, visit->options->operands.items[1]);
    if (reg == REG_NONE)
        return STATUS_DONE;
    bool *found = visit->context;
    text_add(visit->out, *found ? "\n" : "");
    add_function_heading(visit->out, allocation);
    SourceFiles files = {0};
    source_describe_register(visit->out, &files, allocation, reg);
    source_files_free(&files);
    text_add(visit->out, vec_last(*visit->out) == '\n' ? "" : "\n");
    explain_register(visit->out, allocation->trace, reg);
    output_prose(visit->out);
    *found = true;
    return STATUS_DONE;
}

static Status run(const Options *options)
{
    const char *path = options->operands.items[0] ? options->operands.items[0] : "the compile";
    bool found = false;
    Status status = visit_input(options, tell_story, &found);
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
