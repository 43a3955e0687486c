/* One function under two prologue rules, side by side at the same step. */
#include "trace/explain.h"
#include "views/control/selection.h"
#include "views/draw/code_text.h"
#include "views/draw/pane.h"

enum {
    GUTTER_WIDTH = 2
};

static int prepare(Explorer *ex)
{
    pairing_build(&ex->pairing, ex->replay, ex->rival);
    return (int)ex->pairing.count;
}

static int locate(Explorer *ex)
{
    const Row *selected = &ex->replay->listing.rows.items[selected_row(ex)];
    FOR_EACH (pair, ex->pairing)
        if (pair->left == selected)
            return (int)(pair - ex->pairing.items);
    return -1;
}

static void write_result(Pen *pen, const Replay *replay, const Replay *other)
{
    pen_format(pen, STYLE_HEADING, "%s:", prologue_rule_name(replay->setup.rule));
    for (int total = 0; total < TOTAL_KINDS; total++) {
        uint32_t count = replay->totals[total];
        Style style = total != TOTAL_ERRORS ? STYLE_TEXT : count ? STYLE_ERROR : STYLE_GOOD;
        if (total == TOTAL_ERRORS || count != other->totals[total])
            pen_format(pen, style, "%s %s %u", total ? "," : "", total_name((Total)total), count);
    }
}

static void write_step(Pen *pen, const Replay *replay)
{
    Text title = {0};
    explain_title(&title, replay->trace, replay->trace->position);
    pen_format(pen, STYLE_DIM, "step %u: %s", replay->trace->position, text_string(&title));
    text_free(&title);
}

static void draw_fixed(Explorer *ex, Pen *left, int index)
{
    Pen right = pen_split(left, (pen_room(left) + GUTTER_WIDTH) / 2);
    pen_write(&right, STYLE_DIM, "┊ ");
    if (index == 0) {
        write_result(left, ex->replay, ex->rival);
        write_result(&right, ex->rival, ex->replay);
    } else {
        write_step(left, ex->replay);
        write_step(&right, ex->rival);
    }
}

static void write_side(Pen *pen, Explorer *ex, const Replay *replay, const Row *row)
{
    if (!row)
        return;
    Pen side = pen_at(pen->grid, pen->x, pen->y, pen_room(pen));
    write_row_margin(&side, ex, replay, row);
    write_row(&side, ex, replay, row);
}

static bool differs(const Explorer *ex, const Pair *pair)
{
    Text left = {0};
    Text right = {0};
    row_search_text(&left, ex->replay, pair->left);
    row_search_text(&right, ex->rival, pair->right);
    bool different = strcmp(text_string(&left), text_string(&right)) != 0;
    text_free(&left);
    text_free(&right);
    return different;
}

/* `<` and `>` point at the side that has the row. */
static void draw_row(Explorer *ex, Pen *left, int row)
{
    const Pair *pair = &ex->pairing.items[row];
    Pen right = pen_split(left, (pen_room(left) + GUTTER_WIDTH) / 2);
    const char *mark = !pair->right ? "< " : !pair->left ? "> " : differs(ex, pair) ? "≠ " : NULL;
    pen_write(&right, mark ? STYLE_KEY : STYLE_DIM, mark ? mark : "┊ ");
    write_side(left, ex, ex->replay, pair->left);
    write_side(&right, ex, ex->rival, pair->right);
}

static void row_text(Explorer *ex, int row, Text *out)
{
    const Pair *pair = &ex->pairing.items[row];
    if (pair->left)
        row_search_text(out, ex->replay, pair->left);
    text_add(out, " ");
    if (pair->right)
        row_search_text(out, ex->rival, pair->right);
}

static void select_pair(Explorer *ex, int row)
{
    const Row *left = ex->pairing.items[row].left;
    if (left)
        select_row(ex, (uint32_t)(left - ex->replay->listing.rows.items));
}

/* To the next row that only one side has. */
static void move_sideways(Explorer *ex, int direction)
{
    int count = (int)ex->pairing.count;
    int row = ex->panes[PANE_COMPARE].cursor + direction;
    while (row >= 0 && row < count && ex->pairing.items[row].left && ex->pairing.items[row].right)
        row += direction;
    if (row >= 0 && row < count)
        pane_move_to(ex, PANE_COMPARE, row);
    else
        notify(ex, STYLE_TEXT, "No row further %s is on one side only.",
               direction > 0 ? "down" : "up");
}

static void caption(const Explorer *ex, Text *out)
{
    if (ex->parting)
        text_format(out, "they part at step %u", ex->parting);
    else
        text_add(out, "they never part");
}

const Pane compare_pane = {
    .title = "Compare",
    .caption = caption,
    .prepare = prepare,
    .locate = locate,
    .draw_row = draw_row,
    .fixed_rows = 2,
    .draw_fixed = draw_fixed,
    .row_text = row_text,
    .select = select_pair,
    .move_sideways = move_sideways,
};
