#include "base/text.h"

#include <stdio.h>

void text_add_bytes(Text *text, const char *bytes, size_t length)
{
    if (!length)
        return;
    vec_reserve(*text, text->count + length + 1);
    memcpy(text->items + text->count, bytes, length);
    text->count += (uint32_t)length;
    text->items[text->count] = '\0';
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_vformat(Text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    vec_reserve(*text, (size_t)text->count + 1);
    size_t room = text->capacity - text->count;
    int length = vsnprintf(text->items + text->count, room, format, arguments);
    if (length > 0 && (size_t)length >= room) {
        vec_reserve(*text, text->count + (size_t)length + 1);
        vsnprintf(text->items + text->count, (size_t)length + 1, format, again);
    }
    va_end(again);
    if (length > 0)
        text->count += (uint32_t)length;
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text)
{
    return text->count ? text->items : "";
}

void text_clear(Text *text)
{
    text->count = 0;
}

void text_free(Text *text)
{
    vec_free(*text);
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
