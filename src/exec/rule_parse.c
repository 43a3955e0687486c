/* Reads a prologue rule from the YAML form of docs/prologue-rules.md. */
#include "exec/rule.h"

#include "base/memory.h"
#include "base/words.h"
#include "base/yaml_file.h"

#include <errno.h>
#include <fnmatch.h>

enum {
    FORMAT_VERSION = 1,
    MAX_CLAUSES = 100,
    MAX_PARTS = 1000, /* in all, since aliases multiply nested lists */
    MAX_MEMBERS = 16, /* of `not` and `operands`, and of an operand test's lists */
    MAX_WORDS = 16,   /* in the longest table below, with its end */
};

typedef struct {
    const char *word;
    Traits traits;
} TraitWord;

static const TraitWord kind_words[] = {
    {"exec-write", TRAIT_EXEC_WRITE},
    {"sgpr-spill", TRAIT_SGPR_SAVE | TRAIT_SGPR_RELOAD},
    {"sgpr-save", TRAIT_SGPR_SAVE},
    {"sgpr-reload", TRAIT_SGPR_RELOAD},
    {"wwm-spill", TRAIT_WWM_SAVE | TRAIT_WWM_RELOAD},
    {"wwm-save", TRAIT_WWM_SAVE},
    {"wwm-reload", TRAIT_WWM_RELOAD},
    {"vector-spill", TRAIT_VECTOR_SAVE | TRAIT_VECTOR_RELOAD},
    {"vector-save", TRAIT_VECTOR_SAVE},
    {"vector-reload", TRAIT_VECTOR_RELOAD},
    {"implicit-def", TRAIT_IMPLICIT_DEF},
    {"copy", TRAIT_COPY},
    {"salu", TRAIT_SALU},
    {"smem", TRAIT_SMEM},
    {NULL, 0},
};
_Static_assert(COUNT_OF(kind_words) <= MAX_WORDS, "MAX_WORDS is too small");

static const TraitWord flag_words[] = {
    {"lr-split", TRAIT_LR_SPLIT},
    {"bb-prolog", TRAIT_BB_PROLOG},
    {"remat", TRAIT_REMAT},
    {NULL, 0},
};

static const TraitWord result_words[] = {
    {"scalar", TRAIT_SCALAR_RESULT},
    {"wwm", TRAIT_WWM_RESULT},
    {"vector", TRAIT_VECTOR_RESULT},
    {NULL, 0},
};

static const TraitWord role_words[] = {
    {"def", OPERAND_IS_DEF},
    {"use", OPERAND_IS_USE},
    {NULL, 0},
};

static const TraitWord type_words[] = {
    {"scalar", OPERAND_IS_SCALAR},       {"wwm", OPERAND_IS_WWM},     {"vector", OPERAND_IS_VECTOR},
    {"immediate", OPERAND_IS_IMMEDIATE}, {"stack", OPERAND_IS_STACK}, {NULL, 0},
};

static const TraitWord state_words[] = {
    {"virtual", OPERAND_IS_VIRTUAL},
    {"physical", OPERAND_IS_PHYSICAL},
    {NULL, 0},
};

typedef struct {
    Arena *arena;
    YamlFile file;
    uint32_t members;        /* of lists, read so far */
    uint32_t earlier_errors; /* those that do not stop the reading of lists */
    unsigned searches_left;  /* each goes through all the opcodes, so their number is bounded */
} Parser;

enum {
    MOST_PATTERNS_SEARCHED = 50
};

/* On one line, since it is shown in tables; "" if the node is missing or wrong. */
static const char *parse_string(Parser *parser, const yaml_node_t *node)
{
    const char *text = node ? yaml_file_string(&parser->file, node) : NULL;
    if (!text)
        return "";
    size_t length = strlen(text);
    while (length && text[length - 1] == '\n')
        length--;
    char *copy = arena_string(parser->arena, text, length);
    for (char *newline = strchr(copy, '\n'); newline; newline = strchr(newline, '\n'))
        *newline = ' ';
    return copy;
}

static Strings parse_strings(Parser *parser, const yaml_node_t *list)
{
    Strings strings = {0};
    const yaml_node_t *item = NULL;
    for (size_t i = 0; (item = yaml_file_item(&parser->file, list, i)); i++) {
        const char *string = parse_string(parser, item);
        vec_push_in(parser->arena, strings, string);
    }
    return strings;
}

