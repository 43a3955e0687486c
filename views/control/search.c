#include "views/control/search.h"

#include "views/draw/pane.h"
#include "views/screen/symbols.h"

#include <ctype.h>

/* Case matters only if the pattern has a capital. */
static const char *find(const char *text, const char *pattern)
{
    for (const char *at = pattern; *at; at++)
        if (isupper((unsigned char)*at))
            return strstr(text, pattern);
    return strcasestr(text, pattern);
}

/* `%1` is a register, and does not match the start of `%12`. */
static const char *find_whole(const char *text, const char *pattern)
{
    size_t length = strlen(pattern);
    bool numbered = isdigit((unsigned char)pattern[length - 1]) &&
                    (*pattern == '%' || strncmp(pattern, "bb.", 3) == 0);
    const char *match = find(text, pattern);
    while (match && numbered && isdigit((unsigned char)match[length]))
        match = find(match + 1, pattern);
    return match;
}

void search_from(Explorer *ex, int row, int direction)
{
    if (!ex->search.count) {
        notify(ex, STYLE_TEXT, "There is nothing to search for; / starts a search.");
        return;
    }
    int count = ex->panes[ex->focus].count;
    Text text = {0};
    int tried = 0;
    for (; tried < count; tried++, row += direction) {
        text_clear(&text);
        pane_row_text(ex, ex->focus, (row + count) % count, &text);
        if (find_whole(text_string(&text), text_string(&ex->search)))
            break;
    }
    text_free(&text);
    if (tried == count) {
        notify(ex, STYLE_ERROR, "'%s' is not in this pane.", text_string(&ex->search));
        return;
    }
    pane_move_to(ex, ex->focus, (row + count) % count);
    if (row < 0 || row >= count)
        notify(ex, STYLE_TEXT, "The search wrapped round.");
}

void search_mark(const Explorer *ex, const Pen *pen)
{
    if (!ex->search.count)
        return;
    const char *pattern = text_string(&ex->search);
    Text line = {0};
    grid_read(pen->grid, pen->y, pen->start, pen->end, &line);
    const char *text = text_string(&line);
    for (const char *at = find_whole(text, pattern); at;
         at = find_whole(at + ex->search.count, pattern)) {
        int x = pen->start + symbols_width(text, (size_t)(at - text));
        for (int end = x + string_width(pattern); x < end && x < pen->end; x++)
            grid_cell(pen->grid, x, pen->y)->style = STYLE_MATCH;
    }
    text_free(&line);
}
