/* What a cell means. Panes draw with these, and a theme says how each looks. */
#ifndef REGSCOPE_VIEWS_SCREEN_STYLE_H
#define REGSCOPE_VIEWS_SCREEN_STYLE_H

typedef enum {
    STYLE_TEXT,
    STYLE_DIM,
    STYLE_HEADING,
    STYLE_BORDER,
    STYLE_FOCUS,
    STYLE_KEY,
    STYLE_ERROR,
    STYLE_WARNING,
    STYLE_GOOD,
    STYLE_OPCODE,
    STYLE_KEYWORD,
    STYLE_NUMBER,
    STYLE_VIRTUAL,
    STYLE_PHYSICAL,
    STYLE_LABEL,
    STYLE_INSERTED,
    STYLE_PROLOGUE,
    STYLE_SELECTED,
    STYLE_MATCH,
    STYLE_PRESSURE,
    STYLE_RANGE,
    STYLE_OTHER_RANGE,
    STYLE_EVICT,
    STYLE_SPLIT,
    STYLE_SPILL,
    STYLE_FIRST_COLOUR, /* of the registers in a graph */
    STYLE_LAST_COLOUR = STYLE_FIRST_COLOUR + 5,
    /* The rest lie behind whole rows. */
    STYLE_BAR,
    STYLE_CURSOR,
    STYLE_IDLE_CURSOR,
    STYLE_SOME_LANES,
    STYLE_NO_LANES,
    STYLE_ALL_LANES,
    STYLE_COUNT,
} Style;

#endif
