#include "views/control/predict.h"

#include "views/control/focus.h"
#include "views/control/selection.h"

void predict_toggle(Explorer *ex)
{
    Quiz *quiz = &ex->scene.quiz;
    quiz_move_on(quiz);
    quiz->on = !quiz->on;
    quiz->guesses = quiz->right_guesses = 0;
    ex->scene.epoch++;
    ex->scene.version++;
    notify(ex, STYLE_TEXT,
           quiz->on ? "Predict mode is on: `]` and `}` ask before they go on."
                    : "Predict mode is off.");
}

static void show_question(Explorer *ex)
{
    const Replay *replay = ex->scene.replay;
    const Question *question = &ex->scene.quiz.question;
    Reg subject = replay->trace->steps.items[question->step].reg;
    const Range *range = replay_range(replay, subject);
    pick_register(ex, subject);
    if (range)
        select_row(ex, listing_row_at(&replay->listing, range_start(range)));
    ex->desk.maximised = false;
    focus_pane(ex, PANE_CODE);
    raise_pane(ex, PANE_STEP);
}

bool predict_asks(Explorer *ex, StepId step)
{
    Quiz *quiz = &ex->scene.quiz;
    Question question = {0};
    bool skipped = quiz->question.kind && quiz->question.step == step;
    if (!quiz->on || skipped || !question_find(&question, ex->scene.replay->trace, step))
        return false;
    seek_keeping_selection(ex, step - 1);
    quiz->question = question;
    quiz->pointed = 0;
    show_question(ex);
    return true;
}

static void answer(Explorer *ex, Guess guess)
{
    Quiz *quiz = &ex->scene.quiz;
    const Question *question = &quiz->question;
    const Trace *trace = ex->scene.replay->trace;
    Text verdict = {0};
    explain_guess(&verdict, trace, question, guess);
    quiz->was_right = guess_is_right(question, trace, guess);
    quiz->guesses++;
    quiz->right_guesses += quiz->was_right;
    const ReloadPlace *place =
        quiz->was_right ? question_place(question, guess) : question->places.items;
    const Instr *reload = place ? place->reload : NULL;
    seek_and_follow(ex, question->step);
    if (reload)
        select_instr(ex, reload);
    text_free(&quiz->verdict);
    quiz->verdict = verdict;
    raise_pane(ex, PANE_STEP);
}

void predict_choose(Explorer *ex, uint32_t choice)
{
    const Regs *choices = &ex->scene.quiz.question.choices;
    if (choice < choices->count)
        answer(ex, (Guess){.reg = choices->items[choice]});
}

void predict_guess(Explorer *ex, const char *name)
{
    const Regs *choices = &ex->scene.quiz.question.choices;
    View view = pane_view(&ex->display, PANE_STEP);
    for (uint32_t i = 0; i < choices->count; i++) {
        if (strcmp(name, view_name(&view, choices->items[i]).text) == 0 ||
            strcmp(name, replay_name(view.replay, choices->items[i]).text) == 0) {
            predict_choose(ex, i);
            return;
        }
    }
    if (choices->count)
        notify(ex, STYLE_ERROR, "'%s' is not among the choices.", name);
    else
        notify(ex, STYLE_ERROR, "No register or victim is being asked for; `a` starts predicting.");
}

static void answer_with_cursor(Explorer *ex)
{
    if (ex->scene.selection.instr)
        answer(ex, (Guess){.instr = ex->scene.selection.instr});
    else
        notify(ex, STYLE_TEXT, "Move to an instruction first, with `j` and `k`.");
}

bool predict_takes(Explorer *ex, const Binding *binding)
{
    Quiz *quiz = &ex->scene.quiz;
    uint32_t count = quiz->question.choices.count;
    if (!quiz->question.kind || !ex->display.panes[PANE_STEP].port.rect.height)
        return false;
    if (binding->action == ACTION_MOVE_SIDEWAYS && count)
        quiz->pointed = (quiz->pointed + count + (uint32_t)binding->argument) % count;
    else if (binding->action == ACTION_FOLLOW && count)
        predict_choose(ex, quiz->pointed);
    else if (binding->action == ACTION_FOLLOW)
        answer_with_cursor(ex);
    else
        return false;
    ex->scene.version++;
    return true;
}
