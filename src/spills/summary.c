/* A report's first lines: the spills, the occupancy, and the budget with what sets it. */
#include "analysis/function_budget.h"
#include "analysis/resource_counts.h"
#include "base/memory.h"
#include "replay/origin.h"
#include "spills/parts.h"
#include "target/occupancy.h"

Attributes attributes_with(SpillReport *report, Attribute attribute)
{
    Attributes attributes = report->allocation->fn->attributes;
    Attribute *list = ARENA_ARRAY(&report->arena, Attribute, attributes.count + 1);
    list[0] = attribute;
    for (uint32_t i = 0; i < attributes.count; i++)
        list[i + 1] = attributes.list[i];
    attributes.list = list;
    attributes.count++;
    return attributes;
}

Budget budget_with(SpillReport *report, Attribute attribute)
{
    Function changed = report->input ? *report->input : *report->allocation->fn;
    changed.attributes = attributes_with(report, attribute);
    return function_budget(&changed, &(BudgetRequest){.release = changed.budget.release});
}

unsigned largest_group(const Function *fn)
{
    return occupancy_group_waves(&fn->subtarget, &fn->attributes).most * fn->subtarget.wave_size;
}

unsigned required_group(const Function *fn)
{
    unsigned sizes[2] = {1, MAX_GROUP_SIZE};
    attribute_numbers(&fn->attributes, "amdgpu-flat-work-group-size", sizes);
    return sizes[0] == sizes[1] ? sizes[0] : 0;
}

static bool comes_from(const char *origin, const char *source)
{
    return strncmp(origin, source, strlen(source)) == 0;
}

/* HIP spells the absence of launch bounds as this attribute. */
static bool has_default_group(const Function *fn)
{
    unsigned sizes[2] = {1, MAX_GROUP_SIZE};
    attribute_numbers(&fn->attributes, "amdgpu-flat-work-group-size", sizes);
    return sizes[0] == 1 && largest_group(fn) == MAX_GROUP_SIZE;
}

BudgetReason budget_reason(SpillReport *report, Bank bank)
{
    const Function *fn = report->allocation->fn;
    bank = bank == BANK_AGPR ? BANK_VGPR : bank;
    const char *origin = fn->budget.origin[bank];
    /* Asking for the waves that the work-group needs anyway changes nothing. */
    Budget unasked = budget_with(report, (Attribute){"amdgpu-waves-per-eu", ""});
    if (comes_from(origin, "amdgpu-waves-per-eu") && unasked.min_waves == fn->budget.min_waves)
        origin = unasked.origin[bank];
    if (comes_from(origin, "amdgpu-waves-per-eu"))
        return BUDGET_BY_WAVES;
    if (comes_from(origin, "default work-group") || comes_from(origin, "amdgpu-flat-work-group"))
        return has_default_group(fn) ? BUDGET_BY_DEFAULT_GROUP : BUDGET_BY_GROUP;
    if (comes_from(origin, "amdgpu-num-"))
        return BUDGET_BY_NUMBER;
    return comes_from(origin, "hardware") ? BUDGET_BY_HARDWARE : BUDGET_BY_OTHER;
}

static void add_asked_number(Text *out, SpillReport *report, Bank bank)
{
    const Function *fn = report->allocation->fn;
    unsigned asked[2] = {0};
    attribute_numbers(&fn->attributes, bank == BANK_SGPR ? "amdgpu-num-sgpr" : "amdgpu-num-vgpr",
                      asked);
    text_format(out, ", as %s asks", say_function(report));
    if (asked[0] != fn->budget.registers[bank])
        text_format(out, " for %u", asked[0]);
    text_format(out, " (%s)", fn->budget.origin[bank]);
    if (bank != BANK_SGPR && fn->subtarget.unified_vector_file && !fn->budget.registers[BANK_AGPR])
        text_format(out, ", which counts double on %s", fn->subtarget.cpu);
}

