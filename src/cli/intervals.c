#include "analysis/analyse.h"
#include "cli/cli.h"
#include "mir/range_print.h"

static Status print_intervals(const Visit *visit)
{
    Function *fn = visit->allocation->fn;
    visit_note_origin(visit);
    function_analyse(fn);
    text_add(visit->out, "function ");
    add_name(visit->out, fn->name);
    text_add(visit->out, "\n");
    for (uint32_t number = 0; number < fn->vregs.count; number++) {
        const Interval *interval = fn->vregs.items[number]->interval;
        if (!interval)
            continue;
        text_format(visit->out, "%%%u ", number);
        interval_print(visit->out, interval);
        text_add(visit->out, "\n");
    }
    return STATUS_DONE;
}

static Status run(const Options *options)
{
    return visit_input(options, print_intervals, NULL);
}

const Command intervals_command = {
    .name = "intervals",
    .operands = "FILE",
    .summary = "Print the live intervals, as llc spells them",
    .details = "Registers have LLVM's numbers, which may differ from those in the file.\n",
    .example = "regscope intervals --function=main kernel.mir",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
