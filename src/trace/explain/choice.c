/* Finding a free register: the queue, the hints and the candidates. */
#include "trace/explain/telling.h"
#include "trace/priority.h"

static Word blocker_words(const Telling *t, Reg blocker)
{
    switch (blocker) {
    case BLOCKER_CALL:
        return (Word){"clobbered by a call"};
    case BLOCKER_FIXED:
        return (Word){"named by the code"};
    default:
        return name_of(t, blocker);
    }
}

void tell_assignment_reason(const Telling *t)
{
    const Step *step = t->step;
    const Note *note = find_note(t, NOTE_SCAN);
    const ScanNote *scan = note ? &note->scan : NULL;
    Word reg = name_of(t, step->reg);
    Word phys = name_of(t, step->phys);
    if (!scan && find_note(t, NOTE_HINT))
        say(t, "%s is free, and %s is hinted to it: sharing a register lets a copy be deleted.\n",
            phys.text, reg.text);
    else if (!scan)
        say(t, "%s takes %s, which step %u cleared for it.\n", reg.text, phys.text, t->id - 1);
    else if (scan->taken == 0)
        say(t, "%s is first in the allocation order, and is free wherever %s is live.\n", phys.text,
            reg.text);
    else
        say(t,
            "%s is the first register that is free wherever %s is live; the %s before it %s not.\n",
            phys.text, reg.text, scan->taken == 1 ? "one" : figure(scan->taken).text,
            scan->taken == 1 ? "is" : "are");
}

void tell_hints(const Telling *t)
{
    Items blocked = {0};
    FOR_NOTES (note, t, NOTE_HINT)
        if (note->hint.blocker != BLOCKER_NONE)
            items_add(&blocked, "%s (%s%s)", name_of(t, note->hint.phys).text,
                      reg_is_virtual(note->hint.blocker) ? "held by " : "",
                      blocker_words(t, note->hint.blocker).text);
    items_write(&blocked, t->out,
                blocked.count == 1 ? "Its hint was tried first, but is not free: "
                                   : "Its hints were tried first, but are not free: ",
                ".\n");
}

static Reg blocker_at(const Telling *t, const ScanNote *scan, uint32_t position)
{
    Reg blocker = t->trace->blockers.items[scan->first_blocker + position];
    if (blocker == BLOCKER_TRIED_AS_HINT)
        FOR_NOTES (note, t, NOTE_HINT)
            if (note->hint.phys == scan->order[position])
                return note->hint.blocker;
    return blocker;
}

/* Neighbours in the order that met the same blocker make one item. */
static uint32_t end_of_run(const Telling *t, const ScanNote *scan, uint32_t first)
{
    uint32_t end = first + 1;
    for (; end < scan->taken && blocker_at(t, scan, end) == blocker_at(t, scan, first); end++) {
        const PhysInfo *before = phys_info(scan->order[end - 1]);
        const PhysInfo *next = phys_info(scan->order[end]);
        if (next->bank != before->bank || next->bank == BANK_SPECIAL ||
            next->index < before->index ||
            next->first_unit > before->first_unit + before->unit_count)
            break;
    }
    return end;
}

void tell_scan(const Telling *t)
{
    const Note *note = find_note(t, NOTE_SCAN);
    if (!note || !note->scan.taken)
        return;
    const ScanNote *scan = &note->scan;

    Items runs = {.limit = UINT32_MAX};
    for (uint32_t first = 0, end; first < scan->taken; first = end) {
        end = end_of_run(t, scan, first);
        bool several = end > first + 1;
        items_add(&runs, "%s%s%s (%s)", name_of(t, scan->order[first]).text, several ? "-" : "",
                  several ? name_of(t, scan->order[end - 1]).text : "",
                  blocker_words(t, blocker_at(t, scan, first)).text);
    }
    items_write(&runs, t->out, "In the way: ", ".\n");
}

static bool is_live_in_instr(const Vreg *vreg, const Instr *instr)
{
    Slot base = instr_slot(instr);
    return range_touches(&vreg->interval->main, base, slot_dead(base));
}

/* The instruction's own operands may fit, and yet these leave no run that is long enough. */
void tell_occupants_at_failure(const Telling *t)
{
    const Note *note = find_note(t, NOTE_CULPRIT);
    if (!note || !t->step->phys)
        return;
    Items occupants = {0};
    FOR_EACH (entry, t->fn->vregs) {
        const Vreg *vreg = *entry;
        if (vreg->fate == FATE_ASSIGNED && is_live_in_instr(vreg, note->culprit))
            items_add(&occupants, "%s in %s (%s)", name_of(t, vreg->reg).text,
                      name_of(t, vreg->phys).text, weight_words(vreg->weight).text);
    }
    items_write(&occupants, t->out, "Already placed at that instruction: ", ".\n");
}

void tell_callee_saved(const Telling *t)
{
    FOR_NOTES (note, t, NOTE_CALLEE_SAVED)
        say(t,
            "%s is free, but it is callee-saved and so far unused. Saving it for the caller costs "
            "%s and spilling costs %s, so it is %s.\n",
            name_of(t, note->callee_saved.phys).text, figure(note->callee_saved.saving_cost).text,
            figure(note->callee_saved.spilling_cost).text,
            t->step->kind == STEP_ASSIGN ? "taken" : "passed over");
}

static void add_priority_fields(const Telling *t, uint32_t priority)
{
    bool global = priority & PRIORITY_GLOBAL;
    say(t, "priority 0x%08x: %s, %s, class priority %u, %s %u.\n", priority,
        priority & PRIORITY_HINTED ? "hinted" : "unhinted when queued", global ? "global" : "local",
        priority >> PRIORITY_CLASS_SHIFT & PRIORITY_CLASS_MASK,
        global ? "size" : "distance to the end", priority & PRIORITY_MEASURE_MASK);
}

void tell_queue_order(const Telling *t)
{
    if (t->step->kind != STEP_ROUND)
        return;
    FOR_EACH (vreg, t->fn->vregs) {
        if ((*vreg)->fate != FATE_QUEUED)
            continue;
        say(t,
            "The queue puts hinted registers first, then global ranges before local ones (short, "
            "and within one block), then wider classes. After that, global ranges go by falling "
            "size and local ones in program order.\n");
        say(t, "A range with no instruction inside it is unspillable: spilling could not shorten "
               "it.\n");
        return;
    }
}

void tell_priority(const Telling *t)
{
    static const char *const stage_meanings[] = {
        [STAGE_NEW] = "",
        [STAGE_ASSIGN] = "",
        [STAGE_SPLIT] = " (it has waited, and may now be split)",
        [STAGE_SPLIT2] = " (its last split gained too little to be repeated)",
        [STAGE_SPILL] = " (it is not split again)",
        [STAGE_DONE] = " (it comes from a spill, and cannot shrink)",
    };
    const Step *step = t->step;
    if (!find_note(t, NOTE_SCAN) && !find_note(t, NOTE_HINT))
        return;
    say(t, "%s (%s, %s) left the queue at stage %s%s, with ", name_of(t, step->reg).text,
        function_vreg(t->fn, step->reg)->rc->name, weight_words(step->weight).text,
        stage_name(step->stage), stage_meanings[step->stage]);
    if (step->priority & PRIORITY_NOT_DEFERRED)
        add_priority_fields(t, step->priority);
    else
        say(t, "just its size, %u, for a priority.\n", step->priority);
}
