/* `regscope check`: surveys the inputs, and writes each function's findings and then the totals. */
#include "base/memory.h"
#include "cli/check/sarif.h"
#include "cli/check/sweep.h"

/* What was checked, and of how many functions. */
typedef struct {
    const char *words;
    uint32_t functions;
} Scope;

typedef struct {
    const Options *options;
    Survey survey;

    Arena arena;
    Status status;
    uint32_t functions, errors, warnings, only_replayed;
    bool has_unread; /* some function, file or code object */
    bool function_found, has_occupancy;
    SweepReport sweep;
    VEC(Scope) scopes;
    const char *rule; /* of the first function */
    json_t *json_functions;
} Session;

static void check_trial(void *context, Trial *trial)
{
    const Session *session = context;
    Job *job = trial->result = NEW(Job);
    *job = (Job){.options = session->options,
                 .path = trial_path(trial, 0),
                 .setup = trial->setups[0],
                 .trial = trial};
    job_run(job);
}

static void count_scope(Session *session, const char *words)
{
    FOR_EACH (scope, session->scopes) {
        if (strcmp(scope->words, words) == 0) {
            scope->functions++;
            return;
        }
    }
    const char *kept = arena_text(&session->arena, words);
    vec_push_in(&session->arena, session->scopes, (Scope){kept, 1});
}

static void finish_job(Session *session, Job *job)
{
    Status status = !report_diagnostics(&job->trial->diag) ? STATUS_BAD
                    : job->errors                          ? STATUS_FOUND
                                                           : STATUS_DONE;
    output_text(&job->out);
    if (session->survey.sweeps)
        sweep_take_job(&session->sweep, job);
    json_array_append(session->json_functions, job->json);
    if (job->scope.count && (status != STATUS_BAD || job->errors || job->warnings)) {
        count_scope(session, text_string(&job->scope));
        session->functions++;
    }
    if (!session->rule)
        session->rule = arena_text(&session->arena, prologue_rule_name(job->setup.rule));
    session->status = MAX(session->status, status);
    session->has_unread |= status == STATUS_BAD;
    session->errors += job->errors;
    session->warnings += job->warnings;
    session->only_replayed += job->only_replayed;
    session->has_occupancy |= job->has_occupancy;
    job_free(job);
}

/* What a compiler or a reader says of a budget that nobody asked for is only noise. */
static void report_sweep(Session *session, const Subject *subject)
{
    sweep_take_subject(&session->sweep, subject);
    FOR_EACH (trial, subject->trials) {
        Job *job = trial->result;
        if (sweep_take_job(&session->sweep, job))
            json_array_append(session->json_functions, job->json);
        job_free(job);
    }
}

static void report_subject(void *context, Subject *subject)
{
    Session *session = context;
    const Build *build = subject->builds[0];
    if (subject->is_swept) {
        report_sweep(session, subject);
        return;
    }
    if (build && session->survey.wanted[0].before && module_kind(build->module) != INPUT_MIR &&
        module_kind(build->module) != INPUT_DUMP)
        diag_report(&subject->diags[0], SEVERITY_NOTE,
                    (Location){.source = &(Source){.name = build->name}},
                    "--input applies only to MIR, so it is not used for this file");
    if (!report_diagnostics(&subject->diags[0]) ||
        !report_missing_function(session->options, &session->survey, subject))
        session->status = STATUS_BAD;
    session->has_unread |= !build;
    uint32_t errors = session->errors;
    uint32_t only_replayed = session->only_replayed;
    FOR_EACH (trial, subject->trials)
        finish_job(session, trial->result);
    session->function_found |= subject->trials.count > 0;
    /* A compile that did not finish never passes. An error that is found may be why it did not. */
    const Compile *compile = build ? build->compile : NULL;
    bool unfinished =
        session->only_replayed > only_replayed || (compile && compile->ending == COMPILE_CRASHED);
    if (unfinished && session->errors == errors)
        session->status = STATUS_BAD;
}

static void write_scopes(const Session *session)
{
    Text out = {0};
    FOR_EACH (scope, session->scopes) {
        if (session->scopes.count > 1)
            text_format(&out, "%u function%s: ", scope->functions, plural(scope->functions));
        text_format(&out, "%s\n", scope->words);
    }
    output_prose(&out);
    text_free(&out);
}

