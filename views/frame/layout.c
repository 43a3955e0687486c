#include "views/frame/layout.h"

#include "base/memory.h"
#include "views/frame/viewport.h"

#define TAB(home) panes_at_home(HOME_##home)

enum {
    BAR_ROWS = 3, /* the header, the timeline and the hints */
    THREE_COLUMNS_FROM = 150,
    SPLIT_LOWER_FROM = 130, /* columns that are left for the lower row */
    TALL_FROM = 44,
    SOURCE_SHARES_FROM = 120, /* columns */
    SIDE_STAYS_FROM = 120,
    QUEUE_APART_FROM = 8,
};

bool layout_fits(const Display *display)
{
    return display->desk->width >= LEAST_WIDTH && display->desk->height >= LEAST_HEIGHT;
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

static PaneSet available(const Display *display, PaneSet tabs)
{
    for (int pane = 0; pane < PANE_COUNT; pane++)
        if (!pane_is_available(display, (PaneId)pane))
            tabs &= ~PANE_BIT(pane);
    return tabs;
}

static PaneId raised_last(const Display *display, PaneSet tabs)
{
    int best = -1;
    for (int pane = 0; pane < PANE_COUNT; pane++)
        if (tabs & PANE_BIT(pane) &&
            (best < 0 || display->desk->raised[pane] > display->desk->raised[best]))
            best = pane;
    return (PaneId)best;
}

static void add_area(Areas *areas, const Display *display, Rect rect, PaneSet tabs)
{
    tabs = available(display, tabs);
    PaneId shown =
        tabs & PANE_BIT(display->desk->focus) ? display->desk->focus : raised_last(display, tabs);
    areas->items[areas->count++] = (Area){rect, tabs, shown};
}

static void add_upper_row(Areas *areas, const Display *display, Rect rect)
{
    PaneSet code = available(display, TAB(CODE));
    bool in_side = display->desk->focus == PANE_BLOCKS || display->desk->focus == PANE_QUEUE;
    if (raised_last(display, code) != PANE_COMPARE || in_side) {
        Rect side = cut_left(&rect, MIN(MAX(display->desk->width / 5, 18), 36));
        int blocks =
            MAX(MIN((int)display->scene->replay->fn->blocks.count + 1, side.height * 3 / 5),
                side.height / 3);
        bool apart =
            side.height >= QUEUE_APART_FROM && trace_last_step(display->scene->replay->trace);
        if (apart)
            add_area(areas, display, cut_top(&side, blocks), TAB(BLOCKS));
        add_area(areas, display, side, TAB(QUEUE) | (apart ? 0 : TAB(BLOCKS)));
    }
    add_area(areas, display, rect, code);
}

/* A short function leaves its spare rows to the panes below. */
static int upper_height(const Display *display, int rows)
{
    enum {
        TITLES = 3,
        LEAST = 10
    };
    return MIN((rows * 7 + 6) / 12,
               (int)MAX(display->scene->replay->longest_listing + TITLES, LEAST));
}

static void add_three_columns(Areas *areas, const Display *display, Rect right)
{
    Rect rest = cut_left(&right, right.width - MIN(MAX(right.width * 3 / 10, 50), 72));
    if (pane_is_available(display, PANE_LESSON))
        add_area(areas, display, cut_top(&right, right.height * 2 / 5), TAB(LESSON));
    bool tall = right.height >= TALL_FROM;
    add_area(areas, display, cut_top(&right, right.height * (tall ? 4 : 5) / 9), TAB(STEP));
    if (tall)
        add_area(areas, display, cut_top(&right, right.height / 2), TAB(SELECTION));
    add_area(areas, display, right, TAB(CURSOR) | (tall ? 0 : TAB(SELECTION)));

    add_upper_row(areas, display, cut_top(&rest, upper_height(display, rest.height)));
    bool split = rest.width >= SPLIT_LOWER_FROM;
    if (split)
        add_area(areas, display, cut_left(&rest, rest.width * 3 / 5), TAB(MAP));
    add_area(areas, display, rest, TAB(REPORT) | (split ? 0 : TAB(MAP)));
}

static void add_two_rows(Areas *areas, const Display *display, Rect rect)
{
    add_upper_row(areas, display, cut_top(&rect, upper_height(display, rect.height)));
    bool whole_row = display->desk->focus == PANE_SOURCE && rect.width < SOURCE_SHARES_FROM;
    add_area(areas, display, cut_left(&rect, rect.width / (whole_row ? 1 : 2)),
             TAB(MAP) | TAB(REPORT));
    if (!whole_row)
        add_area(areas, display, rect, TAB(STEP) | TAB(SELECTION) | TAB(CURSOR));
}

/* Below a lesson there is room for one pane beside the code, and it is there only when asked for.
 * The step has a few rows at the bottom, or the side if its full account is being read. */
static void add_study(Areas *areas, const Display *display, Rect rect)
{
    const Desk *desk = display->desk;
    int step_rows = MAX(rect.height / 6, display->scene->quiz.on ? 4 : 3);
    if (pane_is_available(display, PANE_LESSON))
        add_area(areas, display, cut_top(&rect, rect.height * 3 / 10), TAB(LESSON));
    bool step_at_side = TAB(STEP) & PANE_BIT(desk->focus) && !display->scene->plain;
    PaneSet others = available(display, MAIN_PANES & ~(TAB(CODE) | TAB(LESSON) | TAB(STEP)));
    bool focused = step_at_side || others & PANE_BIT(desk->focus);
    PaneId side = focused ? desk->focus : raised_last(display, others);
    bool compares = raised_last(display, available(display, TAB(CODE))) == PANE_COMPARE;
    Rect row = cut_top(&rect, rect.height - (step_at_side ? 0 : step_rows));
    if (focused ||
        (!compares && (desk->raised[side] > desk->side_closed || desk->width >= SIDE_STAYS_FROM))) {
        add_area(areas, display, cut_left(&row, row.width / 2), TAB(CODE));
        add_area(areas, display, row, PANE_BIT(side));
    } else {
        add_area(areas, display, row, TAB(CODE));
    }
    if (!step_at_side)
        add_area(areas, display, rect, TAB(STEP));
}

static Rect body_of(const Display *display)
{
    return (Rect){0, 1, MAX(display->desk->width, LEAST_WIDTH),
                  MAX(display->desk->height, LEAST_HEIGHT) - BAR_ROWS};
}

static Areas tiled_areas(const Display *display)
{
    Areas areas = {0};
    if (display->desk->width >= THREE_COLUMNS_FROM)
        add_three_columns(&areas, display, body_of(display));
    else if (display->scene->lesson || display->scene->plain)
        add_study(&areas, display, body_of(display));
    else
        add_two_rows(&areas, display, body_of(display));
    return areas;
}

PaneSet layout_shown_panes(const Display *display)
{
    Areas areas = tiled_areas(display);
    PaneSet shown = 0;
    for (int i = 0; i < areas.count; i++)
        shown |= PANE_BIT(areas.items[i].shown);
    return shown;
}

Areas layout_arrange(Display *display)
{
    Areas areas = {0};
    bool is_cramped =
        display->desk->width < THREE_COLUMNS_FROM || display->desk->height < TALL_FROM;
    if (display->desk->maximised || pane_covers(display->desk->focus) ||
        (display->desk->focus == PANE_SPILLS && is_cramped))
        add_area(&areas, display, body_of(display), PANE_BIT(display->desk->focus));
    else
        areas = tiled_areas(display);
    for (int pane = 0; pane < PANE_COUNT; pane++)
        display->panes[pane].port.rect = (Rect){0};
    for (const Area *area = areas.items; area < areas.items + areas.count; area++) {
        Rect inner = area->rect;
        cut_top(&inner, 1);
        cut_left(&inner, inner.x > 0);
        display->panes[area->shown].port.rect = inner;
        pane_catch_up(display, area->shown);
    }
    return areas;
}
