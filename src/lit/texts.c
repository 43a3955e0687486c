#include "lit/texts.h"

#include "base/memory.h"
#include "lit/names.h"
#include "mir/read/syntax.h"

enum {
    SMALLEST_BUDGET = 1 << 20,
    LARGEST_BUDGET = 1 << 28
};

static const LitText too_much = {.problem = "the file's RUN lines make too much text"};

static const char *find_triple(Arena *arena, const Source *source)
{
    Lines rest = source_lines(source);
    for (Lines line; lines_take(&rest, &line);) {
        const char *open = lines_find(line, "\"");
        if (!open || !line_starts(line_trimmed(line), "target triple"))
            continue;
        line.start = open + 1;
        const char *triple = arena_string(arena, line.start, MIN(line.end - line.start, 80));
        size_t length = strspn(triple, "abcdefghijklmnopqrstuvwxyz0123456789._-");
        return length ? arena_string(arena, triple, length) : NULL;
    }
    return NULL;
}

Texts texts_new(Arena *arena, const Source *file)
{
    LitText *whole = ARENA_NEW(arena, LitText);
    *whole = (LitText){.source = *file, .triple = find_triple(arena, file)};
    /* Enough for each line to read the file and make a copy. */
    uint64_t budget = SMALLEST_BUDGET + (uint64_t)file->size * 2 * LIT_MOST_RUN_LINES;
    return (Texts){.arena = arena, .whole = whole, .budget = MIN(budget, LARGEST_BUDGET)};
}

/* The result of a step if no work is needed or allowed. Otherwise NULL, and reading is paid for. */
static const LitText *settled(Texts *texts, const LitText *parent, const char *step)
{
    if (parent->problem)
        return parent;
    FOR_EACH (text, texts->made)
        if ((*text)->parent == parent && name_is((*text)->step, step))
            return *text;
    if (texts->made.count == LIT_MOST_RUN_LINES || parent->source.size > texts->budget)
        return &too_much;
    texts->budget -= parent->source.size;
    return NULL;
}

/* Frees `bytes`. */
static LitText *add_text(Texts *texts, const LitText *parent, const char *step, Text *bytes)
{
    Arena *arena = texts->arena;
    LitText *text = ARENA_NEW(arena, LitText);
    *text = (LitText){.parent = parent, .step = step};
    text->source = (Source){parent->source.name,
                            arena_string(arena, text_string(bytes), bytes->count), bytes->count};
    text->triple = find_triple(arena, &text->source);
    texts->budget -= MIN(texts->budget, bytes->count);
    vec_push_in(arena, texts->made, text);
    text_free(bytes);
    return text;
}

/* If the line is one character or `//`, and then `--- `, moves it to the name that follows. */
static bool take_separator(Lines *line)
{
    if (line->start == line->end)
        return false;
    line->start += line_starts(*line, "//") ? 2 : 1;
    if (!line_starts(*line, "--- "))
        return false;
    line->start += strlen("--- ");
    *line = line_trimmed(*line);
    while (line->end > line->start && strchr(" \t\r", line->end[-1]))
        line->end--;
    return true;
}

static bool copy_part(Text *out, const Source *source, const char *name)
{
    Lines rest = source_lines(source);
    Lines line;
    size_t length = strlen(name);
    do {
        if (!lines_take(&rest, &line))
            return false;
        text_add(out, "\n");
    } while (!take_separator(&line) || (size_t)(line.end - line.start) != length ||
             !line_starts(line, name));
    const char *start = rest.start;
    const char *end = start;
    while (lines_take(&rest, &line) && !take_separator(&line))
        end = rest.start;
    text_add_bytes(out, start, (size_t)(end - start));
    return true;
}

const LitText *texts_part(Texts *texts, const LitText *parent, const char *name)
{
    const LitText *known = settled(texts, parent, name);
    if (known)
        return known;
    Text bytes = {0};
    bool found = copy_part(&bytes, &parent->source, name);
    LitText *part = add_text(texts, parent, name, &bytes);
    text_add_printable(&bytes, name, strlen(name));
    part->source.name =
        arena_format(texts->arena, "%s(%s)", parent->source.name, text_string(&bytes));
    text_free(&bytes);
    if (!found)
        part->problem = arena_format(texts->arena, "the file has no part %.80s", name);
    return part;
}

const LitText *texts_edit(Texts *texts, const LitText *parent, const SedEdit *edit)
{
    /* No word of a RUN line has a newline, so this is unlike any other edit or part. */
    const char *step = arena_format(texts->arena, "%s\n%s\n%d", edit->from, edit->to, edit->global);
    const LitText *known = settled(texts, parent, step);
    if (known)
        return known;
    if (!lines_find(source_lines(&parent->source), edit->from))
        return parent;
    Text bytes = {0};
    if (sed_apply(&bytes, edit, &parent->source, texts->budget))
        return add_text(texts, parent, step, &bytes);
    text_free(&bytes);
    texts->budget = 0;
    return &too_much;
}
