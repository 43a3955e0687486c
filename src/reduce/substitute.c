/* Moves that make instructions read another register, which has a value there on every path. */
#include "reduce/moves.h"

#include "base/map.h"
#include "mir/edit.h"

enum {
    MOST_TRIED = 24 /* substitutes for one read */
};

typedef struct {
    const Vreg *vreg;
    uint32_t rank;
} Offer;

typedef VEC(Offer) Offers;

static int compare_offers(const void *left, const void *right)
{
    const Offer *a = left;
    const Offer *b = right;
    return a->rank != b->rank ? COMPARE(b->rank, a->rank) : COMPARE(a->vreg->reg, b->vreg->reg);
}

/* The busiest registers come first, since they are the likeliest to stay. A seed shuffles them. */
static Offers list_offers(const Draft *draft, uint32_t seed)
{
    const Function *fn = draft->fn;
    Offers offers = {0};
    FOR_EACH (vreg, fn->vregs) {
        Offer offer = {*vreg, 0};
        bool is_mask = false;
        FOR_MENTIONS (op, fn, (*vreg)->reg) {
            const Role *role =
                op->instr->id < draft->old_count ? &draft->roles[op->instr->id] : NULL;
            is_mask |= role && operand_is_def(op) && (role->makes_mask || role->is_fixed);
            offer.rank++;
        }
        if (!offer.rank || is_mask)
            continue;
        offer.rank = seed ? hash_mix(seed, (*vreg)->reg) : offer.rank;
        vec_push(offers, offer);
    }
    vec_sort(offers, compare_offers);
    return offers;
}

static bool is_open(const Draft *draft, const Operand *op)
{
    const Instr *instr = op->instr;
    return reg_is_virtual(op->reg) && operand_is_use(op) && operand_reads(op) && !op->tied &&
           instr->id < draft->old_count && !draft->roles[instr->id].keeps_reads &&
           !instr_is_bundled(instr) && !instr_is(instr, OP_INLINEASM) &&
           !instr_has(instr, OPCODE_ANY_SPILL | OPCODE_UNKNOWN | OPCODE_MFMA);
}

/* Staying in the same banks keeps the limits on the constant bus and on mixing in AGPRs. */
static bool has_same_banks(const Vreg *a, const Vreg *b)
{
    return a->wwm == b->wwm && a->rc->has_sgprs == b->rc->has_sgprs &&
           a->rc->has_vgprs == b->rc->has_vgprs && (a->rc->has_agprs || !b->rc->has_agprs);
}

/* Finds the part of `offer` that could stand for what `op` names. */
static bool find_part(const Function *fn, const Operand *op, const Vreg *offer, uint32_t seed,
                      SubReg *part)
{
    const Vreg *old = function_vreg(fn, op->reg);
    unsigned bits = op->subreg ? subreg_size_bits(op->subreg) : old->rc->bits;
    if (offer == old || !has_same_banks(old, offer) || bits % 32 || offer->rc->bits < bits)
        return false;
    unsigned words = bits / 32;
    /* Only the first place is sure to have the alignment that a wider part needs. */
    unsigned first = words == 1 ? seed % (offer->rc->bits / 32U) : 0;
    *part = offer->rc->bits == bits ? 0 : subreg_of_words(first, words);
    if (offer->rc->bits != bits && (!*part || class_with_part(offer->rc, *part) != offer->rc))
        return false;
    const RegClass *wanted =
        operand_position(op) < op->instr->opcode->operand_count
            ? opcode_operand_class(op->instr->opcode, operand_position(op), &fn->subtarget)
            : NULL;
    return !wanted || (*part ? class_with_part_in(offer->rc, *part, wanted) == offer->rc
                             : class_includes(wanted, offer->rc));
}

/* The same register twice takes one place on the constant bus, so such reads change together. */
static bool is_twin(const Operand *a, const Operand *b)
{
    return a->reg == b->reg && a->subreg == b->subreg && operand_is_use(b);
}

static bool can_take(const Draft *draft, const Operand *op, const Vreg *offer, uint32_t seed,
                     SubReg *part)
{
    FOR_OPERANDS (other, op->instr)
        if ((other->reg == offer->reg && operand_is_def(other)) ||
            (is_twin(op, other) &&
             (!is_open(draft, other) || !find_part(draft->fn, other, offer, seed, part))))
            return false;
    return true;
}

static bool substitute(Draft *draft, Operand *op, const Offers *offers, uint32_t seed,
                       const BitSet *barred)
{
    unsigned tried = 0;
    FOR_EACH (offer, *offers) {
        const Vreg *vreg = offer->vreg;
        SubReg part = 0;
        if (bitset_has(barred, vreg_index(vreg->reg)) || !can_take(draft, op, vreg, seed, &part))
            continue;
        if (tried++ == MOST_TRIED)
            break;
        if (draft_origins(draft, op->instr, vreg->reg, subreg_lanes(part) & vreg->rc->lanes)
                .undefined)
            continue;
        const Operand old = *op;
        FOR_OPERANDS (other, op->instr) {
            if (is_twin(&old, other)) {
                operand_set_reg(draft->fn, other, vreg->reg);
                other->subreg = part;
            }
        }
        return true;
    }
    return false;
}

/* Replaces the reads that are in `aim`, or else those of the `retired` registers. */
static bool substitute_all(Draft *draft, Aim aim, const BitSet *retired)
{
    Offers offers = list_offers(draft, aim.choice);
    Regs loose = {0};
    FOR_BLOCKS (block, draft->fn) {
        FOR_INSTRS (instr, block) {
            FOR_OPERANDS (op, instr) {
                Reg old = op->reg;
                if (!is_open(draft, op))
                    continue;
                bool is_drawn =
                    aim_has(aim, instr->id) && hash_mix(aim.choice, operand_position(op)) % 2;
                if ((is_drawn || bitset_has(retired, vreg_index(old))) &&
                    substitute(draft, op, &offers, aim.choice, retired))
                    vec_push(loose, old);
            }
        }
    }
    bool any = loose.count;
    if (any)
        draft_condemn_feeders(draft, &loose);
    vec_free(loose);
    vec_free(offers);
    return any && draft_sweep(draft);
}

static bool apply_retire_registers(Draft *draft, Aim aim)
{
    Function *fn = draft->fn;
    BitSet retired = bitset_new(&fn->arena, fn->vregs.count);
    FOR_BLOCKS (block, fn)
        FOR_INSTRS (instr, block)
            FOR_OPERANDS (op, instr)
                if (aim_has(aim, instr->id) && operand_is_def(op) && reg_is_virtual(op->reg))
                    bitset_add(&retired, vreg_index(op->reg));
    return substitute_all(draft, (Aim){.choice = aim.choice}, &retired);
}

const Move retire_registers = {"merging registers", apply_retire_registers, 2};

static bool apply_redirect_reads(Draft *draft, Aim aim)
{
    BitSet none = bitset_new(&draft->fn->arena, draft->fn->vregs.count);
    return substitute_all(draft, aim, &none);
}

const Move redirect_reads = {"redirecting reads", apply_redirect_reads, 1};
