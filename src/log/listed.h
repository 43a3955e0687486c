/* Tells the lines of a listing of code from all that may stand between them. */
#ifndef REGSCOPE_LOG_LISTED_H
#define REGSCOPE_LOG_LISTED_H

#include "log/index.h"

typedef enum {
    LISTED_FOREIGN,
    LISTED_NOTHING, /* a blank line, or a debug instruction */
    LISTED_FRAME,   /* `fi#0: ...` */
    LISTED_HEADING,
    LISTED_EDGES,
    LISTED_LIVE_INS,
    LISTED_INSTR,
    LISTED_BRACE, /* the end of a bundle */
    LISTED_END,   /* the first line of what the pass does with the block */
} ListedKind;

#define NO_NUMBER UINT32_MAX

typedef struct {
    const char *before_heading; /* "Allocating" for the code that the fast allocator is given */

    /* Of the last line. */
    Lines text;      /* without its slot number, its indentation and a bundle's opening brace */
    uint32_t number; /* of its slot, or NO_NUMBER */
    uint32_t label;  /* of its block */
    bool bundled;    /* with the instruction before it */

    bool in_block, has_numbers, in_bundle, after_brace;
} Lister;

static inline Lister lister_for(const Run *run, Lines part)
{
    return (Lister){.before_heading =
                        run->fast && part.start == run->decisions.start ? "Allocating" : NULL};
}

ListedKind lister_read(Lister *lister, Lines line);
bool is_debug_instr(Lines text);

#endif
