#include "views/draw/line_map.h"

#include "base/memory.h"

void write_line_map_row(Pen *pen, const View *view, const Holdings *holdings, int row,
                        Window window)
{
    static const char *const heights[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const LineHoldings *line = &holdings->lines.items[row];
    bool selected = reg_is_virtual(view->selection.reg) &&
                    replay_value_place(view->replay, view->selection.reg).line == line->place.line;
    if (line->place.line)
        pen_format(pen, STYLE_LABEL, "%4u", line->place.line);
    else
        pen_write(pen, STYLE_DIM, "none");
    pen_format(pen, STYLE_NUMBER, "%5u ", line->peak);

    const Holding *change = holdings->changes.items + line->first;
    const Holding *end = holdings->changes.items + line->end;
    uint32_t highest = MAX(holdings->lines.items[0].peak, 1U);
    int width = pen_room(pen);
    int32_t words = 0;
    for (; change < end && change->number <= window.start; change++)
        words = change->words;
    for (int x = 0; x < width; x++) {
        uint64_t next = window.start + (uint64_t)(x + 1) * window.length / (uint64_t)width;
        int32_t most = words;
        for (; change < end && change->number < next; change++) {
            words = change->words;
            most = MAX(most, words);
        }
        if (most > 0)
            pen_put(pen, x,
                    selected  ? STYLE_KEY
                    : row % 2 ? STYLE_OTHER_RANGE
                              : STYLE_RANGE,
                    heights[((uint32_t)most * COUNT_OF(heights) - 1) / highest]);
    }
}
