/* The control-flow graph, with the selected value's range and the exec regions on it. */
#include "views/model/flow.h"
#include "analysis/cfg.h"
#include "base/memory.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"

/* A block's rows. */
enum {
    TOP,
    MIDDLE,
    BOTTOM,
    BLOCK_ROWS
};

enum {
    ARROW_COLUMN = 2, /* of a straight edge, within the box */
    NARROWEST_BOX = 16,
    WIDEST_BOX = 40,
    REMARK_WIDTH = 15,
    WIDEST_GUTTER = 2 * MOST_TRACKS + 1,
};

/* The ways in which lines leave a cell. */
enum {
    UP = 1,
    DOWN = 2,
    INWARDS = 4,
    OUTWARDS = 8,
    LIVE = 16
};

typedef struct {
    FlowLayout layout;
    bool laid_out;
    Regs pieces;
    Reg pieces_of;
    uint64_t epoch;
} FlowMemory;

static void forget(void *memory)
{
    flow_layout_free(&((FlowMemory *)memory)->layout);
    vec_free(((FlowMemory *)memory)->pieces);
}

static const FlowLayout *layout_of(const View *view)
{
    return &((FlowMemory *)view->memory)->layout;
}

static const Regs *pieces_of(const View *view)
{
    FlowMemory *memory = view->memory;
    if (memory->epoch != view->epoch || memory->pieces_of != view->selection.reg)
        flow_find_pieces(&memory->pieces, view->replay, view->selection.reg);
    memory->epoch = view->epoch;
    memory->pieces_of = view->selection.reg;
    return &memory->pieces;
}

static bool enters(const View *view, uint32_t block)
{
    return flow_enters(view->replay, pieces_of(view), view->replay->fn->blocks.items[block]);
}

/* One row of the tracks on one side. Cell 0 is next to the box. */
typedef struct {
    uint8_t cells[WIDEST_GUTTER];
    int width;
} Gutter;

static void add_edge(Gutter *gutter, const View *view, const FlowEdge *edge, uint32_t row)
{
    uint32_t leaves = edge->from * BLOCK_ROWS + BOTTOM;
    uint32_t arrives = edge->to * BLOCK_ROWS + TOP;
    if (row < MIN(leaves, arrives) || row > MAX(leaves, arrives))
        return;
    uint8_t live = enters(view, edge->to) ? LIVE : 0;
    int column = 2 * edge->track - 1;
    gutter->cells[column] |=
        live | (row > MIN(leaves, arrives) ? UP : 0) | (row < MAX(leaves, arrives) ? DOWN : 0);
    if (row != leaves && row != arrives)
        return;
    gutter->cells[column] |= INWARDS;
    for (int x = 0; x < column; x++)
        gutter->cells[x] |= live | INWARDS | OUTWARDS;
}

static Gutter gutter_of(const View *view, Route side, int row)
{
    Gutter gutter = {.width = 2 * layout_of(view)->tracks[side]};
    FOR_EACH (edge, layout_of(view)->edges)
        if (edge->route == side)
            add_edge(&gutter, view, edge, (uint32_t)row);
    return gutter;
}

static void write_gutter(Pen *pen, const Gutter *gutter, Route side, bool arrives)
{
    /* By the bits for up, down, left and right. */
    static const char *const lines[2][16] = {
        {" ", "│", "│", "│", "─", "┘", "┐", "┤", "─", "└", "┌", "├", "─", "┴", "┬", "┼"},
        {" ", "║", "║", "║", "═", "╝", "╗", "╣", "═", "╚", "╔", "╠", "═", "╩", "╦", "╬"},
    };
    bool left = side == ROUTE_BACK;
    for (int x = 0; x < gutter->width; x++) {
        unsigned cell = gutter->cells[x];
        unsigned sides = cell & (INWARDS | OUTWARDS);
        unsigned mirrored = sides == INWARDS || sides == OUTWARDS ? INWARDS | OUTWARDS : 0;
        const char *symbol = lines[cell / LIVE][(cell % LIVE) ^ (left ? mirrored : 0)];
        if (!x && cell && arrives)
            symbol = left ? "▸" : "◂";
        pen_put(pen, left ? gutter->width - 1 - x : x, cell & LIVE ? STYLE_KEY : STYLE_DIM, symbol);
    }
    pen_skip(pen, gutter->width);
}

static bool falls_into(const Block *from, uint32_t to)
{
    FOR_EACH (edge, from->successors)
        if (edge->to->index == to)
            return true;
    return false;
}

static void write_top(Pen *pen, const View *view, const Block *block)
{
    const Function *fn = view->replay->fn;
    const Loop *loop = block_facts(fn, block)->loop;
    const Finding *finding = view->replay->block_findings[block->index];
    if (block->index && falls_into(fn->blocks.items[block->index - 1], block->index))
        pen_put(pen, ARROW_COLUMN - 1, enters(view, block->index) ? STYLE_KEY : STYLE_DIM, "▼");
    pen_skip(pen, ARROW_COLUMN + 1);
    pen_write(pen, STYLE_TEXT, " ");
    write_block(pen, block);
    if (finding)
        pen_write(pen, severity_style(finding->severity), finding_mark(finding));
    pen_write(pen, STYLE_KEY, loop && loop->header == block ? " ↻ " : " ");
}

