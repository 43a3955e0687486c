/* Reads a prologue rule from the YAML form of docs/prologue-rules.md. */
#include "exec/rule.h"

#include "base/memory.h"
#include "base/yaml_file.h"

#include <fnmatch.h>

enum {
    FORMAT_VERSION = 1,
    MAX_CLAUSES = 100,
    MAX_WORDS = 16, /* in the longest table below, with its end */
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

typedef struct {
    Arena *arena;
    YamlFile file;
    unsigned searches_left; /* each goes through all the opcodes, so their number is bounded */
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

static Clause parse_clause(Parser *parser, const yaml_node_t *node, size_t position)
{
    enum {
        KIND,
        FLAG,
        RESULT,
        OPCODE,
        FEEDS,
        NAME,
        KEY_COUNT
    };
    static const char *const keys[] = {"kind",           "flag", "result", "opcode",
                                       "feeds-prologue", "name", NULL};
    const yaml_node_t *values[KEY_COUNT];
    uint32_t errors = parser->file.diag->error_count;
    yaml_file_fields(&parser->file, node, keys, values);

    Clause clause = {0};
    clause.name = values[NAME] ? parse_string(parser, values[NAME])
                               : arena_format(parser->arena, "clause %zu", position + 1);
    clause.kinds = parse_traits(parser, values[KIND], "kind", kind_words);
    clause.flags = parse_traits(parser, values[FLAG], "flag", flag_words);
    clause.results = parse_traits(parser, values[RESULT], "result", result_words);
    clause.opcodes = parse_strings(parser, values[OPCODE]);
    check_opcodes(parser, values[OPCODE], &clause.opcodes);
    clause.feeds_prologue = parse_switch(parser, values[FEEDS], "false", "true");

    for (int key = KIND; key <= OPCODE; key++)
        if (values[key] && !yaml_file_item(&parser->file, values[key], 0))
            yaml_file_error(&parser->file, values[key], "an empty list would match nothing");
    bool selects = values[KIND] || values[FLAG] || values[RESULT] || values[OPCODE];
    if (!selects && parser->file.diag->error_count == errors)
        yaml_file_error(&parser->file, node, "a clause needs a kind, flag, result or opcode");
    return clause;
}

static void parse_rule(Parser *parser, PrologueRule *rule)
{
    enum {
        VERSION,
        SUMMARY,
        ALIASES,
        SCALAR_CODE,
        ENDS_AT,
        ADMIT,
        KEY_COUNT
    };
    static const char *const keys[] = {"version", "summary", "aliases", "scalar-code",
                                       "ends",    "admit",   NULL};
    const yaml_node_t *values[KEY_COUNT];
    YamlFile *file = &parser->file;
    uint32_t errors = file->diag->error_count;
    yaml_file_fields(file, file->root, keys, values);

    rule->summary = parse_string(parser, values[SUMMARY]);
    rule->aliases = parse_strings(parser, values[ALIASES]);
    rule->scalar_at_top = !parse_switch(parser, values[SCALAR_CODE], "at-top", "after-prologue");
    rule->reaches_restore =
        parse_switch(parser, values[ENDS_AT], "at-first-rejection", "after-exec-restore");
    if (!values[ADMIT] && file->diag->error_count == errors)
        yaml_file_error(file, file->root, "the rule has no `admit` list");

    /* One faulty clause is reported in full. Aliases could repeat it thousands of times. */
    errors = file->diag->error_count;
    const yaml_node_t *item = NULL;
    for (size_t i = 0;
         file->diag->error_count == errors && (item = yaml_file_item(file, values[ADMIT], i));
         i++) {
        Clause clause = parse_clause(parser, item, i);
        vec_push_in(parser->arena, rule->clauses, clause);
        if (i == MAX_CLAUSES)
            yaml_file_error(file, item, "a rule may have at most %d clauses", MAX_CLAUSES);
    }
}

const PrologueRule *prologue_rule_parse(Arena *arena, const Source *source, Diag *diag)
{
    Parser parser = {.arena = arena, .searches_left = MOST_PATTERNS_SEARCHED};
    uint32_t errors = diag->error_count;
    if (!yaml_file_open(&parser.file, source, "a prologue rule", FORMAT_VERSION, diag))
        return NULL;
    PrologueRule *rule = ARENA_NEW(arena, PrologueRule);
    rule->name = arena_string(arena, source->name, strlen(source->name));
    rule->yaml = arena_string(arena, source->text, source->size);
    parse_rule(&parser, rule);
    yaml_file_close(&parser.file);
    return diag->error_count == errors ? rule : NULL;
}
