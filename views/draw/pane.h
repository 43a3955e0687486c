/* What a pane must supply. It changes no state: it answers a key with a Wish, which control/
 * grants.
 *
 * A pane is a list or a page. A list draws any one of its rows on request, so its length costs
 * nothing. A page is written whole, with wrapped text, and then shown like a list. */
#ifndef REGSCOPE_VIEWS_DRAW_PANE_H
#define REGSCOPE_VIEWS_DRAW_PANE_H

#include "views/draw/page.h"
#include "views/draw/view.h"

/* What Wish.number is. */
typedef enum {
    WISH_NOTHING,
    WISH_CODE_ROW,  /* a row of the listing, for the code cursor */
    WISH_INSTR,     /* likewise, and its instruction becomes the subject */
    WISH_OWN_ROW,   /* a row of the pane, for its own cursor */
    WISH_PICK,      /* a register to select */
    WISH_REVEAL,    /* likewise, and the code cursor goes to it */
    WISH_CANDIDATE, /* a physical register to ask about */
    WISH_FINDING,
    WISH_FUNCTION,
    WISH_SNAPSHOT,
} WishKind;

typedef enum {
    THEN_NOTHING,
    THEN_RAISE,
    THEN_FOCUS,
} Sequel;

typedef struct {
    WishKind kind;
    uint32_t number;
    Sequel then; /* for `pane` */
    PaneId pane;
    const char *message; /* a constant; or NULL */
} Wish;

/* A page has `fill`; a list has `prepare` and `draw_row`. The rest is optional. */
typedef struct {
    const char *title;
    unsigned extras;
    /* Of View.memory, which is zeroed afresh for each replay. `forget` frees what it points to. */
    size_t memory_size;
    void (*forget)(void *memory);
    void (*caption)(const View *view, Text *out); /* for the right of the title */
    void (*fill)(const View *view, Page *page);
    LinkKind starts_at; /* a page's cursor starts on the first row with such a link */

    int (*prepare)(
        const View *view); /* after a change of step or bank; returns the number of rows */
    int (*locate)(const View *view); /* the row of the selection, or -1 */
    void (*draw_row)(const View *view, Pen *pen, int row);
    int fixed_rows; /* stay at the top, and are drawn before the others */
    void (*draw_fixed)(const View *view, Pen *pen, int index);
    const char *when_empty;

    void (*row_text)(const View *view, int row, Text *out); /* to search, if not what is drawn */
    Wish (*select)(const View *view, int row);              /* the cursor has come to it */
    Wish (*open)(const View *view, int row);                /* Enter, if not to follow a link */
    Wish (*move_sideways)(const View *view, int direction); /* if not from link to link */
    void (*zoom)(const View *view, int direction);
    int (*turn)(const View *view, int direction); /* the top row of the next or previous page */
} Pane;

#define DECLARE_PANE(id, pane, key, home, description) extern const Pane pane;
ALL_PANES(DECLARE_PANE)

#endif
