/* A block's prologue: the leading code that inserted vector code must stay below. */
#ifndef REGSCOPE_EXEC_PROLOGUE_H
#define REGSCOPE_EXEC_PROLOGUE_H

#include "mir/function.h"

typedef struct PrologueRule PrologueRule;

/* `name` is a built-in rule or a YAML file; NULL means the default. NULL after an error. */
const PrologueRule *prologue_rule_load(Arena *arena, const char *name, Diag *diag);
const char *prologue_rule_name(const PrologueRule *rule);

/* Called once before allocation. A rule that reads `bb-prolog` sets that flag on input without it;
 * instr_insert passes it on to code placed before a flagged instruction. */
void prologue_prepare(const PrologueRule *rule, Function *fn);

/* The first instruction after the prologue, labels and debug instructions, where code for `reg`
 * goes; NULL at the block's end. REG_NONE counts as a vector register. */
Instr *prologue_end(const PrologueRule *rule, const Function *fn, const Block *block, Reg reg);

#endif
