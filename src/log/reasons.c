/* The figures that the log gives for a decision, and the remarks that a step makes of them. */
#include "base/memory.h"
#include "log/importer.h"

#include <math.h>

enum {
    LONGEST_QUOTED_RANGE = 56
};

/* ---- Gathering ---- */

/* Those of a register in the way are printed too, but later. */
bool meet_hints(Importer *im, Lines at)
{
    Selection *selection = &im->selection;
    if (selection->knows_stage || selection->missed_hint || selection->hint_count)
        return true;
    for (Reg phys; selection->hint_count < COUNT_OF(selection->hints) && (phys = scan_phys(&at));)
        selection->hints[selection->hint_count++] = phys;
    return true;
}

bool meet_missed_hint(Importer *im, Lines at)
{
    im->selection.missed_hint = scan_phys(&at);
    return im->selection.missed_hint != REG_NONE;
}

bool meet_stage(Importer *im, Lines at)
{
    static const char *const names[] = {
        [STAGE_NEW] = "New ",       [STAGE_ASSIGN] = "Assign ", [STAGE_SPLIT] = "Split ",
        [STAGE_SPLIT2] = "Split2 ", [STAGE_SPILL] = "Spill ",   [STAGE_DONE] = "Done "};
    Vreg *vreg = im->selection.vreg;
    uint32_t cascade = 0;
    for (size_t stage = 0; vreg && stage < COUNT_OF(names); stage++) {
        if (!scan(&at, names[stage]) || !scan(&at, "Cascade") || !scan_number(&at, &cascade))
            continue;
        EDIT(im->fn, vreg->stage, (uint8_t)stage);
        EDIT(im->fn, vreg->cascade, cascade);
        return im->selection.knows_stage = true;
    }
    return false;
}

bool meet_isolation_cost(Importer *im, Lines at)
{
    im->selection.isolation_cost = scan_float(&at);
    return true;
}

static void weigh_region(Selection *selection, RegionNote region)
{
    RegionNote *cheapest = selection->cheapest;
    if (!cheapest[0].phys || region.cost < cheapest[0].cost) {
        cheapest[1] = cheapest[0];
        cheapest[0] = region;
    } else if (!cheapest[1].phys || region.cost < cheapest[1].cost) {
        cheapest[1] = region;
    }
}

/* `$vgpr0 static = 1.0, v=1, total = 2.0 ...` for a region; `$vgpr0 16r-32r I=0.1 ...` for a run.
 */
bool meet_candidate(Importer *im, Lines at)
{
    Selection *selection = &im->selection;
    Reg phys = scan_phys(&at);
    uint32_t slot = 0;
    if (scan_slot(&at, &slot)) {
        if (lines_find(at, "(best)") && scan_past(&at, "I=")) {
            selection->window = (WindowNote){.phys = phys, .heaviest = scan_float(&at)};
            selection->window.weight = scan(&at, "w=") ? scan_float(&at) : NAN;
        }
    } else if (scan_past(&at, "total =")) {
        weigh_region(selection, (RegionNote){.phys = phys, .cost = scan_float(&at)});
    } else if (scan(&at, "static =") || scan(&at, "no positive bundles")) {
        selection->regions_refused++;
    } else {
        return scan(&at, "would clobber CSR");
    }
    return phys != REG_NONE;
}

bool meet_best_window(Importer *im, Lines at)
{
    im->selection.window.uses = UNKNOWN_NUMBER;
    for (int commas = 0; commas < 2; commas++)
        scan_past(&at, ",");
    return scan_number(&at, &im->selection.window.uses);
}

bool meet_old_cost(Importer *im, Lines at)
{
    im->hint_costs[0] = scan_float(&at);
    return true;
}

bool meet_new_cost(Importer *im, Lines at)
{
    im->hint_costs[1] = scan_float(&at);
    Lines verdict = im->rest;
    im->weighs_hints = scan(&verdict, "=> Profitable");
    return true;
}

/* ---- Telling ---- */

static void say(Importer *im, Remark remark)
{
    record_remark(&im->recorder, remark);
}

/* Says `kind` of the step's register, its weight and `phys`. */
static Remark about(const Importer *im, RemarkKind kind, Reg phys)
{
    const Step *step = &im->recorder.open;
    return REMARK(kind, step->reg, remark_real(step->weight), phys);
}

/* The open step's effects of one kind, other than on its own register. */
static Remarks list_effects(const Importer *im, EffectKind kind, RemarkKind item)
{
    const Trace *trace = im->recorder.trace;
    Remarks items = {0};
    for (uint32_t i = vec_last(trace->steps).effects_end; i < trace->effects.count; i++) {
        const Effect *effect = &trace->effects.items[i];
        if (effect->kind != kind || effect->reg == im->recorder.open.reg)
            continue;
        uint32_t weight = remark_real(function_vreg(im->fn, effect->reg)->weight);
        vec_push(items, REMARK(item, effect->reg, item == REMARK_PLACE ? effect->phys : weight));
    }
    return items;
}

