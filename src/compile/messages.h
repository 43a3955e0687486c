/* Reading what a compiler says. Its messages and its dumps come on one stream. */
#ifndef REGSCOPE_COMPILE_MESSAGES_H
#define REGSCOPE_COMPILE_MESSAGES_H

#include "compile/process.h"
#include "mir/read/syntax.h"

/* A compiler's word that it ran out of registers. */
typedef struct {
    const char *function; /* NULL if that cannot be told */
    const char *message;
} Shortage;

typedef VEC(Shortage) Shortages;

static inline Lines text_lines(const Text *text)
{
    return (Lines){text_string(text), text_string(text) + text->count, 1};
}

/* "22.1.8", from the output of `llc --version` or `clang -###`; or NULL. */
const char *version_in(Arena *arena, const Text *output);
/* Older drivers exit with 0 under -### whatever they say. */
bool driver_complains(const Text *errors);

/* Returns whether those are all its errors. */
bool find_shortages(Arena *arena, const Text *errors, Shortages *shortages);
bool process_crashed(const Process *process);
/* The function that its stack dump names, or NULL. */
const char *function_at_crash(Arena *arena, const Process *process);
/* The line that says most: the first error, or else the first. Maybe empty. */
Lines main_complaint(const Process *process);
/* Reports how it ended, and quotes its messages. */
void process_report_failure(const char *program, const Process *process, Severity severity,
                            Diag *diag);

#endif
