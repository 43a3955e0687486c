/* The bottom row: key hints, or the prompt. A message takes the hints' place, and one that needs
 * more rows lies over the panes until the next key. */
#include "base/memory.h"
#include "views/draw/page.h"
#include "views/frame/bars.h"
#include "views/model/timeline.h"
#include "views/screen/symbols.h"

/* A pair is shown as it lies on the keyboard, `[ ]`, and only if both keys are characters. */
static void hint_keys(Text *out, const Binding *binding)
{
    const Binding *opposite = binding_opposite(binding);
    if (opposite && opposite->argument < 0 && key_is_printable(opposite->keys[0])) {
        key_describe(out, opposite->keys[0]);
        text_add(out, " ");
    }
    key_describe(out, binding->keys[0]);
}

static int hint_width(const Binding *binding, const char *words)
{
    Text keys = {0};
    hint_keys(&keys, binding);
    int width = string_width(text_string(&keys)) + string_width(words) + 3;
    text_free(&keys);
    return width;
}

static void write_hint(Pen *pen, const Binding *binding, const char *words)
{
    Text keys = {0};
    hint_keys(&keys, binding);
    pen_skip(pen, 1);
    pen->link = link_to(LINK_ACTION, (uint32_t)(binding - bindings));
    pen_write(pen, STYLE_KEY, text_string(&keys));
    pen_format(pen, STYLE_TEXT, " %s", words);
    pen_skip(pen, 1);
    text_free(&keys);
}

/* Stepping and findings come first, then what is special to the pane, then the rest. */
static int hint_rank(const Binding *binding)
{
    if (binding->action == ACTION_STEP || binding->action == ACTION_STEP_TO_TROUBLE ||
        binding->action == ACTION_NEXT_FINDING)
        return 0;
    return (binding->hinted_in & MAIN_PANES) == MAIN_PANES ? 2 : 1;
}

static bool is_relevant(const Display *display, const Binding *binding)
{
    if (binding->action == ACTION_NEXT_FINDING && !display->scene->replay->findings->list.count)
        return false;
    if (binding->action == ACTION_STEP_TO_TROUBLE &&
        !trace_last_step(display->scene->replay->trace))
        return false;
    if (binding->action == ACTION_STEP && !timeline_last(display->scene->replay))
        return false;
    return binding->hinted_in & PANE_BIT(display->desk->focus);
}

static void write_study_hints(Pen *pen, const Display *display)
{
    const char *other = display->scene->plain ? "real MIR" : "beginner";
    Pen right = pen_split(pen, hint_width(binding_for_pane(PANE_GLOSSARY), "terms"));
    write_hint(&right, binding_for_pane(PANE_GLOSSARY), "terms");
    right = pen_split(pen, hint_width(binding_for_key('V'), other));
    write_hint(&right, binding_for_key('V'), other);
}

static void write_hints(Pen *pen, const Display *display)
{
    const Binding *help = binding_for_pane(PANE_HELP);
    Pen right = pen_split(pen, hint_width(help, "help"));
    write_hint(&right, help, "help");
    const Binding *close = binding_for_key('q');
    const char *words = pane_covers(display->desk->focus) ? "close" : "quit";
    right = pen_split(pen, hint_width(close, words));
    write_hint(&right, close, words);
    if ((display->scene->plain || display->scene->lesson) && !pane_covers(display->desk->focus))
        write_study_hints(pen, display);
    for (int rank = 0; rank < 3; rank++)
        for (const Binding *binding = bindings; binding < bindings + binding_count; binding++)
            if (is_relevant(display, binding) && hint_rank(binding) == rank &&
                hint_width(binding, binding->hint) <= pen_room(pen))
                write_hint(pen, binding, binding->hint);
}

static void write_prompt(Pen *pen, const Prompt *prompt)
{
    const char *text = text_string(&prompt->text);
    pen_format(pen, STYLE_KEY, "%c", prompt->kind);
    for (int excess = string_width(text) + 1 - pen_room(pen); excess > 0 && *text;) {
        Symbol symbol = symbol_read(text, strlen(text));
        excess -= symbol.width;
        text += symbol.bytes;
    }
    pen_write(pen, STYLE_TEXT, text);
    pen_write(pen, STYLE_KEY, "_");
}

/* Returns whether it took the bottom row. */
static bool write_message(Display *display)
{
    Grid rows = {0};
    Page page = display_page(display, &rows, display->screen.width);
    if (display->desk->message_is_verbatim) {
        page_verbatim(&page, STYLE_TEXT, text_string(&display->desk->message));
    } else {
        pen_skip(page_line(&page), 1);
        page_flow(&page, display->desk->message_style, 1, text_string(&display->desk->message));
    }
    bool at_bottom = rows.height == 1 && !display->desk->prompt.kind;
    int count = MIN(rows.height, display->desk->prompt.kind ? 3 : display->screen.height - 3);
    int top = at_bottom ? display->screen.height - 1 : display->screen.height - 2 - count;
    for (int y = 0; y < count; y++) {
        Pen pen = pen_blank_row(&display->screen, top + y);
        pen_copy(&pen, &rows, y);
        pen_shade(&pen, at_bottom ? STYLE_TEXT : STYLE_IDLE_CURSOR);
    }
    grid_free(&rows);
    return at_bottom;
}

void draw_footer(Display *display)
{
    Pen pen = pen_at(&display->screen, 0, display->screen.height - 1, display->screen.width);
    if (display->desk->message.count && write_message(display))
        return;
    if (display->desk->prompt.kind)
        write_prompt(&pen, &display->desk->prompt);
    else
        write_hints(&pen, display);
}
