/* The verdict, as text or Markdown: the totals, and then as many results as fit a screen. */
#include "base/memory.h"
#include "cli/diff/diff.h"

enum {
    SCREEN_COLUMNS = 80,
    SCREEN_ROWS = 23, /* the prompt takes one more */
};

/* ---- The totals ---- */

static void write_headline(const Outline *outline, const Verdict *verdict)
{
    Text *out = outline->out;
    const Totals *own = &verdict->own;
    text_add(out, outline_is_markdown(outline) ? "### From " : "From ");
    outline_quote(outline, outline->names[0]);
    text_add(out, " to ");
    outline_quote(outline, outline->names[1]);
    if (!verdict_differs(verdict))
        text_format(out, ": no difference in %u function%s", own->compared, plural(own->compared));
    else if (own->compared)
        text_format(out, ": %u of %u function%s differ%s", verdict->differing, own->compared,
                    plural(own->compared), verdict->differing == 1 ? "s" : "");
    else
        text_add(out, ": nothing can be compared");
    if (verdict->failed_compiles)
        text_format(out, ", and %u compile%s on one side only", verdict->failed_compiles,
                    verdict->failed_compiles == 1 ? " fails" : "s fail");
    text_add(out, outline_is_markdown(outline) ? "\n\n" : "\n");
}

static void write_counts(const Outline *outline, const FaultGroups *groups)
{
    uint32_t fixed = groups_count(groups, CHANGE_FIXED, SEVERITY_WARNING);
    uint32_t introduced = groups_count(groups, CHANGE_INTRODUCED, SEVERITY_WARNING);
    outline_start_item(outline, 0);
    text_format(outline->out, "errors: %u fixed, %u introduced, %u unchanged",
                groups_count(groups, CHANGE_FIXED, SEVERITY_ERROR),
                groups_count(groups, CHANGE_INTRODUCED, SEVERITY_ERROR),
                groups_count(groups, CHANGE_NONE, SEVERITY_ERROR));
    if (fixed || introduced)
        text_format(outline->out, "; warnings: %u fixed, %u introduced", fixed, introduced);
    text_add(outline->out, "\n");
}

static bool is_worth_showing(const Totals *totals, Cost cost)
{
    return cost == COST_SPILLS || cost == COST_RELOADS || cost == COST_COPIES ||
           totals->costs[0][cost] != totals->costs[1][cost];
}

static void write_costs(const Outline *outline, const Totals *totals, int depth)
{
    if (!totals->costed || !totals->differing)
        return;
    outline_start_item(outline, depth);
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        if (is_worth_showing(totals, cost))
            text_format(outline->out, "%s%s %u -> %u",
                        cost ? ", " : "instructions: ", cost_name(cost), totals->costs[0][cost],
                        totals->costs[1][cost]);
    text_add(outline->out, "\n");
}

static void write_sweep(const Outline *outline, const Verdict *verdict)
{
    const Totals *swept = &verdict->swept;
    outline_start_item(outline, 0);
    text_format(outline->out, "sweep: %u of %u tighter budget%s differ%s", swept->differing,
                swept->compared, plural(swept->compared), swept->differing == 1 ? "s" : "");
    add_sweep_gaps(outline->out, verdict->too_tight, verdict->unswept);
    text_add(outline->out, "\n");
    write_costs(outline, swept, 1);
}

static void write_totals(const Outline *outline, const Verdict *verdict)
{
    write_headline(outline, verdict);
    write_counts(outline, &verdict->groups);
    write_costs(outline, &verdict->own, 0);
    if (outline->options->given[OPTION_SWEEP])
        write_sweep(outline, verdict);
    if (verdict->bad_files) {
        outline_start_item(outline, 0);
        text_format(outline->out, "Left out in whole or in part, because of errors: %u file%s.\n",
                    verdict->bad_files, plural(verdict->bad_files));
    }
    if (verdict->skipped_files) {
        outline_start_item(outline, 0);
        text_format(outline->out, "Left out, with a warning: %u file%s.\n", verdict->skipped_files,
                    plural(verdict->skipped_files));
    }
}

/* What was checked and what was not. */
static void write_scope(const Outline *outline, const Verdict *verdict)
{
    Text *out = outline->out;
    const char *const *origins = verdict->origins;
    if (outline->options->contrast == CONTRAST_RULES) {
        text_format(out,
                    "\nChecked regscope's replay of LLVM %d's allocator, and no real compiler.\n",
                    NEWEST_RELEASE);
    } else if (origins[0] && origins[1]) {
        text_add(out, "\nChecked the allocation only: ");
        outline_quote(outline, origins[0]);
        if (strcmp(origins[0], origins[1]) != 0) {
            text_add(out, " and ");
            outline_quote(outline, origins[1]);
        }
        text_add(out, ".\n");
    }
    const Totals *own = &verdict->own;
    if (outline->options->contrast != CONTRAST_INPUTS && !outline->options->given[OPTION_SWEEP] &&
        2 * own->spilling < own->costed)
        text_format(out, "%u of %u spill at their own budgets; --sweep tries tighter ones.\n",
                    own->spilling, own->costed);
}

/* ---- The results ---- */