/* A kernel may owe the whole register file to its launch bounds. */
static void add_whole_file(Text *out, SpillReport *report, Bank bank)
{
    const Function *fn = report->allocation->fn;
    Budget unbounded = budget_with(report, (Attribute){"amdgpu-flat-work-group-size", "1,1024"});
    text_add(out, ", all that a wave can have");
    if (function_is_entry(fn) && largest_group(fn) < MAX_GROUP_SIZE &&
        attribute_value(&fn->attributes, "amdgpu-flat-work-group-size") &&
        unbounded.registers[bank] < fn->budget.registers[bank])
        text_format(out,
                    ", as %s limits work-groups to %u threads (amdgpu-flat-work-group-size). "
                    "Groups of %u would leave %u %ss",
                    say_function(report), largest_group(fn), MAX_GROUP_SIZE,
                    unbounded.registers[bank], bank_title(bank));
}

static void add_budget_reason(Text *out, SpillReport *report, Bank bank)
{
    const Function *fn = report->allocation->fn;
    const char *who = say_function(report);
    unsigned waves = fn->budget.min_waves;
    BudgetReason reason = budget_reason(report, bank);
    bool by_group = reason == BUDGET_BY_DEFAULT_GROUP || reason == BUDGET_BY_GROUP;
    if (by_group && !function_is_entry(fn))
        text_format(out, ", as its callers may have work-groups of %u threads", largest_group(fn));
    else if (by_group)
        text_format(out, ", as %s %s work-groups of %u threads (amdgpu-flat-work-group-size)", who,
                    required_group(fn) ? "requires" : "allows", largest_group(fn));
    else if (reason == BUDGET_BY_WAVES)
        text_format(out, ", as %s asks for %u wave%s per SIMD (amdgpu-waves-per-eu)", who, waves,
                    plural(waves));
    else if (reason == BUDGET_BY_NUMBER)
        add_asked_number(out, report, bank);
    else if (reason == BUDGET_BY_HARDWARE)
        add_whole_file(out, report, bank);
    else
        text_format(out, ", set by %s", fn->budget.origin[bank]);
}

static void add_budget(Text *out, SpillReport *report, Bank bank)
{
    const Budget *budget = &report->allocation->fn->budget;
    text_format(out, "%s%u %ss", out->count ? "; " : "", budget->registers[bank], bank_title(bank));
    if (bank == BANK_VGPR && budget->registers[BANK_AGPR])
        text_format(out, " and %u AGPRs", budget->registers[BANK_AGPR]);
    add_budget_reason(out, report, bank);
}

static const char *describe_budget(SpillReport *report)
{
    const Function *fn = report->allocation->fn;
    InputKind kind = function_input_kind(fn);
    if (kind == INPUT_ASSEMBLY || (kind == INPUT_DUMP && !fn->attributes.count))
        return "not known, as the file lacks the function's attributes.";
    Text text = {0};
    if (figure_is_some(report->resources.vgpr_spills) ||
        !figure_is_some(report->resources.sgpr_spills))
        add_budget(&text, report, BANK_VGPR);
    if (figure_is_some(report->resources.sgpr_spills))
        add_budget(&text, report, BANK_SGPR);
    if (fn->budget.stress)
        text_format(&text, "; -stress-regalloc cuts each class to %u", fn->budget.stress);
    text_add(&text, ".");
    return keep_text(report, &text);
}

static void add_spills(Text *out, const Resources *resources)
{
    uint32_t vectors = figure_is_some(resources->vgpr_spills) ? resources->vgpr_spills : 0;
    uint32_t scalars = figure_is_some(resources->sgpr_spills) ? resources->sgpr_spills : 0;
    if (vectors)
        text_format(out, "%u VGPR%s%s", vectors, plural(vectors), scalars ? " and " : "");
    if (scalars)
        text_format(out, "%u SGPR%s", scalars, plural(scalars));
    text_add(out, vectors + scalars == 1 ? " spills" : " spill");
    if (figure_is_some(resources->scratch_bytes))
        text_format(out, ", with %u bytes of scratch for each thread", resources->scratch_bytes);
    else if (!resources->scratch_bytes)
        text_format(out, ", to %s and not to scratch", vectors ? "other registers" : "VGPR lanes");
    text_add(out, ".");
}

