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

/* What a test can ask of an operand. */
enum {
    OPERAND_IS_DEF = 1 << 0,
    OPERAND_IS_USE = 1 << 1,

    OPERAND_IS_SCALAR = 1 << 2,
    OPERAND_IS_WWM = 1 << 3,
    OPERAND_IS_VECTOR = 1 << 4,
    OPERAND_IS_IMMEDIATE = 1 << 5,
    OPERAND_IS_STACK = 1 << 6,

    OPERAND_IS_VIRTUAL = 1 << 7,
    OPERAND_IS_PHYSICAL = 1 << 8,
};

/* In this and in a clause, it takes one member of each list that is not empty. */
typedef struct {
    Traits roles, types, states;
    Numbers positions;
    Regs registers; /* physical; overlapping is enough */
    VEC(int64_t) values;
} OperandTest;

typedef struct Clause Clause;
typedef VEC(Clause) Clauses;

struct Clause {
    const char *name;
    Traits kinds, flags, results;
    Strings opcodes;           /* shell patterns */
    bool feeds_prologue;       /* only if a later instruction of the prologue reads its result */
    VEC(OperandTest) operands; /* each must hold of some operand */
    Clauses exceptions;        /* `not`: none may match */
};

/* When greedy gives up a register for a region, over a block that the value only passes through. */
typedef enum {
    GUARD_ANY_PROLOGUE,
    GUARD_SAME_CLASS,
    GUARD_NEVER,
} SplitGuard;

struct PrologueRule {
    const char *name, *summary, *yaml;
    Strings aliases;
    Clauses clauses;
    Clauses rejections; /* they win over `clauses` */
    SplitGuard guard;
    bool forces_stack; /* `taken-in-prologue: force-stack` */
    bool scalar_at_top;
    bool reaches_restore; /* the prologue takes in the block's exec restore, wherever that is */

    /* Only from prologue_rule_shadowed. */
    const PrologueRule *shadow;
    bool *agrees;
};

/* `assumed` is added to the instruction's own traits. No rule admits a terminator. Returns the
 * first clause that admits it outright; else one that does if it feeds the prologue; else NULL. */
const Clause *rule_find_clause(const PrologueRule *rule, const Function *fn, const Instr *instr,
                               Traits assumed);
Traits instr_kind_traits(const Instr *instr);
/* What its first operand defines, or REG_NONE. */
Reg instr_result(const Instr *instr);

/* The built-in rule of that name or alias, or NULL. */
const PrologueRule *rule_find_builtin(Arena *arena, const char *name, Diag *diag);
/* Appends their names, each followed by a comma and a space. */
void rule_list_builtins(Text *out);

#endif
