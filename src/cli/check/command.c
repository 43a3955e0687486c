/* `regscope check`: opens the files a batch at a time, shares their functions out among the cores,
 * and writes the results in the order of the command line. */
#include "base/memory.h"
#include "base/parallel.h"
#include "cli/check/job.h"

enum {
    FILES_PER_THREAD = 16 /* in one batch, whose text is all in memory at once */
};

typedef struct {
    const char *path;
    Ways *ways;
    Diag diag;
    uint32_t end_target;
} File;

/* One way to build a file. */
typedef struct {
    const File *file;
    uint32_t way;
    Build *build;
    Diag diag;
    uint32_t first_job, end_job;
} Target;

/* What was checked, and of how many functions. */
typedef struct {
    const char *words;
    uint32_t functions;
} Scope;

typedef struct {
    const Options *options;
    CompileOptions compile;
    unsigned threads;
    Build *before;
    VEC(File) files;
    VEC(Target) targets;
    VEC(Job) jobs;

    Arena arena;
    Status status;
    uint32_t functions, errors, warnings, only_replayed;
    bool function_found;
    VEC(Scope) scopes;
    const char *rule; /* of the first function */
    json_t *json_functions;
} Session;

static void plan_file_task(void *context, uint32_t index)
{
    const Session *session = context;
    File *file = &session->files.items[index];
    file->ways = find_ways(session->options, &session->compile, file->path, &file->diag);
}

static void build_task(void *context, uint32_t index)
{
    const Session *session = context;
    Target *target = &session->targets.items[index];
    const Build *build = target->build = build_open(target->file->ways, target->way, &target->diag);
    if (build && session->before && module_kind(build->module) != INPUT_MIR &&
        module_kind(build->module) != INPUT_DUMP)
        diag_report(&target->diag, SEVERITY_NOTE,
                    (Location){.source = &(Source){.name = build->name}},
                    "--input applies only to MIR, so it is not used for this file");
}

static void job_task(void *context, uint32_t index)
{
    const Session *session = context;
    job_run(&session->jobs.items[index]);
}

/* Among several files, the one function that --function names need not be in each. */
static Span functions_to_check(Session *session, const Build *build, bool only_file)
{
    const char *name = session->options->given[OPTION_FUNCTION];
    if (name && !only_file && module_find_function(build->module, name) < 0)
        return (Span){0};
    Span functions = select_functions(session->options, build);
    if (functions.first == functions.end)
        session->status = STATUS_BAD;
    return functions;
}

static void add_jobs(Session *session, Target *target, bool only_file)
{
    const Build *build = target->build;
    Span functions = build ? functions_to_check(session, build, only_file) : (Span){0};
    target->first_job = session->jobs.count;
    for (uint32_t index = functions.first; index < functions.end; index++) {
        Setup setup = setup_from_options(session->options, build, session->before);
        vec_push(session->jobs, (Job){.options = session->options,
                                      .path = target->file->path ? target->file->path : build->name,
                                      .setup = setup_for_function(setup, index)});
    }
    target->end_job = session->jobs.count;
    session->function_found |= functions.first < functions.end;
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
    Status status = !report_diagnostics(&job->diag) ? STATUS_BAD
                    : job->errors                   ? STATUS_FOUND
                                                    : STATUS_DONE;
    output_text(&job->out);
    if (job->json)
        json_array_append_new(session->json_functions, job->json);
    if (job->scope.count && (status != STATUS_BAD || job->errors || job->warnings)) {
        count_scope(session, text_string(&job->scope));
        session->functions++;
    }
    if (!session->rule)
        session->rule = arena_text(&session->arena, prologue_rule_name(job->setup.rule));
    session->status = MAX(session->status, status);
    session->errors += job->errors;
    session->warnings += job->warnings;
    session->only_replayed += job->only_replayed;
    text_free(&job->out);
    text_free(&job->scope);
}

