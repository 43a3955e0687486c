/* The symbols that several panes use. Each carries its meaning without colour. */
#ifndef REGSCOPE_VIEWS_DRAW_MARKS_H
#define REGSCOPE_VIEWS_DRAW_MARKS_H

#include "views/draw/view.h"

typedef struct {
    const char *symbol;
    Style style;
    int gravity; /* where only one of several can be shown, the greatest is */
} Mark;

Mark step_mark(StepKind kind);
/* Two columns that say which lanes are on, and their backdrop. */
Mark mask_mark(ExecState state);
Style severity_style(Severity severity);
const char *finding_mark(const Finding *finding);
/* A count of live registers, in `width` columns and one more for a `*` if it is over budget. */
void write_pressure(Pen *pen, uint32_t live, unsigned budget, int width);
enum {
    TRAFFIC_WIDTH = 7
};

/* Such as `35s 35r`, or nothing. */
void write_traffic(Pen *pen, Traffic traffic);
/* The register's name, as a link, and set off if it is the selected one. */
void write_register(Pen *pen, const View *view, Reg reg);
void write_block(Pen *pen, const Block *block);
/* Three significant digits, or `inf`. */
void write_weight(Pen *pen, float weight);
/* In a graph. Colours repeat, so the name must stand beside it. */
Style register_colour(Reg phys);

#endif
