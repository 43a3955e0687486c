/* A candidate is judged as text, read afresh, so that the file that is written is what was judged.
 */
#include "reduce/lead.h"

#include "compile/messages.h"
#include "mir/print/print.h"

/* How much each part of a function costs whoever reads the test. */
enum {
    INSTR_SIZE = 64,
    BLOCK_SIZE = 16,
    TABLE_SIZE = 16,
    UNDEFINED_SIZE = 8,
    REGISTER_OPERAND_SIZE = 2,
    DETAIL_SIZE = 1,
};

enum {
    SPARE_STEPS = 200,
    STEPS_PER_INSTR = 10
};

static void measure(Candidate *candidate, const Function *fn)
{
    uint64_t size = candidate->has_table ? TABLE_SIZE : 0;
    FOR_BLOCKS (block, fn) {
        size += BLOCK_SIZE;
        if (block->successors.count == 2)
            size +=
                block->successors.items[0].probability != block->successors.items[1].probability;
        FOR_INSTRS (instr, block) {
            candidate->instrs++;
            size += INSTR_SIZE + (instr->memory_count || instr->prefix ? DETAIL_SIZE : 0) +
                    (instr_is(instr, OP_IMPLICIT_DEF) ? UNDEFINED_SIZE : 0);
            FOR_OPERANDS (op, instr)
                size += op->reg ? REGISTER_OPERAND_SIZE : 0;
        }
    }
    candidate->blocks = fn->blocks.count;
    candidate->size = size;
}

Candidate candidate_of(Draft *draft)
{
    Candidate candidate = {.stress = draft->fn->budget.stress};
    draft_write(draft, &candidate.text);
    candidate.has_table = draft->has_table;
    measure(&candidate, draft->fn);
    draft_free(draft);
    return candidate;
}

Candidate candidate_copy(const Candidate *candidate)
{
    Candidate copy = *candidate;
    copy.text = (Text){0};
    text_add_bytes(&copy.text, candidate->text.items, candidate->text.count);
    return copy;
}

static Build *open_text(const Lead *lead, const Text *text, unsigned stress, unsigned side)
{
    CompileOptions options = {.load = lead->target};
    options.load.budget = (BudgetRequest){.stress = stress, .release = lead->sides[side].release};
    Diag unheard = {0};
    Source source = {lead->file, text_string(text), text->count};
    Ways *ways = ways_of_text(&source, &options, &unheard);
    Build *build = ways ? build_open(ways, 0, &unheard) : NULL;
    ways_free(ways);
    diag_free(&unheard);
    return build;
}

Build *candidate_open(const Lead *lead, const Candidate *candidate, unsigned side)
{
    return open_text(lead, &candidate->text, candidate->stress, side);
}

Words candidate_flags(Arena *arena, const Lead *lead, const Candidate *candidate, unsigned side)
{
    Words flags = {0};
    vec_push_in(arena, flags, arena_format(arena, "-mtriple=%s", lead->target.triple));
    vec_push_in(arena, flags, arena_format(arena, "-mcpu=%s", lead->target.cpu));
    if (lead->target.features && *lead->target.features)
        vec_push_in(arena, flags, arena_format(arena, "-mattr=%s", lead->target.features));
    if (candidate->stress)
        vec_push_in(arena, flags, arena_format(arena, "-stress-regalloc=%u", candidate->stress));
    if (lead->verifies)
        vec_push_in(arena, flags, "-verify-machineinstrs");
    vec_push_in(arena, flags, "-start-before=greedy");
    vec_push_in(arena, flags, stop_after_allocation(lead->sides[side].release));
    words_split(arena, "-o -", &flags);
    FOR_EACH (flag, lead->flags)
        vec_push_in(arena, flags, *flag);
    return flags;
}

static void run_llc(Outcome *outcome, const Lead *lead, const Candidate *candidate, unsigned side)
{
    Arena arena = {0};
    Diag said = {0};
    Source text = {lead->file, text_string(&candidate->text), candidate->text.count};
    Process process = {.words = candidate_flags(&arena, lead, candidate, side), .input = &text};
    vec_insert_in(&arena, process.words, 0, "-x=mir");
    vec_insert_in(&arena, process.words, 0, lead->sides[side].llc);
    if (!processes_run(&process, 1, &(Progress){0}, &said)) {
        text_add(&outcome->complaint,
                 said.list.count ? vec_last(said.list).message : "it was ended");
    } else if (process.status) {
        Shortages shortages = {0};
        find_shortages(&arena, &process.errors, &shortages);
        outcome->is_short = shortages.count;
        Lines complaint = main_complaint(&process);
        text_add_bytes(&outcome->complaint, complaint.start,
                       (size_t)(complaint.end - complaint.start));
    } else {
        outcome->output = open_text(lead, &process.output, candidate->stress, side);
    }
    process_free(&process);
    diag_free(&said);
    arena_free(&arena);
}

static Allocation *allocate_and_check(const Lead *lead, const Outcome *outcome, unsigned side,
                                      StepId most_steps)
{
    Setup wanted = {.before = outcome->output ? outcome->input : NULL,
                    .rule = lead->sides[side].rule,
                    .keep_sgpr_slots = lead->keep_sgpr_slots,
                    .most_steps = most_steps};
    Setup setup = setup_for_build(wanted, outcome->output ? outcome->output : outcome->input);
    Diag unheard = {0};
    Allocation *allocation = allocation_load(&setup, &unheard);
    if (allocation &&
        (!allocation_run(allocation, CHECK_CODE, NULL, &unheard) || unheard.error_count)) {
        allocation_free(allocation);
        allocation = NULL;
    }
    diag_free(&unheard);
    return allocation;
}

Outcome outcome_of(const Lead *lead, const Candidate *candidate, unsigned side, Judge judge)
{
    /* Under a budget that is too tight, recolouring can search for minutes before it gives up. */
    StepId most_steps =
        SPARE_STEPS + 4 * (StepId)((uint64_t)lead->steps * candidate->instrs / lead->first.instrs) +
        STEPS_PER_INSTR * candidate->instrs;
    Outcome outcome = {.input = candidate_open(lead, candidate, side)};
    if (outcome.input && judge == BY_LLC)
        run_llc(&outcome, lead, candidate, side);
    if (judge == BY_LLC ? outcome.output : outcome.input)
        outcome.allocation = allocate_and_check(lead, &outcome, side, most_steps);
    return outcome;
}

void outcome_print(Text *out, const Outcome *outcome)
{
    if (outcome->output) {
        const Source *printed = module_source(outcome->output->module);
        text_add_bytes(out, printed->text, printed->size);
    } else if (outcome->allocation) {
        print_function(out, outcome->allocation->fn);
    }
}

void outcome_free(Outcome *outcome)
{
    allocation_free(outcome->allocation);
    build_free(outcome->output);
    build_free(outcome->input);
    text_free(&outcome->complaint);
}
