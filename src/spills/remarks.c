/* The remarks name neither the processor nor the work-group size, so each is the first of a few
 * usual ones under which the figures give the stated occupancy. */
#include "spills/remarks.h"

#include "analysis/function_budget.h"
#include "base/memory.h"
#include "spills/parts.h"
#include "target/occupancy.h"

#include <ctype.h>
#include <stddef.h>

enum {
    USUAL_GROUP = 256,
    MOST_UNUSED = 8, /* of its budget, by a function that spills for want of registers */
};

/* ---- Reading ---- */

typedef struct {
    const char *name;
    StatedResources stated;
} Remarked;

static const char *value_of(Lines line, const char *key)
{
    const char *found = lines_find(line, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), " \t") : NULL;
}

static void read_figure(Lines line, StatedResources *stated)
{
    const struct {
        const char *key;
        uint32_t *figure;
    } figures[] = {
        {"SGPRs:", &stated->sgprs},
        {"VGPRs:", &stated->vgprs},
        {"AGPRs:", &stated->agprs},
        {"SGPRs Spill:", &stated->sgpr_spills},
        {"VGPRs Spill:", &stated->vgpr_spills},
        {"[bytes/lane]:", &stated->scratch_bytes},
        {"[waves/SIMD]:", &stated->occupancy},
        {"[bytes/block]:", &stated->lds_bytes},
    };
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        const char *digits = value_of(line, figures[i].key);
        if (digits && isdigit((unsigned char)*digits))
            *figures[i].figure = (uint32_t)MIN(strtoul(digits, NULL, 10), (unsigned long)INT32_MAX);
    }
    if (lines_find(line, "Dynamic Stack: True"))
        stated->has_dynamic_stack = 1;
}

typedef VEC(Remarked) RemarkedList;

static RemarkedList read_functions(Arena *arena, Lines rest)
{
    RemarkedList list = {0};
    for (Lines line; lines_take(&rest, &line);) {
        const char *name = value_of(line, "Function Name:");
        if (name || (!list.count && value_of(line, "GPRs:"))) {
            Remarked next = {name ? arena_string(arena, name, strcspn(name, " \t\n")) : "unnamed",
                             {0}};
            memset(&next.stated, 0xFF, sizeof next.stated); /* FIGURE_UNKNOWN throughout */
            vec_push_in(arena, list, next);
        }
        if (list.count && !name)
            read_figure(line, &vec_last(list).stated);
    }
    return list;
}

/* A build log often names it, in a command or after a warning. NULL unless it names just one. */
static const char *processor_in(Arena *arena, Lines text)
{
    const char *only = NULL;
    for (const char *at; (at = lines_find(text, "gfx")); text.start = at + 1) {
        const char *word = arena_string(arena, at, strspn(at, "0123456789abcdefgx"));
        if (!subtarget_relative(word))
            continue;
        if (only && strcmp(only, word) != 0)
            return NULL;
        only = word;
    }
    return only;
}

/* ---- What the remarks leave out ---- */

static void set_group(SpillReport *report, Function *fn, unsigned threads)
{
    Attribute *group = ARENA_NEW(&report->arena, Attribute);
    *group =
        (Attribute){"amdgpu-flat-work-group-size", arena_format(&report->arena, "1,%u", threads)};
    fn->attributes = (Attributes){.convention = CONVENTION_KERNEL, .list = group, .count = 1};
    fn->budget = function_budget(fn, NULL);
}

static bool fits(SpillReport *report, const StatedResources *stated, const char *cpu,
                 const char *features, unsigned threads)
{
    Function *fn = report->input;
    subtarget_init(&fn->subtarget, "amdgcn-amd-amdhsa", cpu, features);
    set_group(report, fn, threads);
    report->resources = resources_reported(fn, stated);
    return report->resources.limits != 0;
}

/* Returns the work-group size, or 0 if none fits. `cpu` may be NULL. */
static unsigned find_setting(SpillReport *report, const StatedResources *stated, const char *cpu,
                             const char *features)
{
    static const char *const with_agprs[] = {"gfx90a", "gfx908", "gfx950", NULL};
    static const char *const without[] = {"gfx906", "gfx1030", "gfx1100", "gfx90a", NULL};
    static const unsigned groups[] = {MAX_GROUP_SIZE, USUAL_GROUP, 512, 128, 64};
    const char *const given[] = {cpu, NULL};
    const char *const *cpus = cpu ? given : stated->agprs != FIGURE_UNKNOWN ? with_agprs : without;
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        for (const char *const *tried = cpus; *tried; tried++)
            if (fits(report, stated, *tried, features, groups[i]))
                return groups[i];
    fits(report, stated, *cpus, features, MAX_GROUP_SIZE);
    return 0;
}

/* ---- Sentences ---- */

static const char no_budget[] = "not stated, and the figures do not show it.";

static unsigned total_budget(const Function *fn)
{
    return occupancy_max_vectors(&fn->subtarget, fn->budget.min_waves);
}

static void suggest_bounds(SpillReport *report)
{
    set_group(report, report->input, USUAL_GROUP);
    const char *text = arena_format(&report->arena,
                                    "If work-groups can have at most %u threads, "
                                    "__launch_bounds__(%u) raises the default budget to %u.",
                                    USUAL_GROUP, USUAL_GROUP, total_budget(report->input));
    vec_push_in(&report->arena, report->suggestions, (Suggestion){.text = text});
}

