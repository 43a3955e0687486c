/* What the commands share. To add one: define its Command in a file of its own, declare it here,
 * list it in commands.c and describe it in man/regscope.1. */
#ifndef REGSCOPE_CLI_CLI_H
#define REGSCOPE_CLI_CLI_H

#include "alloc/alloc.h"
#include "cli/options.h"
#include "cli/output.h"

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
    uint32_t formats; /* ONE_OF each Format that --format may name; text is the default */
    uint32_t options; /* ONE_OF each OptionId that it takes besides the common ones */
    bool two_rules;   /* it takes --prologue exactly twice */
    Status (*run)(const Options *options);
} Command;

extern const Command explore_command;
extern const Command screenshot_command;
extern const Command learn_command;
extern const Command keys_command;
extern const Command trace_command;
extern const Command intervals_command;
extern const Command pressure_command;
extern const Command alloc_command;
extern const Command why_command;
extern const Command check_command;
extern const Command prologue_command;
extern const Command diff_command;
extern const Command rules_command;
extern const Command completions_command;

/* In the order of the help text, ended by NULL. */
extern const Command *const commands[];
/* NULL if there is none of that name. */
const Command *command_find(const char *name);
/* The command that `regscope FILE` runs. */
#define DEFAULT_COMMAND "explore"

/* ---- Input ---- */

/* Appends the operands to `paths`, in `arena`, with each folder replaced by the `.mir` files under
 * it. False after reporting a folder that is unreadable or has none. */
bool expand_folders(Arena *arena, const Words *operands, Words *paths);

/* Opens `path` under the options, and shows what the reader has to say. NULL after an error. */
Module *open_module(const Options *options, const char *path);

typedef struct {
    uint32_t first, end; /* positions in the module; half-open */
} FunctionRange;

/* The one that --function names, or all. Empty after reporting that there is no such function. */
FunctionRange select_functions(const Options *options, const Module *module);

/* Like module_load, but from a dump it takes the last snapshot before allocation, with a note. */
Function *load_for_allocation(const Module *module, uint32_t index, Diag *diag);

/* One function's turn in visit_functions. */
typedef struct {
    const Options *options;
    const Module *module;
    uint32_t index;
    Function *fn; /* fresh and not analysed; freed after the visit */
    Diag *diag;   /* shown after the visit; an error in it makes the status STATUS_BAD */
    Text *out;    /* empty at first, and passed to output_text after the visit */
    void *context;
} Visit;

typedef Status (*Visitor)(const Visit *visit);

/* Loads each selected function in turn. A malformed one is reported, and the others still run. */
Status visit_functions(const Options *options, const Module *module, Visitor visitor,
                       void *context);
/* Opens `path`, visits its functions and closes it. */
Status visit_file(const Options *options, const char *path, Visitor visitor, void *context);

/* What the command line asks of the allocator. */
AllocOptions alloc_options(const Options *options);
/* Allocates the visit's function. NULL if that is refused, with the reason in the visit's Diag. */
Trace *visit_allocate(const Visit *visit);

#endif
