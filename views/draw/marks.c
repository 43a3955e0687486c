#include "views/draw/marks.h"

#include <math.h>

Mark step_mark(StepKind kind)
{
    static const Mark marks[STEP_KIND_COUNT] = {
        [STEP_INPUT] = {"·", STYLE_DIM, 0},    [STEP_ASSIGN] = {"·", STYLE_DIM, 0},
        [STEP_REQUEUE] = {"·", STYLE_DIM, 0},  [STEP_PASS] = {"p", STYLE_DIM, 1},
        [STEP_RECOLOUR] = {"r", STYLE_DIM, 2}, [STEP_EVICT] = {"e", STYLE_EVICT, 3},
        [STEP_SPLIT] = {"/", STYLE_SPLIT, 4},  [STEP_SPILL] = {"S", STYLE_SPILL, 5},
        [STEP_RELOAD] = {"e", STYLE_EVICT, 3}, [STEP_ROUND] = {"│", STYLE_TEXT, 6},
        [STEP_FAIL] = {"F", STYLE_ERROR, 7},
    };
    return marks[kind];
}

Mark mask_mark(ExecState state)
{
    if (state.bracket || (state.region && state.region->kind == REGION_WWM))
        return (Mark){"WW", STYLE_ALL_LANES, 0};
    if (state.zero == EXEC_ZERO_ALWAYS)
        return (Mark){"00", STYLE_NO_LANES, 0};
    if (state.zero == EXEC_ZERO_SOMETIMES)
        return (Mark){"░0", STYLE_SOME_LANES, 0};
    if (!state.region)
        return (Mark){"  ", STYLE_TEXT, 0};
    if (state.region->kind == REGION_WQM)
        return (Mark){"QQ", STYLE_ALL_LANES, 0};
    return (Mark){state.region->depth > 1 ? "░░" : "░ ", STYLE_SOME_LANES, 0};
}

Style severity_style(Severity severity)
{
    return severity == SEVERITY_ERROR     ? STYLE_ERROR
           : severity == SEVERITY_WARNING ? STYLE_WARNING
                                          : STYLE_DIM;
}

const char *finding_mark(const Finding *finding)
{
    return finding->severity == SEVERITY_ERROR     ? "!"
           : finding->severity == SEVERITY_WARNING ? "?"
                                                   : "i";
}

void write_pressure(Pen *pen, uint32_t live, unsigned budget, int width)
{
    Style style = live > budget ? STYLE_ERROR : live == budget && live ? STYLE_WARNING : STYLE_DIM;
    pen_format(pen, style, "%*u%s", width, live, live > budget ? "*" : " ");
}

void write_traffic(Pen *pen, Traffic traffic)
{
    Text text = {0};
    if (traffic.stores)
        text_format(&text, "%us ", traffic.stores);
    if (traffic.reloads)
        text_format(&text, "%ur ", traffic.reloads);
    if ((int)text.count > pen_room(pen) + 1)
        text_replace(&text, "s ", "s");
    pen_bytes(pen, STYLE_SPILL, text_string(&text),
              text.count ? text.count - (vec_last(text) == ' ') : 0);
    text_free(&text);
}

void write_register(Pen *pen, const View *view, Reg reg)
{
    Style style = reg == view->selection.reg ? STYLE_SELECTED
                  : reg_is_virtual(reg)      ? STYLE_VIRTUAL
                                             : STYLE_PHYSICAL;
    pen_link(pen, style, link_to(LINK_REGISTER, reg), view_name(view, reg).text);
}

void write_block(Pen *pen, const Block *block)
{
    Link outer = pen->link;
    pen->link = link_to(LINK_BLOCK, block->index);
    pen_format(pen, STYLE_LABEL, "bb.%u", block->label);
    pen->link = outer;
}

void write_weight(Pen *pen, float weight)
{
    if (isnan(weight))
        pen_write(pen, STYLE_DIM, "unknown");
    else
        pen_format(pen, STYLE_NUMBER, "%.3g", (double)weight);
}

Style register_colour(Reg phys)
{
    const unsigned count = STYLE_LAST_COLOUR - STYLE_FIRST_COLOUR + 1;
    return (Style)(STYLE_FIRST_COLOUR + phys_info(phys)->index % count);
}
