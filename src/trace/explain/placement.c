/* The code that a step inserted: where each instruction went, and why there. */
#include "trace/explain/telling.h"

#include "mir/print/print.h"

enum {
    MOST_QUOTED = 3,    /* a larger group is given by its blocks alone */
    MOST_BOUNDARIES = 6 /* of those that need no warning */
};

static const char *const placement_reasons[PLACED_BY_PASS] = {
    [PLACED_ENTER_BEFORE_USE] = "Where a piece begins, just before the first code that it covers",
    [PLACED_ENTER_AFTER_INTERFERENCE] = "Just after the planned register falls free",
    [PLACED_ENTER_AT_END] = "At the block's end, as the piece begins in a successor",
    [PLACED_LEAVE_AFTER_USE] = "Back to the remainder, just after a piece's last use",
    [PLACED_LEAVE_BEFORE_LAST_USE] =
        "Back to the remainder before a piece's last use, so that the piece ends there",
    [PLACED_LEAVE_BEFORE] =
        "Back to the remainder, before the planned register is taken or the block branches",
    [PLACED_LEAVE_AT_TOP] = "At the block's top, after its prologue, as the piece ends on entry",
    [PLACED_COMMON_DOMINATOR] = "In a block that dominates several copies, in place of them",
    [PLACED_BEFORE_USE] = "Just before a use",
    [PLACED_AFTER_DEF] = "Just after a def",
    [PLACED_FOLDED] = "In place of a copy",
    [PLACED_AFTER_SOURCE] = "Just after the def of a copy's source, which frees that sooner",
    [PLACED_AT_TOP] = "At the block's top, after its prologue, as the value arrives there",
    [PLACED_HOISTED] = "In a block that dominates other stores and runs less often",
};

/* An instruction may be inserted and found redundant in the same step. */
static bool stands_by(const Note *note, Placement why)
{
    return note->kind == NOTE_PLACED && note->placed.why == why && note->placed.instr->block;
}

static void list_quoted(Items *list, const Telling *t, const Instr *instr)
{
    Text text = {0};
    const Operand *first = instr->operands;
    if (instr->role == ROLE_STORE || instr->role == ROLE_RELOAD)
        text_format(&text, "%s %s %s", role_name(instr->role),
                    instr->role == ROLE_STORE ? "of" : "into", name_of(t, first->reg).text);
    else
        print_instr(&text, t->fn, instr, PRINT_BRIEF);
    if (instr->role == ROLE_REMAT)
        text_add(&text, " (a remat)");
    else if (instr_is_bundled(instr))
        text_add(&text, " (and the other live parts)");
    items_add(list, "%s in bb.%u", text_string(&text), instr->block->label);
    text_free(&text);
}

static void tell_group_by_blocks(const Telling *t, Placement why, InstrRole role)
{
    Numbers labels = {0};
    FOR_EACH (note, t->notes)
        if (stands_by(note, why) && note->placed.instr->role == role)
            vec_push(labels, note->placed.instr->block->label);
    numbers_sort(&labels);
    Items blocks = {.limit = UINT32_MAX};
    for (uint32_t first = 0, end; first < labels.count; first = end) {
        for (end = first + 1; end < labels.count && labels.items[end] == labels.items[first];)
            end++;
        if (end == first + 1 || end - first == labels.count)
            items_add(&blocks, "bb.%u", labels.items[first]);
        else
            items_add(&blocks, "bb.%u (%u)", labels.items[first], end - first);
    }
    if (labels.count && role == ROLE_SPLIT_COPY)
        say(t, "%s: %s", placement_reasons[why], counted(labels.count, "copy", "copies").text);
    else if (labels.count)
        say(t, "%s: %u %s%s", placement_reasons[why], labels.count, role_name(role),
            plural(labels.count));
    items_write(&blocks, t->out, " in ", ".\n");
    vec_free(labels);
}

static void tell_group(const Telling *t, Placement why)
{
    uint32_t count = 0;
    FOR_EACH (note, t->notes)
        count += stands_by(note, why);
    if (count > MOST_QUOTED) {
        for (InstrRole role = ROLE_SPLIT_COPY; role <= ROLE_PLACEHOLDER; role++)
            tell_group_by_blocks(t, why, role);
    } else if (count) {
        Items quoted = {0};
        FOR_EACH (note, t->notes)
            if (stands_by(note, why))
                list_quoted(&quoted, t, note->placed.instr);
        text_add(t->out, placement_reasons[why]);
        items_write(&quoted, t->out, ": ", ".\n");
    }
}

