/* The interference graph: a picture if there is room for one, and then who meets whom in words. */
#include "views/model/interference.h"
#include "base/memory.h"
#include "views/draw/marks.h"
#include "views/draw/pane.h"
#include "views/screen/symbols.h"

#include <math.h>

enum {
    LEAST_RING_WIDTH = 9,
    MOST_ROWS_APART = 7,
    COLUMNS_PER_ROW = 3, /* a cell is about twice as tall as wide, so the ring is a little wide */
    FEWEST_NEIGHBOURS = 4,
};

typedef struct {
    int x, y;
} Spot;

typedef struct {
    const View *view;
    const InterferenceGraph *graph;
    Grid *grid;
    Spot spots[MOST_NODES];
} Picture;

static void put(const Picture *picture, Spot spot, Style style, const char *symbol)
{
    Pen pen = pen_at(picture->grid, spot.x, spot.y, 1);
    pen_write(&pen, style, symbol);
}

/* A shallow line has a symbol in each column, at about the height at which it crosses the cell. */
static void draw_edge(const Picture *picture, Spot from, Spot to, Style style)
{
    static const char *const heights[] = {"'", "-", "-", ".", "_"};
    int across = to.x - from.x;
    int down = to.y - from.y;
    bool shallow = abs(across) > 2 * abs(down);
    int length = shallow ? abs(across) : abs(down);
    const char *slant = 3 * abs(across) < abs(down) ? "│" : across * down > 0 ? "\\" : "/";
    for (int i = 1; i < length; i++) {
        double y = from.y + (double)down * i / length;
        Spot spot = {from.x + (int)lround((double)across * i / length), (int)floor(y + 0.45)};
        size_t height = MIN((size_t)((y + 0.45 - spot.y) * 5), COUNT_OF(heights) - 1);
        put(picture, spot, style, !down ? "─" : shallow ? heights[height] : slant);
        grid_cell(picture->grid, spot.x, spot.y)->sketched = true;
    }
    vec_push(picture->grid->strokes, (Stroke){from.x, from.y, to.x, to.y, .style = style});
}

static void draw_edges(const Picture *picture, bool of_selected)
{
    const InterferenceGraph *graph = picture->graph;
    Reg selected = picture->view->selection.reg;
    for (uint32_t a = 0; a < graph->count; a++)
        for (uint32_t b = a + 1; b < graph->count; b++)
            if (nodes_meet(graph, a, b) &&
                (graph->nodes[a].reg == selected || graph->nodes[b].reg == selected) == of_selected)
                draw_edge(picture, picture->spots[a], picture->spots[b],
                          of_selected ? STYLE_KEY : STYLE_DIM);
}

static bool shows_colour(const Node *node)
{
    return node->phys && node->phys != node->reg;
}

static int label_width(const View *view, const Node *node)
{
    return string_width(view_name(view, node->reg).text) +
           (shows_colour(node) ? string_width(phys_short_name(node->phys).text) + 1 : 0);
}

static void write_label(Pen *pen, const View *view, const Node *node)
{
    write_register(pen, view, node->reg);
    if (shows_colour(node))
        pen_format(pen, register_colour(node->phys), ":%s", phys_short_name(node->phys).text);
}

static void draw_node(const Picture *picture, const Node *node, Spot spot)
{
    int width = label_width(picture->view, node);
    Pen label = pen_at(picture->grid, node->x > 0 ? spot.x + 2 : spot.x - 1 - width, spot.y, width);
    write_label(&label, picture->view, node);
    put(picture, spot, node->phys ? register_colour(node->phys) : STYLE_TEXT,
        node->phys ? "●" : "○");
}

/* With room for its register, so that the ring stays put while it is coloured. */
static int widest_label(const View *view, const InterferenceGraph *graph)
{
    int widest = 0;
    for (const Node *node = graph->nodes; node < graph->nodes + graph->count; node++) {
        int room = (int)strlen(node->words > 1 ? ":v[0:0]" : ":v0");
        widest = MAX(widest, MAX(string_width(view_name(view, node->reg).text) + room,
                                 label_width(view, node)));
    }
    return widest;
}

