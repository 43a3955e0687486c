#include "views/control/reload.h"

#include "base/memory.h"
#include "views/control/first_error.h"
#include "views/control/landmark.h"
#include "views/control/reopen.h"
#include "views/control/selection.h"

static bool same_words(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* The user's what-ifs stay, except where a lesson's own setting has been changed. */
static Setup carry_over(const Explorer *ex, const Material *fresh)
{
    const Setup *present = &ex->scene.replay->setup;
    const Setup *first = &ex->options.setup;
    Setup setup = fresh->setup;
    for (Bank bank = 0; bank < BANK_COUNT; bank++) {
        if (setup.budget.given[bank] == first->budget.given[bank] &&
            setup.budget.registers[bank] == first->budget.registers[bank]) {
            setup.budget.given[bank] = present->budget.given[bank];
            setup.budget.registers[bank] = present->budget.registers[bank];
        }
    }
    if (same_words(setup.rule_argument, first->rule_argument))
        setup.rule_argument = present->rule_argument;
    setup.keep_sgpr_slots = present->keep_sgpr_slots;
    setup.ignores_compiler = present->ignores_compiler;

    const Module *module = setup.build->module;
    bool redirected = fresh->lesson && fresh->lesson->function &&
                      !same_words(fresh->lesson->function, ex->scene.lesson->function);
    int32_t index = module_find_function(module, redirected ? fresh->lesson->function
                                                            : ex->scene.replay->fn->name);
    setup = setup_for_function(
        setup,
        index >= 0 ? (uint32_t)index : MIN(present->function, module_function_count(module) - 1));
    if (module_kind(module) == module_kind(present->build->module)) {
        setup.snapshot = MIN(present->snapshot, setup_snapshot_count(&setup) - 1);
        setup.treatment = present->treatment;
    }
    return setup;
}

bool load_rule(Explorer *ex, Setup *setup, const char *name, Diag *diag)
{
    watch_add(&ex->options.files->rules, name);
    setup->rule = name ? prologue_rule_load(&ex->arena, name, diag) : setup->build->rule;
    setup->rule_argument = name ? arena_text(&ex->arena, name) : NULL;
    return setup->rule != NULL;
}

/* Nothing may point into the old material any more, which rules out the places to go back to. */
static void adopt_material(Explorer *ex, const Material *fresh)
{
    end_survey(ex);
    ex->back.count = ex->forward.count = 0;
    if (fresh->lesson && fresh->lesson->for_beginners != ex->scene.lesson->for_beginners)
        ex->scene.plain = fresh->lesson->for_beginners;
    material_free(&ex->reread);
    ex->reread = *fresh;
    ex->options.setup = fresh->setup;
    ex->options.lesson = ex->scene.lesson = fresh->lesson;
    CodeCache *cache = &ex->display.cache;
    source_files_free(&cache->sources);
    highlighter_free(cache->highlighter);
    cache->highlighter = highlighter_new(module_kind(fresh->setup.build->module));
}

static void say_outcome(Explorer *ex, const uint32_t *before)
{
    const uint32_t *after = ex->scene.replay->totals;
    Text changes = {0};
    describe_changes(&changes, before, after);
    notify(ex, after[TOTAL_ERRORS] > before[TOTAL_ERRORS] ? STYLE_ERROR : STYLE_GOOD,
           "Read again: %s.", text_string(&changes));
    text_free(&changes);
}

/* Takes over `fresh`, which is NULL if only the rules are to be read. False if nothing changed. */
static bool reopen(Explorer *ex, Material *fresh, Diag *diag)
{
    const Replay *rival = ex->scene.rival;
    Setup setup = fresh ? carry_over(ex, fresh) : ex->scene.replay->setup;
    Setup other = setup;
    bool compares = rival != NULL;
    uint32_t before[TOTAL_KINDS];
    memcpy(before, ex->scene.replay->totals, sizeof before);
    Landmark mark = landmark_take(ex);
    if (!load_rule(ex, &setup, setup.rule_argument, diag) ||
        (compares && !load_rule(ex, &other, rival->setup.rule_argument, diag)) ||
        !open_setup(ex, &setup)) {
        arena_free(&mark.arena);
        material_free(fresh);
        return false;
    }
    bool starts_elsewhere = fresh && fresh->lesson && fresh->lesson->step != ex->scene.lesson->step;
    if (fresh)
        adopt_material(ex, fresh);
    if (compares)
        compare_with(ex, &other);
    landmark_return(ex, &mark);
    say_outcome(ex, before);
    if (starts_elsewhere)
        seek_lesson_start(ex, ex->scene.lesson);
    return true;
}

static void reload(Explorer *ex, bool input_too)
{
    const Files *files = ex->options.files;
    Diag diag = {0};
    Material fresh = {0};
    if (input_too)
        diag_free(&ex->scene.notes);
    bool is_read = !input_too || files->read(files->context, &ex->progress, &fresh, &diag);
    ex->desk.stale = !is_read || !reopen(ex, input_too ? &fresh : NULL, &diag);
    notify_diagnostics(ex, &diag);
}

bool reload_is_near(const Explorer *ex)
{
    const Files *files = ex->options.files;
    return watch_differs(&files->rules) || (files->read && watch_differs(&files->inputs));
}

void reload_poll(Explorer *ex)
{
    Files *files = ex->options.files;
    if (ex->desk.prompt.kind)
        return;
    bool input_changed = files->read && watch_take_change(&files->inputs);
    /* A view that is stale may be so because of the input. */
    if (watch_take_change(&files->rules) || input_changed)
        reload(ex, input_changed || (files->read && ex->desk.stale));
}

void reload_now(Explorer *ex)
{
    reload(ex, ex->options.files->read != NULL);
}
