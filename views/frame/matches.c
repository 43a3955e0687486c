#include "views/frame/matches.h"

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
const char *match_find(const char *text, const char *pattern)
{
    size_t length = strlen(pattern);
    bool numbered = isdigit((unsigned char)pattern[length - 1]) &&
                    (*pattern == '%' || strncmp(pattern, "bb.", 3) == 0);
    const char *match = find(text, pattern);
    while (match && numbered && isdigit((unsigned char)match[length]))
        match = find(match + 1, pattern);
    return match;
}

void matches_mark(const Pen *pen, const char *pattern)
{
    if (!*pattern)
        return;
    Text line = {0};
    grid_read(pen->grid, pen->y, pen->start, pen->end, &line);
    const char *text = text_string(&line);
    for (const char *at = match_find(text, pattern); at;
         at = match_find(at + strlen(pattern), pattern)) {
        int x = pen->start + symbols_width(text, (size_t)(at - text));
        for (int end = x + string_width(pattern); x < end && x < pen->end; x++)
            grid_cell(pen->grid, x, pen->y)->style = STYLE_MATCH;
    }
    text_free(&line);
}
