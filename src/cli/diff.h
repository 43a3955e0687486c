/* The formats of the diff command. */
#ifndef REGSCOPE_CLI_DIFF_H
#define REGSCOPE_CLI_DIFF_H

#include "cli/json.h"
#include "compare/compare.h"

/* Over all the functions compared. */
typedef struct {
    const char *rules[SIDES];
    uint32_t compared, differing;
    uint32_t bad_files; /* left out in whole or in part */
    uint32_t costs[SIDES][COST_COUNT];
    uint32_t errors[SIDES], warnings[SIDES]; /* that only this side has */
    uint32_t shared_errors;
} DiffTotals;

/* Text and Markdown. A function is written only if it differs. */
void diff_write_function(Text *out, Format format, const char *file, const Function *fn,
                         const RuleComparison *comparison);
void diff_write_totals(Text *out, Format format, const DiffTotals *totals);

json_t *diff_function_json(const char *file, const Allocation *allocation,
                           const RuleComparison *comparison);
/* Takes over `functions`. */
json_t *diff_document(const Options *options, const DiffTotals *totals, json_t *functions);

#endif
