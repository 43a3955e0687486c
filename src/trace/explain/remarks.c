/* Fills the sentences of wording.c with a remark's figures. */
#include "trace/explain/telling.h"

#include <ctype.h>

static void add_remark(const Telling *t, const Remark *remark);

/* `field` is what follows the figure's number, up to the closing brace. */
static void add_figure(const Telling *t, uint32_t value, const char *field)
{
    if (*field == '|') {
        const char *word = value == 1 ? field + 1 : strchr(field + 1, '|') + 1;
        text_add_bytes(t->out, word, strcspn(word, "|}"));
    } else if (*field == '.' || *field == 'w') {
        float real;
        memcpy(&real, &value, sizeof real);
        say(t, "%s", *field == 'w' ? weight_words(real).text : figure(real).text);
    } else if (value == UNKNOWN_NUMBER) {
        say(t, *field == '}' ? "an unknown number of" : "an unknown register");
    } else if (*field == '$') {
        say(t, "%s", reg_name(t->fn, value).text);
    } else if (*field == '%') {
        say(t, "%s", name_of(t, value).text);
    } else {
        say(t, "%u", value);
    }
}

static void add_list(const Telling *t, const Remarks *items)
{
    Items list = {0};
    Text text = {0};
    Telling inner = *t;
    inner.out = &text;
    FOR_EACH (item, *items) {
        text_clear(&text);
        add_remark(&inner, item);
        items_add(&list, "%s", text_string(&text));
    }
    items_write(&list, t->out, "", "");
    text_free(&text);
}

static void add_joined(const Telling *t, const Remarks *items, const char *separator)
{
    FOR_EACH (item, *items) {
        if (item != items->items)
            text_add_bytes(t->out, separator, strcspn(separator, "}"));
        add_remark(t, item);
    }
}

static bool is_field(const char *field, const char *name)
{
    return strncmp(field, name, strlen(name)) == 0;
}

static void add_field(const Telling *t, const Remark *remark, const char *field)
{
    if (isdigit((unsigned char)*field))
        add_figure(t, remark->figures[*field - '0'], field + 1);
    else if (is_field(field, "name}"))
        say(t, "%s", remark->name ? remark->name : "unknown");
    else if (is_field(field, "detail}"))
        say(t, "%s", remark->detail ? remark->detail : "unknown");
    else if (is_field(field, "list}"))
        add_list(t, &remark->items);
    else
        add_joined(t, &remark->items, field);
}

static void add_remark(const Telling *t, const Remark *remark)
{
    const char *rest = remark_wording(remark->kind);
    for (const char *open; (open = strchr(rest, '{')); rest = strchr(open, '}') + 1) {
        text_add_bytes(t->out, rest, (size_t)(open - rest));
        add_field(t, remark, open + 1);
    }
    text_add(t->out, rest);
}

static bool runs_on(const Remark *remark)
{
    return remark_wording(remark->kind)[0] == ' ';
}

void tell_remarks(const Telling *t, uint32_t most)
{
    uint32_t paragraphs = 0;
    FOR_NOTES (note, t, NOTE_REMARK) {
        if (!runs_on(note->remark)) {
            if (paragraphs == most)
                break;
            if (paragraphs++)
                say(t, "\n");
        }
        add_remark(t, note->remark);
    }
    if (paragraphs)
        say(t, "\n");
}

/* What llc does next is no reason for the shortage, so it is left out. */
void explain_shortage(Text *out, const Trace *trace, StepId step)
{
    Telling t = telling_of(out, trace, step);
    uint32_t start = out->count;
    FOR_NOTES (note, &t, NOTE_REMARK) {
        if (note->remark->kind == REMARK_LLC_GOES_ON ||
            note->remark->kind == REMARK_LLC_WIDENS_POOL)
            continue;
        if (out->count > start && !runs_on(note->remark))
            say(&t, " ");
        add_remark(&t, note->remark);
    }
}

void explain_assertion(Text *out, const Trace *trace, StepId step)
{
    Telling t = telling_of(out, trace, step);
    FOR_NOTES (note, &t, NOTE_REMARK)
        if (note->remark->kind >= REMARK_LOG_LEAVES_LATE &&
            note->remark->kind <= REMARK_LOG_TAKEN_BY_CODE)
            add_remark(&t, note->remark);
}
