#include "lit/sed.h"

#include "lit/names.h"
#include "mir/read/syntax.h"

/* The literal text up to `delimiter`, which `at` moves past. NULL if it has one of `special`
 * unescaped, an escape with a meaning of its own, or a substitution of lit's. */
static const char *take_literal(Arena *arena, const char **at, char delimiter, const char *special)
{
    Text literal = {0};
    const char *next = *at;
    for (; *next && *next != delimiter; next++) {
        bool escapes =
            *next == '\\' && next[1] && (next[1] == delimiter || strchr(".[]*^$&/\\\"", next[1]));
        if (escapes || name_starts(next, "%%"))
            next++;
        else if (*next == '\\' || *next == '%' || strchr(special, *next))
            break;
        text_add_bytes(&literal, next, 1);
    }
    const char *taken = NULL;
    if (*next == delimiter) {
        taken = arena_string(arena, text_string(&literal), literal.count);
        *at = next + 1;
    }
    text_free(&literal);
    return taken;
}

static bool take_edit(Arena *arena, const char **at, SedEdit *edit)
{
    if (**at != 's' || !(*at)[1] || !strchr("/,#|!:@=", (*at)[1]))
        return false;
    char delimiter = (*at)[1];
    *at += 2;
    edit->from = take_literal(arena, at, delimiter, ".[*^$");
    if (!edit->from || !*edit->from)
        return false;
    edit->to = take_literal(arena, at, delimiter, "&");
    if (!edit->to)
        return false;
    edit->global = **at == 'g';
    *at = words_skip_blanks(*at + edit->global);
    return !**at || **at == ';';
}

static bool add_script(Arena *arena, const char *script, Sed *sed)
{
    for (script += strspn(script, "; "); *script; script += strspn(script, "; ")) {
        SedEdit edit;
        if (!take_edit(arena, &script, &edit))
            return false;
        vec_push_in(arena, sed->edits, edit);
    }
    return true;
}

bool sed_parse(Arena *arena, const Words *arguments, Sed *out)
{
    bool script_next = true;
    FOR_EACH (word, *arguments) {
        if (name_is(*word, "-e")) {
            script_next = true;
        } else if (**word == '-' && (*word)[1]) {
            return false;
        } else if (script_next) {
            if (!add_script(arena, *word, out))
                return false;
            script_next = false;
        } else {
            vec_push_in(arena, out->inputs, *word);
        }
    }
    return !script_next;
}

bool sed_apply(Text *out, const SedEdit *edit, const Source *text, size_t limit)
{
    Lines rest = source_lines(text);
    const char *copied = rest.start;
    for (const char *found; out->count <= limit && (found = lines_find(rest, edit->from));) {
        text_add_bytes(out, copied, (size_t)(found - copied));
        text_add(out, edit->to);
        copied = rest.start = found + strlen(edit->from);
        Lines skipped;
        if (!edit->global)
            lines_take(&rest, &skipped);
    }
    text_add_bytes(out, copied, (size_t)(rest.end - copied));
    return out->count <= limit;
}
