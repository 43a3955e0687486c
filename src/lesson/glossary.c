#include "lesson/glossary.h"

#include "base/embedded.h"
#include "base/memory.h"

#include <ctype.h>

static Term read_term(Arena *arena, const char *row)
{
    const char *names = row + strlen("| ");
    const char *bar = strstr(names, " | ");
    const char *meaning = bar + strlen(" | ");
    Term term = {.heading = arena_string(arena, names, (size_t)(bar - names)),
                 .meaning =
                     arena_string(arena, meaning, (size_t)(strstr(meaning, " |") - meaning))};
    for (const char *name = term.heading; *name; name += strspn(name, ", ")) {
        size_t length = strcspn(name, ",");
        vec_push_in(arena, term.names, arena_string(arena, name, length));
        name += length;
    }
    return term;
}

Glossary glossary_load(Arena *arena)
{
    Glossary glossary = {0};
    const char *row = strstr(embedded_find("docs/glossary.md")->text, "\n|---");
    while ((row = strstr(row + 1, "\n| ")))
        vec_push_in(arena, glossary, read_term(arena, row + 1));
    return glossary;
}

static bool is_word_part(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

/* In a name from the code, a last `N` is any number, and a last `*` the rest of a word. */
static size_t match_code(const char *name, const char *text)
{
    size_t length = strcspn(name, "`");
    bool wild = strchr("N*", name[length - 1]) && !isupper((unsigned char)name[length - 2]);
    size_t end = length - wild;
    if (strncmp(name, text, end) != 0)
        return 0;
    while (wild &&
           (name[length - 1] == '*' ? is_word_part(text[end]) : isdigit((unsigned char)text[end])))
        end++;
    return end >= length && !is_word_part(text[end]) ? end : 0;
}

static size_t match_words(const char *name, const char *text)
{
    static const char *const endings[] = {"", "s", "es", "d", "ed", "ing", "ting"};
    size_t length = strlen(name);
    if (strncasecmp(name, text, length) != 0)
        return 0;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t end = length + strlen(endings[i]);
        if (strncmp(text + length, endings[i], end - length) == 0 && !is_word_part(text[end]))
            return end;
    }
    return 0;
}

/* How much of the text's start the name spells; 0 if none. */
static size_t match(const char *name, const char *text)
{
    return *name == '`' ? match_code(name + 1, text) : match_words(name, text);
}

bool term_occurs(const Term *term, const char *text)
{
    for (const char *at = text; *at; at++)
        if (*at != ' ' && (at == text || !is_word_part(at[-1])))
            FOR_EACH (name, term->names)
                if (match(*name, at))
                    return true;
    return false;
}

/* The longest name is the most particular: `SI_SPILL_*` rather than `SI_*`. */
const Term *glossary_find(const Glossary *glossary, const char *words)
{
    const Term *found = NULL;
    size_t longest = 0;
    FOR_EACH (term, *glossary) {
        FOR_EACH (name, term->names) {
            if (*words && match(*name, words) == strlen(words) && strlen(*name) > longest) {
                found = term;
                longest = strlen(*name);
            }
        }
    }
    return found;
}
