#include "views/model/replay.h"

#include "analysis/reserved.h"
#include "base/memory.h"
#include "views/model/indexes.h"

#include <stdio.h>

struct ReservedMemo {
    Arena arena;
    const uint8_t *units;
};

Replay *replay_load(const Setup *setup, Diag *diag)
{
    Allocation *allocation = allocation_load(setup, diag);
    if (!allocation)
        return NULL;
    Replay *replay = NEW(Replay);
    replay->allocation = allocation;
    replay->reserved = NEW(struct ReservedMemo);
    replay->short_names = NEW(ShortNames);
    replay->setup = *setup;
    replay->fn = allocation->fn;
    return replay;
}

void replay_run(Replay *replay, const Progress *progress, Diag *diag)
{
    static const Findings unchecked;
    Allocation *allocation = replay->allocation;
    allocation_run(allocation, CHECK_CODE, progress, diag);
    progress_goes_on(progress, "Preparing the panes.");
    allocation_analyse(allocation);
    replay->fn = allocation->fn;
    replay->trace = allocation->trace;
    replay->findings = allocation->findings ? allocation->findings : &unchecked;
    replay->resources = allocation_resources(allocation);
    StepId last = trace_last_step(replay->trace);
    trace_seek(replay->trace, 0);
    replay->exec = exec_map_new(replay->fn);
    trace_seek(replay->trace, last);
    replay->pressure = pressure_new(replay->fn);
    replay_build_indexes(replay);
    replay_count_traffic(replay);
    if (replay_is_kernel(replay))
        replay_explain(replay);
    listing_build(&replay->listing, replay);
    replay->listed_version = replay->code_versions[replay->trace->position];
    uint32_t final_rows = replay->listing.rows.count;
    replay_seek(replay, 0);
    replay->longest_listing = MAX(final_rows, replay->listing.rows.count);
}

void replay_free(Replay *replay)
{
    if (!replay)
        return;
    if (replay->trace) {
        listing_free(&replay->listing);
        pressure_free(replay->pressure);
        exec_map_free(replay->exec);
    }
    spill_report_free(replay->source.report);
    allocation_free(replay->allocation);
    vec_free(replay->spilled.segments);
    vec_free(replay->spilled.values);
    arena_free(&replay->arena);
    arena_free(&replay->reserved->arena);
    free(replay->reserved);
    short_names_free(replay->short_names);
    free(replay->short_names);
    free(replay);
}

/* A spill empties its register's range, which is just what one wants to see at that step. */
static void recall_spilled_range(Replay *replay)
{
    Trace *trace = replay->trace;
    const Step *step = replay_step(replay);
    replay->spilled.segments.count = 0;
    if (step->kind != STEP_SPILL)
        return;
    Range *spilled = &replay->spilled;
    spilled->values.count = 0;
    trace_seek(trace, trace->position - 1);
    const Vreg *vreg = replay_vreg(replay, step->reg);
    if (vreg && vreg->interval) {
        FOR_EACH (segment, vreg->interval->main.segments)
            vec_push(spilled->segments, *segment);
        FOR_EACH (value, vreg->interval->main.values)
            vec_push(spilled->values, *value);
    }
    trace_seek(trace, trace->position + 1);
}

/* Assigning changes no live count, unless it decides between VGPRs and AGPRs. */
void replay_seek(Replay *replay, StepId step)
{
    trace_seek(replay->trace, step);
    recall_spilled_range(replay);
    replay->reserved->units = NULL;
    uint32_t version = replay->code_versions[replay->trace->position];
    if (version != replay->listed_version || replay->fn->subtarget.has_agprs)
        pressure_forget(replay->pressure);
    if (version != replay->listed_version)
        listing_build(&replay->listing, replay);
    replay->listed_version = version;
}

void replay_show_debug(Replay *replay, bool shown)
{
    if (shown == replay->shows_debug)
        return;
    replay->shows_debug = shown;
    listing_build(&replay->listing, replay);
}

const uint8_t *replay_reserved(const Replay *replay)
{
    struct ReservedMemo *memo = replay->reserved;
    if (!memo->units) {
        arena_free(&memo->arena);
        memo->units = reserved_compute(&memo->arena, replay->fn);
    }
    return memo->units;
}

const Vreg *replay_vreg(const Replay *replay, Reg reg)
{
    bool exists = reg_is_virtual(reg) && vreg_index(reg) < replay->fn->vregs.count;
    return exists ? function_vreg(replay->fn, reg) : NULL;
}

RegName replay_name(const Replay *replay, Reg reg)
{
    if (!reg_is_virtual(reg))
        return phys_short_name(reg);
    if (replay_vreg(replay, reg))
        return reg_name(replay->fn, reg);
    RegName name;
    snprintf(name.text, sizeof name.text, "%%%u", replay_birth(replay, reg)->label);
    return name;
}

const Range *replay_range(const Replay *replay, Reg reg)
{
    const Vreg *vreg = replay_vreg(replay, reg);
    const Range *range = NULL;
    if (vreg && reg == replay_step(replay)->reg && !range_is_empty(&replay->spilled))
        range = &replay->spilled;
    else if (vreg && vreg->interval)
        range = &vreg->interval->main;
    else if (reg_is_physical(reg) && phys_info(reg)->unit_count)
        range = replay->fn->unit_ranges[phys_info(reg)->first_unit];
    return range && !range_is_empty(range) ? range : NULL;
}

Reg vreg_location(const Vreg *vreg)
{
    return vreg->fate == FATE_ASSIGNED || vreg->fate == FATE_REWRITTEN ? vreg->phys : REG_NONE;
}

Bank replay_bank(const Replay *replay, Reg reg)
{
    const Vreg *vreg = replay_vreg(replay, reg);
    Reg phys = vreg ? vreg_location(vreg) : reg;
    if (reg_is_physical(phys) && (!vreg || phys_info(phys)->bank != BANK_SPECIAL))
        return phys_info(phys)->bank;
    if (!vreg || !vreg->rc)
        return BANK_SPECIAL;
    return vreg->rc->has_vgprs ? BANK_VGPR : vreg->rc->has_agprs ? BANK_AGPR : BANK_SGPR;
}

unsigned replay_budget(const Replay *replay, Bank bank)
{
    const Budget *budget = &replay->fn->budget;
    return budget->stress ? MIN(budget->stress, budget->registers[bank]) : budget->registers[bank];
}

const char *bank_name(Bank bank)
{
    static const char *const names[] = {"sgpr", "vgpr", "agpr"};
    return names[bank];
}

const char *bank_plural(Bank bank)
{
    static const char *const names[] = {"SGPRs", "VGPRs", "AGPRs"};
    return names[bank];
}

const char *total_name(Total total)
{
    static const char *const names[] = {"errors",      "spills",   "splits", "evictions",
                                        "stores",      "reloads",  "remats", "copies",
                                        "spill lanes", "warnings", "steps"};
    return names[total];
}

bool replay_descends_from(const Replay *replay, Reg reg, Reg ancestor)
{
    while (reg_is_virtual(reg) && reg != ancestor)
        reg = replay_birth(replay, reg)->parent;
    return reg == ancestor;
}

Reg replay_input_ancestor(const Replay *replay, Reg reg)
{
    while (reg_is_virtual(reg) && replay_birth(replay, reg)->step)
        reg = replay_birth(replay, reg)->parent;
    return reg;
}
