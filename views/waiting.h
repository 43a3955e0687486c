/* The terminal while a compiler runs, before there is an explorer to show. */
#ifndef REGSCOPE_VIEWS_WAITING_H
#define REGSCOPE_VIEWS_WAITING_H

#include "base/progress.h"
#include "views/screen/input.h"
#include "views/screen/theme.h"

/* Set the first two, and leave the rest zero. */
typedef struct {
    const Theme *theme;
    Inputs *typed_ahead; /* gets the keys that are meant for the explorer */
    bool tried, open, quit;
    Text shown;
} Waiting;

/* It takes the terminal when it is first told something. */
Progress waiting_progress(Waiting *waiting);
/* Gives the terminal back. Returns whether the user quit. */
bool waiting_end(Waiting *waiting);

#endif
