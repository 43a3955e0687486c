/* Stack slot colouring. Slots are taken by falling weight, and each joins the first colour whose
 * members are never live with it. Colours reuse the slots' own numbers, lowest first, so a slot may
 * move without sharing.
 * In LLVM: StackSlotColoring. */
#include "alloc/passes/passes.h"
#include "alloc/timeline.h"
#include "base/memory.h"

typedef struct {
    int32_t frame;
    float weight;
} Candidate;

/* What one frame object would hold after colouring. */
typedef struct {
    Timeline occupants;
    uint32_t size, alignment;
    uint32_t member_count;
} Colour;

/* Of one stay from each of some colours, the latest start and the earliest end. A segment that
 * starts before that end and ends after that start fits none of them. Zeroed, it rules out nothing.
 */
typedef struct {
    uint32_t start, end;
} Witness;

typedef struct {
    Function *fn;
    VEC(Candidate) candidates;
    Numbers palettes[2]; /* the candidates' numbers, ascending; SGPR slots have the second */
    Colour *colours;     /* by frame object, as is the next */
    int32_t *target;     /* where its contents go; itself if it is no candidate */
    /* For each palette, a tree over its places, laid out as a heap from 1. It lets the search pass
     * over thousands of busy colours at once. */
    Witness *witnesses[2];
    uint32_t leaves;
    uint32_t colour_count;
    bool moves;
} Colouring;

static float *weigh_frame_objects(const Function *fn)
{
    float *weights = NEW_ARRAY(float, fn->frame.count);
    FOR_BLOCKS (block, fn) {
        float frequency = (float)frequency_relative(fn, block_frequency(fn, block));
        FOR_BUNDLES (instr, block)
            FOR_OPERANDS (op, instr)
                if (op->kind == OPERAND_FRAME && !instr_is_debug(instr))
                    weights[op->imm] += frequency;
    }
    return weights;
}

static int compare_candidates(const void *first, const void *second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->frame, b->frame);
}

/* Only the spiller's own slots have a known lifetime. */
static void find_candidates(Colouring *colouring, uint32_t first)
{
    const Function *fn = colouring->fn;
    for (uint32_t frame = first; frame < fn->frame.count; frame++) {
        const FrameObject *object = fn->frame.items[frame];
        if (object->dead || !reg_is_virtual(object->owner))
            continue;
        vec_push(colouring->candidates, (Candidate){(int32_t)frame, 0});
        vec_push(colouring->palettes[object->sgpr_spill], frame);
    }
    if (colouring->candidates.count < 2)
        return;
    float *weights = weigh_frame_objects(fn);
    FOR_EACH (candidate, colouring->candidates)
        candidate->weight = weights[candidate->frame];
    free(weights);
    vec_sort(colouring->candidates, compare_candidates);
}

static Witness longest_segment(const Range *range)
{
    Witness longest = {0};
    FOR_EACH (segment, range->segments)
        if (segment->end->number - segment->start->number > longest.end - longest.start)
            longest = (Witness){segment->start->number, segment->end->number};
    return longest;
}

static bool fits(Colouring *colouring, const FrameObject *object, uint32_t place)
{
    uint32_t colour = colouring->palettes[object->sgpr_spill].items[place];
    Overlaps walk = {.timeline = &colouring->colours[colour].occupants, .range = &object->lifetime};
    return !overlaps_next(&walk);
}

/* Returns its leaf. A colour without members suits any slot, and the palette has one for each. */
static uint32_t first_fitting_colour(Colouring *colouring, const FrameObject *object, Witness own)
{
    const Witness *tree = colouring->witnesses[object->sgpr_spill];
    for (uint32_t node = 1;;) {
        bool may_fit = own.start >= tree[node].end || tree[node].start >= own.end;
        if (may_fit && node < colouring->leaves)
            node *= 2;
        else if (may_fit && fits(colouring, object, node - colouring->leaves))
            return node;
        else
            node = (node + 1) >> __builtin_ctz(node + 1);
    }
}

static void add_witness(Witness *tree, uint32_t node, Witness own)
{
    if (own.end - own.start > tree[node].end - tree[node].start)
        tree[node] = own;
    for (node /= 2; node; node /= 2) {
        const Witness *below = &tree[(size_t)2 * node];
        tree[node] =
            (Witness){MAX(below[0].start, below[1].start), MIN(below[0].end, below[1].end)};
    }
}

static void give_colour(Colouring *colouring, int32_t frame)
{
    const FrameObject *object = colouring->fn->frame.items[frame];
    Witness own = longest_segment(&object->lifetime);
    uint32_t leaf = first_fitting_colour(colouring, object, own);
    add_witness(colouring->witnesses[object->sgpr_spill], leaf, own);
    int32_t target =
        (int32_t)colouring->palettes[object->sgpr_spill].items[leaf - colouring->leaves];
    Colour *colour = &colouring->colours[target];
    Vreg *owner = function_vreg(colouring->fn, object->owner);
    FOR_EACH (segment, object->lifetime.segments)
        timeline_add(&colour->occupants,
                     (Stay){.start = segment->start, .end = segment->end, .owner = owner});
    colour->size = MAX(colour->size, object->size);
    colour->alignment = MAX(colour->alignment, object->alignment);
    colouring->colour_count += colour->member_count++ == 0;
    colouring->target[frame] = target;
    colouring->moves |= target != frame;
}

