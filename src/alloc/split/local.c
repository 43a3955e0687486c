/* Within one block: carves out the run of uses that would most clearly outweigh whatever holds some
 * register between them, so that it can evict that. Gap g lies between uses g and g + 1.
 * In LLVM: RAGreedy::tryLocalSplit. */
#include "alloc/calls.h"
#include "alloc/split/editor.h"
#include "alloc/split/occupants.h"
#include "alloc/weights.h"
#include "base/memory.h"

/* A later window must be better by this margin, so that rounding cannot make splits go on. */
#define HYSTERESIS (2007 / 2048.0F)

typedef struct {
    uint32_t first, last; /* uses */
} Window;

typedef struct {
    Allocator *a;
    const Vreg *vreg;
    const Stretch *stretch;
    const Slot *uses;
    uint32_t gap_count;
    Slot start, end;
    float *gaps; /* the heaviest occupant of each, for the register being tried */
    float frequency;
    Window best;
    float best_margin;
    WindowNote best_note;
} LocalSearch;

/* `*gap` is a cursor that never moves back. An occupant at a use counts for both gaps beside it. */
static void raise_gaps(LocalSearch *search, uint32_t *gap, Slot start, Slot end, float weight)
{
    while (*gap < search->gap_count && slot_before(slot_dead(search->uses[*gap + 1]), start))
        ++*gap;
    for (; *gap < search->gap_count; ++*gap) {
        search->gaps[*gap] = MAX(search->gaps[*gap], weight);
        if (slot_at_or_before(end, slot_base(search->uses[*gap + 1])))
            break;
    }
}

static void weigh_stays(LocalSearch *search, Timeline *timeline)
{
    Overlaps walk = {.timeline = timeline, .range = &search->vreg->interval->main};
    if (!overlaps_next(&walk))
        return;
    uint32_t gap = 0;
    StayCursor at = timeline_find(timeline, search->start);
    for (const Stay *stay;
         (stay = timeline_at(timeline, at)) && slot_before(stay->start, search->end);
         at = timeline_next(timeline, at))
        raise_gaps(search, &gap, stay->start, stay->end, stay->owner->weight);
}

static void weigh_fixed(LocalSearch *search, const Range *range)
{
    uint32_t gap = 0;
    for (uint32_t i = range_find(range, search->start);
         i < range->segments.count && slot_before(range->segments.items[i].start, search->end); i++)
        raise_gaps(search, &gap, range->segments.items[i].start, range->segments.items[i].end,
                   INFINITY);
}

static void weigh_calls(LocalSearch *search)
{
    const Allocator *a = search->a;
    uint32_t gap = 0;
    for (uint32_t i = first_call_from(a, slot_reg(search->uses[0])); i < a->calls.count; i++) {
        Slot call = a->calls.items[i].slot;
        if (!slot_entry_before(call, search->uses[search->gap_count]))
            break;
        raise_gaps(search, &gap, call, call, INFINITY);
    }
}

static void weigh_gaps(LocalSearch *search, Reg phys)
{
    Occupants occupants;
    occupants_of(&occupants, search->a, phys);
    memset(search->gaps, 0, search->gap_count * sizeof *search->gaps);
    for (uint32_t i = 0; i < occupants.timeline_count; i++)
        weigh_stays(search, occupants.timelines[i]);
    for (uint32_t i = 0; i < occupants.fixed_count; i++)
        weigh_fixed(search, occupants.fixed[i]);
    if (matrix_call_clobbers(search->a, search->vreg, phys))
        weigh_calls(search);
}

static uint32_t copies_around(const LocalSearch *search, Window window)
{
    return (uint32_t)(window.first > 0 || search->stretch->in) +
           (window.last < search->gap_count || search->stretch->out);
}

static bool makes_progress(const LocalSearch *search, Window window)
{
    return copies_around(search, window) + window.last - window.first < search->gap_count;
}

