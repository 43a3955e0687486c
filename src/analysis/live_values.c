#include "analysis/live_values.h"

#include "base/memory.h"
#include "mir/vreg_scan.h"

typedef struct {
    Bank bank;
    Side side;
    uint32_t count;
    KeyLanesList keys; /* of the bank, on the side that needs more */
} Capture;

static int compare_keys(const void *a, const void *b)
{
    return COMPARE(((const KeyLanes *)a)->key, ((const KeyLanes *)b)->key);
}

static void capture_side(const LiveSet *set, Side side, void *context)
{
    Capture *capture = context;
    if (set->tally.live[capture->bank] <= capture->count)
        return;
    capture->side = side;
    capture->count = set->tally.live[capture->bank];
    capture->keys.count = 0;
    FOR_EACH (key, set->touched) {
        Bank bank = *key < WORD_COUNT ? word_bank(*key)
                                      : vreg_live_bank(set->fn->vregs.items[*key - WORD_COUNT]);
        if (bank == capture->bank && set->lanes.items[*key])
            vec_push(capture->keys, (KeyLanes){*key, set->lanes.items[*key]});
    }
    vec_sort(capture->keys, compare_keys);
}

/* Lists the rewritten registers that own some of `words` at `slot`, and clears those words. */
static void name_words(const Function *fn, Slot slot, LaneMask *words, LiveValues *values)
{
    uint32_t unnamed = 0;
    for (uint32_t word = 0; word < WORD_COUNT; word++)
        unnamed += words[word] != 0;
    VregScan scan = vregs_to_scan(fn);
    for (uint32_t index = 0; index < scan.count && unnamed; index++) {
        intervals_fetch_ahead(scan, &scan.items[index]);
        const Vreg *vreg = scan.items[index];
        if (vreg->fate != FATE_REWRITTEN || !vreg->interval || !vreg->phys)
            continue;
        LaneMask lanes = interval_lanes_at(vreg->interval, slot, vreg->rc->lanes);
        WordSpan span = lanes ? words_of(vreg->phys) : (WordSpan){0};
        LiveValue value = {vreg->reg, vreg->phys, lanes, 0};
        for (uint32_t i = 0; i < span.count; i++)
            if (word_lanes_within(span, i, lanes) && words[span.first + i]) {
                words[span.first + i] = 0;
                value.words++;
            }
        unnamed -= value.words;
        if (value.words)
            vec_push(*values, value);
    }
}

static int compare_values(const void *left, const void *right)
{
    const LiveValue *a = left;
    const LiveValue *b = right;
    return a->words != b->words ? COMPARE(b->words, a->words) : COMPARE(a->reg, b->reg);
}

static void list_values(const Function *fn, const Instr *at, const Capture *capture,
                        LiveValues *values)
{
    LaneMask *words = NEW_ARRAY(LaneMask, WORD_COUNT);
    FOR_EACH (entry, capture->keys) {
        if (entry->key < WORD_COUNT) {
            words[entry->key] = entry->lanes;
        } else if (entry == capture->keys.items || entry[-1].key != entry->key) {
            const Vreg *vreg = fn->vregs.items[entry->key - WORD_COUNT];
            Reg phys = vreg->fate == FATE_ASSIGNED ? vreg->phys : REG_NONE;
            vec_push(*values,
                     (LiveValue){vreg->reg, phys, entry->lanes, lanes_word_count(entry->lanes)});
        }
    }
    if (at->entry) {
        Slot slot = instr_slot(at);
        if (capture->side == SIDE_READING)
            name_words(fn, slot, words, values);
        name_words(fn, slot_reg(slot), words, values);
    }
    for (uint32_t word = 0; word < WORD_COUNT; word++)
        if (words[word])
            vec_push(*values, (LiveValue){word_register(word), REG_NONE, words[word], 1});
    free(words);
    vec_sort(*values, compare_values);
}

void live_values_list(LiveSet *set, const Instr *at, Bank bank, LiveValues *values)
{
    live_set_start(set, at->block);
    for (const Instr *first = bundle_above(at->block->last); first != at;
         first = bundle_above(first->prev))
        live_set_pass(set, first, NULL, NULL);
    Capture capture = {.bank = bank};
    live_set_pass(set, at, capture_side, &capture);
    list_values(set->fn, at, &capture, values);
    vec_free(capture.keys);
}
