/* A log of memory changes that can be undone and redone.
 *
 * An entry holds an address and the bytes that are *not* there now. Undoing and redoing are then
 * the same operation, a swap, and cost the same whatever the allocator did to find the change.
 * Journalled memory must never move or be freed while the journal lives. */
#ifndef REGSCOPE_BASE_JOURNAL_H
#define REGSCOPE_BASE_JOURNAL_H

#include "base/vec.h"

typedef struct {
    Arena arena;
    VEC(struct JournalEntry *) pages;
    uint32_t length;   /* entries recorded */
    uint32_t position; /* entries in effect */
} Journal;

/* Call before changing the bytes at `address`. A NULL journal records nothing. */
void journal_save(Journal *journal, void *address, size_t size);
/* The same, but undoing writes `old` there: for objects whose arrays were copied aside. */
void journal_save_as(Journal *journal, void *address, const void *old, size_t size);

/* For a change that has a shorter description than its bytes. Returns `size` zeroed bytes for the
 * caller to fill. Undoing and redoing both pass them to `swap`, which must be its own inverse. */
void *journal_save_action(Journal *journal, void (*swap)(void *data), size_t size);

/* Undoes or redoes entries until `position` of them are in effect. */
void journal_seek(Journal *journal, uint32_t position);
void journal_free(Journal *journal);

#endif
