/* --format=html: chooses the page's steps, and prints it. */
#include "base/memory.h"
#include "cli/explore.h"
#include "views/explorer.h"

/* Around the present step, with more after it than before. */
static StepRange steps_that_fit(const Replay *replay)
{
    const Trace *trace = replay->trace;
    uint32_t count = MIN(html_step_limit(replay), trace->steps.count);
    StepId first = trace->position - MIN(trace->position, count / 4);
    first = MIN(first, trace->steps.count - count);
    if (count < trace->steps.count)
        report_note("@%s has %u steps and a page of it holds %u, so this one has steps %u to %u; "
                    "--steps chooses others",
                    replay->fn->name, trace->steps.count, count, first, first + count - 1);
    return (StepRange){first, first + count - 1};
}

static bool check_steps(const Replay *replay, StepRange steps)
{
    StepId last = trace_last_step(replay->trace);
    uint32_t limit = html_step_limit(replay);
    if (steps.first > last)
        report_error("the last step of @%s is %u, not %u", replay->fn->name, last, steps.first);
    else if (steps.last - steps.first >= limit)
        report_error("a page of @%s holds at most %u steps, as with --steps=%u-%u",
                     replay->fn->name, limit, steps.first, steps.first + limit - 1);
    return steps.first <= last && steps.last - steps.first < limit;
}

bool print_web_page(Explorer *ex, const Options *options)
{
    HtmlRequest request = explorer_html_request(ex);
    StepId last = trace_last_step(request.replay->trace);
    request.theme = options->given[OPTION_THEME] ? explorer_theme(ex) : NULL;
    request.steps = options->given[OPTION_STEPS]
                        ? (StepRange){options->first_step, MIN(options->last_step, last)}
                        : steps_that_fit(request.replay);
    if (!check_steps(request.replay, request.steps))
        return false;
    Text out = {0};
    html_export(&out, &request);
    output_raw(&out);
    text_free(&out);
    return true;
}
