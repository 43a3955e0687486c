/* Diagnostics about the user's input. The engine collects them; a command or pane shows them. */
#ifndef REGSCOPE_BASE_DIAG_H
#define REGSCOPE_BASE_DIAG_H

#include "base/text.h"

#include <stdbool.h>

typedef enum {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR
} Severity;

typedef struct {
    const char *name; /* as the user gave it */
    const char *text;
    size_t size;
} Source;

typedef struct {
    const Source *source; /* NULL when no file is concerned */
    uint32_t line;        /* from 1; 0 means the whole file */
    uint32_t column;      /* from 1, in bytes; 0 means the whole line */
} Location;

typedef struct {
    Severity severity;
    const char *file; /* NULL when no file is concerned */
    uint32_t line, column;
    const char *message;
    const char *excerpt;   /* the line, copied so that the source may be freed; or NULL */
    const char *quotation; /* whole lines that another program wrote; or NULL */
} Diagnostic;

/* A zeroed Diag is empty and ready. */
typedef struct {
    Arena arena;
    VEC(Diagnostic) list;
    uint32_t error_count;
} Diag;

void diag_report(Diag *diag, Severity severity, Location where, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
void diag_vreport(Diag *diag, Severity severity, Location where, const char *format,
                  va_list arguments) __attribute__((format(printf, 4, 0)));

/* Sets the quotation of the one reported last. */
void diag_quote(Diag *diag, const char *lines);
/* Copies one from another Diag. */
void diag_add(Diag *diag, const Diagnostic *diagnostic);

/* Appends `FILE:LINE:COL: error: text`, the line and a caret. Safe to send to a terminal. */
void diagnostic_format(Text *out, const Diagnostic *diagnostic);

void diag_free(Diag *diag);

#endif
