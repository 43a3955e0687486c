#include "tests/harness/test.h"

#include "base/words.h"

static const char *split(const char *text)
{
    Words words = {0};
    const char *shown = "";
    if (!words_split(test_arena(), text, &words))
        return "unclosed";
    FOR_EACH (word, words)
        shown = test_format("%s[%s]", shown, *word);
    return shown;
}

TEST(words_split_at_blanks)
{
    CHECK_STRING(split(""), "");
    CHECK_STRING(split(" clang\t-c\n a.hip "), "[clang][-c][a.hip]");
    CHECK_STRING(split("a \\\n b c\\\nd"), "[a][b][cd]");
}

TEST(words_follow_quotes_and_backslashes)
{
    CHECK_STRING(split("'a b'\"c d\"e '' \"\""), "[a bc de][][]");
    CHECK_STRING(split("a\\ b \\'c d\\"), "[a b]['c][d\\]");
    CHECK_STRING(split("'\\n\\' \"\\n \\\" \\\\ \\$\""), "[\\n\\][\\n \" \\ $]");
    CHECK_STRING(split("a 'b"), "unclosed");
    CHECK_STRING(split("\"b\\\""), "unclosed");
}

TEST(words_expand_nothing)
{
    CHECK_STRING(split("$HOME ~ *.c `a` a|b;c #d"), "[$HOME][~][*.c][`a`][a|b;c][#d]");
}
