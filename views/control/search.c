#include "views/control/search.h"

#include "views/control/cursor.h"
#include "views/frame/matches.h"
#include "views/frame/viewport.h"

void search_from(Explorer *ex, int row, int direction)
{
    if (!ex->desk.search.count) {
        notify(ex, STYLE_TEXT, "There is nothing to search for; / starts a search.");
        return;
    }
    int count = ex->display.panes[ex->desk.focus].port.count;
    Text text = {0};
    int tried = 0;
    for (; tried < count; tried++, row += direction) {
        text_clear(&text);
        pane_row_text(&ex->display, ex->desk.focus, (row + count) % count, &text);
        if (match_find(text_string(&text), text_string(&ex->desk.search)))
            break;
    }
    text_free(&text);
    if (tried == count) {
        notify(ex, STYLE_ERROR, "'%s' is not in this pane.", text_string(&ex->desk.search));
        return;
    }
    pane_move_to(ex, ex->desk.focus, (row + count) % count);
    if (row < 0 || row >= count)
        notify(ex, STYLE_TEXT, "The search wrapped round.");
}
