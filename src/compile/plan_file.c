/* Plans for a file of IR or MIR. The command line wins over the file's RUN lines. */
#include "compile/planning.h"
#include "compile/process.h"
#include "mir/read/target.h"

typedef struct {
    Arena *arena;
    const Source *file;
    InputKind kind;
    const CompileOptions *options;
    const char *llc; /* NULL if nothing is run */
    Diag *diag;
} Planner;

static const char *either(const char *first, const char *second)
{
    return first ? first : second;
}

static void add_option(Arena *arena, Words *words, const char *name, const char *value)
{
    if (value)
        vec_push_in(arena, *words, arena_format(arena, "-%s=%s", name, value));
}

/* The opt of the same build: `/opt/llvm/bin/llc-19` gives `/opt/llvm/bin/opt-19`. */
static const char *opt_beside(Arena *arena, const char *llc)
{
    const char *name = strstr(base_name(llc), "llc");
    return name ? arena_format(arena, "%.*sopt%s", (int)(name - llc), llc, name + strlen("llc"))
                : "opt";
}

static void add_stages(const Planner *planner, Plan *plan, const LitRun *run)
{
    Arena *arena = planner->arena;
    FOR_EACH (flags, run->opt_stages) {
        Words command = {0};
        vec_push_in(arena, command, opt_beside(arena, planner->llc));
        vec_push_in(arena, command, "-S");
        FOR_EACH (flag, *flags)
            vec_push_in(arena, command, *flag);
        vec_push_in(arena, plan->stages, command);
    }
}

static void add_command(const Planner *planner, Plan *plan, const LitRun *run)
{
    Arena *arena = planner->arena;
    const LoadOptions *target = &plan->target;
    const char *level = either(planner->options->level, run->level);
    plan->program = planner->llc;
    plan->allocates_fast = level && strcmp(level, "0") == 0;
    plan->starts_at_greedy =
        planner->kind == INPUT_MIR && !starts_before_allocation(&run->llc_flags);
    vec_push_in(arena, plan->command, planner->llc);
    add_option(arena, &plan->command, "x", planner->kind == INPUT_MIR ? "mir" : NULL);
    add_option(arena, &plan->command, "mtriple", target->triple);
    add_option(arena, &plan->command, "mcpu", target->cpu);
    add_option(arena, &plan->command, "mattr", target->features);
    add_option(arena, &plan->command, "O", level);
    if (target->budget.stress)
        add_option(arena, &plan->command, "stress-regalloc",
                   arena_format(arena, "%u", target->budget.stress));
    if (plan->starts_at_greedy)
        add_with_greedy_start(arena, &plan->last_flags, &run->llc_flags);
    else
        plan->last_flags = run->llc_flags;
    add_stages(planner, plan, run);
}

/* False after reporting an error. `run` has line 0 if the file has no RUN line to follow. */
static bool make_plan(const Planner *planner, const LitRun *run, Plan *plan)
{
    const LoadOptions *given = &planner->options->load;
    *plan = (Plan){.name = run->text.name, .text = run->text, .target = *given};
    LoadOptions *target = &plan->target;
    target->triple = either(given->triple, run->triple);
    target->cpu = either(given->cpu, run->cpu);
    target->features = either(given->features, run->features);
    target->budget.stress = given->budget.stress ? given->budget.stress : run->stress;
    target->cpu_is_implied = !given->cpu;
    target->ignores_run_lines = run->line != 0;
    if (!planner->llc)
        return true;
    /* As under lit, a RUN line that names no processor gets llc's own default. */
    TargetDefaults defaults = {.cpu = !run->line || planner->kind == INPUT_MIR,
                               .triple = !run->opt_stages.count};
    if (!target_for_compiler(planner->arena, &plan->text, defaults, target, planner->diag))
        return false;
    add_command(planner, plan, run);
    return true;
}

static bool same_text(const char *a, const char *b)
{
    return strcmp(either(a, ""), either(b, "")) == 0;
}

static bool same_words(const Words *a, const Words *b)
{
    bool same = a->count == b->count;
    for (uint32_t i = 0; same && i < a->count; i++)
        same = same_text(a->items[i], b->items[i]);
    return same;
}

static bool same_plan(const Plan *a, const Plan *b)
{
    bool same =
        same_text(a->target.triple, b->target.triple) && same_text(a->target.cpu, b->target.cpu) &&
        same_text(a->target.features, b->target.features) &&
        a->target.budget.stress == b->target.budget.stress &&
        same_words(&a->command, &b->command) && same_words(&a->last_flags, &b->last_flags) &&
        a->stages.count == b->stages.count && a->text.size == b->text.size &&
        memcmp(a->text.text, b->text.text, a->text.size) == 0;
    for (uint32_t i = 0; same && i < a->stages.count; i++)
        same = same_words(&a->stages.items[i], &b->stages.items[i]);
    return same;
}

static void add_unless_known(Arena *arena, Plans *plans, Plan plan)
{
    FOR_EACH (known, *plans)
        if (same_plan(known, &plan))
            return;
    vec_push_in(arena, *plans, plan);
}

/* A line that cannot be planned is left out like one that cannot be read. */
static void add_run(const Planner *planner, const LitRun *run, Plans *plans)
{
    Diag said = {0};
    Planner quiet = *planner;
    quiet.diag = &said;
    Plan plan;
    const char *reason = run->left_out;
    if (!reason && !make_plan(&quiet, run, &plan))
        reason = vec_last(said.list).message;
    if (reason) {
        diag_report(planner->diag, SEVERITY_NOTE,
                    (Location){&(Source){.name = planner->file->name}, run->line, 0},
                    "this RUN line is left out: %s", reason);
    } else {
        FOR_EACH (note, said.list)
            diag_add(planner->diag, note);
        plan.label = arena_format(planner->arena, "the RUN of line %u%s%s", run->line,
                                  plan.target.cpu ? ", for " : "", either(plan.target.cpu, ""));
        add_unless_known(planner->arena, plans, plan);
    }
    diag_free(&said);
}

static bool find_llc(Planner *planner)
{
    planner->llc = planner->options->llc;
    if (planner->llc || planner->kind == INPUT_MIR)
        return true;
    planner->llc = first_on_path((const char *const[]){"llc-22", "llc", NULL});
    if (!planner->llc)
        diag_report(planner->diag, SEVERITY_ERROR, (Location){.source = planner->file},
                    "LLVM IR needs llc, and neither llc-22 nor llc is on PATH; "
                    "name one with --llc=PATH");
    return planner->llc != NULL;
}

bool plan_file(Arena *arena, const Source *file, InputKind kind, const CompileOptions *options,
               Plans *plans, Diag *diag)
{
    Planner planner = {arena, file, kind, options, NULL, diag};
    if (!find_llc(&planner))
        return false;
    LitRuns runs = memchr(file->text, '\0', file->size) ? (LitRuns){0} : lit_read(arena, file);
    FOR_EACH (run, runs)
        add_run(&planner, run, plans);
    if (plans->count)
        return true;
    if (runs.count && planner.llc)
        diag_report(diag, SEVERITY_NOTE, (Location){.source = file},
                    "no RUN line can be followed, so the file is compiled without their flags");
    Plan plan;
    if (!make_plan(&planner, &(LitRun){.text = *file}, &plan))
        return false;
    vec_push_in(arena, *plans, plan);
    return true;
}