static void finish_target(Session *session, Target *target)
{
    if (!report_diagnostics(&target->diag))
        session->status = STATUS_BAD;
    uint32_t errors = session->errors;
    uint32_t only_replayed = session->only_replayed;
    for (uint32_t i = target->first_job; i < target->end_job; i++)
        finish_job(session, &session->jobs.items[i]);
    /* A compile that did not finish never passes. An error that is found may be why it did not. */
    const Compile *compile = target->build ? target->build->compile : NULL;
    bool unfinished =
        session->only_replayed > only_replayed || (compile && compile->ending == COMPILE_CRASHED);
    if (unfinished && session->errors == errors)
        session->status = STATUS_BAD;
    build_free(target->build);
}

static void check_batch(Session *session, const Words *paths, uint32_t first, uint32_t end)
{
    session->files.count = session->targets.count = session->jobs.count = 0;
    for (uint32_t i = first; i < end; i++)
        vec_push(session->files, (File){.path = paths->items[i]});
    parallel_for(session->files.count, session->threads, plan_file_task, session);
    FOR_EACH (file, session->files) {
        Span chosen = select_ways(session->options, file->ways, &file->diag);
        for (uint32_t way = chosen.first; way < chosen.end; way++)
            vec_push(session->targets, (Target){.file = file, .way = way});
        file->end_target = session->targets.count;
    }
    parallel_for(session->targets.count, session->threads, build_task, session);
    FOR_EACH (target, session->targets)
        add_jobs(session, target, paths->count == 1 && session->targets.count == 1);
    parallel_for(session->jobs.count, session->threads, job_task, session);
    uint32_t finished = 0;
    FOR_EACH (file, session->files) {
        if (!report_diagnostics(&file->diag))
            session->status = STATUS_BAD;
        while (finished < file->end_target)
            finish_target(session, &session->targets.items[finished++]);
        ways_free(file->ways);
    }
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

static void write_summary(const Session *session)
{
    if (session->options->format == FORMAT_JSON) {
        json_t *document = json_document(session->options);
        json_object_set_new(document, "rule", json_text(session->rule ? session->rule : "llvm22"));
        json_object_set_new(document, "errors", json_integer(session->errors));
        json_object_set_new(document, "warnings", json_integer(session->warnings));
        json_object_set(document, "functions", session->json_functions);
        output_json(document);
        return;
    }
    if (!session->functions)
        return;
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
    text_add(&line, "\n");
    output_text(&line);
    text_free(&line);
}

static Status run(const Options *options)
{
    Session session = {.options = options,
                       .compile = options->compile,
                       .threads = options->jobs ? options->jobs : parallel_core_count()};
    Diag diag = {0};
    open_before(options, &session.compile, &session.before, &diag);
    if (!report_diagnostics(&diag)) {
        build_free(session.before);
        return STATUS_BAD;
    }
    Words paths = {0};
    if (!expand_folders(&session.arena, &options->operands, &paths))
        session.status = STATUS_BAD;
    if (options->rule)
        session.rule = prologue_rule_name(options->rule);
    session.json_functions = json_array();
    json_object_seed(0); /* before any thread makes an object */

    uint32_t batch = FILES_PER_THREAD * session.threads;
    for (uint32_t first = 0; first < paths.count; first += batch)
        check_batch(&session, &paths, first, MIN(first + batch, paths.count));
    if (!session.function_found && session.status != STATUS_BAD) {
        if (options->given[OPTION_FUNCTION])
            report_error("none of the files has a function '%s'", options->given[OPTION_FUNCTION]);
        else
            report_error("every file was left out, so nothing was checked");
        session.status = STATUS_BAD;
    }
    write_summary(&session);

    json_decref(session.json_functions);
    vec_free(session.files);
    vec_free(session.jobs);
    vec_free(session.targets);
    arena_free(&session.arena);
    build_free(session.before);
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
        "files under it. The exit status is 1 if an error is found.\n",
    .example = "regscope check after.mir --input=before.mir",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .formats = ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_JSON),
    .options = ONE_OF(OPTION_INPUT) | ONE_OF(OPTION_JOBS),
    .run = run,
};
