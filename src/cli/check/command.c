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
    Module *module, *compiled;
    Diag diag, llc_diag;
    uint32_t first_job, end_job;
} File;

typedef struct {
    const Options *options;
    LoadOptions load;
    unsigned threads;
    Module *input;
    VEC(File) files;
    VEC(Job) jobs;

    Status status;
    uint32_t functions, errors, warnings;
    bool function_found;
    json_t *json_functions;
} Session;

static void note_unused_budget(File *file)
{
    const bool *given = module_options(file->module)->budget.given;
    if (given[BANK_SGPR] || given[BANK_VGPR] || given[BANK_AGPR])
        diag_report(&file->diag, SEVERITY_NOTE, (Location){.source = module_source(file->module)},
                    "llc does not see --vgprs, --sgprs or --agprs, and its code is what is judged; "
                    "use --stress-regalloc, or check the MIR from llc -stop-before=greedy");
}

static void open_file(void *context, uint32_t index)
{
    const Session *session = context;
    File *file = &session->files.items[index];
    file->module = module_open(file->path, &session->load, &file->diag);
    if (file->module && module_kind(file->module) == INPUT_IR) {
        file->compiled = module_allocated_by_llc(file->module, &file->llc_diag);
        note_unused_budget(file);
    }
    if (file->module && session->input && module_kind(file->module) != INPUT_MIR &&
        module_kind(file->module) != INPUT_DUMP)
        diag_report(&file->diag, SEVERITY_NOTE, (Location){.source = module_source(file->module)},
                    "--input applies only to MIR, so it is not used for this file");
}

static void run_job(void *context, uint32_t index)
{
    const Session *session = context;
    job_run(&session->jobs.items[index]);
}

/* Among several files, the one function that --function names need not be in each. */
static FunctionRange functions_to_check(Session *session, const Module *module, bool only_file)
{
    const char *name = session->options->given[OPTION_FUNCTION];
    if (name && !only_file && module_find_function(module, name) < 0)
        return (FunctionRange){0};
    FunctionRange range = select_functions(session->options, module);
    if (range.first == range.end)
        session->status = STATUS_BAD;
    return range;
}

static void add_jobs(Session *session, File *file, bool only_file)
{
    FunctionRange range = {0};
    if (file->module)
        range = functions_to_check(session, file->module, only_file);
    file->first_job = session->jobs.count;
    for (uint32_t index = range.first; index < range.end; index++)
        vec_push(session->jobs, (Job){.options = session->options,
                                      .path = file->path,
                                      .module = file->module,
                                      .input = session->input,
                                      .compiled = file->compiled,
                                      .index = index});
    file->end_job = session->jobs.count;
    session->function_found |= range.first < range.end;
}

static void finish_job(Session *session, Job *job)
{
    report_diagnostics(&job->diag);
    output_text(&job->out);
    text_free(&job->out);
    if (job->json)
        json_array_append_new(session->json_functions, job->json);
    session->status = MAX(session->status, job->status);
    session->functions += job->status != STATUS_BAD || job->errors || job->warnings;
    session->errors += job->errors;
    session->warnings += job->warnings;
}

static void finish_file(Session *session, File *file)
{
    if (!report_diagnostics(&file->diag))
        session->status = STATUS_BAD;
    bool llc_failed = !report_diagnostics(&file->llc_diag);
    uint32_t errors = session->errors;
    for (uint32_t i = file->first_job; i < file->end_job; i++)
        finish_job(session, &session->jobs.items[i]);
    /* llc fails when it runs out of registers. If the replay does too, that is the finding. */
    if (llc_failed && session->errors == errors)
        session->status = STATUS_BAD;
    if (file->compiled)
        module_free(file->compiled);
    if (file->module)
        module_free(file->module);
}

static void check_batch(Session *session, const Words *paths, uint32_t first, uint32_t end)
{
    session->files.count = session->jobs.count = 0;
    for (uint32_t i = first; i < end; i++)
        vec_push(session->files, (File){.path = paths->items[i]});
    parallel_for(session->files.count, session->threads, open_file, session);
    FOR_EACH (file, session->files)
        add_jobs(session, file, paths->count == 1);
    parallel_for(session->jobs.count, session->threads, run_job, session);
    FOR_EACH (file, session->files)
        finish_file(session, file);
}

static void write_summary(const Session *session)
{
    if (session->options->format == FORMAT_JSON) {
        json_t *document = json_document(session->options);
        json_object_set_new(document, "rule",
                            json_text(prologue_rule_name(session->options->rule)));
        json_object_set_new(document, "errors", json_integer(session->errors));
        json_object_set_new(document, "warnings", json_integer(session->warnings));
        json_object_set(document, "functions", session->json_functions);
        output_json(document);
        return;
    }
    if (!session->functions)
        return;
    Text line = {0};
    if (session->errors)
        text_format(&line, "%u error%s", session->errors, plural(session->errors));
    if (session->warnings)
        text_format(&line, "%s%u warning%s", line.count ? " and " : "", session->warnings,
                    plural(session->warnings));
    text_format(&line, "%s in %u function%s\n", line.count ? "" : "no findings", session->functions,
                plural(session->functions));
    output_text(&line);
    text_free(&line);
}

/* llc's output has no RUN line, so the input's says what both were compiled for. */
static bool open_input(Session *session)
{
    const char *path = session->options->given[OPTION_INPUT];
    session->input = path ? open_module(session->options, path) : NULL;
    if (session->input)
        session->load = *module_options(session->input);
    return !path || session->input;
}

static Status run(const Options *options)
{
    Session session = {.options = options,
                       .load = options->load,
                       .threads = options->jobs ? options->jobs : parallel_core_count()};
    if (!open_input(&session))
        return STATUS_BAD;
    Arena arena = {0};
    Words paths = {0};
    if (!expand_folders(&arena, &options->operands, &paths))
        session.status = STATUS_BAD;
    session.json_functions = json_array();
    json_object_seed(0); /* before any thread makes an object */

    uint32_t batch = FILES_PER_THREAD * session.threads;
    for (uint32_t first = 0; first < paths.count; first += batch)
        check_batch(&session, &paths, first, MIN(first + batch, paths.count));
    if (!session.function_found && session.status != STATUS_BAD) {
        report_error("none of the files has a function '%s'", options->given[OPTION_FUNCTION]);
        session.status = STATUS_BAD;
    }
    write_summary(&session);

    json_decref(session.json_functions);
    vec_free(session.files);
    vec_free(session.jobs);
    arena_free(&arena);
    if (session.input)
        module_free(session.input);
    return session.status;
}

const Command check_command = {
    .name = "check",
    .operands = "FILE...",
    .summary = "Find spills, copies and values that allocation got wrong",
    .details =
        "Unallocated MIR is allocated first. Allocated MIR, assembly and -print-after dumps\n"
        "are judged as they are; --input adds the checks that need the code from before.\n"
        "For .ll and .bc, what your llc makes of them is judged. A folder stands for the\n"
        ".mir files under it. The exit status is 1 if an error is found.\n",
    .example = "regscope check after.mir --input=before.mir",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .formats = ONE_OF(FORMAT_TEXT) | ONE_OF(FORMAT_JSON),
    .options = ONE_OF(OPTION_INPUT) | ONE_OF(OPTION_JOBS),
    .run = run,
};
