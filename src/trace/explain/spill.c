/* Spills: where the value went, what that costs, and why it was not simply made again. */
#include "trace/explain/telling.h"

#include "analysis/cfg.h"

static SpillCode count_spill_code(const Telling *t)
{
    SpillCode code = {0};
    FOR_NOTES (note, t, NOTE_PLACED) {
        const PlacedNote *placed = &note->placed;
        InstrRole role = placed->instr->role;
        code.stores += role == ROLE_STORE;
        code.reloads += role == ROLE_RELOAD;
        code.remats += role == ROLE_REMAT;
        if (role != ROLE_PLACEHOLDER)
            code.cost += frequency_relative(t->fn, t->fn->cfg->blocks[placed->block].frequency);
    }
    return code;
}

SpillCode spill_step_code(const Trace *trace, StepId step)
{
    Telling telling = telling_of(NULL, trace, step);
    return count_spill_code(&telling);
}

static void add_cause(const Telling *t)
{
    say(t, "%s (%s) ", name_of(t, t->step->reg).text, weight_words(t->step->weight).text);
    if (find_note(t, NOTE_CALLEE_SAVED))
        say(t, "is cheaper to spill than a callee-saved register is to save");
    else if (t->step->stage == STAGE_SPILL)
        say(t, "was left over from a split, and can neither find a register nor evict");
    else
        say(t, "finds no free register, and no split would help");
}

void tell_spill_reason(const Telling *t)
{
    const Note *stored = find_note(t, NOTE_SLOT);
    SpillCode code = count_spill_code(t);
    add_cause(t);
    if (stored)
        say(t, ". It goes to %%stack.%u", t->fn->frame.items[stored->slot]->label);
    else
        say(t, ". It needs no stack slot, as it can be computed again at each use");
    Items added = {0};
    if (code.stores)
        items_add(&added, "%s", counted(code.stores, "store", "stores").text);
    if (code.reloads)
        items_add(&added, "%s", counted(code.reloads, "reload", "reloads").text);
    if (code.remats)
        items_add(&added, "%s", counted(code.remats, "remat", "remats").text);
    bool adds_code = added.count;
    items_write(&added, t->out, ", with ", "");
    if (adds_code)
        say(t, ", at a cost of %s per call", figure(code.cost).text);
    say(t, ".\n");
}

static void tell_failed_remats(const Telling *t)
{
    static const char *const reasons[REMAT_VERDICT_COUNT] = {
        [REMAT_MERGED_VALUE] = "no single instruction defines the value",
        [REMAT_WRONG_OPCODE] = "its def is not an instruction that can be repeated",
        [REMAT_INPUTS_GONE] = "the inputs of its def are no longer available",
        [REMAT_TIED] = "the instruction updates the register in place",
    };
    Items failures = {0};
    FOR_NOTES (note, t, NOTE_NO_REMAT)
        if (reasons[note->no_remat.reason])
            items_add(&failures, "%s (%s)", reasons[note->no_remat.reason],
                      counted(note->no_remat.reads, "read", "reads").text);
    items_write(&failures, t->out,
                count_spill_code(t).remats ? "Why not remat everywhere? Because "
                                           : "Why not remat? Because ",
                ".\n");
}

void tell_spill_details(const Telling *t)
{
    const Note *stored = find_note(t, NOTE_SLOT);
    const FrameObject *object = stored ? t->fn->frame.items[stored->slot] : NULL;
    if (object && object->step != t->id)
        say(t, "All the pieces of %s share this slot, which step %u made.\n",
            name_of(t, object->owner).text, object->step);
    else if (object && object->sgpr_spill)
        say(t, "An SGPR slot is not memory: after this round it becomes %s of a VGPR.\n",
            counted(object->size / 4, "lane", "lanes").text);

    Items snippets = {0};
    FOR_NOTES (note, t, NOTE_SNIPPET)
        items_add(&snippets, "%s", name_of(t, note->snippet).text);
    items_write(&snippets, t->out, "Spilled along with it, for having just one real use: ", ".\n");
    tell_failed_remats(t);
}
