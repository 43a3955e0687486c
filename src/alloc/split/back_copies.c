/* Copies into the complement will become stores. One that dominates the others makes them
 * needless, so they are replaced by it, or by a new one in a block that dominates them all.
 * In LLVM: SplitEditor::hoistCopies. */
#include "alloc/split/editor.h"
#include "base/memory.h"
#include "mir/range_edit.h"

/* Where the one def of a parent value should be. */
typedef struct {
    Block *block;
    Slot def;       /* NULL while that block has none */
    Frequency cost; /* of the defs that a new one would replace */
    bool declined;
} Site;

typedef struct {
    Slot def;
    ValueId value;       /* the parent's */
    uint32_t tree_enter; /* of its block */
} BackCopy;

typedef VEC(BackCopy) BackCopies;

static BackCopies defs_of_complement(const Editor *editor)
{
    BackCopies copies = {0};
    FOR_EACH (def, editor->products.items[COMPLEMENT]->interval->main.values) {
        ValueId value = *def ? range_value_at(parent_range(editor), *def) : NO_VALUE;
        if (value != NO_VALUE)
            vec_push(copies, (BackCopy){*def, value,
                                        block_facts(editor->a->fn, slot_block(*def))->tree_enter});
    }
    return copies;
}

static void include_def(const Function *fn, Site *site, Slot def)
{
    Block *block = slot_block(def);
    if (!site->block || site->block == block) {
        site->block = block;
        site->def = site->def ? slot_min(site->def, def) : def;
        return;
    }
    Block *above = common_dominator(fn, site->block, block);
    site->cost = frequency_add(site->cost, block_frequency(fn, block));
    site->declined |= !above;
    if (above && above != site->block) {
        site->block = above;
        site->def = above == block ? def : NULL;
    }
}

static void find_sites(const Editor *editor, Site *sites)
{
    BackCopies copies = defs_of_complement(editor);
    FOR_EACH (copy, copies) {
        Site *site = &sites[copy->value];
        if (editor->remade[copy->value])
            continue;
        if (copy->def == parent_range(editor)->values.items[copy->value])
            *site = (Site){.block = slot_block(copy->def), .def = copy->def};
        else if (pair_state(editor, COMPLEMENT, copy->value) < PAIR_SIMPLE)
            include_def(editor->a->fn, site, copy->def);
    }
    vec_free(copies);
}

/* A dominator of `block` in as few loops as possible, still dominated by `home`. */
static Block *outside_loops(const Function *fn, Block *block, const Block *home)
{
    const Loop *home_loop = block_facts(fn, home)->loop;
    Block *best = block;
    for (const Loop *loop; (loop = block_facts(fn, block)->loop) && loop != home_loop;) {
        if (loop->depth < block_facts(fn, best)->loop->depth)
            best = block;
        block = block_facts(fn, loop->header)->dominator;
        if (!block || !block_dominates(fn, home, block))
            return best;
    }
    return block;
}

static void insert_at_site(Editor *editor, Site *site, ValueId value)
{
    const Function *fn = editor->a->fn;
    Slot origin = parent_range(editor)->values.items[value];
    Block *block = outside_loops(fn, site->block, slot_block(origin));
    site->declined = editor->mode == MODE_SPEED && block_frequency(fn, block) > site->cost;
    if (site->declined)
        return;
    Slot point = last_split_point(editor->a, block);
    site->declined = slot_at_or_before(point, origin);
    if (!site->declined)
        site->def = insert_def(editor, COMPLEMENT, value, point,
                               (Position){block, slot_instr(point)}, PLACED_COMMON_DOMINATOR);
}

static int compare_in_tree_order(const void *left, const void *right)
{
    const BackCopy *a = left;
    const BackCopy *b = right;
    if (a->value != b->value)
        return COMPARE(a->value, b->value);
    return a->tree_enter != b->tree_enter ? COMPARE(a->tree_enter, b->tree_enter)
                                          : compare_slots(&a->def, &b->def);
}

static void add_dominated(const Function *fn, BackCopies *copies, const Site *sites,
                          BackCopies *needless)
{
    vec_sort(*copies, compare_in_tree_order);
    const BackCopy *root = NULL;
    FOR_EACH (copy, *copies) {
        if (!sites[copy->value].declined || !block_facts(fn, slot_block(copy->def))->reachable)
            continue;
        if (root && root->value == copy->value &&
            block_dominates(fn, slot_block(root->def), slot_block(copy->def)))
            vec_push(*needless, *copy);
        else
            root = copy;
    }
}

static const Instr *previous_bundle(const Instr *instr)
{
    do
        instr = instr->prev;
    while (instr && !instr->entry);
    return instr ? bundle_first(instr) : NULL;
}

/* The product that the copy read now ends at its last real use. */
static void remove_back_copy(Editor *editor, BackCopy copy)
{
    const Instr *previous = previous_bundle(slot_instr(copy.def));
    interval_remove_def(editor->products.items[COMPLEMENT]->interval, copy.def);
    code_remove_bundle(editor->a, slot_instr(copy.def));
    uint32_t at = share_find(editor, slot_previous(copy.def));
    if (at == editor->shares.count || editor->shares.items[at].end != copy.def)
        return;
    Share *share = &editor->shares.items[at];
    if (previous && instr_reads_vreg(previous, editor->parent->reg) &&
        slot_before(share->start, slot_reg(instr_slot(previous))))
        share->end = slot_reg(instr_slot(previous));
    else
        pair_force(editor, share->product, copy.value);
}

static void remove_needless(Editor *editor, const Site *sites)
{
    BackCopies copies = defs_of_complement(editor);
    BackCopies needless = {0};
    FOR_EACH (copy, copies) {
        const Site *site = &sites[copy->value];
        if (site->block && !site->declined && site->def != copy->def)
            vec_push(needless, *copy);
    }
    if (editor->mode == MODE_SPEED)
        add_dominated(editor->a->fn, &copies, sites, &needless);
    FOR_EACH (copy, needless)
        pair_force(editor, COMPLEMENT, copy->value);
    FOR_EACH (copy, needless)
        remove_back_copy(editor, *copy);
    vec_free(copies);
    vec_free(needless);
}

void hoist_back_copies(Editor *editor)
{
    uint32_t count = parent_range(editor)->values.count;
    Site *sites = NEW_ARRAY(Site, count);
    find_sites(editor, sites);
    for (ValueId value = 0; value < count; value++)
        if (sites[value].block && !sites[value].def && !sites[value].declined)
            insert_at_site(editor, &sites[value], value);
    remove_needless(editor, sites);
    free(sites);
}
