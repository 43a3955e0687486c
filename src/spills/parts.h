/* What the makers of a spill report share. */
#ifndef REGSCOPE_SPILLS_PARTS_H
#define REGSCOPE_SPILLS_PARTS_H

#include "spills/report.h"

/* In the order in which they are called. */
void find_squeezes(SpillReport *report);
void find_blames(SpillReport *report);
void write_summary(SpillReport *report);
void write_headline(SpillReport *report); /* a part of the last */
void find_causes(SpillReport *report);
void find_other_limits(SpillReport *report);
void find_suggestions(SpillReport *report);

static inline bool figure_is_some(uint32_t figure)
{
    return figure && figure != FIGURE_UNKNOWN;
}

/* These live as long as the report. */
const char *keep_text(SpillReport *report, Text *text); /* and frees it */
const char *say_place(SpillReport *report, SourcePlace place);
/* Its place, or else its block. */
const char *say_where(SpillReport *report, SourcePlace place, const Block *block);
/* The function's place, or else "the function". */
const char *say_function(SpillReport *report);
/* `@forcing`, or words for a callee that is not known. */
const char *say_callee(SpillReport *report, const Instr *call);
/* A sentence, after a space, on the lines or arrays that most of them belong to; maybe empty. */
const char *say_holders(SpillReport *report, const Crowd *crowd);

/* Appends a sentence if the figure for scratch is only the least that it needs. */
void add_dynamic_stack(Text *out, const StatedResources *stated);

void add_cause(SpillReport *report, Cause cause, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool has_cause(const SpillReport *report, CauseKind kind);

/* The function's attributes with one replaced, and the budget that they would give. */
Attributes attributes_with(SpillReport *report, Attribute attribute);
Budget budget_with(SpillReport *report, Attribute attribute);

typedef enum {
    BUDGET_BY_DEFAULT_GROUP,
    BUDGET_BY_GROUP,
    BUDGET_BY_WAVES,
    BUDGET_BY_NUMBER, /* amdgpu-num-vgpr or amdgpu-num-sgpr */
    BUDGET_BY_HARDWARE,
    BUDGET_BY_OTHER,
} BudgetReason;

BudgetReason budget_reason(SpillReport *report, Bank bank);
/* The most threads that a work-group may have. */
unsigned largest_group(const Function *fn);
/* The threads that each must have, as by reqd_work_group_size; or 0. */
unsigned required_group(const Function *fn);

#endif
