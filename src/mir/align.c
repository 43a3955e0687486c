/* Two passes. An allocator adds only copies, spill code and cheap defs, but may add hundreds in a
 * row. So the other instructions are paired first, and then what lies between those pairs. */
#include "mir/align.h"

#include "base/memory.h"

/* The best pairing is worked out for this many instructions of each side at a time. */
enum {
    WINDOW = 96
};

typedef VEC(const Instr *) Sequence;

/* A part of a Sequence. */
typedef struct {
    const Instr *const *items;
    uint32_t count;
} Run;

typedef struct {
    RegisterJudge judge;
    const void *context;
    const Instr **partners;
    uint32_t best[WINDOW + 1][WINDOW + 1]; /* the score of pairing all from these two places on */
} Aligner;

unsigned instr_explicit_count(const Instr *instr)
{
    unsigned count = 0;
    while (count < instr->operand_count && !(instr->operands[count].flags & OPERAND_IMPLICIT))
        count++;
    return count;
}

/* Other text cannot be compared, since dumps and MIR number metadata apart. */
static bool name_other_globals(const Operand *a, const Operand *b)
{
    return a->kind == OPERAND_OTHER && b->kind == OPERAND_OTHER && a->text[0] != '&' &&
           strchr(a->text, '@') && strchr(b->text, '@') && strcmp(a->text, b->text) != 0;
}

bool instrs_have_one_shape(const Instr *a, const Instr *b)
{
    /* An opcode that the tables lack is invented anew for each function. */
    if (a->opcode != b->opcode &&
        !(instr_has(a, OPCODE_UNKNOWN) && strcmp(a->opcode->name, b->opcode->name) == 0))
        return false;
    /* A dump spells the flags of inline assembly in words, which leave some bits out. */
    bool numbers_count = !instr_is(a, OP_INLINEASM) && !instr_is(a, OP_INLINEASM_BR);
    unsigned count = instr_explicit_count(a);
    if (count != instr_explicit_count(b))
        return false;
    for (const Operand *x = a->operands, *y = b->operands; x < a->operands + count; x++, y++) {
        bool numbers = x->kind == y->kind && (x->kind == OPERAND_IMM || x->kind == OPERAND_BLOCK);
        if ((x->kind == OPERAND_REG) != (y->kind == OPERAND_REG) ||
            (numbers && numbers_count && x->imm != y->imm) || name_other_globals(x, y))
            return false;
    }
    return true;
}

/* 0 if they cannot be partners. `*certain` says that every register agrees. */
static uint32_t score(const Aligner *aligner, const Instr *ours, const Instr *theirs, bool *certain)
{
    *certain = false;
    if (!instrs_have_one_shape(ours, theirs))
        return 0;
    uint32_t total = 1;
    bool all_agree = true;
    for (unsigned i = instr_explicit_count(ours); i-- > 0;) {
        if (ours->operands[i].kind != OPERAND_REG)
            continue;
        RegisterMatch match =
            aligner->judge(aligner->context, &ours->operands[i], &theirs->operands[i]);
        if (match == REGISTERS_CLASH)
            return 0;
        total += match == REGISTERS_AGREE;
        all_agree &= match == REGISTERS_AGREE;
    }
    *certain = all_agree;
    return total;
}

static void advance(Run *run, uint32_t count)
{
    run->items += count;
    run->count -= count;
}

static void fill_window(Aligner *aligner, Run ours, Run theirs)
{
    bool certain = false;
    for (uint32_t i = ours.count + 1; i-- > 0;) {
        for (uint32_t j = theirs.count + 1; j-- > 0;) {
            uint32_t *best = &aligner->best[i][j];
            *best = 0;
            if (i == ours.count || j == theirs.count)
                continue;
            uint32_t paired = score(aligner, ours.items[i], theirs.items[j], &certain);
            *best = MAX(aligner->best[i + 1][j], aligner->best[i][j + 1]);
            *best = MAX(*best, paired ? paired + aligner->best[i + 1][j + 1] : 0);
        }
    }
}

