/* The current step's decision and its reasons, in the trace's own words. */
#include "replay/origin.h"
#include "trace/explain.h"
#include "views/draw/code_text.h"
#include "views/draw/pane.h"
#include "views/draw/quiz_text.h"

enum {
    MOST_INSERTIONS_SHOWN = 60,
    ROOMY_FROM = 18, /* rows */
};

static void describe_unallocated(const View *view, Page *page)
{
    const Setup *setup = &view->replay->setup;
    if (snapshot_count(view->replay) > 1) {
        const Snapshot *pass =
            module_snapshot(setup->build->module, setup->function, setup->snapshot);
        page_prose(page, STYLE_HEADING, "%s %s (%s)", pass->before ? "Before" : "After",
                   pass->title, pass->pass);
        page_prose(page, STYLE_TEXT,
                   "`]` and `[` go from pass to pass, and `P` lists them. "
                   "`:allocate` replays the allocator from here.");
        return;
    }
    page_prose(page, STYLE_HEADING, "The code as it is in the file");
    page_prose(page, STYLE_TEXT, "%s",
               view->replay->allocation->has_virtuals
                   ? "It was not allocated; `M` shows the messages, and `:allocate` tries again."
                   : "Its values have their registers already, so there are no steps. `0` shows "
                     "what the checker "
                     "found, and `^` the highest pressure.");
}

static void list_insertions(const View *view, Page *page)
{
    Effects effects = step_effects(view->replay->trace, view_step(view));
    uint32_t count = 0;
    FOR_EACH (effect, effects)
        if (effect->kind == EFFECT_INSERTED && effect->instr->block &&
            ++count <= MOST_INSERTIONS_SHOWN)
            page_instr(page, view, "» ", effect->instr);
    if (count > MOST_INSERTIONS_SHOWN)
        page_prose(page, STYLE_DIM, "and %u more", count - MOST_INSERTIONS_SHOWN);
}

/* Paragraphs are set apart by empty rows if the pane can spare them, and else by an indent. */
static void write_paragraphs(const View *view, Page *page, Text *text)
{
    bool roomy = view->port.rect.height >= ROOMY_FROM;
    char *rest = NULL;
    for (char *line = text->count ? strtok_r(text->items, "\n", &rest) : NULL; line;
         line = strtok_r(NULL, "\n", &rest)) {
        pen_skip(page_line(page), line != text->items && !roomy ? 2 : 0);
        page_flow(page, STYLE_TEXT, 0, line);
        if (roomy)
            page_gap(page);
    }
}

/* A compile opens on its result, and on how far its steps can be trusted. */
static void describe_compile(const Replay *replay, Page *page)
{
    Text text = {0};
    result_describe(&text, replay->allocation, &replay->resources);
    if (text.count)
        page_prose(page, STYLE_TEXT, "%s", text_string(&text));
    text_clear(&text);
    origin_describe(&text, replay->allocation);
    page_prose(page, allocation_is_exact(replay->allocation) ? STYLE_TEXT : STYLE_WARNING, "%s",
               text_string(&text));
    text_free(&text);
}

static void write_source(const View *view, Page *page, Reg reg)
{
    SourcePlace place = replay_value_place(view->replay, reg);
    if (!place.line)
        return;
    Text text = {0};
    place_describe(&text, place);
    Pen *pen = page_line(page);
    pen_link(pen, STYLE_LABEL, link_to(LINK_PANE, PANE_SOURCE), text_string(&text));
    text_clear(&text);
    source_add_line(&text, &view->cache->sources, view->replay->setup.build, place);
    pen_format(pen, STYLE_TEXT, "  %s", text_string(&text));
    text_free(&text);
}

static void write_figures(const View *view, Page *page)
{
    Text text = {0};
    explain_figures(&text, view->replay->trace);
    char *rest = text.items;
    for (char *table = rest; table && *table; table = rest) {
        rest = strstr(table, "\n\n");
        if (rest) {
            rest[1] = '\0';
            rest += 2;
        }
        page_table(page, table);
        if (view->port.rect.height >= ROOMY_FROM)
            page_gap(page);
    }
    text_free(&text);
}

static void tell_plainly(const View *view, Page *page)
{
    const Trace *trace = view->replay->trace;
    Text text = {0};
    if (step_is_approximate(trace, trace->position))
        text_add(&text, "(approximate) ");
    explain_step_as(&text, trace, trace->position, TELL_PLAINLY, NULL);
    page_prose(page, STYLE_TEXT, "%s", text_string(&text));
    text_free(&text);
    write_source(view, page, replay_step(view->replay)->reg);
    if (!trace->position && build_has_compiler(view->replay->setup.build))
        describe_compile(view->replay, page);
}

static void fill(const View *view, Page *page)
{
    const Trace *trace = view->replay->trace;
    if (!trace_last_step(trace)) {
        describe_unallocated(view, page);
        return;
    }
    if (page_question(page, view))
        return;
    page_verdict(page, view);
    if (view->plain) {
        tell_plainly(view, page);
        return;
    }
    Text text = {0};
    explain_title(&text, trace, trace->position);
    pen_format(page_line(page), STYLE_HEADING, "Step %u: ", trace->position);
    page_flow(page, STYLE_HEADING, 2, text_string(&text));
    text_clear(&text);
    if (!trace->position && build_has_compiler(view->replay->setup.build))
        describe_compile(view->replay, page);
    write_source(view, page, replay_step(view->replay)->reg);
    /* Where rows are few, a small example's reasons come before its figures. */
    bool figures_lead = view->port.rect.height >= ROOMY_FROM || replay_is_kernel(view->replay);
    if (figures_lead)
        write_figures(view, page);
    explain_step(&text, trace);
    write_paragraphs(view, page, &text);
    if (!figures_lead)
        write_figures(view, page);
    text_free(&text);
    if (!trace->position)
        page_prose(page, STYLE_TEXT,
                   "`]` takes a step, `}` runs to the first eviction, split or "
                   "spill, and `)` to the result. `^` finds the highest pressure.");
    list_insertions(view, page);
}

static void caption(const View *view, Text *out)
{
    const Viewport *port = &view->port;
    if (view->quiz->on)
        text_format(out, "%u of %u right", view->quiz->right_guesses, view->quiz->guesses);
    else
        text_format(out, "%s%s", port->top ? "↑" : "",
                    port->top + port->rect.height < port->count ? "↓ more" : "");
}

const Pane step_pane = {.title = "Step", .extras = EXTRA_QUIZ, .caption = caption, .fill = fill};
