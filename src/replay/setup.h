/* All that decides an allocation. The same setup gives the same steps and instruction ids again. */
#ifndef REGSCOPE_REPLAY_SETUP_H
#define REGSCOPE_REPLAY_SETUP_H

#include "replay/build.h"

typedef enum {
    TAKE_AS_IT_IS,
    ALLOCATE_IF_NEEDED,
    ALLOCATE_ANYWAY, /* also code with no virtual registers, whose rounds are then empty */
} Treatment;

typedef struct {
    const Build *build;
    const Build *before; /* the same functions before allocation, for the checker; or NULL */
    uint32_t function;
    uint32_t snapshot;
    Treatment treatment;

    /* Any of these that differs from the build's own makes it a what-if. */
    BudgetRequest budget;
    const PrologueRule *rule;
    const char *rule_argument; /* how the user named it; NULL if they did not */
    bool keep_sgpr_slots;
    bool ignores_compiler; /* regscope's allocator decides even if nothing else differs */

    StepId most_steps; /* if not 0, a replay that goes far past this is cancelled */
} Setup;

/* `wanted` has the user's choices, with `rule` NULL for the build's own. The result is for the
 * function as it is first shown: from a dump, after the first allocator pass. */
Setup setup_for_build(Setup wanted, const Build *build);
Setup setup_for_function(Setup setup, uint32_t function);
/* For commands that need steps. From a dump it takes the code before allocation, with a note. */
Setup setup_for_replay(Setup setup, Diag *diag);
/* For commands that show a result. From a dump it takes the code after the last allocator pass. */
Setup setup_for_result(Setup setup);

/* Parses its function, for function_free. NULL after reporting an error. */
Function *setup_load_function(const Setup *setup, Diag *diag);

bool setup_equals(const Setup *a, const Setup *b);
/* Whether these choices, before there is a build, may make a what-if of it. */
bool setup_asks_what_if(const Setup *wanted);
bool setup_is_what_if(const Setup *setup);
/* The same without any what-if. */
Setup setup_as_built(Setup setup);

static inline uint32_t setup_snapshot_count(const Setup *setup)
{
    return module_snapshot_count(setup->build->module, setup->function);
}

#endif
