/* The explorer's state. control/ changes it, and draw/ and panes/ show it. */
#ifndef REGSCOPE_VIEWS_STATE_H
#define REGSCOPE_VIEWS_STATE_H

#include "mir/read/highlight.h"
#include "replay/source.h"
#include "views/control/keymap.h"
#include "views/explorer.h"
#include "views/model/occupants.h"
#include "views/model/pairing.h"

typedef enum {
    SUBJECT_INSTR,
    SUBJECT_REGISTER,
    SUBJECT_CANDIDATE,
} Subject;

/* One selection for all panes. Whatever it names exists at the current step. */
typedef struct {
    const Block *block;
    const Instr *instr; /* NULL on the block's heading */
    Reg reg;            /* virtual, physical, or REG_NONE */
    Reg candidate;      /* a 32-bit register picked to ask why `reg` is not there; or REG_NONE */
    Subject subject;    /* the one of those that was picked last */
    Bank bank;
    uint32_t finding; /* one more than its position; 0 if none */
} Selection;

/* A view to go back to. It holds no pointer into a replay, so it outlives a what-if. */
typedef struct {
    Setup setup;
    StepId step;
    Selection selection; /* without `block` and `instr` */
    uint32_t row;
    PaneId focus;
} Place;

typedef VEC(Place) Places;

typedef struct {
    Rect rect;         /* of its rows, without the title; empty while it is hidden */
    int count;         /* of rows */
    int cursor, top;   /* rows */
    int link;          /* which of the links in the cursor's row Enter follows */
    uint64_t raised;   /* of the panes that share an area, the one raised last shows */
    uint64_t seen;     /* the Explorer.version that it last caught up with */
    uint64_t prepared; /* likewise the epoch, with the bank */
    bool wants_centring;
    Grid page;
} PaneState;

typedef struct {
    char kind; /* ':' or '/'; 0 while it is closed */
    Text text;
    int origin; /* the row from which a search started */
    Text last_command;
} Prompt;

/* The stretch of the function that the register map shows, in slot numbers. */
typedef struct {
    uint32_t start, length;
    bool manual; /* otherwise it fits the selected register */
} Window;

typedef struct {
    int32_t object, home; /* positions in Function.frame: a spilled value, and where it ended up */
    uint32_t first, last; /* the slot numbers of its first and last access */
} SlotRow;

/* The mask of the row drawn last, so that each row does not start from the top of its block. */
typedef struct {
    uint64_t epoch;
    const Instr *instr;
    ExecState state;
} MaskMemo;

typedef struct {
    uint64_t epoch;
    Reg reg;
    Grid grid;
} RegisterPage;

struct Explorer {
    ExplorerOptions options;
    Arena arena;
    Progress progress;
    Diag notes;
    SourceFiles sources;
    Highlighter *highlighter;

    Replay *replay;
    Replay *rival;  /* the same function under another rule, at the same step; or NULL */
    StepId parting; /* the first step at which they differ, or 0 */
    Selection selection;
    Reg watched;
    uint64_t version; /* raised by every change of replay, step or selection */
    uint64_t epoch;   /* raised by every change of replay or step */
    Places back, forward;

    int width, height;
    PaneState panes[PANE_COUNT];
    uint64_t raisings;
    PaneId focus;
    PaneId focus_below; /* to return to when the help or a list closes */
    bool maximised, lesson_hidden, on_peak_tour;
    bool playing, dragging, quitting, repaint;
    Prompt prompt;
    Text search;
    Text shared;  /* the command line that was asked for last */
    Text message; /* shown until the next key */
    Style message_style;
    bool message_is_verbatim; /* to be copied, so not wrapped at spaces */
    Grid screen;
    Rect timeline;

    /* What single panes work out when the version changes. */
    Regs queue;
    Occupants occupants;
    Window window;
    VEC(SlotRow) slots;
    Pairing pairing;
    Regs range_columns;
    RegisterPage register_page;
    MaskMemo last_masks[2]; /* of the replay and of its rival */
};

/* Sets the message. */
void notify(Explorer *ex, Style style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Says the first error in `diag`, adds all of it to the notes, and frees it. */
void notify_diagnostics(Explorer *ex, Diag *diag);

static inline StepId current_step(const Explorer *ex)
{
    return ex->replay->trace->position;
}

static inline uint32_t selected_row(const Explorer *ex)
{
    return listing_row(&ex->replay->listing, ex->selection.block, ex->selection.instr);
}

#endif
