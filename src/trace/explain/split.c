/* Splits: the one that was made, its alternatives, and those that were tried in vain. */
#include "trace/explain/telling.h"

#include <math.h>

/* The notes of one search for a region. A step has several if the first ones found nothing. */
typedef struct {
    const BudgetNote *budget;
    const RegionNote *winner, *rival;
    uint32_t rejected[REJECTION_COUNT];
} Search;

static Search search_from(const Telling *t, const Note *opening)
{
    Search search = {.budget = &opening->budget};
    const Note *end = t->notes.items + t->notes.count;
    for (const Note *note = opening + 1; note < end && note->kind != NOTE_REGION_BUDGET; note++) {
        if (note->kind == NOTE_REGION_WINNER)
            search.winner = &note->winner;
        else if (note->kind == NOTE_REGION_RIVAL)
            search.rival = &note->rival;
        else if (note->kind == NOTE_REGION_REJECTED)
            search.rejected[note->rejected.reason] = note->rejected.count;
    }
    return search;
}

static void add_budget(const Telling *t, const BudgetNote *budget)
{
    Word amount = figure(budget->cost);
    if (budget->kind == BUDGET_HINT)
        say(t, "%s (three quarters of what the hint would save in copies)", amount.text);
    else if (budget->kind == BUDGET_CALLEE_SAVED)
        say(t, "%s for saving a callee-saved register", amount.text);
    else
        say(t, "%s for spill code in every block that uses it", amount.text);
}

static void tell_region_reason(const Telling *t, const Note *opening)
{
    Search search = search_from(t, opening);
    const BudgetNote *budget = search.budget;
    Word reg = name_of(t, t->step->reg);
    if (budget->kind == BUDGET_HINT)
        say(t, "%s cannot have its hint %s for all its life", reg.text,
            name_of(t, budget->hint).text);
    else if (budget->kind == BUDGET_CALLEE_SAVED)
        say(t, "Only an unused callee-saved register is free for all of %s", reg.text);
    else
        say(t, "No register is free for all of %s", reg.text);
    if (!search.winner) {
        say(t, ", and none suits a region of it. It is cut round the blocks where its uses lie "
               "close together, so that the stretches between them can be spilled alone.\n");
        return;
    }
    say(t, ", but %s could hold it over a region. The copies at that region's edges cost %s",
        name_of(t, search.winner->phys).text, figure(search.winner->cost).text);
    /* Beside a compact region there is no cost to beat. */
    if (budget->kind != BUDGET_COMPACT) {
        say(t, ", against ");
        add_budget(t, budget);
    }
    say(t, ".\n");
}

static void tell_local_reason(const Telling *t, const WindowNote *window)
{
    say(t,
        "%s (%s) lives in one block and fits nowhere whole. A piece round %u of its uses would "
        "have weight %s, ",
        name_of(t, t->step->reg).text, weight_words(t->step->weight).text, window->uses,
        figure(window->weight).text);
    if (window->heaviest > 0)
        say(t, "enough to evict what is in %s there (%s).\n", name_of(t, window->phys).text,
            weight_words(window->heaviest).text);
    else
        say(t, "and %s is free there.\n", name_of(t, window->phys).text);
}

void tell_split_reason(const Telling *t)
{
    Word reg = name_of(t, t->step->reg);
    const Note *budget = find_note(t, NOTE_REGION_BUDGET);
    const Note *local = find_note(t, NOTE_WINDOW);
    if (t->step->variant == SPLIT_REGION && budget)
        tell_region_reason(t, budget);
    else if (t->step->variant == SPLIT_LOCAL && local)
        tell_local_reason(t, &local->window);
    else if (t->step->variant == SPLIT_BLOCK)
        say(t,
            "No register is free for all of %s, and %s. The blocks that use it get short pieces of "
            "their own, which are easier to place, and the rest can be spilled.\n",
            reg.text, budget ? "no region is worth its copies" : "it gets no further region split");
    else
        say(t,
            "%s fits nowhere, and a local split does not help. Single instructions get pieces of "
            "their own, so that the rest can use a wider class or keep fewer lanes live.\n",
            reg.text);
}

