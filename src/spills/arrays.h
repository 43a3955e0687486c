/* The private array that a source line assigns to. LLVM drops the debug information of an array
 * that it keeps in registers, so the name and the declaration are read from the source's text. */
#ifndef REGSCOPE_SPILLS_ARRAYS_H
#define REGSCOPE_SPILLS_ARRAYS_H

#include "mir/read/syntax.h"

typedef struct {
    const char *name; /* within the lines; NULL if there is none */
    size_t length;
    uint32_t line; /* of its declaration */
} ArrayName;

/* `lines` holds the file up to and including `line`, which counts from 1. */
ArrayName array_assigned_at(const Lines *lines, uint32_t line);

#endif
