#include "compile/compile.h"

#include "base/memory.h"
#include "compile/planning.h"

enum {
    FIRST_RELEASE_WITH_WWM_ROUND = 20
};

const char *stop_after_allocation(unsigned release)
{
    return release >= FIRST_RELEASE_WITH_WWM_ROUND ? "-stop-after=virtregrewriter,2"
                                                   : "-stop-after=virtregrewriter,1";
}

typedef struct {
    const Plan *plan;
    const Progress *progress;
    Diag *diag;
    Compile *compile;
    Source text; /* the plan's, after its stages */
    Text staged;
} Runner;

Process plan_process(Arena *arena, const Plan *plan, const Source *text, const Words *flags)
{
    Process process = {.directory = plan->directory, .input = text->text ? text : NULL};
    FOR_EACH (word, plan->command)
        vec_push_in(arena, process.words, *word);
    words_split(arena, "-o -", &process.words);
    FOR_EACH (flag, *flags) {
        if (plan->is_clang)
            vec_push_in(arena, process.words, "-mllvm");
        vec_push_in(arena, process.words, *flag);
    }
    FOR_EACH (word, plan->last_flags)
        vec_push_in(arena, process.words, *word);
    return process;
}

static Process with_flags(const Runner *runner, const Words *flags)
{
    return plan_process(&runner->compile->arena, runner->plan, &runner->text, flags);
}

/* Only -print-after gives slot numbers, but it writes a few bytes at a time, which is slow.
 * -print-changed is quick, and passes over what changed nothing. `stop` may be NULL. */
static Process printing_run(const Runner *runner, const char *stop)
{
    Arena *arena = &runner->compile->arena;
    Words flags = {0};
    words_split(arena,
                "-print-after=greedy,regallocfast,regallocbasic -print-changed=quiet "
                "-filter-passes=virtregrewriter,si-lower-sgpr-spills,si-pre-allocate-wwm-regs",
                &flags);
    vec_push_in(arena, flags,
                arena_format(arena, "-print-regmask-num-regs=%d", DUMPED_MASK_REGISTERS));
    if (stop)
        vec_push_in(arena, flags, stop);
    return with_flags(runner, &flags);
}

static Process stopped_run(const Runner *runner, const char *allocator)
{
    const char *flag = arena_format(&runner->compile->arena, "-stop-before=%s", allocator);
    return with_flags(runner, &(Words){&flag, 1, 1});
}

/* False after reporting an error. `process` is replaced. */
static bool run_again(const Runner *runner, Process *process, Process replacement)
{
    process_free(process);
    *process = replacement;
    return processes_run(process, 1, runner->progress, runner->diag);
}

static void replace_text(Runner *runner, Text *text)
{
    text_free(&runner->staged);
    runner->staged = *text;
    *text = (Text){0};
    runner->text.text = text_string(&runner->staged);
    runner->text.size = runner->staged.count;
}

static bool run_stages(Runner *runner)
{
    bool good = true;
    FOR_EACH (stage, runner->plan->stages) {
        Process process = {.words = *stage, .input = &runner->text};
        good = good && processes_run(&process, 1, runner->progress, runner->diag);
        if (good && process.status)
            process_report_failure(stage->items[0], &process, SEVERITY_ERROR, runner->diag);
        good = good && !process.status;
        replace_text(runner, &process.output);
        process_free(&process);
    }
    return good;
}

static bool name_compiler(const Runner *runner, const Process *asked)
{
    const Plan *plan = runner->plan;
    Arena *arena = &runner->compile->arena;
    Compiler *compiler = &runner->compile->compiler;
    compiler->name = arena_text(arena, base_name(plan->program));
    compiler->version =
        plan->version ? arena_text(arena, plan->version) : version_in(arena, &asked->output);
    compiler->release = compiler->version ? (unsigned)strtoul(compiler->version, NULL, 10) : 0;
    /* Not every clang says, but one without them refuses the flag at once. */
    compiler->may_have_assertions =
        plan->version || strstr(text_string(&asked->output), "with assertions");
    if (!compiler->version)
        diag_report(runner->diag, SEVERITY_ERROR, (Location){0},
                    "'%s --version' names no LLVM version", plan->program);
    return compiler->version != NULL;
}

