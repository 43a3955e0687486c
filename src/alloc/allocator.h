/* The allocator's state, and the small operations that all its parts share.
 * In LLVM: RAGreedy, RAGreedy::ExtraRegInfo and VirtRegMap. */
#ifndef REGSCOPE_ALLOC_ALLOCATOR_H
#define REGSCOPE_ALLOC_ALLOCATOR_H

#include "alloc/alloc.h"
#include "analysis/cfg.h"
#include "analysis/intervals.h"
#include "mir/edit.h"
#include "mir/numbering.h"
#include "trace/record.h"

#include <math.h>

typedef VEC(Vreg *) Vregs;
typedef VEC(uint64_t) Queue; /* a heap of queue_key values */

typedef struct {
    Slot slot;
    RegMask mask;
} Call;

typedef struct Allocator {
    Function *fn;
    const AllocOptions *options;
    Recorder recorder;
    Liveness *liveness;
    bool cancelled;
    struct Follower *follower; /* of a compile; or NULL */

    VEC(Call) calls;     /* every register mask, in layout order */
    Numbers first_calls; /* by block, and one more: how many calls come before it */
    VEC(RegMask) distinct_masks;
    bool *units_seen;        /* by Unit; see fixed.h */
    bool lacks_debug_instrs; /* known after the first rewrite; allocation adds none */
    struct Matrix *matrix;
    struct Registers *registers; /* the reserved set and class orders, as last frozen */

    /* These last for one greedy round. */
    Queue queue;
    uint32_t next_cascade;
    uint32_t staged_count; /* registers numbered from here on never had a stage */
    Vregs broken_hints;
    Instrs remat_sources; /* dead defs kept so that remats can copy them */
    struct Splitter *splitter;
    struct Spiller *spiller;

    Numbers instr_marks; /* by Instr.id; counts while it equals `instr_epoch` */
    uint32_t instr_epoch;
} Allocator;

static inline Vreg *vreg_of(const Allocator *a, Reg reg)
{
    return function_vreg(a->fn, reg);
}

static inline bool vreg_is_spillable(const Vreg *vreg)
{
    return !isinf(vreg->weight);
}

static inline bool vreg_is_assigned(const Vreg *vreg)
{
    return vreg->fate == FATE_ASSIGNED;
}

bool vregs_contain(const Vregs *vregs, const Vreg *vreg);

/* Its interval as the allocator must see it: that of an erased or spilled register is kept for
 * display, but counts as empty. */
const Interval *vreg_interval(const Vreg *vreg);
/* A physical register itself, or a virtual one's assignment, or REG_NONE. */
Reg reg_location(const Allocator *a, Reg reg);

void vreg_set_stage(Allocator *a, Vreg *vreg, Stage stage);
/* A new member of `model`'s family, with its class and flags, cut from `parent`. */
Vreg *vreg_new_sibling(Allocator *a, const Vreg *model, const Vreg *parent);
/* Narrows the class to `rc`, if they have a common subclass. */
void vreg_constrain(Allocator *a, Vreg *vreg, const RegClass *rc);
/* Takes a register that has no operands left out of the allocation. */
void vreg_retire(Allocator *a, Vreg *vreg, Fate fate);

/* For walks that must meet each instruction once. */
void instr_marks_clear(Allocator *a);
bool instr_first_visit(Allocator *a, const Instr *instr);
/* Skips along the register's operand list to the next bundle, so that each is visited once. */
Operand *mention_after_bundle(const Operand *op);

/* Where code goes: before an instruction, or at the block's end if that is NULL. */
typedef struct {
    Block *block;
    Instr *before;
} Position;

static inline Position position_before(const Instr *instr)
{
    return (Position){instr->block, bundle_first(instr)};
}

static inline Position position_after(const Instr *instr)
{
    return (Position){instr->block, bundle_next(instr)};
}

/* After the block's prologue for `reg`. The boundary is noted in the trace. */
Position position_at_top(Allocator *a, Block *block, Reg reg);

/* The block's first terminator, or its end. `cache`, by block, keeps the first answer, as LLVM
 * does: a store placed after a terminator later does not move the point. */
Slot last_insertion_point(Slot *cache, const Block *block);
/* The `debug-location` part of an instruction's suffix, or NULL. Debug instructions are passed
 * over. */
const char *debug_location_from(const Instr *instr);

/* These change the code and record the effect. An inserted instruction still needs its number. */
void code_insert(Allocator *a, Instr *instr, InstrRole role, Position where, Placement why);
void code_replace(Allocator *a, Instr *old, Instr *replacement, InstrRole role, Placement why);
void code_remove(Allocator *a, Instr *instr);
void code_remove_bundle(Allocator *a, Instr *first);
/* Makes an instruction with the given operands followed by its opcode's implicit ones. */
Instr *code_build(Allocator *a, const Opcode *opcode, const Operand *operands, unsigned count);

#define BUILD(a, opcode, ...)                                                                      \
    code_build((a), (opcode), (const Operand[]){__VA_ARGS__},                                      \
               sizeof((const Operand[]){__VA_ARGS__}) / sizeof(Operand))

#endif
