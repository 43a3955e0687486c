/* Several passes between the rounds print nothing. What they did shows in the next listing. */
#include "log/printout.h"

#include "base/memory.h"
#include "mir/align.h"

/* How far ahead an instruction is looked for under another opcode. */
enum {
    RENAMING_REACH = 8
};

static void add_result(Printout *printout, Lines line)
{
    ListedBlock *block = &vec_last(printout->blocks);
    if (scan(&line, ">") && !is_debug_instr(line) && block->first + block->results < block->end)
        printout->instrs.items[block->first + block->results++].result = line;
}

/* What follows the last instruction belongs to whatever ran next. */
static bool is_over(const Importer *im, const Printout *printout)
{
    const ListedBlock *last = &vec_last(printout->blocks);
    return printout->blocks.count >= im->fn->blocks.count &&
           last->first + last->results == last->end;
}

static void add_line(Importer *im, Printout *printout, Lister *lister)
{
    static const char *const asides[] = {
        "Identity copy:", "deleted.", "replace by:", "Need live out undef", "#", NULL};
    ListedKind kind = lister_read(lister, im->line);
    uint32_t count = printout->instrs.count;
    if (kind == LISTED_HEADING) {
        if (printout->blocks.count)
            vec_last(printout->blocks).lines.end = im->line.start;
        vec_push(printout->blocks,
                 (ListedBlock){.block = fragments_block(im->fragments, lister->label),
                               .number = lister->number,
                               .lines = {im->line.start, printout->lines.end, im->line.line},
                               .first = count,
                               .end = count});
    } else if (kind == LISTED_LIVE_INS) {
        vec_last(printout->blocks).live_ins = lister->text;
    } else if (kind == LISTED_INSTR) {
        vec_push(printout->instrs, (ListedInstr){.text = lister->text,
                                                 .number = lister->number,
                                                 .bundled = lister->bundled});
        vec_last(printout->blocks).end++;
    } else if (!printout->blocks.count || !lister->has_numbers) {
        return;
    } else if (line_starts(im->line, ">")) {
        add_result(printout, im->line);
    } else if (kind == LISTED_FOREIGN && !line_starts_one_of(line_trimmed(im->line), asides) &&
               !is_over(im, printout)) {
        meet_unknown_line(im);
    }
}

bool printout_read(Importer *im, Printout *printout, Lines part, Lister lister)
{
    printout->blocks.count = printout->instrs.count = 0;
    printout->lines = part;
    Lines held = im->line;
    while (lines_take(&part, &im->line))
        add_line(im, printout, &lister);
    im->line = held;
    bool whole = printout->blocks.count == im->fn->blocks.count;
    for (uint32_t i = 0; whole && i < printout->blocks.count; i++)
        whole = printout->blocks.items[i].block == im->fn->blocks.items[i];
    return printout->is_whole = whole;
}

void printout_free(Printout *printout)
{
    vec_free(printout->blocks);
    vec_free(printout->instrs);
}

static void take_live_ins(Function *fn, Block *block, Lines at)
{
    VEC(LiveIn) listed = {0};
    scan(&at, "liveins:");
    for (Reg phys; (phys = scan_phys(&at)); scan(&at, ",")) {
        char *end = (char *)at.start;
        LaneMask lanes = scan(&at, ":") ? strtoull(at.start, &end, 16) : LANES_ALL;
        at.start = MIN(MAX(end, at.start), at.end);
        vec_push(listed, (LiveIn){phys, lanes});
    }
    if (listed.count || block->live_ins.count)
        EDIT_ITEMS(fn, block->live_ins, listed.items, listed.count);
    vec_free(listed);
}

static RegisterMatch judge(const void *fn, const Operand *ours, const Operand *theirs)
{
    const Vreg *vreg = reg_is_virtual(ours->reg) ? function_vreg(fn, ours->reg) : NULL;
    if (ours->reg == theirs->reg ||
        (vreg && vreg->phys && phys_part(vreg->phys, ours->subreg) == theirs->reg))
        return REGISTERS_AGREE;
    return vreg ? REGISTERS_MAY_AGREE : REGISTERS_CLASH;
}

typedef struct {
    Importer *im;
    Changes *changes;
    const Instr **partners;
    Instr *next; /* of ours, the first that has not been dealt with */
} Merge;

/* A whole-wave copy becomes a plain one, and an MFMA changes its form. */
static bool is_renamed(const Instr *ours, const Instr *theirs)
{
    return ours->operand_count > 1 && theirs->operand_count > 1 &&
           reg_is_virtual(ours->operands[0].reg) &&
           ours->operands[0].reg == theirs->operands[0].reg &&
           ours->operands[1].reg == theirs->operands[1].reg;
}

static Instr *find_partner(const Merge *merge, const Instr *theirs)
{
    Instr *ours = merge->next;
    if (theirs->block) {
        while (merge->partners[ours->id] != theirs)
            ours = ours->next;
        return ours;
    }
    for (int i = 0; i < RENAMING_REACH && ours && !merge->partners[ours->id]; i++) {
        if (is_renamed(ours, theirs))
            return ours;
        ours = ours->next;
    }
    return NULL;
}