/* A function that spills for want of registers has used nearly all that it may. */
static void infer_budget(Text *out, SpillReport *report)
{
    Function *fn = report->input;
    const Resources *resources = &report->resources;
    unsigned used = occupancy_vector_registers(&fn->subtarget, resources->vgprs, resources->agprs);
    unsigned waves = occupancy_by_vectors(&fn->subtarget, used);
    unsigned total = occupancy_max_vectors(&fn->subtarget, waves);
    bool is_shared = fn->subtarget.unified_vector_file && resources->agprs;
    if (!figure_is_some(resources->vgpr_spills) || used + MOST_UNUSED < total || used > total) {
        text_add(out, no_budget);
        return;
    }
    set_group(report, fn, MAX_GROUP_SIZE);
    text_format(out, "probably %u %s", total, is_shared ? "VGPRs and AGPRs together" : "VGPRs");
    if (total == fn->subtarget.addressable_vectors) {
        text_add(out, ", all that a wave can have.");
    } else if (total == total_budget(fn)) {
        text_format(out,
                    ", the default without launch bounds: work-groups of %u threads need %u "
                    "waves per SIMD. Asking for %u waves gives the same.",
                    MAX_GROUP_SIZE, waves, waves);
        suggest_bounds(report);
    } else {
        text_format(out,
                    ", as launch bounds or amdgpu_waves_per_eu give when they ask for %u wave%s "
                    "per SIMD.",
                    waves, plural(waves));
    }
}

static void describe_occupancy(Text *out, const SpillReport *report, unsigned group)
{
    resources_describe_occupancy(out, report->input, &report->resources);
    if (group && group != MAX_GROUP_SIZE)
        text_format(out, ", if work-groups have at most %u threads", group);
    text_add(out, group || report->resources.occupancy == FIGURE_UNKNOWN
                      ? "."
                      : ". The figures do not explain that; amdgpu_waves_per_eu or another wave "
                        "size could.");
}

static SpillReport *explain(const Remarked *remarked, const char *cpu, const char *features)
{
    SpillReport *report = NEW(SpillReport);
    report->input = function_new(remarked->name, strlen(remarked->name));
    report->name = report->input->name;
    unsigned group = find_setting(report, &remarked->stated, cpu, features);
    /* There is no code to count what the remarks leave out. */
    report->resources.vgpr_spills = remarked->stated.vgpr_spills;
    report->resources.sgpr_spills = remarked->stated.sgpr_spills;
    report->resources.scratch_bytes = remarked->stated.scratch_bytes;
    report->resources.sgprs = remarked->stated.sgprs;
    report->resources.vgprs = remarked->stated.vgprs;
    /* Only a function that is not a kernel is said to have no waves. */
    if (!remarked->stated.occupancy) {
        report->input->attributes.convention = CONVENTION_C;
        report->resources.occupancy = FIGURE_UNKNOWN;
    }
    write_headline(report);
    Text text = {0};
    /* Where callees decide the registers, the remarks have formulas in place of figures. */
    if (remarked->stated.vgprs == FIGURE_UNKNOWN) {
        report->resources.agprs = remarked->stated.agprs;
        report->resources.occupancy = FIGURE_UNKNOWN;
        report->resources.limits = 0;
        report->occupancy = "not known, as the remarks give no number of VGPRs.";
        report->budget = no_budget;
    } else {
        describe_occupancy(&text, report, group);
        report->occupancy = keep_text(report, &text);
        infer_budget(&text, report);
        report->budget = keep_text(report, &text);
    }
    add_dynamic_stack(&text, &remarked->stated);
    if (resources_have_spills(&report->resources) || remarked->stated.vgprs == FIGURE_UNKNOWN)
        text_format(&text,
                    "%sTo learn which lines spill and why, put \"regscope spills --\" before "
                    "the compile command.",
                    text.count ? " " : "");
    report->limitation = text.count ? keep_text(report, &text) : NULL;
    const Subtarget *subtarget = &report->input->subtarget;
    report->origin = arena_format(
        &report->arena, "The compiler's remarks, %s %s, wave%u%s.", cpu ? "for" : "taken to be for",
        subtarget->cpu, subtarget->wave_size, cpu ? "" : "; --mcpu names another processor");
    return report;
}

SpillReports remarks_explain(const Source *text, const LoadOptions *options, Diag *diag)
{
    Arena arena = {0};
    SpillReports reports = {0};
    const char *cpu = options->cpu ? options->cpu : processor_in(&arena, source_lines(text));
    RemarkedList list = read_functions(&arena, source_lines(text));
    FOR_EACH (remarked, list)
        if (remarked->stated.vgprs != FIGURE_UNKNOWN ||
            remarked->stated.vgpr_spills != FIGURE_UNKNOWN)
            vec_push(reports, explain(remarked, cpu, options->features));
    if (!reports.count)
        diag_report(diag, SEVERITY_ERROR, (Location){.source = text},
                    "these remarks lack the line with the number of VGPRs");
    arena_free(&arena);
    return reports;
}
