#include "mir/read/highlight.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "mir/read/syntax.h"

#include <tree_sitter/api.h>

/* No screen shows more of one line. */
enum {
    LONGEST_LINE = 1 << 14
};

struct Highlighter {
    TSParser *parser;
    TSQuery *query;
    TSQueryCursor *cursor;
};

Highlighter *highlighter_new(InputKind kind)
{
    bool assembly = kind == INPUT_ASSEMBLY;
    const TSLanguage *grammar = assembly ? tree_sitter_asm() : tree_sitter_mir();
    const Source *query = embedded_find(assembly ? "grammars/asm/queries/highlights.scm"
                                                 : "grammars/mir/queries/highlights.scm");
    Highlighter *highlighter = NEW(Highlighter);
    highlighter->parser = ts_parser_new();
    ts_parser_set_language(highlighter->parser, grammar);
    uint32_t offset = 0;
    TSQueryError error = TSQueryErrorNone;
    highlighter->query = ts_query_new(grammar, query->text, (uint32_t)query->size, &offset, &error);
    highlighter->cursor = ts_query_cursor_new();
    return highlighter;
}

void highlighter_free(Highlighter *highlighter)
{
    if (!highlighter)
        return;
    ts_query_cursor_delete(highlighter->cursor);
    ts_query_delete(highlighter->query);
    ts_parser_delete(highlighter->parser);
    free(highlighter);
}

/* HIGHLIGHT_KINDS for a capture of any other name. */
static HighlightKind kind_of_capture(const TSQuery *query, uint32_t capture)
{
    static const char *const names[HIGHLIGHT_KINDS] = {
        [HIGHLIGHT_OPCODE] = "opcode",     [HIGHLIGHT_VIRTUAL] = "virtual",
        [HIGHLIGHT_PHYSICAL] = "physical", [HIGHLIGHT_CLASS] = "class",
        [HIGHLIGHT_KEYWORD] = "keyword",   [HIGHLIGHT_NUMBER] = "number",
        [HIGHLIGHT_BLOCK] = "block",       [HIGHLIGHT_STACK] = "stack",
        [HIGHLIGHT_SYMBOL] = "symbol",     [HIGHLIGHT_MEMORY] = "memory",
        [HIGHLIGHT_COMMENT] = "comment",
    };
    Token name = {0};
    name.text = ts_query_capture_name_for_id(query, capture, &name.length);
    unsigned kind = 0;
    while (kind < HIGHLIGHT_KINDS && !token_is(&name, names[kind]))
        kind++;
    return (HighlightKind)kind;
}

void highlight_line(Highlighter *highlighter, const char *line, size_t length,
                    HighlightSpans *spans)
{
    spans->count = 0;
    TSTree *tree = ts_parser_parse_string(highlighter->parser, NULL, line,
                                          (uint32_t)MIN(length, LONGEST_LINE));
    ts_query_cursor_exec(highlighter->cursor, highlighter->query, ts_tree_root_node(tree));
    TSQueryMatch match;
    for (uint32_t index = 0; ts_query_cursor_next_capture(highlighter->cursor, &match, &index);) {
        TSQueryCapture capture = match.captures[index];
        HighlightSpan span = {ts_node_start_byte(capture.node), ts_node_end_byte(capture.node),
                              kind_of_capture(highlighter->query, capture.index)};
        if (span.kind != HIGHLIGHT_KINDS && (!spans->count || vec_last(*spans).end <= span.start))
            vec_push(*spans, span);
    }
    ts_tree_delete(tree);
}
