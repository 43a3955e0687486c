/* What the commands that open the explorer share. */
#ifndef REGSCOPE_CLI_EXPLORE_H
#define REGSCOPE_CLI_EXPLORE_H

#include "cli/cli.h"

/* For Command.options. */
#define SCREEN_OPTIONS (ONE_OF(OPTION_KEYS) | ONE_OF(OPTION_THEME) | ONE_OF(OPTION_ASCII))

typedef struct {
    const Source *text;      /* to open in place of the first operand; or NULL */
    const char *lesson;      /* in the form that views/explorer.h gives; or NULL */
    const char *reopen_with; /* the command that reopens the first operand; NULL for the default */
    bool as_screenshot;      /* print the screen after --keys, in place of using the terminal */
} Exhibit;

Status explore(const Options *options, const Exhibit *exhibit);

#endif
