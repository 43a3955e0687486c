/* The queue, and the lines that assign, evict and recolour. */
#include "log/importer.h"

#include <math.h>

/* ---- The queue ---- */

/* A log gives no priorities, but it shows in which order the registers leave the queue. */
void find_turns(Importer *im)
{
    map_free(&im->turns);
    for (Lines rest = im->rest, line; lines_take(&rest, &line);) {
        uint32_t number = 0;
        if ((line_starts(line, "selectOrSplit ") || line_starts(line, "Dropping unused ")) &&
            scan_past(&line, "%") && scan_number(&line, &number)) {
            uint32_t turn = ++*map_at_wide(&im->turns, number, 1);
            *map_at(&im->turns, map_pair(turn, number)) = line.line;
        }
    }
}

bool meet_enqueuing(Importer *im, Lines at)
{
    Lines digits = {at.start + 1, at.end, 0};
    Vreg *vreg = scan_vreg(im, &at);
    uint32_t number = 0;
    if (!vreg || !scan_number(&digits, &number))
        return false;
    uint32_t turn = ++*map_at_wide(&im->turns, number, 2);
    uint32_t line = map_get(&im->turns, map_pair(turn, number));
    if (!vreg->interval)
        compute_interval(im, vreg);
    EDIT(im->fn, vreg->priority, line ? UINT32_MAX - line : 0);
    EDIT(im->fn, vreg->stage, STAGE_UNKNOWN);
    if (vreg->mentions)
        vreg_set_fate(im, vreg, FATE_QUEUED);
    if (im->recorder.round == ROUND_WWM && !vreg->wwm)
        EDIT(im->fn, vreg->wwm, true);
    return true;
}

static void begin_selection(Importer *im, Vreg *vreg, Lines interval, bool is_nested)
{
    im->selection = (Selection){.vreg = vreg,
                                .interval = interval,
                                .is_nested = is_nested,
                                .isolation_cost = NAN,
                                .window = {.weight = NAN}};
    im->step_start = im->line;
    if (vreg)
        vreg_set_fate(im, vreg, FATE_WAITING);
}

static void fail(Importer *im, const char *message)
{
    Vreg *vreg = im->tries.count ? im->tries.items[0] : im->selection.vreg;
    step_begin(im, DOING_NOTHING, STEP_FAIL, 0, vreg, REG_NONE);
    record_remark(
        &im->recorder,
        (Remark){.kind = REMARK_NO_REGISTER, .figures = {vreg->reg}, .name = vreg->rc->name});
    record_remark(&im->recorder, (Remark){.kind = message ? REMARK_LOG_SAYS : REMARK_LOG_NO_MESSAGE,
                                          .name = message});
    if (vreg->mentions)
        record_note(&im->recorder, (Note){.kind = NOTE_CULPRIT, .culprit = vreg->mentions->instr});
    vreg_set_fate(im, vreg, FATE_FAILED);
    im->tries.count = 0;
    im->tried = REG_NONE;
    im->selection.vreg = NULL;
}

bool meet_error(Importer *im, Lines at)
{
    if (!scan_past(&at, "error: ") || !im->selection.vreg || !lines_find(at, "regist"))
        return false;
    scan(&at, "<unknown>:0:0:");
    at = line_trimmed(at);
    fail(im, arena_string(&im->fn->arena, at.start, (size_t)lines_length(at)));
    return true;
}

/* The compiler reports only a function's first failure. */
void selection_end(Importer *im)
{
    if (im->tries.count && im->tries.items[0]->fate == FATE_WAITING &&
        im->recorder.trace->failures.count)
        fail(im, NULL);
    step_end(im);
    im->tries.count = im->separated.count = 0;
    im->tried = REG_NONE;
    im->selection.vreg = NULL;
}

bool meet_selection(Importer *im, Lines at)
{
    selection_end(im);
    const RegClass *rc = scan_class(&at);
    Vreg *vreg = scan(&at, ":") ? read_interval(im, at) : NULL;
    if (vreg && rc && rc != vreg->rc && rc->lanes == vreg->rc->lanes)
        EDIT(im->fn, vreg->rc, rc);
    begin_selection(im, vreg, at, false);
    return vreg != NULL;
}

bool meet_nested_selection(Importer *im, Lines at)
{
    step_end(im);
    begin_selection(im, read_interval(im, at), at, true);
    return im->selection.vreg != NULL;
}

bool meet_new_interval(Importer *im, Lines at)
{
    Lines digits = at;
    uint32_t number = 0;
    if (!scan(&digits, "%") || !scan_number(&digits, &number))
        return false;
    if (im->doing == DOING_SPLIT || im->doing == DOING_SPILL) {
        im->edit.has_products = true;
        split_name_defs(im);
    }
    Vreg *vreg = fragments_vreg(im->fragments, number);
    if (vreg && !vreg->mentions)
        take_component(im, vreg, at);
    return read_interval(im, at) != NULL;
}

bool meet_unused(Importer *im, Lines at)
{
    Vreg *vreg = scan_vreg(im, &at);
    if (vreg && vreg->fate < FATE_ASSIGNED && !vreg->mentions)
        vreg_set_fate(im, vreg, FATE_ERASED);
    return true;
}

