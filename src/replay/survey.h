/* A survey: every function of many inputs, in each way that they are built, on all cores.
 *
 * Its user gives the work to do on one function, and is handed the results in the order of the
 * inputs. A survey with a Contrast does all of it for two sides, and pairs their functions. */
#ifndef REGSCOPE_REPLAY_SURVEY_H
#define REGSCOPE_REPLAY_SURVEY_H

#include "replay/allocation.h"
#include "replay/sweep.h"

/* Arrays of this size have the first side, then the second. */
enum {
    SIDES = 2
};

/* What the two sides differ in. */
typedef enum {
    CONTRAST_NONE, /* there is only one */
    CONTRAST_RULES,
    CONTRAST_COMPILERS,
    CONTRAST_INPUTS,
} Contrast;

typedef struct {
    const char *paths[SIDES]; /* as for ways_find; the same twice, except for CONTRAST_INPUTS */
    bool may_be_left_out;     /* if it cannot be compiled here, that is only a warning */
} SurveyInput;

/* One function, at one budget. */
typedef struct {
    const struct Subject *subject;
    Setup setups[SIDES]; /* `build` is NULL on a side that has no such function */
    SweptBudget budget;  /* zeroed for the function's own */
    Diag diag;
    void *result; /* the work's, which may leave it NULL */

    const Function *loaded[SIDES]; /* for trial_load to copy; or NULL */
} Trial;

/* One way to build one input. */
typedef struct Subject {
    const SurveyInput *input;
    unsigned run;  /* the --run that chooses it; 0 if the input has no other way */
    bool is_swept; /* its trials repeat those of an earlier subject, at tighter budgets */
    const struct Subject *repeats; /* that one */
    Build *builds[SIDES];          /* NULL where that failed; one and the same for CONTRAST_RULES */
    Diag diags[SIDES];
    VEC(Trial) trials; /* none unless every side has a build, or the second of two compilers */
    uint32_t unswept;  /* functions that a sweep cannot repeat, as they are allocated already */

    Ways *ways[SIDES];
    uint32_t way;
    RegisterLimits limits;
} Subject;

typedef struct {
    Arena arena; /* holds the inputs; its user frees it */
    Contrast contrast;
    VEC(SurveyInput) inputs;
    uint32_t unpaired; /* files that only one of two folders has */
    CompileOptions compile[SIDES];
    Setup wanted[SIDES];  /* as for setup_for_build */
    unsigned run;         /* only this way, from 1; 0 for all */
    const char *function; /* only this one; NULL for all */
    bool sweeps;
    unsigned threads;
    /* Called on any thread, but on one at a time. The status is "" before each report. */
    Progress progress;

    /* On any thread. */
    void (*work)(void *context, Trial *trial);
    /* On the caller's thread. It must take each Trial.result; the rest is freed afterwards. */
    void (*report)(void *context, Subject *subject);
    void *context;
} Survey;

/* `path` is as for ways_find, or a folder, which stands for the `.mir` and `.ll` files under it. */
void survey_add_input(Survey *survey, const char *path, Diag *diag);
/* For CONTRAST_INPUTS. The files of two folders are paired by their paths within them. */
void survey_add_pair(Survey *survey, const char *const paths[SIDES], Diag *diag);
void survey_run(const Survey *survey);

static inline bool subject_is_built(const Survey *survey, const Subject *subject)
{
    return subject->builds[0] && (subject->builds[1] || survey->contrast == CONTRAST_NONE);
}

/* As allocation_load. A function that is needed more than once is parsed only once. */
Allocation *trial_load(Trial *trial, unsigned side);
/* The input's path as it was given, or for a command the file that it compiles. */
const char *trial_path(const Trial *trial, unsigned side);
/* Its name on the first side that has it. */
const char *trial_function_name(const Trial *trial);

#endif
