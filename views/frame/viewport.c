#include "views/frame/viewport.h"

#include "base/memory.h"
#include "views/frame/matches.h"

enum {
    CURSOR_WIDTH = 1,
    SCROLL_MARGIN = 2,
    SEARCHED_WIDTH = 200
};

static int clamp(int value, int low, int high)
{
    return MAX(MIN(value, high), low);
}

int pane_visible_rows(const Display *display, PaneId id)
{
    return MAX(display->panes[id].port.rect.height - pane_of(id)->fixed_rows, 0);
}

static int row_width(const PaneState *state)
{
    return MAX(state->port.rect.width - CURSOR_WIDTH, 1);
}

static void read_first_row(const Grid *page, Text *out)
{
    if (page->height)
        grid_read(page, 0, 0, page->width, out);
}

static int first_row_with(const Grid *page, LinkKind kind)
{
    for (uint32_t i = 0; kind && i < page->cells.count; i++)
        if (page->cells.items[i].link.kind == kind)
            return (int)i / page->width;
    return 0;
}

/* A page's first row says what it is about. While that stays, so does the reader's place. */
static void refill(Display *display, PaneId id)
{
    PaneState *state = &display->panes[id];
    Text before = {0};
    Text after = {0};
    read_first_row(&state->page, &before);
    Page page = display_page(display, &state->page, row_width(state));
    View view = pane_view(display, id);
    pane_of(id)->fill(&view, &page);
    state->port.count = state->page.height;
    state->page_height = state->port.rect.height;
    read_first_row(&state->page, &after);
    if (strcmp(text_string(&before), text_string(&after)) != 0) {
        state->port.top = state->port.link = 0;
        state->port.cursor = first_row_with(&state->page, pane_of(id)->starts_at);
    }
    text_free(&before);
    text_free(&after);
}

static void relist(Display *display, PaneId id)
{
    const Pane *pane = pane_of(id);
    PaneState *state = &display->panes[id];
    View view = pane_view(display, id);
    uint64_t epoch = (view.epoch * BANK_COUNT + view.selection.bank) * 2 + view.by_line;
    if (state->prepared != epoch)
        state->port.count = pane->prepare(&view);
    state->prepared = epoch;
    int row = pane->locate ? pane->locate(&view) : -1;
    if (row >= 0) {
        state->port.cursor = row;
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
    state->port.cursor = clamp(state->port.cursor, 0, state->port.count - 1);
    int margin = scroll_margin(visible);
    int top = clamp(state->port.top, state->port.cursor + margin - visible + 1,
                    state->port.cursor - margin);
    if (state->wants_centring && abs(top - state->port.top) > 1)
        top = state->port.cursor - (visible - 1) / 2;
    state->port.top = clamp(top, 0, state->port.count - visible);
    state->wants_centring = false;
}

void pane_catch_up(Display *display, PaneId id)
{
    PaneState *state = &display->panes[id];
    bool stale = state->seen != display->scene->version;
    if (pane_of(id)->fill && (stale || state->page.width != row_width(state) ||
                              state->page_height != state->port.rect.height))
        refill(display, id);
    else if (stale)
        relist(display, id);
    state->seen = display->scene->version;
    keep_cursor_in_sight(state, MAX(pane_visible_rows(display, id), 1));
}

void pane_place_cursor(Display *display, PaneId id, int row)
{
    PaneState *state = &display->panes[id];
    state->port.cursor = clamp(row, 0, state->port.count - 1);
    state->port.link = 0;
    state->wants_centring = true;
}

Viewport pane_scrolled(const Display *display, PaneId id, int rows)
{
    Viewport port = display->panes[id].port;
    int visible = pane_visible_rows(display, id);
    int margin = scroll_margin(visible);
    int top = clamp(port.top + rows, 0, port.count - visible);
    port.cursor += rows;
    if (top != port.top)
        port.cursor = clamp(port.cursor, top ? top + margin : 0, top + visible - 1 - margin);
    port.top = top;
    return port;
}

static void draw_row(Display *display, PaneId id, Pen *pen, int row)
{
    View view = pane_view(display, id);
    if (pane_of(id)->fill)
        pen_copy(pen, &display->panes[id].page, row);
    else
        pane_of(id)->draw_row(&view, pen, row);
}

static void draw_row_apart(Display *display, PaneId id, int row, int width, Grid *grid)
{
    grid_reset(grid, width, 1);
    Pen pen = pen_at(grid, 0, 0, width);
    draw_row(display, id, &pen, row);
}

void pane_row_text(Display *display, PaneId id, int row, Text *out)
{
    if (pane_of(id)->row_text) {
        View view = pane_view(display, id);
        pane_of(id)->row_text(&view, row, out);
        return;
    }
    Grid grid = {0};
    draw_row_apart(display, id, row, MAX(row_width(&display->panes[id]), SEARCHED_WIDTH), &grid);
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

int pane_find_link(Display *display, PaneId id, Grid *row)
{
    const PaneState *state = &display->panes[id];
    draw_row_apart(display, id, state->port.cursor, row_width(state), row);
    Pen pen = pen_at(row, 0, 0, row->width);
    return link_column(&pen, state->port.link);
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

static void mark_cursor(const Display *display, PaneId id, const Pen *row)
{
    const Pane *pane = pane_of(id);
    bool focused = display->desk->focus == id;
    if (!focused && pane->fill)
        return;
    Pen margin =
        pen_at(row->grid, row->start - CURSOR_WIDTH, row->y, row->end - row->start + CURSOR_WIDTH);
    pen_shade(&margin, focused ? STYLE_CURSOR : STYLE_IDLE_CURSOR);
    pen_write(&margin, STYLE_KEY, "▸");
    if (focused && !pane->open && !pane->move_sideways)
        mark_link(row, display->panes[id].port.link);
}

static Pen pen_for_row(Display *display, const PaneState *state, int y)
{
    return pen_at(&display->screen, state->port.rect.x + CURSOR_WIDTH, state->port.rect.y + y,
                  state->port.rect.width - CURSOR_WIDTH);
}

void pane_draw(Display *display, PaneId id)
{
    const Pane *pane = pane_of(id);
    const PaneState *state = &display->panes[id];
    if (!state->port.count && pane->when_empty) {
        Pen pen = pen_for_row(display, state, 0);
        pen_write(&pen, STYLE_DIM, pane->when_empty);
        return;
    }
    Rect rows = state->port.rect;
    rows.x += CURSOR_WIDTH;
    rows.width -= CURSOR_WIDTH;
    grid_copy_strokes(&display->screen, &state->page, rows, state->port.top);
    View view = pane_view(display, id);
    for (int y = 0; y < MIN(pane->fixed_rows, state->port.rect.height); y++) {
        Pen pen = pen_for_row(display, state, y);
        pane->draw_fixed(&view, &pen, y);
    }
    for (int row = state->port.top;
         row < MIN(state->port.top + pane_visible_rows(display, id), state->port.count); row++) {
        const Pen whole = pen_for_row(display, state, pane->fixed_rows + row - state->port.top);
        Pen pen = whole;
        draw_row(display, id, &pen, row);
        if (row == state->port.cursor)
            mark_cursor(display, id, &whole);
        if (display->desk->focus == id)
            matches_mark(&whole, text_string(&display->desk->search));
    }
}
