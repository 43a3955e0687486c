#include "replay/sweep.h"

#include "analysis/analyse.h"
#include "analysis/function_budget.h"
#include "analysis/pressure.h"
#include "analysis/reserved.h"
#include "base/memory.h"
#include "compile/limits.h"
#include "mir/copy.h"

enum {
    SGPR_LEVELS = 5,
    VGPR_LEVELS = 8,
    SPARED_LEVELS = 2,      /* of each bank, where every budget costs a run of the compiler */
    MOST_SPECIAL_SGPRS = 6, /* which `amdgpu-num-sgpr` counts and a budget does not */
};

/* One bank's pressure, in registers that the allocator may use. */
typedef struct {
    unsigned least; /* what one instruction's operands take, below which nothing can be allocated */
    unsigned join;  /* the most that is live into a block with several predecessors; or 0 */
    unsigned peak;
} Demand;

static unsigned operand_words(const Function *fn, const Operand *op, Bank bank)
{
    if (!reg_is_virtual(op->reg) || reg_is_scalar(fn, op->reg) != (bank == BANK_SGPR))
        return 0;
    const RegClass *rc = function_vreg(fn, op->reg)->rc;
    return rc ? (rc->bits + 31U) / 32 : 0;
}

static unsigned words_needed(const Function *fn, const Instr *instr, Bank bank)
{
    unsigned reads = 0;
    unsigned widest = 0;
    FOR_OPERANDS (op, instr) {
        bool is_repeat = false;
        for (const Operand *earlier = instr->operands; earlier < op && !is_repeat; earlier++)
            is_repeat = earlier->reg == op->reg && operand_reads(earlier);
        reads += operand_reads(op) && !is_repeat ? operand_words(fn, op, bank) : 0;
        widest = MAX(widest, operand_words(fn, op, bank));
    }
    return MAX(reads, widest);
}

static Demand demand_of(const Function *fn, PressureMap *pressure, Bank bank)
{
    Demand demand = {.peak = pressure_of_function(pressure).peak.live[bank]};
    FOR_BLOCKS (block, fn) {
        if (block->predecessors.count > 1 && block->first)
            demand.join = MAX(demand.join, pressure_at(pressure, block->first).live[bank]);
        FOR_INSTRS (instr, block)
            if (!instr_is_debug(instr))
                demand.least = MAX(demand.least, words_needed(fn, instr, bank));
    }
    return demand;
}

/* The budget that leaves the allocator `level` registers; 0 if the function's own is no looser. */
static unsigned budget_for_level(const Function *fn, const uint8_t *reserved, Bank bank,
                                 unsigned level)
{
    if (fn->budget.stress && level >= fn->budget.stress)
        return 0;
    unsigned usable = 0;
    for (unsigned budget = 1; budget < fn->budget.registers[bank]; budget++) {
        usable += reserved_for(reserved, phys_tuple(bank, budget - 1, 1)) == RESERVED_NOT;
        if (usable == level)
            return budget;
    }
    return 0;
}

/* The value of the attribute that comes nearest above `budget`; 0 if LLVM would not heed it. */
static unsigned attribute_for_budget(const Function *loaded, const BudgetRequest *own, Bank bank,
                                     unsigned budget)
{
    Function *probe = function_copy(loaded);
    unsigned unlimited = function_budget(probe, own).registers[bank];
    unsigned found = 0;
    for (unsigned value = MAX(budget / 2, 1U); !found && value <= budget + MOST_SPECIAL_SGPRS;
         value++) {
        RegisterLimit limit = {.sgprs = bank == BANK_SGPR ? value : 0,
                               .vgprs = bank == BANK_VGPR ? value : 0};
        probe->attributes = limit_attributes(&probe->arena, loaded->attributes, &limit);
        unsigned result = function_budget(probe, own).registers[bank];
        found = result >= budget && result < unlimited ? value : 0;
    }
    function_free(probe);
    return found;
}

/* Just under the peak, a few values are split round the busiest block and come back at the join
 * after it. Near the join's own pressure, they are spilled and reloaded in the join itself. Near
 * the least, even a loop's own values are. The first levels are the likeliest to show a fault. */
static void list_levels(Demand demand, unsigned ceiling, Numbers *levels)
{
    int top = (int)MIN(demand.peak, ceiling);
    int least = (int)MAX(demand.least, 1U);
    int join = demand.join ? MIN((int)demand.join, top) : (top + least) / 2;
    int high = (top + join) / 2;
    int low = (join + least) / 2;
    const int wishes[] = {top - 1,           join,     low,    least + 1, high,
                          (low + least) / 2, join - 1, top,    join + 1,  top - 2,
                          join - 2,          least,    top - 3};
    for (size_t i = 0; i < COUNT_OF(wishes); i++)
        if (wishes[i] >= least && wishes[i] <= top)
            numbers_add_once(levels, (uint32_t)wishes[i]);
}

typedef struct {
    const Function *loaded;
    Function *fn; /* an analysed copy */
    const BudgetRequest *own;
    bool as_attributes;
    PressureMap *pressure;
} Chooser;

/* In rising order. */
static Numbers choose_for_bank(const Chooser *chooser, Bank bank, uint32_t most)
{
    Function *fn = chooser->fn;
    const uint8_t *reserved = reserved_compute(&fn->arena, fn);
    unsigned ceiling = fn->budget.stress ? fn->budget.stress : fn->budget.registers[bank];
    most -= chooser->as_attributes ? SPARED_LEVELS : 0;
    Numbers levels = {0};
    Numbers chosen = {0};
    list_levels(demand_of(fn, chooser->pressure, bank), ceiling, &levels);
    FOR_EACH (level, levels) {
        unsigned figure = chosen.count < most ? budget_for_level(fn, reserved, bank, *level) : 0;
        if (figure && chooser->as_attributes)
            figure = attribute_for_budget(chooser->loaded, chooser->own, bank, figure);
        if (figure)
            numbers_add_once(&chosen, figure);
    }
    vec_free(levels);
    numbers_sort(&chosen);
    vec_push(chosen, 0);
    return chosen;
}

void sweep_choose(const Function *loaded, const BudgetRequest *own, bool as_attributes,
                  SweptBudgets *budgets)
{
    Function *fn = function_copy(loaded);
    fn->budget = function_budget(fn, own);
    function_analyse(fn);
    Chooser chooser = {loaded, fn, own, as_attributes, pressure_new(fn)};
    Numbers sgprs = choose_for_bank(&chooser, BANK_SGPR, SGPR_LEVELS);
    Numbers vgprs = choose_for_bank(&chooser, BANK_VGPR, VGPR_LEVELS);
    FOR_EACH_REVERSE (scalar, sgprs)
        FOR_EACH_REVERSE (vector, vgprs)
            if (*scalar || *vector)
                vec_push(*budgets, (SweptBudget){*scalar, *vector, as_attributes});
    vec_free(sgprs);
    vec_free(vgprs);
    pressure_free(chooser.pressure);
    function_free(fn);
}
