/* The registers that wait to be allocated, next first. */
#include "trace/query.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"

enum {
    NAME_WIDTH = 7,
    STAGE_WIDTH = 7,
    WEIGHT_WIDTH = 9
};

static Regs *queue_of(const View *view)
{
    return view->memory;
}

static void forget(void *memory)
{
    vec_free(*(Regs *)memory);
}

static int prepare(const View *view)
{
    query_queue(view->replay->fn, queue_of(view));
    return (int)queue_of(view)->count;
}

static int locate(const View *view)
{
    int row = numbers_find(queue_of(view), view->selection.reg);
    return row < 0 ? 0 : row;
}

static void draw_row(const View *view, Pen *pen, int row)
{
    const Vreg *vreg = replay_vreg(view->replay, queue_of(view)->items[row]);
    bool roomy = pen_room(pen) >= NAME_WIDTH + STAGE_WIDTH + WEIGHT_WIDTH - 1;
    write_register(pen, view, vreg->reg);
    pen_tab(pen, NAME_WIDTH);
    if (roomy) {
        pen_write(pen,
                  vreg->stage > STAGE_ASSIGN && vreg->stage <= STAGE_DONE ? STYLE_SPLIT : STYLE_DIM,
                  vreg->stage == STAGE_UNKNOWN ? "?" : stage_name(vreg->stage));
        pen_tab(pen, NAME_WIDTH + STAGE_WIDTH);
    } else {
        pen_write(pen, STYLE_DIM, "w ");
    }
    write_weight(pen, vreg->weight);
    pen_tab(pen, NAME_WIDTH + STAGE_WIDTH + WEIGHT_WIDTH);
    if (pen_room(pen) >= (int)strlen(vreg->rc->name))
        pen_write(pen, STYLE_KEYWORD, vreg->rc->name);
}

static void row_text(const View *view, int row, Text *out)
{
    const Vreg *vreg = replay_vreg(view->replay, queue_of(view)->items[row]);
    text_format(out, "%s %s %s", replay_name(view->replay, vreg->reg).text, stage_name(vreg->stage),
                vreg->rc->name);
}

static Wish select_queued(const View *view, int row)
{
    return (Wish){.kind = WISH_REVEAL, .number = queue_of(view)->items[row]};
}

static void caption(const View *view, Text *out)
{
    text_format(out, "%u", queue_of(view)->count);
}

const Pane queue_pane = {
    .title = "Queue",
    .memory_size = sizeof(Regs),
    .forget = forget,
    .caption = caption,
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .when_empty = "empty",
    .row_text = row_text,
    .select = select_queued,
};
