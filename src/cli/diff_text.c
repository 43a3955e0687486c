/* The diff as text and as Markdown. Both are one outline; they differ in how its lines start and
 * in that Markdown puts whatever came from a user's file in a code span. */
#include "cli/diff.h"

#include "base/memory.h"

#include <stdio.h>

enum {
    MOST_LISTED = 8
};

typedef struct {
    Text *out;
    bool markdown;
} Outline;

/* The fence is longer than any run of backticks in the text, so the text cannot end the span. */
static void add_quoted(const Outline *outline, const char *text)
{
    size_t longest = 0;
    for (const char *run = strchr(text, '`'); run; run = strchr(run + strspn(run, "`"), '`'))
        longest = MAX(longest, strspn(run, "`"));
    size_t fence = outline->markdown ? longest + 1 : 0;
    const char *padding = fence > 1 ? " " : "";
    for (size_t i = 0; i < fence; i++)
        text_add(outline->out, "`");
    text_add(outline->out, padding);
    add_name(outline->out, text);
    text_add(outline->out, padding);
    for (size_t i = 0; i < fence; i++)
        text_add(outline->out, "`");
}

/* `depth` is 0 for the items right under a heading. */
static void start_item(const Outline *outline, int depth)
{
    text_format(outline->out, "%*s%s", 2 * depth, "", outline->markdown ? "- " : "  ");
}

static void start_side(const Outline *outline, const char *rule)
{
    start_item(outline, 1);
    add_quoted(outline, rule);
    text_add(outline->out, ": ");
}

static void add_remainder(const Outline *outline, uint32_t count, const char *what)
{
    if (count <= MOST_LISTED)
        return;
    start_item(outline, 0);
    text_format(outline->out, "and %u more %s; --format=json has them all\n", count - MOST_LISTED,
                what);
}

static void write_findings(const Outline *outline, const char *verb, const FindingList *findings)
{
    Text *out = outline->out;
    const char *bold = outline->markdown ? "**" : "";
    for (uint32_t i = 0; i < MIN(findings->count, MOST_LISTED); i++) {
        const Finding *finding = findings->items[i];
        start_item(outline, 0);
        text_format(out, "%s%s %s%s", bold, verb,
                    finding->severity == SEVERITY_ERROR ? "error" : "warning", bold);
        if (finding->block)
            text_format(out, " in bb.%u", finding->block->label);
        text_format(out, " (%s): ", finding_kind_name(finding->kind));
        add_quoted(outline, finding->summary);
        text_add(out, "\n");
    }
    add_remainder(outline, findings->count, verb);
}

static void write_parting(const Outline *outline, const RuleComparison *comparison)
{
    Text *out = outline->out;
    start_item(outline, 0);
    if (!comparison->parting) {
        text_add(out, "every decision is the same\n");
        return;
    }
    text_format(out, "first differing decision: step %u, in the %s round\n", comparison->parting,
                round_name(comparison->round));
    for (const ComparedSide *side = comparison->sides; side < comparison->sides + SIDES; side++) {
        start_side(outline, side->rule);
        add_quoted(outline, side->decision);
        if (side->placing) {
            text_add(out, ", with ");
            add_quoted(outline, side->placing);
        }
        text_add(out, "\n");
    }
}

static void write_boundary(const Outline *outline, const RuleComparison *comparison,
                           const MovedBoundary *moved)
{
    Text *out = outline->out;
    start_item(outline, 0);
    text_format(out, "the boundary of bb.%u moves%s, ", moved->block,
                moved->scalar ? " for scalar code" : "");
    if (moved->step)
        text_format(out, "in the code after step %u\n", moved->step);
    else
        text_add(out, "in the input\n");
    for (unsigned side = 0; side < SIDES; side++) {
        start_side(outline, comparison->sides[side].rule);
        text_format(out, "%u instruction%s; ", moved->length[side], plural(moved->length[side]));
        add_quoted(outline, moved->end[side]);
        text_add(out, "\n");
    }
}

static void write_changed_costs(const Outline *outline, const RuleComparison *comparison)
{
    const char *separator = "";
    start_item(outline, 0);
    for (Cost cost = 0; cost < COST_COUNT; cost++) {
        uint32_t from = comparison->sides[0].costs[cost];
        uint32_t to = comparison->sides[1].costs[cost];
        if (from == to)
            continue;
        text_format(outline->out, "%s%s %u -> %u", separator, cost_name(cost), from, to);
        separator = ", ";
    }
    text_add(outline->out, *separator ? "\n" : "as many spills, reloads and copies as before\n");
}

void diff_write_function(Text *out, Format format, const char *file, const Function *fn,
                         const RuleComparison *comparison)
{
    const Outline outline = {out, format == FORMAT_MARKDOWN};
    text_add(out, outline.markdown ? "### " : "");
    add_quoted(&outline, file);
    text_add(out, outline.markdown ? ": " : ": @");
    add_quoted(&outline, fn->name);
    text_add(out, outline.markdown ? "\n\n" : "\n");

    write_findings(&outline, "fixed", &comparison->sides[0].only_here);
    write_findings(&outline, "introduced", &comparison->sides[1].only_here);
    write_parting(&outline, comparison);
    for (uint32_t i = 0; i < MIN(comparison->boundaries.count, MOST_LISTED); i++)
        write_boundary(&outline, comparison, &comparison->boundaries.items[i]);
    add_remainder(&outline, comparison->boundaries.count, "boundaries");
    write_changed_costs(&outline, comparison);
    text_add(out, "\n");
}

static void write_cost_table(const Outline *outline, const DiffTotals *totals)
{
    Text *out = outline->out;
    if (outline->markdown)
        text_add(out, "\n| | before | after | change |\n|---|--:|--:|--:|\n");
    else
        text_format(out, "  %-12s %8s %8s %8s\n", "", "before", "after", "change");
    for (Cost cost = 0; cost < COST_COUNT; cost++) {
        uint32_t from = totals->costs[0][cost];
        uint32_t to = totals->costs[1][cost];
        char change[16] = "";
        if (from != to)
            snprintf(change, sizeof change, "%+lld", (long long)to - from);
        if (outline->markdown)
            text_format(out, "| %s | %u | %u | %s |\n", cost_name(cost), from, to, change);
        else
            text_format(out, "  %-12s %8u %8u%*s\n", cost_name(cost), from, to, *change ? 9 : 0,
                        change);
    }
}

void diff_write_totals(Text *out, Format format, const DiffTotals *totals)
{
    const Outline outline = {out, format == FORMAT_MARKDOWN};
    if (totals->bad_files)
        text_format(out, "Left out in whole or in part, because of errors: %u file%s.\n\n",
                    totals->bad_files, plural(totals->bad_files));
    text_add(out, outline.markdown ? "### From " : "From ");
    add_quoted(&outline, totals->rules[0]);
    text_add(out, " to ");
    add_quoted(&outline, totals->rules[1]);
    if (!totals->differing) {
        text_format(out, ": no difference in %u function%s\n", totals->compared,
                    plural(totals->compared));
        return;
    }
    text_format(out, ": %u of %u function%s differ%s\n%s", totals->differing, totals->compared,
                plural(totals->compared), totals->differing == 1 ? "s" : "",
                outline.markdown ? "\n" : "");
    start_item(&outline, 0);
    text_format(out, "errors: %u fixed, %u introduced, %u under both rules\n", totals->errors[0],
                totals->errors[1], totals->shared_errors);
    start_item(&outline, 0);
    text_format(out, "warnings: %u fixed, %u introduced\n", totals->warnings[0],
                totals->warnings[1]);
    write_cost_table(&outline, totals);
}
