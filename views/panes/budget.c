/* The budget and its origin, how much of it is used, and the reserved registers with their
 * purpose. */
#include "analysis/reserved.h"
#include "base/memory.h"
#include "replay/origin.h"
#include "views/draw/pane.h"
#include "views/model/occupants.h"

static void describe_bank(const View *view, Page *page, Bank bank, const PressurePeak *peak)
{
    const Budget *budget = &view->replay->fn->budget;
    Occupants *occupants = NEW(Occupants);
    occupants_find(occupants, view->replay, bank);
    Pen *pen = page_line(page);
    pen_format(pen, STYLE_TEXT, "%-6s%6u", bank_plural(bank), budget->registers[bank]);
    pen->link = peak->peak_at[bank] ? link_to_instr(peak->peak_at[bank]) : (Link){0};
    pen_format(pen, STYLE_NUMBER, "%6u", peak->peak.live[bank]);
    pen->link = (Link){0};
    pen_format(pen, STYLE_NUMBER, "%10u  ", occupants->used);
    page_flow(page, STYLE_DIM, 2, budget->origin[bank]);
    occupants_free(occupants);
    free(occupants);
}

static void list_reserved(const View *view, Page *page, Bank bank)
{
    const uint8_t *reserved = replay_reserved(view->replay);
    for (unsigned first = 0, end; phys_tuple(bank, first, 1); first = end) {
        Reservation reservation = reserved_for(reserved, phys_tuple(bank, first, 1));
        for (end = first + 1; phys_tuple(bank, end, 1) &&
                              reserved_for(reserved, phys_tuple(bank, end, 1)) == reservation;)
            end++;
        if (reservation == RESERVED_NOT || reservation == RESERVED_OVER_BUDGET ||
            reservation == RESERVED_HARDWARE)
            continue;
        Text names = {0};
        text_add(&names, phys_short_name(phys_tuple(bank, first, 1)).text);
        if (end - first > 1)
            text_format(&names, "-%s", phys_short_name(phys_tuple(bank, end - 1, 1)).text);
        page_prose(page, STYLE_TEXT, "%-10s %s", text_string(&names),
                   reservation_text(reservation));
        text_free(&names);
    }
}

static void list_registers(const View *view, Page *page, const char *key, const Regs *regs)
{
    Text names = {0};
    FOR_EACH (reg, *regs)
        text_format(&names, " %s", replay_name(view->replay, *reg).text);
    if (regs->count)
        page_prose(page, STYLE_DIM, "%s:%s", key, text_string(&names));
    text_free(&names);
}

static bool has_carrier_above_result(const View *view)
{
    FOR_EACH (reg, view->replay->fn->info.wwm_reserved)
        if (reg_is_physical(*reg) && phys_info(*reg)->index >= view->replay->resources.vgprs)
            return true;
    return false;
}

static void fill(const View *view, Page *page)
{
    const Function *fn = view->replay->fn;
    PressurePeak peak = pressure_of_function(view->replay->pressure);
    int banks = fn->subtarget.has_agprs ? BANK_COUNT : BANK_AGPR;
    pen_write(page_line(page), STYLE_DIM, "      budget  live    in use");
    for (int bank = 0; bank < banks; bank++)
        describe_bank(view, page, (Bank)bank, &peak);
    unsigned waves = pressure_occupancy(fn, peak.peak.live);
    Text result = {0};
    result_describe(&result, view->replay->allocation, &view->replay->resources);
    if (result.count)
        page_prose(page, STYLE_TEXT, "%s", text_string(&result));
    text_free(&result);
    if (has_carrier_above_result(view))
        page_prose(
            page, STYLE_TEXT,
            "It ends with fewer VGPRs than are in use here, as a later pass moves the whole-wave "
            "ones down to the lowest that are free.");
    page_prose(page, STYLE_TEXT, "Live values alone would allow %u wave%s.", waves, plural(waves));
    if (fn->budget.stress)
        page_prose(page, STYLE_WARNING, "--stress-regalloc leaves each class %u registers.",
                   fn->budget.stress);
    page_prose(page, STYLE_HEADING, "Reserved at this step");
    int rows = page->grid->height;
    for (int bank = 0; bank < banks; bank++)
        list_reserved(view, page, (Bank)bank);
    if (page->grid->height == rows)
        page_prose(page, STYLE_DIM, "Only the hardware's own, and those over the budget.");
    list_registers(view, page, "wwmReservedRegs", &fn->info.wwm_reserved);
    list_registers(view, page, "spillPhysVGPRs", &fn->info.spill_phys_vgprs);
}

const Pane budget_pane = {.title = "Budget", .fill = fill};
