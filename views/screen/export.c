#include "views/screen/export.h"

#include "views/screen/symbols.h"

#include <math.h>

void export_text(Text *out, const Grid *grid)
{
    for (int y = 0; y < grid->height; y++) {
        int end = grid->width;
        while (end > 0 && grid_cell(grid, end - 1, y)->symbol == ' ')
            end--;
        grid_read(grid, y, 0, end, out);
        text_add(out, "\n");
    }
}

/* The end of the run of cells from `x` on that look alike. */
static int run_end(const Grid *grid, int x, int y)
{
    const Cell *first = grid_cell(grid, x, y);
    while (x < grid->width && grid_cell(grid, x, y)->style == first->style &&
           grid_cell(grid, x, y)->backdrop == first->backdrop)
        x++;
    return x;
}

static void add_escape(Text *out, Look look)
{
    text_format(out, "\033[0%s%s%s%s", look.emphasis & EMPHASIS_BOLD ? ";1" : "",
                look.emphasis & EMPHASIS_DIM ? ";2" : "",
                look.emphasis & EMPHASIS_UNDERLINE ? ";4" : "",
                look.emphasis & EMPHASIS_REVERSE ? ";7" : "");
    if (look.foreground >= 0)
        text_format(out, ";38;5;%d", look.foreground);
    if (look.background >= 0)
        text_format(out, ";48;5;%d", look.background);
    text_add(out, "m");
}

void export_ansi(Text *out, const Grid *grid, const Theme *theme)
{
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0, end; x < grid->width; x = end) {
            end = run_end(grid, x, y);
            add_escape(out, theme_look(theme, grid_cell(grid, x, y)));
            grid_read(grid, y, x, end, out);
        }
        text_add(out, "\033[0m\n");
    }
}

enum {
    CELL_WIDTH = 9,
    CELL_HEIGHT = 18,
    BASELINE = 14,
    FONT_SIZE = 15,
    STROKE_GAP = 7, /* at each end, for the symbol that stands there */
};

static void add_escaped(Text *out, uint32_t symbol)
{
    if (symbol == '<' || symbol == '>' || symbol == '&')
        text_format(out, "&#%u;", symbol);
    else if (symbol)
        symbol_write(out, symbol);
}

/* Fonts disagree on the width of everything but ASCII, so each word, and each run of one other
 * symbol, is placed by itself and stretched to its cells. */
static int word_end(const Grid *grid, int x, int y, int end)
{
    uint32_t first = grid_cell(grid, x, y)->symbol;
    for (x++; x < end; x++) {
        uint32_t symbol = grid_cell(grid, x, y)->symbol;
        bool both_ascii = first < 0x80 && symbol < 0x80 && symbol != ' ';
        if ((symbol && symbol != first && !both_ascii) || grid_cell(grid, x, y)->sketched)
            break;
    }
    return x;
}

static void add_word(Text *out, const Grid *grid, Rect word, Paint paint)
{
    text_format(out, "<text x=\"%d\" y=\"%d\" textLength=\"%d\" fill=\"#%06x\"%s%s%s>",
                word.x * CELL_WIDTH, word.y * CELL_HEIGHT + BASELINE, word.width * CELL_WIDTH,
                paint.ink, paint.emphasis & EMPHASIS_BOLD ? " font-weight=\"bold\"" : "",
                paint.emphasis & EMPHASIS_DIM ? " opacity=\".6\"" : "",
                paint.emphasis & EMPHASIS_UNDERLINE ? " text-decoration=\"underline\"" : "");
    for (int x = word.x; x < word.x + word.width; x++) {
        add_escaped(out, grid_cell(grid, x, word.y)->symbol);
        add_escaped(out, grid_cell(grid, x, word.y)->accent);
    }
    text_add(out, "</text>");
}

static void add_paper(Text *out, Rect rect, uint32_t paper)
{
    text_format(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>",
                rect.x * CELL_WIDTH, rect.y * CELL_HEIGHT, rect.width * CELL_WIDTH,
                rect.height * CELL_HEIGHT, paper);
}

static void add_row(Text *out, const Grid *grid, const Theme *theme, int y, uint32_t page)
{
    for (int x = 0, end; x < grid->width; x = end) {
        uint32_t paper = theme_paint(theme, grid_cell(grid, x, y)).paper;
        for (end = x;
             end < grid->width && theme_paint(theme, grid_cell(grid, end, y)).paper == paper;)
            end++;
        if (paper != page)
            add_paper(out, (Rect){x, y, end - x, 1}, paper);
    }
    for (int x = 0, end; x < grid->width; x = end) {
        const Cell *cell = grid_cell(grid, x, y);
        bool blank = cell->symbol == ' ' || cell->sketched;
        end = blank ? x + 1 : word_end(grid, x, y, run_end(grid, x, y));
        if (!blank)
            add_word(out, grid, (Rect){x, y, end - x, 1}, theme_paint(theme, cell));
    }
    text_add(out, "\n");
}

/* An inner svg element clips what is in it. */
static void add_stroke(Text *out, const Stroke *stroke, const Theme *theme)
{
    Rect clip = stroke->clip;
    double x = (stroke->from_x - clip.x + 0.5) * CELL_WIDTH;
    double y = (stroke->from_y - clip.y + 0.5) * CELL_HEIGHT;
    double across = (double)(stroke->to_x - stroke->from_x) * CELL_WIDTH;
    double down = (double)(stroke->to_y - stroke->from_y) * CELL_HEIGHT;
    double gap = STROKE_GAP / hypot(across, down);
    Paint paint = theme_paint(theme, &(Cell){.style = (uint8_t)stroke->style});
    text_format(out,
                "<svg x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"><line x1=\"%ld\" y1=\"%ld\" "
                "x2=\"%ld\" y2=\"%ld\" stroke=\"#%06x\" stroke-width=\"%d\" "
                "shape-rendering=\"auto\"/></svg>\n",
                clip.x * CELL_WIDTH, clip.y * CELL_HEIGHT, clip.width * CELL_WIDTH,
                clip.height * CELL_HEIGHT, lround(x + across * gap), lround(y + down * gap),
                lround(x + across * (1 - gap)), lround(y + down * (1 - gap)), paint.ink,
                paint.emphasis & EMPHASIS_BOLD ? 2 : 1);
}

void export_svg(Text *out, const Grid *grid, const Theme *theme)
{
    int width = grid->width * CELL_WIDTH;
    int height = grid->height * CELL_HEIGHT;
    uint32_t page = theme_paint(theme, &(Cell){0}).paper;
    text_format(out,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                "viewBox=\"0 0 %d %d\" font-size=\"%d\" shape-rendering=\"crispEdges\" "
                "font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\">\n",
                width, height, width, height, FONT_SIZE);
    add_paper(out, (Rect){0, 0, grid->width, grid->height}, page);
    for (int y = 0; y < grid->height; y++)
        add_row(out, grid, theme, y, page);
    FOR_EACH (stroke, grid->strokes)
        add_stroke(out, stroke, theme);
    text_add(out, "</svg>\n");
}
