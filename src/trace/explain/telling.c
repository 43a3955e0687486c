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
    FOR_NOTES (note, t, kind)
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
    if (!reg_is_virtual(reg))
        return phys_short_name(reg);
    const char *given = t->names ? t->names->name(t->names->context, reg) : NULL;
    if (!given)
        return reg_name(t->fn, reg);
    Word word;
    snprintf(word.text, sizeof word.text, "%s", given);
    return word;
}

Word figure(double value)
{
    if (isnan(value))
        return (Word){"unknown"};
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

/* Blocks with consecutive labels. The layout may have them in another order. */
typedef struct {
    uint32_t first, last;
} LabelRun;

typedef VEC(LabelRun) LabelRuns;

static int compare_runs(const void *a, const void *b)
{
    return COMPARE(((const LabelRun *)a)->first, ((const LabelRun *)b)->first);
}

static void append_run(LabelRuns *runs, LabelRun run)
{
    if (runs->count && run.first >= vec_last(*runs).first && run.first <= vec_last(*runs).last + 1)
        vec_last(*runs).last = MAX(vec_last(*runs).last, run.last);
    else
        vec_push(*runs, run);
}

static LabelRuns find_runs(const Function *fn, const Range *range)
{
    LabelRuns in_layout = {0};
    FOR_EACH (segment, range->segments) {
        uint32_t last = slot_block(slot_previous(segment->end))->index;
        for (uint32_t index = slot_block(segment->start)->index; index <= last; index++) {
            uint32_t label = fn->blocks.items[index]->label;
            append_run(&in_layout, (LabelRun){label, label});
        }
    }
    vec_sort(in_layout, compare_runs);
    LabelRuns runs = {0};
    FOR_EACH (run, in_layout)
        append_run(&runs, *run);
    vec_free(in_layout);
    return runs;
}

void add_blocks_of(Text *out, const Function *fn, const Range *range)
{
    LabelRuns runs = find_runs(fn, range);
    Items list = {.limit = MOST_BLOCK_RUNS};
    FOR_EACH (run, runs) {
        if (run->last > run->first + 1)
            items_add(&list, "bb.%u to bb.%u", run->first, run->last);
        else
            for (uint32_t i = 0; i <= run->last - run->first; i++)
                items_add(&list, "bb.%u", run->first + i);
    }
    items_write(&list, out, "", "");
    vec_free(runs);
}

void list_affected(Items *list, const Telling *t, EffectKind kind)
{
    FOR_EACH (effect, t->effects)
        if (effect->kind == kind && effect->reg != t->step->reg)
            items_add(list, "%s", name_of(t, effect->reg).text);
}
