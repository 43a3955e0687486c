#include "trace/items.h"

enum {
    USUAL_LIMIT = 12
};

static uint32_t limit_of(const Items *list)
{
    return list->limit ? list->limit : USUAL_LIMIT;
}

/* The last item is kept apart, since only the end shows whether a comma or `and` precedes it. */
static void retire_last(Items *list)
{
    if (list->earlier.count)
        text_add(&list->earlier, ", ");
    text_add(&list->earlier, text_string(&list->last));
    text_clear(&list->last);
}

void items_add(Items *list, const char *format, ...)
{
    if (list->count++ >= limit_of(list))
        return;
    retire_last(list);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&list->last, format, arguments);
    va_end(arguments);
}

void items_write(Items *list, Text *out, const char *before, const char *after)
{
    if (list->count > limit_of(list)) {
        retire_last(list);
        text_format(&list->last, "%u more", list->count - limit_of(list));
    }
    if (list->count)
        text_format(out, "%s%s%s%s%s", before, text_string(&list->earlier),
                    list->count > 1 ? " and " : "", text_string(&list->last), after);
    text_free(&list->earlier);
    text_free(&list->last);
    list->count = 0;
}
