/* The scanner reads the generated tables itself, so it is compared with tree-sitter's library. */
#include "mir/read/scanner.h"
#include "tests/harness/test.h"

#include <tree_sitter/api.h>

static void check_token(Scanner *scanner, const char *text, TSNode node)
{
    Token token;
    CHECK(scanner_next(scanner, &token));
    CHECK_INT(token.text - text, ts_node_start_byte(node));
    CHECK_INT(token_end(&token) - text, ts_node_end_byte(node));
    CHECK_INT(token.kind, syntax_kind_named(ts_node_type(node)));
}

static void check_like_library(const TSLanguage *grammar, const char *text)
{
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, grammar);
    TSTree *tree = ts_parser_parse_string(parser, NULL, text, (uint32_t)strlen(text));
    CHECK(!ts_node_has_error(ts_tree_root_node(tree)));
    Scanner *scanner = scanner_new(grammar, (Lines){text, text + strlen(text), 1});
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
    SyntaxKind open = SYNTAX_END;
    for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;
         more = ts_tree_cursor_goto_next_sibling(&cursor)) {
        TSNode line = ts_tree_cursor_current_node(&cursor);
        for (uint32_t i = 0; i < ts_node_child_count(line); i++)
            check_token(scanner, text, ts_node_child(line, i));
        if (!ts_node_child_count(line))
            check_token(scanner, text, line);
        if (open != SYNTAX_END)
            CHECK_INT(scanner_line_kind(scanner), open);
        open = syntax_kind_named(ts_node_type(line));
    }
    CHECK(!scanner_next(scanner, &(Token){0}));
    ts_tree_cursor_delete(&cursor);
    scanner_free(scanner);
    ts_tree_delete(tree);
    ts_parser_delete(parser);
}

TEST(the_scanner_finds_the_tokens_that_the_library_does)
{
    static const char odd[] =
        "bb.0.é: ü %größe = COPY «x» ((((((\n\n  ,\n16B bb.1 $ . :\nliveins: $a:1";
    check_like_library(tree_sitter_mir(), odd);
    check_like_library(tree_sitter_asm(), odd);
    Paths paths = files_matching("tests/check/data/cases/[ab]_*");
    FOR_EACH (path, paths) {
        test_context("%s", *path);
        bool is_assembly = strcmp(strrchr(*path, '.'), ".s") == 0;
        check_like_library(is_assembly ? tree_sitter_asm() : tree_sitter_mir(), read_file(*path));
    }
}
