/* --max-spills, --max-scratch and --min-occupancy. A limit that cannot be judged never passes. */
#include "cli/check/job.h"

bool has_limits(const Options *options)
{
    return options->given[OPTION_MAX_SPILLS] || options->given[OPTION_MAX_SCRATCH] ||
           options->given[OPTION_MIN_OCCUPANCY];
}

/* Whether the option is given and its figure is known. */
static bool can_judge(Job *job, const Allocation *allocation, OptionId id, uint32_t figure)
{
    if (job->options->given[id] && figure == FIGURE_UNKNOWN)
        diag_report(&job->trial->diag, SEVERITY_ERROR,
                    (Location){.source = &(Source){.name = job->setup.build->name}},
                    "--%s cannot be judged for @%s, since this input does not give the figure",
                    option_table[id].name, allocation->fn->name);
    return job->options->given[id] && figure != FIGURE_UNKNOWN;
}

static void report_excess(Job *job, const Allocation *allocation, Text *summary, const char *story)
{
    job_report_finding(job, allocation,
                       &(Finding){.severity = SEVERITY_ERROR,
                                  .kind = FINDING_OVER_LIMIT,
                                  .summary = text_string(summary),
                                  .story = story});
    text_free(summary);
}

static void judge_occupancy(Job *job, const Allocation *allocation, const Resources *resources)
{
    if (!convention_is_entry(allocation->fn->attributes.convention) &&
        resources->occupancy == FIGURE_UNKNOWN)
        return;
    job->has_occupancy = true;
    if (!can_judge(job, allocation, OPTION_MIN_OCCUPANCY, resources->occupancy))
        return;
    if (resources->occupancy < job->options->min_occupancy) {
        Text summary = {0};
        text_format(&summary,
                    "its occupancy is under --min-occupancy=%u: ", job->options->min_occupancy);
        resources_describe_occupancy(&summary, allocation->fn, resources);
        report_excess(job, allocation, &summary, "");
    } else if (resources->occupancy_at_most) {
        can_judge(job, allocation, OPTION_MIN_OCCUPANCY, FIGURE_UNKNOWN);
    }
}

void job_judge_limits(Job *job, const Allocation *allocation)
{
    static const char advice[] = "`regscope spills` says what spills, and why.";
    const Options *options = job->options;
    Resources r = allocation_resources(allocation);
    Text summary = {0};
    uint32_t spills = r.vgpr_spills == FIGURE_UNKNOWN || r.sgpr_spills == FIGURE_UNKNOWN
                          ? FIGURE_UNKNOWN
                          : r.vgpr_spills + r.sgpr_spills;
    if (job->json)
        json_add_resources(job->json, allocation);
    if (module_is_unused_copy(allocation->setup.build->module, allocation->setup.function) &&
        !options->given[OPTION_FUNCTION])
        return;
    if (can_judge(job, allocation, OPTION_MAX_SPILLS, spills) && spills > options->max_spills) {
        text_format(&summary, "it has %u spill%s (%u VGPR, %u SGPR), over --max-spills=%u", spills,
                    plural(spills), r.vgpr_spills, r.sgpr_spills, options->max_spills);
        report_excess(job, allocation, &summary, advice);
    }
    if (can_judge(job, allocation, OPTION_MAX_SCRATCH, r.scratch_bytes) &&
        r.scratch_bytes > options->max_scratch) {
        text_format(&summary, "it takes %u bytes of scratch memory, over --max-scratch=%u",
                    r.scratch_bytes, options->max_scratch);
        report_excess(job, allocation, &summary, spills ? advice : "");
    }
    judge_occupancy(job, allocation, &r);
}
