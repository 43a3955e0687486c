/* The formats of the diff command. Text and Markdown are one outline: they differ in how its lines
 * start, and in that Markdown puts whatever came from a user's file in a code span. */
#ifndef REGSCOPE_CLI_DIFF_DIFF_H
#define REGSCOPE_CLI_DIFF_DIFF_H

#include "cli/json.h"
#include "compare/verdict.h"

typedef struct {
    Text *out;
    const Options *options;
    const char *const *names; /* of the sides: rules, compilers or inputs */
} Outline;

static inline bool outline_is_markdown(const Outline *outline)
{
    return outline->options->format == FORMAT_MARKDOWN;
}

void outline_quote(const Outline *outline, const char *text);
/* `depth` is 0 for the items right under a heading. */
void outline_start_item(const Outline *outline, int depth);
/* `fixed error in bb.2 (lost-lanes): ` and its summary, without a newline. */
void outline_add_fault(const Outline *outline, Change change, const Fault *fault);
/* An item at `depth`, as from add_opening_command. */
void outline_add_command(const Outline *outline, int depth, const Site *site, unsigned side,
                         const char *keys);
void outline_start_table(const Outline *outline);
/* Either figure may be FIGURE_UNKNOWN. */
void outline_add_row(const Outline *outline, const char *name, uint32_t from, uint32_t to);

/* All that there is to say of one function that differs. */
void diff_write_details(const Outline *outline, const Trial *trial,
                        const AllocationComparison *comparison);

typedef enum {
    EXTENT_NONE, /* the details follow, and say it all */
    EXTENT_SCREENFUL,
    EXTENT_ALL,
} Extent;

/* `details` are from diff_write_details. They follow unless the extent is a screenful. */
void diff_write_verdict(const Outline *outline, const Verdict *verdict, Extent extent,
                        const Text *details);

json_t *diff_function_json(const Trial *trial, Allocation *const allocations[SIDES],
                           const AllocationComparison *comparison);
/* Takes over `functions`. */
json_t *diff_document(const Outline *outline, const Verdict *verdict, json_t *functions);

#endif
