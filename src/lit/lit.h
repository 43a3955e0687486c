/* What a lit test's RUN lines ask of llc. Nothing is run here, and no file is opened.
 *
 * A file never decides what runs: a result names no program and no path, and each flag is one word
 * that starts with a dash and has passed the checks of refuse.h.
 *
 * Put these flags last on a command line, and give the fields as -name=value. A flag may lack a
 * value that it needs, and would then take the next word, such as the caller's -o. */
#ifndef REGSCOPE_LIT_LIT_H
#define REGSCOPE_LIT_LIT_H

#include "base/diag.h"
#include "base/words.h"

/* These keep the work linear in the file's size. What exceeds one is left out, with the reason. */
enum {
    LIT_MOST_RUN_LINES = 500,
    LIT_LONGEST_LINE = 8192, /* in bytes, once continued and expanded */
    LIT_MOST_COMMANDS = 16,  /* of one line */
    LIT_MOST_STAGES = 8,     /* of opt, before one llc */
    LIT_MOST_DEFINITIONS = 100
};

typedef struct {
    uint32_t line; /* of the RUN line; the first, if it is continued */
    /* NULL if it can be run. Otherwise a printable phrase, such as "it runs no llc", and the fields
     * below are zero. */
    const char *left_out;
    /* What the first tool reads. A split-file part is named `FILE(PART)`, and starts with enough
     * newlines to keep the file's line numbers. */
    Source text;
    VEC(Words) opt_stages; /* the flags of each opt before llc, without input, -o and -S */
    Words llc_flags;       /* each -name or -name=value; without input, output and those below */
    Words dropped;         /* flags of llc or opt that only choose output or stop the pipeline */
    /* llc's own, or NULL. -march replaces the first part of the triple that llc would otherwise
     * have. Repeated -mattr are joined by commas. A level is "0" to "3". */
    const char *triple, *cpu, *features, *level;
    unsigned stress;      /* -stress-regalloc */
    bool expects_failure; /* `not llc` or `not --crash llc` */
} LitRun;

typedef VEC(LitRun) LitRuns;

/* An entry for each llc command that differs in effect from those before it, and for each line that
 * has none, unless it only prepares files or inspects results. The result lives in `arena`, and may
 * point into the file's name and text, which must be followed by a NUL. */
LitRuns lit_read(Arena *arena, const Source *file);

#endif
