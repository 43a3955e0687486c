/* Says where the code is cut short or cannot be followed, so that silence is no all-clear. */
#include "base/memory.h"
#include "check/checker.h"
#include "mir/read/module.h"

#define REST_UNCHECKED                                                                             \
    "If it was cut short, the rest is unchecked, and so is any fault that only the rest would "    \
    "show."

/* The last `opener` in `text`, unless a `closer` follows it. */
static const char *left_open(const char *text, const char *opener, const char *closer)
{
    const char *last = NULL;
    for (const char *at = text; (at = strstr(at, opener)); at++)
        last = at;
    return last && !strstr(last, closer) ? last : NULL;
}

/* A whole function may end in a block that only falls off, where the IR has `unreachable`. */
static const char *cut_in_mir(const Function *fn, const char *rest)
{
    if (strstr(rest, "\n...") || strstr(rest, "\n---"))
        return NULL;
    const Block *block = fn->blocks.count ? vec_last(fn->blocks) : NULL;
    if (!block)
        return "The function has no code";
    bool ends =
        block->last && bundle_has(bundle_first(block->last), OPCODE_BARRIER | OPCODE_RETURN);
    return ends ? NULL : "Its last block neither returns nor branches, and no `...` closes it";
}

/* Why the file seems to end early, within this function or after it; or NULL. */
static const char *sign_of_cut(const Function *fn)
{
    static const char *const marks[][3] = {
        {"# Machine code for function ", "# End machine code for function ",
         "Its last dump lacks the line `# End machine code`"},
        {"-- Begin function", "-- End function", "Its last function lacks `-- End function`"},
        {".amdhsa_kernel ", ".end_amdhsa_kernel", "Its last kernel descriptor is not closed"},
        {".amdgpu_metadata", ".end_amdgpu_metadata", "Its metadata is not closed"},
        {"Dump of assembler code", "End of assembler dump", "It lacks `End of assembler dump`"},
    };
    const char *rest = function_text_if_last(fn);
    if (!rest || function_input_kind(fn) == INPUT_IR)
        return NULL;
    if (function_input_kind(fn) == INPUT_MIR)
        return cut_in_mir(fn, rest);
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (left_open(fn->where.source->text, marks[i][0], marks[i][1]))
            return marks[i][2];
    return NULL;
}

static Finding *add_at_end(Checker *c, const char *summary)
{
    Finding *finding = finding_add(c, SEVERITY_WARNING, FINDING_INCOMPLETE, NULL, "%s", summary);
    finding->block = c->fn->blocks.count ? vec_last(c->fn->blocks) : NULL;
    return finding;
}

static void report_early_end(Checker *c)
{
    const char *sign = sign_of_cut(c->fn);
    if (sign)
        finding_tell(c, add_at_end(c, "the file ends too early"), "%s. " REST_UNCHECKED, sign);
    else if (c->request->ends_dump && function_has_virtual_registers(c->fn))
        finding_tell(c, add_at_end(c, "the dump ends before the function is allocated"),
                     "Its last snapshot still has virtual registers, so the final code is "
                     "unchecked. Add -print-before=greedy -print-after=virtregrewriter.");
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
    uint32_t before = c->findings->list.count;
    if (c->code)
        report_ways_out(c);
    if (c->findings->list.count == before)
        report_early_end(c);
    if (c->code && function_input_kind(c->fn) == INPUT_ASSEMBLY &&
        c->findings->list.count == before)
        report_unreached(c);
}
