#include "views/screen/grid.h"

#include "base/memory.h"
#include "views/screen/symbols.h"

void grid_reset(Grid *grid, int width, int height)
{
    grid->width = MAX(width, 1);
    grid->height = 0;
    grid->cells.count = grid->strokes.count = 0;
    while (grid->height < height)
        grid_add_row(grid);
}

void grid_add_row(Grid *grid)
{
    for (int x = 0; x < grid->width; x++)
        vec_push(grid->cells, (Cell){.symbol = ' '});
    grid->height++;
}

void grid_free(Grid *grid)
{
    vec_free(grid->cells);
    vec_free(grid->strokes);
    *grid = (Grid){0};
}

void grid_copy_strokes(Grid *grid, const Grid *from, Rect window, int top)
{
    int down = window.y - top;
    FOR_EACH (stroke, from->strokes)
        vec_push(grid->strokes,
                 (Stroke){stroke->from_x + window.x, stroke->from_y + down, stroke->to_x + window.x,
                          stroke->to_y + down, stroke->style, window});
}

void grid_to_ascii(Grid *grid)
{
    FOR_EACH (cell, grid->cells) {
        cell->symbol = cell->symbol ? symbol_in_ascii(cell->symbol) : '?';
        cell->accent = 0;
    }
}

void grid_read(const Grid *grid, int y, int from, int to, Text *out)
{
    for (int x = from; x < to; x++) {
        const Cell *cell = grid_cell(grid, x, y);
        if (cell->symbol)
            symbol_write(out, cell->symbol);
        if (cell->accent)
            symbol_write(out, cell->accent);
    }
}

Pen pen_at(Grid *grid, int x, int y, int width)
{
    int start = MIN(MAX(x, 0), grid->width);
    int end = MIN(MAX(x + width, start), grid->width);
    return (Pen){.grid = grid, .y = y, .start = start, .x = start, .end = end};
}

Pen pen_blank_row(Grid *grid, int y)
{
    for (int x = 0; x < grid->width; x++)
        *grid_cell(grid, x, y) = (Cell){.symbol = ' '};
    return pen_at(grid, 0, y, grid->width);
}

Pen pen_split(Pen *pen, int width)
{
    int taken = MIN(MAX(width, 0), pen_room(pen));
    pen->end -= taken;
    return pen_at(pen->grid, pen->end, pen->y, taken);
}

/* Overwriting half of a wide symbol blanks the other half. */
static void set_cell(const Pen *pen, int x, uint32_t symbol, Style style)
{
    Cell *cell = grid_cell(pen->grid, x, pen->y);
    if (!cell->symbol && x > 0)
        cell[-1].symbol = ' ';
    if (x + 1 < pen->grid->width && !cell[1].symbol)
        cell[1].symbol = ' ';
    *cell = (Cell){symbol, 0, (uint8_t)style, cell->backdrop, false, pen->link};
}

static void advance(Pen *pen, Symbol symbol, Style style)
{
    if (!symbol.width) {
        if (pen->x > pen->start)
            grid_cell(pen->grid, pen->x - 1, pen->y)->accent = symbol.code;
        return;
    }
    set_cell(pen, pen->x++, symbol.code, style);
    if (symbol.width > 1)
        set_cell(pen, pen->x++, 0, style);
}

void pen_bytes(Pen *pen, Style style, const char *text, size_t length)
{
    for (size_t at = 0; at < length;) {
        Symbol symbol = symbol_read(text + at, length - at);
        if (symbol.width > pen_room(pen)) {
            if (pen->end > pen->start)
                set_cell(pen, pen->end - 1, L'…', STYLE_DIM);
            pen->x = pen->end;
            return;
        }
        advance(pen, symbol, style);
        at += symbol.bytes;
    }
}

void pen_write(Pen *pen, Style style, const char *text)
{
    pen_bytes(pen, style, text, strlen(text));
}

void pen_format(Pen *pen, Style style, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&text, format, arguments);
    va_end(arguments);
    pen_write(pen, style, text_string(&text));
    text_free(&text);
}

void pen_link(Pen *pen, Style style, Link link, const char *text)
{
    Link outer = pen->link;
    pen->link = link;
    pen_write(pen, style, text);
    pen->link = outer;
}

void pen_repeat(Pen *pen, Style style, const char *symbol, int count)
{
    Symbol decoded = symbol_read(symbol, strlen(symbol));
    for (; count > 0 && decoded.width <= pen_room(pen); count--)
        advance(pen, decoded, style);
}

void pen_skip(Pen *pen, int count)
{
    pen->x += MIN(MAX(count, 0), pen_room(pen));
}

void pen_tab(Pen *pen, int column)
{
    pen_skip(pen, MAX(pen->start + column - pen->x, 1));
}

void pen_put(const Pen *pen, int column, Style style, const char *symbol)
{
    if (column >= 0 && column < pen_room(pen))
        set_cell(pen, pen->x + column, symbol_read(symbol, strlen(symbol)).code, style);
}

void pen_copy(Pen *pen, const Grid *from, int y)
{
    for (int x = 0; x < from->width && pen_room(pen); x++)
        *grid_cell(pen->grid, pen->x++, pen->y) = *grid_cell(from, x, y);
}

void pen_shade(const Pen *pen, Style backdrop)
{
    for (int x = pen->start; x < pen->end; x++)
        grid_cell(pen->grid, x, pen->y)->backdrop = (uint8_t)backdrop;
}
