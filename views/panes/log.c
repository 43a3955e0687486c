/* The lines of the debug log behind the current step. */
#include "base/memory.h"
#include "views/draw/pane.h"

enum {
    TAB_STOP = 4,
    SIDEWAYS_STEP = 24,
    WIDEST_ROW = 1000 /* an interval can take megabytes */
};

typedef struct {
    VEC(Lines) rows;
    int shift; /* of the text, to the left */
} Excerpt;

static Excerpt *excerpt_of(const View *view)
{
    return view->memory;
}

static void forget(void *memory)
{
    vec_free(((Excerpt *)memory)->rows);
}

static int prepare(const View *view)
{
    Excerpt *excerpt = excerpt_of(view);
    const Imported *imported = view->replay->allocation->imported;
    excerpt->rows.count = 0;
    Lines rest = imported ? imported->step_lines.items[view_step(view)] : (Lines){0};
    for (Lines line; lines_take(&rest, &line);)
        if (line.start < line.end)
            vec_push(excerpt->rows, line);
    return (int)excerpt->rows.count;
}

static int locate(const View *view)
{
    const Excerpt *excerpt = excerpt_of(view);
    FOR_EACH (row, excerpt->rows)
        if (row->line == view->replay->allocation->imported->crash_line)
            return (int)(row - excerpt->rows.items);
    return 0;
}

static void add_line(Text *out, Lines line, size_t most)
{
    for (const char *at = line.start; at < line.end && out->count < most; at++) {
        const char *tab = memchr(at, '\t', MIN((size_t)(line.end - at), most));
        const char *end = tab ? tab : MIN(line.end, at + most);
        text_add_printable(out, at, (size_t)(end - at));
        if (tab)
            text_format(out, "%*s", (int)(TAB_STOP - out->count % TAB_STOP), "");
        at = end;
    }
}

static void row_text(const View *view, int row, Text *out)
{
    const Excerpt *excerpt = excerpt_of(view);
    add_line(out, excerpt->rows.items[row], (size_t)excerpt->shift + WIDEST_ROW);
}

static void draw_row(const View *view, Pen *pen, int row)
{
    const Excerpt *excerpt = excerpt_of(view);
    uint32_t number = excerpt->rows.items[row].line;
    bool is_crash = number == view->replay->allocation->imported->crash_line;
    Text text = {0};
    text_format(&text, "%u", vec_last(excerpt->rows).line);
    pen_format(pen, STYLE_DIM, "%*u ", (int)text.count, number);
    text_clear(&text);
    row_text(view, row, &text);
    pen_write(pen, is_crash ? STYLE_ERROR : STYLE_TEXT,
              text_string(&text) + MIN(text.count, (uint32_t)excerpt->shift));
    text_free(&text);
}

static Wish move_sideways(const View *view, int direction)
{
    Excerpt *excerpt = excerpt_of(view);
    excerpt->shift = MAX(excerpt->shift + direction * SIDEWAYS_STEP, 0);
    return (Wish){0};
}

static void caption(const View *view, Text *out)
{
    const Excerpt *excerpt = excerpt_of(view);
    if (excerpt->rows.count)
        text_format(out, "lines %u-%u", excerpt->rows.items[0].line, vec_last(excerpt->rows).line);
    if (excerpt->shift)
        text_format(out, ", from column %d", excerpt->shift + 1);
}

const Pane log_pane = {
    .title = "Log",
    .memory_size = sizeof(Excerpt),
    .forget = forget,
    .caption = caption,
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .when_empty = "The log has no lines for this step.",
    .row_text = row_text,
    .move_sideways = move_sideways,
};
