/* Changes of the selection and the step. None of them is remembered for going back. */
#ifndef REGSCOPE_VIEWS_CONTROL_SELECTION_H
#define REGSCOPE_VIEWS_CONTROL_SELECTION_H

#include "views/control/session.h"

/* Puts the code cursor on a row of the listing. */
void select_row(Explorer *ex, uint32_t row);
/* The instruction must be in the function. */
void select_instr(Explorer *ex, const Instr *instr);
/* Leaves the code cursor where it is. */
void pick_register(Explorer *ex, Reg reg);
/* Also brings the code cursor to it, unless it is live there already. */
void reveal_register(Explorer *ex, Reg reg);
void select_candidate(Explorer *ex, Reg phys);
/* BANK_SPECIAL changes nothing. */
void select_bank(Explorer *ex, Bank bank);

/* Goes to a step, and keeps as much of the selection as exists there. */
void seek_keeping_selection(Explorer *ex, StepId step);
/* Goes to a step, and selects its register and the code that it is about. */
void seek_and_follow(Explorer *ex, StepId step);

#endif
