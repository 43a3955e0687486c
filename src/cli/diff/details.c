/* One function that differs, as text or Markdown. */
#include "base/memory.h"
#include "cli/diff/diff.h"

enum {
    MOST_LISTED = 8
};

static const char *const bank_words[BANK_COUNT] = {
    [BANK_SGPR] = "SGPR", [BANK_VGPR] = "VGPR", [BANK_AGPR] = "AGPR"};
static const Bank banks_by_interest[BANK_COUNT] = {BANK_VGPR, BANK_AGPR, BANK_SGPR};

static void start_side(const Outline *outline, unsigned side)
{
    outline_start_item(outline, 1);
    if (outline->options->contrast == CONTRAST_RULES)
        outline_quote(outline, outline->names[side]);
    else
        text_add(outline->out, side ? "after" : "before");
    text_add(outline->out, ": ");
}

static void add_remainder(const Outline *outline, int depth, uint32_t count, const char *what)
{
    if (count <= MOST_LISTED)
        return;
    outline_start_item(outline, depth);
    text_format(outline->out, "and %u more %s; --format=json has them all\n", count - MOST_LISTED,
                what);
}

static void write_faults(const Outline *outline, Change change, const Faults *faults)
{
    for (uint32_t i = 0; i < MIN(faults->count, MOST_LISTED); i++) {
        outline_start_item(outline, 0);
        outline_add_fault(outline, change, &faults->items[i]);
        text_add(outline->out, "\n");
    }
    add_remainder(outline, 0, faults->count, change_name(change));
}

/* ---- Two rules ---- */

static void write_parting(const Outline *outline, const AllocationComparison *comparison)
{
    Text *out = outline->out;
    outline_start_item(outline, 0);
    if (!comparison->parting) {
        text_add(out, "every decision is the same\n");
        return;
    }
    text_format(out, "first differing decision: step %u, in the %s round\n", comparison->parting,
                round_name(comparison->round));
    for (unsigned side = 0; side < SIDES; side++) {
        start_side(outline, side);
        outline_quote(outline, comparison->sides[side].decision);
        if (comparison->sides[side].placing) {
            text_add(out, ", with ");
            outline_quote(outline, comparison->sides[side].placing);
        }
        text_add(out, "\n");
    }
}

static void write_boundary(const Outline *outline, const MovedBoundary *moved)
{
    Text *out = outline->out;
    outline_start_item(outline, 0);
    text_format(out, "the boundary of bb.%u moves%s, ", moved->block,
                moved->scalar ? " for scalar code" : "");
    if (moved->step)
        text_format(out, "in the code after step %u\n", moved->step);
    else
        text_add(out, "in the input\n");
    for (unsigned side = 0; side < SIDES; side++) {
        start_side(outline, side);
        text_format(out, "%u instruction%s; ", moved->length[side], plural(moved->length[side]));
        outline_quote(outline, moved->end[side]);
        text_add(out, "\n");
    }
}

static void write_rules(const Outline *outline, const AllocationComparison *comparison)
{
    write_parting(outline, comparison);
    for (uint32_t i = 0; i < MIN(comparison->boundaries.count, MOST_LISTED); i++)
        write_boundary(outline, &comparison->boundaries.items[i]);
    add_remainder(outline, 0, comparison->boundaries.count, "boundaries");
    if (!comparison->has_costs)
        return;
    outline_start_item(outline, 0);
    uint32_t start = outline->out->count;
    comparison_describe(outline->out, comparison);
    text_add(outline->out,
             outline->out->count > start ? "\n" : "as many spills, reloads and copies as before\n");
}

/* ---- Two compiles ---- */

static bool is_known(uint32_t figure)
{
    return figure != FIGURE_UNKNOWN;
}

static void add_row_if_any(const Outline *outline, const char *name, uint32_t from, uint32_t to)
{
    if ((from && is_known(from)) || (to && is_known(to)))
        outline_add_row(outline, name, from, to);
}

static void add_bank_rows(const Outline *outline, const char *noun, const uint32_t *from,
                          const uint32_t *to)
{
    for (size_t i = 0; i < BANK_COUNT; i++) {
        Bank bank = banks_by_interest[i];
        Text name = {0};
        text_format(&name, "%s %s", bank_words[bank], noun);
        if (bank == BANK_VGPR || from[bank] != to[bank])
            add_row_if_any(outline, name.items, from[bank], to[bank]);
        text_free(&name);
    }
}

static void write_figures(const Outline *outline, const AllocationComparison *comparison)
{
    const ComparedSide *sides = comparison->sides;
    const Resources *a = &sides[0].resources;
    const Resources *b = &sides[1].resources;
    outline_start_table(outline);
    outline_add_row(outline, "VGPRs", a->vgprs, b->vgprs);
    add_row_if_any(outline, "AGPRs", a->agprs, b->agprs);
    outline_add_row(outline, "SGPRs", a->sgprs, b->sgprs);
    outline_add_row(outline, "VGPR spills", a->vgpr_spills, b->vgpr_spills);
    add_row_if_any(outline, "SGPR spills", a->sgpr_spills, b->sgpr_spills);
    outline_add_row(outline, "scratch bytes", a->scratch_bytes, b->scratch_bytes);
    if (a->lds_bytes != b->lds_bytes)
        outline_add_row(outline, "LDS bytes", a->lds_bytes, b->lds_bytes);
    add_row_if_any(outline, "occupancy", a->occupancy, b->occupancy);
    add_bank_rows(outline, "budget", sides[0].budget.registers, sides[1].budget.registers);
    add_bank_rows(outline, "peak pressure", sides[0].peak, sides[1].peak);
    text_add(outline->out, outline_is_markdown(outline) ? "\n" : "");
}

