/* CHECK lines, and enough of FileCheck to tell what they say of a function's code. */
#ifndef REGSCOPE_REDUCE_SCRIPT_H
#define REGSCOPE_REDUCE_SCRIPT_H

#include "reduce/lead.h"

typedef enum {
    DIRECTIVE_CHECK,
    DIRECTIVE_NEXT,
    DIRECTIVE_NOT,
} DirectiveKind;

typedef struct {
    DirectiveKind kind;
    const char *pattern; /* in FileCheck's syntax, with at most the one variable REG */
} Directive;

typedef VEC(Directive) Script;
typedef VEC(Script) Scripts;

typedef enum {
    SCRIPT_PASSES,
    SCRIPT_OBJECTS, /* a CHECK-NOT matches, or a CHECK-NEXT does not */
    SCRIPT_IS_LOST, /* a CHECK does not match */
} ScriptResult;

/* `printed` is a MIR file of one function. */
ScriptResult script_run(const Script *script, const char *printed);
void script_print(Text *out, const Script *script);

/* ---- patterns.c. All lives in `arena`. ---- */

/* Ways to object to the error, from the nearest to its cause to the furthest. */
Scripts scripts_for_error(Arena *arena, const Function *fn, const Finding *error);
/* Asks for the good code, from the top of the first block where the two differ. */
Script script_for_difference(Arena *arena, const char *good, const char *bad);

/* ---- checks.c. `bad` is the bad side's outcome, and shows the symptom. ---- */

typedef struct {
    Script script;
    const char *witness; /* who makes correct code that passes it; or NULL */
    bool is_fair; /* that code has the same budget, and the script asks for no more than it must */
} Checks;

/* With `must_be_fair`, it gives up as soon as they cannot be. */
Checks checks_for_error(Arena *arena, const Lead *lead, const Candidate *candidate,
                        const Outcome *bad, bool must_be_fair);
Checks checks_for_difference(Arena *arena, const Lead *lead, const Candidate *candidate,
                             const Outcome *bad);
/* Going by the replay. */
bool candidate_has_fair_checks(const Lead *lead, const Candidate *candidate);

/* ---- test_file.c ---- */

/* Fills Reduction.test and Reduction.assurance. */
void write_test(Reduction *result, const Lead *lead, const Candidate *candidate);

#endif
