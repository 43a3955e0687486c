#include "mir/read/syntax.h"

#include "base/memory.h"

#include <tree_sitter/api.h>

/* A tree takes some thirty times its text, and a small one stays in the processor's cache. */
enum {
    CHUNK_BYTES = 4096
};

bool lines_take(Lines *rest, Lines *line)
{
    if (rest->start >= rest->end)
        return false;
    const char *newline = memchr(rest->start, '\n', (size_t)(rest->end - rest->start));
    *line = (Lines){rest->start, newline ? newline : rest->end, rest->line++};
    rest->start = newline ? newline + 1 : rest->end;
    return true;
}

Lines line_trimmed(Lines line)
{
    while (line.start < line.end && (*line.start == ' ' || *line.start == '\t'))
        line.start++;
    return line;
}

bool line_starts(Lines line, const char *prefix)
{
    size_t length = strlen(prefix);
    return (size_t)(line.end - line.start) >= length && memcmp(line.start, prefix, length) == 0;
}

const char *lines_find(Lines lines, const char *text)
{
    return memmem(lines.start, (size_t)(lines.end - lines.start), text, strlen(text));
}

typedef struct {
    TSParser *parser;
    SyntaxKind *kinds; /* by the grammar's symbol */
    uint32_t symbol_count;
    VEC(Token) tokens;
    Lines rest; /* from the first line that has not been visited */
    bool (*visit)(void *context, const SyntaxLine *line);
    void *context;
} Walk;

static SyntaxKind kind_named(const char *name)
{
#define SYNTAX_NAME(kind, spelling) [SYNTAX_##kind] = (spelling),
    static const char *const names[] = {SYNTAX_KINDS(SYNTAX_NAME)};
    for (size_t kind = SYNTAX_COMMA + 1; kind < COUNT_OF(names); kind++)
        if (strcmp(names[kind], name) == 0)
            return (SyntaxKind)kind;
    return SYNTAX_STRAY;
}

static SyntaxKind kind_of(const Walk *walk, TSNode node)
{
    TSSymbol symbol = ts_node_symbol(node);
    return symbol < walk->symbol_count ? walk->kinds[symbol] : SYNTAX_STRAY;
}

static void add_token(Walk *walk, const char *chunk, TSNode node)
{
    uint32_t start = ts_node_start_byte(node);
    const char *gap = walk->tokens.count ? token_end(&vec_last(walk->tokens)) : chunk + start;
    for (; gap < chunk + start; gap++)
        if (*gap == ',')
            vec_push(walk->tokens, (Token){gap, 1, SYNTAX_COMMA});
    vec_push(walk->tokens,
             (Token){chunk + start, ts_node_end_byte(node) - start, kind_of(walk, node)});
}

static bool visit_line(Walk *walk, const char *chunk, TSTreeCursor *cursor)
{
    TSNode node = ts_tree_cursor_current_node(cursor);
    SyntaxKind kind = kind_of(walk, node);
    if (kind == SYNTAX_END)
        return true;
    walk->tokens.count = 0;
    if (ts_tree_cursor_goto_first_child(cursor)) {
        do
            add_token(walk, chunk, ts_tree_cursor_current_node(cursor));
        while (ts_tree_cursor_goto_next_sibling(cursor));
        ts_tree_cursor_goto_parent(cursor);
    } else {
        add_token(walk, chunk, node);
    }
    const char *end = token_end(&vec_last(walk->tokens));
    vec_push(walk->tokens, (Token){end, 0, SYNTAX_END});

    Lines line = walk->rest;
    for (Lines ahead = walk->rest; lines_take(&ahead, &line) && line.end < end;)
        walk->rest = ahead;
    return walk->visit(walk->context,
                       &(SyntaxLine){kind, line.line, line.start, walk->tokens.items});
}

static bool read_chunk(Walk *walk, const char *chunk, size_t size)
{
    TSTree *tree = ts_parser_parse_string(walk->parser, NULL, chunk, (uint32_t)size);
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
    bool good = true;
    for (bool more = ts_tree_cursor_goto_first_child(&cursor); more && good;
         more = ts_tree_cursor_goto_next_sibling(&cursor))
        good = visit_line(walk, chunk, &cursor);
    ts_tree_cursor_delete(&cursor);
    ts_tree_delete(tree);
    return good;
}

bool syntax_read(const TSLanguage *grammar, Lines lines,
                 bool (*visit)(void *context, const SyntaxLine *line), void *context)
{
    Walk walk = {.parser = ts_parser_new(), .rest = lines, .visit = visit, .context = context};
    ts_parser_set_language(walk.parser, grammar);
    walk.symbol_count = ts_language_symbol_count(grammar);
    walk.kinds = NEW_ARRAY(SyntaxKind, walk.symbol_count);
    for (uint32_t symbol = 0; symbol < walk.symbol_count; symbol++)
        walk.kinds[symbol] = kind_named(ts_language_symbol_name(grammar, (TSSymbol)symbol));

    bool good = true;
    while (good && lines.start < lines.end) {
        const char *chunk = lines.start;
        Lines last;
        lines.start += MIN(CHUNK_BYTES, lines.end - chunk);
        lines_take(&lines, &last);
        good = read_chunk(&walk, chunk, (size_t)(lines.start - chunk));
    }
    vec_free(walk.tokens);
    free(walk.kinds);
    ts_parser_delete(walk.parser);
    return good;
}
