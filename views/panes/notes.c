/* The diagnostics that a batch command would print, newest first. */
#include "views/draw/marks.h"
#include "views/draw/pane.h"

static void fill(const View *view, Page *page)
{
    Text text = {0};
    FOR_EACH_REVERSE (note, view->notes->list) {
        text_clear(&text);
        diagnostic_format(&text, note);
        page_verbatim(page,
                      note->severity == SEVERITY_NOTE ? STYLE_TEXT : severity_style(note->severity),
                      text_string(&text));
    }
    text_free(&text);
}

const Pane notes_pane = {
    .title = "Messages", .extras = EXTRA_NOTES, .fill = fill, .when_empty = "There are none."};