/* The pass of its first dump, if that is an allocator; else NULL. */
static const char *first_allocator(const Process *printing)
{
    static const char *const passes[] = {"greedy", "regallocfast", "regallocbasic"};
    const char *banner = strstr(text_string(&printing->errors), "*** IR Dump After ");
    const char *end = banner ? strstr(banner, ") ***") : NULL;
    for (size_t i = 0; end && i < COUNT_OF(passes); i++)
        if (starts_with(end - strlen(passes[i]), passes[i]))
            return passes[i];
    return NULL;
}

/* For wave32, llc writes an implicit `$vcc_lo` where it will only read `$vcc`. */
static bool respell_vcc(Runner *runner, Process *printing)
{
    if (!strstr(text_string(&printing->errors), "missing implicit register operand"))
        return true;
    static const char *const flags[] = {"implicit", "implicit killed", "implicit undef",
                                        "implicit-def", "implicit-def dead"};
    Arena *arena = &runner->compile->arena;
    Text text = {0};
    text_add_bytes(&text, runner->text.text, runner->text.size);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        text_replace(&text, arena_format(arena, "%s $vcc_lo", flags[i]),
                     arena_format(arena, "%s $vcc", flags[i]));
    if (text.count < runner->text.size)
        diag_report(runner->diag, SEVERITY_NOTE, (Location){.source = &runner->text},
                    "llc cannot read an implicit $vcc_lo, so it was given $vcc");
    replace_text(runner, &text);
    return run_again(runner, printing, printing_run(runner, NULL));
}

static void keep_complaint(Compile *compile, const Process *process)
{
    Lines complaint = main_complaint(process);
    compile->complaint =
        arena_string(&compile->arena, complaint.start, (size_t)(complaint.end - complaint.start));
    compile->crashed_in = function_at_crash(&compile->arena, process);
}

/* MIR that was written to test the allocator often lacks what the passes after it need. */
static bool retry_mir(Runner *runner, Process *printing)
{
    if (!respell_vcc(runner, printing))
        return false;
    if (!process_crashed(printing) || !first_allocator(printing))
        return true;
    Process shorter =
        printing_run(runner, stop_after_allocation(runner->compile->compiler.release));
    bool good = processes_run(&shorter, 1, runner->progress, runner->diag);
    if (good && !process_crashed(&shorter)) {
        process_report_failure(runner->plan->program, printing, SEVERITY_WARNING, runner->diag);
        diag_report(runner->diag, SEVERITY_NOTE, (Location){.source = &runner->text},
                    "that is after allocation, so llc was run again and stopped there");
        runner->compile->crashed_later = true;
        keep_complaint(runner->compile, printing);
        text_clear(&shorter.output);
        Process crashed = *printing;
        *printing = shorter;
        shorter = crashed;
    }
    process_free(&shorter);
    return good;
}

/* llc only warns of a processor that it does not know, and compiles for another. */
static bool knows_processor(const Runner *runner, const Process *printing)
{
    if (!strstr(text_string(&printing->errors), "is not a recognized processor"))
        return true;
    const Compiler *compiler = &runner->compile->compiler;
    diag_report(runner->diag, SEVERITY_ERROR, (Location){.source = printing->input},
                "%s, of LLVM %s, does not know the processor that this is for", compiler->name,
                compiler->version);
    return false;
}

static void judge_ending(const Runner *runner, const Process *printing)
{
    Compile *compile = runner->compile;
    bool only_shortages = find_shortages(&compile->arena, &printing->errors, &compile->shortages);
    if (!printing->status)
        return;
    keep_complaint(compile, printing);
    compile->ending = process_crashed(printing)                    ? COMPILE_CRASHED
                      : only_shortages && compile->shortages.count ? COMPILE_RAN_OUT
                                                                   : COMPILE_FAILED;
    process_report_failure(runner->plan->program, printing,
                           compile->ending == COMPILE_FAILED ? SEVERITY_ERROR : SEVERITY_WARNING,
                           runner->diag);
}

