/* The one surface that everything is drawn on. A grid then goes to the terminal or to a file.
 * Text enters it only through a pen, so it never holds a control character. */
#ifndef REGSCOPE_VIEWS_SCREEN_GRID_H
#define REGSCOPE_VIEWS_SCREEN_GRID_H

#include "base/text.h"
#include "views/screen/link.h"
#include "views/screen/style.h"

typedef struct {
    int x, y, width, height;
} Rect;

typedef struct {
    uint32_t symbol;  /* 0 in the right half of a wide one */
    uint32_t accent;  /* a combining mark, or 0 */
    uint8_t style;    /* Style */
    uint8_t backdrop; /* the Style of its row, which shows where `style` says nothing */
    bool sketched;    /* its symbol only stands in for a Stroke */
    Link link;
} Cell;

/* A straight line between the middles of two cells, for outputs that can draw one. */
typedef struct {
    int from_x, from_y, to_x, to_y;
    Style style;
    Rect clip;
} Stroke;

/* A zeroed Grid is empty and ready. */
typedef struct {
    VEC(Cell) cells;
    VEC(Stroke) strokes;
    int width, height;
} Grid;

/* Blanks it and gives it a new size. */
void grid_reset(Grid *grid, int width, int height);
void grid_add_row(Grid *grid);
void grid_free(Grid *grid);
/* Adds the strokes of a grid that is shown in `window`, from its row `top` on. */
void grid_copy_strokes(Grid *grid, const Grid *from, Rect window, int top);
/* Replaces every symbol by its ASCII stand-in. */
void grid_to_ascii(Grid *grid);
/* Appends the symbols of columns `from` up to `to`. */
void grid_read(const Grid *grid, int y, int from, int to, Text *out);

static inline Cell *grid_cell(const Grid *grid, int x, int y)
{
    return &grid->cells.items[y * grid->width + x];
}

static inline bool rect_contains(Rect rect, int x, int y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/* Writes along one row. What does not fit before `end` is cut off with an ellipsis. */
typedef struct {
    Grid *grid;
    int y, start, x, end;
    Link link; /* given to whatever is written */
} Pen;

Pen pen_at(Grid *grid, int x, int y, int width);
/* Clears a whole row, and returns a pen for it. */
Pen pen_blank_row(Grid *grid, int y);
/* Gives the last `width` columns to a pen of their own. */
Pen pen_split(Pen *pen, int width);

static inline int pen_room(const Pen *pen)
{
    return pen->end - pen->x;
}

void pen_bytes(Pen *pen, Style style, const char *text, size_t length);
void pen_write(Pen *pen, Style style, const char *text);
void pen_format(Pen *pen, Style style, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void pen_link(Pen *pen, Style style, Link link, const char *text);
/* These stop at the end without an ellipsis. */
void pen_repeat(Pen *pen, Style style, const char *symbol, int count);
void pen_skip(Pen *pen, int count);
/* Moves on to a column, counted from the pen's start, or by one if it is already there. */
void pen_tab(Pen *pen, int column);
/* Writes at a column counted from the pen's position, and leaves the pen where it is. */
void pen_put(const Pen *pen, int column, Style style, const char *symbol);
/* Copies a row of another grid. */
void pen_copy(Pen *pen, const Grid *from, int y);
/* Sets the backdrop of the pen's whole stretch. */
void pen_shade(const Pen *pen, Style backdrop);

#endif
