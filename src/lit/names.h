/* Matching the names of programs and flags. */
#ifndef REGSCOPE_LIT_NAMES_H
#define REGSCOPE_LIT_NAMES_H

#include <stdbool.h>
#include <string.h>

static inline bool name_is(const char *name, const char *other)
{
    return strcmp(name, other) == 0;
}

static inline bool name_starts(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

/* A list has spaces between its entries. An entry that ends with `*` is a prefix. */
bool name_listed(const char *name, const char *list);
/* Whether any run of letters and digits in the name is listed. */
bool name_has_word(const char *name, const char *list);

#endif
