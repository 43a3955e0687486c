/* Where a piece of the screen leads. Enter and the mouse follow links; see control/navigate.h. */
#ifndef REGSCOPE_VIEWS_SCREEN_LINK_H
#define REGSCOPE_VIEWS_SCREEN_LINK_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    LINK_NONE,
    LINK_WORD, /* the text itself, such as `%7` or `step 12`, looked up only when followed */
    LINK_STEP,
    LINK_REGISTER,
    LINK_BLOCK, /* by its position */
    LINK_INSTR,
    LINK_FINDING,
    LINK_CHOICE, /* an answer in predict mode */
    LINK_SPILLS, /* a position in SpillReport.blames */
    LINK_PANE,
    LINK_ACTION,
} LinkKind;

typedef struct {
    LinkKind kind;
    uint32_t number;
    const struct Instr *instr;
} Link;

static inline Link link_to(LinkKind kind, uint32_t number)
{
    return (Link){.kind = kind, .number = number};
}

static inline Link link_to_instr(const struct Instr *instr)
{
    return (Link){.kind = LINK_INSTR, .instr = instr};
}

static inline bool link_equals(Link a, Link b)
{
    return a.kind == b.kind && a.number == b.number && a.instr == b.instr;
}

#endif
