/* A lesson: a Markdown file whose YAML heading names an example and says how to open it.
 * docs/lessons.md is the format. Users keep these files, so within a version keys are only added.
 *
 * To add a key: a Setting, its name and its reading in settings.c, a field here, its use in
 * cli/lesson_options.c or the explorer, and a row in docs/lessons.md. No key may name a program or
 * carry a compiler's flags, since lessons are passed around. */
#ifndef REGSCOPE_LESSON_LESSON_H
#define REGSCOPE_LESSON_LESSON_H

#include "base/diag.h"
#include "target/budget.h"

typedef enum {
    PASSAGE_HEADING,
    PASSAGE_PARAGRAPH,
    PASSAGE_CODE, /* its lines are kept, and each ends with a newline */
} PassageKind;

typedef struct {
    PassageKind kind;
    unsigned depth;     /* how many lists it is in */
    const char *marker; /* "-" or "3." if it starts an item; else "" */
    const char *text;   /* other than code: one line, with keys and names in backticks */
} Passage;

typedef enum {
    SETTING_VERSION,
    SETTING_EXAMPLE,
    SETTING_FUNCTION,
    SETTING_MCPU,
    SETTING_SGPRS,
    SETTING_VGPRS,
    SETTING_AGPRS,
    SETTING_PROLOGUE,
    SETTING_STEP,
    SETTING_VIEW,
    SETTING_COUNT,
} Setting;

typedef struct {
    Arena arena;
    Source source;
    bool is_builtin; /* its paths are those of embedded files */
    const char *title;
    VEC(Passage) passages; /* the first is the title */

    /* NULL or zero where the lesson does not say. Paths lead from the current folder. */
    const char *example;
    const char *function;
    const char *cpu;
    BudgetRequest budget;
    const char *prologue; /* for prologue_rule_load */
    unsigned step;
    bool for_beginners;
    Location places[SETTING_COUNT]; /* for faults that show only once the example is open */
} Lesson;

/* NULL after reporting all the errors that can be found without opening the example. */
Lesson *lesson_load(const char *path, bool is_builtin, Diag *diag);
void lesson_free(Lesson *lesson);

#endif
