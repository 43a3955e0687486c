#include "lit/tools.h"

#include "lit/names.h"

static const char helpers[] =
    "FileCheck split-file rm mkdir cd cp mv touch cat sed echo printf true : diff cmp grep count "
    "wc sort head tail llvm-dis llvm-objdump llvm-readobj llvm-readelf llvm-dwarfdump llvm-nm";

typedef struct {
    Arena *arena;
    Files *files;
    const ShellCommand *command;
    Content standard_input;
    const char *output; /* the file that its arguments name, or NULL */
    ToolEffect effect;
} Call;

static Content unusable(const char *problem)
{
    return (Content){.problem = problem};
}

/* llc-22 counts as llc: only the flags are taken from a line, never the program. */
static bool is_tool(const char *program, const char *tool)
{
    if (!name_starts(program, tool))
        return false;
    const char *suffix = program + strlen(tool);
    return !*suffix || (*suffix == '-' && !suffix[1 + strspn(suffix + 1, "0123456789")]);
}

static Content read_input(Call *call, const Words *names)
{
    Content input = call->standard_input;
    if (names->count > 1)
        input = unusable(
            arena_format(call->arena, "it gives %.80s several inputs", call->command->program));
    else if (names->count && !name_is(names->items[0], "-"))
        input = files_read(call->files, names->items[0]);
    call->effect.input = input;
    return input;
}

/* For tools that need the text itself, which is not known once opt has run. */
static Content read_text(Call *call, const Words *names)
{
    Content input = read_input(call, names);
    if (!input.problem && input.last_stage)
        input.problem = arena_format(call->arena, "it runs %s after opt", call->command->program);
    return input;
}

/* The arguments that are not flags. Notes the value of -o. */
static Words operands_of(Call *call)
{
    const Words *arguments = &call->command->arguments;
    Words operands = {0};
    for (uint32_t i = 0; i < arguments->count; i++) {
        const char *word = arguments->items[i];
        if (name_is(word, "-o") && i + 1 < arguments->count)
            call->output = arguments->items[++i];
        else if (name_starts(word, "-o="))
            call->output = word + strlen("-o=");
        else if (*word != '-' || !word[1])
            vec_push_in(call->arena, operands, word);
    }
    return operands;
}

static Content take_flags(Call *call, Flags flags)
{
    if (!flags.problem && call->command->sets_environment)
        flags.problem = "it sets environment variables";
    call->effect.flags = flags;
    call->output = flags.output;
    return read_input(call, &flags.inputs);
}

static Content follow_llc(Call *call)
{
    /* A line that only records the target names no input. regscope writes such lines itself. */
    if (!call->command->piped && !call->command->input)
        call->standard_input = content_of(call->files->texts.whole);
    take_flags(call, flags_of_llc(call->arena, &call->command->arguments));
    call->effect.role = TOOL_LLC;
    return unusable("it reads the output of another llc");
}

static Content follow_opt(Call *call)
{
    Content content = take_flags(call, flags_of_opt(call->arena, &call->command->arguments));
    const Flags *flags = &call->effect.flags;
    unsigned number = content.last_stage ? content.last_stage->number + 1 : 1;
    if (flags->problem || content.problem)
        return unusable(flags->problem ? flags->problem : content.problem);
    if (call->command->negated)
        return unusable("it expects opt to fail");
    if (number > LIT_MOST_STAGES)
        return unusable(arena_format(call->arena, "it runs opt over %d times", LIT_MOST_STAGES));
    OptStage *stage = ARENA_NEW(call->arena, OptStage);
    *stage = (OptStage){content.last_stage, number, flags->kept, flags->dropped};
    content.last_stage = stage;
    if (flags->triple)
        content.triple = flags->triple;
    return content;
}

static Content follow_sed(Call *call)
{
    Sed sed = {0};
    if (!sed_parse(call->arena, &call->command->arguments, &sed)) {
        /* With -i, the last argument is rewritten. */
        FOR_EACH (word, call->command->arguments)
            if (name_listed(*word, "-i* --in-place*"))
                call->output = vec_last(call->command->arguments);
        return unusable("its sed does more than replace plain text");
    }
    Content input = read_text(call, &sed.inputs);
    if (input.problem)
        return input;
    const LitText *text = input.text;
    FOR_EACH (edit, sed.edits)
        text = texts_edit(&call->files->texts, text, edit);
    return content_of(text);
}

static Content follow_other(Call *call)
{
    const char *program = call->command->program;
    Words operands = operands_of(call);
    if (name_is(program, "cat") || is_tool(program, "llvm-as") || is_tool(program, "llvm-dis"))
        return read_input(call, &operands);
    if (name_listed(program, "cp mv") && operands.count == 2) {
        call->output = vec_pop(operands);
        return read_input(call, &operands);
    }
    if (name_is(program, "split-file") && operands.count == 2) {
        const char *folder = vec_pop(operands);
        files_split(call->files, folder, read_text(call, &operands));
    } else if (name_is(program, "cd") && operands.count == 1) {
        files_enter(call->files, operands.items[0]);
    }
    return unusable(arena_format(call->arena, "its input comes from %.80s", program));
}

/* Returns what is left for a pipe. */
static Content deliver(Call *call, Content content)
{
    const ShellCommand *command = call->command;
    if (call->output && !name_is(call->output, "-"))
        files_write(call->files, call->output, content);
    else if (command->output && command->appends)
        files_write(call->files, command->output, unusable("its input is put together with >>"));
    else if (command->output)
        files_write(call->files, command->output, content);
    else
        return content;
    return unusable("nothing reaches llc through its pipe");
}

ToolEffect tool_follow(Files *files, const ShellCommand *command, uint32_t line, Content piped)
{
    const char *program = command->program;
    Call call = {.arena = files->texts.arena, .files = files, .command = command};
    call.standard_input = command->piped ? piped : unusable("it names no input");
    if (command->input)
        call.standard_input = files_read(files, command->input);
    call.effect.role = !*program || name_listed(program, helpers) ? TOOL_HELPER : TOOL_WORKER;
    Content content = is_tool(program, "llc")   ? follow_llc(&call)
                      : is_tool(program, "opt") ? follow_opt(&call)
                      : name_is(program, "sed") ? follow_sed(&call)
                                                : follow_other(&call);
    content.line = call.effect.role == TOOL_HELPER ? call.effect.input.line : line;
    call.effect.piped = deliver(&call, content);
    return call.effect;
}
