#include "views/explorer.h"

#include "base/memory.h"
#include "views/control/actions.h"
#include "views/control/focus.h"
#include "views/control/mouse.h"
#include "views/control/prompt.h"
#include "views/control/reopen.h"
#include "views/control/stepping.h"
#include "views/draw/layout.h"

void notify(Explorer *ex, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_clear(&ex->message);
    text_vformat(&ex->message, format, arguments);
    va_end(arguments);
    ex->message_style = style;
    ex->message_is_verbatim = false;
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
        keep_note(&ex->notes, *note);
    }
    diag_free(diag);
    *diag = (Diag){0};
    ex->version++;
}

static Replay *load_first(const ExplorerOptions *options, Diag *diag)
{
    Setup setup = options->setup;
    uint32_t index = (uint32_t)MAX(options->function, 0);
    uint32_t end = options->function < 0 ? module_function_count(setup.build->module) : index + 1;
    Replay *replay = NULL;
    for (; !replay && index < end; index++) {
        setup = setup_for_function(setup, index);
        replay = replay_load(&setup, diag);
    }
    return replay;
}

Explorer *explorer_new(const ExplorerOptions *options, Diag *diag)
{
    Replay *replay = load_first(options, diag);
    if (!replay)
        return NULL;
    Explorer *ex = NEW(Explorer);
    ex->options = *options;
    ex->replay = replay;
    ex->highlighter = highlighter_new(module_kind(options->setup.build->module));
    notify_diagnostics(ex, diag);
    return ex;
}

void explorer_free(Explorer *ex)
{
    if (!ex)
        return;
    replay_free(ex->rival);
    replay_free(ex->replay);
    source_files_free(&ex->sources);
    highlighter_free(ex->highlighter);
    for (int pane = 0; pane < PANE_COUNT; pane++)
        grid_free(&ex->panes[pane].page);
    grid_free(&ex->screen);
    grid_free(&ex->register_page.grid);
    text_free(&ex->prompt.text);
    text_free(&ex->prompt.last_command);
    text_free(&ex->search);
    text_free(&ex->shared);
    text_free(&ex->message);
    vec_free(ex->back);
    vec_free(ex->forward);
    vec_free(ex->queue);
    vec_free(ex->slots);
    vec_free(ex->pairing);
    vec_free(ex->range_columns);
    occupants_free(&ex->occupants);
    diag_free(&ex->notes);
    arena_free(&ex->arena);
    free(ex);
}

void explorer_start(Explorer *ex, int width, int height)
{
    Diag diag = {0};
    ex->width = width;
    ex->height = height;
    replay_run(ex->replay, &ex->progress, &diag);
    notify_diagnostics(ex, &diag);
    adopt_replay(ex, ex->replay);
    if (ex->replay->allocation->cancelled)
        notify(ex, STYLE_WARNING, "Cancelled; :allocate starts again.");
    if (!ex->options.lesson)
        arrive(ex);
}

static void handle_key(Explorer *ex, Key key)
{
    const Binding *binding = binding_for_key(key);
    if (ex->prompt.kind) {
        prompt_handle(ex, key);
    } else if (binding) {
        perform(ex, binding);
    } else {
        Text name = {0};
        key_describe(&name, key);
        notify(ex, STYLE_TEXT, "%s does nothing here; ? lists the keys.", text_string(&name));
        text_free(&name);
    }
}

static void handle_user_input(Explorer *ex, Input input)
{
    bool pauses = ex->playing && (input.key == ' ' || input.key == INPUT_ESCAPE);
    ex->playing = false;
    /* The mouse points at what was drawn, so the screen must not shift before it is read. */
    if (input.key >= INPUT_CLICK && !ex->prompt.kind && layout_fits(ex)) {
        explorer_draw(ex);
        text_clear(&ex->message);
        mouse_handle(ex, input);
    } else if (input.key < INPUT_CLICK && !pauses) {
        text_clear(&ex->message);
        layout_arrange(ex);
        handle_key(ex, input.key);
    }
}

bool explorer_handle(Explorer *ex, Input input)
{
    switch (input.key) {
    case INPUT_NONE:
        break;
    case INPUT_CLOSED:
        ex->quitting = true;
        break;
    case INPUT_RESIZE:
        ex->width = input.x;
        ex->height = input.y;
        break;
    case INPUT_TICK:
        ex->playing = ex->playing && step_to_next(ex, 1, ANY_KIND, "step");
        break;
    default:
        handle_user_input(ex, input);
        break;
    }
    return !ex->quitting;
}

const char *explorer_shared_command(const Explorer *ex)
{
    return text_string(&ex->shared);
}

const Theme *explorer_theme(const Explorer *ex)
{
    return &ex->options.theme;
}
