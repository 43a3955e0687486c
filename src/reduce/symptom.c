/* Whether two functions go wrong in the same way. */
#include "reduce/lead.h"

#include "base/memory.h"
#include "mir/print/print.h"

const Instr *finding_write(const Finding *finding)
{
    const FindingPart *write = finding_part(finding, PART_WRITE);
    return write ? write->instr : finding->instr;
}

static bool is_move(const Instr *instr)
{
    return instr_is_copy(instr) || instr_has(instr, OPCODE_ANY_SPILL) ||
           instr_is(instr, OP_SI_SPILL_S32_TO_VGPR) || instr_is(instr, OP_SI_RESTORE_S32_FROM_VGPR);
}

bool instr_is_constant(const Instr *instr)
{
    FOR_OPERANDS (op, instr)
        if (op->reg && operand_is_use(op) && !(op->flags & OPERAND_IMPLICIT))
            return false;
    return instr_has(instr, OPCODE_REMATERIALISABLE);
}

static bool reads_result_of(const Instr *reader, const Instr *write)
{
    FOR_OPERANDS (op, reader)
        if (operand_is_use(op) && !(op->flags & OPERAND_IMPLICIT) && reg_is_physical(op->reg) &&
            instr_writes_phys(write, op->reg))
            return !is_move(reader) && reader != write;
    return false;
}

static Signature signature_of(Arena *arena, const Function *fn, const Finding *finding)
{
    const Instr *write = finding_write(finding);
    const FindingPart *end = finding_part(finding, PART_PROLOGUE_END);
    const FindingPart *read = finding_part(finding, PART_READ);
    Signature signature = {.kind = finding->kind, .region = -1, .prologue_end = ""};
    if (!write || finding->kind == FINDING_OUT_OF_REGISTERS ||
        finding->kind == FINDING_INTERFERENCE)
        return signature;
    ExecMap *map = exec_map_new(fn);
    const ExecRegion *region = exec_at(map, write).region;
    /* Above a restore, the lanes that are off belong to whichever region ends there. */
    signature.region = region && finding->kind == FINDING_CLOBBERED_LANES ? (int)region->kind : -1;
    exec_map_free(map);
    signature.is_inserted = is_move(write) || instr_is_constant(write);
    signature.is_read_there =
        finding->kind == FINDING_CLOBBERED_LANES && read && reads_result_of(read->instr, write);
    if (end && end->instr != write)
        signature.prologue_end = arena_text(arena, end->instr->opcode->name);
    return signature;
}

static bool signature_fits(const Signature *wanted, const Signature *found)
{
    return wanted->is_inserted == found->is_inserted && wanted->region == found->region &&
           (found->is_read_there || !wanted->is_read_there) &&
           strcmp(wanted->prologue_end, found->prologue_end) == 0;
}

const Finding *symptom_error(const Symptom *symptom, const Allocation *allocation)
{
    Arena arena = {0};
    const Finding *found = NULL;
    FOR_EACH (finding, allocation->findings->list) {
        if (found || finding->severity != SEVERITY_ERROR || finding->kind != symptom->finding.kind)
            continue;
        Signature signature = signature_of(&arena, allocation->fn, finding);
        found = signature_fits(&symptom->finding, &signature) ? finding : NULL;
    }
    arena_free(&arena);
    return found;
}

static uint32_t error_kinds(const Allocation *allocation)
{
    uint32_t kinds = 0;
    FOR_EACH (finding, allocation->findings->list)
        kinds |= finding->severity == SEVERITY_ERROR ? 1U << finding->kind : 0;
    return kinds;
}

/* ---- Differences ---- */

static uint32_t count_moves(const Function *fn)
{
    uint32_t count = 0;
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            count += is_move(instr);
    return count;
}

static bool code_differs(const Function *a, const Function *b)
{
    const Function *fns[SIDES] = {a, b};
    Text texts[SIDES] = {0};
    for (unsigned side = 0; side < SIDES; side++)
        FOR_BLOCKS (block, fns[side])
            FOR_INSTRS (instr, block)
                if (!instr_is_debug(instr))
                    print_instr(&texts[side], fns[side], instr, PRINT_BRIEF);
    bool differs = strcmp(text_string(&texts[0]), text_string(&texts[1])) != 0;
    text_free(&texts[0]);
    text_free(&texts[1]);
    return differs;
}

/* ---- The first time ---- */

/* Registers and slots differ from one allocation to the next; blocks do not. */
static bool also_has(const Allocation *other, const Finding *error)
{
    FOR_EACH (finding, other->findings->list) {
        bool is_there = !error->block || !finding->block ||
                        error->kind == FINDING_OUT_OF_REGISTERS ||
                        error->block->label == finding->block->label;
        if (finding->severity == SEVERITY_ERROR && finding->kind == error->kind && is_there)
            return true;
    }
    return false;
}

