#include "alloc/budget_note.h"

#include "alloc/registers.h"
#include "analysis/reserved.h"
#include "base/memory.h"

static const char *const bank_names[BANK_COUNT] = {"SGPR", "VGPR", "AGPR"};
static const char *const bank_letters[BANK_COUNT] = {"s", "v", "a"};

static Reservation reservation_of_word(const Allocator *a, Bank bank, unsigned index)
{
    Reg phys = phys_tuple(bank, index, 1);
    return phys ? reserved_for(registers_reserved(a), phys) : RESERVED_HARDWARE;
}

/* Equal purposes are equal pointers. */
static const char *purpose_of_word(const Allocator *a, Bank bank, unsigned index)
{
    Reservation reservation = reservation_of_word(a, bank, index);
    const Operand *def =
        reservation == RESERVED_WWM ? reg_mentions(a->fn, phys_tuple(bank, index, 1)) : NULL;
    for (; def && operand_is_def(def); def = def->next_mention)
        if (instr_is(def->instr, OP_SI_SPILL_S32_TO_VGPR))
            return "the lanes of spilled SGPRs (wwmReservedRegs)";
    return reservation_text(reservation);
}

/* Lists the reserved runs within the budget, and returns how many registers they leave. */
static unsigned note_reserved(Allocator *a, Bank bank)
{
    unsigned budget = a->fn->budget.registers[bank];
    unsigned left = budget;
    Remarks runs = {0};
    for (unsigned first = 0, end; first < budget; first = end) {
        Reservation reservation = reservation_of_word(a, bank, first);
        for (end = first + 1;
             end < budget && purpose_of_word(a, bank, end) == purpose_of_word(a, bank, first);)
            end++;
        if (reservation == RESERVED_NOT)
            continue;
        vec_push(runs, (Remark){.kind = end > first + 1 ? REMARK_RESERVED_RUN : REMARK_RESERVED_ONE,
                                .figures = {first, end - 1},
                                .name = bank_letters[bank],
                                .detail = purpose_of_word(a, bank, first)});
        left -= end - first;
    }
    record_list(&a->recorder, REMARK_RESERVED, &runs);
    return left;
}

static unsigned longest_free_run(const Allocator *a, Bank bank)
{
    unsigned longest = 0;
    for (unsigned index = 0, run = 0; index < a->fn->budget.registers[bank]; index++) {
        run = reservation_of_word(a, bank, index) == RESERVED_NOT ? run + 1 : 0;
        longest = MAX(longest, run);
    }
    return longest;
}

static void note_bank_budget(Allocator *a, Bank bank)
{
    const Budget *budget = &a->fn->budget;
    record_remark(&a->recorder, (Remark){.kind = REMARK_BUDGET,
                                         .figures = {budget->registers[bank]},
                                         .name = bank_names[bank],
                                         .detail = budget->origin[bank]});
    unsigned left = note_reserved(a, bank);
    if (longest_free_run(a, bank) < left)
        record_remark(&a->recorder, REMARK(REMARK_LEFT_SCATTERED, left, longest_free_run(a, bank)));
    else if (left != budget->registers[bank])
        record_remark(&a->recorder, REMARK(REMARK_LEFT, left));
    if (bank == BANK_SGPR)
        record_plain(&a->recorder, REMARK_ALSO_VCC);
}

void note_budget(Allocator *a, const RegClass *rc)
{
    const RegClass *widest = class_widest_here(a, rc);
    for (Bank bank = BANK_SGPR; bank < (Bank)BANK_COUNT; bank++)
        if (class_has_bank(widest, bank))
            note_bank_budget(a, bank);
    if (a->fn->budget.stress)
        record_remark(&a->recorder, REMARK(REMARK_STRESS, a->fn->budget.stress));
}
