#include "views/model/replay.h"

#include "alloc/alloc.h"
#include "analysis/analyse.h"
#include "analysis/intervals.h"
#include "analysis/reserved.h"
#include "base/memory.h"
#include "check/snapshots.h"
#include "trace/record.h"
#include "views/model/indexes.h"

#include <stdio.h>

static bool budget_equals(const BudgetRequest *a, const BudgetRequest *b)
{
    for (int bank = 0; bank < BANK_COUNT; bank++)
        if (a->given[bank] != b->given[bank] || a->registers[bank] != b->registers[bank])
            return false;
    return a->stress == b->stress;
}

bool setup_equals(const Setup *a, const Setup *b)
{
    return a->module == b->module && a->function == b->function && a->snapshot == b->snapshot &&
           a->allocate == b->allocate && budget_equals(&a->budget, &b->budget) &&
           a->rule == b->rule && a->keep_sgpr_slots == b->keep_sgpr_slots;
}

static Function *load_function(const Setup *setup, Diag *diag)
{
    Function *fn = module_load_snapshot(setup->module, setup->function, setup->snapshot, diag);
    if (fn)
        fn->budget = budget_compute(&fn->subtarget, &fn->attributes, &setup->budget);
    return fn;
}

Replay *replay_load(const Setup *setup, Diag *diag)
{
    Function *fn = load_function(setup, diag);
    if (fn && !fn->blocks.count)
        diag_report(diag, SEVERITY_ERROR, fn->where, "function '%s' has no code to show", fn->name);
    if (!fn || !fn->blocks.count) {
        function_free(fn);
        return NULL;
    }
    Replay *replay = NEW(Replay);
    replay->setup = *setup;
    replay->fn = fn;
    return replay;
}

/* The allocator builds these round by round. Without it, they are all that the map can show. */
static void build_physical_ranges(Function *fn)
{
    const uint8_t *reserved = reserved_compute(&fn->arena, fn);
    bool *wanted = NEW_ARRAY(bool, unit_count);
    for (Unit unit = 0; unit < unit_count; unit++)
        wanted[unit] = reserved[unit] == RESERVED_NOT || reserved[unit] == RESERVED_OVER_BUDGET;
    Liveness *liveness = liveness_new(fn);
    fixed_ranges_build(liveness, wanted);
    liveness_free(liveness);
    free(wanted);
}

typedef struct {
    Replay *replay;
    const Progress *progress;
} Watcher;

static bool tell(const Watcher *watcher, const char *status)
{
    const Progress *progress = watcher->progress;
    if (progress->report && !progress->report(progress->context, status))
        watcher->replay->cancelled = true;
    return !watcher->replay->cancelled;
}

static bool watch_allocation(void *context, Round round, StepId steps, uint32_t queued)
{
    const Watcher *watcher = context;
    Text status = {0};
    text_format(&status, "Allocating: %s round, %u steps, %u in the queue. Esc cancels.",
                round_name(round), steps, queued);
    bool goes_on = tell(watcher, text_string(&status));
    text_free(&status);
    return goes_on;
}

static Trace *make_trace(Watcher *watcher, Diag *diag)
{
    Replay *replay = watcher->replay;
    const Setup *setup = &replay->setup;
    if (setup->allocate && replay->has_virtuals && !replay->cancelled) {
        AllocOptions options = {setup->rule, setup->keep_sgpr_slots, watch_allocation, watcher};
        return allocate(replay->fn, &options, diag);
    }
    prologue_prepare(setup->rule, replay->fn);
    build_physical_ranges(replay->fn);
    Recorder recorder = record_start(replay->fn, setup->rule);
    return record_finish(&recorder);
}

/* The function as it was before allocation, or NULL if that is not known. */
static Function *load_original(const Replay *replay, Diag *diag)
{
    const Setup *setup = &replay->setup;
    if (trace_last_step(replay->trace)) {
        Diag repeated = {0};
        Function *fn = load_function(setup, &repeated);
        diag_free(&repeated);
        return fn;
    }
    AllocationSpan span = allocation_span(setup->module, setup->function);
    bool in_dump = module_kind(setup->module) == INPUT_DUMP;
    if (in_dump && (setup->snapshot < span.first || setup->snapshot > span.last))
        return NULL;
    int32_t index = setup->before ? module_find_function(setup->before, replay->fn->name) : -1;
    if (index >= 0)
        return module_load(setup->before, (uint32_t)index, diag);
    return in_dump && span.first
               ? module_load_snapshot(setup->module, setup->function, span.first - 1, diag)
               : NULL;
}

static Findings *check(const Replay *replay, Diag *diag)
{
    Function *original = load_original(replay, diag);
    const Trace *trace = trace_last_step(replay->trace) ? replay->trace : NULL;
    Findings *findings = check_function(
        &(CheckRequest){replay->fn, original && !function_is_too_early(original) ? original : NULL,
                        trace, replay->setup.rule});
    function_free(original);
    return findings;
}

void replay_run(Replay *replay, const Progress *progress, Diag *diag)
{
    Watcher watcher = {replay, progress};
    tell(&watcher, "Finding the live ranges. Esc cancels.");
    function_analyse(replay->fn);
    replay->has_virtuals = function_has_virtual_registers(replay->fn);
    replay->exec = exec_map_new(replay->fn);
    replay->trace = make_trace(&watcher, diag);
    tell(&watcher, "Checking the code.");
    replay->checked = !replay->cancelled && !function_is_too_early(replay->fn);
    replay->findings = replay->checked ? check(replay, diag) : NEW(Findings);
    replay->pressure = pressure_new(replay->fn);
    replay_build_indexes(replay);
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
        findings_free(replay->findings);
        trace_free(replay->trace);
    }
    function_free(replay->fn);
    vec_free(replay->spilled.segments);
    vec_free(replay->spilled.values);
    arena_free(&replay->arena);
    arena_free(&replay->reserved_arena);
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
    replay->reserved = NULL;
    uint32_t version = replay->code_versions[replay->trace->position];
    if (version != replay->listed_version || replay->fn->subtarget.has_agprs)
        pressure_forget(replay->pressure);
    if (version != replay->listed_version)
        listing_build(&replay->listing, replay);
    replay->listed_version = version;
}

const uint8_t *replay_reserved(Replay *replay)
{
    if (!replay->reserved) {
        arena_free(&replay->reserved_arena);
        replay->reserved = reserved_compute(&replay->reserved_arena, replay->fn);
    }
    return replay->reserved;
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
    snprintf(name.text, sizeof name.text, "%%%u", replay_origin(replay, reg)->label);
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
        reg = replay_origin(replay, reg)->parent;
    return reg == ancestor;
}
