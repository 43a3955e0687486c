/* The faults of a survey, grouped by cause. Zeroed, it is empty and ready. */
#ifndef REGSCOPE_COMPARE_GROUPS_H
#define REGSCOPE_COMPARE_GROUPS_H

#include "base/map.h"
#include "compare/fault.h"

/* In the order in which a reviewer wants to hear of them. */
typedef enum {
    CHANGE_INTRODUCED,
    CHANGE_FIXED,
    CHANGE_NONE, /* both sides have it, or there is only one */
    CHANGE_COUNT,
} Change;

/* All that it takes to make one allocation of a survey again. */
typedef struct {
    const SurveyInput *input;
    unsigned run;         /* as in Subject */
    const char *function; /* NULL for the whole input */
    SweptBudget budget;
} Site;

typedef struct {
    Site site; /* at the first budget that showed it */
    Fault fault;
    uint32_t budgets;  /* how many showed it */
    bool only_moves;   /* the other side has it too, at another budget; set by groups_sort */
    const char *story; /* for the caller to set; or NULL */
} Case;

typedef struct {
    Change change;
    VEC(Case *) cases; /* at least one; their faults have the same severity and cause */
} FaultGroup;

typedef struct {
    Arena arena;
    VEC(FaultGroup) list;
    VEC(Case *) cases;
    Map known_groups, known_cases; /* positions from 1 */
} FaultGroups;

/* `side` chooses between the function's two names. It lasts as long as the trial. */
Site site_of_trial(const Trial *trial, unsigned side);
/* Where that side's compiler gave up: in the function that it names, or else the first. */
Site site_of_failure(const Subject *subject, unsigned side);

/* Copies both. NULL if a sweep has only found again what that block of that function had. */
Case *groups_add(FaultGroups *groups, Change change, const Site *site, const Fault *fault);
/* Errors first, then by Change, then the commonest. Nothing may be added afterwards. */
void groups_sort(FaultGroups *groups);
uint32_t groups_count(const FaultGroups *groups, Change change, Severity severity);
void groups_free(FaultGroups *groups);

const char *change_name(Change change); /* "fixed" */

static inline const Fault *group_fault(const FaultGroup *group)
{
    return &group->cases.items[0]->fault;
}

#endif
