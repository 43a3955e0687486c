/* A test must carry its budget in attributes, since llc has no option for one. */
#include "reduce/moves.h"

#include "analysis/function_budget.h"
#include "analysis/reserved.h"
#include "base/memory.h"

enum {
    MOST_ASKED = 256,
    BUDGET_KNOBS = 3,
    BUDGET_STEPS = 4,
    BUDGET_CHOICES = BUDGET_KNOBS * BUDGET_STEPS,
    NEAR_TOP = 12,
    SET_ASIDE_ALIGNMENT = 4, /* that of the scratch descriptor */
};

/* NULL removes it. */
static void set_attribute(Function *fn, const char *key, const char *value)
{
    Attribute *list = ARENA_ARRAY(&fn->arena, Attribute, fn->attributes.count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < fn->attributes.count; i++)
        if (strcmp(fn->attributes.list[i].key, key) != 0)
            list[count++] = fn->attributes.list[i];
    if (value)
        list[count++] = (Attribute){key, value};
    fn->attributes.list = list;
    fn->attributes.count = count;
}

static void ask_for(Function *fn, const char *key, unsigned number)
{
    set_attribute(fn, key, arena_format(&fn->arena, "%u", number));
    fn->budget = function_budget(
        fn, &(BudgetRequest){.stress = fn->budget.stress, .release = fn->budget.release});
}

/* What an attribute gives depends on the processor and the release, so this tries it out. It starts
 * a little below the number, since special registers are counted in, and a unified file doubled. */
static void ask_for_nearest(Function *fn, Bank bank, unsigned registers)
{
    const char *key = bank == BANK_SGPR ? "amdgpu-num-sgpr" : "amdgpu-num-vgpr";
    unsigned best = registers;
    unsigned least_miss = UINT32_MAX;
    for (unsigned asked = MAX(registers / 2, 1); least_miss && asked <= MOST_ASKED; asked++) {
        ask_for(fn, key, asked);
        unsigned given = fn->budget.registers[bank];
        unsigned miss = MAX(given, registers) - MIN(given, registers);
        best = miss < least_miss ? asked : best;
        least_miss = MIN(miss, least_miss);
    }
    ask_for(fn, key, best);
}

static void move_with_top(Reg *reg, unsigned old_top, unsigned new_top)
{
    const PhysInfo *info = *reg ? phys_info(*reg) : NULL;
    if (!info || info->bank != BANK_SGPR || (unsigned)info->index + NEAR_TOP < old_top ||
        info->index >= old_top)
        return;
    unsigned raised = info->index + (new_top & ~(SET_ASIDE_ALIGNMENT - 1U));
    unsigned distance = old_top & ~(SET_ASIDE_ALIGNMENT - 1U);
    Reg moved =
        raised >= distance ? phys_tuple(BANK_SGPR, raised - distance, phys_word_count(*reg)) : 0;
    *reg = moved ? moved : *reg;
}

/* LLVM sets registers aside at the top of the budget, so they move with it. */
static bool move_set_aside(Function *fn, const Budget *old)
{
    FunctionInfo *info = &fn->info;
    if (info->vgpr_for_agpr_copy)
        info->vgpr_for_agpr_copy = phys_tuple(BANK_VGPR, fn->budget.registers[BANK_VGPR] - 1, 1);
    Reg *regs[] = {&info->scratch_rsrc, &info->sgpr_for_exec_copy, &info->long_branch,
                   &info->stack_pointer, &info->frame_pointer};
    const size_t movable = 3;
    bool apart = true;
    unsigned top = fn->budget.registers[BANK_SGPR];
    for (size_t i = 0; i < movable && top != old->registers[BANK_SGPR]; i++) {
        move_with_top(regs[i], old->registers[BANK_SGPR], top);
        apart &= !*regs[i] || phys_info(*regs[i])->bank != BANK_SGPR ||
                 phys_info(*regs[i])->index + phys_word_count(*regs[i]) <= top;
    }
    for (size_t i = 0; i < movable; i++)
        for (size_t j = i + 1; j < COUNT_OF(regs); j++)
            apart &= !*regs[i] || !*regs[j] || !phys_overlap(*regs[i], *regs[j]);
    return apart;
}

