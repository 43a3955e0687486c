/* The command line. One table feeds the parser, the help text and the shell completions. */
#ifndef REGSCOPE_CLI_OPTIONS_H
#define REGSCOPE_CLI_OPTIONS_H

#include "replay/survey.h"

/* A set of Formats or of OptionIds is a sum of these. */
#define ONE_OF(member) (UINT64_C(1) << (member))

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_DECISIONS,
    FORMAT_TSV,
    FORMAT_MARKDOWN,
    FORMAT_SARIF,
    FORMAT_ANSI,
    FORMAT_SVG,
    FORMAT_HTML,
    FORMAT_MAN,
    FORMAT_COUNT,
} Format;

typedef enum {
    /* Every command takes these. */
    OPTION_FUNCTION,
    OPTION_MCPU,
    OPTION_MATTR,
    OPTION_MTRIPLE,
    OPTION_STRESS,
    OPTION_VGPRS,
    OPTION_SGPRS,
    OPTION_AGPRS,
    OPTION_NUM_VGPR,
    OPTION_NUM_SGPR,
    OPTION_PROLOGUE,
    OPTION_KEEP_SGPR_SLOTS,
    OPTION_LLC,
    OPTION_CLANG,
    OPTION_LEVEL,
    OPTION_DATABASE,
    OPTION_RUN,
    OPTION_HELP,
    OPTION_VERSION,
    /* Taken by a command that has formats. */
    OPTION_FORMAT,
    /* Taken by the commands that list them. */
    OPTION_OUTPUT,
    OPTION_INPUT,
    OPTION_JOBS,
    OPTION_SWEEP,
    OPTION_DETAILS,
    OPTION_MAX_SPILLS,
    OPTION_MAX_SCRATCH,
    OPTION_MIN_OCCUPANCY,
    OPTION_STEP,
    OPTION_STEPS,
    OPTION_PASSES,
    OPTION_KEYS,
    OPTION_SIZE,
    OPTION_THEME,
    OPTION_ASCII,
    OPTION_NO_MOUSE,
    OPTION_COUNT,
} OptionId;

typedef struct {
    const char *name;
    const char *value; /* such as "FILE"; NULL if it takes none */
    const char *help;
} OptionInfo;

extern const OptionInfo option_table[OPTION_COUNT];

typedef struct {
    const struct Command *command; /* NULL only for a bare --help or --version */
    Words operands;                /* without the command's name */
    /* By OptionId: the last value as typed, "" for a switch, or NULL if it was not given. */
    const char *given[OPTION_COUNT];
    const char *first_given[OPTION_COUNT]; /* the first value, of one that is given again */
    unsigned times[OPTION_COUNT];
    Contrast contrast; /* for a command that compares: which option or operand it got twice */

    CompileOptions compile; /* with a command after `--`, the first operand is NULL */
    unsigned run;           /* 0 if not given */
    Format format;
    const PrologueRule *rule;        /* --prologue; NULL if not given */
    const PrologueRule *second_rule; /* for CONTRAST_RULES */
    unsigned jobs;                   /* 0 if not given */
    unsigned max_spills, max_scratch, min_occupancy;
    unsigned step;
    unsigned first_step, last_step; /* --steps */
    unsigned columns, rows;         /* --size; 0 if not given */
    Arena arena;
} Options;

/* False after reporting what is wrong. Either way, call options_free. */
bool options_parse(Options *options, int argc, char **argv);
void options_free(Options *options);

bool option_is_common(OptionId option);
bool command_takes(const struct Command *command, OptionId option);
/* "-" for an option of one letter and "--" for any other. Either is accepted for all. */
const char *option_dashes(OptionId option);
/* Appends the names of a set of Formats. */
void list_formats(Text *out, uint32_t formats, const char *separator);

#endif