static void say_list(Importer *im, RemarkKind kind, EffectKind effect, RemarkKind item)
{
    Remarks items = list_effects(im, effect, item);
    record_list(&im->recorder, kind, &items);
}

static void note_assignment(Importer *im)
{
    const Selection *selection = &im->selection;
    const Step *step = &im->recorder.open;
    bool is_selected = selection->vreg && selection->vreg->reg == step->reg;
    bool is_hint = false;
    for (uint32_t i = 0; is_selected && i < selection->hint_count; i++)
        is_hint |= selection->hints[i] == step->phys;
    Remark remark = about(im, is_hint ? REMARK_LOG_TAKES_HINT : REMARK_LOG_TAKES, step->phys);
    if (is_selected && selection->cleared == step->phys) {
        remark.kind = REMARK_LOG_TAKES_CLEARED;
        remark.figures[3] = selection->cleared_by;
    } else if (!is_selected) {
        remark.kind = REMARK_LOG_TAKES_UNEXPLAINED;
    }
    say(im, remark);
}

static void note_eviction(Importer *im)
{
    const Vreg *vreg = function_vreg(im->fn, im->recorder.open.reg);
    say(im, about(im, REMARK_LOG_EVICTS, im->recorder.open.phys));
    Remarks victims = list_effects(im, EFFECT_UNASSIGNED, REMARK_LOG_WEIGHED);
    FOR_EACH (victim, victims)
        EDIT(im->fn, function_vreg(im->fn, victim->figures[0])->cascade, vreg->cascade);
    record_list(&im->recorder, REMARK_LOG_VICTIMS, &victims);
    say(im, REMARK(REMARK_LOG_CASCADE, vreg->cascade));
}

static void note_regions(Importer *im)
{
    const Selection *selection = &im->selection;
    Remarks regions = {0};
    for (size_t i = 0; i < COUNT_OF(selection->cheapest) && selection->cheapest[i].phys; i++)
        vec_push(regions, REMARK(REMARK_LOG_REGION, selection->cheapest[i].phys,
                                 remark_real(selection->cheapest[i].cost)));
    if (!regions.count && !selection->regions_refused)
        return;
    say(im, REMARK(REMARK_LOG_ISOLATION, remark_real(selection->isolation_cost)));
    record_list(&im->recorder, REMARK_LOG_REGIONS, &regions);
    if (selection->regions_refused)
        say(im, REMARK(REMARK_LOG_REGIONS_REFUSED, selection->regions_refused));
}

static void note_split(Importer *im)
{
    const Selection *selection = &im->selection;
    const WindowNote *window = &selection->window;
    Reg planned = im->edit.planned.count > 1 ? im->edit.planned.items[1] : REG_NONE;
    bool for_hint = planned && selection->missed_hint && !selection->knows_stage;
    Remark remark = about(im, REMARK_LOG_BLOCK_SPLIT, planned);
    if (im->edit.kind == SPLIT_REGION && planned) {
        remark.kind = for_hint ? REMARK_LOG_HINT_SPLIT : REMARK_LOG_REGION_SPLIT;
        remark.figures[3] =
            remark_real(selection->cheapest[0].phys == planned ? selection->cheapest[0].cost : NAN);
    } else if (im->edit.kind == SPLIT_REGION) {
        remark.kind = REMARK_LOG_COMPACT_SPLIT;
    } else if (im->edit.kind == SPLIT_LOCAL) {
        remark = about(im, REMARK_LOG_LOCAL_SPLIT, window->phys ? window->phys : UNKNOWN_NUMBER);
        remark.figures[3] = remark_real(window->weight);
        remark.figures[4] = remark_real(window->phys ? window->heaviest : NAN);
    } else if (im->edit.kind == SPLIT_INSTRUCTION) {
        remark.kind = REMARK_LOG_INSTRUCTION_SPLIT;
    }
    say(im, remark);
    if (for_hint)
        record_note(&im->recorder, (Note){.kind = NOTE_REGION_BUDGET,
                                          .budget = {BUDGET_HINT, NAN, selection->missed_hint}});
    if (im->recorder.trace->crash)
        split_note_assertion(im);
    note_regions(im);
}

static void note_spill(Importer *im)
{
    const Trace *trace = im->recorder.trace;
    uint32_t counts[ROLE_PLACEHOLDER + 1] = {0};
    for (uint32_t i = vec_last(trace->steps).effects_end; i < trace->effects.count; i++)
        if (trace->effects.items[i].kind == EFFECT_INSERTED)
            counts[trace->effects.items[i].instr->role]++;
    int32_t slot = im->edit.slot;
    say(im, slot == NO_FRAME_OBJECT
                ? about(im, REMARK_LOG_SPILL_WITHOUT_SLOT, REG_NONE)
                : about(im, REMARK_LOG_SPILL, im->fn->frame.items[slot]->label));
    say(im,
        REMARK(REMARK_LOG_SPILL_CODE, counts[ROLE_STORE], counts[ROLE_RELOAD], counts[ROLE_REMAT]));
    note_regions(im);
}

