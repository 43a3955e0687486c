/* JSON output, built with jansson. docs/json.md describes each command's document. */
#ifndef REGSCOPE_CLI_JSON_H
#define REGSCOPE_CLI_JSON_H

#include "cli/cli.h"

#include <jansson.h>

/* Raised when a key is removed or changes its meaning. New keys do not raise it. */
enum {
    JSON_FORMAT_VERSION = 1
};

/* An object with the keys that every document starts with: `version` and `command`. */
json_t *json_document(const Options *options);
/* Writes the document to standard output and releases it. */
void output_json(json_t *document);

/* A string that may come from the user's file, and so need not be UTF-8. NULL gives null. */
json_t *json_text(const char *string);
/* Null for an infinity, which JSON cannot spell. */
json_t *json_float(double number);
/* `%7` or `$vgpr0`; null for REG_NONE. */
json_t *json_register(const Function *fn, Reg reg);
/* The instruction's text; null for NULL. */
json_t *json_instruction(const Function *fn, const Instr *instr);
/* `{"sgpr": 9, "vgpr": 21, "agpr": 0}` */
json_t *json_by_bank(const uint32_t counts[BANK_COUNT]);
/* An object with the function's name, processor, wave size, budget and origin, to add to. */
json_t *json_function(const Allocation *allocation);
json_t *json_resources(const Resources *resources);
/* Adds `resources` to such an object. The allocation must be at its last step. */
void json_add_resources(json_t *object, const Allocation *allocation);

/* Writes the document of one input, and releases `functions`. */
void output_functions(const Options *options, const char *name, json_t *functions);
/* Such as "--sgprs=18 --vgprs=8"; null for a function's own budget. */
json_t *json_budget_options(SweptBudget budget);
json_t *json_fault(const Fault *fault);
/* Each case has the command line that opens it. */
json_t *json_causes(const Options *options, const FaultGroups *groups);

/* Like visit_input, with an array as the context. Each visit appends to it, and
 * it is then written as the document's `functions`. */
Status visit_input_as_json(const Options *options, Visitor visitor);

#endif
