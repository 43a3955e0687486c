/* How the screen is arranged, and what its bottom row says. control/ changes it, and frame/ draws
 * it. No pane sees it. */
#ifndef REGSCOPE_VIEWS_STATE_DESK_H
#define REGSCOPE_VIEWS_STATE_DESK_H

#include "base/text.h"
#include "views/screen/style.h"
#include "views/state/pane_table.h"

typedef struct {
    char kind; /* ':' or '/'; 0 while it is closed */
    Text text;
    int origin; /* the row from which a search started */
    Text last_command;
} Prompt;

typedef struct {
    int width, height;
    uint64_t raised[PANE_COUNT]; /* of the panes that share an area, the one raised last shows */
    uint64_t raisings;
    uint64_t
        side_closed; /* in the layout for study, the `raisings` when its side was last closed */
    PaneId focus;
    PaneId focus_below; /* to return to when the help or a list closes */
    bool maximised, lesson_hidden, playing;
    bool stale;        /* a file has changed, and could not be read again */
    uint32_t surveyed; /* the function, from 1, that the search for errors is at; else 0 */
    Prompt prompt;
    Text search;
    Text message; /* shown until the next key */
    Style message_style;
    bool message_is_verbatim; /* to be copied, so not wrapped at spaces */
} Desk;

#endif
