/* Runs other programs, without a shell. None of them, and none of their children, outlives the
 * call that starts it. */
#ifndef REGSCOPE_COMPILE_PROCESS_H
#define REGSCOPE_COMPILE_PROCESS_H

#include "base/diag.h"
#include "base/progress.h"
#include "base/words.h"

typedef struct {
    Words words;           /* the program, which is looked for on PATH, and its arguments */
    const char *directory; /* to run it in; or NULL */
    const Source *input;   /* or NULL for none */

    Text output, errors;
    int status; /* as from waitpid */
} Process;

/* Runs them side by side. False after reporting that one could not start, ran out of time or wrote
 * too much, or that they were cancelled. How each one exited is the caller's to judge. */
bool processes_run(Process *processes, unsigned count, const Progress *progress, Diag *diag);
void process_free(Process *process);

/* The first of `names`, a list that ends in NULL, that is on PATH; or NULL. */
const char *first_on_path(const char *const *names);

#endif
