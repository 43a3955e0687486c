/* The lessons of one folder, in order. */
#ifndef REGSCOPE_LESSON_COURSE_H
#define REGSCOPE_LESSON_COURSE_H

#include "base/diag.h"

typedef struct {
    const char *path;   /* for lesson_load */
    const char *number; /* the 2 of 2-eviction.md, or else its position from 1 */
    const char *name;   /* the rest, without `.md` */
} CourseEntry;

typedef VEC(CourseEntry) Course;

Course course_builtin(Arena *arena);
/* Its `.md` files, other than a README. Empty after reporting an error. */
Course course_in_folder(Arena *arena, const char *folder, Diag *diag);
/* By its number or its name. NULL if there is none. */
const CourseEntry *course_find(const Course *course, const char *wanted);

#endif