static void add_no_spills(Text *out, const Resources *resources)
{
    bool is_known = resources->vgpr_spills != FIGURE_UNKNOWN;
    text_add(out, is_known ? "Nothing spills." : "The file does not say how much spills.");
    if (resources->vgprs == FIGURE_UNKNOWN)
        return;
    text_format(out, " It uses %s%u VGPR%s", resources->registers_at_least ? "at least " : "",
                resources->vgprs, plural(resources->vgprs));
    if (figure_is_some(resources->agprs))
        text_format(out, ", %u AGPR%s", resources->agprs, plural(resources->agprs));
    if (resources->sgprs != FIGURE_UNKNOWN)
        text_format(out, "%s%u SGPR%s", figure_is_some(resources->scratch_bytes) ? ", " : " and ",
                    resources->sgprs, plural(resources->sgprs));
    if (figure_is_some(resources->scratch_bytes))
        text_format(out, " and %u bytes of scratch", resources->scratch_bytes);
    text_add(out, ".");
}

/* The compiler counts spills after passes that may remove a store. */
static void add_store_count(Text *out, const SpillReport *report)
{
    uint32_t stores = 0;
    FOR_EACH (blame, report->blames)
        stores += blame->is_scalar ? 0 : blame->stores;
    if (report->resources.reported && stores > report->resources.vgpr_spills)
        text_format(out, "%sAllocation leaves %u stores of VGPRs, and later passes remove %u.",
                    out->count ? " " : "", stores, stores - report->resources.vgpr_spills);
}

void add_dynamic_stack(Text *out, const StatedResources *stated)
{
    if (stated->has_dynamic_stack == 1)
        text_format(out,
                    "%sIts stack is dynamic, as with recursion or an unknown callee, so it may "
                    "need more scratch than that.",
                    out->count ? " " : "");
}

static const char *describe_limitation(SpillReport *report)
{
    const Resources *resources = &report->resources;
    if (report->is_unused_copy)
        return "This is clang's callable copy of a kernel, and nothing in the file calls it.";
    if (trace_ran_out(report->allocation->trace))
        return NULL;
    if (!report->input &&
        (resources_have_spills(resources) || resources->vgpr_spills == FIGURE_UNKNOWN))
        return "This code is allocated already. To learn what spills and why, give the source, "
               "the compile command or the IR.";
    Text text = {0};
    if (!report->place.line && report->blames.count)
        text_add(&text, "There are no line tables, so blocks stand for source lines. Compile with "
                        "-gline-tables-only to see those.");
    add_store_count(&text, report);
    const StatedIndex *index = report->allocation->setup.build->stated;
    StatedResources stated;
    if (index && stated_find(index, report->name, &report->allocation->fn->subtarget, &stated))
        add_dynamic_stack(&text, &stated);
    return text.count ? keep_text(report, &text) : NULL;
}

void write_headline(SpillReport *report)
{
    Text text = {0};
    (resources_have_spills(&report->resources) ? add_spills : add_no_spills)(&text,
                                                                             &report->resources);
    report->headline = keep_text(report, &text);
}

void write_summary(SpillReport *report)
{
    const Allocation *allocation = report->allocation;
    const Subtarget *subtarget = &allocation->fn->subtarget;
    Text text = {0};
    text_format(&text, "%s, wave%u. ", subtarget->cpu, subtarget->wave_size);
    origin_describe_code(&text, allocation);
    report->origin = keep_text(report, &text);
    report->budget = describe_budget(report);
    report->limitation = describe_limitation(report);
    if (trace_ran_out(allocation->trace)) {
        report->headline = "The registers run out, so there is no allocation to report on.";
        report->occupancy = "none.";
        return;
    }
    write_headline(report);
    resources_describe_occupancy(&text, allocation->fn, &report->resources);
    text_add(&text, ".");
    report->occupancy = keep_text(report, &text);
}
