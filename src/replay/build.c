#include "replay/build.h"

#include "base/memory.h"
#include "compile/objects.h"
#include "compile/parts.h"
#include "mir/read/input.h"
#include "mir/read/unpack.h"

enum {
    MOST_WAYS_NAMED = 12
};

/* Returns the ways, or frees them. */
static Ways *finish_ways(Ways *ways, bool good, const CompileOptions *options)
{
    ways->progress = options->progress;
    ways->limit = options->limit;
    ways->needs_no_log = options->needs_no_log;
    if (good)
        return ways;
    ways_free(ways);
    return NULL;
}

static bool plan_text(Ways *ways, const CompileOptions *options, Diag *diag)
{
    if (!input_unpack(ways->name, &ways->text, diag))
        return false;
    Source bytes = {ways->name, text_string(&ways->text), ways->text.count};
    if (is_binary_container(&bytes)) {
        ways->kind = INPUT_ASSEMBLY;
        return plan_objects(&ways->arena, &bytes, options, &ways->plans, diag);
    }
    if (!input_prepare(ways->name, &ways->text, &ways->kind, diag))
        return false;
    Source file = {ways->name, ways->text.items, ways->text.count};
    if (ways->kind == INPUT_MIR || ways->kind == INPUT_IR)
        return plan_file(&ways->arena, &file, ways->kind, options, &ways->plans, diag);
    if (options->llc)
        diag_report(diag, SEVERITY_NOTE, (Location){.source = &file},
                    "this file is compiled already, so --llc is not run on it");
    if (ways->kind == INPUT_ASSEMBLY)
        return plan_assembly(&ways->arena, &file, options, &ways->plans, diag);
    vec_push_in(&ways->arena, ways->plans,
                (Plan){.name = ways->name, .text = file, .target = options->load});
    return true;
}

Ways *ways_of_text(const Source *text, const CompileOptions *options, Diag *diag)
{
    Ways *ways = NEW(Ways);
    ways->name = arena_text(&ways->arena, text->name);
    text_add_bytes(&ways->text, text->text, text->size);
    return finish_ways(ways, plan_text(ways, options, diag), options);
}

Ways *ways_find(const char *path, const CompileOptions *options, Diag *diag)
{
    Ways *ways = NEW(Ways);
    Arena *arena = &ways->arena;
    ways->kind = INPUT_IR;
    ways->name = path && strcmp(path, "-") == 0 ? "<stdin>" : path;
    bool good = false;
    if (!path)
        good = plan_command(arena, options->command, NULL, options, &ways->plans, diag);
    else if (options->database)
        good = plan_from_database(arena, path, options, &ways->plans, diag);
    else if (is_source_path(path))
        good = plan_source(arena, path, options, &ways->plans, diag);
    else
        good = input_read(path, ways->name, &ways->text, diag) && plan_text(ways, options, diag);
    if (good && !path)
        ways->name = ways->plans.items[0].name;
    return finish_ways(ways, good, options);
}

void ways_free(Ways *ways)
{
    if (!ways)
        return;
    text_free(&ways->text);
    arena_free(&ways->arena);
    free(ways);
}

static Text take_text(Text *text)
{
    Text taken = *text;
    *text = (Text){0};
    return taken;
}

/* A file can be a gigabyte, so it is not copied for its only use. */
static Text text_of(Ways *ways, const Plan *plan)
{
    if (ways->plans.count == 1 && !ways->is_reopened && plan->text.text == ways->text.items)
        return take_text(&ways->text);
    Text text = {0};
    text_add_bytes(&text, plan->text.text, plan->text.size);
    return text;
}

