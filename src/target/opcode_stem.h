/* How an opcode's name divides into a stem and a suffix. The generator and the look-up share it. */
#ifndef REGSCOPE_TARGET_OPCODE_STEM_H
#define REGSCOPE_TARGET_OPCODE_STEM_H

#include <stddef.h>

enum {
    OPCODE_STEM_SIZE = 64,
    OPCODE_SUFFIX_SIZE = 48
};

/* The suffix starts at the first word that opens in lower case (`_e64_dpp`), that is an image's
 * size (`_V4_V2_gfx10`), or that is a buffer's addressing mode (`_OFFEN_exact`). */
static inline size_t opcode_stem_length(const char *name, size_t length)
{
    for (size_t i = 0; i + 2 < length; i++) {
        if (name[i] != '_')
            continue;
        char first = name[i + 1];
        char second = name[i + 2];
        if ((first >= 'a' && first <= 'z') || (first == 'V' && second >= '0' && second <= '9'))
            return i;
        if ((first == 'O' && second == 'F') || (first == 'I' && second == 'D') ||
            (first == 'B' && second == 'O') || (first == 'V' && second == 'B'))
            return i;
    }
    return length;
}

#endif
