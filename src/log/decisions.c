/* What each line of a greedy round means. A line is known by its first words, after any blanks. */
#include "base/memory.h"
#include "log/importer.h"

#include <ctype.h>

typedef struct {
    const char *words;
    bool (*meet)(Importer *im, Lines at);
} Shape;

/* One that -print-after or the verifier has put among the decisions. */
static bool meet_dump(Importer *im, Lines at)
{
    for (Lines rest = im->rest; lines_take(&rest, &at) && !line_tells_of_crash(at); im->rest = rest)
        if (line_starts(at, "# End machine code"))
            break;
    return true;
}

static const Shape shapes[] = {
    {"selectOrSplit ", meet_selection},
    {"Try to recolor: ", meet_nested_selection},
    {"Enqueuing ", meet_enqueuing},
    {"queuing new interval:", meet_new_interval},
    {"not queueing unused", meet_unused},
    {"Dropping unused", meet_unused},
    {"assigning ", meet_assignment},
    {"unassigning ", meet_unassignment},
    {"evicting ", meet_eviction},
    {"wait for second round", meet_requeue},
    {"Try last chance recoloring for", meet_last_chance},
    {"Try to assign:", meet_try},
    {"Fail to assign:", meet_failed_try},
    {"Trying to reconcile hints", meet_hint_search},

    {"hints:", meet_hints},
    {"missed hint", meet_missed_hint},
    {"RS_", meet_stage},
    {"Cost of isolating all blocks =", meet_isolation_cost},
    {"Best local split range:", meet_best_window},
    {"Old Cost:", meet_old_cost},
    {"New Cost:", meet_new_cost},

    {"Split for ", meet_region},
    {"Split around ", meet_instruction_split},
    {"enterIntvBefore", meet_enter_before},
    {"enterIntvAfter", meet_enter_after},
    {"enterIntvAtEnd", meet_enter_at_end},
    {"leaveIntvBefore", meet_leave_before},
    {"leaveIntvAfter", meet_leave_after},
    {"leaveIntvAtTop", meet_leave_at_top},
    {"Multi-mapped complement", meet_hoisted_copy},
    {"Removing ", meet_removed_copy},
    {"blit ", meet_pieces},
    {"rewr ", meet_renaming},

    {"Inline spilling ", meet_spill},
    {"From original", meet_original},
    {"also spill snippet", meet_snippet},
    {"Merged spilled regs:", meet_slot},
    {"spillAroundUses", meet_member},
    {"remat:", meet_code_before_use},
    {"reload:", meet_code_before_use},
    {"rewrite:", meet_user},
    {"adding <undef> flags:", meet_user},
    {"spill:", meet_store},
    {"hoisted:", meet_early_store},
    {"folded:", meet_folded},
    {"Coalescing stack access:", meet_own_access},

    {"Split ", meet_components},
    {"Inflated ", meet_inflation},
    {"Shrunk:", meet_shrunk},
    {"Deleting dead def", meet_dead_def},
    {"For Slot", meet_tidying},
    {"Finally inserted spills in BB:", meet_hoisted_stores},

    {"# Machine code for", meet_dump},
};

/* These lines change nothing, or tell what later ones tell again. */
static const char *const asides[] = {"should evict:",
                                     "can reassign:",
                                     "Not enqueueing",
                                     "AllocationOrder(",
                                     "Analyze counted",
                                     "selectIntv",
                                     "useIntv",
                                     "overlapIntv",
                                     "splitAroundRegion",
                                     "Direct complement",
                                     "Single complement",
                                     "Def in ",
                                     "move kill to",
                                     "cannot find simple kill",
                                     "Main interval covers",
                                     "tryLocalSplit:",
                                     "Tagging non-progress",
                                     "skip:",
                                     "skipping remat",
                                     "cannot remat",
                                     "All defs dead:",
                                     "Remat created",
                                     "Found new snippet copy:",
                                     "merged orig valno",
                                     "Checking redundant spills",
                                     "Merged to stack int:",
                                     "Redundant spill",
                                     "Eliminating ",
                                     "Can't delete:",
                                     "Won't delete",
                                     "Converted physregs to:",
                                     "Shrink:",
                                     "live-in at",
                                     "Dead PHI at",
                                     "All uses were copies",
                                     "Compact region bundles",
                                     "Equal spills in BB:",
                                     "Orders size is",
                                     "BB",
                                     "spills in BB:",
                                     "Finally removed spills",
                                     "can't spill in root block",
                                     "Early abort:",
                                     "Some interferences",
                                     "Recoloring of",
                                     "Abort because",
                                     "Checking profitability",
                                     "=> ",
                                     "Computing live-in",
                                     "Created ",
                                     "Warning: Instr claims",
                                     "**********",
                                     "# End machine code",
                                     "# *** IR Dump",
                                     NULL};

static bool meet_line_with_figure(Importer *im, Lines line)
{
    Lines at = line;
    uint32_t number = 0;
    if (scan_slot(&at, &number))
        return im->doing == DOING_SPILL && meet_user(im, line);
    return lines_find(line, " registers to spill") || lines_find(line, " regmasks in block");
}

static bool meet_line(Importer *im, Lines line)
{
    for (const Shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++)
        if (*shape->words == *line.start && scan(&line, shape->words))
            return shape->meet(im, line);
    if (*line.start == '$')
        return meet_candidate(im, line);
    if (line_starts(line, "%bb."))
        return meet_row(im, line);
    if (isdigit((unsigned char)*line.start))
        return meet_line_with_figure(im, line);
    return line_starts_one_of(line, asides) || lines_find(line, ") is recolorable.") ||
           meet_error(im, line);
}

/* An assertion's message may run on from a line that the allocator had begun. */
static const char *crash_message(Function *fn, Lines line)
{
    const char *assertion = lines_find(line, ": Assertion ");
    line.start = assertion ? assertion + strlen(": ") : line.start;
    char *message = arena_string(&fn->arena, line.start, (size_t)lines_length(line));
    /* The C library opens its quotation with this, and closes it with the other. */
    for (char *quote = message; (quote = strchr(quote, '`'));)
        *quote = '\'';
    return message;
}

bool meet_crash(Importer *im)
{
    Trace *trace = im->recorder.trace;
    if (trace->crash || !line_tells_of_crash(im->line))
        return trace->crash != NULL;
    trace->crash = crash_message(im->fn, im->line);
    im->result->crash_line = im->line.line;
    return true;
}

void follow_decisions(Importer *im)
{
    while (lines_take(&im->rest, &im->line) && !meet_crash(im)) {
        Lines line = line_trimmed(im->line);
        if (!lines_are_empty(line) && !meet_line(im, line))
            meet_unknown_line(im);
    }
}

/* Only the pass for whole-wave values assigns registers here. */
void follow_aftermath(Importer *im)
{
    while (lines_take(&im->rest, &im->line) && !meet_crash(im)) {
        Lines at = im->line;
        bool assigns = scan(&at, "assigning ");
        if (!assigns && !scan(&at, "unassigning ")) {
            if (!line_starts(at, "AllocationOrder("))
                step_end(im);
            continue;
        }
        if (im->doing != DOING_WWM) {
            im->step_start = im->line;
            step_begin(im, DOING_WWM, STEP_PASS, PASS_PREALLOCATE_WWM, NULL, REG_NONE);
        }
        if (!(assigns ? meet_assignment : meet_unassignment)(im, at))
            meet_unknown_line(im);
    }
}
