#include "cli/options.h"

#include "base/memory.h"
#include "cli/cli.h"

#include <ctype.h>
#include <getopt.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_REGISTERS = 1024,
    MOST_WAVES = 20,
    MOST_JOBS = 1024,
    MOST_STEPS = INT32_MAX,
    HIGHEST_LEVEL = 3,
    MOST_CELLS = 1000, /* on each side of a screen */
    /* getopt returns this plus the OptionId, clear of the characters that it uses itself. */
    FIRST_OPTION_CODE = 256,
    OPERAND_CODE = 1,
};

const OptionInfo option_table[OPTION_COUNT] = {
    [OPTION_FUNCTION] = {"function", "NAME", "only this function"},
    [OPTION_MCPU] = {"mcpu", "CPU", "the processor, unless a function names its own"},
    [OPTION_MATTR] = {"mattr", "LIST", "target features, such as +wavefrontsize64"},
    [OPTION_MTRIPLE] = {"mtriple", "TRIPLE", "the target triple"},
    [OPTION_STRESS] = {"stress-regalloc", "N", "cut every register class to N registers"},
    [OPTION_VGPRS] = {"vgprs", "N", "replace the VGPR budget"},
    [OPTION_SGPRS] = {"sgprs", "N", "replace the SGPR budget"},
    [OPTION_AGPRS] = {"agprs", "N", "replace the AGPR budget"},
    [OPTION_NUM_VGPR] = {"num-vgpr", "N", "compile with the attribute amdgpu-num-vgpr"},
    [OPTION_NUM_SGPR] = {"num-sgpr", "N", "compile with the attribute amdgpu-num-sgpr"},
    [OPTION_PROLOGUE] = {"prologue", "RULE", "the prologue rule: a built-in name or a YAML file"},
    [OPTION_KEEP_SGPR_SLOTS] = {"keep-sgpr-slots", NULL,
                                "do not colour SGPR spill slots before lowering them"},
    [OPTION_LLC] = {"llc", "PATH", "the compiler for IR; it then allocates MIR too"},
    [OPTION_CLANG] = {"clang", "PATH", "the compiler for .hip and .cl source"},
    [OPTION_LEVEL] = {"O", "LEVEL", "that compiler's optimisation level, from 0 to 3"},
    [OPTION_DATABASE] = {"p", "DIR", "take FILE's command from DIR/compile_commands.json"},
    [OPTION_RUN] = {"run", "N", "the Nth of several RUN lines or processors"},
    [OPTION_HELP] = {"help", NULL, "show help and an example"},
    [OPTION_VERSION] = {"version", NULL, "show the version"},
    [OPTION_FORMAT] = {"format", "FORMAT", "the form of the output"},
    [OPTION_OUTPUT] = {"o", "FILE", "write there instead of to standard output"},
    [OPTION_INPUT] = {"input", "FILE", "the same functions before allocation"},
    [OPTION_JOBS] = {"jobs", "N", "work on N functions at once, not one for each core"},
    [OPTION_SWEEP] = {"sweep", NULL, "repeat under tighter SGPR and VGPR budgets"},
    [OPTION_DETAILS] = {"details", NULL, "list every result, not just a screenful"},
    [OPTION_MAX_SPILLS] = {"max-spills", "N", "fail a function with more VGPR and SGPR spills"},
    [OPTION_MAX_SCRATCH] = {"max-scratch", "BYTES",
                            "fail a function that takes more scratch memory"},
    [OPTION_MIN_OCCUPANCY] = {"min-occupancy", "N", "fail a kernel with fewer waves per SIMD"},
    [OPTION_STEP] = {"step", "N", "after this step, not the last"},
    [OPTION_STEPS] = {"steps", "FIRST-LAST", "only these steps, in an HTML page"},
    [OPTION_PASSES] = {"passes", NULL, "the peak after each machine pass that changes it"},
    [OPTION_KEYS] = {"keys", "KEYS", "press these keys first"},
    [OPTION_SIZE] = {"size", "COLSxROWS", "the size of the screen"},
    [OPTION_THEME] = {"theme", "THEME", "the colours: a theme name or a YAML file"},
    [OPTION_ASCII] = {"ascii", NULL, "draw with ASCII characters only"},
    [OPTION_NO_MOUSE] = {"no-mouse", NULL, "leave the mouse to the terminal"},
};

static const char *const format_names[FORMAT_COUNT] = {
    [FORMAT_TEXT] = "text",           [FORMAT_JSON] = "json",
    [FORMAT_DECISIONS] = "decisions", [FORMAT_TSV] = "tsv",
    [FORMAT_MARKDOWN] = "markdown",   [FORMAT_SARIF] = "sarif",
    [FORMAT_ANSI] = "ansi",           [FORMAT_SVG] = "svg",
    [FORMAT_HTML] = "html",           "man",
};

