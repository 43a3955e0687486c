/* The arguments of one llc or opt command, sorted by what becomes of them. */
#ifndef REGSCOPE_LIT_FLAGS_H
#define REGSCOPE_LIT_FLAGS_H

#include "lit/lit.h"

typedef struct {
    const char *problem; /* the first reason not to run it, or NULL */
    Words inputs;
    const char *output; /* -o, or NULL */
    Words kept, dropped;
    /* These are also in opt's `kept`, but not in llc's. */
    const char *triple, *architecture, *cpu, *features, *level;
    unsigned stress;
} Flags;

Flags flags_of_llc(Arena *arena, const Words *arguments);
Flags flags_of_opt(Arena *arena, const Words *arguments);

#endif