/* Takes the first half of the window's best pairing, since its end knows nothing of what follows.
 */
static void align_window(Aligner *aligner, Run *ours, Run *theirs)
{
    Run a = {ours->items, MIN(ours->count, WINDOW)};
    Run b = {theirs->items, MIN(theirs->count, WINDOW)};
    uint32_t reach = ours->count <= WINDOW && theirs->count <= WINDOW ? WINDOW : WINDOW / 2;
    fill_window(aligner, a, b);
    uint32_t i = 0;
    uint32_t j = 0;
    for (bool certain = false; i < MIN(a.count, reach) && j < MIN(b.count, reach);) {
        uint32_t paired = score(aligner, a.items[i], b.items[j], &certain);
        uint32_t best = aligner->best[i][j];
        if (paired && best == paired + aligner->best[i + 1][j + 1])
            aligner->partners[a.items[i++]->id] = b.items[j++];
        else if (best == aligner->best[i][j + 1] && (best || theirs->count - j >= ours->count - i))
            j++;
        else
            i++;
    }
    advance(ours, i);
    advance(theirs, j);
}

/* With `eager`, two instructions that could be partners are, without looking further. */
static void align_runs(Aligner *aligner, Run ours, Run theirs, bool eager)
{
    while (ours.count && theirs.count) {
        bool certain = false;
        bool possible = score(aligner, *ours.items, *theirs.items, &certain) > 0;
        if (certain || (possible && eager && ours.count == theirs.count)) {
            aligner->partners[(*ours.items)->id] = *theirs.items;
            advance(&ours, 1);
            advance(&theirs, 1);
        } else {
            align_window(aligner, &ours, &theirs);
        }
    }
}

bool instr_is_firm(const Instr *instr)
{
    return !instr_is_copy(instr) && !instr_is(instr, OP_KILL) &&
           !instr_is(instr, OP_IMPLICIT_DEF) && !instr_is(instr, OP_SI_SPILL_S32_TO_VGPR) &&
           !instr_is(instr, OP_SI_RESTORE_S32_FROM_VGPR) &&
           !instr_has(instr, OPCODE_ANY_SPILL | OPCODE_REMATERIALISABLE);
}

static Run list_block(Sequence *sequence, const Block *block, bool firm_only)
{
    sequence->count = 0;
    FOR_INSTRS (instr, block)
        if (!instr_is_debug(instr) && (!firm_only || instr_is_firm(instr)))
            vec_push(*sequence, instr);
    return (Run){sequence->items, sequence->count};
}

static void align_gaps(Aligner *aligner, Run ours, Run theirs)
{
    while (ours.count) {
        Run a = {ours.items, 0};
        while (a.count < ours.count && !aligner->partners[ours.items[a.count]->id])
            a.count++;
        const Instr *end = a.count < ours.count ? aligner->partners[ours.items[a.count]->id] : NULL;
        Run b = {theirs.items, 0};
        while (b.count < theirs.count && theirs.items[b.count] != end)
            b.count++;
        align_runs(aligner, a, b, false);
        if (!end)
            return;
        advance(&ours, a.count + 1);
        advance(&theirs, b.count + 1);
    }
}

void align_block(const Block *ours, const Block *theirs, RegisterJudge judge, const void *context,
                 const Instr **partners)
{
    Aligner *aligner = memory_resize(NULL, 1, sizeof *aligner);
    aligner->judge = judge;
    aligner->context = context;
    aligner->partners = partners;
    Sequence a = {0};
    Sequence b = {0};
    align_runs(aligner, list_block(&a, ours, true), list_block(&b, theirs, true), true);
    align_gaps(aligner, list_block(&a, ours, false), list_block(&b, theirs, false));
    vec_free(a);
    vec_free(b);
    free(aligner);
}

const Instr **align_code(const Function *ours, const Function *theirs, RegisterJudge judge,
                         const void *context)
{
    const Instr **partners = NEW_ARRAY(const Instr *, ours->instr_count);
    FOR_BLOCKS (block, ours)
        align_block(block, theirs->blocks.items[block->index], judge, context, partners);
    return partners;
}