static void note_recolouring(Importer *im)
{
    static const RemarkKind kinds[] = {[RECOLOUR_HINT] = REMARK_LOG_HINT_MOVE,
                                       [RECOLOUR_TRY] = REMARK_LOG_TRY,
                                       [RECOLOUR_SUCCEEDED] = REMARK_LOG_TRY_STANDS,
                                       [RECOLOUR_UNDONE] = REMARK_LOG_TRY_UNDONE,
                                       [RECOLOUR_UNLOGGED] = REMARK_LOG_MOVE};
    const Step *step = &im->recorder.open;
    Remark remark = about(im, kinds[step->variant], step->phys ? step->phys : UNKNOWN_NUMBER);
    remark.figures[3] = remark_real(im->hint_costs[0]);
    remark.figures[4] = remark_real(im->hint_costs[1]);
    say(im, remark);
    if (step->variant == RECOLOUR_TRY)
        say_list(im, REMARK_LOG_VICTIMS, EFFECT_UNASSIGNED, REMARK_LOG_WEIGHED);
    else if (step->variant == RECOLOUR_UNDONE)
        say_list(im, REMARK_LOG_PUT_BACK, EFFECT_ASSIGNED, REMARK_PLACE);
}

static const char *quote_range(Function *fn, Lines interval)
{
    const char *start = lines_find(interval, "[");
    if (!start)
        return "empty";
    size_t length = strcspn(start, " \n");
    if (length <= LONGEST_QUOTED_RANGE)
        return arena_string(&fn->arena, start, length);
    const char *cut = memrchr(start, '[', LONGEST_QUOTED_RANGE);
    uint32_t more = 0;
    for (const char *at = cut; at < start + length; at++)
        more += *at == '[';
    return arena_format(&fn->arena, "%.*s and %u more segment%s", (int)(cut - start), start, more,
                        plural(more));
}

static void note_selection(Importer *im)
{
    const Selection *selection = &im->selection;
    const Vreg *vreg = selection->vreg;
    if (!vreg || vreg->reg != im->recorder.open.reg || !selection->interval.start)
        return;
    say(im, (Remark){.kind = REMARK_LOG_INTERVAL,
                     .figures = {vreg->reg},
                     .name = vreg->rc->name,
                     .detail = quote_range(im->fn, selection->interval)});
    Remarks hints = {0};
    for (uint32_t i = 0; i < selection->hint_count; i++)
        vec_push(hints, REMARK(REMARK_REGISTER, selection->hints[i]));
    record_list(&im->recorder, REMARK_LOG_HINTS, &hints);
    if (selection->missed_hint)
        say(im, REMARK(REMARK_LOG_MISSED_HINT, selection->missed_hint));
    if (selection->knows_stage)
        say(im, (Remark){.kind = REMARK_LOG_STAGE, .name = stage_name(im->recorder.open.stage)});
    else
        say(im, (Remark){.kind = REMARK_LOG_NO_STAGE});
    if (selection->is_nested)
        say(im, (Remark){.kind = REMARK_LOG_NESTED});
}

static void note_pass(Importer *im)
{
    if (im->doing == DOING_WWM)
        say_list(im, REMARK_LOG_WWM_PLACES, EFFECT_ASSIGNED, REMARK_PLACE);
    else if (im->doing == DOING_TIDYING && im->stores_removed)
        say(im, REMARK(REMARK_STORES_MERGED, im->stores_removed, im->stores_hoisted));
}

static void note_requeue(Importer *im)
{
    say(im, about(im, REMARK_LOG_REQUEUE, REG_NONE));
}

void note_reasons(Importer *im)
{
    static void (*const noters[STEP_KIND_COUNT])(Importer *) = {
        [STEP_ASSIGN] = note_assignment, [STEP_EVICT] = note_eviction,
        [STEP_REQUEUE] = note_requeue,   [STEP_SPLIT] = note_split,
        [STEP_SPILL] = note_spill,       [STEP_RECOLOUR] = note_recolouring,
        [STEP_PASS] = note_pass};
    Step *step = &im->recorder.open;
    step->priority = UNKNOWN_NUMBER;
    if (!im->selection.knows_stage || !im->selection.vreg || im->selection.vreg->reg != step->reg)
        step->stage = STAGE_UNKNOWN;
    if (noters[step->kind] && (!im->run->fast || im->doing == DOING_WWM))
        noters[step->kind](im);
    if (step->kind != STEP_RECOLOUR)
        note_selection(im);
}
