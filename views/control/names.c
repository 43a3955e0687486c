#include "views/control/names.h"

#include "views/control/focus.h"
#include "views/control/navigate.h"
#include "views/control/selection.h"
#include "views/control/stepping.h"

/* Returns what follows `prefix` and a number, or NULL if the text does not start with those. */
static const char *after_number(const char *text, const char *prefix, uint32_t *number)
{
    enum {
        MOST_DIGITS = 9
    };
    if (!text || strncasecmp(text, prefix, strlen(prefix)) != 0)
        return NULL;
    text += strlen(prefix);
    size_t digits = strspn(text, "0123456789");
    if (!digits || digits > MOST_DIGITS)
        return NULL;
    *number = (uint32_t)strtoul(text, NULL, 10);
    return text + digits;
}

static bool is_numbered(const char *text, const char *prefix, uint32_t *number)
{
    const char *rest = after_number(text, prefix, number);
    return rest && !*rest;
}

bool number_from_text(const char *text, uint32_t *number)
{
    return is_numbered(text, "", number);
}

Reg physical_by_name(const char *name)
{
    static const char letters[] = "sva";
    const char *letter = *name ? strchr(letters, *name) : NULL;
    uint32_t first = 0;
    uint32_t last = 0;
    if (letter && is_numbered(name + 1, "", &first))
        return phys_tuple((Bank)(letter - letters), first, 1);
    const char *rest =
        letter ? after_number(after_number(name + 1, "[", &first), ":", &last) : NULL;
    if (rest && strcmp(rest, "]") == 0 && last >= first)
        return phys_tuple((Bank)(letter - letters), first, last - first + 1);
    name += *name == '$';
    return phys_by_name(name, strlen(name));
}

static void go_to_step(Explorer *ex, uint32_t step)
{
    StepId last = trace_last_step(ex->scene.replay->trace);
    if (step <= last)
        follow_link(ex, link_to(LINK_STEP, step));
    else
        notify(ex, STYLE_ERROR, "There is no step %u; the last is %u.", step, last);
}

static void go_to_block(Explorer *ex, uint32_t label)
{
    FOR_BLOCKS (block, ex->scene.replay->fn) {
        if (block->label == label) {
            follow_link(ex, link_to(LINK_BLOCK, block->index));
            return;
        }
    }
    notify(ex, STYLE_ERROR, "There is no bb.%u.", label);
}

static void go_to_stack_slot(Explorer *ex, uint32_t label)
{
    const Function *fn = ex->scene.replay->fn;
    FOR_EACH (row, ex->scene.replay->listing.rows) {
        int32_t object = row->kind == ROW_INSTR ? instr_spill_slot(row->instr) : NO_FRAME_OBJECT;
        if (object != NO_FRAME_OBJECT && fn->frame.items[object]->label == label) {
            pick_register(ex, fn->frame.items[object]->owner);
            follow_link(ex, link_to_instr(row->instr));
            raise_pane(ex, PANE_SLOTS);
            return;
        }
    }
    notify(ex, STYLE_ERROR, "No spill or reload uses %%stack.%u at this step.", label);
}

bool go_to_short_name(Explorer *ex, const char *name)
{
    Reg reg = ex->scene.plain ? reg_by_short_name(replay_short_names(ex->scene.replay), name) : 0;
    if (reg)
        follow_link(ex, link_to(LINK_REGISTER, reg));
    return reg != REG_NONE;
}

/* It may be one that a later step makes. */
static void go_to_virtual(Explorer *ex, const char *name)
{
    const Replay *replay = ex->scene.replay;
    Reg reg = function_find_vreg(replay->fn, name);
    uint32_t label = 0;
    if (!reg && is_numbered(name, "%", &label))
        for (uint32_t index = replay->fn->vregs.count; index < replay->vreg_limit; index++)
            if (replay->births[index].label == label)
                reg = index | REG_VIRTUAL_BIT;
    if (reg)
        follow_link(ex, link_to(LINK_REGISTER, reg));
    else if (!go_to_short_name(ex, name + 1))
        notify(ex, STYLE_ERROR, "There is no %s.", name);
}

bool go_to_name(Explorer *ex, const char *name)
{
    uint32_t number = 0;
    const char *after_slot = after_number(name, "", &number);
    if (is_numbered(name, "", &number) || is_numbered(name, "step ", &number))
        go_to_step(ex, number);
    else if (after_slot && strlen(after_slot) == 1 && strchr("Berd", *after_slot))
        select_row(ex, listing_row_by_number(&ex->scene.replay->listing, number));
    else if (after_number(name + (*name == '%'), "bb.", &number))
        go_to_block(ex, number);
    else if (after_number(name + (*name == '%'), "stack.", &number))
        go_to_stack_slot(ex, number);
    else if (*name == '%')
        go_to_virtual(ex, name);
    else if (physical_by_name(name))
        follow_link(ex, link_to(LINK_REGISTER, physical_by_name(name)));
    else
        return false;
    return true;
}