static Colouring colouring_solve(Function *fn, uint32_t first)
{
    Colouring colouring = {.fn = fn,
                           .colours = NEW_ARRAY(Colour, fn->frame.count),
                           .target = NEW_ARRAY(int32_t, fn->frame.count)};
    for (uint32_t frame = 0; frame < fn->frame.count; frame++)
        colouring.target[frame] = (int32_t)frame;
    find_candidates(&colouring, first);
    for (colouring.leaves = 1; colouring.leaves < colouring.candidates.count;)
        colouring.leaves *= 2;
    for (int palette = 0; palette < 2; palette++)
        colouring.witnesses[palette] = NEW_ARRAY(Witness, (size_t)2 * colouring.leaves);
    FOR_EACH (candidate, colouring.candidates)
        give_colour(&colouring, candidate->frame);
    return colouring;
}

static void colouring_free(Colouring *colouring)
{
    FOR_EACH (candidate, colouring->candidates)
        timeline_free(&colouring->colours[candidate->frame].occupants);
    vec_free(colouring->candidates);
    vec_free(colouring->palettes[0]);
    vec_free(colouring->palettes[1]);
    free(colouring->witnesses[0]);
    free(colouring->witnesses[1]);
    free(colouring->colours);
    free(colouring->target);
}

static void record_colours(Allocator *a, const Colouring *colouring, RemarkKind consequence)
{
    Function *fn = a->fn;
    uint32_t bytes_before = 0;
    uint32_t bytes_after = 0;
    Remarks moves = {0};
    record_pass(&a->recorder, PASS_COLOUR_SLOTS);
    FOR_EACH (candidate, colouring->candidates) {
        FrameObject *object = fn->frame.items[candidate->frame];
        int32_t target = colouring->target[candidate->frame];
        bytes_before += object->size;
        bytes_after += colouring->colours[candidate->frame].size;
        if (target == candidate->frame)
            continue;
        EDIT(fn, object->merged_into, target);
        vec_push(moves, REMARK(REMARK_SLOT_MOVE, object->owner, object->label,
                               fn->frame.items[target]->label));
    }
    if (colouring->colour_count < colouring->candidates.count)
        record_remark(&a->recorder, REMARK(REMARK_SLOTS_SHARED, colouring->candidates.count,
                                           colouring->colour_count, bytes_before, bytes_after));
    else
        record_remark(&a->recorder,
                      REMARK(REMARK_SLOTS_OVERLAP, colouring->candidates.count, bytes_after));
    record_plain(&a->recorder, consequence);
    record_list(&a->recorder, REMARK_SLOT_MOVES, &moves);
}

static void rename_slots(const Colouring *colouring, Instr *instr)
{
    Function *fn = colouring->fn;
    FOR_OPERANDS (op, instr)
        if (op->kind == OPERAND_FRAME && colouring->target[op->imm] != op->imm)
            EDIT(fn, op->imm, colouring->target[op->imm]);
    for (unsigned i = 0; i < instr->memory_count; i++) {
        int32_t frame = instr->memory[i].frame;
        if (frame == NO_FRAME_OBJECT || colouring->target[frame] == frame)
            continue;
        MemoryAccess *memory =
            arena_copy(&fn->arena, instr->memory, instr->memory_count * sizeof *memory);
        memory[i].frame = colouring->target[frame];
        EDIT(fn, instr->memory, memory);
    }
}

static void resize_objects(const Colouring *colouring)
{
    Function *fn = colouring->fn;
    FOR_EACH (candidate, colouring->candidates) {
        FrameObject *object = fn->frame.items[candidate->frame];
        const Colour *colour = &colouring->colours[candidate->frame];
        if (colour->member_count) {
            EDIT(fn, object->size, colour->size);
            EDIT(fn, object->alignment, colour->alignment);
        } else {
            EDIT(fn, object->dead, true);
        }
    }
}

static bool stores_back(const Function *fn, const Instr *reload, const Instr *store)
{
    int32_t frame = instr_spill_slot(reload);
    return frame != NO_FRAME_OBJECT && instr_spill_slot(store) == frame &&
           fn->frame.items[frame]->spill_slot && instr_has(reload, OPCODE_MAY_LOAD) &&
           instr_has(store, OPCODE_MAY_STORE) && reg_is_physical(reload->operands[0].reg) &&
           reload->operands[0].reg == store->operands[0].reg;
}

/* A value that went from one slot to another is now stored where it came from. */
static uint32_t remove_idle_stores(Allocator *a, Block *block)
{
    uint32_t removed = 0;
    Instr *previous = NULL;
    for (Instr *instr = block->first, *next; instr; instr = next) {
        next = bundle_next(instr);
        if (instr_is_debug(instr))
            continue;
        if (!previous || !stores_back(a->fn, previous, instr)) {
            previous = instr;
            continue;
        }
        if (instr->operands[0].flags & OPERAND_KILLED)
            code_remove(a, previous);
        code_remove(a, instr);
        previous = NULL;
        removed++;
    }
    return removed;
}

void colour_stack_slots(Allocator *a)
{
    Colouring colouring = colouring_solve(a->fn, 0);
    if (colouring.moves) {
        record_colours(a, &colouring, REMARK_BYTES_TO_LANES);
        resize_objects(&colouring);
        uint32_t removed = 0;
        FOR_BLOCKS (block, a->fn) {
            FOR_INSTRS (instr, block)
                rename_slots(&colouring, instr);
            removed += remove_idle_stores(a, block);
        }
        if (removed)
            record_remark(&a->recorder, REMARK(REMARK_IDLE_STORES, removed));
    }
    colouring_free(&colouring);
}

void preview_stack_slot_colours(Allocator *a, uint32_t first)
{
    Colouring colouring = colouring_solve(a->fn, first);
    if (colouring.moves)
        record_colours(a, &colouring, REMARK_COLOURING_PREVIEW);
    colouring_free(&colouring);
}