/* A log with no dump is no error: the compiler may have crashed before its first. */
static void index_output(Build *build)
{
    Compile *compile = build->compile;
    LoadOptions options = *module_options(build->module);
    options.ignores_run_lines = true;
    Diag unheard = {0};
    const char *name =
        arena_format(&build->arena, "%s (dumps from %s)", build->name, compile->compiler.name);
    build->dumps = module_new(name, take_text(&compile->dumps), INPUT_DUMP, &options, &unheard);
    diag_free(&unheard);
    build->stated = stated_index(text_lines(&compile->assembly));
}

static Compile *compile_within_limits(const Build *build, const Ways *ways, const Plan *plan,
                                      Diag *diag)
{
    if (!build->limits.count)
        return compile_run(plan, &ways->progress, diag);
    if (!plan_takes_limits(plan)) {
        diag_report(diag, SEVERITY_ERROR, (Location){.source = &(Source){.name = plan->name}},
                    "a compiler can be given a tighter budget only for textual IR and MIR");
        return NULL;
    }
    Text text = {0};
    limits_apply(&text, &plan->text, &build->limits);
    Plan limited = *plan;
    limited.text = (Source){plan->text.name, text_string(&text), text.count};
    Compile *compile = compile_run(&limited, &ways->progress, diag);
    if (compile && !compile->staged.count)
        compile->staged = take_text(&text);
    text_free(&text);
    return compile;
}

static void open_own_log(Build *build, const Ways *ways, const Plan *plan, Diag *diag)
{
    Text text = {0};
    Diag unheard = {0};
    const char *name =
        arena_format(&build->arena, "%s (log of %s)", build->name, build->compile->compiler.name);
    if (compile_log(plan, build->compile, &ways->progress, &text, diag))
        build->log = log_open(name, text, &unheard);
    diag_free(&unheard);
}

static void open_compiled(Build *build, Ways *ways, const Plan *plan, Diag *diag)
{
    Compile *compile = build->compile = compile_within_limits(build, ways, plan, diag);
    if (!compile)
        return;
    LoadOptions options = plan->target;
    options.ignores_run_lines = true;
    options.budget =
        (BudgetRequest){.stress = plan->target.budget.stress, .release = compile->compiler.release};
    build->read_mir = plan->starts_at_greedy;
    build->compiled_source = plan->is_clang;
    if (build->read_mir) {
        build->module = module_new(plan->name, text_of(ways, plan), INPUT_MIR, &options, diag);
    } else if (!strstr(text_string(&compile->mir), "\nname:")) {
        diag_report(diag, SEVERITY_ERROR, (Location){.source = &(Source){.name = plan->name}},
                    "the file has no machine functions");
    } else {
        const char *name =
            arena_format(&build->arena, "%s (MIR from %s)", plan->name, compile->compiler.name);
        build->module = module_new(name, take_text(&compile->mir), INPUT_IR, &options, diag);
    }
    if (build->module)
        index_output(build);
    if (build->module && !ways->needs_no_log)
        open_own_log(build, ways, plan, diag);
}

static void open_object(Build *build, const Ways *ways, const Plan *plan, Diag *diag)
{
    Text text = {0};
    if (object_disassemble(plan, &ways->progress, &text, diag))
        build->module = module_new(plan->name, text, INPUT_ASSEMBLY, &plan->target, diag);
    else
        text_free(&text);
}

static void open_log(Build *build, Ways *ways, const Plan *plan, Diag *diag)
{
    build->log = log_open(plan->name, text_of(ways, plan), diag);
    if (build->log)
        build->module = log_inputs(build->log, &plan->target, diag);
}

static const PrologueRule *rule_of(Build *build, Diag *diag)
{
    unsigned release = build->compile ? build->compile->compiler.release : NEWEST_RELEASE;
    if (!build->compile && build->log && log_release(build->log))
        release = log_release(build->log);
    const char *name = arena_format(&build->arena, "llvm%u", MAX(release, OLDEST_RELEASE));
    return prologue_rule_load(&build->arena, release < NEWEST_RELEASE ? name : NULL, diag);
}

