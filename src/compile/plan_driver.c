/* Plans for a clang or hipcc command. With -### the driver lists its jobs and runs none. Those that
 * make AMDGPU code are then run by themselves, so nothing is linked, bundled or written. */
#include "compile/planning.h"

#include "base/memory.h"
#include "compile/messages.h"

typedef struct {
    Arena *arena;
    const CompileOptions *options;
    Plan model;
    bool defers_code; /* an AMDGPU job ends before the back end */
    Text cpus;        /* of the jobs that --mcpu rules out */
} Driver;

/* How many words a flag of a job takes if it chooses or names an output; else 0. */
static unsigned output_flag_length(const char *word)
{
    static const char *const with_values[] = {"-o",
                                              "-dependency-file",
                                              "-dependency-dot",
                                              "-MT",
                                              "-module-dependency-dir",
                                              "-header-include-file",
                                              "-serialize-diagnostic-file",
                                              "-diagnostic-log-file",
                                              "-opt-record-file",
                                              "-opt-record-passes",
                                              "-opt-record-format",
                                              "-split-dwarf-file",
                                              "-split-dwarf-output",
                                              "-stack-usage-file",
                                              "-index-store-path"};
    static const char *const prefixes[] = {
        "-emit-obj",    "-fcolor-diagnostics",   "-ftime-trace",         "-ftime-report",
        "-stats-file=", "-coverage-notes-file=", "-fthin-link-bitcode=", "-fno-verbose-asm",
        "-save-temps="};
    for (size_t i = 0; i < COUNT_OF(with_values); i++)
        if (strcmp(word, with_values[i]) == 0)
            return 2;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(word, prefixes[i]))
            return 1;
    return strcmp(word, "-S") == 0;
}

/* What follows the first `flag`; or NULL. */
static const char *value_of(const Words *job, const char *flag)
{
    for (uint32_t i = 0; i + 1 < job->count; i++)
        if (strcmp(job->items[i], flag) == 0)
            return job->items[i + 1];
    return NULL;
}

/* The last word with that start; or NULL. */
static const char *last_starting(const Words *job, const char *prefix)
{
    FOR_EACH_REVERSE (word, *job)
        if (starts_with(*word, prefix))
            return *word;
    return NULL;
}

static void copy_job(Arena *arena, Plan *plan, const Words *job)
{
    for (uint32_t i = 0; i < job->count; i++) {
        unsigned length = output_flag_length(job->items[i]);
        if (strcmp(job->items[i], "-mllvm") == 0 && i + 1 < job->count) {
            const char *flag = job->items[i + 1];
            unsigned own = disturbing_flag_length(job, i + 1);
            length = 2 * own;
            if (is_llvm_flag(flag, "stress-regalloc") && strchr(flag, '='))
                plan->target.budget.stress = (unsigned)strtoul(strchr(flag, '=') + 1, NULL, 10);
        }
        if (length)
            i += length - 1;
        else
            vec_push_in(arena, plan->command, job->items[i]);
    }
}

/* Line tables leave the code as it is, and full debug information does not. */
static void add_plan(Driver *driver, const Words *job, Plans *plans)
{
    Arena *arena = driver->arena;
    Plan plan = driver->model;
    const char *level = last_starting(job, "-O");
    plan.name = vec_last(*job);
    plan.label = plan.target.cpu = value_of(job, "-target-cpu");
    plan.target.triple = value_of(job, "-triple");
    plan.allocates_fast = !level || strcmp(level, "-O0") == 0;
    copy_job(arena, &plan, job);
    vec_push_in(arena, plan.command, "-S");
    if (!last_starting(job, "-debug-info-kind="))
        vec_push_in(arena, plan.command, "-debug-info-kind=line-tables-only");
    unsigned stress = driver->options->load.budget.stress;
    if (stress && !plan.target.budget.stress) {
        plan.target.budget.stress = stress;
        vec_push_in(arena, plan.command, "-mllvm");
        vec_push_in(arena, plan.command, arena_format(arena, "-stress-regalloc=%u", stress));
    }
    vec_push_in(arena, *plans, plan);
}