static Traits parse_traits(Parser *parser, const yaml_node_t *list, const char *what,
                           const TraitWord *table)
{
    const char *words[MAX_WORDS] = {0};
    for (size_t i = 0; table[i].word; i++)
        words[i] = table[i].word;
    Traits traits = 0;
    const yaml_node_t *item = NULL;
    for (size_t i = 0; (item = yaml_file_item(&parser->file, list, i)); i++) {
        int choice = yaml_file_choice(&parser->file, item, what, words);
        traits |= choice < 0 ? 0 : table[choice].traits;
    }
    return traits;
}

/* Whether the node is the word `on`; `off` is the only other choice, and the default. */
static bool parse_switch(Parser *parser, const yaml_node_t *node, const char *off, const char *on)
{
    const char *const words[] = {off, on, NULL};
    return node && yaml_file_choice(&parser->file, node, "value", words) == 1;
}

static bool matches_some_opcode(const char *pattern)
{
    for (uint32_t index = 0; index < opcode_count; index++)
        if (fnmatch(pattern, opcode_name_at(index).text, 0) == 0)
            return true;
    return false;
}

/* A misspelt opcode would match nothing, and the rule would seem to change nothing. */
static void check_opcodes(Parser *parser, const yaml_node_t *list, const Strings *opcodes)
{
    for (uint32_t i = 0; i < opcodes->count; i++) {
        const char *name = opcodes->items[i];
        const yaml_node_t *node = yaml_file_item(&parser->file, list, i);
        bool is_pattern = strpbrk(name, "*?[") != NULL;
        if (!is_pattern && !opcode_by_name(name, strlen(name)))
            yaml_file_error(&parser->file, node,
                            "LLVM 22 has no opcode '%.80s'; for a newer one, end it with `*`",
                            name);
        else if (is_pattern && parser->searches_left && parser->searches_left-- &&
                 !matches_some_opcode(name))
            diag_report(parser->file.diag, SEVERITY_WARNING,
                        yaml_file_location(&parser->file, node),
                        "'%.80s' matches no opcode of LLVM 22; patterns are like the shell's, and "
                        "case matters",
                        name);
    }
}

/* A member of a list, or NULL past the last, after an error, and with one past `most`. One fault is
 * reported in full; aliases could repeat it thousands of times. */
static const yaml_node_t *member(Parser *parser, const yaml_node_t *list, size_t index, size_t most)
{
    const yaml_node_t *item = yaml_file_item(&parser->file, list, index);
    if (!item || parser->file.diag->error_count > parser->earlier_errors)
        return NULL;
    if (index < most && parser->members++ < MAX_PARTS)
        return item;
    if (index < most)
        yaml_file_error(&parser->file, item, "a rule may have at most %d clauses, tests and values",
                        MAX_PARTS);
    else
        yaml_file_error(&parser->file, item, "this list may have at most %zu %s", most,
                        most == MAX_CLAUSES ? "clauses" : "members");
    return NULL;
}

/* `values` are those of keys that select. Returns whether any is given. */
static bool check_lists(Parser *parser, const yaml_node_t *const *values, size_t count)
{
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        any |= values[i] != NULL;
        if (values[i] && !yaml_file_item(&parser->file, values[i], 0))
            yaml_file_error(&parser->file, values[i], "an empty list would match nothing");
    }
    return any || parser->file.diag->error_count > parser->earlier_errors;
}

static int64_t parse_number(Parser *parser, const yaml_node_t *node, int64_t least, int64_t most)
{
    const char *text = yaml_file_string(&parser->file, node);
    char *end = NULL;
    errno = 0;
    int64_t number = text ? strtoll(text, &end, strstr(text, "0x") ? 16 : 10) : 0;
    if (text && (end == text || *end || errno || number < least || number > most))
        yaml_file_error(&parser->file, node, "'%.80s' is not a whole number%s", text,
                        least ? "" : " that counts operands from 0");
    return number;
}

static Reg parse_register(Parser *parser, const yaml_node_t *node)
{
    const char *text = yaml_file_string(&parser->file, node);
    const char *name = text ? text + (*text == '$') : NULL;
    Reg reg = name ? phys_by_name(name, strlen(name)) : REG_NONE;
    if (name && !reg)
        yaml_file_error(&parser->file, node,
                        "there is no register '%.80s'; spell it as in MIR, like $scc or $sgpr4",
                        text);
    return reg;
}

