/* The file's functions, by name alone: none is parsed until it is picked. */
#include "views/draw/pane.h"

static int prepare(const View *view)
{
    return (int)module_function_count(view->replay->setup.build->module);
}

static int locate(const View *view)
{
    return (int)view->replay->setup.function;
}

static void row_text(const View *view, int row, Text *out)
{
    const Module *module = view->replay->setup.build->module;
    if (module_source_name(module, (uint32_t)row))
        text_format(out, "%s  ", module_source_name(module, (uint32_t)row));
    text_format(out, "@%s", module_function_name(module, (uint32_t)row));
}

static void draw_row(const View *view, Pen *pen, int row)
{
    const Setup *setup = &view->replay->setup;
    bool open = (uint32_t)row == setup->function;
    pen_format(pen, STYLE_DIM, "%4d ", row + 1);
    Text name = {0};
    row_text(view, row, &name);
    pen_format(pen, open ? STYLE_HEADING : STYLE_TEXT, "%s%s", text_string(&name),
               open ? "  (open)" : "");
    text_free(&name);
}

static Wish open_row(const View *view, int row)
{
    (void)view;
    return (Wish){.kind = WISH_FUNCTION, .number = (uint32_t)row};
}

const Pane functions_pane = {
    .title = "Functions",
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .row_text = row_text,
    .open = open_row,
};
