/* The fast allocator of -O0. For each block it lists the code, works up from the last instruction,
 * printing each before (`>>`) and after (`<<`), and lists the result. Only that has the text of the
 * stores and reloads. */
#include "base/memory.h"
#include "log/printout.h"
#include "mir/align.h"

typedef struct {
    Importer *im;
    Block *block;
    Instr *current; /* NULL before the first */
    Lines current_line;
    Printout result;
    Map last_access; /* by register and direction: a position in `result`, from 1 */
    Numbers earlier; /* by such a position: the like access before it */
    bool at_top;     /* all instructions are done */
    Remarks top_reloads;
    Registers lent;

    bool is_hinted;
    uint32_t best_cost, weighed;
    const char *spill_reason;
} Walk;

static uint64_t access_key(Reg phys, bool is_store)
{
    return map_pair(phys, is_store);
}

static void index_accesses(Walk *walk)
{
    FOR_EACH (item, walk->result.instrs) {
        Lines at = item->text;
        bool is_store = lines_find(at, "_SAVE ") != NULL;
        const char *name = lines_find(at, "$");
        uint32_t *last = NULL;
        if (name && lines_find(at, "SI_SPILL_") && lines_find(at, "%stack.")) {
            at.start = name;
            last = map_at(&walk->last_access, access_key(scan_phys(&at), is_store));
        }
        vec_push(walk->earlier, last ? *last : 0);
        if (last)
            *last = walk->earlier.count;
    }
}

/* The allocator works upwards, so this is the lowest such access that has not been inserted. */
static Instr *insert_access(Walk *walk, Reg phys, bool is_store)
{
    uint32_t *last = map_at(&walk->last_access, access_key(phys, is_store));
    if (!*last || !walk->current)
        return NULL;
    Instr *instr = read_logged_instr(walk->im, walk->result.instrs.items[*last - 1].text);
    *last = walk->earlier.items[*last - 1];
    if (!instr || instr_spill_slot(instr) == NO_FRAME_OBJECT)
        return NULL;
    code_add(walk->im, instr, walk->block, bundle_next(walk->current));
    number_instr(walk->im, instr, NUMBER_EARLY);
    return instr;
}

static void begin(Walk *walk, StepKind kind, const Vreg *vreg, Reg phys)
{
    step_begin(walk->im, DOING_NOTHING, kind, 0, vreg, phys);
    if (walk->current)
        walk->im->step_start = walk->current_line;
}

static void say_here(Walk *walk, RemarkKind kind, const Vreg *vreg, Reg phys)
{
    record_remark(&walk->im->recorder,
                  (Remark){.kind = kind,
                           .figures = {vreg->reg, phys, walk->block->label},
                           .name = walk->current ? walk->current->opcode->name : NULL});
}

static void keep_in_slot(Walk *walk, Vreg *vreg, int32_t slot)
{
    Function *fn = walk->im->fn;
    EDIT(fn, vreg->frame, slot);
    EDIT(fn, fn->frame.items[slot]->owner, vreg->reg);
    record_note(&walk->im->recorder, (Note){.kind = NOTE_SLOT, .slot = slot});
}

/* ---- Lines ---- */

static bool meet_instr(Walk *walk, Lines at)
{
    if (is_debug_instr(at))
        return true;
    Instr *above = walk->current ? walk->current->prev : walk->block->last;
    if (!above) {
        lose_track(walk->im);
        return true;
    }
    walk->current = bundle_first(above);
    walk->current_line = walk->im->line;
    return true;
}

static bool meet_result(Walk *walk, Lines at)
{
    const Instr *theirs = read_logged_instr(walk->im, at);
    if (theirs && walk->current && instrs_have_one_shape(walk->current, theirs))
        code_update(walk->im, walk->current, theirs);
    else if (theirs)
        lose_track(walk->im);
    return theirs != NULL;
}

static bool meet_search(Walk *walk, Lines at)
{
    walk->im->selection.vreg = scan_vreg(walk->im, &at);
    walk->is_hinted = false;
    walk->weighed = 0;
    return walk->im->selection.vreg != NULL;
}

static bool meet_hint(Walk *walk, Lines at)
{
    walk->is_hinted = !lines_find(at, "occupied");
    return true;
}

static bool meet_cost(Walk *walk, Lines at)
{
    uint32_t cost = 0;
    if (scan_past(&at, " Cost:") && scan_number(&at, &cost))
        walk->best_cost = walk->weighed++ ? MIN(walk->best_cost, cost) : cost;
    return true;
}

