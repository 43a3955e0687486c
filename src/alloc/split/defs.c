/* The defs that give a product one of the parent's values: remats, copies, and the parent's own.
 * In LLVM: SplitEditor::defFromParent and SplitEditor::defValue. */
#include "alloc/constraints.h"
#include "alloc/remat.h"
#include "alloc/split/editor.h"
#include "mir/range_edit.h"

static void set_pair_state(Editor *editor, Product product, ValueId value, uint32_t state)
{
    *map_at(&editor->pairs, map_pair(product, value)) = state + 1;
}

static LaneMask lanes_defined_by_parent(const Vreg *parent, Slot def)
{
    LaneMask lanes = parent->interval->subranges ? 0 : LANES_ALL;
    FOR_SUBRANGES (sub, parent->interval) {
        ValueId value = range_value_at(sub, def);
        if (value != NO_VALUE && sub->values.items[value] == def)
            lanes |= sub->lanes;
    }
    return lanes;
}

static LaneMask lanes_written(const Instr *first, Reg reg)
{
    LaneMask lanes = 0;
    FOR_BUNDLE_OPERANDS (op, first)
        if (op->reg == reg && operand_is_def(op))
            lanes |= subreg_lanes(op->subreg);
    return lanes;
}

/* With subranges, the main range gets no segments until it is rebuilt from them. */
static void add_segment_of_def(Editor *editor, const Vreg *vreg, ValueId own, bool inherited)
{
    Arena *arena = &editor->a->fn->arena;
    Interval *interval = vreg->interval;
    if (!interval->subranges) {
        range_add_def_of(arena, &interval->main, own);
        return;
    }
    Slot def = interval->main.values.items[own];
    LaneMask lanes = inherited || !slot_instr(def) ? lanes_defined_by_parent(editor->parent, def)
                                                   : lanes_written(slot_instr(def), vreg->reg);
    FOR_SUBRANGES (sub, interval)
        if (sub->lanes & lanes)
            range_add_def(arena, sub, def);
}

/* The one def of a simple pair has no segment yet, since it would get the parent's. */
static void leave_simple_state(Editor *editor, Product product, ValueId value, uint32_t next)
{
    uint32_t state = pair_state(editor, product, value);
    if (state >= PAIR_SIMPLE)
        add_segment_of_def(editor, editor->products.items[product], state - PAIR_SIMPLE, false);
    if (state != PAIR_FORCED)
        set_pair_state(editor, product, value, next);
}

void pair_force(Editor *editor, Product product, ValueId value)
{
    leave_simple_state(editor, product, value, PAIR_FORCED);
}

void pair_define(Editor *editor, Product product, ValueId value, Slot def)
{
    const Vreg *vreg = editor->products.items[product];
    Interval *interval = vreg->interval;
    ValueId own = range_new_value(&editor->a->fn->arena, &interval->main, def);
    if (!interval->subranges && !map_get(&editor->pairs, map_pair(product, value))) {
        set_pair_state(editor, product, value, PAIR_SIMPLE + own);
        return;
    }
    leave_simple_state(editor, product, value, interval->subranges ? PAIR_FORCED : PAIR_MULTIPLE);
    add_segment_of_def(editor, vreg, own, def == parent_range(editor)->values.items[value]);
}

/* A copy leaves the product free to take a wider class than the remat's opcode would allow. */
static bool remat_narrows_class(const Editor *editor, const Instr *def, Slot probe)
{
    const Function *fn = editor->a->fn;
    const RegClass *of_def = operand_constraint(fn, &def->operands[0]);
    if (!slot_instr(probe) || !of_def)
        return false;
    const RegClass *of_use =
        class_narrowed_by_bundle(fn, class_widest_here(editor->a, editor->parent->rc),
                                 slot_instr(probe), def->operands[0].reg);
    return of_use && of_use != of_def && class_includes(of_use, of_def);
}

static const Instr *cheap_remat_at(const Editor *editor, Slot probe)
{
    const Instr *def = original_def_at(editor->a, editor->parent, probe);
    bool usable = def && instr_has(def, OPCODE_CHEAP) &&
                  remat_verdict(editor->a, def, probe) == REMAT_POSSIBLE &&
                  !remat_narrows_class(editor, def, probe);
    return usable ? def : NULL;
}

static Instr *build_copy(const Editor *editor, const Vreg *to, SubReg part, unsigned def_flags)
{
    const Vreg *from = editor->parent;
    Instr *copy =
        BUILD(editor->a, opcode_known(from->wwm ? OP_WWM_COPY : OP_COPY),
              operand_reg(to->reg, part, OPERAND_DEF | def_flags), operand_reg(from->reg, part, 0));
    copy->flags |= INSTR_SPLIT_COPY;
    return copy;
}

static Instr *insert_partial_copy(Editor *editor, const Vreg *to, LaneMask lanes, Position where,
                                  Placement why)
{
    Allocator *a = editor->a;
    Instr *first = NULL;
    for (SubReg part; (part = class_take_part(editor->parent->rc, &lanes));) {
        Instr *copy = build_copy(editor, to, part, first ? OPERAND_INTERNAL : OPERAND_UNDEF);
        code_insert(a, copy, ROLE_SPLIT_COPY, where, first ? PLACED_BY_PASS : why);
        if (first)
            instr_bundle_with_previous(a->fn, copy);
        else
            first = copy;
    }
    return first;
}

/* Only the lanes that the original has live are copied. */
static Instr *insert_copy(Editor *editor, const Vreg *to, LaneMask lanes, Position where,
                          Placement why)
{
    Allocator *a = editor->a;
    Instr *instr = NULL;
    if (!lanes) {
        instr = BUILD(a, opcode_known(OP_IMPLICIT_DEF), operand_reg(to->reg, 0, OPERAND_DEF));
        code_insert(a, instr, ROLE_PLACEHOLDER, where, why);
        return instr;
    }
    if (to->rc->lanes & ~lanes)
        instr = insert_partial_copy(editor, to, lanes, where, why);
    if (instr) {
        interval_refine(&a->fn->arena, to->interval, to->reg, lanes);
        return instr;
    }
    instr = build_copy(editor, to, 0, 0);
    code_insert(a, instr, ROLE_SPLIT_COPY, where, why);
    return instr;
}

Slot insert_def(Editor *editor, Product product, ValueId value, Slot probe, Position where,
                Placement why)
{
    Allocator *a = editor->a;
    Vreg *vreg = editor->products.items[product];
    const Interval *original = vreg_interval(vreg_of(a, vreg->original));
    const Instr *model = cheap_remat_at(editor, probe);
    LaneMask lanes = original->subranges ? interval_lanes_at(original, probe, 0) : LANES_ALL;
    Instr *instr = model ? remat_insert(a, model, vreg, where, why)
                         : insert_copy(editor, vreg, lanes, where, why);
    editor->remade[value] |= model != NULL;
    /* Interference may end at a deleted instruction, so products begin late and end early. */
    Slot def = slot_reg(numbering_add(a->fn, instr, product ? NUMBER_LATE : NUMBER_EARLY));
    pair_define(editor, product, value, def);
    return def;
}