/* A figure that `limit` leaves open is taken from the command line. */
static void add_limit(Build *build, RegisterLimit limit, const RegisterLimit *given)
{
    limit.function = arena_text(&build->arena, limit.function);
    limit.sgprs = limit.sgprs ? limit.sgprs : given->sgprs;
    limit.vgprs = limit.vgprs ? limit.vgprs : given->vgprs;
    if (limit.sgprs || limit.vgprs)
        vec_push_in(&build->arena, build->limits, limit);
}

Build *build_open(Ways *ways, uint32_t way, Diag *diag)
{
    return build_open_limited(ways, way, (RegisterLimits){0}, diag);
}

Build *build_open_limited(Ways *ways, uint32_t way, RegisterLimits limits, Diag *diag)
{
    const Plan *plan = &ways->plans.items[way];
    Build *build = NEW(Build);
    FOR_EACH (limit, limits)
        add_limit(build, *limit, &ways->limit);
    add_limit(build, ways->limit, &ways->limit);
    build->name = arena_text(&build->arena, plan->name);
    build->label = ways->plans.count > 1 ? arena_text(&build->arena, plan->label) : NULL;
    if (plan->program)
        open_compiled(build, ways, plan, diag);
    else if (ways->kind == INPUT_LOG)
        open_log(build, ways, plan, diag);
    else if (is_binary_container(&plan->text))
        open_object(build, ways, plan, diag);
    else
        build->module =
            module_new(plan->name, text_of(ways, plan), ways->kind, &plan->target, diag);
    build->rule = rule_of(build, diag);
    if (build->module)
        return build;
    build_free(build);
    return NULL;
}

static void list_ways(Text *out, const Ways *ways, uint32_t first)
{
    uint32_t end = MIN(ways->plans.count, first + MOST_WAYS_NAMED);
    for (uint32_t i = first; i < end; i++)
        text_format(out, "%s--run=%u is %s", i > first ? "; " : "", i + 1,
                    ways->plans.items[i].label ? ways->plans.items[i].label : "the only one");
    if (end < ways->plans.count)
        text_format(out, "; and so on to %u", ways->plans.count);
}

bool ways_have(const Ways *ways, unsigned choice, Diag *diag)
{
    if (choice <= ways->plans.count)
        return true;
    Text list = {0};
    list_ways(&list, ways, 0);
    diag_report(diag, SEVERITY_ERROR, (Location){.source = &(Source){.name = ways->name}},
                "there is no --run=%u: %s", choice, text_string(&list));
    text_free(&list);
    return false;
}

Build *build_open_chosen(Ways *ways, unsigned choice, Diag *diag)
{
    if (ways && !choice && ways->plans.count > 1) {
        Text list = {0};
        list_ways(&list, ways, 1);
        diag_report(diag, SEVERITY_NOTE, (Location){.source = &(Source){.name = ways->name}},
                    "this is only %s; %s", ways->plans.items[0].label, text_string(&list));
        text_free(&list);
    }
    Build *build =
        ways && ways_have(ways, choice, diag) ? build_open(ways, MAX(choice, 1) - 1, diag) : NULL;
    if (build && build->compile) {
        build->ways = ways;
        build->plan = &ways->plans.items[MAX(choice, 1) - 1];
    } else {
        ways_free(ways);
    }
    return build;
}

void build_free(Build *build)
{
    if (!build)
        return;
    if (build->stated)
        stated_free(build->stated);
    module_free(build->dumps);
    module_free(build->module);
    log_free(build->log);
    compile_free(build->compile);
    ways_free(build->ways);
    arena_free(&build->arena);
    free(build);
}

/* A limit on registers is applied before compiling, when only the symbols are known. */
int32_t build_pick_function(const Build *build, const CompileOptions *options, const char *name)
{
    bool is_limited = options->limit.sgprs || options->limit.vgprs;
    return (is_limited ? module_find_function : module_pick_function)(build->module, name);
}
