#include "views/control/actions.h"

#include "base/memory.h"
#include "mir/print/print.h"
#include "views/control/cursor.h"
#include "views/control/focus.h"
#include "views/control/history.h"
#include "views/control/learning.h"
#include "views/control/names.h"
#include "views/control/navigate.h"
#include "views/control/predict.h"
#include "views/control/prompt.h"
#include "views/control/reopen.h"
#include "views/control/search.h"
#include "views/control/selection.h"
#include "views/control/share.h"
#include "views/control/spills.h"
#include "views/control/stepping.h"
#include "views/frame/viewport.h"

void follow_cell(Explorer *ex, const Grid *grid, int x, int y)
{
    Link link = grid_cell(grid, x, y)->link;
    if (link.kind != LINK_WORD) {
        follow_link(ex, link);
        return;
    }
    int end = x;
    while (x > 0 && link_equals(grid_cell(grid, x - 1, y)->link, link))
        x--;
    while (end < grid->width && link_equals(grid_cell(grid, end, y)->link, link))
        end++;
    Text word = {0};
    grid_read(grid, y, x, end, &word);
    go_to_name(ex, text_string(&word));
    text_free(&word);
}

static void follow(Explorer *ex)
{
    const Pane *pane = pane_of(ex->desk.focus);
    if (!ex->display.panes[ex->desk.focus].port.count)
        return;
    if (pane->open) {
        pane_open(ex, ex->desk.focus, ex->display.panes[ex->desk.focus].port.cursor);
        return;
    }
    Grid row = {0};
    int x = pane_find_link(&ex->display, ex->desk.focus, &row);
    if (x >= 0)
        follow_cell(ex, &row, x, 0);
    grid_free(&row);
}

static void show_full_text(Explorer *ex)
{
    Text text = {0};
    if (ex->scene.selection.instr)
        print_instr(&text, ex->scene.replay->fn, ex->scene.selection.instr, 0);
    else
        print_block_heading(&text, ex->scene.replay->fn, ex->scene.selection.block, 0);
    notify(ex, STYLE_TEXT, "%s", text_string(&text));
    text_free(&text);
}

static void share(Explorer *ex)
{
    text_clear(&ex->shared);
    share_command_line(&ex->shared, ex);
    notify(ex, STYLE_TEXT, "%s", text_string(&ex->shared));
    ex->desk.message_is_verbatim = true;
}

static void next_bank(Explorer *ex)
{
    Bank bank = (ex->scene.selection.bank + 1) % BANK_COUNT;
    select_bank(ex,
                bank == BANK_AGPR && !ex->scene.replay->fn->subtarget.has_agprs ? BANK_SGPR : bank);
    ex->on_peak_tour = false;
}

static void ask_budget(Explorer *ex)
{
    static const char *const lines[] = {":sgprs ", ":vgprs ", ":agprs "};
    prompt_open(ex, lines[ex->scene.selection.bank]);
}

static void cancel(Explorer *ex)
{
    if (uncover(ex))
        return;
    if (ex->desk.search.count)
        text_clear(&ex->desk.search);
    else if (ex->desk.maximised)
        ex->desk.maximised = false;
    else if (ex->desk.focus == PANE_COMPARE)
        end_comparison(ex);
    else
        focus_pane(ex, ex->scene.rival ? PANE_COMPARE : PANE_CODE);
    raise_pane(ex, PANE_STEP);
    close_side(ex);
}

static void step_to_kind(Explorer *ex, Action action, int direction)
{
    static const struct {
        Action action;
        StepKinds kinds;
        const char *what;
    } stops[] = {
        {ACTION_STEP, ANY_KIND, "step"},
        {ACTION_STEP_TO_TROUBLE,
         KIND_BIT(STEP_EVICT) | KIND_BIT(STEP_SPLIT) | KIND_BIT(STEP_SPILL) | KIND_BIT(STEP_FAIL),
         "eviction, split or spill"},
        {ACTION_STEP_TO_EVICTION, KIND_BIT(STEP_EVICT), "eviction"},
        {ACTION_STEP_TO_SPLIT, KIND_BIT(STEP_SPLIT), "split"},
        {ACTION_STEP_TO_SPILL, KIND_BIT(STEP_SPILL), "spill"},
        {ACTION_STEP_TO_ROUND, KIND_BIT(STEP_ROUND) | KIND_BIT(STEP_PASS), "round or pass"},
    };
    if (action == ACTION_STEP_TO_SPILL && ex->scene.by_cost && !ex->scene.watched) {
        step_by_cost(ex, direction);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(stops); i++)
        if (stops[i].action == action)
            step_to_next(ex, direction, stops[i].kinds, stops[i].what);
}

