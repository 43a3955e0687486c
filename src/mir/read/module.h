/* An input file: an index of its functions, each of which is parsed only when it is asked for.
 *
 * A module never changes once it is open, so several threads may load from it, each with a Diag of
 * its own. It must outlive the functions loaded from it. */
#ifndef REGSCOPE_MIR_READ_MODULE_H
#define REGSCOPE_MIR_READ_MODULE_H

#include "mir/function.h"

typedef enum {
    INPUT_MIR,
    INPUT_IR,   /* `.ll` or `.bc`; a module of this kind is the MIR that a compiler made of it */
    INPUT_DUMP, /* `-print-after` output; each function has a snapshot for each pass */
    INPUT_ASSEMBLY, /* a `.s` file or an excerpt of one */
    INPUT_LOG,     /* `-debug-only=regalloc` output; a module of this kind is dumps of its inputs */
    INPUT_REMARKS, /* of -Rpass-analysis=kernel-resource-usage; no module is made of these */
} InputKind;

/* A dump that lists this many registers of a mask has every 32-bit one, from which the rest follow.
 */
enum {
    DUMPED_MASK_REGISTERS = 1600
};

/* What the command line says. Zeroed, it says nothing. The module keeps a copy. */
typedef struct {
    const char *triple, *cpu, *features; /* NULL if not given */
    BudgetRequest budget;
    bool cpu_is_implied;    /* `cpu` is not the user's --mcpu, but from a command or a default */
    bool cpu_is_guessed;    /* from what the code has in it */
    bool ignores_run_lines; /* whoever made these options has followed them */
    bool is_expanded;       /* by llvm-mc, whose `.loc` directives give the user's lines */
} LoadOptions;

typedef struct Module Module;

/* Takes over `text`, which is as input_prepare leaves it. `name` is for messages. NULL after
 * reporting an error; an open module has at least one function. */
Module *module_new(const char *name, Text text, InputKind kind, const LoadOptions *options,
                   Diag *diag);
/* The same for text that is as the user has it, which is copied. IR is refused: compiling it is
 * the business of replay/build.h. */
Module *module_from_text(const char *name, const char *text, size_t size,
                         const LoadOptions *options, Diag *diag);
/* The same for a file. `path` may be `-`. */
Module *module_open(const char *path, const LoadOptions *options, Diag *diag);
void module_free(Module *module);

InputKind module_kind(const Module *module);
/* The text that line numbers refer to. For IR that is llc's output. */
const Source *module_source(const Module *module);
/* The options in force: the command line's, completed from the file's RUN line and triple. */
const LoadOptions *module_options(const Module *module);

uint32_t module_function_count(const Module *module);
const char *module_function_name(const Module *module, uint32_t index);
/* Its index, or -1. A leading `@` is ignored. */
int32_t module_find_function(const Module *module, const char *name);
/* Such as `moments<56>`, if its own name is mangled and there are line tables; else NULL. */
const char *module_source_name(const Module *module, uint32_t index);
/* The function that a user means: by its own name, or else by a name in the source, with or without
 * template arguments, that only it has. Otherwise -1. */
int32_t module_pick_function(const Module *module, const char *name);
/* From LLVM 21, clang emits each OpenCL kernel again as a function for other kernels to call. True
 * for such a copy if nothing in the file calls it. */
bool module_is_unused_copy(const Module *module, uint32_t index);

/* A fresh function, not yet analysed, for function_free; or NULL after reporting an error.
 * From a dump it is the last snapshot. */
Function *module_load(const Module *module, uint32_t index, Diag *diag);

/* A function of a dump has its snapshots in the file's order; any other has just one. */
typedef struct {
    const char *pass;  /* as on llc's command line, such as `greedy`; "" outside dumps */
    const char *title; /* such as `Greedy Register Allocator`; "" outside dumps */
    bool before;       /* from `-print-before` */
    bool allocated;    /* the dump says that no virtual register is left */
    uint32_t line;
} Snapshot;

uint32_t module_snapshot_count(const Module *module, uint32_t index);
const Snapshot *module_snapshot(const Module *module, uint32_t index, uint32_t snapshot);
Function *module_load_snapshot(const Module *module, uint32_t index, uint32_t snapshot, Diag *diag);

/* INPUT_MIR for a function that no reader made. */
InputKind function_input_kind(const Function *fn);
/* Whether it is an excerpt. Anything may then be live on entry, and anything may be read after a
 * block that has no successor and does not end the program. */
bool function_is_cut(const Function *fn);
/* Whether it comes from a real compile whose processor nothing names. */
bool function_cpu_is_guessed(const Function *fn);
/* The file from its text on; or NULL if another function or snapshot follows. */
const char *function_text_if_last(const Function *fn);
/* The slot numbers that its dump prints. Without them, both are 0 everywhere. */
uint32_t dumped_instr_number(const Function *fn, const Instr *instr);
uint32_t dumped_block_number(const Function *fn, const Block *block);

#endif
