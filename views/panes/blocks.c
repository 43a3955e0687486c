/* The blocks in layout order, with loops, edges, and peak pressure against the budget. */
#include "analysis/cfg.h"
#include "base/memory.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"

#include <stdio.h>

enum {
    DEEPEST_SHOWN = 3,
    COUNT_WIDTH = 3,
    EDGES_FROM = 22, /* columns */
};

static void draw_name(Pen *pen, const View *view, const Block *block)
{
    const Loop *loop = block_facts(view->replay->fn, block)->loop;
    const Finding *finding = view->replay->block_findings[block->index];
    if (loop) {
        pen_repeat(pen, STYLE_DIM, "│", (int)MIN(loop->depth, DEEPEST_SHOWN) - 1);
        pen_write(pen, loop->header == block ? STYLE_KEY : STYLE_DIM,
                  loop->header == block ? "↻" : "│");
    }
    write_block(pen, block);
    if (finding)
        pen_write(pen, severity_style(finding->severity), finding_mark(finding));
}

/* A full bar is the whole budget, or the peak of a kernel that needs more. */
static void draw_bar(Pen *pen, const View *view, uint32_t live, unsigned budget)
{
    const SpillReport *report = view->replay->source.report;
    uint32_t whole = MAX(MAX(budget, 1U), report ? report->peak[view->selection.bank] : 0);
    uint32_t width = (uint32_t)pen_room(pen);
    uint32_t filled = live >= whole ? width : MIN((live * width + whole - 1) / whole, width - 1);
    uint32_t within =
        live > budget && whole > budget ? MIN(budget * width / whole, filled - 1) : filled;
    Style style = live > budget ? STYLE_ERROR : live == budget ? STYLE_WARNING : STYLE_PRESSURE;
    pen_repeat(pen, within < filled ? STYLE_WARNING : style, "■", live ? (int)within : 0);
    pen_repeat(pen, STYLE_ERROR, "×", (int)(filled - within));
    pen_repeat(pen, STYLE_BORDER, "·", pen_room(pen));
}

/* A narrow pane shows the block's spill code in place of its bar, though not as an example opens.
 */
static void draw_load(Pen *pen, const View *view, const Block *block, uint32_t live,
                      unsigned budget)
{
    const Traffic *all = view->replay->source.block_traffic;
    Traffic traffic = all ? all[block->index] : (Traffic){0};
    if (all && pen_room(pen) >= 2 * TRAFFIC_WIDTH) {
        Pen counts = pen_split(pen, TRAFFIC_WIDTH);
        pen_skip(&counts, 1);
        write_traffic(&counts, traffic);
    } else if (traffic.stores + traffic.reloads &&
               (view_step(view) || replay_is_kernel(view->replay))) {
        write_traffic(pen, traffic);
        return;
    }
    draw_bar(pen, view, live, budget);
}

static void draw_edges(Pen *pen, const Block *block)
{
    FOR_EACH (edge, block->successors) {
        pen_write(pen, STYLE_DIM,
                  edge->to->index <= block->index   ? "↑"
                  : edge == block->successors.items ? "→"
                                                    : ",");
        pen->link = link_to(LINK_BLOCK, edge->to->index);
        pen_format(pen, STYLE_DIM, "%u", edge->to->label);
        pen->link = (Link){0};
    }
}

static void draw_row(const View *view, Pen *pen, int row)
{
    const Replay *replay = view->replay;
    const Block *block = replay->fn->blocks.items[row];
    int digits = snprintf(NULL, 0, "%u", replay->fn->blocks.count - 1);
    uint32_t live = pressure_of_block(replay->pressure, block).peak.live[view->selection.bank];
    unsigned budget = replay_budget(replay, view->selection.bank);
    Pen edges =
        pen_split(pen, pen_room(pen) < EDGES_FROM ? 0 : MAX(2 * digits + 2, pen_room(pen) / 5));
    Pen count = pen_split(pen, COUNT_WIDTH + 1);
    Pen bar = pen_split(pen, pen_room(pen) - digits - (int)strlen("bb.") - DEEPEST_SHOWN - 1);
    draw_name(pen, view, block);
    draw_load(&bar, view, block, live, budget);
    write_pressure(&count, live, budget, COUNT_WIDTH);
    draw_edges(&edges, block);
}

static int prepare(const View *view)
{
    return (int)view->replay->fn->blocks.count;
}

static int locate(const View *view)
{
    return (int)view->selection.block->index;
}

static void row_text(const View *view, int row, Text *out)
{
    text_format(out, "bb.%u", view->replay->fn->blocks.items[row]->label);
}

static Wish select_block(const View *view, int row)
{
    return (Wish){.kind = WISH_CODE_ROW, .number = view->replay->listing.block_rows.items[row]};
}

static void caption(const View *view, Text *out)
{
    Bank bank = view->selection.bank;
    bool roomy = view->port.rect.width >= 28;
    text_format(out, "%s%.*s/%u", roomy ? "live " : "", view->port.rect.width >= EDGES_FROM ? 4 : 1,
                bank_name(bank), replay_budget(view->replay, bank));
}

const Pane blocks_pane = {
    .title = "Blocks",
    .caption = caption,
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .row_text = row_text,
    .select = select_block,
};
