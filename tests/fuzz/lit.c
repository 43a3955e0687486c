#include "tests/fuzz/fuzz.h"

#include "lit/lit.h"

static void require(bool condition)
{
    if (!condition)
        abort();
}

/* Whatever the file says, a tool gets only flags, and none of them names a path or an output. */
static void check_flags(const Words *flags)
{
    FOR_EACH (flag, *flags) {
        const char *word = *flag;
        require(word[0] == '-' && word[1] && word[1] != '-' && !strpbrk(word, "/@%\n"));
        size_t length = strcspn(word, "=");
        require(strncmp(word, "-load", length + 1) != 0 && strncmp(word, "-load=", 6) != 0);
        require(length != 2 || word[1] != 'o');
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Source source = fuzz_source(&arena, data, size);
    Words words = {0};
    words_split(&arena, source.text, &words);
    LitRuns runs = lit_read(&arena, &source);
    FOR_EACH (run, runs) {
        require(run->line > 0);
        require(run->left_out ? !run->text.text : !run->text.text[run->text.size]);
        check_flags(&run->llc_flags);
        FOR_EACH (stage, run->opt_stages)
            check_flags(stage);
    }
    arena_free(&arena);
    return 0;
}
