/* The parts of a report that need the compiler again: the pass to blame, and what comes of each
 * suggestion. */
#include "base/memory.h"
#include "compile/variant.h"
#include "spills/parts.h"

enum {
    LEAST_BLAMED_SHARE = 8 /* a pass is named for adding one part in so many of the peak */
};

/* ---- The pass ---- */

static const char *flag_against(const char *pass)
{
    static const struct {
        const char *pass, *flag;
    } flags[] = {
        {"machine-sink", "-disable-machine-sink"},
        {"early-machinelicm", "-disable-machine-licm"},
        {"machine-cse", "-disable-machine-cse"},
        {"machine-scheduler", "-enable-misched=0"},
        {"early-tailduplication", "-disable-early-taildup"},
        {"peephole-opt", "-disable-peephole"},
        {"si-form-memory-clauses", "-amdgpu-max-memory-clause=1"},
        {"si-opt-vgpr-liverange", "-amdgpu-opt-vgpr-liverange=0"},
    };
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (strcmp(flags[i].pass, pass) == 0)
            return flags[i].flag;
    return NULL;
}

static void add_pass(SpillReport *report, PassRise rise, Bank bank)
{
    Arena *arena = &report->arena;
    const char *text =
        arena_format(arena, "The pass %s (%s) raised the peak from %u %ss to %u.", rise.pass->pass,
                     rise.pass->title, rise.before, bank_title(bank), rise.pass->peak[bank]);
    vec_insert_in(arena, report->causes, 0,
                  (Cause){.kind = CAUSE_PASS, .bank = bank, .text = text});
    const char *flag = flag_against(rise.pass->pass);
    if (!flag)
        return;
    text = arena_format(arena, "Compile with %s%s, which affects the whole file.",
                        report->allocation->setup.build->plan->is_clang ? "-mllvm " : "", flag);
    vec_insert_in(arena, report->suggestions, 0, (Suggestion){.text = text, .flag = flag});
}

static void blame_pass(SpillReport *report)
{
    const Allocation *allocation = report->allocation;
    const Squeeze *squeeze = report->blames.count && report->blames.items[0].is_scalar
                                 ? &report->scalars
                                 : &report->vectors;
    if (allocation->origin != ORIGIN_COMPILE || !build_can_show_passes(allocation->setup.build) ||
        !report->blames.count || squeeze->live <= squeeze->usable ||
        has_cause(report, CAUSE_UNOPTIMISED))
        return;
    Diag unheard = {0};
    const char *name = allocation->fn->name;
    Module *dumps = pass_dumps_compile(allocation->setup.build, name, &unheard);
    diag_free(&unheard);
    if (!dumps)
        return;
    PassPeaks peaks = pass_peaks_measure(&report->arena, dumps, name);
    module_free(dumps);
    PassRise rise = pass_peaks_blame(&peaks, squeeze->bank);
    /* The coalescer only shows what was there, in registers that change their bank or size. */
    if (rise.pass && rise.before <= squeeze->usable && !strstr(rise.pass->pass, "coalesc") &&
        rise.lasting * LEAST_BLAMED_SHARE >= squeeze->live)
        add_pass(report, rise, squeeze->bank);
}

/* ---- Suggestions ---- */

static bool try_compiling(const SpillReport *report, Suggestion *suggestion)
{
    const Build *build = report->allocation->setup.build;
    const Function *fn = report->allocation->fn;
    if (report->allocation->origin != ORIGIN_COMPILE || !build_can_show_passes(build))
        return false;
    Variant variant = {.flags = {&suggestion->flag, suggestion->flag != NULL, 1},
                       .function = fn->name,
                       .attribute = suggestion->attribute};
    Diag unheard = {0};
    bool good =
        variant_run(&variant, build->plan, build->compile, &build->ways->progress, &unheard);
    StatedIndex *index = stated_index(text_lines(&variant.output));
    StatedResources stated;
    good = good && stated_find(index, fn->name, &fn->subtarget, &stated);
    if (good)
        suggestion->result =
            (Resources){stated.vgprs,       stated.agprs,       stated.sgprs,
                        stated.vgpr_spills, stated.sgpr_spills, stated.scratch_bytes,
                        stated.lds_bytes,   stated.occupancy,   .reported = true};
    stated_free(index);
    diag_free(&unheard);
    text_free(&variant.output);
    text_free(&variant.errors);
    return good;
}

