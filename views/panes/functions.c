/* The file's functions, by name alone: none is parsed until it is picked. */
#include "views/control/reopen.h"
#include "views/draw/pane.h"

static int prepare(Explorer *ex)
{
    return (int)module_function_count(ex->replay->setup.build->module);
}

static int locate(Explorer *ex)
{
    return (int)ex->replay->setup.function;
}

static void draw_row(Explorer *ex, Pen *pen, int row)
{
    const Setup *setup = &ex->replay->setup;
    bool open = (uint32_t)row == setup->function;
    pen_format(pen, STYLE_DIM, "%4d ", row + 1);
    pen_format(pen, open ? STYLE_HEADING : STYLE_TEXT, "@%s%s",
               module_function_name(setup->build->module, (uint32_t)row), open ? "  (open)" : "");
}

static void row_text(Explorer *ex, int row, Text *out)
{
    text_format(out, "@%s", module_function_name(ex->replay->setup.build->module, (uint32_t)row));
}

static void open_row(Explorer *ex, int row)
{
    open_function(ex, (uint32_t)row);
}

const Pane functions_pane = {
    .title = "Functions",
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .row_text = row_text,
    .open = open_row,
};