static void write_summary(Session *session)
{
    if (session->options->format == FORMAT_SARIF) {
        output_json(sarif_document(session->json_functions,
                                   session->status != STATUS_BAD && !session->sweep.crashes));
        return;
    }
    if (session->options->format == FORMAT_JSON) {
        json_t *document = json_document(session->options);
        json_object_set_new(document, "rule", json_text(session->rule ? session->rule : "llvm22"));
        json_object_set_new(document, "errors", json_integer(session->errors));
        json_object_set_new(document, "warnings", json_integer(session->warnings));
        if (session->survey.sweeps)
            sweep_add_json(&session->sweep, session->options, document);
        json_object_set(document, "functions", session->json_functions);
        output_json(document);
        return;
    }
    if (!session->functions)
        return;
    if (session->survey.sweeps)
        sweep_write(&session->sweep, session->options);
    write_scopes(session);
    Text line = {0};
    if (session->errors)
        text_format(&line, "%u error%s", session->errors, plural(session->errors));
    if (session->warnings)
        text_format(&line, "%s%u warning%s", line.count ? " and " : "", session->warnings,
                    plural(session->warnings));
    const char *none = session->only_replayed ? "nothing found" : "no findings";
    text_format(&line, "%s in %u function%s", line.count ? "" : none, session->functions,
                plural(session->functions));
    if (session->only_replayed)
        text_format(&line, ", but for %u only the replay could be checked, not the compiler's code",
                    session->only_replayed);
    if (session->has_unread)
        text_add(&line, "; the rest could not be checked");
    text_add(&line, "\n");
    output_text(&line);
    text_free(&line);
}

static void check_inputs(Session *session)
{
    const Options *options = session->options;
    Survey *survey = &session->survey;
    Diag diag = {0};
    FOR_EACH (operand, options->operands)
        survey_add_input(survey, *operand, &diag);
    if (!report_diagnostics(&diag))
        session->status = STATUS_BAD;
    survey->work = check_trial;
    survey->report = report_subject;
    survey->context = session;
    json_object_seed(0); /* before any thread makes an object */
    survey_run(survey);
    if (!session->function_found && session->status != STATUS_BAD) {
        report_nothing_done(options, "checked");
        session->status = STATUS_BAD;
    }
    if (options->given[OPTION_MIN_OCCUPANCY] && !session->has_occupancy && !session->status) {
        report_error("--min-occupancy cannot be judged, since none of the functions is a kernel");
        session->status = STATUS_BAD;
    }
    session->errors += session->sweep.errors;
    session->status = MAX(session->status, session->sweep.errors ? STATUS_FOUND : STATUS_DONE);
}

static Status run(const Options *options)
{
    Session session = {.options = options,
                       .survey = survey_from_options(options),
                       .rule = options->rule ? prologue_rule_name(options->rule) : NULL,
                       .json_functions = json_array()};
    Build *before = NULL;
    Diag diag = {0};
    open_before(options, &session.survey.compile[0], &before, &diag);
    session.survey.wanted[0].before = before;
    session.survey.run = before ? 0 : options->run; /* --run has chosen the way of --input */
    if (report_diagnostics(&diag)) {
        check_inputs(&session);
        write_summary(&session);
    } else {
        session.status = STATUS_BAD;
    }
    json_decref(session.json_functions);
    groups_free(&session.sweep.groups);
    arena_free(&session.survey.arena);
    arena_free(&session.arena);
    build_free(before);
    return session.status;
}

const Command check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "Find spills, copies and values that allocation got wrong",
    .details =
        "For IR, source and commands, and for MIR with --llc, the compiler's own code is\n"
        "judged, for every RUN line or processor. Other unallocated MIR is replayed.\n"
        "Allocated MIR, assembly and -print-after dumps are judged as they are; --input adds\n"
        "the checks that need the code from before. A folder stands for the .mir and .ll\n"
        "files under it. The exit status is 1 if an error is found, or a limit is passed.\n",
    .example = "regscope check after.mir --input=before.mir",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .formats = ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_JSON) | ONE_OF(FORMAT_SARIF),
    .options = ONE_OF(OPTION_INPUT) | ONE_OF(OPTION_JOBS) | ONE_OF(OPTION_SWEEP) |
               ONE_OF(OPTION_DETAILS) | ONE_OF(OPTION_MAX_SPILLS) | ONE_OF(OPTION_MAX_SCRATCH) |
               ONE_OF(OPTION_MIN_OCCUPANCY),
    .run = run,
};
