#include "base/memory.h"
#include "tests/harness/test.h"

#include <locale.h>

static void check_printable(const char *bytes, const char *expected)
{
    Text text = {0};
    text_add_printable(&text, bytes, strlen(bytes));
    CHECK_STRING(text_string(&text), expected);
    text_free(&text);
}

TEST(printable_text_is_utf8_in_any_locale)
{
    static const char *const locales[] = {"C", "C.UTF-8"};
    static const char *const cases[][2] = {
        {"é → 😀", "é → 😀"},           {"a\tb\x1B\x7F", "a b??"},
        {"\xC2\x9B", "??"},           /* a control character */
        {"\xC0\xAF", "??"},           /* longer than it need be */
        {"\xED\xA0\x80", "???"},      /* a surrogate */
        {"\xF4\x90\x80\x80", "????"}, /* beyond Unicode */
        {"\xE9t\xE2\x86", "?t??"},    /* Latin-1, then a character cut short */
    };
    for (size_t locale = 0; locale < COUNT_OF(locales); locale++) {
        CHECK(setlocale(LC_ALL, locales[locale]));
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            test_context("case %zu in locale %s", i, locales[locale]);
            check_printable(cases[i][0], cases[i][1]);
        }
        CHECK(uselocale((locale_t)0) == LC_GLOBAL_LOCALE);
    }
}
