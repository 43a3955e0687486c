/* After a round, the stores of one value to one slot are thinned out: those below another in the
 * dominator tree go, and several may give way to one in a colder block above them.
 * In LLVM: HoistSpillHelper. */
#include "alloc/dead_code.h"
#include "alloc/spill/spiller.h"
#include "base/memory.h"
#include "mir/range_edit.h"

typedef struct {
    Instr *instr;
    const Opcode *opcode; /* differs from the instruction's once it is disarmed */
} Store;

typedef struct {
    const Vreg *original;
    const Range *range; /* the original's, as it was at its first store */
    ValueId value;
    VEC(Store) stores;
} Group;

/* A block on the way from a store up to the block that defines the value. */
typedef struct {
    uint32_t group; /* one more than the group for which the rest holds */
    bool on_path, dominated;
    bool replaced; /* a new store above it serves it */
    Instr *store;
    Vreg *source; /* for a new store here */
    Frequency cost;
    uint32_t count; /* of the stores at or below it that `cost` sums */
} Node;

typedef struct Spiller {
    Arena arena;
    VEC(Group) groups;
    VEC(Range *) snapshots;
    Map group_of, snapshot_of; /* positions in those two, plus one */
} Spiller;

typedef struct {
    Allocator *a;
    Node *nodes;
    Slot *last_points;
    Vregs *products; /* by original */
    uint32_t group;
    Numbers path; /* each block after its dominator */
    Instrs needless;
    uint32_t inserted, removed;
    bool has_step;
} Hoist;

void spiller_open(Allocator *a)
{
    a->spiller = NEW(Spiller);
}

void spiller_close(Allocator *a)
{
    map_free(&a->spiller->group_of);
    map_free(&a->spiller->snapshot_of);
    arena_free(&a->spiller->arena);
    free(a->spiller);
    a->spiller = NULL;
}

static const Range *snapshot(Spiller *spiller, const Vreg *original)
{
    uint32_t *position = map_at(&spiller->snapshot_of, original->reg);
    if (!*position) {
        Range copy = range_copy(&spiller->arena, &vreg_interval(original)->main);
        vec_push_in(&spiller->arena, spiller->snapshots,
                    arena_copy(&spiller->arena, &copy, sizeof copy));
        *position = spiller->snapshots.count;
    }
    return spiller->snapshots.items[*position - 1];
}

void remember_store(Allocator *a, const Vreg *original, Instr *store)
{
    Spiller *spiller = a->spiller;
    const Range *range = snapshot(spiller, original);
    ValueId value = range_value_at(range, slot_reg(instr_slot(store)));
    if (value == NO_VALUE)
        return;
    uint32_t *position = map_at(&spiller->group_of, map_pair(original->reg, value));
    if (!*position) {
        vec_push_in(&spiller->arena, spiller->groups, (Group){original, range, value, {0}});
        *position = spiller->groups.count;
    }
    vec_push_in(&spiller->arena, spiller->groups.items[*position - 1].stores,
                (Store){store, store->opcode});
}

static Node *node_of(Hoist *hoist, const Block *block)
{
    Node *node = &hoist->nodes[block->index];
    if (node->group != hoist->group)
        *node = (Node){.group = hoist->group};
    return node;
}

static Block *dominator_of(const Hoist *hoist, const Block *block)
{
    return block_facts(hoist->a->fn, block)->dominator;
}

static void keep_earliest_in_block(Hoist *hoist, Instr *store)
{
    Node *node = node_of(hoist, store->block);
    Instr *later = store;
    if (!node->store || slot_before(instr_slot(store), instr_slot(node->store))) {
        later = node->store;
        node->store = store;
    }
    if (later)
        vec_push(hoist->needless, later);
}

/* Adds the blocks from the root down to `block` that are not on the path yet. */
static void extend_path(Hoist *hoist, const Block *root, const Block *block)
{
    uint32_t low = hoist->path.count;
    for (; !node_of(hoist, block)->on_path; block = dominator_of(hoist, block)) {
        node_of(hoist, block)->on_path = true;
        vec_push(hoist->path, block->index);
        if (block == root)
            break;
    }
    for (uint32_t high = hoist->path.count; low + 1 < high; low++) {
        uint32_t moved = hoist->path.items[--high];
        hoist->path.items[high] = hoist->path.items[low];
        hoist->path.items[low] = moved;
    }
}

/* NULL for the root. */
static Node *node_above(Hoist *hoist, uint32_t index)
{
    if (index == hoist->path.items[0])
        return NULL;
    return node_of(hoist, dominator_of(hoist, hoist->a->fn->blocks.items[index]));
}

