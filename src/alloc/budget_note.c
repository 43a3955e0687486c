#include "alloc/budget_note.h"

#include "alloc/registers.h"
#include "analysis/reserved.h"
#include "base/memory.h"

static const char *const bank_names[BANK_COUNT] = {"SGPR", "VGPR", "AGPR"};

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
static unsigned describe_reserved(Text *out, const Allocator *a, Bank bank)
{
    unsigned budget = a->fn->budget.registers[bank];
    unsigned left = budget;
    char letter = "sva"[bank];
    for (unsigned first = 0, end; first < budget; first = end) {
        Reservation reservation = reservation_of_word(a, bank, first);
        for (end = first + 1;
             end < budget && purpose_of_word(a, bank, end) == purpose_of_word(a, bank, first);)
            end++;
        if (reservation == RESERVED_NOT)
            continue;
        text_format(out, "%s%c%u", left == budget ? " Reserved: " : "; ", letter, first);
        if (end > first + 1)
            text_format(out, "-%c%u", letter, end - 1);
        text_format(out, ", %s", purpose_of_word(a, bank, first));
        left -= end - first;
    }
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
    Text text = {0};
    text_format(&text, "The budget is %u %s%s (%s).", budget->registers[bank], bank_names[bank],
                plural(budget->registers[bank]), budget->origin[bank]);
    unsigned left = describe_reserved(&text, a, bank);
    if (longest_free_run(a, bank) < left)
        text_format(&text, ". That leaves %u, at most %u of them in a row.", left,
                    longest_free_run(a, bank));
    else if (left != budget->registers[bank])
        text_format(&text, ". That leaves %u.", left);
    if (bank == BANK_SGPR)
        text_add(&text, " Some classes can also use vcc.");
    record_text(&a->recorder, "%s", text_string(&text));
    text_free(&text);
}

void note_budget(Allocator *a, const RegClass *rc)
{
    const RegClass *widest = class_widest_here(a, rc);
    for (Bank bank = BANK_SGPR; bank < (Bank)BANK_COUNT; bank++)
        if (class_has_bank(widest, bank))
            note_bank_budget(a, bank);
    if (a->fn->budget.stress)
        record_text(&a->recorder, "--stress-regalloc cuts each class to its first %u registers.",
                    a->fn->budget.stress);
}
