/* The order of a register's operands. It decides the rounding of its weight, the numbers of the
 * registers that a spill makes, and the order in which hints are recoloured. */
#include "alloc/follow/follower.h"

typedef struct {
    Operand *op;
    int64_t key;
    uint32_t place; /* in the list as it was */
} Ranked;

typedef VEC(Ranked) Ranking;

/* Defs stay in front. */
static int compare_ranked(const void *left, const void *right)
{
    const Ranked *a = left;
    const Ranked *b = right;
    if (operand_is_def(a->op) != operand_is_def(b->op))
        return operand_is_def(a->op) ? -1 : 1;
    return a->key != b->key ? COMPARE(a->key, b->key) : COMPARE(a->place, b->place);
}

/* The ranked operands swap places among themselves, and the others stay where they are. */
static void apply_ranking(Vreg *vreg, Ranking *ranking)
{
    VEC(Operand *) list = {0};
    for (Operand *op = vreg->mentions; op; op = op->next_mention)
        vec_push(list, op);
    Numbers places = {0};
    FOR_EACH (ranked, *ranking)
        vec_push(places, ranked->place);
    vec_sort(*ranking, compare_ranked);
    for (uint32_t i = 0; i < places.count; i++)
        list.items[places.items[i]] = ranking->items[i].op;
    vreg_order_mentions(vreg, list.items, list.count);
    vec_free(places);
    vec_free(list);
    vec_free(*ranking);
}

/* One with no result of its own is taken to be as old as its newest operand. */
static int64_t creation_key(const Function *fn, const Instr *instr)
{
    int64_t newest = 0;
    FOR_OPERANDS (op, instr)
        if (reg_is_virtual(op->reg) && !function_vreg(fn, op->reg)->step &&
            vreg_index(op->reg) > newest)
            newest = vreg_index(op->reg);
    return newest;
}

void order_mentions(const Function *fn, Vreg *vreg, OperandOrder order)
{
    if (order == ORDER_LAYOUT)
        return;
    Ranking ranking = {0};
    FOR_MENTIONS (op, fn, vreg->reg) {
        int64_t key =
            order == ORDER_CREATION ? creation_key(fn, op->instr) : -(int64_t)ranking.count;
        bool newest_first = order == ORDER_CREATION && operand_is_def(op);
        vec_push(ranking, (Ranked){op, newest_first ? -key : key, ranking.count});
    }
    apply_ranking(vreg, &ranking);
}

/* A spill numbers its new registers in the order of the operands, so the dump gives that away. */
void follow_order_users(Allocator *a, Vreg *vreg)
{
    const Follower *follower = a->follower;
    if (!follower || !follower->partners || reference_compile(follower->reference)->read_mir)
        return;
    Ranking ranking = {0};
    uint32_t place = 0;
    for (Operand *op = vreg->mentions; op; op = op->next_mention, place++) {
        const Instr *partner =
            op->instr->id < follower->partner_count ? follower->partners[op->instr->id] : NULL;
        unsigned position = operand_position(op);
        Reg reg =
            partner && position < partner->operand_count ? partner->operands[position].reg : 0;
        if (reg_is_virtual(reg))
            vec_push(ranking, (Ranked){op, function_vreg(follower->decided, reg)->label, place});
    }
    apply_ranking(vreg, &ranking);
}
