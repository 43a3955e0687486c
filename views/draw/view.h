/* What a pane is handed. It can change nothing through it but its own memory. */
#ifndef REGSCOPE_VIEWS_DRAW_VIEW_H
#define REGSCOPE_VIEWS_DRAW_VIEW_H

#include "mir/read/highlight.h"
#include "replay/source.h"
#include "views/screen/grid.h"
#include "views/state/keymap.h"
#include "views/state/scene.h"

/* A pane's place on the screen and in its rows. */
typedef struct {
    Rect rect;       /* of its rows, without the title; empty while it is hidden */
    int count;       /* of rows */
    int cursor, top; /* rows */
    int link;        /* which of the links in the cursor's row Enter follows */
} Viewport;

/* The mask of the row drawn last, so that each row does not start from the top of its block. */
typedef struct {
    uint64_t epoch;
    const Instr *instr;
    ExecState state;
} MaskMemo;

/* What makes writing code quick, shared by all panes. */
typedef struct {
    Highlighter *highlighter;
    SourceFiles sources;
    MaskMemo last_masks[2]; /* of the replay and of its rival */
} CodeCache;

/* What only some panes show; see Pane.extras. */
enum {
    EXTRA_RIVAL = 1 << 0,
    EXTRA_NOTES = 1 << 1,
    EXTRA_LESSON = 1 << 2,
    EXTRA_KEYS = 1 << 3,
    EXTRA_QUIZ = 1 << 4,
    EXTRA_COVERED = 1 << 5,
    EXTRA_SPILLS = 1 << 6, /* Replay.source has a report */
    EXTRA_SOURCE = 1 << 7, /* and lines */
};

typedef struct {
    const Replay *replay;
    Selection selection;
    uint64_t epoch; /* changes with the replay and with the step */
    Viewport port;
    bool focused;
    bool plain;   /* the beginner's view */
    bool by_line; /* values are grouped by source line */
    void *memory; /* see Pane.memory_size */
    CodeCache *cache;

    /* The extras, which are zero unless the pane asks for them. */
    const Replay *rival;
    StepId parting;
    const Diag *notes;
    const Lesson *lesson;
    const Quiz *quiz;
    const char *covered;
    void (*list_keys)(const ReferenceWriter *writer);
} View;

static inline StepId view_step(const View *view)
{
    return view->replay->trace->position;
}

/* The row of the listing that the code cursor is on. */
static inline uint32_t view_row(const View *view)
{
    return selection_row(&view->selection, view->replay);
}

/* As replay_name, but short in the beginner's view. A page's prose shortens names by itself. */
RegName view_name(const View *view, Reg reg);

#endif
