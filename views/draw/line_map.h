/* The register map by source line: a row for each, as high as the registers that its values hold.
 */
#ifndef REGSCOPE_VIEWS_DRAW_LINE_MAP_H
#define REGSCOPE_VIEWS_DRAW_LINE_MAP_H

#include "views/draw/window.h"
#include "views/model/holdings.h"

enum {
    LINE_MAP_LABEL_WIDTH = 10
};

void write_line_map_row(Pen *pen, const View *view, const Holdings *holdings, int row,
                        Window window);

#endif
