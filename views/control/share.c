#include "views/control/share.h"

#include "views/control/focus.h"
#include "views/control/reopen.h"

static void add_option(Text *out, const char *name, const char *value)
{
    text_format(out, " --%s=", name);
    words_add_quoted(out, value);
}

static void add_setup(Text *out, const Explorer *ex)
{
    const Setup *setup = &ex->scene.replay->setup;
    if (module_function_count(setup->build->module) > 1)
        add_option(out, "function", ex->scene.replay->fn->name);
    for (int bank = 0; bank < BANK_COUNT; bank++)
        if (setup->budget.given[bank])
            text_format(out, " --%ss=%u", bank_name((Bank)bank), setup->budget.registers[bank]);
    if (setup->rule_argument)
        add_option(out, "prologue", setup->rule_argument);
    if (setup->keep_sgpr_slots)
        text_add(out, " --keep-sgpr-slots");
}

static void add_command(Text *keys, const char *name, const char *operand)
{
    text_format(keys, ":%s", name);
    for (; *operand; operand++)
        text_add_bytes(keys, *operand == '<' ? "<lt>" : operand, *operand == '<' ? 4 : 1);
    text_add(keys, "<Enter>");
}

static void add_keys(Text *keys, const Explorer *ex)
{
    const Setup *setup = &ex->scene.replay->setup;
    const Selection *selection = &ex->scene.selection;
    Setup unforced = *setup;
    unforced.ignores_compiler = false;
    if (setup->ignores_compiler && !ex->scene.rival && ex->scene.replay->allocation->is_what_if &&
        !setup_is_what_if(&unforced))
        add_command(keys, "llc", "");
    if (snapshot_count(ex->scene.replay) > 1)
        text_format(keys, ":pass %u<Enter>%s", setup->snapshot + 1,
                    setup->treatment != TAKE_AS_IT_IS ? ":allocate<Enter>" : "");
    if (ex->scene.rival)
        add_command(keys, "compare ", ex->scene.rival->setup.rule_argument);
    if (ex->scene.plain != (ex->scene.lesson && ex->scene.lesson->for_beginners))
        text_add(keys, "V");
    text_add(keys, ex->scene.by_register ? "#" : "");
    text_add(keys, ex->scene.shows_debug ? ":debug on<Enter>" : "");
    if (ex->scene.watched) {
        add_command(keys, "", replay_name(ex->scene.replay, ex->scene.watched).text);
        text_add(keys, "w");
    }
    text_format(keys, ":step %u<Enter>", current_step(ex));
    if (selection->reg && selection->reg != replay_step(ex->scene.replay)->reg)
        add_command(keys, "", replay_name(ex->scene.replay, selection->reg).text);
    if (selection->candidate)
        add_command(keys, "why ", phys_short_name(selection->candidate).text);
    if (selection->bank != replay_bank(ex->scene.replay, selection->reg))
        add_command(keys, "bank ", bank_name(selection->bank));
    text_format(keys, ":row %u<Enter>", selected_row(ex) + 1);
    PaneId focus = pane_covers(ex->desk.focus) ? ex->desk.focus_below : ex->desk.focus;
    key_describe(keys, binding_for_pane(focus)->keys[0]);
    text_add(keys, ex->desk.maximised ? "O" : "");
}

void share_command_line(Text *out, const Explorer *ex)
{
    for (const char *const *word = ex->options.command_line; *word; word++) {
        text_add(out, word == ex->options.command_line ? "" : " ");
        words_add_quoted(out, *word);
    }
    add_setup(out, ex);
    Text keys = {0};
    add_keys(&keys, ex);
    add_option(out, "keys", text_string(&keys));
    text_free(&keys);
    FOR_EACH (word, ex->options.compile_command) {
        text_add(out, word == ex->options.compile_command.items ? " -- " : " ");
        words_add_quoted(out, *word);
    }
}
