/* A lesson's text; state/options.h gives its form. */
#include "views/draw/pane.h"

static void flush(Page *page, Text *paragraph)
{
    const char *text = text_string(paragraph);
    if (strncmp(text, "# ", 2) == 0) {
        page_prose(page, STYLE_HEADING, "%s", text + 2);
    } else if (*text) {
        page_line(page);
        page_flow(page, STYLE_TEXT, strncmp(text, "- ", 2) == 0 ? 2 : 0, text);
    }
    text_clear(paragraph);
}

static void fill(const View *view, Page *page)
{
    Text paragraph = {0};
    for (const char *line = view->lesson; *line;) {
        line += strspn(line, " ");
        size_t length = strcspn(line, "\n");
        bool after_heading = strncmp(text_string(&paragraph), "# ", 2) == 0;
        if (!length || after_heading || strncmp(line, "- ", 2) == 0 || strncmp(line, "# ", 2) == 0)
            flush(page, &paragraph);
        if (!length && !after_heading)
            page_gap(page);
        text_format(&paragraph, "%s%.*s", paragraph.count ? " " : "", (int)length, line);
        line += length + (line[length] == '\n');
    }
    flush(page, &paragraph);
    text_free(&paragraph);
}

static void caption(const View *view, Text *out)
{
    const Viewport *state = &view->port;
    text_add(out, state->top + state->rect.height < state->count ? "↓ L reads on" : "L hides it");
}

const Pane lesson_pane = {
    .title = "Lesson", .extras = EXTRA_LESSON, .caption = caption, .fill = fill};
