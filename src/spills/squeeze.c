/* Where the code before allocation is shortest of registers, and what is live there. */
#include "analysis/order.h"
#include "analysis/pressure.h"
#include "analysis/reserved.h"
#include "base/memory.h"
#include "spills/parts.h"

/* The budget, less what allocation set aside. */
static uint32_t usable_registers(SpillReport *report, Bank bank)
{
    static const char *const classes[BANK_COUNT] = {"sgpr_32", "vgpr_32", "agpr_32"};
    const Function *fn = report->allocation->fn;
    Regs order = allocation_order(fn, reserved_compute(&report->arena, fn),
                                  class_named(classes[bank]), fn->budget.stress);
    uint32_t count = order.count;
    vec_free(order);
    return count;
}

/* A shortage in a loop matters more than a slightly greater one outside it. Returns how much. */
static int64_t find_worst_point(const Function *fn, PressureMap *map, Squeeze *squeeze)
{
    int64_t worst = INT64_MIN;
    FOR_BLOCKS (block, fn) {
        PressurePeak peak = pressure_of_block(map, block);
        const Loop *loop = block_facts(fn, block)->loop;
        int64_t score = (int64_t)peak.peak.live[squeeze->bank] - squeeze->usable;
        if (loop && score > 0)
            score *= 1 + loop->depth;
        if (!peak.peak_at[squeeze->bank] || score <= worst)
            continue;
        worst = score;
        squeeze->at = peak.peak_at[squeeze->bank];
        squeeze->live = peak.peak.live[squeeze->bank];
    }
    return worst;
}

static bool share_holder(const ValueStory *a, const ValueStory *b)
{
    if (a->declared || b->declared)
        return a->declared == b->declared && strcmp(a->variable, b->variable) == 0;
    return places_agree(a->place, b->place);
}

static void join_crowd(SpillReport *report, Crowd *crowd, ValueStory story, uint32_t words)
{
    uint32_t at = 0;
    while (at < crowd->holders.count && !share_holder(&crowd->holders.items[at].story, &story))
        at++;
    Holder holder = {story, 0};
    if (at < crowd->holders.count) {
        holder = crowd->holders.items[at];
        vec_remove(crowd->holders, at, 1);
    }
    holder.words += words;
    crowd->words += words;
    while (at && crowd->holders.items[at - 1].words < holder.words)
        at--;
    vec_insert_in(&report->arena, crowd->holders, at, holder);
}

static void count_crowds(SpillReport *report, PressureMap *map, Squeeze *squeeze)
{
    LiveValues live = {0};
    pressure_live_values(map, squeeze->at, squeeze->bank, &live);
    FOR_EACH (value, live) {
        if (!reg_is_virtual(value->reg))
            continue;
        ValueStory story = value_story(report->values, value->reg, squeeze->at->block);
        if (!story.def)
            continue;
        join_crowd(report, &squeeze->crowds[story.kind], story, value->words);
        uint32_t width = function_vreg(report->input, value->reg)->rc->bits / 32U;
        squeeze->in_tuples += width > 1 ? value->words : 0;
        squeeze->widest = MAX(squeeze->widest, width);
    }
    vec_free(live);
}

/* ---- Calls ---- */

static uint32_t count_kept(const Function *fn, RegMask mask, Bank bank)
{
    uint32_t kept = 0;
    for (unsigned index = 0; index < fn->budget.registers[bank]; index++)
        kept += regmask_preserves(mask, phys_tuple(bank, index, 1));
    return kept;
}

static RegMask mask_of(const Instr *instr)
{
    FOR_OPERANDS (op, instr)
        if (op->kind == OPERAND_REGMASK)
            return op->mask;
    return NULL;
}

static void count_across(SpillReport *report, PressureMap *map, Squeeze *squeeze)
{
    const Instr *call = squeeze->call;
    LiveValues live = {0};
    pressure_live_values(map, call, squeeze->bank, &live);
    FOR_EACH (value, live) {
        if (!reg_is_virtual(value->reg))
            continue;
        const Interval *interval = function_vreg(report->input, value->reg)->interval;
        RangeAtInstr here = range_at_instr(&interval->main, instr_slot(call));
        if (here.in != NO_VALUE && !here.ends)
            join_crowd(report, &squeeze->across_call,
                       value_story(report->values, value->reg, call->block), value->words);
    }
    vec_free(live);
}

static void find_worst_call(const Function *fn, PressureMap *map, Squeeze *squeeze)
{
    int64_t worst = INT64_MIN;
    FOR_BLOCKS (block, fn) {
        FOR_INSTRS (instr, block) {
            RegMask mask = instr_has(instr, OPCODE_CALL) ? mask_of(instr) : NULL;
            if (!mask || instr_has(instr, OPCODE_RETURN))
                continue;
            uint32_t kept = count_kept(fn, mask, squeeze->bank);
            int64_t score = (int64_t)pressure_at(map, instr).virtuals[squeeze->bank] - kept;
            if (score <= worst)
                continue;
            worst = score;
            squeeze->call = instr;
            squeeze->kept_by_call = kept;
        }
    }
}

static Squeeze find_squeeze(SpillReport *report, PressureMap *map, Bank bank)
{
    Squeeze squeeze = {.bank = bank, .usable = usable_registers(report, bank)};
    find_worst_point(report->input, map, &squeeze);
    if (squeeze.at)
        count_crowds(report, map, &squeeze);
    find_worst_call(report->input, map, &squeeze);
    if (squeeze.call)
        count_across(report, map, &squeeze);
    return squeeze;
}

static int64_t shortage(SpillReport *report, PressureMap *map, Bank bank)
{
    Squeeze squeeze = {.bank = bank, .usable = usable_registers(report, bank)};
    return find_worst_point(report->input, map, &squeeze);
}

void find_squeezes(SpillReport *report)
{
    PressureMap *map = pressure_new(report->input);
    Pressure peak = pressure_of_function(map).peak;
    memcpy(report->peak, peak.live, sizeof report->peak);
    bool by_agprs = report->peak[BANK_AGPR] &&
                    shortage(report, map, BANK_AGPR) > shortage(report, map, BANK_VGPR);
    report->vectors = find_squeeze(report, map, by_agprs ? BANK_AGPR : BANK_VGPR);
    report->scalars = find_squeeze(report, map, BANK_SGPR);
    pressure_free(map);
}
