/* What to run for one compile. A plan names no output, so running it writes none of the user's
 * files. All that it points to lives in the arena that it was made in, or longer. */
#ifndef REGSCOPE_COMPILE_PLAN_H
#define REGSCOPE_COMPILE_PLAN_H

#include "base/progress.h"
#include "compile/limits.h"
#include "lit/lit.h"
#include "mir/read/module.h"

typedef struct {
    const char *name;  /* of its input, for messages */
    const char *label; /* what tells it from the input's other plans, such as "gfx90a"; or NULL */

    const char *program; /* as the user named it; NULL if there is nothing to run */
    const char *version; /* if it is known already */
    bool is_clang;       /* `command` is a `-cc1` job; otherwise it is llc's */
    Words command;
    Words last_flags;      /* from a file: they go last, so that none can take ours for its value */
    VEC(Words) stages;     /* whole commands, such as opt's, that the text goes through first */
    const char *directory; /* or NULL */
    Source text;           /* for standard input; `text` is NULL if the command names its file */

    bool starts_at_greedy; /* the text is MIR, as the allocator finds it */
    bool allocates_fast;   /* as far as its flags tell */
    LoadOptions target;    /* for reading what it writes */
} Plan;

typedef VEC(Plan) Plans;

/* Whether limits_apply can reach its functions: not in source or bitcode. */
static inline bool plan_takes_limits(const Plan *plan)
{
    return !plan->is_clang && plan->text.text && !memchr(plan->text.text, '\0', plan->text.size);
}

/* What the user's command line says of compiling. Any of it may be zero. */
typedef struct {
    LoadOptions load;
    const char *llc, *clang;
    const char *level;    /* "0" to "3" */
    const char *database; /* -p */
    Words command;        /* after `--` */
    RegisterLimit limit;  /* --num-sgpr and --num-vgpr */
    bool needs_no_log;    /* of a compiler with assertions */
    Progress progress;
} CompileOptions;

/* Each of these appends at least one plan, or returns false after reporting an error. */

/* For IR, or MIR: one for each RUN line that differs in effect, or else one without. Without
 * CompileOptions.llc, those for MIR run nothing. `file` must outlive them. */
bool plan_file(Arena *arena, const Source *file, InputKind kind, const CompileOptions *options,
               Plans *plans, Diag *diag);
/* For CompileOptions.command, or one like it that runs in `directory`, which may be NULL. */
bool plan_command(Arena *arena, Words command, const char *directory, const CompileOptions *options,
                  Plans *plans, Diag *diag);
/* For a file that CompileOptions.database has a command for. */
bool plan_from_database(Arena *arena, const char *path, const CompileOptions *options, Plans *plans,
                        Diag *diag);
/* For a path of which is_source_path holds. */
bool plan_source(Arena *arena, const char *path, const CompileOptions *options, Plans *plans,
                 Diag *diag);
bool is_source_path(const char *path);

#endif