static void add_rejections(const Telling *t, const Search *search)
{
    static const char *const reasons[REJECTION_COUNT] = {
        [REJECTED_NO_GAIN] = "could not keep it across any edge",
        [REJECTED_DEARER] = "cost no less than the best so far",
        [REJECTED_PROLOGUE] = "would need a copy inside a block's prologue",
        [REJECTED_TOO_LARGE] = "took too long to search",
    };
    Items rejections = {0};
    for (unsigned reason = 0; reason < REJECTION_COUNT; reason++)
        if (search->rejected[reason])
            items_add(&rejections, "%u %s", search->rejected[reason], reasons[reason]);
    items_write(&rejections, t->out, " Of the registers turned down, ", ".");
}

static void tell_search(const Telling *t, const Search *search)
{
    const BudgetNote *budget = search->budget;
    if (search->winner) {
        say(t, "A copy costs as much as its block runs. %s won with %s, holding the value on %s.",
            name_of(t, search->winner->phys).text, figure(search->winner->cost).text,
            counted(search->winner->bundles, "edge bundle", "edge bundles").text);
    } else if (budget->kind == BUDGET_COMPACT) {
        say(t, "No register could hold a region at any cost.");
    } else {
        if (budget->kind == BUDGET_HINT)
            say(t, "Splitting round the hint %s had to beat ", name_of(t, budget->hint).text);
        else
            say(t, "A region split had to beat ");
        add_budget(t, budget);
        say(t, ", and did not.");
    }
    if (search->winner && budget->kind == BUDGET_COMPACT) {
        say(t, " It did not have to beat ");
        add_budget(t, budget);
        say(t, ", as its uses form a compact region that is worth splitting off anyway.");
    }
    if (search->rival)
        say(t, " The %s was %s, at %s%s.", search->winner ? "runner-up" : "closest",
            name_of(t, search->rival->phys).text, figure(search->rival->cost).text,
            search->winner && search->winner->cost == search->rival->cost
                ? "; the earlier register wins a tie"
                : "");
    add_rejections(t, search);
    say(t, "\n");
}

void tell_region_searches(const Telling *t)
{
    FOR_NOTES (note, t, NOTE_REGION_BUDGET) {
        Search search = search_from(t, note);
        tell_search(t, &search);
    }
}

void tell_declined_splits(const Telling *t)
{
    static const char *const reasons[] = {
        [DECLINED_REGION] = "No region split: it is a constant with too many segments to search.",
        [DECLINED_BLOCK] = "No block split: no block uses it in more than one instruction.",
        [DECLINED_LOCAL_FEW_USES] = "No local split: that needs at least three defs and uses.",
        [DECLINED_LOCAL_NO_WINDOW] =
            "No local split: no run of its uses would be heavy enough to win a register.",
        [DECLINED_INSTRUCTION] =
            "No instruction split: that would neither widen its class nor free any lanes.",
    };
    Text text = {0};
    FOR_NOTES (note, t, NOTE_SPLIT_DECLINED)
        if (note->declined != DECLINED_REGION || !find_note(t, NOTE_REGION_BUDGET))
            text_format(&text, "%s%s", text.count ? " " : "", reasons[note->declined]);
    if (text.count)
        say(t, "%s\n", text_string(&text));
    text_free(&text);
}

static void list_product(Items *products, const Telling *t, const Vreg *vreg)
{
    const Vreg *parent = function_vreg(t->fn, t->step->reg);
    Text text = {0};
    add_blocks_of(&text, t->fn, &vreg->interval->main);
    text_format(&text, "; %s", weight_words(vreg->weight).text);
    if (vreg->rc != parent->rc)
        text_format(&text, "; now %s", vreg->rc->name);
    if (vreg->stage == STAGE_SPILL && !isinf(vreg->weight))
        text_add(&text, "; spilled if it does not fit");
    items_add(products, "%s (%s)", name_of(t, vreg->reg).text, text_string(&text));
    text_free(&text);
}

void tell_split_products(const Telling *t)
{
    if (t->step->kind != STEP_SPLIT)
        return;
    Items products = {0};
    FOR_EACH (effect, t->effects) {
        const Vreg *vreg =
            effect->kind == EFFECT_PRODUCT ? function_vreg(t->fn, effect->reg) : NULL;
        if (vreg && vreg_is_live(vreg) && !range_is_empty(&vreg->interval->main))
            list_product(&products, t, vreg);
    }
    items_write(&products, t->out, "It becomes ",
                ". A split assigns nothing: the pieces join the queue.\n");
}
