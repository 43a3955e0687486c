/* Text as lines of tokens, through one of the grammars. */
#ifndef REGSCOPE_MIR_READ_SYNTAX_H
#define REGSCOPE_MIR_READ_SYNTAX_H

#include "base/diag.h"

/* Whole lines of a source. */
typedef struct {
    const char *start, *end;
    uint32_t line; /* the number of the first */
} Lines;

static inline Lines source_lines(const Source *source)
{
    return (Lines){source->text, source->text + source->size, 1};
}

/* Moves the first of `rest` into `line`, whose end is then its newline. False if none is left. */
bool lines_take(Lines *rest, Lines *line);
/* The same line without the blanks at its start. */
Lines line_trimmed(Lines line);
bool line_starts(Lines line, const char *prefix);
/* Where `text` first occurs, or NULL. */
const char *lines_find(Lines lines, const char *text);

/* The nodes of both grammars, under the names that they have there. */
#define SYNTAX_KINDS(X)                                                                            \
    X(HEADING, "heading")                                                                          \
    X(SUCCESSORS, "successors")                                                                    \
    X(LIVE_INS, "live_ins")                                                                        \
    X(INSTRUCTION, "instruction")                                                                  \
    X(LABEL, "label")                                                                              \
    X(FLAGS, "flags")                                                                              \
    X(VIRTUAL, "virtual")                                                                          \
    X(PHYSICAL, "physical")                                                                        \
    X(SUBREGISTER, "subregister")                                                                  \
    X(CLASS, "class")                                                                              \
    X(OPCODE, "opcode")                                                                            \
    X(WORD, "word")                                                                                \
    X(NUMBER, "number")                                                                            \
    X(BLOCK, "block")                                                                              \
    X(STACK_OBJECT, "stack_object")                                                                \
    X(REFERENCE, "reference")                                                                      \
    X(SYMBOL, "symbol")                                                                            \
    X(MASK, "mask")                                                                                \
    X(ASM_FLAG, "asm_flag")                                                                        \
    X(GROUP, "group")                                                                              \
    X(MEMORY, "memory")                                                                            \
    X(REMARK, "remark")                                                                            \
    X(COMMENT, "comment")                                                                          \
    X(PAIR, "::")                                                                                  \
    X(EQUALS, "=")                                                                                 \
    X(OPEN_BRACE, "{")                                                                             \
    X(CLOSE_BRACE, "}")                                                                            \
    X(END, "\n")

#define SYNTAX_ENUMERATOR(kind, name) SYNTAX_##kind,
typedef enum {
    SYNTAX_STRAY,
    SYNTAX_COMMA, /* skipped by the grammars, and put back between their tokens */
    SYNTAX_KINDS(SYNTAX_ENUMERATOR)
} SyntaxKind;

typedef struct {
    const char *text;
    uint32_t length;
    SyntaxKind kind;
} Token;

typedef struct {
    SyntaxKind kind;
    uint32_t number;
    const char *start;
    const Token *tokens; /* at least one, and then one of SYNTAX_END */
} SyntaxLine;

struct TSLanguage;
const struct TSLanguage *tree_sitter_mir(void);
const struct TSLanguage *tree_sitter_asm(void);

/* Passes each line that is not blank to `visit`, until that returns false, as this then does. */
bool syntax_read(const struct TSLanguage *grammar, Lines lines,
                 bool (*visit)(void *context, const SyntaxLine *line), void *context);

static inline bool token_is(const Token *token, const char *text)
{
    return token->length == strlen(text) && memcmp(token->text, text, token->length) == 0;
}

static inline const char *token_end(const Token *token)
{
    return token->text + token->length;
}

/* For printf: `"%.*s", TOKEN_ARGS(token)`. Enough of a long token to recognise it. */
#define TOKEN_ARGS(token) (int)((token)->length < 80 ? (token)->length : 80), (token)->text

#endif
