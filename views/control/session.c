#include "views/control/session.h"

void notify(Explorer *ex, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_clear(&ex->desk.message);
    text_vformat(&ex->desk.message, format, arguments);
    va_end(arguments);
    ex->desk.message_style = style;
    ex->desk.message_is_verbatim = false;
}

/* Opening a function again repeats its messages, which then move to the end. */
static void keep_note(Diag *notes, Diagnostic note)
{
    for (uint32_t i = notes->list.count; i-- > 0;)
        if (notes->list.items[i].line == note.line &&
            strcmp(notes->list.items[i].message, note.message) == 0)
            vec_remove(notes->list, i, 1);
    diag_add(notes, &note);
}

void notify_diagnostics(Explorer *ex, Diag *diag)
{
    FOR_EACH_REVERSE (note, diag->list) {
        if (note->severity == SEVERITY_ERROR && note->file && note->line)
            notify(ex, STYLE_ERROR, "%s:%u: %s", note->file, note->line, note->message);
        else if (note->severity == SEVERITY_ERROR)
            notify(ex, STYLE_ERROR, "%s", note->message);
        keep_note(&ex->scene.notes, *note);
    }
    diag_free(diag);
    *diag = (Diag){0};
    ex->scene.version++;
}
