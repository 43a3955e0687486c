#include "mir/numbering.h"

#include "mir/edit.h"

enum {
    RENUMBERED_AT_ONCE = 512,
    SPARE_ENTRIES = 64
};

static void write_number(Entry *entry, uint32_t number)
{
    for (uint32_t kind = 0; kind < SLOT_KINDS; kind++)
        entry->points[kind].number = number + kind;
}

static uint32_t number_of(const Entry *entry)
{
    return entry->points[SLOT_BASE].number;
}

void numbering_set(Function *fn, Entry *entry, uint32_t number)
{
    if (number_of(entry) == number)
        return;
    journal_save(fn->journal, entry->points, sizeof entry->points);
    write_number(entry, number);
}

/* The numbers that some consecutive entries do not have now. Spilling many values at one place
 * renumbers millions of entries, so the journal keeps only four bytes for each. */
typedef struct {
    Entry *first;
    uint32_t count;
    uint32_t numbers[];
} OtherNumbers;

static void swap_numbers(void *data)
{
    OtherNumbers *other = data;
    Entry *entry = other->first;
    for (uint32_t i = 0; i < other->count; i++, entry = entry->next) {
        uint32_t number = number_of(entry);
        write_number(entry, other->numbers[i]);
        other->numbers[i] = number;
    }
}

/* Numbers the entries from `entry` on, from `number` in steps of `spacing`. It may stop at the
 * first whose own number is already high enough. */
static void renumber(Function *fn, Entry *entry, uint32_t number, uint32_t spacing, bool to_end)
{
    for (bool goes_on = entry != NULL; goes_on;) {
        uint32_t numbers[RENUMBERED_AT_ONCE];
        OtherNumbers batch = {entry, 0};
        for (; goes_on && batch.count < RENUMBERED_AT_ONCE; number += spacing) {
            numbers[batch.count++] = number_of(entry);
            write_number(entry, number);
            entry = entry->next;
            goes_on = entry && (to_end || number_of(entry) <= number);
        }
        if (!fn->journal)
            continue;
        size_t size = batch.count * sizeof *numbers;
        OtherNumbers *saved = journal_save_action(fn->journal, swap_numbers, sizeof batch + size);
        *saved = batch;
        memcpy(saved->numbers, numbers, size);
    }
}

static Entry *append_entry(Function *fn, Entry *last, Block *block, Instr *instr)
{
    Entry *entry = ARENA_NEW(&fn->arena, Entry);
    *entry = (Entry){.prev = last, .block = block, .instr = instr};
    write_number(entry, last ? number_of(last) + SLOT_SPACING : 0);
    if (last) {
        entry->rank = last->rank + 1;
        last->next = entry;
    }
    return entry;
}

void numbering_build(Function *fn)
{
    Entry *last = append_entry(fn, NULL, NULL, NULL);
    FOR_BLOCKS (block, fn) {
        last->block = block;
        block->start = last->points;
        FOR_BUNDLES (instr, block) {
            if (instr_is_debug(instr) && !instr_is_bundled(instr))
                continue;
            last = append_entry(fn, last, block, instr);
            FOR_MEMBERS (member, instr)
                member->entry = last;
        }
        last = append_entry(fn, last, NULL, NULL);
        block->end = last->points;
    }
}

/* The entry after which that of `instr` belongs. */
static Entry *entry_to_follow(const Instr *instr, NumberingSide side)
{
    if (side == NUMBER_EARLY) {
        for (const Instr *other = instr->prev; other; other = other->prev)
            if (other->entry)
                return other->entry;
        return (Entry *)slot_entry(instr->block->start);
    }
    for (const Instr *other = bundle_next(instr); other; other = other->next)
        if (other->entry)
            return other->entry->prev;
    return slot_entry(instr->block->end)->prev;
}

/* With half the usual spacing, the new numbers soon catch up with the old ones. */
static void make_room(Function *fn, Entry *entry)
{
    renumber(fn, entry, number_of(entry->prev) + SLOT_SPACING / 2, SLOT_SPACING / 2, false);
}

static uint32_t half_gap(const Entry *prev, const Entry *next)
{
    return (number_of(next) - number_of(prev)) / 2 / SLOT_KINDS * SLOT_KINDS;
}

uint32_t numbering_after(const Entry *entry)
{
    uint32_t distance = half_gap(entry, entry->next);
    return number_of(entry) + (distance ? distance : SLOT_SPACING / 2);
}

/* Added entries are kept together in memory, since renumbering walks them again and again. */
static Entry *take_spare_entry(Function *fn)
{
    if (!fn->spare_entry_count) {
        fn->spare_entries = ARENA_ARRAY(&fn->arena, Entry, SPARE_ENTRIES);
        fn->spare_entry_count = SPARE_ENTRIES;
    }
    fn->spare_entry_count--;
    return fn->spare_entries++;
}

Slot numbering_add(Function *fn, Instr *instr, NumberingSide side)
{
    Entry *prev = entry_to_follow(instr, side);
    Entry *next = prev->next;
    Entry *entry = take_spare_entry(fn);
    *entry = (Entry){
        .prev = prev, .next = next, .instr = instr, .block = instr->block, .rank = prev->rank};
    EDIT(fn, prev->next, entry);
    EDIT(fn, next->prev, entry);
    FOR_MEMBERS (member, instr)
        EDIT(fn, member->entry, entry);

    uint32_t distance = half_gap(prev, next);
    write_number(entry, number_of(prev) + distance);
    if (distance == 0)
        make_room(fn, entry);
    return entry->points;
}

void numbering_add_hole(Function *fn, Entry *before)
{
    Entry *hole = ARENA_NEW(&fn->arena, Entry);
    *hole = (Entry){.prev = before->prev, .next = before, .block = before->prev->block};
    hole->rank = before->prev->rank;
    write_number(hole, number_of(before->prev));
    EDIT(fn, before->prev->next, hole);
    EDIT(fn, before->prev, hole);
}

void numbering_drop_holes(Function *fn)
{
    FOR_BLOCKS (block, fn) {
        for (Entry *entry = slot_entry(block->start)->next; entry->points != block->end;
             entry = entry->next) {
            if (entry->instr)
                continue;
            EDIT(fn, entry->prev->next, entry->next);
            EDIT(fn, entry->next->prev, entry->prev);
        }
    }
}

void numbering_pack(Function *fn)
{
    Entry *first = (Entry *)slot_entry(fn->blocks.items[0]->start);
    uint32_t number = 0;
    for (; first && number_of(first) == number; first = first->next)
        number += SLOT_SPACING;
    renumber(fn, first, number, SLOT_SPACING, true);
}