static float estimated_weight(const LocalSearch *search, Window window)
{
    uint32_t copies = copies_around(search, window);
    uint32_t accesses = copies + window.last - window.first + 1;
    uint32_t size = search->uses[window.last]->number - search->uses[window.first]->number +
                    copies * SLOT_SPACING;
    return search->frequency * (float)accesses / (float)(size + WEIGHT_SIZE_BIAS);
}

/* Whether the window could evict `heaviest`; it is kept if it is the best so far. */
static bool judge_window(LocalSearch *search, Window window, float heaviest, Reg phys)
{
    if (isinf(heaviest) || (search->vreg->stage >= STAGE_SPLIT2 && !makes_progress(search, window)))
        return false;
    float weight = estimated_weight(search, window);
    if (weight * HYSTERESIS < heaviest)
        return false;
    if (weight - heaviest > search->best_margin) {
        search->best_margin = HYSTERESIS * (weight - heaviest);
        search->best = window;
        search->best_note = (WindowNote){.phys = phys,
                                         .uses = window.last - window.first + 1,
                                         .weight = weight,
                                         .heaviest = heaviest};
    }
    return true;
}

static float heaviest_in(const LocalSearch *search, Window window)
{
    float heaviest = 0;
    for (uint32_t gap = window.first; gap < window.last; gap++)
        heaviest = MAX(heaviest, search->gaps[gap]);
    return heaviest;
}

/* The window grows while it fits, and loses its first use when it does not. */
static void slide_window(LocalSearch *search, Reg phys)
{
    Window window = {0, 1};
    float heaviest = search->gaps[0];
    while (copies_around(search, window)) {
        if (!judge_window(search, window, heaviest, phys)) {
            if (search->gaps[window.first++] >= heaviest)
                heaviest = heaviest_in(search, window);
            if (window.first < window.last)
                continue;
        }
        if (window.last == search->gap_count)
            break;
        heaviest = MAX(heaviest, search->gaps[window.last]);
        window.last++;
    }
}

static Stage stage_after_local(const Editor *editor, const Vreg *vreg, Product plan,
                               const void *context)
{
    const LocalSearch *search = context;
    (void)editor, (void)vreg;
    return plan == 1 && !makes_progress(search, search->best) ? STAGE_SPLIT2 : STAGE_NEW;
}

static void carve(const LocalSearch *search, Vregs *pending)
{
    record_note(&search->a->recorder, (Note){.kind = NOTE_WINDOW, .window = search->best_note});
    Editor editor = editor_begin(search->a, SPLIT_LOCAL, MODE_PARTITION);
    Product product = editor_open(&editor);
    Slot start = enter_before(&editor, product, search->uses[search->best.first]);
    editor_assign(&editor, product, start, leave_after(&editor, search->uses[search->best.last]));
    editor_finish(&editor, stage_after_local, search, pending);
}

bool split_locally(Allocator *a, const Selection *selection)
{
    const Usage *usage = &a->splitter->usage;
    if (usage->stretches.count != 1 || usage->uses.count < 3)
        return split_declined(a, DECLINED_LOCAL_FEW_USES);
    const Stretch *stretch = usage->stretches.items;
    LocalSearch search = {
        .a = a,
        .vreg = usage->vreg,
        .stretch = stretch,
        .uses = usage->uses.items,
        .gap_count = usage->uses.count - 1,
        .start = stretch->in ? slot_base(stretch->first) : stretch->first,
        .end = stretch->out ? slot_dead(stretch->last) : stretch->last,
        .gaps = NEW_ARRAY(float, usage->uses.count),
        .frequency =
            (float)block_frequency(a->fn, stretch->block) * (1.0F / (float)entry_frequency(a->fn)),
    };
    uint32_t position = 0;
    for (Reg phys; (phys = candidates_next(&selection->candidates, &position));) {
        weigh_gaps(&search, phys);
        slide_window(&search, phys);
    }
    free(search.gaps);
    if (!search.best.last)
        return split_declined(a, DECLINED_LOCAL_NO_WINDOW);
    carve(&search, selection->pending);
    return true;
}