/* It takes the rest of the pane. False if it does not fit. */
static bool draw_picture(const View *view, Page *page, const InterferenceGraph *graph)
{
    int gaps = MAX(ring_side(graph) - 1, 1);
    int apart = MIN((view->port.rect.height - 2) / gaps, MOST_ROWS_APART);
    int height = graph->count > 2 ? gaps * apart : 0;
    int margin = widest_label(view, graph) + 1;
    int width = MIN(page->grid->width - 2 * margin - 1, MAX(height, 4) * COLUMNS_PER_ROW);
    if (apart < 2 || width < LEAST_RING_WIDTH)
        return false;
    Picture picture = {view, graph, page->grid, .spots = {{0}}};
    int top = page->grid->height;
    for (int y = 0; y <= height; y++)
        page_line(page);
    for (uint32_t i = 0; i < graph->count; i++)
        picture.spots[i] = (Spot){(page->grid->width - width - 1) / 2 +
                                      (int)lround((graph->nodes[i].x + 1) * width / 2),
                                  top + (int)lround((graph->nodes[i].y + 1) * height / 2)};
    if (graph->is_whole)
        draw_edges(&picture, false);
    draw_edges(&picture, true);
    for (uint32_t i = 0; i < graph->count; i++)
        draw_node(&picture, &graph->nodes[i], picture.spots[i]);
    return true;
}

static void list_neighbours(const View *view, Page *page, const InterferenceGraph *graph,
                            uint32_t index, bool wraps)
{
    const Node *node = &graph->nodes[index];
    write_label(page_line(page), view, node);
    pen_write(&page->pen, STYLE_DIM, node->neighbours ? " meets" : " meets no other");
    for (uint32_t other = 0; other < graph->count; other++) {
        if (!nodes_meet(graph, index, other))
            continue;
        if (wraps && label_width(view, &graph->nodes[other]) >= pen_room(&page->pen))
            pen_skip(page_line(page), 1);
        pen_skip(&page->pen, 1);
        write_label(&page->pen, view, &graph->nodes[other]);
    }
}

static void explain(Page *page, const InterferenceGraph *graph, bool drawn)
{
    bool has_tuples = false;
    for (uint32_t i = 0; i < graph->count; i++)
        has_tuples |= graph->nodes[i].words > 1;
    page_gap(page);
    page_prose(page, STYLE_DIM, "Values meet if they are ever live together. %s%s",
               has_tuples ? "A tuple needs several registers, and can lend those of its parts that "
                            "are not live. "
                          : "Then they cannot share a register. ",
               drawn ? "" : "`O` makes room for a picture.");
}

/* A large function has only the selected value's neighbours, and no more than can be drawn. */
static void find_graph(const View *view, InterferenceGraph *graph)
{
    const Selection *selection = &view->selection;
    interference_find(graph, view->replay, selection->bank, selection->reg, MOST_NODES);
    if (!graph->is_whole)
        interference_find(graph, view->replay, selection->bank, selection->reg,
                          (uint32_t)MAX(view->port.rect.height / 3 * 2, FEWEST_NEIGHBOURS));
}

static void say_why_empty(const View *view, Page *page, const InterferenceGraph *graph)
{
    const char *bank = bank_plural(view->selection.bank);
    if (graph->values)
        page_prose(page, STYLE_TEXT,
                   "%u values need %s: too many to draw. Select one to see those that it meets.",
                   graph->values, bank);
    else
        page_prose(page, STYLE_TEXT, "No virtual register needs %s here; `v` changes the bank.",
                   bank);
}

/* Always one row, so that the picture below it stays put. */
static void write_headline(const View *view, Page *page, const InterferenceGraph *graph)
{
    uint32_t index = 0;
    while (index < graph->count && graph->nodes[index].reg != view->selection.reg)
        index++;
    if (index == graph->count) {
        pen_write(page_line(page), STYLE_DIM, "● has a register, and ○ has none");
    } else if (graph->is_whole) {
        list_neighbours(view, page, graph, index, false);
    } else {
        write_label(page_line(page), view, &graph->nodes[index]);
        pen_format(&page->pen, STYLE_WARNING, " meets %u values%s", graph->met,
                   graph->met >= graph->count ? ", such as:" : ":");
    }
}

static void fill(const View *view, Page *page)
{
    InterferenceGraph graph;
    find_graph(view, &graph);
    if (!graph.count) {
        say_why_empty(view, page, &graph);
        return;
    }
    write_headline(view, page, &graph);
    bool drawn = draw_picture(view, page, &graph);
    page_gap(page);
    for (uint32_t i = 0; i < graph.count; i++)
        if (graph.is_whole || graph.nodes[i].reg == view->selection.reg)
            list_neighbours(view, page, &graph, i, true);
    explain(page, &graph, drawn);
}

const Pane interference_pane = {.title = "Interference", .fill = fill};
