/* Says where the code is cut short or cannot be followed, so that silence is no all-clear. */
#include "check/checker.h"
#include "mir/read/module.h"

/* A whole function may end in a block that only falls off, where the IR has `unreachable`. */
static bool is_truncated(const Function *fn)
{
    if (function_input_kind(fn) != INPUT_MIR || function_is_cut(fn) || !function_ends_file(fn))
        return false;
    const Block *block = fn->blocks.count ? vec_last(fn->blocks) : NULL;
    return !block || !block->last ||
           !bundle_has(bundle_first(block->last), OPCODE_BARRIER | OPCODE_RETURN);
}

static void report_truncation(Checker *c)
{
    const Block *block = c->fn->blocks.count ? vec_last(c->fn->blocks) : NULL;
    Finding *finding = finding_add(c, SEVERITY_WARNING, FINDING_INCOMPLETE, NULL,
                                   "the file ends before the function does");
    finding->block = block;
    finding_tell(c, finding,
                 "%s, and no `...` closes the document. If the file was cut short, the rest is "
                 "unchecked, and so is any fault that only the rest would show.",
                 block ? "Its last block neither returns nor branches" : "It has no code");
}

static void report_ways_out(Checker *c)
{
    const Operation *first = NULL;
    uint32_t count = 0;
    FOR_EACH (op, c->code->operations)
        if (!op->instr && !count++)
            first = op;
    if (!first)
        return;
    Finding *finding = finding_add(c, SEVERITY_WARNING, FINDING_INCOMPLETE, NULL,
                                   "control goes on to code that is missing or cannot be followed");
    finding->block = first->block;
    finding_tell(c, finding,
                 "The text is cut short or branches out of sight in %u place%s. What runs there is "
                 "unchecked, and is taken to read every vector register.",
                 count, plural(count));
}

/* Compilers leave no work in dead blocks, so this is the target of a jump that was not followed. */
static void report_unreached(Checker *c)
{
    FOR_EACH (op, c->code->operations) {
        if (block_facts(c->fn, op->block)->reachable || !operation_is_masked(c->code, op))
            continue;
        Finding *finding = finding_add(c, SEVERITY_WARNING, FINDING_INCOMPLETE, NULL,
                                       "no branch that could be followed leads here");
        finding->block = op->block;
        finding_tell(c, finding,
                     "The mask that this code runs under is unknown, and so are its values.");
        return;
    }
}

void check_coverage(Checker *c)
{
    if (is_truncated(c->fn))
        report_truncation(c);
    if (!c->code)
        return;
    uint32_t before = c->findings->list.count;
    report_ways_out(c);
    if (function_input_kind(c->fn) == INPUT_ASSEMBLY && c->findings->list.count == before)
        report_unreached(c);
}
