/* "Which lanes are on?": the stack of saved masks at the cursor, and the block's prologue. */
#include "views/draw/code_text.h"
#include "views/draw/pane.h"

static const char *summary_of(ExecState state)
{
    if (state.bracket || (state.region && state.region->kind == REGION_WWM))
        return "All lanes are on, also the inactive ones.";
    if (state.zero == EXEC_ZERO_ALWAYS)
        return "No lane is on: exec is zero here.";
    if (state.zero == EXEC_ZERO_SOMETIMES)
        return "Some lanes are on, or none.";
    if (!state.region)
        return "The function's own lanes are on.";
    return state.region->kind == REGION_WQM ? "Whole quads are on." : "Only some lanes are on.";
}

static void describe_region(const View *view, Page *page, const ExecRegion *region)
{
    Reg saved = region_saved_mask(region);
    page_prose(page, STYLE_TEXT, "%u. %s from bb.%u%s%s", region->depth,
               region_kind_name(region->kind), region->block->label,
               saved ? ", outer mask in " : "", saved ? replay_name(view->replay, saved).text : "");
    if (region->save && region->save != region->narrow)
        page_instr(page, view, " save    ", region->save);
    if (region->narrow)
        page_instr(page, view, " narrow  ", region->narrow);
    if (region->restore)
        page_instr(page, view, " restore ", region->restore);
}

static void describe_prologue(const View *view, Page *page, const Block *block)
{
    const Replay *replay = view->replay;
    Prologue prologue = {0};
    prologue_explain(replay->setup.rule, replay->fn, block, REG_NONE, &prologue);
    page_gap(page);
    page_prose(page, STYLE_HEADING, "The prologue of bb.%u under %s%s", block->label,
               prologue_rule_name(replay->setup.rule), prologue.members.count ? ":" : " is empty.");
    FOR_EACH (member, prologue.members) {
        page_instr(page, view, " ", member->instr);
        page_prose(page, STYLE_DIM, "   admitted as %s", member->clause);
    }
    const Instr *cause = prologue_first_cause(&prologue, replay->fn);
    if (cause != prologue.end)
        prologue = (Prologue){
            .members = prologue.members, .end = cause, .hidden_restore = prologue.hidden_restore};
    Text why = {0};
    prologue_describe_end(&why, &prologue);
    page_prose(page, STYLE_PROLOGUE, "It ends: %s.", text_string(&why));
    text_free(&why);
    if (prologue.end)
        page_instr(page, view, " ", prologue.end);
    if (prologue.hidden_restore) {
        page_prose(page, STYLE_WARNING,
                   "The exec restore is left outside, so inserted vector code goes above it:");
        page_instr(page, view, " ", prologue.hidden_restore);
    }
    prologue_free(&prologue);
}

static void fill(const View *view, Page *page)
{
    const Selection *selection = &view->selection;
    const ExecMap *map = view->replay->exec;
    ExecState state =
        selection->instr ? exec_at(map, selection->instr) : exec_at_top(map, selection->block);
    page_prose(page, STYLE_HEADING, "%s", summary_of(state));
    if (state.bracket)
        page_instr(page, view, " widened ", state.bracket);
    for (const ExecRegion *region = state.region; region; region = region->parent)
        describe_region(view, page, region);
    describe_prologue(view, page, selection->block);
}

const Pane masks_pane = {.title = "Masks", .fill = fill};
