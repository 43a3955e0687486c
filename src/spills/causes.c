/* Why the spills happen, in sentences. */
#include "analysis/resource_counts.h"
#include "base/memory.h"
#include "spills/parts.h"

enum {
    BANK_SIZE = 256,
    SECOND_CROWD_SHARE = 4, /* a second kind of value is named if it fills one part in so many */
};

static const char *say_instr(SpillReport *report, const Instr *instr)
{
    /* Copies and the like have no line, so the next that has one stands in. */
    const Instr *placed = instr;
    while (placed->next && (instr_is_debug(placed) || !instr_place(report->input, placed).line))
        placed = placed->next;
    return say_where(report, instr_place(report->input, placed), instr->block);
}

static void add_holder(Text *out, SpillReport *report, const Holder *holder)
{
    SourcePlace declaration = holder->story.place;
    declaration.line = holder->story.declared;
    if (declaration.line)
        text_format(out, "are the array %s of %s", holder->story.variable,
                    say_place(report, declaration));
    else
        text_format(out, "belong to %s", say_place(report, holder->story.place));
}

const char *say_holders(SpillReport *report, const Crowd *crowd)
{
    const Holder *first = crowd->holders.items;
    if (!crowd->holders.count || !first->story.place.line)
        return "";
    Text text = {0};
    if (first->words == crowd->words)
        text_add(&text, " They ");
    else
        text_format(&text, " %u of those ", first->words);
    add_holder(&text, report, first);
    if (crowd->holders.count > 1 && first[1].story.place.line &&
        first[1].words * 2 > first->words) {
        text_format(&text, ", and %u ", first[1].words);
        add_holder(&text, report, &first[1]);
    }
    text_add(&text, ".");
    return keep_text(report, &text);
}

static void add_call_cause(SpillReport *report, const Squeeze *squeeze)
{
    const char *kept = squeeze->kept_by_call
                           ? arena_format(&report->arena, "only %u", squeeze->kept_by_call)
                           : "none of those in the budget";
    add_cause(
        report, (Cause){CAUSE_CALL, squeeze->bank, instr_place(report->input, squeeze->call), 0},
        "%u %ss are live across the call of %s at %s, which preserves %s.%s",
        squeeze->across_call.words, bank_title(squeeze->bank), say_callee(report, squeeze->call),
        say_instr(report, squeeze->call), kept, say_holders(report, &squeeze->across_call));
}

/* Whether one bank overflows only because the file is divided. */
static void find_agpr_share(SpillReport *report, const Squeeze *squeeze)
{
    const Function *fn = report->input;
    const unsigned *budget = fn->budget.registers;
    if (!fn->subtarget.unified_vector_file || !budget[BANK_AGPR] ||
        budget[BANK_VGPR] >= BANK_SIZE || *fn->budget.origin[BANK_VGPR] == '-')
        return;
    bool is_stale = fn->budget.release > 20 && attribute_value(&fn->attributes, "amdgpu-no-agpr");
    add_cause(
        report, (Cause){CAUSE_AGPR_SHARE, squeeze->bank, report->place, 0},
        "The budget of %u is %s for AGPRs, into %u VGPRs and %u AGPRs, and the %ss overflow.%s",
        budget[BANK_VGPR] + budget[BANK_AGPR],
        budget[BANK_VGPR] == budget[BANK_AGPR] ? "halved" : "divided", budget[BANK_VGPR],
        budget[BANK_AGPR], bank_title(squeeze->bank),
        is_stale ? " The IR's \"amdgpu-no-agpr\" prevented that only up to LLVM 20." : "");
}

