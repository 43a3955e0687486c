/* The passes after which a dump shows the function. */
#include "views/draw/pane.h"

static int prepare(const View *view)
{
    return module_kind(view->replay->setup.build->module) == INPUT_DUMP
               ? (int)snapshot_count(view->replay)
               : 0;
}

static int locate(const View *view)
{
    return (int)view->replay->setup.snapshot;
}

static void draw_row(const View *view, Pen *pen, int row)
{
    enum {
        TITLE_COLUMN = 44
    };
    const Setup *setup = &view->replay->setup;
    const Snapshot *pass = module_snapshot(setup->build->module, setup->function, (uint32_t)row);
    pen_format(pen, STYLE_DIM, "%4d %-6s ", row + 1, pass->before ? "before" : "after");
    pen_write(pen, (uint32_t)row == setup->snapshot ? STYLE_HEADING : STYLE_TEXT, pass->pass);
    pen_tab(pen, TITLE_COLUMN);
    pen_write(pen, STYLE_DIM, pass->title);
}

static Wish open_row(const View *view, int row)
{
    (void)view;
    return (Wish){.kind = WISH_SNAPSHOT, .number = (uint32_t)row};
}

const Pane passes_pane = {
    .title = "Passes",
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .when_empty = "Only the output of llc -print-after or -print-after-all has passes.",
    .open = open_row,
};
