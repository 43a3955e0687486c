/* The text of --help, made from the command and option tables. */
#ifndef REGSCOPE_CLI_HELP_H
#define REGSCOPE_CLI_HELP_H

#include "cli/cli.h"

/* Of one command, or of the whole program if `command` is NULL. */
void write_help(Text *out, const Command *command);

#endif
