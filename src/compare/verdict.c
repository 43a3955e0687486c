#include "compare/verdict.h"

#include "base/memory.h"

/* ---- One function's change ---- */

static uint64_t distance(uint32_t a, uint32_t b)
{
    return a == FIGURE_UNKNOWN || b == FIGURE_UNKNOWN ? 0 : MAX(a, b) - MIN(a, b);
}

static void add_figure(Text *out, uint32_t start, const char *name, uint32_t from, uint32_t to)
{
    if (distance(from, to))
        text_format(out, "%s%s %u -> %u", out->count > start ? ", " : "", name, from, to);
}

void comparison_describe(Text *out, const AllocationComparison *comparison)
{
    const ComparedSide *sides = comparison->sides;
    const Resources *a = &sides[0].resources;
    const Resources *b = &sides[1].resources;
    uint32_t start = out->count;
    add_figure(out, start, "occupancy", a->occupancy, b->occupancy);
    add_figure(out, start, "VGPR spills", a->vgpr_spills, b->vgpr_spills);
    add_figure(out, start, "SGPR spills", a->sgpr_spills, b->sgpr_spills);
    add_figure(out, start, "VGPRs", a->vgprs, b->vgprs);
    add_figure(out, start, "AGPRs", a->agprs, b->agprs);
    bool has_figures = out->count > start;
    for (Cost cost = 0; cost < COST_COUNT && comparison->has_costs && !has_figures; cost++)
        add_figure(out, start, cost_name(cost), sides[0].costs[cost], sides[1].costs[cost]);
    if (out->count > start)
        return;
    add_figure(out, start, "SGPRs", a->sgprs, b->sgprs);
    add_figure(out, start, "scratch bytes", a->scratch_bytes, b->scratch_bytes);
    add_figure(out, start, "LDS bytes", a->lds_bytes, b->lds_bytes);
}

/* A wave outweighs any spill code, memory outweighs copies, and for the worse outweighs its match.
 */
static uint64_t weigh(const AllocationComparison *comparison)
{
    const ComparedSide *a = &comparison->sides[0];
    const ComparedSide *b = &comparison->sides[1];
    uint64_t weight = distance(a->resources.occupancy, b->resources.occupancy) << 32;
    weight += distance(a->resources.vgpr_spills, b->resources.vgpr_spills) << 8;
    weight += distance(a->resources.vgprs, b->resources.vgprs);
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        weight += distance(a->costs[cost], b->costs[cost]) << (cost <= COST_RELOADS ? 8 : 0);
    return 2 * weight + (b->costs[COST_RELOADS] > a->costs[COST_RELOADS]);
}

static void describe_mover(Text *words, const AllocationComparison *comparison)
{
    if (comparison->sides[0].ending == ENDING_ABSENT)
        text_add(words, "only the second has this function");
    else if (comparison->sides[1].ending == ENDING_ABSENT)
        text_add(words, "only the first has this function");
    else if (comparison_ends(comparison, ENDING_ALLOCATED))
        comparison_describe(words, comparison);
    else
        return;
    if (!words->count && !comparison_has_findings(comparison))
        text_add(words, comparison->parting || comparison->stage
                            ? "other code, with as many spills, reloads and copies"
                            : "a boundary moves, and no decision changes");
}

static void add_mover(Verdict *verdict, const Trial *trial, const AllocationComparison *comparison)
{
    Arena *arena = &verdict->groups.arena;
    unsigned side = comparison->sides[1].ending != ENDING_ABSENT;
    Mover mover = {site_of_trial(trial, side), side, NULL, comparison->parting != 0,
                   weigh(comparison)};
    const char *key = arena_format(arena, "%p %u %s", (const void *)mover.site.input,
                                   mover.site.run, mover.site.function);
    uint32_t *known = map_at_text(&verdict->functions, key, strlen(key));
    verdict->differing += *known == 0;
    *known = MAX(*known, 1);
    Text words = {0};
    describe_mover(&words, comparison);
    mover.words = arena_text(arena, words.items);
    text_free(&words);
    if (!mover.words)
        return;
    /* What happens at a function's own budget is what its users get. */
    if (!budget_is_swept(trial->budget) && mover.weight)
        mover.weight |= UINT64_C(1) << 63;
    mover.site.function = arena_text(arena, mover.site.function);
    if (*known == 1) {
        vec_push_in(arena, verdict->movers, mover);
        *known = verdict->movers.count + 1;
    } else if (mover.weight > verdict->movers.items[*known - 2].weight) {
        verdict->movers.items[*known - 2] = mover;
    }
}

/* ---- Adding up ---- */

static void totals_add(Totals *totals, const AllocationComparison *comparison)
{
    totals->compared++;
    totals->differing += comparison_differs(comparison);
    totals->costed += comparison->has_costs;
    bool spills = false;
    for (unsigned side = 0; side < SIDES && comparison->has_costs; side++) {
        const uint32_t *costs = comparison->sides[side].costs;
        spills |= costs[COST_SPILLS] || costs[COST_LANE_WRITES];
        for (Cost cost = 0; cost < COST_COUNT; cost++)
            totals->costs[side][cost] += costs[cost];
    }
    totals->spilling += spills;
}

