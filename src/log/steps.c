/* Opening and ending steps, each with its lines of the log, and the small edits that they share. */
#include "log/importer.h"

static void keep_lines(Importer *im, Lines lines)
{
    record_break(&im->recorder);
    vec_push_in(&im->fn->arena, im->result->step_lines, lines);
}

void step_end(Importer *im)
{
    if (!im->recorder.named)
        return;
    if (im->doing == DOING_SPLIT || im->doing == DOING_SPILL)
        edit_end(im);
    else if (im->doing == DOING_WWM)
        rewrite_whole_wave_values(im);
    note_reasons(im);
    im->doing = DOING_NOTHING;
    keep_lines(im, (Lines){im->step_start.start, im->line.start, im->step_start.line});
    im->step_start = im->line;
}

void step_begin(Importer *im, Doing doing, StepKind kind, unsigned variant, const Vreg *vreg,
                Reg phys)
{
    step_end(im);
    record_step(&im->recorder, kind, variant, vreg, phys);
    im->doing = doing;
}

void step_of_pass(Importer *im, PassKind pass, Lines lines)
{
    record_pass(&im->recorder, pass);
    keep_lines(im, lines);
}

void meet_unknown_line(Importer *im)
{
    if (!im->result->unknown_lines++)
        im->result->first_unknown_line = im->line.line;
}

void lose_track(Importer *im)
{
    im->recorder.trace->fidelity[im->recorder.round] = FIDELITY_UNSURE;
    if (!im->result->lost_at_line)
        im->result->lost_at_line = im->line.line;
}

Vreg *scan_vreg(Importer *im, Lines *at)
{
    uint32_t number = 0;
    if (!scan(at, "%") || !scan_number(at, &number) || !fragments_know_vreg(im->fragments, number))
        return NULL;
    Vreg *vreg = fragments_vreg(im->fragments, number);
    return vreg && vreg->rc ? vreg : NULL;
}

Block *scan_block(Importer *im, Lines *at)
{
    uint32_t number = 0;
    return scan(at, "%bb.") && scan_number(at, &number) ? fragments_block(im->fragments, number)
                                                        : NULL;
}

void vreg_set_fate(Importer *im, Vreg *vreg, Fate fate)
{
    if (vreg->fate != fate)
        EDIT(im->fn, vreg->fate, (uint8_t)fate);
}

void vreg_assign(Importer *im, Vreg *vreg, Reg phys)
{
    if (!vreg->interval)
        compute_interval(im, vreg);
    EDIT(im->fn, vreg->phys, phys);
    vreg_set_fate(im, vreg, FATE_ASSIGNED);
    record_effect(&im->recorder, (Effect){.kind = EFFECT_ASSIGNED, .reg = vreg->reg, .phys = phys});
}

void vreg_unassign(Importer *im, Vreg *vreg)
{
    record_effect(&im->recorder,
                  (Effect){.kind = EFFECT_UNASSIGNED, .reg = vreg->reg, .phys = vreg->phys});
    EDIT(im->fn, vreg->phys, REG_NONE);
    vreg_set_fate(im, vreg, vreg->mentions ? FATE_WAITING : FATE_ERASED);
}

void settle_registers(Importer *im)
{
    FOR_EACH (entry, im->fn->vregs) {
        Vreg *vreg = *entry;
        if (vreg->mentions && !vreg->interval)
            compute_interval(im, vreg);
        else if (!vreg->mentions && vreg->fate <= FATE_ASSIGNED && vreg->interval)
            vreg_set_fate(im, vreg, vreg->fate == FATE_ASSIGNED ? FATE_REWRITTEN : FATE_ERASED);
    }
}
