/* Where things are in a log. */
#ifndef REGSCOPE_LOG_INDEX_H
#define REGSCOPE_LOG_INDEX_H

#include "base/map.h"
#include "log/log.h"
#include "log/scan.h"

/* One run of an allocator on one function. Any of its parts may be empty. */
typedef struct {
    Lines name;
    Lines opening;   /* its first line */
    Lines intervals; /* these two only if the code is whole */
    Lines dump;      /* for the fast allocator, the last one that an earlier pass printed */
    Lines decisions;
    Lines rewriter;
    Lines aftermath; /* up to the next run, or to the first sign of another function */
    Round round;

    bool fast;
    bool has_banner;
    bool follows_coalescer;
    bool follows_dump; /* as the first run always does, unless the log has lost its head */
    bool takes_scalars, takes_vectors;
    bool leaves_virtuals;
    Lines orders[BANK_COUNT]; /* the last order of each bank's 32-bit class from before it */
} Run;

typedef struct {
    const char *name; /* with `#2` and so on if the log has it more than once */
    const Run *runs;
    uint32_t run_count;
    Lines input; /* the part of the first run that lists its first code */
    uint32_t block_count;
    bool starts_late;
} LoggedFunction;

struct Log {
    Arena arena;
    Source source;
    VEC(Run) runs;
    VEC(LoggedFunction) functions;
    Map by_name; /* positions, from 1 */
    unsigned release;
    bool has_left_out; /* a function of which it has only a part */
    Lines unallocated; /* the name of a function that the log has begun, but has no run of */
    Lines stray_crash; /* the line that tells of a crash outside any function's allocation */
};

/* Fills Log.runs. */
void runs_find(Log *log);
/* Fills Log.functions from those. Warns of functions that are left out. */
void functions_group(Log *log, Diag *diag);

/* Says which it takes, and why. `code` is that of the inputs. */
void processor_infer(const Log *log, Lines code, Arena *arena, LoadOptions *options, Diag *diag);

static inline bool run_has_work(const Run *run)
{
    return run->takes_scalars || run->takes_vectors;
}

#endif
