/* The top row: what is open, under which budget and rule, and how it fares. */
#include "base/memory.h"
#include "replay/origin.h"
#include "views/frame/bars.h"
#include "views/screen/symbols.h"

static void write_right(Pen *pen, Style style, Link link, const Text *text)
{
    Pen right = pen_split(pen, string_width(text_string(text)) + 2);
    pen_skip(&right, 1);
    pen_link(&right, style, link, text_string(text));
}

static void write_verdict(Pen *pen, const Display *display)
{
    const Findings *findings = display->scene->replay->findings;
    uint32_t count = findings->error_count ? findings->error_count : findings->warning_count;
    Text text = {0};
    if (display->desk->stale) {
        text_add(&text, "out of date");
        write_right(pen, STYLE_ERROR, link_to(LINK_PANE, PANE_NOTES), &text);
    }
    if (count) {
        text_clear(&text);
        text_format(&text, "%u %s%s", count, findings->error_count ? "error" : "warning",
                    plural(count));
        write_right(pen, findings->error_count ? STYLE_ERROR : STYLE_WARNING,
                    link_to(LINK_FINDING, 0), &text);
    }
    count = display->scene->notes.list.count;
    if (count) {
        text_clear(&text);
        text_format(&text, "M: %u note%s", count, plural(count));
        write_right(pen, STYLE_DIM, link_to(LINK_PANE, PANE_NOTES), &text);
    }
    if (display->desk->surveyed) {
        text_clear(&text);
        text_format(&text, "checking %u", display->desk->surveyed);
        write_right(pen, STYLE_DIM, link_to(LINK_PANE, PANE_FUNCTIONS), &text);
    }
    if (display->scene->watched) {
        text_clear(&text);
        View naming = {.replay = display->scene->replay, .plain = display->scene->plain};
        text_format(&text, "watching %s", view_name(&naming, display->scene->watched).text);
        write_right(pen, STYLE_KEY, (Link){0}, &text);
    }
    text_free(&text);
}

/* With `detail` at 0 it is as short as it can be. */
static void describe_setup(Text *out, const Display *display, int detail)
{
    const Replay *replay = display->scene->replay;
    const Function *fn = replay->fn;
    Bank bank = display->scene->selection.bank;
    text_clear(out);
    text_add(out, "  ");
    origin_label(out, replay->allocation, detail <= 0);
    text_format(out, "  %s", fn->subtarget.cpu);
    if (detail > 0)
        text_format(out, " wave%u", fn->subtarget.wave_size);
    text_format(out, "  %s %u", bank_plural(bank), replay_budget(replay, bank));
    bool stressed = replay_budget(replay, bank) < fn->budget.registers[bank];
    if (detail > 1)
        text_format(out, " (%s)", stressed ? "--stress-regalloc" : fn->budget.origin[bank]);
    text_format(out, "  %s%s", detail > 0 ? "rule " : "", prologue_rule_name(replay->setup.rule));
    if (replay->setup.keep_sgpr_slots && detail > 0)
        text_add(out, "  slots not coloured");
}

static const char *shown_name(const Display *display)
{
    const Replay *replay = display->scene->replay;
    const char *name = module_source_name(replay->setup.build->module, replay->setup.function);
    return name ? name : replay->fn->name;
}

static void write_names(Pen *pen, const Display *display, const char *file)
{
    const Setup *setup = &display->scene->replay->setup;
    uint32_t functions = module_function_count(setup->build->module);
    if (string_width(file) + string_width(shown_name(display)) + 4 <= pen_room(pen))
        pen_format(pen, STYLE_TEXT, " %s ", file);
    pen->link = link_to(LINK_PANE, PANE_FUNCTIONS);
    pen_format(pen, STYLE_HEADING, " @%s", shown_name(display));
    if (functions > 1)
        pen_format(pen, STYLE_TEXT, " %u/%u", setup->function + 1, functions);
}

void draw_header(Display *display)
{
    enum {
        LEAST_NAME_ROOM = 16,
        COUNTER_ROOM = 8
    };
    Pen pen = pen_at(&display->screen, 0, 0, display->screen.width);
    pen_shade(&pen, STYLE_BAR);
    write_verdict(&pen, display);
    const char *path = display->scene->replay->setup.build->name;
    const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    int wanted = string_width(file) + string_width(shown_name(display)) + COUNTER_ROOM;
    Text setup = {0};
    int detail = 2;
    do
        describe_setup(&setup, display, detail);
    while (detail-- > 0 && wanted + string_width(text_string(&setup)) > pen_room(&pen));
    int room = MAX(pen_room(&pen) - string_width(text_string(&setup)), LEAST_NAME_ROOM);
    Pen names = pen_at(pen.grid, 0, 0, MIN(room, pen_room(&pen)));
    write_names(&names, display, file);
    pen.x = names.x;
    pen_link(&pen, STYLE_TEXT, link_to(LINK_PANE, PANE_BUDGET), text_string(&setup));
    text_free(&setup);
}
