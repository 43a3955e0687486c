/* The passes after which a dump shows the function. */
#include "views/control/reopen.h"
#include "views/draw/pane.h"

static int prepare(Explorer *ex)
{
    return module_kind(ex->replay->setup.build->module) == INPUT_DUMP ? (int)snapshot_count(ex) : 0;
}

static int locate(Explorer *ex)
{
    return (int)ex->replay->setup.snapshot;
}

static void draw_row(Explorer *ex, Pen *pen, int row)
{
    enum {
        TITLE_COLUMN = 44
    };
    const Setup *setup = &ex->replay->setup;
    const Snapshot *pass = module_snapshot(setup->build->module, setup->function, (uint32_t)row);
    pen_format(pen, STYLE_DIM, "%4d %-6s ", row + 1, pass->before ? "before" : "after");
    pen_write(pen, (uint32_t)row == setup->snapshot ? STYLE_HEADING : STYLE_TEXT, pass->pass);
    pen_tab(pen, TITLE_COLUMN);
    pen_write(pen, STYLE_DIM, pass->title);
}

static void open_row(Explorer *ex, int row)
{
    open_snapshot(ex, (uint32_t)row);
}

const Pane passes_pane = {
    .title = "Passes",
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .when_empty = "Only the output of llc -print-after or -print-after-all has passes.",
    .open = open_row,
};
