/* A prologue rule as read from its YAML form. */
#ifndef REGSCOPE_EXEC_RULE_H
#define REGSCOPE_EXEC_RULE_H

#include "exec/prologue.h"

/* What a clause can ask of an instruction. */
enum {
    TRAIT_EXEC_WRITE = 1 << 0,
    TRAIT_SGPR_SAVE = 1 << 1,
    TRAIT_SGPR_RELOAD = 1 << 2,
    TRAIT_WWM_SAVE = 1 << 3,
    TRAIT_WWM_RELOAD = 1 << 4,
    TRAIT_VECTOR_SAVE = 1 << 5,
    TRAIT_VECTOR_RELOAD = 1 << 6,
    TRAIT_IMPLICIT_DEF = 1 << 7,
    TRAIT_COPY = 1 << 8,
    TRAIT_SALU = 1 << 9,
    TRAIT_SMEM = 1 << 10,

    TRAIT_LR_SPLIT = 1 << 11,
    TRAIT_BB_PROLOG = 1 << 12,
    TRAIT_REMAT = 1 << 13,

    TRAIT_SCALAR_RESULT = 1 << 14,
    TRAIT_WWM_RESULT = 1 << 15,
    TRAIT_VECTOR_RESULT = 1 << 16,
};

typedef uint32_t Traits;
typedef VEC(const char *) Strings;

/* An instruction needs one member of each list that is not empty. */
typedef struct {
    const char *name;
    Traits kinds, flags, results;
    Strings opcodes;     /* shell patterns */
    bool feeds_prologue; /* only if a later instruction of the prologue reads its result */
} Clause;

struct PrologueRule {
    const char *name, *summary, *yaml;
    Strings aliases;
    VEC(Clause) clauses;
    bool scalar_at_top;
    bool reaches_restore; /* the prologue takes in the block's exec restore, wherever that is */
};

#endif