static void write_pair(const Outline *outline, const char *first, const char *second)
{
    for (unsigned side = 0; side < SIDES; side++) {
        const char *words = side ? second : first;
        start_side(outline, side);
        if (words)
            outline_quote(outline, words);
        text_add(outline->out, words ? "\n" : "the code ends\n");
    }
}

static void write_reasons(const Outline *outline, const ComparedSide sides[SIDES])
{
    for (size_t i = 0; i < BANK_COUNT; i++) {
        Bank bank = banks_by_interest[i];
        if (sides[0].budget.registers[bank] == sides[1].budget.registers[bank])
            continue;
        outline_start_item(outline, 0);
        text_format(outline->out, "the %s budget changes, and is set by\n", bank_words[bank]);
        write_pair(outline, sides[0].budget.origin[bank], sides[1].budget.origin[bank]);
        break;
    }
    if (sides[0].resources.occupancy == sides[1].resources.occupancy)
        return;
    outline_start_item(outline, 0);
    text_add(outline->out, "the occupancy changes\n");
    write_pair(outline, sides[0].occupancy, sides[1].occupancy);
}

static void write_line(const Outline *outline, const ChangedLine *line)
{
    Text *out = outline->out;
    const LinePressure *a = &line->sides[0];
    const LinePressure *b = &line->sides[1];
    const LinePressure *shown = b->number ? b : a;
    Text place = {0};
    text_format(&place, "%s:%u", shown->file, shown->number);
    outline_start_item(outline, 1);
    outline_quote(outline, place.items);
    text_free(&place);
    if (!a->number || !b->number)
        text_add(out, a->number ? ", only before" : ", only after");
    else if (a->number != b->number)
        text_format(out, " (was %u)", a->number);
    uint32_t start = out->count;
    for (size_t i = 0; i < BANK_COUNT && a->number && b->number; i++) {
        Bank bank = banks_by_interest[i];
        if (a->peak[bank] != b->peak[bank] && (bank != BANK_SGPR || out->count == start))
            text_format(out, ", %ss %u -> %u", bank_words[bank], a->peak[bank], b->peak[bank]);
    }
    if (*line->text) {
        text_add(out, ": ");
        outline_quote(outline, line->text);
    }
    text_add(out, "\n");
}

static void write_compiles(const Outline *outline, const AllocationComparison *comparison)
{
    const ComparedSide *sides = comparison->sides;
    write_reasons(outline, sides);
    outline_start_item(outline, 0);
    text_format(outline->out, "they first part %s", parting_stage_words(comparison->stage));
    if (comparison->pass) {
        text_add(outline->out, " after the pass ");
        outline_quote(outline, comparison->pass);
    }
    text_add(outline->out, "\n");
    if (sides[0].first_difference || sides[1].first_difference)
        write_pair(outline, sides[0].first_difference, sides[1].first_difference);
    if (!comparison->lines.count)
        return;
    outline_start_item(outline, 0);
    text_add(outline->out, "the lines whose pressure changes most, before allocation\n");
    for (uint32_t i = 0; i < MIN(comparison->lines.count, MOST_LISTED); i++)
        write_line(outline, &comparison->lines.items[i]);
    add_remainder(outline, 1, comparison->lines.count, "lines");
}

/* ---- Either ---- */

static void write_heading(const Outline *outline, const Trial *trial,
                          const AllocationComparison *comparison)
{
    const ComparedSide *sides = comparison->sides;
    bool markdown = outline_is_markdown(outline);
    unsigned side = sides[0].ending == ENDING_ABSENT;
    Text file = {0};
    text_add(&file, trial_path(trial, side));
    if (trial->subject->run)
        text_format(&file, " (--run=%u)", trial->subject->run);
    add_budget_options(&file, trial->budget);
    text_add(outline->out, markdown ? "\n### " : "\n");
    outline_quote(outline, file.items);
    text_free(&file);
    text_add(outline->out, markdown ? ": " : ": @");
    outline_quote(outline, sides[side].name);
    if (sides[1].name && strcmp(sides[side].name, sides[1].name) != 0) {
        text_add(outline->out, markdown ? ", which becomes " : ", which becomes @");
        outline_quote(outline, sides[1].name);
    }
    text_add(outline->out, markdown ? "\n\n" : "\n");
}

/* The side that has the fault, or else the second. */
static void write_command(const Outline *outline, const Trial *trial,
                          const AllocationComparison *comparison)
{
    const ComparedSide *sides = comparison->sides;
    unsigned side =
        sides[1].ending != ENDING_ABSENT && (sides[1].only_here.count || !sides[0].only_here.count);
    Site site = site_of_trial(trial, side);
    outline_add_command(outline, 0, &site, side, NULL);
}

void diff_write_details(const Outline *outline, const Trial *trial,
                        const AllocationComparison *comparison)
{
    const ComparedSide *sides = comparison->sides;
    bool has_figures =
        comparison->contrast != CONTRAST_RULES && comparison_ends(comparison, ENDING_ALLOCATED);
    write_heading(outline, trial, comparison);
    if (has_figures)
        write_figures(outline, comparison);
    write_faults(outline, CHANGE_INTRODUCED, &sides[1].only_here);
    write_faults(outline, CHANGE_FIXED, &sides[0].only_here);
    write_faults(outline, CHANGE_NONE, &comparison->shared);
    if (comparison->contrast == CONTRAST_RULES)
        write_rules(outline, comparison);
    else if (has_figures)
        write_compiles(outline, comparison);
    if (sides[0].ending == ENDING_ABSENT || sides[1].ending == ENDING_ABSENT) {
        outline_start_item(outline, 0);
        text_format(outline->out, "only the %s has this function\n",
                    sides[0].ending == ENDING_ABSENT ? "second" : "first");
    }
    write_command(outline, trial, comparison);
}
