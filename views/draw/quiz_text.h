/* Predict mode's part of the Step pane, which must have EXTRA_QUIZ. */
#ifndef REGSCOPE_VIEWS_DRAW_QUIZ_TEXT_H
#define REGSCOPE_VIEWS_DRAW_QUIZ_TEXT_H

#include "views/draw/page.h"
#include "views/draw/view.h"

/* False if none is being asked. */
bool page_question(Page *page, const View *view);
/* Writes nothing unless the present step was guessed at. */
void page_verdict(Page *page, const View *view);

#endif
