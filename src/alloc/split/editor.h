/* Carries out a split.
 *
 * A split is planned as a map from ranges of slots to products. What is not mapped belongs to
 * product 0, the complement. Entering or leaving a product inserts a def of the parent's value;
 * editor_finish then renames the operands and works out the products' intervals.
 *
 * In LLVM: SplitEditor. */
#ifndef REGSCOPE_ALLOC_SPLIT_EDITOR_H
#define REGSCOPE_ALLOC_SPLIT_EDITOR_H

#include "alloc/split/splitter.h"
#include "base/map.h"

typedef uint32_t Product;
enum {
    COMPLEMENT = 0
};
#define NOT_PLANNED UINT32_MAX

/* What is expected to become of the complement: LLVM's ComplementSpillMode. */
typedef enum {
    MODE_PARTITION, /* a register like any other: products never overlap it */
    MODE_SIZE,      /* spilled: as few copies into it as possible */
    MODE_SPEED,     /* spilled: but no copy is moved to a hotter block */
} ComplementMode;

typedef struct {
    Slot start, end;
    Product product;
} Share;

typedef struct {
    Allocator *a;
    Vreg *parent;
    ComplementMode mode;
    uint32_t first_new; /* the number of the complement, and so of the first new register */
    Vregs products;
    VEC(Share) shares; /* sorted and merged once finishing begins */
    Map pairs;         /* see pair_state */
    bool *remade;      /* by parent value: it was rematerialised somewhere */
    Numbers plan_of;   /* after finishing: the Product that each new register came from */
} Editor;

/* Starts the split's step in the trace, and makes the complement. editor_open adds a product, and
 * editor_assign maps [start, end) to one. */
Editor editor_begin(Allocator *a, SplitKind kind, ComplementMode mode);
Product editor_open(Editor *editor);
void editor_assign(Editor *editor, Product product, Slot start, Slot end);
/* Lets `product` serve the uses in [start, end) while the complement is live there too. */
void editor_overlap(Editor *editor, Product product, Slot start, Slot end);

/* Each inserts a def, and returns its slot. Entering defines the product, and leaving the
 * complement. The two at a block's border also assign the part between the def and the border. */
Slot enter_before(Editor *editor, Product product, Slot slot);
Slot enter_after(Editor *editor, Product product, Slot slot);
Slot enter_at_end(Editor *editor, Product product, Block *block);
Slot leave_before(Editor *editor, Slot slot);
Slot leave_after(Editor *editor, Slot slot);
Slot leave_at_top(Editor *editor, Product product, Block *block);

/* Whether a product of its own for this stretch would be easier to allocate than the parent. */
bool stretch_is_worth_isolating(Allocator *a, const Stretch *stretch);
void editor_isolate(Editor *editor, const Stretch *stretch);

/* Gives a new register its stage. `plan` is its Product, or NOT_PLANNED. */
typedef Stage (*StageRule)(const Editor *editor, const Vreg *vreg, Product plan,
                           const void *context);
/* Completes the split, appends the products to `pending`, and frees the editor. */
void editor_finish(Editor *editor, StageRule rule, const void *context, Vregs *pending);

/* The rest is shared by the editor's own files. */

/* For each pair of a product and one of the parent's values: how the product's liveness for that
 * value will be found. With one def, the parent's segments can simply be copied. */
enum {
    PAIR_MULTIPLE, /* by several defs or none: it takes the parent's segments, and maybe PHIs */
    PAIR_FORCED,   /* its liveness is computed anew from the uses */
    PAIR_SIMPLE,   /* by one def, whose value number is added to this */
};

static inline uint32_t pair_state(const Editor *editor, Product product, ValueId value)
{
    uint32_t stored = map_get(&editor->pairs, map_pair(product, value));
    return stored ? stored - 1 : PAIR_MULTIPLE;
}

static inline const Range *parent_range(const Editor *editor)
{
    return &editor->parent->interval->main;
}

/* Adds a def of the parent's `value` to the product's interval. */
void pair_define(Editor *editor, Product product, ValueId value, Slot def);
void pair_force(Editor *editor, Product product, ValueId value);

/* Inserts a remat or a copy that gives `product` the value that the parent has at `probe`. */
Slot insert_def(Editor *editor, Product product, ValueId value, Slot probe, Position where,
                Placement why);

/* The position of the first share that ends after `slot`. */
uint32_t share_find(const Editor *editor, Slot slot);
Product product_at(const Editor *editor, Slot slot);

void hoist_back_copies(Editor *editor);
/* Gives the products their intervals and operands. Returns whether some defs may now be dead. */
bool transfer_to_products(Editor *editor);

#endif
