#include "cli/help.h"

enum {
    HELP_COLUMN = 24,
    HELP_WIDTH = 80
};

static void write_option(Text *out, OptionId id, uint32_t formats)
{
    const OptionInfo *option = &option_table[id];
    uint32_t start = out->count;
    text_format(out, "  %s%s", option_dashes(id), option->name);
    if (option->value)
        text_format(out, "%s%s", option->name[1] ? "=" : " ", option->value);
    text_format(out, "%*s", HELP_COLUMN - (int)(out->count - start), "");
    if (id == OPTION_FORMAT)
        list_formats(out, formats, ", ");
    else
        text_add(out, option->help);
    text_add(out, "\n");
}

static void write_common_options(Text *out)
{
    text_add(out, "\nOptions for every command:\n");
    for (OptionId id = 0; option_is_common(id); id++)
        write_option(out, id, 0);
}

static void write_paragraph(Text *out, const char *lines)
{
    Text joined = {0};
    for (const char *at = lines; *at; at++)
        if (*at != '\n' || at[1])
            text_add_bytes(&joined, *at == '\n' ? " " : at, 1);
    add_wrapped(out, text_string(&joined), HELP_WIDTH);
    text_free(&joined);
}

static void write_command_help(Text *out, const Command *command)
{
    text_format(out, "Usage: regscope %s [OPTION...] %s\n\n%s.\n", command->name, command->operands,
                command->summary);
    if (command->details)
        write_paragraph(out, command->details);
    text_format(out, "\nExample:\n  %s\n", command->example);
    if (command->formats || command->options)
        text_add(out, "\nOptions:\n");
    for (OptionId id = 0; id < OPTION_COUNT; id++)
        if (!option_is_common(id) && command_takes(command, id))
            write_option(out, id, command->formats);
    write_common_options(out);
}

static void write_overview(Text *out)
{
    text_add(out, "Usage: regscope [OPTION...] FILE\n"
                  "       regscope COMMAND [OPTION...] FILE...\n"
                  "\n"
                  "Replays LLVM 22's greedy register allocator on AMDGPU code, step by step, and\n"
                  "finds code that runs under the wrong exec mask. FILE is MIR, LLVM IR, a\n"
                  "-print-after dump, a debug log or assembly; - is standard input.\n"
                  "\n"
                  "Example:\n"
                  "  llc -mcpu=gfx90a -stop-before=greedy kernel.ll -o - | regscope\n"
                  "\n"
                  "Commands:\n");
    for (const Command *const *command = commands; *command; command++)
        text_format(out, "  %-13s%s\n", (*command)->name, (*command)->summary);
    write_common_options(out);
    text_add(out, "\nExit status: 0 done; 1 check found an error, diff a difference, or alloc ran\n"
                  "out of registers; 2 bad input or usage.\n"
                  "`regscope COMMAND --help` and `man regscope` say more.\n");
}

void write_help(Text *out, const Command *command)
{
    if (command)
        write_command_help(out, command);
    else
        write_overview(out);
}
