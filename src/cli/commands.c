#include "cli/cli.h"

/* clang-format off */
const Command *const commands[] = {
    &explore_command,
    &check_command,
    &spills_command,
    &trace_command,
    &why_command,
    &pressure_command,
    &intervals_command,
    &code_command,
    &alloc_command,
    &prologue_command,
    &diff_command,
    &reduce_command,
    &rules_command,
    &learn_command,
    &screenshot_command,
    &keys_command,
    &completions_command,
    NULL,
};
/* clang-format on */

const Command *command_find(const char *name)
{
    for (const Command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    return NULL;
}