bool meet_requeue(Importer *im, Lines at)
{
    (void)at;
    if (im->selection.vreg)
        step_begin(im, DOING_NOTHING, STEP_REQUEUE, 0, im->selection.vreg, REG_NONE);
    return true;
}

/* ---- Assigning ---- */

static void begin_try(Importer *im)
{
    step_begin(im, DOING_TRY, STEP_RECOLOUR, RECOLOUR_TRY, vec_last(im->tries), im->tried);
    im->tried = REG_NONE;
}

void keep_for_whole_wave(Importer *im, Vreg *vreg, Reg phys)
{
    EDIT(im->fn, vreg->wwm, true);
    regs_edit_add(im->fn, &im->fn->info.wwm_reserved, phys);
}

bool meet_assignment(Importer *im, Lines at)
{
    Vreg *vreg = scan_vreg(im, &at);
    Reg phys = scan(&at, "to") ? scan_phys(&at) : REG_NONE;
    if (!vreg || !class_fits(vreg->rc, phys))
        return false;
    if (im->tried)
        begin_try(im);
    if (im->doing == DOING_MOVE && im->recorder.open.reg == vreg->reg)
        im->recorder.open.phys = phys;
    else if (im->doing == DOING_WWM)
        keep_for_whole_wave(im, vreg, phys);
    else if (im->doing != DOING_TRY && im->doing != DOING_UNDO)
        step_begin(im, DOING_NOTHING, STEP_ASSIGN, 0, vreg, phys);
    vreg_assign(im, vreg, phys);
    if (im->doing == DOING_MOVE) {
        Lines held = im->line;
        im->line = im->rest;
        step_end(im);
        im->line = held;
    }
    return true;
}

/* A try that succeeds lifts its own register out again, to be assigned like any other. */
static bool ends_try(Importer *im, const Vreg *vreg)
{
    uint32_t depth = im->tries.count;
    while (depth && im->tries.items[depth - 1] != vreg)
        depth--;
    if (!depth)
        return false;
    step_begin(im, DOING_NOTHING, STEP_RECOLOUR, RECOLOUR_SUCCEEDED, vreg, vreg->phys);
    im->selection = (Selection){
        .vreg = im->tries.items[depth - 1], .cleared = vreg->phys, .cleared_by = im->fn->step};
    im->tries.count = depth - 1;
    im->tried = REG_NONE;
    return true;
}

static void begin_move(Importer *im, const Vreg *vreg)
{
    if (!im->weighs_hints)
        selection_end(im);
    step_begin(im, DOING_MOVE, STEP_RECOLOUR, im->weighs_hints ? RECOLOUR_HINT : RECOLOUR_UNLOGGED,
               vreg, REG_NONE);
    im->weighs_hints = false;
}

bool meet_unassignment(Importer *im, Lines at)
{
    Vreg *vreg = scan_vreg(im, &at);
    if (!vreg || !vreg->phys)
        return false;
    if (im->doing == DOING_WWM) {
        record_effect(&im->recorder,
                      (Effect){.kind = EFFECT_UNASSIGNED, .reg = vreg->reg, .phys = vreg->phys});
        return true;
    }
    if (im->tried)
        begin_try(im);
    else if ((im->doing == DOING_NOTHING || im->doing == DOING_TRY) && !ends_try(im, vreg) &&
             im->doing != DOING_TRY)
        begin_move(im, vreg);
    vreg_unassign(im, vreg);
    return true;
}

bool meet_eviction(Importer *im, Lines at)
{
    Selection *selection = &im->selection;
    Reg phys = scan_phys(&at);
    uint32_t cascade = 0;
    if (!selection->vreg || !phys || !scan_past(&at, "Cascade") || !scan_number(&at, &cascade))
        return false;
    step_begin(im, DOING_EVICTION, STEP_EVICT, 0, selection->vreg, phys);
    EDIT(im->fn, selection->vreg->cascade, cascade);
    selection->cleared = phys;
    selection->cleared_by = im->fn->step;
    return true;
}

/* ---- Recolouring ---- */

bool meet_last_chance(Importer *im, Lines at)
{
    Vreg *vreg = scan_vreg(im, &at);
    if (vreg)
        vec_push(im->tries, vreg);
    return vreg != NULL;
}

/* The tries of the registers that this one displaced are over. */
static Reg resume_tries(Importer *im, Lines at)
{
    const Vreg *vreg = scan_vreg(im, &at);
    while (im->tries.count && vec_last(im->tries) != vreg)
        im->tries.count--;
    im->tried = REG_NONE;
    return im->tries.count && scan_past(&at, " to ") ? scan_phys(&at) : REG_NONE;
}

bool meet_try(Importer *im, Lines at)
{
    step_end(im);
    im->tried = resume_tries(im, at);
    return im->tried != REG_NONE;
}

bool meet_failed_try(Importer *im, Lines at)
{
    Reg phys = resume_tries(im, at);
    if (phys)
        step_begin(im, DOING_UNDO, STEP_RECOLOUR, RECOLOUR_UNDONE, vec_last(im->tries), phys);
    return phys != REG_NONE;
}

bool meet_hint_search(Importer *im, Lines at)
{
    (void)at;
    selection_end(im);
    im->step_start = im->line;
    im->weighs_hints = false;
    return true;
}
