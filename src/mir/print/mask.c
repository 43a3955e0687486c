/* The masks of calls that have no name. */
#include "mir/print/internal.h"

void print_whole_mask(Text *out, RegMask mask)
{
    const char *separator = "";
    text_add(out, "CustomRegMask(");
    for (Reg reg = 1; reg < phys_count; reg++) {
        if (!regmask_preserves(mask, reg))
            continue;
        text_add(out, separator);
        text_add(out, phys_name(reg).text);
        separator = ",";
    }
    text_add(out, ")");
}

static bool clobbers(RegMask mask, Bank bank, unsigned index)
{
    Reg phys = phys_tuple(bank, index, 1);
    return phys && !regmask_preserves(mask, phys);
}

void print_mask_summary(Text *out, RegMask mask)
{
    text_add(out, "CustomRegMask(all");
    const char *separator = " but ";
    for (Bank bank = 0; bank < BANK_COUNT; bank++) {
        for (unsigned index = 0; phys_tuple(bank, index, 1); index++) {
            if (!clobbers(mask, bank, index))
                continue;
            text_format(out, "%s%s", separator, phys_short_name(phys_tuple(bank, index, 1)).text);
            separator = " ";
            unsigned first = index;
            while (clobbers(mask, bank, index + 1))
                index++;
            if (index > first)
                text_format(out, "-%s", phys_short_name(phys_tuple(bank, index, 1)).text);
        }
    }
    text_add(out, ")");
}
