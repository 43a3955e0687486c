/* All the steps on one row. A column shows the gravest of the steps that fall in it. */
#include "views/model/timeline.h"
#include "base/memory.h"
#include "views/draw/marks.h"
#include "views/frame/bars.h"

#include <stdio.h>

enum {
    WIDEST_STEP = 3
};

static int column_of(const Display *display, uint32_t position)
{
    return (int)((uint64_t)position * (uint64_t)display->timeline.width /
                 (timeline_last(display->scene->replay) + 1));
}

/* The first position that is drawn at or after a column. */
static uint32_t first_at(const Display *display, int column)
{
    uint64_t width = (uint64_t)MAX(display->timeline.width, 1);
    return (uint32_t)(((uint64_t)column * (timeline_last(display->scene->replay) + 1) + width - 1) /
                      width);
}

uint32_t timeline_position_at(const Display *display, int x)
{
    int column = MAX(x - display->timeline.x, 0);
    if (column >= display->timeline.width - 1)
        return timeline_last(display->scene->replay);
    return MIN(first_at(display, column), first_at(display, column + 1) - 1);
}

static Mark gravest_mark(const Display *display, uint32_t from, uint32_t to)
{
    Mark gravest = from < to ? step_mark(STEP_ASSIGN) : (Mark){" ", STYLE_TEXT, 0};
    for (StepId step = from; step < to && !timeline_is_of_passes(display->scene->replay); step++) {
        Mark mark = step_mark(display->scene->replay->trace->steps.items[step].kind);
        if (mark.gravity > gravest.gravity)
            gravest = mark;
    }
    return gravest;
}

static void write_position(Pen *pen, const Display *display)
{
    const Step *step = replay_step(display->scene->replay);
    Text text = {0};
    if (timeline_is_of_passes(display->scene->replay))
        text_format(&text, "pass %u of %u", timeline_position(display->scene->replay) + 1,
                    timeline_last(display->scene->replay) + 1);
    else
        text_format(&text, "step %u of %u", timeline_position(display->scene->replay),
                    timeline_last(display->scene->replay));
    /* Room for the longest that it gets, so that the timeline does not shift. */
    int longest = 2 * snprintf(NULL, 0, "%u", timeline_last(display->scene->replay) + 1) +
                  (int)strlen(" input step  of  ");
    Pen right = pen_split(pen, longest);
    pen_format(&right, display->desk->playing ? STYLE_GOOD : STYLE_DIM, " %5s",
               display->desk->playing ? "play"
               : step->round          ? round_name(step->round)
                                      : "");
    pen_skip(&right, pen_room(&right) - (int)text.count - 1);
    pen_write(&right, STYLE_HEADING, text_string(&text));
    text_free(&text);
}

void draw_timeline(Display *display)
{
    Pen pen = pen_at(&display->screen, 0, display->screen.height - 2, display->screen.width);
    pen_shade(&pen, STYLE_BAR);
    write_position(&pen, display);
    pen_skip(&pen, 1);
    uint32_t count = timeline_last(display->scene->replay) + 1;
    uint32_t room = (uint32_t)pen_room(&pen);
    uint32_t width = count > room ? room : count * MIN(room / count, WIDEST_STEP);
    display->timeline = (Rect){pen.x, pen.y, (int)width, 1};
    for (int column = 0; column < display->timeline.width; column++) {
        Mark mark = gravest_mark(display, first_at(display, column), first_at(display, column + 1));
        pen_put(&pen, column, mark.style, mark.symbol);
    }
    FOR_EACH_REVERSE (finding, display->scene->replay->findings->list)
        if (finding->step && finding->severity != SEVERITY_NOTE)
            pen_put(&pen, column_of(display, finding->step), severity_style(finding->severity),
                    finding_mark(finding));
    pen_put(&pen, column_of(display, timeline_position(display->scene->replay)), STYLE_FOCUS, "▲");
}
