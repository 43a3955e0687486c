/* What the commands share. To add one: define its Command in a file of its own, declare it here,
 * list it in commands.c and describe it in man/regscope.1. */
#ifndef REGSCOPE_CLI_CLI_H
#define REGSCOPE_CLI_CLI_H

#include "cli/options.h"
#include "cli/output.h"
#include "compare/groups.h"

/* The exit status. Of several, the greatest counts. */
typedef enum {
    STATUS_DONE,
    STATUS_FOUND, /* an error in the code, a difference, or too few registers */
    STATUS_BAD,   /* bad input or usage, or the output could not be written */
} Status;

enum {
    ANY_NUMBER = 1 << 30
};

typedef struct Command {
    const char *name;
    const char *operands; /* for the usage line, such as "FILE %N" */
    const char *summary;  /* one line of at most 64 columns */
    const char *details;  /* a paragraph for its own --help, which wraps it anew; or NULL */
    const char *example;  /* a whole command line */
    uint32_t min_operands, max_operands;
    uint32_t formats;         /* ONE_OF each Format that --format may name; text is the default */
    uint64_t options;         /* ONE_OF each OptionId that it takes besides the common ones */
    bool compares;            /* it takes --prologue, --llc or --clang twice, or else two inputs */
    bool may_compare;         /* it takes --prologue or --llc once or twice */
    bool takes_code_as_it_is; /* what is allocated already is not replayed: a dump's last code */
    Status (*run)(const Options *options);
} Command;

extern const Command explore_command;
extern const Command screenshot_command;
extern const Command learn_command;
extern const Command keys_command;
extern const Command trace_command;
extern const Command intervals_command;
extern const Command spills_command;
extern const Command pressure_command;
extern const Command alloc_command;
extern const Command code_command;
extern const Command why_command;
extern const Command check_command;
extern const Command prologue_command;
extern const Command diff_command;
extern const Command reduce_command;
extern const Command rules_command;
extern const Command completions_command;

/* In the order of the help text, ended by NULL. */
extern const Command *const commands[];
/* NULL if there is none of that name. */
const Command *command_find(const char *name);
/* The command that `regscope FILE` runs. */
#define DEFAULT_COMMAND "explore"

/* ---- Input ---- */

/* Opens --input, if it is given, and makes `*compile` fit for the files that it is compared with.
 * False after an error. */
bool open_before(const Options *options, CompileOptions *compile, Build **before, Diag *diag);
/* What the command line asks of any build, for setup_for_build. */
Setup wanted_by_options(const Options *options);
/* What the command line asks of the build's first function. */
Setup setup_from_options(const Options *options, const Build *build, const Build *before);

typedef struct {
    uint32_t first, end; /* positions in a list; half-open */
} Span;

/* The function that --function names, or all. Empty after reporting that there is no such one. */
Span select_functions(const Options *options, const Build *build);

/* It still lacks its inputs and its work. Its arena is to be freed. */
Survey survey_from_options(const Options *options);
/* Appends the command line that opens that side of `site` in the explorer, and presses `keys`,
 * which may be NULL. */
void add_opening_command(Text *out, const Options *options, const Site *site, unsigned side,
                         const char *keys);
/* For CONTRAST_COMPILERS: the program, as the user named it. */
const char *compiler_for_side(const Options *options, unsigned side);
/* Appends the options that set a swept budget, each after a space. */
void add_budget_options(Text *out, SweptBudget budget);
/* Appends what a sweep could not try, each part after a semicolon. */
void add_sweep_gaps(Text *out, uint32_t too_tight, uint32_t unswept);
/* False after reporting that the survey's only subject lacks what --function names. */
bool report_missing_function(const Options *options, const Survey *survey, const Subject *subject);
/* For a survey that came to no function. `deed` is such as "checked". */
void report_nothing_done(const Options *options, const char *deed);

/* One function's turn in visit_build. */
typedef struct {
    const Options *options;
    Allocation *allocation; /* loaded for a replay, but not run; freed after the visit */
    Diag *diag;             /* shown after the visit; an error in it makes the status STATUS_BAD */
    Text *out;              /* empty at first, and passed to output_text after the visit */
    void *context;
} Visit;

typedef Status (*Visitor)(const Visit *visit);

/* Opens the first operand as --run chooses, and shows what there is to say. NULL after an error.
 * `*status` becomes STATUS_BAD after one, even if there is a build. */
Build *open_build(const Options *options, Status *status);
/* Loads each selected function in turn. A malformed one is reported, and the others still run. */
Status visit_build(const Options *options, const Build *build, Visitor visitor, void *context);
/* Both of those. */
Status visit_input(const Options *options, Visitor visitor, void *context);

/* As allocation_run. */
bool visit_run(const Visit *visit, unsigned wishes);
/* Says whose allocation it is on standard error, if a compiler was run: for output that has no
 * room for it. */
void visit_note_origin(const Visit *visit);
/* For commands that give out code: says so if the registers ran out, and returns their status. */
Status report_outcome(const Allocation *allocation);

#endif
