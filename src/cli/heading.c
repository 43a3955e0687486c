/* The lines with which reports name a function, its origin and its result. */
#include "cli/output.h"
#include "replay/origin.h"

void add_function_heading(Text *out, const Allocation *allocation)
{
    const Function *fn = allocation->fn;
    const Budget *budget = &fn->budget;
    text_add(out, "@");
    add_name(out, fn->name);
    text_format(out, "  %s wave%u  SGPRs %u  VGPRs %u", fn->subtarget.cpu, fn->subtarget.wave_size,
                budget->registers[BANK_SGPR], budget->registers[BANK_VGPR]);
    if (fn->subtarget.has_agprs)
        text_format(out, "  AGPRs %u", budget->registers[BANK_AGPR]);
    if (budget->stress)
        text_format(out, "  stress-regalloc %u", budget->stress);
    text_add(out, "\n");
    origin_describe(out, allocation);
    text_add(out, "\n");
}

void add_resources(Text *out, const Allocation *allocation)
{
    Resources resources = allocation_resources(allocation);
    uint32_t start = out->count;
    result_describe(out, allocation, &resources);
    text_add(out, out->count > start ? "\n" : "");
}