static bool try_replaying(SpillReport *report, Suggestion *suggestion)
{
    if (!suggestion->attribute.key)
        return false;
    Setup setup = report->allocation->setup;
    setup.ignores_compiler = true;
    Diag unheard = {0};
    Allocation *trial = allocation_load(&setup, &unheard);
    if (trial) {
        trial->fn->attributes = attributes_with(report, suggestion->attribute);
        trial->fn->budget = budget_with(report, suggestion->attribute);
    }
    bool good = trial && allocation_run(trial, 0, NULL, &unheard) && trial->trace &&
                !trace_ran_out(trial->trace);
    if (good)
        suggestion->result = allocation_resources(trial);
    allocation_free(trial);
    diag_free(&unheard);
    return good;
}

static void add_change(Text *out, const char *what, uint32_t before, uint32_t after)
{
    if (before == FIGURE_UNKNOWN || after == FIGURE_UNKNOWN || (!before && !after))
        return;
    text_format(out, "%s %s %u", out->items[out->count - 1] == ':' ? "" : ",", what, before);
    text_format(out, before == after ? " still" : " to %u", after);
}

static const char *describe_outcome(SpillReport *report, const Suggestion *suggestion)
{
    const Resources *before = &report->resources;
    const Resources *after = &suggestion->result;
    if (suggestion->trial == TRIAL_NONE)
        return "Not measured: the compiler gave no result for it.";
    Text text = {0};
    text_add(&text, suggestion->trial == TRIAL_COMPILED ? "Measured:" : "In regscope's replay:");
    add_change(&text, "VGPR spills", before->vgpr_spills, after->vgpr_spills);
    add_change(&text, "SGPR spills", before->sgpr_spills, after->sgpr_spills);
    add_change(&text, "scratch", before->scratch_bytes, after->scratch_bytes);
    add_change(&text, "VGPRs", before->vgprs, after->vgprs);
    add_change(&text, "AGPRs", before->agprs, after->agprs);
    add_change(&text, "occupancy", before->occupancy, after->occupancy);
    text_add(&text, ".");
    return keep_text(report, &text);
}

static bool is_refuted(const SpillReport *report, const Suggestion *suggestion)
{
    const Resources *before = &report->resources;
    const Resources *after = &suggestion->result;
    return suggestion->trial != TRIAL_NONE && after->vgpr_spills != FIGURE_UNKNOWN &&
           after->vgpr_spills >= before->vgpr_spills && after->sgpr_spills >= before->sgpr_spills &&
           after->scratch_bytes >= before->scratch_bytes;
}

/* What does not help goes last, and a cause that it was to remove is no cause. */
static void drop_refuted(SpillReport *report)
{
    for (uint32_t i = report->suggestions.count; i-- > 0;) {
        Suggestion suggestion = report->suggestions.items[i];
        if (!is_refuted(report, &suggestion))
            continue;
        for (uint32_t k = report->causes.count; k-- > 0;)
            if (suggestion.tests_cause && report->causes.items[k].kind == suggestion.cause)
                vec_remove(report->causes, k, 1);
        suggestion.outcome =
            arena_format(&report->arena, "That does not help. %s", suggestion.outcome);
        vec_remove(report->suggestions, i, 1);
        vec_push_in(&report->arena, report->suggestions, suggestion);
    }
}

bool spill_report_can_measure(const SpillReport *report)
{
    return report->blames.count && !report->allocation->is_what_if && !report->is_unused_copy;
}

void spill_report_measure(SpillReport *report)
{
    blame_pass(report);
    FOR_EACH (suggestion, report->suggestions) {
        if (!suggestion->attribute.key && !suggestion->flag)
            continue;
        suggestion->trial = try_compiling(report, suggestion)   ? TRIAL_COMPILED
                            : try_replaying(report, suggestion) ? TRIAL_REPLAYED
                                                                : TRIAL_NONE;
        suggestion->outcome = describe_outcome(report, suggestion);
    }
    drop_refuted(report);
}