void tell_placements(const Telling *t)
{
    for (Placement why = 0; why < PLACED_BY_PASS; why++)
        tell_group(t, why);
}

static void tell_broken_splits(const Telling *t)
{
    FOR_EACH (broken, t->trace->broken_splits)
        if (broken->step == t->id)
            say(t,
                "In bb.%u the copy must follow the prologue, but the planned register is already "
                "taken inside it, at %s. LLVM built with assertions stops here with "
                "\"Interference\"; a release build goes on.\n",
                broken->block->label,
                broken->interfering ? broken->interfering->opcode->name : "its top");
}

static void tell_above_restore(const Telling *t, const BoundaryNote *boundary,
                               const Prologue *prologue)
{
    const Instr *restore = prologue->hidden_restore;
    uint32_t label = t->fn->blocks.items[boundary->block]->label;
    if (boundary->scalar) {
        say(t,
            "In bb.%u the scalar code goes above the exec restore, %s. That does no harm in "
            "itself, but it ends the prologue, so vector code put at the top later would miss "
            "lanes.\n",
            label, restore->opcode->name);
        return;
    }
    const Instr *cause = prologue_first_cause(prologue, t->fn);
    say(t,
        "In bb.%u this goes above the exec restore, %s, so it misses the lanes that rejoin there. "
        "Under rule %s the prologue is ended by %s",
        label, restore->opcode->name, prologue_rule_name(t->trace->rule), cause->opcode->name);
    if (cause->step)
        say(t, ", which step %u inserted", cause->step);
    say(t, ".\n");
}

/* Whether the step put code into the block that now stands before `restore`. */
static bool inserted_above(const Telling *t, const Instr *restore)
{
    for (const Instr *instr = restore->prev; instr; instr = instr->prev)
        if (instr->step == t->id)
            return true;
    return false;
}

void tell_boundaries(const Telling *t)
{
    tell_broken_splits(t);
    Prologue prologue = {0};
    Items obeyed = {.limit = MOST_BOUNDARIES};
    FOR_NOTES (note, t, NOTE_BOUNDARY) {
        const BoundaryNote *boundary = &note->boundary;
        const Block *block = t->fn->blocks.items[boundary->block];
        prologue_explain(t->trace->rule, t->fn, block, REG_NONE, &prologue);
        const Instr *restore = prologue.hidden_restore;
        /* Scalar code matters only if it is what now ends the prologue. */
        bool matters =
            boundary->scalar ? prologue.end && prologue.end->step == t->id : boundary->end != NULL;
        if (restore && matters && inserted_above(t, restore))
            tell_above_restore(t, boundary, &prologue);
        else if (boundary->length)
            items_add(&obeyed, "%s in bb.%u",
                      counted(boundary->length, "instruction", "instructions").text, block->label);
    }
    if (obeyed.count)
        say(t, "Under rule %s, ", prologue_rule_name(t->trace->rule));
    items_write(&obeyed, t->out, "code at the top stays below a prologue of ", ".\n");
    prologue_free(&prologue);
}

static bool was_replaced(const Instr *removed)
{
    return removed->entry->instr && removed->entry->instr->step > removed->step;
}

/* Like instructions of one block are counted together. */
static void tell_removals(const Telling *t)
{
    VEC(const Instr *) gone = {0};
    FOR_EACH (effect, t->effects)
        if (effect->kind == EFFECT_REMOVED && effect->instr->step != t->id &&
            !was_replaced(effect->instr))
            vec_push(gone, effect->instr);
    Items list = {0};
    for (uint32_t first = 0, end; first < gone.count; first = end) {
        const Instr *instr = gone.items[first];
        const Block *block = instr->entry->block;
        for (end = first + 1; end < gone.count && gone.items[end]->opcode == instr->opcode &&
                              gone.items[end]->entry->block == block;)
            end++;
        if (end == first + 1)
            items_add(&list, "%s in bb.%u", instr->opcode->name, block->label);
        else
            items_add(&list, "%u of %s in bb.%u", end - first, instr->opcode->name, block->label);
    }
    items_write(&list, t->out, "No longer needed: ", ".\n");
    vec_free(gone);
}

void tell_side_effects(const Telling *t)
{
    if (t->step->kind != STEP_SPLIT && t->step->kind != STEP_SPILL)
        return;
    tell_removals(t);
    Items disturbed = {0};
    list_affected(&disturbed, t, EFFECT_UNASSIGNED);
    items_write(&disturbed, t->out, "The edit shortened or erased ",
                disturbed.count == 1 ? ", which lost its register.\n"
                                     : ", which lost their registers.\n");
}
