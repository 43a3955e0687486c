/* The names that the beginner's view gives to values. A short one from the user's file stays,
 * without its `%`. The others get letters in the order of the code, and a piece of `x` is `x_1`.
 * They are the same at every step. */
#ifndef REGSCOPE_VIEWS_MODEL_SHORT_NAMES_H
#define REGSCOPE_VIEWS_MODEL_SHORT_NAMES_H

#include "base/map.h"
#include "mir/function.h"

/* Zeroed, it is not filled yet. */
typedef struct ShortNames {
    Arena arena;
    const char **names; /* by register index */
    Map by_short, by_real;
} ShortNames;

struct Replay;

/* They are made at the first call, and last as long as the replay. */
const ShortNames *replay_short_names(const struct Replay *replay);
void short_names_free(ShortNames *names);
/* Whether the beginner's view names values in the code, rather than their registers. It does until
 * the last round is rewritten, so that the code changes only once. */
bool replay_keeps_names(const struct Replay *replay);

static inline const char *short_name(const ShortNames *names, Reg reg)
{
    return names->names[vreg_index(reg)];
}

/* These return REG_NONE if there is no such register. A real name starts with `%`. */
Reg reg_by_short_name(const ShortNames *names, const char *name);
Reg reg_by_real_name(const ShortNames *names, const char *name, size_t length);

#endif