bool option_is_common(OptionId option)
{
    return option < OPTION_FORMAT;
}

bool command_takes(const Command *command, OptionId option)
{
    if (option == OPTION_FORMAT)
        return command->formats != 0;
    return option_is_common(option) || (command->options & ONE_OF(option));
}

const char *option_dashes(OptionId option)
{
    return option_table[option].name[1] ? "--" : "-";
}

void list_formats(Text *out, uint32_t formats, const char *separator)
{
    uint32_t start = out->count;
    for (Format format = 0; format < FORMAT_COUNT; format++)
        if (formats & ONE_OF(format))
            text_format(out, "%s%s", out->count > start ? separator : "", format_names[format]);
}

/* ---- Sorting the words ---- */

/* What can be judged only once the command is known. */
typedef struct {
    Words rest; /* after `--` */
    const char *unknown, *lacks_value;
} Pending;

static void scan(Options *options, Pending *pending, int argc, char **argv)
{
    struct option table[OPTION_COUNT + 1] = {0};
    for (int id = 0; id < OPTION_COUNT; id++)
        table[id] = (struct option){option_table[id].name,
                                    option_table[id].value ? required_argument : no_argument, NULL,
                                    FIRST_OPTION_CODE + id};
    /* `-` returns operands in their places, and `:` leaves the messages to us. */
    for (int code; (code = getopt_long_only(argc, argv, "-:O:p:", table, NULL)) != -1;) {
        if (code == OPERAND_CODE)
            vec_push_in(&options->arena, options->operands, optarg);
        else if (code == ':')
            pending->lacks_value = argv[optind - 1];
        else if (code == 'O' || code == 'p')
            options->given[code == 'O' ? OPTION_LEVEL : OPTION_DATABASE] = optarg;
        else if (code >= FIRST_OPTION_CODE)
            options->given[code - FIRST_OPTION_CODE] = optarg ? optarg : "";
        else if (!pending->unknown)
            pending->unknown = argv[optind - 1];
        if (code >= FIRST_OPTION_CODE && !options->times[code - FIRST_OPTION_CODE]++)
            options->first_given[code - FIRST_OPTION_CODE] = optarg;
    }
    for (int i = optind; i < argc; i++)
        vec_push_in(&options->arena, pending->rest, argv[i]);
}

/* `--` also has its usual use, before files whose names start with a dash. */
static bool is_program(const char *word)
{
    struct stat status;
    if (word[0] == '-' || command_find(word))
        return false;
    const char *suffix = strrchr(word, '.');
    if (suffix && (strcmp(suffix, ".mir") == 0 || strcmp(suffix, ".ll") == 0))
        return false;
    if (!strchr(word, '/') && first_on_path((const char *const[]){word, NULL}))
        return true;
    if (stat(word, &status) != 0)
        return strstr(word, "llc") || strstr(word, "clang") || !suffix || strchr(suffix, '/');
    return S_ISREG(status.st_mode) && access(word, X_OK) == 0 && strchr(word, '/');
}

static void place_rest(Options *options, const Words *rest)
{
    Words *operands = &options->operands;
    if (rest->count && is_program(rest->items[0])) {
        uint32_t place = operands->count && command_find(operands->items[0]);
        if (place && command_find(operands->items[0])->compares)
            place = operands->count; /* the order of the two sides counts */
        options->compile.command = *rest;
        vec_insert_in(&options->arena, *operands, place, NULL);
        return;
    }
    FOR_EACH (word, *rest)
        vec_push_in(&options->arena, *operands, *word);
}

static bool looks_like_a_file(const char *word)
{
    return strcmp(word, "-") == 0 || strpbrk(word, "./") || access(word, F_OK) == 0;
}

static bool choose_command(Options *options)
{
    const char *word =
        options->operands.count && options->operands.items[0] ? options->operands.items[0] : "-";
    options->command = command_find(word);
    if (options->command) {
        vec_remove(options->operands, 0, 1);
        return true;
    }
    if (looks_like_a_file(word))
        options->command = command_find(DEFAULT_COMMAND);
    if (options->command)
        return true;
    Text choices = {0};
    for (const Command *const *command = commands; *command; command++)
        add_choice(&choices, (*command)->name);
    report_choices(&choices, "'%s' is neither a command nor a file", word);
    return false;
}

