/* The one table of keys. Dispatch, the help pane, the hint row and the manual all read it. */
#ifndef REGSCOPE_VIEWS_STATE_KEYMAP_H
#define REGSCOPE_VIEWS_STATE_KEYMAP_H

#include "views/screen/input.h"
#include "views/state/pane_table.h"

/* Each takes the binding's `argument`. */
typedef enum {
    ACTION_STEP, /* a direction, as for all down to the next gap */
    ACTION_STEP_TO_END,
    ACTION_STEP_TO_TROUBLE,
    ACTION_STEP_TO_EVICTION,
    ACTION_STEP_TO_SPLIT,
    ACTION_STEP_TO_SPILL,
    ACTION_STEP_TO_ROUND,
    ACTION_MOVE,
    ACTION_MOVE_HALF_PAGE,
    ACTION_MOVE_PAGE,
    ACTION_MOVE_TO_END,
    ACTION_MOVE_SIDEWAYS,
    ACTION_NEXT_PANE,
    ACTION_RETRACE,
    ACTION_NEXT_MATCH,
    ACTION_NEXT_DEF,
    ACTION_NEXT_USE,
    ACTION_ZOOM,
    ACTION_TURN_PAGE,

    ACTION_SHOW_PANE, /* a PaneId */
    ACTION_PROMPT,    /* the binding's `text` starts the line */
    ACTION_PLAY,
    ACTION_WATCH,
    ACTION_FOLLOW,
    ACTION_NEXT_FINDING,
    ACTION_NEXT_PEAK,
    ACTION_INSERTING_STEP,
    ACTION_FULL_TEXT,
    ACTION_NEXT_BANK,
    ACTION_MAXIMISE,
    ACTION_SWITCH_VIEW,
    ACTION_PREDICT,
    ACTION_SWITCH_SPILL_ORDER,
    ACTION_SWITCH_GROUPING,
    ACTION_ASK_BUDGET,
    ACTION_SHARE,
    ACTION_TOGGLE_MOUSE,
    ACTION_REPAINT,
    ACTION_CANCEL,
    ACTION_CLOSE,
    ACTION_QUIT,
} Action;

typedef struct {
    const char *group; /* a heading, on the first binding under it */
    Key keys[3];
    Action action;
    int argument;
    const char *text;
    /* NULL if the binding before it speaks for both, as `]` does for `[`. */
    const char *description;
    const char *hint; /* for the hint row */
    PaneSet hinted_in;
} Binding;

extern const Binding bindings[];
extern const size_t binding_count;

/* NULL if the key does nothing. */
const Binding *binding_for_key(Key key);
const Binding *binding_for_pane(PaneId pane);
/* The one that it speaks for, or NULL. */
const Binding *binding_opposite(const Binding *binding);
/* Appends its keys and those of its opposite: `j k, Down Up`. */
void binding_describe_keys(Text *out, const Binding *binding);

/* Takes the keys and the commands as a list of entries, for the help pane and the manuals. */
typedef struct {
    void (*heading)(void *context, const char *title);
    void (*entry)(void *context, const char *keys, const char *description);
    void *context;
} ReferenceWriter;

#endif
