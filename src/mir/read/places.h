/* Where in the user's source an instruction comes from, by the line tables of its module's IR. */
#ifndef REGSCOPE_MIR_READ_PLACES_H
#define REGSCOPE_MIR_READ_PLACES_H

#include "mir/read/module.h"

/* The texts point into the module, with the IR's escapes. */
typedef struct {
    uint32_t line; /* 0 if it is not known */
    uint32_t column;
    const char *file, *directory;
} SourcePlace;

bool module_has_places(const Module *module);
/* Its own place. Code that was inlined from another file is placed at the call in the function's
 * own, since that is the line which the user can change. */
SourcePlace instr_place(const Function *fn, const Instr *instr);

/* Where the function's definition starts. */
SourcePlace function_place(const Function *fn);
/* Appends the name of the variable that a debug instruction locates. False if it has none,
 * or if that is only a parameter of an inlined function. */
bool debug_variable_name(Text *out, const Function *fn, const Instr *instr);

static inline bool places_agree(SourcePlace a, SourcePlace b)
{
    return a.line == b.line && a.file == b.file;
}

/* Appends `attention.hip:42`. */
void place_describe(Text *out, SourcePlace place);
/* Appends the path that the compiler read. */
void place_path(Text *out, SourcePlace place);

#endif
