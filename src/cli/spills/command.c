#include "cli/spills/spills.h"

enum {
    MOST_MEASURED = 4 /* functions, since each compiles the whole file again a few times */
};

typedef struct {
    json_t *functions; /* NULL unless the format is JSON */
    Text quiet;        /* the reports of functions that do not spill, which go last */
    uint32_t spilling, measured;
} Reports;

static void measure(Reports *reports, SpillReport *report)
{
    if (!spill_report_can_measure(report))
        return;
    if (reports->measured++ < MOST_MEASURED) {
        spill_report_measure(report);
        return;
    }
    FOR_EACH (suggestion, report->suggestions)
        if (suggestion->attribute.key)
            suggestion->outcome = "Not measured; --function=NAME measures it.";
}

static Status report_on(const Visit *visit)
{
    Reports *reports = visit->context;
    Allocation *allocation = visit->allocation;
    if (!visit_run(visit, KEEP_INPUT))
        return STATUS_BAD;
    allocation_analyse(allocation);
    SpillReport *report = spill_report_new(allocation);
    measure(reports, report);
    if (reports->functions) {
        json_array_append_new(reports->functions, spill_report_json(report));
    } else if (resources_have_spills(&report->resources)) {
        text_add(visit->out, reports->spilling++ ? "\n" : "");
        write_spill_report(visit->out, report, visit->options->format);
    } else {
        text_add(&reports->quiet, reports->quiet.count ? "\n" : "");
        write_spill_report(&reports->quiet, report, visit->options->format);
    }
    spill_report_free(report);
    return report_outcome(allocation);
}

static Status report_on_build(const Options *options, const Build *build, Reports *reports)
{
    Status status = visit_build(options, build, report_on, reports);
    Text gap = {0};
    text_add(&gap, reports->spilling && reports->quiet.count ? "\n" : "");
    output_text(&gap);
    output_text(&reports->quiet);
    text_free(&gap);
    text_free(&reports->quiet);
    return status;
}

static Status run(const Options *options)
{
    Status status = STATUS_DONE;
    Build *build = open_build(options, &status);
    if (!build)
        return STATUS_BAD;
    Reports reports = {.functions = options->format == FORMAT_JSON ? json_array() : NULL};
    Status result = report_on_build(options, build, &reports);
    if (reports.functions)
        output_functions(options, build->name, reports.functions);
    build_free(build);
    return result > status ? result : status;
}

const Command spills_command = {
    .name = "spills",
    .operands = "FILE",
    .summary = "Say what spills, where in the source, why, and what to try",
    .details = "It also says what limits the occupancy. A suggestion that is an attribute or a\n"
               "flag is tried, by compiling again.\n",
    .example = "regscope spills -- hipcc -O3 --offload-arch=gfx90a -c kernel.hip",
    .min_operands = 1,
    .max_operands = 1,
    .formats = ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_JSON) | ONE_OF(FORMAT_MARKDOWN),
    .takes_code_as_it_is = true,
    .run = run,
};
