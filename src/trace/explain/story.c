/* One register's story: where it came from, each step that touched it or its pieces, and where the
 * pieces ended up. */
#include "trace/explain/telling.h"

#include "base/memory.h"

/* By register: whether it is `root` or was cut from it. A parent is older than its products. */
static bool *find_family(const Function *fn, Reg root)
{
    bool *family = NEW_ARRAY(bool, fn->vregs.count);
    family[vreg_index(root)] = true;
    FOR_EACH (vreg, fn->vregs)
        if ((*vreg)->parent && family[vreg_index((*vreg)->parent)])
            family[vreg_index((*vreg)->reg)] = true;
    return family;
}

static bool in_family(const bool *family, Reg reg)
{
    return reg_is_virtual(reg) && family[vreg_index(reg)];
}

static bool is_spilled_along(const Telling *t, const bool *family)
{
    FOR_NOTES (note, t, NOTE_SNIPPET)
        if (in_family(family, note->snippet))
            return true;
    return false;
}

static bool concerns(const Telling *t, const bool *family)
{
    FOR_EACH (effect, t->effects)
        if (in_family(family, effect->reg))
            return true;
    return in_family(family, t->step->reg) || is_spilled_along(t, family);
}

static void add_origin(Text *out, const Trace *trace, const Vreg *vreg)
{
    const Function *fn = trace->fn;
    text_format(out, "%s (%s) ", reg_name(fn, vreg->reg).text,
                vreg->rc ? vreg->rc->name : "generic");
    if (vreg->step) {
        text_format(out, "was made by step %u (", vreg->step);
        explain_title(out, trace, vreg->step);
        text_add(out, ")");
    } else {
        text_add(out, "comes from the input");
        if (vreg->parent)
            text_format(out, ", where it is split from %s", reg_name(fn, vreg->parent).text);
    }
    if (vreg->parent && function_vreg(fn, vreg->parent)->parent) {
        const Vreg *root = vreg;
        while (root->parent)
            root = function_vreg(fn, root->parent);
        text_format(out, ", descends from %s", reg_name(fn, root->reg).text);
    }
    if (vreg->interval && !range_is_empty(&vreg->interval->main)) {
        text_add(out, " and lives in ");
        add_blocks_of(out, fn, &vreg->interval->main);
    }
    text_add(out, ".\n");
}

static void add_reason(Telling t)
{
    Text *out = t.out;
    Text reason = {0};
    t.out = &reason;
    tell_briefly(&t);
    if (reason.count)
        text_format(out, "        %s", text_string(&reason));
    text_free(&reason);
}

static void add_step(const Telling *t, const bool *family)
{
    say(t, "%6u  ", t->id);
    explain_title(t->out, t->trace, t->id);
    /* Of another's split or spill, only what it did to this register matters. */
    if ((t->step->kind == STEP_SPLIT || t->step->kind == STEP_SPILL) &&
        !in_family(family, t->step->reg)) {
        say(t, "\n        %s\n",
            is_spilled_along(t, family)
                ? "It is spilled along with that sibling, for having just one real use."
                : "That edit changed its range, so it lost its register.");
        return;
    }
    Items products = {0};
    list_affected(&products, t, EFFECT_PRODUCT);
    items_write(&products, t->out, ", making ", "");
    say(t, "\n");
    add_reason(*t);
}

static void add_slot(Text *out, const Function *fn, int32_t frame)
{
    const FrameObject *object = fn->frame.items[frame];
    text_format(out, "spilled to %%stack.%u", object->label);
    if (object->merged_into != NO_FRAME_OBJECT) {
        object = fn->frame.items[object->merged_into];
        text_format(out, ", which colouring moves to %%stack.%u", object->label);
    }
    if (!object->lanes.count)
        return;
    const Vreg *carrier = function_vreg(fn, object->lanes.items[0].carrier);
    text_format(out, ", from lane %u of %s", object->lanes.items[0].lane,
                reg_name(fn, carrier->reg).text);
    if (carrier->fate == FATE_REWRITTEN)
        text_format(out, " in %s", phys_short_name(carrier->phys).text);
}

static void add_ending(Text *out, const Function *fn, const Vreg *vreg)
{
    text_format(out, "%8s  ", reg_name(fn, vreg->reg).text);
    if (vreg_is_placed(vreg))
        text_add(out, phys_short_name(vreg->phys).text);
    else if (vreg->fate == FATE_FAILED)
        text_format(out, "no register; its operands name %s regardless",
                    phys_short_name(vreg->phys).text);
    else if (vreg->fate == FATE_SUPERSEDED)
        text_format(out, "%s in the replay; the compiler's code differs",
                    phys_short_name(vreg->phys).text);
    else if (vreg->fate == FATE_SPILLED && vreg->frame != NO_FRAME_OBJECT)
        add_slot(out, fn, vreg->frame);
    else if (vreg->fate == FATE_SPILLED)
        text_add(out, "computed again at each use");
    else
        text_add(out, "gone: no instruction mentions it");
    if (vreg_is_live(vreg) && !range_is_empty(&vreg->interval->main)) {
        text_add(out, " in ");
        add_blocks_of(out, fn, &vreg->interval->main);
    }
    text_add(out, "\n");
}

void explain_register(Text *out, const Trace *trace, Reg reg)
{
    const Function *fn = trace->fn;
    bool *family = find_family(fn, reg);
    add_origin(out, trace, function_vreg(fn, reg));
    for (StepId id = 1; id <= trace_last_step(trace); id++) {
        Telling telling = telling_of(out, trace, id);
        if (id != function_vreg(fn, reg)->step && concerns(&telling, family))
            add_step(&telling, family);
    }
    text_add(out, "In the end:\n");
    FOR_EACH (entry, fn->vregs) {
        const Vreg *vreg = *entry;
        bool matters = vreg->reg == reg || (vreg->fate != FATE_ERASED && !vreg->remat_source);
        if (in_family(family, vreg->reg) && vreg->fate != FATE_SPLIT && matters)
            add_ending(out, fn, vreg);
    }
    free(family);
}
