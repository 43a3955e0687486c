#include "views/draw/pane.h"

#include "base/memory.h"
#include "views/control/search.h"

enum {
    CURSOR_WIDTH = 1,
    SCROLL_MARGIN = 2,
    SEARCHED_WIDTH = 200
};

const Pane *pane_of(PaneId id)
{
    static const Pane *const panes[PANE_COUNT] = {
        [PANE_CODE] = &code_pane,           [PANE_COMPARE] = &compare_pane,
        [PANE_REGISTERS] = &registers_pane, [PANE_SLOTS] = &slots_pane,
        [PANE_FINDINGS] = &findings_pane,   [PANE_BUDGET] = &budget_pane,
        [PANE_STEP] = &step_pane,           [PANE_SELECTION] = &selection_pane,
        [PANE_LIVE] = &live_pane,           [PANE_MASKS] = &masks_pane,
        [PANE_LESSON] = &lesson_pane,       [PANE_BLOCKS] = &blocks_pane,
        [PANE_QUEUE] = &queue_pane,         [PANE_HELP] = &help_pane,
        [PANE_FUNCTIONS] = &functions_pane, [PANE_PASSES] = &passes_pane,
        [PANE_NOTES] = &notes_pane,
    };
    return panes[id];
}

static int clamp(int value, int low, int high)
{
    return MAX(MIN(value, high), low);
}

int pane_visible_rows(const Explorer *ex, PaneId id)
{
    return MAX(ex->panes[id].rect.height - pane_of(id)->fixed_rows, 0);
}

static int row_width(const PaneState *state)
{
    return MAX(state->rect.width - CURSOR_WIDTH, 1);
}

static void read_first_row(const Grid *page, Text *out)
{
    if (page->height)
        grid_read(page, 0, 0, page->width, out);
}

/* A page's first row says what it is about. While that stays, so does the reader's place. */
static void refill(Explorer *ex, PaneId id)
{
    PaneState *state = &ex->panes[id];
    Text before = {0};
    Text after = {0};
    read_first_row(&state->page, &before);
    Page page = page_start(&state->page, row_width(state));
    pane_of(id)->fill(ex, &page);
    state->count = state->page.height;
    read_first_row(&state->page, &after);
    if (strcmp(text_string(&before), text_string(&after)) != 0)
        state->cursor = state->top = state->link = 0;
    text_free(&before);
    text_free(&after);
}

static void relist(Explorer *ex, PaneId id)
{
    const Pane *pane = pane_of(id);
    PaneState *state = &ex->panes[id];
    uint64_t epoch = ex->epoch * BANK_COUNT + ex->selection.bank;
    if (state->prepared != epoch)
        state->count = pane->prepare(ex);
    state->prepared = epoch;
    int row = pane->locate ? pane->locate(ex) : -1;
    if (row >= 0) {
        state->cursor = row;
        state->wants_centring = true;
    }
}

/* The rows that stay in sight beyond the cursor. */
static int scroll_margin(int visible)
{
    return MIN(SCROLL_MARGIN, (visible - 1) / 3);
}

/* A jump out of sight lands in the middle; a move of the cursor scrolls as little as it can. */
static void keep_cursor_in_sight(PaneState *state, int visible)
{
    state->cursor = clamp(state->cursor, 0, state->count - 1);
    int margin = scroll_margin(visible);
    int top = clamp(state->top, state->cursor + margin - visible + 1, state->cursor - margin);
    if (state->wants_centring && abs(top - state->top) > 1)
        top = state->cursor - (visible - 1) / 2;
    state->top = clamp(top, 0, state->count - visible);
    state->wants_centring = false;
}

void pane_catch_up(Explorer *ex, PaneId id)
{
    PaneState *state = &ex->panes[id];
    bool stale = state->seen != ex->version;
    if (pane_of(id)->fill && (stale || state->page.width != row_width(state)))
        refill(ex, id);
    else if (stale)
        relist(ex, id);
    state->seen = ex->version;
    keep_cursor_in_sight(state, MAX(pane_visible_rows(ex, id), 1));
}

void pane_move_to(Explorer *ex, PaneId id, int row)
{
    PaneState *state = &ex->panes[id];
    if (!state->count)
        return;
    state->cursor = clamp(row, 0, state->count - 1);
    state->link = 0;
    state->wants_centring = true;
    if (pane_of(id)->select)
        pane_of(id)->select(ex, state->cursor);
    state->seen = ex->version;
}

void pane_move_by(Explorer *ex, PaneId id, int rows)
{
    pane_move_to(ex, id, ex->panes[id].cursor + rows);
}