static void consider_job(Driver *driver, const Words *job, Plans *plans)
{
    const char *triple = value_of(job, "-triple");
    if (job->count < 2 || strcmp(job->items[1], "-cc1") != 0 || !triple ||
        !starts_with(triple, "amdg"))
        return;
    const char *cpu = value_of(job, "-target-cpu");
    const char *wanted = driver->options->load.cpu;
    if (!last_starting(job, "-emit-obj") && !value_of(job, "-S"))
        driver->defers_code = true;
    else if (wanted && cpu && strcmp(cpu, wanted) != 0)
        text_format(&driver->cpus, "%s%s", driver->cpus.count ? ", " : "", cpu);
    else
        add_plan(driver, job, plans);
}

static void explain_no_job(const Driver *driver, Diag *diag)
{
    Location nowhere = {0};
    if (driver->cpus.count)
        diag_report(diag, SEVERITY_ERROR, nowhere, "the command compiles for %s, not for --mcpu=%s",
                    text_string(&driver->cpus), driver->options->load.cpu);
    else if (driver->defers_code)
        diag_report(diag, SEVERITY_ERROR, nowhere,
                    "this command allocates no registers: it stops before the back end, or leaves "
                    "that to the linker (-E, -emit-llvm, -fgpu-rdc, -flto, OpenMP)");
    else
        diag_report(diag, SEVERITY_ERROR, nowhere,
                    "this command compiles nothing for AMDGPU; it needs a source file, and "
                    "--offload-arch=gfx... or -target amdgcn-amd-amdhsa");
}

/* Several sources in one command need their names too. */
static void label_plans(Arena *arena, Plans *plans)
{
    bool one_source = true;
    FOR_EACH (plan, *plans)
        one_source &= strcmp(plan->name, plans->items[0].name) == 0;
    FOR_EACH (plan, *plans)
        if (!one_source || !plan->label)
            plan->label = arena_format(arena, "%s%s%s", plan->name, plan->label ? " for " : "",
                                       plan->label ? plan->label : "");
}

static bool plan_jobs(Driver *driver, const Text *listing, Plans *plans, Diag *diag)
{
    Arena *arena = driver->arena;
    driver->model.version = version_in(arena, listing);
    Lines rest = text_lines(listing);
    for (Lines line; lines_take(&rest, &line);) {
        Words job = {0};
        if (line_starts(line, " \"") &&
            words_split(arena, arena_string(arena, line.start, (size_t)(line.end - line.start)),
                        &job))
            consider_job(driver, &job, plans);
    }
    if (!plans->count)
        explain_no_job(driver, diag);
    label_plans(arena, plans);
    text_free(&driver->cpus);
    return plans->count != 0;
}

static bool read_standard_input(Arena *arena, Plans *plans, Diag *diag)
{
    const Plan *reader = NULL;
    FOR_EACH (plan, *plans) {
        if (strcmp(plan->name, "-") != 0)
            continue;
        if (!reader && !plan_read_text(arena, plan, "-", diag))
            return false;
        reader = reader ? reader : plan;
        plan->name = reader->name;
        plan->text = reader->text;
    }
    return true;
}

bool plan_driver_command(Arena *arena, Words command, const char *directory,
                         const CompileOptions *options, Plans *plans, Diag *diag)
{
    Driver driver = {.arena = arena,
                     .options = options,
                     .model = {.program = command.items[0],
                               .is_clang = true,
                               .directory = directory,
                               .target = {.cpu_is_implied = true, .ignores_run_lines = true}}};
    if (command.count > 1 && strcmp(command.items[1], "-cc1") == 0) {
        consider_job(&driver, &command, plans);
        return plan_jobs(&driver, &(Text){0}, plans, diag);
    }
    /* Keeping temporaries would cut each job into several that pass files on. */
    Process listing = {.directory = directory};
    FOR_EACH (word, command) {
        if (!is_llvm_flag(*word, "save-temps"))
            vec_push_in(arena, listing.words, *word);
        if (word == command.items)
            vec_push_in(arena, listing.words, "-###");
    }
    bool good = processes_run(&listing, 1, &options->progress, diag);
    if (good && (listing.status || driver_complains(&listing.errors))) {
        process_report_failure(command.items[0], &listing, SEVERITY_ERROR, diag);
        good = false;
    }
    good = good && plan_jobs(&driver, &listing.errors, plans, diag) &&
           read_standard_input(arena, plans, diag);
    process_free(&listing);
    return good;
}
