/* Puts into words what was found in the exec windows, and what hides a restore. */
#include "base/memory.h"
#include "check/checker.h"
#include "exec/writes.h"
#include "mir/read/module.h"

enum {
    MOST_WRITES_SHOWN = 8
};

static const Instr *write_instr(const Checker *c, const Window *window, uint32_t position)
{
    return code_operation(c->code, window->writes.items[position])->instr;
}

/* What ended the prologue before the window's writes were put in it, or NULL if the rule in force
 * would have placed them below the restore. The rule is asked about a copy of the block. */
static const Instr *earlier_prologue_end(Checker *c, const Window *window)
{
    VEC(const Instr *) kept = {0};
    uint32_t skipped = 0;
    FOR_INSTRS (instr, window->block) {
        if (skipped < window->writes.count && instr == write_instr(c, window, skipped))
            skipped++;
        else
            vec_push(kept, instr);
    }
    Block block = *window->block;
    Instr *copies = NEW_ARRAY(Instr, kept.count + 1);
    for (uint32_t i = 0; i < kept.count; i++) {
        copies[i] = *kept.items[i];
        copies[i].block = &block;
        copies[i].prev = i ? &copies[i - 1] : NULL;
        copies[i].next = i + 1 < kept.count ? &copies[i + 1] : NULL;
    }
    block.first = kept.count ? copies : NULL;
    block.last = kept.count ? &copies[kept.count - 1] : NULL;

    const Instr *end = prologue_end(c->request->rule, c->fn, &block, REG_NONE);
    const Instr *found = NULL;
    for (uint32_t i = 0; i < kept.count && !found && kept.items[i] != window->restore; i++)
        if (end == &copies[i])
            found = kept.items[i];
    free(copies);
    vec_free(kept);
    return found;
}

/* Later passes change what a prologue holds, and nothing more is inserted by then. */
static bool rule_applies(const Checker *c)
{
    return c->request->rule && function_input_kind(c->fn) != INPUT_ASSEMBLY &&
           !c->code->has_lowered_spills;
}

static void tell_cause(Checker *c, Finding *finding, const Window *window)
{
    if (!window->restore || window->restore->block != window->block || !rule_applies(c))
        return;
    const Instr *end = earlier_prologue_end(c, window);
    const char *rule = prologue_rule_name(c->request->rule);
    if (end && !checker_knows_steps(c) && instr_is_copy(end))
        finding_tell(c, finding,
                     "A scalar COPY above the restore ends the block's prologue in any LLVM "
                     "before 22, and in later ones unless it is a split copy.");
    else if (end)
        finding_tell(c, finding, "Under rule %s, %s ends the block's prologue above the restore.",
                     rule, end->opcode->name);
    else if (!checker_knows_steps(c))
        finding_tell(c, finding,
                     "Rule %s would have put it below the restore; name the compiler's own rule "
                     "with --prologue to see what ended the prologue.",
                     rule);
    finding_add_part(c, finding, PART_PROLOGUE_END, end, "the end of the prologue");
}

static void tell_mask(Checker *c, Finding *finding, const Window *window, const char *noun,
                      const char *target)
{
    const char *narrowed = window->narrow
                               ? arena_format(&c->arena, "bb.%u", window->narrow->block->label)
                               : "the region before";
    if (window->exec_zero)
        finding_tell(c, finding,
                     "%s to %s does nothing: control leaves %s only once every lane is off, and "
                     "they stay off until the restore.",
                     noun, target, narrowed);
    else if (window->restore)
        finding_tell(c, finding,
                     "%s to %s misses the lanes that %s turned off, which stay off until the "
                     "restore.",
                     noun, target, narrowed);
    else
        finding_tell(c, finding, "%s to %s misses the lanes that were just turned off.", noun,
                     target);
}