void pane_scroll(Explorer *ex, PaneId id, int rows)
{
    PaneState *state = &ex->panes[id];
    int visible = pane_visible_rows(ex, id);
    int margin = scroll_margin(visible);
    int top = clamp(state->top + rows, 0, state->count - visible);
    int cursor = state->cursor + rows;
    if (top != state->top)
        cursor = clamp(cursor, top ? top + margin : 0, top + visible - 1 - margin);
    pane_move_to(ex, id, cursor);
    state->top = top;
    state->wants_centring = false;
}

static void draw_row(Explorer *ex, PaneId id, Pen *pen, int row)
{
    if (pane_of(id)->fill)
        pen_copy(pen, &ex->panes[id].page, row);
    else
        pane_of(id)->draw_row(ex, pen, row);
}

static void draw_row_apart(Explorer *ex, PaneId id, int row, int width, Grid *grid)
{
    grid_reset(grid, width, 1);
    Pen pen = pen_at(grid, 0, 0, width);
    draw_row(ex, id, &pen, row);
}

void pane_row_text(Explorer *ex, PaneId id, int row, Text *out)
{
    if (pane_of(id)->row_text) {
        pane_of(id)->row_text(ex, row, out);
        return;
    }
    Grid grid = {0};
    draw_row_apart(ex, id, row, MAX(row_width(&ex->panes[id]), SEARCHED_WIDTH), &grid);
    grid_read(&grid, 0, 0, grid.width, out);
    grid_free(&grid);
}

/* The column at which link number `index` starts, or -1. */
static int link_column(const Pen *pen, int index)
{
    Link previous = {0};
    for (int x = pen->start; x < pen->end; x++) {
        Link link = grid_cell(pen->grid, x, pen->y)->link;
        if (link.kind && !link_equals(link, previous) && index-- == 0)
            return x;
        previous = link;
    }
    return -1;
}

int pane_find_link(Explorer *ex, PaneId id, Grid *row)
{
    const PaneState *state = &ex->panes[id];
    draw_row_apart(ex, id, state->cursor, row_width(state), row);
    Pen pen = pen_at(row, 0, 0, row->width);
    return link_column(&pen, state->link);
}

void pane_move_sideways(Explorer *ex, PaneId id, int direction)
{
    PaneState *state = &ex->panes[id];
    if (pane_of(id)->move_sideways) {
        pane_of(id)->move_sideways(ex, direction);
    } else if (state->count) {
        Grid row = {0};
        state->link += direction;
        if (pane_find_link(ex, id, &row) < 0)
            state->link -= direction;
        grid_free(&row);
    }
}

static void mark_link(const Pen *pen, int index)
{
    int start = link_column(pen, index);
    if (start < 0)
        return;
    Link link = grid_cell(pen->grid, start, pen->y)->link;
    for (int x = start; x < pen->end && link_equals(grid_cell(pen->grid, x, pen->y)->link, link);
         x++)
        grid_cell(pen->grid, x, pen->y)->style = STYLE_SELECTED;
}

static void mark_cursor(const Explorer *ex, PaneId id, const Pen *row)
{
    const Pane *pane = pane_of(id);
    bool focused = ex->focus == id;
    if (!focused && pane->fill)
        return;
    Pen margin =
        pen_at(row->grid, row->start - CURSOR_WIDTH, row->y, row->end - row->start + CURSOR_WIDTH);
    pen_shade(&margin, focused ? STYLE_CURSOR : STYLE_IDLE_CURSOR);
    pen_write(&margin, STYLE_KEY, "▸");
    if (focused && !pane->open && !pane->move_sideways)
        mark_link(row, ex->panes[id].link);
}

static Pen pen_for_row(Explorer *ex, const PaneState *state, int y)
{
    return pen_at(&ex->screen, state->rect.x + CURSOR_WIDTH, state->rect.y + y,
                  state->rect.width - CURSOR_WIDTH);
}

void pane_draw(Explorer *ex, PaneId id)
{
    const Pane *pane = pane_of(id);
    const PaneState *state = &ex->panes[id];
    if (!state->count && pane->when_empty) {
        Pen pen = pen_for_row(ex, state, 0);
        pen_write(&pen, STYLE_DIM, pane->when_empty);
        return;
    }
    for (int y = 0; y < MIN(pane->fixed_rows, state->rect.height); y++) {
        Pen pen = pen_for_row(ex, state, y);
        pane->draw_fixed(ex, &pen, y);
    }
    for (int row = state->top; row < MIN(state->top + pane_visible_rows(ex, id), state->count);
         row++) {
        const Pen whole = pen_for_row(ex, state, pane->fixed_rows + row - state->top);
        Pen pen = whole;
        draw_row(ex, id, &pen, row);
        if (row == state->cursor)
            mark_cursor(ex, id, &whole);
        if (ex->focus == id)
            search_mark(ex, &whole);
    }
}
