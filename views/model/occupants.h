/* What each physical register of one bank holds at the current step. */
#ifndef REGSCOPE_VIEWS_MODEL_OCCUPANTS_H
#define REGSCOPE_VIEWS_MODEL_OCCUPANTS_H

#include "views/model/replay.h"

enum {
    LARGEST_BANK = 1024
};

/* A zeroed one is empty and ready. */
typedef struct {
    Regs holders[LARGEST_BANK]; /* by the register's number: the virtual registers assigned to it */
    unsigned used;              /* one more than the highest number that holds anything */
} Occupants;

void occupants_find(Occupants *occupants, const Replay *replay, Bank bank);
void occupants_free(Occupants *occupants);

#endif