static void write_case(const Outline *outline, Change change, const Case *example, uint32_t others)
{
    Text *out = outline->out;
    outline_start_item(outline, 0);
    outline_add_fault(outline, change, &example->fault);
    if (example->fault.cause_is_prologue) {
        text_add(out, "; ");
        outline_quote(outline, example->fault.cause);
    }
    text_add(out, example->only_moves ? "; both sides have it at some budget" : "");
    if (others)
        text_format(out, "; and %u more like it", others);
    text_add(out, "\n");
    outline_add_command(outline, 1, &example->site, change != CHANGE_FIXED, NULL);
}

/* Under two rules, the explorer can show both from the step where they part. */
static void write_mover(const Outline *outline, const Mover *mover)
{
    Text keys = {0};
    if (outline->options->contrast == CONTRAST_RULES && mover->parts)
        text_format(&keys, ":compare %s<Enter>", outline->options->given[OPTION_PROLOGUE]);
    outline_start_item(outline, 0);
    text_format(outline->out, "changed: %s\n", mover->words);
    outline_add_command(outline, 1, &mover->site, keys.count ? 0 : mover->side, keys.items);
    text_free(&keys);
}

static uint32_t count_rows(const char *text)
{
    uint32_t rows = 0;
    while (*text) {
        size_t length = strcspn(text, "\n");
        rows += length ? (uint32_t)((length + SCREEN_COLUMNS - 1) / SCREEN_COLUMNS) : 1;
        text += length + (text[length] != '\0');
    }
    return rows;
}

/* Results are written one after another, until one does not fit. */
typedef struct {
    const Outline *outline;
    uint32_t rows_left, rows_held;
    uint32_t omitted;
    bool has_shown[CHANGE_COUNT];
} Page;

/* Takes back what was written from `start` on, unless it fits or is `needed`. */
static void keep_if_it_fits(Page *page, uint32_t start, bool needed)
{
    Text *out = page->outline->out;
    uint32_t rows = count_rows(out->items + start);
    if (needed || (!page->omitted && rows <= page->rows_left)) {
        page->rows_left -= MIN(rows, page->rows_left);
        return;
    }
    page->omitted++;
    out->items[out->count = start] = '\0';
}

/* The first fixed error is shown however many are introduced, so room is left for it. */
static uint32_t rows_for_first_fix(const Outline *outline, const FaultGroups *groups)
{
    Text text = {0};
    Outline aside = *outline;
    aside.out = &text;
    FOR_EACH (group, groups->list)
        if (!text.count && group->change == CHANGE_FIXED &&
            group_fault(group)->severity == SEVERITY_ERROR)
            write_case(&aside, CHANGE_FIXED, group->cases.items[0], group->cases.count - 1);
    uint32_t rows = count_rows(text_string(&text));
    text_free(&text);
    return rows;
}

static void offer_group(Page *page, const FaultGroup *group)
{
    uint32_t start = page->outline->out->count;
    bool is_first = group_fault(group)->severity == SEVERITY_ERROR &&
                    group->change != CHANGE_NONE && !page->has_shown[group->change];
    page->has_shown[group->change] = true;
    page->rows_left += is_first && group->change == CHANGE_FIXED ? page->rows_held : 0;
    write_case(page->outline, group->change, group->cases.items[0], group->cases.count - 1);
    keep_if_it_fits(page, start, is_first);
}

/* What has changed comes before what has not. */
static void write_screenful(const Outline *outline, const Verdict *verdict, uint32_t rows)
{
    uint32_t held = MIN(rows, rows_for_first_fix(outline, &verdict->groups));
    Page page = {.outline = outline, .rows_left = rows - held, .rows_held = held};
    FOR_EACH (group, verdict->groups.list)
        if (group->change != CHANGE_NONE)
            offer_group(&page, group);
    FOR_EACH (mover, verdict->movers) {
        uint32_t start = outline->out->count;
        write_mover(outline, mover);
        keep_if_it_fits(&page, start, false);
    }
    FOR_EACH (group, verdict->groups.list)
        if (group->change == CHANGE_NONE)
            offer_group(&page, group);
    if (!page.omitted)
        return;
    outline_start_item(outline, 0);
    text_format(outline->out, "and %u more; --details lists them all\n", page.omitted);
}

static void write_all(const Outline *outline, const Verdict *verdict)
{
    FOR_EACH (group, verdict->groups.list)
        FOR_EACH (example, group->cases)
            write_case(outline, group->change, *example, 0);
    FOR_EACH (mover, verdict->movers)
        write_mover(outline, mover);
}

void diff_write_verdict(const Outline *outline, const Verdict *verdict, Extent extent,
                        const Text *details)
{
    Text *out = outline->out;
    Text scope = {0};
    write_scope(&(Outline){&scope, outline->options, outline->names}, verdict);
    write_totals(outline, verdict);
    if (extent != EXTENT_NONE && (verdict->groups.list.count || verdict->movers.count))
        text_add(out, outline_is_markdown(outline) ? "" : "\n");
    uint32_t taken = count_rows(text_string(out)) + count_rows(text_string(&scope)) + 1;
    if (extent == EXTENT_SCREENFUL)
        write_screenful(outline, verdict, SCREEN_ROWS - MIN(taken, SCREEN_ROWS));
    if (extent == EXTENT_ALL)
        write_all(outline, verdict);
    if (extent != EXTENT_SCREENFUL)
        text_add(out, text_string(details));
    text_add(out, text_string(&scope));
    text_free(&scope);
}
