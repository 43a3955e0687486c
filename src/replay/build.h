/* From what the user brought to functions: reading it, and running the compiler if it needs one. */
#ifndef REGSCOPE_REPLAY_BUILD_H
#define REGSCOPE_REPLAY_BUILD_H

#include "compile/compile.h"
#include "exec/prologue.h"
#include "log/log.h"
#include "mir/read/assembly/stated.h"

/* The ways to build one input: its RUN lines, the processors of a command, or just one. */
typedef struct {
    Arena arena;
    const char *name;
    Text text; /* empty for source and commands */
    InputKind kind;
    Plans plans; /* at least one */
    RegisterLimit limit;
    bool needs_no_log;
    bool is_reopened; /* set it to open a way more than once */
    Progress progress;
} Ways;

/* `path` may be `-`, and is NULL for CompileOptions.command. NULL after reporting an error. */
Ways *ways_find(const char *path, const CompileOptions *options, Diag *diag);
/* The same for text in memory, which is copied. */
Ways *ways_of_text(const Source *text, const CompileOptions *options, Diag *diag);
void ways_free(Ways *ways);

/* It never changes once it is open, so several threads may make allocations from it. */
typedef struct {
    Arena arena;
    const char *name;         /* of the input */
    const char *label;        /* of its way, if the input has several; else NULL */
    Module *module;           /* as the file has them, or as the compiler's allocator found them */
    const PrologueRule *rule; /* the compiler's, or the default */
    RegisterLimits limits;    /* attributes that its functions get, beyond those in the text */

    Log *log; /* the user's, or that of a compiler with assertions; or NULL */

    Compile *compile; /* NULL if no compiler was run, as are the next two then */
    Module *dumps;    /* also NULL if it printed none */
    StatedIndex *stated;
    /* For compiling it again; only from build_open_chosen or a survey, and only if a compiler was
     * run. */
    Ways *ways;
    const Plan *plan;
    bool read_mir;        /* the compiler started from Build.module's own text */
    bool compiled_source; /* by clang, here, so the paths in its line tables are this machine's */
} Build;

/* Each way may be opened once, and the result does not depend on `ways`. NULL after reporting an
 * error. A compile that fails after allocation is reported as an error, but gives its build. */
Build *build_open(Ways *ways, uint32_t way, Diag *diag);
/* The same, with limits that go before those of the command line. */
Build *build_open_limited(Ways *ways, uint32_t way, RegisterLimits limits, Diag *diag);
/* Opens the way that the user chose, from 1. For 0 it is the first, with a note that names the
 * others. Frees `ways`, which may be NULL. */
Build *build_open_chosen(Ways *ways, unsigned choice, Diag *diag);
/* False after reporting that there is no such way. */
bool ways_have(const Ways *ways, unsigned choice, Diag *diag);
void build_free(Build *build);
/* The function that --function names, or -1. */
int32_t build_pick_function(const Build *build, const CompileOptions *options, const char *name);

/* Whether a compiler's own allocation is known, from running it or from its log. */
static inline bool build_has_compiler(const Build *build)
{
    return build->compile || build->log;
}

#endif
