/* What the comparisons of a whole survey come to. Zeroed, a verdict is empty and ready. */
#ifndef REGSCOPE_COMPARE_VERDICT_H
#define REGSCOPE_COMPARE_VERDICT_H

#include "compare/compare.h"
#include "compare/groups.h"

typedef struct {
    uint32_t compared, differing;
    uint32_t costed;   /* those that the costs are summed over */
    uint32_t spilling; /* of those, the ones with spill code on either side */
    uint32_t costs[SIDES][COST_COUNT];
} Totals;

/* A function that differs, at the budget where it differs most. */
typedef struct {
    Site site;
    unsigned side;     /* one that has it */
    const char *words; /* such as "spills 2 -> 3, occupancy 8 -> 7" */
    bool parts;        /* a decision differs between two rules */
    uint64_t weight;   /* the greater, the more it matters */
} Mover;

typedef struct {
    FaultGroups groups;
    VEC(Mover) movers;  /* those that differ in more than their faults */
    Map functions;      /* that differ; each one's position among the movers from 2, or else 1 */
    uint32_t differing; /* functions, at any budget */
    Totals own, swept;  /* at each function's own budget, and at all the tighter ones */
    uint32_t too_tight; /* swept budgets at which neither side could allocate */
    uint32_t unswept;   /* as in Subject */
    uint32_t bad_files; /* left out in whole or in part, because of errors */
    uint32_t skipped_files;     /* with only a warning */
    uint32_t failed_compiles;   /* where only one of two compilers finished */
    const char *origins[SIDES]; /* as from origin_label; each that there was, once */
    const SurveyInput *last_bad;
} Verdict;

void verdict_add(Verdict *verdict, const Trial *trial, const AllocationComparison *comparison);
/* Takes in how the subject's compilers ended. True if one of two failed where the other did not,
 * which is a result, and not an error in the input. */
bool verdict_add_compiles(Verdict *verdict, Contrast contrast, const Subject *subject);
void verdict_add_bad_input(Verdict *verdict, const SurveyInput *input);
/* Sorts the groups, and the movers by weight. */
void verdict_finish(Verdict *verdict);
bool verdict_differs(const Verdict *verdict);
void verdict_free(Verdict *verdict);

/* Whether a compiler ended before it had allocated the function, so that nothing was compared. */
bool trial_was_cut_short(const Trial *trial, const AllocationComparison *comparison);
/* Appends the figures that changed, such as "spills 2 -> 3, occupancy 8 -> 7". */
void comparison_describe(Text *out, const AllocationComparison *comparison);

#endif
