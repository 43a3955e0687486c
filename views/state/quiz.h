/* Predict mode. Any change of step or of replay ends the question and the verdict. */
#ifndef REGSCOPE_VIEWS_STATE_QUIZ_H
#define REGSCOPE_VIEWS_STATE_QUIZ_H

#include "trace/question.h"

typedef struct {
    bool on;
    Question question; /* about a step that is not yet taken: the next one */
    uint32_t pointed;  /* the position among its choices that Enter takes */
    Text verdict;      /* on the guess at the present step; maybe empty */
    bool was_right;
    uint32_t guesses, right_guesses;
} Quiz;

static inline void quiz_move_on(Quiz *quiz)
{
    question_free(&quiz->question);
    text_clear(&quiz->verdict);
}

#endif