static OperandTest parse_operand_test(Parser *parser, const yaml_node_t *node)
{
    enum {
        ROLE,
        TYPE,
        STATE,
        POSITION,
        REGISTER,
        VALUE,
        KEY_COUNT
    };
    static const char *const keys[] = {"role",     "is",    "state", "position",
                                       "register", "value", NULL};
    const yaml_node_t *values[KEY_COUNT];
    yaml_file_fields(&parser->file, node, keys, values);

    OperandTest test = {0};
    test.roles = parse_traits(parser, values[ROLE], "role", role_words);
    test.types = parse_traits(parser, values[TYPE], "kind of operand", type_words);
    test.states = parse_traits(parser, values[STATE], "state", state_words);
    const yaml_node_t *item = NULL;
    for (size_t i = 0; (item = member(parser, values[POSITION], i, MAX_MEMBERS)); i++)
        vec_push_in(parser->arena, test.positions,
                    (uint32_t)parse_number(parser, item, 0, UINT16_MAX));
    for (size_t i = 0; (item = member(parser, values[REGISTER], i, MAX_MEMBERS)); i++)
        vec_push_in(parser->arena, test.registers, parse_register(parser, item));
    for (size_t i = 0; (item = member(parser, values[VALUE], i, MAX_MEMBERS)); i++)
        vec_push_in(parser->arena, test.values, parse_number(parser, item, INT64_MIN, INT64_MAX));
    if (!check_lists(parser, values, KEY_COUNT))
        yaml_file_error(&parser->file, node,
                        "a test needs a role, is, state, position, register or value");
    return test;
}

enum {
    CLAUSE_KIND,
    CLAUSE_FLAG,
    CLAUSE_RESULT,
    CLAUSE_OPCODE,
    CLAUSE_OPERANDS,
    CLAUSE_NOT,
    CLAUSE_NAME,
    CLAUSE_FEEDS,
    CLAUSE_KEY_COUNT
};

/* What a clause has in common with the members of its `not`. It takes the first `key_count` keys,
 * and leaves their nodes in `values`. */
static Clause parse_selection(Parser *parser, const yaml_node_t *node, size_t key_count,
                              const yaml_node_t *values[CLAUSE_KEY_COUNT])
{
    const char *keys[] = {"kind", "flag", "result",         "opcode", "operands",
                          "not",  "name", "feeds-prologue", NULL};
    keys[key_count] = NULL;
    yaml_file_fields(&parser->file, node, keys, values);

    Clause clause = {0};
    clause.kinds = parse_traits(parser, values[CLAUSE_KIND], "kind", kind_words);
    clause.flags = parse_traits(parser, values[CLAUSE_FLAG], "flag", flag_words);
    clause.results = parse_traits(parser, values[CLAUSE_RESULT], "result", result_words);
    clause.opcodes = parse_strings(parser, values[CLAUSE_OPCODE]);
    check_opcodes(parser, values[CLAUSE_OPCODE], &clause.opcodes);
    const yaml_node_t *item = NULL;
    for (size_t i = 0; (item = member(parser, values[CLAUSE_OPERANDS], i, MAX_MEMBERS)); i++)
        vec_push_in(parser->arena, clause.operands, parse_operand_test(parser, item));
    if (!check_lists(parser, values, CLAUSE_NOT + 1))
        yaml_file_error(&parser->file, node,
                        "a clause needs a kind, flag, result or opcode, or a test of its operands");
    return clause;
}

static Clause parse_clause(Parser *parser, const yaml_node_t *node, size_t key_count,
                           size_t position)
{
    const yaml_node_t *values[CLAUSE_KEY_COUNT] = {0};
    Clause clause = parse_selection(parser, node, key_count, values);
    clause.name = values[CLAUSE_NAME] ? parse_string(parser, values[CLAUSE_NAME])
                                      : arena_format(parser->arena, "clause %zu", position + 1);
    clause.feeds_prologue = parse_switch(parser, values[CLAUSE_FEEDS], "false", "true");
    const yaml_node_t *item = NULL;
    for (size_t i = 0; (item = member(parser, values[CLAUSE_NOT], i, MAX_MEMBERS)); i++) {
        const yaml_node_t *inner[CLAUSE_KEY_COUNT] = {0};
        vec_push_in(parser->arena, clause.exceptions,
                    parse_selection(parser, item, CLAUSE_NOT, inner));
    }
    return clause;
}

static void add_clauses(Parser *parser, Clauses *clauses, const yaml_node_t *list, size_t key_count)
{
    const yaml_node_t *item = NULL;
    for (size_t i = 0; (item = member(parser, list, i, MAX_CLAUSES)); i++)
        vec_push_in(parser->arena, *clauses, parse_clause(parser, item, key_count, i));
}

