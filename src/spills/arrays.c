#include "spills/arrays.h"

#include <ctype.h>

enum {
    FARTHEST_DECLARATION = 500 /* lines */
};

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static Lines without_comment(Lines line)
{
    const char *comment = lines_find(line, "//");
    line.end = comment ? comment : line.end;
    return line;
}

/* Just past the indexes that start at `at`, and the blanks after them. */
static const char *skip_indexes(const char *at, const char *end)
{
    for (int depth = 0; at < end && (depth || *at == '[' || *at == ' '); at++)
        depth += (*at == '[') - (*at == ']');
    return at;
}

static bool starts_assignment(const char *at, const char *end)
{
    at += at < end && strchr("+-*/|&^", *at) != NULL;
    return at < end && at[0] == '=' && (at + 1 == end || at[1] != '=');
}

/* The name in `name[i][j] += ...`, unless the line assigns to several. */
static ArrayName assigned_name(Lines line)
{
    ArrayName found = {0};
    for (const char *at = line.start; at < line.end; at++) {
        const char *start = at;
        while (at < line.end && is_word_character(*at))
            at++;
        bool is_member = start > line.start && strchr(".>", start[-1]);
        if (at == start || at == line.end || *at != '[' || is_member ||
            !starts_assignment(skip_indexes(at, line.end), line.end))
            continue;
        if (found.name)
            return (ArrayName){0};
        found = (ArrayName){start, (size_t)(at - start), 0};
    }
    return found;
}

/* Whether the line starts with a type and a name, as in `float x` or `vec<T, 4> x`. */
static bool is_declaration(Lines line)
{
    line = line_trimmed(line);
    const char *at = line.start;
    for (int depth = 0; at < line.end && (depth || is_word_character(*at) || strchr(":<", *at));
         at++)
        depth += (*at == '<') - (*at == '>');
    return at > line.start && at + 1 < line.end && *at == ' ' && is_word_character(at[1]) &&
           !line_starts(line, "return ") && !line_starts(line, "else ");
}

typedef enum {
    MENTION_NONE,
    MENTION_ARRAY,   /* declares it as a private array */
    MENTION_POINTER, /* declares it as something else */
} Mention;

static Mention find_declaration(Lines line, ArrayName name)
{
    int depth = 0;
    char before = 0; /* the last character that is not a blank */
    for (const char *at = line.start; at + name.length < line.end; at++) {
        char after = at[name.length];
        if (memcmp(at, name.name, name.length) == 0 && !is_word_character(after) &&
            (at == line.start || !is_word_character(at[-1]))) {
            bool follows_type = is_word_character(before) || before == '>';
            if (after != '[' && (follows_type || before == '*' || before == '&'))
                return MENTION_POINTER;
            if (after == '[' && !depth && (follows_type || before == ',') && is_declaration(line))
                return lines_find(line, "__shared__") || lines_find(line, "local ")
                           ? MENTION_POINTER
                           : MENTION_ARRAY;
        }
        depth +=
            (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
        before = isspace((unsigned char)*at) ? before : *at;
    }
    return MENTION_NONE;
}

ArrayName array_assigned_at(const Lines *lines, uint32_t line)
{
    ArrayName name = assigned_name(without_comment(lines[line - 1]));
    for (uint32_t at = line; name.name && at && line - at < FARTHEST_DECLARATION; at--) {
        Mention mention = find_declaration(without_comment(lines[at - 1]), name);
        if (mention == MENTION_ARRAY)
            return (ArrayName){name.name, name.length, at};
        if (mention == MENTION_POINTER || line_starts(lines[at - 1], "}"))
            break;
    }
    return (ArrayName){0};
}
