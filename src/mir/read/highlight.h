/* Colours for one line of code, from the grammars' highlight queries. */
#ifndef REGSCOPE_MIR_READ_HIGHLIGHT_H
#define REGSCOPE_MIR_READ_HIGHLIGHT_H

#include "mir/read/module.h"

typedef enum {
    HIGHLIGHT_OPCODE,
    HIGHLIGHT_VIRTUAL,  /* `%7` or `%sum`, without what follows it */
    HIGHLIGHT_PHYSICAL, /* `$vgpr0`, `v[0:1]` */
    HIGHLIGHT_CLASS,    /* `:vgpr_32`, `.sub0`, types */
    HIGHLIGHT_KEYWORD,  /* `implicit`, `killed`, `successors:` */
    HIGHLIGHT_NUMBER,
    HIGHLIGHT_BLOCK,  /* `bb.1`, `%bb.1`, labels */
    HIGHLIGHT_STACK,  /* `%stack.0` */
    HIGHLIGHT_SYMBOL, /* globals, strings, metadata, masks */
    HIGHLIGHT_MEMORY, /* memory operands */
    HIGHLIGHT_COMMENT,
    HIGHLIGHT_KINDS
} HighlightKind;

typedef struct {
    uint32_t start, end; /* in bytes; half-open */
    HighlightKind kind;
} HighlightSpan;

typedef VEC(HighlightSpan) HighlightSpans;

/* Holds a parser and a compiled query, so keep one for as long as there are lines to colour. */
typedef struct Highlighter Highlighter;

Highlighter *highlighter_new(InputKind kind);
void highlighter_free(Highlighter *highlighter);

/* Replaces the contents of `spans`, a heap vector, by sorted and disjoint spans. Text between them
 * is plain. The line need not be well-formed, so a shortened one will do. */
void highlight_line(Highlighter *highlighter, const char *line, size_t length,
                    HighlightSpans *spans);

#endif
