/* The readers of a lesson's two parts. */
#ifndef REGSCOPE_LESSON_PARTS_H
#define REGSCOPE_LESSON_PARTS_H

#include "lesson/lesson.h"

/* The YAML is the first `size` bytes of Lesson.source. */
void lesson_read_settings(Lesson *lesson, size_t size, Diag *diag);
/* `markdown` starts on that line of Lesson.source. */
void lesson_read_passages(Lesson *lesson, const char *markdown, uint32_t line, Diag *diag);

#endif
