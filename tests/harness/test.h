/* The test harness.
 *
 *     TEST(alloc_keeps_the_name)
 *     {
 *         Run run = REGSCOPE("alloc", "samples/evict.mir");
 *         CHECK_STATUS(run, 0);
 *         CHECK_CONTAINS(run.out, "name:");
 *     }
 *
 * Each test runs in a process of its own, from the top of the source tree, with a fresh HOME and a
 * UTF-8 locale. The first failed check ends it. What it prints is shown only if it fails. Strings
 * that the harness returns last until the test ends. */
#ifndef REGSCOPE_TESTS_HARNESS_TEST_H
#define REGSCOPE_TESTS_HARNESS_TEST_H

#include "base/text.h"

#include <stdbool.h>

typedef struct Test {
    const char *name, *file;
    int line;
    unsigned seconds;
    void (*body)(void);
} Test;

void test_register(const Test *test);

/* The time limit only catches hangs, so leave room for sanitizers on a busy machine. */
#define TEST_WITHIN(name, seconds)                                                                 \
    static void test_##name(void);                                                                 \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        static const Test test = {#name, __FILE__, __LINE__, (seconds), test_##name};              \
        test_register(&test);                                                                      \
    }                                                                                              \
    static void test_##name(void)
#define TEST(name) TEST_WITHIN(name, 120)

/* ---- Checks ---- */

_Noreturn void test_fail(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void test_skip(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Names the case that a loop is at, for the message of a later failure. */
void test_context(const char *format, ...) __attribute__((format(printf, 1, 2)));

void check_int(const char *file, int line, const char *what, long long got, long long expected);
void check_string(const char *file, int line, const char *what, const char *got,
                  const char *expected);
void check_part(const char *file, int line, const char *what, const char *text, const char *part,
                bool wanted);

#define FAIL(...) test_fail(__FILE__, __LINE__, __VA_ARGS__)
#define CHECK(condition) ((condition) ? (void)0 : FAIL("%s is false", #condition))
#define CHECK_INT(got, expected)                                                                   \
    check_int(__FILE__, __LINE__, #got, (long long)(got), (long long)(expected))
#define CHECK_STRING(got, expected) check_string(__FILE__, __LINE__, #got, (got), (expected))
#define CHECK_CONTAINS(text, part) check_part(__FILE__, __LINE__, #text, (text), (part), true)
#define CHECK_LACKS(text, part) check_part(__FILE__, __LINE__, #text, (text), (part), false)

/* ---- Strings and files ---- */

/* Released when the test ends. */
Arena *test_arena(void);
const char *test_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
unsigned count_occurrences(const char *text, const char *part);
/* Replaces every `old`. Fails the test if there is none. */
const char *test_replace(const char *text, const char *old, const char *fresh);
/* The next number of a sequence that depends only on the first `state`, which may be any seed. */
uint32_t test_random(uint64_t *state);

/* A path in the test's own folder, which is removed afterwards. */
const char *temp_path(const char *name);
/* Writes the file there, making its folders, and returns its path. */
const char *temp_file(const char *name, const char *text);
const char *temp_file_bytes(const char *name, const void *bytes, size_t size);
const char *read_file(const char *path);

typedef VEC(const char *) Paths;
/* The sorted matches of a shell pattern. Fails the test if there are none. */
Paths files_matching(const char *pattern);

/* A path under $REGSCOPE_SHARED, or else ../shared. Skips the test if that folder is absent. */
const char *shared_path(const char *relative);
/* Skips the test unless the program is on PATH. Returns its path. */
const char *require_tool(const char *name);
/* For a test that limits memory: AddressSanitizer reserves terabytes of addresses. */
void skip_under_sanitizer(void);

/* ---- Running programs ---- */

typedef struct {
    int status; /* 128 plus the signal, if one killed it */
    const char *out, *err;
} Run;

/* `argv` ends with NULL. `input` may be NULL. The built regscope is first on PATH. */
Run run_program(const char *input, const char *const *argv);
void check_status(const char *file, int line, Run run, int expected);

#define RUN_WITH_INPUT(input, ...) run_program((input), (const char *const[]){__VA_ARGS__, NULL})
#define RUN(...) RUN_WITH_INPUT(NULL, __VA_ARGS__)
#define REGSCOPE(...) RUN("regscope", __VA_ARGS__)
#define REGSCOPE_WITH_INPUT(input, ...) RUN_WITH_INPUT(input, "regscope", __VA_ARGS__)
#define SHELL(...) RUN("sh", "-c", test_format(__VA_ARGS__))
/* Shows the program's output if the status is another. */
#define CHECK_STATUS(run, expected) check_status(__FILE__, __LINE__, (run), (expected))

/* The standard output of a run that must succeed. */
static inline const char *output_of(Run run)
{
    CHECK_STATUS(run, 0);
    return run.out;
}

#endif
