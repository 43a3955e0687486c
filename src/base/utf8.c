#include "base/utf8.h"

#include <pthread.h>
#include <wchar.h>

static locale_t utf8;

/* Older C libraries lack the first. With neither, the thread keeps the locale that it has. */
static void open_locale(void)
{
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
}

locale_t utf8_enter(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_locale);
    return uselocale(utf8);
}

size_t utf8_read(const char *bytes, size_t length, uint32_t *code)
{
    mbstate_t state = {0};
    wchar_t wide = 0;
    locale_t outer = utf8_enter();
    size_t taken = mbrtowc(&wide, bytes, length, &state);
    uselocale(outer);
    *code = (uint32_t)wide;
    return taken <= length ? taken : 0;
}
