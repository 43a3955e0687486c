#include "views/control/learning.h"

#include "lesson/glossary.h"
#include "views/control/focus.h"

static void show_lesson_from(Viewport *port, int top)
{
    port->top = top;
    port->cursor = top + port->rect.height / 2; /* or keeping it in sight would scroll back */
}

void turn_lesson_page(Explorer *ex, int direction)
{
    Viewport *port = &ex->display.panes[PANE_LESSON].port;
    if (!ex->scene.lesson) {
        notify(ex, STYLE_TEXT, "No lesson is open. 'regscope learn' lists them.");
    } else if (!port->rect.height) {
        uncover(ex);
        ex->desk.lesson_hidden = ex->desk.maximised = false;
    } else if (direction < 0 || port->top + port->rect.height < port->count) {
        View view = pane_view(&ex->display, PANE_LESSON);
        show_lesson_from(port, pane_of(PANE_LESSON)->turn(&view, direction));
    } else {
        ex->desk.lesson_hidden = true;
        port->cursor = port->top = 0;
        focus_pane(ex, ex->desk.focus == PANE_LESSON ? PANE_CODE : ex->desk.focus);
    }
}

void switch_view(Explorer *ex)
{
    ex->scene.plain = !ex->scene.plain;
    ex->scene.epoch++;
    ex->scene.version++;
    if (!ex->scene.lesson)
        close_side(ex);
}

void open_glossary(Explorer *ex)
{
    const Grid *screen = display_draw(&ex->display);
    Viewport *port = &ex->display.panes[PANE_GLOSSARY].port;
    text_clear(&ex->scene.covered);
    for (int y = 0; y < screen->height; y++) {
        grid_read(screen, y, 0, screen->width, &ex->scene.covered);
        text_add(&ex->scene.covered, "\n");
    }
    port->cursor = port->top = 0;
    ex->scene.version++;
    focus_pane(ex, PANE_GLOSSARY);
}

void define_term(Explorer *ex, const char *words)
{
    Arena arena = {0};
    Glossary glossary = glossary_load(&arena);
    const Term *term = glossary_find(&glossary, words);
    if (term)
        notify(ex, STYLE_TEXT, "%s: %s.", term->heading, term->meaning);
    else
        notify(ex, STYLE_ERROR, "The glossary has no '%s'; `K` lists its terms.", words);
    arena_free(&arena);
}
