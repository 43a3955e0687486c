#include "reduce/reduce.h"

#include "base/memory.h"
#include "cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct {
    const Options *options;
    Survey survey;
    Lead *lead; /* the first of the highest rank */
    uint32_t functions, leads;
    bool had_error;
} Session;

static atomic_bool is_interrupted;

/* ---- Choosing what to keep ---- */

static void find_lead(void *context, Trial *trial)
{
    const Options *options = ((const Session *)context)->options;
    trial->result = lead_find(trial, options->contrast, options->given[OPTION_LLC] != NULL);
}

static void take_leads(void *context, Subject *subject)
{
    Session *session = context;
    for (unsigned side = 0; side < SIDES && !subject->is_swept; side++)
        session->had_error |= !report_diagnostics(&subject->diags[side]);
    if (!subject->is_swept)
        session->had_error |= !report_missing_function(session->options, &session->survey, subject);
    FOR_EACH (trial, subject->trials) {
        Lead *lead = trial->result;
        session->functions++;
        session->leads += lead && !subject->is_swept && !budget_is_swept(trial->budget);
        if (!budget_is_swept(trial->budget))
            session->had_error |= !report_diagnostics(&trial->diag);
        bool is_better = lead && (!session->lead || lead_rank(lead) > lead_rank(session->lead));
        lead_free(is_better ? session->lead : lead);
        session->lead = is_better ? lead : session->lead;
    }
}

static void report_no_lead(const Session *session)
{
    const Options *options = session->options;
    if (session->had_error)
        return;
    if (!session->functions) {
        report_nothing_done(options, "reduced");
        return;
    }
    report_error("there is nothing to keep: %s", options->contrast == CONTRAST_NONE
                                                     ? "no error was found"
                                                     : "the two make the same code");
    if (!options->given[OPTION_SWEEP])
        report_note("--sweep also looks under tighter budgets");
}

/* ---- Reducing ---- */

static void note_interrupt(int number)
{
    (void)number;
    is_interrupted = true;
}

/* A second signal ends the program as usual. */
static void catch_interrupts(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART | SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (signal(numbers[i], SIG_IGN) != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
}

static bool show_progress(void *context, const char *status)
{
    return progress_goes_on(context, status) && !is_interrupted;
}

static void write_summary(const Session *session, const Reduction *result, const char *path)
{
    Text out = {0};
    text_add(&out, result->was_interrupted ? "Interrupted. Kept " : "Kept ");
    lead_describe(&out, session->lead);
    text_format(&out, " in %u instruction%s and %u block%s, of %u and %u", result->instrs,
                plural(result->instrs), result->blocks, plural(result->blocks),
                result->instrs_before, result->blocks_before);
    if (path) {
        text_add(&out, ": ");
        add_name(&out, path);
        text_format(&out, "\n%s\nIt took %u replay%s and %u run%s of llc.\n",
                    text_string(&result->assurance), result->replays, plural(result->replays),
                    result->compiles, plural(result->compiles));
        output_prose(&out);
    } else {
        report_note("%s", text_string(&out));
    }
    text_free(&out);
    if (session->leads > 1)
        report_note("%u functions or RUN lines show something; --function and --run choose one",
                    session->leads);
}

static Status reduce_lead(Session *session, const char *path)
{
    Diag diag = {0};
    Reduction result = {0};
    catch_interrupts();
    Progress progress = {show_progress, &session->survey.progress};
    bool good = reduce(session->lead, session->survey.threads, &progress, &result, &diag);
    show_progress(progress.context, "");
    report_diagnostics(&diag);
    if (good && path)
        good = replace_file(path, &result.test);
    else if (good)
        (isatty(STDOUT_FILENO) ? output_text : output_raw)(&result.test);
    if (good)
        write_summary(session, &result, path);
    reduction_free(&result);
    return good ? STATUS_DONE : STATUS_BAD;
}

/* A reduction takes long, so a mistake in the path is told first. */
static bool can_write(const char *path)
{
    const char *slash = strrchr(path, '/');
    Text folder = {0};
    text_format(&folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    bool can = access(path, W_OK) == 0 || (errno == ENOENT && access(folder.items, W_OK) == 0);
    if (!can)
        report_error("cannot write %s: %s", path, strerror(errno));
    text_free(&folder);
    return can;
}

static Status run(const Options *options)
{
    const char *path = options->given[OPTION_OUTPUT];
    path = path && strcmp(path, "-") != 0 ? path : NULL;
    if (path && !can_write(path))
        return STATUS_BAD;
    Session session = {.options = options, .survey = survey_from_options(options)};
    session.survey.work = find_lead;
    session.survey.report = take_leads;
    session.survey.context = &session;
    Diag diag = {0};
    survey_add_input(&session.survey, options->operands.items[0], &diag);
    session.had_error = !report_diagnostics(&diag);
    survey_run(&session.survey);

    Status status = STATUS_BAD;
    if (session.lead)
        status = reduce_lead(&session, path);
    else
        report_no_lead(&session);
    lead_free(session.lead);
    arena_free(&session.survey.arena);
    return status;
}

const Command reduce_command = {
    .name = "reduce",
    .operands = "FILE",
    .summary = "Shrink a function that goes wrong to a small lit test",
    .details = "It keeps the first error that check finds, or a crash of llc. With --prologue or\n"
               "--llc twice, it keeps what differs between the two. It works on the replay, and\n"
               "with --llc has that compiler confirm the result. Ctrl-C writes the best so far.\n"
               "The exit status is 0 if a test was written.\n",
    .example = "regscope reduce kernel.mir --llc=llc-22 -o test.mir",
    .min_operands = 1,
    .max_operands = 1,
    .options = ONE_OF(OPTION_OUTPUT) | ONE_OF(OPTION_JOBS) | ONE_OF(OPTION_SWEEP),
    .may_compare = true,
    .run = run,
};
