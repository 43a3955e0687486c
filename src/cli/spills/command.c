#include "cli/spills/spills.h"
#include "spills/remarks.h"

enum {
    MOST_MEASURED = 4 /* functions, since each compiles the whole file again a few times */
};

/* The order in which the reports are written. */
typedef enum {
    RANK_SPILLING,
    RANK_KERNEL,
    RANK_OTHER,
    RANK_UNUSED,
    RANK_COUNT
} Rank;

typedef struct {
    const Options *options;
    json_t *functions; /* NULL unless the format is JSON */
    Text by_rank[RANK_COUNT];
    uint32_t measured;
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

static Rank rank_of(const SpillReport *report)
{
    if (report->is_unused_copy)
        return RANK_UNUSED;
    bool only_saves = report->causes.count && report->causes.items[0].kind == CAUSE_CALLEE_SAVED;
    if (resources_have_spills(&report->resources) && !only_saves)
        return RANK_SPILLING;
    return report->resources.occupancy != FIGURE_UNKNOWN ? RANK_KERNEL : RANK_OTHER;
}

static void add_report(Reports *reports, const SpillReport *report)
{
    if (reports->functions) {
        json_array_append_new(reports->functions, spill_report_json(report));
        return;
    }
    Text *out = &reports->by_rank[rank_of(report)];
    text_add(out, out->count ? "\n" : "");
    bool is_brief = report->is_unused_copy && !reports->options->given[OPTION_FUNCTION];
    (is_brief ? write_spill_heading : write_spill_report)(out, report, reports->options->format);
}

static void output_reports(Reports *reports, const char *name)
{
    if (reports->functions)
        output_functions(reports->options, name, reports->functions);
    Text all = {0};
    for (Text *text = reports->by_rank; text < reports->by_rank + RANK_COUNT; text++) {
        text_add(&all, all.count && text->count ? "\n" : "");
        text_add(&all, text_string(text));
        text_free(text);
    }
    output_text(&all);
    text_free(&all);
}

static Reports start_reports(const Options *options)
{
    return (Reports){.options = options,
                     .functions = options->format == FORMAT_JSON ? json_array() : NULL};
}

static Status report_on_function(const Visit *visit)
{
    Allocation *allocation = visit->allocation;
    if (!visit_run(visit, KEEP_INPUT))
        return STATUS_BAD;
    allocation_analyse(allocation);
    SpillReport *report = spill_report_new(allocation);
    measure(visit->context, report);
    add_report(visit->context, report);
    spill_report_free(report);
    return report_outcome(allocation);
}

static Status report_on_remarks(const Options *options, const Ways *ways, Diag *diag)
{
    Source text = {ways->name, ways->text.items, ways->text.count};
    SpillReports list = remarks_explain(&text, &options->compile.load, diag);
    const char *only = options->given[OPTION_FUNCTION];
    Reports reports = start_reports(options);
    uint32_t count = 0;
    FOR_EACH (report, list) {
        if (!only || strcmp((*report)->name, only + (*only == '@')) == 0) {
            add_report(&reports, *report);
            count++;
        }
        spill_report_free(*report);
    }
    if (list.count && !count)
        diag_report(diag, SEVERITY_ERROR, (Location){.source = &text}, "there is no function '%s'",
                    only);
    vec_free(list);
    output_reports(&reports, ways->name);
    return report_diagnostics(diag) ? STATUS_DONE : STATUS_BAD;
}

static Status run(const Options *options)
{
    Diag diag = {0};
    Ways *ways = ways_find(options->operands.items[0], &options->compile, &diag);
    if (ways && ways->kind == INPUT_REMARKS) {
        Status status = report_on_remarks(options, ways, &diag);
        ways_free(ways);
        return status;
    }
    Build *build = build_open_chosen(ways, options->run, &diag);
    bool good = report_diagnostics(&diag);
    if (!build)
        return STATUS_BAD;
    Reports reports = start_reports(options);
    Status status = visit_build(options, build, report_on_function, &reports);
    output_reports(&reports, build->name);
    build_free(build);
    return good ? status : STATUS_BAD;
}

const Command spills_command = {
    .name = "spills",
    .operands = "FILE",
    .summary = "Say what spills, where in the source, why, and what to try",
    .details = "It also says what limits the occupancy. A suggestion that is an attribute or a\n"
               "flag is tried, by compiling again. FILE may also be the remarks of\n"
               "-Rpass-analysis=kernel-resource-usage.\n",
    .example = "regscope spills -- hipcc -O3 --offload-arch=gfx90a -c kernel.hip",
    .min_operands = 1,
    .max_operands = 1,
    .formats = ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_JSON) | ONE_OF(FORMAT_MARKDOWN),
    .takes_code_as_it_is = true,
    .run = run,
};
