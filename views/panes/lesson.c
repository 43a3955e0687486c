/* A lesson's text. Registers, blocks and steps in it become links. */
#include "views/draw/pane.h"

enum {
    LIST_INDENT = 2
};

static void write_prose(Page *page, const Passage *passage)
{
    Pen *pen = page_line(page);
    pen_skip(pen, LIST_INDENT * ((int)passage->depth - (*passage->marker != '\0')));
    if (*passage->marker)
        pen_format(pen, STYLE_TEXT, "%s ", passage->marker);
    page_flow(page, passage->kind == PASSAGE_HEADING ? STYLE_HEADING : STYLE_TEXT, pen->x,
              passage->text);
}

static void fill(const View *view, Page *page)
{
    const Passage *before = NULL;
    FOR_EACH (passage, view->lesson->passages) {
        if (before && before->kind != PASSAGE_HEADING && !(before->depth && *passage->marker))
            page_gap(page);
        if (passage->kind == PASSAGE_CODE)
            page_verbatim(page, STYLE_LABEL, passage->text);
        else
            write_prose(page, passage);
        before = passage;
    }
}

static void caption(const View *view, Text *out)
{
    const Viewport *state = &view->port;
    text_add(out, state->top + state->rect.height < state->count ? "↓ L reads on" : "L hides it");
}

const Pane lesson_pane = {
    .title = "Lesson", .extras = EXTRA_LESSON, .caption = caption, .fill = fill};
