/* Predict mode: stepping forwards stops short of a decision, and asks for a guess. */
#ifndef REGSCOPE_VIEWS_CONTROL_PREDICT_H
#define REGSCOPE_VIEWS_CONTROL_PREDICT_H

#include "views/control/session.h"

void predict_toggle(Explorer *ex);
/* Called on the way to a later step. True if it has gone to the step before, and asks instead. */
bool predict_asks(Explorer *ex, StepId step);
/* True if the key was for the question. */
bool predict_takes(Explorer *ex, const Binding *binding);
/* Answers with the choice at that position. */
void predict_choose(Explorer *ex, uint32_t choice);
/* Answers with the choice of that name. */
void predict_guess(Explorer *ex, const char *name);

#endif
