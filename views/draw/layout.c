#include "views/draw/layout.h"

#include "base/memory.h"
#include "views/control/focus.h"
#include "views/draw/pane.h"

#define TAB(pane) PANE_BIT(PANE_##pane)

enum {
    BAR_ROWS = 3, /* the header, the timeline and the hints */
    THREE_COLUMNS_FROM = 150,
    SPLIT_LOWER_FROM = 130, /* columns that are left for the lower row */
    TALL_FROM = 44,
    QUEUE_APART_FROM = 8,
};

bool layout_fits(const Explorer *ex)
{
    return ex->width >= LEAST_WIDTH && ex->height >= LEAST_HEIGHT;
}

static Rect cut_top(Rect *rect, int height)
{
    rect->y += height;
    rect->height -= height;
    return (Rect){rect->x, rect->y - height, rect->width, height};
}

static Rect cut_left(Rect *rect, int width)
{
    rect->x += width;
    rect->width -= width;
    return (Rect){rect->x - width, rect->y, width, rect->height};
}

static PaneId raised_last(const Explorer *ex, PaneSet tabs)
{
    int best = -1;
    for (int pane = 0; pane < PANE_COUNT; pane++)
        if (tabs & PANE_BIT(pane) && (best < 0 || ex->panes[pane].raised > ex->panes[best].raised))
            best = pane;
    return (PaneId)best;
}

static void add_area(Areas *areas, const Explorer *ex, Rect rect, PaneSet tabs)
{
    PaneId shown = tabs & PANE_BIT(ex->focus) ? ex->focus : raised_last(ex, tabs);
    areas->items[areas->count++] = (Area){rect, tabs, shown};
}

static void add_upper_row(Areas *areas, const Explorer *ex, Rect rect)
{
    PaneSet code = TAB(CODE) | (ex->rival ? TAB(COMPARE) : 0);
    bool in_side = ex->focus == PANE_BLOCKS || ex->focus == PANE_QUEUE;
    if (raised_last(ex, code) == PANE_CODE || in_side) {
        Rect side = cut_left(&rect, MIN(MAX(ex->width / 5, 18), 36));
        int blocks =
            MAX(MIN((int)ex->replay->fn->blocks.count + 1, side.height * 3 / 5), side.height / 3);
        bool apart = side.height >= QUEUE_APART_FROM && trace_last_step(ex->replay->trace);
        if (apart)
            add_area(areas, ex, cut_top(&side, blocks), TAB(BLOCKS));
        add_area(areas, ex, side, TAB(QUEUE) | (apart ? 0 : TAB(BLOCKS)));
    }
    add_area(areas, ex, rect, code);
}

/* A short function leaves its spare rows to the panes below. */
static int upper_height(const Explorer *ex, int available)
{
    enum {
        TITLES = 3,
        LEAST = 10
    };
    return MIN((available * 7 + 6) / 12, (int)MAX(ex->replay->longest_listing + TITLES, LEAST));
}

static void add_three_columns(Areas *areas, const Explorer *ex, Rect right)
{
    Rect rest = cut_left(&right, right.width - MIN(MAX(right.width * 3 / 10, 50), 72));
    if (pane_is_available(ex, PANE_LESSON))
        add_area(areas, ex, cut_top(&right, right.height * 2 / 5), TAB(LESSON));
    bool tall = right.height >= TALL_FROM;
    add_area(areas, ex, cut_top(&right, right.height * (tall ? 4 : 5) / 9), TAB(STEP));
    if (tall)
        add_area(areas, ex, cut_top(&right, right.height / 2), TAB(SELECTION));
    add_area(areas, ex, right, TAB(LIVE) | TAB(MASKS) | (tall ? 0 : TAB(SELECTION)));

    add_upper_row(areas, ex, cut_top(&rest, upper_height(ex, rest.height)));
    bool split = rest.width >= SPLIT_LOWER_FROM;
    if (split)
        add_area(areas, ex, cut_left(&rest, rest.width * 3 / 5), TAB(REGISTERS));
    add_area(areas, ex, rest,
             TAB(SLOTS) | TAB(FINDINGS) | TAB(BUDGET) | (split ? 0 : TAB(REGISTERS)));
}

static void add_two_rows(Areas *areas, const Explorer *ex, Rect rect)
{
    if (pane_is_available(ex, PANE_LESSON))
        add_area(areas, ex, cut_top(&rect, rect.height * 3 / 10), TAB(LESSON));
    add_upper_row(areas, ex, cut_top(&rect, upper_height(ex, rect.height)));
    add_area(areas, ex, cut_left(&rect, rect.width / 2),
             TAB(REGISTERS) | TAB(SLOTS) | TAB(FINDINGS) | TAB(BUDGET));
    add_area(areas, ex, rect, TAB(STEP) | TAB(SELECTION) | TAB(LIVE) | TAB(MASKS));
}

static Rect body_of(const Explorer *ex)
{
    return (Rect){0, 1, MAX(ex->width, LEAST_WIDTH), MAX(ex->height, LEAST_HEIGHT) - BAR_ROWS};
}

static Areas tiled_areas(const Explorer *ex)
{
    Areas areas = {0};
    if (ex->width >= THREE_COLUMNS_FROM)
        add_three_columns(&areas, ex, body_of(ex));
    else
        add_two_rows(&areas, ex, body_of(ex));
    return areas;
}

PaneSet layout_shown_panes(const Explorer *ex)
{
    Areas areas = tiled_areas(ex);
    PaneSet shown = 0;
    for (int i = 0; i < areas.count; i++)
        shown |= PANE_BIT(areas.items[i].shown);
    return shown;
}

Areas layout_arrange(Explorer *ex)
{
    Areas areas = {0};
    if (ex->maximised || pane_covers(ex->focus))
        add_area(&areas, ex, body_of(ex), PANE_BIT(ex->focus));
    else
        areas = tiled_areas(ex);
    for (int pane = 0; pane < PANE_COUNT; pane++)
        ex->panes[pane].rect = (Rect){0};
    for (const Area *area = areas.items; area < areas.items + areas.count; area++) {
        Rect inner = area->rect;
        cut_top(&inner, 1);
        cut_left(&inner, inner.x > 0);
        ex->panes[area->shown].rect = inner;
        pane_catch_up(ex, area->shown);
    }
    return areas;
}
