#include "views/explorer.h"

#include "base/memory.h"
#include "views/control/actions.h"
#include "views/control/first_error.h"
#include "views/control/focus.h"
#include "views/control/mouse.h"
#include "views/control/predict.h"
#include "views/control/prompt.h"
#include "views/control/reference.h"
#include "views/control/reload.h"
#include "views/control/reopen.h"
#include "views/control/selection.h"
#include "views/control/share.h"
#include "views/control/spills.h"
#include "views/control/stepping.h"
#include "views/frame/layout.h"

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
    ex->scene.replay = replay;
    ex->scene.lesson = options->lesson;
    ex->desk.focus = ex->desk.focus_below = PANE_CODE;
    ex->display = (Display){
        .scene = &ex->scene,
        .desk = &ex->desk,
        .list_keys = write_key_reference,
        .cache.highlighter = highlighter_new(module_kind(options->setup.build->module)),
        .ascii = options->ascii,
    };
    notify_diagnostics(ex, diag);
    return ex;
}

void explorer_free(Explorer *ex)
{
    if (!ex)
        return;
    survey_free(ex->survey);
    replay_free(ex->scene.rival);
    replay_free(ex->scene.replay);
    display_free(&ex->display);
    material_free(&ex->reread);
    text_free(&ex->desk.prompt.text);
    text_free(&ex->desk.prompt.last_command);
    text_free(&ex->desk.search);
    question_free(&ex->scene.quiz.question);
    text_free(&ex->scene.quiz.verdict);
    text_free(&ex->scene.covered);
    text_free(&ex->shared);
    text_free(&ex->desk.message);
    vec_free(ex->back);
    vec_free(ex->forward);
    diag_free(&ex->scene.notes);
    arena_free(&ex->arena);
    free(ex);
}

static void start_lesson(Explorer *ex, const Lesson *lesson)
{
    ex->scene.plain = lesson->for_beginners;
    raise_pane(ex, PANE_REGISTERS);
    close_side(ex);
    seek_lesson_start(ex, lesson);
}

void explorer_start(Explorer *ex, int width, int height)
{
    Diag diag = {0};
    ex->desk.width = width;
    ex->desk.height = height;
    replay_run(ex->scene.replay, &ex->progress, &diag);
    notify_diagnostics(ex, &diag);
    adopt_replay(ex, ex->scene.replay);
    if (ex->scene.replay->allocation->cancelled)
        notify(ex, STYLE_WARNING, "Cancelled; :allocate starts again.");
    if (ex->options.lesson) {
        start_lesson(ex, ex->options.lesson);
    } else {
        arrive(ex);
        first_error_seek(ex);
    }
}

static void handle_key(Explorer *ex, Key key)
{
    const Binding *binding = binding_for_key(key);
    if (ex->desk.prompt.kind) {
        prompt_handle(ex, key);
    } else if (binding) {
        if (!predict_takes(ex, binding))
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
    bool pauses = ex->desk.playing && (input.key == ' ' || input.key == INPUT_ESCAPE);
    ex->desk.playing = false;
    ex->touched = true;
    /* The mouse points at what was drawn, so the screen must not shift before it is read. */
    if (input.key >= INPUT_CLICK && !ex->desk.prompt.kind && layout_fits(&ex->display)) {
        explorer_draw(ex);
        text_clear(&ex->desk.message);
        mouse_handle(ex, input);
    } else if (input.key < INPUT_CLICK && !pauses) {
        text_clear(&ex->desk.message);
        layout_arrange(&ex->display);
        handle_key(ex, input.key);
    }
}

bool explorer_handle(Explorer *ex, Input input)
{
    const Replay *replay = ex->scene.replay;
    StepId step = current_step(ex);
    uint32_t row = selected_row(ex);
    PaneId focus = ex->desk.focus;
    switch (input.key) {
    case INPUT_NONE:
        break;
    case INPUT_CLOSED:
        ex->quitting = true;
        break;
    case INPUT_RESIZE:
        ex->desk.width = input.x;
        ex->desk.height = input.y;
        break;
    case INPUT_TICK:
        first_error_poll(ex);
        reload_poll(ex);
        ex->desk.playing = ex->desk.playing && step_to_next(ex, 1, ANY_KIND, "step");
        break;
    default:
        handle_user_input(ex, input);
        break;
    }
    /* The summary hides the code, which is where a step or a jump shows. */
    bool came_back = focus != PANE_SPILLS && ex->desk.focus == PANE_SPILLS;
    if (!came_back && input.key != INPUT_TICK && ex->scene.replay == replay &&
        !ex->desk.prompt.kind &&
        (current_step(ex) != step || selected_row(ex) != row || ex->desk.playing))
        leave_summary(ex);
    return !ex->quitting;
}

const Grid *explorer_draw(Explorer *ex)
{
    return display_draw(&ex->display);
}

static const char *latest_picture(const Desk *desk)
{
    const uint64_t *raised = desk->raised;
    if (raised[PANE_REGISTERS] >= MAX(raised[PANE_INTERFERENCE], raised[PANE_FLOW]))
        return "registers";
    return raised[PANE_FLOW] > raised[PANE_INTERFERENCE] ? "flow" : "interference";
}

HtmlRequest explorer_html_request(Explorer *ex)
{
    text_clear(&ex->shared);
    share_command_line(&ex->shared, ex);
    return (HtmlRequest){.replay = ex->scene.replay,
                         .lesson = ex->scene.lesson,
                         .notes = &ex->scene.notes,
                         .plain = ex->scene.plain,
                         .picture = latest_picture(&ex->desk),
                         .command = text_string(&ex->shared)};
}

const char *explorer_shared_command(const Explorer *ex)
{
    return text_string(&ex->shared);
}

const Theme *explorer_theme(const Explorer *ex)
{
    return &ex->options.theme;
}
