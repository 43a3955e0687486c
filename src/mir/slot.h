/* Program points. Numbers change as code is inserted, so a point is a reference to an entry of the
 * function's index list, and its number is read when needed. */
#ifndef REGSCOPE_MIR_SLOT_H
#define REGSCOPE_MIR_SLOT_H

#include "base/vec.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    SLOT_BASE,  /* `B`: block boundaries, and "just before the instruction" */
    SLOT_EARLY, /* `e`: early-clobber defs */
    SLOT_REG,   /* `r`: ordinary defs begin and ordinary reads end */
    SLOT_DEAD,  /* `d`: the end of a def that nobody reads */
    SLOT_KINDS,
} SlotKind;

/* Between freshly numbered entries. */
enum {
    SLOT_SPACING = 16
};

/* `number` is the entry's number, a multiple of four, plus the SlotKind. */
typedef struct Point {
    uint32_t number;
} Point;

/* Equal points are equal pointers, and NULL is none. Order them with slot_before, never `<`. */
typedef const Point *Slot;
typedef VEC(Slot) Slots;

typedef struct Entry {
    Point points[SLOT_KINDS];
    struct Entry *prev, *next;
    struct Instr *instr; /* a bundle's first member; NULL at a block boundary or in a hole */
    struct Block *block; /* a boundary belongs to the block it starts; NULL for the last entry */
    /* Never decreases along the list, and never changes: an added entry repeats its predecessor's.
     * Unlike a number it can be copied, so a search need not visit the entries that it passes. */
    uint32_t rank;
} Entry;

static inline bool slot_before(Slot a, Slot b)
{
    return a->number < b->number;
}

static inline bool slot_at_or_before(Slot a, Slot b)
{
    return a->number <= b->number;
}

/* For vec_sort. */
static inline int compare_slots(const void *a, const void *b)
{
    return COMPARE((*(const Slot *)a)->number, (*(const Slot *)b)->number);
}

static inline Slot slot_min(Slot a, Slot b)
{
    return slot_before(b, a) ? b : a;
}

static inline Slot slot_max(Slot a, Slot b)
{
    return slot_before(a, b) ? b : a;
}

static inline SlotKind slot_kind(Slot slot)
{
    return (SlotKind)(slot->number % SLOT_KINDS);
}

static inline Slot slot_base(Slot slot)
{
    return slot - slot_kind(slot);
}

static inline Slot slot_early(Slot slot)
{
    return slot_base(slot) + SLOT_EARLY;
}

static inline Slot slot_reg(Slot slot)
{
    return slot_base(slot) + SLOT_REG;
}

static inline Slot slot_dead(Slot slot)
{
    return slot_base(slot) + SLOT_DEAD;
}

static inline const Entry *slot_entry(Slot slot)
{
    return (const Entry *)slot_base(slot);
}

static inline struct Instr *slot_instr(Slot slot)
{
    return slot_entry(slot)->instr;
}

static inline struct Block *slot_block(Slot slot)
{
    return slot_entry(slot)->block;
}

static inline Slot slot_next(Slot slot)
{
    return slot_kind(slot) == SLOT_DEAD ? slot_entry(slot)->next->points : slot + 1;
}

static inline Slot slot_previous(Slot slot)
{
    return slot_kind(slot) == SLOT_BASE ? slot_entry(slot)->prev->points + SLOT_DEAD : slot - 1;
}

static inline bool slot_same_entry(Slot a, Slot b)
{
    return slot_base(a) == slot_base(b);
}

/* Whether `a` lies in an earlier entry than `b`. */
static inline bool slot_entry_before(Slot a, Slot b)
{
    return a->number / SLOT_KINDS < b->number / SLOT_KINDS;
}

/* For printf: `printf(SLOT_FORMAT, SLOT_ARGS(slot))` gives `112r`. */
#define SLOT_FORMAT "%u%c"
#define SLOT_ARGS(slot) slot_base(slot)->number, "Berd"[slot_kind(slot)]

#endif