static bool check_option_names(const Options *options, const Pending *pending)
{
    const Command *command = options->command;
    if (pending->lacks_value) {
        report_error("%s needs a value", pending->lacks_value);
        return false;
    }
    Text wrong = {0};
    Text choices = {0};
    text_add(&wrong, pending->unknown ? pending->unknown : "");
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (command_takes(command, id))
            text_format(&choices, "%s%s%s", choices.count ? ", " : "", option_dashes(id),
                        option_table[id].name);
        else if (options->given[id] && !wrong.count)
            text_format(&wrong, "%s%s", option_dashes(id), option_table[id].name);
    }
    bool valid = !wrong.count;
    if (!valid)
        report_choices(&choices, "%s has no option '%s'", command->name, text_string(&wrong));
    text_free(&choices);
    text_free(&wrong);
    return valid;
}

static bool check_operands(Options *options)
{
    const Command *command = options->command;
    /* `llc ... -o - | regscope` needs no `-`. */
    if (!options->operands.count && command == command_find(DEFAULT_COMMAND) &&
        !isatty(STDIN_FILENO))
        vec_push_in(&options->arena, options->operands, "-");
    uint32_t count = options->operands.count;
    if (count && !options->operands.items[0] && !strstr(command->operands, "FILE")) {
        report_error("%s takes no compile command", command->name);
        return false;
    }
    if (count >= command->min_operands && count <= command->max_operands)
        return true;
    if (count > command->max_operands)
        report_error("unexpected argument '%s'", options->operands.items[command->max_operands]);
    else
        report_error("%s needs %s", command->name, command->operands);
    report_note("for example: %s", command->example);
    return false;
}

/* ---- Values ---- */

/* Returns what follows the digits, or NULL if they are not a number from `least` to `most`. */
static const char *scan_number(const char *text, unsigned least, unsigned most, unsigned *number)
{
    char *end = NULL;
    unsigned long value = strtoul(text, &end, 10);
    *number = (unsigned)value;
    return isdigit((unsigned char)*text) && value >= least && value <= most ? end : NULL;
}

static bool read_number(const Options *options, OptionId id, unsigned least, unsigned most,
                        unsigned *number)
{
    const char *text = options->given[id];
    const char *end = text ? scan_number(text, least, most, number) : "";
    if (end && !*end)
        return true;
    report_error("%s%s takes a number from %u to %u, not '%s'", option_dashes(id),
                 option_table[id].name, least, most, text);
    return false;
}

static bool read_budget(Options *options)
{
    static const OptionId ids[BANK_COUNT] = {
        [BANK_SGPR] = OPTION_SGPRS, [BANK_VGPR] = OPTION_VGPRS, [BANK_AGPR] = OPTION_AGPRS};
    BudgetRequest *budget = &options->compile.load.budget;
    for (Bank bank = 0; bank < BANK_COUNT; bank++) {
        budget->given[bank] = options->given[ids[bank]] != NULL;
        if (!read_number(options, ids[bank], 0, MOST_REGISTERS, &budget->registers[bank]))
            return false;
    }
    return read_number(options, OPTION_STRESS, 0, MOST_REGISTERS, &budget->stress);
}

static bool read_size(Options *options)
{
    const char *text = options->given[OPTION_SIZE];
    if (!text)
        return true;
    const char *end = scan_number(text, 1, MOST_CELLS, &options->columns);
    end = end && tolower((unsigned char)*end) == 'x'
              ? scan_number(end + 1, 1, MOST_CELLS, &options->rows)
              : NULL;
    if (end && !*end)
        return true;
    report_error("--size takes columns and rows from 1 to %d, such as 120x40, not '%s'", MOST_CELLS,
                 text);
    return false;
}

static bool read_steps(Options *options)
{
    const char *text = options->given[OPTION_STEPS];
    if (!text)
        return true;
    const char *end = scan_number(text, 0, MOST_STEPS, &options->first_step);
    end = end && *end == '-'
              ? scan_number(end + 1, options->first_step, MOST_STEPS, &options->last_step)
              : NULL;
    if (options->format != FORMAT_HTML)
        report_error("--steps needs --format=html");
    else if (!end || *end)
        report_error("--steps takes a first and a last step, such as 100-250, not '%s'", text);
    return options->format == FORMAT_HTML && end && !*end;
}

static bool read_format(Options *options)
{
    const char *name = options->given[OPTION_FORMAT];
    if (!name)
        return true;
    uint32_t formats = options->command->formats;
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        if ((formats & ONE_OF(format)) && strcmp(name, format_names[format]) == 0) {
            options->format = format;
            return true;
        }
    }
    Text choices = {0};
    list_formats(&choices, formats, ", ");
    report_choices(&choices, "%s has no format '%s'", options->command->name, name);
    return false;
}

