/* Runs a generated tree-sitter parser for its tokens alone. The library builds a tree that allows
 * editing and recovery, and spends five times as long on it as on the text. Our grammars are flat
 * and total, so the generated lexer and the table of states are all that reading needs. */
#ifndef REGSCOPE_MIR_READ_SCANNER_H
#define REGSCOPE_MIR_READ_SCANNER_H

#include "mir/read/syntax.h"

typedef struct Scanner Scanner;

Scanner *scanner_new(const struct TSLanguage *grammar, Lines text);
void scanner_free(Scanner *scanner);

/* False at the end of the text. A line's newline is a token of SYNTAX_END. */
bool scanner_next(Scanner *scanner, Token *token);
/* After such a token, or at the end: the kind of the line that it closes. */
SyntaxKind scanner_line_kind(const Scanner *scanner);

/* What the grammars' name for a node stands for; SYNTAX_STRAY if nothing. */
SyntaxKind syntax_kind_named(const char *name);

#endif
