#include "views/frame/display.h"

#include "base/memory.h"

#define ADDRESS_OF(id, pane, key, home, description) &(pane),

const Pane *pane_of(PaneId id)
{
    static const Pane *const panes[PANE_COUNT] = {ALL_PANES(ADDRESS_OF)};
    return panes[id];
}

bool pane_is_available(const Display *display, PaneId id)
{
    unsigned extras = pane_of(id)->extras;
    if (id == PANE_LOG)
        return display->scene->replay->setup.build->log != NULL;
    if (extras & EXTRA_SPILLS)
        return display->scene->replay->source.report;
    if (extras & EXTRA_SOURCE)
        return replay_has_lines(display->scene->replay);
    if (extras & EXTRA_RIVAL)
        return display->scene->rival != NULL;
    return !(extras & EXTRA_LESSON) || (display->scene->lesson && !display->desk->lesson_hidden);
}

View pane_view(Display *display, PaneId id)
{
    const Pane *pane = pane_of(id);
    const Scene *scene = display->scene;
    PaneState *state = &display->panes[id];
    if (pane->memory_size && !state->memory)
        state->memory = NEW_ARRAY(char, pane->memory_size);
    return (View){
        .replay = scene->replay,
        .selection = scene->selection,
        .epoch = scene->epoch,
        .port = state->port,
        .focused = display->desk->focus == id,
        .plain = scene->plain,
        .by_line = !scene->by_register && replay_has_lines(scene->replay) &&
                   scene->replay->allocation->has_virtuals && !scene->selection.candidate,
        .memory = state->memory,
        .cache = &display->cache,
        .rival = pane->extras & EXTRA_RIVAL ? scene->rival : NULL,
        .parting = pane->extras & EXTRA_RIVAL ? scene->parting : 0,
        .notes = pane->extras & EXTRA_NOTES ? &scene->notes : NULL,
        .lesson = pane->extras & EXTRA_LESSON ? scene->lesson : NULL,
        .quiz = pane->extras & EXTRA_QUIZ ? &scene->quiz : NULL,
        .covered = pane->extras & EXTRA_COVERED ? text_string(&scene->covered) : NULL,
        .list_keys = pane->extras & EXTRA_KEYS ? display->list_keys : NULL,
    };
}

Page display_page(const Display *display, Grid *grid, int width)
{
    Page page = page_start(grid, width);
    page.names = display->scene->plain ? replay_short_names(display->scene->replay) : NULL;
    return page;
}

void display_forget(Display *display)
{
    for (int id = 0; id < PANE_COUNT; id++) {
        PaneState *state = &display->panes[id];
        if (state->memory && pane_of((PaneId)id)->forget)
            pane_of((PaneId)id)->forget(state->memory);
        free(state->memory);
        state->memory = NULL;
    }
}

void display_free(Display *display)
{
    display_forget(display);
    for (int id = 0; id < PANE_COUNT; id++)
        grid_free(&display->panes[id].page);
    grid_free(&display->screen);
    source_files_free(&display->cache.sources);
    highlighter_free(display->cache.highlighter);
}
