#include "views/screen/symbols.h"

#include "base/memory.h"

#include <limits.h>
#include <locale.h>
#include <wchar.h>
#include <wctype.h>

enum {
    REPLACEMENT = 0xfffd
};

/* Returns the locale to go back to. */
static locale_t enter_utf8(void)
{
    static locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return uselocale(utf8);
}

static Symbol read_multibyte(const char *text, size_t length)
{
    mbstate_t state = {0};
    wchar_t code = 0;
    size_t bytes = mbrtowc(&code, text, length, &state);
    if (bytes > length)
        return (Symbol){REPLACEMENT, 1, 1};
    /* Of the characters with no width, only accents are safe: others reorder or hide text. */
    int width = wcwidth(code);
    if (width > 0 || (width == 0 && iswctype((wint_t)code, wctype("combining"))))
        return (Symbol){(uint32_t)code, width, bytes};
    return (Symbol){REPLACEMENT, 1, bytes};
}

Symbol symbol_read(const char *text, size_t length)
{
    unsigned char first = (unsigned char)*text;
    if (first == '\t')
        return (Symbol){' ', 1, 1};
    if (first < 0x80)
        return (Symbol){first >= ' ' && first != 0x7f ? first : REPLACEMENT, 1, 1};
    locale_t outer = enter_utf8();
    Symbol symbol = read_multibyte(text, length);
    uselocale(outer);
    return symbol;
}

void symbol_write(Text *out, uint32_t code)
{
    if (code < 0x80) {
        text_add_bytes(out, &(char){(char)code}, 1);
        return;
    }
    char bytes[MB_LEN_MAX];
    mbstate_t state = {0};
    locale_t outer = enter_utf8();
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
        {L"│", '|'}, {L"─", '-'},  {L"┬┴┼├┤", '+'}, {L"═", '='}, {L"■", '#'}, {L"░┊", ':'},
        {L"·", '.'}, {L"…┄", '~'}, {L"●", '*'},     {L"○", 'o'}, {L"×", 'x'}, {L"▸→»", '>'},
        {L"←", '<'}, {L"▲↑", '^'}, {L"▼↓", 'v'},    {L"↻", '@'}, {L"≠", '!'}, {L"╰", '`'},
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
