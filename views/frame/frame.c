/* A whole frame: the bars, and each area with its title. */
#include "base/memory.h"
#include "views/frame/bars.h"
#include "views/frame/layout.h"
#include "views/frame/viewport.h"
#include "views/screen/symbols.h"

#include <wchar.h>

typedef enum {
    TABS_NAMED,
    TABS_AS_KEYS, /* only the one that shows has its name */
} TabForm;

static void tab_text(Text *out, const Display *display, const Area *area, PaneId pane, TabForm form)
{
    text_clear(out);
    text_add(out, pane == display->desk->focus ? "[" : " ");
    key_describe(out, binding_for_pane(pane)->keys[0]);
    if (form == TABS_NAMED || pane == area->shown)
        text_format(out, " %s", pane_of(pane)->title);
    text_add(out, pane == display->desk->focus ? "]" : " ");
}

/* With a NULL pen it only measures. */
static int write_tabs(Pen *pen, const Display *display, const Area *area, TabForm form)
{
    Text text = {0};
    int width = 0;
    for (int id = 0; id < PANE_COUNT; id++) {
        PaneId pane = (PaneId)id;
        if (!(area->tabs & PANE_BIT(pane)))
            continue;
        tab_text(&text, display, area, pane, form);
        width += (int)text.count;
        Style style = pane == display->desk->focus ? STYLE_FOCUS
                      : pane == area->shown        ? STYLE_HEADING
                                                   : STYLE_DIM;
        if (pen)
            pen_link(pen, style, link_to(LINK_PANE, pane), text_string(&text));
    }
    text_free(&text);
    return width;
}

static void write_caption(Pen *pen, Display *display, PaneId id)
{
    const PaneState *state = &display->panes[id];
    Text caption = {0};
    View view = pane_view(display, id);
    if (pane_of(id)->caption)
        pane_of(id)->caption(&view, &caption);
    else if (state->port.count > pane_visible_rows(display, id))
        text_format(&caption, "%s%s", state->port.top ? "↑" : "",
                    state->port.top + pane_visible_rows(display, id) < state->port.count ? "↓ more"
                                                                                         : "");
    int width = string_width(text_string(&caption)) + 2;
    if (caption.count && width <= pen_room(pen)) {
        pen_skip(pen, pen_room(pen) - width - 1);
        pen_format(pen, STYLE_DIM, " %s ", text_string(&caption));
    }
    text_free(&caption);
}

static void draw_area(Display *display, const Area *area)
{
    enum {
        CAPTION_ROOM = 9
    };
    Rect rect = area->rect;
    Pen title = pen_at(&display->screen, rect.x, rect.y, rect.width);
    Pen rule = title;
    pen_repeat(&rule, STYLE_BORDER, "─", rect.width);
    pen_skip(&title, 1);
    bool named = write_tabs(NULL, display, area, TABS_NAMED) + CAPTION_ROOM <= pen_room(&title);
    write_tabs(&title, display, area, named ? TABS_NAMED : TABS_AS_KEYS);
    write_caption(&title, display, area->shown);
    for (int y = rect.y + 1; rect.x && y < rect.y + rect.height; y++) {
        Pen border = pen_at(&display->screen, rect.x, y, 1);
        pen_write(&border, STYLE_BORDER, "│");
    }
    pane_draw(display, area->shown);
}

static bool is_border(const Grid *grid, int x, int y, const wchar_t *symbols)
{
    const Cell *cell = grid_cell(grid, x, y);
    return cell->style == STYLE_BORDER && wcschr(symbols, (wchar_t)cell->symbol);
}

static void join_at(Grid *grid, int x, int y)
{
    if (!is_border(grid, x, y, L"─│"))
        return;
    bool up = is_border(grid, x, y - 1, L"│");
    bool down = is_border(grid, x, y + 1, L"│");
    bool left = x > 0 && is_border(grid, x - 1, y, L"─");
    bool right = grid_cell(grid, x, y)->symbol == L'─';
    if (up && down)
        grid_cell(grid, x, y)->symbol = !right ? L'┤' : left ? L'┼' : L'├';
    else if (right && (up || down))
        grid_cell(grid, x, y)->symbol = up ? L'┴' : L'┬';
}

static void join_borders(Grid *grid, const Areas *areas)
{
    for (const Area *area = areas->items; area < areas->items + areas->count; area++)
        for (int x = area->rect.x; x <= MIN(area->rect.x + area->rect.width, grid->width - 1); x++)
            join_at(grid, x, area->rect.y);
}

static const Grid *finish(Display *display)
{
    if (display->ascii)
        grid_to_ascii(&display->screen);
    return &display->screen;
}

static void draw_notice(Display *display, const char *text)
{
    Grid notice = {0};
    Page page = page_start(&notice, display->screen.width);
    page_prose(&page, STYLE_TEXT, "%s", text);
    for (int y = 0; y < MIN(notice.height, display->screen.height); y++) {
        Pen pen = pen_at(&display->screen, 0, y, display->screen.width);
        pen_copy(&pen, &notice, y);
    }
    grid_free(&notice);
}

const Grid *display_draw(Display *display)
{
    grid_reset(&display->screen, display->desk->width, display->desk->height);
    if (!layout_fits(display)) {
        Text text = {0};
        text_format(&text, "The window is %dx%d; regscope needs %dx%d. q quits.",
                    display->desk->width, display->desk->height, LEAST_WIDTH, LEAST_HEIGHT);
        draw_notice(display, text_string(&text));
        text_free(&text);
        return finish(display);
    }
    Areas areas = layout_arrange(display);
    for (int i = 0; i < areas.count; i++)
        draw_area(display, &areas.items[i]);
    join_borders(&display->screen, &areas);
    draw_header(display);
    draw_timeline(display);
    draw_footer(display);
    return finish(display);
}
