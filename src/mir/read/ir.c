/* The little that allocation needs from LLVM IR: the triple, and each function's calling convention
 * and attributes. Only the lines that hold those are looked at. */
#include "base/memory.h"
#include "mir/read/contents.h"
#include "mir/read/limits.h"

#include <ctype.h>

typedef VEC(Attribute) AttributeList;

typedef struct {
    Module *module;
    NameMap group_numbers; /* from the N of `attributes #N` to a position in `groups` */
    VEC(AttributeList) groups;
} IrReader;

static const struct {
    const char *word;
    Convention convention;
} conventions[] = {
    {"amdgpu_kernel", CONVENTION_KERNEL},
    {"spir_kernel", CONVENTION_KERNEL},
    {"amdgpu_cs", CONVENTION_COMPUTE_SHADER},
    {"amdgpu_vs", CONVENTION_GRAPHICS_SHADER},
    {"amdgpu_gs", CONVENTION_GRAPHICS_SHADER},
    {"amdgpu_ps", CONVENTION_GRAPHICS_SHADER},
    {"amdgpu_hs", CONVENTION_GRAPHICS_SHADER},
    {"amdgpu_es", CONVENTION_GRAPHICS_SHADER},
    {"amdgpu_ls", CONVENTION_GRAPHICS_SHADER},
    {"amdgpu_gfx", CONVENTION_GFX},
    {"amdgpu_gfx_whole_wave", CONVENTION_GFX_WHOLE_WAVE},
    {"amdgpu_cs_chain", CONVENTION_CHAIN},
    {"amdgpu_cs_chain_preserve", CONVENTION_CHAIN_PRESERVE},
};

static bool in_word(char byte)
{
    return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80 || strchr("_.$-", byte);
}

/* A word, a string with its quotes, or one other byte. Empty at the end. */
static Token next_token(Lines *rest)
{
    Lines comment;
    while (rest->start < rest->end && (isspace((unsigned char)*rest->start) || *rest->start == ';'))
        if (*rest->start++ == ';')
            lines_take(rest, &comment);
    const char *start = rest->start;
    if (start == rest->end)
        return (Token){start, 0, SYNTAX_END};
    const char *at = start + 1;
    SyntaxKind kind = *start == '"' ? SYNTAX_SYMBOL : in_word(*start) ? SYNTAX_WORD : SYNTAX_STRAY;
    while (at < rest->end && kind == SYNTAX_WORD && in_word(*at))
        at++;
    while (at < rest->end && kind == SYNTAX_SYMBOL && *at++ != '"')
        ;
    rest->start = at;
    return (Token){start, (uint32_t)(at - start), kind};
}

static bool accept(Lines *rest, const char *text)
{
    Lines after = *rest;
    Token token = next_token(&after);
    if (token_is(&token, text))
        *rest = after;
    return token_is(&token, text);
}

