/* The lines of the user's source that an allocation's instructions and registers come from. */
#ifndef REGSCOPE_REPLAY_SOURCE_H
#define REGSCOPE_REPLAY_SOURCE_H

#include "mir/read/places.h"
#include "mir/read/syntax.h"
#include "replay/allocation.h"

/* Spill code and copies have no line of their own, and take that of the code which they serve. */
SourcePlace source_of_instr(const Function *fn, const Instr *instr);

typedef struct {
    SourcePlace place;
    bool is_use; /* where it is made is not known, as for a hoisted value; this is its first use */
} RegisterSource;

/* Needs Allocation.input. `reg` must exist at the current step. */
RegisterSource source_of_register(const Allocation *allocation, Reg reg);

/* Appends the path at which to look for the file of a place. */
void source_path(Text *path, const Build *build, SourcePlace place);

/* The source files that have been read. Zeroed, it is empty and ready. */
typedef struct {
    Arena arena;
    VEC(struct SourceFile) files;
} SourceFiles;

typedef VEC(Lines) SourceLines;

/* All the lines of that place's file, which live as long as `files`; none if it cannot be found. */
SourceLines source_file_lines(SourceFiles *files, const Build *build, SourcePlace place);
/* Appends the text of that line, without its indentation, if its file can be found. */
void source_add_line(Text *out, SourceFiles *files, const Build *build, SourcePlace place);
void source_files_free(SourceFiles *files);

/* Appends a sentence such as "%7 is made at a.hip:42: x = y;", or nothing if it has no place. */
void source_describe_register(Text *out, SourceFiles *files, const Allocation *allocation, Reg reg);

#endif
