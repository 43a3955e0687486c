/* Follows the script's commands in order, and turns each llc among them into a run. */
#include "lit/lit.h"

#include "base/map.h"
#include "base/memory.h"
#include "lit/names.h"
#include "lit/script.h"
#include "lit/tools.h"

typedef struct {
    Arena *arena;
    Files files;
    LitRuns runs;
    Words effects; /* of the runs so far, from describe_effect */
    Map feeds;     /* the lines whose work a later line takes up */
} Reader;

static const char runs_no_llc[] = "it runs no llc";

static void leave_out(Reader *reader, uint32_t line, const char *reason)
{
    Text shown = {0};
    text_add_printable(&shown, reason, strlen(reason));
    const char *copy = arena_string(reader->arena, text_string(&shown), shown.count);
    vec_push_in(reader->arena, reader->runs, (LitRun){.line = line, .left_out = copy});
    text_free(&shown);
}

/* -march keeps the rest of the triple, and with it the calling convention. */
static const char *own_triple(Arena *arena, const ToolEffect *llc)
{
    const Flags *flags = &llc->flags;
    if (!flags->architecture)
        return flags->triple;
    const char *base = flags->triple ? flags->triple : llc->input.triple;
    const char *rest = base ? strchr(base, '-') : NULL;
    return arena_format(arena, "%s%s", flags->architecture, rest ? rest : "");
}

/* Another target comes first, as the reason that a user needs least to look into. */
static const char *find_problem(Arena *arena, const ToolEffect *llc, const char *own)
{
    const char *triple = own ? own : llc->input.triple;
    if (triple && !name_listed(triple, "amdgcn* amdgpu*") && !strchr(triple, '%'))
        return arena_format(arena, "it is for the target %.*s", (int)strcspn(triple, "-"), triple);
    return llc->flags.problem ? llc->flags.problem : llc->input.problem;
}

static void add_dropped(Arena *arena, LitRun *run, const Words *dropped)
{
    FOR_EACH (word, *dropped)
        vec_push_in(arena, run->dropped, *word);
}

/* The flags are copied, so that a caller who adds to one run's does not change another's. */
static void add_stages(Arena *arena, LitRun *run, const OptStage *stage)
{
    if (!stage)
        return;
    add_stages(arena, run, stage->earlier);
    Words flags = {0};
    FOR_EACH (word, stage->flags)
        vec_push_in(arena, flags, *word);
    vec_push_in(arena, run->opt_stages, flags);
    add_dropped(arena, run, &stage->dropped);
}

static void describe_words(Text *out, const Words *words)
{
    FOR_EACH (word, *words)
        text_format(out, "%s\t", *word);
    text_add(out, "\n");
}

/* Equal for runs that do the same. No flag has a tab or a newline. */
static void describe_effect(Text *out, const LitRun *run)
{
    const char *fields[] = {run->triple, run->cpu, run->features, run->level};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        text_format(out, "%s\t", fields[i] ? fields[i] : "");
    text_format(out, "%p %u %d\n", (const void *)run->text.text, run->stress, run->expects_failure);
    describe_words(out, &run->llc_flags);
    FOR_EACH (stage, run->opt_stages)
        describe_words(out, stage);
}

static void add_unless_repeated(Reader *reader, const LitRun *run)
{
    Text effect = {0};
    describe_effect(&effect, run);
    bool repeated = false;
    FOR_EACH (earlier, reader->effects)
        repeated = repeated || name_is(*earlier, text_string(&effect));
    if (!repeated) {
        const char *copy = arena_string(reader->arena, text_string(&effect), effect.count);
        vec_push_in(reader->arena, reader->effects, copy);
        vec_push_in(reader->arena, reader->runs, *run);
    }
    text_free(&effect);
}

static void add_llc(Reader *reader, uint32_t line, const ToolEffect *llc, bool negated)
{
    Arena *arena = reader->arena;
    const char *triple = own_triple(arena, llc);
    const char *problem = find_problem(arena, llc, triple);
    if (!problem && reader->effects.count == LIT_MOST_RUN_LINES)
        problem = arena_format(arena, "only the first %d compiles are read", LIT_MOST_RUN_LINES);
    if (problem) {
        leave_out(reader, line, problem);
        return;
    }
    LitRun run = {.line = line,
                  .text = llc->input.text->source,
                  .llc_flags = llc->flags.kept,
                  .triple = triple,
                  .cpu = llc->flags.cpu,
                  .features = llc->flags.features,
                  .level = llc->flags.level,
                  .stress = llc->flags.stress,
                  .expects_failure = negated};
    add_stages(arena, &run, llc->input.last_stage);
    add_dropped(arena, &run, &llc->flags.dropped);
    add_unless_repeated(reader, &run);
}

/* A substitution such as %llc_dwarf may well stand for llc. */
static const char *why_no_llc(Arena *arena, const char *program)
{
    if (*program != '%')
        return runs_no_llc;
    return arena_format(arena, "the substitution %.80s is not known", program);
}

static void follow_commands(Reader *reader, uint32_t line, const ShellCommands *commands)
{
    Content piped = {0};
    const char *first_worker = NULL;
    bool has_llc = false;
    FOR_EACH (command, *commands) {
        ToolEffect effect = tool_follow(&reader->files, command, line, piped);
        piped = effect.piped;
        if (effect.role != TOOL_HELPER && effect.input.line != line)
            *map_at(&reader->feeds, effect.input.line) = true;
        if (effect.role == TOOL_WORKER && !first_worker)
            first_worker = command->program;
        if (effect.role == TOOL_LLC) {
            has_llc = true;
            add_llc(reader, line, &effect, command->negated);
        }
    }
    if (first_worker && !has_llc)
        leave_out(reader, line, why_no_llc(reader->arena, first_worker));
}

/* A line that only makes a later line's input is spoken for by that line. */
static void remove_feeders(Reader *reader)
{
    uint32_t kept = 0;
    FOR_EACH (run, reader->runs) {
        bool lacks_llc = run->left_out && name_is(run->left_out, runs_no_llc);
        if (!lacks_llc || !map_get(&reader->feeds, run->line))
            reader->runs.items[kept++] = *run;
    }
    reader->runs.count = kept;
}

/* llc refuses the mark, and it would hide a comment at the start of the first line. */
static Source without_byte_order_mark(const Source *file)
{
    static const char mark[] = "\xEF\xBB\xBF";
    size_t length = name_starts(file->text, mark) ? strlen(mark) : 0;
    return (Source){file->name, file->text + length, file->size - length};
}

LitRuns lit_read(Arena *arena, const Source *file)
{
    Source source = without_byte_order_mark(file);
    Script script = script_read(arena, &source);
    if (!script.count)
        return (LitRuns){0};
    Reader reader = {.arena = arena, .files = {.texts = texts_new(arena, &source)}};
    FOR_EACH (line, script) {
        ShellCommands commands = {0};
        const char *problem = line->problem;
        if (!problem)
            problem = shell_parse(arena, line->text, &commands);
        if (problem)
            leave_out(&reader, line->line, problem);
        else
            follow_commands(&reader, line->line, &commands);
    }
    remove_feeders(&reader);
    map_free(&reader.feeds);
    return reader.runs;
}
