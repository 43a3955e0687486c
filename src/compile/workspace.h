/* A temporary folder for other programs, which is gone however regscope ends.
 *
 * While any workspace is open, a signal that would end regscope is only noted. Whoever runs
 * programs then ends them, and closing the last workspace delivers the signal after all. */
#ifndef REGSCOPE_COMPILE_WORKSPACE_H
#define REGSCOPE_COMPILE_WORKSPACE_H

#include "base/diag.h"

typedef struct {
    Text path;
} Workspace;

/* False after reporting an error; it then needs no closing. */
bool workspace_open(Workspace *workspace, Diag *diag);
void workspace_close(Workspace *workspace);
/* Whether such a signal is waiting. */
bool workspace_interrupted(void);
/* For a thread that is about to end the program. False if one is open; else none can be any more.
 */
bool workspaces_end(void);

#endif