static bool keeps_named_registers(const Function *fn, const uint8_t *before, const uint8_t *after)
{
    FOR_EACH (phys, fn->mentioned_phys)
        if (fn->phys_mentions[*phys] && reserved_for(before, *phys) != reserved_for(after, *phys))
            return false;
    return true;
}

/* The hardware puts a kernel's arguments in the first SGPRs, whether or not the code reads them. */
static bool spares_arguments(const Function *fn)
{
    Reg copy = fn->info.sgpr_for_exec_copy;
    return !copy || phys_info(copy)->index >= fn->attributes.preloaded_sgprs;
}

bool draft_set_budget(Draft *draft, Bank bank, unsigned registers)
{
    Function *fn = draft->fn;
    const Budget old = fn->budget;
    const uint8_t *reserved = reserved_compute(&fn->arena, fn);
    if (bank == BANK_AGPR && fn->subtarget.unified_vector_file) {
        ask_for(fn, "amdgpu-agpr-alloc", registers);
        ask_for_nearest(fn, BANK_VGPR, old.registers[BANK_VGPR]);
    } else {
        ask_for_nearest(fn, bank == BANK_SGPR ? bank : BANK_VGPR, registers);
    }
    /* An upper limit on the waves is a lower limit on the registers. */
    if (fn->budget.registers[bank] > registers && fn->budget.max_waves < fn->subtarget.max_waves) {
        set_attribute(fn, "amdgpu-waves-per-eu", NULL);
        set_attribute(fn, "amdgpu-lds-size", NULL);
        for (Bank each = BANK_SGPR; each <= BANK_VGPR; each++)
            ask_for_nearest(fn, each, each == bank ? registers : old.registers[each]);
    }
    return fn->budget.registers[bank] != old.registers[bank] && move_set_aside(fn, &old) &&
           keeps_named_registers(fn, reserved, reserved_compute(&fn->arena, fn)) &&
           (bank != BANK_SGPR || spares_arguments(fn));
}

/* The choice is of a bank or --stress-regalloc, and then of a step: half, a quarter, 2 or 1. */
static bool shift_budget(Draft *draft, uint32_t choice, bool down)
{
    Budget *budget = &draft->fn->budget;
    uint32_t knob = choice / BUDGET_STEPS % BUDGET_KNOBS;
    Bank bank = knob ? BANK_SGPR : BANK_VGPR;
    bool is_stress = knob == BUDGET_KNOBS - 1;
    unsigned now = is_stress ? budget->stress : budget->registers[bank];
    const unsigned steps[BUDGET_STEPS] = {now / 2, now / 4, 2, 1};
    unsigned step = steps[choice % BUDGET_STEPS];
    if (!step || step >= now)
        return false;
    unsigned wanted = down ? now - step : now + step;
    if (!is_stress)
        return draft_set_budget(draft, bank, wanted);
    budget->stress = wanted;
    return true;
}

static bool tighten(Draft *draft, Aim aim)
{
    return shift_budget(draft, aim.choice, true);
}

static bool loosen(Draft *draft, Aim aim)
{
    return shift_budget(draft, aim.choice, false);
}

const Move tighten_budget = {"tightening the budget", tighten, BUDGET_CHOICES};
const Move loosen_budget = {"loosening the budget", loosen, BUDGET_CHOICES};

static bool apply_set_sgprs(Draft *draft, Aim aim)
{
    return draft_set_budget(draft, BANK_SGPR, aim.choice);
}

const Move set_sgprs = {"giving back SGPRs", apply_set_sgprs, 1};
