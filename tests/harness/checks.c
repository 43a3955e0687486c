#include "tests/harness/internal.h"
#include "tests/harness/test.h"

#include <stdio.h>
#include <unistd.h>

enum {
    SHOWN_BYTES = 12000 /* of a long text in a failure's message: more than a large screen */
};

static Text context;

Arena *test_arena(void)
{
    static Arena arena;
    return &arena;
}

const char *test_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *string = arena_vformat(test_arena(), format, arguments);
    va_end(arguments);
    return string;
}

void test_context(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_clear(&context);
    text_vformat(&context, format, arguments);
    va_end(arguments);
}

/* Skips the leak check: a test that ends early has not freed its objects. */
static _Noreturn void end_early(int status)
{
    putchar('\n');
    fflush(stdout);
    _exit(status);
}

void test_fail(const char *file, int line, const char *format, ...)
{
    printf("%s:%d: ", file, line);
    if (context.count)
        printf("[%s] ", text_string(&context));
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    end_early(EXIT_FAILURE);
}

void test_skip(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    end_early(STATUS_SKIPPED);
}

void check_int(const char *file, int line, const char *what, long long got, long long expected)
{
    if (got != expected)
        test_fail(file, line, "%s is %lld, not %lld", what, got, expected);
}

void check_string(const char *file, int line, const char *what, const char *got,
                  const char *expected)
{
    if (!got)
        test_fail(file, line, "%s is NULL", what);
    if (strcmp(got, expected) == 0)
        return;
    size_t start = 0;
    unsigned number = 1;
    for (size_t i = 0; got[i] == expected[i]; i++) {
        if (got[i] == '\n') {
            start = i + 1;
            number++;
        }
    }
    test_fail(file, line, "%s differs at line %u\n     got: %.*s\nexpected: %.*s\nin full:\n%.*s",
              what, number, (int)strcspn(got + start, "\n"), got + start,
              (int)strcspn(expected + start, "\n"), expected + start, SHOWN_BYTES, got);
}

void check_part(const char *file, int line, const char *what, const char *text, const char *part,
                bool wanted)
{
    if (!text)
        test_fail(file, line, "%s is NULL", what);
    if ((strstr(text, part) != NULL) != wanted)
        test_fail(file, line, "%s %s \"%s\":\n%.*s", what, wanted ? "lacks" : "contains", part,
                  SHOWN_BYTES, text);
}

void check_status(const char *file, int line, Run run, int expected)
{
    if (run.status != expected)
        test_fail(file, line, "exit status %d, not %d\nstdout:\n%.*s\nstderr:\n%.*s", run.status,
                  expected, SHOWN_BYTES, run.out, SHOWN_BYTES, run.err);
}

unsigned count_occurrences(const char *text, const char *part)
{
    unsigned count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + strlen(part), part))
        count++;
    return count;
}

const char *test_replace(const char *text, const char *old, const char *fresh)
{
    CHECK_CONTAINS(text, old);
    Text result = {0};
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old))
        text_format(&result, "%.*s%s", (int)(at - text), text, fresh);
    const char *string = test_format("%s%s", text_string(&result), text);
    text_free(&result);
    return string;
}

/* A linear congruential generator with Knuth's constants; only the high bits are good. */
uint32_t test_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}
