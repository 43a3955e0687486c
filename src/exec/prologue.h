/* A block's prologue: the leading code that inserted vector code must stay below.
 * What counts as prologue is a rule, read from YAML; docs/prologue-rules.md gives the form. */
#ifndef REGSCOPE_EXEC_PROLOGUE_H
#define REGSCOPE_EXEC_PROLOGUE_H

#include "mir/function.h"

typedef struct PrologueRule PrologueRule;

/* `name` is a built-in rule, an alias of one or a YAML file; NULL means the default.
 * NULL after an error, which for an unknown name lists the valid ones. */
const PrologueRule *prologue_rule_load(Arena *arena, const char *name, Diag *diag);
/* The same for a rule's text. */
const PrologueRule *prologue_rule_parse(Arena *arena, const Source *source, Diag *diag);

/* The built-in rules' names: LLVM's own from the oldest, then the proposals. NULL past the last. */
const char *prologue_builtin_name(size_t index);

const char *prologue_rule_name(const PrologueRule *rule);
const char *prologue_rule_summary(const PrologueRule *rule); /* one line; may be empty */
const char *prologue_rule_yaml(const PrologueRule *rule);
const char *prologue_rule_alias(const PrologueRule *rule, size_t index); /* NULL past the last */

/* A rule that acts as `rule`, for one thread. It puts each question to `shadow` as well, and keeps
 * `*agrees` true until the two answer differently: so far, allocating under either is the same. */
const PrologueRule *prologue_rule_shadowed(Arena *arena, const PrologueRule *rule,
                                           const PrologueRule *shadow, bool *agrees);

/* Called once before allocation. A rule that reads `bb-prolog` sets that flag on input without it;
 * instr_insert passes it on to code placed before a flagged instruction. */
void prologue_prepare(const PrologueRule *rule, Function *fn);

/* The first instruction after the prologue, labels and debug instructions, where code for `reg`
 * goes; NULL at the block's end. REG_NONE counts as a vector register. */
Instr *prologue_end(const PrologueRule *rule, const Function *fn, const Block *block, Reg reg);

/* These two are for a block that a value only passes through, and in which its candidate register
 * is taken. Whether greedy gives that register up, for a value of class `rc`: */
bool prologue_bars_split(const PrologueRule *rule, const Function *fn, const Block *block,
                         const RegClass *rc);
/* Whether `reg` must have left the register before the block, if that is taken from `taken` on. */
bool prologue_forces_stack(const PrologueRule *rule, const Function *fn, const Block *block,
                           Reg reg, Slot taken);

typedef struct {
    const Instr *instr; /* for a bundle, its first member */
    const char *clause; /* the name of the clause that admitted it, such as "exec write" */
} PrologueMember;

/* A boundary with its reasons. A zeroed one is ready for prologue_explain. */
typedef struct {
    VEC(PrologueMember) members; /* without labels and debug instructions */
    const Instr *end;            /* as from prologue_end: the instruction that ended it */
    const Instr *hidden_restore; /* the block's exec restore, if it is not in the prologue */
    bool scalar_at_top;          /* it is empty because the rule puts scalar code at the very top */
    bool feeds_nothing;          /* `end` would be admitted if the prologue read its result */
    /* `end` is a copy from the file that `lr-split` would admit; LLVM 22 does not print that. */
    bool may_be_split_copy;
} Prologue;

/* Replaces the contents of `prologue`. */
void prologue_explain(const PrologueRule *rule, const Function *fn, const Block *block, Reg reg,
                      Prologue *prologue);
/* What ended it before vector code was put at its end, above a hidden restore; else just `end`. */
const Instr *prologue_first_cause(const Prologue *prologue, const Function *fn);
/* Appends why it ends where it does, such as "S_CMP_LG_U32 is not part of it". */
void prologue_describe_end(Text *out, const Prologue *prologue);
void prologue_free(Prologue *prologue);

#endif
