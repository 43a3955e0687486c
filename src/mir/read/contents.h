/* What the readers keep of a file, for themselves and for the printer. */
#ifndef REGSCOPE_MIR_READ_CONTENTS_H
#define REGSCOPE_MIR_READ_CONTENTS_H

#include "mir/read/module.h"
#include "mir/read/names.h"
#include "mir/read/tree.h"

/* The text of a function, or of one of its snapshots. */
typedef struct {
    Snapshot snapshot;
    Lines lines;
} FunctionText;

typedef struct {
    const char *name;
    VEC(FunctionText) texts;
    Attributes attributes;
    const char *problem;     /* why it cannot be read, if the index already knows; or NULL */
    bool bare;               /* only code: a MIR body without its YAML, or an excerpt of assembly */
    const char *subprogram;  /* `!7`, the node of the line tables that describes it; or NULL */
    const char *source_name; /* from that node, if `name` is mangled; or NULL */
    uint32_t copy_mentions;  /* if it is clang's copy of an OpenCL kernel: of its name in the IR */
} FunctionEntry;

struct Module {
    Arena arena;
    InputKind kind;
    bool is_from_log; /* its kind is then INPUT_DUMP, which is how it is read */
    Source source;
    LoadOptions given, options;
    Lines ir;     /* embedded in MIR; maybe empty */
    Map metadata; /* from N to where the text of `!N` starts in the source */
    VEC(FunctionEntry) functions;
    NameMap by_name;
    const char *last_start; /* of the function text that was added last */
    const char *likely_cpu; /* going by the code, for a dump or assembly; or NULL */
    bool has_wave64_code;   /* likewise */
    bool names_triple;      /* the file or the command line does */
};

typedef struct {
    Reg phys, vreg;
} FunctionLiveIn;

typedef struct {
    uint32_t label; /* the N of `%fixed-stack.N` */
    bool immutable;
    const Node *entry;
} FixedObject;

typedef struct FunctionSource {
    const Module *module;
    Node document; /* a map; `registers` and `body` are in it, but empty */
    VEC(FunctionLiveIn) live_ins;
    VEC(FixedObject) fixed_objects;
    bool cut;
    const char *start; /* of its text */
    /* The slot numbers that a dump prints, by Instr.id and by Block.index; or NULL. */
    uint32_t *instr_numbers, *block_numbers;
} FunctionSource;

typedef struct FrameSource {
    const Node *entry; /* in `stack:` */
    const char *name;  /* of its IR variable; or "" */
} FrameSource;

/* The object whose number is at `digits`, or NULL. */
const FixedObject *find_fixed_object(const FunctionSource *source, const char *digits);

/* Adds `text` to the function of that name, which is made if there is none. */
FunctionEntry *module_add_text(Module *module, const char *name, size_t length, FunctionText text);

/* Fills the list of functions from a MIR file. False after reporting an error. */
bool index_mir(Module *module, Diag *diag);
/* If `line` starts with a key of a function's document, the length of that key; else 0. */
size_t index_key_length(Lines line);

/* Gives the module's functions the attributes that `ir` has for them. */
void ir_read_attributes(Module *module, Lines ir);
/* Fills Module.metadata, if the IR has source locations. */
void ir_index_metadata(Module *module);
/* Needs both the attributes and the index of the metadata. */
void ir_read_source_names(Module *module);
/* The IR's `target triple`, or NULL. */
const char *ir_triple(Arena *arena, Lines ir);

/* A dump or an excerpt seldom names its processor, so this notes what its code gives away. */
void target_observe(Module *module, Lines code);
/* Completes Module.options from the file. `triple` is the file's own, or NULL. False after
 * reporting another target or an unknown processor. */
bool target_choose(Module *module, const char *triple, Diag *diag);
/* False after reporting an unknown processor. */
bool target_apply(const Module *module, Function *fn, Diag *diag);

#endif