/* A word as it is, or a string without its quotes and `\5C` escapes. */
static const char *token_value(Arena *arena, Token token)
{
    if (token.kind != SYNTAX_SYMBOL || token.length < 2)
        return arena_string(arena, token.text, token.length);
    char *value = arena_string(arena, token.text + 1, token.length - 2);
    char *out = value;
    for (const char *at = value; *at; out++) {
        bool escape =
            at[0] == '\\' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        *out = (char)(escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        at += escape ? 3 : 1;
    }
    *out = '\0';
    return value;
}

/* Called just after an opening bracket. */
static void skip_brackets(Lines *rest)
{
    for (size_t depth = 1; depth && rest->start < rest->end;) {
        Token token = next_token(rest);
        depth += token_is(&token, "(");
        depth -= token_is(&token, ")");
    }
}

static uint32_t next_number(Lines *rest)
{
    Token token = next_token(rest);
    return token.kind == SYNTAX_WORD ? (uint32_t)strtoul(token.text, NULL, 10) : UINT32_MAX;
}

/* It stops just past the limit, so that naming a group over and over costs nothing. */
static void append(Arena *arena, AttributeList *list, AttributeList more)
{
    for (uint32_t i = 0; i < more.count && list->count <= LIMIT_ATTRIBUTES; i++)
        vec_push_in(arena, *list, more.items[i]);
}

/* Up to the brace that opens a function's body or closes a group. Lists are shared, not copied,
 * unless a function has attributes besides those of one group. */
static AttributeList read_attributes(IrReader *reader, Lines *rest)
{
    Arena *arena = &reader->module->arena;
    AttributeList own = {0};
    AttributeList group = {0};
    for (;;) {
        Token token = next_token(rest);
        if (token.kind == SYNTAX_END || token_is(&token, "{") || token_is(&token, "}"))
            break;
        if (token_is(&token, "(")) {
            skip_brackets(rest);
        } else if (token_is(&token, "#")) {
            uint32_t at = names_find(&reader->group_numbers, name_of_number(next_number(rest)));
            append(arena, &own, group);
            group = at < reader->groups.count ? reader->groups.items[at] : (AttributeList){0};
        } else if (token.kind != SYNTAX_STRAY) {
            const char *value = accept(rest, "=") ? token_value(arena, next_token(rest)) : "";
            vec_push_in(arena, own, (Attribute){token_value(arena, token), value});
        }
    }
    if (!own.count)
        return group;
    append(arena, &own, group);
    return own;
}

static void read_definition(IrReader *reader, Lines *rest)
{
    Convention convention = CONVENTION_C;
    for (Token token; token = next_token(rest), token.length && !token_is(&token, "@");)
        for (size_t i = 0; i < COUNT_OF(conventions); i++)
            if (token_is(&token, conventions[i].word))
                convention = conventions[i].convention;
    Module *module = reader->module;
    const char *name = token_value(&module->arena, next_token(rest));
    uint32_t index = names_find(&module->by_name, name_of_text(name, strlen(name)));
    if (index == NAME_ABSENT)
        return;
    FunctionEntry *entry = &module->functions.items[index];
    const char *start = rest->start;
    AttributeList list = read_attributes(reader, rest);
    const char *node = lines_find((Lines){start, rest->start, 0}, " !dbg !");
    if (node) {
        node += strlen(" !dbg ");
        entry->subprogram = arena_string(&module->arena, node, strspn(node, "!0123456789"));
    }
    if (list.count > LIMIT_ATTRIBUTES)
        entry->problem = arena_format(
            &module->arena, "the IR gives this function more than %d attributes", LIMIT_ATTRIBUTES);
    else
        entry->attributes =
            (Attributes){.convention = convention, .list = list.items, .count = list.count};
}

/* Moves to just after `keyword` on the next line that starts with it. */
static bool find_line(Lines *rest, const char *keyword)
{
    for (Lines line; lines_take(rest, &line);) {
        line = line_trimmed(line);
        if (line_starts(line, keyword) && !in_word(line.start[strlen(keyword)])) {
            rest->start = line.start + strlen(keyword);
            return true;
        }
    }
    return false;
}

static void count_copy_mentions(Module *module, Lines ir)
{
    for (const char *found; (found = lines_find(ir, "@__clang_ocl_kern_imp_"));) {
        ir.start = found + 1;
        Token name = next_token(&ir);
        uint32_t index = names_find(&module->by_name, name_of_text(name.text, name.length));
        if (index != NAME_ABSENT)
            module->functions.items[index].copy_mentions++;
    }
}

void ir_read_attributes(Module *module, Lines ir)
{
    IrReader reader = {.module = module};
    VEC(uint32_t) numbers = {0};
    for (Lines rest = ir; find_line(&rest, "attributes");) {
        uint32_t number = accept(&rest, "#") ? next_number(&rest) : UINT32_MAX;
        if (accept(&rest, "=") && accept(&rest, "{")) {
            AttributeList group = read_attributes(&reader, &rest);
            vec_push(reader.groups, group);
            vec_push(numbers, number);
        }
    }
    /* Only now, so that a group cannot include another. */
    for (uint32_t i = 0; i < numbers.count; i++)
        names_set(&reader.group_numbers, name_of_number(numbers.items[i]), i);
    for (Lines rest = ir; find_line(&rest, "define");)
        read_definition(&reader, &rest);
    count_copy_mentions(module, ir);
    names_free(&reader.group_numbers);
    vec_free(reader.groups);
    vec_free(numbers);
}

const char *ir_triple(Arena *arena, Lines ir)
{
    while (find_line(&ir, "target"))
        if (accept(&ir, "triple") && accept(&ir, "="))
            return token_value(arena, next_token(&ir));
    return NULL;
}