static bool meet_loan(Walk *walk, Lines at)
{
    Importer *im = walk->im;
    Vreg *vreg = scan_vreg(im, &at);
    Reg phys = scan(&at, "to") ? scan_phys(&at) : REG_NONE;
    if (!vreg || !class_fits(vreg->rc, phys))
        return false;
    begin(walk, STEP_ASSIGN, vreg, phys);
    vreg_assign(im, vreg, phys);
    vec_push(walk->lent, vreg);
    if (im->recorder.round == ROUND_WWM)
        keep_for_whole_wave(im, vreg, phys);
    say_here(walk, REMARK_LOG_FAST_TAKES, vreg, phys);
    if (walk->is_hinted || !walk->weighed)
        record_plain(&im->recorder,
                     walk->is_hinted ? REMARK_LOG_FAST_HINT : REMARK_LOG_FAST_NO_REASON);
    else
        record_remark(&im->recorder, REMARK(REMARK_LOG_FAST_COST, walk->best_cost, walk->weighed));
    walk->is_hinted = false;
    walk->weighed = 0;
    return true;
}

/* A value that never leaves its register keeps that in the map, for all of its interval. */
static void end_loan(Importer *im, Vreg *vreg, bool is_whole)
{
    if (vreg->fate == FATE_ASSIGNED)
        vreg_set_fate(im, vreg, is_whole ? FATE_REWRITTEN : FATE_WAITING);
}

static bool meet_freeing(Walk *walk, Lines at)
{
    Vreg *vreg = scan_past(&at, ":") ? scan_vreg(walk->im, &at) : NULL;
    if (vreg)
        end_loan(walk->im, vreg, vreg->frame == NO_FRAME_OBJECT);
    return true;
}

static bool meet_spill_reason(Walk *walk, Lines at)
{
    walk->spill_reason =
        lines_find(at, "LO: 1") ? "other blocks may need it" : "it is reloaded further down";
    return true;
}

static bool meet_fast_spill(Walk *walk, Lines at)
{
    Importer *im = walk->im;
    Vreg *vreg = scan_vreg(im, &at);
    Reg phys = scan(&at, "in") ? scan_phys(&at) : REG_NONE;
    uint32_t number = 0;
    if (!vreg || !phys || !scan_past(&at, "#") || !scan_number(&at, &number))
        return false;
    begin(walk, STEP_SPILL, vreg, phys);
    keep_in_slot(walk, vreg, fragments_frame_object(im->fragments, number));
    insert_access(walk, phys, true);
    record_remark(&im->recorder,
                  (Remark){.kind = REMARK_LOG_FAST_SPILL,
                           .figures = {vreg->reg, phys, im->fn->frame.items[vreg->frame]->label},
                           .name = walk->spill_reason});
    walk->spill_reason = NULL;
    return true;
}

static bool meet_reload(Walk *walk, Lines at)
{
    Importer *im = walk->im;
    Vreg *vreg = scan_vreg(im, &at);
    Reg phys = scan(&at, "into") ? scan_phys(&at) : REG_NONE;
    if (!vreg || !phys)
        return false;
    if (walk->at_top) {
        vec_push(walk->top_reloads, REMARK(REMARK_PLACE, vreg->reg, phys));
        return true;
    }
    begin(walk, STEP_RELOAD, vreg, phys);
    const Instr *reload = insert_access(walk, phys, false);
    if (reload)
        keep_in_slot(walk, vreg, instr_spill_slot(reload));
    end_loan(im, vreg, false);
    say_here(walk, REMARK_LOG_FAST_RELOAD, vreg, phys);
    return true;
}

static bool meet_top(Walk *walk, Lines at)
{
    (void)at;
    step_end(walk->im);
    return walk->at_top = true;
}

static bool meet_line(Walk *walk, Lines line)
{
    static const struct {
        const char *words;
        bool (*meet)(Walk *walk, Lines at);
    } shapes[] = {{">>", meet_instr},
                  {"<<", meet_result},
                  {"Search register for", meet_search},
                  {"Preferred Register", meet_hint},
                  {"Register:", meet_cost},
                  {"Assigning ", meet_loan},
                  {"Freeing ", meet_freeing},
                  {"Spill Reason:", meet_spill_reason},
                  {"Spilling ", meet_fast_spill},
                  {"Reloading ", meet_reload},
                  {"Begin Regs:", meet_top}};
    static const char *const asides[] = {"Regs:",
                                         "In def of",
                                         "AllocationOrder(",
                                         "Mark identity copy",
                                         "Loading live registers",
                                         "Cost:",
                                         "Cannot spill",
                                         "Need to assign livethroughs",
                                         "mark extra used",
                                         "Remat: ",
                                         "Inserting debug info",
                                         "Rewriting DBG_VALUE",
                                         "Cloning debug info",
                                         "Register did not",
                                         "Need new assignment",
                                         "Allocating %",
                                         NULL};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (scan(&line, shapes[i].words))
            return shapes[i].meet(walk, line);
    return line_starts_one_of(line, asides) || meet_error(walk->im, line);
}

/* ---- Blocks ---- */