static void drop_until(Merge *merge, const Instr *end)
{
    while (merge->next != end) {
        Instr *gone = merge->next;
        merge->next = gone->next;
        code_drop(merge->im, gone);
        merge->changes->removed++;
    }
}

static Instr *merge_instr(Merge *merge, Block *block, Instr *theirs)
{
    Instr *ours = find_partner(merge, theirs);
    if (ours) {
        drop_until(merge, ours);
        merge->next = ours->next;
        merge->changes->altered += code_update(merge->im, ours, theirs);
        return ours;
    }
    theirs->next = NULL;
    code_add(merge->im, theirs, block, merge->next);
    merge->changes->inserted++;
    merge->changes->roles |= 1U << theirs->role;
    return theirs;
}

static void set_bundling(Function *fn, Instr *instr, bool with_previous, bool with_next)
{
    unsigned flags = instr->flags & ~(unsigned)(INSTR_BUNDLED_WITH_PREV | INSTR_BUNDLED_WITH_NEXT);
    flags |= with_previous && instr->prev ? INSTR_BUNDLED_WITH_PREV : 0;
    flags |= with_next ? INSTR_BUNDLED_WITH_NEXT : 0;
    if (flags != instr->flags)
        EDIT(fn, instr->flags, (uint8_t)flags);
}

static void take_bundles(Function *fn, const ListedInstr *first, const ListedInstr *end)
{
    bool with_next = false;
    for (const ListedInstr *item = end; item-- > first;) {
        if (!item->instr)
            continue;
        set_bundling(fn, item->instr, item->bundled, with_next);
        with_next = item->bundled;
    }
}

/* The listed instructions are strung together as a block of their own. Those that have a partner
 * are marked by that block. */
static void pair_up(Importer *im, Block *block, ListedInstr *first, const ListedInstr *end)
{
    Block other = {0};
    Instr **link = &other.first;
    Lines held = im->line;
    for (ListedInstr *item = first; item < end; item++) {
        im->line = item->text;
        item->instr = *link = read_logged_instr(im, item->text);
        if (item->instr) {
            link = &item->instr->next;
        } else {
            meet_unknown_line(im);
            im->recorder.trace->has_gaps = true;
        }
    }
    im->line = held;
    while (im->partners.count < im->fn->instr_count)
        vec_push(im->partners, NULL);
    FOR_INSTRS (instr, block)
        im->partners.items[instr->id] = NULL;
    align_block(block, &other, judge, im->fn, im->partners.items);
    FOR_INSTRS (instr, block)
        if (im->partners.items[instr->id])
            ((Instr *)im->partners.items[instr->id])->block = block;
}

static void take_block(Importer *im, Printout *printout, const ListedBlock *listed,
                       Changes *changes)
{
    Block *block = listed->block;
    vec_reserve(printout->instrs, 1U);
    ListedInstr *first = printout->instrs.items + listed->first;
    ListedInstr *end = printout->instrs.items + listed->end;
    pair_up(im, block, first, end);
    Merge merge = {im, changes, im->partners.items, block->first};
    for (ListedInstr *item = first; item < end; item++)
        if (item->instr)
            item->instr = merge_instr(&merge, block, item->instr);
    drop_until(&merge, NULL);
    take_bundles(im->fn, first, end);
    take_live_ins(im->fn, block, listed->live_ins);
}

void printout_take(Importer *im, Printout *printout, bool has_holes, Changes *changes)
{
    FOR_EACH (listed, printout->blocks)
        if (listed->block)
            take_block(im, printout, listed, changes);
    printout_renumber(im, printout, has_holes);
}

static PassKind pass_of(const Changes *changes)
{
    if (changes->roles & (1U << ROLE_LANE_WRITE | 1U << ROLE_LANE_READ))
        return PASS_LOWER_SGPR_SPILLS;
    return changes->roles & 1U << ROLE_EXEC_BRACKET ? PASS_LOWER_WWM_COPIES : PASS_UNLOGGED;
}

/* Colouring merges slots, and lowering turns those of SGPRs into lanes. */
static void retire_slots(Function *fn)
{
    bool *used = NEW_ARRAY(bool, fn->frame.count + 1);
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            FOR_OPERANDS (op, instr)
                if (op->kind == OPERAND_FRAME)
                    used[op->imm] = true;
    for (uint32_t i = 0; i < fn->frame.count; i++)
        if (!used[i] && fn->frame.items[i]->step && !fn->frame.items[i]->dead)
            EDIT(fn, fn->frame.items[i]->dead, true);
    free(used);
}

void step_of_changes(Importer *im, const Changes *changes, Lines lines)
{
    if (!changes->inserted && !changes->removed && !changes->altered)
        return;
    settle_registers(im);
    retire_slots(im->fn);
    record_remark(&im->recorder, REMARK(REMARK_LOG_SILENT_PASS, changes->inserted, changes->removed,
                                        changes->altered));
    step_of_pass(im, pass_of(changes), lines);
}