/* A file is not offered as a base, so that a rule's own text says all that it means. */
static void inherit(Parser *parser, PrologueRule *rule, const yaml_node_t *node)
{
    const char *name = node ? yaml_file_string(&parser->file, node) : NULL;
    const PrologueRule *base =
        name ? rule_find_builtin(parser->arena, name, parser->file.diag) : NULL;
    if (base) {
        *rule = *base;
    } else if (name) {
        Text choices = {0};
        rule_list_builtins(&choices);
        yaml_file_error(&parser->file, node,
                        "'%.80s' is not a built-in rule; the choices are %sor an alias of one",
                        name, text_string(&choices));
        text_free(&choices);
    }
}

static void drop_clauses(Parser *parser, PrologueRule *rule, const yaml_node_t *list)
{
    const yaml_node_t *item = NULL;
    for (size_t i = 0; (item = member(parser, list, i, MAX_CLAUSES)); i++) {
        Words names = {0};
        FOR_EACH (clause, rule->clauses)
            vec_push(names, clause->name);
        vec_push(names, NULL);
        int at = -1;
        if (rule->clauses.count)
            at = yaml_file_choice(&parser->file, item, "clause", names.items);
        else
            yaml_file_error(&parser->file, item, "there is no clause of a `base` to drop");
        if (at >= 0)
            vec_remove(rule->clauses, (uint32_t)at, 1);
        vec_free(names);
    }
}

enum {
    RULE_VERSION,
    RULE_SUMMARY,
    RULE_ALIASES,
    RULE_SCALAR_CODE,
    RULE_ENDS,
    RULE_ADMIT,
    RULE_BASE,
    RULE_DROP,
    RULE_REJECT,
    RULE_GUARD,
    RULE_TAKEN,
    RULE_KEY_COUNT
};

/* What is not given stays as the base has it. */
static void parse_settings(Parser *parser, PrologueRule *rule, const yaml_node_t *const *values)
{
    static const char *const guards[] = {"any-prologue", "same-class", "never", NULL};
    if (values[RULE_SCALAR_CODE])
        rule->scalar_at_top =
            !parse_switch(parser, values[RULE_SCALAR_CODE], "at-top", "after-prologue");
    if (values[RULE_ENDS])
        rule->reaches_restore =
            parse_switch(parser, values[RULE_ENDS], "at-first-rejection", "after-exec-restore");
    if (values[RULE_TAKEN])
        rule->forces_stack =
            parse_switch(parser, values[RULE_TAKEN], "prefer-stack", "force-stack");
    int guard = values[RULE_GUARD]
                    ? yaml_file_choice(&parser->file, values[RULE_GUARD], "value", guards)
                    : -1;
    if (guard >= 0)
        rule->guard = (SplitGuard)guard;
}

static void parse_rule(Parser *parser, PrologueRule *rule)
{
    static const char *const keys[] = {
        "version", "summary", "aliases",     "scalar-code",       "ends", "admit", "base",
        "drop",    "reject",  "split-guard", "taken-in-prologue", NULL};
    const yaml_node_t *values[RULE_KEY_COUNT];
    YamlFile *file = &parser->file;
    yaml_file_fields(file, file->root, keys, values);

    rule->scalar_at_top = true;
    inherit(parser, rule, values[RULE_BASE]);
    rule->summary = parse_string(parser, values[RULE_SUMMARY]);
    rule->aliases = parse_strings(parser, values[RULE_ALIASES]);
    parse_settings(parser, rule, values);
    if (!values[RULE_ADMIT] && !values[RULE_BASE] &&
        file->diag->error_count == parser->earlier_errors)
        yaml_file_error(file, file->root, "the rule has no `admit` list, and no `base`");

    drop_clauses(parser, rule, values[RULE_DROP]);
    /* The first clause is judged even after a mistake above it. */
    parser->earlier_errors = file->diag->error_count;
    add_clauses(parser, &rule->clauses, values[RULE_ADMIT], CLAUSE_KEY_COUNT);
    add_clauses(parser, &rule->rejections, values[RULE_REJECT], CLAUSE_FEEDS);
}

const PrologueRule *prologue_rule_parse(Arena *arena, const Source *source, Diag *diag)
{
    Parser parser = {.arena = arena,
                     .earlier_errors = diag->error_count,
                     .searches_left = MOST_PATTERNS_SEARCHED};
    uint32_t errors = diag->error_count;
    if (!yaml_file_open(&parser.file, source, "a prologue rule", FORMAT_VERSION, diag))
        return NULL;
    PrologueRule *rule = ARENA_NEW(arena, PrologueRule);
    parse_rule(&parser, rule);
    rule->name = arena_string(arena, source->name, strlen(source->name));
    rule->yaml = arena_string(arena, source->text, source->size);
    yaml_file_close(&parser.file);
    return diag->error_count == errors ? rule : NULL;
}
