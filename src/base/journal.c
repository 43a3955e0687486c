#include "base/journal.h"

#include "base/memory.h"

#include <assert.h>

/* Entries are kept in pages, so that a long journal never needs twice its size to grow. */
enum {
    ENTRIES_AHEAD = 24,
    PAGE_ENTRIES = 1024
};

typedef struct JournalEntry {
    void *address;
    union {
        unsigned char small[sizeof(void *)];
        unsigned char *large;
        void (*swap)(void *data); /* if `size` is 0; `address` is then its data */
    } other;
    uint32_t size;
} JournalEntry;

static JournalEntry *entry_at(const Journal *journal, uint32_t index)
{
    return &journal->pages.items[index / PAGE_ENTRIES][index % PAGE_ENTRIES];
}

static JournalEntry *add_entry(Journal *journal, void *address, size_t size)
{
    assert(journal->position == journal->length);
    if (journal->length % PAGE_ENTRIES == 0)
        vec_push(journal->pages, ARENA_ARRAY(&journal->arena, JournalEntry, PAGE_ENTRIES));
    JournalEntry *entry = entry_at(journal, journal->length);
    journal->position = ++journal->length;
    entry->address = address;
    entry->size = (uint32_t)size;
    return entry;
}

void *journal_save_action(Journal *journal, void (*swap)(void *data), size_t size)
{
    JournalEntry *entry = add_entry(journal, arena_alloc(&journal->arena, size), 0);
    entry->other.swap = swap;
    return entry->address;
}

void journal_save_as(Journal *journal, void *address, const void *old, size_t size)
{
    if (!journal || !size)
        return;
    JournalEntry *entry = add_entry(journal, address, size);
    if (size <= sizeof entry->other.small)
        memcpy(entry->other.small, old, size);
    else
        entry->other.large = arena_copy(&journal->arena, old, size);
}

void journal_save(Journal *journal, void *address, size_t size)
{
    journal_save_as(journal, address, address, size);
}

static inline void swap_bytes(unsigned char *a, unsigned char *b, size_t size)
{
    unsigned char held[sizeof(uint64_t)];
    memcpy(held, a, size);
    memcpy(a, b, size);
    memcpy(b, held, size);
}

static void swap_entry(JournalEntry *entry)
{
    if (!entry->size) {
        entry->other.swap(entry->address);
        return;
    }
    unsigned char *here = entry->address;
    unsigned char *other =
        entry->size <= sizeof entry->other.small ? entry->other.small : entry->other.large;
    size_t done = 0;
    /* Constant sizes let the compiler use plain moves, which is what keeps long seeks quick. */
    for (; entry->size - done >= 8; done += 8)
        swap_bytes(here + done, other + done, 8);
    for (; entry->size - done >= 4; done += 4)
        swap_bytes(here + done, other + done, 4);
    for (; done < entry->size; done++)
        swap_bytes(here + done, other + done, 1);
}

/* A long seek spends its time waiting for memory. */
static inline void fetch(const JournalEntry *entry)
{
    __builtin_prefetch(entry->address, 1);
    __builtin_prefetch(entry->other.large, 1);
}

void journal_seek(Journal *journal, uint32_t position)
{
    assert(position <= journal->length);
    while (journal->position > position) {
        if (journal->position - position > ENTRIES_AHEAD)
            fetch(entry_at(journal, journal->position - ENTRIES_AHEAD));
        swap_entry(entry_at(journal, --journal->position));
    }
    while (journal->position < position) {
        if (position - journal->position > ENTRIES_AHEAD)
            fetch(entry_at(journal, journal->position + ENTRIES_AHEAD));
        swap_entry(entry_at(journal, journal->position++));
    }
}

void journal_free(Journal *journal)
{
    vec_free(journal->pages);
    arena_free(&journal->arena);
    *journal = (Journal){0};
}
