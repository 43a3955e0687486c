/* One RUN line as a list of commands. Every command is taken to run, whatever joins them. */
#ifndef REGSCOPE_LIT_SHELL_H
#define REGSCOPE_LIT_SHELL_H

#include "lit/lit.h"

typedef struct {
    const char *program; /* without its folder; "" if there are only redirections */
    Words arguments;
    const char *input, *output; /* where the standard ones are redirected, or NULL */
    bool appends;               /* to `output` */
    bool piped;                 /* it reads the command before it */
    bool negated;               /* by `not` */
    bool sets_environment;
} ShellCommand;

typedef VEC(ShellCommand) ShellCommands;

/* Returns why the text cannot be read, or NULL. */
const char *shell_parse(Arena *arena, const char *text, ShellCommands *out);

#endif
