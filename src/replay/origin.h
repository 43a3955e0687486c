/* Whose allocation it is, in words. Every screen and report takes its label from here. Each call
 * appends to `out`, without a newline. */
#ifndef REGSCOPE_REPLAY_ORIGIN_H
#define REGSCOPE_REPLAY_ORIGIN_H

#include "replay/allocation.h"

const char *origin_name(Origin origin); /* "compile" */
const char *basis_name(Basis basis);    /* "llc" */
/* Whether all its steps are known to be those of the compiler that origin_compiler names. */
bool allocation_is_exact(const Allocation *allocation);

/* `llc-19 (LLVM 19.1.7)`, or for a replay the release that it models. Nothing for a file. */
void origin_compiler(Text *out, const Allocation *allocation);
/* A few words for a bar, or with `tersely` as few as can be. */
void origin_label(Text *out, const Allocation *allocation, bool tersely);
/* Sentences: who made the code. */
void origin_describe_code(Text *out, const Allocation *allocation);
/* The same, and how far the steps can be trusted. */
void origin_describe(Text *out, const Allocation *allocation);
/* Sentences: what the checker looked at, and what it did not. */
void origin_describe_check(Text *out, const Allocation *allocation);
/* Sentences: the registers, spills and occupancy, and whose figures they are. Nothing if there is
 * no finished allocation to count. */
void result_describe(Text *out, const Allocation *allocation, const Resources *resources);

#endif
