/* What changes when one function is allocated under two prologue rules. */
#ifndef REGSCOPE_COMPARE_COMPARE_H
#define REGSCOPE_COMPARE_COMPARE_H

#include "check/check.h"

/* Arrays of this size have the first rule's side, then the second's. */
enum {
    SIDES = 2
};

/* The first step that differs in what it decides or in where it puts code; 0 if none does.
 * The traces are of two loads of one function. Both are left just before that step, where their
 * states are still the same, or else at their last steps. */
StepId compare_parting_step(Trace *const traces[SIDES]);

/* The two rules, applied to the same code. */
typedef struct {
    uint32_t block;         /* its label */
    StepId step;            /* the code is that after this step; 0 for the input */
    bool scalar;            /* it is the boundary for a scalar register, not a vector one */
    bool decisive;          /* the parting step places code differently in this block */
    uint32_t length[SIDES]; /* in instructions */
    const char *end[SIDES]; /* why it ends there */
} MovedBoundary;

typedef enum {
    COST_SPILLS, /* to memory, as are the reloads */
    COST_RELOADS,
    COST_LANE_WRITES, /* SGPR spills to VGPR lanes */
    COST_LANE_READS,
    COST_COPIES,
    COST_REMATS,
    COST_COUNT,
} Cost;

typedef VEC(const Finding *) FindingList;

typedef struct {
    const char *rule;
    const char *decision;       /* the parting step's title; NULL if the traces never part */
    const char *placing;        /* the first code that this step places differently; or NULL */
    uint32_t costs[COST_COUNT]; /* instructions in the final code */
    Findings *findings;
    FindingList only_here; /* errors and warnings: fixed on the first side, new on the second */
} ComparedSide;

typedef struct {
    Arena arena;
    ComparedSide sides[SIDES];
    StepId parting; /* as from compare_parting_step */
    Round round;    /* of that step */
    /* Each block once: in the input, or else in the last code that the two have in common.
     * Decisive ones come first. */
    VEC(MovedBoundary) boundaries;
    uint32_t shared_errors; /* those that both sides have */
} RuleComparison;

/* `input` is a third load of the function, for the checker. The traces are left at their last
 * steps, and must outlive the result. */
RuleComparison *compare_traces(Trace *const traces[SIDES], const Function *input);
void rule_comparison_free(RuleComparison *comparison);

bool rules_differ(const RuleComparison *comparison);
const char *cost_name(Cost cost); /* "lane writes" */

#endif