static void find_default_group(SpillReport *report, const Squeeze *squeeze)
{
    const Function *fn = report->input;
    if (budget_reason(report, squeeze->bank) != BUDGET_BY_DEFAULT_GROUP || fn->budget.stress ||
        squeeze->bank == BANK_SGPR)
        return;
    add_cause(report, (Cause){CAUSE_GROUP_SIZE, squeeze->bank, report->place, 0},
              "Work-groups of %u threads, the default without launch bounds, must fit, so %u waves "
              "share each SIMD's registers.",
              largest_group(fn), fn->budget.min_waves);
}

/* ---- What fills the registers ---- */

static void add_crowd(Text *out, SpillReport *report, const Squeeze *squeeze, ValueKind kind)
{
    static const struct {
        const char *before_loop, *after_loop;
    } phrases[VALUE_KIND_COUNT] = {
        [VALUE_HOISTED] = {"values that do not change in the loop of",
                           ", so they were hoisted out of it and stay live all through it"},
        [VALUE_INVARIANT] = {"values that are made before the loop of", " and read in it"},
        [VALUE_CARRIED] = {"accumulators or other values carried round the loop of", ""},
        [VALUE_BYSTANDER] = {"values that are live through the loop of", ", which never uses them"},
        [VALUE_LOADED] = {"values that are loaded but not yet used", ""},
        [VALUE_COMPUTED] = {"results that are computed but not yet used", ""},
    };
    const Crowd *crowd = &squeeze->crowds[kind];
    const ValueStory *story = &crowd->holders.items[0].story;
    text_format(out, "%u hold %s", crowd->words, phrases[kind].before_loop);
    if (story->loop)
        text_format(out, " %s%s",
                    say_where(report, loop_place(report->values, story->loop), story->loop->header),
                    phrases[kind].after_loop);
    if (crowd->words > squeeze->usable)
        text_format(out, ": alone more than the %u", squeeze->usable);
    text_format(out, ".%s", say_holders(report, crowd));
}

static void add_crowd_cause(SpillReport *report, const Squeeze *squeeze, ValueKind kind, bool first)
{
    static const CauseKind causes[VALUE_KIND_COUNT] = {
        [VALUE_HOISTED] = CAUSE_HOISTED, [VALUE_INVARIANT] = CAUSE_INVARIANT,
        [VALUE_CARRIED] = CAUSE_CARRIED, [VALUE_BYSTANDER] = CAUSE_BYSTANDER,
        [VALUE_LOADED] = CAUSE_LOADED,   [VALUE_COMPUTED] = CAUSE_COMPUTED};
    Text text = {0};
    if (first)
        text_format(&text, "At %s, %u %ss are live and %u can be used. ",
                    say_instr(report, squeeze->at), squeeze->live, bank_title(squeeze->bank),
                    squeeze->usable);
    else
        text_add(&text, "Another ");
    add_crowd(&text, report, squeeze, kind);
    add_cause(
        report,
        (Cause){causes[kind], squeeze->bank, squeeze->crowds[kind].holders.items[0].story.place, 0},
        "%s", text_string(&text));
    text_free(&text);
}

static ValueKind largest_crowd(const Squeeze *squeeze, ValueKind except)
{
    ValueKind largest = except == 0;
    for (ValueKind kind = 0; kind < VALUE_KIND_COUNT; kind++)
        if (kind != except && squeeze->crowds[kind].words > squeeze->crowds[largest].words)
            largest = kind;
    return largest;
}

/* The kind that the allocator chose to spill leads, if it is numerous enough to be the cause. */
static ValueKind leading_crowd(const SpillReport *report, const Squeeze *squeeze)
{
    ValueKind largest = largest_crowd(squeeze, VALUE_KIND_COUNT);
    FOR_EACH (blame, report->blames) {
        if (blame->is_scalar != (squeeze->bank == BANK_SGPR) || !blame->story.def)
            continue;
        uint32_t words = squeeze->crowds[blame->story.kind].words;
        bool suffices =
            words >= squeeze->live - squeeze->usable && words * SECOND_CROWD_SHARE >= squeeze->live;
        return suffices ? blame->story.kind : largest;
    }
    return largest;
}

