/* What the makers of plans share. */
#ifndef REGSCOPE_COMPILE_PLANNING_H
#define REGSCOPE_COMPILE_PLANNING_H

#include "compile/plan.h"
#include "compile/process.h"

/* The two halves of plan_command. */
bool plan_llc_command(Arena *arena, Words command, const char *directory,
                      const CompileOptions *options, Plans *plans, Diag *diag);
bool plan_driver_command(Arena *arena, Words command, const char *directory,
                         const CompileOptions *options, Plans *plans, Diag *diag);

/* The plan's command with more of LLVM's flags, which reads `text` and writes to standard output.
 */
Process plan_process(Arena *arena, const Plan *plan, const Source *text, const Words *flags);

const char *base_name(const char *path);
bool starts_with(const char *text, const char *prefix);

/* Whether `word` is LLVM's flag `name`, with one dash or two. */
bool is_llvm_flag(const char *word, const char *name);
/* The value of the flag at `*at`: what follows its `=`, or else the next word, which `*at` then
 * moves to. "" if there is neither. */
const char *take_flag_value(const Words *words, uint32_t *at);
/* If the LLVM flag at `at` writes a file, prints code or ends the pipeline early: how many words it
 * takes. Otherwise 0. */
unsigned disturbing_flag_length(const Words *words, uint32_t at);
/* Whether the words tell llc to start at a pass other than the allocator. */
bool starts_before_allocation(const Words *words);
/* Appends a start at the allocator, and the words without any that say where llc starts. */
void add_with_greedy_start(Arena *arena, Words *out, const Words *words);

/* Reads the text that `plan` compiles: a file, or standard input for `-`. */
bool plan_read_text(Arena *arena, Plan *plan, const char *path, Diag *diag);

#endif
