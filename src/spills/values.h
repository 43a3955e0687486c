/* What the values of unallocated code are to their author: where in the source they belong, and why
 * they are live. The function must be analysed. */
#ifndef REGSCOPE_SPILLS_VALUES_H
#define REGSCOPE_SPILLS_VALUES_H

#include "analysis/cfg.h"
#include "replay/source.h"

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
    SourcePlace place;
    const char *variable; /* or NULL */
    uint32_t declared;    /* if that is an array: its line in the file of `place`; else 0 */
} ValueStory;

typedef struct Values Values;

/* The result uses `arena`. */
Values *values_new(Arena *arena, const Function *fn, const Build *build);
void values_free(Values *values);
/* Where a virtual register is made; or, if it has no line or was hoisted, most used. */
SourcePlace value_place(const Values *values, Reg reg);
/* Of a virtual register, as it looks from `block`. */
ValueStory value_story(Values *values, Reg reg, const Block *block);
SourcePlace loop_place(Values *values, const Loop *loop);

const char *value_kind_name(ValueKind kind); /* "hoisted" */

#endif
