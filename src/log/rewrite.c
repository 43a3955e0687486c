/* The rewriter lists each block as it finds it, and then each instruction as it leaves it. */
#include "base/memory.h"
#include "log/printout.h"
#include "mir/align.h"
#include "mir/copy_bundle.h"

typedef struct {
    uint32_t registers, deleted, killed, unbundled;
} Tally;

/* The log does not show a bundle taken apart, and shows a copy before it is deleted. */
static void tidy_copy(Importer *im, Instr *instr, Tally *tally)
{
    bool has_cycle = false;
    tally->unbundled += copy_bundle_expand(im->fn, instr, &has_cycle);
    if (!instr_is(instr, OP_COPY) || instr->operand_count < 2 ||
        !reg_is_physical(instr->operands[0].reg) ||
        instr->operands[0].reg != instr->operands[1].reg)
        return;
    if (instr->operands[1].flags & OPERAND_UNDEF || instr->operand_count > 2) {
        EDIT(im->fn, instr->opcode, opcode_known(OP_KILL));
        tally->killed++;
    } else {
        code_drop(im, instr);
        tally->deleted++;
    }
}

static void note_whole_wave(Importer *im, const Vreg *vreg)
{
    if (vreg->wwm && im->recorder.round == ROUND_WWM)
        regs_edit_add(im->fn, &im->fn->info.wwm_reserved, vreg->phys);
}

static void end_rewriting(Importer *im, Tally tally, Lines lines)
{
    FOR_EACH (vreg, im->fn->vregs) {
        if ((*vreg)->fate != FATE_ASSIGNED)
            continue;
        note_whole_wave(im, *vreg);
        tally.registers++;
    }
    settle_registers(im);
    const Remark remarks[] = {
        REMARK(REMARK_LOG_REWRITTEN, tally.registers), REMARK(REMARK_COPIES_DELETED, tally.deleted),
        REMARK(REMARK_COPIES_KILLED, tally.killed), REMARK(REMARK_UNBUNDLED, tally.unbundled)};
    bool worked = false;
    for (size_t i = 0; i < COUNT_OF(remarks); i++) {
        if (remarks[i].figures[0])
            record_remark(&im->recorder, remarks[i]);
        worked |= remarks[i].figures[0] != 0;
    }
    if (worked)
        step_of_pass(im, PASS_REWRITE, lines);
}

static void take_result(Importer *im, const ListedInstr *item, Tally *tally)
{
    Lines before = line_trimmed(item->text);
    Lines after = line_trimmed(item->result);
    if (!lines_equal(before, after)) {
        im->line = after;
        const Instr *theirs = read_logged_instr(im, after);
        if (theirs && instrs_have_one_shape(item->instr, theirs)) {
            code_update(im, item->instr, theirs);
        } else {
            meet_unknown_line(im);
            im->recorder.trace->has_gaps = true;
        }
    }
    tidy_copy(im, item->instr, tally);
}

/* `[%3 -> $vgpr0] VGPR_32`. A register that found no place gets one here for the first time. */
static void take_map(Importer *im)
{
    Lines rest = im->run->rewriter;
    for (Lines line; lines_take(&rest, &line) && !lines_find(line, "bb.");) {
        Vreg *vreg = scan(&line, "[") ? scan_vreg(im, &line) : NULL;
        Reg phys = vreg && scan(&line, "->") ? scan_phys(&line) : REG_NONE;
        if (!phys || vreg->phys == phys || !class_fits(vreg->rc, phys))
            continue;
        EDIT(im->fn, vreg->phys, phys);
        if (vreg->fate != FATE_FAILED && vreg->mentions)
            vreg_set_fate(im, vreg, FATE_ASSIGNED);
    }
}

bool follow_rewriter(Importer *im)
{
    Printout printout = {0};
    Lines part = im->run->rewriter;
    bool whole = part.start && printout_read(im, &printout, part, (Lister){0});
    FOR_EACH (block, printout.blocks)
        whole &= block->first + block->results == block->end;
    /* A log that stops inside the listing of its last block has no results for that. */
    whole = whole && (vec_last(printout.blocks).results || !vec_last(im->fn->blocks)->first);
    if (whole) {
        Changes changes = {0};
        Tally tally = {0};
        printout_take(im, &printout, false, &changes);
        step_of_changes(im, &changes, part);
        take_map(im);
        FOR_EACH (item, printout.instrs)
            if (item->instr && item->instr->block)
                take_result(im, item, &tally);
        end_rewriting(im, tally, part);
    }
    printout_free(&printout);
    return whole;
}

static void rewrite_operands(Function *fn, Instr *instr)
{
    FOR_OPERANDS (op, instr) {
        const Vreg *vreg = reg_is_virtual(op->reg) ? function_vreg(fn, op->reg) : NULL;
        if (!vreg || vreg->fate != FATE_ASSIGNED || !phys_part(vreg->phys, op->subreg))
            continue;
        if (operand_is_use(op) && vreg->interval->subranges &&
            !(interval_lanes_at(vreg->interval, instr_slot(instr), 0) & subreg_lanes(op->subreg)))
            operand_set_flag(fn, op, OPERAND_UNDEF, true);
        operand_set_phys(fn, op, vreg->phys);
    }
}

void rewrite_whole_wave_values(Importer *im)
{
    FOR_BLOCKS (block, im->fn)
        FOR_INSTRS (instr, block)
            rewrite_operands(im->fn, instr);
    settle_registers(im);
}

void rewrite_by_assignments(Importer *im)
{
    Tally tally = {0};
    FOR_BLOCKS (block, im->fn) {
        for (Instr *instr = block->first, *next; instr; instr = next) {
            next = instr->next;
            rewrite_operands(im->fn, instr);
            tidy_copy(im, instr, &tally);
        }
    }
    record_plain(&im->recorder, REMARK_LOG_OWN_REWRITER);
    end_rewriting(im, tally, (Lines){im->line.start, im->line.start, im->line.line});
}