static bool read_limits(Options *options)
{
    RegisterLimit *limit = &options->compile.limit;
    limit->function = options->given[OPTION_FUNCTION];
    return read_number(options, OPTION_NUM_SGPR, 1, MOST_REGISTERS, &limit->sgprs) &&
           read_number(options, OPTION_NUM_VGPR, 1, MOST_REGISTERS, &limit->vgprs) &&
           read_number(options, OPTION_MAX_SPILLS, 0, INT32_MAX, &options->max_spills) &&
           read_number(options, OPTION_MAX_SCRATCH, 0, INT32_MAX, &options->max_scratch) &&
           read_number(options, OPTION_MIN_OCCUPANCY, 1, MOST_WAVES, &options->min_occupancy);
}

static bool read_contrast(Options *options)
{
    const Command *command = options->command;
    const unsigned *times = options->times;
    unsigned rules = times[OPTION_PROLOGUE];
    unsigned compilers = MAX(times[OPTION_LLC], times[OPTION_CLANG]);
    if (!command->compares && rules <= 1 && (!command->may_compare || compilers <= 1))
        return true;
    options->contrast = rules == SIDES       ? CONTRAST_RULES
                        : compilers == SIDES ? CONTRAST_COMPILERS
                                             : CONTRAST_INPUTS;
    if (!command->compares && !command->may_compare)
        report_error("%s takes --prologue only once", command->name);
    else if (rules > SIDES || compilers > SIDES || (rules == SIDES && compilers == SIDES))
        report_error("%s compares two rules or two compilers, and no more", command->name);
    else if (options->contrast == CONTRAST_INPUTS && (options->operands.count != SIDES || rules))
        report_error("%s takes --prologue exactly twice, or else --llc or --clang twice, or else "
                     "two inputs",
                     command->name);
    else
        return true;
    report_note("for example: %s", command->example);
    return false;
}

static bool read_rules(Options *options)
{
    Diag diag = {0};
    const char *first = options->first_given[OPTION_PROLOGUE];
    if (first)
        options->rule = prologue_rule_load(&options->arena, first, &diag);
    if (options->rule && options->contrast == CONTRAST_RULES)
        options->second_rule =
            prologue_rule_load(&options->arena, options->given[OPTION_PROLOGUE], &diag);
    return report_diagnostics(&diag);
}

static bool check_not_empty(const Options *options)
{
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        bool may_be_empty = !option_table[id].value || id == OPTION_MATTR || id == OPTION_KEYS;
        if (options->given[id] && !*options->given[id] && !may_be_empty) {
            report_error("%s%s needs a value", option_dashes(id), option_table[id].name);
            return false;
        }
    }
    return true;
}

/* The tables do not list every feature, so a misspelt one cannot be told from a harmless one. */
static void note_unread_features(const char *list)
{
    for (const char *item = list; item && *item; item += strspn(item, ",")) {
        size_t length = strcspn(item, ",");
        if (length && !subtarget_reads_feature(item, length))
            report_note("the replay does not depend on the feature '%.*s'; is it spelled right?",
                        (int)length, item);
        item += length;
    }
}

bool options_parse(Options *options, int argc, char **argv)
{
    *options = (Options){0};
    Pending pending = {0};
    scan(options, &pending, argc, argv);
    place_rest(options, &pending.rest);
    if (options->given[OPTION_HELP] || options->given[OPTION_VERSION])
        return !options->operands.count || choose_command(options);

    CompileOptions *compile = &options->compile;
    compile->load.triple = options->given[OPTION_MTRIPLE];
    compile->load.cpu = options->given[OPTION_MCPU];
    compile->load.features = options->given[OPTION_MATTR];
    compile->llc = options->given[OPTION_LLC];
    compile->clang = options->given[OPTION_CLANG];
    compile->level = options->given[OPTION_LEVEL];
    compile->database = options->given[OPTION_DATABASE];
    note_unread_features(compile->load.features);
    unsigned level = 0;
    return choose_command(options) && check_option_names(options, &pending) &&
           check_not_empty(options) && check_operands(options) && read_format(options) &&
           read_number(options, OPTION_LEVEL, 0, HIGHEST_LEVEL, &level) && read_budget(options) &&
           read_size(options) && read_steps(options) &&
           read_number(options, OPTION_JOBS, 1, MOST_JOBS, &options->jobs) &&
           read_number(options, OPTION_RUN, 1, LIT_MOST_RUN_LINES, &options->run) &&
           read_number(options, OPTION_STEP, 0, MOST_STEPS, &options->step) &&
           read_limits(options) && read_contrast(options) && read_rules(options);
}

void options_free(Options *options)
{
    arena_free(&options->arena);
}
