/* The terminal during long work. A thread of its own shows the work's status and reads the keys, so
 * that `q` is obeyed even by work that never asks whether it should go on. */
#ifndef REGSCOPE_VIEWS_WAITING_H
#define REGSCOPE_VIEWS_WAITING_H

#include "base/progress.h"
#include "views/screen/input.h"
#include "views/screen/theme.h"

/* Set the first group, and leave the rest zero. It can be used again after waiting_end. */
typedef struct {
    const Theme *theme;
    Inputs *typed_ahead; /* gets the keys that are meant for the explorer */
    /* What stays above the status, if the terminal is open already. Esc then cancels the work, and
     * otherwise it quits. */
    const Grid *backdrop;
    bool heeds_earlier_keys; /* those that were pressed before the work began can stop it too */

    struct Attendant *attendant;
} Waiting;

/* From when it is first told something until waiting_end, the terminal and `typed_ahead` are its
 * own. If the user quits and the work does not end at once, it ends the program. */
Progress waiting_progress(Waiting *waiting);
/* Gives the terminal back. Returns whether the user quit. */
bool waiting_end(Waiting *waiting);

#endif
