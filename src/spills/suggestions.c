/* What to try against each cause. */
#include "analysis/resource_counts.h"
#include "base/memory.h"
#include "spills/parts.h"

enum {
    BANK_SIZE = 256,
    SLACK_SHARE = 32,  /* allocation needs about one register in so many beyond the peak */
    USUAL_GROUP = 256, /* threads */
};

static void suggest(SpillReport *report, Attribute attribute, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static void suggest(SpillReport *report, Attribute attribute, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&report->arena, format, arguments);
    va_end(arguments);
    FOR_EACH (known, report->suggestions)
        if (strcmp(known->text, text) == 0)
            return;
    vec_push_in(&report->arena, report->suggestions,
                (Suggestion){.text = text, .attribute = attribute});
}

/* ---- A larger budget ---- */

static unsigned room(const Budget *budget, Bank bank)
{
    return bank == BANK_SGPR ? budget->registers[BANK_SGPR]
                             : budget->registers[BANK_VGPR] + budget->registers[BANK_AGPR];
}

static bool holds_peak(const SpillReport *report, const Budget *budget, Bank bank)
{
    unsigned needed = report->peak[bank] + report->peak[bank] / SLACK_SHARE;
    if (bank == BANK_VGPR && needed > BANK_SIZE && budget->registers[BANK_VGPR] >= BANK_SIZE)
        return room(budget, bank) >= needed + report->peak[BANK_AGPR];
    return budget->registers[bank] >= needed && !has_cause(report, CAUSE_CALL);
}

/* Lowers the attribute's number until the peak fits or the budget stops growing. Returns 0 if it
 * never grows. */
static unsigned find_number(SpillReport *report, Bank bank, bool is_group, unsigned number)
{
    unsigned best = 0;
    unsigned best_room = room(&report->input->budget, bank);
    unsigned least = is_group ? report->input->subtarget.wave_size : 1;
    for (; number >= least; number = is_group ? number / 2 : number - 1) {
        Budget budget = budget_with(
            report, (Attribute){is_group ? "amdgpu-flat-work-group-size" : "amdgpu-waves-per-eu",
                                arena_format(&report->arena, is_group ? "1,%u" : "%u", number)});
        if (room(&budget, bank) <= best_room)
            continue;
        best = number;
        best_room = room(&budget, bank);
        if (holds_peak(report, &budget, bank))
            break;
    }
    return best;
}

static bool is_opencl(SpillReport *report)
{
    return report->place.line && strstr(say_place(report, report->place), ".cl:");
}

static void suggest_smaller_group(SpillReport *report, Bank bank, unsigned first)
{
    unsigned threads = find_number(report, bank, true, first);
    if (!threads)
        return;
    unsigned required = required_group(report->input);
    Attribute attribute = {"amdgpu-flat-work-group-size",
                           arena_format(&report->arena, "%u,%u", required ? threads : 1, threads)};
    if (required && report->place.line) {
        suggest(report, attribute,
                "Let %s require work-groups of %u threads, not %u, and launch it so.",
                say_function(report), threads, required);
        return;
    }
    const char *spelling =
        !report->place.line
            ? arena_format(&report->arena, "\"%s\"=\"%s\"", attribute.key, attribute.value)
        : is_opencl(report)
            ? arena_format(&report->arena, "amdgpu_flat_work_group_size(1, %u)", threads)
            : arena_format(&report->arena, "__launch_bounds__(%u)", threads);
    suggest(report, attribute, "If work-groups can have at most %u threads, give %s %s.", threads,
            say_function(report), spelling);
}

static void suggest_fewer_waves(SpillReport *report, Bank bank)
{
    unsigned waves = find_number(report, bank, false, report->input->budget.min_waves - 1);
    if (waves)
        suggest(report,
                (Attribute){"amdgpu-waves-per-eu", arena_format(&report->arena, "%u", waves)},
                "Let %s ask for %u wave%s per SIMD, not %u: amdgpu_waves_per_eu(%u).",
                say_function(report), waves, plural(waves), report->input->budget.min_waves, waves);
}