static void find_crowds(SpillReport *report, const Squeeze *squeeze)
{
    ValueKind first = leading_crowd(report, squeeze);
    ValueKind second = largest_crowd(squeeze, first);
    if (!squeeze->crowds[first].words)
        return;
    add_crowd_cause(report, squeeze, first, true);
    if (squeeze->crowds[first].words <= squeeze->usable &&
        squeeze->crowds[second].words * SECOND_CROWD_SHARE >= squeeze->live)
        add_crowd_cause(report, squeeze, second, false);
}

/* ---- Spills although the values would fit ---- */

static void add_misfit_cause(SpillReport *report, const Squeeze *squeeze)
{
    const char *fits = arena_format(
        &report->arena, "At most %u %ss are live, at %s, and %u can be used", squeeze->live,
        bank_title(squeeze->bank), say_instr(report, squeeze->at), squeeze->usable);
    Cause cause = {CAUSE_ALLOCATOR, squeeze->bank, instr_place(report->input, squeeze->at), 0};
    if (!squeeze->in_tuples) {
        add_cause(report, cause, "%s, but the allocator found no assignment that fits.", fits);
        return;
    }
    bool aligned = squeeze->bank == BANK_SGPR || report->input->subtarget.unified_vector_file;
    cause.kind = CAUSE_FRAGMENTATION;
    add_cause(report, cause,
              "%s. But %u of them are in tuples of up to %u, which need consecutive%s registers, "
              "so the likely cause is fragmentation.",
              fits, squeeze->in_tuples, squeeze->widest, aligned ? ", aligned" : "");
}

static bool spills_values(const SpillReport *report, bool scalar)
{
    FOR_EACH (access, report->accesses)
        if (access->is_scalar == scalar && access->value)
            return true;
    return false;
}

static void explain_squeeze(SpillReport *report, const Squeeze *squeeze)
{
    if (!squeeze->at || !spills_values(report, squeeze->bank == BANK_SGPR))
        return;
    bool by_call = squeeze->across_call.words > squeeze->kept_by_call;
    if (by_call)
        add_call_cause(report, squeeze);
    if (squeeze->live > squeeze->usable) {
        if (squeeze->bank != BANK_SGPR)
            find_agpr_share(report, squeeze);
        find_default_group(report, squeeze);
        find_crowds(report, squeeze);
    } else if (!by_call && squeeze->call &&
               squeeze->across_call.words * 2 > squeeze->kept_by_call) {
        add_call_cause(report, squeeze);
    } else if (!by_call) {
        add_misfit_cause(report, squeeze);
    }
}

static void find_saves_for_caller(SpillReport *report)
{
    uint32_t words = 0;
    FOR_EACH (access, report->accesses)
        words += access->is_scalar && access->is_store && !access->value ? access->words : 0;
    if (words && !function_is_entry(report->input))
        add_cause(
            report, (Cause){CAUSE_CALLEE_SAVED, BANK_SGPR, report->place, 0},
            "It is not a kernel, so it saves %u SGPR%s for its caller%s.", words, plural(words),
            figure_is_some(report->resources.scratch_bytes) ? ", and some VGPRs in scratch" : "");
}

void find_causes(SpillReport *report)
{
    const Allocation *allocation = report->allocation;
    if ((report->accesses.count || figure_is_some(report->resources.scratch_bytes)) &&
        allocation->origin == ORIGIN_COMPILE && allocation->setup.build->plan &&
        allocation->setup.build->plan->allocates_fast) {
        add_cause(
            report, (Cause){.kind = CAUSE_UNOPTIMISED},
            "This compile is not optimised. It keeps variables in scratch, and spills every value "
            "that outlives a block or a call, however many registers are free.");
        return;
    }
    explain_squeeze(report, &report->vectors);
    explain_squeeze(report, &report->scalars);
    find_saves_for_caller(report);
}