static void write_middle(Pen *pen, const View *view, const Block *block)
{
    FOR_EACH (piece, *pieces_of(view)) {
        const Vreg *vreg = replay_vreg(view->replay, *piece);
        if (!flow_touches(view->replay, *piece, block))
            continue;
        pen_skip(pen, 1);
        write_register(pen, view, *piece);
        if (vreg && vreg_location(vreg))
            pen_format(pen, register_colour(vreg->phys), ":%s", phys_short_name(vreg->phys).text);
    }
}

static void write_bottom(Pen *pen, const View *view, const Block *block)
{
    bool falls = falls_into(block, block->index + 1);
    bool live = falls && enters(view, block->index + 1);
    if (falls)
        pen_put(pen, ARROW_COLUMN - 1, live ? STYLE_KEY : STYLE_DIM, live ? "╥" : "┬");
    pen_skip(pen, ARROW_COLUMN + 1);
    Text uses = {0};
    flow_describe_uses(&uses, view->replay, view->selection.reg, block);
    if (uses.count)
        pen_format(pen, STYLE_TEXT, " %s ", text_string(&uses));
    text_free(&uses);
}

/* An edge that leaves joins the box at a bottom corner. */
static void write_box(Pen *pen, const View *view, int row, bool leaves_left, bool leaves_right)
{
    static const char *const frames[BLOCK_ROWS][3] = {
        {"┌", "─", "┐"}, {"│", " ", "│"}, {"└", "─", "┘"}};
    static void (*const writers[BLOCK_ROWS])(Pen *, const View *, const Block *) = {
        write_top, write_middle, write_bottom};
    int part = row % BLOCK_ROWS;
    pen_write(pen, STYLE_DIM, part == BOTTOM && leaves_left ? "┴" : frames[part][0]);
    Pen edge = pen_split(pen, 1);
    pen_write(&edge, STYLE_DIM, part == BOTTOM && leaves_right ? "┴" : frames[part][2]);
    Pen filler = *pen;
    pen_repeat(&filler, STYLE_DIM, frames[part][1], pen_room(pen));
    writers[part](pen, view, view->replay->fn->blocks.items[row / BLOCK_ROWS]);
}

static void write_mask(Pen *pen, ExecState state)
{
    Mark mark = mask_mark(state);
    pen_shade(pen, mark.style);
    if (state.region)
        pen_format(pen, STYLE_DIM, " %s in %s", mark.symbol, region_kind_name(state.region->kind));
    else if (state.zero != EXEC_ZERO_NEVER)
        pen_format(pen, STYLE_DIM, " %s", mark.symbol);
}

static void write_remark(Pen *pen, const View *view, int row)
{
    const Block *block = view->replay->fn->blocks.items[row / BLOCK_ROWS];
    BlockMask mask = flow_mask(view->replay, block);
    if (row % BLOCK_ROWS == MIDDLE && (mask.restores || mask.narrows))
        pen_write(pen, STYLE_PROLOGUE,
                  !mask.narrows    ? " restores exec"
                  : !mask.restores ? " narrows exec"
                                   : " restores, narrows");
    else
        write_mask(pen, row % BLOCK_ROWS == BOTTOM ? mask.bottom : mask.top);
    if (row % BLOCK_ROWS == BOTTOM)
        FOR_EACH (edge, layout_of(view)->edges)
            if (edge->route == ROUTE_NONE && edge->from == block->index) {
                pen_write(pen, STYLE_DIM, " → ");
                write_block(pen, view->replay->fn->blocks.items[edge->to]);
            }
}

static void draw_row(const View *view, Pen *pen, int row)
{
    Gutter left = gutter_of(view, ROUTE_BACK, row);
    Gutter right = gutter_of(view, ROUTE_FORWARDS, row);
    int spare = pen_room(pen) - left.width - right.width - REMARK_WIDTH;
    int width = MIN(MAX(spare, NARROWEST_BOX), WIDEST_BOX);
    write_gutter(pen, &left, ROUTE_BACK, row % BLOCK_ROWS == TOP);
    Pen box = pen_at(pen->grid, pen->x, pen->y, MIN(width, pen_room(pen)));
    write_box(&box, view, row, left.cells[0], right.cells[0]);
    pen_skip(pen, width);
    write_gutter(pen, &right, ROUTE_FORWARDS, row % BLOCK_ROWS == TOP);
    Pen remark = pen_split(pen, pen_room(pen));
    write_remark(&remark, view, row);
}

static int prepare(const View *view)
{
    FlowMemory *memory = view->memory;
    if (!memory->laid_out)
        flow_lay_out(&memory->layout, view->replay->fn);
    memory->laid_out = true;
    return (int)view->replay->fn->blocks.count * BLOCK_ROWS;
}

static int locate(const View *view)
{
    return (int)view->selection.block->index * BLOCK_ROWS + MIDDLE;
}

static void row_text(const View *view, int row, Text *out)
{
    if (row % BLOCK_ROWS == TOP)
        text_format(out, "bb.%u", view->replay->fn->blocks.items[row / BLOCK_ROWS]->label);
}

static Wish select_block(const View *view, int row)
{
    return (Wish){.kind = WISH_CODE_ROW,
                  .number = view->replay->listing.block_rows.items[row / BLOCK_ROWS]};
}

static void caption(const View *view, Text *out)
{
    if (view->selection.reg)
        text_format(out, "║ %s is live", view_name(view, view->selection.reg).text);
}

const Pane flow_pane = {
    .title = "Flow",
    .memory_size = sizeof(FlowMemory),
    .forget = forget,
    .caption = caption,
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .row_text = row_text,
    .select = select_block,
};