static void build_tree(Hoist *hoist, const Group *group)
{
    const Function *fn = hoist->a->fn;
    const Block *root = slot_block(group->range->values.items[group->value]);
    hoist->path.count = 0;
    FOR_EACH (store, group->stores) {
        const Block *block = store->instr->block;
        if (!block || store->instr->opcode != store->opcode || !block_facts(fn, block)->reachable ||
            !block_dominates(fn, root, block))
            continue;
        keep_earliest_in_block(hoist, store->instr);
        extend_path(hoist, root, block);
    }
    FOR_EACH (index, hoist->path) {
        const Node *above = node_above(hoist, *index);
        hoist->nodes[*index].dominated = above && (above->dominated || above->store);
    }
}

static bool is_wholly_live(const Vreg *vreg, Slot slot)
{
    if (!range_live_at(&vreg_interval(vreg)->main, slot))
        return false;
    FOR_SUBRANGES (sub, vreg->interval)
        if (!range_live_at(sub, slot))
            return false;
    return true;
}

static Vreg *source_at_end(Hoist *hoist, const Group *group, const Block *block)
{
    Slot point = last_insertion_point(hoist->last_points, block);
    if (slot_before(point, group->range->values.items[group->value]))
        return NULL;
    FOR_EACH (product, hoist->products[vreg_index(group->original->reg)])
        if (is_wholly_live(*product, point))
            return *product;
    return NULL;
}

/* Merging several stores is worth a slightly hotter block. */
static void weigh_node(Hoist *hoist, const Group *group, const Block *block)
{
    Node *node = node_of(hoist, block);
    Frequency own = block_frequency(hoist->a->fn, block);
    Frequency bar = node->count > 1 ? frequency_scale(own, probability_of(9, 10)) : own;
    if (!node->store && node->cost > bar)
        node->source = source_at_end(hoist, group, block);
    if (node->store || node->source) {
        node->cost = own;
        node->count = 1;
    }
    Node *above = node_above(hoist, block->index);
    if (above) {
        above->cost = frequency_add(above->cost, node->cost);
        above->count += node->count;
    }
}

static void open_step(Hoist *hoist)
{
    if (!hoist->has_step)
        record_pass(&hoist->a->recorder, PASS_HOIST_SPILLS);
    hoist->has_step = true;
}

static void apply_node(Hoist *hoist, const Group *group, Block *block)
{
    Node *node = node_of(hoist, block);
    const Node *above = node_above(hoist, block->index);
    node->replaced = above && (above->replaced || above->source);
    if (node->store && (node->replaced || node->dominated))
        vec_push(hoist->needless, node->store);
    if (!node->source || node->replaced)
        return;
    open_step(hoist);
    Position where = {block, slot_instr(last_insertion_point(hoist->last_points, block))};
    store_insert(hoist->a, node->source, group->original->frame, where, PLACED_HOISTED);
    hoist->inserted++;
}

static void hoist_group(Hoist *hoist, const Group *group)
{
    Function *fn = hoist->a->fn;
    hoist->group++;
    build_tree(hoist, group);
    FOR_EACH_REVERSE (index, hoist->path)
        if (!hoist->nodes[*index].dominated)
            weigh_node(hoist, group, fn->blocks.items[*index]);
    FOR_EACH (index, hoist->path)
        apply_node(hoist, group, fn->blocks.items[*index]);
    if (!hoist->needless.count)
        return;
    open_step(hoist);
    lifetime_add(fn, range_edit(fn, &fn->frame.items[group->original->frame]->lifetime),
                 group->range, group->value);
    hoist->removed += hoist->needless.count;
    FOR_EACH (store, hoist->needless)
        store_disarm(fn, *store);
    dead_code_remove_late(hoist->a, &hoist->needless);
}

static Vregs *products_by_original(Arena *arena, const Function *fn)
{
    Vregs *products = ARENA_ARRAY(arena, Vregs, fn->vregs.count);
    FOR_EACH (entry, fn->vregs) {
        Vreg *vreg = *entry;
        if (vreg->original != vreg->reg && vreg->mentions && operand_is_def(vreg->mentions))
            vec_push_in(arena, products[vreg_index(vreg->original)], vreg);
    }
    return products;
}

static void note_tidying(const Hoist *hoist)
{
    Allocator *a = hoist->a;
    if (hoist->removed)
        record_remark(&a->recorder, REMARK(REMARK_STORES_MERGED, hoist->removed, hoist->inserted));
    if (a->remat_sources.count)
        record_remark(&a->recorder, REMARK(REMARK_DEAD_DEFS, a->remat_sources.count));
}

void spiller_tidy(Allocator *a)
{
    Arena *arena = &a->spiller->arena;
    Hoist hoist = {.a = a,
                   .nodes = ARENA_ARRAY(arena, Node, a->fn->blocks.count),
                   .last_points = ARENA_ARRAY(arena, Slot, a->fn->blocks.count),
                   .products = products_by_original(arena, a->fn)};
    FOR_EACH (group, a->spiller->groups)
        hoist_group(&hoist, group);
    if (a->remat_sources.count)
        open_step(&hoist);
    note_tidying(&hoist);
    dead_code_remove_remat_sources(a);
    vec_free(hoist.path);
    vec_free(hoist.needless);
}
