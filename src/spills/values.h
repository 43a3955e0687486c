/* What the values of unallocated code are to their author: where in the source they belong, and why
 * they are live. The function must be analysed. */
#ifndef REGSCOPE_SPILLS_VALUES_H
#define REGSCOPE_SPILLS_VALUES_H

#include "analysis/cfg.h"
#include "mir/read/places.h"

typedef enum {
    VALUE_HOISTED,   /* written in a loop, but computed once before it */
    VALUE_INVARIANT, /* made before a loop, and read in it */
    VALUE_CARRIED,   /* from one iteration to the next */
    VALUE_BYSTANDER, /* live through a loop that does not touch it */
    VALUE_LOADED,    /* from memory, and not yet used up */
    VALUE_COMPUTED,
    VALUE_KIND_COUNT
} ValueKind;

typedef struct {
    ValueKind kind;
    const Loop *loop; /* that the kind speaks of; or NULL */
    const Instr *def;
    SourcePlace place; /* where it is made; or, if it has no line or was hoisted, most used */
} ValueStory;

typedef struct Values Values;

/* The result lives in `arena`. */
Values *values_new(Arena *arena, const Function *fn);
/* Of a virtual register, as it looks from `block`. */
ValueStory value_story(Values *values, Reg reg, const Block *block);
/* The variable that debug information keeps in it; or NULL. */
const char *value_variable(const Values *values, Reg reg);
SourcePlace loop_place(Values *values, const Loop *loop);

const char *value_kind_name(ValueKind kind); /* "hoisted" */

#endif
