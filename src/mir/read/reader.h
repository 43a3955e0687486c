/* The state of reading one function, and what all parts of that work share.
 *
 * A function here that returns bool has reported an error when it returns false. */
#ifndef REGSCOPE_MIR_READ_READER_H
#define REGSCOPE_MIR_READ_READER_H

#include "mir/edit.h"
#include "mir/read/contents.h"

/* A place in the source, by a pointer into it or by a YAML node. */
typedef struct {
    const char *text;
    const Node *node;
} Place;

#define AT(pointer) ((Place){.text = (pointer)})
#define AT_NODE(yaml) ((Place){.node = (yaml)})

/* A virtual register that was mentioned before it had a class. */
typedef struct {
    Vreg *vreg;
    SubReg subreg;
    Place place;
} EarlyMention;

typedef struct {
    const Module *module;
    Function *fn;
    FunctionSource *source;
    Lines text; /* all of the function */
    Diag *diag;
    NameMap vregs, frame; /* from the file's names to positions in the function */
    NameMap warned;
    NameMap invented_names; /* to positions in `invented` */
    VEC(const Opcode *) invented;
    VEC(EarlyMention) early_mentions;
    uint32_t vreg_label_end, frame_label_end;
    bool code_only;   /* there is no YAML to declare stack objects and the like */
    Map physical;     /* from the names of physical registers, as they are met */
    bool seen_amdgpu; /* any register or class of the target, which rules out another */
} Reader;

bool reader_fail(Reader *reader, Place place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Does nothing if the same words were said of this function before. */
void reader_warn(Reader *reader, Place place, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The digits at `digits`, as the number of a register, block or stack object. */
bool reader_label(Reader *reader, Place place, const char *digits, uint32_t *label);

/* `name` is spelled with its `%` or `$`. A virtual register is made when it is first met. */
bool reader_register(Reader *reader, Place place, const Token *name, Reg *reg);
Vreg *reader_numbered_vreg(Reader *reader, uint32_t label);
/* `name` is that of a class or of a generic register's bank. */
bool reader_set_class(Reader *reader, Place place, Vreg *vreg, const Token *name);
/* Checks that the register has a class with that part, now or once the class is known. */
bool reader_check_mention(Reader *reader, Place place, Vreg *vreg, SubReg subreg);

/* From the tables, or else invented, with a warning. */
const Opcode *reader_opcode(Reader *reader, const Token *name);
const Opcode *reader_invent_opcode(Reader *reader, const Token *name);

int32_t reader_add_frame_object(Reader *reader, uint32_t label, uint32_t size, uint32_t alignment);
/* `text` starts with `%stack.`. */
bool reader_frame_object(Reader *reader, const char *text, int32_t *position);

bool reader_check_line_lengths(Reader *reader, Lines lines);
/* The checks and defaults that need the whole function. */
bool reader_finish(Reader *reader);
void reader_free(Reader *reader);

/* A function's YAML document, body included. */
bool read_document(Reader *reader, Lines lines);
/* The text of the `registers:` key. */
bool read_register_table(Reader *reader, Lines section);
/* `stack`, `liveins`, `frameInfo` and `machineFunctionInfo`, from FunctionSource.document. */
bool read_frame(Reader *reader);
bool read_function_live_ins(Reader *reader);
bool read_function_info(Reader *reader);
bool read_body(Reader *reader, Lines lines);

/* Values of a YAML map. Those that take a key leave the result alone if the map lacks it. */
bool field_number(Reader *reader, const Node *map, const char *key, uint32_t *number);
bool field_flag(Reader *reader, const Node *map, const char *key, bool *flag);
bool field_register(Reader *reader, const Node *node, Reg *reg); /* NULL or '' leaves it alone */
/* A NULL node and an empty value pass for a list or a map. */
bool field_expect(Reader *reader, const Node *node, NodeKind kind);
/* Warns of each key that is not among `known`, words with a space on either side. */
void field_check_keys(Reader *reader, const Node *map, const char *known);

#endif