static void suggest_budget(SpillReport *report, Bank bank)
{
    const Function *fn = report->input;
    BudgetReason reason = budget_reason(report, bank);
    if (!function_is_entry(fn) && reason == BUDGET_BY_DEFAULT_GROUP)
        suggest(
            report, (Attribute){0},
            "Inline it, or make it static and give launch bounds to each kernel that calls it.");
    if (!function_is_entry(fn) || fn->budget.stress)
        return;
    const char *number = bank == BANK_SGPR ? "amdgpu-num-sgpr" : "amdgpu-num-vgpr";
    const char *spelling = bank == BANK_SGPR ? "amdgpu_num_sgpr" : "amdgpu_num_vgpr";
    if (reason == BUDGET_BY_DEFAULT_GROUP)
        suggest_smaller_group(report, bank, USUAL_GROUP);
    else if (reason == BUDGET_BY_GROUP)
        suggest_smaller_group(report, bank, largest_group(fn) / 2);
    else if (reason == BUDGET_BY_WAVES)
        suggest_fewer_waves(report, bank);
    else if (reason == BUDGET_BY_NUMBER) /* LLVM ignores a number that is too large */
        suggest(report, (Attribute){number, "1024"}, "Remove %s from %s.",
                report->place.line ? spelling : number, say_function(report));
}

/* ---- By cause ---- */

static void suggest_no_agprs(SpillReport *report)
{
    unsigned release = report->input->budget.release;
    if (release > 20)
        suggest(
            report, (Attribute){"amdgpu-agpr-alloc", "0"},
            "Give the function the IR attribute \"amdgpu-agpr-alloc\"=\"0\". Clang infers it if "
            "no inline assembly or unknown callee may need AGPRs.");
    else if (release >= 19)
        suggest(report, (Attribute){"amdgpu-no-agpr", "true"},
                "Give the function the IR attribute \"amdgpu-no-agpr\". Clang infers it if no "
                "inline assembly or unknown callee may need AGPRs.");
}

static const char *advice_for(const SpillReport *report, const Cause *cause)
{
    switch (cause->kind) {
    case CAUSE_UNOPTIMISED:
        return "Compile with -O2 or -O3.";
    case CAUSE_CALL:
        return "Inline the callee, or define it and all that it calls as static in the same file, "
               "so that the compiler sees which registers they use.";
    /* An argument is in VGPRs in any callable function, where "+s" on it does not compile. */
    case CAUSE_HOISTED:
        return cause->bank == BANK_SGPR
                   ? "Keep the hoisted values in the loop: there, write int z = 0; asm "
                     "volatile(\"\" "
                     ": \"+s\"(z)); and add z to what they are computed from. Or unroll less."
                   : "Keep the hoisted values in the loop: there, pass what they are computed from "
                     "through asm volatile(\"\" : \"+v\"(x)). Or unroll less.";
    case CAUSE_INVARIANT:
        return cause->bank == BANK_SGPR
                   ? "Load those values in the loop. To keep the loads there, write int z = 0; asm "
                     "volatile(\"\" : \"+s\"(z)); in it, and add z to their index."
                   : "Load or compute those values where the loop uses them, or keep them in LDS.";
    case CAUSE_CARRIED:
        return "Give each thread fewer accumulators, as with a smaller tile.";
    case CAUSE_BYSTANDER:
        return "Make those values after the loop, or use them up before it.";
    case CAUSE_LOADED:
    case CAUSE_COMPUTED:
        return "Use each value soon after it is made: unroll less, or work in smaller batches.";
    case CAUSE_FRAGMENTATION:
        return "Use narrower vector types, or free a few registers to leave room for the tuples.";
    case CAUSE_PRIVATE_ARRAY:
        return "Index the array only by constants, as in a fully unrolled loop, or move it to LDS.";
    case CAUSE_LDS:
        return report->resources.limits == 1U << OCCUPANCY_BY_LDS
                   ? "Use less LDS for each work-group, or share it among more threads."
                   : NULL;
    default:
        return NULL;
    }
}

static bool wants_budget(const SpillReport *report, Bank bank)
{
    FOR_EACH (cause, report->causes)
        if (cause->bank == bank && cause->kind >= CAUSE_CALL && cause->kind <= CAUSE_ALLOCATOR)
            return true;
    return false;
}

static void let_last_test(SpillReport *report, CauseKind cause)
{
    if (!report->suggestions.count || vec_last(report->suggestions).tests_cause)
        return;
    vec_last(report->suggestions).tests_cause = true;
    vec_last(report->suggestions).cause = cause;
}

void find_suggestions(SpillReport *report)
{
    if (has_cause(report, CAUSE_AGPR_SHARE))
        suggest_no_agprs(report);
    let_last_test(report, CAUSE_AGPR_SHARE);
    if (wants_budget(report, report->vectors.bank) && report->vectors.at)
        suggest_budget(report, report->vectors.bank);
    else if (wants_budget(report, BANK_SGPR))
        suggest_budget(report, BANK_SGPR);
    let_last_test(report, CAUSE_GROUP_SIZE);
    /* One change to the source is enough to start with. */
    FOR_EACH (cause, report->causes) {
        if (advice_for(report, cause)) {
            suggest(report, (Attribute){0}, "%s", advice_for(report, cause));
            break;
        }
    }
}
