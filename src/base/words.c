#include "base/words.h"

#include "base/text.h"

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

static bool is_blank(char c)
{
    return is_one_of(c, " \t\r\n");
}

/* `at` is at a backslash that has something after it. An escaped newline only joins two lines. */
static const char *take_escape(Text *word, const char *at)
{
    if (at[1] != '\n')
        text_add_bytes(word, at + 1, 1);
    return at + 2;
}

/* Returns what follows the closing quote, or NULL. */
static const char *take_quoted(Text *word, const char *at)
{
    char quote = *at++;
    while (*at && *at != quote) {
        if (quote == '"' && *at == '\\' && is_one_of(at[1], "$`\"\\\n"))
            at = take_escape(word, at);
        else
            text_add_bytes(word, at++, 1);
    }
    return *at ? at + 1 : NULL;
}

const char *words_take(Arena *arena, const char **at, const char *stops)
{
    Text word = {0};
    const char *next = *at;
    while (next && *next && !is_blank(*next) && !is_one_of(*next, stops)) {
        if (*next == '\'' || *next == '"')
            next = take_quoted(&word, next);
        else if (*next == '\\' && next[1])
            next = take_escape(&word, next);
        else
            text_add_bytes(&word, next++, 1);
    }
    const char *taken = next ? arena_string(arena, text_string(&word), word.count) : NULL;
    if (next)
        *at = next;
    text_free(&word);
    return taken;
}

const char *words_skip_blanks(const char *text)
{
    while (is_blank(*text) || (text[0] == '\\' && text[1] == '\n'))
        text++;
    return text;
}

bool words_split(Arena *arena, const char *text, Words *out)
{
    for (text = words_skip_blanks(text); *text; text = words_skip_blanks(text)) {
        const char *word = words_take(arena, &text, "");
        if (!word)
            return false;
        vec_push_in(arena, *out, word);
    }
    return true;
}

void words_add_quoted(Text *out, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@";
    if (*word && !word[strspn(word, plain)]) {
        text_add(out, word);
        return;
    }
    text_add(out, "'");
    for (; *word; word++)
        text_add_bytes(out, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    text_add(out, "'");
}