/* A tight budget leaves warnings everywhere, so a sweep reports only errors. */
static void add_faults(Verdict *verdict, Change change, const Trial *trial, const Faults *faults)
{
    Site site = site_of_trial(trial, change != CHANGE_FIXED);
    FOR_EACH (fault, *faults)
        if (fault->severity == SEVERITY_ERROR || !budget_is_swept(trial->budget))
            groups_add(&verdict->groups, change, &site, fault);
}

static void note_origin(Verdict *verdict, unsigned side, const char *origin)
{
    const char **known = &verdict->origins[side];
    if (!*known || !strstr(*known, origin))
        *known = arena_format(&verdict->groups.arena, "%s%s%s", *known ? *known : "",
                              *known ? ", " : "", origin);
}

static bool gave_up(const ComparedSide *side)
{
    return side->ending == ENDING_RAN_OUT || side->ending == ENDING_CUT_SHORT;
}

bool trial_was_cut_short(const Trial *trial, const AllocationComparison *comparison)
{
    bool first_failed = trial->subject->ways[0] && !trial->subject->builds[0];
    return first_failed || comparison->sides[0].ending == ENDING_CUT_SHORT ||
           comparison->sides[1].ending == ENDING_CUT_SHORT;
}

void verdict_add(Verdict *verdict, const Trial *trial, const AllocationComparison *comparison)
{
    const ComparedSide *sides = comparison->sides;
    bool is_swept = budget_is_swept(trial->budget);
    if (is_swept && gave_up(&sides[0]) && gave_up(&sides[1])) {
        verdict->too_tight++;
        return;
    }
    /* The failure is told once for the whole compile. If it is cured, the code may yet be wrong. */
    if (trial_was_cut_short(trial, comparison)) {
        if (sides[1].ending == ENDING_ALLOCATED)
            add_faults(verdict, CHANGE_INTRODUCED, trial, &sides[1].only_here);
        return;
    }
    for (unsigned side = 0; side < SIDES; side++)
        if (sides[side].ending == ENDING_ALLOCATED)
            note_origin(verdict, side, sides[side].origin);
    totals_add(is_swept ? &verdict->swept : &verdict->own, comparison);
    add_faults(verdict, CHANGE_FIXED, trial, &sides[0].only_here);
    add_faults(verdict, CHANGE_INTRODUCED, trial, &sides[1].only_here);
    add_faults(verdict, CHANGE_NONE, trial, &comparison->shared);
    if (comparison_differs(comparison))
        add_mover(verdict, trial, comparison);
}

/* ---- Compilers that did not finish ---- */

bool verdict_add_compiles(Verdict *verdict, Contrast contrast, const Subject *subject)
{
    Arena *arena = &verdict->groups.arena;
    verdict->unswept += subject->unswept;
    verdict->too_tight += subject->trials.count ? 0 : subject->limits.count;
    verdict->skipped_files +=
        !subject->ways[0] && !subject->is_swept && !subject->diags[0].error_count;
    if (contrast != CONTRAST_COMPILERS || !subject->ways[0])
        return false;
    Fault faults[SIDES];
    bool failed[SIDES];
    for (unsigned side = 0; side < SIDES; side++)
        failed[side] = fault_of_build(arena, subject, side, &faults[side]);
    if (failed[0] == failed[1])
        return false;
    Site site = site_of_failure(subject, failed[1]);
    Case *added = groups_add(&verdict->groups, failed[0] ? CHANGE_FIXED : CHANGE_INTRODUCED, &site,
                             &faults[failed[1]]);
    verdict->failed_compiles += added != NULL;
    return true;
}

void verdict_add_bad_input(Verdict *verdict, const SurveyInput *input)
{
    verdict->bad_files += verdict->last_bad != input;
    verdict->last_bad = input;
}

static int compare_movers(const void *left, const void *right)
{
    const Mover *a = left;
    const Mover *b = right;
    if (a->weight != b->weight)
        return COMPARE(b->weight, a->weight);
    if (a->site.input != b->site.input)
        return COMPARE(a->site.input, b->site.input);
    return a->site.run != b->site.run ? COMPARE(a->site.run, b->site.run)
                                      : strcmp(a->site.function, b->site.function);
}

void verdict_finish(Verdict *verdict)
{
    groups_sort(&verdict->groups);
    vec_sort(verdict->movers, compare_movers);
}

bool verdict_differs(const Verdict *verdict)
{
    FOR_EACH (group, verdict->groups.list)
        if (group->change != CHANGE_NONE)
            return true;
    return verdict->own.differing || verdict->swept.differing;
}

void verdict_free(Verdict *verdict)
{
    map_free(&verdict->functions);
    groups_free(&verdict->groups);
}