/* Its first error that `other`, which may be NULL, lacks. */
static const Finding *own_error(const Allocation *allocation, const Allocation *other)
{
    FOR_EACH (finding, allocation->findings->list)
        if (finding->severity == SEVERITY_ERROR && finding->kind != FINDING_CRASH &&
            !(other && also_has(other, finding)))
            return finding;
    return NULL;
}

static Symptom symptom_of_side(Arena *arena, const Allocation *allocation, const Allocation *other,
                               const char *complaint)
{
    const Finding *error = own_error(allocation, other);
    Symptom symptom = {.has_finding = error != NULL, .complaint = arena_text(arena, complaint)};
    if (error)
        symptom.finding = signature_of(arena, allocation->fn, error);
    if (complaint)
        symptom.kind = SYMPTOM_CRASH;
    else if (error)
        symptom.kind = error->kind == FINDING_OUT_OF_REGISTERS ? SYMPTOM_SHORTAGE : SYMPTOM_ERROR;
    else if (other && count_moves(allocation->fn) > count_moves(other->fn))
        symptom.kind = SYMPTOM_COST;
    else if (other && code_differs(allocation->fn, other->fn))
        symptom.kind = SYMPTOM_CODE;
    return symptom;
}

Symptom symptom_find(Arena *arena, Allocation *const *allocations, const char *const *complaints,
                     unsigned side_count)
{
    Symptom best = {0};
    bool both_crash = side_count == SIDES && complaints[0] && complaints[1];
    for (unsigned side = 0; side < side_count && !both_crash; side++) {
        const Allocation *other = side_count == SIDES ? allocations[!side] : NULL;
        Symptom symptom = symptom_of_side(arena, allocations[side], other, complaints[side]);
        symptom.bad = side;
        /* What a change breaks comes before what it mends. Of two codes, its own is the right one.
         */
        if (symptom.kind > best.kind || (symptom.kind == best.kind && best.kind != SYMPTOM_CODE))
            best = symptom;
    }
    for (unsigned side = 0; side < side_count; side++)
        best.tolerated[side] = error_kinds(allocations[side]);
    return best;
}

/* ---- Every time after ---- */

static bool has_no_stray_error(const Symptom *symptom, const Outcome *outcome, unsigned side)
{
    return outcome->allocation && !(error_kinds(outcome->allocation) & ~symptom->tolerated[side]);
}

static bool bad_side_fails(const Symptom *symptom, const Outcome *outcome, Judge judge)
{
    const char *complaint = text_string(&outcome->complaint);
    if (judge == BY_LLC && symptom->kind == SYMPTOM_CRASH)
        return strcmp(complaint, symptom->complaint) == 0;
    if (judge == BY_LLC && symptom->kind == SYMPTOM_SHORTAGE)
        return outcome->is_short;
    /* Only a build with assertions can confirm this one. Any other can still verify the file. */
    if (judge == BY_LLC && symptom_is_assertion(symptom))
        return outcome->allocation || strstr(complaint, "Interference");
    if (!has_no_stray_error(symptom, outcome, symptom->bad))
        return false;
    return symptom->has_finding ? symptom_error(symptom, outcome->allocation) != NULL
                                : symptom->kind != SYMPTOM_CRASH;
}

static bool good_side_passes(const Symptom *symptom, const Outcome *good, const Outcome *bad)
{
    if (!has_no_stray_error(symptom, good, !symptom->bad))
        return false;
    if (symptom->kind == SYMPTOM_COST)
        return count_moves(bad->allocation->fn) > count_moves(good->allocation->fn);
    if (symptom->kind == SYMPTOM_CODE)
        return code_differs(bad->allocation->fn, good->allocation->fn);
    const Finding *error =
        symptom->has_finding && bad->allocation ? symptom_error(symptom, bad->allocation) : NULL;
    return !error || !also_has(good->allocation, error);
}

bool candidate_shows_symptom(const Lead *lead, const Candidate *candidate, Judge judge)
{
    const Symptom *symptom = &lead->symptom;
    Outcome bad = outcome_of(lead, candidate, symptom->bad, judge);
    bool shows = bad_side_fails(symptom, &bad, judge);
    if (shows && lead->side_count == SIDES && (judge == BY_LLC || !lead->replays_bad_side_only)) {
        Outcome good = outcome_of(lead, candidate, !symptom->bad, judge);
        shows = good_side_passes(symptom, &good, &bad);
        outcome_free(&good);
    }
    outcome_free(&bad);
    return shows;
}
