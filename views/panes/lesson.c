/* A lesson's text. Registers, blocks and steps in it become links. */
#include "base/memory.h"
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

/* The rows at which passages start, other than those right below a heading. */
static Numbers *starts_of(const View *view)
{
    return view->memory;
}

static void forget(void *memory)
{
    vec_free(*(Numbers *)memory);
}

static void fill(const View *view, Page *page)
{
    starts_of(view)->count = 0;
    const Passage *before = NULL;
    FOR_EACH (passage, view->lesson->passages) {
        if (before && before->kind != PASSAGE_HEADING && !(before->depth && *passage->marker))
            page_gap(page);
        if (before && before->kind != PASSAGE_HEADING)
            vec_push(*starts_of(view), (uint32_t)page->grid->height);
        if (passage->kind == PASSAGE_CODE)
            page_verbatim(page, STYLE_LABEL, passage->text);
        else
            write_prose(page, passage);
        before = passage;
    }
}

/* A page starts with the first passage that was not shown whole, unless that fills a page. */
static int page_after(const View *view, int top)
{
    int end = top + view->port.rect.height;
    int next = MAX(end - 1, top + 1);
    FOR_EACH (start, *starts_of(view))
        if ((int)*start > top && (int)*start <= end)
            next = (int)*start;
    return next;
}

static int turn(const View *view, int direction)
{
    if (direction > 0)
        return page_after(view, view->port.top);
    int top = 0;
    while (page_after(view, top) < view->port.top)
        top = page_after(view, top);
    return top;
}

static void caption(const View *view, Text *out)
{
    const Viewport *state = &view->port;
    text_add(out, state->top ? "↑ H back  " : "");
    text_add(out, state->top + state->rect.height < state->count ? "↓ L reads on" : "L hides it");
}

const Pane lesson_pane = {
    .title = "Lesson",
    .extras = EXTRA_LESSON,
    .memory_size = sizeof(Numbers),
    .forget = forget,
    .caption = caption,
    .fill = fill,
    .turn = turn,
};
