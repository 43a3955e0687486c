/* What the commands that open the explorer share. */
#ifndef REGSCOPE_CLI_EXPLORE_H
#define REGSCOPE_CLI_EXPLORE_H

#include "cli/cli.h"

/* For Command.options. */
#define SCREEN_OPTIONS (ONE_OF(OPTION_KEYS) | ONE_OF(OPTION_THEME) | ONE_OF(OPTION_ASCII))

typedef struct {
    const Module *module;
    const char *lesson;      /* in the form that views/explorer.h gives; or NULL */
    const char *reopen_with; /* the command that reopens the first operand; NULL for the default */
    bool as_screenshot;      /* print the screen after --keys, in place of using the terminal */
} Exhibit;

/* Takes over `diag`, whose notes the explorer offers to the user. */
Status explore_module(const Options *options, const Exhibit *exhibit, Diag *diag);
/* The same for the file that the first operand names. */
Status explore_file(const Options *options, bool as_screenshot);

#endif
