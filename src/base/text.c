#include "base/text.h"

#include "base/utf8.h"

#include <stdbool.h>
#include <stdio.h>

enum {
    FIRST_AFTER_CONTROLS = 0xA0,
    LAST_OF_UNICODE = 0x10FFFF
};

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

/* Unicode's embeddings, overrides and isolates, which would turn the rest of a line around. */
static bool reorders_text(uint32_t code)
{
    return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/* The length of the printable character at `at`, or 0. */
static size_t printable_length(const char *at, size_t left)
{
    uint32_t code = (unsigned char)*at;
    if (code < 0x80)
        return code >= ' ' && code != 0x7F;
    size_t length = utf8_read(at, left, &code);
    return code >= FIRST_AFTER_CONTROLS && code <= LAST_OF_UNICODE && !reorders_text(code) ? length
                                                                                           : 0;
}

void text_add_printable(Text *text, const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        size_t step = printable_length(bytes + at, length - at);
        if (step)
            text_add_bytes(text, bytes + at, step);
        else
            text_add(text, bytes[at] == '\t' ? " " : "?");
        at += step ? step : 1;
    }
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

void text_replace(Text *text, const char *from, const char *to)
{
    if (!text->count || !memchr(text->items, from[0], text->count))
        return;
    char *out = text->items;
    const char *rest = text->items;
    const char *end = rest + text->count;
    for (const char *found; (found = memmem(rest, (size_t)(end - rest), from, strlen(from)));) {
        memmove(out, rest, (size_t)(found - rest));
        out = mempcpy(out + (found - rest), to, strlen(to));
        rest = found + strlen(from);
    }
    memmove(out, rest, (size_t)(end - rest) + 1);
    text->count = (uint32_t)(out - text->items + (end - rest));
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
