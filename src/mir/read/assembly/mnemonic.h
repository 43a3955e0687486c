/* What a mnemonic says of its instruction. */
#ifndef REGSCOPE_MIR_READ_ASSEMBLY_MNEMONIC_H
#define REGSCOPE_MIR_READ_ASSEMBLY_MNEMONIC_H

#include "mir/read/reader.h"

/* Which of the operands, as the commas divide them, an instruction writes. */
typedef enum {
    WRITES_NONE,
    WRITES_FIRST,
    WRITES_TWO,
    WRITES_FIRST_OF_THREE, /* v_cmpx, which from GFX10 has no result but exec */
    WRITES_TWO_OF_FOUR,    /* additions, which before GFX9 all had a carry */
    WRITES_IF_RETURNING,   /* atomics */
} Writes;

typedef struct {
    const Opcode *opcode;
    Writes writes;
    bool merges; /* it also reads what it writes */
} Mnemonic;

Mnemonic mnemonic_describe(Reader *reader, const Token *name);

#endif