static void tell_outcome(Checker *c, Finding *finding, const Window *window)
{
    const Operation *read =
        window->read == NO_OPERATION ? NULL : code_operation(c->code, window->read);
    if (window->verdict == WINDOW_UNNEEDED)
        finding_tell(c, finding, "None of them reads the result.");
    else if (window->verdict == WINDOW_IN_PLACE)
        finding_tell(c, finding, "By luck they hold that value already, or have no value to keep.");
    else if (window->verdict == WINDOW_SURVIVED)
        finding_tell(c, finding, "Lane runs passed it with lanes off, and saw no wrong value.");
    else if (read && read->instr)
        finding_tell(c, finding, "Those lanes later read it in bb.%u.", read->block->label);
    else
        finding_tell(c, finding, "The code after the excerpt may read it in those lanes.");
    finding_tell_lanes(c, finding, window->lanes);
}

static Finding *add_window_finding(Checker *c, const Window *window, const Operation *write)
{
    const char *noun = operation_noun(write);
    const char *where = window->restore ? "above the exec restore" : "below the narrowing of exec";
    if (window->verdict != WINDOW_SUSPECT && window->verdict != WINDOW_HARMFUL)
        return finding_add(c, SEVERITY_WARNING, FINDING_MISPLACED, write->instr,
                           "%s %s is misplaced, but harmless here", noun, where);
    if (window->exec_zero)
        return finding_add(c, SEVERITY_ERROR, FINDING_EXEC_ZERO, write->instr,
                           "%s %s runs with exec = 0", noun, where);
    return finding_add(c, SEVERITY_ERROR, FINDING_LOST_LANES, write->instr,
                       "%s %s misses lanes that need it", noun, where);
}

static void report_window(Checker *c, const Window *window)
{
    const Operation *write = code_operation(c->code, window->write);
    Finding *finding = add_window_finding(c, window, write);
    tell_mask(c, finding, window, operation_noun(write),
              span_name(c->code, write, operation_writes(c->code, write)).text);
    tell_outcome(c, finding, window);

    finding_add_part(c, finding, PART_WRITE, write->instr, operation_noun(write));
    for (uint32_t i = 0; i < MIN(window->writes.count, MOST_WRITES_SHOWN); i++)
        if (window->writes.items[i] != window->write)
            finding_add_part(c, finding, PART_WRITE, write_instr(c, window, i),
                             "under the same mask");
    finding_add_part(c, finding, PART_MASK, window->narrow, "the lanes go off");
    tell_cause(c, finding, window);
    finding_add_part(c, finding, PART_RESTORE, window->restore, "the restore");
    if (window->read != NO_OPERATION && finding->severity == SEVERITY_ERROR)
        finding_add_part(c, finding, PART_READ, code_operation(c->code, window->read)->instr,
                         "the read");
}

static void report_hidden_restore(Checker *c, const Block *block, Prologue *prologue)
{
    prologue_explain(c->request->rule, c->fn, block, REG_NONE, prologue);
    const Instr *restore = prologue->hidden_restore;
    if (!restore || !prologue->end || prologue->end == restore || prologue->may_be_split_copy ||
        restore != exec_block_restore(c->exec, block) || opcode_starts(restore, "SI_ELSE") ||
        exec_at_top(c->exec, block).zero == EXEC_ZERO_NEVER)
        return;
    Finding *finding =
        finding_add(c, SEVERITY_WARNING, FINDING_HIDDEN_RESTORE, prologue->end,
                    "%s ends the prologue and hides the exec restore", prologue->end->opcode->name);
    finding_tell(c, finding,
                 "Under rule %s, vector code put at the top of this block would run before the "
                 "lanes are back on. None was put there this time.",
                 prologue_rule_name(c->request->rule));
    finding_add_part(c, finding, PART_PROLOGUE_END, prologue->end, "the end of the prologue");
    finding_add_part(c, finding, PART_RESTORE, restore, "the restore");
}

void windows_report(Checker *c)
{
    bool *reported = ARENA_ARRAY(&c->arena, bool, c->fn->blocks.count);
    FOR_EACH (window, c->windows) {
        report_window(c, window);
        reported[window->block->index] |= window->restore != NULL;
    }
    if (!rule_applies(c))
        return;
    Prologue prologue = {0};
    FOR_BLOCKS (block, c->fn)
        if (!reported[block->index] && exec_block_restore(c->exec, block))
            report_hidden_restore(c, block, &prologue);
    prologue_free(&prologue);
}
