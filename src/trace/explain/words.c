#include "trace/explain/telling.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>

enum {
    MOST_BLOCK_RUNS = 4,
    MOST_DECIMALS = 12
};

Telling telling_of(Text *out, const Trace *trace, StepId id)
{
    const Step *step = &trace->steps.items[id];
    uint32_t first = id ? step[-1].notes_end : 0;
    uint32_t count = step->notes_end - first;
    return (Telling){.out = out,
                     .trace = trace,
                     .fn = trace->fn,
                     .id = id,
                     .step = step,
                     .effects = step_effects(trace, id),
                     .notes = {count ? trace->notes.items + first : NULL, count}};
}

const Note *find_note(const Telling *t, NoteKind kind)
{
    const Note *found = NULL;
    FOR_NOTES(note, t, kind)
    found = note;
    return found;
}

void say(const Telling *t, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(t->out, format, arguments);
    va_end(arguments);
}

Word name_of(const Telling *t, Reg reg)
{
    return reg_is_virtual(reg) ? reg_name(t->fn, reg) : phys_short_name(reg);
}

Word figure(double value)
{
    int decimals = 0;
    for (double scaled = value; scaled > 0 && scaled < 100 && decimals < MOST_DECIMALS;
         scaled *= 10)
        decimals++;
    Word word;
    int length = snprintf(word.text, sizeof word.text, "%.*f", decimals, value);
    /* The decimal point goes with the last of the zeros. */
    for (; decimals > 0 && word.text[length - 1] == '0'; word.text[length] = '\0')
        length -= --decimals ? 1 : 2;
    return word;
}

Word weight_words(float weight)
{
    Word word = {"unspillable"};
    if (!isinf(weight))
        snprintf(word.text, sizeof word.text, "weight %.64s", figure(weight).text);
    return word;
}

Word counted(uint32_t count, const char *one, const char *many)
{
    Word word;
    snprintf(word.text, sizeof word.text, "%u %s", count, count == 1 ? one : many);
    return word;
}

static void list_run(Items *runs, const Block *first, const Block *last)
{
    if (last->index > first->index + 1) {
        items_add(runs, "bb.%u to bb.%u", first->label, last->label);
        return;
    }
    items_add(runs, "bb.%u", first->label);
    if (last != first)
        items_add(runs, "bb.%u", last->label);
}

void add_blocks_of(Text *out, const Range *range)
{
    Items runs = {.limit = MOST_BLOCK_RUNS};
    const Block *first = NULL;
    const Block *last = NULL;
    FOR_EACH (segment, range->segments) {
        const Block *start = slot_block(segment->start);
        if (last && start->index > last->index + 1) {
            list_run(&runs, first, last);
            first = NULL;
        }
        first = first ? first : start;
        last = slot_block(slot_previous(segment->end));
    }
    if (first)
        list_run(&runs, first, last);
    else
        text_add(out, "no block");
    items_write(&runs, out, "", "");
}

void list_affected(Items *list, const Telling *t, EffectKind kind)
{
    FOR_EACH (effect, t->effects)
        if (effect->kind == kind && effect->reg != t->step->reg)
            items_add(list, "%s", name_of(t, effect->reg).text);
}
