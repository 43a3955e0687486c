#include "views/screen/symbols.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <limits.h>
#include <wchar.h>
#include <wctype.h>

enum {
    REPLACEMENT = 0xfffd
};

/* Of the characters with no width, only accents are safe: others reorder or hide text. */
static int safe_width(uint32_t code)
{
    locale_t outer = utf8_enter();
    int width = wcwidth((wchar_t)code);
    if (width == 0 && !iswctype(code, wctype("combining")))
        width = -1;
    uselocale(outer);
    return width;
}

Symbol symbol_read(const char *text, size_t length)
{
    unsigned char first = (unsigned char)*text;
    if (first == '\t')
        return (Symbol){' ', 1, 1};
    if (first < 0x80)
        return (Symbol){first >= ' ' && first != 0x7f ? first : REPLACEMENT, 1, 1};
    uint32_t code = 0;
    size_t bytes = utf8_read(text, length, &code);
    int width = bytes ? safe_width(code) : -1;
    return width < 0 ? (Symbol){REPLACEMENT, 1, MAX(bytes, 1)} : (Symbol){code, width, bytes};
}

void symbol_write(Text *out, uint32_t code)
{
    if (code < 0x80) {
        text_add_bytes(out, &(char){(char)code}, 1);
        return;
    }
    char bytes[MB_LEN_MAX];
    mbstate_t state = {0};
    locale_t outer = utf8_enter();
    size_t length = wcrtomb(bytes, (wchar_t)code, &state);
    uselocale(outer);
    if (length <= sizeof bytes)
        text_add_bytes(out, bytes, length);
}

uint32_t symbol_in_ascii(uint32_t code)
{
    static const struct {
        const wchar_t *symbols;
        char ascii;
    } stand_ins[] = {
        {L"│", '|'},  {L"─", '-'},   {L"┬┴┼├┤┌┐└┘", '+'}, {L"═", '='},   {L"■║╔╗╚╝╠╣╦╩╬╥", '#'},
        {L"░┊", ':'}, {L"·", '.'},   {L"…┄", '~'},        {L"●", '*'},   {L"○", 'o'},
        {L"×", 'x'},  {L"▸→»", '>'}, {L"←◂", '<'},        {L"▲↑", '^'},  {L"▼↓", 'v'},
        {L"▁", '_'},  {L"▂▃", '-'},  {L"▄▅", '='},        {L"▆▇█", '#'}, {L"↻", '@'},
        {L"≠", '!'},  {L"╰", '`'},
    };
    if (code < 0x80)
        return code;
    for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
        if (wcschr(stand_ins[i].symbols, (wchar_t)code))
            return (uint32_t)stand_ins[i].ascii;
    return '?';
}

int symbols_width(const char *text, size_t length)
{
    int width = 0;
    for (size_t at = 0; at < length;) {
        Symbol symbol = symbol_read(text + at, length - at);
        width += symbol.width;
        at += symbol.bytes;
    }
    return width;
}

int string_width(const char *text)
{
    return symbols_width(text, strlen(text));
}
