/* Instructions that earlier passes erased leave holes in the index list, which lengthen intervals
 * and so change weights and priorities. A round starts by numbering all entries, holes too, 16
 * apart, so the dump after it gives each old instruction's place in the list.
 *
 * Where the round ran out of room between two numbers, it renumbered the entries from there on 8
 * apart until they caught up. Such an entry's number is too high for its place, and the holes
 * before it are worked out from the gaps. */
#include "alloc/follow/follower.h"
#include "base/memory.h"

enum {
    FARTHEST_FOLD = 64 /* in instructions; it keeps the search linear */
};

/* An entry of ours that is still there after the compiler's round. */
typedef struct {
    Entry *entry;
    uint32_t number;   /* theirs */
    uint32_t steps;    /* from the previous anchor to here, along our list */
    uint32_t inserted; /* their new instructions on that way */
    int64_t latest;    /* the highest place that it can have had */
} Anchor;

typedef VEC(Anchor) Anchors;

static uint32_t entries_between(const Instr *from, const Instr *to)
{
    uint32_t count = 0;
    for (; from && from != to; from = from->next)
        count += !instr_is_debug(from) && !(from->flags & INSTR_BUNDLED_WITH_PREV);
    return count;
}

/* A new instruction can be taken for an old one of its kind, but not at an old one's number. */
static const Instr *trusted_partner(const Follower *follower, const Instr *instr)
{
    const Instr *partner = instr ? follower->partners[instr->id] : NULL;
    if (!partner || partner->flags & INSTR_BUNDLED_WITH_PREV)
        return NULL;
    bool on_the_grid = dumped_instr_number(follower->decided, partner) % SLOT_SPACING == 0;
    return on_the_grid || instr_is_firm(partner) ? partner : NULL;
}

/* A copy to or from a physical register keeps its number when it is turned into spill code. */
static const Instr *folded_partner(const Follower *follower, const Instr *copy, const Instr *from)
{
    if (!copy || !instr_is_full_copy(copy) || follower->partners[copy->id])
        return NULL;
    const Operand *side = &copy->operands[reg_is_physical(copy->operands[1].reg)];
    const Instr *end = NULL;
    int reach = FARTHEST_FOLD;
    for (const Instr *next = copy; next && !end && reach--; next = next->next)
        end = follower->partners[next->id];
    for (reach = FARTHEST_FOLD; from && from != end && reach--; from = from->next)
        if (reg_is_physical(side->reg) && instr_has(from, OPCODE_ANY_SPILL) &&
            from->operands[0].reg == side->reg &&
            operand_is_def(from->operands) == operand_is_def(side))
            return end || !copy->next ? from : NULL;
    return NULL;
}

static Anchors find_anchors(const Function *fn, const Follower *follower)
{
    const Function *theirs = follower->decided;
    Anchors anchors = {0};
    Anchor next = {0};
    FOR_BLOCKS (block, fn) {
        const Block *other = theirs->blocks.items[block->index];
        const Instr *unseen = other->first;
        for (Entry *entry = (Entry *)slot_entry(block->start); entry->points != block->end;
             entry = entry->next, next.steps++) {
            const Instr *partner = trusted_partner(follower, entry->instr);
            partner = partner ? partner : folded_partner(follower, entry->instr, unseen);
            if (!partner && entry->points != block->start)
                continue;
            next.entry = entry;
            next.number =
                partner ? dumped_instr_number(theirs, partner) : dumped_block_number(theirs, other);
            next.inserted += partner ? entries_between(unseen, partner) : 0;
            unseen = partner ? partner->next : unseen;
            vec_push(anchors, next);
            next = (Anchor){0};
        }
        next.inserted += entries_between(unseen, NULL);
    }
    return anchors;
}

static int64_t holes_before(const Anchor *anchor, int64_t previous_place)
{
    int64_t room = anchor->latest - previous_place - anchor->steps;
    int64_t half_steps = ((int64_t)anchor->number - anchor[-1].number) / (SLOT_SPACING / 2);
    bool keeps_its_number = anchor->latest * SLOT_SPACING == anchor->number;
    int64_t fitting = half_steps - anchor->steps - (keeps_its_number ? 0 : anchor->inserted);
    return MAX(MIN(room, fitting), 0);
}

void holes_restore(Function *fn, const Follower *follower)
{
    Anchors anchors = find_anchors(fn, follower);
    int64_t latest = INT64_MAX;
    FOR_EACH_REVERSE (anchor, anchors) {
        anchor->latest = MIN(latest, anchor->number / SLOT_SPACING);
        latest = anchor->latest - anchor->steps;
    }
    int64_t place = 0;
    for (uint32_t i = 1; i < anchors.count; i++) {
        int64_t holes = holes_before(&anchors.items[i], place);
        place += anchors.items[i].steps + holes;
        while (holes-- > 0)
            numbering_add_hole(fn, anchors.items[i].entry);
    }
    vec_free(anchors);
}
