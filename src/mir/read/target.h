/* Choosing the target for text that a compiler is about to read. */
#ifndef REGSCOPE_MIR_READ_TARGET_H
#define REGSCOPE_MIR_READ_TARGET_H

#include "mir/read/module.h"
#include "mir/read/syntax.h"

#define DEFAULT_TRIPLE "amdgcn-amd-amdhsa"
#define DEFAULT_CPU "gfx900"

/* Whether MIR or assembly changes all 64 bits of exec, or only the lower 32. */
bool code_is_wave64(Lines code);
bool code_is_wave32(Lines code);

/* Which of those to supply where neither the options nor the text name one. */
typedef struct {
    bool triple, cpu;
} TargetDefaults;

/* Completes `options` from `text`, which is IR, bitcode or MIR. False after reporting another
 * target or an unknown processor. */
bool target_for_compiler(Arena *arena, const Source *text, TargetDefaults defaults,
                         LoadOptions *options, Diag *diag);

#endif