static void finish_block(Walk *walk, Lines lines)
{
    Importer *im = walk->im;
    Changes changes = {0};
    printout_take(im, &walk->result, false, &changes);
    FOR_EACH (vreg, walk->lent)
        end_loan(im, *vreg, false);
    Remark remark = REMARK(walk->top_reloads.count ? REMARK_LOG_FAST_TOP : REMARK_LOG_FAST_BLOCK,
                           walk->block->label);
    FOR_EACH (reload, walk->top_reloads)
        vec_push_in(&im->fn->arena, remark.items, *reload);
    if (!changes.inserted && !changes.removed && !changes.altered)
        return;
    record_remark(&im->recorder, remark);
    if (changes.removed)
        record_remark(&im->recorder, REMARK(REMARK_COPIES_DELETED, changes.removed));
    step_of_pass(im, PASS_FINISH_BLOCK, lines);
}

/* From the line that starts with `words` on; empty if there is none. */
static Lines from_line(Lines lines, const char *words)
{
    Lines rest = lines;
    for (Lines line; lines_take(&rest, &line) && !line_starts(line, words);)
        lines = rest;
    return lines;
}

/* A listing that the log's end may have cut short is whole if it still has the last instruction. */
static bool has_whole_result(const Walk *walk, bool is_last)
{
    const Printout *result = &walk->result;
    if (result->blocks.count != 1 || result->blocks.items[0].block != walk->block)
        return false;
    const Instr *last = walk->block->last;
    return !is_last || !last || instr_is_copy(last) ||
           (result->instrs.count && lines_find(vec_last(result->instrs).text, last->opcode->name));
}

static void follow_block(Importer *im, Block *block, Lines part)
{
    Walk walk = {.im = im, .block = block};
    Lines top = from_line(part, "Begin Regs:");
    Lines result = from_line(top, "bb.");
    printout_read(im, &walk.result, result, (Lister){0});
    index_accesses(&walk);
    im->rest = from_line(part, ">>");
    im->rest = im->rest.start < top.start ? im->rest : top;
    im->rest.end = result.start;
    while (lines_take(&im->rest, &im->line) && !meet_crash(im))
        if (!lines_are_empty(im->line) && !meet_line(&walk, line_trimmed(im->line)))
            meet_unknown_line(im);
    im->line = im->rest;
    step_end(im);
    if (has_whole_result(&walk, part.end == source_lines(log_source(im->request->log)).end))
        finish_block(&walk, top);
    else
        im->recorder.trace->ends_in_edit = true;
    for (im->rest = result; lines_take(&im->rest, &im->line) && !meet_crash(im);)
        ;
    printout_free(&walk.result);
    map_free(&walk.last_access);
    vec_free(walk.earlier);
    vec_free(walk.top_reloads);
    vec_free(walk.lent);
}

/* From here on the physical registers' own ranges show where the values are. */
static void end_round(Importer *im)
{
    Function *fn = im->fn;
    FOR_EACH (entry, fn->vregs) {
        Vreg *vreg = *entry;
        if (vreg->mentions || !vreg->interval || range_is_empty(&vreg->interval->main))
            continue;
        if (vreg->frame != NO_FRAME_OBJECT)
            vreg_set_fate(im, vreg, FATE_SPILLED);
        else if (vreg->phys)
            vreg_set_fate(im, vreg, FATE_REWRITTEN);
        EDIT(fn, vreg->interval, ARENA_NEW(&fn->arena, Interval));
    }
    compute_fixed_ranges(im);
}

void follow_fast_run(Importer *im)
{
    const Run *run = im->run;
    Trace *trace = im->recorder.trace;
    Printout inputs = {0};
    Changes changes = {0};
    printout_read(im, &inputs, run->decisions, lister_for(run, run->decisions));
    /* The log may stop within the last of these. */
    if (inputs.blocks.count && lines_are_empty(from_line(vec_last(inputs.blocks).lines, ">>")) &&
        lines_are_empty(from_line(vec_last(inputs.blocks).lines, "Begin Regs:")))
        inputs.blocks.count--;
    printout_take(im, &inputs, false, &changes);
    step_of_changes(im, &changes, run->decisions);
    im->recorder.round = run->round;
    im->line = im->step_start = run->opening;
    step_begin(im, DOING_NOTHING, STEP_ROUND, 0, NULL, REG_NONE);
    record_plain(&im->recorder, run_has_work(run) ? REMARK_LOG_FAST_ROUND : REMARK_ROUND_EMPTY);
    im->line = inputs.blocks.count ? inputs.blocks.items[0].lines : run->decisions;
    step_end(im);
    FOR_EACH (listed, inputs.blocks)
        if (listed->block && !trace->crash && !trace->ends_in_edit)
            follow_block(im, listed->block, listed->lines);
    if (inputs.blocks.count < im->fn->blocks.count && run_has_work(run))
        trace->ends_in_edit = true;
    if (!trace->ends_in_edit)
        end_round(im);
    printout_free(&inputs);
}
