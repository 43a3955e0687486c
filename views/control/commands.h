/* What can be typed after `:`. Like the keys, the table also feeds the help and the manual. */
#ifndef REGSCOPE_VIEWS_CONTROL_COMMANDS_H
#define REGSCOPE_VIEWS_CONTROL_COMMANDS_H

#include "views/control/session.h"

typedef struct {
    const char *name;
    const char *operand; /* such as "N"; "" if it takes none */
    const char *description;
    void (*run)(Explorer *ex, const char *operand);
    /* The values that Tab completes, NULL past the last; or NULL. */
    const char *(*choice)(const Explorer *ex, size_t index);
} PromptCommand;

extern const PromptCommand prompt_commands[];
extern const size_t prompt_command_count;

/* `line` is without the colon. */
void run_command_line(Explorer *ex, const char *line);
/* Extends `line` as far as its completions agree, and appends them to `choices`. */
void complete_command_line(const Explorer *ex, Text *line, Text *choices);

#endif
