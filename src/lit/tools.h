/* What each program of a RUN line does to the content that passes through it. */
#ifndef REGSCOPE_LIT_TOOLS_H
#define REGSCOPE_LIT_TOOLS_H

#include "lit/files.h"
#include "lit/flags.h"
#include "lit/shell.h"

typedef enum {
    TOOL_LLC,
    TOOL_WORKER, /* it may be what the test is about, so a user would miss it */
    TOOL_HELPER  /* it prepares files or inspects results */
} ToolRole;

typedef struct {
    ToolRole role;
    Content input;
    Content piped; /* what it leaves for the next command */
    Flags flags;   /* of llc or opt */
} ToolEffect;

/* Also records the files that the command writes. `piped` is that of the command before. */
ToolEffect tool_follow(Files *files, const ShellCommand *command, uint32_t line, Content piped);

#endif
