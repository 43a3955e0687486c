#include "views/control/prompt.h"

#include "views/control/commands.h"
#include "views/control/cursor.h"
#include "views/control/history.h"
#include "views/control/search.h"
#include "views/frame/viewport.h"
#include "views/screen/symbols.h"

static void replace_text(Text *text, const char *string)
{
    text_clear(text);
    text_add(text, string);
}

/* While the user types a command, its choices stand above the prompt. */
static void offer_choices(Explorer *ex, bool complete)
{
    Text line = {0};
    Text choices = {0};
    text_add(&line, text_string(&ex->desk.prompt.text));
    complete_command_line(ex, &line, &choices);
    if (complete)
        replace_text(&ex->desk.prompt.text, text_string(&line));
    notify(ex, STYLE_DIM, "%s%s",
           ex->desk.prompt.text.count ? "" : "40 bb.2 %7 v3 %stack.0 112r, or: ",
           text_string(&choices));
    text_free(&choices);
    text_free(&line);
}

void prompt_open(Explorer *ex, const char *line)
{
    ex->desk.prompt.kind = line[0];
    ex->desk.prompt.origin = ex->display.panes[ex->desk.focus].port.cursor;
    replace_text(&ex->desk.prompt.text, line + 1);
    if (ex->desk.prompt.kind == ':')
        offer_choices(ex, false);
}

static void cut_to(Text *text, uint32_t length)
{
    text->count = length;
    if (text->items)
        text->items[length] = '\0';
}

static void erase_symbol(Text *text)
{
    uint32_t length = 0;
    for (uint32_t at = 0; at < text->count;) {
        length = at;
        at += (uint32_t)symbol_read(text->items + at, text->count - at).bytes;
    }
    cut_to(text, length);
}

static void erase_word(Text *text)
{
    uint32_t length = text->count;
    while (length && text->items[length - 1] == ' ')
        length--;
    while (length && text->items[length - 1] != ' ')
        length--;
    cut_to(text, length);
}

static void edit(Explorer *ex, Key key)
{
    Prompt *prompt = &ex->desk.prompt;
    if (key == INPUT_BACKSPACE)
        erase_symbol(&prompt->text);
    else if (key == CONTROL('w'))
        erase_word(&prompt->text);
    else if (key == CONTROL('u'))
        text_clear(&prompt->text);
    else if (key == INPUT_UP && prompt->kind == ':')
        replace_text(&prompt->text, text_string(&prompt->last_command));
    else if (key_is_printable(key))
        symbol_write(&prompt->text, key);
}

static void submit(Explorer *ex, char kind)
{
    Prompt *prompt = &ex->desk.prompt;
    history_mark(ex);
    if (kind == ':') {
        replace_text(&prompt->last_command, text_string(&prompt->text));
        run_command_line(ex, text_string(&prompt->text));
    } else if (prompt->text.count) {
        search_from(ex, prompt->origin, 1);
    }
    history_settle(ex);
}

void prompt_handle(Explorer *ex, Key key)
{
    Prompt *prompt = &ex->desk.prompt;
    char kind = prompt->kind;
    bool cancelled = key == INPUT_ESCAPE || (key == INPUT_BACKSPACE && !prompt->text.count);
    edit(ex, key);
    if (kind == '/') {
        replace_text(&ex->desk.search, cancelled ? "" : text_string(&prompt->text));
        if (ex->display.panes[ex->desk.focus].port.cursor != prompt->origin)
            pane_move_to(ex, ex->desk.focus, prompt->origin);
    }
    if (cancelled || key == INPUT_ENTER)
        prompt->kind = 0;
    if (key == INPUT_ENTER)
        submit(ex, kind);
    else if (prompt->kind == ':')
        offer_choices(ex, key == INPUT_TAB);
    else if (prompt->kind == '/' && prompt->text.count)
        search_from(ex, prompt->origin, 1);
}
