/* The log names instructions by their slot numbers, and is silent when those change. So the
 * importer numbers its code as the compiler does, and looks each number up as it then stands. */
#include "log/importer.h"

static uint32_t number_of(const Entry *entry)
{
    return entry->points[SLOT_BASE].number;
}

Entry *entry_numbered(const Importer *im, uint32_t number)
{
    number -= number % SLOT_KINDS;
    uint32_t position = map_get(&im->entry_positions, number);
    Entry *entry = position ? im->entries.items[position - 1] : NULL;
    return entry && number_of(entry) == number ? entry : NULL;
}

static void index_entry(Importer *im, Entry *entry)
{
    vec_push(im->entries, entry);
    *map_at(&im->entry_positions, number_of(entry)) = im->entries.count;
}

void entries_index(Importer *im)
{
    im->entries.count = 0;
    map_free(&im->entry_positions);
    for (Entry *entry = (Entry *)slot_entry(im->fn->blocks.items[0]->start); entry;
         entry = entry->next)
        index_entry(im, entry);
}

Slot scan_known_slot(Importer *im, Lines *at)
{
    uint32_t number = 0;
    if (!scan_slot(at, &number))
        return NULL;
    const Entry *entry = entry_numbered(im, number);
    if (!entry)
        lose_track(im);
    return entry ? entry->points + number % SLOT_KINDS : NULL;
}

uint32_t entries_before_new(const Importer *im, uint32_t number, const Entry *found[2])
{
    uint32_t count = 0;
    number -= number % SLOT_KINDS;
    for (uint32_t gap = SLOT_KINDS; gap <= SLOT_SPACING / 2 && gap <= number; gap += SLOT_KINDS) {
        const Entry *entry = entry_numbered(im, number - gap);
        if (entry && entry->block && (entry->instr || entry->points == entry->block->start) &&
            numbering_after(entry) == number)
            found[count++] = entry;
    }
    return count;
}

Instr *instr_after_entry(const Entry *entry)
{
    return entry->instr ? bundle_next(entry->instr) : entry->block->first;
}

void number_instr(Importer *im, Instr *instr, NumberingSide side)
{
    numbering_add(im->fn, instr, side);
    for (Entry *entry = instr->entry; entry && entry_numbered(im, number_of(entry)) != entry;
         entry = entry->next)
        index_entry(im, entry);
}
