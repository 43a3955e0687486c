/* The registers that wait to be allocated, next first. */
#include "trace/query.h"
#include "views/control/selection.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"

enum {
    NAME_WIDTH = 7,
    STAGE_WIDTH = 7,
    WEIGHT_WIDTH = 9
};

static int prepare(Explorer *ex)
{
    query_queue(ex->replay->fn, &ex->queue);
    return (int)ex->queue.count;
}

static int locate(Explorer *ex)
{
    int row = numbers_find(&ex->queue, ex->selection.reg);
    return row < 0 ? 0 : row;
}

static void draw_row(Explorer *ex, Pen *pen, int row)
{
    const Vreg *vreg = replay_vreg(ex->replay, ex->queue.items[row]);
    bool roomy = pen_room(pen) >= NAME_WIDTH + STAGE_WIDTH + WEIGHT_WIDTH - 1;
    write_register(pen, ex, vreg->reg);
    pen_tab(pen, NAME_WIDTH);
    if (roomy) {
        pen_write(pen, vreg->stage > STAGE_ASSIGN ? STYLE_SPLIT : STYLE_DIM,
                  stage_name(vreg->stage));
        pen_tab(pen, NAME_WIDTH + STAGE_WIDTH);
    } else {
        pen_write(pen, STYLE_DIM, "w ");
    }
    write_weight(pen, vreg->weight);
    pen_tab(pen, NAME_WIDTH + STAGE_WIDTH + WEIGHT_WIDTH);
    if (pen_room(pen) >= (int)strlen(vreg->rc->name))
        pen_write(pen, STYLE_KEYWORD, vreg->rc->name);
}

static void row_text(Explorer *ex, int row, Text *out)
{
    const Vreg *vreg = replay_vreg(ex->replay, ex->queue.items[row]);
    text_format(out, "%s %s %s", replay_name(ex->replay, vreg->reg).text, stage_name(vreg->stage),
                vreg->rc->name);
}

static void select_queued(Explorer *ex, int row)
{
    reveal_register(ex, ex->queue.items[row]);
}

static void caption(const Explorer *ex, Text *out)
{
    text_format(out, "%u", ex->queue.count);
}

const Pane queue_pane = {
    .title = "Queue",
    .caption = caption,
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .when_empty = "empty",
    .row_text = row_text,
    .select = select_queued,
};