/* The actions that `<` undoes. */
static void jump(Explorer *ex, Action action, int argument)
{
    const PaneState *state = &ex->display.panes[ex->desk.focus];
    switch (action) {
    case ACTION_STEP_TO_END:
        step_to_end(ex, argument);
        break;
    case ACTION_MOVE_TO_END:
        pane_move_to(ex, ex->desk.focus, argument > 0 ? state->port.count - 1 : 0);
        break;
    case ACTION_NEXT_MATCH:
        search_from(ex, state->port.cursor + argument, argument);
        break;
    case ACTION_NEXT_DEF:
    case ACTION_NEXT_USE:
        go_to_next_mention(ex, argument, action == ACTION_NEXT_DEF);
        break;
    case ACTION_FOLLOW:
        follow(ex);
        break;
    case ACTION_NEXT_FINDING:
        go_to_next_finding(ex);
        break;
    case ACTION_NEXT_PEAK:
        go_to_next_peak(ex);
        break;
    case ACTION_INSERTING_STEP:
        go_to_inserting_step(ex);
        break;
    default:
        step_to_kind(ex, action, argument);
        break;
    }
}

static void move_by_pages(Explorer *ex, Action action, int direction)
{
    int page = MAX(pane_visible_rows(&ex->display, ex->desk.focus), 2);
    pane_scroll(ex, ex->desk.focus, direction * (action == ACTION_MOVE_PAGE ? page : page / 2));
}

/* The actions that move a little, or back, and leave no mark for `<`. False for any other. */
static bool nudge(Explorer *ex, Action action, int argument)
{
    switch (action) {
    case ACTION_STEP:
        step_to_kind(ex, ACTION_STEP, argument);
        return true;
    case ACTION_MOVE:
        pane_move_by(ex, ex->desk.focus, argument);
        return true;
    case ACTION_MOVE_HALF_PAGE:
    case ACTION_MOVE_PAGE:
        move_by_pages(ex, action, argument);
        return true;
    case ACTION_MOVE_SIDEWAYS:
        pane_move_sideways(ex, ex->desk.focus, argument);
        return true;
    case ACTION_RETRACE:
        history_retrace(ex, argument);
        return true;
    case ACTION_PLAY:
        ex->desk.playing = true;
        return true;
    default:
        return false;
    }
}

/* The actions that change what is shown of the present place. False for any other. */
static bool change_view(Explorer *ex, Action action, int argument)
{
    switch (action) {
    case ACTION_NEXT_PANE:
        focus_next_pane(ex, argument);
        return true;
    case ACTION_SHOW_PANE:
        show_pane(ex, (PaneId)argument);
        return true;
    case ACTION_MAXIMISE:
        ex->desk.maximised = !ex->desk.maximised;
        return true;
    case ACTION_SWITCH_VIEW:
        switch_view(ex);
        return true;
    case ACTION_PREDICT:
        predict_toggle(ex);
        return true;
    case ACTION_TURN_PAGE:
        turn_lesson_page(ex, argument);
        return true;
    case ACTION_ZOOM:
        pane_zoom(ex, PANE_REGISTERS, argument);
        return true;
    case ACTION_NEXT_BANK:
        next_bank(ex);
        return true;
    case ACTION_SWITCH_SPILL_ORDER:
        toggle_by_cost(ex);
        return true;
    case ACTION_SWITCH_GROUPING:
        toggle_by_line(ex);
        return true;
    case ACTION_FULL_TEXT:
        show_full_text(ex);
        return true;
    case ACTION_REPAINT:
        ex->repaint = true;
        return true;
    default:
        return false;
    }
}

void perform(Explorer *ex, const Binding *binding)
{
    Action action = binding->action;
    if (nudge(ex, action, binding->argument) || change_view(ex, action, binding->argument))
        return;
    switch (action) {
    case ACTION_PROMPT:
        prompt_open(ex, binding->text);
        break;
    case ACTION_WATCH:
        toggle_watch(ex);
        break;
    case ACTION_ASK_BUDGET:
        ask_budget(ex);
        break;
    case ACTION_SHARE:
        share(ex);
        break;
    case ACTION_TOGGLE_MOUSE:
        ex->options.mouse = !ex->options.mouse;
        notify(ex, STYLE_TEXT, "The mouse is %s.", ex->options.mouse ? "on" : "off");
        break;
    case ACTION_CANCEL:
        cancel(ex);
        break;
    case ACTION_CLOSE:
    case ACTION_QUIT:
        ex->quitting = action == ACTION_QUIT || !uncover(ex);
        break;
    default:
        history_mark(ex);
        jump(ex, action, binding->argument);
        history_settle(ex);
        break;
    }
}
