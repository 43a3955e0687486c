/* Values are followed through copies, stores and reloads along a depth-first walk of the blocks.
 * Any one path to an instruction shows what a register holds there, so no block is seen twice.
 *
 * A value is known by the instruction of the input that reads it next, or else by the one that
 * made it. The reader comes first because the allocator folds away copies between the two. */
#include "spills/accesses.h"

#include "analysis/cfg.h"
#include "analysis/words.h"
#include "base/map.h"
#include "base/memory.h"

/* What one 32-bit place holds. */
typedef struct {
    Reg value;
    uint32_t access; /* the last to move it, from 1; or 0 */
} Content;

typedef struct {
    uint32_t place;
    Content content;
} Undo;

typedef struct {
    uint32_t feeder; /* the access that moved the value before, from 1; or 0 */
    bool settled;
} Link;

typedef struct {
    const Function *fn;
    SpillAccesses accesses;
    uint32_t *access_of;     /* by Instr.id, from 1 */
    const Instr **originals; /* by Instr.id, in the input */
    Link *links;             /* by access, from 1 */
    VEC(Content) places;     /* the registers' words, and then those of slots and lanes */
    Map stack_places;
    VEC(Undo) undo;
} Tracker;

static bool is_lane_access(const Instr *instr)
{
    return instr->operand_count >= 3 && instr->operands[2].kind == OPERAND_IMM &&
           (instr_is(instr, OP_SI_SPILL_S32_TO_VGPR) ||
            instr_is(instr, OP_SI_RESTORE_S32_FROM_VGPR) ||
            (instr->step &&
             (instr_is(instr, OP_V_WRITELANE_B32) || instr_is(instr, OP_V_READLANE_B32))));
}

static bool writes_lane(const Instr *instr)
{
    return instr_is(instr, OP_SI_SPILL_S32_TO_VGPR) || instr_is(instr, OP_V_WRITELANE_B32);
}

static Reg moved_register(const Instr *instr)
{
    return instr->operands[is_lane_access(instr) && writes_lane(instr)].reg;
}

static void note_access(Arena *arena, Tracker *tracker, const Instr *instr, double frequency)
{
    bool in_lane = is_lane_access(instr);
    if ((!in_lane && instr_spill_slot(instr) == NO_FRAME_OBJECT) ||
        !reg_is_physical(moved_register(instr)))
        return;
    uint32_t words = phys_word_count(moved_register(instr));
    vec_push_in(
        arena, tracker->accesses,
        (SpillAccess){.instr = instr,
                      .is_store = in_lane ? writes_lane(instr) : instr_has(instr, OPCODE_MAY_STORE),
                      .is_scalar = in_lane || instr_has(instr, OPCODE_SGPR_SPILL),
                      .is_whole_wave = instr_has(instr, OPCODE_WWM_SPILL),
                      .words = words,
                      .cost = words * frequency});
    tracker->access_of[instr->id] = tracker->accesses.count;
}

/* ---- Places ---- */

static WordSpan words_of_operand(const Operand *op)
{
    return reg_is_physical(op->reg) ? words_of(op->reg) : (WordSpan){0};
}

static void put(Tracker *tracker, uint32_t place, Content content)
{
    vec_push(tracker->undo, (Undo){place, tracker->places.items[place]});
    tracker->places.items[place] = content;
}

static uint32_t stack_place(Tracker *tracker, const Instr *instr, uint32_t word)
{
    uint32_t *place = is_lane_access(instr)
                          ? map_at_wide(&tracker->stack_places,
                                        map_pair(instr->operands[!writes_lane(instr)].reg,
                                                 (uint32_t)instr->operands[2].imm),
                                        1)
                          : map_at_wide(&tracker->stack_places,
                                        map_pair((uint32_t)instr_spill_slot(instr), word), 0);
    if (!*place) {
        *place = tracker->places.count;
        vec_push(tracker->places, (Content){0});
    }
    return *place;
}

/* ---- Instructions ---- */

static void follow_access(Tracker *tracker, uint32_t number)
{
    SpillAccess *access = &tracker->accesses.items[number - 1];
    WordSpan span = words_of(moved_register(access->instr));
    for (uint32_t word = 0; word < span.count; word++) {
        uint32_t stack = stack_place(tracker, access->instr, word);
        Content moved = tracker->places.items[access->is_store ? span.first + word : stack];
        if (!access->value && !access->is_whole_wave)
            access->value = moved.value;
        if (!access->is_store && !tracker->links[number].feeder)
            tracker->links[number].feeder = moved.access;
        put(tracker, access->is_store ? stack : span.first + word, (Content){moved.value, number});
    }
}