/* Whether there is code for the allocator. If not, this says why. */
static bool reaches_allocation(Runner *runner, Process *printing, Process *stopped,
                               const char *expected)
{
    const Plan *plan = runner->plan;
    if (plan->starts_at_greedy && printing->status && !retry_mir(runner, printing))
        return false;
    const char *allocator = first_allocator(printing);
    if (!plan->starts_at_greedy && allocator && strcmp(allocator, expected) != 0 &&
        !run_again(runner, stopped, stopped_run(runner, allocator)))
        return false;
    bool failed = plan->starts_at_greedy
                      ? printing->status && !allocator && !process_crashed(printing)
                      : stopped->status != 0;
    if (failed)
        process_report_failure(plan->program, printing->status ? printing : stopped, SEVERITY_ERROR,
                               runner->diag);
    return !failed && knows_processor(runner, printing);
}

static Text take_text(Text *text)
{
    Text taken = *text;
    *text = (Text){0};
    return taken;
}

static bool run_compiler(Runner *runner)
{
    const Plan *plan = runner->plan;
    Compile *compile = runner->compile;
    const char *expected = plan->allocates_fast ? "regallocfast" : "greedy";
    Process runs[3] = {printing_run(runner, NULL)};
    unsigned count = 1;
    Process *stopped = &runs[plan->starts_at_greedy ? 2 : count++];
    *stopped = stopped_run(runner, expected);
    Process *asked = &runs[count];
    const char *question[] = {plan->command.items[0], "--version"};
    if (!plan->version)
        runs[count++] = (Process){.words = {question, 2, 2}, .directory = plan->directory};

    bool good = processes_run(runs, count, runner->progress, runner->diag) &&
                name_compiler(runner, asked) && reaches_allocation(runner, runs, stopped, expected);
    if (good) {
        judge_ending(runner, runs);
        compile->mir = plan->starts_at_greedy ? (Text){0} : take_text(&stopped->output);
        compile->dumps = take_text(&runs->errors);
        compile->assembly = take_text(&runs->output);
    }
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        process_free(&runs[i]);
    return good;
}

Compile *compile_run(const Plan *plan, const Progress *progress, Diag *diag)
{
    Runner runner = {plan, progress, diag, NEW(Compile), plan->text, {0}};
    bool good = run_stages(&runner) && run_compiler(&runner);
    runner.compile->staged = runner.staged;
    if (good)
        return runner.compile;
    compile_free(runner.compile);
    return NULL;
}

bool compile_log(const Plan *plan, Compile *compile, const Progress *progress, Text *log,
                 Diag *diag)
{
    if (!compile->compiler.may_have_assertions)
        return false;
    Source text = plan->text;
    if (compile->staged.count)
        text = (Source){text.name, compile->staged.items, compile->staged.count};
    const char *flag = "-debug-only=regalloc";
    Process process = plan_process(&compile->arena, plan, &text, &(Words){&flag, 1, 1});
    Diag said = {0};
    bool ran = processes_run(&process, 1, progress, &said);
    FOR_EACH (problem, said.list)
        diag_report(diag, SEVERITY_NOTE, (Location){.source = &(Source){.name = plan->name}},
                    "the compiler gave no debug log, so its steps are replayed: %s",
                    problem->message);
    bool has_log = ran && strstr(text_string(&process.errors), " REGISTER ALLOCATION **");
    if (has_log)
        *log = take_text(&process.errors);
    process_free(&process);
    diag_free(&said);
    return has_log;
}

void compile_free(Compile *compile)
{
    if (!compile)
        return;
    text_free(&compile->staged);
    text_free(&compile->mir);
    text_free(&compile->dumps);
    text_free(&compile->assembly);
    arena_free(&compile->arena);
    free(compile);
}
