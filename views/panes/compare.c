/* One function under two prologue rules, side by side at the same step. */
#include "trace/explain.h"
#include "views/draw/code_text.h"
#include "views/draw/pane.h"
#include "views/model/pairing.h"

enum {
    GUTTER_WIDTH = 2
};

static Pairing *pairs_of(const View *view)
{
    return view->memory;
}

static void forget(void *memory)
{
    vec_free(*(Pairing *)memory);
}

static int prepare(const View *view)
{
    pairing_build(pairs_of(view), view->replay, view->rival);
    return (int)pairs_of(view)->count;
}

static int locate(const View *view)
{
    const Row *selected = &view->replay->listing.rows.items[view_row(view)];
    FOR_EACH (pair, *pairs_of(view))
        if (pair->left == selected)
            return (int)(pair - pairs_of(view)->items);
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

static void draw_fixed(const View *view, Pen *left, int index)
{
    Pen right = pen_split(left, (pen_room(left) + GUTTER_WIDTH) / 2);
    pen_write(&right, STYLE_DIM, "┊ ");
    if (index == 0) {
        write_result(left, view->replay, view->rival);
        write_result(&right, view->rival, view->replay);
    } else {
        write_step(left, view->replay);
        write_step(&right, view->rival);
    }
}

static void write_side(Pen *pen, const View *view, const Replay *replay, const Row *row)
{
    if (!row)
        return;
    Pen side = pen_at(pen->grid, pen->x, pen->y, pen_room(pen));
    write_row_margin(&side, view, replay, row);
    write_row(&side, view, replay, row);
}

static bool differs(const View *view, const Pair *pair)
{
    Text left = {0};
    Text right = {0};
    row_search_text(&left, view->replay, pair->left);
    row_search_text(&right, view->rival, pair->right);
    bool different = strcmp(text_string(&left), text_string(&right)) != 0;
    text_free(&left);
    text_free(&right);
    return different;
}

/* `<` and `>` point at the side that has the row. */
static void draw_row(const View *view, Pen *left, int row)
{
    const Pair *pair = &pairs_of(view)->items[row];
    Pen right = pen_split(left, (pen_room(left) + GUTTER_WIDTH) / 2);
    const char *mark = !pair->right ? "< " : !pair->left ? "> " : differs(view, pair) ? "≠ " : NULL;
    pen_write(&right, mark ? STYLE_KEY : STYLE_DIM, mark ? mark : "┊ ");
    write_side(left, view, view->replay, pair->left);
    write_side(&right, view, view->rival, pair->right);
}

static void row_text(const View *view, int row, Text *out)
{
    const Pair *pair = &pairs_of(view)->items[row];
    if (pair->left)
        row_search_text(out, view->replay, pair->left);
    text_add(out, " ");
    if (pair->right)
        row_search_text(out, view->rival, pair->right);
}

static Wish select_pair(const View *view, int row)
{
    const Row *left = pairs_of(view)->items[row].left;
    if (!left)
        return (Wish){0};
    return (Wish){.kind = WISH_CODE_ROW,
                  .number = (uint32_t)(left - view->replay->listing.rows.items)};
}

/* To the next row that only one side has. */
static Wish move_sideways(const View *view, int direction)
{
    int count = (int)pairs_of(view)->count;
    int row = view->port.cursor + direction;
    while (row >= 0 && row < count && pairs_of(view)->items[row].left &&
           pairs_of(view)->items[row].right)
        row += direction;
    if (row >= 0 && row < count)
        return (Wish){.kind = WISH_OWN_ROW, .number = (uint32_t)row};
    return (Wish){.message = direction > 0 ? "No row further down is on one side only."
                                           : "No row further up is on one side only."};
}

static void caption(const View *view, Text *out)
{
    if (view->parting)
        text_format(out, "they part at step %u", view->parting);
    else
        text_add(out, "they never part");
}

const Pane compare_pane = {
    .title = "Compare",
    .memory_size = sizeof(Pairing),
    .forget = forget,
    .extras = EXTRA_RIVAL,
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