static void follow_copy(Tracker *tracker, const Instr *copy)
{
    WordSpan to = words_of_operand(&copy->operands[0]);
    WordSpan from = words_of_operand(&copy->operands[1]);
    /* The two may overlap. */
    for (uint32_t i = 0; i < to.count; i++) {
        uint32_t word = to.first > from.first ? to.count - 1 - i : i;
        put(tracker, to.first + word,
            word < from.count ? tracker->places.items[from.first + word] : (Content){0});
    }
}

static void settle(Tracker *tracker, uint32_t number, Reg value)
{
    for (; number && !tracker->links[number].settled; number = tracker->links[number].feeder) {
        tracker->links[number].settled = true;
        if (!tracker->accesses.items[number - 1].is_whole_wave)
            tracker->accesses.items[number - 1].value = value;
    }
}

/* The virtual register that stood there in the input, if any did. */
static Reg original_register(const Tracker *tracker, const Operand *op)
{
    const Instr *original = tracker->originals[op->instr->id];
    unsigned position = operand_position(op);
    if (!original || position >= original->operand_count)
        return REG_NONE;
    return reg_is_virtual(original->operands[position].reg) ? original->operands[position].reg
                                                            : REG_NONE;
}

static void follow_operand(Tracker *tracker, const Operand *op)
{
    Reg value = original_register(tracker, op);
    /* Rewriting adds implicit operands for whole tuples, which move nothing. */
    if (!value && (op->flags & OPERAND_IMPLICIT || !operand_is_def(op)))
        return;
    WordSpan span = words_of_operand(op);
    for (uint32_t place = span.first; place < span.first + span.count; place++) {
        if (!operand_is_def(op))
            settle(tracker, tracker->places.items[place].access, value);
        put(tracker, place, (Content){value, 0});
    }
}

static void follow_instr(Tracker *tracker, const Instr *instr)
{
    if (tracker->access_of[instr->id]) {
        follow_access(tracker, tracker->access_of[instr->id]);
    } else if (instr->step && instr_is_copy(instr) && instr->operand_count >= 2) {
        follow_copy(tracker, instr);
    } else if (!instr_is_debug(instr) && !(instr->step && instr_is(instr, OP_KILL))) {
        FOR_OPERANDS (op, instr)
            if (operand_is_use(op) && !(op->flags & OPERAND_UNDEF))
                follow_operand(tracker, op);
        FOR_OPERANDS (op, instr)
            if (operand_is_def(op))
                follow_operand(tracker, op);
    }
}

/* ---- Blocks ---- */

typedef struct {
    const Block *block;
    uint32_t undo_count; /* at the end of the predecessor that leads to it */
} Turn;

static void walk_blocks(Tracker *tracker)
{
    const Function *fn = tracker->fn;
    bool *seen = NEW_ARRAY(bool, fn->blocks.count);
    VEC(Turn) turns = {0};
    vec_push(turns, (Turn){fn->blocks.items[0], 0});
    while (turns.count) {
        Turn turn = vec_pop(turns);
        if (seen[turn.block->index])
            continue;
        seen[turn.block->index] = true;
        while (tracker->undo.count > turn.undo_count) {
            Undo undo = vec_pop(tracker->undo);
            tracker->places.items[undo.place] = undo.content;
        }
        FOR_INSTRS (instr, turn.block)
            follow_instr(tracker, instr);
        FOR_EACH (edge, turn.block->successors)
            vec_push(turns, (Turn){edge->to, tracker->undo.count});
    }
    vec_free(turns);
    free(seen);
}

static void find_values(Tracker *tracker, const Function *input)
{
    tracker->originals =
        NEW_ARRAY(const Instr *, MAX(tracker->fn->instr_count, input->instr_count));
    FOR_BLOCKS (block, input)
        FOR_INSTRS (instr, block)
            tracker->originals[instr->id] = instr;
    tracker->links = NEW_ARRAY(Link, tracker->accesses.count + 1);
    for (uint32_t word = 0; word < WORD_COUNT; word++)
        vec_push(tracker->places, (Content){0});
    walk_blocks(tracker);
    free((void *)tracker->originals);
    free(tracker->links);
    vec_free(tracker->places);
    vec_free(tracker->undo);
    map_free(&tracker->stack_places);
}

SpillAccesses spill_accesses_find(Arena *arena, const Function *fn, const Function *input)
{
    Tracker tracker = {.fn = fn, .access_of = NEW_ARRAY(uint32_t, fn->instr_count + 1)};
    FOR_BLOCKS (block, fn) {
        double frequency = frequency_relative(fn, block_frequency(fn, block));
        FOR_INSTRS (instr, block)
            note_access(arena, &tracker, instr, frequency);
    }
    if (input && tracker.accesses.count)
        find_values(&tracker, input);
    free(tracker.access_of);
    return tracker.accesses;
}
