/* All that the commands write. A failed write ends the program with a message and STATUS_BAD. */
#ifndef REGSCOPE_CLI_OUTPUT_H
#define REGSCOPE_CLI_OUTPUT_H

#include "replay/allocation.h"

/* Writes to standard output and empties `text`. Newlines and tabs stay; other control characters
 * and stray bytes, which can only have come from the user's file, become `?`. */
void output_text(Text *text);
/* The same, but byte for byte: for escape sequences of our own, and for data. */
void output_raw(Text *text);
/* Like output_text, but on a terminal a long line is broken at spaces and keeps its indentation. */
void output_prose(Text *text);
void output_flush(void);

/* Appends a name from the user's file so that it stays within one line and one TSV field. */
void add_name(Text *out, const char *name);
/* Appends the lines that start a function's report: its name, processor, budget and origin. */
void add_function_heading(Text *out, const Allocation *allocation);
/* Appends a line with the registers, spills and occupancy that it comes to, at its last step. */
void add_resources(Text *out, const Allocation *allocation);

/* Appends the line, broken at spaces to fit `width`. Each piece has the line's indentation. */
void add_wrapped(Text *out, const char *line, size_t width);
/* Cuts the first line off `*rest`, which may be NULL, and returns it. NULL after the last. */
char *next_line(char **rest);

/* Makes `text` the contents of `path`. If that fails, it says why and leaves the old file whole. */
bool replace_file(const char *path, const Text *text);

/* To standard error, as `regscope: error: ...`. */
void report_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
void report_note(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Shows the diagnostics and leaves `diag` empty. False if one of them was an error. */
bool report_diagnostics(Diag *diag);

/* For a mistyped name: collect the valid ones, then report the error, which frees the list. */
void add_choice(Text *choices, const char *name);
void report_choices(Text *choices, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
