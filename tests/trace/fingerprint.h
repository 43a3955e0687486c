/* A hash of all that must follow the current step, in parts, so that a difference has a name.
 * Addresses go into it, so only fingerprints of one Function can be compared. */
#ifndef REGSCOPE_TESTS_TRACE_FINGERPRINT_H
#define REGSCOPE_TESTS_TRACE_FINGERPRINT_H

#include "mir/function.h"

enum {
    FINGERPRINT_PARTS = 8
};

typedef struct {
    uint64_t parts[FINGERPRINT_PARTS];
} Fingerprint;

Fingerprint fingerprint_of(const Function *fn);
/* The first part that differs, such as "intervals"; NULL if none does. */
const char *fingerprint_difference(const Fingerprint *a, const Fingerprint *b);

#endif
