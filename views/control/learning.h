/* Reading a lesson, the beginner's view and the glossary. */
#ifndef REGSCOPE_VIEWS_CONTROL_LEARNING_H
#define REGSCOPE_VIEWS_CONTROL_LEARNING_H

#include "views/control/session.h"

/* The focus stays where it is, so that one can try things while reading. */
void turn_lesson_page(Explorer *ex, int direction);
void switch_view(Explorer *ex);
void open_glossary(Explorer *ex);
void define_term(Explorer *ex, const char *words);

#endif
